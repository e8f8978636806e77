"""What can be counted or compared among a page's items: groups, sorts, figures and extremes."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from price_parser import Price

from cdpagent.core.view import Text
from cdpagent.language.en import inquiry, spoken, values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import stem, words
from cdpagent.planners.direct import facts, roles, subjects
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.parts import Control, Item
from cdpagent.planners.direct.structure import leaves

_LONGEST_TALLY = 40  # characters


class Group(NamedTuple):
    """Entries under one heading, as the cards of a column or the events of a day are."""

    title: str
    entries: list[str]


def groups(index: Index) -> list[Group]:
    """Each heading that stands over a run of items, or over entries that are only a title."""
    runs: dict[str, list[str]] = {}
    for item in index.items:
        if item.segments and (title := _heading_over(item)) and not item.is_for_writing:
            runs.setdefault(title, []).append(item.title)
    return [*columns(index), *(Group(*one) for one in runs.items())]


def _heading_over(item: Item) -> str:
    is_listed = item.place.headings and (item.series[1:] or item.block.kind == "row")
    return item.place.headings[-1][1] if is_listed and _entries(item) is None else ""


def columns(index: Index) -> list[Group]:
    """Like groups side by side, whose entries are no items of their own."""
    found = {one: _entries(one) for one in index.items if one.series[1:]}
    full = {id(item.series) for item, entries in found.items() if entries and entries[1:]}
    return [
        Group(next(one.text for one in item.segments if one.is_heading), entries)
        for item, entries in found.items()
        if entries is not None and id(item.series) in full
    ]


def _entries(item: Item) -> list[str] | None:
    """None unless it is a heading over nothing but things to open or drag."""
    title = next((one.text for one in item.segments if one.is_heading), "")
    written = (one for one in leaves(item.block) if isinstance(one, Text))
    if not title or any(one.text != title and not one.text.isdecimal() for one in written):
        return None
    if any(one.place.in_heading or roles.is_field(one.element) for one in item.controls):
        return None
    return [one.label for one in item.controls if one.label != title and _is_entry(one)]


def _is_entry(control: Control) -> bool:
    element = control.element
    is_command = control.is_verb or not vocabulary.CREATING.isdisjoint(control.words[:2])
    is_menu = roles.is_disclosure(element) or "popup" in element.states
    return control.is_itself and (element.role == "draggable" or not (is_command or is_menu))


def named_group(index: Index, said: Sequence[str], asked: Sequence[str]) -> Group | None:
    """The one whose title holds all that is `asked` or, as "To do" is, stands in what is `said`."""
    found = []
    for group in groups(index):
        title = words(group.title)
        is_said = f" {' '.join(title)} " in f" {' '.join(said)} "
        if set(asked) <= set(title) and (asked or is_said):
            found.append(group)
    return found[0] if len(found) == 1 else None


def of_the_sort(items: Sequence[Item], noun: str) -> list[Item]:
    """The rows that have this very word in a cell, as "Folder" under "Type"."""
    cells = ((item, one) for item in items for one in item.segments if one.column)
    return [*{item: None for item, cell in cells if facts.stems(cell.text) == {stem(noun)}}]


def tally(item: Item, noun: str) -> int | None:
    """The figure that it shows beside the noun: "41 likes", "Replies: 3"."""
    texts = (*(one.text for one in item.segments), *(one.label for one in item.controls))
    found = set()
    for said in (words(one) for one in texts if len(one) < _LONGEST_TALLY):
        before = [a for a, b in pairwise(said) if stem(b) == stem(noun)]
        is_label = len(said) == 2 and stem(said[0]) == stem(noun)
        found |= {int(one) for one in (*before, *said[1:] * is_label) if one.isdecimal()}
    return found.pop() if len(found) == 1 else None


def quantity(item: Item) -> str:
    fields = (one for one in item.controls if values.QUANTITY.intersection(one.words))
    return next((one.element.value for one in fields if one.element.value), "")


def extreme(items: Sequence[Item], measure: str, sign: int) -> list[Item]:
    """Those with the most of it, or the least. `measure` is "size", "date" or a counted noun."""
    ways: Sequence[Callable[[Item], Decimal | int | None]] = {
        "size": (_bytes, _money),
        "date": (_day,),
    }.get(measure, (lambda one: tally(one, measure),))
    for way in ways:
        known = {one: figure for one in items if (figure := way(one)) is not None}
        # A folder has no size. Any other gap leaves the answer open.
        if len(known) > 1 and (len(known) == len(items) or way is _bytes):
            best = max(sign * one for one in known.values())
            return [item for item, figure in known.items() if sign * figure == best]
    return []


def _texts(item: Item) -> Iterator[str]:
    return (one.text for one in item.segments)


def _bytes(item: Item) -> Decimal | None:
    found = next(filter(None, map(inquiry.FILE_SIZE.fullmatch, _texts(item))), None)
    if found is None:
        return None
    return Decimal(found[1].replace(",", "")) * int(1024 ** " kmgt".index(found[2].lower() or " "))


def _money(item: Item) -> Decimal | None:
    """The largest bill is the dearest, and the largest pan need not be."""
    sums = [one.text for one in item.segments if inquiry.SUMS.intersection(words(one.column))]
    return Price.fromstring(sums[0]).amount if len(sums) == 1 else None


def _day(item: Item) -> int | None:
    dates = list(filter(None, map(spoken.written_moment, _texts(item))))
    return int(re.sub(r"\D", "", dates[0]).ljust(12, "0")) if len(dates) == 1 else None


def state_of(index: Index, asked: Sequence[str]) -> facts.Fact | None:
    """For "is Ann active?": her cell in the column where that word stands for some row."""
    cells = [one for one in facts.facts(index) if one.item]
    for at in range(1, len(asked)):
        name, state = set(map(stem, asked[:at])), set(map(stem, asked[at:]))
        titles = {one.label for one in cells if facts.stems(one.value) == state}
        found = [
            one
            for one in cells
            if one.label in titles and one.item and name <= facts.stems(subjects.name_of(one.item))
        ]
        found += [one for one in _chosen(index) if facts.stems(one.label) == name]
        if len(found) == 1:
            return found[0]
    return None


def _chosen(index: Index) -> Iterator[facts.Fact]:
    lists = {one.element.name for one in index.controls if one.element.role in roles.LISTS}
    return (one for one in facts.entered(index) if one.label in lists)
