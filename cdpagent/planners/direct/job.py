"""One task as a skill sees it: ways to find a control, to act and to ask."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from cdpagent.core.actions import Action
from cdpagent.core.results import Step
from cdpagent.core.view import Element, View, focused_in
from cdpagent.language.dictated import names_secret
from cdpagent.planners.base import Task
from cdpagent.planners.direct.endings import Miss, Stopped
from cdpagent.planners.direct.language.chain import Clause, Parser
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Reading, Rule, read
from cdpagent.planners.direct.matching.resolve import Finder
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.memory import Memory
from cdpagent.planners.direct.refraining import refrain
from cdpagent.planners.direct.seeking import Effort, Seeker
from cdpagent.planners.direct.speaking import brief, outcome
from cdpagent.storage.settings import Settings

Value = TypeVar("Value")

NOT_UNDERSTOOD = "I did not understand that. Ask “what can I say?” for examples."


class Job:
    def __init__(
        self, task: Task, settings: Settings, memory: Memory, rules: Sequence[Rule]
    ) -> None:
        self.task = task
        self.settings = settings
        self.memory = memory
        self.seeker = Seeker(self)
        self.find = self.seeker.find
        self.clause = Clause(Phrase())
        self.upcoming: Sequence[Clause] = ()
        self.steps_before_clause = 0
        self.effort = Effort.NEAR
        self.committed = False  # once it acts or asks, no other reading is tried
        self.unanswered: list[Step] = []  # steps that the page took and showed nothing for
        self.remarks: list[str] = []  # said at the end, whatever follows in the chain
        self.carried: str | None = None  # a value read off the page for the next command
        self._rules = rules
        self._discreet = False
        self._near = Finder(task.view)
        self._whole: Finder | None = None

    @property
    def view(self) -> View:
        return self._near.view

    @property
    def focused(self) -> Element | None:
        return focused_in(self.view)

    @property
    def has_model(self) -> bool:
        """Whether what is not understood here goes on to a language model."""
        return bool(self.settings.models)

    @property
    def efforts(self) -> list[Effort]:
        """A model does better with a mere likeness than a question would."""
        return [one for one in Effort if one < Effort.OFFER or not self.has_model]

    async def finder(self, *, whole: bool) -> Finder:
        if self.view.unreadable:
            raise Miss(self.view.unreadable, 1)
        if whole and self._whole is None:
            self._whole = Finder(await self.task.observe(whole=True))
        return self._whole if whole and self._whole else self._near

    async def whole_view(self) -> View:
        return (await self.finder(whole=True)).view

    async def think(self, work: Callable[[], Value]) -> Value:
        """Runs work that grows with the page, off the event loop."""
        return await asyncio.to_thread(work)

    def quote(self, phrase: Phrase) -> str:
        """The user's words for use in a sentence, unless a secret could be among them."""
        return "that" if self._discreet else f"“{brief(phrase.text)}”"

    def note_secrecy(self, utterance: Phrase) -> None:
        self._discreet = self._discreet or names_secret(utterance.text)

    def parse(self, utterance: Phrase) -> list[Clause]:
        labels = self._near
        return Parser(self._rules, lambda one: labels.labels.has(words(one.text))).parse(utterance)

    def is_command(self, utterance: Phrase) -> bool:
        return all(
            any(not one.rule.alone and not one.rule.fallback for one in clause.readings)
            for clause in self.parse(utterance)
        )

    async def attempt(self, action: Action, say: str) -> Step:
        self.committed = True
        self.memory.acted_on = self.view.url
        step = await self.task.act(action, say, named=True)
        self._near, self._whole = Finder(step.view), None
        if step.target is not None:
            self.memory.subject = step.target.ref
        return step

    async def act(self, action: Action, say: str) -> str:
        """Returns what the page showed for it. A step that could not be taken ends the task."""
        step = await self.attempt(action, say)
        if step.problem == "no_effect":
            self.unanswered.append(step)
        elif not step.ok:
            raise Stopped(step.detail)
        return outcome(say, step.detail) if step.ok else step.detail

    async def run(self, clauses: Sequence[Clause]) -> str:
        """Carries out a chain that was understood as a whole, and says how it ended."""
        if not all(clause.readings or clause.negated for clause in clauses):
            raise Miss(NOT_UNDERSTOOD)
        if all(clause.negated for clause in clauses):
            return await refrain(self, clauses[-1].phrase)
        said = "Okay, I changed nothing."
        for index, clause in enumerate(clauses):
            self.upcoming = clauses[index + 1 :]
            if clause.readings:
                said = await self._run_clause(clause) or said
        return " ".join((*self.remarks, said))

    async def _run_clause(self, clause: Clause) -> str:
        """Each reading gets a cheap try before any gets a costly one, or may ask."""
        self.clause, self.committed = clause, False
        self.steps_before_clause = len(self.task.steps)
        misses = [Miss(NOT_UNDERSTOOD, 0.1)]
        likely = [one for one in clause.readings if not one.rule.fallback]
        fallbacks = [one for one in clause.readings if one.rule.fallback]
        rounds: list[tuple[Effort, list[Reading]]] = [
            (effort, readings)
            for readings in (likely, fallbacks)
            for effort in Effort
            if effort < Effort.OFFER
        ]
        if Effort.OFFER in self.efforts:
            rounds.append((Effort.OFFER, likely + fallbacks))
        for self.effort, readings in rounds:
            if (said := await self._first_fitting(readings, misses)) is not None:
                return said
        raise max(misses, key=lambda miss: miss.closeness)

    async def as_if(self, commands: Sequence[Phrase]) -> str:
        """Does the first of these plainer wordings that fits the page, with the present effort."""
        clause, misses = self.clause, [Miss()]
        plain = [rule for rule in self._rules if not (rule.fallback or rule.alone or rule.means)]
        try:
            for command in commands:
                readings = await self.think(partial(read, command, plain))
                self.clause = replace(clause, phrase=command, reworded=True)
                if (said := await self._first_fitting(readings, misses)) is not None:
                    return said
        finally:
            self.clause = clause
        best = max(misses, key=lambda miss: miss.closeness)
        raise Miss(best.say, best.closeness - 0.05)

    async def _first_fitting(self, readings: Sequence[Reading], misses: list[Miss]) -> str | None:
        for reading in readings:
            slots = {name: value for name, value in reading.slots.items() if name != "_"}
            try:
                return await reading.rule.run(self, **slots)
            except Miss as miss:
                if self.committed:
                    raise
                misses.append(miss)
        return None
