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
        self._pages: dict[Tab, Page] = {}

    def of(self, tab: Tab) -> Page:
        if tab not in self._pages:
            self._pages = {key: page for key, page in self._pages.items() if not page.tab.closed}
            self._pages[tab] = Page(self.browser, tab, self._numbers, self._censor)
        self._pages[tab].hold()
        return self._pages[tab]

    def labels(self, tab: str) -> Mapping[int, str]:
        return next((page.labels for page in self._pages.values() if page.tab.id == tab), {})

    def release(self) -> None:
        """Let go of each tab as soon as it is in the background."""
        for page in self._pages.values():
            page.release_once_hidden()

    def erase_marks(self) -> None:
        for page in self._pages.values():
            for world in page.worlds:
                world.post("eraseMarks")

    def close(self) -> None:
        for page in self._pages.values():
            page.hold()
