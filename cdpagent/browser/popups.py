"""Stopping the popups that a tab opens, and their redirects, before they reach the network."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from cdpagent.browser.browser import Browser
from cdpagent.browser.gate import Admit
from cdpagent.browser.tab import ANSWER_LIMIT_S, Tab
from cdpagent.cdp.connection import Json
from cdpagent.core.errors import BrowserError

_OPENERS = 5


@asynccontextmanager
async def popups_gated(browser: Browser, tab: Tab, admit: Admit) -> AsyncIterator[list[str]]:
    """Yields the addresses refused. A popup that was on its way to one is closed.

    A popup's first request leaves before a session could be attached to it, so documents are held
    for the whole browser. Those of any other tab are let go at once.
    """
    root, known = browser.connection.root, set(browser.targets)
    refused: list[str] = []
    stopped: set[str] = set()
    deciding: set[asyncio.Task[None]] = set()

    def is_popup(target: str) -> bool:
        for _ in range(_OPENERS):
            if target in known or target not in browser.targets:
                return False
            if (target := browser.targets[target].get("openerId", "")) == tab.id:
                return True
        return False

    async def decide(event: Json) -> None:
        url, request, admitted = event["request"]["url"], event["requestId"], False
        try:
            admitted = await admit(url)
        finally:
            if admitted:
                root.post("Fetch.continueRequest", requestId=request)
            else:
                refused.append(url)
                stopped.add(event["frameId"])
                root.post("Fetch.failRequest", requestId=request, errorReason="Aborted")
                root.post("Target.closeTarget", targetId=event["frameId"])

    def on_paused(event: Json) -> None:
        if is_popup(event["frameId"]):
            deciding.add(task := asyncio.create_task(decide(event)))
            task.add_done_callback(deciding.discard)
        else:
            root.post("Fetch.continueRequest", requestId=event["requestId"])

    stop_listening = root.on("Fetch.requestPaused", on_paused)
    try:
        await root.send("Fetch.enable", patterns=[{"resourceType": "Document"}])
        yield refused
    finally:
        for task in deciding:
            task.cancel()
        try:
            await asyncio.gather(*deciding, return_exceptions=True)
        finally:
            stop_listening()
            # After the refusals that cancelling sends, since disabling lets held requests go.
            asyncio.get_running_loop().call_soon(root.post, "Fetch.disable")
        for popup in filter(None, map(browser.tabs.get, stopped)):
            with suppress(BrowserError):
                await popup.until(lambda: False, ANSWER_LIMIT_S)  # which ends as it closes
