"""Time from the key's release to the transcript, through a virtual microphone.

    python -m benchmarks.speech_latency [--rounds N] [WAV]...

Each clip is also given to stock faster-whisper with the same model, in the same run. With no
files it synthesises commands. It also reports how fast the voice starts and stops.
"""

import argparse
import asyncio
import os
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
from faster_whisper import WhisperModel

from cdpagent.audio.files import read_audio
from cdpagent.audio.pcm import to_float, to_wav
from cdpagent.speech import models
from cdpagent.speech.hearing import Hearing
from cdpagent.speech.voice import Voice
from cdpagent.storage.settings import Settings
from tests.pulse import AUDIBLE, Pulse, speech

COMMANDS = ("search for calendar", "click the first result", "scroll down", "go back and reload")
PAUSES = (0.0, 0.5)


def until_the_last_sound(samples):
    return samples[: np.flatnonzero(np.abs(samples.astype(int)) > AUDIBLE)[-1]]


def stock_seconds(model, samples):
    """The language is given: left to detect it, faster-whisper takes twice as long."""
    began = time.perf_counter()
    list(model.transcribe(to_float(samples), language="en")[0])
    return time.perf_counter() - began


async def our_seconds(hearing, pulse, wav, pause):
    recording = hearing.listen()
    await asyncio.to_thread(pulse.wait_for_microphone)
    await asyncio.to_thread(pulse.play, wav)
    await asyncio.sleep(pause)
    released = time.perf_counter()
    text = await recording.finish()
    assert text, f"Nothing was heard in {wav}"
    return time.perf_counter() - released


async def measure_hearing(pulse, clips, rounds, wav):
    settings = Settings(stt=("local",))
    hearing = Hearing(settings)
    await hearing.warm_up()
    folder = str(models.whisper_folder(settings.whisper_model))
    stock = WhisperModel(folder, "cpu", compute_type="int8", cpu_threads=min(4, os.cpu_count()))
    stock_seconds(stock, clips[0])
    stock_times, our_times = [], {pause: [] for pause in PAUSES}
    for clip in clips * rounds:
        wav.write_bytes(to_wav(clip))
        stock_times.append(stock_seconds(stock, clip))
        for pause, times in our_times.items():
            times.append(await our_seconds(hearing, pulse, wav, pause))
    print(f"Stock faster-whisper: median {median(stock_times) * 1000:.0f} ms")
    for pause, times in our_times.items():
        ratios = [ours / theirs for ours, theirs in zip(times, stock_times, strict=True)]
        print(
            f"Release after {pause} s of silence: median {median(times) * 1000:.0f} ms, "
            f"ratio {median(ratios):.2f} (worst {max(ratios):.2f})"
        )


async def measure_voice(pulse, rounds):
    voice = Voice(Settings(tts=("piper",)))
    await voice.warm_up(["Ready."])
    for title in ("new", "cached"):
        starts, stops = [], []
        for number in range(3 * rounds):
            with pulse.record() as tape:
                asked = time.monotonic()
                utterance = voice.say(f"Opening result number {number}.")
                await asyncio.to_thread(tape.wait_for_sound)
                await asyncio.sleep(0.2)
                interrupted = time.monotonic()
                utterance.interrupt()
                await asyncio.to_thread(tape.wait_for_quiet, 0.3)
            starts.append(tape.first_sound_at - asked)
            stops.append(tape.last_sound_at - interrupted)
        print(
            f"A {title} phrase: first sound after {median(starts) * 1000:.0f} ms, "
            f"silence {median(stops) * 1000:.0f} ms after an interruption"
        )


async def main(files, rounds):
    clips = [read_audio(file) for file in files] or [speech(text) for text in COMMANDS]
    with Pulse() as pulse, tempfile.TemporaryDirectory() as folder:
        os.environ.update(pulse.env)
        clips = [until_the_last_sound(clip) for clip in clips]
        await measure_hearing(pulse, clips, rounds, Path(folder, "clip.wav"))
        await measure_voice(pulse, rounds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*")
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    asyncio.run(main(options.files, options.rounds))
