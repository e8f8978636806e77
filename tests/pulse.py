"""A private PulseAudio server with a virtual microphone and speaker, and speech to play into it."""

import functools
import os
import shutil
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import pytest

from cdpagent.audio.files import read_audio
from cdpagent.audio.pcm import RATE, to_wav
from cdpagent.speech import models
from cdpagent.storage.settings import Settings

AUDIBLE = 300  # of 32768


def until(condition, what, timeout=30):
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline, f"Timed out waiting for {what}"
        time.sleep(0.01)


@functools.cache
def _piper(name):
    from piper import PiperVoice

    return PiperVoice.load(models.piper_file(name))


@functools.cache
def speech(text, voice="piper"):
    """16 kHz samples, the same every time. `voice` is "piper", "piper:NAME" or espeak-ng's."""
    if not voice.startswith("piper"):
        command = ["espeak-ng", "--stdout", "-s", "150", "-v", voice, text]
        return read_audio(subprocess.run(command, capture_output=True, check=True).stdout)
    from piper import SynthesisConfig

    piper = _piper(voice.partition(":")[2] or Settings.model_fields["piper_voice"].default)
    steady = SynthesisConfig(noise_scale=0, noise_w_scale=0, length_scale=1.1, volume=0.7)
    sentence = text if text[-1] in ".?!" else f"{text}."
    parts = [chunk.audio_int16_array for chunk in piper.synthesize(sentence, steady)]
    return read_audio(to_wav(np.concatenate(parts), piper.config.sample_rate))


def silence_of(seconds):
    return np.zeros(int(seconds * RATE), np.int16)


def synthesise(text, path, voice="piper", silence=0.0):
    """Writes `text` as a WAV file that ends with `silence` seconds of silence."""
    samples = np.concatenate([silence_of(0.1), speech(text, voice), silence_of(silence)])
    Path(path).write_bytes(to_wav(samples))
    return Path(path)


class Tape:
    """What the speaker has played since the recording began. Its waits block."""

    def __init__(self, process):
        self._data = bytearray()
        self.first_sound_at = self.last_sound_at = None  # time.monotonic()
        self._reader = threading.Thread(target=self._read, args=(process.stdout,), daemon=True)
        self._reader.start()

    def _read(self, pipe):
        while block := pipe.read(320):
            self._data += block
            if np.abs(np.frombuffer(block, np.int16).astype(int)).max() > AUDIBLE:
                self.last_sound_at = time.monotonic()
                self.first_sound_at = self.first_sound_at or self.last_sound_at

    @property
    def samples(self):
        return np.frombuffer(bytes(self._data), np.int16)

    @property
    def _loud(self):
        return np.flatnonzero(np.abs(self.samples.astype(int)) > AUDIBLE)

    @property
    def sounded(self):
        return self.first_sound_at is not None

    @property
    def sound_seconds(self):
        """From the first sound to the last."""
        loud = self._loud
        return (loud[-1] - loud[0]) / RATE if len(loud) else 0.0

    def wait_for_sound(self, timeout=30):
        until(lambda: self.sounded, "sound from the speaker", timeout)

    def wait_for_quiet(self, seconds=0.6, timeout=30):
        """Waits for some sound, and then for that many seconds without any."""
        self.wait_for_sound(timeout)
        until(lambda: len(self._data) // 2 - self._loud[-1] > seconds * RATE, "quiet", timeout)

    def save(self, path):
        Path(path).write_bytes(to_wav(self.samples))
        return Path(path)


class Pulse:
    """Give `env` to every process that should use the virtual devices."""

    def __init__(self, rate=48000):
        self._rate = rate
        self._folder = Path(tempfile.mkdtemp(prefix="pulse-"))  # a socket's path must be short
        self.env = {
            "PULSE_RUNTIME_PATH": str(self._folder),
            "PULSE_STATE_PATH": str(self._folder),
            "PULSE_COOKIE": str(self._folder / "cookie"),
            "PULSE_SERVER": f"unix:{self._folder}/socket",
        }

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder, ignore_errors=True)

    def start(self):
        sink = f"module-null-sink norewinds=1 rate={self._rate} channels=2"
        self._server = self._start(
            *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"),
            *("-L", f"{sink} sink_name=mic", "-L", f"{sink} sink_name=spk"),
            *("-L", f"module-native-protocol-unix socket={self._folder}/socket auth-anonymous=1"),
            stderr=subprocess.DEVNULL,
            home=self._folder,
        )
        until(lambda: self._pactl("set-default-source", "mic.monitor") is not None, "PulseAudio")
        self._pactl("set-default-sink", "spk")

    def stop(self):
        """As if both devices were unplugged. `start` plugs them in again."""
        self._server.terminate()
        self._server.wait(10)

    def start_playing(self, wav, into="mic"):
        return self._start("paplay", "-d", into, "--latency-msec=100", str(wav))

    def play(self, wav, into="mic"):
        """Speaks into the microphone, and returns when the file has ended."""
        assert self.start_playing(wav, into).wait(120) == 0

    @contextmanager
    def record(self):
        options = ("--latency-msec=20", "--format=s16le", f"--rate={RATE}", "--channels=1")
        with self._start("parec", "-d", "spk.monitor", *options, stdout=subprocess.PIPE) as process:
            tape = Tape(process)
            try:
                until(lambda: len(tape.samples), "the recording to begin")
                yield tape
            finally:
                process.terminate()
                tape._reader.join(10)

    @contextmanager
    def room(self, late_s=0.0, volume=0.5):
        """The microphone hears the speaker, that much later than the devices themselves make it."""
        options = ("--latency-msec=60", "--format=s16le", f"--rate={RATE}", "--channels=1")
        loudness = f"--volume={int(65536 * volume ** (1 / 3))}"
        with self._start("pacat", "-d", "mic", loudness, *options, stdin=subprocess.PIPE) as player:
            until(lambda: self._pactl("list", "short", "sink-inputs"), "the room")
            with self._start("parec", "-d", "spk.monitor", *options, stdout=subprocess.PIPE) as ear:

                def carry():
                    delay = silence_of(late_s + 0.06).tobytes()
                    with suppress(OSError, ValueError):
                        while block := ear.stdout.read(640):
                            os.write(player.stdin.fileno(), delay + block)
                            delay = b""

                carrier = threading.Thread(target=carry, daemon=True)
                carrier.start()
                try:
                    yield
                finally:
                    ear.terminate()
                    player.terminate()
                    carrier.join(10)

    @contextmanager
    def muted(self):
        self._pactl("set-source-mute", "mic.monitor", "1")
        try:
            yield
        finally:
            self._pactl("set-source-mute", "mic.monitor", "0")

    def plug_in_headset(self):
        """It becomes the default microphone, and is spoken into as "headset". Gives its unplugging."""
        module = self._pactl("load-module", "module-null-sink", "sink_name=headset", "norewinds=1")
        self._pactl("set-default-source", "headset.monitor")

        def unplug():
            self._pactl("unload-module", module.strip())
            self._pactl("set-default-source", "mic.monitor")

        return unplug

    def microphone_open(self):
        """Whether any program is recording from the microphone."""
        rows = [line.split("\t") for line in self._pactl("list", "short", "sources").splitlines()]
        source = next(row[0] for row in rows if row[1] == "mic.monitor")
        readers = self._pactl("list", "short", "source-outputs").splitlines()
        return any(line.split("\t")[1] == source for line in readers)

    def wait_for_microphone(self, open=True, timeout=30):  # noqa: A002
        """PortAudio also opens it for an instant to list devices, so the state must last."""
        until(
            lambda: all(time.sleep(0.02) or self.microphone_open() == open for _ in range(3)),
            f"the microphone to {'open' if open else 'close'}",
            timeout,
        )

    def _start(self, *command, home=None, **options):
        env = os.environ | self.env | ({"HOME": str(home)} if home else {})
        # PulseAudio will not start if it finds the desktop's own on the session bus.
        env["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"
        return subprocess.Popen(command, env=env, **({"stdin": subprocess.DEVNULL} | options))

    def _pactl(self, *arguments):
        process = self._start("pactl", *arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        output, _ = process.communicate(timeout=30)
        return output.decode() if process.returncode == 0 else None


@pytest.fixture(scope="session")
def pulse_server():
    with Pulse() as server:
        yield server


@pytest.fixture
def pulse(pulse_server, monkeypatch):
    """The virtual devices, as the default ones of this process and of its children."""
    for name, value in pulse_server.env.items():
        monkeypatch.setenv(name, value)
    return pulse_server
