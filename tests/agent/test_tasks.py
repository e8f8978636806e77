"""The loop and its policy, under planners that do as each test tells them."""

import asyncio

import pytest

import cdpagent
from cdpagent import Click, Navigate, OpenTab, Press, Scroll, Type, Upload
from cdpagent.agent.runner import open_runner
from cdpagent.agent.user import ScriptedUser
from cdpagent.core.events import EventBus, StepStarted, TaskFinished
from cdpagent.language.replies import is_yes
from cdpagent.planners.base import Done
from cdpagent.safety.policy import needs_consent
from cdpagent.storage.settings import load_settings
from tests.chromium import until
from tests.views import named

HIT = "document.title = 'hit'; return false"


@pytest.fixture
async def runner(chromium, tab):
    bus = EventBus()
    async with open_runner(load_settings(cdp=chromium.url), bus) as runner:
        runner.events = []
        bus.subscribe(runner.events.append)
        yield runner


def run(runner, plan, user=None):
    """`plan(view)` gives the actions to take."""

    class Planner:
        async def pursue(self, task):
            for action in plan(task.view):
                await task.act(action, f"Doing {action!r}")
            return Done(task.steps[-1].detail)

    runner._planner = Planner()
    return runner.run("goal", user or ScriptedUser())


def click(name):
    return lambda view: [Click(ref=named(view, name).ref)]


async def test_a_task_ends_after_25_steps(runner, show):
    show("<p>Short</p>")
    result = await run(runner, lambda _: [Scroll()] * 30)
    assert (result.status, len(result.steps)) == ("failed", 25)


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
        'Press "Pay" on 127.0.0.1, for a total of $99.00?',
    ]
    assert tab.js("document.title") == ""


async def test_labels_that_need_a_yes_and_labels_that_do_not(agent, show):
    deeds = """Authorize payment|Checkout and pay|Securely pay $20|1-Click Buy|Rent HD $3.99|Bid now
        |Make a donation|Start subscription|Reserve now|Trash|I understand, delete this repository
        |Invoice 12: delete|🗑️|Clear all data|Empty spam|Schedule send|Submit application"""
    harmless = "Remove filter|Order tracking|Payment methods|New post|Address book|Sort order|OK"
    titles = "Post-it Notes|Pay gap widens again|Purchase history|Order of the day|Transfer news"
    show(
        "".join(f"<button>{one}</button>" for one in f"{deeds}|{harmless}".split("|"))
        + "".join(f"<a href=/x>{one}</a> " for one in f"{titles}|Delete draft".split("|"))
    )
    view = await agent.observe()
    asked = [one.name for one in view.elements if needs_consent(Click(ref=one.ref), view)]
    assert asked == [*(one.strip() for one in deeds.split("|")), "Delete draft"]


async def test_commitments_need_a_yes_and_their_harmless_twins_do_not(agent, show):
    settling = """Confirm ride|Confirm UberX|Confirm my appointment|Cancel trip|Accept offer
        |Decline invitation|Sign the contract|Start free trial|Merge pull request|Revoke access
        |Leave this group|Factory reset|Reply all|Reply to all|Cash out"""
    on_buttons = """Invite|Invite 3 people|Subscribe|Yes, subscribe me|Unsubscribe|RSVP|Upgrade
        |Upgrade to Pro|Renew|Enrol|Book a table|Reserve room|Request ride|Request a refund
        |Schedule meeting|Refund|Deposit|Redeem points|Report abuse|Add friend|Go live|Approve"""
    harmless = """Confirm password|Confirm your email address|Confirm my choices|Confirm selection
        |Confirm|Cancel|Accept|Accept all cookies|Decline|Reply|Forward|Share|Sign in|Sign up|Follow
        |Subscribed|Subscribers|Invitations|Invite settings|Invite link|Invite only|Book details
        |Book of the month|Request desktop site|Schedule|Report|Leave a review|Merge cells|Reset
        |Refund policy|Deposit history|Upgrade guide|Complete profile|Cancel editing|Copy invite"""
    titles = "Confirm that the server is up before you start|Accept offers faster with these tips"
    show(
        "".join(f"<button>{it}</button>" for it in f"{settling}|{on_buttons}|{harmless}".split("|"))
        + "<button aria-haspopup=menu>Invite</button><label><input type=checkbox>Subscribe</label>"
        + "".join(f"<a href=/x>{it}</a> " for it in f"{settling}|{on_buttons}|{titles}".split("|"))
    )
    view = await agent.observe()
    asked = [one.name for one in view.elements if needs_consent(Click(ref=one.ref), view)]
    assert asked == [one.strip() for one in f"{settling}|{on_buttons}|{settling}".split("|")]


async def test_the_total_as_shops_write_it(agent, show):
    for html, total in {
        "Total (2 items): $84.20": "$84.20",
        "Order total: $84.20<p>Total savings: $5.00": "$84.20",
        "Total <s>$99.00</s> $84.20": "$84.20",
        "Total incl. 20% VAT £84.20": "£84.20",
        "Total: CHF 84.20": "CHF 84.20",
        "Total 1&nbsp;284,20 €": "1 284,20 €",
    }.items():
        show(f"<p>{html}<p><button>Place order</button><button>Request ride</button>")
        view = await agent.observe()
        for button in view.elements:
            consent = needs_consent(Click(ref=button.ref), view)
            assert consent.question.endswith(f"for a total of {total}?")


async def test_a_yes_does_not_pass_to_the_next_message(runner, show, tab):
    show(f'<button onclick="{HIT}">Delete</button><h1 id=h>First message</h1>')

    class User(ScriptedUser):
        async def reply(self, question):
            tab.js("h.textContent = 'Second message'")
            return await super().reply(question)

    result = await run(runner, click("Delete"), User(["yes"]))
    assert (len(result.questions), tab.js("document.title")) == (2, "")


async def test_one_yes_pays_once(runner, show, site, tab):
    ordered = site.page("Ordered")
    show("<button onclick='document.title += 1'>Pay</button>")
    await run(runner, lambda v: [Click(ref=v.elements[0].ref, count=2)], ScriptedUser(["yes"]))
    assert tab.js("document.title") == "1"
    show(f"<form method=post action={ordered}><button>Pay</button></form>")
    site.requests.clear()
    plan = lambda view: [*click("Pay")(view), cdpagent.Reload()]  # noqa: E731
    result = await run(runner, plan, ScriptedUser(["yes", "no"]))
    assert result.questions[1].startswith("Reloading sends the last form")
    assert [method for method, _ in site.requests].count("POST") == 1


async def test_an_upload_needs_a_yes(runner, show):
    show("<input type=file aria-label=F>")
    result = await run(runner, lambda view: [Upload(ref=view.elements[0].ref, paths=[__file__])])
    assert result.questions == ["Upload test_tasks.py to 127.0.0.1?"]


@pytest.mark.parametrize(
    ("reply", "status", "title"),
    [("yes", "done", "true"), ("hm", "cancelled", "false"), (None, "needs_reply", "false")],
)
async def test_the_pages_dialog_is_put_to_the_user(runner, show, tab, reply, status, title):
    show("<button onclick=\"document.title = confirm('Really?')\">Go</button>")
    result = await run(runner, click("Go"), ScriptedUser([reply]))
    assert (result.status, tab.js("document.title")) == (status, title)
    assert "Really?" in result.questions[0]


async def test_the_debugging_port_is_never_opened(chromium, agent, show, site):
    port = chromium.url.rpartition(":")[2]
    redirect = site.page("", status=302, headers={"Location": f"{chromium.url}/json"})
    show(f'<a href="{chromium.url}/json">Link</a>')
    link = named(await agent.observe(), "Link").ref
    for action in (
        Navigate(url=f"localhost:{port}"),
        OpenTab(url=f"http://0x7f.1:{port}"),
        Click(ref=link),
        Navigate(url=redirect),
    ):
        assert (await agent.act(action)).problem == "refused"
    assert [one["url"] for one in chromium.tabs() if port in one["url"]] == []


async def test_a_password_shows_nowhere_even_if_the_page_echoes_it(runner, show, site):
    echo = site.page(
        "<script>document.write(document.title = decodeURIComponent(location.search))</script>"
    )
    show(f'<form action="{echo}"><input type=password name=p aria-label=P></form>')
    result = await run(
        runner, lambda view: [Type(ref=view.elements[0].ref, text="s3cr&t!", submit=True)]
    )
    view = result.steps[0].view
    everything = f"{result.as_dict()}{runner.events}{view.text}{view.root.text}{view.tabs}"
    assert "(hidden)" in view.root.text
    assert "s3cr" not in everything


async def test_cancelling_reports_the_steps_that_were_done(runner, show):
    show('<p style="height:9000px">Long</p>')
    task = asyncio.create_task(
        run(runner, lambda _: [Scroll(), cdpagent.Wait(text="never", seconds=60)])
    )
    await asyncio.to_thread(
        until, lambda: sum(isinstance(e, StepStarted) for e in runner.events) == 2
    )
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert isinstance(runner.events[-1], TaskFinished)
    assert (runner.events[-1].result.status, len(runner.events[-1].result.steps)) == (
        "cancelled",
        1,
    )


async def test_a_tab_that_the_user_left_keeps_its_own_dialog_rules(chromium, runner, site, tab):
    # Chrome declines a background tab's confirm() at once, unless a debugger is attached.
    other = chromium.new_tab()
    other.go(site.page("<p>Used</p>"))
    other.close()
    await runner.observe()

    def attached():
        return tab.call("Target.getTargetInfo", targetId=other.id)["targetInfo"]["attached"]

    assert attached()
    chromium.new_tab().close()
    await asyncio.to_thread(until, lambda: not attached())
    assert "Used" in (await runner.observe(other.id)).text


async def test_leaving_the_block_leaves_no_task_behind(chromium, show):
    show("<button onclick=\"this.append('!')\">Go</button>")
    before = asyncio.all_tasks()
    async with cdpagent.attach(chromium.url) as agent:
        await agent.act(Click(ref=(await agent.observe()).elements[0].ref))
        with pytest.raises(cdpagent.UsageError):
            await agent.act("click")
    assert asyncio.all_tasks() == before


@pytest.mark.parametrize("reply", ["Yes.", "yeah, go ahead", "Um, OK, thanks", "That’s right"])
def test_a_clear_yes(reply):
    assert is_yes(reply)


@pytest.mark.parametrize(
    "reply", ["", "no", "yes?", "not sure", "yes no", "don't do it", "please", "yesterday"]
)
def test_anything_else_is_a_no(reply):
    assert not is_yes(reply)
