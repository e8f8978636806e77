"""Tells speech from silence and noise as the sound arrives, with the Silero detector."""

from dataclasses import dataclass

import numpy as np

from cdpagent.audio.pcm import RATE, Samples, to_float
from cdpagent.audio.silero import BLANK, CONTEXT, FRAME, load_detector

_BEGINS, _GOES_ON = 0.5, 0.35  # chances of speech; the gap keeps a soft syllable in its word
_SHORTEST = 3 * FRAME  # a clipped "no" lasts longer than this, a click does not
_SAME_PHRASE = RATE // 5
# The detector misses a short word from a headset with a narrow band and a noise gate, unless it
# gets a hiss. A louder one makes it find words in what the echo canceller leaves.
_HISS = 2e-4  # of full scale


@dataclass(slots=True)
class Span:
    """Sample positions of one stretch of speech, and the detector's highest `chance` in it."""

    start: int
    end: int
    chance: float = 0.0


class Activity:
    """Where speech lies in one recording. `add` takes about 1% of the sound's own duration."""

    def __init__(self) -> None:
        self.spans: list[Span] = []
        self._detect = load_detector()
        self._memory = BLANK
        self._random = np.random.default_rng(0)
        self._waiting = np.zeros(CONTEXT, np.float32)
        self._position = 0
        self._run = 0

    @property
    def quiet_s(self) -> float:
        """Seconds since speech was last heard, or since the start."""
        return (self._position - (self.spans[-1].end if self.spans else 0)) / RATE

    def add(self, samples: Samples) -> None:
        hiss = self._random.standard_normal(len(samples), np.float32) * np.float32(_HISS)
        self._waiting = np.concatenate([self._waiting, to_float(samples) + hiss])
        while len(self._waiting) >= CONTEXT + FRAME:
            chance, self._memory = self._detect(self._waiting[: CONTEXT + FRAME], self._memory)
            self._waiting = self._waiting[FRAME:]
            self._judge(chance)

    def pass_over(self, length: int) -> None:
        """Takes that many samples for silence, at no cost."""
        frames, rest = divmod(len(self._waiting) - CONTEXT + length, FRAME)
        self._position += frames * FRAME
        self._waiting, self._memory, self._run = np.zeros(CONTEXT + rest, np.float32), BLANK, 0

    def _judge(self, chance: float) -> None:
        self._position += FRAME
        self._run = self._run + FRAME if chance >= (_GOES_ON if self._run else _BEGINS) else 0
        start = self._position - self._run
        if self._run and self.spans and start - self.spans[-1].end < _SAME_PHRASE:
            self.spans[-1].end = self._position
        elif self._run >= _SHORTEST:
            self.spans.append(Span(start, self._position))
        if self.spans and self.spans[-1].end == self._position:
            self.spans[-1].chance = max(self.spans[-1].chance, chance)
