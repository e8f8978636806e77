"""The notation of the grammar.

    word          that word, or what a recogniser writes for it
    (a|b c)       one of these
    [a|b c]       one of these, or nothing
    <name>        one of the wordings that `vocabulary.WORDINGS` lists under this name
    {slot}        any words, handed to the rule under this name
    {slot:name}   the same, if they are a `slots.TESTS[name]` or a <name>

A phrase often fits in several ways. All are given, and the page decides between them.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from cdpagent.planners.direct.language.phrase import Phrase, spelling
from cdpagent.planners.direct.language.slots import TESTS
from cdpagent.planners.direct.language.vocabulary import HEARD_FOR, WORDINGS

Slots = dict[str, Phrase]

_LONGEST_TESTED = 24


@dataclass(frozen=True, slots=True)
class _Slot:
    name: str
    test: Callable[[Phrase], bool] | None


@dataclass(frozen=True, slots=True)
class _Choice:
    options: tuple[_Sequence, ...]


_Sequence = tuple[str | _Slot | _Choice, ...]


def matches(pattern: str, phrase: Phrase) -> Iterator[Slots]:
    """Each way the whole phrase fits: optional words taken first, and early slots short."""
    return _match((_compile(pattern),), phrase, 0, {})


def fits(pattern: str, phrase: Phrase) -> bool:
    return next(matches(pattern, phrase), None) is not None


def after(pattern: str, phrase: Phrase) -> Phrase | None:
    """What follows the longest opening that fits, if anything does."""
    rests = (slots["rest"] for slots in matches(f"({pattern}) {{rest}}", phrase))
    return min(rests, key=len, default=None)


def before(pattern: str, phrase: Phrase) -> Phrase | None:
    """What precedes the longest ending that fits, if anything does."""
    return next((slots["rest"] for slots in matches(f"{{rest}} ({pattern})", phrase)), None)


def _match(parts: _Sequence, phrase: Phrase, at: int, slots: Slots) -> Iterator[Slots]:
    if not parts:
        if at == len(phrase.tokens):
            yield slots
        return
    part, rest = parts[0], parts[1:]
    word = phrase.tokens[at].word if at < len(phrase.tokens) else ""
    if isinstance(part, str):
        if word == part or HEARD_FOR.get(word) == part:
            yield from _match(rest, phrase, at + 1, slots)
    elif isinstance(part, _Choice):
        possible = (word, HEARD_FOR.get(word))
        for option in part.options:
            if not option or not isinstance(option[0], str) or option[0] in possible:
                yield from _match(option + rest, phrase, at, slots)
    else:
        yield from _fill(part, rest, phrase, at, slots)


def _fill(slot: _Slot, rest: _Sequence, phrase: Phrase, at: int, slots: Slots) -> Iterator[Slots]:
    size = len(phrase.tokens)
    last = min(size, at + _LONGEST_TESTED) if slot.test else size
    for end in range(at + 1 if rest else max(size, at + 1), last + 1):
        value = None
        for later in _match(rest, phrase, end, slots):
            if value is None:
                value = phrase[at:end]
                if slot.test and not slot.test(value):
                    break
            yield {**later, slot.name: value}


@cache
def _compile(pattern: str) -> _Choice:
    pieces = iter(re.findall(r"[()\[\]|]|[^\s()\[\]|]+", pattern))
    return _Choice(_options(pieces))


def _options(pieces: Iterator[str]) -> tuple[_Sequence, ...]:
    options: list[_Sequence] = [()]
    for piece in pieces:
        if piece in ")]":
            break
        if piece == "|":
            options.append(())
        else:
            options[-1] += (_part(piece, pieces),)
    return tuple(options)


def _part(piece: str, pieces: Iterator[str]) -> str | _Slot | _Choice:
    if piece in "([":
        options = _options(pieces)
        return _Choice((*options, ()) if piece == "[" else options)
    if piece.startswith("<"):
        return _compile(WORDINGS[piece[1:-1]])
    if piece.startswith("{"):
        name, _, kind = piece[1:-1].partition(":")
        if kind in WORDINGS:
            return _Slot(name, lambda phrase: fits(WORDINGS[kind], phrase))
        return _Slot(name, TESTS[kind] if kind else None)
    return spelling(piece)
