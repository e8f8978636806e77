"""Tries each recogniser in turn on the same take."""

import asyncio
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from cdpagent.audio.threads import unattended
from cdpagent.core.errors import CdpAgentError, UsageError
from cdpagent.core.fallback import Fallback
from cdpagent.core.transcript import SURE, Transcript
from cdpagent.speech.errors import NotEnglish, SpeechError
from cdpagent.speech.expectation import Expectation
from cdpagent.speech.sound_alikes import sound_alikes
from cdpagent.speech.stt.base import Recogniser, Take

_SOUND_LABEL = re.compile(r"\[[^\]]*\]|^\s*(\([^)]*\)|\*[^*]*\*)\W*$|[♪♫]")


class Chain:
    def __init__(self, recognisers: Sequence[Recogniser], notify: Callable[[str], None]) -> None:
        self._fallback = Fallback(recognisers, notify)

    async def warm_up(self) -> None:
        """Readies the first recogniser that loads. Those behind it cost no memory until needed."""
        await self._first(None)

    async def transcribe(self, take: Take) -> Transcript:
        """No recogniser, and so no service, gets a take that holds no speech."""
        await take.until(lambda: take.activity.spans)
        if not take.activity.spans:
            return Transcript()
        heard = _without_labels(await self._first(take))
        if heard.doubtful and not heard.alternatives:
            return await asyncio.to_thread(_with_sound_alikes, heard, take.expectation)
        return heard

    async def aclose(self) -> None:
        for recogniser, _ in self._fallback.order():
            await recogniser.aclose()

    async def _first(self, take: Take | None) -> Transcript:
        for recogniser, successor in self._fallback.order():
            try:
                await recogniser.warm_up()
                if take is None:
                    await recogniser.rehearse()
                    return Transcript()
                heard = await _in_time(recogniser, take)
            except NotEnglish:
                raise  # no fault of the recogniser
            except CdpAgentError as error:
                self._fallback.failed(recogniser, error, successor)
                if not successor:
                    raise
            else:
                self._fallback.worked(recogniser)
                return heard
        raise UsageError("The setting stt names no way to recognise speech.")


def _without_labels(heard: Transcript) -> Transcript:
    """Recognisers describe a sound that is no speech: "[music]", "(coughs)"."""
    blanked = _SOUND_LABEL.sub(lambda label: re.sub(r"\S", "\0", label[0]), heard.text)
    texts = (text.replace("\0", "") for text in blanked.split())
    words = [
        replace(word, text=text) for word, text in zip(heard.words, texts, strict=True) if text
    ]
    return replace(heard, words=tuple(words)) if re.search(r"\w", blanked) else Transcript()


def _with_sound_alikes(heard: Transcript, expected: Expectation) -> Transcript:
    """A service is not told what is expected, and cannot be asked to score it afterwards."""
    phrases = (*(reply[-1] for reply in expected.replies), *expected.names, *expected.commands)
    found = sound_alikes(heard.words, phrases, below=SURE, most=3)
    others = (Transcript(one.apply(heard.words, 0.0)) for one in found)
    return replace(heard, alternatives=tuple(others))


async def _in_time(recogniser: Recogniser, take: Take) -> Transcript:
    work = unattended(asyncio.ensure_future(recogniser.transcribe(take)))
    closing = asyncio.ensure_future(take.until())
    try:
        either: list[asyncio.Future[Any]] = [work, closing]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.wait([work], timeout=recogniser.patience(take))
        if not work.done():
            raise SpeechError(f"{recogniser.name} did not answer in time.")
        return work.result()
    finally:
        work.cancel()
        closing.cancel()
