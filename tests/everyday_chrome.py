"""Chromium as people use it: in a window, with remote debugging switched on in its settings."""

import contextlib
import json
import os
import signal
import subprocess
import time

import numpy as np
from PIL import ImageGrab

from tests.chromium import FLAGS, executable, until
from tests.command import free_port


class EverydayChrome:
    """Use it as a context manager. Its prompts are answered on its screen, with the pointer."""

    def __init__(self, profile, url="about:blank"):
        self.profile = profile
        self.port = free_port()
        self._url = url

    def __enter__(self):
        self.profile.mkdir()
        switch = {"devtools": {"remote_debugging": {"user-enabled": True}}}
        (self.profile / "Local State").write_text(json.dumps(switch))
        # Chrome takes the port it had last time; without this it would take the default one.
        port_file = self.profile / "DevToolsActivePort"
        port_file.write_text(f"{self.port}\n/devtools/browser/earlier")
        with contextlib.ExitStack() as stack:
            screen = subprocess.Popen(
                ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"],
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            stack.enter_context(screen)
            stack.callback(screen.terminate)
            self._env = {**os.environ, "DISPLAY": f":{int(screen.stdout.readline())}"}
            browser = subprocess.Popen(
                [
                    executable(),
                    *FLAGS,
                    *(["--no-sandbox"] if os.geteuid() == 0 else []),
                    "--ozone-platform=x11",
                    f"--user-data-dir={self.profile}",
                    self._url,
                ],
                env=self._env,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            stack.enter_context(browser)
            stack.callback(os.killpg, browser.pid, signal.SIGKILL)
            until(lambda: "-" in port_file.read_text(), 60)
            until(lambda: self._screen()[700, 640].min() == 255, 60)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def _screen(self):
        return np.asarray(ImageGrab.grab(xdisplay=self._env["DISPLAY"])).astype(int)

    def prompting(self):
        """A prompt dims the white page behind it."""
        return self._screen()[700, 640].max() < 200

    def _buttons(self):
        """Cancel and Allow are the prompt's two filled blue buttons, side by side."""
        screen = self._screen()
        red, green, blue = screen.transpose(2, 0, 1)
        filled = (blue > 235) & (blue - red > 25) & (green > 190)
        rows, columns = np.nonzero(filled[200:600, 640:])
        if screen[700, 640].max() > 200 or len(rows) < 2000:
            return None
        y = 200 + int(np.median(rows))
        return {"Cancel": (660 + columns.min(), y), "Allow": (620 + columns.max(), y)}

    def answer(self, button):
        x, y = until(self._buttons, 60)[button]

        def click():
            command = ["xdotool", "mousemove", str(x), str(y), "click", "1"]
            subprocess.run(command, env=self._env, check=True)
            time.sleep(0.7)  # Chrome ignores clicks that come in quick succession
            return not self.prompting()

        until(click, 60)
