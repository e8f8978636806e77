"""The daemon's side of the tray icon."""

import asyncio
import json
import os
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict, dataclass

from cdpagent.audio.threads import in_background
from cdpagent.desktop import session
from cdpagent.desktop.session import Unavailable

NO_HOST = (
    "This desktop shows no tray, so the icon appears only if one starts "
    "(GNOME needs its AppIndicator extension)."
)

_START_S = 30.0
_END_S = 1.0
_HOST_S = 3.0
_BACKLOG_BYTES = 4096


@dataclass(frozen=True, slots=True)
class Face:
    """`look` names one of icons.LOOKS. `hint` heads the menu."""

    look: str
    tooltip: str
    hint: str
    paused: bool
    hands_free: bool = False


class Tray:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout
        self._input, self._output = process.stdin, process.stdout
        self._face: Face | None = None

    def show(self, face: Face) -> None:
        stuck = self._input.transport.get_write_buffer_size() > _BACKLOG_BYTES
        if face != self._face and not (stuck or self._input.is_closing()):
            self._face = face
            self._input.write(json.dumps(asdict(face)).encode() + b"\n")

    async def follow(self, chosen: Callable[[str], None]) -> None:
        """Reports each menu item that is chosen. Returns if the icon dies."""
        async for line in self._output:
            chosen(line.decode().strip())


async def host_problem() -> str | None:
    return None if await _find_tray() else NO_HOST


async def _find_tray() -> str | None:
    with suppress(TimeoutError):
        async with asyncio.timeout(_HOST_S):
            return await in_background(session.find_tray)
    return None


@asynccontextmanager
async def open_tray() -> AsyncIterator[Tray]:
    """Raises Unavailable. Nothing is drawn until the first `show`."""
    if not session.has_display():
        raise Unavailable("There is no tray icon, as there is no display.")
    # AppIndicator serves the older kind of tray too, but without a tooltip.
    backend = {"PYSTRAY_BACKEND": "gtk"} if await _find_tray() == "x11" else {}
    try:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "cdpagent.desktop.tray_process"),
            env=backend | dict(os.environ),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for the daemon, which then ends it in good order
        )
    except OSError as error:
        raise Unavailable(f"There is no tray icon: {error.strerror}.") from None
    assert process.stdin and process.stdout
    try:
        answer = ""
        with suppress(TimeoutError):
            async with asyncio.timeout(_START_S):
                answer = (await process.stdout.readline()).decode().strip()
        if answer != "ready":
            reason = answer or "it cannot reach the desktop's display or its session bus"
            raise Unavailable(f"There is no tray icon: {reason}.")
        yield Tray(process)
    finally:
        process.stdin.close()
        try:
            async with asyncio.timeout(_END_S):
                await process.wait()
        except TimeoutError:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
