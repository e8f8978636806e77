"""One listener's share of the open microphone, with the agent's own voice taken out."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable, Sequence

from cdpagent.audio import echo
from cdpagent.audio.errors import AudioError
from cdpagent.audio.microphone import Block, start_of
from cdpagent.audio.pcm import RATE, Samples, join

CONTEXT_S = 3.0
"""Earlier sound that the canceller learns the room from."""

LONGEST_WAIT_S = 2.0
SHORT_WAIT_S = 0.5
"""For a listener that has no key to tell it when speech begins and ends."""

_FRESH_S = 0.1


class Capture:
    """Made by `AudioDevices.capture`. The caller must `release` it. Positions count samples."""

    def __init__(
        self,
        history: Sequence[Block],
        since: float,
        reference: echo.Reference,
        on_release: Callable[["Capture"], None],
    ) -> None:
        self.echo_end = 0
        """Until here, the agent's own voice was in the room."""
        self.other_sounds: list[tuple[float, float]] = []
        """From when to when a sound that cannot be cancelled may have been in the room."""
        self.interruptions: list[tuple[float, str]] = []
        """When the device was muted or changed, and a sentence that says which."""
        self.muted = False
        self.wait_s = LONGEST_WAIT_S
        self.given_until = since
        """When the last sample that `blocks` gave was heard."""
        self.on_block: Callable[[Samples], None] = lambda _: None
        """Gets the sound at once and as it is, for a meter."""
        self._context = [block for block in history if block.ends_at <= since]
        self.gated = any(not block.samples.any() for block in self._context)
        """The microphone gave pure silence a moment ago, as one with a noise gate does."""
        self._queue: asyncio.Queue[Block | AudioError | None] = asyncio.Queue()
        self._reference = reference
        self._on_release = on_release
        self._close_at = math.inf
        self._began_at = math.inf
        self._latest_at = -math.inf
        self._received = self._given = 0
        for block in history[len(self._context) :]:
            self.put(block)

    @property
    def latest_echo_end(self) -> float:
        """Until here, the agent's voice could have been in the room, located or not."""
        return self.position(self._clear_at)

    def position(self, moment: float) -> float:
        return (moment - self._began_at) * RATE

    def put(self, block: Block | AudioError) -> None:
        """For the owner of the device."""
        self._queue.put_nowait(block)
        if isinstance(block, Block):
            self._received += len(block.samples)
            self._began_at = min(self._began_at, block.ends_at - self._received / RATE)
            self._latest_at = block.ends_at
            self.on_block(block.samples)
            if block.ends_at >= self._close_at:
                self.release()

    def close(self, after_s: float = 0.0) -> None:
        """`blocks` ends once the sound up to then has come. If it never comes, `blocks` raises."""
        now = time.monotonic()
        self._close_at = min(self._close_at, now + after_s)
        if not after_s and now - self._latest_at < _FRESH_S:
            self.release()

    def release(self) -> None:
        """`blocks` ends with what has come so far."""
        self._queue.put_nowait(None)
        self._on_release(self)

    async def blocks(self) -> AsyncIterator[Samples]:
        """Sound that may hold an echo waits, since locating one takes sound from both sides."""
        waiting: list[Block] = []
        while (block := await self._queue.get()) is not None:
            if isinstance(block, AudioError):
                raise block
            waiting.append(block)
            wait_until = min(self._clear_at, waiting[0].ends_at + self.wait_s)
            if block.ends_at >= wait_until:
                yield await self._clean(waiting)
                waiting = []
        if waiting:
            yield await self._clean(waiting)

    @property
    def _clear_at(self) -> float:
        return self._reference.ends_at + echo.LATEST_S

    async def _clean(self, blocks: list[Block]) -> Samples:
        since = blocks[0].ends_at - CONTEXT_S
        self._context = [block for block in self._context if block.ends_at > since] + blocks
        sound = join([block.samples for block in blocks])
        if blocks[0].ends_at < self._clear_at:
            sound = await asyncio.to_thread(self._without_echo, len(sound))
        self._given += len(sound)
        self.given_until = start_of(blocks) + len(sound) / RATE
        return sound

    def _without_echo(self, length: int) -> Samples:
        heard = join([block.samples for block in self._context])
        played = self._reference.for_sound(start_of(self._context), len(heard))
        if found := echo.locate(heard, played):
            if (end := found.end - (len(heard) - length)) > 0:
                self.echo_end = self._given + end
            heard = echo.cancel(heard, found)
        return heard[-length:]
