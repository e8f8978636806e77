"""Looks at the page while the user speaks, so that the recogniser knows what to expect."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress

from cdpagent.conversation.expecting import expected_now, with_wake_word
from cdpagent.conversation.state import State, Work
from cdpagent.core.errors import BrowserError
from cdpagent.core.events import Asked, Event, StepFinished
from cdpagent.core.view import View
from cdpagent.daemon.conversation_tasks import Tasks
from cdpagent.safety.masking import undecided
from cdpagent.speech.expectation import Expectation


class Glance:
    """`tab` is the one that was last spoken to, and `view` the page as last seen by anyone."""

    def __init__(
        self, tasks: Tasks, state: Callable[[], State], use: Callable[[Expectation], None]
    ) -> None:
        self.tab: str | None = None
        self.view: View | None = None
        self._tasks, self._state, self._use = tasks, state, use
        self._looking: asyncio.Task[None] | None = None

    def begin(self, *, afresh: bool) -> None:
        async def look() -> None:
            self._use(await self.expectation(afresh=afresh))

        self.end()
        self._looking = asyncio.create_task(look(), name="glance")

    def end(self) -> None:
        if self._looking:
            self._looking.cancel()
        self._looking = None

    def is_at(self, tab: str) -> bool:
        return tab == self.tab and self._looking is not None

    def on_event(self, event: Event) -> None:
        if isinstance(event, StepFinished):
            self.view = event.step.view
        elif isinstance(event, Asked):
            self.view = event.view

    def masked(self, text: str) -> str:
        """Words that no decision has explained, as they may be shown."""
        return undecided(self.view, self._tasks.redact(text))

    async def expectation(self, *, afresh: bool) -> Expectation:
        labels = await self._observe() if afresh else {}
        view, state, runner = self.view, self._state(), self._tasks.runner
        numbers = [text for ref, text in labels.items() if view and view.element(ref)]
        memory = runner.memory(view) if runner and view else None
        expected = await asyncio.to_thread(expected_now, view, state.open_question, numbers, memory)
        return with_wake_word(expected, state.wake_word)

    async def _observe(self) -> Mapping[int, str]:
        """Returns the labels that are drawn on the page."""
        if runner := self._tasks.runner:
            with suppress(BrowserError):
                self.tab = (await runner.browser.active_tab()).id
                if self._state().work is Work.NONE:  # a task's page is not to be observed under it
                    self.view = None
                    self.view = await runner.observe(self.tab)
                return runner.labels(self.tab)
        return {}
