"""The HTTP client for the vendors' SDKs. Import it only along with one of them."""

import asyncio
from collections.abc import AsyncIterator

import httpx

from cdpagent.audio.threads import unattended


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


async def _close_surely(response: httpx.Response) -> None:
    if isinstance(response.stream, httpx.AsyncByteStream):
        response.stream = _SurelyClosed(response.stream)


def interruptible_client(timeout: float | None) -> httpx.AsyncClient:
    # A connection cancelled in the instant of opening is still lost, so there must be no limit.
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=None)
    hooks = {"response": [_close_surely]}
    return httpx.AsyncClient(timeout=timeout, limits=limits, event_hooks=hooks)
