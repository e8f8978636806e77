"""Groq's transcription endpoint."""

import math

from aiohttp import web

from tests.standins.speech_service import SpeechService


class Groq(SpeechService):
    key_variable = "GROQ_API_KEY"

    def routes(self):
        return [web.post("/openai/v1/audio/transcriptions", self._transcribe)]

    def authorised(self, request):
        return request.headers.get("Authorization") == f"Bearer {self.key}"

    def error(self, status):
        error = {"message": f"Refused {self.key}", "type": "invalid_request_error"}
        return web.json_response({"error": error}, status=status)

    async def _transcribe(self, request):
        form = await request.post()
        self.hints = form.get("prompt", "")
        self.require(form.get("model") in ("whisper-large-v3", "whisper-large-v3-turbo"), "model")
        self.require(len(form.get("language", "en")) == 2, "language is not ISO 639-1")
        with form["file"].file as file:
            self.require(form["file"].filename.endswith(".wav"), "file type")
            self.hear_wav(file.read())
        reply = {"text": f" {self.transcript}"}
        if form.get("response_format") == "verbose_json":
            chances = [math.log(self.confidence(word)) for word in self.transcript.split()]
            segment = {"text": reply["text"], "avg_logprob": sum(chances) / (len(chances) or 1)}
            foreign = self.foreign and "language" not in form
            reply |= {"language": "German" if foreign else "English", "segments": [segment]}
        return web.json_response(reply)
