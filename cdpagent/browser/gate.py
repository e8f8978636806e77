"""Stopping a tab's navigations, redirects among them, before they reach the network."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from cdpagent.browser.tab import Tab
from cdpagent.cdp.connection import Json

Admit = Callable[[str], Awaitable[bool]]


@asynccontextmanager
async def gated(tab: Tab, admit: Admit) -> AsyncIterator[list[str]]:
    """Inside the block the tab goes only where `admit` lets it. Yields the addresses refused.

    A refused navigation leaves the tab on the page it was on. Frames and popups are not held.
    """
    session = await tab.connect()
    refused: list[str] = []
    deciding: set[asyncio.Task[None]] = set()

    async def decide(event: Json) -> None:
        url, admitted = event["request"]["url"], False
        try:
            admitted = event["frameId"] != tab.id or await admit(url)
        finally:
            if admitted:
                session.post("Fetch.continueRequest", requestId=event["requestId"])
            else:
                refused.append(url)
                session.post(
                    "Fetch.failRequest", requestId=event["requestId"], errorReason="Aborted"
                )

    def on_paused(event: Json) -> None:
        task = asyncio.create_task(decide(event))
        deciding.add(task)
        task.add_done_callback(deciding.discard)

    stop_listening = session.on("Fetch.requestPaused", on_paused)
    # Not awaited: a hung page would hold the answer back. The browser applies it in order.
    session.post("Fetch.enable", patterns=[{"resourceType": "Document"}])
    try:
        await asyncio.sleep(0)
        yield refused
    finally:
        stop_listening()
        for task in deciding:
            task.cancel()
        # After the refusals that cancelling sends, since disabling lets held requests go.
        asyncio.get_running_loop().call_soon(session.post, "Fetch.disable")
