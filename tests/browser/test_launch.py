import asyncio
import contextlib
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pychrome
import pytest

from cdpagent.browser import launch as launching
from cdpagent.browser.launch import launch
from cdpagent.browser.launch_paths import find_browser, installed_browser
from cdpagent.cdp.discovery import locate
from cdpagent.core.errors import BrowserError, UsageError
from cdpagent.storage.settings import load_settings
from tests.chromium import FLAGS, Judge, executable, until
from tests.command import cdpagent, free_port

SCRIPT = Path(__file__).parents[2] / "launch/chrome.sh"


def program(path, body=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def browser(tmp_path, monkeypatch):
    """Real Chromium, kept to loopback, on a machine with no display."""
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    started = tmp_path / "started"
    started.touch()
    command = shlex.join([executable(), *FLAGS])
    path = program(tmp_path / "my browser", f'echo $$ >> "{started}"; exec {command} "$@"')
    monkeypatch.setenv("CDPAGENT_BROWSER", str(path))
    yield started
    for process in started.read_text().split():
        with contextlib.suppress(ProcessLookupError):
            os.killpg(os.getpgid(int(process)), signal.SIGKILL)


def test_the_script_starts_one_browser_that_is_then_found(browser, home, tmp_path):
    port = free_port()
    first = cdpagent("--port", port, program=[SCRIPT], cwd=tmp_path)
    assert first.returncode == 0, first.stderr
    assert "without a window" in first.stdout
    assert "any account on this machine can read and control it" in first.stdout
    assert (home / "browser/Default").is_dir()
    assert (home / "browser").stat().st_mode & 0o077 == 0
    listening = re.findall(rf"(\w+):{port:04X} 0+:0000 0A", Path("/proc/net/tcp").read_text())
    assert listening == ["0100007F"]

    assert f":{port}/" in asyncio.run(locate(load_settings())).url
    assert launch(load_settings()).startswith("The browser is already running")
    assert len(browser.read_text().split()) == 1


@pytest.fixture
def display(browser, monkeypatch):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        monkeypatch.setenv("DISPLAY", f":{int(screen.stdout.readline())}")
        yield
        screen.terminate()


def test_a_new_window_gives_the_real_key_to_the_page(display):
    port = free_port()
    assert "without a window" not in launch(load_settings(port=port))
    (first,) = until(pychrome.Browser(f"http://127.0.0.1:{port}").list_tab, 60)
    tab = Judge(first._kwargs)
    until(lambda: tab.js("document.title") == "cdpagent", 60)
    tab.js("onkeydown = event => window.heard = event.code; null")

    def press():
        subprocess.run(["xdotool", "mousemove", "700", "500", "key", "grave"], check=True)
        return tab.js("window.heard")

    assert until(press) == "Backquote"
    tab.close()


def test_a_browser_started_some_other_way(chromium, browser):
    assert "already running" in launch(load_settings(port=chromium.url.rpartition(":")[2]))
    assert browser.read_text() == ""


def test_a_port_that_something_else_has(site, browser):
    with pytest.raises(BrowserError, match=f"Port {site.port} is taken by another program"):
        launch(load_settings(port=site.port))
    assert browser.read_text() == ""


def test_a_port_just_given_up_counts_as_free(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        with socket.create_connection(("127.0.0.1", port)):
            server.accept()[0].close()
    with pytest.raises(BrowserError, match="stopped as it started"):
        launch(load_settings(port=port, browser=str(program(tmp_path / "broken", "exit 1"))))


@pytest.mark.parametrize(
    ("behaviour", "expected"),
    [
        ("echo no luck >&2; exit 1", "stopped as it started"),
        ("echo no luck; exit 0", "is open in a browser without"),
        ("echo no luck; exit 21", "is open in a browser without"),
        ("echo no luck; exec sleep 60", "did not open its debugging"),
    ],
)
@pytest.mark.parametrize("private", [False, True])
def test_a_browser_that_does_not_come_up(behaviour, expected, private, tmp_path, home, monkeypatch):
    monkeypatch.setattr(launching, "START_TIMEOUT", 60 if "exit" in behaviour else 0.5)
    monkeypatch.setattr(launching, "HANDOVER_TIMEOUT", 0.1)
    broken = program(tmp_path / "broken", behaviour)
    with pytest.raises(BrowserError, match=expected):
        launch(load_settings(port=free_port(), browser=str(broken)), private=private)
    assert "sleep" in behaviour or (home / "browser.log").read_text() == "no luck\n"


@pytest.mark.parametrize(
    ("platform", "edge", "brave"),
    [
        ("linux", "bin/microsoft-edge", "bin/brave-browser"),
        (
            "darwin",
            "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
            "Applications/Brave Browser.app/Contents/MacOS/Brave Browser",
        ),
        (
            "win32",
            "x86/Microsoft/Edge/Application/msedge.exe",
            "local/BraveSoftware/Brave-Browser/Application/brave.exe",
        ),
    ],
)
def test_where_browsers_are_found(platform, edge, brave, tmp_path, monkeypatch):
    folders = {"PATH": "bin", "HOME": "", "PROGRAMFILES(X86)": "x86", "LOCALAPPDATA": "local"}
    for variable, folder in folders.items():
        monkeypatch.setenv(variable, str(tmp_path / folder))
    edge, brave = program(tmp_path / edge), program(tmp_path / brave)
    assert installed_browser(None, platform) == edge
    assert installed_browser("Brave", platform) == brave
    assert installed_browser("chrome", platform) is None


def test_no_browser_is_installed(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BrowserError, match="install one"):
        find_browser(None)
    with pytest.raises(UsageError, match="'firefox' was not found"):
        find_browser("firefox")
