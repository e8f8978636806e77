"""One opening of the microphone, as a stream of 16 kHz mono blocks."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Iterable
from typing import NamedTuple

from cdpagent.audio.errors import AudioError
from cdpagent.audio.pcm import RATE, Resampler, Samples, to_mono
from cdpagent.audio.portaudio import open_device
from cdpagent.audio.threads import hand_over, in_background

BLOCK_S = 0.03
ALL_DAY_BLOCK_S = 0.1  # most of the cost of listening is in waking for each block
OPEN_S = 15.0
STALL_S = 3.0


class Block(NamedTuple):
    """Sound, and the `time.monotonic` of its last sample."""

    samples: Samples
    ends_at: float


def start_of(blocks: Iterable[Block]) -> float:
    """When the first sample was heard. A block can be stamped late, but never early."""
    start, length = math.inf, 0
    for block in blocks:
        length += len(block.samples)
        start = min(start, block.ends_at - length / RATE)
    return start


class Microphone:
    """Starts opening as soon as it is made. The caller must `close` it."""

    def __init__(self, name: str | None, block_s: float = BLOCK_S) -> None:
        self._block_s = block_s
        self._loop = asyncio.get_running_loop()
        self._blocks: asyncio.Queue[Block | None] = asyncio.Queue()
        self._close_at = math.inf
        self._reader = in_background(lambda: self._read(name))
        self._reader.add_done_callback(lambda _: self._blocks.put_nowait(None))

    def close(self, after_s: float = 0.0) -> None:
        """`blocks` ends once it has given everything heard until then."""
        self._close_at = min(self._close_at, time.monotonic() + after_s)

    async def blocks(self) -> AsyncIterator[Samples]:
        async for block in self.timed_blocks():
            yield block.samples

    async def timed_blocks(self) -> AsyncIterator[Block]:
        patience = OPEN_S
        while True:
            try:
                async with asyncio.timeout(patience):
                    block = await self._blocks.get()
            except TimeoutError:
                if self._blocks.empty():
                    raise AudioError(
                        "The microphone gives no sound, so check that it is plugged in."
                    ) from None
                continue  # it was the event loop that stood still
            if block is None:
                if self._reader.done():
                    self._reader.result()
                return
            patience = STALL_S
            yield block

    def _read(self, name: str | None) -> None:
        with open_device("microphone", name, self._block_s) as device:
            resampler = Resampler(device.rate, RATE)
            size = int(device.rate * self._block_s)
            while True:
                # Only read what is there: a read that waits never returns from a vanished device.
                if (waiting := device.stream.get_read_available()) >= size:
                    data = device.stream.read(size, exception_on_overflow=False)
                    sound = resampler.convert(to_mono(data, device.channels))
                    self._give(sound, age_s=(waiting - size) / device.rate)
                    if time.monotonic() < self._close_at + STALL_S:
                        continue
                if time.monotonic() >= self._close_at:
                    self._give(resampler.rest())
                    # Announced first, since closing a device can be slow.
                    hand_over(self._loop, self._blocks.put_nowait, None)
                    return
                due_s = (size - waiting) / device.rate if self._close_at == math.inf else 0
                time.sleep(max(BLOCK_S / 3, due_s))

    def _give(self, sound: Samples, age_s: float = 0.0) -> None:
        if len(sound):
            block = Block(sound, time.monotonic() - age_s)
            hand_over(self._loop, self._blocks.put_nowait, block)
