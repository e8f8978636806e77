"""Keeps the talk key and the bubble in the browser, and puts them in anew when the key changes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from cdpagent.browser.browser import Browser
from cdpagent.core.errors import BrowserError
from cdpagent.overlay.overlay import Controls, Overlay
from cdpagent.overlay.shared_key import SharedKey
from cdpagent.storage.settings import Settings

_KEY_SETTINGS = ("talk_key", "talk_mode", "hold_ms")
_RETRY_S = 1.0


class OverlayKeeper:
    """`use` is given each new overlay, and None before one is replaced."""

    def __init__(
        self,
        settings: Settings,
        controls: Controls,
        shared_key: SharedKey,
        use: Callable[[Overlay | None], None],
    ) -> None:
        self._settings = settings
        self._controls = controls
        self._shared_key = shared_key
        self._use = use
        self._stale = asyncio.Event()

    def apply(self, settings: Settings) -> None:
        before, self._settings = self._settings, settings
        if any(getattr(before, name) != getattr(settings, name) for name in _KEY_SETTINGS):
            self._stale.set()

    @asynccontextmanager
    async def keep(self, browser: Browser) -> AsyncIterator[None]:
        async with AsyncExitStack() as installed:
            await self._install(browser, installed)
            renewing = asyncio.create_task(self._renew(browser, installed), name="overlay")
            try:
                yield
            finally:
                renewing.cancel()
                await asyncio.wait([renewing])
                self._use(None)

    async def _install(self, browser: Browser, installed: AsyncExitStack) -> None:
        self._stale.clear()
        overlay = Overlay(
            browser.connection,
            self._settings,
            self._controls,
            browser.own_keys.claim,
            self._shared_key,
        )
        self._use(await installed.enter_async_context(overlay))

    async def _renew(self, browser: Browser, installed: AsyncExitStack) -> None:
        while True:
            await self._stale.wait()
            self._use(None)
            try:
                await installed.aclose()
                await self._install(browser, installed)
            except BrowserError:  # if the browser has gone, this task is about to be cancelled
                self._stale.set()
                await asyncio.sleep(_RETRY_S)
