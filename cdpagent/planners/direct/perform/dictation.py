"""Dictation: while it is on, what is said is text."""

import asyncio
import re

from cdpagent.core.actions import Click, SelectText, Type
from cdpagent.core.view import Element, focused_in
from cdpagent.language import intents
from cdpagent.language.en import say, spoken
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.hands_free import LONE_SYMBOLS
from cdpagent.language.en.stop_words import STOP_WORDS
from cdpagent.language.parse import parse
from cdpagent.language.phrase import Phrase
from cdpagent.language.spans import Span, fitted
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Certainty, Move
from cdpagent.planners.direct.ground.editing import selecting
from cdpagent.planners.direct.ground.scene import Entered
from cdpagent.planners.direct.job import Job, Stopped
from cdpagent.planners.direct.perform.editing import replace_span
from cdpagent.planners.direct.understand import understand
from cdpagent.planners.direct.wording import called

_OBEYED = (intents.Dictate("stop"), intents.Dictate("scratch"))
_EDITING_KEYS = ("Mod+z", "Mod+Shift+z", "Mod+a", "Backspace", "Tab", "Shift+Tab")
_LONGEST_OBEYED = 100
_REMEMBERED = 50
_ANCHOR = 20  # characters by which a place is found again
_COMMON = vocabulary.GRAMMAR | vocabulary.VERBS | vocabulary.ITEM_NOUNS | STOP_WORDS
_ENDING = re.compile(r"\w{3}(ing|ed|tion|ment|ness)$")


async def takes(job: Job, words: str) -> bool:
    """Whether these words are to be written down. An edit is obeyed if it is all that was said,
    and fits the text."""
    if job.memory.dictating is None:
        return False
    phrase = Phrase.of(words) if len(words) < _LONGEST_OBEYED else Phrase()
    readings = [one for one in parse(phrase) if not one.rest] if phrase else []
    if any(one.intent in _OBEYED for one in readings):
        return False
    if not any(_is_edit(one.intent) for one in readings):
        return True
    best = (await asyncio.to_thread(understand, phrase, await job.scene())).candidates[:1]
    return not any(
        _is_edit(one.reading.intent) and one.certainty <= Certainty.LOOSE
        for one in best
        if (one.moves or not one.objection) and not one.rest
    )


def field_of(job: Job) -> Element | None:
    return job.view.element(job.memory.dictating or 0)


async def return_to_place(job: Job, before: Element | None) -> None:
    """After an edit elsewhere in the text, dictation goes on from where it was."""
    now, last = field_of(job), job.memory.earlier[0].intent if job.memory.earlier else None
    if not (
        now and before and now.ref == before.ref and now.cursor and before.cursor and now.value
    ):
        return
    is_styled = isinstance(last, intents.Edit) and last.op == "style"
    old, (start, end) = before.value or "", before.cursor
    if start != end or (now.value == old and not is_styled):
        return
    # What followed the cursor is unchanged, or else what came before it.
    at = len(now.value) - len(old[end:]) if now.value.endswith(old[end:]) else end
    if 0 < at <= len(now.value) and now.cursor != (at, at):
        span = Span(0 if at == len(now.value) else max(0, at - _ANCHOR), at)
        await job.attempt(selecting(now, span, "after"), say.DICTATING.format(name=called(now)))


def _is_edit(intent: intents.Intent) -> bool:
    if isinstance(intent, intents.PressKey):
        return intent.keys in _EDITING_KEYS
    return isinstance(intent, intents.Edit | intents.Correct)


async def take_down(job: Job, words: str) -> str:
    ref = job.memory.dictating or 0
    field = job.view.element(ref) or (await job.scene()).index.view.element(ref)
    if field is None:
        # These words were meant as text, so they must not be obeyed.
        job.memory.dictating = None
        raise Stopped(say.FIELD_GONE)
    focused = focused_in(job.view)
    if focused and roles.takes_text(focused) and "secret" not in focused.states:
        field, job.memory.dictating = focused, focused.ref
    job.memory.subject = field.ref  # for "delete that"
    text = in_its_place(field, words.strip(), is_spoken=job.is_spoken)
    if re.match(r"[,.?!;:](?!\.)", text) and (stop := _last_stop(job, field)):
        return await _repunctuate(job, field, stop, text)
    return await append(job, field, text, at_cursor=field.cursor is not None)


def _last_stop(job: Job, field: Element) -> Span | None:
    """The full stop just before the cursor, if it ends what was last dictated."""
    ref, last = job.memory.written[-1] if job.memory.written else (None, "")
    value = field.value or ""
    start, end = field.cursor or (len(value), len(value))
    is_ours = ref == field.ref and start == end and value[:start].endswith(last)
    return Span(start - 1, start) if is_ours and re.search(r"[^.]\.\Z", last) else None


async def _repunctuate(job: Job, field: Element, stop: Span, text: str) -> str:
    """A recogniser ends each utterance with a full stop, so a mark after a pause replaces it."""
    parts = {"name": called(field), "value": say.brief(job.task.redact(text))}
    doing, done = (one.format(**parts) for one in say.DOING["type"])
    text = text if "multiline" in field.states else re.sub(r"\n+", " ", text)
    if text != ".":
        await replace_span(job, field, stop, text, doing)
    last = job.memory.written[-1][1]
    job.memory.written[-1:] = [(field.ref, last[:-1]), (field.ref, text)]
    return done


def in_its_place(field: Element, words: str, *, is_spoken: bool) -> str:
    """A recogniser makes a sentence of each utterance, also of one that is only part of one."""
    value = field.value or ""
    start, end = field.cursor or (len(value), len(value))
    before, after = value[:start].rstrip(" "), value[end:].lstrip(" ")
    if is_spoken and re.match(r"[a-z,.;:!?]", after):
        words = words.removesuffix(".")
    text = LONE_SYMBOLS.get(words.casefold().rstrip(".,!?")) or spoken.dictation(words)
    if not before and "multiline" in field.states:
        return text[:1].upper() + text[1:]
    first = re.match(r"[A-Z][a-z]+\b|A\b", text)
    if is_spoken and first and re.search(r"[^.!?\n]\Z", before):
        word = first[0].lower()
        is_common = word in _COMMON or re.search(rf"\b{word}\b", value) or _ENDING.search(word)
        return word + text[first.end() :] if is_common else text
    return text


async def append(job: Job, field: Element, text: str, *, at_cursor: bool = False) -> str:
    """At the end, or `at_cursor` and in place of what is selected."""
    value = field.value or ""
    start, end = field.cursor if at_cursor and field.cursor else (len(value), len(value))
    if "secret" in field.states:
        job.task.conceal(text)
    elif "multiline" not in field.states:
        text = re.sub(r"\n+", " ", text)  # Enter would send the form
    if start == end or value[start:end] != value[start:end].strip():
        text = fitted(value[:start], text, value[end:])
    parts = {"name": called(field), "value": say.brief(job.task.redact(text))}
    doing, done = (one.format(**parts) for one in say.DOING["type"])
    await job.act(Type(ref=field.ref, text=text, append=not at_cursor, insert=at_cursor), doing)
    if "secret" not in field.states:
        job.memory.written = [*job.memory.written[-_REMEMBERED:], (field.ref, text)]
        job.memory.note(Entered(field.ref, text.strip(), True, job.task.heard))
    is_told = text.strip() and "secret" not in field.states
    return done if is_told else say.TYPED_IN.format(name=called(field))


async def dictate(job: Job, move: Move) -> str:
    assert isinstance(move.intent, intents.Dictate)
    if move.control:
        return await _start(job, move.control.element)
    if move.intent.op == "stop":
        was_on, job.memory.dictating = job.memory.dictating, None
        return say.DICTATION_OFF if was_on else say.DICTATION_NOT_ON
    if move.intent.op == "scratch":
        return await _scratch(job)
    focused = focused_in(job.view)
    if focused is None or "multiline" not in focused.states:
        raise Stopped(say.ONE_LINE)
    text = "\n" if move.intent.op == "line" else "\n\n"
    return await append(job, focused, text, at_cursor=focused.cursor is not None)


async def _start(job: Job, field: Element) -> str:
    if "secret" in field.states:
        raise Stopped(say.NO_SECRET_DICTATION.format(name=called(field)))
    if "focused" not in field.states:
        await job.act(Click(ref=field.ref), say.DOING["click"][0].format(name=called(field)))
        if field.value and (now := job.view.element(field.ref)) and now.cursor:
            await job.attempt(
                SelectText(ref=field.ref, cursor="after"), say.DICTATING.format(name=called(field))
            )
    job.memory.dictating = field.ref
    return say.DICTATING.format(name=called(field))


async def _scratch(job: Job) -> str:
    if not job.memory.written:
        raise Stopped(say.NOTHING_TYPED)
    ref, text = job.memory.written[-1]
    field = job.view.element(ref)
    if field and "partial" in field.states:
        await job.act(SelectText(ref=ref, cursor="after"), say.TAKING_BACK)
        field = job.view.element(ref)
    value = field.value or "" if field else ""
    # It must stand just before the cursor, or the end. An editor may have changed its white space.
    typed = re.compile(r"\s+".join(map(re.escape, re.split(r"\s+", text))) + r"(?=\s*\Z)")
    ends = (field.cursor[0], len(value)) if field and field.cursor else (len(value),)
    found = next(filter(None, (typed.search(value, 0, end) for end in ends)), None)
    if field is None or found is None or not found[0] or "partial" in field.states:
        raise Stopped(say.TEXT_CHANGED)
    await replace_span(job, field, Span(*found.span()), "", say.TAKING_BACK)
    job.memory.written.pop()
    return say.SCRATCHED
