"""The dialogue's state: what the microphone, the speaker and the task are each doing."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from cdpagent.core.results import Question
from cdpagent.core.routine import RoutineCall
from cdpagent.core.transcript import Transcript
from cdpagent.planners.direct.session import Mode


class Phase(StrEnum):
    """The state in one word, as the user is shown it."""

    IDLE = auto()
    LISTENING = auto()
    PROCESSING = auto()
    EXECUTING = auto()
    SPEAKING = auto()
    AWAITING_REPLY = auto()


class Mic(Enum):
    CLOSED = auto()
    ARMED = auto()  # open since key-down, so that the first word is whole; may be only a tap
    HELD = auto()
    LOOSE = auto()  # was held, but the key is out of sight: silence ends it
    REPLY = auto()  # opened after a question: silence ends it
    FREE = auto()  # opened by speech itself, hands-free: silence ends it


class Work(Enum):
    NONE = auto()
    RUNNING = auto()
    PAUSED = auto()
    ASKING = auto()  # has a question that the user has not been given yet
    ASKED = auto()
    ENDING = auto()


class Speech(Enum):
    NARRATION = auto()
    QUESTION = auto()
    REMARK = auto()


class Timer(Enum):
    """The value of each is its seconds."""

    TAP = 8  # longer than any hold delay: the page that reported key-down has died
    AFTER_REPLY_WINDOW = 20  # with the window's own 10 s, as long as PATIENCE
    PATIENCE = 30
    LATE_REPLY = 300


@dataclass(frozen=True, slots=True)
class Goal:
    """A task to start. `client` is whatever the caller needs to recognise a requested one."""

    text: str
    spoken: bool = False
    client: object = None
    heard: Transcript | None = field(default=None, compare=False)
    routine: RoutineCall | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Line:
    kind: Speech
    text: str


@dataclass(slots=True)
class State:
    """Only `advance` writes to one, and only to its own copy."""

    phase: Phase = Phase.IDLE
    can_listen: bool = True
    can_speak: bool = True
    listening_paused: bool = False
    timer: Timer | None = None

    wake_word: str = ""  # none unless it is hands-free
    awake: bool = False
    awake_s: int = 0
    sleep_after: int | None = 0  # what the sleep timer is set to; None to set it afresh
    chime_due: bool = False
    locked: bool = False
    keyed: bool = False  # the user last spoke with the key
    mode: Mode = Mode.NONE
    hushed_task: bool = False  # speaking of it would drown the user's next words

    mic: Mic = Mic.CLOSED
    transcribing: int = 0
    # What the key cut into. It may have ended by itself by the time the words are known.
    cut_into_task: bool = False
    cut_into_speech: bool = False

    saying: Speech | None = None
    sounding: bool = False
    unsaid: Line | None = None

    work: Work = Work.NONE
    queue: tuple[Goal, ...] = ()
    begun: bool = False  # the task has taken a step or asked something
    told_to_wait: bool = False  # by a "wait" at a question, or ahead of a queued task
    announce_end: bool = True
    question: Question | None = None
    question_number: int = 0
    reply_window_due: bool = False
    reply_window_used: bool = False
    lapsed: bool = False  # it has stopped waiting, but the task can still be taken up

    @property
    def user_has_floor(self) -> bool:
        """The user is speaking, or what they said is not known yet."""
        return self.mic not in (Mic.CLOSED, Mic.ARMED) or self.transcribing > 0

    @property
    def may_listen(self) -> bool:
        return self.can_listen and not (self.listening_paused or self.locked)

    @property
    def watching(self) -> bool:
        """It listens without a key: for the wake word, or for anything if it is awake."""
        return bool(self.wake_word) and not (self.listening_paused or self.locked)

    @property
    def takes_reply(self) -> bool:
        """A question may open the microphone. Asleep, only one that the key led to does."""
        return self.may_listen and (self.awake or self.keyed or not self.wake_word)

    @property
    def is_quiet(self) -> bool:
        working = self.work in (Work.RUNNING, Work.ASKING, Work.ENDING)
        return not (self.user_has_floor or self.saying or working or self.mode is Mode.SCROLLING)

    @property
    def may_step(self) -> bool:
        return self.work is Work.RUNNING and not self.user_has_floor

    @property
    def waits_for_user(self) -> bool:
        return self.work in (Work.ASKED, Work.PAUSED)

    @property
    def on_standby(self) -> bool:
        """The user may cut in at any moment, so the microphone must already be open."""
        expected = self.saying is not None or (self.waits_for_user and not self.lapsed)
        return expected and self.may_listen

    @property
    def needs_quiet(self) -> bool:
        """A page's sound could now be taken for the user's words."""
        asking = self.work is Work.ASKED and self.takes_reply and not self.lapsed
        return asking or self.mic not in (Mic.CLOSED, Mic.ARMED)

    @property
    def open_question(self) -> Question | None:
        return self.question if self.work is Work.ASKED else None

    @property
    def free(self) -> bool:
        """A program may start a task without taking anything from the user."""
        return not (self.user_has_floor or self.queue) and (self.work is Work.NONE or self.lapsed)
