"""The dialogue's effects on the microphone and the speaker, and the inputs that they give back."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from cdpagent.audio.devices import AudioDevices
from cdpagent.audio.errors import AudioError
from cdpagent.audio.pcm import RATE, tones
from cdpagent.conversation import effects as do
from cdpagent.conversation import inputs as on
from cdpagent.core.errors import CdpAgentError
from cdpagent.core.transcript import Transcript, plain_words
from cdpagent.page.aids import Aids
from cdpagent.planners.direct.prose import Recital
from cdpagent.speech.errors import Drowned
from cdpagent.speech.expectation import Expectation
from cdpagent.speech.hearing import Hearing
from cdpagent.speech.listener import Skimmer, repeats
from cdpagent.speech.recording import Recording
from cdpagent.speech.voice import Utterance, Voice
from cdpagent.storage.settings import Settings

log = logging.getLogger(__name__)

Dispatch = Callable[[on.Input], None]
Notify = Callable[[str], None]

_CHIME_HZ = (660, 880)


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
        self.busy_until = -math.inf  # the moment up to which a recording has had the microphone
        self._last_said, self._said_at = "", -math.inf  # by the agent
        self._opening = do.OpenMicrophone()
        self._hearing = Hearing(settings, notify, devices)
        self._devices = devices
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

    @property
    def over_speech(self) -> bool:
        """The open recording is of hands-free speech that began over the speaker's."""
        return self._opening.over_speech

    async def skimmer(self) -> Skimmer:
        return await self._hearing.skimmer()

    def note_said(self, text: str) -> None:
        self._last_said, self._said_at = text, time.monotonic()

    def open(self, opening: do.OpenMicrophone) -> None:
        def so_far(text: str) -> None:
            if self._open and self._open[0] is recording:
                self._on_partial(text)

        recording = self._hearing.listen(
            reply=opening.reply, since=opening.since, on_level=self._on_level, on_partial=so_far
        )
        self._opening, self.busy_until = opening, math.inf
        self._open = recording, asyncio.create_task(self._watch(recording), name="recording")

    def expect(self, expectation: Expectation) -> None:
        if self._open:
            self._open[0].expect(expectation)

    def end_on_silence(self, enabled: bool) -> None:
        if self._open:
            recording, self._opening = self._open[0], do.OpenMicrophone()
            (recording.let_go if enabled else recording.hold)()

    def discard(self) -> None:
        if recording := self._take():
            recording.cancel()

    def transcribe(self) -> None:
        if recording := self._take():
            work = self._transcribe(recording, self._opening, list(self._transcribing))
            task = asyncio.create_task(work, name="transcript")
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
        self.busy_until = time.monotonic()
        return recording

    async def _watch(self, recording: Recording) -> None:
        await recording.wait_ended()
        self._dispatch(on.RecordingEnded())

    async def _finish(self, recording: Recording, opening: do.OpenMicrophone) -> Transcript:
        if not (opening.over_speech and opening.since):
            return await recording.finish()
        played = self._devices.played(opening.since, int((time.monotonic() - opening.since) * RATE))
        heard = await recording.finish()
        is_echo = heard.words and (
            await recording.is_garbled_echo(heard)
            or await repeats(heard.text, played, await self.skimmer())
        )
        return Transcript() if is_echo else heard

    async def _transcribe(
        self, recording: Recording, opening: do.OpenMicrophone, earlier: list[asyncio.Task[None]]
    ) -> None:
        # Whatever went wrong, the dialogue must get its answer, or it would wait for ever.
        said, keyless = self._last_said, opening.since is not None
        began_first = (opening.since or math.inf) < self._said_at  # so it answers nothing said
        transcribed = partial(on.Transcribed, keyless=keyless, waking=opening.waking)
        (outcome,) = await asyncio.gather(self._finish(recording, opening), return_exceptions=True)
        if earlier:
            await asyncio.wait(earlier)
        if isinstance(outcome, Drowned):
            self._on_drowned()
        elif keyless and recording.drowned:  # the page would call again and again
            self._dispatch(on.Slept())
        if isinstance(outcome, Transcript):
            is_echo = recording.under_own_voice and _quotes(outcome, said)
            heard = Transcript(clipped=True) if is_echo else outcome
            heard = replace(heard, clipped=heard.clipped or began_first)
            self._dispatch(transcribed(heard.text, heard=heard))
        elif isinstance(outcome, CdpAgentError):
            self._dispatch(transcribed(problem=str(outcome)))
        else:
            log.error("Speech recognition failed", exc_info=outcome)
            self._dispatch(transcribed(problem="Speech recognition failed; see the log."))


def _quotes(heard: Transcript, said: str) -> bool:
    """What is left of an echo that was not wholly cancelled is the agent's own words."""
    return f" {' '.join(plain_words(heard.text))} " in f" {' '.join(plain_words(said))} "


class AudioOutput:
    def __init__(
        self, settings: Settings, devices: AudioDevices, dispatch: Dispatch, notify: Notify
    ) -> None:
        self._voice = Voice(settings, notify, devices)
        self._devices = devices
        self._chiming: asyncio.Task[None] | None = None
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

    def say(self, text: str, reciting: tuple[Recital, Aids] | None = None) -> None:
        """If the text ends with what was last read, the page and the recital follow the voice."""
        lines = reciting[0].lines if reciting else []
        before, found, after = text.rpartition(" ".join(lines) or text)
        if not (reciting and found):
            utterance = self._voice.say(text)
        else:
            recital, aids = reciting

            def follow(part: int) -> None:
                recital.reach(max(0, part - 1))
                for quotes in recital.quotes[part - 1 : part]:
                    aids.highlight(quotes)

            recital.reach(0)
            utterance = self._voice.say([before, *lines, after], follow)
        self._watcher = asyncio.create_task(self._watch(utterance), name="speech")

    def chime(self, *, rising: bool) -> None:
        async def play() -> None:
            with suppress(AudioError):  # speech reports a speaker that fails
                await self._devices.chime(tones(_CHIME_HZ[:: 1 if rising else -1]))

        if self._chiming:
            self._chiming.cancel()
        self._chiming = asyncio.create_task(play(), name="chime")

    def hush(self) -> None:
        self._voice.interrupt()
        if self._watcher:
            self._watcher.cancel()

    async def aclose(self) -> None:
        self.hush()
        if self._chiming:
            self._chiming.cancel()
        await self._voice.aclose()

    async def _watch(self, utterance: Utterance) -> None:
        if await utterance.wait_started():
            self._dispatch(on.PlaybackStarted())
        await utterance.wait_ended()
        self._dispatch(on.PlaybackEnded())
