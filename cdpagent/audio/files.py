"""Reads an audio file of any common format, rate and channel count."""

import io
import subprocess
import sys
import wave
from pathlib import Path
from typing import BinaryIO

import numpy as np

from cdpagent.audio.errors import AudioError
from cdpagent.audio.pcm import RATE, Resampler, Samples, join, to_mono

LONGEST_FILE_S = 3600
TOO_LONG = "it is longer than an hour"
DAMAGED = "it is damaged, or not an audio file"
REFUSED = 3  # the decoder's exit status when it prints a reason

_DECODE_S = 120
_PLAIN_RATES = range(4000, 400_000)


def read_audio(source: Path | bytes) -> Samples:
    """The first audio track as 16 kHz mono. Blocks."""
    name = "the audio" if isinstance(source, bytes) else str(source)
    try:
        # Unbuffered, so that the decoder finds the file where `seek` left it.
        with io.BytesIO(source) if isinstance(source, bytes) else io.FileIO(source) as file:
            if not file.read(1):
                raise AudioError("it is empty")
            file.seek(0)
            samples = _read_plain_wav(file)
            return _decode_apart(file) if samples is None else samples
    except AudioError as error:
        raise AudioError(f"Cannot read {name}: {error}.") from None
    except OSError as error:
        raise AudioError(f"Cannot read {name}: {(error.strerror or DAMAGED).lower()}.") from error


def _read_plain_wav(file: BinaryIO) -> Samples | None:
    """None unless it holds 16-bit samples, which need no decoder."""
    try:
        with wave.open(file, "rb") as sound:
            channels, width, rate = sound.getparams()[:3]
            if width != 2 or rate not in _PLAIN_RATES or channels > 2:
                return None
            resampler, parts = Resampler(rate, RATE), list[Samples]()
            while data := sound.readframes(rate):
                if len(parts) >= LONGEST_FILE_S:
                    raise AudioError(TOO_LONG)
                parts.append(resampler.convert(to_mono(data, channels)))
    except (wave.Error, EOFError, RuntimeError):  # the last: a chunk that overruns the file
        return None
    return join([*parts, resampler.rest()]) if parts else None


def _decode_apart(file: BinaryIO) -> Samples:
    """In a process of its own, FFmpeg can be given a deadline, and leaves no 16 MB behind."""
    file.seek(0)
    content = file.getvalue() if isinstance(file, io.BytesIO) else None
    try:
        decoder = subprocess.run(
            [sys.executable, "-P", "-m", "cdpagent.audio.decoder", str(LONGEST_FILE_S)],
            input=content,
            stdin=None if content else file,
            capture_output=True,
            timeout=_DECODE_S,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise AudioError("it takes too long to decode") from None
    if decoder.returncode:
        raise AudioError(decoder.stdout.decode() if decoder.returncode == REFUSED else DAMAGED)
    return np.frombuffer(decoder.stdout, np.int16)
