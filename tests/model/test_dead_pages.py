"""A model is not believed about a page that has crashed or hung, and repeats nothing there."""

import asyncio
import contextlib

import pychrome
import pytest

from cdpagent.agent.executor import IN_DOUBT, Executor
from cdpagent.cdp.errors import NoAnswer
from cdpagent.page import snapshot
from tests.chromium import until
from tests.model.reader import call, script

GOAL = "Sort this out for me, would you"
PAGE = """<button onclick="this.after('!')">First</button>
<button onclick="this.after('?')">Second</button><button>Show</button>"""
CRASHED = "The tab has crashed: reload it."
FIRST = 'Clicked the button "First".'
DONE = call("done", "That is done.")


def crash(tab):
    with contextlib.suppress(pychrome.PyChromeException):
        tab._tab.call_method("Page.crash", _timeout=0.5)


def after(mishap, move):
    def late(request):
        mishap()
        return move(request)

    return late


async def test_a_chain_that_a_crash_broke_off_is_not_passed_on(with_model, show, tab, monkeypatch):
    show(PAGE)
    look_after = Executor._look_after

    async def crash_first(executor, trouble):
        await asyncio.to_thread(crash, tab)
        assert await executor.page.tab.until(lambda: executor.page.tab.crashed, 30)
        return await look_after(executor, trouble)

    monkeypatch.setattr(Executor, "_look_after", crash_first)
    agent = await with_model(script(DONE, DONE))
    result = await agent.do("click First and then click Second")
    assert (result.status, result.say) == ("failed", f"{CRASHED} So far: {FIRST}")
    assert agent.model.requests == []


@pytest.mark.parametrize("move", [DONE, call("reload")], ids=["done", "reload"])
@pytest.mark.parametrize(
    ("button", "admitted"), [("First", f"So far: {FIRST}"), ("Show", IN_DOUBT)]
)
async def test_a_crash_while_the_model_replies(with_model, show, tab, move, button, admitted):
    show(PAGE)
    click = call("click", ref=button)
    agent = await with_model(script(click, after(lambda: crash(tab), move), DONE, DONE))
    result = await agent.do(GOAL)
    assert (result.status, result.say) == ("failed", f"{CRASHED} {admitted}")


async def test_a_click_that_a_crash_left_in_doubt_is_not_tried_again(with_model, show, site, tab):
    path = site.page("").removeprefix(site.url) + "?delay=3"
    show(f"""<button onclick="const r = new XMLHttpRequest(); r.open('GET', '{path}', false);
        r.send()">Next</button>""")
    click = call("click", ref="Next")
    agent = await with_model(script(click, call("reload"), click, DONE))
    task = asyncio.create_task(agent.do(GOAL))
    await asyncio.to_thread(until, lambda: ("GET", path) in site.requests)
    crash(tab)
    assert (await task).say == f"{CRASHED} {IN_DOUBT}"
    assert site.requests.count(("GET", path)) == 1


async def test_a_tab_that_had_crashed_before_the_task_can_be_reloaded(with_model, show, tab):
    show(PAGE)
    agent = await with_model(script(call("reload"), call("click", ref="First"), DONE))
    await agent.observe()
    await asyncio.to_thread(crash, tab)
    result = await agent.do(GOAL)
    assert (result.status, [step.ok for step in result.steps]) == ("done", [True, True])


async def test_done_is_not_believed_of_a_page_that_hangs(with_model, show, tab, monkeypatch):
    show(PAGE)

    def hang():
        monkeypatch.setattr(snapshot, "_WALK_LIMIT_S", 0.5)
        tab.js("void setTimeout(() => { for (const end = Date.now() + 2e4; Date.now() < end;); })")

    agent = await with_model(script(call("click", ref="First"), after(hang, DONE), DONE, DONE))
    result = await agent.do(GOAL)
    assert result.status == "failed"
    assert result.say == f"{NoAnswer()} I cannot confirm that it is done. So far: {FIRST}"


async def test_done_without_a_step_of_the_models_own_says_what_was_done(with_model, show):
    show(PAGE)
    agent = await with_model(script(DONE))
    result = await agent.do("click First and then click the thingamajig")
    assert result.say == f"That is done. All I did: {FIRST}"
