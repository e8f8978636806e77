"""An outside program that uses the browser. It counts as a model, in one task that never ends."""

import asyncio
import base64
import json
from contextlib import suppress
from dataclasses import dataclass

from pydantic import BaseModel

from cdpagent.agent.executor import Executor
from cdpagent.agent.guest_calls import Act, Answer, Do, ListRoutines, RunRoutine, Screenshot
from cdpagent.agent.runner import Errand, Runner
from cdpagent.agent.task import RunningTask
from cdpagent.agent.user import ScriptedUser, User
from cdpagent.browser.tab import Tab
from cdpagent.core.principal import Principal
from cdpagent.core.results import Question, Result, Status, TaskEnded
from cdpagent.core.transcript import Transcript
from cdpagent.core.view import View
from cdpagent.language.en.outcomes import clipped
from cdpagent.page.render import shortened
from cdpagent.planners.base import Turn
from cdpagent.planners.direct import DirectPlanner, Session
from cdpagent.planners.direct.job import Job
from cdpagent.planners.model.journal import untrusted
from cdpagent.planners.model.relevance import most_relevant
from cdpagent.planners.model.series import changed_target, interruption
from cdpagent.planners.model.tools import Read
from cdpagent.planners.routine.wording import summaries
from cdpagent.safety.provenance import Provenance
from cdpagent.storage.settings import Settings

# Clients commonly give up on a call after a minute.
PATIENCE_S = 50.0
_TURNS_KEPT = 8
_UNANSWERED = "Not done. Only the user can answer this, in cdpagent itself, and nobody has:"
_UNCLEAR = "Not done. Give the command again, so that it settles this:"
_OBSERVE_FIRST = "That reference is not from this browser: observe first."


class _Owner:
    """The user, as a guest's task sees them. They are asked only what the guest may not answer."""

    spoken = dry_run = False
    heard: Transcript | None = None

    def __init__(self, person: User | None) -> None:
        self.was_needed = False
        self._person = person or ScriptedUser()

    async def reply(self, question: Question) -> str | None:
        self.was_needed = question.secret or (question.confirmation and not question.guess)
        if self.was_needed:
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE_S):
                    reply = await self._person.reply(question)
                    self.spoken, self.heard = self._person.spoken, self._person.heard
                    return reply
        return None

    async def proceed(self) -> None:
        await self._person.proceed()


@dataclass(slots=True)
class _Output:
    """What a call gives besides its result."""

    view: View | None = None
    text: str = ""
    image: bytes | None = None
    remark: str = ""


class Guest:
    """Make one call at a time."""

    def __init__(self) -> None:
        self._provenance = Provenance(chooses_sites=True)
        self._session = Session(is_guest=True)
        self._history: list[Turn] = []
        self._runner: Runner | None = None
        self._tab: Tab | None = None
        self._openers: list[Tab] = []
        self._seen: View | None = None

    async def call(
        self, runner: Runner, call: BaseModel, person: User | None
    ) -> tuple[Result, Answer]:
        """With no `person`, a question ends the call. The result is for the user."""
        if runner is not self._runner:  # another browser numbers its controls afresh
            self._runner, self._tab, self._openers, self._seen = runner, None, [], None
        owner, output = _Owner(person), _Output()

        async def work(
            task: RunningTask, executor: Executor, settings: Settings
        ) -> tuple[Status, str]:
            if executor.page.tab is self._tab:
                executor.openers[:] = self._openers
            await task.begin(executor, (Principal.MCP, self._provenance, settings.search_url))
            try:
                return await self._work(runner, task, settings, call, output)
            finally:
                self._tab, self._openers = executor.page.tab, executor.openers

        # References belong to the tab that they were seen in, wherever the user has gone since.
        stays = isinstance(call, Act) or getattr(call, "ref", None) is not None
        result = await runner.run(
            call.text if isinstance(call, Do) else f"An MCP client's {_name(call)}",
            owner,
            tab=self._tab.id if stays and self._tab and not self._tab.closed else None,
            history=self._history,
            errand=Errand(work, is_quiet=not isinstance(call, Do | Act | RunRoutine)),
        )
        if isinstance(call, Do):
            self._history = [*self._history, Turn(runner.last_goal, result)][-_TURNS_KEPT:]
        answer = await asyncio.to_thread(self._answer, call, result, output, owner, runner)
        return result, answer

    async def _work(
        self,
        runner: Runner,
        task: RunningTask,
        settings: Settings,
        call: BaseModel,
        output: _Output,
    ) -> tuple[Status, str]:
        await task.admit_view()
        ending: tuple[Status, str] = "done", ""
        match call:
            case Do():
                ending = await runner.pursue(task, settings, DirectPlanner(settings, self._session))
            case Act():
                ending = await self._act(task, call, output)
            case RunRoutine():
                values = dict(one.split("=", 1) for one in call.values)
                job = Job(task, settings, self._session)
                ending = await runner.routines.run(job, task, call.name, values)
            case ListRoutines():  # not their steps, which hold what the user typed
                shown = ("name", "parameters", "problem")
                found = await asyncio.to_thread(summaries)
                output.text = json.dumps([{key: one[key] for key in shown} for one in found])
                return ending
            case Screenshot() if settings.screenshots == "never":
                raise TaskEnded("failed", "The user has turned screenshots off.")
            case Screenshot():
                output.image = await task.screenshot()
                self._seen = task.view
                return ending
            case Read() if call.ref is not None:
                field = task.view.element(call.ref)
                if field is None:
                    raise TaskEnded("failed", f"Reference {call.ref} is not near the screen.")
                output.text = clipped(field.value or "(empty)", settings.snapshot_chars)
                return ending
            case Read():
                text, limit = await task.read(), settings.reading_chars
                output.text = await asyncio.to_thread(most_relevant, text, call.about, limit)
                return ending
        output.view = task.view
        return ending

    async def _act(self, task: RunningTask, call: Act, output: _Output) -> tuple[Status, str]:
        seen, first = task.view, call.actions[0]
        if self._seen is None and any(getattr(one, "ref", None) for one in call.actions):
            return "failed", _OBSERVE_FIRST
        for action in call.actions:
            if why := self._seen and changed_target(action, self._seen, seen):
                return "failed", f"I did nothing: {why}."
        step = await task.act(first, "")
        for at, action in enumerate(call.actions[1:], 1):
            if why := interruption(step, seen, [action]):
                output.remark = f"The list stopped after {at} of {len(call.actions)}: {why}."
                break
            step = await task.act(action, "")
        return "done" if step.ok else "failed", clipped(step.did, 200)

    def _answer(
        self, call: BaseModel, result: Result, output: _Output, owner: _Owner, runner: Runner
    ) -> Answer:
        """All but our own remarks may quote the page."""
        settings, steps = runner.settings, result.steps
        told = [one.detail for one in steps]
        if not (isinstance(call, Act) and steps and steps[-1].did.startswith(result.say[:100])):
            told.append(result.say)
        sources = [one for step in steps for one in step.sources]
        share = settings.reading_chars // (len(sources) or 1)
        about = " ".join(getattr(one.action, "query", None) or "" for one in steps)
        told += [f"Source: {one.url}\n{most_relevant(one.text, about, share)}" for one in sources]
        told.append(output.text)
        if output.view:
            self._seen = output.view
            told.append(shortened(output.view, settings.snapshot_chars))
        body = runner.redact("\n".join(filter(None, told)))
        self._provenance.note_shown(body)
        remark = output.remark
        if result.status == "needs_reply":
            remark = _UNANSWERED if owner.was_needed else _UNCLEAR
        parts = [remark, untrusted(body, block=True) if body else ""]
        image = base64.b64encode(output.image).decode() if output.image else None
        failed = result.status != "done" or bool(output.remark)
        return Answer("\n".join(filter(None, parts)), failed, image)


def _name(call: BaseModel) -> str:
    moves = call.actions if isinstance(call, Act) else (call,)
    return ", ".join(dict.fromkeys(str(getattr(one, "kind", "")) for one in moves))
