"""Tries each recogniser in turn on the same take."""

import asyncio
import re
from collections.abc import Callable, Sequence
from typing import Any

from cdpagent.audio.threads import unattended
from cdpagent.core.errors import CdpAgentError, UsageError
from cdpagent.core.fallback import Fallback
from cdpagent.speech.errors import SpeechError
from cdpagent.speech.stt.base import Recogniser, Take

_SOUND_LABEL = re.compile(r"\[[^\]]*\]|^\s*(\([^)]*\)|\*[^*]*\*)\W*$|[♪♫]")


class Chain:
    def __init__(self, recognisers: Sequence[Recogniser], notify: Callable[[str], None]) -> None:
        self._fallback = Fallback(recognisers, notify)

    async def warm_up(self) -> None:
        """Readies the first recogniser that loads. Those behind it cost no memory until needed."""
        await self._first(None)

    async def transcribe(self, take: Take) -> str:
        """No recogniser, and so no service, gets a take that holds no speech."""
        await take.until(lambda: take.activity.spans)
        if not take.activity.spans:
            return ""
        text = " ".join(_SOUND_LABEL.sub(" ", await self._first(take)).split())
        return text if re.search(r"\w", text) else ""

    async def aclose(self) -> None:
        for recogniser, _ in self._fallback.order():
            await recogniser.aclose()

    async def _first(self, take: Take | None) -> str:
        for recogniser, successor in self._fallback.order():
            try:
                await recogniser.warm_up()
                if take is None:
                    await recogniser.rehearse()
                    return ""
                text = await _in_time(recogniser, take)
            except CdpAgentError as error:
                self._fallback.failed(recogniser, error, successor)
                if not successor:
                    raise
            else:
                self._fallback.worked(recogniser)
                return text
        raise UsageError("The setting stt names no way to recognise speech.")


async def _in_time(recogniser: Recogniser, take: Take) -> str:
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
