"""Scores the replies that fit the moment against the sound: numbers, options, yes and no.

Each reply's chance is multiplied by a prior, and what is left goes to all other words. It blocks.
"""

from __future__ import annotations

import math
import zlib
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from cdpagent.core.transcript import Transcript, plain_words
from cdpagent.speech.expectation import Expectation

if TYPE_CHECKING:
    from cdpagent.speech.stt.whisper import Decoding

Shares = Mapping[str, float]
"""Of each reply, by its first spelling. They add up to less than 1."""

_PRIOR = 20.0  # at least
_PRIORS = 150.0  # shared among them: one of two is likelier than one of twenty
_BEYOND_DOUBT = 0.95
_MOST_LONG = 3
_MOST_HINTED = 20
_UNLIKELY = 1e-3
_INDEPENDENCE = 0.6  # of two models: 0.5 if they always erred alike, 1 if only by chance


def hints(expected: Expectation) -> list[str]:
    """Shuffled, since a model that has read "one, two, three" waits for the next number.

    With consent among the replies there are none: nothing may lean the model towards it.
    """
    if any(expected.consents(reply[0]) for reply in expected.replies):
        return []
    first = (reply[-1] for reply in expected.replies[:_MOST_HINTED])
    return sorted(first, key=lambda text: zlib.crc32(text.encode()))


def named(heard: Transcript, expected: Expectation) -> str | None:
    """The reply that these words are a spelling of."""
    said = plain_words(heard.text)
    return next((one[0] for one in expected.replies if said in map(plain_words, one)), None)


def shares(decoding: Decoding, own: Transcript, expected: Expectation, is_known: bool) -> Shares:
    """`own` is what the model wrote. If that `is_known` too, as a command is, it gets the prior."""
    own_chance = math.prod(word.confidence for word in own.words)
    own_reply = named(own, expected)
    possible = _possible(plain_words(own.text), expected.replies)
    chances = _chances(decoding, possible, thorough=not own_reply or own_chance < _BEYOND_DOUBT)
    if own_reply:
        chances[own_reply] = max(chances[own_reply], own_chance)
    if not chances:
        return {}
    prior = max(_PRIOR, _PRIORS / len(expected.replies))
    others = max(0.0, 1 - sum(chances.values()))
    if is_known and not own_reply:
        others += (prior - 1) * own_chance
    total = prior * sum(chances.values()) + others
    return {reply: prior * chance / total for reply, chance in chances.items()}


def pooled(first: Shares, second: Shares) -> Shares:
    """Each model errs in its own way, so a reply must fit the sound for both."""

    def joint(one: float, other: float) -> float:
        return math.pow(max(one, _UNLIKELY) * max(other, _UNLIKELY), _INDEPENDENCE)

    weights = {reply: joint(first[reply], second[reply]) for reply in first if reply in second}
    total = sum(weights.values()) + joint(1 - sum(first.values()), 1 - sum(second.values()))
    return {reply: weight / total for reply, weight in weights.items()}


def _possible(said: list[str], replies: Sequence[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Only a beginning is scored. "Yes, sir" goes on after a reply, so it is neither yes nor no."""
    forms = {reply: [plain_words(spelling) for spelling in reply] for reply in replies}
    begun = (len(one) for own in forms.values() for one in own if said[:-1][: len(one)] == one)
    shortest = max(len(said) - 1, max(begun, default=0) + 1)
    return [reply for reply, own in forms.items() if said in own or len(own[-1]) >= shortest]


def _chances(
    decoding: Decoding, replies: Sequence[tuple[str, ...]], *, thorough: bool
) -> dict[str, float]:
    """Of each reply, in all its spellings. Of those longer than a token, only a few are scored."""
    chances = {reply[0]: 0.0 for reply in replies}
    long: list[tuple[float, str, str]] = []
    for reply in replies:
        for text in {form for one in reply for form in (one, one.lower(), one.capitalize())}:
            chance, whole = decoding.chance_to_begin(text)
            if whole:
                chances[reply[0]] += chance
            elif thorough and chance > _UNLIKELY:
                long.append((chance, text, reply[0]))
    for _, text, name in sorted(long, reverse=True)[:_MOST_LONG]:
        chances[name] += decoding.chance(text)
    return chances
