"""A page as passages: its sentences and rows, and where some words are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

from cdpagent.core.notices import joined
from cdpagent.core.view import Block, Element, Node, Text
from cdpagent.language.en import values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.phrase import Phrase
from cdpagent.language.template import slots_in
from cdpagent.planners.direct import subjects
from cdpagent.planners.direct.facts import definitions
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.parts import FURNITURE, Item
from cdpagent.planners.direct.structure import blocks, leaves

_SHORT = 80
_MOST_LINES = 500
_SENTENCE_END = re.compile(r"(?<=[a-z\d)\]][.!?])\s+(?=[A-Z“\"])")


@dataclass(frozen=True, slots=True)
class Passage:
    """`anchor` is a stretch of it that stands unbroken on the page, to scroll to.

    A row or a short entry `is_listed`, and is read whole. A post has an `author`.
    A table's row `mentions` words that tell of others, each in a column. `item` is the reference
    of the control that stands for the row or card that it is in.
    """

    text: str
    anchor: str
    heading: str = ""
    is_heading: bool = False
    is_content: bool = True
    only_controls: bool = False
    paragraph: int = 0
    in_view: bool = True
    author: str = ""
    is_listed: bool = False
    is_titles: bool = False
    mentions: tuple[tuple[str, str], ...] = ()
    item: int | None = None

    @property
    def is_sentence(self) -> bool:
        return self.text.rstrip("”’\"')").endswith((".", "!", "?"))


class Spot(NamedTuple):
    text: str
    occurrence: int
    is_heading: bool


def locate(index: Index, said: Phrase) -> Spot | None:
    """Where the page has these words. A heading comes first."""
    bare = slots_in(values.SECTION, said)
    ways = [words(one.text) for one in (said, *(bare.values() if bare else ()))]
    ways += [way[1:] for way in ways if way[1:] and way[0] in vocabulary.ARTICLES]
    sought = [f" {' '.join(way)} " for way in ways if way and index.vocabulary.issuperset(way)]
    best: tuple[tuple[bool, int], Spot] | None = None
    passed: list[str] = []
    for node in leaves(index.view.root) if sought else ():
        text = node.text if isinstance(node, Text) else node.name
        if any(one in f" {' '.join(words(text))} " for one in sought):
            is_heading = node.parent is not None and node.parent.kind == "heading"
            rank = (not is_heading, len(text) if is_heading or len(text) < _SHORT else _SHORT)
            if best is None or rank < best[0]:
                anchor = text[:_SHORT]
                earlier = sum(one.count(anchor.casefold()) for one in passed)
                best = rank, Spot(anchor, earlier + 1, is_heading)
        passed.append(text.casefold())
    return best[1] if best else None


def passages(index: Index) -> list[Passage]:
    found: list[Passage] = []
    items = {item.block: item for item in index.items}
    has_main = any(block.kind == "main" for block in blocks(index.view.root))
    tables, author = subjects.tables(index.items), cache(partial(subjects.author, index=index))
    heading, level = "", 0
    for number, (block, run) in enumerate(_runs(index.view.root, items)):
        shown = [node for node in run if not (isinstance(node, Text) and node.struck)]
        texts = {node.text for node in shown if isinstance(node, Text)}
        # A field or a card may have its name from the words beside it.
        shown = [node for node in shown if isinstance(node, Text) or node.name not in texts]
        pieces = [node.text if isinstance(node, Text) else node.name for node in shown]
        text = joined(" ".join(pieces))
        if not text:
            continue
        around = list(_ancestors(run[0]))
        kinds = {one.kind for one in around}
        card = next((items[one] for one in around if one in items), None)
        is_heading = block.kind == "heading"
        is_content = kinds.isdisjoint(FURNITURE) and ("main" in kinds) == has_main
        only_controls = not is_heading and not any(map(_is_prose, shown))
        if card and any(0 < one.level <= level for one in _headings(card.block)):
            heading, level = "", 0  # the card is its peer, and not under it
        if found and found[-1].is_content != is_content:
            heading, level = "", 0  # a footer is not under the text's last heading
        under = "" if is_heading else f"{heading} {_card_title(card)}" if card else heading
        in_view = any(node.in_view for node in shown)
        whole = Passage(text, text, under, is_heading, is_content, only_controls, number, in_view)
        is_listed = block in items or block.kind == "row"
        whole = replace(whole, is_listed=is_listed, is_titles=_is_titles(block, items))
        whole = replace(whole, item=card.handle.element.ref) if card and card.handle else whole
        if (
            card
            and card.block is not card.series[0].block
            and _is_titles(card.series[0].block, items)
        ):
            whole = replace(whole, heading=f"{under} {card.series[0].block.text}")
        if card and card in tables:
            whole = replace(whole, mentions=(*tables[card].mentions(card).items(),))
        elif card and card.series[1:]:
            whole = replace(whole, author=author(card))
        for sentence in [text] if block in items else _SENTENCE_END.split(text):
            is_whole = any(sentence in piece for piece in pieces) or block.kind == "line"
            anchor = sentence if is_whole else max(pieces, key=len)
            found.append(replace(whole, text=sentence, anchor=anchor))
        if is_heading and not card:
            heading, level = text, block.level
    return found


def drafts(index: Index) -> list[Passage]:
    """The sentences in its editors, which are no part of the page when that is read out."""
    texts = (one.value or "" for one in index.view.elements if "multiline" in one.states)
    return [
        Passage(sentence, sentence, paragraph=-number)
        for number, line in enumerate("\n".join(texts).splitlines()[:_MOST_LINES], 1)
        for sentence in _SENTENCE_END.split(line.strip())
        if sentence
    ]


def _is_prose(node: Text | Element) -> bool:
    """A paragraph that a script listens on is still one."""
    return isinstance(node, Text) or (node.role == "clickable" and node.name.endswith("."))


def _headings(block: Block) -> Iterator[Block]:
    return (one for one in block.children if isinstance(one, Block) and one.kind == "heading")


def _ancestors(node: Node) -> Iterator[Block]:
    block = node.parent
    while block:
        yield block
        block = block.parent


def _is_titles(block: Block, items: dict[Block, Item]) -> bool:
    """A table's header, or the first of like rows if it alone has no figure in it."""
    if block not in items:
        cells = [one for one in block.children if isinstance(one, Block) and one.text]
        return block.kind == "row" and len(cells) > 1 and all(one.level == 1 for one in cells)
    first, *rest = items[block].series[:4]
    return (
        first.block is block
        and len(first.segments) > 2
        and not (first.controls or re.search(r"\d", block.text))
        and bool(rest)
        and all(len(one.segments) == len(first.segments) for one in rest)
        and all(re.search(r"\d", one.block.text) for one in rest)
    )


def _card_title(card: Item) -> str:
    """A row also stands under the titles of its columns."""
    return " ".join((card.title, *{segment.column: None for segment in card.segments}))


def _runs(block: Block, items: dict[Block, Item]) -> Iterator[tuple[Block, list[Text | Element]]]:
    """Stretches that read as one line, as a short item does, or a term with its values."""
    if block.kind in ("row", "heading") and len(block.text) < 300:
        yield block, _read_of(block, items.get(block))
        return
    if block in items and len(block.text) < 2 * _SHORT:
        inside = list(blocks(block))[1:]
        headings = sum(one.kind == "heading" for one in inside)
        gathers = headings and sum(one in items for one in inside) > 1
        if headings <= bool(items[block].series[1:]) and not gathers:
            yield block, _read_of(block, items[block])
            return
    defined: dict[Node, list[Block]] = {}
    for term, value in definitions(block):
        if len(value.text) < _SHORT:
            defined.setdefault(term, []).append(value)
    given = {value for some in defined.values() for value in some}
    run: list[Text | Element] = []
    for child in (*block.children, None):
        if isinstance(child, Text | Element):
            run.append(child)
            continue
        if run:
            yield block, run
        run = []
        if child in defined:
            yield from _runs(Block("row", children=[child, *defined[child]]), items)
        elif child is not None and child not in given:
            yield from _runs(child, items)


def _read_of(block: Block, item: Item | None) -> list[Text | Element]:
    passed = subjects.unread(item) if item else set()
    return [node for node in leaves(block) if node not in passed]
