"""The one stream of events that feeds speech, the bubble, the terminal and the control API."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from cdpagent.core.results import Question, Result, Step
from cdpagent.core.view import View

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class StateChanged:
    """The dialogue's state: idle, listening, processing, executing, speaking or awaiting_reply."""

    state: str


@dataclass(frozen=True, slots=True)
class AwakeChanged:
    """Hands-free listening has woken, or fallen asleep."""

    awake: bool


@dataclass(frozen=True, slots=True)
class Heard:
    """The user's words as they may be shown. A command's come once a decision has read them."""

    text: str
    final: bool = True


@dataclass(frozen=True, slots=True)
class TaskStarted:
    """`goal` may hold a password that is not yet known to be one: never show or store it."""

    goal: str
    tab: str


@dataclass(frozen=True, slots=True)
class StepStarted:
    number: int
    limit: int
    say: str
    tab: str


@dataclass(frozen=True, slots=True)
class StepFinished:
    number: int
    step: Step
    tab: str


@dataclass(frozen=True, slots=True)
class Asked:
    """`view` is the page that it is about. It is not masked: never show or store it."""

    question: Question
    view: View | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class TaskFinished:
    """`goal` is the user's words as they may be kept. It is "" if no task was started."""

    result: Result
    goal: str = ""
    first_view: View | None = None


@dataclass(frozen=True, slots=True)
class Notice:
    """Something the user should know that belongs to no task."""

    text: str


@dataclass(frozen=True, slots=True)
class RecordingChanged:
    """The recording of a routine has begun or ended."""

    on: bool


Event = (
    StateChanged
    | AwakeChanged
    | Heard
    | TaskStarted
    | StepStarted
    | StepFinished
    | Asked
    | TaskFinished
    | Notice
    | RecordingChanged
)


class EventBus:
    """Calls each listener in turn. A listener must return at once: queue anything slow."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[Event], None]] = []

    def subscribe(self, listener: Callable[[Event], None]) -> Callable[[], None]:
        """Returns the function that ends the subscription."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def emit(self, event: Event) -> None:
        for listener in tuple(self._listeners):
            try:
                listener(event)
            except Exception:  # a broken display must not end a task halfway
                log.exception("A listener failed on %s", type(event).__name__)
