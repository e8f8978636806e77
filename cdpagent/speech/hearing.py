"""Speech in, from the microphone or a file."""

import asyncio
import logging
import weakref
from collections.abc import Callable
from pathlib import Path

from cdpagent.audio.devices import AudioDevices
from cdpagent.audio.errors import AudioError
from cdpagent.audio.files import read_audio
from cdpagent.audio.microphone import Microphone
from cdpagent.audio.pcm import level
from cdpagent.audio.silero import load_detector
from cdpagent.core.transcript import Transcript
from cdpagent.speech.expectation import Expectation
from cdpagent.speech.lineup import Lineup
from cdpagent.speech.recording import Recording
from cdpagent.speech.stt.base import Recogniser, Take
from cdpagent.speech.stt.chain import Chain
from cdpagent.speech.stt.deepgram import DeepgramRecogniser
from cdpagent.speech.stt.elevenlabs import ScribeRecogniser
from cdpagent.speech.stt.groq import GroqRecogniser
from cdpagent.speech.stt.local import LocalRecogniser
from cdpagent.storage.settings import Settings

log = logging.getLogger(__name__)


class Hearing:
    """`notify` receives sentences for the user, such as that a service has failed."""

    def __init__(
        self,
        settings: Settings,
        notify: Callable[[str], None] = log.warning,
        devices: AudioDevices | None = None,
    ) -> None:
        self._devices = devices or AudioDevices()
        self._notify = notify
        self._lineup = Lineup(make_recogniser)
        self._spare = Lineup(make_recogniser)  # for the wake word, if only services are chosen
        self._recordings: weakref.WeakSet[Recording] = weakref.WeakSet()
        self.apply(settings)

    def apply(self, settings: Settings, keys_revision: int = 0) -> bool:
        """Holds from the next recording on. True if anything changed."""
        moved = self._devices.microphone != settings.microphone
        self._devices.microphone = settings.microphone
        quick_only = settings.model_copy(update={"whisper_second_model": ""})
        self._spare.choose(() if "local" in settings.stt else ("local",), quick_only, keys_revision)
        if changed := self._lineup.choose(settings.stt, settings, keys_revision):
            self._chain = Chain(self._lineup.providers, self._notify)
        return moved or changed

    async def warm_up(self) -> None:
        """Loads models and lists devices, so that the first command is as quick as the rest."""
        await asyncio.to_thread(load_detector)
        await self._chain.warm_up()

    async def skimmer(self) -> LocalRecogniser:
        """The recogniser on this device, loaded."""
        known = (*self._lineup.providers, *self._spare.providers)
        local = next(one for one in known if isinstance(one, LocalRecogniser))
        await local.warm_up()
        return local

    async def microphone_problem(self) -> str | None:
        """Opens the microphone for an instant. None if that works, else a sentence."""
        microphone = Microphone(self._devices.microphone)
        try:
            async for _ in microphone.blocks():
                microphone.close()
        except AudioError as error:
            return str(error)
        finally:
            microphone.close()
        return None

    def listen(
        self,
        *,
        reply: bool = False,
        since: float | None = None,
        on_level: Callable[[float], None] | None = None,
        on_partial: Callable[[str], None] | None = None,
    ) -> Recording:
        """Opens the microphone. A `reply`, or speech that began at `since`, ends on silence."""
        capture = self._devices.capture(since)
        if on_level:
            capture.on_block = lambda block: on_level(level(block))
        recording = Recording(
            capture,
            lambda: Take(on_partial=on_partial),
            self._chain,
            reply=reply,
            keyless=since is not None,
            notify=self._notify,
        )
        self._recordings.add(recording)
        return recording

    async def transcribe_file(
        self, source: Path | str | bytes, expectation: Expectation | None = None
    ) -> Transcript:
        """`source` is a file's path or its content. There are no words if it holds no speech."""

        def read() -> Take:
            sound = read_audio(source if isinstance(source, bytes) else Path(source))
            take = Take(expectation)
            take.add(sound)
            take.close()
            return take

        return await self._chain.transcribe(await asyncio.to_thread(read))

    async def aclose(self) -> None:
        for recording in list(self._recordings):
            recording.cancel()
        await self._devices.aclose()
        await self._chain.aclose()
        await self._lineup.close_retired()


def make_recogniser(name: str, settings: Settings) -> Recogniser:
    if name == "deepgram":
        return DeepgramRecogniser(settings.deepgram_url)
    if name == "elevenlabs":
        return ScribeRecogniser(settings.elevenlabs_url)
    if name == "groq":
        return GroqRecogniser(settings.groq_url)
    return LocalRecogniser(settings.whisper_model, settings.whisper_second_model)
