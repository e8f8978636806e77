"""Sets a number that can be changed only with the minus and plus buttons beside it."""

from cdpagent.core.actions import Click
from cdpagent.core.view import Element
from cdpagent.planners.direct.endings import Stopped
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.speaking import called

_LOWERING = frozenset(words("minus decrease decrement fewer less"))
_RAISING = frozenset(words("plus increase increment more"))
_MOST_PRESSES = 30


def buttons_of(field: Element) -> tuple[Element, Element] | None:
    """The pair that lowers and raises a read-only count, if no other field shares their block."""
    if "readonly" not in field.states or not (field.value or "").isdecimal():
        return None
    for block in field.ancestors():
        if len(block.elements) < 3:
            continue
        lower, higher = (
            [one for one in block.elements if one is not field and _says(one, cues)]
            for cues in (_LOWERING, _RAISING)
        )
        is_own = len(block.elements) == 3 and len(lower) == len(higher) == 1
        return (lower[0], higher[0]) if is_own else None
    return None


def _says(button: Element, cues: frozenset[str]) -> bool:
    return not cues.isdisjoint(words(button.name or button.attributes.get("hint", "")))


async def step_to(job: Job, field: Element, buttons: tuple[Element, Element], wanted: float) -> str:
    """Stops as soon as a press brings the count no nearer."""
    now = float(field.value or 0)
    if now == wanted:
        return f"{called(field)} is already {wanted:g}."
    for _ in range(_MOST_PRESSES):
        if now == wanted:
            break
        button = buttons[wanted > now]
        await job.act(Click(ref=button.ref), f"Clicking {called(button)}")
        shown = job.view.element(field.ref)
        if shown is None or not (shown.value or "").isdecimal():
            raise Stopped(f"I can no longer read {called(field)}.")
        earlier, now = now, float(shown.value or 0)
        if now != wanted and (now == earlier or (now < wanted) != (earlier < wanted)):
            break
    if now != wanted:
        raise Stopped(f"{called(field)} is at {now:g}. I could not bring it to {wanted:g}.")
    return f"Set {called(field)} to {wanted:g}."
