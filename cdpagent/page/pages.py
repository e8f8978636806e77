"""The page of each tab, made when it is first used."""

import itertools
from collections.abc import Mapping

from cdpagent.browser.browser import Browser
from cdpagent.browser.tab import Tab
from cdpagent.page.censor import Censor
from cdpagent.page.page import Page


class Pages:
    def __init__(self, browser: Browser, censor: Censor) -> None:
        self.browser = browser
        self._censor = censor
        self._numbers = itertools.count(1)
        self._pages: dict[str, Page] = {}

    def of(self, tab: Tab) -> Page:
        if tab.id not in self._pages:  # or it has a new id, from a prerendered page
            self._pages = {one.tab.id: one for one in self._pages.values() if not one.tab.closed}
        if tab.id not in self._pages:
            self._pages[tab.id] = Page(self.browser, tab, self._numbers, self._censor)
        self._pages[tab.id].hold()
        return self._pages[tab.id]

    def labels(self, tab: str) -> Mapping[int, str]:
        return self._pages[tab].labels if tab in self._pages else {}

    def release(self) -> None:
        """Let go of each tab as soon as it is in the background."""
        for page in self._pages.values():
            page.release_once_hidden()

    def erase_marks(self, script: str = "eraseMarks") -> None:
        for page in self._pages.values():
            for world in page.worlds:
                world.post(script)

    def close(self) -> None:
        for page in self._pages.values():
            page.hold()
