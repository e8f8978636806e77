"""Hears what the user does with their own mouse and keyboard, in every tab and frame."""

import asyncio
import itertools
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from cdpagent.browser.browser import Browser
from cdpagent.cdp.connection import Json, Session
from cdpagent.core.errors import BrowserError
from cdpagent.core.sites import host_of
from cdpagent.core.view import Block, View
from cdpagent.page.censor import Censor
from cdpagent.page.snapshot import tree_of
from cdpagent.page.unseen import reveal_listeners
from cdpagent.page.world import SCRIPTS, Refusal, Remote, World, read_script

_DEADLINE_S = 2.0
IDS_PER_DOCUMENT = 10**7


@dataclass(frozen=True, slots=True)
class Report:
    """A message of onlooker.js as JSON or, with none, that the user went to `url` themselves."""

    tab: str
    url: str
    title: str
    document: int = 0
    payload: str = ""

    def ref(self, local_id: int) -> int:
        return self.document * IDS_PER_DOCUMENT + local_id

    def view(self, message: Json, censor: Censor) -> View | None:
        """Of the one frame that it came from. It blocks."""
        if not (data := message.get("page")) or censor.hides_frame(data["url"], self.url):
            return None
        root = tree_of(data["nodes"], censor, self.ref)
        if not message["top"]:
            root.kind, root.site = "frame", host_of(data["url"])
            root.parent = Block("page", children=[root])
            root = root.parent
            return View(self.url, self.title, "", tuple(root.elements), root)
        return View(data["url"], data["title"], "", tuple(root.elements), root)


class Onlooker:
    """It has sessions of its own, so that it follows a tab that tasks have let go of."""

    def __init__(self, browser: Browser, on_report: Callable[[Report], None]) -> None:
        self._browser, self._on_report = browser, on_report
        self._name = f"cdpagent-{secrets.token_hex(4)}"
        call = f"return lookOn('{self._name}');"
        self._script = (
            f"globalThis.onlooker ??= (() => {{{SCRIPTS}\n{read_script('onlooker')}{call}}})()"
        )
        self._tabs: dict[str, Session | None] = {}
        self._documents: dict[tuple[Session, int], int] = {}
        self._worlds: dict[tuple[Session, int], World] = {}
        self._numbers = itertools.count(1)
        self._work: set[asyncio.Task[None]] = set()
        self._unsubscribe: list[Callable[[], None]] = []

    async def start(self) -> None:
        root = self._browser.connection.root
        self._unsubscribe.append(root.on("Target.targetCreated", lambda _: self._follow_new()))
        self._follow_new()
        if self._work:
            await asyncio.wait(self._work, timeout=_DEADLINE_S)
        if self._work:  # the first answers
            await asyncio.wait(self._work, timeout=_DEADLINE_S)

    async def stop(self) -> None:
        for unsubscribe in self._unsubscribe:
            unsubscribe()
        for work in self._work:
            work.cancel()
        ends = [
            _attempt(session, "Runtime.evaluate", expression="onlooker.end()", contextId=context)
            for session, context in self._documents
            if not session.ended
        ]
        await asyncio.gather(*ends)
        for session in filter(None, self._tabs.values()):
            with suppress(BrowserError):
                await self._browser.connection.detach(session)

    def _follow_new(self) -> None:
        for tab in self._browser.tabs.keys() - self._tabs.keys():
            self._tabs[tab] = None
            self._spawn(self._follow(tab))

    def _spawn(self, work: Any) -> None:
        self._work.add(task := asyncio.create_task(work, name="onlooker"))
        task.add_done_callback(self._work.discard)

    async def _follow(self, tab: str) -> None:
        with suppress(BrowserError):
            session = self._tabs[tab] = await self._browser.connection.attach(tab, _DEADLINE_S)
            is_pages_own = "openerId" in self._browser.targets.get(tab, {})

            def requested(event: Json) -> None:
                nonlocal is_pages_own
                is_pages_own |= event["frameId"] == tab and event["disposition"] == "currentTab"

            def navigated(event: Json) -> None:
                nonlocal is_pages_own
                if "parentId" not in (frame := event["frame"]):
                    if not is_pages_own and frame["url"].startswith("http"):
                        self._on_report(
                            Report(tab, frame["url"] + frame.get("urlFragment", ""), "")
                        )
                    is_pages_own = False

            session.on("Page.frameRequestedNavigation", requested)
            session.on("Page.frameNavigated", navigated)
            await self._install(tab, session)
            is_pages_own &= not self._browser.targets.get(tab, {}).get("url", "").startswith("http")

    async def _answer(self, tab: str, session: Session, context: int) -> None:
        """Without its listeners, a snapshot lacks the controls that only a script makes."""
        with suppress(BrowserError, Refusal):
            reply = await session.send(
                "Runtime.evaluate",
                _DEADLINE_S,
                expression="onlooker.answer(), onlooker",
                contextId=context,
            )
            api = Remote(reply["result"]["objectId"])
            made = World(self._browser.tab(tab), session, "", context, api)
            await reveal_listeners(self._worlds.setdefault((session, context), made))

    async def _install(self, tab: str, session: Session) -> None:
        def called(event: Json) -> None:
            key = session, event["executionContextId"]
            if event["name"] == self._name and event["payload"].startswith('{"kind":"call"'):
                self._spawn(self._answer(tab, *key))
            elif event["name"] == self._name:
                document = self._documents.get(key, 0)
                info = self._browser.targets.get(tab, {})
                url, title = info.get("url", ""), info.get("title", "")
                self._on_report(Report(tab, url, title, document, event["payload"]))

        def created(event: Json) -> None:
            if event["context"]["name"] == self._name:
                self._documents[session, event["context"]["id"]] = next(self._numbers)

        def destroyed(event: Json) -> None:
            for key in [one for one in self._documents if one[0] is session]:
                if event.get("executionContextId", key[1]) == key[1]:
                    del self._documents[key]
                    self._worlds.pop(key, None)

        def frame_attached(event: Json) -> None:
            self._spawn(self._install(tab, self._browser.connection.session(event["sessionId"])))

        session.on("Runtime.bindingCalled", called)
        session.on("Runtime.executionContextCreated", created)
        session.on("Runtime.executionContextDestroyed", destroyed)
        session.on("Runtime.executionContextsCleared", destroyed)
        session.on("Target.attachedToTarget", frame_attached)
        script = {"source": self._script, "worldName": self._name, "runImmediately": True}
        frames = {"autoAttach": True, "waitForDebuggerOnStart": False, "flatten": True}
        await asyncio.gather(
            _attempt(session, "Page.enable"),
            # It keeps the binding from page to page, so that not even a first click is lost.
            _attempt(session, "Runtime.enable"),
            _attempt(
                session, "Runtime.addBinding", name=self._name, executionContextName=self._name
            ),
            _attempt(session, "Page.addScriptToEvaluateOnNewDocument", **script),
            _attempt(session, "Target.setAutoAttach", **frames, filter=[{"type": "iframe"}]),
        )


async def _attempt(session: Session, method: str, **params: Any) -> None:
    """A tab may be hung, asleep or gone."""
    with suppress(BrowserError):
        await session.send(method, _DEADLINE_S, **params)
