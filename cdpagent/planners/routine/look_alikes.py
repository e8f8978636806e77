"""Controls that have a target's words, and are something else. Pure."""

import re

from cdpagent.core.routine import Target
from cdpagent.language.en.normalize import words
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.parts import Control, Segment
from cdpagent.planners.routine.labels import Likeness, likeness, spelt


def names_another(target: Target, control: Control, label: str) -> bool:
    """A plural or a count rewords a label, but "Windows 11" is another thing than "Windows 10"."""
    place = control.place
    if words(label) == words(target.label):
        is_name = target.role in roles.TICKED or (control.is_title and place.item is not None)
        return is_name and not place.is_furniture and spelt(label) != spelt(target.label)
    if re.findall(r"\d+", label) == re.findall(r"\d+", target.label):
        return False
    is_in_series = any(likeness(target.label, one) >= Likeness.REWORDED for one in target.near)
    return is_in_series or not ("(" in label + target.label or target.role in roles.PRESSED)


def column_of(control: Control, text: str) -> str:
    segments = control.place.item.segments if control.place.item else ()
    return next((_part(one) for one in segments if spelt(one.text) == spelt(text)), "")


def _part(segment: Segment) -> str:
    return segment.column or "heading" * segment.is_heading


def is_under_another(target: Target, control: Control) -> bool:
    """Ann's row is not the one that has her as its manager."""
    segments = control.place.item.segments if control.place.item and target.under else ()
    cells = [
        one.text for one in segments if likeness(target.under, _part(one)) >= Likeness.REWORDED
    ]
    return bool(cells) and spelt(target.row[0]) not in map(spelt, cells)
