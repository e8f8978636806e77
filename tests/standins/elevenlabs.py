"""ElevenLabs on a free plan: Scribe, the list of voices, and streamed speech.

Faults of its own: "quota", "no opt-out", "may only speak", and for speech "cut" (halfway) and "mute" (no sound at all).
"""

import asyncio
import math

import numpy as np
from aiohttp import web

from tests.standins.speech_service import SpeechService

RATE = 24_000
TONE = (np.sin(np.arange(RATE // 2) * 2 * np.pi * 440 / RATE) * 9000).astype(np.int16)

LIBRARY = {"voice_id": "L" * 20, "name": "Library", "category": "professional", "sharing": {}}
OWN = {"voice_id": "O" * 20, "name": "Own - calm", "category": "generated", "is_owner": True}
OTHER = {"voice_id": "T" * 20, "name": "Ownerless", "category": "premade"}


class ElevenLabs(SpeechService):
    """Speech is `TONE`. Its second half waits for `may_finish`; `spoken` has (voice id, text)."""

    key_variable = "ELEVENLABS_API_KEY"

    def __init__(self, transcript="scroll down"):
        super().__init__(transcript)
        self.voices = [LIBRARY, OWN, OTHER]
        self.retired = set()
        self.spoken = []
        self.may_keep = []  # for each request that was served, whether it allowed that
        self.may_finish = asyncio.Event()
        self.may_finish.set()

    def routes(self):
        return [
            web.post("/v1/speech-to-text", self._transcribe),
            web.get("/v2/voices", self._list_voices),
            web.post("/v1/text-to-speech/{voice}/stream", self._speak),
        ]

    def authorised(self, request):
        return request.headers.get("xi-api-key") == self.key and self.fault != "quota"

    def error(self, status, name=None):
        name = name or {401: "invalid_api_key", 429: "system_busy"}.get(status, "error")
        name = "quota_exceeded" if self.fault == "quota" else name
        detail = {"status": name, "message": f"Refused {self.key}"}
        return web.json_response({"detail": detail}, status=status)

    def _note_retention(self, request):
        may_keep = request.query.get("enable_logging") != "false"
        if self.fault == "no opt-out" and not may_keep:
            raise web.HTTPForbidden(
                text='{"detail": {"status": "forbidden", "message": "This plan has no ZRM mode."}}',
                content_type="application/json",
            )
        self.may_keep.append(may_keep)

    async def _transcribe(self, request):
        form = await request.post()
        self._note_retention(request)
        self.require(form.get("model_id") == "scribe_v2", "model")
        with form["file"].file as file:
            if form.get("file_format") == "pcm_s16le_16":
                self.heard.append(np.frombuffer(file.read(), np.int16))
            else:
                self.hear_wav(file.read())
        label = "" if form.get("tag_audio_events") == "false" else "(clicks) "
        text = label + self.transcript
        words = [
            {"text": word, "type": "word", "logprob": math.log(self.confidence(word))}
            for word in text.split()
        ]
        language = "deu" if self.foreign and "language_code" not in form else "eng"
        return web.json_response(
            {"language_code": language, "language_probability": 1.0, "text": text, "words": words}
        )

    async def _list_voices(self, request):
        if self.fault == "may only speak":
            return self.error(401, "missing_permissions")
        self.require(int(request.query.get("page_size", 10)) <= 100, "page too large")
        wanted = request.query.get("search", "").casefold()
        voices = [voice for voice in self.voices if wanted in voice["name"].casefold()]
        return web.json_response({"voices": voices, "has_more": False, "total_count": len(voices)})

    async def _speak(self, request):
        body, voice = await request.json(), request.match_info["voice"]
        self.require(body.get("model_id") in ("eleven_flash_v2_5", "eleven_flash_v2"), "model")
        self.require(request.query.get("output_format") == f"pcm_{RATE}", "format")
        self.require(0 < len(body["text"].strip()) <= 30_000, "length of the text")
        if voice in self.retired or voice not in [it["voice_id"] for it in self.voices]:
            return self.error(404, "voice_not_found")
        if voice == LIBRARY["voice_id"]:
            return self.error(402, "paid_plan_required")
        self._note_retention(request)
        self.spoken.append((voice, body["text"]))
        response = web.StreamResponse(headers={"Content-Type": "audio/pcm"})
        await response.prepare(request)
        if self.fault != "mute":
            data, half = TONE.tobytes(), len(TONE) + 1  # an odd count: a sample is split
            await response.write(data[:half])
            await self.may_finish.wait()
            if self.fault == "cut":
                request.transport.close()
            elif request.transport:
                await response.write(data[half:])
        return response
