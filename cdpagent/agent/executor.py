"""The one route that every action takes: checked, performed, settled and observed."""

import asyncio
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial

from cdpagent.agent import elsewhere
from cdpagent.agent.handlers import (
    HARMLESS_TWICE,
    IN_PAGE,
    ON_TAB,
    SELF_DESCRIBED,
    closes_print_preview,
    needs_page,
)
from cdpagent.agent.tabs import WorkingTab
from cdpagent.browser.gate import Admit
from cdpagent.browser.tab import ANSWER_LIMIT_S, DialogOpen, Tab
from cdpagent.browser.unseen_dialog import cancel_unseen_dialog
from cdpagent.cdp.errors import Disconnected, TargetGone
from cdpagent.core import actions
from cdpagent.core.actions import Action
from cdpagent.core.errors import BrowserError
from cdpagent.core.results import Changes, Problem, Step
from cdpagent.core.view import Element, View, focused_in
from cdpagent.language.en import outcomes
from cdpagent.language.en.findings import PRINT_PREVIEW, worded
from cdpagent.page import (
    navigation,
    reading,
)
from cdpagent.page.changes import read_changes
from cdpagent.page.offload import offload, on_view
from cdpagent.page.outcome import ActionFailed, Outcome, Reaction
from cdpagent.page.page import Page
from cdpagent.page.pages import Pages
from cdpagent.page.points import Aim, point_at
from cdpagent.page.snapshot import closed_to_us, observe, unreadable
from cdpagent.page.world import Refusal
from cdpagent.research.researcher import Researcher
from cdpagent.safety.bounds import Bounds
from cdpagent.safety.classify import activates
from cdpagent.safety.gate import Consent
from cdpagent.safety.masking import mask_step
from cdpagent.safety.placeholders import PLACEHOLDER, Placeholders

# Told only of a failure, the user would give the command again, and perhaps pay twice.
IN_DOUBT = "My last action may already have taken effect."
_PRESSES = (actions.Click, actions.PointAt, actions.Press)
_PEEK_LIMIT_S = 3.0
_CLOSED: tuple[Outcome, Problem] = (Outcome("The tab was closed."), "unavailable")
_STUCK = 'I cannot free this page. Wait a little, or say "close the tab" and lose what is unsaved.'


class Executor:
    """Works in one tab, whatever the user switches to, until an action leads to another.

    Implements `safety.browsing.Browsing`.
    """

    def __init__(
        self,
        pages: Pages,
        bounds: Bounds,
        placeholders: Placeholders,
        researcher: Researcher,
        tab: Tab,
    ) -> None:
        self._researcher = researcher
        self._placeholders = placeholders
        self._pages = pages
        self._browser = pages.browser
        self.bounds = bounds
        self._secrets = bounds.secrets
        self._tabs = WorkingTab(pages, bounds, tab)
        self.openers = self._tabs.openers
        self._whole: View | None = None
        self.view: View | None = None
        self.in_doubt = False
        """An action has gone to the page, and no step tells what came of it."""
        self.blind = False
        """The latest look failed: the tab is dead or hung, and `view` only says so."""
        self.goal = ""
        """What a crawl ranks links by."""

    @property
    def page(self) -> Page:
        return self._tabs.page

    async def observe(self, *, whole: bool = False) -> View:
        self._tabs.return_from_closed_popup()
        view = await observe(self.page, whole=whole)
        if view.dialog and view.dialog.kind == "print":
            view = unreadable(self.page, PRINT_PREVIEW)
        if whole:
            self._whole = view
        else:
            self.view, self.blind = view, False
        return view

    async def read(self) -> str:
        return await reading.read(self.page)

    async def read_for_model(self) -> str:
        markdown = await elsewhere.read_page(self._researcher, self.bounds, self.page)
        return self._secrets.redact(markdown)

    def element(self, ref: int | None) -> Element | None:
        for view in (self.view, self._whole):
            if view and ref is not None and (element := view.element(ref)):
                return element
        return None

    def link_followed(self, action: Action) -> str:
        """The address of the link that the action presses, or ""."""
        link = None
        if isinstance(action, actions.Click | actions.Check | actions.Select):
            link = self.element(action.ref)
        elif isinstance(action, actions.Press) and activates(action) and self.view:
            link = self.element(action.ref) if action.ref else focused_in(self.view)
        return link.attributes.get("href", "") if link else ""

    async def peek(self, tab: int) -> View | None:
        """The whole page of any tab, or None if that does not answer at once."""
        with suppress(ActionFailed, BrowserError, TimeoutError):
            found = self._tabs.numbered(tab)
            if not (found.silent or found.crashed):
                async with asyncio.timeout(_PEEK_LIMIT_S):
                    page = self._pages.of(found)
                    view = await observe(page)
                    is_partial = view.above or view.below
                    return await observe(page, whole=True) if view.edited and is_partial else view
        return None

    def note_secret(self, action: Action) -> None:
        """What is typed into a secret field is a secret from then on."""
        if isinstance(action, actions.Type | actions.SetValue) and self._is_secret(action.ref):
            text = action.text if isinstance(action, actions.Type) else action.value
            if not PLACEHOLDER.fullmatch(text):
                self._secrets.add(text)

    def _is_secret(self, ref: int) -> bool:
        field = self.element(ref)
        return field is not None and "secret" in field.states

    async def look(self) -> View:
        """Observe, giving an unreadable view for a dead tab: "reload" must still work there."""
        try:
            return await self.observe()
        except Disconnected:
            raise
        except BrowserError as error:
            if self.page.tab.closed:
                raise
            return self._cannot_see(str(error))

    async def act(self, consent: Consent, say: str = "") -> Step:
        """Perform the action that the gate has cleared. Raises only if the browser has gone."""
        action, admit = consent.action, consent.admit
        ref: int | None = getattr(consent.aim.stand_in if consent.aim else action, "ref", None)
        before, target, page = self.view, self.element(ref), self.page
        self.note_secret(action)
        if isinstance(action, _PRESSES):
            await self._browser.hear_downloads()
        await self._browser.refresh()  # so that no event from before counts as this one's effect
        page.tab.begin_action()
        self.in_doubt = False
        page.reaction = Reaction()
        try:
            outcome, problem = await self._attempt(action, admit, consent.aim)
        finally:
            page.tab.acting = False
        if consent.saves and problem is None:
            page.note_saved()
        did = worded(outcome.did)
        view = await self._look_after(did if problem == "unavailable" else None)
        if self.in_doubt and problem == "unavailable":
            did = f"{did} {IN_DOUBT}"
        changes = Changes()
        if problem is None and not isinstance(action, SELF_DESCRIBED):
            reading_changes = partial(
                read_changes, before, view, page.tab.happenings, page.reaction, ref
            )
            changes = await offload(view.size + (before.size if before else 0), reading_changes)
        self.in_doubt = False
        step = Step(
            action,
            problem is None,
            "",
            view,
            problem,
            outcome.content,
            target,
            say,
            outcome.sources,
            changes,
            did,
        )
        return replace(step, detail=outcomes.detail(step))

    async def masked(self, step: Step) -> Step:
        """The step as it may be shown."""
        return await on_view(step.view, partial(mask_step, step, self._secrets))

    async def _attempt(
        self, action: Action, admit: Admit | None, aim: Aim | None
    ) -> tuple[Outcome, Problem | None]:
        page = self.page
        held = page.tab.dialog is not None
        if page.tab.print_preview and closes_print_preview(action):
            action = actions.AnswerDialog(accept=False)
        try:
            outcome = await self._carry_through(action, admit, aim)
        except ActionFailed as failure:
            # Whatever seemed to be the matter with a tab that has closed, that was it.
            return _CLOSED if self.page.tab.closed else (Outcome(failure.why), failure.problem)
        except Refusal as refusal:
            return Outcome("The page changed under me."), refusal.problem
        except DialogOpen as error:
            if held or not isinstance(action, _PRESSES):
                return Outcome(PRINT_PREVIEW if page.tab.print_preview else str(error)), "dialog"
            return Outcome("That opened a dialog."), None
        except Disconnected:
            raise
        except BrowserError as error:
            closing = isinstance(error, TargetGone) and not page.tab.crashed
            if closing:
                await page.tab.until(lambda: page.tab.closed, ANSWER_LIMIT_S)
            if closing and page.tab.happenings.input_sent and self._tabs.return_from_closed_popup():
                return Outcome("The popup closed after that."), None
            return Outcome(str(error)), "unavailable"
        # Only a popup leads back somewhere. Any other tab is the user's, and none of ours.
        if not self._tabs.return_from_closed_popup():
            return _CLOSED
        return outcome, None

    async def _carry_through(self, action: Action, admit: Admit | None, aim: Aim | None) -> Outcome:
        """Perform it, and follow wherever it leads."""
        page = self.page
        may_open = needs_page(action) and not isinstance(action, HARMLESS_TWICE)
        guard = self.bounds.guarding_popups(self._browser, page.tab, admit)
        try:
            async with guard if may_open else nullcontext():
                outcome = await self._perform(action, admit, aim)
                await self._tabs.follow_popup(page)
        except ActionFailed:
            if self.page is not page:  # a popup that was stopped
                self._tabs.return_from_closed_popup()
            raise
        await navigation.finish_download(page.tab)
        navigation.check_loaded(self.page)
        seen = page.tab.happenings
        if why := (seen.navigated or seen.popup) and self.bounds.off_limits(self.page.url):
            raise ActionFailed("refused", f"That led to a page that I may not use: {why}")
        return outcome

    async def _perform(self, action: Action, admit: Admit | None, aim: Aim | None) -> Outcome:
        self._refuse_off_limits((aim and aim.stand_in) or action)
        match action:
            case actions.OpenTab():
                return await self._tabs.open_tab(action, admit)
            case actions.Research():
                return await elsewhere.research(
                    self._researcher, self.bounds, action, admit, self.goal
                )
            case actions.SwitchTab():
                await self._tabs.move_to(self._tabs.numbered(action.tab))
                return Outcome("Switched tabs.")
            case actions.CloseTab():
                return await self._tabs.close_tab(action)
            case actions.AnswerDialog() if why := self.bounds.off_limits(self.page.url):
                raise ActionFailed("refused", why)
            case actions.AnswerDialog(accept=False) if self.page.tab.silent:
                if not await cancel_unseen_dialog(self._browser, self.page.tab):
                    raise ActionFailed("unavailable", _STUCK)
                return Outcome("Dismissed the dialog.")
        if type(action) in ON_TAB:
            if self.page.tab.silent:
                await self._free_before(action)
            async with self.bounds.guarding(self.page.tab, admit):
                self.in_doubt = not self.page.tab.closed
                return await ON_TAB[type(action)](self.page, action)
        return await self._in_page(action, admit, aim)

    async def _in_page(self, action: Action, admit: Admit | None, aim: Aim | None) -> Outcome:
        if why := closed_to_us(self.page, self.page.url):
            raise ActionFailed("unavailable", why)
        await self.page.tab.attach()
        if isinstance(action, actions.Type) and PLACEHOLDER.fullmatch(action.text):
            action = action.model_copy(update={"text": await self._reveal(action)})
        leaving = bool(self.link_followed(action)) or isinstance(action, actions.PointAt)
        async with self.bounds.guarding(self.page.tab, admit, leaving=leaving):
            self.in_doubt = not isinstance(action, HARMLESS_TWICE)
            if aim and isinstance(action, actions.PointAt):
                return await point_at(self.page, action, aim)
            return await IN_PAGE[type(action)](self.page, action)

    async def _free_before(self, leaving: Action) -> None:
        """Leaving cancels a dialog too, but is not reported, and asks nothing on unsaved work."""
        tab = self.page.tab
        freed = await cancel_unseen_dialog(self._browser, tab)
        if not freed and isinstance(leaving, actions.Reload):
            await tab.listen()
            if tab.silent:  # a reload needs the page's own process, and would hang with it
                raise ActionFailed("unavailable", _STUCK)
        tab.begin_action()

    async def _reveal(self, action: actions.Type) -> str:
        frame = await self.page.target(action.ref).call("origin")
        return await self._placeholders.reveal(
            action.text, self.page.url, frame, secret_field=self._is_secret(action.ref)
        )

    def _refuse_off_limits(self, action: Action) -> None:
        written = getattr(action, "urls", [getattr(action, "url", None)])
        addresses = [navigation.web_address(url) for url in written if url is not None]
        for address in filter(None, [*addresses, self.link_followed(action)]):
            if why := self.bounds.off_limits(address):
                raise ActionFailed("refused", why)

    async def _look_after(self, known_trouble: str | None) -> View:
        """A tab that has just failed to answer is not waited for a second time."""
        try:
            if known_trouble is None:
                return await self.observe()
        except Disconnected:
            raise
        except BrowserError as error:
            known_trouble = str(error)
        return self._cannot_see(known_trouble)

    def _cannot_see(self, why: str) -> View:
        self.view, self.blind = unreadable(self.page, why), True
        return self.view
