"""What no planner may see or reach: secrets, cdpagent's own pages, and sites the user ruled out."""

from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager

from cdpagent.browser.browser import Browser
from cdpagent.browser.gate import Admit, gated
from cdpagent.browser.popups import popups_gated
from cdpagent.browser.tab import Tab
from cdpagent.cdp.errors import TargetGone
from cdpagent.core.findings import Finding
from cdpagent.core.sites import covers, denies, host_of, is_own_page, looks_private, port_of
from cdpagent.core.view import Element, View
from cdpagent.language.en.findings import worded
from cdpagent.page.offload import on_view
from cdpagent.page.outcome import ActionFailed
from cdpagent.safety.masking import mask_view
from cdpagent.safety.secrets import Secrets
from cdpagent.storage.settings import Settings


class Bounds:
    """Implements `page.censor.Censor`."""

    def __init__(self, settings: Settings, secrets: Secrets, debugging: tuple[str, int]) -> None:
        self.settings = settings
        self.secrets = secrets
        self.reader: Callable[[View], None] | None = None
        """Set while a model chooses the actions, and told of each view that it reads."""
        self.unagreed: set[str] = set()
        """Private sites that a public one led to, where the user did not let a model go on."""
        self._debugging_host, self._debugging_port = debugging

    @property
    def for_model(self) -> bool:
        return self.reader is not None

    def note_read(self, view: View) -> None:
        if self.reader:
            self.reader(view)

    def off_limits(self, url: str, *, framed: bool = False) -> str | None:
        """An allowed site may embed others, as a shop does its payment form, but no denied one."""
        url = url.removeprefix("blob:")
        if not url.lower().startswith(("http:", "https:")):
            return None
        if self._is_debugging_port(url):
            return "I never open the browser's debugging port."
        if is_own_page(url):
            return "I never open or use my own settings page."
        if denies(self.settings.denied_sites, url):
            return f"{host_of(url)} is on your list of denied sites."
        allowed = self.settings.allowed_sites
        if allowed and not framed and not covers(allowed, url):
            return f"{host_of(url)} is not on your list of allowed sites."
        return None

    def hides_frame(self, url: str, page_url: str) -> bool:
        smuggled = self.for_model and looks_private(url) and not looks_private(page_url)
        return smuggled or self.off_limits(url, framed=True) is not None

    def within(self, admit: Admit | None) -> Admit:
        """Admits what both these bounds and `admit` do."""

        async def admits(url: str) -> bool:
            return not self.off_limits(url) and (admit is None or await admit(url))

        return admits

    @asynccontextmanager
    async def guarding(
        self, tab: Tab, admit: Admit | None, *, leaving: bool = True
    ) -> AsyncIterator[None]:
        """Stops a redirect or script that leads out of bounds, and then raises ActionFailed.

        An action that is not meant for `leaving` the page is spared the cost, where it can be.
        """
        has_lists = self._has_lists
        if not (leaving or admit or has_lists):
            yield
            return
        async with gated(
            tab, self.within(admit), self.off_limits if has_lists else None
        ) as refused:
            try:
                yield
            except ActionFailed:
                if not refused:
                    raise
        self._report(refused)

    @asynccontextmanager
    async def guarding_popups(
        self, browser: Browser, tab: Tab, admit: Admit | None
    ) -> AsyncIterator[None]:
        """As `guarding`, for the popups that the tab opens."""
        if not (admit or self._has_lists):
            yield
            return
        async with popups_gated(browser, tab, self.within(admit)) as refused:
            try:
                yield
            except (ActionFailed, TargetGone):
                if not refused:
                    raise
        self._report(refused)

    @property
    def _has_lists(self) -> bool:
        return bool(self.settings.allowed_sites or self.settings.denied_sites)

    def _report(self, refused: list[str]) -> None:
        if refused:
            why = self.off_limits(refused[0]) or f"{refused[0][:200]} is a private address."
            raise ActionFailed("refused", f"That led elsewhere, and I stopped it: {why}")

    def worded(self, finding: Finding) -> str:
        return worded(finding)

    def redact(self, text: str) -> str:
        return self.secrets.redact(text)

    def note_fields(self, elements: Iterable[Element]) -> None:
        self.secrets.note_fields(elements)

    async def masked(self, view: View) -> View:
        if self.secrets.empty:
            return view
        return await on_view(view, lambda: mask_view(view, self.secrets))

    def _is_debugging_port(self, url: str) -> bool:
        return port_of(url) == self._debugging_port and (
            looks_private(url) or host_of(url) == self._debugging_host
        )
