"""What comes back from an action and from a task, and what a task may ask."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from cdpagent.core.actions import Action
from cdpagent.core.notices import Notice
from cdpagent.core.view import Element, Text, View

Problem = Literal[
    "gone",  # the reference names nothing that is on the page now
    "hidden",
    "covered",
    "disabled",
    "unstable",  # it would not stop moving
    "unsuitable",  # the action does not fit the element, or its argument is wrong
    "not_found",  # no such option, text, tab or history entry
    "reverted",  # the page did not keep the value
    "no_effect",  # the input arrived and nothing visible followed
    "load_failed",
    "dialog",  # a dialog holds the page
    "unavailable",  # the tab is closed, crashed, hung or one of the browser's own
    "refused",  # by the safety policy or by the user
]
Status = Literal["done", "failed", "needs_reply", "cancelled"]
Utterance = Literal["new_task", "reply", "follow_up", "correction", "interruption"]


class TaskEnded(Exception):
    """Ends a task from inside a step, whatever its planner meant to do next."""

    def __init__(self, status: Status, say: str) -> None:
        super().__init__(say)
        self.status = status


@dataclass(frozen=True, slots=True)
class Source:
    """A page that research read, as Markdown."""

    url: str
    title: str
    text: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Changes:
    """What followed an action, as read from the page."""

    alerts: tuple[str, ...] = ()
    download: str | None = None
    """The name of a file that the browser began to download."""
    downloaded: bool = False
    """Whether that file has arrived whole."""
    arrived: str | None = None
    """The title of the page that it led to or, if that has none, its address."""
    new_tab: bool = False
    gained: frozenset[str] = frozenset()
    """States that the target has now and did not have. `lost` is the reverse."""
    lost: frozenset[str] = frozenset()
    appeared: tuple[Text | Element, ...] = ()
    """Like `vanished`, this is empty if the action led to another page or scrolled this one."""
    vanished: tuple[Text | Element, ...] = ()
    notices: tuple[Notice, ...] = ()
    """Those that the action brought up, here or on the page that it led to."""
    passing: str | None = None
    """Words that showed only for a moment."""
    picked: bool = False
    """The typed text was one of the field's suggestions, which was then chosen."""
    loading: bool = False
    redrawn: bool = False
    """A control's value or state changed, or what a drawing shows."""


@dataclass(frozen=True, slots=True)
class Step:
    """One action, and its outcome as read from the page.

    `did` says what was done, or why nothing was. `detail` is that, followed by `changes` in words.
    `content` is what Find or Extract read, and `sources` what research did. `view` is the page
    once it had settled. A planner gets it true; results and events hold it without secrets.
    """

    action: Action
    ok: bool
    detail: str
    view: View = field(repr=False)
    problem: Problem | None = None
    content: str | None = field(default=None, repr=False)
    target: Element | None = None
    say: str = ""
    sources: tuple[Source, ...] = ()
    changes: Changes = field(default=Changes(), repr=False)
    did: str = field(default="", repr=False)
    answered: bool = field(default=False, repr=False)
    """It raised a dialog, which the user accepted."""

    def as_dict(self) -> dict[str, Any]:
        return {
            "action": self.action.model_dump(mode="json"),
            "say": self.say,
            "ok": self.ok,
            "detail": self.detail,
            "problem": self.problem,
            "url": self.view.url,
        }


@dataclass(frozen=True, slots=True)
class Question:
    """Something a task needs from the user. The reply to a `secret` one is never shown.

    A `confirmation` takes yes or no. It is a `guess` if it asks what was meant, not for consent.
    It is for `spelling` if characters are the likeliest reply.
    """

    text: str
    options: tuple[str, ...] = ()
    confirmation: bool = False
    secret: bool = False
    guess: bool = False
    spelling: bool = False


@dataclass(frozen=True, slots=True)
class Tokens:
    """What a language model read and wrote. `cached` is the part of `input` that it had cached."""

    input: int = 0
    output: int = 0
    cached: int = 0

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(
            self.input + other.input, self.output + other.output, self.cached + other.cached
        )


@dataclass(frozen=True, slots=True)
class Result:
    """How a task ended. `say` is the sentence for the user.

    `utterance` is what the model took the user's words for, if a model took part. `explanation`
    gives the readings, evidence and verdict for each command that was decided without one.
    """

    status: Status
    say: str
    questions: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    tokens: Tokens = field(default_factory=Tokens)
    utterance: Utterance | None = None
    explanation: str = field(default="", repr=False)
    url: str = field(default="", repr=False)
    """Of the page on which it ended."""

    def as_dict(self, *, explain: bool = False) -> dict[str, Any]:
        return {
            **({"explanation": self.explanation} if explain else {}),
            "status": self.status,
            "say": self.say,
            "questions": self.questions,
            "steps": [step.as_dict() for step in self.steps],
            "tokens": asdict(self.tokens),
        }
