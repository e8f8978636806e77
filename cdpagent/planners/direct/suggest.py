"""For words that were not understood, offers the moves that are nearest to them in meaning.

Pure, given the measure of nearness. Nothing that it finds is ever done unasked.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import mean

from cdpagent.core.actions import Check, Click
from cdpagent.language import intents
from cdpagent.language.en import macros
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.mood import clauses, ends_in_command, is_request, is_story, sets_a_condition
from cdpagent.language.parse import first_word
from cdpagent.language.phrase import Phrase
from cdpagent.language.replies import is_only_a_reply
from cdpagent.language.terms import Role
from cdpagent.planners.direct import answers, passages, roles
from cdpagent.planners.direct.decide import Act, Choose, Confirm, Decision, Refuse
from cdpagent.planners.direct.evidence import Candidate, Certainty, Evidence, Move
from cdpagent.planners.direct.ground.possibilities import Possibility, possibilities
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.ground.variants import are_opposed

Nearness = Callable[[Sequence[tuple[str, str]]], Sequence[float]]
"""The cosine of each pair of texts. It gives none if it cannot tell."""

_Scored = list[tuple[float, Possibility]]

# Cosines, set on the utterances in benchmarks/utterance_set.
_LEAST = 0.22
_LEAST_FOR_A_VERB = 0.33  # a lone "Cancel" or "Send" is somewhat near to any sentence
_MARGIN = 0.18
_TAKES_THE_VALUE = 0.17
_STANDS_OUT = 0.06

_OFFERED = 5
_PLAIN = 6  # words. A guess at a command as short as this is seldom bettered.
_MOST_WORDS = 30
_MOST_COMPARED = 300


def with_suggestions(
    decision: Decision, scene: Scene, nearness: Nearness, *, may_type: bool = True
) -> Decision:
    """The same decision if the words were understood, are no request, or are near to nothing."""
    phrase = decision.phrase
    is_long = len(phrase) > _MOST_WORDS or macros.THEN in phrase.words[1:-1]  # several steps
    if is_long or not _is_lost(decision, scene) or _is_about_a_field(decision, scene):
        return decision
    if not first_word(phrase) or is_only_a_reply(phrase.text):
        return decision
    found = [
        one
        for one in possibilities(phrase, scene)
        if not one.value or (may_type and len(phrase) - len(one.value) > 1)
    ]
    if is_story(phrase):  # it may still give a form a fact: "she was born in 1921"
        found = [one for one in found if one.value]
    if phrase.words[0] in vocabulary.CONDITIONS:
        return decision
    if sets_a_condition(phrase):  # only a setting can keep one: "warn me when it freezes"
        found = [
            one
            for one in found
            if not _is_press(one.move) and one.move.control and not one.move.control.held
        ]
    declines = any(isinstance(one.intent, intents.Decline) for one in decision.readings)
    if declines and not (ends_in_command(phrase) or words(phrase.text)[0] in vocabulary.SUBJECTS):
        found = [one for one in found if _turns_off(one.move) and _shares_a_word(phrase, one)]
    verb = words(first_word(phrase))
    if vocabulary.SWEEPING.intersection(phrase.words):  # "all" never becomes one
        found = [
            one
            for one in found
            if not _is_press(one.move) or vocabulary.SWEEPING.intersection(words(one.label))
        ]
    found = [
        one
        for one in found
        if not any(are_opposed(a, b) for a in verb for b in words(one.label)[:1])
        if vocabulary.HANDLING.isdisjoint(verb) or not _only_points(one.move)
    ]
    is_joined = macros.AND in phrase.words
    own = [one for one in found if _starts_with(one.move, verb)]
    if not is_joined and any(one.move.control and one.move.control.repeated for one in own):
        found = own  # the page's own verb is not swapped for another
    scored = _scored([phrase, *clauses(phrase)], _likeliest(phrase, found), nearness)
    whole, *parts = map(_near_enough, scored)
    guesses = _guesses(decision)
    guessed = {move.control for one in guesses for move in one.moves}
    together = _one_for_each(parts)
    if together and _is_press(together[-1]) and not is_joined:
        together = ()
    if not together and (not whole or whole[0][1].move.control in guessed):
        return decision
    plans: list[tuple[Move, ...]] = [
        (one.move,) for _, one in whole[:_OFFERED] if one.move.control not in guessed
    ]
    if together:
        plans.insert(0 if is_joined else 1, together)
    reading = intents.Reading(intents.Intent(), phrase)
    clues = dict.fromkeys(phrase, Evidence.MEANING)
    near = [Candidate(moves, clues, reading=reading) for moves in plans]
    # The grammar's guesses come first, as they rest on words that the page has.
    offered = list({one.effect: one for one in (*guesses[:2], *near)}.values())[:_OFFERED]
    verdict = Choose(tuple(offered)) if offered[1:] else Confirm(offered[0])
    return replace(decision, candidates=[*offered, *decision.candidates], verdict=verdict)


def _guesses(decision: Decision) -> Sequence[Candidate]:
    """Without any that would change nothing: words that it cannot place may ask for the reverse."""
    verdict = decision.verdict
    found = verdict.candidates if isinstance(verdict, Choose) else ()
    found = (verdict.candidate,) if isinstance(verdict, Confirm) else found
    if isinstance(verdict, Refuse):  # the part that was not understood may belong to a text
        sure = (one for one in decision.candidates if one.certainty is Certainty.SURE)
        found = tuple(one for one in sure if not one.objection)[:1]
    return [one for one in found if not (one.moves and all(move.is_idle for move in one.moves))]


def _is_lost(decision: Decision, scene: Scene) -> bool:
    """Also where the words were taken for a refusal, or for a question but are a request."""
    verdict, best = decision.verdict, next(iter(decision.candidates), None)
    if best is None:
        return verdict == Refuse()
    if isinstance(verdict, Refuse):
        return bool(best.moves and best.reading.rest)  # only the start was understood
    if not isinstance(verdict, Act):
        is_guessed = {Evidence.MENTION, Evidence.ASSUMED, Evidence.NONE} & {*best.clues.values()}
        return best.certainty is Certainty.NONE or (
            bool(is_guessed) and len(decision.phrase) > _PLAIN
        )
    intent = best.reading.intent
    if isinstance(intent, intents.Read) and intent.part == "answer" and not best.rest:
        return ends_in_command(decision.phrase) or (
            is_request(decision.phrase[:3])
            and not answers.closest(passages.passages(scene.index), intent.text.text)
        )
    return isinstance(intent, intents.Decline) and not best.rest


def _is_about_a_field(decision: Decision, scene: Scene) -> bool:
    """As "the message is confusing" is: it names a field, and the rest is no value for it."""
    fields = {one.words for one in scene.index.controls if roles.takes_text(one.element)}
    stated = (
        one.intent.target
        for one in decision.readings
        if isinstance(one.intent, intents.SetValue) and one.intent.how == "state" and not one.rest
    )
    return any(
        tuple(term.words[0] for term in target.terms if term.role is not Role.GRAMMAR) in fields
        for target in stated
        if target
    )


def _starts_with(move: Move, verb: tuple[str, ...]) -> bool:
    control = move.control
    return control is not None and control.is_verb and control.words[:1] == verb


def _only_points(move: Move) -> bool:
    control = move.control
    return control is not None and (
        control.selects_row or (_is_press(move) and not control.is_verb)
    )


def _is_press(move: Move) -> bool:
    return isinstance(move.action, Click)


def _turns_off(move: Move) -> bool:
    return isinstance(move.action, Check) and not move.action.checked


def _shares_a_word(phrase: Phrase, possibility: Possibility) -> bool:
    shared = set(words(phrase.text)).intersection(words(possibility.description))
    return not shared <= vocabulary.GRAMMAR


def _likeliest(phrase: Phrase, found: list[Possibility]) -> list[Possibility]:
    """On a large page, those that share a word with the phrase and then those in view."""

    def is_remote(one: Possibility) -> tuple[bool, bool]:
        control = one.move.control
        return not _shares_a_word(phrase, one), not (control and control.element.in_view)

    return sorted(found, key=is_remote)[:_MOST_COMPARED]


def _scored(phrases: list[Phrase], found: list[Possibility], nearness: Nearness) -> list[_Scored]:
    """For each phrase, how near each possibility is whose value it holds."""
    suited = [[one for one in found if set(one.value) <= set(said)] for said in phrases]
    pairs = [
        (" ".join(word.text for word in said if word not in one.value.tokens), one.description)
        for said, some in zip(phrases, suited, strict=True)
        for one in some
    ]
    cosines = iter(nearness(pairs) if pairs else ())
    return [
        [
            (cosine + _TAKES_THE_VALUE * bool(one.value), one)
            for one, cosine in zip(some, cosines, strict=False)
        ]
        for some in suited
    ]


def _near_enough(scored: _Scored) -> _Scored:
    """A button that each item has must stand out: a guess at the verb is no guess at the item."""
    twins: dict[tuple[str, str], list[float]] = {}
    for score, one in scored:
        twins.setdefault((one.label, one.value.text), []).append(score)
    usual = {key: mean(scores) for key, scores in twins.items() if scores[2:]}
    least = max([_LEAST, *(score - _MARGIN for score, _ in scored)])
    kept = [
        (score, one)
        for score, one in scored
        if score >= max(least, usual.get((one.label, one.value.text), 0) + _STANDS_OUT)
        if score >= _LEAST_FOR_A_VERB or one.about or " " in one.label or not _is_press(one.move)
    ]
    return sorted(kept, key=lambda pair: -pair[0])


def _one_for_each(parts: list[_Scored]) -> tuple[Move, ...]:
    """Where each clause is near to another field. A press may leave the page, so it comes last."""
    if not parts or not all(parts):
        return ()
    moves = tuple(part[0][1].move for part in parts)
    fields = {move.control.element for move in moves if move.control}
    only_sets = not any(map(_is_press, moves[:-1]))
    return moves if only_sets and len(fields) == len(moves) else ()
