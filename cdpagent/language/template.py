"""Sentence templates: `(a|b)` is a choice, `[a]` optional, `<name>` a macro and `{name}` a slot."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from cdpagent.language.en.macros import MACROS
from cdpagent.language.en.slots import SLOTS
from cdpagent.language.phrase import Phrase

Spans = tuple[tuple[str, int, int], ...]
"""For each slot that matched: its name, and where it starts and ends."""

_PIECE = re.compile(r"\{\w+\}|<\w+>|[()\[\]|]|[^\s()\[\]|]+")
_ANY_WORD = "*"


@dataclass(frozen=True, slots=True)
class _Slot:
    name: str


@dataclass(frozen=True, slots=True)
class Template:
    """A choice of sequences, by the word that each can start with."""

    starting: Mapping[str, Sequence[tuple[_Part, ...]]]
    optional: bool

    def match(self, phrase: Phrase, start: int = 0) -> Iterator[tuple[int, Spans]]:
        """Each way to match from this token on, with the token after the match."""
        if self.optional:
            yield start, ()
        if start < len(phrase):
            for key in (phrase.words[start], _ANY_WORD):
                for parts in self.starting.get(key, ()):
                    for end, spans in _match(parts, phrase, start):
                        if end > start:
                            yield end, spans


_Part = str | _Slot | Template


@cache
def template(source: str) -> Template:
    return _choice(iter(_PIECE.findall(source.replace("'", ""))), optional=False)


def fits(source: str, phrase: Phrase) -> bool:
    return slots_in(source, phrase) is not None


def slots_in(source: str, phrase: Phrase) -> dict[str, Phrase] | None:
    """The slots of the first way to match the whole phrase, or None if there is none."""
    for end, spans in template(source).match(phrase):
        if end == len(phrase):
            return {name: phrase[first:last] for name, first, last in spans}
    return None


def ends_of(source: str, phrase: Phrase, start: int = 0) -> set[int]:
    return {end for end, _ in template(source).match(phrase, start)}


def _choice(pieces: Iterator[str], *, optional: bool) -> Template:
    sequences: list[list[_Part]] = [[]]
    for piece in pieces:
        if piece in (")", "]"):
            break
        if piece == "|":
            sequences.append([])
        elif piece in ("(", "["):
            sequences[-1].append(_choice(pieces, optional=piece == "["))
        elif piece[0] == "<" and piece[1:]:
            sequences[-1].append(template(MACROS[piece[1:-1]]))
        else:
            sequences[-1].append(_Slot(piece[1:-1]) if piece[0] == "{" else piece)
    starting: dict[str, list[tuple[_Part, ...]]] = {}
    for parts in sequences:
        first = _first_words(parts)
        for word in {_ANY_WORD} if _ANY_WORD in first else first:
            starting.setdefault(word, []).append(tuple(parts))
    may_be_empty = any(all(map(_is_optional, parts)) for parts in sequences)
    return Template(starting, optional or may_be_empty)


def _is_optional(part: _Part) -> bool:
    return isinstance(part, Template) and part.optional


def _first_words(parts: Sequence[_Part]) -> set[str]:
    words: set[str] = set()
    for part in parts:
        if isinstance(part, Template):
            words.update(part.starting)
        else:
            words.add(part if isinstance(part, str) else _ANY_WORD)
        if not _is_optional(part):
            break
    return words


def _match(parts: tuple[_Part, ...], phrase: Phrase, at: int) -> Iterator[tuple[int, Spans]]:
    if not parts:
        yield at, ()
        return
    part, others = parts[0], parts[1:]
    if isinstance(part, str):
        if at < len(phrase) and phrase.words[at] == part:
            yield from _match(others, phrase, at + 1)
    elif isinstance(part, Template):
        for middle, before in part.match(phrase, at):
            for end, after in _match(others, phrase, middle):
                yield end, before + after
    else:
        slot = SLOTS[part.name]
        for middle in range(at + 1, min(at + slot.most_words, len(phrase)) + 1):
            rests = list(_match(others, phrase, middle))
            if rests and (slot.read is None or slot.read(phrase[at:middle]) is not None):
                for end, after in rests:
                    yield end, ((part.name, at, middle), *after)
