"""Asks PulseAudio or PipeWire which devices are really in use.

When a headset comes or goes, these servers move an open stream to another device without a word,
and a muted device goes on giving silence. Elsewhere, a stream whose device has gone fails.
"""

import logging
import os
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

log = logging.getLogger(__name__)

MONITOR_STREAM = "Echo reference"

_STOP_WITHIN_S = 0.5


@dataclass(frozen=True, slots=True)
class Route:
    microphone: str
    muted: bool
    speaker: str


def watch_route(report: Callable[[Route], None], stop: threading.Event) -> None:
    """Reports the route of this process's microphone stream, and each change. Blocks until `stop`.

    Returns at once where there is no such server.
    """
    if sys.platform != "linux":
        return
    try:
        import pulsectl
    except (ImportError, OSError):  # the latter without libpulse
        return
    try:
        with pulsectl.Pulse("cdpagent", connect=False) as server:
            server.connect(autospawn=False)
            last, changed, waiting = None, threading.Event(), False

            def note(_: object) -> None:
                changed.set()
                if waiting:
                    raise pulsectl.PulseLoopStop

            server.event_mask_set("server", "source", "source_output")
            server.event_callback_set(note)
            while not stop.is_set():
                changed.clear()
                try:
                    route = _route(server)
                except pulsectl.PulseIndexError:  # the device went between two questions
                    route = None
                if route and route != last:
                    report(last := route)
                waiting = True
                while not (changed.is_set() or stop.is_set()):
                    server.event_listen(_STOP_WITHIN_S)
                waiting = False
    except (pulsectl.PulseError, pulsectl.PulseDisconnected) as error:
        log.debug("The sound server cannot be asked about devices: %r", error)


def _route(server: Any) -> Route | None:
    for stream in server.source_output_list():
        is_ours = stream.proplist.get("application.process.id") == str(os.getpid())
        if is_ours and stream.name != MONITOR_STREAM:
            source = server.source_info(stream.source)
            muted = bool(source.mute or stream.mute)
            return Route(source.name, muted, server.server_info().default_sink_name)
    return None
