"""ElevenLabs, streamed, in a voice that the user's account really has."""

import re
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import TYPE_CHECKING, Any

import numpy as np

from cdpagent.speech.elevenlabs_client import ELEVENLABS, ElevenLabsClient, translating_errors
from cdpagent.speech.errors import SpeechError, UnknownName
from cdpagent.speech.tts.base import Sound, Synthesiser

if TYPE_CHECKING:
    from elevenlabs.core.request_options import RequestOptions
    from elevenlabs.types import Voice

PATIENCE_S = 4

_RATE = 24_000  # the highest that every plan has
_VOICES_TO_TRY = 3


class ElevenLabsSynthesiser(Synthesiser):
    name = "ElevenLabs"

    def __init__(self, url: str | None, voice: str | None, speed: float = 1.0) -> None:
        self._speed = min(max(speed, 0.7), 1.2)  # all that the service allows
        self._client = ElevenLabsClient(url, "text_to_speech", "voices")
        self._wanted = voice
        self._voice_ids: list[str] = []

    async def warm_up(self) -> None:
        if not self._voice_ids:
            self._voice_ids = await self._choose_voices()

    async def aclose(self) -> None:
        await self._client.aclose()

    async def speak(self, sentence: str) -> AsyncGenerator[Sound]:
        from elevenlabs.core.api_error import ApiError

        with translating_errors():
            while self._voice_ids:
                voice_id = self._voice_ids[0]
                try:
                    async with aclosing(self._stream(voice_id, sentence)) as sounds:
                        async for sound in sounds:
                            yield sound
                    return
                except ApiError as error:
                    if self._client.gives_up_opt_out(error):
                        continue
                    if not re.search("voice_not_found|paid_plan_required", str(error.body)):
                        raise
                    self._voice_ids = [it for it in self._voice_ids if it != voice_id]
        which = f'the voice "{self._wanted}"' if self._wanted else "any of its voices"
        raise SpeechError(f"The ElevenLabs account cannot use {which}.")

    async def _stream(self, voice_id: str, sentence: str) -> AsyncGenerator[Sound]:
        from elevenlabs import VoiceSettings

        client = await self._client.get()
        pace: dict[str, Any] = {"voice_settings": VoiceSettings(speed=self._speed)}
        async with client.text_to_speech.with_raw_response.stream(
            voice_id,
            text=sentence,
            model_id="eleven_flash_v2_5",
            output_format="pcm_24000",
            enable_logging=self._client.enable_logging,
            request_options={**_options(), "chunk_size": _RATE // 5},
            **(pace if self._speed != 1 else {}),
        ) as response:
            if re.search("text|json", response.headers.get("content-type", "")):
                raise ELEVENLABS.garbled()  # played as sound, a web page is a loud screech
            silent = True
            async for chunk in response.data:
                silent = False
                yield Sound(np.frombuffer(chunk, np.int16, len(chunk) // 2), _RATE)
        if silent:
            raise ELEVENLABS.garbled()

    async def _choose_voices(self) -> list[str]:
        """No voice is in every account, so none is built in."""
        client, wanted = await self._client.get(), self._wanted
        if wanted and re.fullmatch(r"[A-Za-z0-9]{20}", wanted):
            return [wanted]  # a key may be allowed to speak but not to list voices
        from elevenlabs.core.api_error import ApiError

        with translating_errors():
            try:
                page = await client.voices.search(
                    page_size=100, search=wanted, request_options=_options()
                )
            except ApiError as error:
                if "missing_permissions" not in str(error.body):
                    raise
                raise SpeechError(
                    "The ElevenLabs key may not list voices; put a voice's id in elevenlabs_voice, "
                    "or give the key the permission voices_read."
                ) from error
            voices = sorted(page.voices, key=self._rank)
            ids = [voice.voice_id for voice in voices[: 1 if wanted else _VOICES_TO_TRY]]
        if not ids:
            called = f' called "{wanted}"' if wanted else ""
            raise UnknownName(f"The ElevenLabs account has no voice{called}.")
        return ids

    def _rank(self, voice: "Voice") -> tuple[bool, ...]:
        name = (voice.name or "").split(" - ")[0].casefold()
        from_library = voice.sharing is not None and not voice.is_owner  # paid plans only
        a_person = voice.category in ("cloned", "professional")
        return name != (self._wanted or "").casefold(), from_library, a_person


def _options() -> "RequestOptions":
    return {"max_retries": 0, "timeout_in_seconds": PATIENCE_S}
