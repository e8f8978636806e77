"""Joins the tray icon and the global key to a running daemon."""

import asyncio
from collections.abc import Callable

from cdpagent.audio.threads import in_background
from cdpagent.core.errors import UsageError
from cdpagent.core.events import Event, EventBus, Notice
from cdpagent.daemon.wiring import Parts
from cdpagent.desktop.global_key import GlobalKey
from cdpagent.desktop.key_names import key_name
from cdpagent.desktop.lock import is_locked
from cdpagent.desktop.session import Unavailable
from cdpagent.desktop.tray import Face, Tray, host_problem, open_tray
from cdpagent.storage.settings import Settings

NOT_WANTED = "The daemon was started with --no-tray."

_STATES = {
    "listening": "Listening",
    "processing": "Recognising speech",
    "executing": "Working",
    "speaking": "Speaking",
    "awaiting_reply": "Waiting for your reply",
}


class Desktop:
    def __init__(self, parts: Parts, bus: EventBus, quit_daemon: Callable[[], object]) -> None:
        self._parts = parts
        self._bus = bus
        self._quit = quit_daemon
        self._key = GlobalKey(
            parts.live.current, parts.talk, parts.attachment.want, self._key_changed
        )
        parts.talk.sound.hands_free.is_locked = lambda: in_background(is_locked)
        self._key_mode = "hold"  # to go back to from hands-free
        self._tray: Tray | None = None
        self._group = asyncio.TaskGroup()

    async def keep(self, *, tray: bool) -> None:
        """Runs until cancelled."""
        unsubscribe = [
            self._parts.live.subscribe(self._configure),
            self._bus.subscribe(self._follow),
        ]
        try:
            async with self._group:
                self._group.create_task(self._key.keep())
                if tray:
                    await self._keep_tray()
                else:
                    self._parts.problems["tray"] = NOT_WANTED
        finally:
            for end in unsubscribe:
                end()

    async def _keep_tray(self) -> None:
        try:
            async with open_tray() as self._tray:
                self._draw()
                if problem := await host_problem():
                    self._report("tray", problem)
                await self._tray.follow(self._chosen)
            self._report("tray", "The tray icon has gone; restart cdpagent to get it back.")
        except Unavailable as error:
            self._report("tray", str(error))
        finally:
            self._tray = None
        if self._parts.talk.paused:  # nothing else could ever resume it
            self._pause(False)

    def _chosen(self, item: str) -> None:
        match item:
            case "pause" | "resume":
                self._pause(item == "pause")
            case "hands_free":
                self._group.create_task(self._toggle_hands_free())
            case "stop":
                self._parts.stop()
            case "settings" | "history":
                self._group.create_task(self._parts.pages.open(item))
            case "quit":
                self._quit()

    async def _toggle_hands_free(self) -> None:
        mode = self._parts.live.current.talk_mode
        if mode != "hands_free":
            self._key_mode = mode
        try:
            wanted = self._key_mode if mode == "hands_free" else "hands_free"
            await self._parts.live.change("talk_mode", wanted)
        except UsageError as error:
            self._bus.emit(Notice(str(error)))

    def _pause(self, paused: bool) -> None:
        self._parts.talk.pause(paused)
        self._bus.emit(Notice("Listening is paused." if paused else "Listening has resumed."))

    def _follow(self, _: Event) -> None:
        # Later, because an event may come just ahead of the change that it tells of.
        asyncio.get_running_loop().call_soon(self._draw)

    def _configure(self, settings: Settings) -> None:
        self._key.configure(settings)
        self._draw()

    def _key_changed(self) -> None:
        self._report("global_key", self._key.problem)
        if key := self._key.heard:
            news = f"As a talk key, {key} works anywhere: in the address bar and PDFs too."
            self._bus.emit(Notice(news))
        self._draw()

    def _report(self, part: str, problem: str | None) -> None:
        if problem != self._parts.problems.pop(part, None) and problem:
            self._bus.emit(Notice(problem))
        if problem:
            self._parts.problems[part] = problem

    def _draw(self) -> None:
        if self._tray is None:
            return
        talk, settings = self._parts.talk, self._parts.live.current
        hands_free = settings.talk_mode == "hands_free"
        if talk.paused:
            resting, hint = "paused", "Paused"
        elif not self._parts.attachment.attached.is_set():
            resting, hint = "no_browser", "Waiting for the browser"
        elif talk.awake:
            resting, hint = "awake", "Awake: say a command"
        elif hands_free:
            resting, hint = "asleep", f'Asleep: say "{settings.wake_word}"'
        else:
            verb = "Press" if settings.talk_mode == "toggle" else "Hold"
            key = self._key.heard or f"{key_name(settings.talk_key)} in a page"
            resting, hint = "idle", f"{verb} {key} to talk"
        if talk.state == "idle":
            look, words = resting, hint
        else:
            look, words = talk.state, _STATES[talk.state]
        self._tray.show(Face(look, f"cdpagent: {words}", hint, talk.paused, hands_free))
