"""Puts the daemon's parts together, and takes them apart in the order that leaves pages clean."""

import asyncio
from collections.abc import Awaitable, Callable

from cdpagent.config import Settings
from cdpagent.daemon.api import ControlApi
from cdpagent.daemon.api_server import serve_api
from cdpagent.daemon.attachment import Attachment
from cdpagent.daemon.conversation import Conversation
from cdpagent.daemon.instance import publish
from cdpagent.events import EventBus, Notice

FrontEnd = Callable[[Conversation, Attachment], Awaitable[None]]


async def serve(settings: Settings, bus: EventBus, front_end: FrontEnd) -> None:
    """Runs until cancelled, with `front_end` alongside. Call it inside `only_instance`."""
    async with Conversation(settings, bus) as talk:
        attachment = Attachment(settings, bus, talk)

        async def greet() -> None:
            can_hear = await talk.ready()
            await attachment.attached.wait()
            bus.emit(Notice(_greeting(settings, can_hear)))

        async with serve_api(ControlApi(talk, attachment, bus).routes()) as address:
            publish(address)
            async with asyncio.TaskGroup() as group:
                group.create_task(attachment.keep())
                group.create_task(greet())
                await front_end(talk, attachment)


def _greeting(settings: Settings, can_hear: bool) -> str:
    if not can_hear:
        return "Ready. Type a command here and press Enter; Ctrl-C quits."
    key = "the backtick key (`)" if settings.talk_key == "Backquote" else settings.talk_key
    if settings.talk_mode == "toggle":
        how = f"Press {key} on any page, speak, and press it again"
    else:
        how = f"Hold {key} on any page, speak, and release"
    return f"Ready. {how}, or type a command here. Escape cancels; Ctrl-C quits."
