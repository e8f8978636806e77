"""The overlay runs on a loop in a thread of its own, as it would in the daemon's process."""

import asyncio
import threading
from contextlib import ExitStack, suppress

import pytest

from cdpagent.browser.own_keys import OwnKeys
from cdpagent.cdp.discovery import connect
from cdpagent.core.errors import BrowserError
from cdpagent.overlay.overlay import Overlay
from cdpagent.storage.settings import Settings
from tests.chromium import until
from tests.overlay.person import Person


class Daemon:
    """An overlay whose controls only write down what they are told."""

    def __init__(self, url, **settings):
        self.told = []
        self.own_keys = OwnKeys()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._run(self._start(Settings(cdp=url, **settings)))

    def __getattr__(self, name):
        return lambda *details: self.told.append((name, *details) if details else name)

    async def _start(self, settings):
        self.connection = await connect(settings)
        await self.connection.root.send("Target.setDiscoverTargets", discover=True)
        self.overlay = Overlay(self.connection, settings, self, self.own_keys.claim)
        await self.overlay.__aenter__()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(30)

    def call(self, function, *args, **options):
        async def work():
            return function(*args, **options)

        return self._run(work())

    def show(self, scene, **options):
        self.call(self.overlay.show, scene, **options)

    def wait_for(self, *told):
        until(lambda: len(self.told) >= len(told))
        assert self.told == list(told)
        self.told.clear()

    def flush(self, tab=None):
        """Waits until the script is in the front tab, and all sent so far has arrived both ways."""

        async def round_trip():
            page = self.overlay._page
            top = page.top if page and (tab is None or page.id == tab.id) else None
            if not top:
                return False
            for _ in range(2):
                await top.tell()
            # A navigation may have replaced the document meanwhile.
            return page.top is top

        until(lambda: self._run(round_trip()))

    def attached_tabs(self):
        targets = self._run(self.connection.root.send("Target.getTargets"))["targetInfos"]
        return [one["targetId"] for one in targets if one["type"] == "page" and one["attached"]]

    def crash_tab(self):
        with suppress(BrowserError):
            self._run(self.overlay._page.session.send("Page.crash", 0.2))

    def die(self):
        """What the browser sees of a kill: the connection ends with no goodbye."""
        self._run(self.connection.close())

    def end(self):
        if self._loop.is_closed():
            return
        self._run(self.overlay.__aexit__())
        self.die()
        left = self.call(lambda: asyncio.all_tasks() - {asyncio.current_task()})
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        assert not left


@pytest.fixture
def start(chromium, tab):
    """`start(**settings)` gives a Daemon."""
    with ExitStack() as stack:

        def start(**settings):
            daemon = Daemon(chromium.url, **settings)
            stack.callback(daemon.end)
            return daemon

        yield start


@pytest.fixture
def daemon(start):
    return start()


@pytest.fixture
def person(tab):
    return Person(tab)
