"""An utterance as tokens that keep their spelling, so that text can be typed as it was given."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

_TOKEN = re.compile(
    r"""(?: "(?P<double>[^"]*)" | “(?P<curly>[^“”]*)” | ['‘](?P<single>[^'‘’]+)['’](?!\w)
          | (?P<plain>>|[^\s>]*[^\s>.,;:!?…]) )?
        (?P<mark>[.,;:!?…]*(?:\s[-–—]+(?=\s))?)(?P<gap>\s*)""",
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Token:
    """One word, or one whole quotation.

    `word` is what a template matches: lower case, with no apostrophe, and empty for a quotation.
    `at` is its place in the utterance, or -1 for a word that a paraphrase supplied.
    """

    text: str
    word: str
    mark: str = ""
    gap: str = " "
    at: int = -1

    @property
    def quoted(self) -> bool:
        return not self.word


@dataclass(frozen=True)
class Phrase:
    tokens: tuple[Token, ...] = ()

    @classmethod
    def of(cls, text: str, *, said: bool = True) -> Phrase:
        """Words that were not `said` have no place in the utterance."""
        tokens: list[Token] = []
        for found in _TOKEN.finditer(text.strip()):
            quotation = found["double"] or found["curly"] or found["single"] or ""
            word = re.sub("['’]", "", (found["plain"] or "").casefold()) or found["plain"] or ""
            if len(found[0]) > len(found["mark"] + found["gap"]):
                at = len(tokens) if said else -1
                written = found["plain"] or quotation
                tokens.append(Token(written, word, found["mark"], found["gap"], at))
            elif tokens and found[0]:
                last = tokens[-1]
                tokens[-1] = replace(last, mark=last.mark + found["mark"], gap=found["gap"])
        return cls(tuple(tokens))

    @classmethod
    def quoting(cls, text: str, at: int = -1) -> Phrase:
        return cls((Token(text, "", at=at),))

    def __len__(self) -> int:
        return len(self.tokens)

    def __iter__(self) -> Iterator[Token]:
        return iter(self.tokens)

    def __getitem__(self, span: slice) -> Phrase:
        return Phrase(self.tokens[span])

    def __add__(self, other: Phrase) -> Phrase:
        return Phrase(self.tokens + other.tokens)

    def __repr__(self) -> str:
        return f"“{self.text}”"

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(token.word for token in self.tokens)

    @cached_property
    def text(self) -> str:
        """As it was written, without the punctuation that ends it."""
        if self.quoted:
            return self.tokens[0].text
        written = [f'"{one.text}"' if one.quoted else one.text for one in self.tokens]
        between = [
            one.mark + (one.gap or " " * bool(one.mark or one.at != following.at - 1))
            for one, following in pairwise(self.tokens)
        ]
        return "".join(a + b for a, b in zip(written, [*between, ""], strict=False))

    @property
    def quoted(self) -> bool:
        """Whether it is one quotation and nothing else."""
        return len(self.tokens) == 1 and self.tokens[0].quoted

    @property
    def mark(self) -> str:
        return self.tokens[-1].mark if self.tokens else ""

    @property
    def said(self) -> str:
        return " ".join(self.words)
