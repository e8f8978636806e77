"""The settings page's tests of the speech services."""

import asyncio

import pytest

from cdpagent.daemon.provider_checks import check_provider
from cdpagent.storage.settings import Settings
from tests.standins.elevenlabs import OWN

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


async def test_deepgram_is_tried_live_and_through_the_proxy(services, monkeypatch):
    service, tunnels = services["deepgram"], []

    async def pipe(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    async def tunnel(reader, writer):
        tunnels.append((await reader.readuntil(b"\r\n\r\n")).split()[0])
        far = await asyncio.open_connection("127.0.0.1", service.url.rpartition(":")[2])
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(pipe(reader, far[1]), pipe(far[0], writer))

    async with await asyncio.start_server(tunnel, "127.0.0.1", 0) as proxy:
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        check = await check_provider(Settings(deepgram_url=service.url), "stt:deepgram")
    assert (check.ok, tunnels) == (True, [b"CONNECT"])


async def test_a_key_that_may_only_speak_needs_a_voices_id(services):
    service = services["elevenlabs"]
    service.fault = "may only speak"
    settings = Settings(elevenlabs_url=service.url)
    assert "put a voice's id in" in (await check_provider(settings, "tts:elevenlabs")).say
    named = settings.model_copy(update={"elevenlabs_voice": OWN["voice_id"]})
    assert (await check_provider(named, "tts:elevenlabs")).ok
