"""What a long-running daemon keeps of the pages that it has seen."""

import tracemalloc

from cdpagent.agent.runner import open_runner
from cdpagent.core.events import EventBus
from cdpagent.language.en.normalize import words
from cdpagent.storage.settings import load_settings
from tests.overlay.person import eventually


async def test_a_tab_that_the_user_has_left_keeps_no_references(chromium, show, tab):
    show("<button>Go</button>")
    async with open_runner(load_settings(cdp=chromium.url), EventBus()) as runner:
        await runner.observe()
        page = runner._pages._pages[tab.id]
        assert page._targets
        chromium.new_tab().close()
        await eventually(lambda: not page._targets)


def test_the_words_of_old_pages_are_forgotten():
    words.cache_clear()
    tracemalloc.start()
    try:
        for number in range(15_000):
            words(f"Harbour committee meeting number {number}")
        kept = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert kept < 6_000_000
