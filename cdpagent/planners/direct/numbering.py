"""Numbers on everything clickable. A control keeps its number for as long as the page stays."""

import time

from cdpagent.core.view import View
from cdpagent.planners.base import Task
from cdpagent.planners.direct.language import slots
from cdpagent.planners.direct.language.pattern import matches
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.matching.kinds import is_clickable
from cdpagent.planners.direct.memory import Memory, Numbering

# The page takes labels down after two minutes. A number that nobody can see must mean nothing.
_SHOWN_FOR_S = 118


def shown(memory: Memory, view: View) -> Numbering | None:
    numbering = memory.numbering
    if numbering is None or numbering.url != _page(view):
        return None
    return numbering if time.monotonic() - numbering.drawn_at < _SHOWN_FOR_S else None


async def draw(task: Task, memory: Memory) -> int:
    """Numbers any control that has none, those in view first. Returns how many are in view."""
    view = task.view
    numbering = memory.numbering = shown(memory, view) or Numbering(_page(view))
    known = set(numbering.refs.values())
    usable = [one for one in view.elements if is_clickable(one) and "covered" not in one.states]
    for element in sorted(usable, key=lambda one: not one.in_view):
        if element.ref not in known:
            numbering.refs[len(numbering.refs) + 1] = element.ref
    present = {element.ref for element in usable}
    await task.label({ref: str(n) for n, ref in numbering.refs.items() if ref in present})
    numbering.drawn_at = time.monotonic()
    return sum(element.in_view for element in usable)


async def erase(task: Task, memory: Memory) -> None:
    memory.numbering = None
    await task.label({})


def number_in(phrase: Phrase) -> int | None:
    found = next(matches("[the] [number|label|no] {number:label}", phrase), None)
    return slots.label_number(found["number"]) if found and not phrase.quoted else None


def _page(view: View) -> str:
    return view.url.partition("#")[0]
