"""The dialogue's effects on the microphone and the speaker, and the inputs that they give back."""

import asyncio
import logging
from collections.abc import Callable
from pathlib import Path

from cdpagent.audio.devices import AudioDevices
from cdpagent.conversation import inputs as on
from cdpagent.core.errors import CdpAgentError
from cdpagent.core.transcript import Transcript, plain_words
from cdpagent.speech.errors import Drowned
from cdpagent.speech.expectation import Expectation
from cdpagent.speech.hearing import Hearing
from cdpagent.speech.recording import Recording
from cdpagent.speech.voice import Utterance, Voice
from cdpagent.storage.settings import Settings

log = logging.getLogger(__name__)

Dispatch = Callable[[on.Input], None]
Notify = Callable[[str], None]


class AudioInput:
    def __init__(
        self,
        settings: Settings,
        devices: AudioDevices,
        dispatch: Dispatch,
        notify: Notify,
        *,
        on_level: Callable[[float], None],
        on_partial: Callable[[str], None],
        on_drowned: Callable[[], None],
    ) -> None:
        self.last_said = ""  # by the agent
        self._hearing = Hearing(settings, notify, devices)
        self._on_drowned = on_drowned
        self._dispatch = dispatch
        self._notify = notify
        self._on_level = on_level
        self._on_partial = on_partial
        self._open: tuple[Recording, asyncio.Task[None]] | None = None
        self._transcribing: dict[asyncio.Task[None], Recording] = {}

    def apply(self, settings: Settings, keys_revision: int) -> bool:
        """True if anything changed: warm up again."""
        return self._hearing.apply(settings, keys_revision)

    async def warm_up(self) -> bool:
        """Whether speech can be heard. If not, the user has been told why."""
        try:
            problem = await self._hearing.microphone_problem()
            if problem is None:
                await self._hearing.warm_up()
        except CdpAgentError as error:
            problem = str(error)
        if problem:
            self._notify(f"{problem} Typed commands still work.")
        return problem is None

    async def transcribe_file(self, source: Path | bytes, expected: Expectation) -> Transcript:
        return await self._hearing.transcribe_file(source, expected)

    def open(self, *, reply: bool) -> None:
        def partial(text: str) -> None:
            if self._open and self._open[0] is recording:
                self._on_partial(text)

        recording = self._hearing.listen(reply=reply, on_level=self._on_level, on_partial=partial)
        self._open = recording, asyncio.create_task(self._watch(recording), name="recording")

    def expect(self, expectation: Expectation) -> None:
        if self._open:
            self._open[0].expect(expectation)

    def end_on_silence(self, enabled: bool) -> None:
        if self._open:
            recording = self._open[0]
            (recording.let_go if enabled else recording.hold)()

    def discard(self) -> None:
        if recording := self._take():
            recording.cancel()

    def transcribe(self) -> None:
        if recording := self._take():
            earlier = list(self._transcribing)
            task = asyncio.create_task(self._transcribe(recording, earlier), name="transcript")
            self._transcribing[task] = recording
            task.add_done_callback(self._transcribing.pop)

    def discard_transcripts(self) -> None:
        for task, recording in self._transcribing.items():
            task.cancel()
            recording.cancel()

    async def aclose(self) -> None:
        self.discard()
        self.discard_transcripts()
        await self._hearing.aclose()

    def _take(self) -> Recording | None:
        if self._open is None:
            return None
        (recording, watcher), self._open = self._open, None
        watcher.cancel()
        return recording

    async def _watch(self, recording: Recording) -> None:
        await recording.wait_ended()
        self._dispatch(on.RecordingEnded())

    async def _transcribe(self, recording: Recording, earlier: list[asyncio.Task[None]]) -> None:
        # Whatever went wrong, the dialogue must get its answer, or it would wait for ever.
        said = self.last_said
        (outcome,) = await asyncio.gather(recording.finish(), return_exceptions=True)
        if earlier:
            await asyncio.wait(earlier)
        if isinstance(outcome, Drowned):
            self._on_drowned()
        if isinstance(outcome, Transcript):
            heard = (
                Transcript() if recording.under_own_voice and _quotes(outcome, said) else outcome
            )
            self._dispatch(on.Transcribed(heard.text, heard=heard))
        elif isinstance(outcome, CdpAgentError):
            self._dispatch(on.Transcribed(problem=str(outcome)))
        else:
            log.error("Speech recognition failed", exc_info=outcome)
            self._dispatch(on.Transcribed(problem="Speech recognition failed; see the log."))


def _quotes(heard: Transcript, said: str) -> bool:
    """What is left of an echo that was not wholly cancelled is the agent's own words."""
    return f" {' '.join(plain_words(heard.text))} " in f" {' '.join(plain_words(said))} "


class AudioOutput:
    def __init__(
        self, settings: Settings, devices: AudioDevices, dispatch: Dispatch, notify: Notify
    ) -> None:
        self._voice = Voice(settings, notify, devices)
        self._dispatch = dispatch
        self._notify = notify
        self._watcher: asyncio.Task[None] | None = None

    def apply(self, settings: Settings, keys_revision: int) -> bool:
        """True if anything changed: warm up again."""
        return self._voice.apply(settings, keys_revision)

    async def warm_up(self, phrases: list[str]) -> bool:
        """Whether speech can be played. If not, the user has been told why."""
        try:
            problem = await self._voice.speaker_problem()
            if problem is None:
                await self._voice.warm_up(phrases)
        except CdpAgentError as error:
            problem = str(error)
        if problem:
            self._notify(f"{problem} Answers are shown as text.")
        return problem is None

    async def has_speaker(self) -> bool:
        return await self._voice.speaker_problem() is None

    def say(self, text: str) -> None:
        self._watcher = asyncio.create_task(self._watch(self._voice.say(text)), name="speech")

    def hush(self) -> None:
        self._voice.interrupt()
        if self._watcher:
            self._watcher.cancel()

    async def aclose(self) -> None:
        self.hush()
        await self._voice.aclose()

    async def _watch(self, utterance: Utterance) -> None:
        if await utterance.wait_started():
            self._dispatch(on.PlaybackStarted())
        await utterance.wait_ended()
        self._dispatch(on.PlaybackEnded())
