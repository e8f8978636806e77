"""Runs the private browser, and shares its debugging pipe among this user's cdpagent processes.

The browser exits when its pipe closes, so this is a process of its own, which outlives any daemon.
It ends with the browser, and with the same status.
"""

import asyncio
import itertools
import json
import os
import re
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from cdpagent.browser.piped_process import start_piped
from cdpagent.cdp import pipe
from cdpagent.cdp.pipe import END, LONGEST_MESSAGE, RelayAddress, messages
from cdpagent.storage.folders import home

_GREETING_S = 10.0
_EXIT_S = 30.0
_BACKLOG_BYTES = 2**27
# The browser writes the session last, so a large message is passed on without being parsed.
_SESSION = re.compile(rb'"sessionId":"(\w+)"\}\0$')
_TAIL_BYTES = 100
_ATTACHED = b'{"method":"Target.attachedToTarget"'
_DETACHED = b'{"method":"Target.detachedFromTarget"'


@dataclass(slots=True)
class _Client:
    writer: asyncio.StreamWriter
    sessions: set[bytes] = field(default_factory=set)


class Relay:
    """Each client has a browser session of its own, and hears only that and what it attaches."""

    def __init__(self, browser: asyncio.StreamWriter) -> None:
        self.token = secrets.token_urlsafe(32)
        self._browser = browser
        self._clients: list[_Client] = []
        # Below zero, as the refusal of a client's call to a closed session names no session.
        self._call_ids = itertools.count(-1, -1)
        self._calls: dict[int, asyncio.Future[Any]] = {}

    def call(self, method: str, **params: object) -> asyncio.Future[Any]:
        """Gives the result, or an empty one if the browser refuses."""
        call_id = next(self._call_ids)
        message = {"id": call_id, "method": method, "params": params}
        self._browser.write(json.dumps(message).encode() + END)
        return self._calls.setdefault(call_id, asyncio.get_running_loop().create_future())

    async def hear_browser(self, reader: asyncio.StreamReader) -> None:
        """Returns when the browser has gone."""
        async for message in messages(reader):
            if session := _SESSION.search(message[-_TAIL_BYTES:]):
                self._pass_on(message, session[1])
                continue
            reply = json.loads(message[:-1])
            if (call := self._calls.pop(reply.get("id"), None)) and not call.done():
                call.set_result(reply.get("result", {}))
        for client in self._clients:
            client.writer.transport.abort()

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, EOFError, asyncio.CancelledError):
            given = await asyncio.wait_for(reader.readexactly(len(self.token)), _GREETING_S)
            if not secrets.compare_digest(given, self.token.encode()):
                return
            session = (await self.call("Target.attachToBrowserTarget"))["sessionId"]
            self._clients.append(client := _Client(writer, {session.encode()}))
            try:
                writer.write(session.encode() + END)
                async for message in messages(reader):
                    self._browser.write(message)
            finally:
                self._clients.remove(client)
                # That lets go of its tabs too, as the closing of a WebSocket would.
                if not self._browser.is_closing():
                    self.call("Target.detachFromTarget", sessionId=session)

    def _pass_on(self, message: bytes, session: bytes) -> None:
        client = next((one for one in self._clients if session in one.sessions), None)
        if client is None or client.writer.is_closing():
            return
        if message.startswith(_ATTACHED):
            client.sessions.add(_subject(message))
        elif message.startswith(_DETACHED):
            client.sessions.discard(_subject(message))
        if client.writer.transport.get_write_buffer_size() > _BACKLOG_BYTES:
            client.writer.transport.abort()  # it is suspended, and must not fill the memory
        else:
            client.writer.write(message)


def _subject(event: bytes) -> bytes:
    return str(json.loads(event[:-1])["params"]["sessionId"]).encode()


@contextmanager
def private_socket() -> Iterator[tuple[socket.socket, str | int]]:
    """A bound socket, and its place. On Windows only the token keeps other accounts out."""
    if sys.platform == "win32":
        with socket.create_server(("127.0.0.1", 0)) as listener:
            yield listener, listener.getsockname()[1]
        return
    with ExitStack() as stack:
        listener = stack.enter_context(socket.socket(socket.AF_UNIX))
        path = home() / "browser.sock"
        path.unlink(missing_ok=True)
        try:
            listener.bind(str(path))
        except OSError:  # a path of over 100 bytes, or a disk that holds no sockets
            path = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="cdpagent-")), "s")
            listener.bind(str(path))
        stack.callback(_remove, path)
        path.chmod(0o600)  # before it listens
        yield listener, str(path)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


async def _relay(to_browser: socket.socket, listener: socket.socket, place: str | int) -> None:
    reader, writer = await asyncio.open_connection(sock=to_browser, limit=LONGEST_MESSAGE)
    relay = Relay(writer)
    address = RelayAddress(place, relay.token, os.getpid())
    await asyncio.start_server(relay.serve, sock=listener, limit=LONGEST_MESSAGE)
    relay.call("Browser.getVersion").add_done_callback(lambda _: address.publish())
    with closing(writer):
        await relay.hear_browser(reader)


def _run(command: list[str]) -> tuple[int, bool]:
    """The browser's exit status, and whether it ever answered."""
    with private_socket() as (listener, place):
        browser, to_browser = start_piped(command)
        try:
            asyncio.run(_relay(to_browser, listener, place))
            return browser.wait(_EXIT_S), pipe.address_file().exists()
        except (KeyboardInterrupt, subprocess.TimeoutExpired):
            browser.terminate()
            return 1, False
        finally:
            _remove(pipe.address_file())


def _wants_relaunch(profile: Path) -> bool:
    """As after an update. The browser tries that itself, and fails for want of its pipe."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return json.loads((profile / "Local State").read_bytes())["was"]["restarted"] is True
    return False


def main(profile: str, start_page: str, *command: str) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with FileLock(pipe.lock_file(), mode=0o600, timeout=1):
            _remove(pipe.address_file())  # left by a relay that was killed
            status, answered = _run([*command, start_page])
            while answered and _wants_relaunch(Path(profile)):
                status, answered = _run(list(command))
            return status
    except Timeout:
        return 0  # another has just started, and the launcher will find that


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
