"""Where a click only selects, as in a file manager, opening takes a double click."""

import re

from cdpagent.core.results import Step
from cdpagent.core.view import Element, Text, View
from cdpagent.language import intents
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.structure import holds

_FILE_NAME = re.compile(r"\S\.\w{2,5}$")


def only_selected(move: Move, control: Control, before: View, step: Step) -> Element | None:
    """The entry as it is now, if a click that was to open it brought up nothing new."""
    element, changes = control.element, step.changes
    is_to_open = isinstance(move.intent, intents.Activate) and move.intent.how == "open"
    if not (is_to_open and _is_entry(control)) or step.problem not in (None, "no_effect"):
        return None
    if "current" in changes.gained:  # a site's tree marks the page that it has led to
        return None
    # A click that ticks its row may change a count too, as in "3 of 7", or the address alone.
    ticks = _has_ticked_its_row(control, step.view)
    plain = _without_figures if ticks else str
    has_left = changes.arrived and not (ticks and step.view.title == before.title)
    shown = plain(before.root.text)
    texts = (one.text if isinstance(one, Text) else one.name for one in changes.appeared)
    if has_left or changes.download or any(plain(one) not in shown for one in texts):
        return None
    held = {one.ref: one.value for one in before.elements if roles.takes_text(one)}
    if any(held.get(one.ref, one.value) != one.value for one in step.view.elements):
        return None  # it was opened in a field
    # A row may be drawn anew, with other words, once it is selected.
    same = (one for one in step.view.elements if one.name and one.name in control.label)
    return step.view.element(element.ref) or next(
        (one for one in same if holds(element.box, one.box)), None
    )


def stays_folded(move: Move, control: Control, step: Step) -> bool:
    """Whether a click that was to unfold a tree's branch has only selected it."""
    now = step.view.element(control.element.ref)
    unfolds = isinstance(move.intent, intents.Activate) and move.intent.how in ("expand", "open")
    return unfolds and now is not None and now.role == "treeitem" and "collapsed" in now.states


def _has_ticked_its_row(control: Control, now: View) -> bool:
    row = control.place.item.controls if control.place.item else ()
    boxes = (now.element(one.element.ref) for one in row if one.element.role == "checkbox")
    return any(map(roles.is_on, filter(None, boxes)))


def _without_figures(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d]+", text))


def _is_entry(control: Control) -> bool:
    element, item = control.element, control.place.item
    if element.role == "link" or roles.is_disclosure(element):
        return False
    rows = item.series[:3] if item and control is item.controls[0] else []
    is_row = any(one.element.role in roles.ROWS for row in rows for one in row.controls[:1])
    is_row |= element.role == "clickable" and item is not None and item.block.kind == "row"
    return (
        is_row or element.role in ("treeitem", "option") or bool(_FILE_NAME.search(control.label))
    )
