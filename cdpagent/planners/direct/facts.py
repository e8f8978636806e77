"""What a page states by its structure: values under labels, in rows, and the length of lists."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple, TypeGuard

from cdpagent.core.notices import prose_of
from cdpagent.core.view import Block, Node, Text
from cdpagent.language.en import inquiry, prices, questions, spoken, values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import is_past, stem, words
from cdpagent.planners.direct import roles, subjects
from cdpagent.planners.direct.ground.variants import rewordings
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.parts import FIGURE, Item
from cdpagent.planners.direct.structure import blocks, column_titles, leaves

_TERM, _DEFINITION = 1, 2  # a line's level
_LONGEST_LABEL = 40
_LABEL = re.compile(r"[^\W\d]+( \(?[^\W\d]+\)?){0,2}:?")


class Fact(NamedTuple):
    """A value under a label. In a table, it is of an `item`. A heading must be named `whole`."""

    label: str
    value: str
    item: Item | None = None
    whole: bool = False


def facts(index: Index) -> Iterator[Fact]:
    in_columns = {one.block for one in index.items if any(each.column for each in one.segments)}
    for block in blocks(index.view.root):
        runs = [one.text for one in block.children if isinstance(one, Text)]
        is_text = block.kind in ("line", "item")
        if runs[1:] and is_text and any(map(_labelled, runs)):
            yield from filter(None, map(_labelled, runs))
        elif is_text and _labels_links(block):
            yield Fact(runs[0], ", ".join(one.name for one in block.elements))
        elif is_text and len(block.children) < 4 and not block.elements:
            stated = questions.STATED.fullmatch(block.text)
            if stated and not re.fullmatch("[a-z]+", stated[2]):  # "Your code is ready" gives none
                yield Fact(stated[1], stated[2])
            elif len(block.children) < 3 and (fact := _labelled(block.text)):
                yield fact
            else:
                yield from _tile(block)
        elif block.kind == "row" and block not in in_columns:
            yield from _pairs(block)
        yield from (Fact(term.text, value.text) for term, value in definitions(block))
        yield from _under_headings(block)
    for item in index.items:
        if len(item.segments) == 2 and item.main and not item.segments[1].column:
            label, value = (one.text for one in item.segments)
            yield from [Fact(label, value)] * (label == item.main.label and _is_figure(value))
        cells: dict[str, list[str]] = {}
        for segment in item.segments:
            cells.setdefault(segment.column, []).append(segment.text)
        yield from (Fact(title, " ".join(some), item) for title, some in cells.items() if title)


def _labelled(text: str) -> Fact | None:
    label, _, value = text.partition(": ")
    return Fact(label, value.strip()) if value.strip() and len(label) < _LONGEST_LABEL else None


def _labels_links(line: Block) -> bool:
    """As in "Publisher: Orbit", where the name is a link."""
    first, *rest = line.children or [line]
    is_label = isinstance(first, Text) and first.text.endswith(":") and _LABEL.fullmatch(first.text)
    named = (one for one in rest if not (isinstance(one, Text) and len(one.text) < 4))
    return bool(is_label and line.elements) and all(
        getattr(one, "role", "") == "link" for one in named
    )


def _tile(block: Block) -> Iterator[Fact]:
    """A label of a few words over its value, or a figure over its label. A remark may follow."""
    lines = [
        one.text
        for one in block.children
        if isinstance(one, Text)
        or (isinstance(one, Block) and (one.kind == "line" or _is_figure(one.text)))
    ]
    if len(lines) > 1 and not inquiry.BYLINE.search(lines[0]):  # that would be a post
        label, value = lines[1::-1] if _is_figure(lines[0]) else lines[:2]
        is_pair = block.kind == "item" and not lines[2:] and len(value) < 2 * _LONGEST_LABEL
        is_row = lines[2:] and FIGURE.fullmatch(lines[2])
        if (is_pair or _is_figure(value)) and not is_row and _LABEL.fullmatch(label):
            yield Fact(label, value)


def _is_figure(text: str) -> bool:
    return FIGURE.fullmatch(text) is not None


def _under_headings(block: Block) -> Iterator[Fact]:
    """A minor heading with no more under it than one short line, as "Assignees" in a sidebar."""
    for at, title in enumerate(block.children):
        if _is_heading(title) and title.level > 2 and _LABEL.fullmatch(title.text):
            under = [*takewhile(lambda one: not _is_heading(one), block.children[at + 1 : at + 3])]
            value = prose_of(Block("line", children=under)) if len(under) == 1 else ""
            if 0 < len(value) < 2 * _LONGEST_LABEL and value[-1] not in ".!?":
                yield Fact(title.text, value, whole=True)


def _is_heading(node: Node) -> TypeGuard[Block]:
    return isinstance(node, Block) and node.kind == "heading" and not node.elements


def _pairs(row: Block) -> Iterator[Fact]:
    """A row of a label and its value, or of several such pairs."""
    cells = [one for one in row.children if isinstance(one, Block)]
    is_paired = len(cells) == 2 and not (cells[1].level or row.elements)
    for label, value in pairwise(cells):
        has_field = any(map(roles.is_field, value.elements))
        is_headed = label.level and not (value.level or label.elements)
        if (is_paired or is_headed) and value.text and not has_field:
            yield Fact(label.text, value.text)


def definitions(block: Block) -> Iterator[tuple[Block, Block]]:
    """Each term of a description list, with each of its values."""
    term = None
    for child in block.children:
        if not isinstance(child, Block) or child.kind != "line":
            term = None
        elif child.level == _TERM:
            term = child
        elif term and child.level == _DEFINITION and not child.elements:
            yield term, child


def stated_value(index: Index, said: str) -> str | None:
    """The one value that the page gives beside these words: "the order number", "Karl's age"."""
    wanted = set(words(said)) - vocabulary.GRAMMAR
    idle = {last for first, last in inquiry.LONG_NAMES if first in wanted}
    ways = (wanted, wanted - questions.VALUE_OF, wanted - questions.VALUE_OF - idle)
    if not wanted or not index.vocabulary.issuperset(ways[-1]):
        return None
    found = {
        one.value
        for one in facts(index)
        if set(words(f"{one.item.segments[0].text if one.item else ''} {one.label}"))
        - vocabulary.GRAMMAR
        in ways
    }
    return found.pop() if len(found) == 1 else None


def entered(index: Index) -> Iterator[Fact]:
    """What the page's fields hold, but for secrets."""
    for control in index.controls:
        element = control.element
        is_told = control.is_itself and roles.is_field(element) and "secret" not in element.states
        if is_told and not (roles.is_search_box(element) or control.place.column):
            is_chosen = element.value and values.NO_CHOICE.isdisjoint(words(element.value)[:1])
            yield Fact(element.name, element.value or "" if is_chosen else inquiry.EMPTY)


def forms_of(word: str) -> set[str]:
    """The stems by which a page may show this word."""
    related = [other for group in questions.RELATED if word in group for other in group]
    related += [other[0] for other in rewordings((word,)) if len(other) == 1 and other[0][2:]]
    related += [f"{word[:-2]}er"] * is_past(word)  # who submitted it is its submitter
    if word in values.PURPOSES:  # an email address is a way to call someone, but no phone number
        related = [one for one in related if one not in values.PURPOSES]
    return set(map(stem, (word, *related)))


def stems(text: str) -> set[str]:
    return set(map(stem, set(words(text)) - vocabulary.GRAMMAR))


def affirmed(item: Item, asked: Sequence[str]) -> set[str]:
    """The stems of its words. A row that is "Not paid" is none for a question about "paid"."""
    texts = (one.text for one in item.segments)
    keeps_all = not vocabulary.NEGATING.isdisjoint(asked)
    return stems(" ".join(one for one in texts if keeps_all or not inquiry.DENIED.search(one)))


def _blanks(row: Item) -> Iterator[Fact]:
    cells = (one for one in row.block.children if isinstance(one, Block) and one.kind == "cell")
    for title, cell in zip(column_titles(row.block), cells, strict=False):
        if title and not leaves(cell):
            yield Fact(title, inquiry.EMPTY, row)


def _is_of_the_sort(fact: Fact, asks: str, asked: list[str]) -> bool:
    """A count has figures and is no price, a date is neither that nor who nor where, and so on."""
    value, label = fact.value, set(words(fact.label))
    for asking, looks, _ in questions.SHAPES:  # "Last contacted" has no phone number under it
        related = (forms_of(one) for one in asked if asking.search(one) and one not in label)
        if stems(fact.label) & set().union(*related) and not looks.search(value):
            return False
    if asks == "when":
        return bool(inquiry.WHEN.search(value) or label & inquiry.ASKS_FOR[asks])
    if asks in ("much", "many") and label.difference(asked) & inquiry.ASKS_FOR["where"]:
        return False  # "Shipping address" is not what shipping costs
    if asks == "many" and not re.search(r"\d", prices.PRICE.sub("", value)):
        return False
    opening = " ".join(value.split()[:3]).strip(",;")
    is_date = re.search(r"\d", opening) and spoken.date(opening)
    return asks not in ("who", "where", "many") or not is_date


def answering(
    index: Index, asked: list[str], asks: str, *, either_way: bool = False, of: Item | None = None
) -> list[Fact]:
    """The facts that leave none of these words unexplained, and are `of` that item if one is given.

    The word that `asks`, such as "when", implies labels that also fit. A word that is not the
    label's must be the row's or, outside a table, the page's own title. The row that it is the
    subject of wins, unless the question may be meant `either_way`.
    """
    implied = set(map(stem, inquiry.ASKS_FOR.get(asks, ())))
    tables = subjects.tables(index.items)
    about = stems(" ".join([index.view.title, *titles(index)]))
    anything = set(map(stem, vocabulary.ANY_ITEM))
    sorts = anything.union(map(stem, index.frame_words & vocabulary.ITEM_NOUNS))
    own_sorts = set() if asks == "who" else sorts & about  # "how many bulbs did I order"
    forms = {word: forms_of(word) for word in asked}
    rows: dict[Item, set[str]] = {}
    ranked: list[tuple[float, Fact]] = []
    blanks = (one for row in tables for one in _blanks(row))
    for fact in (*facts(index), *entered(index), *blanks):
        if of and fact.item is not of:
            continue
        label = stems(fact.label)
        named = [word for word in asked if forms[word] & label]
        if fact.value == inquiry.EMPTY and len(named) < (1 if fact.item else len(label)):
            continue
        if fact.whole and label.difference(implied, *forms.values()):
            continue
        if not ((named or label & implied) and _is_of_the_sort(fact, asks, asked)):
            continue
        if fact.item and fact.item not in rows:
            rows[fact.item] = affirmed(fact.item, asked)
        own = rows[fact.item] if fact.item else about
        left = [word for word in asked if word not in named and not forms[word] & own]
        is_singled_out = of or len(named) + len(left) < len(asked)
        is_singled_out = is_singled_out or not (fact.item and fact.item.series[1:])
        # "Who is the customer?" asks for no assignee, though both are people.
        idle = sorts if named else anything | (own_sorts if fact.item else set())
        if is_singled_out and all(stem(word) in idle for word in left):
            shown = words(fact.label)
            exact = sum((stem(word) in label) + 0.1 * (word in shown) for word in named)
            score = len(named) + 0.3 * exact - 0.1 * len(label)
            if fact.item and not either_way:
                table, naming = tables[fact.item], set(asked).difference(named, left)
                # With a noun for the row, as in "Ann's project", a mention does single it out.
                if not left and naming & table.mentions(fact.item).keys():
                    continue
                if fact.value != subjects.name_of(fact.item):
                    score += 0.01 * len(naming & table.subject(fact.item))
            ranked.append((score, fact))
    best = max((score for score, _ in ranked), default=0)
    return list(dict.fromkeys(fact for score, fact in ranked if score == best))


def titles(index: Index) -> Iterator[str]:
    """The main content's come first."""
    found = [one for one in blocks(index.view.root) if one.kind == "heading" and one.level < 3]
    main = {one for part in blocks(index.view.root) if part.kind == "main" for one in blocks(part)}
    return (one.text for one in sorted(found, key=lambda one: (one not in main, one.level)))


def stated_count(index: Index, noun: str) -> str:
    """The page's own words for how many it has: "25 customers". A list may show only some."""
    forms = forms_of(noun) | (
        {stem(one) for one in inquiry.ANY_ROW} if noun in inquiry.ANY_ROW else set()
    )
    found: dict[str, list[str]] = {}
    in_items = {leaf for item in index.items if item.series[1:] for leaf in leaves(item.block)}
    for block in blocks(index.view.root):
        for text in (
            one for one in block.children if isinstance(one, Text) and one not in in_items
        ):
            pairs = pairwise(words(text.text)) if len(text.text) < 80 else ()
            for count in (one for one, word in pairs if one.isdecimal() and stem(word) in forms):
                found.setdefault(count, []).append(text.text.strip(" (|·"))
    return min(found.popitem()[1], key=len) if len(found) == 1 else ""


def _lines_around(index: Index) -> Iterator[str]:
    """The short lines outside lists."""
    in_lists = {one for item in index.items if item.series[1:] for one in blocks(item.block)}
    for block in blocks(index.view.root):
        own = [one for one in block.children if not isinstance(one, Block)]
        is_line = own and block not in in_lists
        if is_line and len(text := prose_of(Block("line", children=[*own]))) < 160:
            yield text


def whole_length(index: Index, shown: int) -> str | None:
    """The length that the page gives for a list of which it shows so many.

    Empty if it only says that some list goes on, and None if it says nothing.
    """
    lines = list(_lines_around(index))
    parts = [one for line in lines for one in inquiry.PART_SHOWN.finditer(line)]
    totals = set()
    for part in parts:
        first, last = (int((part[end] or "1").replace(",", "")) for end in ("first", "last"))
        totals |= {part["total"]} if last - first + 1 == shown else set()
    if len(totals) == 1:
        return totals.pop()
    return "" if parts or any(map(inquiry.ONE_OF_PAGES.search, lines)) else None


def counted_on_a_tab(index: Index, asked: list[str]) -> str:
    """A filter's label, where the page's title has the sort of thing: "3 Open" for open issues."""
    wanted = set(map(stem, asked))
    narrowing = wanted - stems(index.view.title)
    found = {
        one.label
        for one in index.controls
        if len(one.words) == len(narrowing) + 1 and narrowing != wanted
        if {stem(word) for word in one.words if not word.isdecimal()} == narrowing
    }
    found |= {  # "Books (2 unread messages)"
        one.label
        for one in index.by_word.get(asked[-1], ())
        if asked[1:] and wanted <= stems(one.label)
        if any(count.isdecimal() and word == asked[0] for count, word in pairwise(one.words))
    }
    return found.pop() if narrowing and len(found) == 1 else ""


def read_out(item: Item) -> str:
    """A row with the title of each column, or a post without its buttons."""
    if any(one.column for one in item.segments):
        titled = {one.text for one in item.segments if one.column}
        told = [one for one in item.segments if one.column or one.text not in titled]
        cells = (
            (key, [one.text for one in run]) for key, run in groupby(told, lambda it: it.column)
        )
        return "; ".join(
            f"{key}: {', '.join(run)}" if key else "; ".join(run) for key, run in cells
        )
    # An avatar's link only repeats the name that follows it.
    lines = [
        one for one, after in pairwise([*subjects.lines_of(item), ""]) if not after.startswith(one)
    ]
    lines = [one for one in lines if re.search(r"\w", one)] or [one.text for one in item.segments]
    return " ".join(one if one[-1] in ".!?:" else f"{one}." for one in lines)


def bylines(index: Index) -> Iterator[str]:
    """Lines such as "Last changed by Ann"."""
    return filter(questions.AUTHORSHIP.search, _lines_around(index))
