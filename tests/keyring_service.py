"""A real GNOME Keyring on a private D-Bus, in scratch folders.

Import the fixture `keyring_service`. It serves the test's own process and any that it starts.
"""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
import secretstorage
from jeepney.io.blocking import open_dbus_connection

from tests.chromium import until

# It names no folder of services, so this bus starts nothing by itself.
_BUS = """<busconfig><type>session</type><listen>unix:path={socket}</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/>
<allow own="*"/></policy></busconfig>"""


class KeyringService:
    """`env` leads a process to it."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="keyring-"))  # a socket's path must be short
        self.env = {
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.folder}/bus",
            "PYTHON_KEYRING_BACKEND": "keyring.backends.SecretService.Keyring",
        }
        self._processes = []

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        config = self.folder / "bus.conf"
        config.write_text(_BUS.format(socket=self.folder / "bus"))
        bus = self._start("dbus-daemon", "--nofork", "--print-address", f"--config-file={config}")
        assert bus.stdout.readline()
        self._daemon = self._start(
            "gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"
        )
        self._daemon.stdin.write(b"scratch")
        self._daemon.stdin.close()
        until(self._ready, 30)

    def stop(self):
        for process in reversed(self._processes):
            with process:
                process.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def contents(self):
        """Entry names and values, read past cdpagent."""
        with self._collection() as collection:
            return {
                item.get_attributes()["username"]: item.get_secret().decode()
                for item in collection.get_all_items()
            }

    def store(self, name, value):
        with self._collection() as collection:
            collection.create_item(name, {"service": "cdpagent", "username": name}, value.encode())

    def lock(self):
        with self._collection() as collection:
            collection.lock()

    @contextmanager
    def hung(self):
        self._daemon.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._daemon.send_signal(signal.SIGCONT)

    def _start(self, *command):
        scratch = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"), str(self.folder))
        process = subprocess.Popen(
            command,
            env={"PATH": os.environ["PATH"], **self.env, **scratch},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._processes.append(process)
        return process

    @contextmanager
    def _collection(self):
        with closing(open_dbus_connection(self.env["DBUS_SESSION_BUS_ADDRESS"])) as bus:
            yield secretstorage.Collection(bus)

    def _ready(self):
        try:
            with self._collection() as collection:
                return not collection.is_locked()
        except secretstorage.SecretStorageException:
            return False


@pytest.fixture
def keyring_service(home, monkeypatch):
    service = KeyringService()
    for name, value in service.env.items():
        monkeypatch.setenv(name, value)
    with service:
        yield service
