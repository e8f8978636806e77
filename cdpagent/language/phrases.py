"""The few utterances that steer the dialogue itself. Each must be the whole utterance."""

import re
from enum import Enum, auto


class Control(Enum):
    STOP = auto()
    PAUSE = auto()
    RESUME = auto()
    REPEAT = auto()


_FILLER = "please|uh|um|oh|ok|okay|now|just|hey|thanks|thank you|sorry|alright|all right"
_STOP = "(stop|cancel|abort)( (it|that|this|everything|talking|reading))?|never ?mind|forget it"
_PAUSE = "wait|pause|hold on|hang on|(wait )?(a|one) (moment|second|sec|minute)"
_RESUME = "go on|carry on|continue|resume|keep going|go ahead|proceed"
_REPEAT = (
    "what|pardon( me)?|come again|what was (that|the question)"
    "|((can|could) you )?(repeat( (that|it|the question))?|say (that|it) again)"
)


def _whole(phrase: str, filler: str) -> re.Pattern[str]:
    return re.compile(f"(({filler}) )*({phrase})( ({phrase}|{filler}))*")


_CONTROLS = {
    Control.STOP: _whole(_STOP, f"{_FILLER}|no|wait|actually"),
    Control.PAUSE: _whole(_PAUSE, f"{_FILLER}|no"),
    Control.RESUME: _whole(_RESUME, f"{_FILLER}|yes|you can"),
    Control.REPEAT: _whole(_REPEAT, _FILLER),
}
_CORRECTION = re.compile(
    rf"(({_FILLER}) )*(no|nope|not|don't|wait|actually|sorry|oops|i meant?)\b|.*\binstead\b"
)
_ORDER = (
    r"(please )?(click|tap|press|scroll|go (to|back|forward)|open|close|switch to|search for|reload"
    r"|refresh|read|show|zoom|type|fill|select|tick|untick|find|play|start dictation)\b"
)
_COMMAND = re.compile(rf"(({_FILLER}) )*{_ORDER}")
_NEW_TASK = re.compile(rf"\W*new task([,.:;!]\s*(?=\w)|\s+(?={_ORDER}))", re.I)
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
