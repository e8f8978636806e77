"""A target, which is how an utterance describes a control, and the terms that it is made of."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from cdpagent.language.phrase import Token

Words = tuple[str, ...]
Relation = Literal["", "within", "from", "to", "about", "for", "owner"]


class Role(Enum):
    NAME = auto()  # only the page can explain it
    NOUN = auto()  # says what sort of item is meant: "the email from Ann"
    KIND = auto()  # says what sort of control is meant: "the Save button"
    GRAMMAR = auto()  # needs no explanation, though a label may hold it
    RECALLED = auto()  # from the command that this one corrects: it only breaks ties


@dataclass(frozen=True, slots=True)
class Term:
    """One word of a target, or one date, time or amount, in the form that pages are matched in."""

    words: Words
    tokens: tuple[Token, ...]
    role: Role = Role.NAME
    relation: Relation = ""
    kind: str = ""


@dataclass(frozen=True, slots=True)
class Target:
    """A description of a control, or of several.

    `position` counts from 1, or from -1 at the end, and `count` takes so many from there. With no
    position, `count` is a quantity: "two mugs". `offset` moves to a neighbouring item. It
    `has_verb` if its first word is one that labels start with, as in "archive Ann's email".
    A position that is given `by_number` may be the item's own: "issue number two".
    """

    terms: tuple[Term, ...] = ()
    has_verb: bool = False
    position: int | None = None
    by_number: bool = False
    count: int | None = None
    every: bool = False
    number: int | None = None
    previous: bool = False
    offset: int = 0
    best: Literal["", "cheapest", "dearest", "best rated", "worst rated", "latest", "oldest"] = ""
    under: float | None = None
    over: float | None = None
    excluded: Target | None = None

    @property
    def kind(self) -> str:
        return next((one.kind for one in self.terms if one.kind and not one.relation), "")

    @property
    def compares(self) -> bool:
        return bool(self.best) or self.under is not None or self.over is not None

    @property
    def by_date(self) -> bool:
        return self.best in ("latest", "oldest")

    @property
    def tokens(self) -> list[Token]:
        said = (one.tokens for one in self.terms if one.role is not Role.RECALLED)
        return list(dict.fromkeys(token for tokens in said for token in tokens))
