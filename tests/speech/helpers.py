import asyncio
import re

import numpy as np

from cdpagent.speech.expectation import Expectation
from cdpagent.speech.stt.base import Take
from tests.pulse import silence_of, speech


def words(heard):
    text = getattr(heard, "text", heard)
    return " ".join(re.findall(r"[\w']+", text.casefold()))


def sound(*parts):
    """Strings are spoken, and numbers are seconds of silence."""
    return np.concatenate([speech(it) if isinstance(it, str) else silence_of(it) for it in parts])


async def eventually(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


class Live:
    """Sound fed to a Hearing's recognisers as a microphone would, but at the test's own pace."""

    def __init__(self, hearing, names=()):
        self.partials = []
        self.take = Take(Expectation(tuple(names)), self.partials.append)
        self.text = asyncio.ensure_future(hearing._chain.transcribe(self.take))

    async def feed(self, samples):
        for start in range(0, len(samples), 480):
            self.take.add(samples[start : start + 480])
            await asyncio.sleep(0)

    async def finish(self):
        self.take.close()
        return await self.text
