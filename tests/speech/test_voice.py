"""Speaking through the virtual speaker."""

import asyncio

import numpy as np
import pytest

from cdpagent.audio.pcm import RATE, join, to_wav
from cdpagent.speech.errors import SpeechError
from cdpagent.speech.tts import elevenlabs
from tests.speech.helpers import words
from tests.standins.elevenlabs import LIBRARY, OTHER, OWN, TONE


@pytest.fixture
def tape(pulse):
    with pulse.record() as tape:
        yield tape


async def quiet(tape):
    await asyncio.to_thread(tape.wait_for_quiet, 0.3)


async def synthesised(voice, sentence="Done."):
    return join([sound.samples async for sound in voice._chain.speak(sentence)])


async def test_what_is_said_can_be_understood_in_order(voice, hearing, tape):
    mouth = voice()
    first, second = mouth.say("Scroll **down**."), mouth.say("Open a new window")
    assert await first.wait_started()
    await second.wait_ended()
    await quiet(tape)
    heard = await hearing().transcribe_file(to_wav(tape.samples))
    assert words(heard) == "scroll down open a new window"
    assert (second.error, second.interrupted) == (None, False)


async def test_interruption_silences_the_speech_and_its_queue(voice, tape):
    mouth = voice(tts=("espeak",))
    long, queued = mouth.say("This goes on and on for a very long time. " * 20), mouth.say("More.")
    await asyncio.to_thread(tape.wait_for_sound)
    mouth.interrupt()
    await long.wait_ended()
    await quiet(tape)
    assert long.interrupted
    assert not await queued.wait_started()
    assert tape.sound_seconds < 2


async def test_espeak_speaks_when_piper_cannot_load(voice, tape, notices, tmp_path):
    (tmp_path / "broken.onnx").write_text("not a model")
    await voice(piper_voice=str(tmp_path)).say("--help").wait_ended()
    await asyncio.to_thread(tape.wait_for_sound)
    assert notices == [
        f"Piper cannot load the voice {tmp_path / 'broken.onnx'}. Using espeak-ng instead."
    ]


async def test_without_a_speaker_it_says_so_once(voice, pulse, notices):
    mouth = voice(speaker="Gramophone", tts=("espeak",))
    for _ in range(2):
        utterance = mouth.say("Hello.")
        assert not await utterance.wait_started()
    assert notices == [utterance.error] == [await mouth.speaker_problem()]


async def test_nothing_to_say(voice, pulse):
    utterance = voice().say(" 🎉 ")
    assert not await utterance.wait_started()
    assert utterance.error is None


async def test_elevenlabs_plays_before_its_stream_ends(voice, services, tape):
    service = services["elevenlabs"]
    service.may_finish.clear()
    utterance = voice(tts=("elevenlabs",)).say("Opening https://example.com/?token=1")
    await asyncio.to_thread(tape.wait_for_sound)
    service.may_finish.set()
    await utterance.wait_ended()
    await quiet(tape)
    assert service.spoken == [(OWN["voice_id"], "Opening example dot com.")]
    spectrum = np.abs(np.fft.rfft(tape.samples))
    assert np.argmax(spectrum) * RATE / len(tape.samples) == pytest.approx(440, abs=8)


async def test_a_short_phrase_is_synthesised_once(voice, services):
    mouth = voice(tts=("elevenlabs",))
    await mouth.warm_up(["Done"])
    assert np.array_equal(await synthesised(mouth), TONE)
    assert len(services["elevenlabs"].spoken) == 1


@pytest.mark.parametrize(
    ("setting", "retired", "chosen"),
    [
        (None, OWN, OTHER),
        ("own", None, OWN),
        ("Ownerless", None, OTHER),
        (OTHER["voice_id"], None, OTHER),
    ],
)
async def test_the_voice_comes_from_the_account(voice, services, setting, retired, chosen):
    service = services["elevenlabs"]
    service.voices = [LIBRARY, OWN, OTHER] if retired else [LIBRARY, OTHER, OWN]
    service.retired = {retired and retired["voice_id"]}
    await synthesised(voice(tts=("elevenlabs",), elevenlabs_voice=setting))
    assert service.spoken == [(chosen["voice_id"], "Done.")]


@pytest.mark.parametrize(
    ("setting", "problem"),
    [("Nobody", 'has no voice called "Nobody"'), ("Library", 'cannot use the voice "Library"')],
)
async def test_a_chosen_voice_is_never_swapped_for_another(voice, setting, problem):
    with pytest.raises(SpeechError, match=problem):
        await synthesised(voice(tts=("elevenlabs",), elevenlabs_voice=setting))


@pytest.mark.parametrize("setting", [None, OWN["voice_id"]], ids=["listing", "speaking"])
@pytest.mark.parametrize("fault", [401, "quota", 429, 500, "drop", "hang", "html", "cut", "mute"])
async def test_a_fault_falls_to_the_next_voice(
    voice, services, notices, monkeypatch, fault, setting
):
    if fault == "hang":
        monkeypatch.setattr(elevenlabs, "PATIENCE_S", 0.2)
    services["elevenlabs"].fault = fault
    plain = await synthesised(voice(tts=("espeak",)))
    said = await synthesised(voice(tts=("elevenlabs", "espeak"), elevenlabs_voice=setting))
    assert np.array_equal(said[-len(plain) :], plain)
    (notice,) = notices
    assert "ElevenLabs" in notice
    assert services["elevenlabs"].key not in notice
