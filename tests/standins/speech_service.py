"""What the stand-ins for speech services share."""

import asyncio
import io
import wave

import numpy as np
from aiohttp import web


class SpeechService:
    """An async context manager. It hears `transcript` in any sound, and keeps the sound in `heard`.

    `fault` is an HTTP status, "hang", "drop", "html", "hollow" or one of the service's own.
    `broken_rules` lists the requests that the real service would have refused.
    """

    key = "key-of-the-stand-in"

    unsure = ()  # words of the transcript
    foreign = False

    def __init__(self, transcript="scroll down"):
        self.transcript = transcript
        self.fault = None
        self.requests = 0
        self.heard = []
        self.broken_rules = []
        self._closing = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(middlewares=[self._gate], client_max_size=25_000_000)
        app.add_routes(self.routes())
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        self._closing.set()
        await self._runner.cleanup()

    async def hang(self):
        await self._closing.wait()

    def confidence(self, word):
        return 0.05 if word.strip(".,") in self.unsure else 0.98

    def require(self, condition, rule):
        if not condition:
            self.broken_rules.append(rule)
            raise web.HTTPBadRequest(text=rule)

    def hear_wav(self, data):
        self.require(data[:4] == b"RIFF", "raw sound needs a container")
        with wave.open(io.BytesIO(data)) as file:
            self.require(file.getnframes() >= file.getframerate() / 100, "too short")
            self.heard.append(np.frombuffer(file.readframes(file.getnframes()), np.int16))

    @web.middleware
    async def _gate(self, request, handler):
        self.requests += 1
        if not self.authorised(request):
            return self.error(401)
        if isinstance(self.fault, int):
            return self.error(self.fault)
        if self.fault == "html":
            return web.Response(text="<h1>Sign in to this network</h1>", content_type="text/html")
        if self.fault == "hollow":
            return web.json_response({})
        if self.fault == "hang":
            await self.hang()
        if self.fault in ("hang", "drop"):
            if request.transport:
                request.transport.abort()
            return web.Response()
        return await handler(request)
