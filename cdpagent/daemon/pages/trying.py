"""The pages' calls that try something out: the browser, the devices, a provider, a command."""

import asyncio
import json
from contextlib import suppress
from dataclasses import asdict

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import Field

from cdpagent.audio.errors import AudioError
from cdpagent.audio.microphone import Microphone
from cdpagent.audio.pcm import level
from cdpagent.audio.portaudio import device_names
from cdpagent.audio.threads import in_background
from cdpagent.core.errors import CdpAgentError
from cdpagent.daemon.api_server import Body, read_body
from cdpagent.daemon.live_settings import LiveSettings
from cdpagent.daemon.pages.hosts import Host
from cdpagent.daemon.provider_checks import check_provider
from cdpagent.speech.voice import Voice

METER_S = 30.0

_PREVIEW = "This is how I sound."
_PREVIEW_S = 180.0  # a new voice is downloaded first
_LISTING_S = 15.0


class _Provider(Body):
    name: str


class _Command(Body):
    text: str = Field(pattern=r"\S", max_length=1000)


class Trying:
    def __init__(self, live: LiveSettings, host: Host, practice_url: str) -> None:
        self._live = live
        self._host = host
        self._practice_url = practice_url
        self._previewing = asyncio.Lock()

    def calls(self) -> dict[str, Handler]:
        return {
            "browser": self._browser,
            "devices": _devices,
            "microphone": self._microphone,
            "preview": self._preview,
            "provider": self._provider,
            "practise": self._practise,
        }

    async def _browser(self, _: web.Request) -> web.Response:
        return web.json_response({"problem": await self._host.browser_problem()})

    async def _microphone(self, request: web.Request) -> web.StreamResponse:
        """Lines of JSON with the loudness, never the sound, until the page hangs up."""
        if self._host.paused:
            raise CdpAgentError("Listening is paused; resume it from the tray.")
        response = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"})
        await response.prepare(request)
        microphone = Microphone(self._live.current.microphone)
        microphone.close(after_s=METER_S)
        with suppress(ConnectionError):
            try:
                async for block in microphone.blocks():
                    await response.write(_line(level=round(level(block), 2)))
            except AudioError as error:
                await response.write(_line(error=str(error)))
            finally:
                microphone.close()
        return response

    async def _preview(self, _: web.Request) -> web.Response:
        """`problems` tells of a chosen voice that failed, even if the next one spoke."""
        problems: list[str] = []
        async with self._previewing:
            try:
                await self._speak(Voice(self._live.current, problems.append))
            except TimeoutError:
                problems.append("The voice is not ready yet; try again in a minute.")
        return web.json_response({"problems": problems})

    async def _speak(self, voice: Voice) -> None:
        try:
            async with asyncio.timeout(_PREVIEW_S):
                await voice.say(_PREVIEW).wait_ended()
        finally:
            await voice.aclose()

    async def _provider(self, request: web.Request) -> web.Response:
        name = (await read_body(request, _Provider)).name
        check = await check_provider(self._live.current, name)
        return web.json_response(asdict(check))

    async def _practise(self, request: web.Request) -> web.Response:
        command = (await read_body(request, _Command)).text
        result = await self._host.practise(self._practice_url, command)
        return web.json_response({"ok": result.status == "done", "say": result.say})


async def _devices(_: web.Request) -> web.Response:
    def listed() -> dict[str, list[str]]:
        return {"microphone": device_names("microphone"), "speaker": device_names("speaker")}

    try:
        async with asyncio.timeout(_LISTING_S):
            return web.json_response(await in_background(listed))
    except TimeoutError:
        raise AudioError("The system's sound service is not answering.") from None


def _line(**fields: object) -> bytes:
    return json.dumps(fields).encode() + b"\n"
