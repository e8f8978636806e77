"""What a page says about what has happened on it: its notices, toasts and errors."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cdpagent.core.view import Block, Element, Text


class Notice(NamedTuple):
    text: str
    is_error: bool = False


def notices_in(block: Block) -> Iterator[Notice]:
    for child in block.children:
        if isinstance(child, Block) and not child.tone:
            yield from notices_in(child)
        elif isinstance(child, Block):
            nodes = [child, *child.walk()]
            is_error = any(isinstance(one, Block) and one.tone == "error" for one in nodes)
            if any(isinstance(one, Text) for one in nodes):
                yield Notice(prose_of(child), is_error)
            else:  # a toast that a click dismisses has its words for a name
                toasts = (one.name for one in child.elements if one.role == "clickable")
                yield from (Notice(one, is_error) for one in toasts if " " in one)


def prose_of(block: Block) -> str:
    """Its words as they would be read out: with its links, and without its buttons."""
    pieces = (
        one.text if isinstance(one, Text) else one.name
        for one in block.walk()
        if isinstance(one, Text)
        or (isinstance(one, Element) and one.role == "link" and re.search(r"\w", one.name))
    )
    return joined(" ".join(pieces))


def joined(pieces: str) -> str:
    """Without the spaces that joining a line's pieces has put around its punctuation."""
    return re.sub(r" (?=[,.;:!?)\]”])|(?<=[(\[“]) ", "", " ".join(pieces.split()))
