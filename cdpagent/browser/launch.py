"""Start a browser with a debugging port on loopback and a lasting profile of our own."""

import os
import socket
import subprocess
import sys
import time
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

from cdpagent.browser.launch_paths import find_browser
from cdpagent.cdp.discovery import Endpoint, everyday_endpoint, live_endpoint, probe
from cdpagent.cdp.profiles import PORT_FILE, everyday_port_files, own_profile, read_port_file
from cdpagent.core.errors import BrowserError
from cdpagent.storage.settings import Settings, home

START_TIMEOUT = 60.0
HANDOVER_TIMEOUT = 5.0

# Chrome leaves with one of these when its profile is already open: the second, when headless.
_HANDED_OVER = (0, 21)


def launch(settings: Settings, *, headless: bool = False) -> str:
    """Blocks until the port answers, and says what happened. The browser outlives this process."""
    if running := _already_running(settings):
        return running
    program = find_browser(settings.browser)
    profile, log_path = own_profile(), home() / "browser.log"
    url = f"http://127.0.0.1:{settings.port}"
    headless = headless or not _has_display()
    try:
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        _make_profile(profile, program)
        arguments = [*_flags(settings.port, profile, headless), _start_page(profile)]
        process = _start([str(program), *arguments], log_path)
        endpoint = _wait_for_port(process, url, log_path)
        # With a fixed port Chrome does not write this, and it is how `run` finds a chosen port.
        (profile / PORT_FILE).write_text(f"{settings.port}\n{urlsplit(endpoint.url).path}")
    except OSError as error:
        raise BrowserError(
            f"The browser could not be started: {error.filename or program}: {error.strerror}."
        ) from None
    how = " without a window" if headless else ""
    return f"Started {program.stem}{how} (process {process.pid}), debugging at {url}."


def _already_running(settings: Settings) -> str | None:
    announced = read_port_file(own_profile())
    if announced and live_endpoint(announced):
        return f"The browser is already running, debugging at {announced.http_url}."
    if _is_free(settings.port):
        return None
    url = f"http://127.0.0.1:{settings.port}"
    if isinstance(probe(url), Endpoint):
        return f"A browser is already running, debugging at {url}."
    for everyday in everyday_port_files(settings):
        if everyday.port == settings.port and everyday_endpoint(everyday):
            return "Your own browser is already running with remote debugging on; cdpagent uses it."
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


def _flags(port: int, profile: Path, headless: bool) -> list[str]:
    # Google Chrome ignores the port on its default profile, hence one of our own.
    flags = [
        f"--remote-debugging-port={port}",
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
    page = profile.resolve() / "cdpagent.html"  # a snap can read little but its profile
    page.write_bytes(files("cdpagent.browser").joinpath("launch_page.html").read_bytes())
    return page.as_uri()


def _start(command: list[str], log_path: Path) -> subprocess.Popen[bytes]:
    detached = 0
    if sys.platform == "win32":
        detached = subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP
    with log_path.open("wb") as log:
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            creationflags=detached,
        )


def _wait_for_port(process: subprocess.Popen[bytes], url: str, log_path: Path) -> Endpoint:
    deadline = time.monotonic() + START_TIMEOUT
    while not isinstance(endpoint := probe(url), Endpoint):
        if process.poll() in _HANDED_OVER:
            # Either a launcher has handed over to the real program, or the profile was open.
            deadline = min(deadline, time.monotonic() + HANDOVER_TIMEOUT)
        elif process.returncode is not None:
            raise BrowserError(f"The browser stopped as it started; its reasons are in {log_path}.")
        if time.monotonic() > deadline:
            if process.returncode in _HANDED_OVER:
                raise BrowserError(
                    f"The profile {own_profile()} is open in a browser without this debugging "
                    "port; close that browser and try again."
                )
            process.terminate()
            raise BrowserError(
                "The browser did not open its debugging port, which a policy may forbid; "
                f"see {log_path}."
            )
        time.sleep(0.05)
    return endpoint
