"""Puts the daemon's parts together, and takes them apart in the order that leaves pages clean."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from cdpagent.core.events import EventBus, Notice
from cdpagent.daemon.api import ControlApi
from cdpagent.daemon.api_server import serve_api
from cdpagent.daemon.attachment import Attachment
from cdpagent.daemon.conversation import Conversation
from cdpagent.daemon.guests import Guests
from cdpagent.daemon.history_recorder import Recorder
from cdpagent.daemon.instance import publish
from cdpagent.daemon.live_settings import LiveSettings
from cdpagent.daemon.pages.hosts import InDaemon
from cdpagent.daemon.pages.server import Pages
from cdpagent.planners.direct.session import Daemon
from cdpagent.storage.settings import Settings


@dataclass(frozen=True, slots=True)
class Parts:
    """What a front end works with. `/status` shows whatever it puts in `problems`."""

    talk: Conversation
    attachment: Attachment
    live: LiveSettings
    pages: Pages
    problems: dict[str, str]
    stop: Callable[[], None]


FrontEnd = Callable[[Parts], Awaitable[None]]


async def serve(
    settings: Settings, bus: EventBus, front_end: FrontEnd, *, flags: Mapping[str, object]
) -> None:
    """Runs until cancelled, with `front_end` alongside. Call it inside `only_instance`."""
    live = LiveSettings(settings, flags)
    with Recorder(bus, lambda: live.current.keep_history):
        async with Conversation(settings, bus) as talk:
            await _serve(live, bus, talk, front_end)


async def _serve(
    live: LiveSettings, bus: EventBus, talk: Conversation, front_end: FrontEnd
) -> None:
    attachment = Attachment(live.current, bus, talk)
    api = ControlApi(talk, attachment, bus)
    live.subscribe(lambda settings: talk.apply(settings, live.keys_revision))
    live.subscribe(attachment.apply)

    def notify(text: str) -> None:
        bus.emit(Notice(text))

    async def greet() -> None:
        can_hear = await talk.ready()
        await attachment.attached.wait()
        notify(_greeting(live.current, can_hear))

    async with (
        Pages(live, InDaemon(live, talk, attachment), notify) as pages,
        serve_api(
            [*api.routes(), *Guests(talk, attachment).routes(), *pages.control_routes()]
        ) as address,
    ):
        talk.daemon = Daemon(live.change, pages.open, talk.sleep)
        publish(address)
        async with asyncio.TaskGroup() as group:
            group.create_task(attachment.keep())
            group.create_task(live.watch(notify))
            group.create_task(greet())
            await front_end(Parts(talk, attachment, live, pages, api.problems, api.stop))


def _greeting(settings: Settings, can_hear: bool) -> str:
    if not can_hear:
        return "Ready. Type a command here and press Enter; Ctrl-C quits."
    key = "the backtick key (`)" if settings.talk_key == "Backquote" else settings.talk_key
    if settings.talk_mode == "toggle":
        how = f"Press {key} on any page, speak, and press it again"
    else:
        how = f"Hold {key} on any page, speak, and release"
    if settings.talk_mode == "hands_free":
        how = f'Say "{settings.wake_word}" and a command. {how}'
    return f"Ready. {how}, or type a command here. Escape cancels; Ctrl-C quits."
