"""The way to the private browser, whose debugging pipe `browser.relay` holds and shares.

A client sends the token, and is answered with the id of a browser session of its own. After that
both sides send DevTools messages, each ending in NUL as on the browser's own pipe.
"""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from cdpagent.core.errors import BrowserError
from cdpagent.storage.files import is_locked, write_atomically
from cdpagent.storage.folders import home

FORMAT_VERSION = 1
END = b"\0"
LONGEST_MESSAGE = 2**30


@dataclass(frozen=True, slots=True)
class RelayAddress:
    """`place` is a socket's path or, where Python has no such sockets, a port on loopback."""

    place: str | int
    token: str = field(repr=False)
    pid: int

    def publish(self) -> None:
        content = {"version": FORMAT_VERSION, **asdict(self)}
        write_atomically(address_file(), json.dumps(content).encode())


def address_file() -> Path:
    return home() / "browser.json"


def lock_file() -> Path:
    return home() / "browser.lock"


def find_relay() -> RelayAddress | None:
    """Blocks. A dead relay's place may be anyone's, so it is never returned."""
    try:
        if not is_locked(lock_file()):
            return None
        content = json.loads(address_file().read_bytes())
        if content["version"] == FORMAT_VERSION:
            return RelayAddress(content["place"], content["token"], content["pid"])
    except OSError:
        return None
    except (ValueError, KeyError, TypeError):
        pass
    raise BrowserError(
        f"{address_file()} is damaged or of another version; close the browser and start it again."
    )


async def messages(reader: asyncio.StreamReader) -> AsyncIterator[bytes]:
    """Each whole message, with its END, until the other side has gone."""
    with suppress(asyncio.IncompleteReadError, ConnectionError):
        while True:
            yield await reader.readuntil(END)


class PipeChannel:
    """As much of a WebSocket as a Connection uses. `session_id` names its browser session."""

    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, session_id: str
    ) -> None:
        self._reader = reader
        self._writer = writer
        self.session_id = session_id

    @classmethod
    async def open(cls, address: RelayAddress, timeout: float) -> Self:
        """Raises OSError or EOFError."""
        place, limit = address.place, LONGEST_MESSAGE
        async with asyncio.timeout(timeout):
            reader, writer = await (
                asyncio.open_unix_connection(place, limit=limit)
                if isinstance(place, str)
                else asyncio.open_connection("127.0.0.1", place, limit=limit)
            )
            try:
                writer.write(address.token.encode())
                return cls(reader, writer, (await reader.readuntil(END))[:-1].decode())
            except BaseException:
                writer.close()
                raise

    async def send(self, message: str) -> None:
        self._writer.write(message.encode() + END)
        await self._writer.drain()

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for message in messages(self._reader):
            yield message[:-1]

    async def close(self) -> None:
        self._writer.transport.abort()
