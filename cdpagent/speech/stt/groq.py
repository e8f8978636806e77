"""Whisper on Groq, sent the recording when it ends."""

import importlib
import json

from cdpagent.audio.pcm import to_wav
from cdpagent.audio.threads import in_background
from cdpagent.speech.lazy import Lazy
from cdpagent.speech.service import Service
from cdpagent.speech.stt.base import Recogniser, Take

GROQ = Service("Groq", "GROQ_API_KEY")


class GroqRecogniser(Recogniser):
    name = "Groq"

    def __init__(self, url: str | None) -> None:
        origin = (url or "https://api.groq.com").rstrip("/").removesuffix("/openai/v1")
        self._url = f"{origin}/openai/v1/audio/transcriptions"
        self._key = Lazy(lambda: in_background(_start))

    async def warm_up(self) -> None:
        await self._key.get()

    async def transcribe(self, take: Take) -> str:
        import aiohttp

        await take.until()
        form = aiohttp.FormData({"model": "whisper-large-v3-turbo", "language": "en"})
        form.add_field("temperature", "0")
        form.add_field("file", to_wav(take.samples), filename="a.wav", content_type="audio/wav")
        headers = {"Authorization": f"Bearer {await self._key.get()}"}
        try:
            async with (
                aiohttp.ClientSession(trust_env=True) as session,
                session.post(self._url, data=form, headers=headers) as response,
            ):
                body = await response.read()
            if response.status != 200:
                raise GROQ.refusal(response.status)
            return GROQ.text(json.loads(body)["text"])
        except (aiohttp.ClientError, OSError) as error:
            raise GROQ.unreachable() from error
        except (ValueError, KeyError, TypeError) as error:
            raise GROQ.garbled() from error


def _start() -> str:
    key = GROQ.key()
    importlib.import_module("aiohttp")
    return key
