"""The loop and its bounds, under planners that do as each test tells them."""

import asyncio

import pytest

import cdpagent
from cdpagent import Click, Navigate, OpenTab, Scroll, Type
from cdpagent.core.events import StepStarted, TaskFinished
from tests.chromium import until
from tests.scripted_planner import run
from tests.views import named


async def test_a_task_ends_after_25_steps(runner, show):
    show("<p>Short</p>")
    result = await run(runner, lambda _: [Scroll()] * 30)
    assert (result.status, len(result.steps)) == ("failed", 25)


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
