"""The browser with no port, behind its relay."""

import asyncio
import json
import os
import signal
import socket
import stat
import subprocess
import threading
from contextlib import closing, suppress
from pathlib import Path

import pytest
from Xlib import X
from Xlib.display import Display

import cdpagent
from cdpagent.browser.browser import Browser
from cdpagent.browser.piped_process import copy_from_pipe, copy_to_pipe
from cdpagent.cdp.discovery import connect
from cdpagent.cdp.pipe import find_relay
from cdpagent.storage.settings import load_settings
from tests import command
from tests.browser.test_launch import browser, display  # noqa: F401 - fixtures
from tests.chromium import until

pytestmark = pytest.mark.usefixtures("browser")

COUNTER = "<title>Counter</title><button onclick='this.after(window.count = (window.count ?? 0) + 1)'>Show more"


def launch():
    ended = command.cdpagent("launch", "--private")
    assert "for your account only" in ended.stdout, ended.stderr
    return find_relay()


class Client:
    """Another connection, to set a page up and judge it."""

    async def __aenter__(self):
        self.connection = await connect(load_settings())
        self.send = self.connection.root.send
        return self

    async def __aexit__(self, *_):
        await self.connection.close()

    async def pages(self):
        return (await self.send("Target.getTargets", filter=[{"type": "page"}]))["targetInfos"]

    async def open(self, url, **options):
        target = (await self.send("Target.createTarget", url=url, **options))["targetId"]
        await soon(lambda: self.js(target, "!!document.title"))
        return target

    async def js(self, target, expression):
        session = await self.connection.attach(target)
        reply = await session.send(
            "Runtime.evaluate", expression=expression, awaitPromise=True, userGesture=True
        )
        await self.connection.detach(session)
        return reply["result"].get("value")


async def soon(condition):
    async with asyncio.timeout(30):
        while not await condition():  # noqa: ASYNC110 - the browser announces none of these
            await asyncio.sleep(0.05)


def take_the_focus_away():
    with closing(Display()) as screen:
        screen.set_input_focus(X.NONE, X.RevertToNone, X.CurrentTime)
        screen.sync()


def listening_ports(group):
    sockets = set()
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.getpgid(int(process.name)) == group:
                for descriptor in (process / "fd").iterdir():
                    with suppress(OSError):
                        sockets.add(descriptor.readlink().name)
    assert sockets
    tables = Path("/proc/net").glob("tcp*")
    rows = [line.split() for table in tables for line in table.read_text().splitlines()]
    return [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in sockets]


async def test_it_outlives_daemons_and_every_way_in_finds_it(browser, home, site):  # noqa: F811
    relay = launch()
    async with Client() as judge:
        tab = await judge.open(site.page(COUNTER))
        assert await judge.js(tab, "navigator.webdriver") is False
        for _ in range(2):
            with command.Daemon(home, "--no-tray") as daemon:  # killed as the block ends
                daemon.wait_for("Ready.")
                assert command.cdpagent("do", "click Show more").returncode == 0
        assert command.cdpagent("do", "click Show more").returncode == 0
        assert "Show more" in command.cdpagent("observe").stdout
        async with cdpagent.attach() as agent:
            assert (await agent.do("click Show more")).status == "done"
        assert await judge.js(tab, "count") == 4

        async def all_let_go():
            return not any(page["attached"] for page in await judge.pages())

        await soon(all_let_go)
    assert launch() == relay
    assert "no debugging port" in command.cdpagent("launch").stderr
    assert len(browser.read_text().split()) == 1


@pytest.mark.parametrize("folder", ["h", "h" * 120])
def test_it_has_no_port_and_only_its_owner_gets_in(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("CDPAGENT_HOME", str(home := tmp_path / folder))
    home.mkdir(mode=0o755)
    relay = launch()
    assert listening_ports(relay.pid) == []
    for file in (Path(relay.place), home / "browser.json"):
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
    with socket.socket(socket.AF_UNIX) as stranger:
        stranger.settimeout(30)
        stranger.connect(relay.place)
        stranger.sendall(b"x" * len(relay.token))
        assert stranger.recv(1) == b""

    os.kill(relay.pid, signal.SIGTERM)
    until(lambda: find_relay() is None and not Path(relay.place).exists())


async def test_clients_hear_only_their_own_sessions(site):
    launch()
    async with Client() as one, Client() as other:
        heard = []
        other.connection.root.on("Target.targetCreated", heard.append)
        await one.send("Target.setDiscoverTargets", discover=True)
        tab = await one.open(site.page(COUNTER))
        forged = f'","sessionId":"{other.connection.root.id}"}}'
        large, small = await asyncio.gather(
            one.js(tab, f"'é'.repeat(2e6) + {json.dumps(forged)}"), other.js(tab, "'\\0'")
        )
        assert (large, small, heard) == ("é" * 2_000_000 + forged, "\0", [])


def test_a_relay_that_was_killed_is_not_believed_and_takes_the_browser_along(browser):  # noqa: F811
    os.kill(launch().pid, signal.SIGKILL)
    until(lambda: find_relay() is None)
    assert "No browser was found" in command.cdpagent("observe").stderr
    state = ["ps", "-o", "state=", "-p", browser.read_text().strip()]
    until(lambda: subprocess.run(state, capture_output=True).stdout.strip() in (b"", b"Z"))
    assert launch()


@pytest.mark.usefixtures("display")
async def test_a_window_has_no_warning_bar_and_comes_back_from_a_relaunch(site):
    relay = launch()
    async with Client() as judge:

        async def one_tab():
            return len(await judge.pages()) == 1

        await soon(one_tab)
        first = (await judge.pages())[0]["targetId"]
        height = await judge.js(await judge.open(url := site.page(COUNTER)), "innerHeight")
        await judge.send("Target.activateTarget", targetId=first)
        await soon(lambda: judge.js(first, f"document.hasFocus() && innerHeight == {height}"))
        judge.connection.root.post("Target.createTarget", url="chrome://restart")
        await judge.connection.closed.wait()
    until(lambda: find_relay() not in (None, relay), 60)
    async with Client() as judge:

        async def restored():
            return url in [page["url"] for page in await judge.pages()]

        await soon(restored)


@pytest.mark.usefixtures("display")
async def test_the_window_used_last_is_in_front_and_a_side_panel_is_no_tab(site, tmp_path):
    (extension := tmp_path / "extension").mkdir()
    (extension / "panel.html").write_text("<title>Panel</title>")
    manifest = {"manifest_version": 3, "name": "Panel", "version": "1"}
    manifest |= {"permissions": ["sidePanel"], "side_panel": {"default_path": "panel.html"}}
    (extension / "manifest.json").write_text(json.dumps(manifest))
    launch()
    async with Client() as judge, Client() as ours:
        browser_ = await Browser.open(ours.connection)
        windows = [
            await judge.open(
                site.page(COUNTER), newWindow=True, left=n * 400, top=n * 40, width=500, height=400
            )
            for n in range(3)
        ]
        for tab in (windows[1], windows[0], windows[2]):
            await judge.send("Target.activateTarget", targetId=tab)
            await soon(lambda tab=tab: judge.js(tab, "document.hasFocus()"))
            take_the_focus_away()
            await soon(lambda tab=tab: judge.js(tab, "!document.hasFocus()"))
            assert (await browser_.active_tab()).id == tab

        loaded = await judge.send("Extensions.loadUnpacked", path=str(extension))
        panel = f"chrome-extension://{loaded['id']}/panel.html"
        opener = await judge.open(f"{panel}#in-a-tab")
        await judge.js(opener, "chrome.sidePanel.open({windowId: -2})")

        async def panel_is_open():
            return panel in [page["url"] for page in await judge.pages()]

        await soon(panel_is_open)
        await browser_.refresh()
        assert list(browser_.tabs)[1:] == [*windows, opener]


def test_the_copying_between_pipes_and_a_socket_that_windows_needs():
    ours, theirs = socket.socketpair()
    reading, writing = os.pipe()
    sent = os.urandom(300_000)
    with ours, theirs, ours.makefile("rb") as echo:
        threading.Thread(target=copy_to_pipe, args=(theirs, writing)).start()
        threading.Thread(target=copy_from_pipe, args=(reading, theirs)).start()
        threading.Thread(target=lambda: (ours.sendall(sent), ours.shutdown(socket.SHUT_WR))).start()
        assert echo.read() == sent
