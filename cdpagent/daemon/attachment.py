"""Keeps the conversation attached to the browser, through its restarts."""

import asyncio
from contextlib import suppress

from cdpagent.agent.runner import Runner, open_runner
from cdpagent.cdp.discovery import Endpoint, locate
from cdpagent.core.errors import BrowserError
from cdpagent.core.events import EventBus, Notice
from cdpagent.daemon.conversation import Conversation
from cdpagent.storage.settings import Settings

POLL_S = 1.0

_WHERE = ("cdp", "port", "browser_data_dir")


class Attachment:
    """Waits for a browser. One that prompts is asked once: again only if the user calls for it."""

    def __init__(self, settings: Settings, bus: EventBus, talk: Conversation) -> None:
        self._settings = settings
        self._bus = bus
        self._talk = talk
        self.attached = asyncio.Event()
        self.runner: Runner | None = None  # set while attached
        self._practice_url: str | None = None
        self._moved = asyncio.Event()
        self._problem: str | None = None
        self._asked: Endpoint | None = None
        self._wanted = asyncio.Event()
        self._waiting: list[asyncio.Future[str | None]] = []

    @property
    def last_problem(self) -> str | None:
        return self._problem

    def apply(self, settings: Settings) -> None:
        """The connection stays, unless the new settings lead to another browser."""
        before, self._settings = self._settings, settings
        if any(getattr(before, name) != getattr(settings, name) for name in _WHERE):
            self._moved.set()
        if self.runner:
            self.runner.apply(settings.also_allowing(self._practice_url))

    def allow_practice(self, url: str) -> None:
        """The user's list of allowed sites cannot name this page, whose port changes."""
        self._practice_url = url
        self.apply(self._settings)

    def want(self) -> None:
        """The user has asked for something, so it is fair to prompt them again."""
        if not self.attached.is_set():
            self._wanted.set()

    async def problem(self) -> str | None:
        """None once attached; else why the attempt that this makes, or joins, has failed."""
        if self.attached.is_set():
            return None
        outcome = asyncio.get_running_loop().create_future()
        self._waiting.append(outcome)
        self.want()
        problem: str | None = await outcome
        return problem

    async def keep(self) -> None:
        """Runs until cancelled."""
        while True:
            try:
                await self._attempt()
            except BrowserError as error:
                self._settle(str(error))
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_S):
                    await self._wanted.wait()

    async def _attempt(self) -> None:
        self._moved.clear()
        settings = self._settings
        try:
            endpoint = await locate(settings)
        except BrowserError:
            # An endpoint without an id looks the same after a restart, but for this gap.
            if self._asked and self._asked.url.endswith("/browser"):
                self._asked = None
            raise
        if endpoint == self._asked and not self._wanted.is_set():
            return
        self._asked = endpoint if endpoint.needs_approval else None
        async with open_runner(settings, self._bus) as runner, self._talk.attach(runner):
            if settings is not self._settings or self._practice_url:
                runner.apply(self._settings.also_allowing(self._practice_url))
            self._bus.emit(Notice("Attached to the browser."))
            self.runner = runner
            self.attached.set()
            self._settle(None)
            closed = asyncio.create_task(runner.browser.connection.closed.wait())
            moved = asyncio.create_task(self._until_moved(endpoint))
            try:
                await asyncio.wait([closed, moved], return_when=asyncio.FIRST_COMPLETED)
                gone = closed.done()
            finally:
                closed.cancel()
                moved.cancel()
                self.runner = None
                self.attached.clear()
        if gone:
            self._bus.emit(Notice("The browser has gone; waiting for it to come back."))
        else:
            self._asked = None
            self._bus.emit(Notice("The settings name another browser; leaving this one."))

    async def _until_moved(self, endpoint: Endpoint) -> None:
        with suppress(BrowserError):
            while True:
                await self._moved.wait()
                self._moved.clear()
                if await locate(self._settings) != endpoint:
                    return

    def _settle(self, problem: str | None) -> None:
        if problem is not None and problem != self._problem:
            sequel = "Give a command to be asked again." if self._asked else "Still looking."
            self._bus.emit(Notice(f"{problem} {sequel}"))
        self._problem = problem
        self._wanted.clear()
        while self._waiting:
            if not (outcome := self._waiting.pop()).done():
                outcome.set_result(problem)
