"""The daemon's side of the talk key and the bubble."""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Protocol, Self

from cdpagent.cdp.connection import Connection, Json
from cdpagent.overlay.front_tabs import Frame, FrontTabs, Page
from cdpagent.overlay.scene import Scene
from cdpagent.overlay.script import script
from cdpagent.overlay.shared_key import SharedKey
from cdpagent.storage.settings import Settings

_GOODBYE_S = 0.5
_LEVEL_EVERY_S = 0.05
_IN_USE_S = 2.0  # a page that shows the bubble reports every second


class Controls(Protocol):
    """What the user can do in a page. None of these may block."""

    def key_down(self) -> None: ...
    def key_tapped(self) -> None: ...
    def key_held(self) -> None: ...
    def key_released(self) -> None: ...
    def key_lost(self) -> None: ...
    def toggle(self) -> None: ...
    def stop(self) -> None: ...
    def dismiss(self) -> None: ...
    def submit(self, text: str) -> None: ...
    def choose(self, question_number: int, option: str) -> None: ...


class Overlay:
    """An async context manager. `is_own_key` says whether the agent just pressed that key."""

    def __init__(
        self,
        connection: Connection,
        settings: Settings,
        controls: Controls,
        is_own_key: Callable[[str], bool],
        shared_key: SharedKey | None = None,
    ) -> None:
        self._talk_key = settings.talk_key
        self._controls = controls
        self._is_own_key = is_own_key
        self._shared_key = shared_key or SharedKey()
        self._paused = False
        # A name of its own, so that it never meets the script that a killed daemon left behind.
        world = f"cdpagent_overlay_{secrets.token_hex(4)}"
        self._tabs = FrontTabs(
            connection,
            world,
            script(settings, world),
            on_message=self._receive,
            on_ready=self._page_ready,
            on_blocked=self._page_blocked,
            on_gone=self._page_gone,
        )
        self._page: Page | None = None  # where the user is
        self._focus: Frame | None = None
        self._press: tuple[Frame, str] | None = None
        self._own_presses: deque[str] = deque(maxlen=20)
        self._counted_presses: deque[str] = deque(maxlen=20)
        self._release_due = False  # of a key that went down in another document
        self._scene: Scene | None = None
        self._take_escape = False
        self._place: Json | None = None
        self._used_at = 0.0
        self._redraw: asyncio.Handle | None = None
        self._level_at = 0.0
        self._level_call: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        try:
            await self._tabs.start()
        except BaseException:
            await self._tabs.close()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        frames = self._known_frames()
        self._page = self._focus = self._press = None
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(_GOODBYE_S):
                    await asyncio.gather(*(frame.tell(goodbye=True) for frame in frames))
        finally:
            await self._tabs.close()

    @property
    def in_use(self) -> bool:
        """The pointer or the keyboard is in the bubble."""
        return time.monotonic() - self._used_at < _IN_USE_S

    def show(self, scene: Scene | None, *, take_escape: bool = False) -> None:
        """Draw this, or nothing. With `take_escape`, Escape is kept from the page."""
        if (scene, take_escape) == (self._scene, self._take_escape):
            return
        if take_escape != self._take_escape and self._focus:
            self._tabs.spawn(self._focus.tell(takeEscape=take_escape))
        self._scene, self._take_escape = scene, take_escape
        if scene is None:
            self._place = None
        # One input changes the scene several times over, and each drawing costs the page time.
        self._redraw = self._redraw or asyncio.get_running_loop().call_soon(self._draw)

    def pause_key(self, paused: bool) -> None:
        """A paused key is the page's. Frames not told here find out when they next report."""
        if paused != self._paused:
            self._paused = paused
            self._press, self._release_due = None, False
            for frame in self._known_frames():
                self._tabs.spawn(frame.tell(paused=paused))

    def show_level(self, level: float) -> None:
        """The microphone's loudness, from 0 to 1. A slow page just misses some."""
        due = time.monotonic() - self._level_at >= _LEVEL_EVERY_S
        if due and (self._level_call is None or self._level_call.done()):
            self._level_at = time.monotonic()
            self._level_call = self._tell_top(level=round(level, 3))

    def focus_box(self) -> None:
        self._draw()
        self._tell_top(focusBox=True)

    def follow(self, tab: str) -> None:
        """Move the bubble to this tab, if it is in front in its window."""
        for page in self._tabs.pages.values():
            if page.id == tab:
                self._move_to(page)

    def _known_frames(self) -> set[Frame]:
        frames = (self._focus, *(page.top for page in self._tabs.pages.values()))
        return {frame for frame in frames if frame}

    def _tell_top(self, **message: object) -> asyncio.Task[None] | None:
        top = self._page and self._page.top
        return self._tabs.spawn(top.tell(paused=self._paused, **message)) if top else None

    def _draw(self) -> None:
        self._redraw = None
        scene = self._scene and asdict(self._scene)
        self._tell_top(scene=scene, place=self._place, takeEscape=self._take_escape)

    def _move_to(self, page: Page) -> None:
        if page is not self._page:
            self._tell_top(scene=None, takeEscape=False)
            self._page = page
            self._draw()

    def _page_ready(self, page: Page, arrived: bool) -> None:
        if self._press and self._press[0].page is page and self._press[0] != page.top:
            self._lose_key()
        if page is self._page:
            self._draw()
        elif arrived or self._page is None:
            self._move_to(page)
        elif page.top:
            self._tabs.spawn(page.top.tell(scene=None, paused=self._paused))

    def _page_blocked(self, page: Page) -> None:
        if self._press and self._press[0].page is page:
            self._lose_key()

    def _page_gone(self, page: Page) -> None:
        self._page_blocked(page)
        if self._focus and self._focus.page is page:
            self._focus = None
        if page is self._page:
            self._page = next(reversed(self._tabs.pages.values()), None)
            self._draw()

    def _lose_key(self) -> None:
        self._press, self._release_due = None, True
        self._controls.key_lost()

    def _receive(self, frame: Frame, message: Json) -> None:
        kind = message["kind"]
        answer: Json = {}
        if kind in ("focus", "down", "toggle"):
            self._focus = frame
        if kind in ("down", "toggle"):
            answer = {"press": message["press"], "own": not self._key_down(frame, message)}
        elif kind in ("held", "tapped", "released", "lost"):
            self._key_moved(kind, message.get("press"))
        elif kind == "focus":
            self._move_to(frame.page)
        elif kind in ("away", "shown"):
            self._tabs.look_again()
            if kind == "shown" and frame.page is self._page:
                self._draw()
        elif kind == "escape":
            if not self._is_own_key("Escape"):
                self._controls.stop()
        else:
            self._bubble_used(message)
        self._tabs.spawn(frame.tell(takeEscape=self._take_escape, paused=self._paused, **answer))

    def _key_down(self, frame: Frame, message: Json) -> bool:
        """Whether the press is the user's. The page repeats it until it has an answer."""
        if self._paused:
            return False
        if self._press == (frame, message["press"]) or message["press"] in self._counted_presses:
            return True
        if message["press"] in self._own_presses or self._is_own_key(self._talk_key):
            self._own_presses.append(message["press"])
            return False
        self._move_to(frame.page)
        if not self._shared_key.claim("page"):
            self._counted_presses.append(message["press"])
        elif message["kind"] == "toggle":
            self._counted_presses.append(message["press"])
            self._controls.toggle()
        else:
            self._press = (frame, message["press"])
            self._controls.key_down()
        return True

    def _key_moved(self, kind: str, press: str | None) -> None:
        ours = press in (self._press[1], None) if self._press else self._release_due and not press
        if not ours:
            return
        if kind == "held":
            self._controls.key_held()
        elif kind == "lost":
            self._lose_key()
        else:
            self._press, self._release_due = None, False
            (self._controls.key_tapped if kind == "tapped" else self._controls.key_released)()

    def _bubble_used(self, message: Json) -> None:
        match message:
            case {"kind": "stop"}:
                self._controls.stop()
            case {"kind": "dismiss"}:
                self._controls.dismiss()
            case {"kind": "text", "text": str(text)}:
                self._controls.submit(text)
            case {"kind": "option", "number": int(number), "option": str(option)}:
                self._controls.choose(number, option)
            case {"kind": "placed", "place": dict(place)} if self._scene:
                self._place = place
            case {"kind": "ping", "inUse": True}:
                self._used_at = time.monotonic()
