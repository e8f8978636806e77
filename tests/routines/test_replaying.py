"""Recording and replaying in real Chromium."""

import asyncio
import datetime as dt
import json
from contextlib import aclosing

import pytest

from benchmarks.apps.hand import Hand
from cdpagent.core.events import EventBus
from cdpagent.mcp.routes import Route
from cdpagent.storage.routines import Routines
from tests.chromium import until
from tests.command import Daemon, cdpagent
from tests.model.conftest import with_model  # noqa: F401 - a fixture
from tests.model.reader import call, script
from tests.overlay.person import Person
from tests.settings_page.keyboard_user import KeyboardUser

SAVES = "sent.push([...document.querySelectorAll('input')].map(one => one.type == 'checkbox' ? one.checked : one.value).join()); note.textContent = 'Saved claim ' + sent.length"
CLAIM = f"""<title>Claim</title><script>sent = []</script><p>Reference: A-17</p>
    <p><label>Amount <input></label><p><label>Due <input type=date></label><p><label>Code <input></label>
    <p><label><input type=checkbox> Billable</label><p><button onclick="{SAVES}">Save</button><p id=note role=status>"""
FILE = """start = "{url}"
wait = {wait}
[[step]]
do = "type"
ask = "amount"
target = {{role = "textbox", label = "Amount"}}
[[step]]
do = "click"
target = {{role = "button", label = "{button}"}}
then = {{shows = "Saved claim 1"}}
"""


@pytest.fixture
def claim(site, home):
    """Writes the routine "claim" for this page, and gives the page's address."""

    def write(html=CLAIM, button="Save", wait=0.3):
        (home / "routines").mkdir(parents=True, exist_ok=True)
        (home / "routines/claim.toml").write_text(
            FILE.format(url=(url := site.page(html)), button=button, wait=wait)
        )
        return url

    return write


async def say(agent, *commands, **answers):
    for words in commands:
        result = await agent.do(words, **answers)
        assert result.status == "done", (words, result.say)
    return result


async def test_values_change_and_the_page_is_redesigned(agent, site, tab):
    tab.go(site.page(CLAIM, "/claim"))
    await say(agent, "start recording", "type 4 in amount", "ask me for the amount each time")
    await say(agent, "set due to tomorrow", "copy the reference", "paste it in code")
    await say(agent, "click billable", "click save", "save the routine as expense report")
    assert 'day = "tomorrow"' in Routines().path("expense report").read_text()
    changed = (
        CLAIM.replace("A-17", "B-52")
        .replace(">Save<", ">Save changes<")
        .replace("checkbox>", "checkbox checked>")
    )
    cookies = "<dialog id=d>We use cookies <button>Accept</button><button onclick=d.close()>Reject</button></dialog><script>d.showModal()</script>"
    site.page(changed + cookies, "/claim")
    tab.go("about:blank")
    await say(agent, "run expense report with amount forty")
    assert tab.js("sent") == [f"40,{dt.date.today() + dt.timedelta(1)},B-52,true"]


async def test_the_users_own_hands_are_recorded_across_pages_and_frames(agent, chromium, site, tab):
    inner = site.page("<label>Size <select><option>S<option>L</select></label>").replace(
        site.url, site.other_url
    )
    site.page(
        f"<title>Inside</title><iframe src={inner}></iframe><label><input type=checkbox> Gift</label>",
        "/inside",
    )
    url = site.page(
        "<title>Door</title><form action=/inside method=post><label>User <input id=u></label><label>Password <input id=p type=password></label><button>Sign in</button></form>"
    )
    tab.go(url)
    await say(agent, "start recording")
    hand = Hand(chromium.tabs()[0])
    await asyncio.to_thread(
        hand.perform, ["fill #u = sam", "fill #p = maple-42", "press Enter", "click label >> Gift"]
    )
    hand.close()
    await say(agent, "set size to L", "save the routine as enter")
    assert "maple" not in Routines().path("enter").read_text()
    [listed] = await agent.routines()
    assert listed["steps"] == [
        "type ‘sam’ in User",
        "type the password in Password",
        "press Enter",
        "tick Gift",
        "choose ‘L’ for Size",
    ]
    result = await say(agent, "run enter", replies=["maple-42"])
    assert "maple" not in json.dumps(result.as_dict())
    assert tab.js("document.querySelector('input').checked")
    assert [one.value for one in (await agent.observe()).elements if one.name == "Size"] == ["L"]


async def test_a_models_task_is_kept_without_its_dead_ends(with_model, site, tab):  # noqa: F811
    wrong = site.page("<title>Wrong</title>Nothing here")
    tab.go(site.page(f"{CLAIM}<p><a href={wrong}>Archive</a>"))
    detour = call("click", ref="Archive"), call("back")
    work = call("type", ref="Code", text="A-17"), call("click", ref="Save")
    agent = await with_model(script(*detour, *work, call("done", evidence="Saved claim 1")))
    await say(agent, "Sort this out for me, would you", "save that as filing", yes=True)
    [listed] = await agent.routines()
    assert listed["steps"] == ["copy the reference", "type the reference in Code", "click Save"]


async def test_a_look_alike_is_asked_about_and_the_repair_kept(agent, claim, tab):
    tab.go(claim(CLAIM.replace(">Save<", ">Save draft<")))
    result = await agent.run_routine("claim", {"amount": 4}, yes=True)
    assert result.status == "needs_reply" and "Done: 1, type the amount in Amount" in result.say
    assert tab.js("sent") == []
    await say(agent, "claim", replies=["5", "yes", "yes"])
    assert tab.js("sent") == ["5,,,false"]
    assert Routines().read("claim").step[1].target.label == "Save draft"


async def test_it_waits_for_a_page_that_has_become_slow(agent, site, tab):
    page = "<button onclick='setTimeout(() => box.hidden = false, {})'>Show more</button><label id=box hidden><input type=checkbox> Late</label>"
    tab.go(site.page(page.format(0), "/slow"))
    await say(agent, "click show more and tick late", "save that as slow")
    tab.go(site.page(page.format(1500), "/slow"))
    await say(agent, "run slow")
    assert tab.js("document.querySelector('input').checked")


async def test_a_missing_outcome_is_a_failure(agent, claim):
    claim(CLAIM.replace("'Saved claim '", "'Queue is full '"))
    result = await agent.run_routine("claim", {"amount": 4})
    assert result.status == "failed" and "did not show “Saved claim 1”" in result.say


async def test_the_last_runs_notice_is_no_outcome(agent, claim, tab):
    tab.go(claim(CLAIM.replace(SAVES, "this.disabled = true") + "Saved claim 1"))
    assert (await agent.run_routine("claim", {"amount": 4})).status == "failed"


async def test_the_same_notice_may_come_again(agent, claim, tab):
    page = CLAIM.replace(" ' + sent.length", "'; sessionStorage.log += sent")
    tab.go(claim(page))
    tab.js("sessionStorage.log = ''")
    for amount in (4, 5):
        assert (await agent.run_routine("claim", {"amount": amount})).status == "done"
    assert tab.js("sessionStorage.log") == "4,,,false5,,,false"


async def test_cookies_that_cannot_be_refused_at_once_are_asked_about(agent, claim, tab):
    buttons = "<button onclick=d.close()>Accept all</button><button>Manage</button>"
    claim(f"{CLAIM}<dialog id=d>We use cookies {buttons}</dialog><script>d.showModal()</script>")
    result = await agent.run_routine("claim", {"amount": 4}, replies=["no"])
    assert "Accept all" in result.questions[0] and tab.js("d.open")
    await agent.run_routine("claim", {"amount": 4}, yes=True)
    assert tab.js("sent") == ["4,,,false"]


async def test_a_suggestion_follows_its_parameter(agent, chromium, show, tab):
    show("""<title>Task</title><input id=o role=combobox aria-label=Owner aria-controls=l>
        <ul id=l role=listbox></ul><script>chosen = []
        o.oninput = () => l.innerHTML = ['Ann Lee', 'Bob Ray'].filter(one => one.includes(o.value))
          .map(one => `<li role=option>${one}`).join('')
        l.onclick = ({target}) => { chosen.push(o.value = target.innerText); l.innerHTML = '' }
        </script>""")
    await say(agent, "start recording")
    hand = Hand(chromium.tabs()[0])
    await asyncio.to_thread(hand.perform, ["fill #o = Ann", "click li"])
    hand.close()
    await say(agent, "ask me for the owner each time", "save the routine as assign")
    await say(agent, "run assign with owner Bob", "run assign with owner Ann Lee", yes=True)
    assert tab.js("chosen") == ["Ann Lee", "Bob Ray", "Ann Lee"]


async def test_a_field_that_has_moved_into_a_closed_section_is_found(agent, claim, tab):
    field = "<label>Amount <input></label>"
    claim(CLAIM.replace(field, f"</p><details><summary>Costs</summary>{field}</details>"), wait=30)
    assert (await agent.run_routine("claim", {"amount": 4})).status == "done"
    assert tab.js("sent") == ["4,,,false"]


async def test_a_file_cannot_copy_a_password(agent, claim, tab):
    tab.go(
        claim(
            "<input type=password aria-label=Password value=maple-42><input id=a aria-label=Amount>"
        )
    )
    Routines().path("claim").write_text("""step = [
        {do = "copy", name = "it", target = {role = "password", label = "Password"}},
        {do = "type", paste = "it", target = {label = "Amount"}}]""")
    assert (await agent.run_routine("claim", yes=True)).status == "failed"
    assert tab.js("a.value") == ""


async def test_a_notice_that_came_late_is_recorded(agent, show, tab):
    show(CLAIM.replace(SAVES, "note.textContent = 'Saving…'"))
    await say(agent, "start recording", "click save")
    tab.js("note.textContent = 'Claim saved'")
    await say(agent, "save the routine as late")
    assert Routines().read("late").step[0].then.shows == "Claim saved"


async def test_a_forms_answer_is_known_by_its_heading(agent, site, tab):
    site.page("<title>Club</title><h1>Welcome aboard</h1>", "/answer")
    tab.go(site.page("<title>Club</title><form method=post action=/answer><button>Save</button>"))
    await say(agent, "click save", "save that as joining", "run joining", yes=True)
    path = Routines().path("joining")
    path.write_text(f"wait = 0.3\n{path.read_text()}")
    site.page("<title>Club</title><h1>We are full</h1>", "/answer")
    result = await agent.run_routine("joining", yes=True)
    assert result.status == "failed" and "Welcome aboard" in result.say


async def test_a_name_in_another_column_is_another_row(agent, site, tab):
    def staff(*rows):
        cells = "<tr><td>{0}<td>{1}<td><button onclick='document.title = `{0}`'>Edit</button>"
        body = "".join(cells.format(*one.split()) for one in rows)
        tab.go(site.page(f"<table><tr><th>Name<th>Manager<th>{body}</table>", "/staff"))

    staff("Ann Joe", "Bob Joe")
    await say(agent, "click edit for Ann", "save that as editing")
    staff("Bob Ann", "Ann Joe")
    await agent.run_routine("editing", yes=True)
    assert tab.js("document.title") == "Ann"


async def test_no_secret_is_kept_by_its_label_or_as_an_echo(agent, chromium, show, site):
    fields = "<input id=a name=a aria-label='Security answer'><input id=p name=p type=password>"
    show(
        f"<form action={site.page('<p role=status>Hello, your key is maple-42')}>{fields}<button>Sign in</button></form>"
    )
    await say(agent, "start recording")
    hand = Hand(chromium.tabs()[0])
    moves = ["fill #a = Rexford", "fill #p = maple-42", "click button", "wait body >> Hello"]
    await asyncio.to_thread(hand.perform, moves)
    hand.close()
    await say(agent, "reload", "save the routine as enter")
    text = Routines().path("enter").read_text()
    assert "{{secret:security answer}}" in text and "Rexford" not in text and "maple" not in text


async def test_while_recording_a_pages_own_save_is_asked_about(agent, claim, tab):
    tab.go(claim(CLAIM.replace(">Save<", ">Save as draft<")))
    await say(agent, "start recording", "type 4 in amount")
    await say(agent, "save it as draft", replies=["no"])
    assert tab.js("sent") == ["4,,,false"] and Routines().names() == ["claim"]


@pytest.mark.parametrize("label", ["Pay $9", "Frobnicate"])
async def test_the_gate_takes_a_routine_for_a_model(agent, claim, tab, label):
    claim(CLAIM.replace(">Save<", f">{label}<"), label)
    result = await agent.run_routine("claim", {"amount": 4}, replies=["no"])
    assert result.status == "cancelled" and label in result.questions[0]
    assert tab.js("sent") == []


async def test_a_client_runs_one(chromium, claim, tab):
    claim()
    async with aclosing(Route(chromium.url, EventBus())) as route:
        assert '"amount"' in (await route.call("list_routines", {})).text
        assert not (
            await route.call("run_routine", {"name": "claim", "values": ["amount=8"]})
        ).failed
    assert tab.js("sent") == ["8,,,false"]


def test_the_daemon_serves_the_command_line_the_bubble_and_the_settings(
    chromium, claim, tab, home, tmp_path
):
    tab.go(claim())
    (rows := tmp_path / "rows.csv").write_text("Amount\n1\n2\n")
    with Daemon(home, "--cdp", chromium.url, "--no-tray") as daemon:
        daemon.wait_for("Ready. Type a command")
        ran = cdpagent("routines", "run", "claim", "--each", rows, "--json")
        assert json.loads(ran.stdout)["rows"]["done"] == 2 and "Row 2 of 2" in ran.stderr
        assert tab.js("sent") == ["1,,,false", "2,,,false"]
        assert daemon.ask("/routines/run", {"name": "claim", "values": {"tip": 1}})[0] == 400
        daemon.ask("/tasks", {"text": "start recording"})
        until(lambda: "Recording" in (Person(tab).bubble() or ""))
        daemon.ask("/tasks", {"text": "cancel the recording"})

        page = KeyboardUser(tab)
        page.open(
            daemon.ask("/cdpagent-settings/open", {"page": "settings", "show": False})[1]["address"]
        )
        page.wait_for("#routine-list ul", "Finished claim")
        page.press("[aria-label='Delete: claim']")
        page.wait_for("#routine-list > .note", "Deleted claim")
        page.press("#routine-list > .note button")
        page.wait_for("#routine-list > .note", "Restored claim")
        page.enter("[aria-label='New name for claim']", "my claim")
        page.wait_for("#routine-list h3", "my claim")
        page.enter(".routine label input", "9")
        daemon.wait_for("Finished my claim")
