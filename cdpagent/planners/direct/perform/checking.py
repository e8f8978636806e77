"""Questions about a value: whether it was heard right, and what it should be."""

import asyncio
import re
from collections.abc import Sequence

from cdpagent.core.phonetics import sounds
from cdpagent.core.results import Question
from cdpagent.core.transcript import SURE, plain_words
from cdpagent.language import embedding
from cdpagent.language.en import macros, say, spelling, spoken, values
from cdpagent.language.en.spoken.spelling import BACKSPACE, names_a_case
from cdpagent.language.parse import bare
from cdpagent.language.phrase import Phrase
from cdpagent.language.replies import is_cancellation, is_refusal, is_yes
from cdpagent.language.spelling import WORD, characters_in, with_word
from cdpagent.language.template import ends_of, fits
from cdpagent.planners.direct import asking, writing
from cdpagent.planners.direct.ground import free_text, purposes
from cdpagent.planners.direct.job import Declined, Job, Stopped
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.sound_alikes import SoundAlike, filled_up, has_namesake, sound_alikes
from cdpagent.storage.profile import Profile

_ROUNDS = 3
_SURE_OF_A_NAME = 0.9  # no sentence around it bears it out
_SURE_OF_A_WORD_AS_NAME = 0.99  # with no capital, the recogniser did not take it for a name
_SURE_OF_A_PHRASE = 0.7
_LONGEST_PHRASE = 8  # words. Longer prose nearly always holds one that is a little unclear.
_LONGEST_SPELLED = 24  # characters
_MOST_WORDS_SPELLED = 3


async def checked(
    job: Job, control: Control, text: str, said: Phrase, *, whole: bool = True
) -> str:
    """The text, or what the user puts in its place when asked about it. Raises Declined.

    `said` are the words that gave it. Unless `whole`, it is only some characters of a value.
    """
    kind = "email" if re.fullmatch(r"\S+@\S+\.\w+", text) else purposes.purpose(control)
    is_own = text in (*job.details.values(), *(one.text for one in job.own_words))
    if is_own or not job.is_spoken:
        return text
    if whole and kind in values.SPOKEN_AS:
        return await _read_back(job, control, text, values.SPOKEN_AS[kind])
    for _ in range(_ROUNDS):
        if not (is_doubtful(job, control, said) or await _has_namesake(job, control, said)):
            return text
        reply = await ask_about(job, _check(job, text), text, guess=True)
        if is_yes(reply):
            return text
        if is_cancellation(reply):
            break
        if is_denial(reply):
            return (await pick(job, control, text)).applied_to(text)
        said = value_in(reply)
        text = (await _in_reply(job, control, text, said)).applied_to(text)
    raise Declined


async def ask_about(job: Job, asked: str, text: str, *, guess: bool = False) -> str:
    """Whether the text is right. "Spell that back" is about it too, though it is in no field."""
    while True:
        reply = await job.task.ask(Question(asked, say.YES_NO, confirmation=True, guess=guess))
        if not fits(spelling.SPELL_THAT, bare(Phrase.of(reply))):
            return reply
        asked = spelling.CHECK_WORD.format(letters=letters_of(job, text))


def is_denial(reply: str) -> bool:
    return is_refusal(reply) or fits(spelling.CORRECT_THAT, bare(value_in(reply)))


def is_doubtful(job: Job, control: Control, said: Phrase) -> bool:
    if cue := spelling.CUE.search(said.text):  # the letters settle the word before them
        return job.confidence_in(said.text[cue.end() :]) < SURE
    letters = spoken.characters(said.text)
    if letters and not letters.isdecimal():
        least = SURE
    elif purposes.is_for_prose(control):
        least = _SURE_OF_A_PHRASE if len(said) <= _LONGEST_PHRASE else SURE
    elif said.text.islower() and writing.is_name(control):
        least = _SURE_OF_A_WORD_AS_NAME
    else:
        least = _SURE_OF_A_NAME
    return job.confidence_in(said.text) < least


async def _has_namesake(job: Job, control: Control, said: Phrase) -> bool:
    """A recogniser can be sure of "crew" beside a table that lists Crewe."""
    is_name = said[:3] == said and not purposes.is_for_prose(control)
    own = [one.text for one in job.own_words]
    return is_name and await asyncio.to_thread(has_namesake, said.text, job.view, own)


def letters_of(job: Job, text: str) -> str:
    """Spelled out, a secret would get past its masking."""
    return spoken.spell_out(text) if job.task.redact(text) == text else say.THAT


def _check(job: Job, text: str) -> str:
    """Said aloud, a name sounds right however it is spelled."""
    is_long = len(text) > _LONGEST_SPELLED or len(text.split()) > _MOST_WORDS_SPELLED
    if is_long or not re.search(r"[^\W\d]", text):
        return say.IS_THAT_RIGHT.format(text=say.brief(text, 200))
    return spelling.CHECK_SPELLED.format(text=text, letters=letters_of(job, text.lower()))


async def _read_back(job: Job, control: Control, text: str, noun: str) -> str:
    """One wrong character ruins some values, however sure the recogniser is."""
    for _ in range(_ROUNDS):
        reply = await ask_about(job, say.IS_THAT_RIGHT.format(text=text), text)
        if is_yes(reply):
            return text
        if is_cancellation(reply):
            break
        if is_denial(reply) or not ends_of(macros.CORRECTING, Phrase.of(reply)):
            reply = await job.task.ask(Question(say.WHAT_IS_THE.format(noun=noun)))
        if is_refusal(reply):
            break
        text = free_text.text_for(control, value_in(reply), await job.scene(whole=False))
        if not job.task.spoken:
            return text
    raise Stopped(say.LEFT_OUT.format(noun=noun))


async def pick(job: Job, control: Control, text: str) -> SoundAlike:
    """From numbered sound-alikes, or as the user spells it. Raises Declined or NewCommand."""
    offered = await _offers(job, text)
    alike = set(offered)  # only these need their letters to be told apart
    if "multiline" in control.element.states:
        offered = await asyncio.to_thread(lambda: filled_up(offered, text, embedding.lexicon()))
        alike |= {one for one in offered if sounds(one.words) == sounds(text)}
    listed = (
        spelling.OPTION.format(number=at, words=one.words, letters=letters_of(job, one.words))
        if re.search(r"[^\W\d]", one.words) and one in alike
        else f"{at}, {one.words}"
        for at, one in enumerate(offered, 1)
    )
    asked = spelling.OFFER.format(options="; ".join(listed)) if offered else spelling.ASK_SPELLING
    options = tuple(one.words for one in offered)
    for attempt in range(_ROUNDS):
        again = f"{say.AGAIN} " * bool(attempt)
        reply = await job.task.ask(
            Question(again + asked, options, guess=True, spelling=not offered)
        )
        said = value_in(reply)
        if reply not in options and (is_refusal(reply) or not said):
            break
        named = [one for one in offered if plain_words(one.words) == plain_words(said.text)]
        if named and not said.text.isdecimal():
            return named[0]
        if (at := asking.place_in(said, reply, options)) is not None:
            return offered[at]
        if is_yes(reply) or (offered and len(said.text) == 1):
            continue
        found = await _in_reply(job, control, text, said)
        if not is_doubtful(job, control, said):
            return found
    raise Declined


async def _offers(job: Job, text: str) -> Sequence[SoundAlike]:
    details = await asyncio.to_thread(Profile().details)
    own = [*(one.text for one in job.own_words), *details.values()]
    sources = [*job.heard, *(one.heard for one in job.memory.entered if one.heard)]
    transcripts = [other.text for heard in sources for other in heard.alternatives]
    words = (word for heard in sources for word in heard.words)
    rivals = {"".join(plain_words(word.text)): word.rivals for word in words}
    return await asyncio.to_thread(sound_alikes, text, job.view, own, transcripts, rivals)


def value_in(reply: str) -> Phrase:
    """Without "no, I said" or "it's"."""
    said = Phrase.of(reply)
    said = said[max(ends_of(spelling.BEFORE_A_VALUE, said) - {len(said)}, default=0) :]
    return said if spelling.CUE.search(reply) or spoken.spelled(said.text) else bare(said)


async def _in_reply(job: Job, control: Control, text: str, said: Phrase) -> SoundAlike:
    """Words or letters, in place of the part of the text that they sound like, or of all of it."""
    is_cued = spelling.CUE.search(said.text) and not writing.spelled(control, said)
    letters = characters_in(said.text) if is_cued else spoken.spelled(said.text)
    if letters and BACKSPACE not in letters:
        words = letters if names_a_case(said.text) else writing.in_case(control, letters)
    elif (words := writing.spelled(control, said) or "") == "":
        if is_cued and not fits(spelling.ABOUT_SPELLING, said):
            raise Stopped(spelling.NOT_CHARACTERS)
        await asking.unless_a_command(job, said.text, await job.scene(whole=False))
        words = free_text.text_for(control, said, await job.scene(whole=False))
    part = SoundAlike(*with_word(text, words))
    # Words that would change nothing are all of the value: the rest of it was the mistake.
    is_all = len(WORD.findall(words)) >= len(WORD.findall(text)) or part.applied_to(text) == text
    return SoundAlike(0, len(text), words) if is_all else part
