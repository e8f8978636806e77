"""The daemon as a process of its own, on a desktop with a tray, a microphone and a speaker."""

import json
import logging
import os
import queue
import re
import signal
import socket
import sys
import tempfile
import threading
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from http.client import HTTPException
from pathlib import Path

import numpy as np
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from benchmarks.latency import serving
from benchmarks.soak.browser import Browser
from benchmarks.soak.site import Site
from cdpagent.audio.pcm import RATE, to_wav
from tests import command
from tests.chromium import until
from tests.desktop.screen import Screen
from tests.model.reader import replies, section, snapshot
from tests.pulse import Pulse, speech, synthesise
from tests.standins.deepgram import Deepgram
from tests.standins.elevenlabs import ElevenLabs

DEADLINE_S = 30
ERRAND = "Sort out the {} business for me, would you"  # no direct command begins like this


class Daemon(command.Daemon):
    def __init__(self, home, env):
        super().__init__(home, env=env, program=[sys.executable, "-m", "benchmarks.soak.launcher"])
        self.pid = self.process.pid
        self.tasks_started = 0
        self.last_heard = ""
        self._events = queue.SimpleQueue()

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    @property
    def status(self):
        return self.ask("/status")[1]

    @property
    def can_hear(self):
        return self.count("Hold the") > 0

    @contextmanager
    def mcp_client(self):
        """The official one, with `cdpagent mcp` as its server. It gives `call_tool`."""
        program, *arguments = command.PROGRAM
        env = {**os.environ, "CDPAGENT_HOME": str(self.home)}
        server = StdioServerParameters(command=program, args=[*arguments, "mcp"], env=env)
        with (
            start_blocking_portal() as portal,
            portal.wrap_async_context_manager(Client(server)) as client,
        ):
            self.call_tool = partial(portal.call, client.call_tool)
            yield

    def rest(self):
        self.ask("/cancel", {})
        until(lambda: self.status["state"] == "idle", DEADLINE_S)

    def census(self):
        file = self.home / "census.json"
        file.unlink(missing_ok=True)
        self.process.send_signal(signal.SIGUSR1)
        until(file.exists, DEADLINE_S)
        return json.loads(file.read_text())

    def follow_events(self):
        def read(stream):
            with stream, suppress(OSError, HTTPException):
                for line in stream:
                    field, _, value = line.decode().strip().partition(": ")
                    if field == "event":
                        name = value
                    elif field == "data":
                        self.tasks_started += name == "task_started"
                        if name == "heard":
                            self.last_heard = json.loads(value)["text"]
                        self._events.put((name, json.loads(value)))

        threading.Thread(target=read, args=(self.open("/events"),), daemon=True).start()

    def forget_events(self):
        while not self._events.empty():
            self._events.get()

    def next_event(self, *names):
        """Raises queue.Empty if the daemon falls silent."""
        while (event := self._events.get(timeout=DEADLINE_S))[0] not in names:
            pass
        return event

    @contextmanager
    def slow_reader(self):
        """Reads /events at 20 bytes a second, through the least buffer that the system allows."""
        address, stop = self.address, threading.Event()

        def read():
            with suppress(OSError):
                while not stop.wait(1) and reader.recv(20):
                    pass

        with socket.socket() as reader:
            reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
            reader.connect(("127.0.0.1", address["port"]))
            reader.sendall(
                f"GET /events HTTP/1.1\r\nHost: 127.0.0.1:{address['port']}\r\n"
                f"Authorization: Bearer {address['token']}\r\n\r\n".encode()
            )
            assert reader.recv(12).endswith(b" 200")
            threading.Thread(target=read, daemon=True).start()
            try:
                yield
            finally:
                stop.set()


class Rig:
    """All that surrounds the daemon. None of it is the developer's own."""

    def __init__(self, stack, tab_count):
        for name in list(os.environ):
            if name.startswith(("CDPAGENT_", "AWS_", "WAYLAND_", "XDG_SESSION_")) or (
                name.endswith("_API_KEY")
            ):
                del os.environ[name]
        # The stand-in voice logs each sentence that the next command cuts off.
        logging.getLogger("aiohttp.server").disabled = True
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.pulse = stack.enter_context(Pulse())
        self.screen = stack.enter_context(Screen())
        stack.enter_context(self.screen.tray())
        self.site = stack.enter_context(Site())
        self.deepgram = stack.enter_context(serving(Deepgram()))
        self.elevenlabs = stack.enter_context(serving(ElevenLabs()))
        self._closed_port = stack.enter_context(socket.socket())
        self._closed_port.bind(("127.0.0.1", 0))
        self.home = self.folder / "home"
        self.browser = stack.enter_context(Browser(self.home / "browser", self.site, tab_count))

    @property
    def cloud_speech(self):
        return {
            "CDPAGENT_STT": "deepgram",
            "CDPAGENT_TTS": "elevenlabs",
            "CDPAGENT_DEEPGRAM_URL": self.deepgram.url,
            "CDPAGENT_ELEVENLABS_URL": self.elevenlabs.url,
            self.deepgram.key_variable: self.deepgram.key,
            self.elevenlabs.key_variable: self.elevenlabs.key,
        }

    @contextmanager
    def daemon(self, variables):
        env = {
            **dict.fromkeys(command.NO_SOUND, ""),
            **self.pulse.env,
            **self.screen.env,
            "CDPAGENT_PORT": str(self._closed_port.getsockname()[1]),
            "CDPAGENT_BROWSER_DATA_DIR": str(self.folder / "everyday"),
            "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
            "AWS_CONFIG_FILE": str(self.folder / "aws-config"),
            "AWS_SHARED_CREDENTIALS_FILE": str(self.folder / "aws-credentials"),
            "AWS_EC2_METADATA_DISABLED": "true",
            **variables,
        }
        with ExitStack() as stack:
            daemon = stack.enter_context(Daemon(self.home, env))
            stack.callback(_show_tracebacks, daemon)
            daemon.wait_for("Ready.")
            assert daemon.can_hear != bool(env["CDPAGENT_MICROPHONE"]), daemon.lines
            until(lambda: self.screen.icon() in ("idle", "asleep"), DEADLINE_S)
            assert not daemon.status["problems"], daemon.status
            daemon.follow_events()
            yield daemon

    def clip(self, text):
        return synthesise(text, self.folder / "clip.wav", silence=0.2)

    def speak(self, daemon, text):
        clip = self.clip(text)
        daemon.ask("/talk", {"action": "press"})
        self.pulse.wait_for_microphone()
        self.pulse.play(clip)
        daemon.ask("/talk", {"action": "release"})

    def speak_without_a_key(self, daemon, text):
        """From sleep, and after the agent's own voice has ended."""
        daemon.rest()
        self.deepgram.transcript = words = f"Computer, {text}"
        clip = self.folder / "clip.wav"
        clip.write_bytes(to_wav(np.pad(speech(words), (RATE, RATE))))
        self.pulse.wait_for_microphone()
        self.pulse.play(clip)


def errand_runner(request):
    """A stand-in model. It claims success after its click, whatever came of that."""
    if "locker code" in section(request, "The user's request"):
        if code := re.search(r"The locker code is \d+", section(request, "Text of the page")):
            return "answer", {"say": code[0]}
        return "read", {"about": "the locker code", "say": "Reading."}
    name = re.search(ERRAND.format(r"(\w+)"), section(request, "The user's request"))
    if name and name[1] == "usual" and not replies(request):
        return "clarify", {"say": "Which one is the usual one?"}
    if re.search(r"^\d+\. click", section(request, "So far"), re.M):
        return "done", {"say": "That is done."}
    wanted = name and (replies(request) or [name[1]])[0]
    if button := re.search(rf'\[(\d+)\] button "{wanted}"', snapshot(request)):
        return "click", {"ref": int(button[1]), "say": "Clicking."}
    return "give_up", {"say": "I cannot see it."}


def _show_tracebacks(daemon):
    for index, line in enumerate(daemon.lines):
        if "Traceback" in line:
            print(*daemon.lines[max(0, index - 3) : index + 30], sep="\n")
