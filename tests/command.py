"""cdpagent as users run it: a process of its own."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
import urllib.error
import urllib.request
from pathlib import Path

from tests.chromium import until

PROGRAM = [sys.executable, "-m", "cdpagent"]
# No sound card of the developer's is ever opened.
NO_SOUND = {"CDPAGENT_MICROPHONE": "no such device", "CDPAGENT_OUTPUT": "text"}

# A shell's background job ignores Ctrl-C. Our children would inherit that, but not a handler.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, lambda *_: None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def start(*arguments, env=None, program=PROGRAM, **options):
    options = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE, **options}
    return subprocess.Popen(
        [*program, *map(str, arguments)],
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, **(env or {})},
        **options,
    )


def finish(process):
    """Whatever the test, a traceback or a hang fails it."""
    try:
        out, err = process.communicate(timeout=120)
    finally:
        process.kill()
    assert "Traceback" not in err, err
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def cdpagent(*arguments, **options):
    return finish(start(*arguments, **options))


class Daemon:
    """`cdpagent run`, as a context manager. `lines` is all that it has printed."""

    def __init__(self, home, *arguments, env=None, stdin=subprocess.PIPE, program=PROGRAM):
        self.home = Path(home)
        self.env = {**NO_SOUND, "CDPAGENT_HOME": str(home), **(env or {})}
        self.lines = []
        self.process = start(
            "run", *arguments, env=self.env, program=program, stdin=stdin, stderr=subprocess.STDOUT
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.lines.append(line.rstrip())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._reader.join(10)
        print(*self.lines, sep="\n")
        assert self.count("Traceback") == 0

    def count(self, words):
        return sum(words in line for line in self.lines)

    def wait_for(self, words, times=1):
        until(lambda: self.count(words) >= times or self.process.poll() is not None, 90)
        assert self.count(words) >= times

    def type(self, text):
        self.process.stdin.write(text + "\n")
        self.process.stdin.flush()

    @property
    def address(self):
        return json.loads((self.home / "daemon.json").read_text())

    def open(self, route, body=None, headers=None):
        address = self.address
        request = urllib.request.Request(
            f"http://127.0.0.1:{address['port']}{route}",
            body if body is None or isinstance(body, bytes) else json.dumps(body).encode(),
            {"Authorization": f"Bearer {address['token']}", **(headers or {})},
        )
        try:
            return urllib.request.urlopen(request, timeout=90)
        except urllib.error.HTTPError as refusal:
            return refusal

    def ask(self, route, body=None, headers=None):
        """The status and the JSON of the answer."""
        with self.open(route, body, headers) as answer:
            return answer.status, json.load(answer)
