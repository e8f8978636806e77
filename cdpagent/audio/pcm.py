"""Sound as plain samples: one channel of 16-bit integers, unless a name says otherwise."""

import io
import math
import wave
from collections.abc import Sequence

import numpy as np
import soxr
from numpy.typing import NDArray

RATE = 16_000  # what every recogniser here takes

Samples = NDArray[np.int16]


def join(parts: list[Samples]) -> Samples:
    return np.concatenate(parts) if parts else np.zeros(0, np.int16)


def to_mono(interleaved: bytes, channels: int) -> Samples:
    """A last frame that was cut off is dropped."""
    count = len(interleaved) // (2 * channels) * channels
    frames = np.frombuffer(interleaved, np.int16, count).reshape(-1, channels)
    mono: Samples = frames.mean(axis=1).astype(np.int16)
    return mono


def to_float(samples: Samples) -> NDArray[np.float32]:
    return samples.astype(np.float32) / np.float32(32768)


def level(samples: Samples) -> float:
    """Loudness for a meter: 0 at -60 dB of full scale or below, 1 at -10 dB or above."""
    power = float(np.mean(to_float(samples) ** 2)) if len(samples) else 0.0
    return min(1.0, max(0.0, (10 * math.log10(power + 1e-12) + 60) / 50))


def tones(hertz: Sequence[int], seconds_each: float = 0.08) -> Samples:
    """Soft beeps, one after another."""
    times = np.arange(int(seconds_each * RATE)) / RATE
    swell = 5000 * np.hanning(len(times))
    return join([(swell * np.sin(2 * np.pi * one * times)).astype(np.int16) for one in hertz])


def to_wav(samples: Samples, rate: int = RATE) -> bytes:
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(samples.tobytes())
    return data.getvalue()


class Resampler:
    """Changes the rate of a stream, piece by piece, with no click between the pieces."""

    def __init__(self, source_rate: int, target_rate: int) -> None:
        self._stream = soxr.ResampleStream(source_rate, target_rate, 1, "float32", "MQ")

    def convert(self, samples: Samples) -> Samples:
        """Holds back about 20 ms of sound. The caller must end with `rest`."""
        return self._convert(samples, last=False)

    def rest(self) -> Samples:
        return self._convert(join([]), last=True)

    def _convert(self, samples: Samples, last: bool) -> Samples:
        # In floats, since soxr dithers integers: the same file would not give the same sound twice.
        sound = self._stream.resample_chunk(samples.astype(np.float32), last)
        converted: Samples = sound.round().clip(-32768, 32767).astype(np.int16)
        return converted
