"""Tells speech from silence and noise as the sound arrives, with the Silero detector."""

import functools
import importlib.util
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from cdpagent.audio.errors import AudioError
from cdpagent.audio.pcm import RATE, Samples, to_float

_FRAME = 512
_CONTEXT = 64
_BEGINS, _GOES_ON = 0.5, 0.35  # chances of speech; the gap keeps a soft syllable in its word
_SHORTEST = 3 * _FRAME  # a clipped "no" lasts longer than this, a click does not
_SAME_PHRASE = RATE // 5


@dataclass(slots=True)
class Span:
    """Sample positions of one stretch of speech."""

    start: int
    end: int


@functools.cache
def load_detector() -> Any:
    """Blocks the first time."""
    import onnxruntime

    # Found, not imported: faster-whisper loads a whole inference engine that cloud users never use.
    package = importlib.util.find_spec("faster_whisper")
    folder = Path(package.origin).parent if package and package.origin else Path()
    model = max(folder.glob("assets/silero_vad*.onnx"), default=None)
    if model is None:
        raise AudioError("The speech detector is missing, so reinstall faster-whisper.")
    options = onnxruntime.SessionOptions()
    options.inter_op_num_threads = options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])


class Activity:
    """Where speech lies in one recording. `add` takes about 1% of the sound's own duration."""

    def __init__(self) -> None:
        self.spans: list[Span] = []
        self._session = load_detector()
        self._state = {name: np.zeros((1, 1, 128), np.float32) for name in "hc"}
        self._waiting = np.zeros(_CONTEXT, np.float32)
        self._position = 0
        self._run = 0

    @property
    def quiet_s(self) -> float:
        """Seconds since speech was last heard, or since the start."""
        return (self._position - (self.spans[-1].end if self.spans else 0)) / RATE

    def add(self, samples: Samples) -> None:
        self._waiting = np.concatenate([self._waiting, to_float(samples)])
        while count := min((len(self._waiting) - _CONTEXT) // _FRAME, 256):
            starts = range(0, count * _FRAME, _FRAME)
            frames = np.stack([self._waiting[at : at + _CONTEXT + _FRAME] for at in starts])
            self._waiting = self._waiting[count * _FRAME :]
            chances, *state = self._session.run(None, {"input": frames, **self._state})
            self._state = dict(zip("hc", state, strict=True))
            for chance in chances.ravel():
                self._judge(chance)

    def _judge(self, chance: float) -> None:
        self._position += _FRAME
        self._run = self._run + _FRAME if chance >= (_GOES_ON if self._run else _BEGINS) else 0
        start = self._position - self._run
        if self._run and self.spans and start - self.spans[-1].end < _SAME_PHRASE:
            self.spans[-1].end = self._position
        elif self._run >= _SHORTEST:
            self.spans.append(Span(start, self._position))
