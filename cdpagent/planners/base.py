"""What a planner is given, and how it ends."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from cdpagent.actions import Action
from cdpagent.results import Question, Result, Step
from cdpagent.view import View


@dataclass(frozen=True, slots=True)
class Turn:
    """An earlier task on this tab."""

    goal: str
    result: Result


class Task(Protocol):
    """A task in progress, as its planner sees it.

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
    def view(self) -> View:
        """The page as last observed: the viewport and a screen around it."""

    @property
    def steps(self) -> Sequence[Step]: ...

    @property
    def history(self) -> Sequence[Turn]:
        """Earlier tasks on this tab, oldest first."""

    async def act(self, action: Action, say: str, *, confirmed: bool = False) -> Step:
        """Take one step: check the action, perform it, let the page settle and observe it.

        `say` is spoken meanwhile. The user is asked first if the action is consequential, unless
        they have just `confirmed` this very action, and afterwards if the page opens a dialog.
        """

    async def ask(self, question: Question) -> str:
        """Suspend the task until the user replies."""

    async def confirm(self, text: str) -> bool:
        """Ask a yes-or-no question. Anything but a clear yes is a no."""

    async def observe(self, *, whole: bool = False) -> View:
        """Look again, at the `whole` page if need be. Any reference it gives can be acted on."""

    async def read(self) -> str:
        """The page's main content as Markdown."""

    async def label(self, labels: Mapping[int, str]) -> None:
        """Draw a short label on each of these references, in place of the earlier labels."""

    def conceal(self, secret: str) -> None:
        """Keep these characters out of everything shown, said or remembered from now on."""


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


Conclusion = Done | Failed | NotUnderstood


class Planner(Protocol):
    async def pursue(self, task: Task) -> Conclusion:
        """Choose one action at a time, each from the view that the last one left."""
