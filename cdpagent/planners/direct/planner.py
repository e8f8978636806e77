"""Understands a whole utterance, then carries it out one observed step at a time."""

import asyncio
from dataclasses import replace

from cdpagent.core.errors import UsageError
from cdpagent.core.view import View
from cdpagent.planners.base import Conclusion, Done, Failed, NotUnderstood, Task
from cdpagent.planners.direct import numbering
from cdpagent.planners.direct.endings import Miss, NewCommand, Stopped
from cdpagent.planners.direct.job import NOT_UNDERSTOOD, Job
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.memory import Memory
from cdpagent.planners.direct.skills import RULES, dictation
from cdpagent.storage.settings import Settings


class DirectPlanner:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._memories: dict[int | None, Memory] = {}

    async def pursue(self, task: Task) -> Conclusion:
        job = Job(task, self._settings, self._memory(task.view), RULES)
        goal = task.goal
        while True:
            try:
                conclusion = await _conclude(job, goal)
                break
            except NewCommand as command:
                goal = command.words
        if isinstance(conclusion, NotUnderstood) and goal != task.goal:
            conclusion = replace(conclusion, goal=goal)
        if numbering.shown(job.memory, task.view) and not task.view.unreadable:
            await numbering.draw(task, job.memory)
        return conclusion

    def _memory(self, view: View) -> Memory:
        current = next((tab.id for tab in view.tabs if tab.current), None)
        kept = {current, *(tab.id for tab in view.tabs)}
        self._memories = {tab: one for tab, one in self._memories.items() if tab in kept}
        return self._memories.setdefault(current, Memory())


async def _conclude(job: Job, goal: str) -> Conclusion:
    try:
        said = await _carry_out(job, goal)
    except Miss as miss:
        return NotUnderstood(miss.say or NOT_UNDERSTOOD)
    except (Stopped, UsageError) as stop:
        return Failed(str(stop))
    if not job.unanswered:
        return Done(said)
    last = job.unanswered[-1]
    if last.action is job.task.steps[-1].action:
        return Failed(last.detail)
    return Done(f"{last.detail} {said}")


async def _carry_out(job: Job, goal: str) -> str:
    utterance = Phrase.of(goal)
    if said := await dictation.take_down(job, goal):
        return said
    job.note_secrecy(utterance)
    clauses = await asyncio.to_thread(job.parse, utterance)
    try:
        said = await job.run(clauses)
    except BaseException:
        # A correction may take up the chain where it broke off.
        job.memory.unfinished = [job.clause, *job.upcoming]
        job.memory.begun = len(job.task.steps) > job.steps_before_clause
        raise
    job.memory.unfinished = []
    return said
