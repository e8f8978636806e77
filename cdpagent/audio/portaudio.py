"""Opens sound devices through PyAudio. Everything here blocks: call it from a thread."""

import ctypes
import functools
import math
import platform
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Literal

from cdpagent.audio.errors import AudioError

Kind = Literal["microphone", "speaker"]

# On Linux the default device is the sound server, which follows the user's choice by itself.
_LIST_STALE_S = math.inf if sys.platform == "linux" else 10
_CHANNELS = {"microphone": "maxInputChannels", "speaker": "maxOutputChannels"}


@dataclass(frozen=True, slots=True)
class Device:
    """An open stream of interleaved 16-bit samples, in the hardware's own format."""

    stream: Any
    rate: int
    channels: int


class _Host:
    """The process's one PortAudio.

    It lists devices only when it starts, and starting is too slow for the moment a key goes down.
    So it stays up, and restarts while no stream is open: after use, and when a device fails.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._audio: Any = None
        self._listed_at = 0.0
        self._streams = 0

    def open(self, kind: Kind, name: str | None, buffer_s: float) -> Device:
        with self._lock:
            _mute_c_libraries(True)
            try:
                device = self._open_listing_again(kind, name, buffer_s)
                self._streams += 1
                return device
            finally:
                _mute_c_libraries(self._streams > 0)

    def close(self, device: Device) -> None:
        with self._lock:
            self._streams -= 1
            with suppress(OSError):  # it was unplugged
                device.stream.close()
            if not self._streams and time.monotonic() - self._listed_at > _LIST_STALE_S:
                with suppress(AudioError):  # the next open reports it
                    self._restart()
            _mute_c_libraries(self._streams > 0)

    def names(self, kind: Kind) -> list[str]:
        with self._lock:
            _mute_c_libraries(True)
            try:
                if not self._streams:
                    self._restart()
                return list(dict.fromkeys(info["name"] for info in self._usable(kind)))
            finally:
                _mute_c_libraries(self._streams > 0)

    def _open_listing_again(self, kind: Kind, name: str | None, buffer_s: float) -> Device:
        if self._audio is not None:
            try:
                return self._open(kind, name, buffer_s)
            except AudioError:
                if self._streams:
                    raise
        self._restart()
        return self._open(kind, name, buffer_s)

    def _restart(self) -> None:
        try:
            import pyaudio
        except ImportError as error:
            raise AudioError(
                "The microphone and the speaker need PyAudio: install cdpagent[desktop]."
            ) from error
        if self._audio is not None:
            self._audio.terminate()
            self._audio = None
        try:
            self._audio = pyaudio.PyAudio()
        except OSError as error:
            raise AudioError("The system's sound service cannot be reached.") from error
        self._listed_at = time.monotonic()

    def _open(self, kind: Kind, name: str | None, buffer_s: float) -> Device:
        info = self._find(kind, name)
        rate, channels = int(info["defaultSampleRate"]), min(2, int(info[_CHANNELS[kind]]))
        side = "input" if kind == "microphone" else "output"
        try:
            stream = self._audio.open(
                rate=rate,
                channels=channels,
                format=self._audio.get_format_from_width(2),
                frames_per_buffer=int(rate * buffer_s),
                **{side: True, f"{side}_device_index": info["index"]},
            )
        except OSError as error:
            raise AudioError(
                f"The {kind} cannot be opened: it is unplugged, or another program is using it."
            ) from error
        return Device(stream, rate, channels)

    def _find(self, kind: Kind, name: str | None) -> Any:
        if not name:
            try:
                if kind == "microphone":
                    return self._audio.get_default_input_device_info()
                return self._audio.get_default_output_device_info()
            except OSError as error:
                raise AudioError(f"No {kind} was found.") from error
        usable = self._usable(kind)
        if fitting := [info for info in usable if _plain(name) in _plain(info["name"])]:
            return min(fitting, key=lambda info: len(info["name"]))
        found = ", ".join(f'"{info["name"]}"' for info in usable) or "none"
        raise AudioError(f'No {kind} is called "{name}" (found: {found}).')

    def _usable(self, kind: Kind) -> list[Any]:
        every = map(self._audio.get_device_info_by_index, range(self._audio.get_device_count()))
        return [info for info in every if info[_CHANNELS[kind]]]


_host = _Host()


def device_names(kind: Kind) -> list[str]:
    return _host.names(kind)


@contextmanager
def open_device(kind: Kind, name: str | None, buffer_s: float) -> Iterator[Device]:
    """`name` is any part of a device's name, or None for the system's default."""
    device = _host.open(kind, name, buffer_s)
    try:
        yield device
    except OSError as error:
        raise AudioError(f"The {kind} stopped working, so check that it is plugged in.") from error
    finally:
        _host.close(device)


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())


def _mute_c_libraries(muted: bool) -> None:
    """ALSA, JACK and PortAudio print pages about devices that nobody asked for.

    glibc lets us repoint C's `stderr`. Redirecting descriptor 2 would also swallow whatever
    Python's other threads print meanwhile.
    """
    if streams := _c_stderr():
        variable, terminal, nowhere = streams
        variable.value = nowhere if muted else terminal


@functools.cache
def _c_stderr() -> tuple[ctypes.c_void_p, int | None, int] | None:
    if platform.libc_ver()[0] != "glibc":
        return None
    libc = ctypes.CDLL(None)
    libc.fopen.restype = ctypes.c_void_p
    variable = ctypes.c_void_p.in_dll(libc, "stderr")
    nowhere = libc.fopen(b"/dev/null", b"we")
    return (variable, variable.value, nowhere) if nowhere else None
