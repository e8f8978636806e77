"""From the candidates to a verdict. Pure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from cdpagent.language.intents import Inquire, Read, Reading, SetValue
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct.evidence import Candidate, Certainty, Evidence, Move
from cdpagent.safety.classify import Risk

TIE = 0.12
_TIE_OF_GUESSES = 0.45
_FARTHEST = 2.0  # loose matches add up to a guess
_NEAR = 0.35
_NOT_OF_A_LABEL = {Evidence.GRAMMAR, Evidence.POLITENESS, Evidence.LITERAL, Evidence.CONTEXT}


@dataclass(frozen=True, slots=True)
class Act:
    candidate: Candidate


@dataclass(frozen=True, slots=True)
class Confirm:
    candidate: Candidate


@dataclass(frozen=True, slots=True)
class Choose:
    candidates: tuple[Candidate, ...]


@dataclass(frozen=True, slots=True)
class HandOver:
    pass


@dataclass(frozen=True, slots=True)
class Refuse:
    """With no reason, nothing on the page fits the words."""

    reason: str = ""


Verdict = Act | Confirm | Choose | HandOver | Refuse


@dataclass(frozen=True, slots=True)
class Decision:
    """With its candidates, the likeliest first."""

    phrase: Phrase
    readings: Sequence[Reading]
    candidates: Sequence[Candidate]
    verdict: Verdict


def ranked(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The likeliest for each effect. Ties keep the page's order, not the grammar's.

    A loose match is borne out by a sure reading that comes to the same, as "submit" is for the
    form's own "Submit changes".
    """
    best: dict[object, Candidate] = {}
    for one in sorted(candidates, key=_rank):
        first = best.setdefault(one.effect, one)
        is_sure = one.certainty is Certainty.SURE and not one.reading.doubt
        if is_sure and first.certainty is Certainty.LOOSE and one.score <= first.score + _NEAR:
            best[one.effect] = replace(one, cost=one.cost + first.score - one.score)
    return list(best.values())


def _rank(one: Candidate) -> tuple[object, ...]:
    refs = [move.control.element.ref if move.control else 0 for move in one.moves]
    return round(one.score, 3), one.certainty, one.reading.doubt, refs, len(one.rest), one.objection


def decide(
    candidates: Sequence[Candidate], risk_of: Callable[[Move], Risk], *, has_model: bool = False
) -> Verdict:
    """Takes them `ranked`. With a model, whatever is not wholly understood is handed over."""
    if not candidates:
        return HandOver() if has_model else Refuse()
    best = candidates[0]
    margin = TIE if best.certainty <= Certainty.LOOSE else _TIE_OF_GUESSES
    close = [one for one in candidates if one.score <= best.score + margin]
    rivals: list[Candidate] = []
    for one in close:
        if not one.objection and not any(_start_alike(one, other) for other in rivals):
            rivals.append(one)
    if best.objection and not (rivals and rivals[0].score <= best.score + TIE):
        return HandOver() if has_model else Refuse(best.objection)
    only_answers = all(isinstance(move.intent, Inquire | Read) for move in rivals[0].moves)
    if rivals[1:] and not only_answers:  # an answer risks nothing
        # If the words only name a label that stands several times, a model cannot tell either.
        only_label = all(
            set(one.clues.values()) <= {Evidence.LABEL, Evidence.GRAMMAR} for one in rivals
        )
        return HandOver() if has_model and (not only_label or best.rest) else Choose(tuple(rivals))
    if _may_act(rivals[0], risk_of):
        return Act(rivals[0])
    return HandOver() if has_model else Confirm(rivals[0])


def _start_alike(one: Candidate, other: Candidate) -> bool:
    """Whether they differ only in how much they leave for later, which is nothing to ask about."""
    short, long = sorted((one, other), key=lambda each: len(each.moves))
    is_start = all(a.effect == b.effect for a, b in zip(short.moves, long.moves, strict=False))
    return is_start and (bool(short.rest) or len(short.moves) == len(long.moves))


def _is_far_fetched(candidate: Candidate) -> bool:
    """Whether it has only a related word for its control, and nothing to single out an item."""
    clues = set(candidate.clues.values())
    target = getattr(candidate.reading.intent, "target", None)
    is_in_item = all(
        one.control and one.control.place.item and not isinstance(one.intent, SetValue)
        for one in candidate.moves
    )
    names_item = is_in_item and (Evidence.CONTEXT in clues or bool(target and target.position))
    is_doubled = list(candidate.clues.values()).count(Evidence.RELATED) > 1
    return clues - _NOT_OF_A_LABEL == {Evidence.RELATED} and (is_doubled or not names_item)


def _may_act(candidate: Candidate, risk_of: Callable[[Move], Risk]) -> bool:
    is_tentative = candidate.reading.doubt == "tentative"
    if candidate.certainty is Certainty.SURE and not is_tentative:
        return True
    if candidate.certainty > (Certainty.SURE if is_tentative else Certainty.LOOSE):
        return False
    if candidate.score > _FARTHEST or _is_far_fetched(candidate):
        return False
    return max(map(risk_of, candidate.moves)) <= (
        Risk.HARMLESS if is_tentative else Risk.REVERSIBLE
    )
