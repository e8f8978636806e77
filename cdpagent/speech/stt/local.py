"""On-device recognition. It decodes in the speaker's pauses, so the text is often ready early.

A quick model hears everything. What it is unsure of, a stronger one hears again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from cdpagent.audio.pcm import RATE, Samples, to_float
from cdpagent.audio.threads import in_background, unattended
from cdpagent.core.errors import CdpAgentError
from cdpagent.core.transcript import Transcript
from cdpagent.speech import models
from cdpagent.speech.expectation import Expectation
from cdpagent.speech.lazy import Lazy
from cdpagent.speech.stt import passes, spelled
from cdpagent.speech.stt.base import Recogniser, Take

if TYPE_CHECKING:
    from cdpagent.speech.stt.whisper import Decoding, Whisper

log = logging.getLogger(__name__)

PAUSE_S = 0.2

_LONG_PAUSE_S = 0.5  # before a second pass, which would hold up the words that follow
_PAUSE_IN_SPELLING_S = 1.2
_LEAD = int(0.3 * RATE)  # the detector notices a soft first sound late
_TRAIL = int(PAUSE_S * RATE)
_LONGEST_PIECE = 24 * RATE
_LONGEST_TWICE = 10 * RATE  # beyond it, the stronger model takes seconds
_SURELY_A_VOICE = 0.93

Piece = tuple[int, int]
T = TypeVar("T")


class LocalRecogniser(Recogniser):
    name = "on-device Whisper"

    def __init__(self, model: str, second_model: str = "") -> None:
        self._thread = ThreadPoolExecutor(1, "whisper")
        self._first = Lazy(lambda: self._load(model))
        self._second = Lazy(lambda: self._load(second_model)) if second_model else None

    async def warm_up(self) -> None:
        await self._first.get()

    async def rehearse(self) -> None:
        for whisper in (await self._first.get(), await self._stronger()):
            if whisper:
                await self._work(whisper.rehearse)

    async def skim(
        self, sound: Samples, context: str, most_words: int, *, stronger: bool = False
    ) -> Transcript:
        whisper = (await self._stronger() if stronger else None) or await self._first.get()
        return Transcript(await self._work(lambda: whisper.skim(sound, context, most_words)))

    def patience(self, take: Take) -> float:
        return 120 + 10 * take.seconds

    async def transcribe(self, take: Take) -> Transcript:
        """Starts afresh whenever more is said, but for the pieces that are already whole."""
        hearing: dict[tuple[Piece, int], asyncio.Future[Transcript]] = {}
        try:
            while True:
                await take.until(lambda: take.activity.quiet_s >= PAUSE_S or take.released_at)
                last_round, spoken = take.closed, take.activity.spans[-1].end
                keys = [(piece, id(take.expectation)) for piece in _pieces(take)]
                for stale in hearing.keys() - keys:
                    hearing.pop(stale).cancel()
                for key in keys:
                    if key not in hearing:
                        before = [hearing[one] for one in keys[: keys.index(key)]]
                        work = self._hear(take, key[0], before)
                        hearing[key] = unattended(asyncio.ensure_future(work))
                if last_round:
                    return _joined(await asyncio.gather(*(hearing[key] for key in keys)))
                if take.released_at:  # the work is kept if the last word turns out to be whole
                    await take.until()
                    continue
                await _more_speech(take, spoken)
                if take.activity.spans[-1].end != spoken:
                    hearing.pop(keys[-1]).cancel()  # free the processor for the real thing
        finally:
            for unwanted in hearing.values():
                unwanted.cancel()

    async def _hear(
        self, take: Take, piece: Piece, before: list[asyncio.Future[Transcript]]
    ) -> Transcript:
        sound, expected = take.samples[slice(*piece)], take.expectation
        task = asyncio.current_task()
        encoded: Decoding | None = None

        def wanted() -> bool:
            return not (task and task.done())

        async def again(pause_s: float = _LONG_PAUSE_S) -> "Decoding | None":
            nonlocal encoded
            await take.until(lambda: take.activity.quiet_s >= pause_s)
            if encoded is None and (stronger := await self._stronger()):
                encoded = await self._work(lambda: stronger.decoding(sound))
            return encoded

        quick = await self._first.get()
        first = await self._work(lambda: passes.listen(quick.decoding(sound), expected, wanted))
        if not _is_a_voice(take, piece) and await self._work(lambda: passes.may_be_noise(first)):
            judge = await again() or first.decoding
            if await self._work(lambda: passes.is_noise(judge)):
                return Transcript()
        earlier = [one.result() for one in before if _succeeded(one)]
        take.partial(_joined([*earlier, first.heard]).text)
        if await self._work(lambda: spelled.is_likely(first, expected)):
            letters = await self._hear_spelling(first, again, expected)
            if letters:
                return letters
        if not await self._work(lambda: passes.in_doubt(first.heard, expected)):
            return first.heard
        if len(sound) > _LONGEST_TWICE:
            await take.until(lambda: take.activity.quiet_s >= _LONG_PAUSE_S)
            if stronger := await self._stronger():
                await self._work(lambda: passes.require_english(stronger, sound[:_LONGEST_TWICE]))
            return first.heard
        second = None
        if decoding := await again():
            second = await self._work(lambda: passes.listen(decoding, expected, wanted, first))
        return await self._work(lambda: passes.conclude(first, second, expected))

    async def _hear_spelling(
        self,
        first: passes.Pass,
        again: Callable[[float], Awaitable["Decoding | None"]],
        expected: Expectation,
    ) -> Transcript | None:
        spelling = expected.spelling
        assert spelling is not None
        heard = [await self._work(lambda: spelled.listen(first.decoding, spelling))]
        is_settled = spelled.is_settled(heard[0], spelling)
        if not is_settled and (decoding := await again(_PAUSE_IN_SPELLING_S)):
            heard.append(await self._work(lambda: spelled.listen(decoding, spelling)))
        return await self._work(lambda: spelled.conclude(heard, expected))

    async def _stronger(self) -> "Whisper | None":
        try:
            return await self._second.get() if self._second else None
        except CdpAgentError as error:
            log.warning("%s Speech is heard only once.", error)
            self._second = None
            return None

    async def _load(self, model: str) -> "Whisper":
        folder = await in_background(lambda: models.whisper_folder(model))
        return await self._work(lambda: _start(folder))

    def _work(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.wrap_future(self._thread.submit(work))


def _start(folder: Path) -> "Whisper":
    from cdpagent.speech.stt.whisper import Whisper

    return Whisper(folder)


async def _more_speech(take: Take, spoken: int) -> None:
    await take.until(lambda: take.activity.spans[-1].end != spoken)


def _is_a_voice(take: Take, piece: Piece) -> bool:
    """Whisper may take a garbled or foreign word for noise, but the detector does not."""
    within = (span for span in take.activity.spans if span.start < piece[1] and piece[0] < span.end)
    return any(span.chance >= _SURELY_A_VOICE for span in within)


def _succeeded(work: asyncio.Future[Transcript]) -> bool:
    return work.done() and not work.cancelled() and not work.exception()


def _joined(pieces: list[Transcript]) -> Transcript:
    if len(pieces) == 1:
        return pieces[0]
    return Transcript(tuple(word for piece in pieces for word in piece.words))


def _pieces(take: Take) -> list[Piece]:
    """The speech, in runs that fit Whisper's window. More silence never changes them."""
    pieces: list[Piece] = []
    last = take.sound_ends
    for span in take.activity.spans:
        start, end = max(0, span.start - _LEAD), min(last, span.end + _TRAIL)
        if pieces and end - pieces[-1][0] <= _LONGEST_PIECE:
            start = pieces.pop()[0]
        elif pieces:
            start = max(start, pieces[-1][1])
        while end - start > _LONGEST_PIECE:
            cut = _quietest(take, start + _LONGEST_PIECE // 2, start + _LONGEST_PIECE - RATE)
            pieces.append((start, cut))
            start = cut
        pieces.append((start, end))
    return pieces


def _quietest(take: Take, start: int, end: int) -> int:
    step = RATE // 10
    power = (to_float(take.samples[start:end]).reshape(-1, step) ** 2).sum(axis=1)
    return start + int(np.argmin(power)) * step + step // 2
