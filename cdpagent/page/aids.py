"""What helps the user to see, point and copy. None of it sends a page anything, so none is an
action for the gate, and a model has none of it."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from cdpagent.core.view import View
from cdpagent.page.outcome import ActionFailed
from cdpagent.page.page import Page
from cdpagent.page.world import DocumentGone, World

_GLIDE_MS = 250

Quote = tuple[str, int]
"""A text, and which occurrence of it on the page."""


class Area(NamedTuple):
    """A part of the screen that has the screen's shape, in percent."""

    x: float = 0
    y: float = 0
    size: float = 100

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.size / 2, self.y + self.size / 2

    def cell(self, number: int) -> "Area":
        """Of 3 by 3, counted from 1 at the top left, row by row."""
        row, column = divmod(number - 1, 3)
        size = self.size / 3
        return Area(self.x + column * size, self.y + row * size, size)


class Aids:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._browser = page.browser

    async def grid(self, area: Area | None, start: tuple[float, float] | None = None) -> None:
        """Draws 3 by 3 cells over the area, or none. `start` is where a drag is to begin."""
        if area:
            await (await self._page.main_world()).call("grid", area._asdict(), start)
        else:
            self._post("grid", None, None)

    async def grid_is_shown(self) -> bool:
        return bool(await (await self._page.main_world()).call("gridIsShown"))

    def highlight(self, quotes: Sequence[Quote]) -> None:
        """Shows the first of these that is found."""
        self._post("showFirst", quotes)

    async def select(self, first: Quote, last: Quote) -> bool:
        for world in self._page.worlds:
            with suppress(DocumentGone):
                if await world.call("selectOnPage", first, last):
                    return True
        return False

    async def selection(self) -> str:
        for world in self._page.worlds:
            with suppress(DocumentGone):
                if text := await world.call("selectedText"):
                    return str(text)
        return ""

    async def copy(self, text: str) -> bool:
        """Whether the text is now on the system's clipboard."""
        world = await self._page.main_world()
        await self._page.tab.keep_awake()  # a page that lacks the focus may not copy
        await world.send(
            "Runtime.evaluate", expression="0", contextId=world.context_id, userGesture=True
        )
        return bool(await world.call("copyText", text))

    async def glide(self, direction: Literal["up", "down"], screens_a_second: float) -> bool:
        """Scrolls smoothly for a moment. False if nothing moved."""
        world = await self._page.main_world()
        while "frame" in (
            done := await world.call("glide", direction, screens_a_second, _GLIDE_MS)
        ):
            world = await self._page.child_world(world, done["frame"])
        return bool(done["moved"])

    async def seen(self, view: View) -> set[int]:
        """The controls that are on the screen, and neither clipped nor covered."""
        by_world: defaultdict[World, dict[int, int]] = defaultdict(dict)
        for element in view.elements:
            if element.in_view:
                with suppress(ActionFailed):
                    target = self._page.target(element.ref)
                    by_world[target.world][target.id] = element.ref
        seen: set[int] = set()
        for world, refs in by_world.items():
            with suppress(DocumentGone):
                seen.update(refs[one] for one in await world.call("seenOf", list(refs)))
        return seen

    async def labels_are_stale(self) -> bool:
        """Whether controls may have come into view since the labels were drawn."""
        with suppress(DocumentGone):
            worlds = self._page.worlds
            return not worlds or any([await one.call("labelsAreStale") for one in worlds])
        return True

    async def is_hidden(self) -> bool:
        return bool(await (await self._page.main_world()).call("isHidden"))

    @property
    def closed_tabs(self) -> list[str]:
        """The addresses of tabs that have closed, the latest last. Take out what is reopened."""
        return self._browser.closed

    @property
    def tab_before(self) -> int | None:
        """The number of the tab that was in use before this one."""
        tabs, here = self._browser.tabs, self._page.tab.id
        used = (tabs[one] for one in reversed(self._browser.used) if one in tabs and one != here)
        return next((tab.number for tab in used), None)

    async def show_downloads(self) -> None:
        await self._browser.connection.root.send("Target.createTarget", url="chrome://downloads/")

    def _post(self, name: str, *args: object) -> None:
        for world in self._page.worlds:
            world.post(name, *args)
