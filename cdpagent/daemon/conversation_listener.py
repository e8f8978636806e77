"""Keeps the hands-free listener running while the dialogue wants it, and reports its calls."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress

from cdpagent.audio.devices import AudioDevices
from cdpagent.conversation import inputs as on
from cdpagent.conversation.state import State
from cdpagent.core.errors import CdpAgentError
from cdpagent.daemon.conversation_audio import AudioInput, Dispatch, Notify
from cdpagent.daemon.conversation_silence import PageSilence
from cdpagent.language.phrases import after_wake_word
from cdpagent.speech.listener import Call, Listener, WakeWord

_RETRY_S = 3.0
_LOCK_POLL_S = 3.0
_LOCK_ANSWER_S = 10.0
_SILENCED_WITHIN_S = 0.6


class HandsFree:
    """Whoever knows the desktop sets `is_locked`."""

    def __init__(
        self,
        audio: AudioInput,
        devices: AudioDevices,
        silence: PageSilence,
        dispatch: Dispatch,
        notify: Notify,
    ) -> None:
        self.is_locked: Callable[[], Awaitable[bool]] | None = None
        self._audio, self._devices, self._silence = audio, devices, silence
        self._dispatch, self._notify = dispatch, notify
        self._state = State()
        self._listening: asyncio.Task[None] | None = None
        self._polling: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None

    def follow(self, state: State) -> None:
        before, self._state = self._state, state
        if not state.watching or state.wake_word != before.wake_word:
            self.restart()
        if state.watching and self._listening is None:
            self._listening = self._spawn(self._listen(state.wake_word))
        if (state.wake_word or state.locked) and (not self._polling or self._polling.done()):
            self._polling = self._spawn(self._poll_lock())

    def restart(self) -> None:
        """The next `follow` listens afresh, with the microphone and the model then chosen."""
        if self._listening:
            self._listening.cancel()
        self._listening = None

    def sleep_after(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        if seconds is not None:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(seconds, self._dispatch, on.Slept())

    async def aclose(self) -> None:
        self.sleep_after(None)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _spawn(self, work: Awaitable[None]) -> asyncio.Task[None]:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _listen(self, phrase: str) -> None:
        wake_word, told = WakeWord(phrase, lambda text: after_wake_word(text, phrase)), ""
        while True:
            try:
                listener = Listener(
                    self._devices,
                    await self._audio.skimmer(),
                    wake_word,
                    lambda: self._state.awake,
                    lambda: self._audio.busy_until,
                )
                async with aclosing(listener.calls()) as calls:
                    async for call in calls:
                        told = ""
                        if await self._is_the_users(call):
                            self._dispatch(
                                on.Called(call.since, call.named, call.alone, call.over_speech)
                            )
            except CdpAgentError as error:
                self._dispatch(on.Slept())
                if told != (told := str(error)):
                    self._notify(f"{told} I keep trying to listen for the wake word.")
            await asyncio.sleep(_RETRY_S)

    async def _is_the_users(self, call: Call) -> bool:
        if await self._check_lock():
            return False
        if self._state.awake or self._devices.follows_speaker:
            return True
        # With no way to hear the speaker, a page that was sounding is silenced for a second try.
        self._silence.allow_retry()
        await asyncio.sleep(_SILENCED_WITHIN_S)
        return not self._devices.had_other_sound(call.since)

    async def _check_lock(self) -> bool:
        locked = True  # unless the desktop answers
        with suppress(TimeoutError):
            async with asyncio.timeout(_LOCK_ANSWER_S):
                locked = bool(self._state.wake_word and self.is_locked and await self.is_locked())
        if locked != self._state.locked:
            self._dispatch(on.ScreenLocked(locked))
        return locked

    async def _poll_lock(self) -> None:
        while await self._check_lock() or self._state.wake_word:  # noqa: ASYNC110
            await asyncio.sleep(_LOCK_POLL_S)
