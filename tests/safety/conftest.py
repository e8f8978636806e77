import pytest

from cdpagent.agent.runner import open_runner
from cdpagent.core.events import EventBus
from cdpagent.storage.settings import load_settings


@pytest.fixture
async def runner(chromium, tab):
    """It keeps what it announces in `events`."""
    bus = EventBus()
    async with open_runner(load_settings(cdp=chromium.url), bus) as runner:
        runner.events = []
        bus.subscribe(runner.events.append)
        yield runner
