"""A page that was held before the agent attached, as by the dialog that a killed daemon left."""

import threading

import pytest

import cdpagent
from cdpagent.browser import tab as tabs
from cdpagent.browser import unseen_dialog
from tests.overlay.person import eventually
from tests.views import ref

PAGE = """<input id=note aria-label=Note><button onclick="document.title += ' pressed'">OK</button>
<script>onhashchange = onpopstate = () => document.title += ' moved'</script>"""
STATE = "[location.href, history.length, note.value]"


@pytest.fixture
def hurried(monkeypatch):
    """Shortens the next waits for a page that the test knows to be held."""
    ask, waits = tabs._ask_for_events, []
    monkeypatch.setattr(
        tabs,
        "_ask_for_events",
        lambda session, limit: ask(session, waits.pop() if waits else limit),
    )
    return lambda times: waits.extend([0.05] * times)


async def leave_dialog(chromium, show, tab):
    show(f"""{PAGE}<button onclick="document.title = confirm('Erase?')">Go</button>""")
    tab.js("note.value = 'draft'")
    state = tab.js(STATE)
    async with cdpagent.attach(chromium.url) as earlier:
        assert (await earlier.act(cdpagent.Click(ref=await ref(earlier, "Go")))).view.dialog
    return state


async def test_a_yes_cancels_it_and_changes_nothing_else(chromium, show, tab, hurried):
    state = await leave_dialog(chromium, show, tab)
    async with cdpagent.attach(chromium.url) as agent:
        hurried(3)
        assert "Shall I cancel it?" in (await agent.do("accept the dialog")).say
        declined = await agent.do("press enter", replies=["no"])
        assert (declined.steps, "close the tab" in declined.say) == ([], True)
        result = await agent.do("click OK", replies=["yes"])
        assert result.say == "I cancelled the page's dialog, and did nothing else."
        assert (tab.js("document.title"), tab.js(STATE)) == ("false", state)
        await eventually(lambda: tab.js("document.hasFocus()"))
        assert len(result.steps[0].view.tabs) == 1
        assert (await agent.do("click OK")).status == "done"
    assert tab.js("document.title") == "false pressed"


async def test_a_reload_gets_past_it_and_says_so(chromium, show, tab, hurried):
    await leave_dialog(chromium, show, tab)
    async with cdpagent.attach(chromium.url) as agent:
        hurried(1)
        result = await agent.do("reload")
    assert (result.status, result.questions, tab.js("note.value")) == ("done", [], "")


async def test_a_busy_page_is_still_there_when_it_wakes(
    chromium, show, site, tab, hurried, monkeypatch
):
    monkeypatch.setattr(unseen_dialog, "_LIMIT_S", 0.2)
    wake = threading.Event()
    site.routes["/busy"] = lambda handler: wake.wait(60) and handler.reply(b"")
    show(PAGE)
    state = tab.js(STATE)
    tab.js("""onbeforeunload = () => {}; setTimeout(() => {
        const request = new XMLHttpRequest(); request.open('GET', '/busy', false); request.send() })""")
    await eventually(lambda: ("GET", "/busy") in site.requests)
    async with cdpagent.attach(chromium.url) as agent:
        hurried(1)
        result = await agent.do("click OK", yes=True)
        wake.set()
        assert (result.status, "close the tab" in result.say) == ("failed", True)
        assert (await agent.do("click OK")).status == "done"
    assert (tab.js("document.title"), tab.js(STATE)) == ("pressed", state)
