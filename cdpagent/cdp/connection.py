"""One WebSocket or pipe to the browser, carrying flat sessions. Every call has a deadline."""

from __future__ import annotations

import asyncio
import itertools
import json
import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from cdpagent.cdp.errors import Disconnected, NoAnswer, ProtocolError, TargetGone
from cdpagent.cdp.pipe import PipeChannel
from cdpagent.core.errors import BrowserError

log = logging.getLogger(__name__)

Json = dict[str, Any]
Listener = Callable[[Json], None]

DEFAULT_TIMEOUT = 10.0
POST_TIMEOUT = 1.0
NO_PORT = ("", 0)


class Session:
    """The channel to one target: the browser itself, a tab, or a frame in another process."""

    def __init__(self, connection: Connection, session_id: str | None) -> None:
        self.connection = connection
        self.id = session_id
        self.ended: BrowserError | None = None
        self._listeners: defaultdict[str, list[Listener]] = defaultdict(list)
        self._calls: dict[int, asyncio.Future[Json]] = {}
        self._children: set[str] = set()

    async def send(self, method: str, /, timeout: float = DEFAULT_TIMEOUT, **params: Any) -> Json:
        """Raises ProtocolError, NoAnswer, TargetGone or Disconnected. Safe to cancel."""
        if self.ended is not None:
            raise self.ended.with_traceback(None)
        call_id = next(self.connection._call_ids)
        message = {"id": call_id, "method": method, "params": params}
        if self.id is not None:
            message["sessionId"] = self.id
        reply = self._calls[call_id] = asyncio.get_running_loop().create_future()
        try:
            async with asyncio.timeout(timeout):
                await self.connection._socket.send(json.dumps(message))
                answer = await reply
        except TimeoutError:
            raise NoAnswer from None
        except (ConnectionClosed, ConnectionError):
            raise Disconnected from None
        finally:
            del self._calls[call_id]
        if "ended" in answer:
            raise answer["ended"]
        if "error" in answer:
            raise ProtocolError(method, answer["error"].get("message", "no reason given"))
        result: Json = answer["result"]
        return result

    def post(self, method: str, /, **params: Any) -> None:
        """Send a call whose answer, or failure, is of no interest. Closing waits for it."""

        async def send_quietly() -> None:
            with suppress(BrowserError):
                await self.send(method, POST_TIMEOUT, **params)

        task = asyncio.create_task(send_quietly())
        self.connection._posted.add(task)
        task.add_done_callback(self.connection._posted.discard)

    def on(self, event: str, listener: Listener) -> Callable[[], None]:
        """Call `listener`, which must not block, for each event. Returns what removes it."""
        self._listeners[event].append(listener)
        return lambda: self._listeners[event].remove(listener)

    def fail_calls(self, error: BrowserError) -> None:
        """End the calls in flight, when it is known that no answer will come."""
        for reply in self._calls.values():
            if not reply.done():
                reply.set_result({"ended": error})

    def _receive(self, message: Json) -> None:
        if "id" in message:
            reply = self._calls.get(message["id"])
            if reply is not None and not reply.done():
                reply.set_result(message)
            return
        event, params = message["method"], message.get("params", {})
        if event == "Target.attachedToTarget":
            self._children.add(params["sessionId"])
            self.connection._sessions[params["sessionId"]] = Session(
                self.connection, params["sessionId"]
            )
        elif event == "Target.detachedFromTarget":
            self._children.discard(params["sessionId"])
            self.connection._end(params["sessionId"], TargetGone("The tab was closed."))
        for listener in tuple(self._listeners.get(event, ())):
            try:
                listener(params)
            except Exception:  # one listener's fault must not cut off every session
                log.exception("A listener failed on %s", event)


class Connection:
    """Open it with `Connection.open`, and `close` it when done. `root` talks to the browser."""

    def __init__(self, socket: ClientConnection | PipeChannel) -> None:
        self._socket = socket
        if isinstance(socket, PipeChannel):
            root_id, self._address = socket.session_id, NO_PORT
        else:
            root_id, self._address = None, socket.remote_address[:2]
        self._call_ids = itertools.count(1)
        self._posted: set[asyncio.Task[None]] = set()
        self.root = Session(self, root_id)
        self._sessions: dict[str | None, Session] = {root_id: self.root}
        self.closed = asyncio.Event()
        self.background_targets: set[str] = set()
        """Tabs that were opened only to be read, and are not the user's."""
        self._reader = asyncio.create_task(self._read(), name="cdp reader")

    @classmethod
    async def open(cls, url: str, timeout: float = DEFAULT_TIMEOUT) -> Connection:
        """Raises what `websockets.connect` raises: see `discovery` for errors a user can read."""
        socket = await connect(
            url,
            open_timeout=timeout,
            close_timeout=1,
            max_size=None,
            compression=None,
            proxy=None,
            ping_interval=None,
        )
        return cls(socket)

    @property
    def address(self) -> tuple[str, int]:
        """The host and port of the browser's debugging server, or NO_PORT."""
        return self._address

    async def attach(self, target_id: str, timeout: float = DEFAULT_TIMEOUT) -> Session:
        reply = await self.root.send(
            "Target.attachToTarget", timeout, targetId=target_id, flatten=True
        )
        return self.session(reply["sessionId"])

    async def detach(self, session: Session) -> None:
        with suppress(BrowserError):
            await self.root.send("Target.detachFromTarget", 2, sessionId=session.id)

    def session(self, session_id: str) -> Session:
        """The session that a Target.attachedToTarget event announced."""
        if session_id not in self._sessions:
            raise TargetGone("The tab was closed.")
        return self._sessions[session_id]

    async def close(self) -> None:
        await asyncio.gather(*self._posted)
        await self._socket.close()
        await self._reader

    async def _read(self) -> None:
        try:
            with suppress(ConnectionClosed):
                async for raw in self._socket:
                    message = json.loads(raw)
                    if session := self._sessions.get(message.get("sessionId")):
                        session._receive(message)
        finally:
            self._end(self.root.id, Disconnected())
            self.closed.set()

    def _end(self, session_id: str | None, error: BrowserError) -> None:
        if session := self._sessions.pop(session_id, None):
            session.ended = error
            session.fail_calls(error)
            for child in session._children:
                self._end(child, error)
