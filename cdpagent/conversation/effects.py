"""What the dialogue wants done, in order. Each says which input must follow it."""

from dataclasses import dataclass, field

from cdpagent.conversation.state import Goal
from cdpagent.core.transcript import Transcript


@dataclass(frozen=True, slots=True)
class OpenMicrophone:
    """A recording for a `reply` ends on silence. Report a self-made end as `RecordingEnded`.

    So does one that reaches back to speech that began at `since`, and is `waking` if that woke it.
    """

    reply: bool = False
    since: float | None = None
    waking: bool = False
    over_speech: bool = False  # from the speaker


@dataclass(frozen=True, slots=True)
class EndOnSilence:
    """Whether silence ends the open recording from now on."""

    enabled: bool


@dataclass(frozen=True, slots=True)
class DiscardRecording:
    """Close the microphone. Nothing follows."""


@dataclass(frozen=True, slots=True)
class Transcribe:
    """Close the microphone. One `Transcribed` must follow, in the order of the recordings."""


@dataclass(frozen=True, slots=True)
class DiscardTranscripts:
    """Give up every pending `Transcribe`. Nothing follows."""


@dataclass(frozen=True, slots=True)
class Echo:
    """Show a reply, or a word to the dialogue. A command is shown by its task, once understood.

    All of it is `secret`, or none if it is `known`. Otherwise the page decides.
    """

    text: str
    secret: bool = False
    known: bool = False


@dataclass(frozen=True, slots=True)
class Say:
    """`PlaybackEnded` must follow, after `PlaybackStarted` if it sounds at all."""

    text: str


@dataclass(frozen=True, slots=True)
class Hush:
    """Cut the speech short. Nothing follows."""


@dataclass(frozen=True, slots=True)
class Tell:
    """Show a remark that belongs to no task."""

    text: str


@dataclass(frozen=True, slots=True)
class StartTask:
    """`TaskEnded` must follow. The task may take a step only while the state `may_step`."""

    goal: Goal


@dataclass(frozen=True, slots=True)
class SkipTask:
    """This goal will never be started."""

    goal: Goal


@dataclass(frozen=True, slots=True)
class CancelTask:
    """Unless `at_once`, let the step under way finish first, so that it is remembered."""

    at_once: bool


@dataclass(frozen=True, slots=True)
class Reply:
    """Resume the task with the reply to its question, or with None for no reply."""

    text: str | None
    spoken: bool = False
    heard: Transcript | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class SetTimer:
    """Replace the one timer, or clear it with None. `TimedOut` follows."""

    seconds: float | None


@dataclass(frozen=True, slots=True)
class SetSleepTimer:
    """As `SetTimer`, but `Slept` follows."""

    seconds: float | None


@dataclass(frozen=True, slots=True)
class Chime:
    """The tone for waking, or for falling asleep. Nothing follows."""

    rising: bool


@dataclass(frozen=True, slots=True)
class EndModes:
    """End steady scrolling and, with `every`, dictation and the like. `ModeChanged` may follow."""

    every: bool


Effect = (
    OpenMicrophone
    | EndOnSilence
    | DiscardRecording
    | Transcribe
    | DiscardTranscripts
    | Echo
    | Say
    | Hush
    | Tell
    | StartTask
    | SkipTask
    | CancelTask
    | Reply
    | SetTimer
    | SetSleepTimer
    | Chime
    | EndModes
)
Effects = list[Effect]
