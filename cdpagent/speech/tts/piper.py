"""Piper, on the device."""

import asyncio
import json
from collections.abc import AsyncGenerator, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from cdpagent.audio.threads import in_background
from cdpagent.speech import models
from cdpagent.speech.errors import SpeechError
from cdpagent.speech.lazy import Lazy
from cdpagent.speech.tts.base import Sound, Synthesiser

if TYPE_CHECKING:
    from piper import PiperVoice

# Memory grows with the sound made in one go, by 1 to 2 MB a phoneme. A sentence's letters do not
# bound that: "7,777" has five, and some fifty phonemes.
MOST_PHONEMES = 80


class PiperSynthesiser(Synthesiser):
    name = "Piper"

    def __init__(self, voice: str, speed: float = 1.0) -> None:
        self._name, self._speed = voice, speed
        self._thread = ThreadPoolExecutor(1, "piper")
        self._voice = Lazy(self._load)

    async def warm_up(self) -> None:
        await self._voice.get()

    async def speak(self, sentence: str) -> AsyncGenerator[Sound]:
        voice = await self._voice.get()
        for piece in await asyncio.wrap_future(self._thread.submit(_pieces, voice, sentence)):
            yield await asyncio.wrap_future(
                self._thread.submit(_synthesise, voice, piece, self._speed)
            )

    async def _load(self) -> "PiperVoice":
        file = await in_background(lambda: models.piper_file(self._name))
        return await asyncio.wrap_future(self._thread.submit(_start, file))


def _start(file: Path) -> "PiperVoice":
    try:
        import onnxruntime
        from piper import PiperConfig, PiperVoice

        # Not PiperVoice.load: its session spins on every core, which slows the browser it is
        # narrating, and keeps the memory of the longest sentence it ever spoke.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 2
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = False
        options.enable_mem_pattern = options.enable_mem_reuse = False  # halves the peak
        options.log_severity_level = 4
        config = PiperConfig.from_dict(json.loads(Path(f"{file}.json").read_bytes()))
        session = onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
        return PiperVoice(session, config)
    except Exception as error:  # onnxruntime's errors have no common base
        raise SpeechError(f"Piper cannot load the voice {file}.") from error


def _pieces(voice: "PiperVoice", sentence: str) -> list[list[str]]:
    try:
        return [piece for phonemes in voice.phonemize(sentence) for piece in _cut(phonemes)]
    except Exception as error:  # as above
        raise SpeechError("Piper could not say that.") from error


def _cut(phonemes: list[str]) -> Iterator[list[str]]:
    """Halves what is too long, near its middle: after a comma if it can, else between words."""
    if len(phonemes) > MOST_PHONEMES:
        half = len(phonemes) // 2
        cut = min(
            range(half // 2, half + half // 2),
            key=lambda at: (phonemes[at - 1] != " ", phonemes[at - 2] not in ",;:", abs(at - half)),
        )
        yield from _cut(phonemes[:cut])
        yield from _cut(phonemes[cut:])
    elif phonemes:
        yield phonemes


def _synthesise(voice: "PiperVoice", phonemes: list[str], speed: float = 1.0) -> Sound:
    from piper import SynthesisConfig

    pace = SynthesisConfig(length_scale=voice.config.length_scale / speed)
    try:
        sound = np.asarray(voice.phoneme_ids_to_audio(voice.phonemes_to_ids(phonemes), pace))
    except Exception as error:  # as above
        raise SpeechError("Piper could not say that.") from error
    loudest = max(float(np.abs(sound).max()), 1e-4)
    return Sound((sound * (32767 / loudest)).astype(np.int16), voice.config.sample_rate)
