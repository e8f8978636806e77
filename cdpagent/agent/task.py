"""One task: the loop's single step, with its limit, its consent and its questions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cdpagent.actions import Action, AnswerDialog, Select, Type
from cdpagent.agent.executor import Executor
from cdpagent.agent.policy import may_need_consent, needs_consent
from cdpagent.agent.secrets import Secrets
from cdpagent.agent.user import User
from cdpagent.browser.tab import DialogOpen
from cdpagent.events import Asked, EventBus, StepFinished, StepStarted
from cdpagent.planners.base import Turn
from cdpagent.replies import is_refusal, is_yes
from cdpagent.results import Question, Status, Step
from cdpagent.view import Dialog, View

_CONSENT_ROUNDS = 3


class TaskEnded(Exception):
    """Ends a task from inside a step, whatever its planner meant to do next."""

    def __init__(self, status: Status, say: str) -> None:
        super().__init__(say)
        self.status = status


class RunningTask:
    """Implements `planners.base.Task`."""

    def __init__(
        self,
        goal: str,
        user: User,
        bus: EventBus,
        secrets: Secrets,
        *,
        history: Sequence[Turn],
        limit: int,
        spoken: bool,
    ) -> None:
        self.goal = goal
        self.history = history
        self._spoken_goal = spoken
        self.steps: list[Step] = []
        self.questions: list[str] = []
        self._user = user
        self._bus = bus
        self._secrets = secrets
        self._limit = limit
        self._executor: Executor

    @property
    def spoken(self) -> bool:
        return self._user.spoken if self.questions else self._spoken_goal

    @property
    def view(self) -> View:
        assert self._executor.view is not None
        return self._executor.view

    async def begin(self, executor: Executor) -> None:
        self._executor = executor
        await executor.look()

    async def act(self, action: Action, say: str, *, confirmed: bool = False) -> Step:
        if not isinstance(action, AnswerDialog) and self.view.dialog is not None:
            await self._answer_dialogs()
        await self._user.proceed()
        if not confirmed:
            await self._get_consent(action)
        step = await self._step(action, say)
        if step.view.dialog is None:
            return step
        try:
            answer = await self._answer_dialogs()
        except TaskEnded:
            # No later connection could answer it, and the tab would stay frozen.
            if self.view.dialog is not None:
                await self._executor.act(AnswerDialog(accept=False))
            raise
        if step.problem == "dialog" and isinstance(action, Type | Select):  # broken off halfway
            return replace(step, view=answer.view, detail="The page's dialog interrupted that.")
        return replace(answer, action=step.action, target=step.target, say=step.say)

    async def ask(self, question: Question) -> str:
        question = replace(
            question,
            text=self._secrets.redact(question.text),
            options=tuple(map(self._secrets.redact, question.options)),
        )
        self.questions.append(question.text)
        self._bus.emit(Asked(question))
        reply = await self._user.reply(question)
        if reply is None:
            raise TaskEnded("needs_reply", question.text)
        if question.secret and not is_refusal(reply):
            self.conceal(reply)
        return reply

    async def confirm(self, text: str) -> bool:
        return is_yes(await self.ask(Question(text, ("Yes", "No"), confirmation=True)))

    async def observe(self, *, whole: bool = False) -> View:
        return await self._executor.observe(whole=whole)

    async def read(self) -> str:
        return await self._executor.read()

    async def label(self, labels: Mapping[int, str]) -> None:
        self._executor.page.label(labels)

    def conceal(self, secret: str) -> None:
        self._secrets.add(secret)

    async def _step(self, action: Action, say: str) -> Step:
        if len(self.steps) >= self._limit:
            raise TaskEnded("failed", f"I stopped after {self._limit} steps without finishing.")
        self._executor.note_secret(action)
        number, tab = len(self.steps) + 1, self._executor.page.tab.id
        self._bus.emit(StepStarted(number, self._limit, self._secrets.redact(say), tab))
        step = await self._executor.act(action, say)
        self.steps.append(step)
        self._bus.emit(StepFinished(number, step, self._executor.page.tab.id))
        if step.problem == "unavailable":
            raise TaskEnded("failed", step.detail)
        return step

    async def _consent_question(self, action: Action) -> str | None:
        if not may_need_consent(action, self.view):
            return None
        # The form's button, or the total, may lie out of range.
        return needs_consent(action, await self.observe(whole=True))

    async def _get_consent(self, action: Action) -> None:
        """A yes holds only for the target and total that it was given for."""
        agreed = None
        for _ in range(_CONSENT_ROUNDS):
            question = await self._consent_question(action)
            if question is None or question == agreed:
                return
            if not await self.confirm(question):
                raise TaskEnded("cancelled", "All right, I have not done that.")
            agreed = question
            await self._user.proceed()
            await self.observe()
        raise TaskEnded("failed", "The page keeps changing, so I have not done that.")

    async def _answer_dialogs(self) -> Step:
        """Put the page's dialog to the user, and each one that follows it."""
        while True:
            dialog = self.view.dialog
            assert dialog is not None
            answer = await self._decide(dialog)
            step = await self._step(answer, "Accepting." if answer.accept else "Declining.")
            if not answer.accept:
                raise TaskEnded("cancelled", "All right, I declined.")
            if step.view.dialog is None:
                return step

    async def _decide(self, dialog: Dialog) -> AnswerDialog:
        question = str(DialogOpen(dialog))
        if dialog.kind != "prompt":
            return AnswerDialog(accept=await self.confirm(f"{question} Go ahead?"))
        secret = any(word in dialog.message.casefold() for word in ("password", "passcode", "pin"))
        reply = await self.ask(Question(question, secret=secret))
        return AnswerDialog(accept=not is_refusal(reply), text=reply)
