"""One opening of the speaker, fed with sound as it is made."""

import asyncio
import queue
import threading
import time
from collections.abc import Callable

import numpy as np

from cdpagent.audio.echo import Reference
from cdpagent.audio.errors import AudioError
from cdpagent.audio.pcm import RATE, Resampler, Samples
from cdpagent.audio.portaudio import Device, open_device
from cdpagent.audio.threads import hand_over, in_background

BUFFER_S = 0.06
OPEN_S = 15.0
STALL_S = 3.0

_AHEAD_S = 6.0
_POLL_S = 0.01
_TAIL_S = 0.06


class Playback:
    """Starts opening as soon as it is made. The caller must await `finish` or call `stop`."""

    def __init__(
        self,
        name: str | None,
        on_start: Callable[[], object] = lambda: None,
        reference: Reference | None = None,
    ) -> None:
        self._reference = reference or Reference()
        self._loop = asyncio.get_running_loop()
        self._on_start = on_start
        self._pieces: queue.SimpleQueue[tuple[Samples, int] | Callable[[], object] | None] = (
            queue.SimpleQueue()
        )
        self._stopped = threading.Event()
        self._ends_at = 0.0
        self._rate = 0
        self._writer = in_background(lambda: self._play(name))

    def add(self, samples: Samples, rate: int) -> None:
        """Raises at once if the speaker has failed, so that no more sound is made for it."""
        if self._writer.done():
            self._writer.result()
        self._ends_at = max(self._ends_at, time.monotonic()) + len(samples) / rate
        self._pieces.put((samples, rate))
        self._rate = rate

    def pause(self, seconds: float) -> None:
        if self._rate:
            self.add(np.zeros(int(self._rate * seconds), np.int16), self._rate)

    def when_reached(self, call: Callable[[], object]) -> None:
        """Calls it on the loop once all that has been added so far is in the device."""
        self._pieces.put(call)

    async def wait_for_room(self) -> None:
        """Holds back the maker of a long speech, most of which may never be listened to."""
        await asyncio.wait([self._writer], timeout=max(0, self._backlog_s - _AHEAD_S))
        if self._writer.done():
            self._writer.result()

    async def finish(self) -> None:
        """Returns when the last sample has been played."""
        self._pieces.put(None)
        done, _ = await asyncio.wait([self._writer], timeout=OPEN_S + 2 * self._backlog_s)
        if not done:
            raise AudioError("The speaker does not respond.")
        self._writer.result()

    def stop(self) -> None:
        """Silence now: what the device has buffered is dropped too."""
        self._stopped.set()
        self._reference.cut()
        self._pieces.put(None)

    async def wait_closed(self) -> None:
        await asyncio.wait([self._writer], timeout=STALL_S)

    @property
    def _backlog_s(self) -> float:
        return max(0.0, self._ends_at - time.monotonic())

    def _play(self, name: str | None) -> None:
        with open_device("speaker", name, BUFFER_S) as device:
            resampler, last_rate = Resampler(device.rate, device.rate), 0
            for_reference = Resampler(RATE, RATE)
            while (piece := self._pieces.get()) and not self._stopped.is_set():
                if callable(piece):
                    hand_over(self._loop, piece)
                    continue
                samples, rate = piece
                if not last_rate:
                    hand_over(self._loop, self._on_start)
                if rate != last_rate:
                    self._write(device, resampler.rest())
                    resampler, last_rate = Resampler(rate, device.rate), rate
                    for_reference = Resampler(rate, RATE)
                self._reference.add(for_reference.convert(samples))
                self._write(device, resampler.convert(samples))
            if last_rate:
                self._write(device, resampler.rest())
                # Stopping a stream does not drain it everywhere: push the last word out instead.
                tail = device.stream.get_output_latency() + _TAIL_S
                self._write(device, np.zeros(int(device.rate * tail), np.int16))

    def _write(self, device: Device, samples: Samples) -> None:
        moved_at = time.monotonic()
        while len(samples) and not self._stopped.is_set():
            # Only write what fits: a write that waits cannot be interrupted.
            if room := device.stream.get_write_available():
                device.stream.write(samples[:room].repeat(device.channels).tobytes())
                samples = samples[room:]
                moved_at = time.monotonic()
            elif time.monotonic() - moved_at > STALL_S:
                raise AudioError("The speaker takes no sound, so check that it is plugged in.")
            else:
                self._stopped.wait(_POLL_S)
