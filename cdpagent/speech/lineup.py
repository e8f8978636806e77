"""The providers in use, across changes of the settings."""

from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from cdpagent.storage.settings import Settings

# The settings that each provider is built from.
_OPTIONS = {
    "local": ("whisper_model", "whisper_second_model"),
    "piper": ("piper_voice", "speech_rate"),
    "espeak": ("speech_rate",),
    "deepgram": ("deepgram_url",),
    "elevenlabs": ("elevenlabs_url", "elevenlabs_voice", "speech_rate"),
    "groq": ("groq_url",),
}
ON_DEVICE = ("local", "piper", "espeak")


class Closable(Protocol):
    async def aclose(self) -> None: ...


P = TypeVar("P", bound=Closable)


class Lineup(Generic[P]):
    """A provider whose own settings are unchanged is kept, and so is the model that it loaded."""

    def __init__(self, make: Callable[[str, Settings], P]) -> None:
        self._make = make
        self._current: dict[tuple[object, ...], P] = {}
        # An utterance may still be using one. Those on the device need no closing.
        self._retired: list[P] = []

    @property
    def providers(self) -> list[P]:
        return list(self._current.values())

    def choose(self, names: Sequence[str], settings: Settings, keys_revision: int) -> bool:
        """Whether anything changed."""
        before, self._current = self._current, {}
        for name in dict.fromkeys(names):
            options = (getattr(settings, option) for option in _OPTIONS[name])
            recipe = (name, *options, None if name in ON_DEVICE else keys_revision)
            self._current[recipe] = before.get(recipe) or self._make(name, settings)
        self._retired += [
            provider
            for recipe, provider in before.items()
            if recipe not in self._current and recipe[0] not in ON_DEVICE
        ]
        return list(before) != list(self._current)

    async def close_retired(self) -> None:
        while self._retired:
            await self._retired.pop().aclose()
