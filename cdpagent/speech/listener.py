"""Listens without a key for the start of an utterance that is meant for the agent.

All of it runs on this device, and neither sound nor words are kept. The utterance itself is then
heard by an ordinary recording, which reaches back to its start.
"""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from rapidfuzz import fuzz

from cdpagent.audio.activity import Activity
from cdpagent.audio.capture import Capture
from cdpagent.audio.devices import AudioDevices
from cdpagent.audio.pcm import RATE, Samples, join
from cdpagent.core.phonetics import ALIKE, likeness
from cdpagent.core.transcript import SURE, Transcript, plain_words

_LEAD = int(0.3 * RATE)  # the detector notices a soft first sound late
_PAUSE = int(0.2 * RATE)
_NOTICED = int(0.2 * RATE)  # by then the speaker's side of an echo has come in too
_HEAD_S, _HEAD_S_PER_WORD = 1.0, 0.4
_KEPT = 8 * RATE
_SURELY_QUIET = 400
_FLOOR_RISES = 1.05  # with each block
_LONGEST_COMPARED = 10 * RATE
_MUMBLED = 0.1
_SEQUEL = ", open it"
_SECOND_HEARINGS_IN = 30 * RATE  # at most three, which take a tenth of a core
_SAME_WORD = 80
_SURVIVED = 0.2  # of its amplitude. The canceller leaves less of an echo, and more of a voice.


class Skimmer(Protocol):
    async def skim(
        self, sound: Samples, context: str, most_words: int, *, stronger: bool = False
    ) -> Transcript:
        """The first few words, quickly."""


@dataclass(frozen=True, slots=True)
class Head:
    """The opening of an utterance, from sample `start`. It is `whole` if a pause has followed."""

    start: int
    sound: Samples
    whole: bool


@dataclass(frozen=True, slots=True)
class Call:
    """Speech for the agent began after the moment `since`. The wake word may have come `alone`."""

    since: float
    named: bool = False
    alone: bool = False
    over_speech: bool = False
    """The speaker was playing speech meanwhile."""


class WakeWord:
    """`rest` gives what follows the phrase in a text that begins with it, and otherwise None."""

    def __init__(self, phrase: str, rest: Callable[[str], str | None]) -> None:
        self.phrase, self.rest = phrase, rest
        self.words = len(phrase.split())
        # This tells the model the spelling. A longer phrase that ended it would be taken as just
        # said, and left out.
        self.context = f"{phrase[:1].upper()}{phrase[1:]}{_SEQUEL * (self.words > 1)}."
        self._second_hearings = deque([-_SECOND_HEARINGS_IN] * 3, maxlen=3)

    async def hear(self, skimmer: Skimmer, head: Head, more_words: int = 2) -> Transcript:
        """The stronger model hears it again if it was short and may have been the phrase, or if
        the one word before the phrase may have been a greeting."""
        most = self.words + more_words
        heard = await skimmer.skim(head.sound, self.context, most)
        if not heard.words or self.rest(heard.text) is not None:
            return heard
        is_near = head.whole and likeness(heard.text, self.phrase) >= ALIKE
        is_mumbled = head.whole and heard.words[0].confidence < _MUMBLED
        is_second = self.rest(heard.text.partition(" ")[2]) is not None
        is_affordable = head.start >= self._second_hearings[0] + _SECOND_HEARINGS_IN
        if not (is_affordable and (is_near or is_mumbled or is_second)):
            return heard
        self._second_hearings.append(head.start)
        again = await skimmer.skim(head.sound, self.context, most, stronger=True)
        sure = min((word.confidence for word in again.words[: self.words]), default=0)
        wakes = self.rest(again.text) is not None and sure >= (SURE / 2 if is_near else SURE)
        return again if wakes else heard


class Openings:
    """Cuts the head off each stretch of speech in endless sound. The rest is never decoded."""

    def __init__(self, words: int) -> None:
        self.length = 0
        self._activity = Activity()
        self._head = int((_HEAD_S + _HEAD_S_PER_WORD * words) * RATE)
        self._pause = _PAUSE if words == 1 else 2 * _PAUSE
        self._parts: list[Samples] = []
        self._kept = 0
        self._done_until = -1
        self._floor, self._stirred_at = 0.0, 0

    def add(self, samples: Samples) -> None:
        # Most of the day is a quiet room, in which the detector would be most of the work.
        peak = max(int(samples.max()), -int(samples.min()))
        self._floor = min(self._floor * _FLOOR_RISES + 0.01, peak)
        if peak > min(2 * self._floor + 10, _SURELY_QUIET):
            self._stirred_at = self.length + len(samples)
        if self.length > self._stirred_at + RATE:
            self._activity.pass_over(len(samples))
        else:
            self._activity.add(samples)
        self._parts.append(samples)
        self.length += len(samples)
        self._kept += len(samples)
        while self._kept - len(self._parts[0]) > _KEPT + len(samples):
            self._kept -= len(self._parts.pop(0))
        del self._activity.spans[:-50]

    @property
    def begun(self) -> int | None:
        """Where the next head starts, once its speech is under way."""
        starts = (one.start for one in self._activity.spans if one.start > self._done_until)
        start = next(starts, None)
        return start if start is not None and self.length >= start + _NOTICED else None

    def lead_in(self, start: int) -> int:
        """Where to begin listening for speech that starts here, without the words before it."""
        ends = (one.end + _PAUSE // 2 for one in self._activity.spans if one.start < start)
        return max(0, start - _LEAD, *ends)

    def skip(self) -> None:
        """Passes over the head that has begun."""
        if (start := self.begun) is not None:
            self._done_until = start

    def heads(self) -> Iterator[Head]:
        while (start := self.begun) is not None:
            end = start
            limit = end + self._head
            for span in self._activity.spans:
                if span.end > end and span.start < end + self._pause:
                    end = span.end
            whole = end < limit and self.length > end + self._pause + RATE // 30
            if not (whole or self.length >= limit):
                return
            self.skip()
            first, start = self.length - self._kept, self.lead_in(start)
            sound = join(self._parts)[max(0, start - first) : min(end + _PAUSE, limit) - first]
            yield Head(start, sound, whole)


class Listener:
    """`is_awake` means that any speech is a call. `busy_until` is the moment up to which the
    microphone has had another listener, which is infinite while it has one."""

    def __init__(
        self,
        devices: AudioDevices,
        skimmer: Skimmer,
        wake_word: WakeWord,
        is_awake: Callable[[], bool],
        busy_until: Callable[[], float],
    ) -> None:
        self._devices = devices
        self._skimmer = skimmer
        self._wake_word = wake_word
        self._is_awake = is_awake
        self._busy_until = busy_until
        self._suspect: int | None = None  # the start of speech that has to be decoded first

    async def calls(self) -> AsyncGenerator[Call, None]:
        """Runs until the microphone is shut. Raises if it fails."""
        openings = await asyncio.to_thread(Openings, self._wake_word.words)
        with self._devices.watch() as capture:
            async for block in capture.blocks():
                openings.add(block)
                async for call in self._calls_in(openings, capture):
                    yield call

    async def _calls_in(self, openings: Openings, capture: Capture) -> AsyncIterator[Call]:
        def moment(position: int) -> float:
            return capture.given_until - (openings.length - position) / RATE

        while (start := openings.begun) is not None:
            lead_in = openings.lead_in(start)
            since, length = moment(lead_in), openings.length - lead_in
            if moment(start) < self._busy_until():
                openings.skip()
            elif self._is_awake() and not await self._may_be_echo(start, since, length):
                openings.skip()
                yield Call(since)
            elif (head := next(openings.heads(), None)) is None:
                return
            elif call := await self._judge(head, since):
                yield call

    async def _may_be_echo(self, start: int, since: float, length: int) -> bool:
        if start != self._suspect and await self._speaker_spoke(since, length):
            self._suspect = start
        return start == self._suspect

    async def _judge(self, head: Head, since: float) -> Call | None:
        wake_word, awake = self._wake_word, self._is_awake()
        heard = await wake_word.hear(self._skimmer, head, 5 if awake else 2)
        rest = wake_word.rest(heard.text)
        if rest is None and not (awake and heard.words):
            return None
        if over_speech := await self._speaker_spoke(since, len(head.sound)):
            raw = self._devices.heard(since, len(head.sound))
            if head.sound.std() < _SURVIVED * raw.std():
                return None
            played = self._devices.played(since, len(head.sound))
            words = heard.text if rest is None else wake_word.phrase
            if await repeats(words, played, self._skimmer, wake_word.context):
                return None
        return Call(since, rest is not None, head.whole and rest == "", over_speech)

    async def _speaker_spoke(self, since: float, length: int) -> bool:
        """Whether what the speaker played, and can be in this stretch, holds speech."""
        played = self._devices.played(since, length)
        if not played.any():
            return False
        activity = Activity()
        await asyncio.to_thread(activity.add, played)
        return bool(activity.spans)


async def repeats(text: str, played: Samples, skimmer: Skimmer, context: str = "") -> bool:
    """Whether most of the words are in what the speaker played, and so may be left of its echo."""
    played = np.trim_zeros(played)[:_LONGEST_COMPARED]
    if not len(played):
        return False
    said = await skimmer.skim(played, context, 5 + 5 * len(played) // RATE)
    ours, theirs = plain_words(text), plain_words(said.text)
    shared = sum(any(fuzz.ratio(word, one) >= _SAME_WORD for one in theirs) for word in ours)
    return 2 * shared > len(ours)
