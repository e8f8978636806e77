"""Reading pages in tabs behind the user's: with the user's own cookies, or as a stranger."""

import asyncio
from contextlib import suppress
from typing import Any

from cdpagent.browser.gate import Admit, gated
from cdpagent.browser.tab import Tab
from cdpagent.core.actions import Navigate
from cdpagent.core.errors import BrowserError
from cdpagent.core.sites import host_of
from cdpagent.core.view import View
from cdpagent.language.en.findings import worded
from cdpagent.page.markdown import to_markdown
from cdpagent.page.navigation import check_loaded, navigate
from cdpagent.page.outcome import ActionFailed
from cdpagent.page.page import Page
from cdpagent.page.pages import Pages
from cdpagent.page.snapshot import observe
from cdpagent.research.links import links_in
from cdpagent.research.quiet import Quiet
from cdpagent.research.reader import Document, Unread

PAGE_LIMIT_S = 20.0
_CLOSING_LIMIT_S = 2.0
_SCREEN: dict[str, Any] = {"width": 1280, "height": 900, "deviceScaleFactor": 1, "mobile": False}


class Tabs:
    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._closing: set[asyncio.Task[None]] = set()

    async def read(self, url: str, admit: Admit, *, anonymous: bool = False) -> Document:
        """Raises Unread. `admit` is asked about wherever the address leads on to."""
        browser = self._pages.browser
        new_tab = browser.new_anonymous_tab if anonymous else browser.new_background_tab
        opening = asyncio.create_task(new_tab())
        try:
            async with asyncio.timeout(PAGE_LIMIT_S):
                view = await self._visit(opening, url, admit, anonymous)
        except TimeoutError:
            raise Unread("it took too long to answer.") from None
        except ActionFailed as failure:
            raise Unread(worded(failure.why)) from None
        except BrowserError as error:
            raise Unread(str(error)) from None
        finally:
            await self._close(opening)
        if view.unreadable:
            raise Unread(view.unreadable)
        return await asyncio.to_thread(
            lambda: Document(view.url, view.title, to_markdown(view.root), links_in(view.root))
        )

    async def close(self) -> None:
        await asyncio.gather(*self._closing)

    async def _visit(
        self, opening: asyncio.Task[Tab], url: str, admit: Admit, hidden: bool
    ) -> View:
        tab = await asyncio.shield(opening)
        page = self._pages.of(tab)
        if why := page.censor.off_limits(url):
            raise Unread(why)
        quiet = Quiet(tab)
        await quiet.start(page.browser.connection)
        await tab.keep_awake()
        if hidden:  # it has no window to take its size from
            await tab.session.send("Emulation.setDeviceMetricsOverride", **_SCREEN)
        requests = 0

        async def admit_the_rest(address: str) -> bool:
            nonlocal requests
            requests += 1
            return not page.censor.off_limits(address) and (requests == 1 or await admit(address))

        async with gated(tab, admit_the_rest) as refused:
            try:
                return await _load(page, url)
            except ActionFailed:
                if refused:
                    where = host_of(refused[0])
                    raise Unread(
                        f"it leads on to an address at {where} that I may not open."
                    ) from None
                if quiet.problem:
                    raise Unread(quiet.problem) from None
                raise
            finally:
                await self._close(opening)  # while the gate still holds the page's scripts back

    async def _close(self, opening: asyncio.Task[Tab]) -> None:
        """Goes on to the end even if the caller is cancelled, and however far opening has got."""

        async def close() -> None:
            with suppress(BrowserError):
                tab = await opening
                if not tab.closed:
                    root = self._pages.browser.connection.root
                    await root.send("Target.closeTarget", _CLOSING_LIMIT_S, targetId=tab.id)
                    await tab.until(lambda: tab.closed, _CLOSING_LIMIT_S)

        task = asyncio.create_task(close())
        self._closing.add(task)
        task.add_done_callback(self._closing.discard)
        await asyncio.shield(task)


async def _load(page: Page, url: str) -> View:
    page.tab.begin_action()
    await navigate(page, Navigate(url=url))
    check_loaded(page)
    return await page.censor.masked(await observe(page, whole=True))
