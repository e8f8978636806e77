"""Chromium with many tabs, and the mishaps that befall it. It shares no code with the product."""

import itertools
import json
import threading
from contextlib import ExitStack, contextmanager

from websockets.sync.client import connect

from tests.chromium import Chromium, until

_PATIENCE_S = 60
_SMALL_WINDOW = "--window-size=800,640"  # painting in software takes a fifth of the time


class Refused(Exception):
    """The browser answered a call with an error, as it does for a tab that is dead."""


class Browser:
    """A context manager. The daemon finds it by its `profile`, as after `cdpagent launch`."""

    def __init__(self, profile, site, tab_count):
        self.running = False
        self._profile = profile
        self._site = site
        self._tab_count = tab_count
        self._page_numbers = itertools.count(1001)
        self._call_ids = itertools.count(1)
        self._lock = threading.RLock()
        self._stack = ExitStack()

    def __enter__(self):
        self._profile.mkdir(parents=True, exist_ok=True)
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        self.chromium = self._stack.enter_context(Chromium(self._profile, _SMALL_WINDOW))
        port, path = (self._profile / "DevToolsActivePort").read_text().split()
        self._socket = connect(f"ws://127.0.0.1:{port}{path}", proxy=None, max_size=None)
        self.running = True
        blank = list(self.pages())
        self.fill(self._tab_count + len(blank))
        for tab in blank:
            self.close(tab)

    def kill(self):
        with self._lock:
            self._stack.close()
            if self.running:
                self._socket.close()
            self.running = False

    def unused_page(self):
        return next(self._page_numbers)

    def open(self):
        number = self.unused_page()
        self._site.ledger.order((number, "navigate", ""))
        tab = self.call("Target.createTarget", url=self._site.address(number))["targetId"]
        until(lambda: self._site.ledger.happened((number, "navigate", "")), _PATIENCE_S)
        return tab

    def fill(self, count=None):
        """Opens tabs, in front, until there are enough. True if it opened any."""
        missing = (count or self._tab_count) - len(self.pages())
        return bool([self.open() for _ in range(missing)])

    def pages(self):
        """The number of the page in each tab, or None for a page of another site."""
        names = {one["targetId"]: one["url"].rpartition("/")[2] for one in self._targets()}
        return {tab: int(name) if name.isdecimal() else None for tab, name in names.items()}

    def attached(self):
        """How many tabs have a debugger on them."""
        return sum(one["attached"] for one in self._targets())

    def front(self):
        return self.chromium.tabs()[0]["id"]

    def activate(self, tab):
        self.call("Target.activateTarget", targetId=tab)

    def close(self, tab):
        self.chromium.close_tab(tab)

    def crash(self, tab):
        with self._session(tab) as session:
            until(lambda: self._crashes(session), _PATIENCE_S)

    def _crashes(self, session):
        """A tab that is between two documents refuses."""
        call_id = self._send("Page.crash", session, {})
        return "error" not in self._receive(
            lambda message: (
                message.get("method") == "Inspector.targetCrashed" or message.get("id") == call_id
            )
        )

    def js(self, tab, expression):
        with self._session(tab) as session:
            reply = self.call(
                "Runtime.evaluate", session, expression=expression, returnByValue=True
            )
        return reply["result"].get("value")

    def call(self, method, session=None, **params):
        with self._lock:
            call_id = self._send(method, session, params)
            reply = self._receive(lambda message: message.get("id") == call_id)
        if "error" in reply:
            raise Refused(f"{method}: {reply['error']}")
        return reply["result"]

    def _targets(self):
        return self.call("Target.getTargets", filter=[{"type": "page"}])["targetInfos"]

    @contextmanager
    def _session(self, tab):
        with self._lock:
            session = self.call("Target.attachToTarget", targetId=tab, flatten=True)["sessionId"]
            try:
                yield session
            finally:
                self.call("Target.detachFromTarget", sessionId=session)

    def _send(self, method, session, params):
        message = {"id": next(self._call_ids), "method": method, "params": params}
        self._socket.send(json.dumps(message | ({"sessionId": session} if session else {})))
        return message["id"]

    def _receive(self, wanted):
        while not wanted(message := json.loads(self._socket.recv(_PATIENCE_S))):
            pass
        return message
