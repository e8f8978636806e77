"""Sound as plain samples: one channel of 16-bit integers, unless a name says otherwise."""

import io
import math
import wave

import numpy as np
from numpy.typing import NDArray

RATE = 16_000  # what every recogniser here takes

Samples = NDArray[np.int16]


def join(parts: list[Samples]) -> Samples:
    return np.concatenate(parts) if parts else np.zeros(0, np.int16)


def to_float(samples: Samples) -> NDArray[np.float32]:
    return samples.astype(np.float32) / np.float32(32768)


def level(samples: Samples) -> float:
    """Loudness for a meter: 0 at -60 dB of full scale or below, 1 at -10 dB or above."""
    power = float(np.mean(to_float(samples) ** 2)) if len(samples) else 0.0
    return min(1.0, max(0.0, (10 * math.log10(power + 1e-12) + 60) / 50))


def to_wav(samples: Samples, rate: int = RATE) -> bytes:
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(samples.tobytes())
    return data.getvalue()


class Resampler:
    """Changes the rate of a stream, piece by piece, with no click between the pieces."""

    def __init__(self, source_rate: int, target_rate: int) -> None:
        import av

        self._source_rate = source_rate
        self._frame = av.AudioFrame.from_ndarray
        # FFmpeg's own threads would linger until Python next collects garbage.
        self._resampler = av.AudioResampler("s16", "mono", target_rate, threads=1)

    def convert(self, samples: Samples) -> Samples:
        if not len(samples):
            return samples
        frame = self._frame(samples.reshape(1, -1), format="s16", layout="mono")
        frame.sample_rate = self._source_rate
        frames = self._resampler.resample(frame)
        return join([np.asarray(frame.to_ndarray()[0], np.int16) for frame in frames])
