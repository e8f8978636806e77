"""What a planner is given, and how it ends."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from cdpagent.core.actions import Action
from cdpagent.core.results import Question, Result, Step, Tokens, Utterance
from cdpagent.core.transcript import Transcript
from cdpagent.core.view import View
from cdpagent.page.aids import Aids


@dataclass(frozen=True, slots=True)
class Turn:
    """An earlier task on this tab."""

    goal: str
    result: Result


@dataclass(frozen=True, slots=True)
class Exchange:
    """A question and its reply, which came when `steps_before` steps had been taken."""

    question: Question
    reply: str
    steps_before: int


class Task(Protocol):
    """A task in progress, as its planner sees it.

    Its views, steps and readings are true: a secret that the page shows is in them. Whatever the
    planner says is masked on its way out, but `redact` a text before shortening it.

    Any await may end the task by raising: the user cancelled, declined or did not reply, the
    steps ran out, or the tab died. Let that pass.
    """

    @property
    def goal(self) -> str:
        """The user's words."""

    @property
    def spoken(self) -> bool:
        """Whether the user's latest words came through a recogniser, and so may be misheard."""

    @property
    def heard(self) -> Transcript | None:
        """The latest utterance as the recogniser gave it, with its doubts, if that is known."""

    @property
    def dry_run(self) -> bool:
        """Whether to say what would be done, and do nothing."""

    @property
    def view(self) -> View:
        """The page as last observed: the viewport and a screen around it."""

    @property
    def steps(self) -> Sequence[Step]: ...

    @property
    def history(self) -> Sequence[Turn]:
        """Earlier tasks on this tab, oldest first."""

    async def act(self, action: Action, say: str, *, named: bool = False) -> Step:
        """Take one step: check the action, perform it, let the page settle and observe it.

        `say` is spoken meanwhile. The user is asked first if the safety gate says so, and
        afterwards if the page opens a dialog. A control is `named` if a person named it exactly
        and was heard clearly, or chose it in answer to a question. That spares the question on
        a scripted button of which nothing is known, and no other.
        """

    async def ask(self, question: Question) -> str:
        """Suspend the task until the user replies."""

    async def confirm(self, text: str) -> bool:
        """Ask a yes-or-no question. Anything but a clear yes is a no."""

    async def observe(self, *, whole: bool = False) -> View:
        """Look again, at the `whole` page if need be. Any reference it gives can be acted on."""

    async def read(self) -> str:
        """The page's main content as Markdown."""

    @property
    def aids(self) -> Aids:
        """The grid, highlights, selection and the like, for the tab that the task is in now."""

    async def label(self, labels: Mapping[int, str]) -> None:
        """Draw a short label on each of these references, in place of the earlier labels."""

    def account(self, heard: str, explanation: str) -> None:
        """Gives the user's words as they may be shown and kept, and how they were decided on."""

    def conceal(self, secret: str) -> None:
        """Keep these characters out of everything shown, said or remembered from now on."""

    def redact(self, text: str) -> str:
        """The text without any secret that is known so far."""

    async def secrets(self) -> Sequence[str]:
        """The placeholders of this site's stored secrets. Type one, alone, into a secret field."""


class ModelTask(Task, Protocol):
    """What a planner that calls a model needs besides. It reports its tokens and its label here.

    Here `steps` and `read` are without secrets. A view must be `masked` before a model sees it.
    """

    tokens: Tokens
    utterance: Utterance | None

    @property
    def exchanges(self) -> Sequence[Exchange]:
        """The questions of this task so far, whoever asked them, with their replies."""

    @property
    def first_view(self) -> View:
        """The page as the task found it, without secrets."""

    @property
    def blind(self) -> bool:
        """Whether the tab gave no answer to the latest look. `view.unreadable` says why."""

    def masked(self, view: View) -> View:
        """The view without secrets. Its work grows with the page."""

    def note_shown(self, text: str) -> None:
        """The model has been given this. It may replace only text that it has seen."""

    def disguise(self, words: str) -> str:
        """Like `redact`, with a placeholder for each secret that the user gave in this task."""

    async def screenshot(self) -> bytes:
        """A JPEG of the viewport. Raises BrowserError if there is none that is safe to send."""


@dataclass(frozen=True, slots=True)
class Done:
    say: str


@dataclass(frozen=True, slots=True)
class Failed:
    say: str


@dataclass(frozen=True, slots=True)
class NotUnderstood:
    """Passes the task, with its steps so far, to the next planner. With none, `say` is said.

    `goal` is the new command that the user gave in place of a reply, if they did.
    """

    say: str
    goal: str | None = None


@dataclass(frozen=True, slots=True)
class CalledOff:
    say: str


Conclusion = Done | Failed | NotUnderstood | CalledOff


class Planner(Protocol):
    async def pursue(self, task: Task) -> Conclusion:
        """Choose one action at a time, each from the view that the last one left."""
