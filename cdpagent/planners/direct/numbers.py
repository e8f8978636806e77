"""Which controls get which numbers. Pure, but for the clock."""

import time
from collections.abc import Container, Iterator, Sequence

from cdpagent.core.view import AREAS, Element, View
from cdpagent.planners.direct.session import Memory, Numbering


def number(
    memory: Memory, view: View, seen: Container[int], *, renew: bool = True
) -> dict[int, str]:
    """The label for each reference. Those `seen` that have none get the next ones."""
    numbering = memory.numbers_on(view) or Numbering(view.url.partition("#")[0])
    memory.numbering, numbered = numbering, set(numbering.refs.values())
    usable = [one for one in view.elements if one.role not in AREAS and "covered" not in one.states]
    for element in _in_rows([one for one in usable if one.ref in seen and one.ref not in numbered]):
        numbering.refs[len(numbering.refs) + 1] = element.ref
    if renew:
        numbering.drawn_at = time.monotonic()
    present = {element.ref for element in usable}
    return {ref: str(number) for number, ref in numbering.refs.items() if ref in present}


def _in_rows(elements: Sequence[Element]) -> Iterator[Element]:
    """As the eye takes them, whatever their order in the document."""
    row: list[Element] = []
    for element in sorted(elements, key=lambda one: one.box.y):
        if row and element.box.y > row[0].box.y + min(row[0].box.height, 40) * 0.6:
            yield from sorted(row, key=lambda one: one.box.x)
            row = []
        row.append(element)
    yield from sorted(row, key=lambda one: one.box.x)
