"""PyAudio on the virtual devices, which are stereo at 48 kHz behind ALSA's 44.1 kHz."""

import asyncio
import os
import subprocess
import sys
import time

import numpy as np
import pytest

from cdpagent.audio import speaker
from cdpagent.audio.devices import AudioDevices
from cdpagent.audio.errors import AudioError
from cdpagent.audio.microphone import Microphone
from cdpagent.audio.pcm import RATE, join, to_wav
from cdpagent.audio.speaker import Playback
from tests.overlay.person import eventually
from tests.pulse import AUDIBLE, synthesise

TONE = (np.sin(np.arange(RATE // 2) * 2 * np.pi * 440 / RATE) * 9000).astype(np.int16)

PROBE = """
import asyncio, sys
{before}
from cdpagent.storage.settings import Settings
from cdpagent.speech.hearing import Hearing
from cdpagent.speech.voice import Voice
async def main():
    print(await Hearing(Settings()).microphone_problem())
    print(await Voice(Settings()).speaker_problem())
    print("still here", file=sys.stderr)
asyncio.run(main())
"""


def probe(before="", **env):
    command = [sys.executable, "-c", PROBE.format(before=before)]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True, check=True)
    assert done.stderr == "still here\n"
    return done.stdout.splitlines()


def pitch(samples):
    return np.argmax(np.abs(np.fft.rfft(samples))) * RATE / len(samples)


def audible_seconds(samples):
    blocks = samples[: len(samples) // 80 * 80].reshape(-1, 80)
    return (blocks.max(axis=1) > AUDIBLE).sum() * 80 / RATE


async def test_the_microphone_gives_all_of_a_sound_at_its_pitch(pulse, tmp_path):
    (tmp_path / "tone.wav").write_bytes(to_wav(TONE))
    microphone = Microphone("PULSE\xa0")  # as pasted from a page
    await asyncio.to_thread(pulse.wait_for_microphone)
    await asyncio.to_thread(pulse.play, tmp_path / "tone.wav")
    microphone.close(after_s=0.3)
    heard = join([block async for block in microphone.blocks()])
    assert pitch(heard) == pytest.approx(440, abs=3)
    assert audible_seconds(heard) == pytest.approx(0.5, abs=0.03)


async def test_the_speaker_plays_to_the_last_sample(pulse):
    with pulse.record() as tape:
        playback = Playback(None)
        playback.add(TONE, RATE)
        await playback.finish()
        await asyncio.to_thread(tape.wait_for_quiet, 0.3)
    assert pitch(tape.samples) == pytest.approx(440, abs=8)
    assert audible_seconds(tape.samples) == pytest.approx(0.5, abs=0.03)


async def test_a_speaker_unplugged_while_it_plays(pulse, monkeypatch):
    monkeypatch.setattr(speaker, "STALL_S", 0.5)
    started = asyncio.Event()
    playback = Playback(None, started.set)
    playback.add(np.tile(TONE, 60), RATE)
    await started.wait()
    await asyncio.to_thread(pulse.stop)
    try:
        with pytest.raises(AudioError, match="plugged in"):
            await playback.finish()
    finally:
        await asyncio.to_thread(pulse.start)


async def test_a_microphone_that_another_program_holds(pulse, monkeypatch):
    # A sound server suspends a device while some program has taken the hardware for itself.
    monkeypatch.setattr("cdpagent.audio.microphone.OPEN_S", 1)
    subprocess.run(["pactl", "suspend-sink", "mic", "1"], check=True)  # noqa: ASYNC221
    microphone = Microphone(None)
    try:
        with pytest.raises(AudioError, match="microphone"):
            await anext(microphone.blocks())
    finally:
        microphone.close()
        subprocess.run(["pactl", "suspend-sink", "mic", "0"], check=True)  # noqa: ASYNC221
    await asyncio.to_thread(pulse.wait_for_microphone, False)


def test_opening_devices_prints_nothing(pulse):
    assert probe() == ["None", "None"]


def test_a_machine_with_no_devices(pulse, tmp_path):
    (tmp_path / "alsa.conf").write_text("pcm.default { type pulse }")  # hides any real sound card
    nothing = {
        "ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf"),
        "PULSE_SERVER": f"unix:{tmp_path}/x",
    }
    assert probe(**nothing) == ["No microphone was found.", "No speaker was found."]


def test_without_pyaudio():
    advice = "The microphone and the speaker need PyAudio: install cdpagent[desktop]."
    assert probe("sys.modules['pyaudio'] = None") == [advice, advice]


async def test_a_watcher_follows_the_speaker_that_is_the_default_now(pulse, tmp_path):
    devices, clip = AudioDevices(), synthesise("Hello", tmp_path / "clip.wav", "en-us")
    module = pulse._pactl("load-module", "module-null-sink", "sink_name=other", "norewinds=1")
    try:
        with devices.watch():
            await eventually(lambda: devices.follows_speaker and devices._route)
            pulse._pactl("set-default-sink", "other")
            await eventually(lambda: devices._route.speaker == "other" and devices.follows_speaker)
            since = time.monotonic()
            await asyncio.to_thread(pulse.play, clip, "other")
            await eventually(lambda: devices.played(since, 10 * RATE).any())
    finally:
        pulse._pactl("set-default-sink", "spk")
        pulse._pactl("unload-module", module.strip())
        await devices.aclose()
