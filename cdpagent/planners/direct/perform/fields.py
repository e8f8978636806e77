"""Puts a value into a field, also into one that takes no typing."""

import datetime as dt
import re
from dataclasses import replace

from cdpagent.core.actions import Click, Press, Type
from cdpagent.core.results import Question, Step
from cdpagent.core.transcript import SURE, Transcript
from cdpagent.core.view import Element, Text, View
from cdpagent.language.en import outcomes, say, spelling, spoken, values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import MONTHS, words
from cdpagent.language.phrase import Phrase
from cdpagent.language.replies import is_yes
from cdpagent.language.template import fits
from cdpagent.planners.direct import forms, roles, wording
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.ground.scene import Entered
from cdpagent.planners.direct.ground.steppers import shown_count, steppers
from cdpagent.planners.direct.ground.variants import rewordings
from cdpagent.planners.direct.job import GaveUp, Job
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.perform import checking
from cdpagent.planners.direct.perform.dictation import append
from cdpagent.planners.direct.session import Trace
from cdpagent.planners.direct.structure import leaves
from cdpagent.planners.direct.wording import called

_MONTH_TITLE = re.compile(
    rf"\b({'|'.join(name[:3] for name in MONTHS)})[a-z]*\.?,? (\d{{4}})\b", re.I
)
_MOST_PRESSES = 30
_ROUNDS = 3


async def put(job: Job, move: Move, *, alone: bool = True, heard: bool = True) -> str:
    """A search box that is filled `alone` is submitted. What was `heard` is checked first."""
    control, action = move.control, move.action
    assert control is not None
    element = control.element
    if action is None:
        first, view = len(job.task.steps), job.view
        told = await _press_in(job, move, control)
        job.session.traces.append(Trace(first, len(job.task.steps), move.value, view, element))
        return told
    if not isinstance(action, Type):
        is_day = element.role == "date" and spoken.date(move.value) == move.value
        return await job.make(_in_words(move, move.value) if is_day else move)
    text, is_secret = action.text, "secret" in element.states
    adds = action.append or action.insert
    said: Phrase = getattr(move.intent, "text", Phrase())
    source = job.heard[-1] if job.heard else Transcript() if job.is_spoken else None
    if is_secret and text not in job.secrets:
        job.task.conceal(text)
        job.task.conceal(said.text)
    elif heard and text and not is_secret:
        text = await checking.checked(job, control, text, said, whole=not adds)
    submit = (
        alone and bool(text) and roles.is_search_box(element) and not fits(values.SUBMITS, job.rest)
    )
    if adds:
        told = await append(job, element, text, at_cursor=action.insert)
    else:
        # Figures alone are already in the order that the user means.
        is_worded = not (is_secret or said.quoted or re.fullmatch(r"\d\d?\W[\d\W]+", text))
        date = spoken.date(text) if is_worded else None
        typing = Type(ref=element.ref, text=text, submit=submit, date=date)
        before = job.view
        try:
            told = await _type(job, replace(move, action=typing, value=text), typing)
        except GaveUp:
            if date and _month_shown(_new_since(before, job.view)):  # it takes only its calendar
                return await _pick_date(job, element, dt.date.fromisoformat(date), before)
            if element.role == "spinbutton" and steppers(control) and spoken.number(text) == text:
                return await _step_to(job, control, float(text))  # it takes only its own buttons
            raise
        job.memory.written = [] if is_secret or submit else [(element.ref, text)]
    if not is_secret:
        at_cursor = getattr(move.intent, "target", None) is None
        job.memory.note(Entered(element.ref, text, at_cursor, source))
        return told
    is_counted = not (adds or text in job.secrets)
    job.memory.note(Entered(element.ref, "", secret=True, count=len(text) if is_counted else None))
    if not (is_counted and text and job.is_spoken):
        return told
    what = say.counted(len(text), spelling.CHARACTER)
    doubt = spelling.UNSURE_OF_SECRET * (job.confidence_in(said.text) < SURE)
    return f"{spelling.TYPED.format(what=what, name=called(element))} {doubt}".strip()


async def _type(job: Job, move: Move, typing: Type) -> str:
    """A date that went in in the field's own format is told in words, which no one can misread."""
    step = await job.act(typing, wording.doing(move))
    now = job.view.element(typing.ref)
    is_reshaped = now and now.value and now.value != typing.text
    told = job.told(_in_words(move, typing.date) if typing.date and is_reshaped else move, step)
    if option := await _suggestion_taken(job, move, step):
        return say.DOING["select"][1].format(name=called(option))
    if now and typing.text and "invalid" in step.changes.gained:
        return f"{told} {job.task.redact(forms.fault_of(now))}"
    return told


async def _suggestion_taken(job: Job, move: Move, step: Step) -> Element | None:
    """A list that is only typed into has chosen nothing. Its one suggestion is offered."""
    field = step.view.element(move.control.element.ref) if move.control else None
    is_set = getattr(move.intent, "how", "type") in ("set", "state", "bare")
    if not (is_set and field and "expanded" in field.states) or roles.is_search_box(field):
        return None
    shown = [one for one in step.view.elements if one.role == "option"]
    said = set(words(move.value))
    label = words(shown[0].name) if len(shown) == 1 else ()
    if not said < set(label) or vocabulary.CREATING.intersection(label[:1]):
        return None
    question = say.DID_YOU_MEAN.format(what=called(shown[0]))
    if not is_yes(
        await job.task.ask(Question(question, say.YES_NO, confirmation=True, guess=True))
    ):
        return None
    await job.act(Click(ref=shown[0].ref), say.DOING["select"][0].format(name=called(shown[0])))
    return shown[0]


def _in_words(move: Move, date: str) -> Move:
    return replace(move, value=outcomes.DAY.format(day=dt.date.fromisoformat(date)))


async def _press_in(job: Job, move: Move, control: Control) -> str:
    element = control.element
    if element.role == "slider":
        return await _slide(job, element, float(move.value))
    if steppers(control) and (count := spoken.number(move.value)):
        return await _step_to(job, control, float(count))
    before, day = job.view, dt.date.fromisoformat(spoken.date(move.value) or "")
    await job.act(Click(ref=element.ref), say.DOING["open"][0].format(name=called(element)))
    return await _pick_date(job, element, day, before)


async def _step_to(job: Job, control: Control, wanted: float) -> str:
    """With the minus and plus buttons. It stops as soon as a press brings the count no nearer."""
    name = (
        say.brief(control.place.caption)
        if control.element.role in roles.BUTTONS
        else called(control.element)
    )
    now = shown_count(control)
    for _ in range(_MOST_PRESSES):
        pair = steppers(control)
        if now is None or now == wanted or pair is None:
            break
        button = pair[wanted > now].element
        await job.act(Click(ref=button.ref), say.DOING["click"][0].format(name=called(button)))
        control = (await job.scene(whole=False)).index.control(control.element.ref) or control
        earlier, now = now, shown_count(control)
        if now is None or abs(wanted - now) >= abs(wanted - earlier):
            break
    if now != wanted:
        raise GaveUp(say.NOT_REACHED.format(name=name, now=now, wanted=wanted))
    return say.DOING["set_value"][1].format(name=name, value=f"{wanted:g}")


async def _slide(job: Job, slider: Element, wanted: float) -> str:
    """For one that shows its value only as text. A press shows which number it is, and the step."""
    place, step = await _probe(job, slider)
    now = _numbers_around(job.view, slider).get(place)
    for _ in range(_ROUNDS):
        if now is None or not (presses := round((wanted - now) / step)):
            break
        await _nudge(job, slider, presses)
        earlier, now = now, _numbers_around(job.view, slider).get(place)
        if now == earlier:
            break
    if now != wanted:
        raise GaveUp(say.NOT_REACHED.format(name=called(slider), now=now, wanted=wanted))
    return say.DOING["set_value"][1].format(name=called(slider), value=f"{wanted:g}")


async def _probe(job: Job, slider: Element) -> tuple[int, float]:
    for direction in (1, -1):
        before = _numbers_around(job.view, slider)
        await _nudge(job, slider, direction)
        after = _numbers_around(job.view, slider)
        if moved := [at for at in before if after.get(at, before[at]) != before[at]]:
            place = min(moved, key=abs)
            return place, (after[place] - before[place]) * direction
    raise GaveUp(say.VALUE_UNSEEN.format(name=called(slider)))


async def _nudge(job: Job, slider: Element, presses: int) -> None:
    keys = "ArrowRight" if presses > 0 else "ArrowLeft"
    action = Press(keys=keys, ref=_current(job.view, slider), times=min(abs(presses), 1000))
    step = await job.attempt(action, say.DOING["set_value"][0].format(name=called(slider)))
    if not step.ok and step.problem != "no_effect":
        raise GaveUp(step.detail)


def _current(view: View, slider: Element) -> int:
    """A slider that is redrawn as it moves has a new reference, and keeps the focus."""
    focused = (one.ref for one in view.elements if one.role == "slider" and "focused" in one.states)
    return slider.ref if view.element(slider.ref) else next(focused, slider.ref)


def _numbers_around(view: View, slider: Element) -> dict[int, float]:
    """The few numbers on each side of it, by how many numbers away they are."""
    numbers: list[float] = []
    at, ref = None, _current(view, slider)
    for node in leaves(view.root):
        if isinstance(node, Element) and node.ref == ref:
            at = len(numbers)
        else:
            text = node.text if isinstance(node, Text) else node.value or ""
            numbers += map(float, re.findall(r"(?<![\d.])-?\d+(?:\.\d+)?", text.replace(",", "")))
    return {} if at is None else {n - at: one for n, one in enumerate(numbers) if -3 <= n - at < 3}


def _new_since(before: View, view: View) -> list[Element]:
    old = {element.ref for element in before.elements}
    return [one for one in view.elements if one.ref not in old]


async def _pick_date(job: Job, field: Element, day: dt.date, before: View) -> str:
    """In the calendar that has opened since the view `before`."""
    shown = None
    while True:
        parts = _new_since(before, job.view)
        earlier, shown = shown, _month_shown(parts)
        if shown is None or shown == earlier:
            raise GaveUp(say.NO_CALENDAR.format(name=called(field)))
        is_there = shown == (day.year, day.month)
        button = (
            _day(parts, day) if is_there else _arrow(parts, later=shown < (day.year, day.month))
        )
        if button is None:
            raise GaveUp(say.DATE_NOT_OFFERED.format(day=day))
        step = await job.attempt(
            Click(ref=button.ref), say.DOING["click"][0].format(name=called(button))
        )
        if is_there:
            break
    now = job.view.element(field.ref)
    if now is None or not now.value or (now.value == field.value and not step.ok):
        raise GaveUp(say.NO_CALENDAR.format(name=called(field)))
    return say.DOING["set_value"][1].format(name=called(field), value=now.value)


def _month_shown(parts: list[Element]) -> tuple[int, int] | None:
    """The first "March 2027" in the smallest block that holds the calendar's controls."""
    around = parts[-1].ancestors() if parts else ()
    for block in (block for block in around if block in parts[0].ancestors()):
        texts = (
            one.text
            if isinstance(one, Text)
            else (one.value or "")
            if roles.is_field(one)
            else one.name
            for one in leaves(block)
        )
        if found := _MONTH_TITLE.search(" ".join(texts)):
            return int(found[2]), [name[:3] for name in MONTHS].index(found[1].casefold()) + 1
    return None


def _arrow(parts: list[Element], *, later: bool) -> Element | None:
    way = words(values.LATER if later else values.EARLIER)
    names = {way[0], *(other[0] for other in rewordings(way))}
    shown = ((one, set(words(one.name or one.attributes.get("hint", "")))) for one in parts)
    return next((one for one, said in shown if said & names and not said & values.YEAR), None)


def _day(parts: list[Element], day: dt.date) -> Element | None:
    spelt = f" {MONTHS[day.month - 1]} {day.day} "
    named = [one for one in parts if spelt in f" {' '.join(words(one.name))} "]
    numbered = [one for one in parts if one.name.lstrip("0") == str(day.day)]
    # A grid starts with the end of the month before and ends with the start of the next.
    return next(iter(named or (numbered if day.day < 15 else numbered[::-1])), None)
