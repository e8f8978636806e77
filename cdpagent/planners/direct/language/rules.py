"""What a skill is made of."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from itertools import islice

from cdpagent.planners.direct.language.pattern import Slots, before, matches
from cdpagent.planners.direct.language.phrase import Phrase

_READINGS_OF_A_PATTERN = 40


@dataclass(frozen=True, slots=True)
class Rule:
    """Ways to say one thing. `run` gets the job and the slots, and returns what to say.

    A `fallback` rule is tried once no other reading fits the page. An `alone` rule has no verb
    to know it by, so it is never part of a chain. A rule that `means` other commands is only
    another way to say them.
    """

    does: str
    run: Callable[..., Awaitable[str]]
    patterns: tuple[str, ...]
    examples: tuple[str, ...]
    fallback: bool = False
    alone: bool = False
    means: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Skill:
    title: str
    rules: tuple[Rule, ...]
    notes: str = ""


@dataclass(frozen=True, slots=True)
class Reading:
    rule: Rule
    slots: Slots


def read(phrase: Phrase, rules: Iterable[Rule]) -> list[Reading]:
    """Every reading of one command, the likeliest first."""
    readings: list[Reading] = []
    rules = tuple(rules)
    for wording in _wordings(phrase):
        for rule in rules:
            for pattern in rule.patterns:
                for slots in islice(matches(pattern, wording), _READINGS_OF_A_PATTERN):
                    reading = Reading(rule, slots)
                    if reading not in readings and not _cuts_text(slots, wording, phrase):
                        readings.append(reading)
    return readings


def _cuts_text(slots: Slots, wording: Phrase, phrase: Phrase) -> bool:
    """In "type do this for me", the courtesy is part of the text."""
    text = slots.get("text")
    runs_to_end = text is not None and text.tokens[-1] is wording.tokens[-1] and not text.quoted
    return runs_to_end and phrase[len(wording) :].said not in ("", "please")


def _wordings(phrase: Phrase) -> list[Phrase]:
    """A final "please" is nearly always courtesy. A final "now" may belong to "Buy now"."""
    wordings = [phrase]
    while shorter := before("<courtesy>|<closing>", wordings[-1]):
        wordings.append(shorter.marked(phrase.mark.strip("?")))
    polite = [one for one in wordings[:-1] if _ends_politely(one)]
    plain = wordings[wordings.index(polite[-1]) + 1 :] if polite else wordings
    return plain + [one for one in wordings if one not in plain]


def _ends_politely(phrase: Phrase) -> bool:
    thanked = before("<thanks>", phrase)
    return before("<courtesy>", phrase) is not None or bool(thanked and thanked.mark)
