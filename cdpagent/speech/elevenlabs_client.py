"""The ElevenLabs SDK, for hearing and for speaking. It is slow to import."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cdpagent.audio.threads import in_background
from cdpagent.speech.lazy import Lazy
from cdpagent.speech.service import Service

if TYPE_CHECKING:
    from elevenlabs.client import AsyncElevenLabs
    from elevenlabs.core.api_error import ApiError
    from httpx import AsyncClient

ELEVENLABS = Service("ElevenLabs", "ELEVENLABS_API_KEY")


class ElevenLabsClient:
    """`parts` are the SDK's attributes to be used: each imports more when it is first touched."""

    def __init__(self, url: str | None, *parts: str) -> None:
        self._clients = Lazy(lambda: in_background(lambda: _start(url, parts)))
        self.enable_logging = False
        """Sent with each request. False asks the service to keep nothing, as some plans may."""

    async def get(self) -> "AsyncElevenLabs":
        return (await self._clients.get())[0]

    def gives_up_opt_out(self, error: "ApiError") -> bool:
        """Whether the request is worth repeating, because the plan only refused the opt-out."""
        if self.enable_logging or not re.search(r"(?i)\bZRM\b|zero.retention", str(error.body)):
            return False
        self.enable_logging = True
        return True

    async def aclose(self) -> None:
        if clients := self._clients.loaded:
            await clients[1].aclose()


def _start(url: str | None, parts: tuple[str, ...]) -> tuple["AsyncElevenLabs", "AsyncClient"]:
    key = ELEVENLABS.key()
    from elevenlabs.client import AsyncElevenLabs

    from cdpagent.speech.http_client import interruptible_client

    http = interruptible_client(timeout=5)
    client = AsyncElevenLabs(api_key=key, base_url=url and url.rstrip("/"), httpx_client=http)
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
