"""The dialogue's effects on tasks: runs one at a time, as its user, and remembers each."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from cdpagent.agent.runner import Runner
from cdpagent.agent.user import User
from cdpagent.conversation import inputs as on
from cdpagent.conversation.effects import Reply
from cdpagent.conversation.history import History
from cdpagent.conversation.state import Goal
from cdpagent.core.errors import BrowserError, CdpAgentError
from cdpagent.core.events import Event, EventBus, StepFinished, StepStarted, TaskFinished
from cdpagent.core.results import Question, Result
from cdpagent.language.phrases import after_new_task
from cdpagent.planners.account import done_so_far
from cdpagent.planners.base import Turn

log = logging.getLogger(__name__)

_STEP_GRACE_S = 2.0  # how long a step under way may take to finish once its task is to end
_STOPPED = "Stopped."

GuestWork = Callable[[Runner, User], Awaitable[Result]]


@dataclass(frozen=True, slots=True)
class Client:
    """A program that asked for a task. Its `user` answers the questions.

    If it brings `work` of its own, that is done in place of a goal, and the person answers them.
    """

    user: User
    result: asyncio.Future[Result]
    work: GuestWork | None = None


class _Job:
    """One task, and the `User` that the runner sees. It waits here whenever it is not its turn."""

    task: asyncio.Task[Result]

    def __init__(self, goal: Goal, tasks: "Tasks") -> None:
        self.goal = goal
        self.client = goal.client if isinstance(goal.client, Client) else None
        self.dry_run = self.client is not None and self.client.user.dry_run
        self.spoken = goal.spoken
        self.heard = self.client.user.heard if self.client else goal.heard
        self.first_tab: str | None = None
        self.tab: str | None = None
        self.result: Result | None = None
        self.shown = ""  # the goal as it may be kept
        self.answer: Reply | None = None
        self.ending = False
        self.failure: BrowserError | None = None
        self.stepping = False
        self.waiting = False
        self.wake = asyncio.Event()
        self._tasks = tasks

    async def proceed(self) -> None:
        if self.client:
            await self.client.user.proceed()
        await self._wait_until(self._tasks.may_step)

    async def reply(self, question: Question) -> str | None:
        if self.client and not self.client.work:
            text = await self.client.user.reply(question)
            self.spoken, self.heard = self.client.user.spoken, self.client.user.heard
            return text
        self.answer = None
        self._tasks.dispatch(on.TaskAsked(question))
        # After a yes the action follows at once, so the user must not be speaking again.
        await self._wait_until(
            lambda: self.answer is not None and (self.answer.text is None or self._tasks.may_step())
        )
        answer = self.answer or Reply(None)
        self.spoken, self.heard = answer.spoken, answer.heard
        return answer.text

    async def _wait_until(self, ready: Callable[[], bool]) -> None:
        self.waiting = True
        try:
            while True:
                if self.failure:
                    raise self.failure
                if self.ending:
                    self.task.cancel()
                self.wake.clear()
                if not self.ending and ready():
                    await self._tasks.page_ready()
                    if ready() and not (self.ending or self.failure):
                        return
                await self.wake.wait()
        finally:
            self.waiting = False


class Tasks:
    def __init__(
        self,
        bus: EventBus,
        dispatch: Callable[[on.Input], None],
        may_step: Callable[[], bool],
        page_ready: Callable[[], Awaitable[None]],
    ) -> None:
        self.page_ready = page_ready
        self.dispatch = dispatch
        self.may_step = may_step
        self.runner: Runner | None = None
        self._bus = bus
        self._history = History()
        self._job: _Job | None = None
        self._spoken_to: asyncio.Task[str | None] | None = None

    def redact(self, text: str) -> str:
        return self.runner.redact(text) if self.runner else text

    def note_front_tab(self) -> None:
        """The user has just spoken to this tab, and may leave it before the words are known."""
        self._spoken_to = None
        if self.runner and self._job is None:
            self._spoken_to = asyncio.create_task(_front_tab(self.runner), name="front tab")

    def start(self, goal: Goal) -> None:
        job = self._job = _Job(goal, self)
        spoken_to = self._spoken_to if goal.spoken and not job.client else None
        self._spoken_to = None
        job.task = asyncio.create_task(self._run(job, spoken_to), name="task")
        job.task.add_done_callback(lambda _: self._finished(job))
        if job.client:
            job.client.result.add_done_callback(lambda _: job.task.cancel())

    def skip(self, goal: Goal, tab: str | None, shown: str) -> None:
        """A skipped goal is remembered too: the correction that follows it refers to it."""
        result = Result("cancelled", _STOPPED)
        if isinstance(goal.client, Client):
            _resolve(goal.client, result)
        elif tab:
            self._history.add(tab, Turn(shown, result))

    def cancel(self, *, at_once: bool) -> None:
        if job := self._job:
            job.ending = True
            if at_once:
                job.task.cancel()
            else:
                _end_soon(job)

    def reply(self, reply: Reply) -> None:
        if self._job:
            self._job.answer = reply

    def wake(self) -> None:
        """Call it after each change of state."""
        if self._job:
            self._job.wake.set()

    def on_event(self, event: Event) -> None:
        if (job := self._job) is None:
            return
        if isinstance(event, StepStarted):
            job.stepping = True
            self.dispatch(on.StepBegan(event.say))
        elif isinstance(event, StepFinished):
            job.tab, job.stepping = event.tab, False
            self.dispatch(on.StepEnded())
        elif isinstance(event, TaskFinished):
            job.result, job.shown = event.result, event.goal

    def tab_closed(self, tab: str) -> None:
        self._history.forget(tab)
        if (job := self._job) and job.tab == tab and job.waiting:
            job.failure = BrowserError("The tab was closed, so I stopped.")
            job.wake.set()

    async def detach(self) -> None:
        """Ends the task, if there is one, and forgets the browser."""
        if job := self._job:
            job.failure = BrowserError("I was cut off from the browser before I had finished.")
            if job.stepping or job.waiting:
                _end_soon(job)
            else:  # a model's reply is not worth waiting for
                job.task.cancel(job.failure)
            await asyncio.wait([job.task], timeout=2 * _STEP_GRACE_S)
        self.runner = self._spoken_to = None
        self._history.clear()

    async def _run(self, job: _Job, spoken_to: asyncio.Task[str | None] | None) -> Result:
        if (runner := self.runner) is None:
            raise BrowserError(
                "No browser is attached; start one with `cdpagent launch --private`."
            )
        await self.page_ready()
        if job.client and job.client.work:
            job.result = await job.client.work(runner, job)
            return job.result
        noted = await spoken_to if spoken_to else None
        tab = job.tab = job.first_tab = noted or (await runner.browser.active_tab()).id
        if fresh := after_new_task(job.goal.text):
            job.goal = replace(job.goal, text=fresh)
            self._history.forget(tab)
        history = self._history.of(tab)
        return await runner.run(
            job.goal.text,
            job,
            tab=tab,
            history=history,
            spoken=job.spoken,
            routine=job.goal.routine,
        )

    def _finished(self, job: _Job) -> None:
        self._job = None
        result = _outcome(job)
        if job.result is None:
            self._bus.emit(TaskFinished(result))
        self._remember(job, result)
        if job.client:
            _resolve(job.client, result)
        self.dispatch(on.TaskEnded(result.say, done=result.status == "done"))

    def _remember(self, job: _Job, result: Result) -> None:
        if not (self.runner and job.first_tab and job.tab in self.runner.browser.targets):
            return
        if result.utterance == "new_task":
            self._history.forget(job.first_tab)
            self._history.forget(job.tab)
        self._history.share(job.first_tab, job.tab)
        self._history.add(job.tab, Turn(job.shown, result))


async def _front_tab(runner: Runner) -> str | None:
    try:
        return (await runner.browser.active_tab()).id
    except BrowserError:
        return None


def _end_soon(job: _Job) -> None:
    job.wake.set()
    deadline = asyncio.get_running_loop().call_later(_STEP_GRACE_S, job.task.cancel, job.failure)
    job.task.add_done_callback(lambda _: deadline.cancel())


def _outcome(job: _Job) -> Result:
    """The task's result, also when it ended before the runner could report one, or by a bug."""
    so_far = job.result or Result("cancelled", _STOPPED)
    error = job.failure if job.task.cancelled() else job.task.exception()
    if error is None:
        return so_far if job.task.cancelled() else job.task.result()
    if isinstance(error, CdpAgentError):
        return replace(so_far, status="failed", say=f"{error} {done_so_far(so_far.steps)}".strip())
    log.error("A task failed unexpectedly", exc_info=error)
    return replace(so_far, status="failed", say="Something went wrong in cdpagent; see its log.")


def _resolve(client: Client, result: Result) -> None:
    if not client.result.done():
        client.result.set_result(result)
