"""Start a browser with a lasting profile of our own, and a debugging pipe or a port on loopback."""

import asyncio
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from cdpagent.browser.launch_paths import find_browser
from cdpagent.cdp.connection import Connection
from cdpagent.cdp.discovery import Endpoint, Port, everyday_endpoint, live_endpoint, probe
from cdpagent.cdp.pipe import PipeChannel, RelayAddress, find_relay
from cdpagent.cdp.profiles import (
    PORT_FILE,
    everyday_is_unreadable,
    everyday_port_files,
    own_profile,
    read_port_file,
)
from cdpagent.core.errors import BrowserError
from cdpagent.storage.settings import Settings, home

START_TIMEOUT = 60.0
HANDOVER_TIMEOUT = 5.0

# Chrome leaves with one of these when its profile is already open: the second, when headless.
_HANDED_OVER = (0, 21)
# The pipe alone would set navigator.webdriver, and sites would take the user for a robot.
_PIPE_FLAGS = ("--remote-debugging-pipe", "--disable-blink-features=AutomationControlled")

_PAGE_NAME = "cdpagent.html"

T = TypeVar("T")


def launch(settings: Settings, *, headless: bool = False, private: bool = False) -> str:
    """Blocks until the browser answers, and says what happened. It outlives this process.

    A `private` browser has no port: only this user's processes reach it, through `relay`.
    """
    if running := _already_running(settings, private):
        return running
    program = find_browser(settings.browser)
    profile, log_path = own_profile(), home() / "browser.log"
    headless = headless or not _has_display()
    try:
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        _make_profile(profile, program)
        flags, page = _flags(profile, headless), _start_page(profile)
        if private:
            pid = _start_private(program, flags, page, log_path)
            reach = "for your account only"
        else:
            pid = _start_with_port(program, [*flags, page], log_path, settings.port)
            reach = _exposure(f"http://127.0.0.1:{settings.port}")
    except OSError as error:
        raise BrowserError(
            f"The browser could not be started: {error.filename or program}: {error.strerror}."
        ) from None
    how = " without a window" if headless else ""
    return f"Started {program.stem}{how} (process {pid}), {reach}."


def _start_private(program: Path, flags: list[str], page: str, log_path: Path) -> int:
    relay = [sys.executable, "-P", "-m", "cdpagent.browser.relay", str(own_profile()), page]
    process = _start([*relay, str(program), *_PIPE_FLAGS, *flags], log_path)
    address = _wait_for(find_relay, "pipe", process, log_path)
    if "--headless" not in flags:
        with suppress(BrowserError, OSError, EOFError):
            asyncio.run(_renew_tab(address, page))
    return address.pid


async def _renew_tab(address: RelayAddress, page: str) -> None:
    """The first tab gets a bar about our flags, which stays until a hand closes it."""
    connection = Connection(await PipeChannel.open(address, START_TIMEOUT))
    try:
        async with asyncio.timeout(HANDOVER_TIMEOUT):
            while True:
                targets = (await connection.root.send("Target.getTargets"))["targetInfos"]
                if first := [one for one in targets if one["url"].endswith(f"/{_PAGE_NAME}")]:
                    break
                await asyncio.sleep(0.05)
        await connection.root.send("Target.createTarget", url=page)
        await connection.root.send("Target.closeTarget", targetId=first[0]["targetId"])
    finally:
        await connection.close()


def _start_with_port(program: Path, arguments: list[str], log_path: Path, port: int) -> int:
    def answers() -> Endpoint | None:
        return found if isinstance(found := probe(f"http://127.0.0.1:{port}"), Endpoint) else None

    process = _start([str(program), f"--remote-debugging-port={port}", *arguments], log_path)
    endpoint = _wait_for(answers, "port", process, log_path)
    # With a fixed port Chrome does not write this, and it is how `run` finds a chosen port.
    (own_profile() / PORT_FILE).write_text(f"{port}\n{urlsplit(endpoint.url).path}")
    return process.pid


def _exposure(url: str) -> str:
    return f"debugging at {url}, where any account on this machine can read and control it"


def _already_running(settings: Settings, private: bool) -> str | None:
    if find_relay():
        if private:
            return "The browser is already running, for your account only."
        raise BrowserError("The browser is running with no debugging port; close it and try again.")
    announced = read_port_file(own_profile())
    if announced and live_endpoint(announced):
        advice = " Close it and run this again for a private one." if private else ""
        return f"The browser is already running, {_exposure(announced.http_url)}.{advice}"
    if _is_free(settings.port):
        return None
    url = f"http://127.0.0.1:{settings.port}"
    if isinstance(found := probe(url), Endpoint):
        return f"A browser is already running, {_exposure(url)}."
    if (found is Port.BLANK and everyday_is_unreadable(settings)) or any(
        everyday.port == settings.port and everyday_endpoint(everyday)
        for everyday in everyday_port_files(settings)
    ):
        return "Your own browser is already running with remote debugging on; cdpagent uses it."
    if private:
        return None
    raise BrowserError(
        f"Port {settings.port} is taken by another program; "
        "choose a free one with --port or CDPAGENT_PORT."
    )


def _is_free(port: int) -> bool:
    # Chrome would quietly take the port on ::1 instead.
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def _has_display() -> bool:
    return sys.platform in ("darwin", "win32") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY")
    )


def _make_profile(profile: Path, program: Path) -> None:
    # A snap may not write to hidden folders, and Ubuntu's chromium-browser is a script over one.
    snap = program.name.removesuffix("-browser")
    confined = program.parent == Path("/snap/bin") or (
        program.parent == Path("/usr/bin") and Path("/snap/bin", snap).exists()
    )
    if confined and not profile.exists():
        allowed = Path.home() / "snap" / snap / "common/cdpagent"
        allowed.mkdir(mode=0o700, parents=True, exist_ok=True)
        profile.symlink_to(allowed)
    profile.mkdir(mode=0o700, exist_ok=True)


def _flags(profile: Path, headless: bool) -> list[str]:
    # Google Chrome refuses debugging on its default profile, hence one of our own.
    flags = [
        f"--user-data-dir={profile.resolve()}",
        "--no-first-run",
        "--no-default-browser-check",
    ]
    if headless:
        flags += ["--headless", "--window-size=1280,900"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")  # Chrome does not start as root without it
    return flags


def _start_page(profile: Path) -> str:
    """The new-tab page and about:blank give the keyboard to the address bar, out of our hearing."""
    page = profile.resolve() / _PAGE_NAME  # a snap can read little but its profile
    page.write_bytes(files("cdpagent.browser").joinpath("launch_page.html").read_bytes())
    return page.as_uri()


def _start(command: list[str], log_path: Path) -> subprocess.Popen[bytes]:
    detached = 0
    if sys.platform == "win32":
        detached = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    with log_path.open("wb") as log:
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            creationflags=detached,
        )


def _wait_for(
    find: Callable[[], T | None], way: str, process: subprocess.Popen[bytes], log_path: Path
) -> T:
    deadline = time.monotonic() + START_TIMEOUT
    while not (found := find()):
        if process.poll() in _HANDED_OVER:
            # Either a launcher has handed over to the real program, or the profile was open.
            deadline = min(deadline, time.monotonic() + HANDOVER_TIMEOUT)
        elif process.returncode is not None:
            raise BrowserError(f"The browser stopped as it started; its reasons are in {log_path}.")
        if time.monotonic() > deadline:
            if process.returncode in _HANDED_OVER:
                raise BrowserError(
                    f"The profile {own_profile()} is open in a browser without this debugging "
                    f"{way}; close that browser and try again."
                )
            process.terminate()
            raise BrowserError(
                f"The browser did not open its debugging {way}, which a policy may forbid; "
                f"see {log_path}."
            )
        time.sleep(0.05)
    return found
