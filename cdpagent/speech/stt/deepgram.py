"""Deepgram: live while the user speaks, in one request for a recording that is already whole.

Without `mip_opt_out` the service keeps the sound, and trains on it.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast
from urllib.parse import urlencode

from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus, WebSocketException

from cdpagent.audio.pcm import RATE, to_wav
from cdpagent.audio.threads import in_background, unattended
from cdpagent.core.transcript import Transcript, Word
from cdpagent.speech.lazy import Lazy
from cdpagent.speech.service import Service
from cdpagent.speech.stt.base import Recogniser, Take

if TYPE_CHECKING:
    from deepgram import AsyncDeepgramClient
    from deepgram.listen.v1.socket_client import AsyncV1SocketClient
    from httpx import AsyncClient

DEEPGRAM = Service("Deepgram", "DEEPGRAM_API_KEY")

# The service works off a backlog barely faster than real time, so a long wait for the first word
# is not sent, and a recording that is far ahead of the socket goes in one request instead.
_LEAD = RATE // 2
_LONGEST_BACKLOG = 3 * RATE
_FRAME = RATE // 20


class DeepgramRecogniser(Recogniser):
    name = "Deepgram"

    def __init__(self, url: str | None) -> None:
        base = (url or "https://api.deepgram.com").rstrip("/")
        self._live_url = f"ws{base.removeprefix('http')}/v1/listen"
        self._clients = Lazy(lambda: in_background(lambda: _start(url)))

    async def warm_up(self) -> None:
        await self._clients.get()

    async def aclose(self) -> None:
        if clients := self._clients.loaded:
            await clients[1].aclose()

    async def transcribe(self, take: Take) -> Transcript:
        client, _, key = await self._clients.get()
        listen = client.listen.v1
        options: dict[str, Any] = {"model": "nova-3", "language": "en"}
        start = max(0, take.activity.spans[0].start - _LEAD) if take.activity.spans else 0
        with _translating_errors():
            if take.closed or take.length - start > _LONGEST_BACKLOG:
                await take.until()
                reply: Any = await listen.media.transcribe_file(
                    request=to_wav(take.samples), smart_format=True, mip_opt_out=True, **options
                )
                return _transcript(reply.results.channels[0])
            options |= {"encoding": "linear16", "sample_rate": RATE, "channels": 1}
            options |= {"smart_format": "true", "interim_results": "true", "mip_opt_out": "true"}
            async with _connect(self._live_url, key, options) as socket:
                all_sent = asyncio.Event()
                sender = unattended(asyncio.ensure_future(_send(socket, take, start, all_sent)))
                try:
                    return await _receive(socket, take, all_sent)
                finally:
                    sender.cancel()


def _start(url: str | None) -> tuple["AsyncDeepgramClient", "AsyncClient", str]:
    key = DEEPGRAM.key()
    from deepgram import AsyncDeepgramClient
    from deepgram.environment import DeepgramClientEnvironment

    from cdpagent.speech.http_client import interruptible_client

    environment = DeepgramClientEnvironment.PRODUCTION
    if url:
        base = url.rstrip("/")
        live = f"ws{base.removeprefix('http')}"
        environment = DeepgramClientEnvironment(
            base=base, production=live, agent=live, agent_rest=base
        )
    http = interruptible_client(timeout=None)  # the chain keeps the deadline
    client = AsyncDeepgramClient(
        api_key=key, environment=environment, max_retries=0, httpx_client=http
    )
    import_module("deepgram.listen.v1.socket_client")
    _ = client.listen.v1.media  # imports the rest of the SDK, here in the thread
    return client, http, key


@asynccontextmanager
async def _connect(
    url: str, key: str, options: dict[str, Any]
) -> AsyncIterator["AsyncV1SocketClient"]:
    """The SDK's own way to open the socket ignores proxies."""
    from deepgram.listen.v1.socket_client import AsyncV1SocketClient

    headers = {"Authorization": f"Token {key}"}
    try:
        async with connect(f"{url}?{urlencode(options)}", additional_headers=headers) as socket:
            yield AsyncV1SocketClient(websocket=cast(Any, socket))
    except InvalidStatus as error:
        raise DEEPGRAM.refusal(error.response.status_code) from error
    except ImportError as error:  # a SOCKS proxy, which needs another package
        raise DEEPGRAM.unreachable() from error


async def _send(
    socket: "AsyncV1SocketClient", take: Take, position: int, all_sent: asyncio.Event
) -> None:
    """Silence is sent too, so the socket needs no KeepAlive. An empty frame would close it."""
    while not (take.closed and position == take.length):
        await take.until_longer(position + _FRAME)
        if len(sound := take.samples[position : position + RATE]):
            position += len(sound)
            await socket.send_media(sound.tobytes())
    all_sent.set()
    await socket.send_close_stream()


async def _receive(
    socket: "AsyncV1SocketClient", take: Take, all_sent: asyncio.Event
) -> Transcript:
    settled: list[Transcript] = []
    message: Any
    async for message in socket:
        kind = getattr(message, "type", None)
        if kind == "Results":
            heard = _transcript(message.channel)
            take.partial(_joined([*settled, heard]).text)
            if message.is_final and heard.words:
                settled.append(heard)
        elif kind == "Metadata" and all_sent.is_set():
            return _joined(settled)
        elif kind == "Error":
            break
    raise DEEPGRAM.unreachable()  # what it heard so far may be half a command


def _transcript(channel: Any) -> Transcript:
    best, *others = (
        DEEPGRAM.transcript(
            one.transcript,
            [
                (getattr(it, "punctuated_word", None) or it.word, it.confidence)
                for it in one.words or ()
            ],
            one.confidence,
        )
        for one in channel.alternatives
    )
    return replace(best, alternatives=tuple(other for other in others if other.words))


def _joined(segments: list[Transcript]) -> Transcript:
    def whole(parts: list[Transcript]) -> tuple[Word, ...]:
        return tuple(word for part in parts for word in part.words)

    others = (
        Transcript(whole([*segments[:at], other, *segments[at + 1 :]]))
        for at, segment in enumerate(segments)
        for other in segment.alternatives
    )
    return Transcript(whole(segments), tuple(others))


@contextmanager
def _translating_errors() -> Iterator[None]:
    import httpx
    from deepgram.core.api_error import ApiError
    from deepgram.core.parse_error import ParsingError

    try:
        yield
    except ApiError as error:
        raise DEEPGRAM.refusal(error.status_code) from error
    except (WebSocketException, httpx.HTTPError, httpx.InvalidURL, OSError, EOFError) as error:
        raise DEEPGRAM.unreachable() from error
    except (ParsingError, AttributeError, IndexError, TypeError, ValueError) as error:
        raise DEEPGRAM.garbled() from error
