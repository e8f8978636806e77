"""Parse, ground and decide in one pure step."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from cdpagent.core.actions import Type
from cdpagent.core.principal import Principal
from cdpagent.language import intents
from cdpagent.language.en import values
from cdpagent.language.en.grammar import GRAMMAR
from cdpagent.language.mood import sets_a_condition
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct.decide import TIE, Decision, HandOver, Refuse, decide, ranked
from cdpagent.planners.direct.evidence import Candidate, Certainty, Evidence, Move, weaker
from cdpagent.planners.direct.ground.chains import Chains, TooInvolved
from cdpagent.planners.direct.ground.purposes import is_for_prose
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.run_ons import as_orders, punctuated
from cdpagent.safety.classify import Risk, classify

_MOST_ALTERNATIVES = 3


def understand(
    phrase: Phrase,
    scene: Scene,
    *,
    has_model: bool = False,
    doubtful: Collection[str] = (),
    alternatives: Sequence[str] = (),
    grammar: Sequence[intents.Rule] = GRAMMAR,
) -> Decision:
    """What to do about the first command of these words.

    `doubtful` holds the words that the recogniser was unsure of, and `alternatives` its other
    transcripts. Those never act unasked.
    """
    chains = Chains(scene, grammar)
    try:
        found = [_as_heard(one, doubtful) for one in chains.candidates(phrase)]
    except TooInvolved as why:
        return Decision(phrase, (), (), HandOver() if has_model else Refuse(str(why)))
    if _may_run_on(found) and (parted := punctuated(phrase, scene.index)):
        apart = [_as_heard(one, doubtful) for one in _unless_involved(chains, parted)]
        for best in filter(_fills_several, ranked(apart)[:1]):
            # "Street Old City Road" may be either. A second verb leaves no doubt.
            is_plain = phrase.words[0] in values.ENTERING
            whole = [one for one in ranked(found)[:1] if one.certainty is Certainty.SURE]
            found = [best, *(replace(one, cost=best.cost) for one in whole if not is_plain)]
            phrase = parted
    is_unsure = all(one.certainty > Certainty.LOOSE for one in found)
    if is_unsure and (orders := as_orders(phrase, scene.index)):
        apart = [_as_heard(one, doubtful) for one in _unless_involved(chains, orders)]
        for best in filter(_fills_several, ranked(apart)[:1]):
            found, phrase = [best], orders
    is_lost = all(one.certainty > Certainty.LOOSE or one.objection for one in found)
    if is_lost and not any(map(is_checked_when_typed, found)):
        for other in alternatives[:_MOST_ALTERNATIVES]:
            sure = (
                one
                for one in _unless_involved(Chains(scene, grammar), Phrase.of(other))
                if one.certainty is Certainty.SURE
            )
            found += [_misheard(one) for one in sure if not one.objection and one.moves[0].action]
    if sets_a_condition(phrase):  # to offer the command without it would drop the condition
        found = [one for one in found if one.certainty < Certainty.NONE]
    return judged(phrase, chains.readings(phrase), found, scene, has_model=has_model)


def _may_run_on(found: list[Candidate]) -> bool:
    """A message may well mention the form's other fields."""
    best = min(found, key=lambda one: one.score, default=None)
    if best is None or best.certainty is not Certainty.SURE:
        return True
    return all(
        isinstance(one.action, Type) and one.control and not is_for_prose(one.control)
        for one in best.moves
    )


def _fills_several(candidate: Candidate) -> bool:
    is_whole = candidate.certainty < Certainty.NONE and not candidate.objection
    sets = all(isinstance(one.intent, intents.SetValue) for one in candidate.moves)
    return is_whole and sets and bool(candidate.rest or candidate.moves[1:])


def _unless_involved(chains: Chains, phrase: Phrase) -> list[Candidate]:
    try:
        return chains.candidates(phrase)
    except TooInvolved:
        return []


def judged(
    phrase: Phrase,
    readings: Sequence[intents.Reading],
    candidates: Sequence[Candidate],
    scene: Scene,
    *,
    has_model: bool,
) -> Decision:
    def risk_of(move: Move) -> Risk:
        control, action = move.control, move.action
        if move.is_idle:
            return Risk.HARMLESS
        if isinstance(move.intent, intents.Search) and move.intent.where == "site":
            return Risk.HARMLESS if control else Risk.UNKNOWN  # with no box, it leaves for the web
        if isinstance(move.intent, intents.Edit) and move.intent.op != "select":
            return Risk.REVERSIBLE
        if action:
            return classify(action, scene.index.view, Principal.PERSON).risk
        if control and control.held and control.is_verb:
            return Risk.UNKNOWN
        is_reading = isinstance(move.intent, intents.Report | intents.Locate)
        return Risk.REVERSIBLE if control and not is_reading else Risk.HARMLESS

    best_first = ranked(candidates)
    if best_first and (_is_value_in_doubt(best_first[0]) or _is_only_unclear(best_first[0])):
        # A model hears no better, and the doubt makes no other reading of the words likelier.
        ahead = [one for one in best_first if one.score <= best_first[0].score + TIE]
        return Decision(phrase, readings, best_first, decide(ahead, risk_of))
    return Decision(phrase, readings, best_first, decide(best_first, risk_of, has_model=has_model))


def is_checked_when_typed(candidate: Candidate) -> bool:
    """Whether its performer will ask the only question that it raises."""
    return _is_value_in_doubt(candidate) and all(
        isinstance(move.intent, intents.SetValue) and isinstance(move.action, Type)
        for move in candidate.moves
    )


def _is_value_in_doubt(candidate: Candidate) -> bool:
    """Whether all that keeps it from acting is how a value was heard."""
    values = {token for move in candidate.moves for token in getattr(move.intent, "text", ())}
    weak = {pair for pair in candidate.clues.items() if pair[1].certainty > Certainty.LOOSE}
    only_values = all(token in values and clue is Evidence.MISHEARD for token, clue in weak)
    return bool(weak) and only_values and not (candidate.objection or candidate.reading.doubt)


def _is_only_unclear(candidate: Candidate) -> bool:
    """Whether it would be sure, had each of its words been heard well."""
    weak = {one for one in candidate.clues.values() if one.certainty > Certainty.SURE}
    return weak == {Evidence.UNCLEAR} and not (candidate.objection or candidate.reading.doubt)


def _as_heard(candidate: Candidate, doubtful: Collection[str]) -> Candidate:
    """An unsure word that fits the page is a loose match. In a value, nothing bears it out."""
    unsure = [token for token in candidate.reading.phrase if token.text.casefold() in doubtful]
    if not unsure:
        return candidate
    is_entered = any(
        isinstance(move.intent, intents.SetValue | intents.Search)
        and move.control
        and "secret" not in move.control.element.states
        for move in candidate.moves
    )
    clues = dict(candidate.clues)
    for token in unsure:
        clue = clues.get(token, Evidence.GRAMMAR)
        is_value = clue is Evidence.LITERAL and is_entered
        names_item = clue is Evidence.CONTEXT  # Maria's post, or Mario's?
        is_weighty = is_value or names_item
        clues[token] = weaker(clue, Evidence.MISHEARD if is_weighty else Evidence.UNCLEAR)
    return replace(candidate, clues=clues)


def _misheard(candidate: Candidate) -> Candidate:
    return replace(candidate, clues=dict.fromkeys(candidate.reading.phrase, Evidence.MISHEARD))
