"""A desktop of the tests' own: an X server, a session bus, a tray, and hands to work them."""

import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab
from Xlib import X, display, error

from cdpagent.desktop.icons import LOOKS, draw_icon
from tests.chromium import until

ICON = 32
TRAY_BOX = (1279 - ICON, 0, 1279, ICON)  # trayer leaves a pixel
PANEL = "#303030"
MENU = ("hint", "pause", "stop", "hands_free", "settings", "history", "quit")
RIGHT_CTRL, BACKTICK = "105", "49"  # by name, xdotool would add other keys

# It names no folder of services, so this bus starts nothing by itself.
_BUS = """<busconfig><type>session</type><listen>unix:path={socket}</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/>
<allow own="*"/></policy></busconfig>"""


class Screen:
    """A context manager. `env` leads a process to it."""

    def __enter__(self):
        with ExitStack() as stack:
            folder = Path(tempfile.mkdtemp(prefix="screen-"))  # a socket's path must be short
            stack.callback(shutil.rmtree, folder, ignore_errors=True)
            (folder / "bus.conf").write_text(_BUS.format(socket=folder / "bus"))
            self.env = {"NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "memory"}
            options = ("-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset")
            self.server = stack.enter_context(self._running("Xvfb", "-displayfd", "1", *options))
            options = ("--nofork", "--print-address", f"--config-file={folder}/bus.conf")
            bus = stack.enter_context(self._running("dbus-daemon", *options))
            self.env["DISPLAY"] = f":{int(self.server.stdout.readline())}"
            self.env["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    @contextmanager
    def _running(self, *command):
        with subprocess.Popen(
            command,
            env=os.environ | self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as process:
            try:
                yield process
            finally:
                process.terminate()

    @contextmanager
    def tray(self):
        place = f"--edge top --align right --widthtype request --height {ICON}"
        colour = f"--transparent true --alpha 0 --tint 0x{PANEL[1:]}"
        with self._running("trayer", *place.split(), *colour.split()):
            with self._connected() as x:
                until(lambda: x.get_selection_owner(x.intern_atom("_NET_SYSTEM_TRAY_S0")))
            yield

    def _connected(self):
        return closing(display.Display(self.env["DISPLAY"]))

    def do(self, *words):
        """Real input, in xdotool's words."""
        command = ["xdotool", *" ".join(map(str, words)).split()]
        subprocess.run(command, env=os.environ | self.env, check=True, timeout=30)

    def picture(self, box=None):
        return ImageGrab.grab(box, xdisplay=self.env["DISPLAY"])

    def icon(self):
        """Which of the icons the tray shows, if any."""
        shown = np.asarray(self.picture(TRAY_BOX), float)

        def difference(look):
            panel = Image.new("RGBA", (ICON, ICON), PANEL)
            panel.alpha_composite(draw_icon(look).resize((ICON, ICON), Image.BILINEAR))
            return np.abs(np.asarray(panel.convert("RGB"), float) - shown).mean()

        best = min(LOOKS, key=difference)
        return best if difference(best) < 12 else None

    def open_menu(self):
        """The menu's left, top, width and height."""
        self.do("mousemove", TRAY_BOX[0] + ICON // 2, ICON // 2, "click 1")
        return until(self._menu)

    def choose(self, item):
        self.open_menu()
        # The first line is disabled, so the first Down reaches the second.
        self.do("key", *["Down"] * MENU.index(item), "Return")
        until(lambda: not self._menu())

    def _menu(self):
        with self._connected() as x:
            kind, menu = map(
                x.intern_atom, ("_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_POPUP_MENU")
            )
            for window in x.screen().root.query_tree().children:
                try:
                    kinds = window.get_full_property(kind, X.AnyPropertyType)
                    if kinds and menu in kinds.value and window.get_attributes().map_state:
                        box = window.get_geometry()
                        return box.x, box.y, box.width, box.height
                except (error.BadWindow, error.BadDrawable):
                    continue
        return None
