"""The further rules for actions that a model chose, since a page may have told it what to do."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from cdpagent.agent.executor import Executor
from cdpagent.core import actions
from cdpagent.core.actions import Action
from cdpagent.core.results import Step
from cdpagent.core.sites import host_of, looks_private, site_of
from cdpagent.core.view import HIDDEN
from cdpagent.page import keys
from cdpagent.page.navigation import web_address
from cdpagent.page.outcome import ActionFailed
from cdpagent.safety.itinerary import Itinerary
from cdpagent.safety.placeholders import PLACEHOLDER, Placeholders
from cdpagent.safety.policy import activates

PAUSE_S = 0.3
_QUOTED = 80
_LINK_SCHEMES = ("http:", "https:", "javascript:", "blob:")
# What Enter and the space bar press is checked like any click.
_PLAIN_KEYS = {"Tab", "Escape", "Enter", " ", "Home", "End", "PageUp", "PageDown"}


class Supervisor:
    def __init__(self, executor: Executor, placeholders: Placeholders, search_url: str) -> None:
        self.itinerary = Itinerary()
        self._executor = executor
        self._bounds = executor.bounds
        self._placeholders = placeholders
        self._search_url = search_url
        self._next_at = 0.0
        self._seen_url = executor.page.url

    def refusal(self, action: Action) -> str | None:
        """Why no yes would allow this action."""
        if isinstance(action, actions.AnswerDialog):
            return "Only the user answers the page's dialogs."
        link = self._link(action)
        if link and not link.lower().startswith(_LINK_SCHEMES):
            return "I only open http and https addresses."
        if isinstance(action, actions.Press) and action.times > 1 and activates(action):
            return "Press Enter or the space bar once at a time."
        written = action.model_dump_json()
        if isinstance(action, actions.Type) and PLACEHOLDER.fullmatch(action.text):
            return None
        if PLACEHOLDER.search(written) or HIDDEN in written:
            return "A secret can only be typed by its placeholder alone, into a secret field."
        return None

    async def questions(self, action: Action) -> AsyncIterator[str]:
        """What the user must say yes to. Asking for the next one means that they did."""
        here = self._executor.page.url
        if isinstance(action, actions.Type):
            if self._placeholders.was_said(action.text):
                field, frame = await self._executor.field(action.ref)
                fits = self._placeholders.was_said_on(action.text, here, frame)
                if field and not (fits and "secret" in field.states):
                    where = host_of(frame) or "a frame of unknown origin"
                    yield f'Type the secret that you gave me into "{field.name}" on {where}?'
        elif isinstance(action, actions.Press) and not self._is_plain(action):
            yield f'Press the key "{action.keys[:20]}" on {host_of(here) or "this page"}?'
        elif isinstance(action, actions.Research) and action.query:
            self.itinerary.note_visit(self._search_url)  # its results may name any address
        composed = _composed(action)
        for url in filter(None, [*composed, self._link(action), self._tab_address(action)]):
            async for question in self._about_address(url, here, composed=url in composed):
                yield question

    async def _about_address(self, url: str, here: str, *, composed: bool) -> AsyncIterator[str]:
        if self._bounds.off_limits(url):
            return  # the executor refuses it
        if deed := composed and self.itinerary.deed_at(url):
            yield f'Open the link "{deed}" on {host_of(url)}?'
        # Before any look-up of its name, which would itself carry the data out.
        own = composed or self.itinerary.is_models_own(url)
        if data := own and self.itinerary.data_in(url, here):
            kind = "the private address " if looks_private(url) else ""
            yield f'Open {kind}{site_of(url)} with an address that carries "{_cut(data)}"?'
            if kind:
                self.itinerary.agree_to_private(url)
        if await self.itinerary.enters_private(url, here):
            yield f"Go from a public site to {_private(url)}?"
            self.itinerary.agree_to_private(url)

    async def arrival(self) -> AsyncIterator[str]:
        """The question to ask before the model reads the page, if it has become a private one."""
        url, before = self._executor.page.url, self._seen_url
        self._seen_url = url
        unagreed = self._bounds.unagreed
        if self._bounds.off_limits(url):
            return
        if site_of(url) in unagreed or await self.itinerary.enters_private(url, before):
            unagreed.add(site_of(url))  # after a no, a later task must not start here unasked
            yield f"That led from a public site to {_private(url)}. Carry on there?"
            unagreed.discard(site_of(url))
            self.itinerary.agree_to_private(url)

    async def admit(self, url: str) -> bool:
        """Whether a redirect, a script or a crawl may lead here, with nobody asked."""
        return not await self.itinerary.enters_private(url, self._seen_url)

    async def pause(self) -> None:
        await asyncio.sleep(max(0.0, self._next_at - time.monotonic()))

    def note(self, step: Step) -> None:
        self._next_at = time.monotonic() + PAUSE_S
        self.itinerary.note_written(_written(step.action))
        for source in step.sources:
            self.itinerary.note_visit(source.url)
            self.itinerary.note_text(source.text)

    def _link(self, action: Action) -> str:
        pressed = isinstance(action, actions.Click | actions.Check | actions.Select)
        ref = getattr(action, "ref", None)
        if isinstance(action, actions.Press) and action.keys.lower().endswith(("enter", "return")):
            element = self._executor.element(ref) if ref else self._executor.focused
        else:
            element = self._executor.element(ref) if pressed else None
        return element.attributes.get("href", "") if element else ""

    def _tab_address(self, action: Action) -> str:
        view = self._executor.view
        if view is None or not isinstance(action, actions.SwitchTab):
            return ""
        return next((tab.url for tab in view.tabs if tab.id == action.tab), "")

    def _is_plain(self, action: actions.Press) -> bool:
        """False for what a site may take as a shortcut, such as Delete, and for the clipboard."""
        try:
            key = keys.parse_chord(action.keys)
        except ValueError:
            return True  # the executor refuses it
        if key.key in _PLAIN_KEYS or key.key.startswith("Arrow"):
            return True
        field = self._executor.element(action.ref) if action.ref else self._executor.focused
        if field is None or "editable" not in field.states:
            return False
        if key.modifiers & ~keys.SHIFT:
            return key.key in ("a", "z", "Backspace")
        return (
            len(key.key) == 1 or key.key == "Backspace" or (key.key, key.modifiers) == ("Delete", 0)
        )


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


def _private(url: str) -> str:
    return f"the private address {host_of(url)}" if host_of(url) else "a file on this computer"


def _cut(text: str) -> str:
    return text if len(text) <= _QUOTED else f"{text[:_QUOTED]}…"
