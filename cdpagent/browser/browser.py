"""The attached browser and its list of tabs."""

import asyncio
import itertools
import secrets
from contextlib import suppress
from typing import Self

from cdpagent.browser import print_preview
from cdpagent.browser.front_tab import find_front_tab, window_of
from cdpagent.browser.own_keys import OwnKeys
from cdpagent.browser.tab import Tab
from cdpagent.cdp.connection import Connection, Json
from cdpagent.cdp.errors import ProtocolError, TargetGone
from cdpagent.core.errors import BrowserError
from cdpagent.core.sites import is_own_page

_CLOSED_KEPT = 24
_BROWSER_PAGES = ("chrome-extension:", "chrome:", "chrome-untrusted:", "edge:", "brave:")


class NoTab(BrowserError):
    def __init__(self) -> None:
        super().__init__("The browser has no open tab: open one first.")


class Browser:
    """Make one with `Browser.open`. `targets` holds each tab's TargetInfo, by target id."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.targets: dict[str, Json] = {}
        self.tabs: dict[str, Tab] = {}
        self.closed: list[str] = []  # the addresses of the latest tabs to close
        self.used: list[str] = []  # the tabs that were in front at a command, the latest last
        self.own_keys = OwnKeys()
        self.is_mac = False
        self._numbers = itertools.count(1)
        self._background: dict[str, Tab] = {}
        self._anonymous: dict[str, Json] = {}  # the context of each such tab
        self._hears_downloads = False
        self._prerendered: set[str] = set()
        self._replaced: set[str] = set()
        self._panels: set[str] = set()
        self._panel_checks: dict[str, asyncio.Task[None]] = {}
        # A tab is announced before the call that opens it returns, so it is known by its address.
        self._background_url = f"about:blank#{secrets.token_hex(8)}"

    @classmethod
    async def open(cls, connection: Connection) -> Self:
        browser = cls(connection)
        root = connection.root
        root.on("Target.targetCreated", browser._on_target)
        root.on("Target.targetInfoChanged", browser._on_target)
        root.on("Target.targetDestroyed", browser._on_destroyed)
        root.on("Browser.downloadWillBegin", browser._on_download)
        root.on("Browser.downloadProgress", browser._on_download)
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
        front = await find_front_tab(self.connection, list(self.tabs), self._background_url)
        self._note_use(front)
        return self.tab(front)

    async def refresh(self) -> None:
        """Titles and addresses are announced late, so ask for them when they matter."""
        reply = await self.connection.root.send("Target.getTargets", filter=[{"type": "page"}])
        for info in reply["targetInfos"]:
            if info["targetId"] in self.targets:
                self.targets[info["targetId"]] = info
                self._suspect_panel(info)
            elif info["url"].startswith(print_preview.ADDRESSES):
                self._on_print_preview(info)
        if checks := [one for one in self._panel_checks.values() if not one.done()]:
            await asyncio.wait(checks)

    async def hear_downloads(self) -> None:
        """Only the browser tells of a download from a popup, which closes as it begins.

        The call that asks for those events also says where files go. It is therefore made for a
        throwaway context, and the user's own is left as it is.
        """
        if self._hears_downloads:
            return
        self._hears_downloads, root = True, self.connection.root
        with suppress(ProtocolError):  # a policy forbids private windows
            context = await root.send("Target.createBrowserContext", disposeOnDetach=True)
            await root.send(
                "Browser.setDownloadBehavior", behavior="default", eventsEnabled=True, **context
            )
            root.post("Target.disposeBrowserContext", **context)

    async def new_tab(self) -> Tab:
        reply = await self.connection.root.send("Target.createTarget", url="about:blank")
        return self.tab(reply["targetId"])

    async def new_background_tab(self) -> Tab:
        """A tab behind the user's, which is never in `tabs`. The caller must close it."""
        reply = await self.connection.root.send(
            "Target.createTarget", url=self._background_url, background=True
        )
        return self._background.get(reply["targetId"]) or self.tab(reply["targetId"])

    async def new_anonymous_tab(self) -> Tab:
        """Like `new_background_tab`, with none of the user's cookies. It shows no window."""
        root = self.connection.root
        context = await root.send("Target.createBrowserContext", disposeOnDetach=True)
        try:
            reply = await root.send(
                "Target.createTarget",
                url=self._background_url,
                background=True,
                hidden=True,
                **context,
            )
        except BaseException:
            root.post("Target.disposeBrowserContext", **context)
            raise
        target_id = reply["targetId"]
        self._anonymous[target_id] = context
        self.targets.setdefault(target_id, {"targetId": target_id, "url": "", "title": ""})
        return self._background.setdefault(target_id, Tab(self.connection, target_id, 0))

    async def bring_to_front(self, tab: Tab) -> None:
        await self.connection.root.send("Target.activateTarget", targetId=tab.id)
        self._note_use(tab.id)

    def _note_use(self, tab: str) -> None:
        self.used = [*(one for one in self.used if one != tab and one in self.tabs), tab]

    def rest(self) -> None:
        """Let the tabs that were kept awake for the agent go back to the background."""
        for tab in self.tabs.values():
            tab.rest()

    def _on_target(self, event: Json) -> None:
        info = event["targetInfo"]
        target_id = info["targetId"]
        if target_id in self._prerendered and not info.get("subtype"):
            self._on_prerender_shown(info)
        if target_id in self._anonymous:  # a hidden tab is not announced as a page
            self._on_page(info)
        elif info.get("subtype") == "prerender":
            self._prerendered.add(target_id)
        elif info["type"] != "page" or info.get("subtype") or info["url"].startswith("devtools:"):
            self._on_destroyed(info)
        elif info["url"].startswith(print_preview.ADDRESSES):
            self._on_print_preview(info)
        elif target_id not in self._panels and target_id not in self._replaced:
            self._on_page(info)

    def _on_prerender_shown(self, info: Json) -> None:
        """Nothing names the tab that it replaces, and our session there just falls silent."""
        self._prerendered.discard(info["targetId"])
        leaving = [tab for tab in self.tabs.values() if tab.navigating]
        for tab in sorted(leaving, key=lambda one: one.leaving_for != info["url"])[:1]:
            del self.targets[tab.id]
            self._replaced.add(tab.id)
            tab.become(info["targetId"], info["url"])
            self.tabs = {one.id: one for one in self.tabs.values()}

    def _on_page(self, info: Json) -> None:
        target_id = info["targetId"]
        self.targets[target_id] = info
        self._suspect_panel(info)
        if known := self.tabs.get(target_id) or self._background.get(target_id):
            known.check_main_frame()
            known.notify()
            return
        if info["url"] == self._background_url:
            self._background[target_id] = Tab(self.connection, target_id, 0)
            self.connection.background_targets.add(target_id)
            return
        self.tabs[target_id] = Tab(self.connection, target_id, next(self._numbers))
        opener = self.tabs.get(info.get("openerId", ""))
        if opener is not None and opener.acting:
            opener.happenings.popup = target_id
            opener.notify()

    def _on_print_preview(self, info: Json) -> None:
        """It names no opener, but takes the title of its tab once it has loaded."""
        tabs = self.tabs.values()
        if any(tab.print_preview == info["targetId"] for tab in tabs):
            return
        acting = [tab for tab in tabs if tab.acting]
        titled = [tab for tab in tabs if self.targets[tab.id]["title"] == info["title"]]
        for tab in (titled or acting)[:1]:
            tab.note_print_preview(info["targetId"])

    def _on_download(self, event: Json) -> None:
        for tab in self.tabs.values():
            if "state" in event:
                tab.happenings.note_progress(event)
            elif event["frameId"] == tab.happenings.popup:
                tab.happenings.note_download(event)
            if tab.happenings.download:
                tab.notify()

    def _suspect_panel(self, info: Json) -> None:
        """Side panels and extensions' popups are announced as pages, but belong to no window."""
        target_id = info["targetId"]
        if info["url"].startswith(_BROWSER_PAGES) and target_id not in self._panel_checks:
            self._panel_checks[target_id] = asyncio.create_task(self._drop_if_panel(target_id))

    async def _drop_if_panel(self, target_id: str) -> None:
        try:
            await window_of(self.connection, target_id)
        except BrowserError as error:
            if isinstance(error, ProtocolError) and "window not found" in error.reason:
                self._on_destroyed({"targetId": target_id})
                self._panels.add(target_id)

    def _on_destroyed(self, event: Json) -> None:
        target_id = event["targetId"]
        for covered in self.tabs.values():
            if covered.print_preview == target_id:
                covered.note_print_preview(None)
        for known in (self._panels, self._prerendered, self._replaced):
            known.discard(target_id)
        if context := self._anonymous.pop(target_id, None):
            self.connection.root.post("Target.disposeBrowserContext", **context)
        self._panel_checks.pop(target_id, None)
        url = self.targets.pop(target_id, {}).get("url", "")
        if target_id in self.tabs and url.startswith("http") and not is_own_page(url):
            self.closed[:] = [*self.closed[-_CLOSED_KEPT:], url]
        self.connection.background_targets.discard(target_id)
        if tab := self.tabs.pop(target_id, None) or self._background.pop(target_id, None):
            tab.closed = True
            tab.notify()
