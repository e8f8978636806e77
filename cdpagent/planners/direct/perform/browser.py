"""Searching, tabs, waiting and the clipboard."""

import asyncio
import time
from dataclasses import replace
from urllib.parse import quote_plus

from cdpagent.core.actions import Click, Navigate, Press, ScrollTo, Type, Wait
from cdpagent.language import intents
from cdpagent.language.en import say, values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.template import fits
from cdpagent.planners.direct import roles, wording
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.index import Control, Index
from cdpagent.planners.direct.job import GaveUp, Job, Stopped

_WAIT_FOR_TEXT_S = 15
_TABS_TOLD = 12
_CHORDS = {"copy": "Mod+c", "cut": "Mod+x", "paste": "Mod+v"}


async def search(job: Job, move: Move) -> str:
    intent = move.intent
    assert isinstance(intent, intents.Search)
    if intent.where in ("page", "next", "previous"):
        return await _find(job, intent)
    box = move.control or (await _reveal_box(job) if intent.where == "site" else None)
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


async def _reveal_box(job: Job) -> Control | None:
    """Many sites show their box only when asked. None if the page has no search of its own."""
    index = (await job.scene()).index
    button = next(iter(_search_buttons(index)), None)
    if button is None or (box := _box_before(index, button)):
        return box if button else None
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
    return [
        one
        for one in index.controls
        if one.is_itself and one.element.role in ("button", "clickable", "link")
        if vocabulary.SEARCH.intersection(one.words[:1]) and len(one.words) < 3
        if "covered" not in one.element.states
    ]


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
    shown = job.view.tabs
    titles = (
        f"{n}, {say.brief(job.task.redact(tab.title), 40)}"
        for n, tab in enumerate(shown[:_TABS_TOLD], 1)
    )
    return f"{say.counted(len(shown), say.NOUNS['tab'])}: {'; '.join(titles)}."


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


async def clipboard(job: Job, move: Move) -> str:
    """A value that is read off the page is carried in memory, and not on the system's clipboard."""
    assert isinstance(move.intent, intents.Clipboard)
    op, field = move.intent.op, move.control.element if move.control else None
    doing, done = say.DOING[op]
    if move.value:
        job.memory.carried = move.value
        return done
    field = field or next((one for one in job.view.elements if "focused" in one.states), None)
    if op == "paste" and job.memory.carried and field and roles.takes_text(field):
        await job.act(Type(ref=field.ref, text=job.memory.carried, append=True), doing)
        return done
    if op != "paste":
        job.memory.carried = None
        if move.control:
            await job.attempt(Press(keys="Mod+a", ref=move.control.element.ref), doing)
    step = await job.attempt(
        Press(keys=_CHORDS[op], ref=move.control.element.ref if move.control else None), doing
    )
    if not step.ok and (step.problem != "no_effect" or op != "copy"):
        raise GaveUp(step.detail)
    return done
