"""The daemon outlives the browser, and the browser outlives the daemon."""

import json
import os
import pty
import signal
import subprocess
import termios
import time

from cdpagent.daemon.attachment import POLL_S
from cdpagent.daemon.instance import find_daemon
from tests.chromium import Chromium, until
from tests.command import Daemon, cdpagent, finish, start
from tests.everyday_chrome import EverydayChrome
from tests.pulse import pulse, pulse_server  # noqa: F401 - fixtures

FORM = "<form><label>Password <input type=password></label><button>Sign in</button></form>"


def test_it_waits_for_the_browser_and_follows_it_through_a_restart(home, site):
    with Daemon(home, stdin=subprocess.DEVNULL) as daemon:
        daemon.wait_for("No browser was found")
        result = daemon.ask("/tasks", {"text": "go back"})[1]
        assert (result["status"], "cdpagent launch" in result["say"]) == ("failed", True)
        assert daemon.count("No browser was found") == 1

        with Chromium(home / "browser") as first:
            tab = first.only_new_tab()
            tab.go(f"{site.url}/controls.html")
            tab.close()
            daemon.wait_for("Ready.")
            slow = ("GET", "/controls.html?delay=60")
            before = site.requests.count(slow)
            task = start("do", "click slow page and then click kettle", "--json")
            until(lambda: site.requests.count(slow) > before, 60)
        result = json.loads(finish(task).stdout)
        assert (result["status"], "browser" in result["say"]) == ("failed", True)

        with Chromium(home / "browser") as second:
            tab = second.only_new_tab()
            tab.go(f"{site.url}/controls.html")
            daemon.wait_for("Attached", 2)
            daemon.ask("/tasks", {"text": "click toaster"})
            assert tab.js("clicks") == ["toaster"]
            assert site.requests.count(slow) == before + 1
            tab.close()


def test_kill_then_start_again_then_sigterm(home, chromium, site, tab, pulse):  # noqa: F811
    tab.go(f"{site.url}/controls.html")
    with Daemon(home, "--cdp", chromium.url) as killed:
        killed.wait_for("Attached")
        old_token = killed.address["token"]
    assert (home / "daemon.json").exists()
    assert find_daemon() is None

    controller, terminal = pty.openpty()
    env = {"CDPAGENT_MICROPHONE": ""}
    with Daemon(home, "--cdp", chromium.url, env=env, stdin=terminal) as daemon:
        daemon.wait_for("Ready. Hold the backtick")
        assert daemon.address["token"] != old_token
        os.write(controller, b"click kettle\n")
        daemon.wait_for("[done]")
        assert tab.js("clicks") == ["kettle"]

        assert cdpagent("talk", "press").returncode == 0
        pulse.wait_for_microphone(open=True)
        assert cdpagent("talk", "toggle").returncode == 0
        pulse.wait_for_microphone(open=False)

        for drawing in ("find toaster on this page", "show numbers"):
            assert daemon.ask("/tasks", {"text": drawing})[1]["status"] == "done"
        assert tab.js("document.adoptedStyleSheets.length") == 1

        tab.js(f"document.body.insertAdjacentHTML('beforeend', {FORM!r})")
        os.write(controller, b"fill out this form\n")
        until(lambda: not termios.tcgetattr(terminal)[3] & termios.ECHO)

        assert tab.js("!!document.querySelector('cdpagent-overlay')")
        daemon.process.send_signal(signal.SIGTERM)
        assert daemon.process.wait(30) == 0
    assert termios.tcgetattr(terminal)[3] & termios.ECHO
    assert not tab.js("!!document.querySelector('cdpagent-overlay')")
    assert tab.js("[CSS.highlights.size, document.adoptedStyleSheets.length]") == [0, 0]
    assert not (home / "daemon.json").exists()
    os.close(controller)
    os.close(terminal)


def test_a_refused_prompt_comes_back_only_when_the_user_asks(home, tmp_path, site):
    with (
        EverydayChrome(tmp_path / "everyday", f"{site.url}/controls.html") as chrome,
        Daemon(home, stdin=subprocess.DEVNULL) as daemon,
    ):
        daemon.wait_for('choose "Allow" in its window')
        chrome.answer("Cancel")
        daemon.wait_for("Chrome refused the connection")
        time.sleep(2.5 * POLL_S)
        assert not chrome.prompting()

        task = start("do", "click kettle")
        chrome.answer("Allow")
        assert finish(task).returncode == 0
        assert daemon.count('choose "Allow" in its window') == 2
