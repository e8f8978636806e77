"""The browser's print preview, which holds its tab as a dialog does."""

from contextlib import suppress

from cdpagent.browser.tab import Tab
from cdpagent.cdp.connection import Connection
from cdpagent.core.errors import BrowserError

ADDRESSES = ("chrome://print", "edge://print")
_TRIES, _TRY_S = 10, 0.5


async def close_print_preview(connection: Connection, tab: Tab) -> bool:
    """By its own Escape key: closing its target would leave the page's script stopped."""
    with suppress(BrowserError):  # it goes while a key is on its way
        session = await connection.attach(tab.print_preview or "")
        for _ in range(_TRIES):  # it is deaf until it has loaded
            for kind in ("rawKeyDown", "keyUp"):
                await session.send(
                    "Input.dispatchKeyEvent",
                    type=kind,
                    key="Escape",
                    code="Escape",
                    windowsVirtualKeyCode=27,
                    nativeVirtualKeyCode=27,  # or the browser would not hear it
                )
            if await tab.until(lambda: not tab.print_preview, _TRY_S):
                return True
        await connection.detach(session)
    return await tab.until(lambda: not tab.print_preview, _TRY_S)
