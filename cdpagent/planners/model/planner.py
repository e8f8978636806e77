"""The loop: show the model the page, take the moves that it chooses, and show it the page again."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from cdpagent.core.actions import Action
from cdpagent.core.errors import BrowserError
from cdpagent.core.results import Question
from cdpagent.language.dictated import asks_for_secret
from cdpagent.language.en.outcomes import clipped
from cdpagent.llm.base import Model, ModelError, PromptTooLong
from cdpagent.planners.account import account
from cdpagent.planners.base import CalledOff, Conclusion, Failed, ModelTask
from cdpagent.planners.model import cues
from cdpagent.planners.model.decision import Decision, Malformed, decide
from cdpagent.planners.model.ending import Endings
from cdpagent.planners.model.journal import Journal
from cdpagent.planners.model.progress import Progress
from cdpagent.planners.model.prompt import Prompter, Scene
from cdpagent.planners.model.series import interruption
from cdpagent.planners.model.tools import (
    Answer,
    Asking,
    Clarify,
    Ending,
    Look,
    Move,
    Offer,
    Read,
)
from cdpagent.storage.settings import Settings

MALFORMED_REPLIES = 3
_NOTES_KEPT = 20


class ModelPlanner:
    def __init__(self, settings: Settings, model: Model) -> None:
        self._settings = settings
        self._model = model

    async def pursue(self, task: ModelTask) -> Conclusion:
        return await _Pursuit(task, self._settings, self._model).run()


class _Pursuit:
    def __init__(self, task: ModelTask, settings: Settings, model: Model) -> None:
        self._task = task
        self._settings = settings
        self._model = model
        self._journal = Journal(task, task.goal)
        self._prompter = Prompter(settings, self._journal)
        self._progress = Progress()
        self._remarks: list[str] = []
        self._unlabelled: str | None = task.goal
        self._reads_every_page = cues.needs_reading(task.goal)
        self._reading: tuple[str, str] | None = None  # the address asked to be read, and what for
        self._field: int | None = None  # one whose whole text was asked for
        self._looking = cues.needs_sight(task.goal)
        self._endings = Endings(task, self._journal)

    async def run(self) -> Conclusion:
        stale = True
        # Questions, readings and second looks are not steps, but they too must end.
        for _ in range(2 * self._settings.max_steps + 5):
            try:
                decision = await self._consult(await self._scene(stale))
            except ModelError as error:
                return Failed(self._with_account(str(error)))
            steps_before = len(self._task.steps)
            if conclusion := self._label(decision) or await self._follow(decision):
                return conclusion
            stale = len(self._task.steps) == steps_before
        return self._stop("it was taking too long")

    async def _scene(self, stale: bool) -> Scene:
        task = self._task
        scene = Scene(await task.observe() if stale else task.view, await task.secrets())
        asked = self._reading is not None and self._reading[0] == scene.view.url
        if (asked or self._reads_every_page) and not scene.view.unreadable:
            with suppress(BrowserError):  # the next step will say what is wrong with the page
                scene.reading = await task.read()
        scene.whole_field = self._field
        scene.about = self._reading[1] if self._reading else ""
        scene.remarks, self._remarks = self._remarks, []
        mode = self._settings.screenshots
        if mode == "always" or (self._looking and mode != "never"):
            try:
                scene.image = await task.screenshot()
            except BrowserError as error:
                scene.remarks.append(task.redact(str(error)))
        elif self._looking:
            scene.remarks.append("There is no screenshot: the user has turned them off.")
        self._looking = False
        if self._unlabelled is not None:
            scene.remarks.append("Give `utterance` for the user's latest words.")
        return scene

    async def _consult(self, scene: Scene) -> Decision:
        prompt = await asyncio.to_thread(self._prompter.build, scene)
        sent, malformed = prompt, 0
        while malformed < MALFORMED_REPLIES:
            try:
                reply = await self._model.complete(sent)
            except PromptTooLong:
                if not self._prompter.shrink(len(prompt.stable)):
                    raise
                sent = prompt = await asyncio.to_thread(self._prompter.build, scene)
                continue
            self._task.note_shown(f"{sent.stable}\n{sent.fresh}")
            self._task.tokens += reply.tokens
            self._prompter.caches = reply.caches
            try:
                return decide(reply)
            except Malformed as fault:
                malformed += 1
                feedback = f"Your last reply could not be used. {self._task.redact(str(fault))}"
                sent = replace(prompt, fresh=f"{prompt.fresh}\n{feedback}")
        raise ModelError("The model kept giving replies I could not use; try a stronger model.")

    def _label(self, decision: Decision) -> Conclusion | None:
        words, self._unlabelled = self._unlabelled, None
        if words is None or decision.utterance is None:
            return None
        if self._task.utterance is None or decision.utterance in ("new_task", "interruption"):
            self._task.utterance = decision.utterance
        if decision.utterance == "interruption" and not isinstance(decision.move, Answer):
            return CalledOff(self._with_account("All right, I have stopped."))
        if decision.utterance == "new_task" and words != self._journal.goal:
            self._journal.earlier_goals.append(self._journal.goal)
            self._journal.goal = words
            self._reads_every_page = cues.needs_reading(words)
        return None

    async def _follow(self, decision: Decision) -> Conclusion | None:
        if decision.note and decision.note not in self._journal.notes:
            self._journal.notes = [*self._journal.notes, clipped(decision.note, 400)][-_NOTES_KEPT:]
        if isinstance(decision.move, Ending):
            return await self._end(decision.move, decision.say)
        task, moves = self._task, (decision.move, *decision.then)
        seen = task.masked(task.view) if decision.then else task.view
        for at, move in enumerate(moves):
            if conclusion := await self._make(move, decision.say * (not at)):
                return conclusion
            rest = moves[at + 1 :]
            if rest and (why := interruption(task.steps[-1], seen, rest)):
                self._remarks.append(f"Your list stopped after {at + 1} of {len(moves)}: {why}.")
                break
        return None

    async def _make(self, move: Move, say: str) -> Conclusion | None:
        before = self._task.view
        assert not isinstance(move, Ending)
        if why := self._progress.why_stuck(move, before):
            return self._stop(why)
        learnt = repr(move)
        if isinstance(move, Asking):
            learnt = await self._ask(move, say)
        elif isinstance(move, Read):
            self._field = move.ref
            self._reading = (before.url, move.about) if move.ref is None else None
            self._remarks.append("You asked to read: see the text above, if there is any.")
        elif isinstance(move, Look):
            self._looking = True
        elif len(self._task.steps) >= self._settings.max_steps:
            return self._stop(f"I had taken {self._settings.max_steps} steps")
        elif self._progress.keeps_repeating(move, before) and not await self._task.confirm(
            "I have done the same thing three times. Shall I do it a fourth time?"
        ):
            return CalledOff(self._with_account("All right, I have stopped."))
        else:
            learnt = await self._act(move, say)
        self._progress.note(move, before, self._task.view, learnt)
        return None

    async def _act(self, action: Action, say: str) -> str:
        step = await self._task.act(action, clipped(say, 200))
        self._progress.note_effect(step)
        return (step.content or "") + " ".join(source.url for source in step.sources)

    async def _ask(self, move: Asking, text: str) -> str:
        if isinstance(move, Clarify):
            question = Question(text, secret=move.secret or asks_for_secret(text))
        elif isinstance(move, Offer):
            question = Question(text, tuple(clipped(one, 120) for one in move.options))
        else:
            question = Question(text, ("Yes", "No"), confirmation=True)
        reply = self._unlabelled = await self._task.ask(question)
        return f"{text} {reply}"

    async def _end(self, move: Ending, say: str) -> Conclusion | None:
        verdict = await self._endings.judge(move, say)
        if not isinstance(verdict, str):
            return verdict
        self._remarks.append(verdict)
        return None

    def _with_account(self, say: str) -> str:
        return f"{say} {account(self._task.steps)}" if self._task.steps else say

    def _stop(self, why: str) -> Failed:
        return Failed(f"I stopped without finishing, because {why}. {account(self._task.steps)}")
