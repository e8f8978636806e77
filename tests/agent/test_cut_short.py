"""A task that is cut short says what it did, and what it may have done."""

import asyncio
import contextlib

import pychrome
import pytest

from cdpagent import BrowserError, Click, Navigate
from cdpagent.agent.executor import IN_DOUBT
from tests.chromium import until
from tests.scripted_planner import run
from tests.views import named

FIRST = 'So far: Clicked the button "First".'
# Next stays busy long enough for the mishap to come while the click is under way.
PAGE = """<button onclick="this.after('!')">First</button>
<button onclick="const r = new XMLHttpRequest(); r.open('GET', '%s?delay=3', false); r.send()">Next</button>"""


@pytest.mark.parametrize(
    ("mishap", "said"),
    [
        ("crash", f"The tab has crashed: reload it. {IN_DOUBT} {FIRST}"),
        ("close", f"The tab was closed. {IN_DOUBT} {FIRST}"),
        (
            "disconnect",
            f"The connection to the browser was lost. {IN_DOUBT} {FIRST}",
        ),
        ("cut off", f"Cut off. {IN_DOUBT} {FIRST}"),
        ("cancel", f"Stopped. {IN_DOUBT}"),
    ],
    ids=["crash", "close", "disconnect", "cut off", "cancel"],
)
async def test_a_click_that_landed_is_owned_up_to(runner, chromium, show, site, tab, mishap, said):
    path = site.page("").removeprefix(site.url)
    show(PAGE % path)
    clicks = run(runner, lambda view: [Click(ref=named(view, it).ref) for it in ("First", "Next")])
    task = asyncio.create_task(clicks)
    await asyncio.to_thread(until, lambda: ("GET", f"{path}?delay=3") in site.requests)
    if mishap == "crash":
        with contextlib.suppress(pychrome.PyChromeException):
            tab._tab.call_method("Page.crash", _timeout=0.1)
    elif mishap == "close":
        chromium.only_new_tab().close()
    elif mishap == "disconnect":
        await runner.browser.connection.close()
    else:
        task.cancel(BrowserError("Cut off.") if mishap == "cut off" else None)
    await asyncio.wait([task])
    assert runner.events[-1].result.say == said


async def test_a_tab_that_closes_before_its_load_is_said_to_have_closed(runner, chromium, site):
    tab = await runner.browser.active_tab()
    session = await tab.listen()
    send = session.send

    async def then_closing(method, *arguments, **params):
        reply = await send(method, *arguments, **params)
        if method == "Page.navigate":
            chromium.close_tab(tab.id)
            await tab.until(lambda: tab.closed, 30)
        return reply

    session.send = then_closing
    result = await run(runner, lambda _: [Navigate(url=site.page("", status=204))])
    assert result.say.startswith("The tab was closed.")


async def test_a_tab_that_was_already_dead_leaves_no_doubt(runner, chromium, show):
    show(PAGE % "/")

    def plan(view):
        chromium.only_new_tab().close()
        return [Click(ref=named(view, "First").ref)]

    assert (await run(runner, plan)).say == "The tab was closed."
