"""The ElevenLabs SDK, for hearing and for speaking. It is slow to import."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cdpagent.audio.threads import in_background
from cdpagent.speech.lazy import Lazy
from cdpagent.speech.service import Service

if TYPE_CHECKING:
    from elevenlabs.base_client import AsyncBaseElevenLabs
    from httpx import AsyncClient

ELEVENLABS = Service("ElevenLabs", "ELEVENLABS_API_KEY")


class ElevenLabsClient:
    """`parts` are the SDK's attributes to be used: each imports more when it is first touched."""

    def __init__(self, url: str | None, *parts: str) -> None:
        self._clients = Lazy(lambda: in_background(lambda: _start(url, parts)))

    async def get(self) -> "AsyncBaseElevenLabs":
        return (await self._clients.get())[0]

    async def aclose(self) -> None:
        if clients := self._clients.loaded:
            await clients[1].aclose()


def _start(url: str | None, parts: tuple[str, ...]) -> tuple["AsyncBaseElevenLabs", "AsyncClient"]:
    key = ELEVENLABS.key()
    # Not elevenlabs.client, which imports the vendor's other products too: 44 MB of them.
    from elevenlabs.base_client import AsyncBaseElevenLabs

    from cdpagent.speech.http_client import interruptible_client

    http = interruptible_client(timeout=5)
    client = AsyncBaseElevenLabs(api_key=key, base_url=url and url.rstrip("/"), httpx_client=http)
    for part in parts:
        getattr(client, part)
    return client, http


@contextmanager
def translating_errors() -> Iterator[None]:
    """For use once a client is loaded."""
    import httpx
    from elevenlabs.core.api_error import ApiError
    from elevenlabs.core.parse_error import ParsingError

    try:
        yield
    except ApiError as error:
        raise ELEVENLABS.refusal(error.status_code, error.body) from error
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise ELEVENLABS.unreachable() from error
    except (ParsingError, AttributeError, TypeError, ValueError) as error:
        raise ELEVENLABS.garbled() from error
