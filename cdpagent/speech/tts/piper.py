"""Piper, on the device."""

import asyncio
import json
from collections.abc import AsyncGenerator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from cdpagent.audio.pcm import join
from cdpagent.audio.threads import in_background
from cdpagent.speech import models
from cdpagent.speech.errors import SpeechError
from cdpagent.speech.lazy import Lazy
from cdpagent.speech.memory import release_freed_memory
from cdpagent.speech.tts.base import Sound, Synthesiser

if TYPE_CHECKING:
    from piper import PiperVoice


class PiperSynthesiser(Synthesiser):
    name = "Piper"

    def __init__(self, voice: str) -> None:
        self._name = voice
        self._thread = ThreadPoolExecutor(1, "piper")
        self._voice = Lazy(self._load)

    async def warm_up(self) -> None:
        await self._voice.get()

    async def speak(self, sentence: str) -> AsyncGenerator[Sound]:
        voice = await self._voice.get()
        yield await asyncio.wrap_future(self._thread.submit(_synthesise, voice, sentence))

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


def _synthesise(voice: "PiperVoice", sentence: str) -> Sound:
    try:
        parts = [chunk.audio_int16_array for chunk in voice.synthesize(sentence)]
    except Exception as error:  # as above
        raise SpeechError("Piper could not say that.") from error
    release_freed_memory()
    return Sound(join(parts), voice.config.sample_rate)
