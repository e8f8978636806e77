"""Stopping a tab's navigations, redirects among them, before they reach the network."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress

from cdpagent.browser.tab import ANSWER_LIMIT_S, Tab
from cdpagent.cdp.connection import Json, Session
from cdpagent.core.errors import BrowserError

Admit = Callable[[str], Awaitable[bool]]

_WORKERS_S = 1.0


@asynccontextmanager
async def gated(
    tab: Tab, admit: Admit, ruled_out: Callable[[str], object] | None = None
) -> AsyncIterator[list[str]]:
    """Inside the block the tab goes only where `admit` lets it. Yields the addresses refused.

    A refused navigation leaves the tab on the page it was on. Frames and popups are not held.

    Some pages come with no request to hold: from a service worker, or fetched ahead of time. Those
    that are `ruled_out` are kept from their worker, and stopped or else left again at once.
    """
    gate = _Gate(tab, await tab.connect(), admit)
    try:
        await gate.start(ruled_out)
        yield gate.refused
    finally:
        await gate.stop()


class _Gate:
    def __init__(self, tab: Tab, session: Session, admit: Admit) -> None:
        self.refused: list[str] = []
        self._tab = tab
        self._session = session
        self._admit = admit
        self._deciding: set[asyncio.Task[None]] = set()
        self._listeners: list[Callable[[], None]] = []
        self._unheld: set[str] = set()
        self._bypassing = False

    async def start(self, ruled_out: Callable[[str], object] | None) -> None:
        self._on("Fetch.requestPaused", lambda event: self._spawn(self._decide(event)))
        # Not awaited: a hung page would hold the answer back. The browser applies it in order.
        self._session.post("Fetch.enable", patterns=[{"resourceType": "Document"}])
        if ruled_out:
            self._watch_unheld(ruled_out)
            # Only then, since an app may need its own worker to load at all.
            scopes = await _worker_scopes(self._session)
            self._bypassing = scopes is None or any(map(ruled_out, scopes))
            if self._bypassing:
                self._session.post("Network.setBypassServiceWorker", bypass=True)
        await asyncio.sleep(0)

    async def stop(self) -> None:
        for stop_listening in self._listeners:
            stop_listening()
        for task in self._deciding:
            task.cancel()
        # After the refusals that cancelling sends, since disabling lets held requests go.
        asyncio.get_running_loop().call_soon(self._session.post, "Fetch.disable")
        if self._bypassing:
            self._session.post("Network.setBypassServiceWorker", bypass=False)
        if self._unheld:
            with suppress(BrowserError):
                await self._leave_if_arrived()

    def _on(self, event: str, listener: Callable[[Json], None]) -> None:
        self._listeners.append(self._session.on(event, listener))

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._deciding.add(task)
        task.add_done_callback(self._deciding.discard)

    async def _decide(self, event: Json) -> None:
        url, request, admitted = event["request"]["url"], event["requestId"], False
        try:
            admitted = event["frameId"] != self._tab.frame_id or await self._admit(url)
        finally:
            if admitted:
                self._session.post("Fetch.continueRequest", requestId=request)
            else:
                self.refused.append(url)
                self._session.post("Fetch.failRequest", requestId=request, errorReason="Aborted")

    def _watch_unheld(self, ruled_out: Callable[[str], object]) -> None:
        def check(frame: str | None, url: str) -> None:
            if frame == self._tab.frame_id and ruled_out(url):
                self.refused.append(url)
                self._unheld.add(url.partition("#")[0])
                self._session.post("Page.stopLoading")

        def on_request(event: Json) -> None:
            if event.get("type") == "Document":
                check(event.get("frameId"), event["request"]["url"])

        self._on("Network.requestWillBeSent", on_request)
        self._on("Page.frameStartedNavigating", lambda event: check(event["frameId"], event["url"]))

    async def _leave_if_arrived(self) -> None:
        tab, session = self._tab, self._session
        history = await session.send("Page.getNavigationHistory")
        entries, at = history["entries"], history["currentIndex"]
        if not tab.happenings.navigated or entries[at]["url"].partition("#")[0] not in self._unheld:
            return
        visits = tab.happenings.visits.total()
        if at:
            await session.send("Page.navigateToHistoryEntry", entryId=entries[at - 1]["id"])
        else:
            await session.send("Page.navigate", url="about:blank")
        await tab.until(lambda: tab.happenings.visits.total() > visits, ANSWER_LIMIT_S)


async def _worker_scopes(session: Session) -> list[str] | None:
    """The addresses that the profile's service workers answer for. None if it does not say."""
    told: asyncio.Queue[Json] = asyncio.Queue()
    stop_listening = session.on("ServiceWorker.workerRegistrationUpdated", told.put_nowait)
    try:
        async with asyncio.timeout(_WORKERS_S):
            await session.send("ServiceWorker.enable")
            known = (await told.get())["registrations"]
            return [one["scopeURL"] for one in known if not one["isDeleted"]]
    except (TimeoutError, BrowserError):
        return None
    finally:
        stop_listening()
        session.post("ServiceWorker.disable")
