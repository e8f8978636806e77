"""`cdpagent transcribe`, and the words for `do --audio`."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing
from pathlib import Path

from cdpagent.audio.errors import AudioError
from cdpagent.cli.interrupt import run_interruptibly
from cdpagent.cli.output import complain, show
from cdpagent.conversation.expecting import expected_now
from cdpagent.core.transcript import Transcript
from cdpagent.speech.errors import NotEnglish
from cdpagent.speech.hearing import Hearing
from cdpagent.storage.settings import Settings, load_settings


def transcribe_one(settings: Settings, file: Path) -> Transcript:
    async def work() -> Transcript:
        async with aclosing(Hearing(settings, complain)) as hearing:
            return await hearing.transcribe_file(file, await asyncio.to_thread(expected_now))

    return run_interruptibly(work())


def print_transcripts(files: Sequence[Path]) -> int:
    """Returns the exit status. A bad file keeps its line, so lines and files still pair up."""
    settings = load_settings()

    async def work() -> int:
        status = 0
        async with aclosing(Hearing(settings, complain)) as hearing:
            for file in files:
                try:
                    words = (await hearing.transcribe_file(file)).text
                except (AudioError, NotEnglish) as error:
                    complain(str(error))
                    words, status = "", error.exit_status
                show(" ".join(words.split()))
        return status

    return run_interruptibly(work())
