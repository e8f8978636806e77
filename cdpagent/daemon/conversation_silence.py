"""Silences the tab in front for as long as its sound could be taken for the user's words."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from cdpagent.browser.browser import Browser
from cdpagent.core.errors import BrowserError
from cdpagent.page.silence import keep_silent

_RETRY_S = 6.0
_LOOK_AGAIN_S = 0.5


class PageSilence:
    """`on_sound` is as in `keep_silent`."""

    def __init__(self, on_sound: Callable[[float], None]) -> None:
        self.browser: Browser | None = None
        self._on_sound = on_sound
        self._wanted = False
        self._retry: asyncio.TimerHandle | None = None
        self._keeping: asyncio.Task[None] | None = None
        self._restoring: set[asyncio.Task[None]] = set()

    def want(self, wanted: bool) -> None:
        self._wanted = wanted
        self._update()

    def allow_retry(self) -> None:
        """The page drowned the user out. It stays silent while they say it again."""
        self._end_retry()
        self._retry = asyncio.get_running_loop().call_later(_RETRY_S, self._end_retry)
        self._update()

    async def restored(self) -> None:
        """A task must find the page's sound as the user left it."""
        self._end_retry()
        if self._restoring:
            await asyncio.wait(self._restoring)

    async def detach(self) -> None:
        self.browser = None
        await self.restored()

    def _end_retry(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._retry = None
        self._update()

    def _update(self) -> None:
        if self.browser and (self._wanted or self._retry):
            if self._keeping is None:
                work = self._keep(self.browser, set(self._restoring))
                self._keeping = asyncio.create_task(work, name="silence")
        elif keeping := self._keeping:
            self._keeping = None
            keeping.cancel()
            self._restoring.add(keeping)
            keeping.add_done_callback(self._restoring.discard)

    async def _keep(self, browser: Browser, earlier: set[asyncio.Task[None]]) -> None:
        if earlier:
            await asyncio.wait(earlier)
        silenced: set[str] = set()
        async with asyncio.TaskGroup() as tabs:
            while True:  # the user may turn to another tab while a question is open
                with suppress(BrowserError):
                    if (tab := (await browser.active_tab()).id) not in silenced:
                        silenced.add(tab)
                        tabs.create_task(keep_silent(browser.connection, tab, self._on_sound))
                await asyncio.sleep(_LOOK_AGAIN_S)
