"""Whisper on Groq, sent the recording when it ends."""

import importlib
import json
import math
from typing import Any

from cdpagent.audio.pcm import to_wav
from cdpagent.audio.threads import in_background
from cdpagent.core.transcript import Transcript
from cdpagent.speech.errors import NotEnglish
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

    async def transcribe(self, take: Take) -> Transcript:
        import aiohttp

        await take.until()
        form = aiohttp.FormData({"model": "whisper-large-v3-turbo", "temperature": "0"})
        form.add_field("response_format", "verbose_json")
        if not take.tells_language:  # told that it is English, Whisper translates
            form.add_field("language", "en")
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
            return _transcript(json.loads(body))
        except (aiohttp.ClientError, OSError) as error:
            raise GROQ.unreachable() from error
        except (ValueError, KeyError, TypeError, AttributeError, OverflowError) as error:
            raise GROQ.garbled() from error


def _transcript(reply: Any) -> Transcript:
    """The service gives a confidence for each segment, and none for a word."""
    scored = [(one["text"], math.exp(one["avg_logprob"])) for one in reply.get("segments") or ()]
    heard = GROQ.transcript(reply["text"], scored)
    if heard.words and reply.get("language", "en").casefold() not in ("en", "english"):
        raise NotEnglish
    return heard


def _start() -> str:
    key = GROQ.key()
    importlib.import_module("aiohttp")
    return key
