"""The output of a daemon with no terminal. It is kept, so it holds nothing said or read."""

import logging
import os
import sys
import traceback
from contextlib import suppress
from typing import Any

from cdpagent.cli.event_log import Line
from cdpagent.core import events
from cdpagent.core.text import printable
from cdpagent.desktop.service.base import log_file
from cdpagent.desktop.session import NATIVE

_LONGEST_BYTES = 2**20


def describe_discreetly(event: events.Event) -> Line | None:
    if not isinstance(event, events.Notice):
        return None
    return (
        "Ready." if event.text.startswith("Ready.") else event.text
    ), ""  # no terminal to explain


class DiscreetFormatter(logging.Formatter):
    def formatException(self, ei: Any) -> str:  # noqa: N802
        """Where it happened, without the message, which may quote a command or a page."""
        return "".join([*traceback.format_tb(ei[2]), getattr(ei[0], "__name__", "")])

    def format(self, record: logging.LogRecord) -> str:
        if record.name == "asyncio":  # its later lines spell out arguments and results
            record.msg, record.args = record.getMessage().partition("\n")[0].partition("(")[0], None
        return printable(super().format(record))


def open_service_log() -> None:
    if NATIVE:
        path = log_file()
        with suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            too_long = path.exists() and path.stat().st_size > _LONGEST_BYTES
            flags = os.O_WRONLY | os.O_CREAT | (os.O_TRUNC if too_long else os.O_APPEND)
            descriptor = os.open(path, flags, 0o600)
            sys.stdout = sys.stderr = os.fdopen(descriptor, "w", 1, "utf-8", "replace")
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter())
    logging.basicConfig(handlers=[handler])
