"""Choosing the parts of a long text that bear on a question."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from cdpagent.language.ranking import rank

GAP = "[…]"
_PIECE = 900
_LINK_TARGET = re.compile(r"\]\([^\s)]*\)")


@dataclass(frozen=True, slots=True)
class _Piece:
    text: str
    heading: int | None  # the index of the heading, or table header, that it stands under
    opens_section: bool


def most_relevant(markdown: str, question: str, limit: int) -> str:
    """At most `limit` characters, in reading order, each part under its heading.

    Where the question singles nothing out, the opening and each section's start are kept.
    """
    if len(markdown) <= limit:
        return markdown
    pieces = list(_pieces(markdown, min(_PIECE, limit // 3 + 1)))
    scores = _scores(pieces, question)
    kept: set[int] = set()
    room = limit - len(GAP)
    for index in sorted(range(len(pieces)), key=lambda one: -scores[one]):
        wanted = {one for one in (index, pieces[index].heading) if one is not None} - kept
        cost = sum(len(pieces[one].text) + len(GAP) + 4 for one in wanted)
        if cost <= room:
            kept |= wanted
            room -= cost
    parts = []
    for index, piece in enumerate(pieces):
        if index in kept or index - 1 in kept or not index:
            parts.append(piece.text if index in kept else GAP)
    return "\n\n".join(parts)[:limit]


def _pieces(markdown: str, size: int) -> Iterator[_Piece]:
    heading, count = None, 0
    for paragraph in markdown.split("\n\n"):
        lines = paragraph.split("\n")
        if paragraph.startswith("#"):
            heading = count
        above = heading
        if paragraph.startswith("|") and len(paragraph) > size:
            yield _Piece("\n".join(lines[:2])[:size], heading, False)
            above, lines, count = count, lines[2:], count + 1
        for text in _runs(lines, size):
            yield _Piece(text, above, count - 1 == heading)
            count += 1


def _runs(lines: list[str], size: int) -> Iterator[str]:
    run = ""
    for line in lines:
        for part in textwrap.wrap(line, size) if len(line) > size else [line]:
            if run and len(run) + len(part) >= size:
                yield run
                run = ""
            run = f"{run}\n{part}" if run else part
    if run:
        yield run


def _scores(pieces: list[_Piece], question: str) -> list[float]:
    matches = rank(question, [_LINK_TARGET.sub("", piece.text) for piece in pieces])
    return [
        matches[index]
        + (0 if piece.heading is None else matches[piece.heading] / 2)
        + (matches[index - 1] / 4 if index else 0)
        + 3 * piece.opens_section
        + 12 / (1 + index / 4)
        for index, piece in enumerate(pieces)
    ]
