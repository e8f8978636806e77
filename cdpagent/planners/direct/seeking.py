"""Looking further: for rows that are not drawn, plain text, and what the pointer reveals."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace

from cdpagent.core.actions import Hover, Scroll, ScrollTo
from cdpagent.core.view import Text
from cdpagent.language import intents
from cdpagent.language.en import say
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.parse import has_verb
from cdpagent.language.terms import Role, Target, Term
from cdpagent.planners.direct.decide import Act, Choose, Decision
from cdpagent.planners.direct.evidence import Certainty, certainty_of
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.ground.selection import select
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.roles import is_disclosure
from cdpagent.planners.direct.wording import called

Decided = tuple[Decision, Scene]
Decide = Callable[[], Awaitable[Decided]]

_SCROLLS_TO_END = 3  # rows of unknown height move the end as they are drawn
_MOST_TEXTS = 2
_NEAR = 0.5
_POINTING = ("click", "open", "double", "right", "hover")


async def look_further(job: Job, decided: Decided, decide: Decide) -> Decided:
    """Takes harmless steps that may bring the target into view, and decides again after each."""
    for _ in range(_SCROLLS_TO_END):
        if not (scroll := _scroll_to_count(decided[0])):
            break
        await job.attempt(scroll, say.DOING["scroll_to"][0])
        decided = await decide()
    if job.is_guarded:  # a word that was not understood may be a password
        return decided
    for text in await asyncio.to_thread(_texts_to_seek, *decided):
        if (await job.attempt(ScrollTo(text=text), say.DOING["scroll_to"][0])).ok:
            decided = await decide()
            if _is_found(decided[0]):
                break
    row = may_show_more(*decided) or await asyncio.to_thread(_row_to_point_at, *decided)
    if row and "covered" not in row.element.states:
        doing = say.DOING["hover"][0].format(name=called(row.element))
        await job.attempt(Hover(ref=row.element.ref), doing)
        decided = await decide()
    return decided


def may_show_more(decision: Decision, scene: Scene) -> Control | None:
    """A stand-in for a button that its row may show under the pointer.

    That is the box which "remove X" would untick, or the row which "click Y in X" would open.
    """
    verdict = decision.verdict
    if not isinstance(verdict, Act):
        return None
    move = verdict.candidate.moves[0]
    if not (move.control and move.control.place.item and scene.index.view.reveals):
        return None
    is_off = isinstance(move.intent, intents.Toggle) and move.intent.setting and not move.intent.on
    opens = isinstance(move.intent, intents.Activate) and move.intent.how == "expand"
    is_a_way_in = opens and bool(verdict.candidate.rest) and not is_disclosure(move.control.element)
    return move.control if is_off or is_a_way_in else None


def _is_found(decision: Decision) -> bool:
    best = decision.candidates[0] if decision.candidates else None
    is_sure = best is not None and best.certainty is Certainty.SURE
    return isinstance(decision.verdict, Act) or (is_sure and isinstance(decision.verdict, Choose))


def _scroll_to_count(decision: Decision) -> Scroll | None:
    """To the end that a position counts from."""
    best = decision.candidates[0] if decision.candidates else None
    if best is None or best.objection != say.LIST_IS_PARTIAL:
        return None
    target = getattr(best.reading.intent, "target", None)
    control = best.moves[0].control if best.moves else None
    if not (target and control and target.position) or target.compares:
        return None
    if ("below" if target.position < 0 else "above") not in control.element.undrawn:
        return None
    return Scroll(direction="bottom" if target.position < 0 else "top", ref=control.element.ref)


def _commands(decision: Decision) -> list[intents.Targeted]:
    readings = sorted(decision.readings, key=lambda one: one.cost)
    return [
        one.intent
        for one in readings
        if isinstance(one.intent, intents.Targeted) and one.intent.target and has_verb(one)
    ]


def _names(target: Target, *, skip: int) -> Iterator[str]:
    """Each run of words that may name a thing, with and without the nouns at its end."""
    runs: list[list[Term]] = [[]]
    for term in target.terms[skip:]:
        if term.role in (Role.NAME, Role.NOUN) and term.tokens[0].at >= 0:
            runs[-1].append(term)
        else:
            runs.append([])
    for run in reversed(runs):
        while any(one.role is Role.NAME for one in run):
            yield " ".join(dict.fromkeys(token.text for one in run for token in one.tokens))
            if run[-1].role is not Role.NOUN:
                break
            run = run[:-1]


def _texts_to_seek(decision: Decision, scene: Scene) -> list[str]:
    """Names that stand on the page as plain text, or else may be in rows that are not drawn."""
    view = scene.index.view
    best = decision.candidates[0] if decision.candidates else None
    if _is_found(decision) or (best and best.objection and best.certainty is Certainty.SURE):
        return []
    counted = getattr(best.reading.intent, "target", None) if best else None
    if counted and counted.position and best and best.certainty < Certainty.NONE:
        return []  # "the last row" is no text
    plain = {words(one.text) for one in view.root.walk() if isinstance(one, Text)}
    is_lost = best is None or best.certainty > Certainty.LOOSE
    shown, unseen = [], []
    for intent in _commands(decision):
        how = intent.how if isinstance(intent, intents.Activate) else ""
        points = how in _POINTING or isinstance(intent, intents.Drag)
        points |= how == "say" and view.reveals
        for target in filter(None, (intent.target, getattr(intent, "place", None))):
            for name in _names(target, skip=how == "say"):
                if words(name) not in plain:
                    unseen.append(name)
                elif points and is_lost:
                    shown.append(name)
    if view.partial:
        drawn = f" {' '.join(words(view.root.text))} "
        shown += [name for name in unseen if f" {' '.join(words(name))} " not in drawn]
    return list(dict.fromkeys(shown))[:_MOST_TEXTS]


def _row_to_point_at(decision: Decision, scene: Scene) -> Control | None:
    """The item of "pin the holiday plan", whose Pin may show only under the pointer."""
    is_lost = all(one.certainty > Certainty.LOOSE for one in decision.candidates[:1])
    if not (is_lost and scene.index.view.reveals):
        return None
    for intent in _commands(decision):
        if not (isinstance(intent, intents.Activate) and intent.target):
            continue
        if intent.target.previous and scene.subject and scene.subject.place.item:
            return scene.subject
        terms = intent.target.terms
        verb = 2 if terms[2:] and terms[1].words[0] in vocabulary.VERBS else 1  # "quick edit"
        place = terms[verb:] if intent.how == "say" else tuple(one for one in terms if one.relation)
        if place[1:] and place[-1].words[0] in vocabulary.PARTICLES:  # "move Figs up"
            place = place[:-1]
        if not (any(one.role is Role.NAME for one in place) or intent.target.position):
            continue
        found = select(
            scene, replace(intent.target, terms=place), "open", lambda one: one.is_itself
        )
        sure = [
            one
            for one in found
            if certainty_of(one.clues) <= Certainty.LOOSE and one.controls and not one.objection
        ]
        best = min((one.cost for one in sure), default=0)
        rows = [one.controls[0] for one in sure if one.cost <= best + _NEAR]
        if rows and len({one.place.item or one for one in rows}) == 1:
            return rows[0]
    return None
