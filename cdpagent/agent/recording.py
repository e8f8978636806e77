"""Keeps the last task for "save that", and everything that is done while a routine is recorded."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from cdpagent.agent.executor import Executor
from cdpagent.agent.task import RunningTask
from cdpagent.browser.browser import Browser
from cdpagent.core import events
from cdpagent.core.errors import CdpAgentError
from cdpagent.core.principal import Principal
from cdpagent.core.routine import MOST_STEPS, Routine, RoutineStep
from cdpagent.language.en import routines as words
from cdpagent.page.onlooker import Onlooker, Report
from cdpagent.planners.direct.session import Session
from cdpagent.planners.routine.by_hand import Hands, Unrecordable
from cdpagent.planners.routine.outcomes import place_of
from cdpagent.planners.routine.steps import Deed, Notebook
from cdpagent.safety.bounds import Bounds
from cdpagent.storage.routines import Routines

log = logging.getLogger(__name__)


class Recording:
    """`notebook` is set while it is on. Its draft is on disk, for `cdpagent do` and for a crash."""

    def __init__(self, browser: Browser, bounds: Bounds, bus: events.EventBus) -> None:
        self.notebook: Notebook | None = None
        self.last: Deed | None = None
        self._browser, self._bounds, self._bus = browser, bounds, bus
        self._onlooker: Onlooker | None = None
        self._hands = Hands(bounds, bounds.secrets.add)
        self._reports: list[Report] = []
        self._reading: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()
        self._tab: str | None = None
        self._stepping = False
        self._unsubscribe = bus.subscribe(self._on_event)

    async def catch_up(self, draft: Routine | None) -> None:
        """Before a task: with the draft that is on disk, and with what was done by hand."""
        if draft is None:
            await self._end()
        elif self.notebook is None:
            start = draft.start if draft.step else None
            await self._begin(Notebook(self._bounds.redact, start, list(draft.step)))
        else:
            await self._read_reports(finish=True)

    async def start(self) -> None:
        await asyncio.to_thread(Routines().keep_draft, Routine.model_construct(step=()))
        await self._begin(Notebook(self._bounds.redact))

    async def stop(self) -> None:
        await self._end()
        await asyncio.to_thread(Routines().keep_draft, None)

    @asynccontextmanager
    async def noting(
        self, task: RunningTask, executor: Executor, session: Session
    ) -> AsyncIterator[None]:
        """Around a task. The steps that worked are recorded, however it ends."""
        tab = executor.page.tab.id
        try:
            yield
        finally:
            if task.record.first and (task.record.steps or session.traces):
                said = " ".join([task.goal, *(one.reply for one in task.exchanges)])
                by_model = task.principal is Principal.MODEL
                deed = Deed(said, task.record.first, task.record.steps, session.traces, by_model)
                self.last = deed if task.status == "done" else None
                async with self._turn:
                    await self._add([(tab, deed)])
                    self._tab = executor.page.tab.id

    async def keep(self) -> None:
        if notebook := self.notebook:
            await asyncio.to_thread(lambda: Routines().keep_draft(routine_in(notebook)))

    async def aclose(self) -> None:
        """The draft stays."""
        self._unsubscribe()
        await self._read_reports(finish=True)
        await self._end()

    async def _begin(self, notebook: Notebook) -> None:
        self.notebook, self._tab = notebook, None
        self._onlooker = Onlooker(self._browser, self._on_report)
        await self._onlooker.start()
        self._bus.emit(events.RecordingChanged(True))

    async def _end(self) -> None:
        onlooker, self._onlooker, self.notebook = self._onlooker, None, None
        if onlooker:
            self._reports, self._hands = [], Hands(self._bounds, self._bounds.secrets.add)
            self._bus.emit(events.RecordingChanged(False))
            await onlooker.stop()

    def _on_event(self, event: events.Event) -> None:
        if isinstance(event, events.StepStarted | events.StepFinished | events.TaskFinished):
            self._stepping = isinstance(event, events.StepStarted)

    def _on_report(self, report: Report) -> None:
        """A page cannot tell our own input from the user's."""
        if not self._stepping:
            self._reports.append(report)
            if self._reading is None or self._reading.done():
                self._reading = asyncio.create_task(self._read_reports(), name="recording")

    async def _read_reports(self, *, finish: bool = False) -> None:
        async with self._turn:
            while self._reports:
                try:
                    await self._add(await asyncio.to_thread(self._hands.take, self._reports.pop(0)))
                except Unrecordable as what:
                    self._bus.emit(events.Notice(words.NOT_RECORDED.format(what=what)))
            if finish:
                await self._add(await asyncio.to_thread(self._hands.finish))
            if self._hands.missed:
                self._hands.missed = False
                self._bus.emit(events.Notice(words.NOT_RECORDED.format(what=words.UNNAMED)))

    async def _add(self, deeds: list[tuple[str, Deed]]) -> None:
        if not (deeds and (notebook := self.notebook)):
            return
        for tab, deed in deeds:
            if self._tab not in (None, tab) and notebook.steps:
                notebook.append(RoutineStep(do="switch_tab", tab=place_of(deed.first)), deed.first)
            self._tab = tab
            await asyncio.to_thread(notebook.add, deed)
        if notebook.steps[MOST_STEPS:]:
            del notebook.steps[MOST_STEPS:]
            self._bus.emit(events.Notice(words.TOO_LONG.format(most=MOST_STEPS)))
        try:
            await self.keep()
        except CdpAgentError as error:  # it is still in memory, and saving it will say the same
            log.warning("The recording is not on disk: %s", error)

    def of_last_task(self) -> Notebook | None:
        """It blocks."""
        if self.last is None:
            return None
        notebook = Notebook(self._bounds.redact)
        notebook.add(self.last)
        return replace(notebook, steps=notebook.steps[:MOST_STEPS])


def routine_in(notebook: Notebook) -> Routine:
    start, steps = notebook.kept()
    return Routine.model_construct(start=start, step=steps)
