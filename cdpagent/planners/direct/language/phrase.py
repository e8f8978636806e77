"""An utterance as tokens that remember how they were written."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace

_TOKEN = re.compile(
    r"""
    (?P<gap>\s*)
    (?:
        (?:  "(?P<double>.*?)" | [“„«](?P<curly>.*?)[”“»] | ['‘`](?P<single>\S.*?)['’`]  )
        (?P<closing>[,.;:!?]*) (?=\s|$)
      | (?P<bare>\S+?) (?P<mark>[,.;:!?…]*) (?=\s|$)
    )
    """,
    re.VERBOSE | re.DOTALL,
)
_HESITATIONS = frozenset(("um", "umm", "uh", "uhh", "er", "erm", "hmm", "uhm"))


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def spelling(text: str) -> str:
    """The form in which a word is compared with the grammar's."""
    return re.sub(r"(?<=[^\W\d])['’-](?=[^\W\d])", "", text.casefold())


@dataclass(frozen=True, slots=True)
class Token:
    """A word, or all that stood between quotation marks. `mark` is the punctuation after it."""

    text: str
    word: str
    mark: str = ""
    quoted: bool = False
    gap: str = " "


@dataclass(frozen=True, slots=True)
class Phrase:
    tokens: tuple[Token, ...] = ()

    @classmethod
    def of(cls, text: str) -> Phrase:
        tokens = []
        for match in _TOKEN.finditer(text.strip()):
            gap = match["gap"] or " "
            if (bare := match["bare"]) is None:
                inner = match["double"] or match["curly"] or match["single"] or ""
                tokens.append(Token(inner, "", match["closing"], quoted=True, gap=gap))
            elif bare.casefold() not in _HESITATIONS or bare.isupper():
                tokens.append(Token(bare, spelling(bare), match["mark"], gap=gap))
        return cls(tuple(tokens))

    @classmethod
    def quoting(cls, text: str) -> Phrase:
        return cls((Token(text, "", quoted=True),))

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, part: slice) -> Phrase:
        return Phrase(self.tokens[part])

    def __add__(self, other: Phrase) -> Phrase:
        return Phrase(self.tokens + other.tokens)

    def __str__(self) -> str:
        return self.text

    @property
    def words(self) -> tuple[str, ...]:
        """One spelling a token. Quoted text has none, so it is never taken for a command."""
        return tuple(token.word for token in self.tokens)

    @property
    def said(self) -> str:
        return " ".join(self.words)

    @property
    def first(self) -> str:
        return self.tokens[0].word if self.tokens else ""

    @property
    def last(self) -> str:
        return self.tokens[-1].word if self.tokens else ""

    @property
    def mark(self) -> str:
        return self.tokens[-1].mark if self.tokens else ""

    @property
    def quoted(self) -> bool:
        return len(self.tokens) == 1 and self.tokens[0].quoted

    @property
    def text(self) -> str:
        """As it was written, without the last punctuation or quotation marks around the whole."""
        if self.quoted:
            return self.tokens[0].text
        pieces = (
            token.gap + (f'"{token.text}"' if token.quoted else token.text) + token.mark
            for token in self.tokens
        )
        return "".join(pieces).removesuffix(self.mark).strip()

    def marked(self, mark: str) -> Phrase:
        """The same words, ending in this punctuation."""
        return Phrase((*self.tokens[:-1], replace(self.tokens[-1], mark=mark))) if self else self

    def without_first(self, words: Container[str]) -> Phrase:
        """Drops leading words of this set, but never the only word."""
        start = 0
        while start < len(self) - 1 and self.tokens[start].word in words:
            start += 1
        return self[start:]

    def listed(self) -> list[Phrase]:
        """The members of "red, green and blue"."""
        members, start = [], 0
        for index, token in enumerate(self.tokens):
            if token.word in ("and", "&"):
                members.append(self[start:index])
                start = index + 1
            elif token.mark in (",", ";"):
                members.append(self[start : index + 1])
                start = index + 1
        return [member for member in (*members, self[start:]) if member]

    def cuts(self) -> Iterator[tuple[Phrase, Phrase]]:
        """Each way to take the first member off a list whose members may hold an "and"."""
        for index, token in enumerate(self.tokens[:-1]):
            if token.word in ("and", "&") and index:
                yield self[:index], self[index + 1 :]
            elif token.mark in (",", ";", ".") and self.tokens[index + 1].word != "and":
                yield self[: index + 1], self[index + 1 :]
