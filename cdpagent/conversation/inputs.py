"""Everything that can happen to the dialogue. Any of these is safe in any state."""

from dataclasses import dataclass

from cdpagent.conversation.state import Goal
from cdpagent.core.results import Question
from cdpagent.core.transcript import Transcript
from cdpagent.planners.direct.session import Mode


@dataclass(frozen=True, slots=True)
class KeyDown:
    """The talk key went down. It may yet turn out to be a tap."""


@dataclass(frozen=True, slots=True)
class KeyTapped:
    """The key came up before it counted as held."""


@dataclass(frozen=True, slots=True)
class KeyHeld:
    pass


@dataclass(frozen=True, slots=True)
class KeyReleased:
    pass


@dataclass(frozen=True, slots=True)
class KeyLost:
    """The page with the key in it lost the focus or went away, so no release may ever come."""


@dataclass(frozen=True, slots=True)
class KeyWithdrawn:
    """The held key turned out to be part of a shortcut."""


@dataclass(frozen=True, slots=True)
class ListeningPaused:
    """While `paused`, nothing opens the microphone."""

    paused: bool


@dataclass(frozen=True, slots=True)
class RecordingEnded:
    """The open recording ended by itself: on silence, on its time limit or on a fault."""


@dataclass(frozen=True, slots=True)
class Transcribed:
    """The outcome of the oldest `Transcribe`: words, none, or the `problem` that prevented them.

    `heard` is the same text with the recogniser's doubts. Hands-free speech is `keyless`, and
    `waking` if it began with the wake word while the dialogue slept.
    """

    text: str = ""
    problem: str | None = None
    heard: Transcript | None = None
    keyless: bool = False
    waking: bool = False


@dataclass(frozen=True, slots=True)
class TabClosed:
    """The tab that the user is speaking to has gone."""


@dataclass(frozen=True, slots=True)
class Typed:
    text: str


@dataclass(frozen=True, slots=True)
class Chose:
    """A click on an option of the question with this number."""

    question_number: int
    option: str


@dataclass(frozen=True, slots=True)
class Requested:
    """A program asks for a task. It is skipped unless the state is `free`."""

    goal: Goal


@dataclass(frozen=True, slots=True)
class Stopped:
    """Escape, the stop button or `cdpagent stop`."""


@dataclass(frozen=True, slots=True)
class StepBegan:
    say: str


@dataclass(frozen=True, slots=True)
class StepEnded:
    pass


@dataclass(frozen=True, slots=True)
class TaskAsked:
    question: Question


@dataclass(frozen=True, slots=True)
class TaskEnded:
    say: str
    done: bool


@dataclass(frozen=True, slots=True)
class PlaybackStarted:
    pass


@dataclass(frozen=True, slots=True)
class PlaybackEnded:
    pass


@dataclass(frozen=True, slots=True)
class TimedOut:
    """The time given by the latest `SetTimer` has passed."""


@dataclass(frozen=True, slots=True)
class DevicesFound:
    can_listen: bool
    can_speak: bool


@dataclass(frozen=True, slots=True)
class HandsFreeSet:
    """With no `wake_word`, only the keys open the microphone."""

    wake_word: str
    awake_s: int


@dataclass(frozen=True, slots=True)
class Called:
    """Speech began after `since`. It is `named` if with the wake word, which may be `alone`."""

    since: float
    named: bool = False
    alone: bool = False
    over_speech: bool = False  # from the speaker


@dataclass(frozen=True, slots=True)
class Slept:
    """It has been quiet for long enough, or it can no longer tell the user from other sounds."""


@dataclass(frozen=True, slots=True)
class ScreenLocked:
    locked: bool


@dataclass(frozen=True, slots=True)
class ModeChanged:
    mode: Mode


Input = (
    KeyDown
    | KeyTapped
    | KeyHeld
    | KeyReleased
    | KeyLost
    | KeyWithdrawn
    | ListeningPaused
    | RecordingEnded
    | Transcribed
    | TabClosed
    | Typed
    | Chose
    | Requested
    | Stopped
    | StepBegan
    | StepEnded
    | TaskAsked
    | TaskEnded
    | PlaybackStarted
    | PlaybackEnded
    | TimedOut
    | DevicesFound
    | HandsFreeSet
    | Called
    | Slept
    | ModeChanged
    | ScreenLocked
)
