"""The few utterances that steer the dialogue itself. Each must be the whole utterance."""

import re
from enum import Enum, auto

from cdpagent.core import phonetics
from cdpagent.language.en import replies


class Control(Enum):
    STOP = auto()
    PAUSE = auto()
    RESUME = auto()
    REPEAT = auto()


def _whole(phrase: str, filler: str) -> re.Pattern[str]:
    return re.compile(f"(({filler}) )*({phrase})( ({phrase}|{filler}))*")


_CONTROLS = {
    Control.STOP: _whole(replies.STOP, replies.AROUND_STOP),
    Control.PAUSE: _whole(replies.PAUSE, replies.AROUND_PAUSE),
    Control.RESUME: _whole(replies.RESUME, replies.AROUND_RESUME),
    Control.REPEAT: _whole(replies.REPEAT, replies.FILLER),
}
_SLEEP = _whole(replies.SLEEP, replies.FILLER)
_CORRECTION = re.compile(replies.CORRECTION)
_COMMAND = re.compile(rf"(({replies.FILLER}) )*{replies.ORDER}")
_NEW_TASK = re.compile(replies.NEW_TASK, re.I)
# Longer than any control phrase; it also bounds the patterns' backtracking.
_LONGEST_CONTROL = 8


def words(text: str) -> str:
    """The text without capitals or punctuation, which a recogniser adds as it likes."""
    return " ".join(re.findall(r"[\w']+", text.casefold().replace("’", "'")))


def control(text: str) -> Control | None:
    plain = words(text)
    if len(plain.split()) > _LONGEST_CONTROL:
        return None
    return next((kind for kind, phrase in _CONTROLS.items() if phrase.fullmatch(plain)), None)


def is_correction(text: str) -> bool:
    """Whether this takes back what was said before, as "no, the blue one" does."""
    return _CORRECTION.match(words(text)) is not None


def after_new_task(text: str) -> str | None:
    """The command in "new task: ...", which asks for the tab's history to be forgotten."""
    opening = _NEW_TASK.match(text)
    return text[opening.end() :] if opening else None


def sounds_like_command(text: str) -> bool:
    return _COMMAND.match(words(text)) is not None


def asks_to_sleep(text: str) -> bool:
    plain = words(text)
    return len(plain.split()) <= _LONGEST_CONTROL and _SLEEP.fullmatch(plain) is not None


def wake_length(text: str, phrase: str, *, loosely: bool = False) -> int:
    """How many of the text's first words are the wake word, however it is spelled or split."""
    said = text.split()
    greets = bool(said and re.fullmatch(replies.BEFORE_WAKE_WORD, words(said[0])))
    openings = {
        " ".join(said[start:end]): end
        for start in range(1 + greets)
        for end in range(start + 1, min(len(said), start + len(phrase.split()) + 2) + 1)
    }
    best = max(openings, key=lambda one: phonetics.likeness(one, phrase), default="")
    likeness = phonetics.likeness(best, phrase)
    same = likeness >= phonetics.SAME and phonetics.sounds(best) == phonetics.sounds(phrase)
    if not (same or (loosely and likeness >= phonetics.ALIKE)):
        return 0
    length = openings[best]
    return length + wake_length(" ".join(said[length:]), phrase)  # people repeat it


def after_wake_word(text: str, phrase: str) -> str | None:
    """None if the text does not begin with it."""
    length = wake_length(text, phrase)
    return " ".join(text.split()[length:]) if length else None
