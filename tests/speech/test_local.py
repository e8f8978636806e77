"""On-device recognition, with the real model."""

import numpy as np
import pytest

from cdpagent.audio.pcm import RATE, to_wav
from cdpagent.conversation.expecting import expectation
from cdpagent.speech import models
from cdpagent.speech.expectation import Expectation
from cdpagent.speech.stt import local, whisper
from cdpagent.speech.stt.base import Take
from cdpagent.storage.settings import Settings
from tests.e2e.room import trimmed
from tests.pulse import speech
from tests.speech.helpers import Live, eventually, sound, words

SECONDS = np.arange(2 * RATE) / RATE
NOISES = {
    "nothing": SECONDS[:0],
    "silence": SECONDS * 0,
    "hiss": np.random.default_rng(1).normal(0, 3000, len(SECONDS)),
    "hum": sum(np.sin(2 * np.pi * 50 * k * SECONDS) * 5000 / k for k in (1, 2, 3)),
    "beep": np.sin(2 * np.pi * 880 * SECONDS) * 12000 * (SECONDS % 1 < 0.3),
    "clicks": np.random.default_rng(2).normal(0, 7000, len(SECONDS)) * (SECONDS % 0.25 < 0.01),
}


@pytest.fixture
def decodes(monkeypatch):
    """The length in seconds of each sound that Whisper has begun to decode."""
    lengths, decoding = [], whisper.Whisper.decoding

    def counting(self, samples, *arguments):
        lengths.append(len(samples) / RATE)
        return decoding(self, samples, *arguments)

    monkeypatch.setattr(whisper.Whisper, "decoding", counting)
    return lengths


@pytest.mark.parametrize(
    ("said", "speaker"),
    [
        ("search for calendar", "piper"),
        ("search for calendar", "en-us"),  # a short window alone repeats this one
        ("click the first result", "piper"),
        ("go back", "en-gb+f3"),
        ("yes", "en-us"),
        ("no", "piper"),
        ("stop", "piper"),
        ("no the blue one", "piper"),
    ],
)
async def test_short_commands(hearing, wav, said, speaker):
    heard = await hearing().transcribe_file(wav(said, voice=speaker), expectation())
    assert words(heard) == said


async def test_a_mumble_does_not_become_a_command_from_the_prompt(hearing, wav):
    text = await hearing().transcribe_file(wav("click asyncio", voice="en-us"))
    assert words(text).startswith("click")
    assert "link" not in words(text)


async def test_a_hint_settles_an_unusual_name(hearing, wav):
    text = await hearing().transcribe_file(wav("click Quora"), Expectation(("Home", "Quora")))
    assert words(text) == "click quora"


async def test_a_faint_voice_in_hiss(hearing):
    clean = sound(0.3, "scroll to the bottom", 0.3)
    faint = clean / 40 + np.random.default_rng(0).normal(0, 8, len(clean))
    text = await hearing().transcribe_file(to_wav(faint.astype(np.int16)))
    assert words(text) == "scroll to the bottom"


@pytest.mark.parametrize("name", NOISES)
async def test_noise_never_reaches_a_recogniser(hearing, services, decodes, name):
    noise = to_wav(NOISES[name].astype(np.int16))
    assert (await hearing(stt=("groq", "local")).transcribe_file(noise)).text == ""
    assert not decodes
    assert not services["groq"].requests


def test_whisper_refuses_a_hum_that_got_past_the_detector():
    model = local._start(models.whisper_folder(Settings().whisper_model))
    decoding = model.decoding(NOISES["hum"].astype(np.int16))
    assert decoding.hinted(["Click on the button"]).transcribe() == ()


async def test_a_pause_is_decoded_early_and_not_again(hearing, decodes):
    live = Live(hearing())
    await live.feed(sound(0.2, "go back", 0.4))
    await eventually(lambda: live.partials)
    await live.feed(sound(0.5))
    assert words(await live.finish()) == words(live.partials[-1]) == "go back"
    assert len(set(decodes)) == 1 and len(decodes) <= 2  # one for each model


@pytest.mark.parametrize(("cut_s", "sounds"), [(0, 1), (0.2, 2)])
async def test_decoding_begins_at_the_release_and_again_if_the_word_goes_on(
    hearing, decodes, cut_s, sounds
):
    live, said = Live(hearing()), np.pad(trimmed(speech("scroll down")), (RATE // 5, 0))
    said = np.pad(said, (0, RATE // 10))
    said += np.random.default_rng(0).normal(0, 100, len(said)).astype(np.int16)
    released = len(said) - int((0.1 + cut_s) * RATE)
    await live.feed(said[:released])
    live.take.release()
    await eventually(lambda: decodes)
    await live.feed(said[released:])
    assert words(await live.finish()) == "scroll down"
    assert len(set(decodes)) == sounds


async def test_words_after_a_pause_are_not_lost(hearing):
    live = Live(hearing())
    await live.feed(sound("go back", 0.6))
    await eventually(lambda: live.partials)
    await live.feed(sound("and scroll down"))
    assert words(await live.finish()) == "go back and scroll down"


async def test_a_recording_longer_than_whispers_window(hearing):
    long = to_wav(sound("open the settings", 31, "scroll to the bottom", 2))
    assert words(await hearing().transcribe_file(long)) == "open the settings scroll to the bottom"


def test_speech_without_a_pause_is_cut_into_pieces_that_fit():
    take = Take()
    take.add(np.tile(speech("one two three four five")[1600:-3200], 50))
    pieces = local._pieces(take)
    assert take.seconds > 60
    assert all(0 < end - start <= 28 * RATE for start, end in pieces)
    assert [start for start, _ in pieces[1:]] == [end for _, end in pieces[:-1]]
    assert (pieces[0][0], pieces[-1][1]) == (0, take.length)


def test_a_loop_is_cut_after_its_first_round():
    assert whisper._without_echoes("Then go on. Go back. Go back. Go back. Go") == (
        "Then go on. Go back"
    )
