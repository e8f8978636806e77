"""`cdpagent run` as its own process, and a person who speaks to it through real audio devices."""

import json
import os
import subprocess
import sys
import threading
import time
import urllib.request
from contextlib import suppress
from http.client import HTTPException

from tests.chromium import until
from tests.overlay.person import Person
from tests.pulse import synthesise

PATIENCE_S = 60


class Daemon:
    """A context manager. `events` holds each (name, fields, time) of its public event stream."""

    def __init__(self, cdp, pulse, home, **variables):
        self.home = home
        self.events = []
        self._read_up_to = 0
        self._output = home / "output.txt"
        self._command = [sys.executable, "-m", "cdpagent", "run", "--cdp", cdp, "--no-tray"]
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not (name.startswith("CDPAGENT_") or name.endswith("_API_KEY"))
        }
        self._env = inherited | pulse.env | {"CDPAGENT_HOME": str(home), **variables}

    def __enter__(self):
        with self._output.open("w") as output:
            self.process = subprocess.Popen(
                self._command, env=self._env, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
        try:
            until(lambda: "Ready." in self.output or self.process.poll() is not None, 120)
            assert "Hold" in self.output, self.output
            self._address = json.loads((self.home / "daemon.json").read_text())
            stream = self.request("/events")
        except BaseException:
            self.__exit__()
            raise
        threading.Thread(target=self._read, args=(stream,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.process.kill()

    @property
    def output(self):
        return self._output.read_text()

    def request(self, route, body=None):
        request = urllib.request.Request(
            f"http://127.0.0.1:{self._address['port']}{route}",
            None if body is None else json.dumps(body).encode(),
            {
                "Authorization": f"Bearer {self._address['token']}",
                "Content-Type": "application/json",
            },
        )
        return urllib.request.urlopen(request, timeout=PATIENCE_S)

    def reset(self):
        self.request("/cancel", {}).close()
        until(lambda: json.load(self.request("/status"))["state"] == "idle")
        self._read_up_to = len(self.events)

    def expect(self, name, **fields):
        """The next such event after the last one expected: its fields, and its time as `at`."""
        deadline = time.monotonic() + PATIENCE_S
        while True:
            assert time.monotonic() < deadline, f"No {name} {fields} in:\n{self.output[-2000:]}"
            if self._read_up_to == len(self.events):
                time.sleep(0.002)
                continue
            kind, found, at = self.events[self._read_up_to]
            self._read_up_to += 1
            if kind == name and fields.items() <= found.items():
                return found | {"at": at}

    def expect_done(self):
        result = self.expect("task_finished")
        assert result["status"] == "done", self.output[-2000:]
        return result

    def _read(self, stream):
        with stream, suppress(OSError, HTTPException):
            for line in stream:
                field, _, value = line.decode().strip().partition(": ")
                if field == "event":
                    name = value
                elif field == "data":
                    self.events.append((name, json.loads(value), time.time()))


class Speaker(Person):
    def __init__(self, tab, daemon, pulse):
        super().__init__(tab)
        self._daemon = daemon
        self._pulse = pulse

    def hold(self):
        self.down()
        return self._daemon.expect("state", state="listening")

    def say(self, text):
        """Into the microphone, which something else has opened."""
        clip = synthesise(text, self._daemon.home / "said.wav", silence=0.2)
        self._pulse.wait_for_microphone()
        self._pulse.play(clip)

    def command(self, text):
        self.hold()
        self.say(text)
        self.up()
