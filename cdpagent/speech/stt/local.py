"""On-device recognition. It decodes in the speaker's pauses, so the text is often ready early."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from cdpagent.audio.pcm import RATE, to_float
from cdpagent.audio.threads import in_background, unattended
from cdpagent.speech import models
from cdpagent.speech.lazy import Lazy
from cdpagent.speech.stt.base import Recogniser, Take

if TYPE_CHECKING:
    from cdpagent.speech.stt.whisper import Whisper

PAUSE_S = 0.2

_LEAD = int(0.3 * RATE)  # the detector notices a soft first sound late
_TRAIL = int(PAUSE_S * RATE)
_LONGEST_PIECE = 24 * RATE
_MISHEARD = {
    r"^(?:Now|Know|Noe|Noh)[.!]?$": "No.",
    r"^Know,? (?=the |that |not |thank|don't )": "No, ",
    r"^(?:Swap|Stomp)[.!]?$": "Stop.",
}

Piece = tuple[int, int]


class LocalRecogniser(Recogniser):
    name = "on-device Whisper"

    def __init__(self, model: str) -> None:
        self._model = model
        self._thread = ThreadPoolExecutor(1, "whisper")
        self._whisper = Lazy(self._load)

    async def warm_up(self) -> None:
        await self._whisper.get()

    async def rehearse(self) -> None:
        whisper = await self._whisper.get()
        await asyncio.wrap_future(self._thread.submit(whisper.rehearse))

    def patience(self, take: Take) -> float:
        return 120 + 10 * take.seconds

    async def transcribe(self, take: Take) -> str:
        whisper = await self._whisper.get()
        decodes: dict[Piece, asyncio.Future[str]] = {}

        def decode(piece: Piece) -> asyncio.Future[str]:
            sound = take.samples[slice(*piece)]
            work = self._thread.submit(
                whisper.transcribe, sound, take.hints, lambda: piece in decodes
            )
            return unattended(asyncio.wrap_future(work))

        try:
            while True:
                await take.until(lambda: take.activity.quiet_s >= PAUSE_S)
                last_round, spoken = take.closed, take.activity.spans[-1].end
                pieces = _pieces(take)
                for piece in pieces:
                    decodes[piece] = decodes.get(piece) or decode(piece)
                for stale in decodes.keys() - pieces:
                    decodes.pop(stale).cancel()
                texts = unattended(asyncio.gather(*(decodes[piece] for piece in pieces)))
                if last_round:
                    return _text(take, await texts)
                texts.add_done_callback(lambda done: _show(take, done))
                await _more_speech(take, spoken)
                if take.activity.spans[-1].end != spoken and not decodes[pieces[-1]].done():
                    decodes.pop(pieces[-1]).cancel()  # free the processor for the real thing
        finally:
            while decodes:
                decodes.popitem()[1].cancel()

    async def _load(self) -> "Whisper":
        folder = await in_background(lambda: models.whisper_folder(self._model))
        return await asyncio.wrap_future(self._thread.submit(_start, folder))


def _start(folder: Path) -> "Whisper":
    from cdpagent.speech.stt.whisper import Whisper

    return Whisper(folder)


async def _more_speech(take: Take, spoken: int) -> None:
    await take.until(lambda: take.activity.spans[-1].end != spoken)


def _show(take: Take, texts: asyncio.Future[list[str]]) -> None:
    if not texts.cancelled() and not texts.exception():
        take.partial(_text(take, texts.result()))


def _text(take: Take, texts: list[str]) -> str:
    """With no context Whisper mishears the words that stop the agent. It never gains a yes."""
    text = " ".join(filter(None, texts))
    if text.casefold().rstrip(".!") in map(str.casefold, take.hints):
        return text  # the page has a control of that name
    for misheard, meant in _MISHEARD.items():
        text = re.sub(misheard, meant, text)
    return text


def _pieces(take: Take) -> list[Piece]:
    """The speech, in runs that fit Whisper's window. More silence never changes them."""
    pieces: list[Piece] = []
    for span in take.activity.spans:
        start, end = max(0, span.start - _LEAD), min(take.length, span.end + _TRAIL)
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
