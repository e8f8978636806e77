import asyncio
import functools
from contextlib import AsyncExitStack

import pytest

from cdpagent.speech.hearing import Hearing
from cdpagent.speech.stt import local
from cdpagent.speech.tts import piper
from cdpagent.speech.voice import Voice
from cdpagent.storage.settings import Settings
from tests.pulse import pulse, pulse_server, synthesise  # noqa: F401
from tests.standins.deepgram import Deepgram
from tests.standins.elevenlabs import ElevenLabs
from tests.standins.groq import Groq

_whisper, _piper = functools.cache(local._start), functools.cache(piper._start)


@pytest.fixture(autouse=True)
def models_loaded_once(monkeypatch):
    monkeypatch.setattr(local, "_start", _whisper)
    monkeypatch.setattr(piper, "_start", _piper)


@pytest.fixture
def notices():
    return []


@pytest.fixture
async def services(monkeypatch):
    """Every cloud service's stand-in, by its name in the settings, with its key set."""
    kinds = {"deepgram": Deepgram, "elevenlabs": ElevenLabs, "groq": Groq}
    async with AsyncExitStack() as stack:
        running = {
            name: await stack.enter_async_context(kind(f"heard by {name}"))
            for name, kind in kinds.items()
        }
        for service in running.values():
            monkeypatch.setenv(service.key_variable, service.key)
        yield running
    assert not [rule for service in running.values() for rule in service.broken_rules]


@pytest.fixture
async def make(services, notices):
    async with AsyncExitStack() as stack:

        def make(kind, **settings):
            urls = {f"{name}_url": service.url for name, service in services.items()}
            made = kind(Settings(**urls, **settings), notices.append)
            stack.push_async_callback(made.aclose)
            return made

        yield make


@pytest.fixture
def hearing(make):
    return functools.partial(make, Hearing)


@pytest.fixture
def voice(make):
    return functools.partial(make, Voice)


@pytest.fixture
def wav(tmp_path):
    return lambda text, **options: synthesise(text, tmp_path / "speech.wav", **options)


@pytest.fixture
def play(pulse):  # noqa: F811
    async def play(path):
        await asyncio.to_thread(pulse.wait_for_microphone)
        await asyncio.to_thread(pulse.play, path)

    return play
