"""Sorting a table one way by a column whose header goes through the ways in turn."""

from cdpagent.core.actions import Click
from cdpagent.core.view import Element
from cdpagent.language import intents
from cdpagent.language.en import say
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.job import GaveUp, Job
from cdpagent.planners.direct.structure import header_title

_MOST_CLICKS = 3
_WAYS = frozenset(("ascending", "descending"))


async def sort(job: Job, move: Move) -> str:
    assert isinstance(move.intent, intents.Sort) and move.control
    wanted, button = move.intent.way, move.control.element
    name = header_title(button)

    def header() -> Element:
        """A click may draw it anew, or load another page."""
        same = (one for one in job.view.elements if one.role == button.role)
        found = job.view.element(button.ref) or next(
            (one for one in same if header_title(one) == name), None
        )
        return found or button

    for turn in range(_MOST_CLICKS):
        # One way may be followed by no order at all, but a header that never tells is left alone.
        if wanted in header().states or (
            turn and _WAYS.isdisjoint(header().states | button.states)
        ):
            break
        await job.act(Click(ref=header().ref), say.SORTING.format(name=name))
    if wanted not in header().states:
        raise GaveUp(say.SORTED_SOME_WAY.format(name=name, way=wanted))
    return say.SORTED.format(name=name, way=wanted)
