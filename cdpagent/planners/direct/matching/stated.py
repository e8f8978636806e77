"""The values that a page gives beside a label: "Order number: 1042", a cell, a definition."""

import re
from collections.abc import Iterator

from cdpagent.core.view import Block
from cdpagent.planners.direct.matching import items
from cdpagent.planners.direct.matching.context import column_title, text_of
from cdpagent.planners.direct.matching.words import Words, words

_SENTENCE = re.compile(r"(?:your|the) (.+?) is:? (\S+?)\.?", re.IGNORECASE)
_MOST_ROWS = 200
TERM, DEFINITION = 1, 2  # a line's level


def labelled_values(root: Block) -> Iterator[tuple[Words, str]]:
    rows = 0
    for block in items.blocks(root):
        pairs: list[tuple[str, str]] = []
        if block.kind == "row":
            rows += 1
            pairs = _of_row(block) if rows <= _MOST_ROWS else []
        elif block.kind in ("line", "item") and not block.elements and len(block.children) < 3:
            pairs = [_of_line(block.text)]
        pairs += [(term.text.rstrip(": "), value.text) for term, value in definitions(block)]
        for label, value in pairs:
            if value:
                yield words(re.sub(r"(?i)^your ", "", label)), value


def definitions(block: Block) -> Iterator[tuple[Block, Block]]:
    """Each term of a description list, with each of its values."""
    term = None
    for child in block.children:
        if not isinstance(child, Block) or child.kind != "line":
            term = None
        elif child.level == TERM:
            term = child
        elif term and child.level == DEFINITION and not child.elements:
            yield term, child


def _of_row(row: Block) -> list[tuple[str, str]]:
    """A cell goes by its column and its row's first cell: "Karl's age", "the age of Karl"."""
    pairs = []
    if len(row.children) == 2 and not row.elements:
        pairs.append((text_of(row.children[0]), text_of(row.children[1])))
    for cell in row.children[1:]:
        if isinstance(cell, Block) and not cell.elements and (title := column_title(cell, row)):
            owner = text_of(row.children[0])
            for name in (title, f"{title} number"):
                labels = (f"{owner}'s {name}", f"{name} of {owner}", f"{name} for {owner}")
                pairs += [(label, cell.text) for label in labels]
    return pairs


def _of_line(text: str) -> tuple[str, str]:
    # "Your code is ready" gives no code.
    if (stated := _SENTENCE.fullmatch(text)) and not re.fullmatch("[a-z]+", stated[2]):
        return stated[1], stated[2]
    label, _, value = re.sub(r"\s*:\s*", ":", text, count=1).partition(":")
    return label, value
