import asyncio
import contextlib

import pychrome
import pytest

import cdpagent
from cdpagent import AnswerDialog, Click, CloseTab, Navigate, OpenTab, Reload, SwitchTab, Type
from tests.chromium import Chromium, until
from tests.views import named, ref

BUTTON = "<button onclick=\"document.title = 'hit'\">Go</button>"


@pytest.fixture
def other_tab(chromium, tab):
    """`other_tab(url)` opens a tab in front, as the user would."""
    judges = []

    def open_tab(url):
        judges.append(chromium.new_tab())
        judges[-1].go(url)
        return judges[-1]

    yield open_tab
    for judge in judges:
        judge.close()


async def test_it_starts_on_the_tab_in_front(chromium, agent, show, tab, other_tab):
    show("<p id=p>Same address</p>")
    for _ in range(2):
        other_tab(tab.js("location.href"))
    chromium.activate(tab.id)
    tab.js("p.textContent = 'In front'")
    assert "In front" in (await agent.observe()).text


async def test_it_stays_on_its_tab_when_the_user_switches(agent, show, site, tab, other_tab):
    show(f"{BUTTON}<input id=f aria-label=F>")
    view = await agent.observe()
    other = other_tab(site.page(BUTTON))
    assert (await agent.act(Click(ref=named(view, "Go").ref))).ok
    assert (await agent.act(Type(ref=named(view, "F").ref, text="abc"))).ok
    assert tab.js("[document.title, f.value]") == ["hit", "abc"]
    assert other.js("[document.title, document.hidden]") == ["", False]
    await asyncio.to_thread(until, lambda: tab.js("document.hidden"))


async def test_a_minimised_window_still_works(agent, show, tab):
    show(BUTTON)
    window = tab.call("Browser.getWindowForTarget")["windowId"]
    tab.call("Browser.setWindowBounds", windowId=window, bounds={"windowState": "minimized"})
    try:
        assert (await agent.act(Click(ref=await ref(agent, "Go")))).ok
        assert tab.js("document.title") == "hit"
    finally:
        tab.call("Browser.setWindowBounds", windowId=window, bounds={"windowState": "normal"})


@pytest.mark.parametrize(
    "opener",
    [
        '<a href="{}" target=_blank>Open</a>',
        "<button onclick=\"window.open('{}', '', 'width=400')\">Open</button>",
    ],
)
async def test_it_follows_a_popup_and_returns_when_that_closes(agent, show, site, opener):
    popup = site.page('<title>Popup</title><button onclick="window.close()">Done</button>')
    show("<title>Opener</title>" + opener.format(f"{popup}?delay=0.3"))
    step = await agent.act(Click(ref=await ref(agent, "Open")))
    assert 'Now on "Popup" in a new tab' in step.detail
    step = await agent.act(Click(ref=named(step.view, "Done").ref))
    assert (step.ok, step.view.title) == (True, "Opener")


async def test_open_switch_and_close_tabs(chromium, agent, show, site, tab):
    show("<title>First</title>")
    view = (await agent.act(OpenTab(url=site.page("<title>Second</title>")))).view
    assert [(one.title, one.current) for one in view.tabs] == [("First", False), ("Second", True)]
    assert (await agent.act(SwitchTab(tab=view.tabs[0].id))).view.title == "First"
    assert not tab.js("document.hidden")
    assert (await agent.act(SwitchTab(tab=999))).problem == "not_found"
    step = await agent.act(CloseTab())
    assert (step.ok, step.view.title) == (True, "Second")
    assert [one["title"] for one in chromium.tabs()] == ["Second"]


@pytest.mark.parametrize(
    ("script", "answer", "result"),
    [
        ("confirm('Sure?')", AnswerDialog(accept=True), "true"),
        ("confirm('Sure?')", AnswerDialog(accept=False), "false"),
        ("prompt('Sure?')", AnswerDialog(accept=True, text="Oslo"), "Oslo"),
    ],
)
async def test_a_dialog_is_reported_and_left_open(agent, show, tab, script, answer, result):
    show(f'<button onclick="document.title = {script}">Go</button>')
    button = await ref(agent, "Go")
    step = await agent.act(Click(ref=button))
    assert (step.view.dialog.message, "Sure?" in step.detail) == ("Sure?", True)
    assert (await agent.act(Click(ref=button))).problem == "dialog"
    assert (await agent.observe()).dialog is not None
    assert (await agent.act(answer)).view.dialog is None
    assert tab.js("document.title") == result


async def test_an_alert_is_read_out(agent, show, tab):
    show("<button onclick=\"alert('Saved'); document.title = 'after'\">Go</button>")
    step = await agent.act(Click(ref=await ref(agent, "Go")))
    assert ('The page said: "Saved"' in step.detail, tab.js("document.title")) == (True, "after")


@pytest.mark.parametrize("accept", [True, False])
async def test_a_leave_page_dialog_is_never_accepted_unasked(agent, show, site, tab, accept):
    show(f"{BUTTON}<script>onbeforeunload = (e) => e.preventDefault()</script>")
    await agent.act(Click(ref=await ref(agent, "Go")))
    step = await agent.act(Navigate(url=site.page("<title>Away</title>")))
    assert (step.problem, step.view.dialog.kind) == ("dialog", "beforeunload")
    view = (await agent.act(AnswerDialog(accept=accept))).view
    assert view.title == tab.js("document.title") == ("Away" if accept else "hit")
    tab.js("onbeforeunload = null")


async def test_other_tabs_are_not_attached_to(agent, show, site, tab):
    show(BUTTON)
    for _ in range(3):
        tab.call("Target.createTarget", url=site.page("<p>Other</p>"), background=True)
    await agent.act(Click(ref=await ref(agent, "Go")))
    pages = [one for one in tab.call("Target.getTargets")["targetInfos"] if one["type"] == "page"]
    assert [one["targetId"] for one in pages if one["attached"]] == [tab.id]


async def test_a_download_goes_where_the_browser_puts_it(tmp_path, site):
    (tmp_path / "Default").mkdir()
    preferences = f'{{"download": {{"default_directory": "{tmp_path}/saved"}}}}'
    (tmp_path / "Default" / "Preferences").write_text(preferences)
    file = site.page("x", headers={"Content-Disposition": "attachment; filename=bill.html"})
    with Chromium(tmp_path) as chromium:
        async with cdpagent.attach(chromium.url) as agent:
            await agent.act(Navigate(url=site.page(f'<a href="{file}">Bill</a>')))
            step = await agent.act(Click(ref=await ref(agent, "Bill")))
        assert (step.ok, "downloaded bill.html" in step.detail) == (True, True)
        until((tmp_path / "saved" / "bill.html").exists)


async def test_a_closed_tab(chromium, agent, show, site, tab, other_tab):
    show(BUTTON)
    button = await ref(agent, "Go")
    other = other_tab(site.page(BUTTON))
    chromium.close_tab(tab.id)
    until(lambda: len(chromium.tabs()) == 1)
    step = await agent.act(Click(ref=button))
    assert (step.ok, step.detail, other.js("document.title")) == (False, "The tab was closed.", "")
    assert (await agent.act(Reload())).problem == "unavailable"
    assert (await agent.act(Click(ref=await ref(agent, "Go")))).ok


async def test_a_discarded_tab_fails_and_can_be_switched_to(tmp_path, site):
    (tmp_path / "Local State").write_text('{"internal_only_uis_enabled": true}')
    with Chromium(tmp_path) as chromium:
        async with cdpagent.attach(chromium.url) as agent:
            view = (await agent.act(Navigate(url=site.page(f"<title>Idle</title>{BUTTON}")))).view
            discards = chromium.new_tab()
            discards.go("chrome://discards")
            discards.js("""import("./discards.js").then(async (module) => {
                const tabs = module.getOrCreateDetailsProvider();
                const { infos } = await tabs.getTabDiscardsInfo();
                await tabs.discardById(infos.find((tab) => tab.title == "Idle").id, 0) })""")
            discards.close()
            assert (await agent.act(Click(ref=named(view, "Go").ref))).problem == "unavailable"
            idle = next(one for one in (await agent.observe()).tabs if one.title == "Idle")
            view = (await agent.act(SwitchTab(tab=idle.id))).view
            assert (await agent.act(Click(ref=named(view, "Go").ref))).view.title == "hit"


async def test_a_crashed_tab_is_named_and_can_be_reloaded(agent, show, tab):
    show(BUTTON)
    button = await ref(agent, "Go")
    with contextlib.suppress(pychrome.PyChromeException):
        tab._tab.call_method("Page.crash", _timeout=0.1)
    step = await agent.act(Click(ref=button))
    assert (step.problem, step.detail) == ("unavailable", "The tab has crashed: reload it.")
    view = (await agent.act(Reload())).view
    assert (await agent.act(Click(ref=named(view, "Go").ref))).ok


async def test_a_spinning_tab_fails_and_leaves_the_others_usable(agent, show, site):
    show('<button onclick="for (;;);">Spin</button>')
    step = await agent.act(Click(ref=await ref(agent, "Spin")))
    assert (step.problem, "not responding" in step.detail) == ("unavailable", True)
    view = (await agent.act(OpenTab(url=site.page(BUTTON).replace(site.url, site.other_url)))).view
    assert (await agent.act(Click(ref=named(view, "Go").ref))).view.title == "hit"


async def test_a_spinning_frame_does_not_take_the_page_with_it(agent, show, site, tab):
    frame = site.page("<script>onmessage = () => { for (;;); }</script>")
    show(f'{BUTTON}<iframe src="{frame.replace(site.url, site.other_url)}"></iframe>')
    tab.js("frames[0].postMessage(0, '*')")
    view = await agent.observe()
    assert "could not be read" in view.text
    assert (await agent.act(Click(ref=named(view, "Go").ref))).view.title == "hit"


async def test_the_browsers_own_pages_are_not_read_but_can_be_left(agent, site, tab):
    tab.go("chrome://version")
    view = await agent.observe()
    assert (view.elements, "browser's own pages" in view.text) == ((), True)
    assert (await agent.act(cdpagent.Scroll())).problem == "unavailable"
    assert (await agent.act(Navigate(url=site.page("<title>Web</title>")))).view.title == "Web"


async def test_what_a_session_says_as_it_is_left_is_not_remembered(agent, site):
    tab = await agent._runner.browser.active_tab()
    await tab.attach()
    session = tab.session
    session.post("Page.navigate", url=f"{site.page('')}?delay=0.3")
    tab.detach()
    await asyncio.to_thread(until, lambda: session.ended)
    assert not tab.navigating
