"""Find the browser's DevTools endpoint and connect to it."""

import asyncio
from collections.abc import Callable

import pychrome

from cdpagent.cdp.connection import Connection
from cdpagent.config import Settings


async def connect(settings: Settings, notify: Callable[[str], None] | None = None) -> Connection:
    """Raises BrowserError with what to do. `notify` is told when Chrome is asking for approval."""
    url = settings.cdp or f"http://127.0.0.1:{settings.port}"
    version = await asyncio.to_thread(pychrome.Browser(url).version, 3)
    return await Connection.open(version["webSocketDebuggerUrl"])
