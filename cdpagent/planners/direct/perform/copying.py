"""The clipboard, and selecting the page's own text. Nothing is claimed that was not seen."""

import asyncio

from cdpagent.core.actions import Press, Type
from cdpagent.core.results import Step
from cdpagent.core.view import Element, focused_in
from cdpagent.language import intents
from cdpagent.language.en import hands_free as wording
from cdpagent.language.en import say
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.ground.hands_free import excerpts
from cdpagent.planners.direct.job import GaveUp, Job, Stopped
from cdpagent.planners.direct.perform.reading import read_from
from cdpagent.planners.direct.session import Trace
from cdpagent.planners.direct.wording import name_of


async def clipboard(job: Job, move: Move) -> str:
    assert isinstance(move.intent, intents.Clipboard)
    op, named = move.intent.op, move.control.element if move.control else None
    doing, done = say.DOING[op]
    if move.value:
        await _copy(job, move.value)
        job.memory.carried = move.value
        return done
    field, ref = named or focused_in(job.view), named.ref if named else None
    if op == "paste":
        if job.memory.carried and field and roles.takes_text(field):
            await job.act(Type(ref=field.ref, text=job.memory.carried, append=True), doing)
        elif not _changed(field, await _press(job, "Mod+v", ref, doing)):
            raise Stopped(wording.NOTHING_PASTED)
        return done
    if named:
        await job.attempt(Press(keys="Mod+a", ref=ref), doing)
    if not (selected := await job.task.aids.selection()):
        recital = job.memory.recital_on(job.view)
        if named or op == "cut" or not (recital and recital.fresh):
            raise Stopped(wording.NOTHING_SELECTED)
        return await _copy(job, recital.lines[recital.at - recital.start])
    # A page may swallow the key. If it does not, its own richer copy replaces this plain one.
    if op == "copy" and not await job.task.aids.copy(selected):
        raise Stopped(wording.NOT_COPIED)
    step = await _press(job, "Mod+c" if op == "copy" else "Mod+x", ref, doing)
    if op == "cut" and not _changed(field, step):
        raise Stopped(wording.NOTHING_CUT)
    job.session.forget_carried()
    return done


async def _press(job: Job, keys: str, ref: int | None, doing: str) -> Step:
    step = await job.attempt(Press(keys=keys, ref=ref), doing)
    if not step.ok and step.problem != "no_effect":
        raise GaveUp(step.detail)
    return step


def _changed(field: Element | None, step: Step) -> bool:
    """A page may also take a paste as something other than a field's text."""
    now = step.view.element(field.ref) if field else None
    if field and now and roles.takes_text(field):
        if "secret" in field.states:
            return step.ok and "filled" in now.states
        if (now.value, now.cursor) != (field.value, field.cursor) and (now.value or field.value):
            return now.value != field.value or field.cursor is not None
    return step.ok and bool(step.changes.appeared)


async def _copy(job: Job, text: str) -> str:
    if job.view.unreadable:
        raise Stopped(job.view.unreadable)
    if not await job.task.aids.copy(text):
        raise Stopped(wording.NOT_COPIED)
    job.session.forget_carried()
    at, view = len(job.task.steps), (await job.scene()).index.view
    job.session.traces.append(Trace(at, at, text, view))
    return wording.COPIED.format(text=say.quoted(job.task.redact(text)))


async def copy_address(job: Job, move: Move) -> str:
    await _copy(job, move.control.element.attributes["href"] if move.control else job.view.url)
    if move.control:
        return wording.COPIED_LINK.format(name=name_of(move.control))
    return wording.COPIED_ADDRESS


async def excerpt(job: Job, move: Move) -> str:
    assert isinstance(move.intent, intents.Excerpt)
    prose, found = await asyncio.to_thread(excerpts, move.intent, await job.scene())
    if not found:
        raise GaveUp(wording.NOT_SELECTED)
    (body, places), (start, end) = prose.body(), found[0].spans[0]
    touched = [at for at, place in places.items() if place.start < end and start < place.end]
    if move.intent.op == "read":
        return await read_from(job, prose, touched[0], touched[-1] + 1)

    def quote(at: int) -> tuple[str, int]:
        place = places[at]
        first, last = max(start, place.start) - place.start, min(end, place.end) - place.start
        return prose.quote(at, first, last)

    is_selected = await job.task.aids.select(quote(touched[0]), quote(touched[-1]))
    if move.intent.op == "copy":
        # The page's own spacing is the true one, but its selection may hold hidden words too.
        shown = await job.task.aids.selection() if is_selected else ""
        is_same = "".join(shown.split()) == "".join(body[start:end].split())
        return await _copy(job, shown if is_same else body[start:end])
    if not is_selected:
        raise Stopped(wording.NOT_SELECTED)
    return wording.SELECTED.format(text=say.quoted(job.task.redact(body[start:end])))
