"""What a synthesiser must do."""

from collections.abc import AsyncGenerator
from typing import NamedTuple, Protocol

from cdpagent.audio.pcm import Samples


class Sound(NamedTuple):
    samples: Samples
    rate: int


class Synthesiser(Protocol):
    name: str

    async def warm_up(self) -> None:
        """Loads what `speak` needs. Raises SpeechError."""

    async def aclose(self) -> None:
        return

    def speak(self, sentence: str) -> AsyncGenerator[Sound]:
        """The sound of one sentence of plain text, as it is made. Raises SpeechError."""
