"""The tests and benchmarks run from a developer's desktop too."""

import os
import subprocess
import sys

from tests.chromium import until
from tests.desktop.screen import Screen
from tests.pulse import Pulse


def names_on(bus):
    program = "from cdpagent.desktop import session; print(*session.bus_names())"
    env = os.environ | {"DBUS_SESSION_BUS_ADDRESS": bus}
    return subprocess.check_output([sys.executable, "-c", program], env=env, text=True, timeout=30)


def test_the_private_sound_server_starts_beside_the_desktops_own(tmp_path, monkeypatch):
    with Screen() as desktop:
        bus = desktop.env["DBUS_SESSION_BUS_ADDRESS"]
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus)
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", "-L", "module-null-sink"]
        env = os.environ | dict.fromkeys(("HOME", "PULSE_RUNTIME_PATH"), str(tmp_path))
        with subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL) as theirs:
            try:
                until(lambda: "org.PulseAudio1" in names_on(bus))
                with Pulse() as ours:
                    assert not ours.microphone_open()
            finally:
                theirs.terminate()
