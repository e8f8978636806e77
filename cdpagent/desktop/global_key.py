"""The talk key that works whatever has the keyboard: the address bar, a PDF, another program."""

import asyncio
from collections.abc import Callable
from enum import Enum, auto

from cdpagent.audio.threads import hand_over, in_background
from cdpagent.daemon.conversation import Conversation
from cdpagent.desktop import session
from cdpagent.desktop.key_names import key_name, key_number
from cdpagent.desktop.keyboard import USE_A_SHORTCUT, Keyboard, Signal
from cdpagent.desktop.session import Unavailable
from cdpagent.storage.settings import Settings

ON_WAYLAND = f"On Wayland the global key is heard in X11 windows only; {USE_A_SHORTCUT}."

_LOOK_EVERY_S = 0.25


def open_keyboard(code: str, report: Callable[[Signal], None]) -> Keyboard:
    """Blocks. Raises Unavailable."""
    if (number := key_number(code)) is None:
        raise Unavailable(f"{code} cannot be the global key on this system; choose another.")
    return Keyboard(number, report)


class _Press(Enum):
    NONE = auto()
    PENDING = auto()
    HELD = auto()
    IGNORED = auto()  # until it comes up


class GlobalKey:
    """`on_change` is called when `problem` or `heard` may have changed."""

    def __init__(
        self,
        settings: Settings,
        talk: Conversation,
        want_browser: Callable[[], None],
        on_change: Callable[[], None],
    ) -> None:
        self.problem: str | None = None
        self._settings = settings
        self._talk = talk
        self._want_browser = want_browser
        self._on_change = on_change
        self._key_changed = asyncio.Event()
        self._keyboard: Keyboard | None = None
        self._press = _Press.NONE
        self._was_listening = False
        self._hold_timer: asyncio.TimerHandle | None = None
        self._watcher: asyncio.Task[None] | None = None

    @property
    def heard(self) -> str | None:
        """The key's name, if it works everywhere."""
        return key_name(self._settings.global_key) if self._keyboard and not self.problem else None

    def configure(self, settings: Settings) -> None:
        before, self._settings = self._settings, settings
        if settings.talk_mode != before.talk_mode:
            self._withdraw()
        if settings.global_key != before.global_key:
            self._key_changed.set()

    async def keep(self) -> None:
        """Runs until cancelled."""
        while True:
            self._key_changed.clear()
            try:
                await self._open()
                self._on_change()
                await self._key_changed.wait()
            finally:
                self._close()

    async def _open(self) -> None:
        self.problem = None
        if (code := self._settings.global_key) == "none":
            return
        loop = asyncio.get_running_loop()
        try:
            self._keyboard = await in_background(
                lambda: open_keyboard(code, lambda signal: hand_over(loop, self._take, signal))
            )
        except Unavailable as error:
            self.problem = str(error)
        if self._keyboard and session.is_wayland():
            self.problem = ON_WAYLAND

    def _close(self) -> None:
        self._withdraw()
        self._forget_press()
        if self._keyboard:
            self._keyboard.close()
            self._keyboard = None

    def _take(self, signal: Signal) -> None:
        if self._keyboard is None:
            return
        if signal is Signal.OTHER:
            self._withdraw()
        elif signal is Signal.UP:
            self._up()
        elif signal is Signal.ENDED:
            self._close()
            self.problem = "The global key has lost the display; restart cdpagent."
            self._on_change()
        elif self._press is _Press.NONE:
            self._watcher = asyncio.create_task(self._watch(self._keyboard), name="global key")
            self._down(alone=signal is Signal.DOWN)

    def _down(self, *, alone: bool) -> None:
        settings, talk = self._settings, self._talk
        self._press = _Press.IGNORED
        if talk.paused or not alone:
            return
        if settings.global_key == settings.talk_key and not talk.shared_key.claim("desktop"):
            return
        self._press = _Press.PENDING
        self._was_listening = talk.state == "listening"
        if settings.talk_mode != "toggle":
            talk.key_down()
            loop = asyncio.get_running_loop()
            self._hold_timer = loop.call_later(settings.hold_ms / 1000, self._hold)

    def _hold(self) -> None:
        if self._press is _Press.PENDING:
            self._press = _Press.HELD
            self._want_browser()
            self._talk.key_held()

    def _up(self) -> None:
        if self._press is _Press.HELD:
            self._talk.key_released()
        elif self._press is _Press.PENDING and self._settings.talk_mode == "toggle":
            self._want_browser()
            self._talk.toggle()  # not before, since it might have become a shortcut
        elif self._press is _Press.PENDING:
            self._talk.key_tapped()
        self._forget_press()

    def _withdraw(self) -> None:
        if self._press is _Press.PENDING and self._hold_timer:
            self._talk.key_tapped()
        elif self._press is _Press.HELD and not self._was_listening:
            self._talk.key_withdrawn()
        if self._press is not _Press.NONE:
            self._press = _Press.IGNORED

    def _forget_press(self) -> None:
        self._press = _Press.NONE
        for pending in (self._hold_timer, self._watcher):
            if pending:
                pending.cancel()
        self._hold_timer = self._watcher = None

    async def _watch(self, keyboard: Keyboard) -> None:
        """Ends a press whose release never arrives. It runs only while the key is down."""
        # Some keyboards are never reported as down, and a real release may be just on its way.
        seen_down, misses = False, 0
        while misses < 2:
            if await in_background(keyboard.is_down):
                seen_down, misses = True, 0
            elif seen_down:
                misses += 1
            await asyncio.sleep(_LOOK_EVERY_S)
        if self._press is _Press.PENDING:
            self._withdraw()
        self._up()
