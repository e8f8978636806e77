"""The loop: show the model the page, take the one move it chooses, and show it the page again."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from cdpagent.actions import Action
from cdpagent.config import Settings
from cdpagent.errors import BrowserError
from cdpagent.llm.base import Model, ModelError, PromptTooLong
from cdpagent.planners.base import CalledOff, Conclusion, Done, Failed, ModelTask
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.secrets import secrets_in
from cdpagent.planners.model import cues
from cdpagent.planners.model.decision import Decision, Malformed, decide
from cdpagent.planners.model.journal import Journal, clipped, last_failure
from cdpagent.planners.model.progress import Progress, differs
from cdpagent.planners.model.prompt import Prompter, Scene
from cdpagent.planners.model.tools import (
    Answer,
    Asking,
    Clarify,
    Ending,
    Finish,
    GiveUp,
    Look,
    Offer,
    Read,
)
from cdpagent.results import Question
from cdpagent.sites import host_of

MALFORMED_REPLIES = 3
_RECHECKS = 2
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
        self._looking = cues.needs_sight(task.goal)
        self._rechecks = 0
        self._doubted = False

    async def run(self) -> Conclusion:
        await self._conceal_secrets(self._task.goal)
        stale = True
        # Questions, readings and second looks are not steps, but they too must end.
        for _ in range(2 * self._settings.max_steps + 5):
            try:
                decision = await self._consult(await self._scene(stale))
            except ModelError as error:
                account = self._journal.account() if self._task.steps else ""
                return Failed(f"{error} {account}".strip())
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
            account = self._journal.account() if self._task.steps else ""
            return CalledOff(f"All right, I have stopped. {account}".strip())
        if decision.utterance == "new_task" and words != self._journal.goal:
            self._journal.earlier_goals.append(self._journal.goal)
            self._journal.goal = words
            self._reads_every_page = cues.needs_reading(words)
        return None

    async def _follow(self, decision: Decision) -> Conclusion | None:
        move, before = decision.move, self._task.view
        if decision.note and decision.note not in self._journal.notes:
            self._journal.notes = [*self._journal.notes, clipped(decision.note, 400)][-_NOTES_KEPT:]
        if isinstance(move, Ending):
            return await self._end(move, decision.say)
        if why := self._progress.why_stuck(move, before):
            return self._stop(why)
        learnt = repr(move)
        if isinstance(move, Asking):
            learnt = await self._ask(move, decision.say)
        elif isinstance(move, Read):
            self._reading = (before.url, move.about)
            self._remarks.append('You asked to read: see "Text of the page", if it has any.')
        elif isinstance(move, Look):
            self._looking = True
        elif len(self._task.steps) >= self._settings.max_steps:
            return self._stop(f"I had taken {self._settings.max_steps} steps")
        elif self._progress.only_counts(move, before) and not await self._task.confirm(
            "I have done the same thing three times. Keep going?"
        ):
            return CalledOff(f"All right, I have stopped. {self._journal.account()}")
        else:
            learnt = await self._act(move, decision.say)
        self._progress.note(move, before, self._task.view, learnt)
        return None

    async def _act(self, action: Action, say: str) -> str:
        step = await self._task.act(action, clipped(say, 200))
        self._doubted = False
        return (step.content or "") + " ".join(source.url for source in step.sources)

    async def _ask(self, move: Asking, text: str) -> str:
        if isinstance(move, Clarify):
            question = Question(text, secret=move.secret or cues.asks_for_secret(text))
        elif isinstance(move, Offer):
            question = Question(text, tuple(clipped(one, 120) for one in move.options))
        else:
            question = Question(text, ("Yes", "No"), confirmation=True)
        reply = self._unlabelled = await self._task.ask(question)
        await self._conceal_secrets(reply)
        return f"{text} {reply}"

    async def _conceal_secrets(self, words: str) -> None:
        for secret in await asyncio.to_thread(lambda: list(secrets_in(Phrase.of(words)))):
            self._task.conceal(secret)

    async def _end(self, move: Ending, say: str) -> Conclusion | None:
        """None sends the model back to a page, or a failure, that it has not taken in."""
        task = self._task
        if isinstance(move, GiveUp):
            say = f"{say} {self._journal.account()}" if task.steps else say
            trouble = task.view.unreadable or ""  # the likely reason, which a model may not give
            return Failed(say if trouble in say else f"{say} {trouble}")
        if isinstance(move, Finish) or task.steps:
            seen = task.view
            # A price or a counter that never stands still earns one second look, not two.
            if differs(seen, await task.observe(), in_numbers=not self._rechecks):
                self._rechecks += 1
                if self._rechecks <= _RECHECKS:
                    self._remarks.append("The page changed while you replied. Check it again.")
                    return None
        say = self._with_sources(say)
        if failure := last_failure(task.steps):
            if isinstance(move, Answer):
                return Failed(f"{say} One step did not work: {clipped(failure.detail, 200)}")
            if self._doubted:
                return Failed(f"I cannot confirm that it is done. {self._journal.account()}")
            self._doubted = True
            self._remarks.append("You said done, but your last action failed. Fix it, or give_up.")
            return None
        if isinstance(move, Finish) and not task.steps:
            return Done(f"{say} I took no action.")
        return Done(say)

    def _with_sources(self, say: str) -> str:
        hosts = (host_of(one.url) for step in self._task.steps for one in step.sources)
        names = list(dict.fromkeys(host.removeprefix("www.") for host in hosts))
        if not names or any(name in say.casefold() for name in names):
            return say
        return f"{say} {'Sources' if len(names) > 1 else 'Source'}: {', '.join(names)}."

    def _stop(self, why: str) -> Failed:
        return Failed(f"I stopped without finishing, because {why}. {self._journal.account()}")
