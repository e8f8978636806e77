"""Searching, tabs, waiting and steady scrolling."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote_plus

from cdpagent.core.actions import (
    Click,
    CloseTab,
    Navigate,
    OpenTab,
    ScrollTo,
    SwitchTab,
    Type,
    Wait,
)
from cdpagent.core.errors import BrowserError
from cdpagent.language import intents
from cdpagent.language.en import hands_free, say, values
from cdpagent.language.template import fits
from cdpagent.planners.direct import roles, wording
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.ground.browser import is_search_button
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.job import GaveUp, Job, Stopped
from cdpagent.planners.direct.parts import Control
from cdpagent.storage import user_files

_WAIT_FOR_TEXT_S = 15
_TABS_TOLD = 12
_FILES_TOLD = 3
_SLOWEST, _PACE_STEP, _FASTEST = 0.02, 1.6, 2.0


async def search(job: Job, move: Move) -> str:
    intent = move.intent
    assert isinstance(intent, intents.Search)
    if intent.where in ("page", "next", "previous"):
        return await _find(job, intent)
    box = move.control
    if intent.where == "site" and (box is None or is_search_button(box)):
        box = await _reveal_box(job, box)
    if box is None:
        url = job.settings.search_url.replace("{query}", quote_plus(move.value))
        return await job.make(
            Move(replace(intent, where="web"), None, Navigate(url=url), move.value)
        )
    index = (await job.scene(whole=False)).index
    # Outside a form, Enter does nothing unless the page listens for it.
    in_form = box.place.region("form") or box.place.region("search")
    beside = (
        one
        for one in _search_buttons(index)
        if _box_before(index, one) is index.control(box.element.ref)
    )
    button = None if in_form else next(beside, None)
    is_sent_next = fits(values.SUBMITS, job.rest)
    typing = Type(ref=box.element.ref, text=move.value, submit=not (button or is_sent_next))
    told = await job.make(Move(intent, box, typing, move.value))
    if button and not is_sent_next:
        return await job.make(Move(intent, button, Click(ref=button.element.ref), move.value))
    return told


async def _reveal_box(job: Job, named: Control | None) -> Control | None:
    """Many sites show their box only when asked. None if the page has no search of its own."""
    index = (await job.scene()).index
    button = index.control(named.element.ref) if named else next(iter(_search_buttons(index)), None)
    if button is None:
        return None
    if not named and (box := _box_before(index, button)):
        return box
    await job.act(
        Click(ref=button.element.ref), say.DOING["open"][0].format(name=wording.label_of(button))
    )
    scene = await job.scene(whole=False)
    boxes = (
        one for one in scene.index.controls if one.is_itself and roles.is_search_box(one.element)
    )
    is_typed_in = scene.focused is not None and roles.takes_text(scene.focused.element)
    if box := scene.focused if is_typed_in else next(boxes, None):
        return box
    raise GaveUp(say.NO_SEARCH_BOX)


def _search_buttons(index: Index) -> list[Control]:
    return [one for one in index.controls if is_search_button(one) and len(one.words) < 3]


def _box_before(index: Index, button: Control) -> Control | None:
    elements = index.view.elements
    at = elements.index(button.element)
    box = elements[at - 1] if at else None
    is_beside = box is not None and abs(box.box.y - button.element.box.y) < 60
    return (
        index.control(box.ref)
        if box and is_beside and roles.takes_text(box) and "secret" not in box.states
        else None
    )


async def _find(job: Job, intent: intents.Search) -> str:
    text, occurrence = (intent.text.text, 1) if intent.where == "page" else job.memory.found
    if not text:
        raise Stopped(say.FIND_FIRST)
    occurrence = max(1, occurrence + {"next": 1, "previous": -1}.get(intent.where, 0))
    step = await job.act(ScrollTo(text=text, occurrence=occurrence), say.DOING["scroll_to"][0])
    job.memory.found = text, occurrence
    return step.detail


async def tabs(job: Job, move: Move) -> str:
    if move.action:
        return await job.make(move)
    assert isinstance(move.intent, intents.Tabs)
    if move.intent.op != "list":
        return await _ON_TABS[move.intent.op](job)
    shown = job.view.tabs
    titles = (
        f"{n}, {say.brief(job.task.redact(tab.title), 40)}"
        for n, tab in enumerate(shown[:_TABS_TOLD], 1)
    )
    return f"{say.counted(len(shown), say.NOUNS['tab'])}: {'; '.join(titles)}."


async def _reopen(job: Job) -> str:
    closed = job.task.aids.closed_tabs
    if not closed:
        raise Stopped(hands_free.NO_CLOSED_TAB)
    await job.act(OpenTab(url=closed.pop()), hands_free.REOPENING)
    return hands_free.REOPENED.format(
        title=say.brief(job.task.redact(job.view.title or job.view.url))
    )


async def _tab_before(job: Job) -> str:
    others = [tab for tab in job.view.tabs if not tab.current]
    number = job.task.aids.tab_before
    tab = others[0] if len(others) == 1 else next((it for it in others if it.id == number), None)
    if tab is None:
        raise Stopped(hands_free.NO_TAB_BEFORE if others else say.ONLY_TAB)
    return await job.make(Move(intents.Tabs("switch"), None, SwitchTab(tab=tab.id), tab.title))


async def _close_others(job: Job) -> str:
    if not (others := [tab for tab in job.view.tabs if not tab.current]):
        raise Stopped(say.ONLY_TAB)
    for tab in others:
        await job.act(CloseTab(tab=tab.id), hands_free.CLOSING_OTHERS)
    return hands_free.CLOSED_OTHERS.format(count=say.counted(len(others), say.NOUNS["tab"]))


async def _downloads(job: Job) -> str:
    await job.task.aids.show_downloads()
    files = await asyncio.to_thread(user_files.newest_first, "downloads")
    names = [say.brief(one.name) for one in files[:_FILES_TOLD]]
    latest = hands_free.LATEST_FILES.format(names=say.series(names)) if names else ""
    return hands_free.DOWNLOADS + latest


_ON_TABS = {
    "reopen": _reopen,
    "before": _tab_before,
    "others": _close_others,
    "downloads": _downloads,
}


async def wait(job: Job, move: Move) -> str:
    intent, doing = move.intent, say.DOING["wait"][0]
    assert isinstance(intent, intents.Wait)
    if intent.text:
        return (await job.act(Wait(text=intent.text.text, seconds=_WAIT_FOR_TEXT_S), doing)).detail
    if intent.seconds is None:
        return (await job.attempt(Wait(), doing)).detail
    # The whole time passes, whatever the page does meanwhile.
    end = time.monotonic() + intent.seconds
    await job.act(Wait(seconds=intent.seconds), doing)
    if (left := end - time.monotonic()) > 0:
        await asyncio.sleep(left)
        await job.act(Wait(seconds=0.01), doing)  # what follows must see the page as it is now
    return say.WAITED.format(time=say.counted(intent.seconds, say.NOUNS["second"]))


async def glide(job: Job, move: Move) -> str:
    """It goes on after the task, until the next one or the end of the page."""
    intent, before, aids = move.intent, job.memory.glide, job.task.aids
    assert isinstance(intent, intents.Glide)
    job.memory.glide = None
    if intent.op == "stop":
        return hands_free.SCROLLING_ENDED if before else hands_free.NOT_SCROLLING
    if before and intent.op != "start":
        pace = before.pace * (_PACE_STEP if intent.op == "faster" else 1 / _PACE_STEP)
        intent = replace(before, pace=min(max(pace, _SLOWEST), _FASTEST))
    if job.view.unreadable:
        raise Stopped(job.view.unreadable)
    if not await aids.glide(intent.direction, intent.pace):
        raise Stopped(hands_free.CANNOT_SCROLL.format(direction=intent.direction))

    async def go_on(wanted: intents.Glide) -> None:
        with suppress(BrowserError):
            while await aids.glide(wanted.direction, wanted.pace):
                pass
        job.memory.glide = None
        job.session.stop_gliding()
        job.session.on_mode()

    job.memory.glide = intent
    job.session.gliding = asyncio.create_task(go_on(intent), name="scrolling")
    return hands_free.SCROLLING
