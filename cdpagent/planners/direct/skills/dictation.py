"""Dictation: while it is on, what is said is text."""

import re
import unicodedata
from functools import partial

from cdpagent.core.actions import Click, Press, Type
from cdpagent.core.view import Element
from cdpagent.language.en import spoken
from cdpagent.planners.direct.endings import Miss, Stopped
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.pattern import fits
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.matching.kinds import takes_text
from cdpagent.planners.direct.speaking import called
from cdpagent.planners.direct.targets import only

_STOP = (
    "[ok|okay|please] ((stop|end|finish|exit|quit|cancel|turn off|done) [the] (dictation|dictating)"
    "|dictation off|stop typing|i'm done dictating) [mode] [please]"
)
_SCRATCH = "(scratch|strike) that"
_REMEMBERED = 50


async def take_down(job: Job, words: str) -> str | None:
    """Writes an utterance into the field being dictated to. None if it is a command after all."""
    ref = job.memory.dictating
    utterance = Phrase.of(words)
    if ref is None or not utterance or fits(f"{_STOP}|{_SCRATCH}", utterance):
        return None
    field = job.view.element(ref)
    if field is None and not job.view.unreadable:
        field = (await job.whole_view()).element(ref)
    if field is None:
        # These words were meant as text, so they must not be obeyed.
        job.memory.dictating = None
        raise Stopped("The field you were dictating into has gone, so dictation is off.")
    if job.focused and takes_text(job.focused) and "secret" not in job.focused.states:
        field = job.focused
        job.memory.dictating = field.ref
    return await append(job, field, spoken.dictation(words.strip()))


async def append(job: Job, field: Element, text: str) -> str:
    so_far = field.value or ""
    if "secret" in field.states:
        job.task.conceal(text)
    elif "multiline" not in field.states:
        text = re.sub(r"\n+", " ", text)  # Enter would send the form
    if re.search(r"[.!?]\s*$|\n$", so_far):
        text = text[:1].upper() + text[1:]
    if re.search(r"[^\s(\[“-]\Z", so_far) and not re.match(r"[\s,.;:!?)\]”]", text):
        text = f" {text}"
    action = Type(ref=field.ref, text=text, append=True)
    said = await job.act(action, f"Typing in {called(field)}")
    if "secret" not in field.states:
        job.memory.written = [*job.memory.written[-_REMEMBERED:], (field.ref, text)]
    return said


async def _field(job: Job, target: Phrase | None) -> Element:
    if target:
        return await job.find(target, takes_text)
    if job.focused and takes_text(job.focused):
        return job.focused
    has_area = any("multiline" in one.states for one in job.view.elements)
    return await only(
        job, lambda one: "multiline" in one.states if has_area else takes_text(one), "a text field"
    )


async def start(job: Job, target: Phrase | None = None) -> str:
    field = await _field(job, target)
    if "secret" in field.states:
        raise Stopped(f"I don't take dictation into {called(field)}, as it holds a secret.")
    if "focused" not in field.states:
        await job.act(Click(ref=field.ref), f"Clicking {called(field)}")
    job.memory.dictating = field.ref
    return f"Dictating into {called(field)}. Say “stop dictation” when you have finished."


async def stop(job: Job) -> str:
    was_on, job.memory.dictating = job.memory.dictating, None
    return "Dictation is off." if was_on else "Dictation was not on."


async def write_break(job: Job, text: str) -> str:
    if not job.focused or "multiline" not in job.focused.states:
        raise Miss("The cursor is not in a field that takes several lines.")
    return await append(job, job.focused, text)


async def scratch(job: Job) -> str:
    if not job.memory.written:
        raise Stopped("I have typed nothing that I could take back.")
    ref, text = job.memory.written[-1]
    field = job.view.element(ref)
    value = field.value or "" if field else ""
    # A long value is shown cut short, and then its end cannot be checked.
    if field is None or not (value.endswith("…") or value.rstrip().endswith(text.strip())):
        raise Stopped("The text has changed since I typed it, so I left it.")
    if field.attributes.get("type") or ("multiline" not in field.states and value.endswith(text)):
        await job.act(Type(ref=ref, text=value.removesuffix(text)), "Taking that back")
    else:
        await job.attempt(Type(ref=ref, text="", append=True), "Going to the end")
        presses = sum(unicodedata.category(char) not in ("Mn", "Cf") for char in text)
        for done in range(0, presses, 1000):
            action = Press(keys="Backspace", times=min(1000, presses - done))
            await job.act(action, "Taking that back")
    job.memory.written.pop()
    return "Scratched."


SKILL = Skill(
    "Dictation",
    (
        Rule(
            "Start",
            start,
            (
                "((start|begin|turn on|take|enter) (dictation|dictating)|start typing|dictate"
                "|dictation) [mode] [on] [(in|into) {target}]",
            ),
            ("start dictation", "dictate into the message box"),
        ),
        Rule("Stop", stop, (_STOP,), ("stop dictation",)),
        Rule("Take back the last thing typed", scratch, (_SCRATCH,), ("scratch that",)),
        Rule("Start a line", partial(write_break, text="\n"), ("new line|newline",), ("new line",)),
        Rule(
            "Start a paragraph",
            partial(write_break, text="\n\n"),
            ("new paragraph",),
            ("new paragraph",),
        ),
    ),
    "While dictation is on, everything but “scratch that” and “stop dictation” is typed, commands "
    "included. Say “comma”, “full stop”, “question mark” or “new line” for punctuation.",
)
