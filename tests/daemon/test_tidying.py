import asyncio

from cdpagent.core.events import EventBus, StateChanged
from cdpagent.daemon import tidying
from tests.overlay.person import eventually


async def test_memory_is_given_back_once_the_daemon_rests_and_not_while_it_works(monkeypatch):
    releases = []
    monkeypatch.setattr(tidying, "REST_S", 0)
    monkeypatch.setattr(tidying, "release_freed_memory", lambda: releases.append(state))
    bus = EventBus()
    keeper = asyncio.create_task(tidying.tidy_at_rest(bus))
    await asyncio.sleep(0)
    for state in ("idle", "listening"):
        bus.emit(StateChanged(state))
    await asyncio.sleep(0.05)
    bus.emit(StateChanged(state := "idle"))
    assert await eventually(lambda: releases) == ["idle"]
    keeper.cancel()
