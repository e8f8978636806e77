"""What the pages need of the process that serves them: the daemon, or `cdpagent settings` alone."""

import asyncio
import os
import sys
import webbrowser
from contextlib import suppress
from typing import Protocol

from cdpagent.agent.runner import open_runner
from cdpagent.agent.user import ScriptedUser
from cdpagent.audio.threads import in_background
from cdpagent.browser.browser import Browser
from cdpagent.cdp.discovery import locate
from cdpagent.core.errors import BrowserError, CdpAgentError
from cdpagent.core.events import EventBus
from cdpagent.core.results import Result
from cdpagent.core.routine import RoutineCall
from cdpagent.core.sites import OWN_PATH
from cdpagent.daemon.attachment import Attachment
from cdpagent.daemon.client import call
from cdpagent.daemon.conversation import Busy, Conversation
from cdpagent.daemon.instance import find_daemon
from cdpagent.daemon.live_settings import LiveSettings

_OPENING_S = 5.0
_LOADING_S = 15.0


class Host(Protocol):
    is_daemon: bool

    @property
    def paused(self) -> bool: ...

    async def browser_problem(self) -> str | None:
        """Never makes the browser ask for approval."""

    async def open_tab(self, url: str) -> None:
        """Never makes the browser ask for approval. Raises BrowserError."""

    async def practise(self, url: str, command: str) -> Result:
        """Opens the address in a new tab, and does the command there."""

    async def replay(self, call: RoutineCall) -> Result | None:
        """In a new tab. None if it goes on in the bubble, where its questions can be answered."""

    async def keys_changed(self) -> None: ...


class InDaemon:
    is_daemon = True

    def __init__(self, live: LiveSettings, talk: Conversation, attachment: Attachment) -> None:
        self._live = live
        self._talk = talk
        self._attachment = attachment

    @property
    def paused(self) -> bool:
        return self._talk.paused

    async def browser_problem(self) -> str | None:
        if self._attachment.runner:
            return None
        return self._attachment.last_problem or "cdpagent is waiting for the browser."

    async def open_tab(self, url: str) -> None:
        await self._browser().connection.root.send("Target.createTarget", url=url)

    async def practise(self, url: str, command: str) -> Result:
        if problem := await self._attachment.problem():
            raise BrowserError(problem)
        if self._talk.busy:
            raise Busy
        self._attachment.allow_practice(url)
        tab = await _open_loaded(self._browser(), url)
        # The daemon acts on the tab in front, which must not be one of the user's own.
        if (await self._browser().active_tab()).id != tab:
            raise BrowserError("The practice page is no longer in front, so nothing was done.")
        return await self._talk.run(command, ScriptedUser((), False))

    async def replay(self, call: RoutineCall) -> Result | None:
        if problem := await self._attachment.problem():
            raise BrowserError(problem)
        if self._talk.busy:
            raise Busy
        await self._browser().bring_to_front(await self._browser().new_tab())
        self._talk.start_routine(call)
        return None

    async def keys_changed(self) -> None:
        self._live.keys_changed()

    def _browser(self) -> Browser:
        if self._attachment.runner is None:
            raise BrowserError("No browser is attached.")
        return self._attachment.runner.browser


class Alone:
    is_daemon = False
    paused = False

    def __init__(self, live: LiveSettings, bus: EventBus) -> None:
        self._live = live
        self._bus = bus

    async def browser_problem(self) -> str | None:
        try:
            await locate(self._live.current)
        except BrowserError as error:
            return str(error)
        return None

    async def open_tab(self, url: str) -> None:
        if (await locate(self._live.current)).needs_approval:
            raise BrowserError("The browser would ask for approval.")
        async with open_runner(self._live.current, self._bus) as runner:
            await runner.browser.connection.root.send("Target.createTarget", url=url)

    async def practise(self, url: str, command: str) -> Result:
        async with open_runner(self._live.current.also_allowing(url), self._bus) as runner:
            tab = await _open_loaded(runner.browser, url)
            return await runner.run(command, ScriptedUser((), False), tab=tab)

    async def replay(self, call: RoutineCall) -> Result | None:
        async with open_runner(self._live.current, self._bus) as runner:
            tab = await runner.browser.new_tab()
            return await runner.run(call.goal, ScriptedUser(), tab=tab.id, routine=call)

    async def keys_changed(self) -> None:
        """A daemon may have started since. It watches the settings file, but not the keyring."""

        def tell() -> None:
            with suppress(CdpAgentError):
                if daemon := find_daemon():
                    call(daemon, f"{OWN_PATH}keys-changed", {})

        await in_background(tell)


async def show_in_browser(host: Host, url: str) -> bool:
    """In the browser that cdpagent works with if it can, and else in the default one."""
    with suppress(BrowserError, TimeoutError):
        async with asyncio.timeout(_OPENING_S):
            await host.open_tab(url)
        return True
    has_screen = sys.platform in ("darwin", "win32") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
    if not has_screen:  # webbrowser would start a text browser in the terminal
        return False
    opening = in_background(lambda: webbrowser.open(url))
    await asyncio.wait([opening], timeout=_OPENING_S)
    return not opening.done() or (not opening.exception() and opening.result())  # some stay open


async def _open_loaded(browser: Browser, url: str) -> str:
    tab: str = (await browser.connection.root.send("Target.createTarget", url=url))["targetId"]
    try:
        async with asyncio.timeout(_LOADING_S):
            while True:
                await browser.refresh()
                browser.tab(tab)  # raises if the user has closed it
                # Until the document has a title, the browser makes one of the address.
                title = browser.targets[tab]["title"]
                if title and title not in url and title != "about:blank":
                    return tab
                await asyncio.sleep(0.05)
    except TimeoutError:
        raise BrowserError("The practice page did not load.") from None
