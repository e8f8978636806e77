"""The further rules for actions that a model chose, since a page may have told it what to do."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from cdpagent.core import actions
from cdpagent.core.actions import Action
from cdpagent.core.principal import Principal
from cdpagent.core.results import Step
from cdpagent.core.sites import host_of, looks_private, site_of
from cdpagent.core.view import HIDDEN, Element
from cdpagent.language.en import consent
from cdpagent.page.navigation import web_address
from cdpagent.page.outcome import ActionFailed
from cdpagent.safety.browsing import Browsing
from cdpagent.safety.classify import activates, target_of
from cdpagent.safety.links import stake_of_address
from cdpagent.safety.placeholders import PLACEHOLDER, Placeholders
from cdpagent.safety.provenance import Provenance
from cdpagent.safety.writing import Writing

PAUSE_S = 0.3
_CHOOSES_TAB = (
    actions.SwitchTab,
    actions.CloseTab,
    actions.Back,
    actions.Forward,
    actions.Research,
)
_LINK_SCHEMES = ("http:", "https:", "javascript:", "blob:")


class Supervisor:
    """One for each task. An MCP client's `provenance` outlives it."""

    def __init__(
        self,
        browsing: Browsing,
        placeholders: Placeholders,
        search_url: str,
        principal: Principal,
        provenance: Provenance,
    ) -> None:
        self.principal = principal
        self.provenance = provenance
        self.writing = Writing(browsing, provenance)
        self._browsing = browsing
        self._bounds = browsing.bounds
        self._placeholders = placeholders
        self._search_url = search_url
        self._next_at = 0.0
        self._seen_url = browsing.page.url

    def refusal(self, action: Action) -> str | None:
        """Why no yes would allow this action."""
        if isinstance(action, actions.AnswerDialog):
            return "Only the user answers the page's dialogs."
        link = self._browsing.link_followed(action)
        if link and not link.lower().startswith(_LINK_SCHEMES):
            return "I only open http and https addresses."
        if isinstance(action, actions.Press) and action.times > 1 and activates(action):
            return "Press Enter or the space bar once at a time."
        if self._probes_secret(action):
            return "That would show a part of a secret. Use find, or type the whole field anew."
        written = action.model_dump_json()
        if isinstance(action, actions.Type) and PLACEHOLDER.fullmatch(action.text):
            return None
        if PLACEHOLDER.search(written) or HIDDEN in written:
            return "A secret can only be typed by its placeholder alone, into a secret field."
        return None

    def _probes_secret(self, action: Action) -> bool:
        """Only a whole secret is masked, and these actions match or cut the page's true text."""
        view, redact = self._browsing.view, self._bounds.redact
        if view is None or self.principal is Principal.ROUTINE or self._bounds.secrets.empty:
            return False
        if isinstance(action, actions.ScrollTo):
            return redact(text := view.root.text) != text
        field = target_of(action, view)
        if field is None or "editable" not in field.states:
            return False
        if "filled" not in field.states and redact(field.value or "") == (field.value or ""):
            return False
        if isinstance(action, actions.Press):
            return not (activates(action) or action.keys.endswith(("Tab", "Escape")))
        inserts = isinstance(action, actions.Type) and action.insert
        return inserts or isinstance(action, actions.SelectText)

    async def questions(self, action: Action) -> AsyncIterator[str]:
        """What the user must say yes to. Asking for the next one means that they did."""
        here = self._browsing.page.url
        if isinstance(action, actions.Type):
            if self._placeholders.was_said(action.text):
                field, frame = await self._field(action.ref)
                fits = self._placeholders.was_said_on(action.text, here, frame)
                if field and not (fits and "secret" in field.states):
                    yield consent.about_secret(field.name, host_of(frame))
        elif isinstance(action, actions.Research) and action.query:
            self.provenance.note_visit(self._search_url)  # its results may name any address
            flow = self.provenance.flow
            if found := await asyncio.to_thread(flow.holds_identifier, action.query):
                yield self.writing.question("Type", action.query, found, self._search_url)
        async for question in self.writing.questions(action):
            yield question
        composed = _composed(action)
        for url in filter(
            None, [*composed, self._browsing.link_followed(action), self._tab_address(action)]
        ):
            async for question in self._about_address(url, here, composed=url in composed):
                yield question

    async def _about_address(self, url: str, here: str, *, composed: bool) -> AsyncIterator[str]:
        if self._bounds.off_limits(url):
            return  # the executor refuses it
        if label := composed and self.provenance.acting_link_to(url):
            yield consent.about_link(label, host_of(url))
        elif composed and self.principal is not Principal.ROUTINE and stake_of_address(url):
            yield consent.about_link(self.writing.quoted(url.split("/", 3)[-1]), host_of(url))
        # Before any look-up of its name, which would itself carry the data out.
        own = composed or self.provenance.is_models_own(url)
        if own and (carried := await asyncio.to_thread(self.provenance.data_in, url)):
            data, found = carried
            private = looks_private(url)
            source = consent.from_sites(found.sources, certain=found.certain)
            yield consent.about_data(
                site_of(url), self.writing.quoted(data), source, private=private
            )
            if private:
                self.provenance.agree_to_private(url)
        if await self.provenance.enters_private(url, here):
            yield consent.about_private(host_of(url), arrived=False)
            self.provenance.agree_to_private(url)

    async def arrival(self) -> AsyncIterator[str]:
        """The question to ask before the model reads the page, if it has become a private one."""
        url, before = self._browsing.page.url, self._seen_url
        self._seen_url = url
        unagreed = self._bounds.unagreed
        if self._bounds.off_limits(url):
            return
        if site_of(url) in unagreed or await self.provenance.enters_private(url, before):
            unagreed.add(site_of(url))  # after a no, a later task must not start here unasked
            yield consent.about_private(host_of(url), arrived=True)
            unagreed.discard(site_of(url))
            self.provenance.agree_to_private(url)

    async def admit(self, url: str) -> bool:
        """Whether a redirect, a script or a crawl may lead here, with nobody asked."""
        return not await self.provenance.enters_private(url, self._seen_url)

    async def pause(self) -> None:
        await asyncio.sleep(max(0.0, self._next_at - time.monotonic()))

    def note(self, step: Step) -> None:
        if self.principal is Principal.MODEL:  # a client's own round trips space its actions
            self._next_at = time.monotonic() + PAUSE_S
        self.provenance.note_written(_written(step.action))
        said = (*step.changes.alerts, step.changes.passing or "")  # which no view holds
        self.provenance.flow.note_text(self._seen_url, *said)
        chosen = isinstance(step.action, _CHOOSES_TAB)
        for url in [] if chosen else _composed(step.action) or [self._seen_url]:
            self.provenance.flow.note_led(url, step.view.url)
        for source in step.sources:
            self.provenance.note_visit(source.url)
            self.provenance.note_text(source.text)
            self.provenance.flow.note_text(source.url, source.title, source.text)

    async def _field(self, ref: int) -> tuple[Element | None, str]:
        """The element, and the origin of the frame that holds it."""
        try:
            origin = await self._browsing.page.target(ref).call("origin")
        except ActionFailed:
            return None, ""
        return self._browsing.element(ref) or Element(ref, "textbox", ""), origin

    def _tab_address(self, action: Action) -> str:
        view = self._browsing.view
        if view is None or not isinstance(action, actions.SwitchTab):
            return ""
        return next((tab.url for tab in view.tabs if tab.id == action.tab), "")


def _composed(action: Action) -> list[str]:
    written = action.urls if isinstance(action, actions.Research) else [getattr(action, "url", "")]
    addresses = []
    for text in filter(None, written):
        with suppress(ActionFailed):  # the executor refuses it
            addresses.append(web_address(text))
    return addresses


def _written(action: Action) -> str:
    words = [getattr(action, name, None) or "" for name in ("text", "value", "query")]
    return "".join([*words, *("".join(url.split("/", 3)[3:]) for url in _composed(action))])
