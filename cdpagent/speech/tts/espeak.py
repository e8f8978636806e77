"""espeak-ng: a plain voice that needs no model."""

import asyncio
import io
import shutil
import subprocess
import wave
from collections.abc import AsyncGenerator

import numpy as np

from cdpagent.speech.errors import SpeechError
from cdpagent.speech.tts.base import Sound, Synthesiser

_PATIENCE_S = 20


class EspeakSynthesiser(Synthesiser):
    name = "espeak-ng"

    def __init__(self, speed: float = 1.0) -> None:
        self._words_a_minute = round(175 * speed)

    async def warm_up(self) -> None:
        await asyncio.to_thread(_program)

    async def speak(self, sentence: str) -> AsyncGenerator[Sound]:
        yield await asyncio.to_thread(_synthesise, sentence, self._words_a_minute)


def _program() -> str:
    if program := shutil.which("espeak-ng"):
        return program
    raise SpeechError("espeak-ng is not installed.")


def _synthesise(sentence: str, words_a_minute: int) -> Sound:
    try:
        # On standard input the text cannot pass for an option, nor show in the list of processes.
        done = subprocess.run(
            [
                _program(),
                "--stdout",
                "--stdin",
                "-b",
                "1",
                "-v",
                "en-us",
                "-s",
                str(words_a_minute),
            ],
            input=sentence.encode(errors="ignore"),
            capture_output=True,
            check=True,
            timeout=_PATIENCE_S,
        )
        with wave.open(io.BytesIO(done.stdout)) as file:
            data = file.readframes(len(done.stdout))
            return Sound(np.frombuffer(data, np.int16), file.getframerate())
    except (OSError, subprocess.SubprocessError, wave.Error, EOFError) as error:
        raise SpeechError("espeak-ng could not say that.") from error
