"""Runs tasks on an attached browser, from the user's words to a result."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import aclosing, asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import partial

from cdpagent.agent.executor import Executor
from cdpagent.agent.numbers import keep_numbered
from cdpagent.agent.recording import Recording
from cdpagent.agent.routines import RoutineDesk
from cdpagent.agent.task import RunningTask
from cdpagent.agent.user import User
from cdpagent.browser.browser import Browser
from cdpagent.cdp.discovery import connect
from cdpagent.core.errors import CdpAgentError
from cdpagent.core.events import EventBus, Notice, TaskFinished, TaskStarted
from cdpagent.core.results import Result, Status, TaskEnded
from cdpagent.core.routine import RoutineCall
from cdpagent.core.view import View
from cdpagent.llm.chain import Models
from cdpagent.page.pages import Pages
from cdpagent.planners.base import CalledOff, Done, NotUnderstood, Planner, Turn
from cdpagent.planners.direct import DirectPlanner, Session
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.session import Memory
from cdpagent.planners.model import ModelPlanner
from cdpagent.research.researcher import Researcher
from cdpagent.safety.bounds import Bounds
from cdpagent.safety.placeholders import Placeholders
from cdpagent.safety.secrets import Secrets
from cdpagent.storage.settings import Settings


@dataclass(frozen=True, slots=True)
class Errand:
    """Work that begins the task itself, in place of the user's words. A quiet one only looks."""

    work: Callable[[RunningTask, Executor, Settings], Awaitable[tuple[Status, str]]]
    is_quiet: bool = False


class Runner:
    """Run one task at a time."""

    def __init__(self, browser: Browser, settings: Settings, bus: EventBus) -> None:
        self.browser = browser
        self._settings = settings
        self._bus = bus
        self.last_goal = ""  # as it may be kept
        self._users = 0
        self._numbering: asyncio.Task[None] | None = None
        self._secrets = Secrets()
        self._placeholders = Placeholders(self._secrets)
        self._bounds = Bounds(settings, self._secrets, browser.connection.address)
        self._pages = Pages(browser, self._bounds)
        self.session = Session()
        self._planner: Planner = DirectPlanner(settings, self.session)
        self._recording = Recording(browser, self._bounds, bus)
        self.routines = RoutineDesk(self._recording)
        self._models, self._researcher = self._services()
        self._services_outdated = False

    def apply(self, settings: Settings) -> None:
        """Site lists hold at once. The rest holds from the next task."""
        if settings != self._settings:
            self._settings = self._bounds.settings = settings
            self._planner = DirectPlanner(settings, self.session)
        self._services_outdated = True  # also when only a key has changed

    @property
    def settings(self) -> Settings:
        return self._settings

    def redact(self, text: str) -> str:
        """The text without any secret that is known so far."""
        return self._secrets.redact(text)

    async def executor(self, tab: str | None = None) -> Executor:
        """For the tab with this target id, or for the one in front."""
        found = await self.browser.active_tab() if tab is None else self.browser.tab(tab)
        return Executor(self._pages, self._bounds, self._placeholders, self._researcher, found)

    async def observe(self, tab: str | None = None) -> View:
        """A snapshot without secrets."""
        with self._using_tabs():
            return await self._bounds.masked(await (await self.executor(tab)).observe())

    def labels(self, tab: str) -> Mapping[int, str]:
        """Those that are drawn on this tab, by reference."""
        return self._pages.labels(tab)

    def memory(self, view: View) -> Memory:
        """The direct planner's modes and memory for the view's tab."""
        return self.session.memory(view)

    def erase_marks(self) -> None:
        """Takes numbers and highlights off the pages, where they would stay until they expire."""
        self._pages.erase_marks()

    def end_modes(self) -> None:
        """Ends dictation, spell mode and the grid, in every tab."""
        self.session.end_modes()
        self._pages.erase_marks("grid")

    def _stop_background_work(self) -> None:
        self.session.stop_gliding()
        if self._numbering:
            self._numbering.cancel()

    async def aclose(self) -> None:
        self._stop_background_work()
        await self._recording.aclose()
        self._pages.close()
        await self._close_services()

    def _notify(self, text: str) -> None:
        self._bus.emit(Notice(self.redact(text)))

    def _services(self) -> tuple[Models, Researcher]:
        settings = self._settings
        return Models(settings, self._notify), Researcher(settings, self._pages, self._notify)

    async def _close_services(self) -> None:
        await self._models.close()
        await self._researcher.close()

    async def _renew_services(self) -> None:
        if self._services_outdated:
            await self._close_services()
            self._services_outdated = False
            self._models, self._researcher = self._services()

    @contextmanager
    def _using_tabs(self, *, keep: bool = False) -> Iterator[None]:
        self._users += 1
        try:
            yield
        finally:
            self._users -= 1
            if not self._users:
                self.browser.rest()
                if not keep:
                    self._pages.release()

    async def run(
        self,
        goal: str,
        user: User,
        *,
        tab: str | Executor | None = None,
        history: Sequence[Turn] = (),
        spoken: bool = False,
        errand: Errand | None = None,
        routine: RoutineCall | None = None,
    ) -> Result:
        """Trouble with the browser is a failed result. Cancellation is announced, then raised."""
        task = RunningTask(
            goal,
            user,
            self._bus,
            self._secrets,
            self._placeholders,
            history=history,
            limit=self._settings.max_steps,
            spoken=spoken,
        )
        task.is_quiet = errand is not None and errand.is_quiet
        using_tabs, executor = partial(self._using_tabs, keep=isinstance(tab, Executor)), None
        self._stop_background_work()
        self.session.reciting = None
        try:
            with using_tabs():
                await self._renew_services()
                settings, planner = self._settings, self._planner  # `apply` may replace them
                executor = tab if isinstance(tab, Executor) else await self.executor(tab)
                if not task.is_quiet:
                    self._bus.emit(TaskStarted(self.redact(goal), executor.page.tab.id))
                if errand:
                    return self._finish(task, *await errand.work(task, executor, settings))
                await task.begin(executor)
                async with self._recording.noting(task, executor, self.session):
                    job = Job(task, settings, self.session)
                    ended = await self.routines.pursue(job, task, routine)
                    task.status, say = ended or await self.pursue(task, settings, planner)
                return self._finish(task, task.status, say)
        except TaskEnded as ending:
            return self._finish(task, ending.status, str(ending))
        except CdpAgentError as error:
            return self._finish(task, "failed", task.cut_short(str(error)))
        except asyncio.CancelledError as cancel:
            if cancel.args and isinstance(why := cancel.args[0], CdpAgentError):
                self._finish(task, "failed", task.cut_short(str(why)))  # not the user's doing
                raise
            # Someone who says "stop" has heard each step, and wants quiet.
            self._finish(task, "cancelled", task.cut_short("Stopped.", with_steps=False))
            raise
        finally:
            self._bounds.reader = None
            if executor and ((executor.page.labels and not errand) or self.session.keeps_numbers):
                work = keep_numbered(executor, self.session, using_tabs)
                self._numbering = asyncio.create_task(work, name="numbers")

    async def pursue(
        self, task: RunningTask, settings: Settings, planner: Planner
    ) -> tuple[Status, str]:
        conclusion = await planner.pursue(task)
        if isinstance(conclusion, NotUnderstood):
            await task.offer_to_cancel_unseen_dialog()
        if isinstance(conclusion, NotUnderstood) and settings.models:
            await task.hand_to_model(conclusion.goal, settings.search_url)
            conclusion = await ModelPlanner(settings, self._models).pursue(task)
        elif not isinstance(conclusion, Done) and task.view.unreadable and _all_ok(task):
            # The real reason for whatever was not found.
            return "failed", task.cut_short(task.view.unreadable)
        if isinstance(conclusion, CalledOff):
            return "cancelled", conclusion.say
        return "done" if isinstance(conclusion, Done) else "failed", conclusion.say

    def _finish(self, task: RunningTask, status: Status, say: str) -> Result:
        steps = task.record.masked()
        questions = [self.redact(one) for one in task.questions]
        explanation = self.redact(task.explanation)
        result = Result(
            status,
            self.redact(say),
            questions,
            steps,
            task.tokens,
            task.utterance,
            explanation,
            self.redact(task.url),
        )
        if not task.is_quiet:
            self.last_goal = task.final_account()
            self._bus.emit(TaskFinished(result, self.last_goal, task.record.first_view()))
        return result


def _all_ok(task: RunningTask) -> bool:
    return all(step.ok for step in task.steps)


@asynccontextmanager
async def open_runner(settings: Settings, bus: EventBus) -> AsyncIterator[Runner]:
    """Attach to the browser that the settings name. Leaving the block leaves it running."""
    connection = await connect(settings, lambda text: bus.emit(Notice(text)))
    try:
        async with aclosing(Runner(await Browser.open(connection), settings, bus)) as runner:
            yield runner
    finally:
        await connection.close()
