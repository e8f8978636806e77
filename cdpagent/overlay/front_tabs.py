"""Keeps the overlay's script in the front tab of each window, and a session on no other tab.

Chrome treats a background tab differently while any session is attached to it: a `confirm()` there
blocks the page where it would have been declined at once. So sessions follow the user from tab to
tab, which also means that the number of open tabs costs nothing.
"""

from __future__ import annotations

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from cdpagent.cdp.connection import Connection, Json, Session
from cdpagent.core.errors import BrowserError

log = logging.getLogger(__name__)

# No event tells of a change of tab. The page that is left says so, unless it is hung or crashed.
_SURVEY_EVERY_S = 1.0
_DEADLINE_S = 3.0


@dataclass(frozen=True, slots=True)
class Frame:
    """One running copy of the script."""

    page: Page
    session: Session
    context: int

    async def tell(self, **message: object) -> None:
        """Never raises: a frame may be gone, or hung, at any moment."""
        with suppress(BrowserError):
            await self.session.send(
                "Runtime.evaluate",
                _DEADLINE_S,
                expression=f"overlay.receive({json.dumps(message)})",
                contextId=self.context,
                silent=True,
            )


@dataclass(eq=False, slots=True)
class Page:
    id: str
    session: Session
    top: Frame | None = field(default=None, repr=False)
    greeting: asyncio.Task[None] | None = field(default=None, repr=False)


class FrontTabs:
    """Calls `on_ready` for each new document, with whether its tab has just come to the front.

    `on_blocked` is called when a dialog or a crash stops a page's script from reporting keys.
    """

    def __init__(
        self,
        connection: Connection,
        world: str,
        script: str,
        *,
        on_message: Callable[[Frame, Json], None],
        on_ready: Callable[[Page, bool], None],
        on_blocked: Callable[[Page], None],
        on_gone: Callable[[Page], None],
    ) -> None:
        self._connection = connection
        self._world = world
        self._script = script
        self._on_message = on_message
        self._on_ready = on_ready
        self._on_blocked = on_blocked
        self._on_gone = on_gone
        self.pages: dict[str | None, Page] = {}  # by session id
        self._tabs: dict[str, Session] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._changed = asyncio.Event()
        self._unsubscribe: list[Callable[[], None]] = []

    async def start(self) -> None:
        """Returns once the front tabs have the script, or have been given their time."""
        for event in ("Target.targetCreated", "Target.targetDestroyed"):
            self._unsubscribe.append(self._connection.root.on(event, lambda _: self.look_again()))
        await self._survey()
        installing = set(self._tasks)
        self.spawn(self._watch())
        if installing:
            await asyncio.wait(installing, timeout=_DEADLINE_S)

    async def close(self) -> None:
        for unsubscribe in self._unsubscribe:
            unsubscribe()
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)
        await asyncio.gather(*(self._leave(tab) for tab in list(self._tabs)))
        if self._tasks:
            await asyncio.wait(self._tasks)

    def look_again(self) -> None:
        self._changed.set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work, name="overlay")
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _watch(self) -> None:
        while not self._connection.closed.is_set():
            with suppress(TimeoutError):
                async with asyncio.timeout(_SURVEY_EVERY_S):
                    await self._changed.wait()
            self._changed.clear()
            await self._survey()
            for page in self.pages.values():
                if page.top is None and page.greeting and page.greeting.done():
                    page.greeting = self.spawn(self._greet(page, arrived=False))

    async def _survey(self) -> None:
        reply = await _attempt(
            self._connection.root.send("Target.getTargets", filter=[{"type": "tab"}])
        )
        if reply is None:
            return
        # A Chrome that does not say which tabs are in front gets a session on each.
        front = {
            tab["targetId"]
            for tab in reply["targetInfos"]
            if tab.get("embedderData", {}).get("tabActive", True)
            and not tab["url"].startswith("devtools:")
            and ".top-chrome" not in tab["url"]
        }
        for tab in [tab for tab, session in self._tabs.items() if session.ended]:
            await self._leave(tab)
        left = self._tabs.keys() - front
        await asyncio.gather(*map(self._enter, front - self._tabs.keys()), *map(self._leave, left))

    async def _enter(self, tab: str) -> None:
        with suppress(BrowserError):
            session = self._tabs[tab] = await self._connection.attach(tab, _DEADLINE_S)
            session.on("Target.attachedToTarget", self._page_attached)
            session.on("Target.detachedFromTarget", lambda event: self._drop(event["sessionId"]))
            await _follow(session, "page")

    async def _leave(self, tab: str) -> None:
        await self._connection.detach(self._tabs[tab])
        del self._tabs[tab]
        for page in [page for page in self.pages.values() if page.session.ended]:
            self._drop(page.session.id)

    def _drop(self, session_id: str | None) -> None:
        if page := self.pages.pop(session_id, None):
            self._on_gone(page)

    def _page_attached(self, event: Json) -> None:
        if event["targetInfo"]["targetId"] in self._connection.background_targets:
            return
        page = Page(event["targetInfo"]["targetId"], self._connection.session(event["sessionId"]))
        self.pages[page.session.id] = page
        # A page being prerendered shares its tab with the one on show.
        on_show = "subtype" not in event["targetInfo"]
        self._listen(page, page.session)
        page.greeting = self.spawn(self._install_top(page, on_show))

    def _listen(self, page: Page, session: Session) -> None:
        def called(event: Json) -> None:
            if event["name"] == self._world:
                frame = Frame(page, session, event["executionContextId"])
                message = json.loads(event["payload"])
                if message["top"] and page.top != frame:
                    page.top = frame
                    self._on_ready(page, False)
                self._on_message(frame, message)

        def rebind(_: Json) -> None:
            self.spawn(self._bind(session))

        def navigated(event: Json) -> None:
            if session is page.session and "parentId" not in event["frame"]:
                page.top = None
                page.greeting = self.spawn(self._greet(page, arrived=False))
            else:
                rebind(event)

        def frame_attached(event: Json) -> None:
            child = self._connection.session(event["sessionId"])
            self._listen(page, child)
            self.spawn(self._install(child))

        session.on("Runtime.bindingCalled", called)
        session.on("Page.frameNavigated", navigated)
        session.on("Page.documentOpened", rebind)
        session.on("Target.attachedToTarget", frame_attached)
        for event in ("Page.javascriptDialogOpening", "Inspector.targetCrashed"):
            session.on(event, lambda _: self._on_blocked(page))

    async def _install_top(self, page: Page, on_show: bool) -> None:
        await self._install(page.session)
        await self._greet(page, arrived=on_show)

    async def _install(self, session: Session) -> None:
        # Sent together, so that a page held by a dialog still gets them all when it is let go.
        await asyncio.gather(
            _attempt(session.send("Page.enable", _DEADLINE_S)),
            _attempt(
                session.send(
                    "Page.addScriptToEvaluateOnNewDocument",
                    _DEADLINE_S,
                    source=self._script,
                    worldName=self._world,
                    runImmediately=True,
                )
            ),
            _attempt(self._bind(session)),
            _attempt(_follow(session, "iframe")),
        )

    async def _bind(self, session: Session) -> None:
        # Runtime.enable would keep the binding across navigations, but pages can detect it.
        await _attempt(
            session.send(
                "Runtime.addBinding",
                _DEADLINE_S,
                name=self._world,
                executionContextName=self._world,
            )
        )

    async def _greet(self, page: Page, *, arrived: bool) -> None:
        session = page.session
        with suppress(BrowserError):
            world = await session.send(
                "Page.createIsolatedWorld", _DEADLINE_S, frameId=page.id, worldName=self._world
            )
            context = world["executionContextId"]
            # A page back from the back-forward cache may be older than the script.
            await asyncio.gather(
                self._bind(session),
                session.send(
                    "Runtime.evaluate", _DEADLINE_S, expression=self._script, contextId=context
                ),
            )
            page.top = Frame(page, session, context)
            self._on_ready(page, arrived)


async def _follow(session: Session, kind: str) -> None:
    await session.send(
        "Target.setAutoAttach",
        _DEADLINE_S,
        autoAttach=True,
        waitForDebuggerOnStart=False,
        flatten=True,
        filter=[{"type": kind}],
    )


async def _attempt(call: Awaitable[Json | None]) -> Json | None:
    try:
        return await call
    except BrowserError as error:
        log.debug("The overlay could not reach a tab: %s", error)
        return None
