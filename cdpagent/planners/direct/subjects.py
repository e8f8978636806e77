"""Whom a row is about and who wrote a post, as against whom they only mention."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from cdpagent.core.notices import prose_of
from cdpagent.core.view import Block, Element, Text
from cdpagent.language.en import inquiry, spoken
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.parts import Item, Segment
from cdpagent.planners.direct.structure import leaves


def _words_of(cells: Sequence[Segment]) -> set[str]:
    return {word for one in cells for word in words(one.text)}


def _naming(row: Item) -> list[Segment]:
    """The cells under "Name", "Surname" and the like."""
    titled = ((one, set(words(one.column))) for one in row.segments)
    return [one for one, title in titled if title and title <= inquiry.NAMING]


def name_of(row: Item) -> str:
    """A row's title may be a link to someone else, further along."""
    named = _naming(row)
    title = next((one for one in row.segments if one.text == row.title), None)
    if not named or title is None or title in named:
        return row.title
    is_later = row.segments.index(title) > row.segments.index(named[0])
    is_others = is_later or not inquiry.OF_OTHERS.isdisjoint(words(title.column))
    return " ".join(one.text for one in named) if is_others else row.title


class Table:
    """A run of rows. Its asides are the columns that tell of others, as "Manager" does."""

    def __init__(self, rows: Sequence[Item]) -> None:
        called = {row: name_of(row) for row in rows}
        by_name = {name: row for row, name in called.items()}
        cells = [(row, one) for row in rows for one in row.segments if one.column]
        # Only the first such cell: one may be one's own manager.
        keys = {row: one.column for row, one in cells[::-1] if one.text == called[row]}
        self._keys = set(keys.values())
        names = {one.column for row in rows[:1] for one in _naming(row)}
        others = {one.column for _, one in cells} - self._keys - names
        # Neither end of a journey, "From" or "To", is more its subject than the other.
        self._keys |= names | {one for one in others if vocabulary.GRAMMAR.issuperset(words(one))}
        self._asides = {one for one in others if names and inquiry.OF_OTHERS & {*words(one)}}
        self._asides |= {one.column for row, one in cells if by_name.get(one.text, row) != row}
        self._asides -= self._keys

    def subject(self, row: Item) -> set[str]:
        return _words_of([one for one in row.segments if one.column in self._keys])

    def mentions(self, row: Item) -> dict[str, str]:
        """The words that stand only in asides, or as names in a remark, each with its column."""
        own: set[str] = set()
        found: dict[str, str] = {}
        for cell in row.segments:
            said = set(words(cell.text))
            if cell.column in self._asides:
                found |= dict.fromkeys(said, cell.column)
            elif cell.column not in self._keys and inquiry.REMARKS & {*words(cell.column)}:
                names = " ".join(re.findall(r"(?<=[a-z] )[A-Z][a-z]+", cell.text))
                found |= dict.fromkeys(words(names), cell.column)
            else:
                own |= said
        return {word: column for word, column in found.items() if word not in own}


def tables(items: Sequence[Item]) -> dict[Item, Table]:
    """For each item that has columns."""
    rows = [item for item in items if any(one.column for one in item.segments)]
    made = {key: Table(run) for key, run in {id(row.series): row.series for row in rows}.items()}
    return {row: made[id(row.series)] for row in rows}


def unread(item: Item) -> set[Element]:
    """The controls that say nothing about it, and one that only repeats its first words."""
    texts = [one.text for one in leaves(item.block) if isinstance(one, Text)]
    boxes = {one.label for one in item.controls if one.selects_row and one.repeated}
    steps = vocabulary.ADDING | vocabulary.LOWERING
    return {
        one.element
        for one in item.controls
        if (one.is_verb and not one.is_title)
        or (one.element.role == "button" and one.repeated and steps.intersection(one.words[:1]))
        or one.label in boxes
        or (one.element.role == "clickable" and one.label in texts[:1])
    }


def lines_of(item: Item) -> list[str]:
    """Without its buttons."""
    passed = unread(item)
    parts = filter(None, (item.block, item.more))
    said = (one for part in parts for one in leaves(part) if one not in passed)
    runs = (map(_as_read, run) for _, run in groupby(said, lambda one: one.parent))
    return [*filter(None, (prose_of(Block("line", children=[*run])) for run in runs))]


def _as_read(leaf: Text | Element) -> Text | Element:
    """Text that a script listens on is text all the same."""
    is_text = isinstance(leaf, Element) and leaf.role == "clickable" and leaf.name[1:]
    return Text(leaf.name) if isinstance(leaf, Element) and is_text else leaf


def _is_prose(line: str) -> bool:
    return line.endswith(tuple(".!?")) or len(line) > 160


def is_written(item: Item) -> bool:
    """Whether it has a sentence, as a post does and a link or a record does not."""
    return any(map(_is_prose, lines_of(item)))


def author(item: Item, index: Index) -> str:
    """By its column, its byline or the name that it starts with. Never by what it says."""
    if any(one.column for one in item.segments):
        cells = (one for one in item.segments if inquiry.AUTHORS.intersection(words(one.column)))
        return next((one.text for one in cells), "")
    lines = lines_of(item)
    labels = [one for one in lines if not _is_prose(one) or inquiry.OPENING_BYLINE.match(one)]
    sure = [one for one in labels if inquiry.OPENING_BYLINE.match(one)]
    first = _sender(item, index) or _linked_person(item) or _leading_name(item, lines)
    return byline(sure) or first or byline(labels)


def only_author(index: Index) -> str:
    """The one that the page's content links to, if there is just one."""
    links = (one for one in index.controls if "covered" not in one.element.states)
    names = {
        one.label
        for one in links
        if inquiry.AN_AUTHOR.search(one.element.attributes.get("href", ""))
        if not one.place.is_furniture
    }
    return names.pop() if len(names) == 1 else ""


def byline(lines: Iterable[str]) -> str:
    found = next(filter(None, map(inquiry.BYLINE.search, lines)), None)
    return (found[1] or found[2]).rstrip(".") if found else ""


def _sender(item: Item, index: Index) -> str:
    """A mailbox's line has no titles: it starts with who wrote, and ends with when."""
    if inquiry.MAILBOX not in index.frame_words or len(item.segments) < 3:
        return ""
    first, *rest = (one.text for one in item.segments)
    is_name = re.fullmatch(r"[^\s\d]+( [^\s\d]+){0,3}", first) and not _is_prose(first)
    is_dated = any(len(one) < 30 and inquiry.WHEN.search(one) for one in rest[-2:])
    return first if is_name and is_dated and not inquiry.RECIPIENT.match(first) else ""


def _linked_person(item: Item) -> str:
    """A post may start with a link to its writer's own page, and a work link to its authors'."""
    links = [
        (one, one.control.element.attributes.get("href", ""))
        for one in item.segments
        if one.control
    ]
    return ", ".join(
        one.text
        for one, href in links
        if inquiry.AN_AUTHOR.search(href)
        or (one is item.segments[0] and inquiry.A_PROFILE.search(href))
    )


def _leading_name(item: Item, lines: Sequence[str]) -> str:
    """It must be dated or in a discussion, as a card starts with a few capitals too."""
    found = inquiry.LEADING_NAME.match(lines[0]) if lines else None
    if not (found and item.segments and (lines[1:] or found.end() < len(lines[0]))):
        return ""
    place = item.place
    over = [*(text for _, text in place.headings[-1:]), *(one.name for one in place.regions)]
    is_discussion = not inquiry.DISCUSSION.isdisjoint(words(" ".join(over)))
    is_timed = lines[1:] and inquiry.JUST_WHEN.search(lines[0]) and " " in lines[-1]
    is_dated = is_timed or spoken.written_moment(" ".join(lines[:2]))
    return found[1] if is_discussion or (is_dated and not item.segments[0].is_heading) else ""


def by_or_about(items: Sequence[Item], said: Sequence[str], index: Index) -> list[Item]:
    """Those whose author is named, if any is."""
    return [one for one in items if set(said) & set(words(author(one, index)))] or list(items)


def credited(items: Sequence[Item], names: set[str], index: Index) -> list[Item]:
    """Those by this person. If none is, those that do more than mention them."""
    if not names:
        return list(items)
    authors = {one: set(words(author(one, index))) for one in items}

    def is_labelled(item: Item) -> bool:
        return names.issubset(words(" ".join(one for one in lines_of(item) if not _is_prose(one))))

    own = [one for one in items if names <= authors[one]]
    return own or [one for one in items if not authors[one] or is_labelled(one)]
