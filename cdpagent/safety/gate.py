"""The one gate that every action passes. Only here is a `Consent` made."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import InitVar, dataclass

from cdpagent.browser.gate import Admit
from cdpagent.browser.tab import DialogOpen
from cdpagent.core.actions import Action, AnswerDialog, Click, CloseTab, PointAt, Press, Reload
from cdpagent.core.errors import CdpAgentError
from cdpagent.core.principal import Principal
from cdpagent.core.results import Question, TaskEnded
from cdpagent.core.sites import host_of
from cdpagent.core.view import Dialog, Element, View
from cdpagent.language.dictated import names_secret
from cdpagent.language.en import consent as words
from cdpagent.language.replies import is_refusal, is_yes
from cdpagent.page.offload import on_view
from cdpagent.page.outcome import ActionFailed
from cdpagent.page.points import NOTHING, Aim, aim_at
from cdpagent.safety.browsing import Browsing
from cdpagent.safety.classify import classify, needs_whole_page, target_of
from cdpagent.safety.points import assess_bare
from cdpagent.safety.proposals import Opener, circumstances, permission_for, propose
from cdpagent.safety.risk import Assessment, Risk, Stake
from cdpagent.safety.supervisor import Supervisor
from cdpagent.safety.surroundings import within
from cdpagent.storage.permissions import Permission, Permissions

log = logging.getLogger(__name__)

_ROUNDS = 3
_ENTRIES = ("clickable", "draggable", "option", "treeitem")
_SEAL = object()


@dataclass(frozen=True, slots=True)
class Consent:
    """Leave to perform one action. The executor takes nothing else."""

    seal: InitVar[object]
    action: Action
    admit: Admit | None = None
    """Asked, besides the site lists, about each address that the action leads to."""
    saves: bool = False
    """If the action works, what is typed on the page is no longer unsaved."""
    loses_typing: bool = False
    """The user has agreed to that, so the page's own question about it is answered."""
    aim: Aim | None = None
    """What lay under a point when it was judged. If something else does now, nothing is done."""

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("Only the gate makes a Consent.")


def in_advance(action: Action) -> Consent:
    """For `Agent.act`: whoever wrote that call has agreed to it."""
    return Consent(_SEAL, action)


def to_decline() -> Consent:
    """Dismissing a dialog needs nobody's yes."""
    return Consent(_SEAL, AnswerDialog(accept=False))


@dataclass(frozen=True, slots=True)
class Asker:
    """The gate's way to the user."""

    ask: Callable[[Question], Awaitable[str]]
    proceed: Callable[[], Awaitable[None]]
    """Blocks while the task is paused."""
    notify: Callable[[str], None]


@dataclass(frozen=True, slots=True)
class _Matter:
    """An action as it stands at one moment. A yes holds only while `covers` stays the same."""

    verdict: Assessment
    question: str = ""
    covers: object = None
    permission: Permission | None = None
    marked: Element | None = None


class Gate:
    """One for each task. Its methods raise TaskEnded if the user says anything but yes."""

    def __init__(self, browsing: Browsing, user: Asker) -> None:
        self.supervisor: Supervisor | None = None
        """Set while a model chooses the actions."""
        self._browsing = browsing
        self._user = user
        self._drawings: set[object] = set()  # that a model may work in, until the task ends
        self._opener: Opener | None = None

    @property
    def principal(self) -> Principal:
        return self.supervisor.principal if self.supervisor else Principal.PERSON

    async def clear(self, action: Action, *, named: bool) -> Consent:
        """Ask whatever must be asked before this action."""
        aim = await self._aim(action)
        if self.supervisor:
            async for question in self.supervisor.questions((aim and aim.stand_in) or action):
                await self.require_yes(question)
            await self.supervisor.pause()
        admit = self.supervisor.admit if self.supervisor else None
        agreed: _Matter | None = None
        for asked in range(_ROUNDS + 1):
            matter = await self._weigh_aimed(action, aim, named, in_full=agreed is not None)
            if self.supervisor and self.supervisor.writing.agreed is action:
                break  # the yes to a paste covers its key
            if matter.covers is None or (agreed and matter.covers == agreed.covers):
                break
            if agreed is None and await _is_allowed(matter.permission):
                action = _once(action, matter.verdict)
                break
            if asked == _ROUNDS:
                raise TaskEnded("failed", words.KEEPS_CHANGING)
            await self._put(matter, again=agreed is not None)
            agreed, action = matter, _once(action, matter.verdict)
            await self._browsing.observe()
            aim = await self._aim(action)
        if agreed and aim and aim.start.drawn and agreed.verdict.risk is Risk.UNKNOWN:
            self._drawings.add(agreed.covers)
        self._note_opener(action)
        loses = agreed is not None and agreed.verdict.stake is Stake.TYPED_WORK
        saves = matter.verdict.saves or matter.verdict.stake is Stake.MESSAGE
        return Consent(_SEAL, action, admit, saves, loses, aim)

    async def answer(self, dialog: Dialog, cause: Consent | None = None) -> Consent:
        """The user's answer to the page's dialog, which the action with this consent raised."""
        admit = self.supervisor.admit if self.supervisor else None
        is_preview = dialog.kind == "print"  # either answer only closes it
        if is_preview or (cause and cause.loses_typing and dialog.kind == "beforeunload"):
            return Consent(_SEAL, AnswerDialog(accept=True), admit)
        question = words.about_dialog(dialog, self._site)
        if dialog.kind != "prompt":
            return Consent(_SEAL, AnswerDialog(accept=await self.confirm(question)), admit)
        reply = await self._user.ask(Question(question, secret=names_secret(dialog.message)))
        return Consent(_SEAL, AnswerDialog(accept=not is_refusal(reply), text=reply), admit)

    async def admit_view(self, view: View) -> None:
        """Whatever led to this page, a model sees it only if it may be there."""
        if self.supervisor:
            async for question in self.supervisor.arrival():
                await self.require_yes(question, otherwise=words.STOPPED_THERE)
            provenance = self.supervisor.provenance
            await on_view(view, lambda: provenance.note_view(view))

    async def confirm(self, text: str) -> bool:
        return is_yes(
            await self._user.ask(Question(text, (words.YES, words.NO), confirmation=True))
        )

    async def require_yes(self, question: str, otherwise: str = words.NOT_DONE) -> None:
        if not await self.confirm(question):
            raise TaskEnded("cancelled", otherwise)
        await self._user.proceed()

    def _note_opener(self, action: Action) -> None:
        """Going into a submenu leaves the menu its owner's."""
        view = self._browsing.view
        target = target_of(action, view) if view else None
        if target and within(target, "menu") and target.states & {"popup", "collapsed"}:
            return
        known = frozenset(one.ref for one in view.elements) if view else frozenset()
        self._opener = Opener(action, known) if isinstance(action, Click) else None

    @property
    def _site(self) -> str:
        return host_of(self._browsing.page.url) or words.THIS_PAGE

    async def _aim(self, action: Action) -> Aim | None:
        if not isinstance(action, PointAt):
            return None
        try:
            return await aim_at(self._browsing.page, action, await self._browsing.observe())
        except (ActionFailed, DialogOpen):
            return NOTHING  # the executor says what is wrong, and presses nothing

    async def _weigh_aimed(
        self, action: Action, aim: Aim | None, named: bool, *, in_full: bool
    ) -> _Matter:
        """A point counts as the control under it, and where there is none, by the words there."""
        if aim is None or not isinstance(action, PointAt):
            return await self._weigh(action, named, in_full=in_full)
        matter = _Matter(Assessment(Risk.HARMLESS))
        if aim.stand_in:
            matter = await self._weigh(aim.stand_in, named, in_full=in_full)
        bare = assess_bare(action, aim, self.principal)
        is_bare = aim.start.drawn or aim.stand_in is None
        ends_badly = aim.end.ref is None and bare.risk is Risk.COMMITS
        if matter.verdict.risk is Risk.COMMITS or not (is_bare or ends_badly):
            return matter
        covers = (self._browsing.page.url, aim.start.identity, bare.label)
        if bare.risk < Risk.UNKNOWN or (bare.risk is Risk.UNKNOWN and covers in self._drawings):
            return _Matter(bare)
        label = self._browsing.bounds.redact(bare.label)
        if aim.start.drawn and bare.risk is Risk.UNKNOWN:
            return _Matter(bare, words.about_drawing(self._site), covers)
        proposal = words.Proposal("drag_to" if action.path else "press", self._site, label)
        return _Matter(bare, words.question(proposal), covers)

    async def _weigh(self, action: Action, named: bool, *, in_full: bool) -> _Matter:
        """It covers nothing if there is nothing to ask. After a yes, weigh `in_full`."""
        view, principal = self._browsing.view, self.principal
        assert view is not None
        if isinstance(action, Reload) and self._browsing.page.tab.posted:
            return _Matter(Assessment(Risk.COMMITS), words.about_resending(self._site), self._site)
        if not in_full and not needs_whole_page(action, view):
            verdict = await on_view(view, lambda: classify(action, view, principal))
            if not verdict.needs_consent(named=named):
                return _Matter(verdict)
        whole = await self._whole_view(action)
        if whole is None:
            return _Matter(Assessment(Risk.HARMLESS))
        ref = getattr(action, "ref", None)
        if ref is not None and whole.element(ref) is None:
            return await self._unseen(ref)

        def weigh() -> _Matter:
            verdict = classify(action, whole, principal)
            if not in_full and not verdict.needs_consent(named=named):
                return _Matter(verdict)
            redact = self._browsing.bounds.redact
            proposal = propose(action, verdict, whole, redact, self._opener)
            return _Matter(
                verdict,
                words.question(proposal),
                (proposal.label, proposal.amount, circumstances(verdict, whole)),
                permission_for(proposal, verdict, whole, principal),
                target_of(action, whole) or next(iter(verdict.drafts), None),
            )

        return await on_view(whole, weigh)

    async def _whole_view(self, action: Action) -> View | None:
        """Closing a tab must work however dead it is."""
        if isinstance(action, CloseTab):
            return await self._browsing.peek(action.tab or self._browsing.page.tab.number)
        return await self._browsing.observe(whole=True)

    async def _unseen(self, ref: int) -> _Matter:
        """Ask about a control beyond the size limit. The executor reports one that has gone."""
        with suppress(ActionFailed, DialogOpen):
            target = self._browsing.page.target(ref)
            if (await target.call("inspect"))["shown"]:
                known = self._browsing.element(ref) or Element(ref, "", target.name)
                proposal = words.Proposal("press", self._site, known.name)
                return _Matter(Assessment(Risk.UNKNOWN), words.question(proposal), ref, None, known)
        return _Matter(Assessment(Risk.HARMLESS))

    async def _put(self, matter: _Matter, *, again: bool) -> None:
        text = f"{words.CHANGED} {matter.question}" if again else matter.question
        options = (words.YES, words.NO, *[words.ALWAYS] * (matter.permission is not None))
        with self._marking(matter.marked):
            reply = await self._user.ask(Question(text, options, confirmation=True))
        if words.is_always(reply):
            await self._remember(matter.permission)
        elif not is_yes(reply):
            raise TaskEnded("cancelled", words.NOT_DONE)
        await self._user.proceed()

    @contextmanager
    def _marking(self, control: Element | None) -> Iterator[None]:
        page = self._browsing.page
        page.mark(control.ref if control else None)
        try:
            yield
        finally:
            page.mark(None)

    async def _remember(self, permission: Permission | None) -> None:
        if permission is None:
            self._user.notify(words.ONLY_THIS_TIME)
            return
        try:
            await asyncio.to_thread(Permissions().add, permission)
        except CdpAgentError as error:
            self._user.notify(str(error))
        else:
            self._user.notify(words.remembered(permission.control, permission.site))


async def _is_allowed(permission: Permission | None) -> bool:
    """What a model may press unasked, so may the user."""
    if permission is None:
        return False
    try:
        stored = await asyncio.to_thread(Permissions().all)
    except CdpAgentError as error:
        log.warning("No stored permission is used: %s", error)
        return False
    return permission in stored or permission.model_copy(update={"model": True}) in stored


def _is_a_tasks_wording(control: Element) -> bool:
    """As "Pay rent" is, beside the box that it names."""
    row = within(control, "item")
    boxes = (one for one in (row.elements if row else ()) if one.role == "checkbox")
    return any(one.name == control.name for one in boxes)


def _once(action: Action, verdict: Assessment) -> Action:
    """One yes pays once. An entry of a list, such as a file, may need a double click to open."""
    control = verdict.control
    is_entry = control is not None and control.role in _ENTRIES and within(control, "list")
    is_mild = verdict.risk is Risk.UNKNOWN or (control and _is_a_tasks_wording(control))
    if isinstance(action, Click) and is_entry and is_mild:
        return action
    if isinstance(action, Click | PointAt):
        return action.model_copy(update={"count": 1})
    return action.model_copy(update={"times": 1}) if isinstance(action, Press) else action
