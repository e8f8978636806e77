"""What the desktop session offers. Its questions block, briefly."""

import os
import sys
from contextlib import closing
from typing import Any, Literal

from cdpagent.core.errors import CdpAgentError

# Everywhere else, the desktop is X11 or Wayland with D-Bus.
NATIVE = sys.platform in ("darwin", "win32")

_BUS_S = 0.5
_TRAY_WATCHER = "org.kde.StatusNotifierWatcher"


class Unavailable(CdpAgentError):
    """A part of the desktop that the daemon does without."""


def has_display() -> bool:
    return NATIVE or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY"))


def is_wayland() -> bool:
    return bool(os.environ.get("WAYLAND_DISPLAY")) or os.getenv("XDG_SESSION_TYPE") == "wayland"


def find_tray() -> Literal["native", "indicator", "x11"] | None:
    if NATIVE:
        return "native"
    if _TRAY_WATCHER in bus_names():
        return "indicator"
    return "x11" if _has_x11_tray() else None


def bus_names() -> list[str]:
    return ask_bus("org.freedesktop.DBus", "/org/freedesktop/DBus", "ListNames") or []


def ask_bus(
    name: str, path: str, method: str, *texts: str, interface: str = "", bus: str = "SESSION"
) -> Any:
    """None if there is no answer."""
    try:
        from jeepney import DBusAddress, MessageType, new_method_call
        from jeepney.io.blocking import open_dbus_connection

        with open_dbus_connection(bus, auth_timeout=_BUS_S) as connection:
            address = DBusAddress(path, name, interface or name)
            call = new_method_call(address, method, "s" * len(texts) or None, texts)
            reply = connection.send_and_get_reply(call, timeout=_BUS_S)
    except (ImportError, KeyError, OSError, RuntimeError, ValueError):  # all mean no usable bus
        return None
    return reply.body[0] if reply.header.message_type is MessageType.method_return else None


def _has_x11_tray() -> bool:
    try:
        from Xlib import display, error
    except ImportError:
        return False
    try:
        with closing(display.Display()) as screen:
            tray = screen.intern_atom(f"_NET_SYSTEM_TRAY_S{screen.get_default_screen()}")
            return bool(screen.get_selection_owner(tray))
    except (error.DisplayError, error.ConnectionClosedError, OSError):
        return False
