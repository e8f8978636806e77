"""What a recogniser is given, and what it must do."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Protocol

from cdpagent.audio.activity import Activity
from cdpagent.audio.pcm import RATE, Samples, join

PATIENCE_S = 4.0

_MOST_HINTS = 40


class Take:
    """The sound of one utterance, growing until it is closed.

    It keeps everything, so a recogniser that takes over from a failed one starts from the top.
    """

    def __init__(
        self, hints: Sequence[str] = (), on_partial: Callable[[str], None] | None = None
    ) -> None:
        self.hint(hints)
        self.activity = Activity()
        self.length = 0
        self.closed = False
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

    def hint(self, names: Sequence[str]) -> None:
        """Names that the user may say. They quote the page, so no cloud recogniser sends them."""
        terms = dict.fromkeys(" ".join(name.split()) for name in names)
        short = [term for term in terms if 0 < len(term) < 50 and term.isprintable()]
        self.hints = short[:_MOST_HINTS]

    def add(self, samples: Samples) -> None:
        self._parts.append(samples)
        self.length += len(samples)
        self.activity.add(samples)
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

    async def transcribe(self, take: Take) -> str:
        """Called as soon as the take holds speech; returns after it closes. Raises SpeechError."""
