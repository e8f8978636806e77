"""Runs one command with no model, and notes each question that it asks."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import cdpagent
from cdpagent.agent.runner import open_runner
from cdpagent.core.events import Asked, EventBus
from cdpagent.core.results import Question, Result
from cdpagent.storage.settings import load_settings
from tests.chromium import Chromium
from tests.site import Site


@contextmanager
def browser_on(pages: Path) -> Iterator[tuple[Chromium, Site]]:
    """With an empty home: no model, no saved detail and no stored permission."""
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        Site(pages) as site,
        Chromium(Path(folder)) as chromium,
    ):
        for name in [name for name in os.environ if name.startswith("CDPAGENT_")]:
            del os.environ[name]
        os.environ.update(CDPAGENT_HOME=f"{folder}/home", CDPAGENT_SEARCH_URL=site.url + "?{query}")
        yield chromium, site


async def command(
    chromium: Chromium, words: str, *, replies: Sequence[str] = (), consent: bool = False
) -> tuple[Result, list[Question]]:
    """`consent` answers the gate. Only `replies` answer a question about what was meant."""
    asked: list[Question] = []
    bus = EventBus()
    bus.subscribe(lambda event: isinstance(event, Asked) and asked.append(event.question))
    async with open_runner(load_settings(cdp=chromium.url), bus) as runner:
        return await cdpagent.Agent(runner).do(words, replies=replies, yes=consent), asked
