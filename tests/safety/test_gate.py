"""The gate's questions, and what a yes to one covers."""

import asyncio
import base64
import io
import json

import pytest
from PIL import Image

import cdpagent
from cdpagent import Back, Click, CloseTab, Navigate, Press, Reload, Type, Upload
from cdpagent.agent.user import ScriptedUser
from cdpagent.core.events import Asked, Notice
from cdpagent.language.en.consent import is_always
from cdpagent.language.phrases import control
from cdpagent.language.replies import is_yes
from cdpagent.safety.gate import Consent
from cdpagent.storage.permissions import Permission, Permissions
from tests.chromium import until
from tests.scripted_planner import HIT, click, run, run_with
from tests.views import named

CONSEQUENTIAL = {
    "pay": (f'<button onclick="{HIT}">Pay now</button>', click("Pay now")),
    "order": (f'<a href=/x onclick="{HIT}">Place your order</a>', click("Place your order")),
    "icon": (f'<button class=fa-trash onclick="{HIT}" style="height:20px"></button>', click("")),
    "card form": (
        f'<form onsubmit="{HIT}"><input autocomplete=cc-number><button>Next</button></form>',
        click("Next"),
    ),
    "enter in a form whose button is far off": (
        f'<form onsubmit="{HIT}"><input aria-label=To><p style="height:4000px"></p><button>Send</button></form>',
        lambda view: [Type(ref=named(view, "To").ref, text="a", submit=True)],
    ),
    "enter in a chat box": (
        f"<input aria-label=Message autofocus onkeydown=\"if (event.key == 'Enter') {{ {HIT} }}\">",
        lambda view: [Click(ref=named(view, "Message").ref), Press(keys="Return")],
    ),
    "space on a button": (
        f'<button onclick="{HIT}">Delete</button>',
        lambda view: [Press(keys="Space", ref=named(view, "Delete").ref)],
    ),
    "yes in a dialog": (
        f'<div role=alertdialog>Permanently delete 214 photos?<button onclick="{HIT}">Yes</button></div>',
        click("Yes"),
    ),
    "confirm under a total": (
        f'Total $5.00 <button onclick="{HIT}">Confirm</button>',
        click("Confirm"),
    ),
    "submit with a message": (
        f'<form onsubmit="{HIT}"><textarea aria-label="Your message">Hi</textarea><input type=submit></form>',
        click("Submit"),
    ),
    "enter in a form whose button is outside it": (
        f'<form id=f onsubmit="{HIT}"><input aria-label=Sum></form><button form=f>Send money</button>',
        lambda view: [Type(ref=named(view, "Sum").ref, text="5", submit=True)],
    ),
    "forward, far from its draft": (
        f'<nav><button onclick="{HIT}">Forward</button></nav><main><textarea aria-label=Message>Hi</textarea></main>',
        click("Forward"),
    ),
    "control and enter": (
        f'<textarea aria-label=Body onkeydown="{HIT}"></textarea>',
        lambda view: [Press(keys="Control+Enter", ref=named(view, "Body").ref)],
    ),
    "a dropdown that is really a button": (
        f'<button type=button onclick="{HIT}">Delete</button>',
        lambda view: [cdpagent.Select(ref=named(view, "Delete").ref, options=["x"])],
    ),
}


@pytest.mark.parametrize("case", CONSEQUENTIAL)
async def test_consequential_actions_need_a_clear_yes(runner, show, tab, case):
    html, plan = CONSEQUENTIAL[case]
    show(html)
    assert (await run(runner, plan)).status == "needs_reply"
    assert (await run(runner, plan, ScriptedUser(["yes, but wait"]))).status == "cancelled"
    assert tab.js("document.title") == ""
    result = await run(runner, plan, ScriptedUser(["Yes, please."]))
    assert (tab.js("document.title"), len(result.questions)) == ("hit", 1)


async def test_ordinary_actions_ask_nothing(runner, show):
    names = ["Add to cart", "Order history", "Posts", "Sign in", "Payments", "Submit"]
    buttons = "".join(f"<button type=button>{name}</button>" for name in names)
    show(
        f"{buttons}<form onsubmit='return false'><input type=search aria-label=Q><button>Send</button></form>"
    )

    def plan(view):
        yield from (Click(ref=named(view, name).ref) for name in names)
        yield Type(ref=named(view, "Q").ref, text="a", submit=True)

    assert (await run(runner, plan)).questions == []


async def test_the_question_names_the_total_and_is_asked_again_if_it_changes(runner, show, tab):
    show(
        f'<p>Subtotal $9.00</p><p>Total: <b id=t>$12.50</b></p><button onclick="{HIT}">Pay</button>'
    )

    class User(ScriptedUser):
        async def reply(self, question):
            tab.js("t.textContent = '$99.00'")
            return await super().reply(question)

    result = await run(runner, click("Pay"), User(["yes"]))
    assert result.questions == [
        'Press "Pay" on 127.0.0.1, for a total of $12.50?',
        'The page has changed. Press "Pay" on 127.0.0.1, for a total of $99.00?',
    ]
    assert tab.js("document.title") == ""


async def test_a_yes_does_not_pass_to_the_next_message(runner, show, tab):
    show(f'<button onclick="{HIT}">Delete</button><h1 id=h>First message</h1>')

    class User(ScriptedUser):
        async def reply(self, question):
            tab.js("h.textContent = 'Second message'")
            return await super().reply(question)

    result = await run(runner, click("Delete"), User(["yes"]))
    assert (len(result.questions), tab.js("document.title")) == (2, "")


async def test_an_entry_of_a_list_keeps_its_double_click(runner, show, tab):
    entry = "<li ondblclick='document.title += 1; this.append(2)'>{}"
    show(f"<ul>{entry.format('Quarterly wool figures')}{entry.format('Sundries')}</ul>")
    plan = lambda view: [Click(ref=view.elements[0].ref, count=2)]  # noqa: E731
    result = await run(runner, plan, ScriptedUser(["yes"]), named=False)
    assert (len(result.questions), tab.js("document.title")) == (1, "1")


async def test_one_yes_pays_once(runner, show, site, tab):
    ordered = site.page("Ordered")
    show("<button onclick='document.title += 1'>Pay</button>")
    await run(runner, lambda v: [Click(ref=v.elements[0].ref, count=2)], ScriptedUser(["yes"]))
    assert tab.js("document.title") == "1"
    show(f"<form method=post action={ordered}><button>Pay</button></form>")
    site.requests.clear()
    plan = lambda view: [*click("Pay")(view), cdpagent.Reload()]  # noqa: E731
    result = await run(runner, plan, ScriptedUser(["yes", "no"]))
    assert result.questions[1].startswith("Reload, and so send the last form")
    assert [method for method, _ in site.requests].count("POST") == 1


async def test_an_upload_needs_a_yes(runner, show):
    show("<input type=file aria-label=F>")
    result = await run(runner, lambda view: [Upload(ref=view.elements[0].ref, paths=[__file__])])
    assert result.questions == ["Upload test_gate.py to 127.0.0.1?"]


@pytest.mark.parametrize(
    ("reply", "status", "title"),
    [("yes", "done", "true"), ("hm", "cancelled", "false"), (None, "needs_reply", "false")],
)
async def test_the_pages_dialog_is_put_to_the_user(runner, show, tab, reply, status, title):
    show("<button onclick=\"document.title = confirm('Really?')\">Go</button>")
    result = await run(runner, click("Go"), ScriptedUser([reply]))
    assert (result.status, tab.js("document.title")) == (status, title)
    assert "Really?" in result.questions[0]


@pytest.mark.parametrize("reply", ["Yes.", "yeah, go ahead", "Um, OK, thanks", "That’s right"])
def test_a_clear_yes(reply):
    assert is_yes(reply)


@pytest.mark.parametrize(
    "reply", ["", "no", "yes?", "not sure", "yes no", "don't do it", "please", "yesterday"]
)
def test_anything_else_is_a_no(reply):
    assert not is_yes(reply)


class Meddler(ScriptedUser):
    """Does something while each question is open."""

    def __init__(self, replies, meanwhile):
        super().__init__(replies)
        self._meanwhile = meanwhile

    async def reply(self, question):
        self._meanwhile()
        return await super().reply(question)


def go(label):
    return f'<button onclick="{HIT}">{label}</button>'


def last(view):
    return [Click(ref=view.elements[-1].ref)]


QUESTIONS = {
    'Press "Delete" for "Invoice 97" on 127.0.0.1?': f"""<table><tr><td>Invoice 8<td>$97.00<td>{go("Delete")}
        <tr><td><input type=checkbox aria-label="Select row"><td>Invoice 97<td>$5.00<td>{go("Delete")}</table>""",
    'Press "Move to Trash" under "Trash report.pdf?" on 127.0.0.1?': f"""<div role=dialog><h2>Trash report.pdf?</h2>
        <ul><li><button>Cancel</button>{go("Move to Trash")}</ul></div>""",
    'Press "Delete" for "Tom Baker, Lunch" on 127.0.0.1?': f"""<ul><li><b>Ann</b><p>Rent</p><button>Star</button>
        <li><input type=checkbox aria-label=Select checked><p>Tom Baker</p><p>Lunch</p></ul>{go("Delete")}""",
    'Press "Delete" for 2 selected items on 127.0.0.1?': f"""<ul><li><input type=checkbox aria-label=Select checked>A
        <li><input type=checkbox aria-label=Select checked>B</ul>{go("Delete")}""",
    'Press "Pay" for "Water bill" on 127.0.0.1, for $40.00?': f"""<ul><li><p>Water bill</p><p>$40.00</p>{go("Pay")}</ul>
        <p>Total $900.00""",
    'Press "Continue" to "Ann Lee" on 127.0.0.1, for £250?': f"""<form><input aria-label=Payee value="Ann Lee">
        <input aria-label="Amount (£)" value=250>{go("Continue")}</form>""",
    'Press "Jetzt kaufen" on 127.0.0.1, for a total of 49,90 €?': f"<p>Gesamtsumme: 49,90 €</p>{go('Jetzt kaufen')}",
    'Press "Yes, I’m sure" under "Are you sure you want to delete the user “ben”?" on 127.0.0.1?': f"""
        <h1>Delete</h1><p>Are you sure you want to delete the user “ben”?</p><h2>Objects</h2>
        <ul>{"<li>Entry: <a href=/entry>a note</a>" * 80}</ul><form method=post>{go("Yes, I’m sure")}</form>""",
}


@pytest.mark.parametrize("question", QUESTIONS)
async def test_a_question_names_the_thing_the_site_and_the_amount(runner, show, question):
    show(QUESTIONS[question])

    async def pursue(task):
        await task.act(*last(await task.observe(whole=True)), "Pressing", named=True)

    assert (await run_with(runner, pursue)).questions == [question]


@pytest.mark.parametrize(
    ("html", "total"),
    [
        ("Total (2 items): $84.20", "$84.20"),
        ("Order total: $84.20<p>Total savings: $5.00", "$84.20"),
        ("Total <s>$99.00</s> $84.20", "$84.20"),
        ("Total incl. 20% VAT £84.20", "£84.20"),
        ("Total: CHF 84.20", "CHF 84.20"),
        ("Total 1&nbsp;284,20 €", "1 284,20 €"),
        ("合計 3,980円", "3,980円"),
    ],
)
async def test_the_total_as_shops_write_it(runner, show, html, total):
    show(
        f'<p>{html}<p style="height:4000px"></p>{go("Request ride")}<script>scroll(0, 9999)</script>'
    )
    assert (await run(runner, last)).questions[0].endswith(f"for a total of {total}?")


async def test_no_question_ends_in_words_that_would_answer_it(runner, show):
    show("<button onclick=\"confirm('OK?')\">Yes, do it, go ahead and delete</button>")
    result = await run(runner, last, ScriptedUser(["yes", "no"]))
    assert len(result.questions) == 2
    for words in (one.rstrip("?").split() for one in result.questions):
        tails = [" ".join(words[-count:]) for count in (1, 2, 3)]
        assert not any(is_yes(tail) or is_always(tail) or control(tail) for tail in tails)


CHANGES = {
    "price": (f"<ul><li><p>Lamp</p><p id=x>$10.00</p>{go('Buy')}</ul>", "x.textContent = '$90.00'"),
    "amount": (
        f"<form><input id=x aria-label=Sum value=5>{go('Transfer')}</form>",
        "x.value = 500",
    ),
    "open mail": (
        f"<div id=x>From Ann: lunch?</div>{go('Delete')}",
        "x.textContent = 'From Bo: rent'",
    ),
    "selection": (f"<ul><li><input id=x type=checkbox>A</ul>{go('Delete')}", "x.checked = true"),
    "total gone": (f"<p id=x>Total $5.00</p>{go('Continue')}", "x.textContent = 'Working it out'"),
}


@pytest.mark.parametrize("case", CHANGES)
async def test_a_yes_covers_only_what_was_there(runner, show, tab, case):
    html, change = CHANGES[case]
    show(html)
    result = await run(runner, last, Meddler(["yes"], lambda: tab.js(change)))
    assert (result.status, len(result.questions), tab.js("document.title")) == (
        "needs_reply",
        2,
        "",
    )


async def test_a_clock_or_a_notice_does_not_undo_a_yes(runner, show, tab):
    show(f"<p id=x>Seats held for 9:59</p><p id=y role=status>Online</p>{go('Pay')}")
    tick = "x.textContent = 'Seats held for 9:58'; y.textContent = 'Synced'"
    result = await run(runner, last, Meddler(["yes"], lambda: tab.js(tick)))
    assert (len(result.questions), tab.js("document.title")) == (1, "hit")


async def test_a_page_that_keeps_changing_is_left_alone(runner, show, tab):
    show(f"<p>Total $<b id=x>1</b></p>{go('Pay')}")
    result = await run(runner, last, Meddler(["yes"] * 9, lambda: tab.js("x.append(0)")))
    assert (result.status, len(result.questions), tab.js("document.title")) == ("failed", 3, "")


async def test_the_control_is_marked_while_the_question_is_open(runner, show, tab):
    show(
        '<button style="position:absolute;left:100px;top:100px;width:80px;height:40px">Pay</button>'
    )

    def ringed():
        shot = base64.b64decode(tab.call("Page.captureScreenshot")["data"])
        return Image.open(io.BytesIO(shot)).convert("RGB").getpixel((140, 95)) == (245, 158, 11)

    class User(ScriptedUser):
        async def reply(self, question):
            await asyncio.to_thread(until, ringed)
            return "no"

    assert (await run(runner, last, User())).status == "cancelled"
    await asyncio.to_thread(until, lambda: not ringed())


async def test_an_unknown_button_is_pressed_unasked_only_if_it_was_named(runner, show, tab):
    show(f"<p>This is the workshop.</p>{go('Frobnicate')}")
    assert (await run(runner, last, named=False)).status == "needs_reply"
    assert (await run(runner, last)).questions == []
    assert tab.js("document.title") == "hit"


@pytest.mark.parametrize("way", ["close", "navigate", "back", "reload", "link", "cancel"])
async def test_a_typed_draft_is_not_lost_unasked(runner, show, site, tab, way):
    away = site.page("Away")
    show(
        f"<form><textarea id=t aria-label=Notes></textarea><a href={away}>Home</a>"
        "<button type=button onclick='t.value = null'>Cancel</button></form>"
    )

    def plan(view):
        yield Type(ref=named(view, "Notes").ref, text="Dear Ann")
        yield {
            "close": CloseTab(),
            "navigate": Navigate(url=away),
            "back": Back(),
            "reload": Reload(),
            "link": Click(ref=named(view, "Home").ref),
            "cancel": Click(ref=named(view, "Cancel").ref),
        }[way]

    result = await run(runner, plan, ScriptedUser(["no"]))
    assert result.questions[0].endswith('on 127.0.0.1, and lose what is typed in "Notes"?')
    assert tab.js("t.value") == "Dear Ann"


async def test_a_draft_in_another_tab_and_out_of_range_is_not_lost(runner, chromium, show, tab):
    show('<textarea id=t aria-label=Notes></textarea><p style="height:9000px">')
    await run(runner, lambda view: [Type(ref=view.elements[0].ref, text="Dear Ann")])
    tab.js("scroll(0, 9000)")
    chromium.new_tab().close()
    close_other = lambda view: [CloseTab(tab=one.id) for one in view.tabs if not one.current]  # noqa: E731
    assert (await run(runner, close_other)).status == "needs_reply"
    assert tab.js("t.value") == "Dear Ann"


async def test_leaving_asks_nothing_about_saved_untouched_or_searched_text(runner, show, site):
    show("""<input type=search aria-label=Q><textarea aria-label=Comment>Stored</textarea>
        <textarea aria-label=Notes></textarea><button onclick="this.append('d')">Save</button>""")

    def plan(view):
        yield Type(ref=named(view, "Notes").ref, text="Milk")
        yield Click(ref=named(view, "Save").ref)
        yield Type(ref=named(view, "Q").ref, text="mugs")
        yield Navigate(url=site.page("Away"))

    result = await run(runner, plan)
    assert (result.status, result.questions) == ("done", [])


async def test_one_yes_answers_the_pages_own_question_about_leaving(runner, show, site, tab):
    show("<body onbeforeunload='return true'><textarea aria-label=Notes></textarea>")
    away = site.page("Away")
    plan = lambda view: [Type(ref=view.elements[0].ref, text="Hi"), Navigate(url=away)]  # noqa: E731
    result = await run(runner, plan, ScriptedUser(["yes"]))
    assert (len(result.questions), tab.js("location.href")) == (1, away)


POSTS = f'<form method=post onsubmit="{HIT}">{{}}<button>Water the plants</button></form>'


def options(runner):
    return [event.question.options for event in runner.events if isinstance(event, Asked)][-1]


async def test_always_allow_holds_for_that_control_on_that_site(runner, show, site, tab):
    show(POSTS.format(""))
    assert (await run(runner, last, ScriptedUser(yes=True))).status == "done"
    assert not Permissions().path.exists()
    await run(runner, last, ScriptedUser(["Always allow this here."]))
    assert options(runner) == ("Yes", "No", "Always allow this here")
    assert json.loads(Permissions().path.read_text())["version"] == 1
    show(POSTS.format(""))
    assert ((await run(runner, last)).questions, tab.js("document.title")) == ([], "hit")
    tab.go(site.page(POSTS.format("")).replace(site.url, site.other_url))
    assert (await run(runner, last)).status == "needs_reply"
    for words in ("<p>$4.00 a time", "<p>This permanently deletes the cactus."):
        show(POSTS.format(words))
        assert (await run(runner, last)).status == "needs_reply"


@pytest.mark.parametrize("label", ["Pay", "Delete", "Löschen", "Confirm deletion", "Clear history"])
async def test_money_and_deletion_are_never_allowed_for_good(runner, show, site, tab, label):
    show(go(label))
    await run(runner, last, ScriptedUser(["always allow this here"]))
    assert (options(runner), tab.js("document.title")) == (("Yes", "No"), "hit")
    assert any(isinstance(one, Notice) and "this once" in one.text for one in runner.events)
    assert Permissions().all() == []
    Permissions().add(Permission(site=f"127.0.0.1:{site.port}", control=label))
    assert (await run(runner, last)).status == "needs_reply"


@pytest.mark.parametrize("content", ["{", '{"version": 2, "allowed": []}'])
async def test_a_damaged_or_newer_file_allows_nothing_and_is_kept(runner, show, home, content):
    home.mkdir(exist_ok=True)
    Permissions().path.write_text(content)
    show(POSTS.format(""))
    assert len((await run(runner, last, ScriptedUser(["always"]))).questions) == 1
    assert Permissions().path.read_text() == content
    assert any(isinstance(one, Notice) and "permissions.json" in one.text for one in runner.events)


def test_only_the_gate_makes_consent():
    with pytest.raises(TypeError):
        Consent(object(), Click(ref=1))
