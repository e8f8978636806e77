"""What a recogniser is given, and what it must do."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np

from cdpagent.audio.activity import Activity, Span
from cdpagent.audio.pcm import RATE, Samples, join
from cdpagent.core.transcript import Transcript
from cdpagent.speech.expectation import Expectation

PATIENCE_S = 4.0

_AROUND = RATE // 5
_TELLS_LANGUAGE = RATE
_FRAME = RATE // 50


class Take:
    """The sound of one utterance, growing until it is closed.

    It keeps everything, so a recogniser that takes over from a failed one starts from the top.
    """

    def __init__(
        self,
        expectation: Expectation | None = None,
        on_partial: Callable[[str], None] | None = None,
    ) -> None:
        self.expectation = expectation or Expectation()
        self.activity = Activity()
        self.length = 0
        self.closed = False
        self.released_at: int | None = None
        """Its length when the key came up. Only the end of a word can follow."""
        self._on_partial = on_partial
        self._parts: list[Samples] = []
        self._changed = asyncio.Event()

    @property
    def samples(self) -> Samples:
        if len(self._parts) != 1:
            self._parts = [join(self._parts)]
        return self._parts[0]

    @property
    def seconds(self) -> float:
        return self.length / RATE

    @property
    def sound_ends(self) -> int:
        """At the key's release, if nothing but the room has been heard since."""
        at = self.released_at
        if at is None or at < _FRAME or at == self.length:
            return self.length
        before = self.samples[at % _FRAME : at].reshape(-1, _FRAME)
        room = max(1.5 * np.quantile(before.std(axis=1), 0.1), before.max() / 200)
        after = np.array_split(self.samples[at:], -((at - self.length) // _FRAME))
        return at if all(frame.std() <= room for frame in after) else self.length

    @property
    def tells_language(self) -> bool:
        """Whether it holds enough speech. The language of a word or two is easily mistaken."""
        return sum(span.end - span.start for span in self.activity.spans) >= _TELLS_LANGUAGE

    def only(self, spans: Sequence[Span]) -> "Take":
        """A closed copy that is silent but for these stretches of speech."""
        kept = np.zeros_like(self.samples)
        for span in spans:
            part = slice(max(0, span.start - _AROUND), span.end + _AROUND)
            kept[part] = self.samples[part]
        copy = Take(self.expectation)
        copy._parts, copy.length, copy.closed = [kept], self.length, True
        copy.activity.spans = list(spans)
        return copy

    def add(self, samples: Samples) -> None:
        self._parts.append(samples)
        self.length += len(samples)
        self.activity.add(samples)
        self._announce()

    def release(self) -> None:
        if self.released_at is None:
            self.released_at = self.length
            self._announce()

    def close(self) -> None:
        self.closed = True
        self._announce()

    def partial(self, text: str) -> None:
        if text and self._on_partial and not self.closed:
            self._on_partial(text)

    async def until(self, condition: Callable[[], object] = lambda: False) -> None:
        """Returns when the condition holds or the take is closed."""
        while not (self.closed or condition()):
            await self._changed.wait()

    async def until_longer(self, length: int) -> None:
        await self.until(lambda: self.length >= length)

    def _announce(self) -> None:
        self._changed.set()
        self._changed.clear()


class Recogniser(Protocol):
    name: str

    async def warm_up(self) -> None:
        """Loads what `transcribe` needs. Always awaited before it; quick the second time."""

    async def rehearse(self) -> None:
        """Optional work that only pays off in a process that will hear many utterances."""
        return

    async def aclose(self) -> None:
        return

    def patience(self, take: Take) -> float:
        """Seconds allowed for the text once the take is closed."""
        return PATIENCE_S + take.seconds / 5

    async def transcribe(self, take: Take) -> Transcript:
        """Called as soon as the take holds speech; returns after it closes. Raises SpeechError."""
