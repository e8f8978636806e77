"""The HTTP client for the vendors' SDKs. Import it only along with one of them."""

import asyncio
import functools
import ssl
import threading
from collections.abc import AsyncIterator
from typing import Any

import httpx

from cdpagent.audio.threads import unattended

_LOADING = threading.Lock()


class _SurelyClosed(httpx.AsyncByteStream):
    """httpx shields its tidying up from anyio's cancellation, but not from asyncio's.

    Cancelled there, it keeps the connection, and its socket, as busy for ever.
    """

    def __init__(self, stream: httpx.AsyncByteStream) -> None:
        self._stream = stream

    def __aiter__(self) -> AsyncIterator[bytes]:
        return aiter(self._stream)

    async def aclose(self) -> None:
        await asyncio.shield(unattended(asyncio.ensure_future(self._stream.aclose())))


class _Client(httpx.AsyncClient):
    async def send(self, request: httpx.Request, **options: Any) -> httpx.Response:
        # Cancelled once only: a second cancellation would stop httpx closing its socket.
        sending = unattended(asyncio.ensure_future(self._send(request, **options)))
        try:
            return await asyncio.shield(sending)
        except asyncio.CancelledError:
            if not sending.cancel() and not sending.cancelled() and not sending.exception():
                unattended(asyncio.ensure_future(sending.result().aclose()))
            raise

    async def _send(self, request: httpx.Request, **options: Any) -> httpx.Response:
        unused: list[Any] = []  # a socket that has opened, and that httpx does not yet look after

        async def trace(event: str, info: dict[str, Any]) -> None:
            if event.endswith(("connect_tcp.complete", "start_tls.complete")):
                unused[:] = [info["return_value"]]
            elif event.endswith("send_request_headers.started"):
                unused.clear()

        request.extensions["trace"] = trace
        try:
            return await super().send(request, **options)
        except asyncio.CancelledError:
            for socket in unused:
                unattended(asyncio.ensure_future(socket.aclose()))
            raise


async def _close_surely(response: httpx.Response) -> None:
    if isinstance(response.stream, httpx.AsyncByteStream):
        response.stream = _SurelyClosed(response.stream)


def interruptible_client(timeout: float | None) -> httpx.AsyncClient:
    # A connection cancelled as it opens keeps its place in the pool, so there must be no limit.
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=None)
    hooks = {"response": [_close_surely]}
    with _LOADING:
        trust = _trust()
    return _Client(timeout=timeout, limits=limits, event_hooks=hooks, verify=trust)


@functools.cache
def _trust() -> ssl.SSLContext:
    """One for all clients: each copy of the certificates takes a megabyte."""
    return httpx.create_ssl_context()
