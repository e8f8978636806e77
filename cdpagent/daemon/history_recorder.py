"""Follows the event bus, and writes each task down from a thread."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from cdpagent.core import events
from cdpagent.core.errors import CdpAgentError
from cdpagent.daemon.history_entries import entry_for
from cdpagent.storage.history import Entry, Store

log = logging.getLogger(__name__)

_BACKLOG = 100
_LAST_WRITE_S = 3.0


@dataclass(slots=True)
class _Task:
    name: str
    started: datetime
    said: str = field(repr=False)
    began: float = field(default_factory=time.monotonic)
    step_began: float = field(default_factory=time.monotonic)
    step_seconds: dict[int, float] = field(default_factory=dict)


class Recorder:
    """A context manager. `enabled` is asked at each task. No failure here reaches the task."""

    def __init__(self, bus: events.EventBus, enabled: Callable[[], bool]) -> None:
        self._bus = bus
        self._enabled = enabled
        self._store = Store()
        self._task: _Task | None = None
        self._writes: queue.Queue[Callable[[], None] | None] = queue.Queue(_BACKLOG)
        self._writer = threading.Thread(target=self._write, name="history", daemon=True)

    def __enter__(self) -> None:
        self._writer.start()
        self._unsubscribe = self._bus.subscribe(self._on_event)

    def __exit__(self, *_: object) -> None:
        self._unsubscribe()
        self._later(None)
        self._writer.join(_LAST_WRITE_S)

    def _on_event(self, event: events.Event) -> None:
        match event, self._task:
            case events.TaskStarted(goal=goal), _:
                self._start(goal)
            case events.StepStarted(), _Task() as task:
                task.step_began = time.monotonic()
            case events.StepFinished(number=number), _Task() as task:
                task.step_seconds[number] = time.monotonic() - task.step_began
            case events.TaskFinished() as finished, _:
                self._finish(finished)

    def _start(self, goal: str) -> None:
        self._task = None
        if self._enabled():
            task = self._task = self._new_task(goal)
            # No words yet: until the task has ended, nobody knows which of them are secret.
            entry = Entry(started=task.started, status="unfinished")
            self._later(lambda: self._store.write(task.name, entry))

    def _finish(self, finished: events.TaskFinished) -> None:
        begun, self._task = self._task, None
        task = begun or self._new_task("")
        if not self._enabled():
            if begun:
                self._later(lambda: self._store.remove(task.name))
        elif begun or finished.goal:
            seconds = time.monotonic() - task.began
            self._later(
                lambda: self._store.write(
                    task.name,
                    entry_for(task.said, finished, task.started, seconds, task.step_seconds),
                )
            )

    def _new_task(self, said: str) -> _Task:
        started = datetime.now().astimezone()
        return _Task(self._store.new_name(started), started, said)

    def _later(self, write: Callable[[], None] | None) -> None:
        with suppress(queue.Full):  # the disk hangs, and memory must not grow meanwhile
            self._writes.put_nowait(write)

    def _write(self) -> None:
        failing = False
        while write := self._writes.get():
            try:
                write()
                failing = False
            except (OSError, CdpAgentError) as error:
                if not failing:
                    reason = getattr(error, "strerror", None) or str(error).rstrip(".")
                    log.warning("This task is not in the history: %s.", reason)
                failing = True
            del write  # it holds the task's views of the page
