"""Tries each synthesiser in turn, and remembers the sound of short phrases."""

from collections import OrderedDict
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing

from cdpagent.audio.pcm import join
from cdpagent.core.errors import CdpAgentError, UsageError
from cdpagent.core.fallback import Fallback
from cdpagent.speech.tts.base import Sound, Synthesiser

_LONGEST_PHRASE = 60
_MOST_SAMPLES = 4_000_000  # 8 MB, about a hundred phrases


class Chain:
    def __init__(self, synthesisers: Sequence[Synthesiser], notify: Callable[[str], None]) -> None:
        self._fallback = Fallback(synthesisers, notify)
        # In memory only: what the agent says can quote the user's pages.
        self._phrases: OrderedDict[tuple[Synthesiser, str], Sound] = OrderedDict()

    async def warm_up(self) -> None:
        async for _ in self.speak(""):
            pass

    async def aclose(self) -> None:
        for synthesiser, _ in self._fallback.order():
            await synthesiser.aclose()

    async def speak(self, sentence: str) -> AsyncGenerator[Sound]:
        """If a synthesiser fails halfway, the next one says the sentence from its start."""
        for synthesiser, successor in self._fallback.order():
            try:
                await synthesiser.warm_up()
                if sentence:
                    async with aclosing(self._remembering(synthesiser, sentence)) as sounds:
                        async for sound in sounds:
                            yield sound
            except CdpAgentError as error:
                self._fallback.failed(synthesiser, error, successor)
                if not successor:
                    raise
            else:
                return
        raise UsageError("The setting tts names no way to speak.")

    async def _remembering(self, synthesiser: Synthesiser, sentence: str) -> AsyncGenerator[Sound]:
        key = (synthesiser, sentence)
        if key in self._phrases:
            self._phrases.move_to_end(key)
            yield self._phrases[key]
            return
        made = []
        async with aclosing(synthesiser.speak(sentence)) as sounds:
            async for sound in sounds:
                made.append(sound)
                yield sound
        self._fallback.worked(synthesiser)
        if made and len(sentence) <= _LONGEST_PHRASE:
            self._phrases[key] = Sound(join([sound.samples for sound in made]), made[0].rate)
            while sum(len(sound.samples) for sound in self._phrases.values()) > _MOST_SAMPLES:
                self._phrases.popitem(last=False)
