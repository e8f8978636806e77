"""Watches the whole keyboard for one key. Which other keys were pressed never leaves this file."""

import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from functools import cache
from typing import Any

from cdpagent.desktop import session
from cdpagent.desktop.lock import is_locked
from cdpagent.desktop.mac_events import EventTap
from cdpagent.desktop.session import Unavailable

USE_A_SHORTCUT = "bind a desktop shortcut to `cdpagent talk toggle`"

_START_S = 5.0
_TRUSTED_S = 1.0

_one_question_at_a_time = threading.Lock()


class Signal(Enum):
    DOWN = auto()  # again for each auto-repeat
    DOWN_IN_VAIN = auto()  # with another key or a button, or behind the lock screen
    UP = auto()
    OTHER = auto()  # any other key, a click or the wheel
    ENDED = auto()


class Keyboard:
    """Its methods block. `report` is called from its own threads. Raises Unavailable."""

    def __init__(self, number: int, report: Callable[[Signal], None]) -> None:
        self._number = number
        self._report = report
        self._others_down: dict[int, float] = {}  # each only for as long as it is down
        self._button_down = False
        self._locked = (False, 0.0)
        if not session.has_display():
            raise Unavailable("The global key is off, as there is no display.")
        try:
            self._listeners = self._make_listeners()
        except ModuleNotFoundError:
            raise Unavailable("The global key needs pynput: install cdpagent[desktop].") from None
        except ImportError:  # how pynput reports a display that it cannot use
            raise Unavailable(
                f"The global key cannot reach an X11 display; {USE_A_SHORTCUT}."
            ) from None
        ready = threading.Thread(target=self._start, daemon=True)
        ready.start()
        ready.join(_START_S)
        if ready.is_alive():
            self.close()
            raise Unavailable(f"The global key cannot watch this keyboard; {USE_A_SHORTCUT}.")

    def close(self) -> None:
        self._report = lambda _: None
        for listener in self._listeners:
            # pynput's stop can wait for ever on a listener that never started.
            threading.Thread(target=listener.stop, daemon=True).start()

    def is_down(self) -> bool:
        """Asks the system, and so does not depend on having seen every event."""
        return _is_down(self._number)

    def _start(self) -> None:
        for listener in self._listeners:
            listener.start()
            listener.wait()

    def _key(self, number: int, down: bool) -> None:
        if number == self._number:
            self._report(self._kind_of_press() if down else Signal.UP)
        elif down:
            self._others_down[number] = time.monotonic()
            self._report(Signal.OTHER)
        else:
            self._others_down.pop(number, None)

    def _button(self, down: bool) -> None:
        self._button_down = down
        if down:
            self._report(Signal.OTHER)

    def _kind_of_press(self) -> Signal:
        now = time.monotonic()
        # A key whose release was missed must not make a shortcut of every later press.
        self._others_down = {
            number: since
            for number, since in self._others_down.items()
            if now - since < _TRUSTED_S or _is_down(number)
        }
        if now - self._locked[1] > _TRUSTED_S:
            self._locked = (not session.NATIVE and is_locked(), now)
        in_vain = self._others_down or self._button_down or self._locked[0]
        return Signal.DOWN_IN_VAIN if in_vain else Signal.DOWN

    def _make_listeners(self) -> list[Any]:
        if sys.platform == "darwin":
            _require_permission()
            return [EventTap(self._key, self._button)]
        from pynput import keyboard, mouse

        if not session.NATIVE:
            return [self._x11_listener(keyboard.Listener)]

        def moved(key: Any, down: bool) -> None:
            number = getattr(getattr(key, "value", key), "vk", None)
            self._key(-1 if number is None else number, down)

        def is_real(_: int, event: Any) -> bool:
            return bool(event.scanCode != 0x21D)  # the Left Ctrl that Windows adds to AltGr

        return [
            keyboard.Listener(
                on_press=lambda key: moved(key, True),
                on_release=lambda key: moved(key, False),
                win32_event_filter=is_real,
            ),
            mouse.Listener(
                on_click=lambda _x, _y, _button, down: self._button(down),
                on_scroll=lambda: self._report(Signal.OTHER),
            ),
        ]

    def _x11_listener(self, base: Any) -> Any:
        """pynput's own callbacks name keys by layout, and would wake for every pointer move."""
        from Xlib import X, error

        owner = self

        class Listener(base):  # type: ignore[misc]
            _EVENTS = (X.KeyPress, X.ButtonRelease)  # a range

            def _handle_message(self, _display: Any, event: Any, _injected: bool) -> None:
                if event.type in (X.KeyPress, X.KeyRelease):
                    owner._key(event.detail, event.type == X.KeyPress)
                else:  # a notch of the wheel is a button too
                    owner._button(event.type == X.ButtonPress)

            def _stop_platform(self) -> None:
                """It ends at the next event. pynput's way raises if the display has gone."""

            def run(self) -> None:
                # AttributeError: the server has no RECORD extension.
                with suppress(error.ConnectionClosedError, error.DisplayError, AttributeError):
                    super().run()
                owner._report(Signal.ENDED)

        return Listener()


def _require_permission() -> None:
    import HIServices

    if not HIServices.AXIsProcessTrusted():
        raise Unavailable(
            "The global key needs permission: in System Settings, Privacy & Security, allow your "
            "terminal (or Python, for the service) under Accessibility and Input Monitoring, "
            "then restart cdpagent."
        )


def _is_down(number: int) -> bool:
    if sys.platform == "win32":
        import ctypes

        return bool(ctypes.windll.user32.GetAsyncKeyState(number) & 0x8000)
    if sys.platform == "darwin":
        import Quartz

        state = Quartz.kCGEventSourceStateCombinedSessionState
        return number >= 0 and bool(Quartz.CGEventSourceKeyState(state, number))
    from Xlib import error

    try:
        with _one_question_at_a_time:
            keys = _x11_display(os.environ["DISPLAY"]).query_keymap()
    except (error.DisplayError, error.ConnectionClosedError, OSError):
        return False
    return bool(keys[number // 8] >> number % 8 & 1)


@cache
def _x11_display(name: str) -> Any:
    from Xlib import display

    return display.Display(name)
