"""The attached browser and its list of tabs."""

import itertools
from typing import Self

from cdpagent.browser.front_tab import find_front_tab
from cdpagent.browser.own_keys import OwnKeys
from cdpagent.browser.tab import Tab
from cdpagent.cdp.connection import Connection, Json
from cdpagent.cdp.errors import TargetGone
from cdpagent.errors import BrowserError


class NoTab(BrowserError):
    def __init__(self) -> None:
        super().__init__("The browser has no open tab: open one first.")


class Browser:
    """Make one with `Browser.open`. `targets` holds each tab's TargetInfo, by target id."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.targets: dict[str, Json] = {}
        self.tabs: dict[str, Tab] = {}
        self.own_keys = OwnKeys()
        self.is_mac = False
        self._numbers = itertools.count(1)

    @classmethod
    async def open(cls, connection: Connection) -> Self:
        browser = cls(connection)
        root = connection.root
        root.on("Target.targetCreated", browser._on_target)
        root.on("Target.targetInfoChanged", browser._on_target)
        root.on("Target.targetDestroyed", browser._on_destroyed)
        await root.send("Target.setDiscoverTargets", discover=True)
        browser.is_mac = "Macintosh" in (await root.send("Browser.getVersion"))["userAgent"]
        return browser

    def tab(self, target_id: str) -> Tab:
        if target_id not in self.tabs:
            raise TargetGone("The tab was closed.")
        return self.tabs[target_id]

    async def active_tab(self) -> Tab:
        """The tab in front."""
        await self.refresh()
        if not self.tabs:
            raise NoTab
        return self.tab(await find_front_tab(self.connection, list(self.tabs)))

    async def refresh(self) -> None:
        """Titles and addresses are announced late, so ask for them when they matter."""
        reply = await self.connection.root.send("Target.getTargets", filter=[{"type": "page"}])
        for info in reply["targetInfos"]:
            if info["targetId"] in self.targets:
                self.targets[info["targetId"]] = info

    async def new_tab(self) -> Tab:
        reply = await self.connection.root.send("Target.createTarget", url="about:blank")
        return self.tab(reply["targetId"])

    async def bring_to_front(self, tab: Tab) -> None:
        await self.connection.root.send("Target.activateTarget", targetId=tab.id)

    def rest(self) -> None:
        """Let the tabs that were kept awake for the agent go back to the background."""
        for tab in self.tabs.values():
            tab.rest()

    def _on_target(self, event: Json) -> None:
        info = event["targetInfo"]
        target_id = info["targetId"]
        if info["type"] != "page" or info.get("subtype") or info["url"].startswith("devtools:"):
            self._on_destroyed(info)
            return
        self.targets[target_id] = info
        if target_id in self.tabs:
            self.tabs[target_id].notify()
            return
        self.tabs[target_id] = Tab(self.connection, target_id, next(self._numbers))
        opener = self.tabs.get(info.get("openerId", ""))
        if opener is not None and opener.acting:
            opener.happenings.popup = target_id
            opener.notify()

    def _on_destroyed(self, event: Json) -> None:
        self.targets.pop(event["targetId"], None)
        if tab := self.tabs.pop(event["targetId"], None):
            tab.closed = True
            tab.notify()
