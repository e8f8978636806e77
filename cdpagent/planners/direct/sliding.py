"""Sets a slider that shows its value only as text somewhere on the page."""

import re

from cdpagent.core.actions import Press
from cdpagent.core.view import Element, Text, View
from cdpagent.planners.direct.endings import Stopped
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.speaking import called

_ROUNDS = 3


async def slide(job: Job, slider: Element, wanted: float) -> str:
    """One press shows which number is the slider's, and how far a step goes."""
    place, step = await _probe(job, slider)
    for _ in range(_ROUNDS):
        now = _numbers_around(job.view, slider).get(place)
        if now is None or not (presses := round((wanted - now) / step)):
            break
        await _press(job, slider, presses)
        if _numbers_around(job.view, slider).get(place) == now:
            break
    now = _numbers_around(job.view, slider).get(place)
    if now != wanted:
        shown = "no value" if now is None else f"{now:g}"
        raise Stopped(f"I could not bring {called(slider)} to {wanted:g}. It shows {shown}.")
    return f"The page shows {wanted:g} for {called(slider)}."


async def _probe(job: Job, slider: Element) -> tuple[int, float]:
    for direction in (1, -1):
        before = _numbers_around(job.view, slider)
        await _press(job, slider, direction)
        after = _numbers_around(job.view, slider)
        moved = [at for at in before if after.get(at, before[at]) != before[at]]
        if moved:
            place = min(moved, key=abs)
            return place, (after[place] - before[place]) * direction
    raise Stopped(f"The page does not show the value of {called(slider)}.")


async def _press(job: Job, slider: Element, presses: int) -> None:
    keys = "ArrowRight" if presses > 0 else "ArrowLeft"
    action = Press(keys=keys, ref=_current(job.view, slider), times=min(abs(presses), 1000))
    step = await job.attempt(action, f"Moving {called(slider)}")
    if not step.ok and step.problem != "no_effect":
        raise Stopped(step.detail)


def _current(view: View, slider: Element) -> int:
    """A slider that is redrawn as it moves has a new reference, and keeps the focus."""
    focused = (one.ref for one in view.elements if one.role == "slider" and "focused" in one.states)
    return slider.ref if view.element(slider.ref) else next(focused, slider.ref)


def _numbers_around(view: View, slider: Element) -> dict[int, float]:
    """The few numbers on each side of it, by how many numbers away they are."""
    numbers: list[float] = []
    at, ref = None, _current(view, slider)
    for node in view.root.walk():
        if isinstance(node, Element) and node.ref == ref:
            at = len(numbers)
        elif isinstance(node, Text | Element):
            text = node.text if isinstance(node, Text) else node.value or ""
            numbers += map(float, re.findall(r"(?<![\d.])-?\d+(?:\.\d+)?", text.replace(",", "")))
    if at is None:
        return {}
    return {index - at: value for index, value in enumerate(numbers) if -3 <= index - at < 3}
