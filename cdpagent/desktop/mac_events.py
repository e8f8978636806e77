"""Keys and clicks on macOS, from an event tap.

pynput's listener asks for the keyboard's layout on its own thread, which macOS can answer by
ending the process. A key's number needs no layout.
"""

import threading
from collections.abc import Callable
from typing import Any

from cdpagent.desktop.key_names import MACOS_NUMBERS

# The values of CGEventType.
_KEY_DOWN, _KEY_UP, _MODIFIERS, _WHEEL = 10, 11, 12, 22
_BUTTONS_DOWN, _BUTTONS_UP = (1, 3, 25), (2, 4, 26)
# Each side's own bit among an event's flags, from IOLLEvent.h.
_MODIFIER_BITS = {
    MACOS_NUMBERS[code]: bit
    for code, bit in {
        "ControlLeft": 0x1,
        "ShiftLeft": 0x2,
        "ShiftRight": 0x4,
        "MetaLeft": 0x8,
        "MetaRight": 0x10,
        "AltLeft": 0x20,
        "AltRight": 0x40,
        "ControlRight": 0x2000,
    }.items()
}


class EventTap(threading.Thread):
    """Started, waited for and stopped like a pynput listener."""

    def __init__(self, key: Callable[[int, bool], None], button: Callable[[bool], None]) -> None:
        super().__init__(daemon=True)
        self._key = key
        self._button = button
        self._listening = threading.Event()
        self._end: Callable[[], None] = lambda: None

    def wait(self) -> None:
        """Never returns if the system refuses the tap."""
        self._listening.wait()

    def stop(self) -> None:
        self._end()

    def report(self, kind: int, number: int, flags: int) -> None:
        if kind in (_KEY_DOWN, _KEY_UP):
            self._key(number, kind == _KEY_DOWN)
        elif kind == _MODIFIERS:
            self._key(number, bool(flags & _MODIFIER_BITS.get(number, 0)))
        if kind in (*_BUTTONS_DOWN, _WHEEL):
            self._button(True)
        if kind in (*_BUTTONS_UP, _WHEEL):
            self._button(False)

    def run(self) -> None:
        import Quartz

        def heard(_proxy: Any, kind: int, event: Any, _data: Any) -> Any:
            if kind == Quartz.kCGEventTapDisabledByTimeout:
                Quartz.CGEventTapEnable(tap, True)
            elif kind in kinds:
                number = Quartz.CGEventGetIntegerValueField(event, Quartz.kCGKeyboardEventKeycode)
                self.report(kind, number, Quartz.CGEventGetFlags(event))
            return event

        kinds = (_KEY_DOWN, _KEY_UP, _MODIFIERS, _WHEEL, *_BUTTONS_DOWN, *_BUTTONS_UP)
        tap = Quartz.CGEventTapCreate(
            Quartz.kCGSessionEventTap,
            Quartz.kCGHeadInsertEventTap,
            Quartz.kCGEventTapOptionListenOnly,
            sum(1 << kind for kind in kinds),
            heard,
            None,
        )
        if tap is None:
            return
        loop = Quartz.CFRunLoopGetCurrent()
        source = Quartz.CFMachPortCreateRunLoopSource(None, tap, 0)
        Quartz.CFRunLoopAddSource(loop, source, Quartz.kCFRunLoopDefaultMode)
        self._end = lambda: Quartz.CFRunLoopStop(loop)
        self._listening.set()
        Quartz.CFRunLoopRun()
        Quartz.CFMachPortInvalidate(tap)
