"""The second move: confirming a guess, or offering numbered candidates."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from cdpagent.core.results import Question
from cdpagent.core.view import HIDDEN
from cdpagent.language import intents
from cdpagent.language.en import editing, macros, say, slots
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.parse import amend, bare, has_verb
from cdpagent.language.phrase import Phrase
from cdpagent.language.replies import is_refusal, is_yes
from cdpagent.language.spelling import characters_in, folded, spells
from cdpagent.language.template import ends_of, template
from cdpagent.planners.direct import wording
from cdpagent.planners.direct.decide import Act, Choose, Confirm, ranked
from cdpagent.planners.direct.errands import Errand
from cdpagent.planners.direct.evidence import Candidate, Certainty, Evidence, Move
from cdpagent.planners.direct.ground.readings import ground
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.job import Declined, Job, NewCommand
from cdpagent.planners.direct.understand import understand

_OFFERED = 9
_TRIES = 3


async def confirm(job: Job, candidate: Candidate, scene: Scene, preface: str) -> Candidate:
    """The candidate, or what the reply makes of it. Raises Declined or NewCommand."""
    text = f"{preface} {_guess(job, candidate)}".strip()
    reply = await _ask(job, Question(text, say.YES_NO, confirmation=True, guess=True), [candidate])
    if is_yes(reply):
        return candidate
    said = bare(Phrase.of(reply))
    if is_refusal(reply) or not said:
        raise Declined
    corrected = max(ends_of(macros.CORRECTING, said) - {len(said)}, default=0)
    found = await asyncio.to_thread(_amended, candidate, said[corrected:], scene)
    if spelt := await asyncio.to_thread(_respelled, [candidate], reply, scene):
        return spelt
    await unless_a_command(job, reply, scene)
    if len(found) == 1 and (corrected or not isinstance(candidate.reading.intent, intents.Search)):
        return found[0]
    raise Declined


def _guess(job: Job, candidate: Candidate) -> str:
    move = candidate.moves[0]
    intent = move.intent
    is_discreet = job.is_guarded
    if isinstance(intent, intents.Search) and intent.where == "name":
        return say.SEARCH_THE_WEB.format(words=say.THAT if is_discreet else say.quoted(move.value))
    text: Phrase = getattr(intent, "text", Phrase())
    is_described = any(candidate.clues.get(token) is Evidence.ASSUMED for token in text)
    is_described &= not isinstance(candidate.reading.intent, intents.Describe)
    if isinstance(intent, intents.SetValue) and is_described and move.control and not is_discreet:
        return say.TYPE_THE_WORDS.format(
            value=say.quoted(move.value), name=wording.name_of(move.control)
        )
    what = wording.order(_discreetly(job, candidate))
    if getattr(intent, "op", "") == "replace" and not (
        is_discreet or say.quoted(move.value) in what
    ):
        what = editing.WITH_ITS_TEXT.format(order=what, new=say.quoted(move.value))
    return say.DID_YOU_MEAN.format(what=what)


def _discreetly(job: Job, candidate: Candidate) -> list[Move]:
    """Beside a secret field, text whose place is still in doubt may be a password."""
    return [
        replace(one, value=HIDDEN) if job.is_guarded and one.value else one
        for one in candidate.moves
    ]


async def choose(
    job: Job, candidates: Sequence[Candidate], scene: Scene, preface: str
) -> Candidate:
    """The one that the reply picks, by number or by words. Raises Declined or NewCommand."""
    in_view = [
        one for one in candidates if all(m.control and m.control.element.in_view for m in one.moves)
    ]
    offered = list(in_view if len(candidates) > _OFFERED and in_view[1:] else candidates)[:_OFFERED]
    label, options = wording.told_apart([_discreetly(job, one) for one in offered])
    listed = "; ".join(f"{number}, {option}" for number, option in enumerate(options, 1))
    more = say.AND_MORE * (len(offered) < len(candidates))
    text = (
        f"{say.WHICH_OF.format(label=label) if label else say.WHICH} {say.sentence(listed + more)}"
    )
    for opening in (preface, *[say.AGAIN] * (_TRIES - 1)):
        question = Question(f"{opening} {text}".strip(), tuple(options), guess=True)
        reply = await _ask(job, question, offered, numbered=True)
        said = bare(Phrase.of(reply))
        if is_refusal(reply) or not said:
            break
        if (at := place_in(said, reply, options)) is not None:
            return offered[at]
        if spelt := await asyncio.to_thread(_respelled, offered, reply, scene):
            return spelt
        if chosen := await asyncio.to_thread(_picked_by_words, candidates, options, said, scene):
            return chosen
        await unless_a_command(job, reply, scene)
    raise Declined


async def which_item(job: Job, errands: Sequence[Errand], scene: Scene) -> Errand:
    """Asked before its verb is looked for. Raises Declined or NewCommand."""
    reading = intents.Reading(intents.Locate(), errands[0].phrase)
    offered = [Candidate((Move(reading.intent, one.item),), reading=reading) for one in errands]
    chosen = await choose(job, offered, scene, "")
    return replace(errands[offered.index(chosen)], evidence=Evidence.LABEL)


def place_in(said: Phrase, reply: str, options: Sequence[str]) -> int | None:
    if reply in options and not reply.isdecimal():
        return options.index(reply)
    inner = [
        said[first:last]
        for end, spans in template(macros.NTH).match(said)
        for _, first, last in spans
        if end == len(said)
    ]
    places = (slots.ordinal(one) or slots.label_number(one) for one in inner)
    place = slots.label_number(said) or next(filter(None, places), None)
    return (
        (place - 1 if place > 0 else len(options) + place)
        if place and abs(place) <= len(options)
        else None
    )


def _respelled(about: Sequence[Candidate], reply: str, scene: Scene) -> Candidate | None:
    """Spelling is for the one field that is in question, and not for the cursor's."""
    moves = [move for one in about for move in one.moves]
    is_one_field = len({move.control for move in moves}) == 1 and all(move.value for move in moves)
    if not (is_one_field and spells(reply) and characters_in(reply)):
        return None
    said = folded(Phrase.of(reply))
    found = _amended(about[0], said[max(ends_of(macros.CORRECTING, said), default=0) :], scene)
    return found[0] if len(found) == 1 else None


def _picked_by_words(
    candidates: Sequence[Candidate], options: Sequence[str], said: Phrase, scene: Scene
) -> Candidate | None:
    wanted = set(words(said.text)) - vocabulary.GRAMMAR
    holding = [at for at, option in enumerate(options) if wanted and wanted <= set(words(option))]
    if len(holding) == 1 and len(options) == len(candidates):
        return candidates[holding[0]]
    effects = {one.effect: one for one in candidates}
    found = [
        effects[one.effect] for one in _amended(candidates[0], said, scene) if one.effect in effects
    ]
    return found[0] if len(found) == 1 else None


def _amended(candidate: Candidate, said: Phrase, scene: Scene) -> list[Candidate]:
    """What fits best with these words in the command, if they are all understood."""
    reading = replace(candidate.reading, skipped=Phrase(), doubt="")
    readings = (
        replace(reading, intent=intent) for intent, _ in amend(reading.intent, said, whole=True)
    )
    found = ranked(
        [replace(one, rest=candidate.rest) for each in readings for one in ground(each, scene)]
    )
    found = [one for one in found if one.certainty <= Certainty.LOOSE and not one.objection]
    return [one for one in found if one.score <= found[0].score + 0.12]


async def unless_a_command(job: Job, reply: str, scene: Scene) -> None:
    decision = await asyncio.to_thread(
        understand, Phrase.of(reply), replace(scene, earlier=(), entered=())
    )
    best = decision.candidates[0] if decision.candidates else None
    is_command = (
        isinstance(decision.verdict, Act | Choose | Confirm) and best and has_verb(best.reading)
    )
    if best and isinstance(best.reading.intent, intents.Decline):
        return
    # With a model, a long reply that fits nothing here is most likely a new request.
    if is_command or (job.has_model and len(decision.phrase) > 3):
        raise NewCommand(reply)


async def _ask(
    job: Job, question: Question, about: Sequence[Candidate], *, numbered: bool = False
) -> str:
    """The controls in question are marked on the page meanwhile."""
    marks = {
        one.moves[0].control.element.ref: str(number) if numbered else "?"
        for number, one in reversed(list(enumerate(about, 1)))
        if one.moves and one.moves[0].control
    }
    await job.task.label(marks)
    try:
        return await job.task.ask(question)
    finally:
        await job.task.label({})
