"""Mends a value that is in its field, and learns the user's words."""

import asyncio
import re
from dataclasses import replace

from cdpagent.core.actions import Type
from cdpagent.core.phonetics import likeness
from cdpagent.core.results import Question, TaskEnded
from cdpagent.core.transcript import SURE
from cdpagent.language import intents
from cdpagent.language.en import say, spelling, spoken
from cdpagent.language.en.hands_free import KIN
from cdpagent.language.replies import is_cancellation, is_refusal, is_yes
from cdpagent.language.spans import Span
from cdpagent.language.spelling import closest_run, named_and_spelled
from cdpagent.planners.direct import asking, roles, writing
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.ground import purposes
from cdpagent.planners.direct.ground.editing import CASES
from cdpagent.planners.direct.ground.scene import Entered
from cdpagent.planners.direct.job import Declined, Job, Stopped
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.perform import checking, editing
from cdpagent.planners.direct.wording import called
from cdpagent.storage.own_words import LONGEST_WORD, OwnWords

_MISHEARD = 40  # of likeness. Less is a change of mind, from which nothing is learned.
_WORDS_TOLD = 20
_ROUNDS = 3


def part_meant(job: Job, move: Move) -> tuple[Control, int, int]:
    """The word that was named, or what was last typed in the field, or else all that it holds."""
    if move.control is None:
        raise Stopped(spelling.NOTHING_ENTERED)
    element = move.control.element
    if "secret" in element.states:
        raise Stopped(spelling.SECRET_NOT_MENDED.format(name=called(element)))
    if not (value := element.value or ""):
        raise Stopped(spelling.IS_EMPTY.format(name=called(element)))
    if move.value:
        return move.control, *closest_run(value, move.value)[1:]
    entered = job.memory.entered_in(element.ref)
    if entered and purposes.is_for_prose(move.control) and (at := value.rfind(entered.text)) >= 0:
        return move.control, at, at + len(entered.text)
    return move.control, 0, len(value)


async def correct(job: Job, move: Move) -> str:
    assert isinstance(move.intent, intents.Correct)
    control, start, end = part_meant(job, move)
    old = (control.element.value or "")[start:end]
    if move.intent.op != "offer":
        return await _rewrite(job, control, start, end, CASES[move.intent.op](old))
    found = await checking.pick(job, control, old)
    told = await _rewrite(job, control, start + found.start, start + found.end, found.words)
    return await _offer_to_learn(job, told, old[found.start : found.end], found.words)


async def mend(job: Job, move: Move) -> str:
    intent, control = move.intent, move.control
    assert isinstance(intent, intents.Mend)
    if control is None or "secret" in control.element.states:
        job.task.conceal(intent.text.text)
        name = called(control.element) if control else say.THAT
        raise Stopped(spelling.SECRET_NOT_MENDED.format(name=name))
    entered = job.memory.entered_in(control.element.ref)
    old = (control.element.value or "")[intent.start : intent.end]
    if move.value == old:  # misheard in the same way again
        new = (await checking.pick(job, control, old)).applied_to(old)
    else:
        new = await checking.checked(job, control, move.value, intent.text)
    told = await _rewrite(job, control, intent.start, intent.end, new)
    if entered is None or entered.heard is None:
        return told
    return await _offer_to_learn(job, told, old, new)


async def _rewrite(job: Job, control: Control, start: int, end: int, words: str) -> str:
    field = control.element
    value, name = field.value or "", called(field)
    now = (await job.task.observe(whole=True)).element(field.ref)
    if now is None or now.value != field.value:  # the user may have typed during a question
        raise Stopped(say.TEXT_CHANGED)
    wanted, doing = value[:start] + words + value[end:], spelling.CORRECTING.format(name=name)
    if "multiline" not in field.states:
        await job.act(Type(ref=field.ref, text=wanted, submit=roles.is_search_box(field)), doing)
    else:  # typing it all again would lose an editor's formatting
        await editing.replace_span(job, field, Span(start, end), words, doing)
    before = job.memory.entered_in(field.ref) or Entered(field.ref, "")
    job.memory.note(replace(before, text=words if "multiline" in field.states else wanted))
    job.memory.written = [(field.ref, words if "multiline" in field.states else wanted)]
    parts = {"old": say.brief(value[start:end]), "new": say.brief(words), "name": name}
    return spelling.CHANGED.format(**parts)


async def _offer_to_learn(job: Job, told: str, heard: str, word: str) -> str:
    """A name that was misheard will be misheard again."""
    is_name = re.fullmatch(r"[^\W\d_]+(?:[ '’-][^\W\d_]+){0,2}", word) and not word.islower()
    is_known = any(heard in one.heard_as for one in job.own_words if one.text == word)
    is_misheard = likeness(heard, word) >= _MISHEARD and heard.casefold() != word.casefold()
    is_known |= any(heard in one.split() for one in KIN)  # Friday must stay Friday
    if job.rest or is_known or not (is_name and is_misheard) or len(word) > LONGEST_WORD:
        return told
    asked = spelling.OFFER_TO_LEARN.format(told=told, word=word, heard=heard)
    try:
        reply = await job.task.ask(Question(asked, say.YES_NO, confirmation=True, guess=True))
    except TaskEnded as ending:
        if ending.status != "needs_reply":
            raise
        return told  # the work is done, and an offer needs no answer
    if is_yes(reply):
        return await _add(job, word, heard)
    if not is_refusal(reply):
        await asking.unless_a_command(job, reply, await job.scene(whole=False))
    return told


async def teach(job: Job, move: Move) -> str:
    intent = move.intent
    assert isinstance(intent, intents.Teach)
    if intent.op == "list":
        words = [one.text for one in await asyncio.to_thread(OwnWords().all)][-_WORDS_TOLD:]
        return spelling.YOUR_WORDS.format(words=say.series(words)) if words else spelling.NO_WORDS
    if intent.op == "remove":
        word = writing.with_own_words(intent.text.text, job.own_words)
        if not await asyncio.to_thread(OwnWords().remove, word):
            raise Stopped(spelling.NO_SUCH_WORD.format(word=say.brief(word)))
        return spelling.REMOVED_WORD.format(word=word)
    if not intent.text:
        last = job.memory.entered[-1] if job.memory.entered else None
        if last is None or last.secret:
            raise Stopped(spelling.WHICH_WORD)
        return await _add(job, last.text)
    said = intent.text.text
    heard, spelled = named_and_spelled(said)
    if spelled is None and spelling.CUE.search(said):
        raise Stopped(spelling.NOT_CHARACTERS)
    if job.is_spoken and (spelled is None or job.confidence_in(said[len(heard) :]) < SURE):
        spelled = await _spelling_of(job, spelled or heard)
    return await _add(job, spelled or heard, heard)


async def _spelling_of(job: Job, word: str) -> str:
    """A word that needs teaching is one that the recogniser has probably just got wrong."""
    for _ in range(_ROUNDS):
        asked = spelling.CHECK_WORD.format(letters=checking.letters_of(job, word.lower()))
        reply = await checking.ask_about(job, asked, word, guess=True)
        if is_yes(reply):
            return word
        if checking.is_denial(reply) and not is_cancellation(reply):
            reply = await job.task.ask(Question(spelling.ASK_SPELLING, spelling=True))
        if is_refusal(reply):
            break
        said = checking.value_in(reply).text
        letters = named_and_spelled(said)[1] or spoken.spelled(said)
        if not letters:
            await asking.unless_a_command(job, reply, await job.scene(whole=False))
        word = writing.as_name(letters or said)
        if not job.task.spoken or (letters and job.confidence_in(said) >= SURE):
            return word
    raise Declined


async def _add(job: Job, word: str, heard: str = "") -> str:
    if job.task.redact(word) != word:
        raise Stopped(say.CANNOT_SAVE)
    await asyncio.to_thread(OwnWords().add, word, [heard] if heard else [])
    return spelling.ADDED_WORD.format(word=word, letters=spoken.spell_out(word))
