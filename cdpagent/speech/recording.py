"""One utterance, from the opening of the microphone to its text."""

import asyncio
from collections.abc import Callable, Sequence

from cdpagent.audio.microphone import Microphone
from cdpagent.audio.pcm import level
from cdpagent.audio.threads import unattended
from cdpagent.speech.stt.base import Take
from cdpagent.speech.stt.chain import Chain

LONGEST_RECORDING_S = 60
REPLY_WAIT_S = 10.0
REPLY_SILENCE_S = 1.5

PURE_SILENCE = "The microphone gives pure silence; unmute it, and allow this program to use it."

_DEAD_S = 1.0
_TAIL_S = 0.12  # people let go of the key during their last syllable


class Recording:
    """Made by `Hearing.listen`. The caller must await `finish` or call `cancel`."""

    def __init__(
        self,
        microphone: Microphone,
        new_take: Callable[[], Take],
        chain: Chain,
        *,
        reply: bool,
        on_level: Callable[[float], None] | None,
        notify: Callable[[str], None],
    ) -> None:
        self._microphone = microphone
        self._ends_on_silence = reply
        self._on_level = on_level
        self._notify = notify
        self._hints: Sequence[str] = ()
        self._take: Take | None = None
        self._ended = asyncio.Event()
        self._text = unattended(asyncio.ensure_future(self._run(new_take, chain)))
        self._text.add_done_callback(lambda _: self._end())

    @property
    def heard_speech(self) -> bool:
        return bool(self._take and self._take.activity.spans)

    def hint(self, names: Sequence[str]) -> None:
        """Replaces the hints, for whatever has not been decoded yet."""
        self._hints = names
        if self._take:
            self._take.hint(names)

    def hold(self) -> None:
        """The key went down during a reply: silence no longer ends the recording."""
        self._ends_on_silence = False

    def let_go(self) -> None:
        """The key's release can no longer be seen: silence ends the recording, as in a reply."""
        self._ends_on_silence = True

    async def wait_ended(self) -> None:
        """Returns when listening ends, for whatever reason. `finish` then has the outcome."""
        await self._ended.wait()

    async def finish(self) -> str:
        """The words, or "" for silence, noise or a cancelled recording."""
        paused = self._take and self.heard_speech and self._take.activity.quiet_s > _TAIL_S
        self._microphone.close(after_s=0 if paused else _TAIL_S)
        try:
            await asyncio.wait([self._text])
        except asyncio.CancelledError:
            self.cancel()
            raise
        return "" if self._text.cancelled() else self._text.result()

    def cancel(self) -> None:
        self._text.cancel()
        self._end()

    def _end(self) -> None:
        self._microphone.close()
        self._ended.set()

    async def _run(self, new_take: Callable[[], Take], chain: Chain) -> str:
        take = self._take = await asyncio.to_thread(new_take)
        take.hint(self._hints)
        text = unattended(asyncio.ensure_future(chain.transcribe(take)))
        try:
            # A microphone that fails raises here: half a command must never be carried out.
            async for block in self._microphone.blocks():
                take.add(block)
                if self._on_level:
                    self._on_level(level(block))
                if text.done() or self._is_over(take):
                    break
            self._end()
            take.close()
            # A room is never this quiet. It is what macOS gives a program that was denied.
            if take.seconds >= _DEAD_S and not take.samples.any():
                self._notify(PURE_SILENCE)
            return await text
        finally:
            text.cancel()

    def _is_over(self, take: Take) -> bool:
        if take.seconds >= LONGEST_RECORDING_S:
            self._notify(f"A recording ends after {LONGEST_RECORDING_S} seconds.")
            return True
        limit = REPLY_SILENCE_S if self.heard_speech else REPLY_WAIT_S
        return self._ends_on_silence and take.activity.quiet_s >= limit
