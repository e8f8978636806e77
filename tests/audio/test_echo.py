"""Locating and cancelling the agent's own voice, in simulated rooms."""

import numpy as np
import pytest
import soxr

from cdpagent.audio import echo
from cdpagent.audio.activity import Activity
from cdpagent.audio.dropout import went_dead
from cdpagent.audio.pcm import RATE
from cdpagent.speech.recording import RESIDUE
from tests.pulse import speech

BEFORE = int(echo.LATEST_S * RATE)
QUESTION = "Press Place order, for twenty dollars? Go ahead?"
RANDOM = np.random.default_rng(0)
TAIL = np.append(1, RANDOM.normal(0, 0.04, 4000) * np.exp(-np.arange(4000) / 900))

ROOMS = {
    "dry": lambda sound: sound / 2,
    "faint": lambda sound: sound / 50,
    "ringing": lambda sound: np.convolve(sound, TAIL)[: len(sound)] / 3,
    "overdriven": lambda sound: np.tanh(sound / 9000) * 6000,
    "drifting": lambda sound: soxr.resample(sound, RATE, RATE * 1.0002)[: len(sound)] / 2,
    "stalling": lambda sound: np.insert(sound, 2 * RATE, np.zeros(1500))[: len(sound)] / 2,
}


def with_hiss(sound):
    return (sound + np.random.default_rng(1).normal(0, 10, len(sound))).astype(np.int16)


def spans(sound):
    activity = Activity()
    activity.add(sound)
    return activity.spans


def played_and_heard(room, late_s):
    voice = np.pad(speech(QUESTION), (0, 2 * RATE))
    heard = ROOMS[room](np.roll(voice, int(late_s * RATE)).astype(float))
    return np.pad(voice, (BEFORE, 0)), with_hiss(heard)


@pytest.mark.parametrize("late_s", [0.02, 0.6, 1.1])
@pytest.mark.parametrize("room", ROOMS)
def test_no_word_is_left_of_an_echo(room, late_s):
    played, heard = played_and_heard(room, late_s)
    found = echo.locate(heard, played)
    assert found.late_s == pytest.approx(late_s, abs=0.1)
    assert max(span.end - span.start for span in spans(heard)) > RATE
    assert all(span.end - span.start < RESIDUE for span in spans(echo.cancel(heard, found)))


def test_what_follows_the_echo_is_untouched():
    played, heard = played_and_heard("ringing", 0.3)
    reply = speech("no", "en-us")
    heard[-len(reply) :] += reply
    clean = echo.cancel(heard, echo.locate(heard, played))
    assert np.array_equal(clean[-len(reply) :], heard[-len(reply) :])


@pytest.mark.parametrize("voice", ["en-us", "en-gb+f3", "piper"])
def test_with_headphones_the_users_voice_is_no_echo(voice):
    played = np.pad(speech(QUESTION), (BEFORE, 2 * RATE))
    user = np.resize(speech("No, don't do that, I want the blue one", voice), len(played) - BEFORE)
    assert echo.locate(with_hiss(user), played) is None
    assert echo.locate(np.zeros_like(user), played) is None


@pytest.mark.parametrize(
    ("room_tone", "after_s", "dead"), [(True, 0, True), (True, 1, False), (False, 0, False)]
)
def test_pure_silence_after_speech_means_a_mute_only_on_a_live_microphone(room_tone, after_s, dead):
    sound = np.pad(speech("set quantity to twenty five")[:RATE], (RATE, after_s * RATE))
    sound = np.pad(with_hiss(sound) if room_tone else sound, (0, RATE // 2))
    assert went_dead(sound, spans(sound)) == dead


def test_a_tone_that_is_cut_short_is_not_found_in_the_users_voice():
    user = np.pad(speech("Click mountain"), (RATE // 2, 2 * RATE))
    tone = (9000 * np.sin(np.arange(RATE // 2) * 2 * np.pi * 440 / RATE)).astype(np.int16)
    for at in range(RATE, 3 * RATE, 1700):
        for length in (1700, 3000, len(tone)):
            played = np.zeros(BEFORE + len(user), np.int16)
            played[at : at + length] = tone[:length]
            assert echo.locate(user, played) is None, (at, length)
