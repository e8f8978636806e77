"""The dialogue's microphone and speaker as one: warming up, effects, and following its state."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from cdpagent.audio.devices import AudioDevices
from cdpagent.conversation import effects as do
from cdpagent.conversation import inputs as on
from cdpagent.conversation.expecting import expectation, with_wake_word
from cdpagent.conversation.state import Mic, State
from cdpagent.conversation.understanding import NOT_CAUGHT
from cdpagent.daemon.conversation_audio import AudioInput, AudioOutput, Dispatch, Notify
from cdpagent.daemon.conversation_listener import HandsFree
from cdpagent.daemon.conversation_silence import PageSilence
from cdpagent.planners.direct.session import Session
from cdpagent.storage.settings import Settings


class Sound:
    def __init__(
        self,
        settings: Settings,
        state: Callable[[], State],
        dispatch: Dispatch,
        notify: Notify,
        *,
        on_level: Callable[[float], None],
        on_partial: Callable[[str], None],
    ) -> None:
        self._settings, self._state, self._dispatch = settings, state, dispatch
        self._warming: dict[str, asyncio.Task[None]] = {}
        self.devices = AudioDevices()
        self.silence = PageSilence(self._page_silenced)
        self.input = AudioInput(
            settings,
            self.devices,
            dispatch,
            notify,
            on_level=on_level,
            on_partial=on_partial,
            on_drowned=self.silence.allow_retry,
        )
        self.output = AudioOutput(settings, self.devices, dispatch, notify)
        self.hands_free = HandsFree(self.input, self.devices, self.silence, dispatch, notify)

    def start(self) -> None:
        self._warm("input", self._warm_input)
        self._warm("output", self._warm_output)

    async def ready(self) -> None:
        """Waits for the models and the devices."""
        while unfinished := [one for one in self._warming.values() if not one.done()]:
            await asyncio.wait(unfinished)
        for warming in self._warming.values():
            warming.result()

    async def aclose(self) -> None:
        for warming in self._warming.values():
            warming.cancel()
        await self.hands_free.aclose()
        await asyncio.gather(self.input.aclose(), self.output.aclose())
        await asyncio.wait(self._warming.values())

    def apply(self, settings: Settings, keys_revision: int) -> None:
        before, self._settings = self._settings, settings
        if self.input.apply(settings, keys_revision):
            self.hands_free.restart()
            self._warm("input", self._warm_input)
        elif self._warming["input"].done():
            self._set_hands_free()
        if not _wake_word(settings):  # at once, whatever is warming up
            self._set_hands_free()
        if self.output.apply(settings, keys_revision) or settings.output != before.output:
            self._warm("output", self._warm_output)

    def perform(self, effect: do.Effect, session: Session) -> None:
        match effect:
            case do.OpenMicrophone():
                self.input.open(effect)
                expected = expectation(question=self._state().open_question)
                self.input.expect(with_wake_word(expected, self._state().wake_word))
            case do.EndOnSilence(enabled):
                self.input.end_on_silence(enabled)
            case do.DiscardRecording():
                self.input.discard()
            case do.Transcribe():
                self.input.transcribe()
            case do.DiscardTranscripts():
                self.input.discard_transcripts()
            case do.Say(text):
                self.input.note_said(text)
                self.output.say(text, session.reciting)
            case do.Hush():
                self.output.hush()
            case do.Chime(rising):
                self.output.chime(rising=rising)
            case do.SetSleepTimer(seconds):
                self.hands_free.sleep_after(seconds)
            case do.StartTask():
                self._look_for_speaker()

    def follow(self, before: State, state: State) -> None:
        self.hands_free.follow(state)
        if state.listening_paused or (state.locked and not before.locked):
            self.devices.shut()
        self.devices.stand_by(state.on_standby)
        # Music that is cancelled can play on: hands-free, it would stop for every cough.
        plays_on = self._cancels_page and not self.input.over_speech
        self.silence.want(state.needs_quiet and not plays_on)

    @property
    def _cancels_page(self) -> bool:
        return self._state().mic is Mic.FREE and self.devices.follows_speaker

    def _page_silenced(self, began_at: float) -> None:
        if not self._cancels_page:
            self.devices.other_sound_ended(began_at)

    def _warm(self, part: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        if earlier := self._warming.get(part):
            earlier.cancel()
        self._warming[part] = asyncio.create_task(work(), name="warm-up")

    async def _warm_input(self) -> None:
        can_listen = await self.input.warm_up()
        self._dispatch(on.DevicesFound(can_listen, self._state().can_speak))
        self._set_hands_free()

    def _set_hands_free(self) -> None:
        self._dispatch(on.HandsFreeSet(_wake_word(self._settings), self._settings.awake_s))

    async def _warm_output(self) -> None:
        can_speak = self._settings.output != "text" and await self.output.warm_up([NOT_CAUGHT])
        self._dispatch(on.DevicesFound(self._state().can_listen, can_speak))

    def _look_for_speaker(self) -> None:
        """One may have been plugged in since the daemon started."""

        async def look() -> None:
            if await self.output.has_speaker():
                self._dispatch(on.DevicesFound(self._state().can_listen, can_speak=True))

        mute = self._settings.output != "text" and not self._state().can_speak
        if mute and self._warming["output"].done():
            self._warm("output", look)


def _wake_word(settings: Settings) -> str:
    return settings.wake_word if settings.talk_mode == "hands_free" else ""
