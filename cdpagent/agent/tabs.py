"""The tab that a task works in, and the actions that lead to another."""

from cdpagent.browser.gate import Admit
from cdpagent.browser.tab import ANSWER_LIMIT_S, Tab
from cdpagent.core import actions
from cdpagent.page import navigation
from cdpagent.page.outcome import ActionFailed, Outcome
from cdpagent.page.page import Page
from cdpagent.page.pages import Pages
from cdpagent.safety.bounds import Bounds

_POPUP_CLOSING_S = 1.0


class WorkingTab:
    """Stays where it is, whatever the user switches to. A popup that closes leads back."""

    def __init__(self, pages: Pages, bounds: Bounds, tab: Tab) -> None:
        self.page = pages.of(tab)
        self._pages = pages
        self._browser = pages.browser
        self._bounds = bounds
        self.openers: list[Tab] = []

    async def follow_popup(self, page: Page) -> None:
        popup = self._browser.tabs.get(page.tab.happenings.popup or "")
        if popup is not None:
            self.openers.append(page.tab)
            page.tab.rest()
            self.page = self._pages.of(popup)
            await navigation.settle_popup(self.page)
        seen = page.tab.happenings
        if seen.popup and seen.download and self.page.url in ("", "about:blank"):
            await self.page.tab.until(lambda: self.page.tab.closed, _POPUP_CLOSING_S)
        if seen.popup and (popup is None or popup.closed):
            seen.popup = None

    def return_from_closed_popup(self) -> bool:
        while self.page.tab.closed and self.openers:
            self.page = self._pages.of(self.openers.pop())
        return not self.page.tab.closed

    async def move_to(self, tab: Tab) -> None:
        self.page.tab.rest()
        await self._browser.bring_to_front(tab)
        self.page = self._pages.of(tab)

    def numbered(self, number: int) -> Tab:
        for tab in self._browser.tabs.values():
            if tab.number == number:
                return tab
        raise ActionFailed("not_found", f"There is no tab {number}.")

    async def open_tab(self, action: actions.OpenTab, admit: Admit | None) -> Outcome:
        await self.move_to(await self._browser.new_tab())
        if action.url is not None:
            async with self._bounds.guarding(self.page.tab, admit):
                await navigation.navigate(self.page, actions.Navigate(url=action.url))
        return Outcome("Opened a new tab.")

    async def close_tab(self, action: actions.CloseTab) -> Outcome:
        tab = self.page.tab if action.tab is None else self.numbered(action.tab)
        if len(self._browser.tabs) == 1:
            await self._browser.new_tab()  # the browser would quit with its last tab
        # Unlike Target.closeTarget, this lets the page ask about unsaved changes.
        session = await tab.listen()
        session.post("Page.close")
        if not await tab.until(lambda: tab.closed or tab.dialog, ANSWER_LIMIT_S):
            await self._browser.connection.root.send("Target.closeTarget", targetId=tab.id)
            await tab.until(lambda: tab.closed, ANSWER_LIMIT_S)
        if not tab.closed:
            await self.move_to(tab)
            tab.check()
            raise ActionFailed("no_effect", "The tab would not close.")
        if not self.return_from_closed_popup():
            self.page = self._pages.of(await self._browser.active_tab())
        return Outcome("Closed the tab.")
