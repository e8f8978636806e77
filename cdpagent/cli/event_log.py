"""The event stream, as lines in the terminal."""

import os
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from types import TracebackType

import typer

from cdpagent.core import events
from cdpagent.core.text import printable

_BACKLOG = 1000
_ENDINGS = {"done": "green", "failed": "red"}

Line = tuple[str, str]  # the text and its style


def describe(event: events.Event) -> Line | None:
    match event:
        case events.StateChanged(state="listening"):
            return "Listening...", "dim"
        case events.AwakeChanged():
            return "Awake." if event.awake else "Asleep.", "dim"
        case events.Heard(final=True) if event.text:
            return f"> {event.text}", "bold"
        case events.StepStarted():
            return f"  {event.number}/{event.limit} {event.say}", ""
        case events.StepFinished():
            return f"      {event.step.detail}", "dim" if event.step.ok else "yellow"
        case events.Asked(question=question):
            unsaid = [option for option in question.options if option not in question.text]
            options = enumerate(question.options if unsaid else (), 1)
            return "\n".join([f"? {question.text}", *(f"  {n}. {o}" for n, o in options)]), "cyan"
        case events.TaskFinished(result=result):
            ending = result.status.replace("_", " ")
            return f"[{ending}] {result.say}", _ENDINGS.get(result.status, "yellow")
        case events.Notice():
            return event.text, ""
    return None


class EventLog:
    """Prints from a thread, so that a paused terminal or a full pipe does not hold up a task."""

    def __init__(
        self, bus: events.EventBus, describe: Callable[[events.Event], Line | None]
    ) -> None:
        self._describe = describe
        self._bus = bus
        self._lines: queue.Queue[Line | None] = queue.Queue(_BACKLOG)
        self._printer = threading.Thread(target=self._print, name="event log", daemon=True)

    def __enter__(self) -> None:
        self._printer.start()
        self._unsubscribe = self._bus.subscribe(self._enqueue)

    def __exit__(
        self, kind: type[BaseException] | None, _: object, __: TracebackType | None
    ) -> None:
        self._unsubscribe()
        with suppress(queue.Full):
            self._lines.put_nowait(None)
        self._printer.join(1)

    def _enqueue(self, event: events.Event) -> None:
        if line := self._describe(event):
            with suppress(queue.Full):
                self._lines.put_nowait(line)

    def _print(self) -> None:
        plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        with suppress(OSError):  # the terminal has gone
            while line := self._lines.get():
                text, style = line
                typer.echo(_styled(printable(text), "" if plain else style))


def _styled(text: str, style: str) -> str:
    if style in ("bold", "dim"):
        return typer.style(text, bold=style == "bold" or None, dim=style == "dim" or None)
    return typer.style(text, fg=style) if style else text
