"""One utterance, from the opening of the microphone to its transcript."""

import asyncio
import math
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from cdpagent.audio.activity import Span
from cdpagent.audio.capture import Capture
from cdpagent.audio.dropout import went_dead
from cdpagent.audio.errors import AudioError
from cdpagent.audio.pcm import RATE
from cdpagent.audio.threads import unattended
from cdpagent.core.transcript import Transcript
from cdpagent.speech.errors import Drowned
from cdpagent.speech.expectation import Expectation
from cdpagent.speech.stt.base import Take
from cdpagent.speech.stt.chain import Chain

LONGEST_RECORDING_S = 60
REPLY_WAIT_S = 10.0
REPLY_SILENCE_S = 1.5
KEYLESS_SILENCE_S = 0.7

PURE_SILENCE = "The microphone gives pure silence; unmute it, and allow this program to use it."

_DEAD_S = 1.0
_TAIL_S = 0.12  # people let go of the key during their last syllable
_DIED_AWAY = RATE * 6 // 100  # longer than the gap before a plosive
_NEXT_WORD = RATE // 4  # speech that begins this soon after something may have begun during it
RESIDUE = RATE // 4  # the canceller lets shorter scraps through while it learns the room
_AT_ONCE = RATE // 20
_COVERED = 0.3  # the most confidence that a word under another sound can have


class Recording:
    """Made by `Hearing.listen`. The caller must await `finish` or call `cancel`."""

    def __init__(
        self,
        capture: Capture,
        new_take: Callable[[], Take],
        chain: Chain,
        *,
        reply: bool,
        notify: Callable[[str], None],
        keyless: bool = False,
    ) -> None:
        self._capture = capture
        self._ends_on_silence = reply or keyless
        self._keyless = keyless
        self._notify = notify
        self._expectation = Expectation()
        self._take: Take | None = None
        self._latest_echo_end = 0.0
        self._finished_at = math.inf
        self._ended = asyncio.Event()
        self._heard = unattended(asyncio.ensure_future(self._run(new_take, chain)))
        self._heard.add_done_callback(lambda _: self._end())

    @property
    def heard_speech(self) -> bool:
        return bool(self._speech)

    @property
    def under_own_voice(self) -> bool:
        """All of the speech came while the agent's own voice was in the room."""
        if not (speech := self._speech):
            return False
        # An echo too distorted to be located is under way from the start, as a reply is not.
        unlocated = self._latest_echo_end if speech[0].start < _NEXT_WORD else 0
        end = self._capture.echo_end or unlocated
        return end > 0 and speech[-1].end < end + _NEXT_WORD

    @property
    def drowned(self) -> bool:
        """Another program's sound was in the room, and explains all of the speech."""
        return not self._speech and any(end > 0 for _, end in self._other_sounds)

    async def is_garbled_echo(self, heard: Transcript) -> bool:
        """What the canceller leaves ends with the echo, and its words make no sense."""
        understood = self._expectation.understood
        return self.under_own_voice and not await asyncio.to_thread(understood, heard.text)

    def expect(self, expectation: Expectation) -> None:
        """Holds for whatever has not been decoded yet."""
        self._expectation = expectation
        if self._take:
            self._take.expectation = expectation

    def hold(self) -> None:
        """The key went down during a reply: silence no longer ends the recording."""
        self._ends_on_silence = self._keyless = False

    def let_go(self) -> None:
        """The key's release can no longer be seen: silence ends the recording, as in a reply."""
        self._ends_on_silence = True

    async def wait_ended(self) -> None:
        """Returns when listening ends, for whatever reason. `finish` then has the outcome."""
        await self._ended.wait()

    async def finish(self) -> Transcript:
        """Has no words for silence, noise or a cancelled recording.

        Raises if the microphone failed, was muted or changed in mid-speech: half a command must
        never be carried out. Raises Drowned if all the speech may have been another program's.
        """
        paused = self._take and self.heard_speech and self._take.activity.quiet_s > _TAIL_S
        self._finished_at = min(self._finished_at, time.monotonic())
        self._capture.close(after_s=0 if paused else _TAIL_S)
        try:
            await asyncio.wait([self._heard])
        except asyncio.CancelledError:
            self.cancel()
            raise
        return Transcript() if self._heard.cancelled() else self._heard.result()

    def cancel(self) -> None:
        self._heard.cancel()
        self._end()

    @property
    def _other_sounds(self) -> list[tuple[float, float]]:
        position = self._capture.position
        return [(position(start), position(end)) for start, end in self._capture.other_sounds]

    @property
    def _speech(self) -> list[Span]:
        """Without the stretches that another program's sound or the agent's own explains."""
        others = self._other_sounds
        return [
            span
            for span in (self._take.activity.spans if self._take else ())
            if not any(start <= span.start and span.end <= end for start, end in others)
            and (span.end > self._capture.echo_end or span.end - span.start >= RESIDUE)
        ]

    def _end(self) -> None:
        self._capture.release()
        self._ended.set()

    async def _run(self, new_take: Callable[[], Take], chain: Chain) -> Transcript:
        take = self._take = await asyncio.to_thread(new_take)
        take.expectation = self._expectation
        heard = unattended(asyncio.ensure_future(chain.transcribe(take)))
        try:
            async for block in self._capture.blocks():
                take.add(block)
                if heard.done() or self._is_over(take):
                    break
            self._end()
            self._latest_echo_end = self._capture.latest_echo_end
            self._check_whole(take)
            if (speech := self._speech) != take.activity.spans:
                heard.cancel()
                if self.drowned and not self._ends_on_silence:
                    raise Drowned
                return self._judged(await chain.transcribe(take.only(speech)))
            take.close()
            return self._judged(await heard)
        finally:
            heard.cancel()

    def _is_over(self, take: Take) -> bool:
        if take.seconds >= LONGEST_RECORDING_S:
            self._notify(f"A recording ends after {LONGEST_RECORDING_S} seconds.")
            return True
        if take.length >= self._capture.position(self._finished_at) and self.heard_speech:
            take.release()
            loudest = np.abs(take.samples[-RATE:].astype(np.int32)).max()
            if take.samples[-_DIED_AWAY:].std() < loudest / 100:
                return True
        limit = REPLY_SILENCE_S if self.heard_speech or self._keyless else REPLY_WAIT_S
        spelling = take.expectation.spelling
        if self._keyless and self.heard_speech and not (spelling and spelling.due):
            limit = KEYLESS_SILENCE_S
        return self._ends_on_silence and take.activity.quiet_s >= limit

    def _check_whole(self, take: Take) -> None:
        if not (speech := self._speech):
            if self._capture.muted and not self._ends_on_silence:
                raise AudioError("The microphone is muted.")
            # A room is never this quiet. It is what macOS gives a program that was denied.
            if take.seconds >= _DEAD_S and not take.samples.any():
                self._notify(PURE_SILENCE)
            return
        for moment, what in self._capture.interruptions:
            if speech[0].start < self._capture.position(moment) + _NEXT_WORD:
                raise AudioError(f"{what} while you spoke, so I did nothing.")
        # The canceller leaves a hiss of its own, which is not the room's.
        gated = self._keyless and self._capture.gated
        if not (self._capture.echo_end or gated) and went_dead(take.samples, speech):
            raise AudioError("The microphone went silent while you spoke, so I did nothing.")

    def _judged(self, heard: Transcript) -> Transcript:
        """Cancelling an echo can take a word with it, and "don't go ahead" is then "go ahead"."""
        if not (heard.words and (speech := self._speech)):
            return replace(heard, clipped=self._capture.echo_end > 0)
        begins = speech[0].start
        covers = [end for start, end in self._other_sounds if start <= begins and end > 0]
        if self._capture.echo_end:
            covers.append(self._capture.echo_end)
        spans = self._take.activity.spans if self._take else []
        # What was left out just before may have been a word after all.
        covers += (span.end + _NEXT_WORD for span in spans if span.end <= begins)
        if not any(begins < end + _NEXT_WORD for end in covers):
            return replace(heard, clipped=begins < _AT_ONCE)
        first, *rest = heard.words
        doubted = replace(first, confidence=min(first.confidence, _COVERED))
        return replace(heard, words=(doubted, *rest), clipped=True)
