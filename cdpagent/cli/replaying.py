"""`cdpagent routines run`: once, or for each row of a file; through the daemon if there is one."""

import json
from collections.abc import Generator
from contextlib import suppress
from itertools import compress
from pathlib import Path
from typing import Any

from cdpagent.cli.output import complain, show
from cdpagent.cli.task import EXIT_STATUS
from cdpagent.core.errors import CdpAgentError, UsageError
from cdpagent.core.routine import RoutineCall
from cdpagent.daemon.client import run_task
from cdpagent.daemon.instance import find_daemon
from cdpagent.planners.routine.commands import by_name
from cdpagent.planners.routine.resuming import mark_of, states_of
from cdpagent.planners.routine.values import settled
from cdpagent.storage.routine_runs import Progress, Runs
from cdpagent.storage.routines import Routines, key_of
from cdpagent.storage.rows import read_rows

Json = dict[str, Any]
_DOUBTS = {
    "cut_short": "was cut short, and may have been sent",
    "changed": "was done, but has other values now",
    "elsewhere": "was reached in an unfinished run of another file",
    "again": "was done for an earlier file of this name",
}


class Once:
    """Whoever takes a call from `calls` puts what came of it in `result`. Its methods block."""

    def __init__(self, name: str, values: dict[str, str]) -> None:
        self.name, self.routine = Routines().path(name).stem, Routines().read(name)
        self.values = by_name(values, self.name, self.routine)
        self.result: Json = {
            "status": "cancelled",
            "say": "Cancelled.",
            "questions": [],
            "steps": [],
        }

    def calls(self) -> Generator[RoutineCall, None, None]:
        yield RoutineCall(self.name, self.values)

    def outcome(self) -> Json:
        return self.result


class EachRow(Once):
    """A row counts as in doubt from just before it starts, so that a crash cannot repeat it."""

    def __init__(
        self,
        name: str,
        values: dict[str, str],
        file: Path,
        encoding: str,
        restart: bool,
        doubtful: str | None,
    ) -> None:
        super().__init__(name, values)
        if not (columns := [one for one in self.routine.parameters if one not in self.values]):
            raise UsageError(f"{self.name} has no parameter for a column to fill.")
        self._rows, self._file = read_rows(file, columns, encoding), file.resolve()
        for step in (one for one in self.routine.step if one.ask in columns):
            column = settled(step, [row[step.ask] for _, row in self._rows])
            for (_, row), value in zip(self._rows, column, strict=True):
                row[step.ask] = value
        self._marks: list[str] = []
        marks = self._marks
        for line, row in self._rows:
            try:
                marks.append(
                    mark_of(self.routine, self.values | by_name(row, self.name, self.routine))
                )
            except UsageError as error:
                raise UsageError(f"In {file}, line {line}: {error}") from None
        files = {} if restart else Runs().progress(key_of(name))
        earlier = files.pop(self._file, Progress())
        states = states_of(marks, earlier, files.values())
        unsure = [
            (line, it) for (line, _), it in zip(self._rows, states, strict=True) if it in _DOUBTS
        ]
        if unsure and doubtful is None:
            line, state = unsure[0]
            more = f" ({len(unsure)} rows are in doubt)" * (len(unsure) > 1)
            raise CdpAgentError(
                f"Line {line} of {file} {_DOUBTS[state]}{more}. "
                "Look, and then add --doubtful skip to leave out, or --doubtful retry to run."
            )
        is_done = [it == "done" or (it != "new" and doubtful == "skip") for it in states]
        removed = set(earlier.done) - set(marks)  # they may be put back
        self._progress = Progress(done=[*sorted(removed), *compress(marks, is_done)], rows=marks)
        self._left = [(n, *row) for n, row in enumerate(self._rows, 1) if not is_done[n - 1]]
        self._done, self._skipped = 0, sum(is_done)

    def calls(self) -> Generator[RoutineCall, None, None]:
        key, progress = key_of(self.name), self._progress
        Runs().keep(key, self._file, progress)
        if self._skipped:
            complain(
                f"Leaving out {self._skipped} rows that were done earlier; --restart does all."
            )
        for number, line, row in self._left:
            before, progress.in_doubt = Runs().last().get(key), [self._marks[number - 1]]
            Runs().keep(key, self._file, progress)
            yield RoutineCall(self.name, self.values | row)
            is_done, run = self.result["status"] == "done", Runs().last().get(key)
            is_clean = not run.in_doubt if run and run != before else not self.result["steps"]
            progress.done += progress.in_doubt * is_done
            progress.in_doubt *= not (is_done or is_clean)
            Runs().keep(key, self._file, progress)
            complain(f"Row {number} of {len(self._rows)} (line {line}): {self.result['status']}")
            if not is_done:
                return
            self._done += 1

    def outcome(self) -> Json:
        total, finished = len(self._rows), self._skipped + self._done
        rows = {"total": total, "done": self._done, "skipped": self._skipped, "stopped_at": None}
        if finished == total:
            say = f"{self._done} of {total} rows were done now, and {self._skipped} earlier."
            return {**self.result, "status": "done", "say": say, "rows": rows}
        line = rows["stopped_at"] = self._left[self._done][1]
        status = "cancelled" if self.result["status"] == "done" else self.result["status"]
        say = (
            f"Line {line}: {self.result['say']} {finished} of {total} rows are done. "
            "The same command goes on from there."
        )
        return {**self.result, "status": status, "say": say, "rows": rows}


def replay(runs: Once, cdp: str | None, replies: tuple[str, ...], yes: bool, as_json: bool) -> int:
    """Returns the exit status."""
    with suppress(KeyboardInterrupt):
        if cdp is None and (daemon := find_daemon()):
            for call in runs.calls():
                body = {"name": call.name, "values": call.values, "replies": replies, "yes": yes}
                runs.result = run_task(daemon, body, "/routines/run")
        else:
            _replay_alone(runs, cdp, replies, yes)
    result = runs.outcome()
    show(json.dumps(result) if as_json else result["say"])
    return EXIT_STATUS[result["status"]]


def _replay_alone(runs: Once, cdp: str | None, replies: tuple[str, ...], yes: bool) -> None:
    """On one connection, since the user's own Chrome asks about each."""
    from cdpagent.agent.runner import open_runner
    from cdpagent.agent.user import ScriptedUser
    from cdpagent.cli.interrupt import run_interruptibly
    from cdpagent.core.events import Event, EventBus, Notice, TaskFinished
    from cdpagent.daemon.history_recorder import Recorder
    from cdpagent.storage.settings import load_settings

    settings, bus = load_settings(cdp=cdp), EventBus()

    def listen(event: Event) -> None:
        if isinstance(event, Notice):
            complain(event.text)
        elif isinstance(event, TaskFinished):  # also that of a task that Ctrl-C ends
            runs.result = event.result.as_dict()

    async def work() -> None:
        bus.subscribe(listen)
        with Recorder(bus, lambda: settings.keep_history):
            async with open_runner(settings, bus) as runner:
                executor = await runner.executor()  # the user may switch tabs meanwhile
                for call in runs.calls():
                    await runner.run(
                        call.goal, ScriptedUser(replies, yes), tab=executor, routine=call
                    )

    run_interruptibly(work())
