"""Takes what the speaker played out of what the microphone heard.

WebRTC's canceller looks for an echo only within half a second, needs time to find it, and damps
the user's voice meanwhile. So the echo is first located here. The canceller gets a reference that
is already in step, and is left out when there is no echo, as with headphones.
"""

import threading
import time
from collections import deque
from dataclasses import dataclass

import numpy as np

from cdpagent.audio.pcm import RATE, Samples

LATEST_S = 1.3
"""How long after it was written a sound may still come out. Wireless speakers take up to 1 s."""

_EARLIEST = RATE // 5  # the two devices' times are only estimates
_STRETCH = RATE // 2  # each is located by itself, since a speaker that runs dry falls behind
_BAND_HZ = (200, 4000)
_TONE_HZ = 150
_STANDS_OUT = 15.0  # standard deviations: an echo reaches 30, and other words in the same voice 14
_AUDIBLE = 200
_LEAD = RATE // 50  # the canceller needs the reference a little before its echo
_RINGS = RATE // 4
_CANCELLER_DELAY = 128
_KEPT_S = 15.0
_RAN_DRY_S = 0.15


class Reference:
    """What the speaker was given lately, by `time.monotonic`. Any thread may use it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pieces: deque[tuple[float, Samples]] = deque()
        self.ends_at = -_KEPT_S

    def add(self, samples: Samples) -> None:
        """The sound follows what was added before, or begins now if that has run out."""
        now = time.monotonic()
        self.add_at(self.ends_at if now < self.ends_at + _RAN_DRY_S else now, samples)

    def add_at(self, start: float, samples: Samples) -> None:
        oldest = min(start, time.monotonic()) - _KEPT_S
        with self._lock:
            self._pieces.append((start, samples))
            self.ends_at = start + len(samples) / RATE
            while self._pieces[0][0] + len(self._pieces[0][1]) / RATE < oldest:
                self._pieces.popleft()

    def cut(self) -> None:
        """The speaker was stopped, so the rest will never sound."""
        with self._lock:
            self.ends_at = min(self.ends_at, time.monotonic() + _RAN_DRY_S)
            self._pieces = deque(
                (start, samples[: round((self.ends_at - start) * RATE)])
                for start, samples in self._pieces
                if start < self.ends_at
            )

    def for_sound(self, start: float, length: int) -> Samples:
        """All that can echo in `length` samples heard from `start`, as `locate` takes it."""
        played = np.zeros(int(LATEST_S * RATE) + length, np.int16)
        with self._lock:
            for began, samples in self._pieces:
                _place(played, samples, round((began - start + LATEST_S) * RATE))
        return played


@dataclass(frozen=True, slots=True)
class Echo:
    """`source` is what was played, in step with the microphone. It came out `late_s` late."""

    source: Samples
    late_s: float

    @property
    def end(self) -> int:
        """The position of its last audible sample."""
        loud = np.flatnonzero(np.abs(self.source.astype(np.int32)) > _AUDIBLE)
        return int(loud[-1]) if len(loud) else 0


def locate(heard: Samples, played: Samples) -> Echo | None:
    """`played` begins LATEST_S before `heard`. None if the microphone did not pick it up."""
    latest = int(LATEST_S * RATE)
    padded = np.pad(heard, (latest + _EARLIEST, latest + _STRETCH))
    lags = {
        at: _lag(padded[at : at + _EARLIEST + latest + _STRETCH], stretch)
        for at in range(0, len(played), _STRETCH)
        if np.abs((stretch := played[at : at + _STRETCH]).astype(np.int32)).max() > _AUDIBLE
    }
    found = {at: lag for at, lag in lags.items() if lag is not None}
    if not found:
        return None
    source = np.zeros(len(heard), np.int16)
    for at in lags:
        nearest = min(found, key=lambda other: abs(other - at))
        _place(source, played[at : at + _STRETCH], at - latest + found[nearest])
    return Echo(source, max(0, *found.values()) / RATE)


def cancel(heard: Samples, echo: Echo) -> Samples:
    """The sound without the echo. What follows the echo is left exactly as it was."""
    from pywebrtc_audio import EchoCanceller

    end = min(len(heard), echo.end + _RINGS)
    length = end + _CANCELLER_DELAY
    # Pure silence makes the canceller ten times slower, through denormal numbers.
    dither = np.random.default_rng(0).integers(-1, 2, length)
    near, far = (
        (np.pad(sound, (0, length))[:length] + dither).clip(-32768, 32767).astype(np.int16)
        for sound in (heard, echo.source[_LEAD:])
    )
    clean = EchoCanceller(RATE).process(near, far)[_CANCELLER_DELAY:]
    return np.concatenate([clean, heard[end:]])


def _lag(heard: Samples, stretch: Samples) -> int | None:
    """Cross-correlation of the phases alone (GCC-PHAT), which a room and a codec both keep."""
    size = 1 << len(heard).bit_length()
    played = np.fft.rfft(stretch, size)
    power = np.sort(np.abs(played) ** 2)
    if power[-size * _TONE_HZ // RATE :].sum() > 0.95 * power.sum():
        return None  # of a tone only the edges count here, and any click of the tongue fits those
    cross = np.fft.rfft(heard, size) * played.conj()
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    cross *= ((hertz > _BAND_HZ[0]) & (hertz < _BAND_HZ[1])) / (np.abs(cross) + 1)
    fit = np.abs(np.fft.irfft(cross, size))[: len(heard) - _STRETCH]
    best = int(fit.argmax())
    if not heard[best : best + len(stretch)][np.abs(stretch.astype(np.int32)) > _AUDIBLE].any():
        return None  # beside the pure silence of a noise gate, rounding alone stands out
    # Judged against its surroundings, since the fit is larger wherever the microphone was loud.
    around = fit[max(0, best - _STRETCH // 8) : best + _STRETCH // 8]
    return best - _EARLIEST if fit[best] > _STANDS_OUT * 1.48 * np.median(around) > 0 else None


def _place(target: Samples, samples: Samples, at: int) -> None:
    part = samples[max(0, -at) : max(0, len(target) - at)]
    target[max(0, at) : max(0, at) + len(part)] = part
