"""The chain of recognisers: each vendor's real SDK against a stand-in."""

import subprocess
import sys

import numpy as np
import pytest

from cdpagent.audio.pcm import to_wav
from cdpagent.core import fallback
from cdpagent.speech.errors import NotEnglish, SpeechError
from cdpagent.speech.expectation import Expectation
from cdpagent.speech.stt import base
from cdpagent.speech.tts.elevenlabs import ElevenLabsSynthesiser
from tests.pulse import speech
from tests.speech.helpers import Live, eventually, sound, words

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

CLOUDS = ("deepgram", "elevenlabs", "groq")
FAULTS = {
    401: "refused the key in [A-Z]+_API_KEY",
    402: "out of credit",
    429: "too many requests",
    503: "error 503",
    "drop": "connection to .* failed",
    "html": "makes no sense",
    "hollow": "makes no sense",
}


@pytest.fixture
def command():
    return sound(0.2, "go back", 0.2)


async def begin(hearing, services, command, hints=()):
    """Feeds a second of the command, and waits until Deepgram has been called."""
    live = Live(hearing, hints)
    await live.feed(command[:16000])
    await eventually(lambda: services["deepgram"].requests)
    return live


@pytest.mark.parametrize("name", CLOUDS)
async def test_each_service_gets_the_whole_file(hearing, services, command, name):
    assert (await hearing(stt=(name,)).transcribe_file(to_wav(command))).text == f"heard by {name}"
    assert np.array_equal(services[name].heard[0], command)


@pytest.mark.parametrize("fault", [None, "no opt-out"])
async def test_elevenlabs_is_asked_to_keep_nothing_if_the_plan_allows(
    hearing, services, command, fault
):
    service, recogniser = services["elevenlabs"], hearing(stt=("elevenlabs",))
    service.fault = fault
    assert (await recogniser.transcribe_file(to_wav(command))).text == "heard by elevenlabs"
    voice = ElevenLabsSynthesiser(service.url, "T" * 20)
    await voice.warm_up()
    assert [one async for one in voice.speak("Hi.")]
    await voice.aclose()
    assert service.may_keep == [bool(fault)] * 2


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("name", CLOUDS)
async def test_a_fault_is_one_sentence_after_one_attempt(hearing, services, command, name, fault):
    services[name].fault = fault
    with pytest.raises(SpeechError, match=FAULTS[fault]) as raised:
        await hearing(stt=(name,)).transcribe_file(to_wav(command))
    assert services[name].key not in str(raised.value)
    assert services[name].requests == 1


@pytest.mark.parametrize("name", CLOUDS)
async def test_a_silent_service_is_given_up(hearing, services, command, monkeypatch, name):
    monkeypatch.setattr(base, "PATIENCE_S", 0)
    services[name].fault = "hang"
    with pytest.raises(SpeechError, match="did not answer in time"):
        await hearing(stt=(name,)).transcribe_file(to_wav(command))


@pytest.mark.parametrize(("key", "problem"), [(" ", "needs a key"), ("k\ney", "no key has")])
@pytest.mark.parametrize("name", CLOUDS)
async def test_without_a_key_nothing_is_sent(hearing, services, monkeypatch, name, key, problem):
    monkeypatch.setenv(services[name].key_variable, key)
    with pytest.raises(SpeechError, match=problem):
        await hearing(stt=(name,)).warm_up()
    assert not services[name].requests


async def test_deepgram_hears_while_the_user_speaks(hearing, services, command):
    live = await begin(hearing(stt=("deepgram",)), services, command, ["Sign in"])
    await eventually(lambda: live.partials == ["uh", "heard"])
    await live.feed(command[16000:])
    assert (await live.finish()).text == "heard by deepgram"
    await eventually(lambda: services["deepgram"].heard)
    assert np.array_equal(services["deepgram"].heard[0], command)
    assert not services["deepgram"].hints


@pytest.mark.parametrize("fault", ["cut", "early", "error", 401, "drop", "html"])
async def test_a_live_failure_falls_through_whole(hearing, services, notices, command, fault):
    services["deepgram"].fault = fault
    live = await begin(hearing(stt=CLOUDS), services, command)
    await eventually(lambda: notices)
    await live.feed(command[16000:])
    assert (await live.finish()).text == "heard by elevenlabs"
    assert np.array_equal(services["elevenlabs"].heard[0], command)
    assert "Deepgram" in notices[0]
    assert notices[0].endswith(". Using ElevenLabs Scribe instead.")


async def test_half_a_live_transcript_is_never_returned(hearing, services, command, monkeypatch):
    monkeypatch.setattr(base, "PATIENCE_S", 0)
    services["deepgram"].fault = "stall"
    live = await begin(hearing(stt=("deepgram", "local")), services, command)
    await eventually(lambda: "heard" in live.partials)
    await live.feed(command[16000:])
    assert words(await live.finish()) == "go back"


async def test_cancelling_closes_the_socket(hearing, services, command):
    live = await begin(hearing(stt=("deepgram",)), services, command)
    await eventually(lambda: live.partials)
    live.text.cancel()
    await eventually(lambda: not services["deepgram"].open_sockets)


async def test_the_device_hears_when_every_service_fails(hearing, services, notices, command):
    for name, fault in zip(CLOUDS, (500, "quota", 429), strict=True):
        services[name].fault = fault
    assert (
        words(await hearing(stt=(*CLOUDS, "local")).transcribe_file(to_wav(command))) == "go back"
    )
    assert notices == [
        "Deepgram answered with error 500. Using ElevenLabs Scribe instead.",
        "The ElevenLabs account is out of credit or needs a higher plan. Using Groq instead.",
        "Groq is getting too many requests from this account. Using on-device Whisper instead.",
    ]


async def test_a_failed_service_rests_and_returns(hearing, services, command, monkeypatch):
    ears, groq = hearing(stt=("groq", "deepgram")), services["groq"]
    groq.fault = 503
    await ears.transcribe_file(to_wav(command))
    groq.fault = None
    assert (await ears.transcribe_file(to_wav(command))).text == "heard by deepgram"
    monkeypatch.setattr(fallback, "REST_S", 0)
    assert (await ears.transcribe_file(to_wav(command))).text == "heard by groq"


@pytest.mark.parametrize("name", ["deepgram", "groq"])
async def test_the_names_on_the_page_stay_on_the_device(hearing, services, command, name):
    await hearing(stt=(name,)).transcribe_file(
        to_wav(command), Expectation(("Dr Jones's results",))
    )
    assert not services[name].hints


@pytest.mark.parametrize("label", ["[BLANK_AUDIO]", "(coughs)", "*sigh*", "♪ ♪", "..."])
async def test_a_description_of_a_sound_is_no_command(hearing, services, command, label):
    services["groq"].transcript = label
    assert (await hearing(stt=("groq",)).transcribe_file(to_wav(command))).text == ""


async def test_a_key_alone_sends_nothing(hearing, services, command):
    assert words(await hearing().transcribe_file(to_wav(command))) == "go back"
    assert not any(service.requests for service in services.values())


def test_no_sdk_or_model_library_loads_until_it_is_used():
    code = "import sys, cdpagent.speech.hearing, cdpagent.speech.voice; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"deepgram", "elevenlabs", "ctranslate2", "onnxruntime", "piper", "pyaudio", "av"}
    assert not heavy & set(loaded)


@pytest.mark.parametrize("name", CLOUDS)
async def test_a_services_doubt_brings_the_pages_sound_alikes(hearing, services, command, name):
    ears, expected = hearing(stt=(name,)), Expectation(("Poole", "Leeds"))
    services[name].transcript = "Click pool."
    clear = await ears.transcribe_file(to_wav(command), expected)
    assert (clear.doubtful, clear.alternatives) == (frozenset(), ())
    services[name].unsure = ("pool",)
    heard = await ears.transcribe_file(to_wav(command), expected)
    assert heard.doubtful == ({"click", "pool"} if name == "groq" else {"pool"})
    assert [other.text for other in heard.alternatives] == ["Click Poole."]


async def test_deepgrams_live_segments_keep_their_doubts(hearing, services, command):
    deepgram = services["deepgram"]
    deepgram.transcript, deepgram.unsure, deepgram.swaps = "Type Sam", ("Sam",), [("Sam", "Pam")]
    live = await begin(hearing(stt=("deepgram",)), services, command)
    heard = await live.finish()
    assert (heard.text, heard.doubtful) == ("Type Sam", {"sam"})
    assert [other.text for other in heard.alternatives] == ["Type Pam"]


@pytest.mark.parametrize("name", ["elevenlabs", "groq"])
async def test_another_language_is_no_command_and_no_failure(hearing, services, notices, name):
    services[name].foreign = True
    ears = hearing(stt=(name, "local"))
    with pytest.raises(NotEnglish):
        await ears.transcribe_file(to_wav(speech("Bitte gehe zur vorigen Seite zurück", "de")))
    assert not notices
    assert (await ears.transcribe_file(to_wav(sound("no")))).text == f"heard by {name}"
