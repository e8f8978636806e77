"""Sends each move to its performer, and makes those that need none."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from cdpagent.core import actions
from cdpagent.core.principal import Principal
from cdpagent.language import intents
from cdpagent.language.en import say, values
from cdpagent.language.template import fits
from cdpagent.planners.direct import forms, roles, wording
from cdpagent.planners.direct.evidence import Candidate, Certainty, Move
from cdpagent.planners.direct.index import is_linked_submenu
from cdpagent.planners.direct.job import GaveUp, Job, failure_of
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.perform import (
    assist,
    browser,
    copying,
    dictation,
    editing,
    fields,
    files,
    grid,
    inquiry,
    interview,
    opening,
    preferences,
    reading,
    repair,
    sorting,
    spelling,
)
from cdpagent.planners.direct.perform.failures import failure_after
from cdpagent.safety.classify import Risk, classify


class NoEffect(GaveUp):
    """The page took a press and showed nothing. `unfinished` if more moves were to follow."""

    def __init__(self, detail: str, job: Job, control: Control | None) -> None:
        super().__init__(detail)
        self.unfinished = False
        self._view = job.view
        self.was_button = control is not None and control.element.role == "button"

    def is_unrelated_to(self, following: Candidate) -> bool:
        """Whether the next command is safe all the same: one more button that commits nothing."""
        return (
            self.was_button
            and following.certainty is Certainty.SURE
            and all(
                isinstance(move.action, actions.Click)
                and classify(move.action, self._view, Principal.PERSON).risk is not Risk.COMMITS
                for move in following.moves
            )
        )


class NoSuchOption(GaveUp):
    """A list that shows its options only once it is open has none with those very words."""


def batches(moves: Sequence[Move]) -> list[tuple[Move, ...]]:
    """Ticks go together, and so do the options of one list. Any other move stands alone."""

    def key(numbered: tuple[int, Move]) -> object:
        at, move = numbered
        is_multiple = move.control is not None and "multiple" in move.control.element.states
        if isinstance(move.action, actions.Select) and is_multiple:
            return "select", move.action.ref
        return "check" if isinstance(move.action, actions.Check) else at

    return [tuple(move for _, move in some) for _, some in groupby(enumerate(moves), key)]


async def perform(job: Job, moves: tuple[Move, ...]) -> str:
    move = moves[0]
    if isinstance(move.action, actions.Check):
        return await _tick(job, moves)
    if isinstance(move.action, actions.Select):
        return await _select(job, move, [one.control.label for one in moves if one.control])
    if isinstance(move.action, actions.Click) and move.control:
        return await _click(job, move, move.control)
    performer = _PERFORMERS.get(type(move.intent))
    return await (performer(job, move) if performer else job.make(move))


async def _select(job: Job, move: Move, labels: list[str]) -> str:
    """Until a list is open, "Dutch and Welsh" may be one option or two."""
    assert move.action is not None and move.control is not None
    action = move.action.model_copy(update={"options": tuple(labels)})
    every = replace(move, control=replace(move.control, label=say.series(labels)), action=action)
    step = await job.attempt(action, wording.doing(every))
    parts = values.BETWEEN_OPTIONS.split(labels[0])
    if (
        step.problem == "not_found"
        and parts[1:]
        and not (labels[1:] or move.control.element.options)
    ):
        return await _select(job, move, parts)
    if step.problem == "not_found" and not (labels[1:] or move.control.element.options):
        raise NoSuchOption(step.detail)
    if not step.ok:
        raise failure_of(step)
    return job.told(every, step)


async def _tick(job: Job, moves: tuple[Move, ...]) -> str:
    wanted = {one.control.element: one for one in moves if one.control}
    first = moves[0]
    if isinstance(first.intent, intents.Toggle) and first.intent.only and first.control:
        for box in forms.fellow_boxes(first.control.element):
            other = Control(box, box.name, first.control.place)
            if box not in wanted and roles.is_on(box) and box.role != "radio":
                wanted[box] = Move(first.intent, other, actions.Check(ref=box.ref, checked=False))
    changed: dict[str, list[Move]] = {}
    for element, move in wanted.items():
        assert isinstance(move.action, actions.Check)
        now = job.view.element(element.ref) or element
        if roles.is_on(now) != move.action.checked or "mixed" in now.states:
            told = await job.make(move)
            changed.setdefault(wording.deed_of(move), []).append(move)
    if not changed:
        names = [wording.name_of(one.control) for one in moves if one.control]
        is_on = isinstance(first.action, actions.Check) and first.action.checked
        return say.already(names[:5], say.ON if is_on else say.OFF)
    if sum(map(len, changed.values())) == 1:
        return told
    return " ".join(say.DOING[deed][1].format(name=_names(some)) for deed, some in changed.items())


def _names(moves: list[Move]) -> str:
    names = [wording.name_of(one.control) for one in moves if one.control]
    is_few = len(names) < 5 and len(set(names)) == len(names)
    return say.series(names) if is_few else say.counted(len(names), say.NOUNS["checkbox"])


async def _click(job: Job, move: Move, control: Control) -> str:
    assert move.action is not None
    if state := _already(move.intent, control):
        return say.already([wording.name_of(control)], state)
    if move.intent == intents.Form("finish") and fits(values.PRESSES, job.rest):
        return ""
    if job.rest and is_linked_submenu(control):  # it is only a step of a path
        await job.act(actions.Hover(ref=control.element.ref), wording.doing(move))
        return wording.done(move)
    entries = (
        forms.holding((await job.scene(whole=False)).index, control)
        if "submit" in control.element.states
        else []
    )
    before = job.view
    step = await job.attempt(move.action, wording.doing(move))
    if entries and (refused := forms.refused((await job.scene()).index, entries)):
        raise GaveUp(interview.complaint(refused))
    if now := opening.only_selected(move, control, before, step):
        move = replace(move, action=actions.Click(ref=now.ref, count=2))
        assert move.action is not None
        step = await job.attempt(move.action, wording.doing(move))
    if opening.stays_folded(move, control, step):
        unfold = actions.Press(keys="ArrowRight", ref=control.element.ref)
        unfolded = await job.attempt(unfold, wording.doing(move))
        step = unfolded if unfolded.ok or getattr(move.intent, "how", "") == "expand" else step
    if step.problem == "no_effect":
        raise NoEffect(step.detail, job, control)
    if not step.ok:
        raise failure_of(step)
    if complaint := failure_after(control, step):
        raise GaveUp(
            say.PRESSED_BUT.format(
                name=wording.name_of(control), text=say.sentence(job.task.redact(complaint))
            )
        )
    await _cursor_to_the_end(job, move, control)
    return job.told(move, step)


async def _cursor_to_the_end(job: Job, move: Move, control: Control) -> None:
    """A click leaves the cursor wherever the pointer happened to be."""
    now = job.view.element(control.element.ref)
    if now and now.cursor and now.cursor[0] == now.cursor[1] < len(now.value or ""):
        await job.attempt(actions.SelectText(ref=now.ref, cursor="after"), wording.doing(move))


def _already(intent: intents.Intent, control: Control) -> str:
    """The state that it is in, if a click would only take it out of the one that was asked for."""
    states = control.element.states
    how = intent.how if isinstance(intent, intents.Activate) else ""
    if how in ("expand", "open") and "expanded" in states:
        return say.OPEN
    if how == "collapse" and "collapsed" in states:
        return say.CLOSED
    wants_on = how in ("say", "want", "choose") or (
        isinstance(intent, intents.Toggle) and intent.on
    )
    return say.ON if wants_on and "pressed" in states else ""


async def _press_key(job: Job, move: Move) -> str:
    """A box may take its entry as soon as it is left, and Enter then has nothing to do."""
    assert move.action is not None
    last = next((one.action for one in job.task.steps[-1:] if one.ok), None)
    field = job.view.element(last.ref) if isinstance(last, actions.Type) and last.text else None
    if not (field and move.value == "Enter") or field.value or "filled" in field.states:
        return await job.make(move)
    step = await job.attempt(move.action, wording.doing(move))
    if step.problem not in (None, "no_effect"):
        raise failure_of(step)
    return job.told(move, step) if step.ok else ""


async def _decline(_: Job, __: Move) -> str:
    return say.WONT


_PERFORMERS: dict[type, Callable[[Job, Any], Awaitable[str]]] = {
    intents.SetValue: fields.put,
    intents.PressKey: _press_key,
    intents.Sort: sorting.sort,
    intents.Edit: editing.edit,
    intents.Adjust: fields.put,
    intents.Clipboard: copying.clipboard,
    intents.Excerpt: copying.excerpt,
    intents.CopyAddress: copying.copy_address,
    intents.Attach: files.attach,
    intents.Grid: grid.toggle,
    intents.Glide: browser.glide,
    intents.Recite: reading.recite,
    intents.Configure: preferences.configure,
    intents.Name: preferences.name,
    intents.Search: browser.search,
    intents.Tabs: browser.tabs,
    intents.Wait: browser.wait,
    intents.Locate: reading.locate,
    intents.Inquire: inquiry.inquire,
    intents.Read: reading.read,
    intents.Report: reading.report,
    intents.Dictate: dictation.dictate,
    intents.Spell: spelling.spell,
    intents.Correct: repair.correct,
    intents.Mend: repair.mend,
    intents.Teach: repair.teach,
    intents.Form: interview.form,
    intents.Detail: assist.detail,
    intents.Assist: assist.assist,
    intents.Decline: _decline,
}
