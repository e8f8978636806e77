"""ElevenLabs Scribe, sent the recording when it ends.

Its realtime service starts work only after two seconds of sound, by when most commands are over.
"""

import math
from typing import Any

from cdpagent.core.transcript import Transcript
from cdpagent.speech.elevenlabs_client import ELEVENLABS, ElevenLabsClient, translating_errors
from cdpagent.speech.errors import NotEnglish
from cdpagent.speech.stt.base import Recogniser, Take


class ScribeRecogniser(Recogniser):
    name = "ElevenLabs Scribe"

    def __init__(self, url: str | None) -> None:
        self._client = ElevenLabsClient(url, "speech_to_text")

    async def warm_up(self) -> None:
        await self._client.get()

    async def aclose(self) -> None:
        await self._client.aclose()

    async def transcribe(self, take: Take) -> Transcript:
        client = await self._client.get()
        await take.until()
        from elevenlabs.core.api_error import ApiError

        # Told that it is English, the service would make English of anything.
        language: dict[str, Any] = {} if take.tells_language else {"language_code": "en"}
        with translating_errors():
            try:
                # No retry by the SDK, which loses the form's fields.
                reply = await client.speech_to_text.convert(
                    model_id="scribe_v2",
                    file=("speech.pcm", take.samples.tobytes()),
                    file_format="pcm_s16le_16",
                    tag_audio_events=False,
                    **language,
                    enable_logging=self._client.enable_logging,
                    request_options={"max_retries": 0, "timeout_in_seconds": 3600},
                )
            except ApiError as error:
                if not self._client.gives_up_opt_out(error):
                    raise
                return await self.transcribe(take)
        return _transcript(reply)


def _transcript(reply: Any) -> Transcript:
    try:
        scored = [(word.text, math.exp(word.logprob or 0)) for word in reply.words or ()]
        heard = ELEVENLABS.transcript(reply.text, scored)
    except (AttributeError, TypeError, OverflowError) as error:
        raise ELEVENLABS.garbled() from error
    if heard.words and getattr(reply, "language_code", None) not in (None, "en", "eng"):
        raise NotEnglish
    return heard
