"""One task: the loop's single step, with its limit, its consent and its questions."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace

from cdpagent.agent.executor import IN_DOUBT, Executor, needs_page
from cdpagent.agent.record import Record
from cdpagent.agent.supervisor import Supervisor
from cdpagent.agent.user import User
from cdpagent.browser.tab import CRASHED, DialogOpen
from cdpagent.core.actions import Action, AnswerDialog, Click, Press, Reload, Select, Type
from cdpagent.core.events import Asked, EventBus, StepFinished, StepStarted
from cdpagent.core.results import Question, Status, Step, Tokens, Utterance
from cdpagent.core.sites import host_of
from cdpagent.core.view import Dialog, View
from cdpagent.language.dictated import names_secret, secret_in_reply, secrets_in
from cdpagent.language.replies import is_refusal, is_yes
from cdpagent.page.screenshot import screenshot
from cdpagent.planners.account import changing, done_so_far
from cdpagent.planners.base import Exchange, Turn
from cdpagent.safety.masking import mask_view
from cdpagent.safety.placeholders import Placeholders
from cdpagent.safety.policy import Consent, may_need_consent, needs_consent
from cdpagent.safety.secrets import Secrets

_CONSENT_ROUNDS = 3
_SILENT = (
    "The page is not responding. It may be showing a dialog from before I connected, "
    "which I cannot read or accept. Shall I cancel it?"
)
_INTERRUPTED = "The page's dialog interrupted that."
_LEFT_SILENT = 'All right. You can still switch tabs, or say "close the tab".'


class TaskEnded(Exception):
    """Ends a task from inside a step, whatever its planner meant to do next."""

    def __init__(self, status: Status, say: str) -> None:
        super().__init__(say)
        self.status = status


class RunningTask:
    """Implements `planners.base.ModelTask`."""

    def __init__(
        self,
        goal: str,
        user: User,
        bus: EventBus,
        secrets: Secrets,
        placeholders: Placeholders,
        *,
        history: Sequence[Turn],
        limit: int,
        spoken: bool,
    ) -> None:
        self.goal = goal
        self.history = history
        self._spoken_goal = spoken
        self.record = Record(secrets)
        self.questions: list[str] = []
        self.exchanges: list[Exchange] = []
        self.tokens = Tokens()
        self.utterance: Utterance | None = None
        self._placeholders = placeholders
        self._supervisor: Supervisor | None = None
        self._user = user
        self._bus = bus
        self._secrets = secrets
        self._limit = limit
        self._executor: Executor
        self._has_acted = False
        self._tabs_used: set[str] = set()

    @property
    def spoken(self) -> bool:
        return self._user.spoken if self.questions else self._spoken_goal

    @property
    def doubtful(self) -> frozenset[str]:
        heard = self._user.heard if self.spoken else None
        return heard.doubtful if heard else frozenset()

    @property
    def alternatives(self) -> tuple[str, ...]:
        heard = self._user.heard if self.spoken else None
        return tuple(other.text for other in heard.alternatives) if heard else ()

    @property
    def steps(self) -> list[Step]:
        """A model's planner only passes them on, so it gets them without secrets."""
        return self.record.masked() if self._supervisor else self.record.steps

    @property
    def view(self) -> View:
        assert self._executor.view is not None
        return self._executor.view

    @property
    def blind(self) -> bool:
        return self._executor.blind

    @property
    def _crashed_in_use(self) -> bool:
        """Reloaded, the page might hide what was done, and a model would do it again."""
        tab = self._executor.page.tab
        return tab.crashed and tab.id in self._tabs_used

    def cut_short(self, why: str, *, with_steps: bool = True) -> str:
        """What to say when the task cannot go on: why, and what has or may have been done."""
        unanswered = any(step.problem == "no_effect" for step in changing(self.steps)[-1:])
        doubt = IN_DOUBT if unanswered or (self._has_acted and self._executor.in_doubt) else ""
        return " ".join(filter(None, [why, doubt, done_so_far(self.record.masked()) * with_steps]))

    async def begin(self, executor: Executor) -> None:
        self._executor = executor
        self._placeholders.forget_said()
        self._conceal_all(await asyncio.to_thread(secrets_in, self.goal))
        await self._placeholders.load()
        await self.record.begin(await executor.look())

    async def hand_to_model(self, goal: str | None, search_url: str) -> None:
        """From now on every action is taken for a model's choice, and checked as one."""
        self.goal = self._executor.goal = goal or self.goal
        self._supervisor = Supervisor(self._executor, self._placeholders, search_url)
        itinerary = self._supervisor.itinerary
        for words in (self.goal, *(turn.goal for turn in self.history)):
            itinerary.note_words(words)
        for step in (*(one for turn in self.history for one in turn.result.steps), *self.steps):
            for url in (step.view.url, *(source.url for source in step.sources)):
                itinerary.note_visit(url)
        await self._placeholders.load(afresh=True)

    async def act(self, action: Action, say: str, *, named: bool = False) -> Step:
        if not isinstance(action, AnswerDialog) and self.view.dialog is not None:
            await self._answer_dialogs()
        if needs_page(action):
            await self.offer_to_cancel_unseen_dialog()
        await self._user.proceed()
        await self._admit_view(self.view)
        if refusal := self._supervisor and self._supervisor.refusal(action):
            return await self._step(action, say, refusal)
        if self._supervisor:
            async for question in self._supervisor.questions(action):
                await self._require_yes(question)
            await self._supervisor.pause()
        if await self._get_consent(action):
            action = _once(action)
        step = await self._act(action, say)
        await self._admit_view(step.view)
        return step

    async def offer_to_cancel_unseen_dialog(self) -> None:
        """If the tab is silent. That ends the task, whatever the answer.

        The user's words may have been for the dialog: "click OK" must not press the page's OK.
        """
        if not self._executor.page.tab.silent:
            return
        await self._require_yes(_SILENT, otherwise=_LEFT_SILENT)
        step = await self._step(AnswerDialog(accept=False), "Cancelling the dialog")
        if not step.ok:
            raise TaskEnded("failed", step.detail)
        raise TaskEnded("cancelled", "I cancelled the page's dialog, and did nothing else.")

    async def _act(self, action: Action, say: str) -> Step:
        step = await self._step(action, say)
        if step.view.dialog is None:
            return step
        answer = await self._answer_own_dialogs()
        if step.problem == "dialog" and isinstance(action, Type | Select):  # broken off halfway
            return replace(step, view=answer.view, did=_INTERRUPTED, detail=_INTERRUPTED)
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
        if not question.secret:
            self._conceal_all(await asyncio.to_thread(secrets_in, reply))
        elif not is_refusal(reply) and not is_yes(reply):
            self.conceal(secret_in_reply(reply, spoken=self._user.spoken) or "")
        if self._supervisor and not question.secret:
            self._supervisor.itinerary.note_words(reply)
        self.exchanges.append(Exchange(question, reply, len(self.steps)))
        return reply

    async def confirm(self, text: str) -> bool:
        return is_yes(await self.ask(Question(text, ("Yes", "No"), confirmation=True)))

    async def observe(self, *, whole: bool = False) -> View:
        if self._supervisor is None:
            return await self._executor.observe(whole=whole)
        view = await (self._executor.observe(whole=True) if whole else self._executor.look())
        if view.dialog is not None and not whole:
            view = (await self._answer_own_dialogs()).view
        await self._admit_view(view)
        return view

    async def read(self) -> str:
        if self._supervisor is None:
            return await self._executor.read()
        markdown = await self._executor.read_for_model()
        await self._admit_view(self.view)
        self._supervisor.itinerary.note_text(markdown)
        return markdown

    async def screenshot(self) -> bytes:
        image = await screenshot(self._executor.page)
        await self._admit_view(self.view)
        return image

    async def label(self, labels: Mapping[int, str]) -> None:
        self._executor.page.label(labels)

    def conceal(self, secret: str) -> None:
        self._secrets.add(secret)
        self._placeholders.note_said(secret, self._executor.page.url)

    def _conceal_all(self, secrets: list[str]) -> None:
        for secret in secrets:
            self.conceal(secret)

    async def secrets(self) -> Sequence[str]:
        return self._placeholders.stored_for(self._executor.page.url)

    def redact(self, text: str) -> str:
        return self._secrets.redact(text)

    def masked(self, view: View) -> View:
        return mask_view(view, self._secrets)

    def disguise(self, words: str) -> str:
        return self._placeholders.disguise(words)

    async def _admit_view(self, view: View) -> None:
        """Whatever led to this page, a model sees it only if it may be there."""
        if self._supervisor:
            if self._crashed_in_use:
                raise TaskEnded("failed", self.cut_short(CRASHED))
            async for question in self._supervisor.arrival():
                await self._require_yes(question, otherwise="All right, I have stopped there.")
            self._supervisor.itinerary.note_view(view)

    async def _require_yes(
        self, question: str, otherwise: str = "All right, I have not done that."
    ) -> None:
        if not await self.confirm(question):
            raise TaskEnded("cancelled", otherwise)
        await self._user.proceed()

    async def _step(self, action: Action, say: str, refusal: str | None = None) -> Step:
        if len(self.steps) >= self._limit:
            raise TaskEnded("failed", f"I stopped after {self._limit} steps without finishing.")
        self._executor.note_secret(action)
        number, tab = len(self.steps) + 1, self._executor.page.tab.id
        self._has_acted = True
        if not self._executor.blind:
            self._tabs_used.add(tab)
        self._bus.emit(StepStarted(number, self._limit, self._secrets.redact(say), tab))
        if refusal:
            step = Step(action, False, refusal, self.view, "refused", say=say, did=refusal)
        elif self._supervisor:
            step = await self._executor.act(action, say, admit=self._supervisor.admit)
            self._supervisor.note(step)
        else:
            step = await self._executor.act(action, say)
        shown = await self.record.add(step)
        self._bus.emit(StepFinished(number, shown, self._executor.page.tab.id))
        # A model can leave a page that is closed to it, or reload one that it found dead.
        if step.problem == "unavailable" and (
            not self._supervisor or self._executor.page.tab.closed or self._crashed_in_use
        ):
            raise TaskEnded("failed", self.cut_short(step.detail))
        return step

    async def _consent_needed(self, action: Action) -> Consent | None:
        if isinstance(action, Reload) and self._executor.page.tab.posted:
            site = host_of(self.view.url)
            return Consent(f"Reloading sends the last form to {site} again. Go ahead?", (site,))
        if not may_need_consent(action, self.view):
            return None
        # The form's button, or the total, may lie out of range.
        return needs_consent(action, await self.observe(whole=True))

    async def _get_consent(self, action: Action) -> bool:
        """Whether a yes was needed. It holds only for the target and total it was given for."""
        agreed = None
        for _ in range(_CONSENT_ROUNDS):
            consent = await self._consent_needed(action)
            if consent is None or consent == agreed:
                return agreed is not None
            await self._require_yes(consent.question)
            agreed = consent
            await self.observe()
        raise TaskEnded("failed", "The page keeps changing, so I have not done that.")

    async def _answer_own_dialogs(self) -> Step:
        """One that opened during the task is never left: no later connection could read it."""
        try:
            return await self._answer_dialogs()
        except TaskEnded:
            if self.view.dialog is not None:
                await self._executor.act(AnswerDialog(accept=False))
            raise
        except asyncio.CancelledError:
            if (tab := self._executor.page.tab).dialog is not None:
                tab.session.post("Page.handleJavaScriptDialog", accept=False)
            raise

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
        reply = await self.ask(Question(question, secret=names_secret(dialog.message)))
        return AnswerDialog(accept=not is_refusal(reply), text=reply)


def _once(action: Action) -> Action:
    """One yes pays once."""
    if isinstance(action, Click):
        return action.model_copy(update={"count": 1})
    return action.model_copy(update={"times": 1}) if isinstance(action, Press) else action
