"""Cancelling a dialog that opened while no session listened, as when a daemon was killed.

Chrome tells a later session nothing of it, and refuses that session's answer. But it cancels an
alert, confirm or prompt as a navigation starts, so one is started, and stopped before it reaches
the network. Nothing but closing the tab ends a leave-page dialog.
"""

from contextlib import suppress

from cdpagent.browser.browser import Browser
from cdpagent.browser.gate import gated
from cdpagent.browser.tab import ANSWER_LIMIT_S, DialogOpen, Tab
from cdpagent.cdp.connection import Json
from cdpagent.cdp.errors import NoAnswer

_NOWHERE = "https://cdpagent.invalid/"
_LIMIT_S = 2.0


async def cancel_unseen_dialog(browser: Browser, tab: Tab) -> bool:
    """Whether there was one. The page keeps its address, its history and what was typed."""
    session = await tab.connect()
    closed: list[Json] = []
    stop_listening = session.on("Page.javascriptDialogClosed", closed.append)
    async with gated(tab, _refuse) as refused:
        try:
            with suppress(NoAnswer, DialogOpen):  # the page hangs, or has opened its next dialog
                await session.send("Page.navigate", _LIMIT_S, url=_NOWHERE)
        finally:
            stop_listening()
            if not refused:  # it would go on once the gate is open
                session.post("Page.stopLoading")
            tab.navigating = False
    if closed and tab.dialog is None:
        await _restore_keyboard(browser, tab)
    return bool(closed)


async def _restore_keyboard(browser: Browser, tab: Tab) -> None:
    """Chrome leaves the page deaf to real typing, even after a click, until its tab is left."""
    other = await browser.new_tab()
    try:
        await browser.bring_to_front(tab)
    finally:
        browser.connection.root.post("Target.closeTarget", targetId=other.id)
    await other.until(lambda: other.closed, ANSWER_LIMIT_S)


async def _refuse(_: str) -> bool:
    return False
