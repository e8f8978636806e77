"""A real headless Chromium that can reach loopback only, and an independent client to judge it."""

import contextlib
import json
import logging
import os
import shutil
import signal
import subprocess
import time
import urllib.request

import pychrome

FLAGS = [
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    # The address bar's own web pages cost two renderers that no test looks at.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    "--no-proxy-server",
    "--password-store=basic",
    "--window-size=1280,900",
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, "
    "EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def executable():
    for name in ("chromium", "google-chrome", "chromium-browser"):
        if (path := shutil.which(name)) and not path.startswith("/snap/"):
            return path
    raise RuntimeError("Chromium is not installed: run `make test`.")


class Chromium:
    """Use it as a context manager. `url` is its debugging address."""

    def __init__(self, profile, *flags, headless=True, env=None):
        self.profile = profile
        self._env = env
        self._command = [
            executable(),
            *FLAGS,
            *(["--headless"] if headless else []),
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
            "--remote-debugging-port=0",
            f"--user-data-dir={profile}",
            *flags,
            "about:blank",
        ]

    def __enter__(self):
        port_file = self.profile / "DevToolsActivePort"
        port_file.unlink(missing_ok=True)
        self.process = subprocess.Popen(
            self._command,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            env=self._env,
        )
        try:
            until(lambda: port_file.exists() and "\n" in port_file.read_text(), 60)
            self.url = f"http://127.0.0.1:{port_file.read_text().split()[0]}"
            until(self.tabs, 60)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def _request(self, path, method="GET"):
        request = urllib.request.Request(f"{self.url}/json/{path}", method=method)
        with urllib.request.urlopen(request, timeout=30) as reply:
            return reply.read()

    def tabs(self):
        """The open tabs, the one used last first."""
        return [tab for tab in json.loads(self._request("list")) if tab["type"] == "page"]

    def new_tab(self):
        """Opens a blank tab in front."""
        return Judge(json.loads(self._request("new?about:blank", "PUT")))

    def activate(self, tab_id):
        self._request(f"activate/{tab_id}")

    def close_tab(self, tab_id):
        with contextlib.suppress(urllib.error.HTTPError):
            self._request(f"close/{tab_id}")

    def only_new_tab(self):
        """Opens a blank tab and closes all the others."""
        old = self.tabs()
        judge = self.new_tab()
        for tab in old:
            self.close_tab(tab["id"])
        until(lambda: len(self.tabs()) == 1)
        return judge


class _Client(pychrome.Tab):
    def _recv_loop(self):
        # pychrome's reader fails on the empty frame that ends every connection.
        logging.getLogger("pychrome.tab").disabled = True
        with contextlib.suppress(json.JSONDecodeError):
            super()._recv_loop()


class Judge:
    """Reads and drives one tab through a client that shares no code with the product."""

    def __init__(self, description):
        self.id = description["id"]
        self._tab = _Client(**description)
        self._tab.start()

    def call(self, method, **params):
        return self._tab.call_method(method, _timeout=30, **params)

    def js(self, expression):
        """The value of an expression in the page's own world."""
        reply = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in reply, reply["exceptionDetails"]
        return reply["result"].get("value")

    def go(self, url):
        self.js("window.isBeingLeft = true")
        self.call("Page.navigate", url=url)
        until(self._has_arrived)

    def _has_arrived(self):
        with contextlib.suppress(
            pychrome.CallMethodException
        ):  # asked just as the old document went
            return self.js("!window.isBeingLeft && document.readyState === 'complete'")

    def close(self):
        self._tab.stop()


def until(condition, timeout=20):
    """Polls until `condition` gives something true, and returns that."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {timeout} s"
        time.sleep(0.01)
    return value
