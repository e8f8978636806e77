"""Deepgram's /v1/listen, live and in one request.

Faults of its own strike after half a second of live sound: "cut" (close code 1011), "early" (a
clean close), "error" (an Error message) and "stall".
"""

import json

import numpy as np
from aiohttp import WSMsgType, web

from tests.standins.speech_service import SpeechService

IDLE_S = 10
HALF_A_SECOND = 16_000


class Deepgram(SpeechService):
    key_variable = "DEEPGRAM_API_KEY"
    open_sockets = 0
    swaps = ()  # pairs of a word and what an alternative has in its place

    def routes(self):
        return [web.get("/v1/listen", self._live), web.post("/v1/listen", self._whole)]

    def authorised(self, request):
        return request.headers.get("Authorization") == f"Token {self.key}"

    def error(self, status):
        body = {"err_code": "REFUSED", "err_msg": f"Refused {self.key}", "request_id": "1"}
        return web.json_response(body, status=status, headers={"dg-error": "Refused"})

    def _check(self, query):
        self.hints = query.getall("keyterm", [])
        self.require(query.get("model") == "nova-3", "model")
        self.require(query.get("mip_opt_out") == "true", "the user's speech would be trained on")
        for flag in ("smart_format", "interim_results"):
            self.require(query.get(flag, "true") in ("true", "false"), f"{flag} is no boolean")

    async def _whole(self, request):
        self._check(request.query)
        self.hear_wav(await request.read())
        channel = self._channel(self.transcript)
        metadata = {"request_id": "1", "duration": 1, "channels": 1}
        return web.json_response({"metadata": metadata, "results": {"channels": [channel]}})

    def _channel(self, text):
        def alternative(text):
            words = [
                {
                    "word": word.casefold().strip(".,"),
                    "punctuated_word": word,
                    "confidence": self.confidence(word),
                }
                for word in text.split()
            ]
            return {"transcript": text, "confidence": 0.9, "words": words}

        others = [text.replace(*swap) for swap in self.swaps if swap[0] in text]
        return {"alternatives": [alternative(one) for one in (text, *others)]}

    def _results(self, text, final):
        return _results(self._channel(text), final)

    async def _live(self, request):
        query = request.query
        self._check(query)
        self.require(query.get("encoding") == "linear16", "raw sound needs an encoding")
        self.require(query.get("sample_rate") == "16000", "raw sound needs its rate")
        socket = web.WebSocketResponse(receive_timeout=IDLE_S)
        await socket.prepare(request)
        sound = bytearray()
        self.open_sockets += 1
        try:
            await self._converse(socket, sound, query.get("interim_results") == "true")
            await socket.close()
        except TimeoutError:
            self.broken_rules.append("the client went quiet")
            await socket.close(code=1011, message=b"NET-0001")
        finally:
            self.open_sockets -= 1
            self.heard.append(np.frombuffer(bytes(sound), np.int16))
        return socket

    async def _converse(self, socket, sound, interim):
        """The first word is settled early and the rest at the end, as two segments."""
        first, _, rest = self.transcript.partition(" ")
        begun = False
        async for message in socket:
            if message.type == WSMsgType.BINARY and message.data:
                sound += message.data
                if not begun and len(sound) >= HALF_A_SECOND:
                    begun = True
                    await socket.send_json({"type": "SomethingNew"})
                    if interim:
                        await socket.send_json(self._results("uh", final=False))
                    await socket.send_json(self._results(first, final=True))
                    if await self._strike(socket):
                        return
            elif not message.data or json.loads(message.data)["type"] == "CloseStream":
                await socket.send_json(
                    self._results(rest if begun else self.transcript, final=True)
                )
                await socket.send_json(_METADATA)
                return

    async def _strike(self, socket):
        if self.fault == "cut":
            await socket.close(code=1011, message=b"NET-0000")
        elif self.fault == "early":
            await socket.send_json(_METADATA)
        elif self.fault == "error":
            await socket.send_json({"type": "Error", "description": "Internal error"})
        elif self.fault == "stall":
            await self.hang()
        return self.fault is not None


_METADATA = {"type": "Metadata", "request_id": "1", "duration": 1.0, "channels": 1}


def _results(channel, final):
    return {
        "type": "Results",
        "channel_index": [0, 1],
        "start": 0.0,
        "duration": 0.5,
        "is_final": final,
        "speech_final": final,
        "channel": channel,
        "metadata": {"request_id": "1", "model_uuid": "1", "model_info": {}},
    }
