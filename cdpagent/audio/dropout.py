"""Notices a microphone that went dead in mid-speech, as one with a mute switch does."""

from collections.abc import Sequence

import numpy as np

from cdpagent.audio.activity import Span
from cdpagent.audio.pcm import RATE, Samples

_FRAME = RATE // 100
_DEAD = 1.0  # no live microphone is this quiet, but one with a noise gate is so before speech too
_SHORTEST = 10  # frames
_SOON = 25


def went_dead(samples: Samples, spans: Sequence[Span]) -> bool:
    """Whether pure silence took the place of the room's own sound, in or just after speech."""
    frames = samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME)
    if not spans or len(frames) < _SHORTEST:
        return False
    loudness = frames.astype(np.float32).std(axis=1)
    dead = np.lib.stride_tricks.sliding_window_view(loudness < _DEAD, _SHORTEST).all(axis=1)
    first, last = spans[0].start // _FRAME, spans[-1].end // _FRAME
    return bool(dead.any() and _SHORTEST <= first < dead.argmax() < last + _SOON)
