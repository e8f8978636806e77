"""Gives back the memory that tasks have freed, which the process would otherwise keep for weeks."""

import asyncio

from cdpagent.audio.threads import in_background
from cdpagent.core.events import Event, EventBus, StateChanged
from cdpagent.speech.memory import release_freed_memory

REST_S = 2.0


async def tidy_at_rest(bus: EventBus) -> None:
    """Runs until cancelled. It tidies once for each rest, so an idle daemon does no work."""
    loop = asyncio.get_running_loop()
    timer: asyncio.TimerHandle | None = None

    def follow(event: Event) -> None:
        nonlocal timer
        if isinstance(event, StateChanged):
            if timer:
                timer.cancel()
            if event.state == "idle":
                timer = loop.call_later(REST_S, in_background, release_freed_memory)

    unsubscribe = bus.subscribe(follow)
    try:
        await loop.create_future()
    finally:
        unsubscribe()
        if timer:
            timer.cancel()
