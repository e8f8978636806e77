"""Speech out, through the speaker."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from contextlib import aclosing
from functools import partial
from typing import Any

import numpy as np

from cdpagent.audio.devices import AudioDevices
from cdpagent.audio.errors import AudioError
from cdpagent.audio.speaker import Playback
from cdpagent.core.errors import CdpAgentError
from cdpagent.speech.lineup import Lineup
from cdpagent.speech.speakable import sentences
from cdpagent.speech.tts.base import Synthesiser
from cdpagent.speech.tts.chain import Chain
from cdpagent.speech.tts.elevenlabs import ElevenLabsSynthesiser
from cdpagent.speech.tts.espeak import EspeakSynthesiser
from cdpagent.speech.tts.piper import PiperSynthesiser
from cdpagent.storage.settings import Settings

log = logging.getLogger(__name__)

_BETWEEN_SENTENCES_S = 0.15


class Utterance:
    """One thing being said. Its start and end are those of the sound, not of the synthesis."""

    def __init__(self, play: Callable[["Utterance"], Coroutine[Any, Any, None]]) -> None:
        self.interrupted = False
        self.error: str | None = None
        self._sounded: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._task = asyncio.create_task(play(self))

    async def wait_started(self) -> bool:
        """False if it ended without a sound."""
        await asyncio.wait([self._sounded, self._task], return_when=asyncio.FIRST_COMPLETED)
        return self._sounded.done()

    async def wait_ended(self) -> None:
        """Returns when the speaker is silent again. A failure is left in `error`."""
        await asyncio.wait([self._task])

    def interrupt(self) -> None:
        if not self.interrupted and self._task.cancel():
            self.interrupted = True


class Voice:
    """`notify` receives sentences for the user, such as that the speaker is gone."""

    def __init__(
        self,
        settings: Settings,
        notify: Callable[[str], None] = log.warning,
        devices: AudioDevices | None = None,
    ) -> None:
        self._devices = devices or AudioDevices()
        self._notify = notify
        self._lineup = Lineup(make_synthesiser)
        self._turn = asyncio.Lock()
        self._utterances: set[Utterance] = set()
        self._told: str | None = None
        self.apply(settings)

    def apply(self, settings: Settings, keys_revision: int = 0) -> bool:
        """Holds from the next utterance on. True if anything changed."""
        moved = self._devices.speaker != settings.speaker
        self._devices.speaker, self._volume = settings.speaker, settings.speech_volume / 100
        if changed := self._lineup.choose(settings.tts, settings, keys_revision):
            self._chain = Chain(self._lineup.providers, self._notify)
        return moved or changed

    async def warm_up(self, phrases: Sequence[str] = ()) -> None:
        """Loads the voice. `phrases` are synthesised now, to start at once when they are said."""
        await self._chain.warm_up()
        for phrase in phrases:
            for sentence in sentences(phrase):
                async for _ in self._chain.speak(sentence):
                    pass

    async def speaker_problem(self) -> str | None:
        """Opens the speaker for an instant. None if that works, else a sentence."""
        try:
            await self._devices.play().finish()
        except AudioError as error:
            return str(error)
        return None

    def say(
        self, text: str | Sequence[str], on_part: Callable[[int], None] = lambda _: None
    ) -> Utterance:
        """Returns at once. The text plays after everything said before it.

        Of a text in parts, `on_part` gets the place of each as it begins to sound.
        """
        parts = [text] if isinstance(text, str) else text
        utterance = Utterance(lambda it: self._say(parts, on_part, it))
        self._utterances.add(utterance)
        utterance._task.add_done_callback(lambda _: self._utterances.discard(utterance))
        return utterance

    def interrupt(self) -> None:
        for utterance in self._utterances:
            utterance.interrupt()

    async def aclose(self) -> None:
        self.interrupt()
        for utterance in list(self._utterances):
            await utterance.wait_ended()
        await self._chain.aclose()
        await self._lineup.close_retired()

    async def _say(
        self, parts: Sequence[str], on_part: Callable[[int], None], utterance: Utterance
    ) -> None:
        def reached(at: int) -> None:
            if not utterance.interrupted:
                on_part(at)

        async with self._turn:
            playback = self._devices.play(lambda: utterance._sounded.set_result(None))
            try:
                for at, text in enumerate(parts):
                    playback.when_reached(partial(reached, at))
                    await self._feed(text, playback)
                    if parts[at + 1 :]:
                        playback.pause(_BETWEEN_SENTENCES_S)
                await playback.finish()
                self._told = None
            except CdpAgentError as error:
                utterance.error = str(error)
                if self._told != utterance.error:
                    self._told = utterance.error
                    self._notify(utterance.error)
            finally:
                playback.stop()
                await playback.wait_closed()

    async def _feed(self, text: str, playback: Playback) -> None:
        for at, sentence in enumerate(await asyncio.to_thread(sentences, text)):
            if at:
                playback.pause(_BETWEEN_SENTENCES_S)
            await playback.wait_for_room()
            async with aclosing(self._chain.speak(sentence)) as sounds:
                async for samples, rate in sounds:
                    playback.add((samples * self._volume).astype(np.int16), rate)


def make_synthesiser(name: str, settings: Settings) -> Synthesiser:
    speed = settings.speech_rate / 100
    if name == "elevenlabs":
        return ElevenLabsSynthesiser(settings.elevenlabs_url, settings.elevenlabs_voice, speed)
    if name == "piper":
        return PiperSynthesiser(settings.piper_voice, speed)
    return EspeakSynthesiser(speed)
