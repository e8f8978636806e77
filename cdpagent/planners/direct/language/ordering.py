"""Commands that are said in another order than they are done: "click Save after ticking Red"."""

from collections.abc import Iterator

from cdpagent.planners.direct.language.pattern import matches
from cdpagent.planners.direct.language.phrase import Phrase, Token

_VERBS = {
    "clicking": "click",
    "pressing": "press",
    "hitting": "hit",
    "ticking": "tick",
    "checking": "check",
    "selecting": "select",
    "choosing": "choose",
    "typing": "type",
    "entering": "enter",
    "filling": "fill",
    "setting": "set",
    "opening": "open",
    "submitting": "submit",
    "saving": "save",
}
_ORDERS = (
    "{first} before {then}",
    "{then} after [you] {first}",
    "after [you] {first} {then}",
    "before [you] {then} {first}",
)
_LONGEST = 60


def in_order(utterance: Phrase) -> Iterator[tuple[Phrase, Phrase]]:
    """Each way to take it as one command and then another."""
    if len(utterance) > _LONGEST or {"before", "after"}.isdisjoint(utterance.words):
        return
    for pattern in _ORDERS:
        for found in matches(pattern, utterance):
            first, then = found["first"], found["then"]
            lead, last = (
                (first, then) if pattern.index("first") < pattern.index("then") else (then, first)
            )
            is_opened = not pattern.startswith("{")
            aside = lead if is_opened else last
            is_command = aside.first in _VERBS or "you" in utterance.words
            if is_command and (lead.mark or not is_opened):
                yield _as_command(first), _as_command(then)


def without_numbering(utterance: Phrase) -> Phrase:
    """ "1. Tick Red. 2. Press Save." is "then Tick Red. then Press Save."."""
    tokens, number = list(utterance.tokens), 1
    for at, token in enumerate(tokens[:-1]):
        starts_step = at == 0 or (number > 1 and (tokens[at - 1].mark or "\n" in token.gap))
        if starts_step and token.text + token.mark in (f"{number}.", f"{number})"):
            tokens[at], number = Token("then", "then"), number + 1
    return Phrase(tuple(tokens)) if number > 2 else utterance


def _as_command(phrase: Phrase) -> Phrase:
    verb = _VERBS.get(phrase.first)
    return (Phrase.of(verb) + phrase[1:] if verb else phrase).marked("")
