"""One task: the loop's single step, with its limit and its questions."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace

from cdpagent.agent.executor import IN_DOUBT, Executor
from cdpagent.agent.handlers import closes_print_preview, needs_page
from cdpagent.agent.record import Record
from cdpagent.agent.user import User
from cdpagent.browser.tab import CRASHED
from cdpagent.core.actions import Action, AnswerDialog, Select, Type
from cdpagent.core.events import Asked, EventBus, Heard, Notice, StepFinished, StepStarted
from cdpagent.core.principal import Principal
from cdpagent.core.results import Question, Status, Step, TaskEnded, Tokens, Utterance
from cdpagent.core.transcript import Transcript
from cdpagent.core.view import View
from cdpagent.language.dictated import secret_in_reply, secrets_in
from cdpagent.language.en import consent as wording
from cdpagent.language.replies import is_refusal, is_yes
from cdpagent.language.spelling import characters_in, spells
from cdpagent.page.aids import Aids
from cdpagent.page.screenshot import screenshot
from cdpagent.planners.account import changing, done_so_far
from cdpagent.planners.base import Exchange, Turn
from cdpagent.safety.gate import Asker, Consent, Gate, to_decline
from cdpagent.safety.masking import mask_view, undecided
from cdpagent.safety.placeholders import Placeholders
from cdpagent.safety.provenance import Provenance
from cdpagent.safety.secrets import Secrets
from cdpagent.safety.supervisor import Supervisor

_INTERRUPTED = "The page's dialog interrupted that."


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
        self.dry_run = user.dry_run
        self.status: Status | None = None
        self.explanation = ""
        self.is_quiet = False
        self._heard: str | None = None
        self.history = history
        self._spoken_goal = spoken
        self.record = Record(secrets)
        self.questions: list[str] = []
        self.exchanges: list[Exchange] = []
        self.tokens = Tokens()
        self.utterance: Utterance | None = None
        self._placeholders = placeholders
        self._user = user
        self._bus = bus
        self._secrets = secrets
        self._limit = limit
        self._executor: Executor
        self._gate: Gate
        self._supervisor: Supervisor | None = None
        self._masked: tuple[View, int, View] | None = None
        self._has_acted = False
        self._tabs_used: set[str] = set()

    @property
    def spoken(self) -> bool:
        return self._user.spoken if self.questions else self._spoken_goal

    @property
    def heard(self) -> Transcript | None:
        return self._user.heard if self.spoken else None

    @property
    def steps(self) -> list[Step]:
        """A model's planner only passes them on, so it gets them without secrets."""
        return self.record.masked() if self._supervisor else self.record.steps

    @property
    def view(self) -> View:
        assert self._executor.view is not None
        return self._for_planner(self._executor.view)

    def _for_planner(self, view: View) -> View:
        """A guest's words could have the direct planner probe a true view for a secret."""
        is_guest = self._supervisor and self._supervisor.principal is Principal.MCP
        if not is_guest:
            return view
        if self._masked is None or self._masked[:2] != (view, self._secrets.version):
            self._masked = view, self._secrets.version, self.masked(view)
        return self._masked[2]

    @property
    def first_view(self) -> View:
        return self.record.first_view() or self.view

    @property
    def url(self) -> str:
        """Empty if the task never reached a page."""
        view = self.record.steps[-1].view if self.record.steps else self.record.first_view()
        return view.url if view else ""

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

    async def begin(
        self, executor: Executor, guest: tuple[Principal, Provenance, str] | None = None
    ) -> None:
        """A `guest` is supervised from the first look on."""
        self._executor = executor
        self._gate = Gate(executor, Asker(self.ask, self._user.proceed, self._notify))
        if guest:
            self._supervise(*guest)
        self._placeholders.forget_said()
        self._conceal_all(await asyncio.to_thread(secrets_in, self.goal))
        await self._placeholders.load()
        await self.record.begin(await executor.look())

    async def hand_to_model(self, goal: str | None, search_url: str) -> None:
        """From now on every action is taken for a model's choice, and checked as one."""
        self.goal = self._executor.goal = goal or self.goal
        if self._supervisor:  # the words are a client's
            return
        provenance = self._supervise(Principal.MODEL, Provenance(), search_url)
        for said in (self.goal, *(turn.goal for turn in self.history)):
            provenance.note_words(said)
        for step in (*(one for turn in self.history for one in turn.result.steps), *self.steps):
            for url in (step.view.url, *(source.url for source in step.sources)):
                provenance.note_visit(url)
        for turn in self.history:  # what it is told of them
            for step in turn.result.steps:
                provenance.flow.note_text(step.view.url, step.detail, visited=False)
            provenance.flow.note_text(turn.result.url, turn.result.say, visited=False)
        for step in self.steps:
            provenance.flow.note_text(step.view.url, step.detail)
        await self._placeholders.load(afresh=True)

    def hand_to_routine(self, steps: int, values: Sequence[str], search_url: str) -> None:
        """Its actions are checked as a model's are. The `values` are the user's own words."""
        self._limit = max(self._limit, 2 * steps + 5)
        if self._supervisor is None:
            self._supervise(Principal.ROUTINE, Provenance(), search_url).note_words(
                " ".join(values)
            )

    @property
    def principal(self) -> Principal:
        return self._gate.principal

    def _supervise(
        self, principal: Principal, provenance: Provenance, search_url: str
    ) -> Provenance:
        self._supervisor = self._gate.supervisor = Supervisor(
            self._executor, self._placeholders, search_url, principal, provenance
        )
        self._executor.bounds.reader = provenance.note_read
        return provenance

    def note_shown(self, text: str) -> None:
        if self._supervisor:
            self._supervisor.provenance.note_shown(text)

    async def act(self, action: Action, say: str, *, named: bool = False) -> Step:
        closes_preview = self._executor.page.tab.print_preview and closes_print_preview(action)
        if not (isinstance(action, AnswerDialog) or closes_preview) and self.view.dialog:
            await self._answer_dialogs()
        if needs_page(action):
            await self.offer_to_cancel_unseen_dialog()
        await self._user.proceed()
        await self._admit_view(self.view)
        if refusal := self._refusal(action):
            return await self._refuse(action, say, refusal)
        consent = await self._gate.clear(action, named=named)
        if refusal := self._refusal(consent.aim.stand_in if consent.aim else None):
            return await self._refuse(action, say, refusal)
        step = await self._act(consent, say)
        await self._admit_view(step.view)
        return replace(step, view=self._for_planner(step.view))

    def _refusal(self, action: Action | None) -> str | None:
        return self._supervisor.refusal(action) if self._supervisor and action else None

    async def _refuse(self, action: Action, say: str, why: str) -> Step:
        self._begin_step(action, say)
        return await self._end_step(
            Step(action, False, why, self.view, "refused", say=say, did=why)
        )

    async def offer_to_cancel_unseen_dialog(self) -> None:
        """If the tab is silent. That ends the task, whatever the answer.

        The user's words may have been for the dialog: "click OK" must not press the page's OK.
        """
        if not self._executor.page.tab.silent:
            return
        await self._gate.require_yes(wording.UNSEEN_DIALOG, otherwise=wording.LEFT_SILENT)
        step = await self._step(to_decline(), "Cancelling the dialog")
        if not step.ok:
            raise TaskEnded("failed", step.detail)
        raise TaskEnded("cancelled", "I cancelled the page's dialog, and did nothing else.")

    async def _act(self, consent: Consent, say: str) -> Step:
        step = await self._step(consent, say)
        if step.view.dialog is None or step.view.dialog.kind == "print":
            return step
        answer = await self._answer_own_dialogs(consent)
        if step.problem == "dialog" and isinstance(step.action, Type | Select):  # broken off
            return replace(step, view=answer.view, did=_INTERRUPTED, detail=_INTERRUPTED)
        return replace(answer, action=step.action, target=step.target, say=step.say, answered=True)

    async def ask(self, question: Question) -> str:
        question = replace(
            question,
            text=self._secrets.redact(question.text),
            options=tuple(map(self._secrets.redact, question.options)),
        )
        self.questions.append(question.text)
        self._bus.emit(Asked(question, self._executor.view))
        reply = await self._user.reply(question)
        if reply is None:
            raise TaskEnded("needs_reply", question.text)
        if not question.secret:
            self._conceal_all(await asyncio.to_thread(secrets_in, reply))
        elif self._supervisor and spells(reply) and (letters := characters_in(reply)):
            self.conceal(reply := letters)  # a model gets a placeholder, and cannot join them
        elif not is_refusal(reply) and not is_yes(reply):
            self.conceal(secret_in_reply(reply, spoken=self._user.spoken) or "")
        if self._supervisor and not question.secret:
            self._supervisor.provenance.note_words(reply)
        self.exchanges.append(Exchange(question, reply, len(self.steps)))
        return reply

    async def confirm(self, text: str) -> bool:
        return await self._gate.confirm(text)

    def _notify(self, text: str) -> None:
        self._bus.emit(Notice(self._secrets.redact(text)))

    async def observe(self, *, whole: bool = False) -> View:
        if self._supervisor is None:
            return await self._executor.observe(whole=whole)
        view = await (self._executor.observe(whole=True) if whole else self._executor.look())
        if view.dialog is not None and not whole:
            view = (await self._answer_own_dialogs()).view
        await self._admit_view(view)
        return self._for_planner(view)

    async def admit_view(self) -> None:
        """Raises TaskEnded unless a model may see the page as it was last observed."""
        await self._admit_view(self.view)

    async def read(self) -> str:
        if self._supervisor is None:
            return await self._executor.read()
        markdown = await self._executor.read_for_model()
        await self._admit_view(self.view)
        self._supervisor.provenance.note_text(markdown)
        return markdown

    async def screenshot(self) -> bytes:
        image = await screenshot(self._executor.page)
        await self._admit_view(self.view)
        return image

    @property
    def aids(self) -> Aids:
        return Aids(self._executor.page)

    async def label(self, labels: Mapping[int, str]) -> None:
        self._executor.page.label(labels)

    def account(self, heard: str, explanation: str) -> None:
        if self._heard is None:
            self._bus.emit(Heard(self.redact(heard)))
        self._heard, self.explanation = heard, explanation

    def final_account(self) -> str:
        """The user's words as they may be kept, also if the task ended before any decision."""
        if self._heard is None:
            self.account(undecided(self.record.first_view(), self.goal), "")
        return self.redact(self._heard or "")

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
        if self._supervisor and self._crashed_in_use:
            raise TaskEnded("failed", self.cut_short(CRASHED))
        await self._gate.admit_view(view)

    async def _step(self, consent: Consent, say: str) -> Step:
        self._begin_step(consent.action, say)
        step = await self._executor.act(consent, say)
        if self._supervisor:
            self._supervisor.note(step)
        return await self._end_step(step)

    def _begin_step(self, action: Action, say: str) -> None:
        number, tab = len(self.record.steps) + 1, self._executor.page.tab.id
        if number > self._limit:
            raise TaskEnded("failed", f"I stopped after {self._limit} steps without finishing.")
        self._executor.note_secret(action)
        self._has_acted = True
        if not self._executor.blind:
            self._tabs_used.add(tab)
        self._bus.emit(StepStarted(number, self._limit, self._secrets.redact(say), tab))

    async def _end_step(self, step: Step) -> Step:
        shown = await self.record.add(step)
        self._bus.emit(StepFinished(len(self.record.steps), shown, self._executor.page.tab.id))
        # A model can leave a page that is closed to it, or reload one that it found dead.
        if step.problem == "unavailable" and (
            not self._supervisor or self._executor.page.tab.closed or self._crashed_in_use
        ):
            raise TaskEnded("failed", self.cut_short(step.detail))
        return step

    async def _answer_own_dialogs(self, cause: Consent | None = None) -> Step:
        """One that opened during the task is never left: no later connection could read it."""
        try:
            return await self._answer_dialogs(cause)
        except TaskEnded:
            if self.view.dialog is not None:
                await self._executor.act(to_decline())
            raise
        except asyncio.CancelledError:
            if (tab := self._executor.page.tab).dialog is not None:
                tab.session.post("Page.handleJavaScriptDialog", accept=False)
            raise

    async def _answer_dialogs(self, cause: Consent | None = None) -> Step:
        """Put the page's dialog to the user, and each one that follows it."""
        while True:
            dialog = self.view.dialog
            assert dialog is not None
            answer = await self._gate.answer(dialog, cause)
            accepts = isinstance(answer.action, AnswerDialog) and answer.action.accept
            step = await self._step(answer, "Accepting." if accepts else "Declining.")
            if not accepts:
                raise TaskEnded("cancelled", wording.DECLINED)
            if step.view.dialog is None:
                return step
