"""What explains each word of an utterance, and what a reading comes to on a page."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum

from cdpagent.core.actions import Action, Check, Click
from cdpagent.language.en.words import CLOSE
from cdpagent.language.intents import Clipboard, Intent, Reading
from cdpagent.language.phrase import Phrase, Token
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.roles import is_on


class Certainty(IntEnum):
    SURE = 0  # acts
    LOOSE = 1  # acts if that is easily undone
    DOUBTFUL = 2  # is confirmed first
    NONE = 3  # is at most offered


class Evidence(Enum):
    """Each has its name in an explanation, its certainty, and its cost in the ranking."""

    GRAMMAR = "grammar", Certainty.SURE, 0.0
    POLITENESS = "politeness", Certainty.SURE, 0.0
    LABEL = "label", Certainty.SURE, 0.0
    LITERAL = "literal value", Certainty.SURE, 0.0
    CONTEXT = "context", Certainty.SURE, 0.05
    SYNONYM = "synonym", Certainty.SURE, 0.3
    PARTIAL = "part of a label", Certainty.LOOSE, 0.0
    INFLECTION = "another form of the word", Certainty.LOOSE, 0.15
    SOUND = "sound-alike", Certainty.LOOSE, 0.3
    RELATED = "related word", Certainty.LOOSE, 0.4
    UNCLEAR = "not clearly heard, but fits", Certainty.LOOSE, 0.0
    MENTION = "passing mention", Certainty.DOUBTFUL, 0.2
    ASSUMED = "assumed", Certainty.DOUBTFUL, 0.3
    LIKENESS = "similar spelling", Certainty.DOUBTFUL, 0.5
    MEANING = "similar meaning", Certainty.DOUBTFUL, 0.55
    MISHEARD = "not clearly heard", Certainty.DOUBTFUL, 0.0
    NONE = "none", Certainty.NONE, 0.6

    def __init__(self, title: str, certainty: Certainty, cost: float) -> None:
        self.title = title
        self.certainty = certainty
        self.cost = cost

    @property
    def rank(self) -> tuple[Certainty, float]:
        """The lower, the stronger."""
        return self.certainty, self.cost


Clues = Mapping[Token, Evidence]

_PENALTY = {Certainty.SURE: 0, Certainty.LOOSE: 0.2, Certainty.DOUBTFUL: 1.3, Certainty.NONE: 2.2}


def weaker(*evidence: Evidence) -> Evidence:
    return max(evidence, key=lambda one: one.rank)


def certainty_of(clues: Clues) -> Certainty:
    """The weakest word decides."""
    return max((one.certainty for one in clues.values()), default=Certainty.SURE)


def score_of(clues: Clues, cost: float) -> float:
    return cost + _PENALTY[certainty_of(clues)]


@dataclass(frozen=True, slots=True)
class Move:
    """One thing to do. It has no `action` where its performer must work the actions out.

    `order` is how one might ask for it, where its action and control do not tell. It is `about`
    an item that its control is no part of.
    """

    intent: Intent
    control: Control | None = None
    action: Action | None = None
    value: str = ""
    order: str = ""
    about: str = ""

    @property
    def is_idle(self) -> bool:
        """Whether it sets a box to the state that it is in."""
        action, control = self.action, self.control
        return isinstance(action, Check) and bool(
            control and is_on(control.element) == action.checked
        )

    @property
    def effect(self) -> object:
        """Equal for two moves that do the same, such as following two links to one page."""
        control = self.control
        if control is None:
            return self.action or self.intent
        if control.held:
            return control.element.ref, control.label
        href = control.element.attributes.get("href", "#")
        if self.action and self.action.kind == "click" and href[:4] == "http" and "#" not in href:
            return href
        dialog, item = control.place.region("dialog"), control.place.item
        is_a_rows = (
            item is not None and item.block.kind in ("row", "item") and bool(item.series[1:])
        )
        if dialog and control.words == CLOSE and isinstance(self.action, Click) and not is_a_rows:
            return CLOSE, dialog  # by its cross, or by its button
        request = control.element.attributes.get("request")
        if request and isinstance(self.action, Click):  # a script may still tell its row apart
            row = control.place.item.block.text if control.place.item else ""
            return request, row, self.action.count, self.action.button
        if isinstance(self.intent, Clipboard):  # to copy and to paste are two things
            return self.intent.op, control.element.ref, self.value
        return self.action or type(self.intent), control.element.ref, control.label, self.value


@dataclass(frozen=True, slots=True)
class Binding:
    """An intent on a page.

    One with an `objection` cannot be done. It competes all the same, so that a refusal does not
    fall through to a looser reading. `rest` is what a correction takes up again afterwards.
    """

    moves: tuple[Move, ...] = ()
    clues: Clues = field(default_factory=dict)
    cost: float = 0
    objection: str = ""
    rest: Phrase = field(default_factory=Phrase)


@dataclass(frozen=True, slots=True)
class Candidate(Binding):
    """A reading on a page. Its moves are all bound to this view, and `rest` waits for the next."""

    reading: Reading = field(kw_only=True)

    @property
    def certainty(self) -> Certainty:
        doubt = Certainty.DOUBTFUL if self.reading.doubt == "unclear" else Certainty.SURE
        return max(certainty_of(self.clues), doubt)

    @property
    def score(self) -> float:
        """The lower, the likelier."""
        return self.reading.cost + self.cost + _PENALTY[self.certainty]

    @property
    def effect(self) -> object:
        return tuple(move.effect for move in self.moves), self.objection, self.rest.words

    @property
    def unexplained(self) -> list[Token]:
        return [token for token, evidence in self.clues.items() if evidence is Evidence.NONE]
