"""Commands and replies typed, or piped, into the daemon's terminal."""

import asyncio
import errno
import locale
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress

from cdpagent.core.events import Event, EventBus, TaskFinished
from cdpagent.core.results import Result
from cdpagent.daemon.attachment import Attachment
from cdpagent.daemon.conversation import Conversation

_STDIN = 0


async def take_typed_commands(talk: Conversation, attachment: Attachment, bus: EventBus) -> None:
    """Returns when the input ends."""
    if sys.stdin is None:  # closed, so its number may be a socket's by now
        return
    loop = asyncio.get_running_loop()
    interactive = os.isatty(_STDIN)
    lines: asyncio.Queue[str | None] = asyncio.Queue()
    changed = asyncio.Event()
    echo = _Echo()

    def read() -> None:
        with suppress(RuntimeError):  # the loop has closed
            for line in _input_lines():
                loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, None)

    def follow(_: Event) -> None:
        changed.set()
        # Later, because the conversation may be the next to hear of this event.
        loop.call_soon(lambda: echo.hide(talk.question is not None and talk.question.secret))

    if sys.platform != "win32":
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # or reading would suspend `cdpagent run &`
    threading.Thread(target=read, name="typed input", daemon=True).start()
    unsubscribe = bus.subscribe(follow)
    try:
        while (line := await lines.get()) is not None:
            # A person who types during a task means to interrupt it. A script's lines take turns.
            while not interactive and line != "stop" and talk.busy and talk.question is None:
                changed.clear()
                await changed.wait()
            if problem := await attachment.problem():
                bus.emit(TaskFinished(Result("failed", problem)))
            else:
                talk.submit(line)
    finally:
        unsubscribe()
        echo.hide(False)


def _input_lines() -> Iterator[str]:
    # Not sys.stdin: Python aborts at exit if a thread still holds its buffer.
    encoding = os.device_encoding(_STDIN) or locale.getpreferredencoding()
    pending = b""
    while True:
        try:
            chunk = os.read(_STDIN, 65536)
        except OSError as error:
            if error.errno not in (errno.EIO, errno.EAGAIN):
                return
            time.sleep(0.5)  # in the background, until `fg`
            continue
        *whole, pending = (pending + (chunk or b"\n")).split(b"\n")
        yield from filter(None, (line.decode(encoding, "replace").strip() for line in whole))
        if not chunk:
            return


class _Echo:
    """Keeps a secret reply off the screen."""

    def __init__(self) -> None:
        self._hidden = False

    def hide(self, hidden: bool) -> None:
        if hidden == self._hidden or not os.isatty(_STDIN):
            return
        self._hidden = hidden
        if sys.platform == "win32":
            import ctypes
            import msvcrt

            kernel, mode, echo_input = ctypes.windll.kernel32, ctypes.c_ulong(), 0x4
            console = ctypes.c_void_p(msvcrt.get_osfhandle(_STDIN))
            kernel.GetConsoleMode(console, ctypes.byref(mode))
            kernel.SetConsoleMode(console, mode.value & ~echo_input | (0 if hidden else echo_input))
        else:
            import termios

            with suppress(OSError):
                if os.tcgetpgrp(_STDIN) != os.getpgrp():
                    return  # in the background, where the terminal is another job's
            with suppress(termios.error):
                modes = termios.tcgetattr(_STDIN)
                modes[3] = modes[3] & ~termios.ECHO | (0 if hidden else termios.ECHO)
                termios.tcsetattr(_STDIN, termios.TCSANOW, modes)
