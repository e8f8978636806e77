"""The tray icon, as a process of its own.

macOS wants an icon on the main thread, and GTK ends its process when the display goes. Each line
of input is a JSON object to show. The first line of output is "ready" or a problem, and each later
one names a menu item that was chosen. It ends with its input, so also if the daemon is killed.
"""

import json
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

READY = "ready"

_NEEDS_GTK = (
    "its menu needs PyGObject and AppIndicator, so install cdpagent[tray] and your system's "
    "AppIndicator package"
)


def _send(line: str) -> None:
    with suppress(OSError):
        os.write(1, f"{line}\n".encode())


def _menu(pystray: Any, hint: str, paused: bool, hands_free: bool) -> Any:
    def item(text: str, command: str) -> Any:
        return pystray.MenuItem(text, lambda: _send(command))

    return pystray.Menu(
        pystray.MenuItem(hint, None, enabled=False),
        pystray.Menu.SEPARATOR,
        item("Resume listening", "resume") if paused else item("Pause listening", "pause"),
        item("Stop", "stop"),
        pystray.Menu.SEPARATOR,
        pystray.MenuItem("Hands-free", lambda: _send("hands_free"), lambda _: hands_free),
        item("Settings", "settings"),
        item("History", "history"),
        pystray.Menu.SEPARATOR,
        item("Quit", "quit"),
    )


def _main_thread_caller() -> Callable[..., Any]:
    if sys.platform == "win32":
        return lambda function, *arguments: function(*arguments)
    if sys.platform == "darwin":
        import AppKit
        from PyObjCTools.AppHelper import callAfter

        no_dock_icon = AppKit.NSApplicationActivationPolicyAccessory
        AppKit.NSApplication.sharedApplication().setActivationPolicy_(no_dock_icon)
        return lambda *call: callAfter(*call)
    from gi.repository import GLib

    return lambda *call: GLib.idle_add(*call)


def _run(pystray: Any) -> None:
    from cdpagent.desktop.icons import draw_icon  # the daemon imports this module, but not Pillow

    icon = pystray.Icon("cdpagent")
    on_main_thread = _main_thread_caller()
    # pystray's GTK backend gives no tooltip, and no menu on a left click.
    if gtk_icon := getattr(icon, "_status_icon", None):
        gtk_icon.connect("activate", lambda _: gtk_icon.emit("popup-menu", 0, 0))
    listed: tuple[str, bool, bool] | None = None

    def show(face: dict[str, Any]) -> None:
        nonlocal listed
        icon.icon, icon.title = draw_icon(face["look"]), face["tooltip"]
        if gtk_icon:
            gtk_icon.set_tooltip_text(face["tooltip"])
        # Replacing the menu closes it, perhaps on someone who is reaching for Stop.
        if listed != (wanted := (face["hint"], face["paused"], face["hands_free"])):
            listed = wanted
            icon.menu = _menu(pystray, *wanted)
        icon.visible = True

    def follow() -> None:
        with open(0, "rb", closefd=False) as lines:
            for line in lines:
                on_main_thread(show, json.loads(line))
        on_main_thread(icon.stop)

    def begin(_: Any) -> None:
        _send(READY)
        threading.Thread(target=follow, daemon=True).start()

    icon.run(begin)


def main() -> None:
    os.environ["GDK_GL"] = "disable"  # or GTK loads 50 MB of graphics drivers
    if not find_spec("pystray"):
        return _send("it needs pystray, so install cdpagent[desktop]")
    if sys.platform not in ("darwin", "win32") and not find_spec("gi"):
        return _send(_NEEDS_GTK)
    try:
        import pystray
    except ValueError:  # PyGObject is there, but not what it is asked for
        return _send(_NEEDS_GTK)
    return _run(pystray) if pystray.Icon.HAS_MENU else _send(_NEEDS_GTK)


if __name__ == "__main__":
    try:
        main()
    finally:
        os._exit(0)  # pystray leaves a thread waiting if the icon could not start
