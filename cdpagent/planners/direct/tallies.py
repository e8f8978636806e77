"""What can be counted or compared among a page's items: groups, sorts, figures and extremes."""

import datetime as dt
import re
from collections.abc import Callable, Iterator, Sequence, Set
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
_SIGNED = re.compile(r"[A-Z]{0,3}\W{0,3}\d[\d., ]*(\W{0,2}|[A-Z]{3}|kr)")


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
    """Those with the most of it, or the least. `measure` is "size", "date" or a noun."""
    by_measure: dict[str, Sequence[Callable[[Item], Decimal | int | None]]] = {
        # The largest bill is the dearest, and the largest pan need not be.
        "size": (_bytes, lambda one: _figure(one, inquiry.SUMS)),
        "date": (_day,),
    }
    ways = by_measure.get(
        measure, (lambda one: _figure(one, {measure}), lambda one: tally(one, measure))
    )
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


def _figure(item: Item, titles: Set[str]) -> Decimal | None:
    """The bare number or sum in the one column that has any of these words over it."""
    cells = [one.text for one in item.segments if not titles.isdisjoint(words(one.column))]
    found = _SIGNED.fullmatch(cells[0]) if len(cells) == 1 else None
    amount = Price.fromstring(found[0]).amount if found else None
    return -amount if found and amount and re.search("[-−(]", found[0]) else amount


def _day(item: Item) -> int | None:
    dates = list(filter(None, map(spoken.written_moment, _texts(item))))
    return int(re.sub(r"\D", "", dates[0]).ljust(12, "0")) if len(dates) == 1 else None


def by_date(items: Sequence[Item], *, oldest: bool = False) -> list[Item]:
    """The latest or the oldest, by the dates that they show. Those also tell a list's order."""
    if len(items) < 2:
        return list(items)
    runs = {id(one.series): one.series for one in items}
    moments = {one: _moment(one) for run in runs.values() for one in run}
    known = [one for one in moments.values() if one]
    if 2 * len(known) > len(moments) and known[0] != known[-1]:
        if known == sorted(known, reverse=oldest):
            return [items[-1]]
        if known == sorted(known, reverse=not oldest):
            return [items[0]]
    best = (min if oldest else max)(moments[one] for one in items)
    found = [one for one in items if moments[one] == best]
    return found if len(found) == 1 and all(moments[one] for one in items) else []


def _moment(item: Item) -> str:
    """In a form that sorts. A day with no year is past, and a time with no day is today's."""
    texts = [one for one in _texts(item) if one != item.title or not item.main]
    if written := spoken.written_moment(" ".join(texts)):
        return written
    found = [*filter(None, map(inquiry.RECENTLY.search, reversed(texts)))]
    age = next(filter(None, map(inquiry.AGE.search, texts)), None)
    if age and not found:
        then = dt.datetime.now() - dt.timedelta(minutes=int(age[1]) * inquiry.MINUTES_IN[age[2]])
        return f"{then:%Y-%m-%d %H:%M}"
    if not found:
        return spoken.written_moment(item.title)
    day, time = (next((one[key] for one in found if one[key]), "") for key in ("day", "time"))
    today = dt.date.today()
    weekday = next((one for one in inquiry.WEEKDAYS if day and one[:3] == day[:3].lower()), "")
    since = today - dt.timedelta(7 if weekday else 364 if re.search(r"\d", day) else 0)
    date = spoken.date(weekday or day, since) if day else today.isoformat()
    return f"{date} {spoken.time(time) or ''}" if date else ""


def state_of(index: Index, asked: Sequence[str]) -> facts.Fact | None:
    """For "is Ann active?": her cell in the column where that word stands for some row."""
    cells = [one for one in facts.facts(index) if one.item]
    tables = subjects.tables(index.items)
    asked = asked[asked[0] in vocabulary.ITEM_NOUNS :] if asked[2:] else asked  # "order 12"
    for at in range(1, len(asked)):
        name, state = set(map(stem, asked[:at])), set(map(stem, asked[at:]))
        titles = {one.label for one in cells if facts.stems(one.value) == state}
        column = [(one.item, one) for one in cells if one.item and one.label in titles]
        found = [one for row, one in column if name <= facts.stems(subjects.name_of(row))]
        found = found or [one for row, one in column if name <= _own_words(row, tables)]
        found += [one for one in _chosen(index) if facts.stems(one.label) == name]
        if len(found) == 1:
            return found[0]
    return None


def _own_words(row: Item, tables: dict[Item, subjects.Table]) -> set[str]:
    return facts.stems(" ".join(_texts(row))) - set(map(stem, tables[row].mentions(row)))


def _chosen(index: Index) -> Iterator[facts.Fact]:
    lists = {one.element.name for one in index.controls if one.element.role in roles.LISTS}
    return (one for one in facts.entered(index) if one.label in lists)
