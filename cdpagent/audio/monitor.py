"""Follows all that the computer plays, so that no program's sound is taken for the user's voice.

It takes PulseAudio or PipeWire, which offer a speaker's sound as a source to record from.
"""

import math
import threading
import time
from collections.abc import Callable

import numpy as np

from cdpagent.audio.pcm import RATE, Samples
from cdpagent.audio.route import MONITOR_STREAM

_BLOCK = RATE // 10
_AUDIBLE = 30
_CATCH_UP_S = 0.005


def follow_speaker(
    on_sound: Callable[[float, Samples], None], on_open: Callable[[], None], stop: threading.Event
) -> None:
    """Blocks until `stop`, or returns if it cannot be done. Sound comes with its start time."""
    try:
        from pasimple import PA_SAMPLE_S16LE, PA_STREAM_RECORD, PaSimple, PaSimpleError
    except ImportError:
        return
    try:
        with PaSimple(
            *(PA_STREAM_RECORD, PA_SAMPLE_S16LE, 1, RATE, "cdpagent", MONITOR_STREAM),
            device_name="@DEFAULT_MONITOR@",
            fragsize=2 * _BLOCK,
        ) as stream:
            on_open()
            block_s, start = _BLOCK / RATE, math.inf
            while not stop.is_set():
                samples = np.frombuffer(stream.read(2 * _BLOCK), np.int16)
                # A block can come late, but never early.
                start = min(start + block_s, time.monotonic() - block_s)
                if np.abs(samples.astype(np.int32)).max() > _AUDIBLE:
                    on_sound(start, samples)
                else:
                    start += _CATCH_UP_S  # with a clock that drifts, while nothing depends on it
    except PaSimpleError:
        return
