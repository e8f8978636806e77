"""Which tab the user is looking at. The protocol has no call for that."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import aiohttp

from cdpagent.cdp.connection import NO_PORT, Connection
from cdpagent.core.errors import BrowserError

_PROBE_LIMIT_S = 1.0
_HIDDEN, _SILENT, _VISIBLE, _FOCUSED = range(4)


async def find_front_tab(connection: Connection, pages: Sequence[str], scout_url: str) -> str:
    """The target id of the best of `pages`, which must not be empty.

    A tab may be opened at `scout_url` for a moment, and must not be taken for the user's.
    """
    candidates = pages
    if len(candidates) > 1:
        candidates = [page for page in await _selected(connection) if page in pages] or pages
    if len(candidates) > 1:
        ranks = await asyncio.gather(*(_rank(connection, page) for page in candidates))
        candidates = [
            page for page, rank in zip(candidates, ranks, strict=True) if rank == max(ranks)
        ]
    if len(candidates) > 1:
        recent = await _by_last_use(connection) or await _in_last_window(
            connection, candidates, scout_url
        )
        candidates = [page for page in recent if page in candidates] or candidates
    return candidates[0]


async def _selected(connection: Connection) -> list[str]:
    """The selected tab of each window, in browsers new enough to say. No page is woken."""
    reply = await connection.root.send("Target.getTargets", filter=[{"type": "tab"}])
    pages: list[str] = []
    for tab in reply["targetInfos"]:
        if not tab.get("embedderData", {}).get("tabActive"):
            continue
        with suppress(BrowserError):
            session = await connection.attach(tab["targetId"])
            session.on(
                "Target.attachedToTarget",
                lambda event: pages.append(event["targetInfo"]["targetId"]),
            )
            try:
                await session.send(
                    "Target.setAutoAttach",
                    autoAttach=True,
                    waitForDebuggerOnStart=False,
                    flatten=True,
                )
            finally:
                await connection.detach(session)
    return pages


async def _rank(connection: Connection, page: str) -> int:
    try:
        session = await connection.attach(page)
    except BrowserError:
        return _HIDDEN
    try:
        reply = await session.send(
            "Runtime.evaluate",
            _PROBE_LIMIT_S,
            expression="[document.hidden, document.hasFocus()]",
            returnByValue=True,
        )
    except BrowserError:
        return _SILENT  # held by a dialog or hung, and perhaps in front
    finally:
        await connection.detach(session)
    hidden, focused = reply["result"].get("value", (True, False))
    return _HIDDEN if hidden else _FOCUSED if focused else _VISIBLE


async def _by_last_use(connection: Connection) -> list[str]:
    """Only a classic debugging port serves this list."""
    if connection.address == NO_PORT:
        return []
    host, port = connection.address
    url = f"http://[{host}]:{port}/json/list" if ":" in host else f"http://{host}:{port}/json/list"
    timeout = aiohttp.ClientTimeout(total=_PROBE_LIMIT_S)
    try:
        async with aiohttp.request("GET", url, timeout=timeout, raise_for_status=True) as reply:
            return [target["id"] for target in await reply.json()]
    except (aiohttp.ClientError, TimeoutError):
        return []


async def _in_last_window(connection: Connection, pages: Sequence[str], url: str) -> list[str]:
    """A new tab opens in the window that was used last, and nothing else tells which that is."""
    with suppress(BrowserError):
        reply = await connection.root.send("Target.createTarget", url=url, background=True)
        try:
            last = await window_of(connection, reply["targetId"])
        finally:
            connection.root.post("Target.closeTarget", targetId=reply["targetId"])
        return [page for page in pages if await window_of(connection, page) == last]
    return []


async def window_of(connection: Connection, page: str) -> int:
    reply = await connection.root.send("Browser.getWindowForTarget", targetId=page)
    return int(reply["windowId"])
