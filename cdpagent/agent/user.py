"""Whoever a task answers to."""

from collections.abc import Iterable
from typing import Protocol

from cdpagent.core.results import Question
from cdpagent.core.transcript import Transcript


class User(Protocol):
    @property
    def spoken(self) -> bool:
        """Whether their latest words, the goal or a reply, came through a recogniser."""

    @property
    def heard(self) -> Transcript | None:
        """Those words as the recogniser gave them, if it is known."""

    @property
    def dry_run(self) -> bool:
        """Whether they want to hear what would be done, and have nothing done."""

    async def reply(self, question: Question) -> str | None:
        """None leaves the question unanswered, which ends the task."""

    async def proceed(self) -> None:
        """Awaited before every step. The task is paused for as long as this blocks."""


class ScriptedUser:
    """Gives each reply to the next question, and with `yes` consents. It confirms no guess."""

    def __init__(
        self,
        replies: Iterable[str] = (),
        yes: bool = False,
        heard: Transcript | None = None,
        *,
        dry_run: bool = False,
    ) -> None:
        self.dry_run = dry_run
        self.spoken = False
        self.heard = heard
        self._replies = iter(replies)
        self._yes = yes

    async def reply(self, question: Question) -> str | None:
        self.heard = None
        if self._yes and question.confirmation and not question.guess:
            return "yes"
        return next(self._replies, None)

    async def proceed(self) -> None:
        pass
