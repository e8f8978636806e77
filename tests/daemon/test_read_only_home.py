"""Root may write anywhere, so here it gives up that power."""

import os
import signal

from tests.command import PROGRAM, Daemon, cdpagent

AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0) + PROGRAM


def test_commands_and_quitting_work_once_the_home_is_read_only(home, chromium, tab, show):
    show("<label><input type=checkbox id=lamp>Lamp</label>")
    with Daemon(home, "--no-tray", "--cdp", chromium.url, program=AS_A_USER) as daemon:
        daemon.wait_for("Ready.")
        for path in (*home.iterdir(), home):
            path.chmod(path.stat().st_mode & 0o555)
        try:
            assert cdpagent("stop", program=AS_A_USER).returncode == 0
            assert cdpagent("do", "check Lamp", program=AS_A_USER).returncode == 0
            assert tab.js("lamp.checked")
            daemon.wait_for("not in the history")
            daemon.process.send_signal(signal.SIGTERM)
            assert daemon.process.wait(30) == 0
        finally:
            home.chmod(0o700)
