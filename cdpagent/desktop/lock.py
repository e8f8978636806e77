"""Whether the screen is locked, asked in every way that a locker may answer. It blocks, briefly."""

import os
import sys
from contextlib import closing, suppress
from pathlib import Path

from cdpagent.desktop.session import ask_bus, bus_names

_SAVERS = [
    f"org.{name}.ScreenSaver" for name in ("freedesktop", "gnome", "cinnamon", "mate", "xfce")
]
# These tell nobody, and run only while they lock. The kernel cuts a name at 15 characters.
_LOCKERS = frozenset(
    """i3lock slock xlock xsecurelock xtrlock alock physlock vlock swaylock hyprlock waylock gtklock
    kscreenlocker_g""".split()  # noqa: SIM905
)


def is_locked() -> bool:
    if sys.platform == "darwin":
        import Quartz

        return bool((Quartz.CGSessionCopyCurrentDictionary() or {}).get("CGSSessionScreenIsLocked"))
    if sys.platform == "win32":
        import ctypes

        user32, switch_desktop = ctypes.windll.user32, 0x100
        desktop = user32.OpenInputDesktop(0, False, switch_desktop)
        locked = not (desktop and user32.SwitchDesktop(desktop))
        user32.CloseDesktop(desktop)
        return locked
    return _saver_is_active() or _logind_says_so() or _locker_runs() or _x11_is_covered()


def _saver_is_active() -> bool:
    return any(
        ask_bus(name, "/" + name.replace(".", "/"), "GetActive") is True
        for name in bus_names()
        if name in _SAVERS
    )


def _logind_says_so() -> bool:
    hint = ask_bus(
        *("org.freedesktop.login1", "/org/freedesktop/login1/session/auto", "Get"),
        *("org.freedesktop.login1.Session", "LockedHint"),
        interface="org.freedesktop.DBus.Properties",
        bus="SYSTEM",
    )
    return bool(hint and hint[1])


def _locker_runs() -> bool:
    with suppress(OSError):
        for file in Path("/proc").glob("[0-9]*/comm"):
            with suppress(OSError):
                if file.read_text().strip() in _LOCKERS and file.stat().st_uid in (0, os.getuid()):
                    return True
    return False


def _x11_is_covered() -> bool:
    """Every X11 locker covers the screen with a window of its own, and grabs the keyboard."""
    try:
        from Xlib import X, display, error
    except ImportError:
        return False
    with (
        suppress(error.DisplayError, error.ConnectionClosedError, error.XError, OSError),
        closing(display.Display()) as server,
    ):
        screen = server.screen()
        for window in screen.root.query_tree().children[::-1][:20]:
            traits = window.get_attributes()
            if not (traits.override_redirect and traits.map_state == X.IsViewable):
                continue
            size = window.get_geometry()
            if size.width * size.height * 4 >= screen.width_in_pixels * screen.height_in_pixels:
                # A grab that succeeds ends with this connection.
                grab = screen.root.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, 0)
                return bool(grab == X.AlreadyGrabbed)
    return False
