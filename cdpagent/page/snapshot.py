"""Observing: each frame's snapshot, joined into one view."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import cast

from cdpagent.browser.tab import DialogOpen
from cdpagent.cdp.connection import Json
from cdpagent.cdp.errors import NoAnswer
from cdpagent.core.sites import host_of
from cdpagent.core.view import Block, Box, Element, Node, TabInfo, Text, View
from cdpagent.page import render
from cdpagent.page.censor import Censor
from cdpagent.page.offload import SMALL_PAGE_NODES, offload, on_view
from cdpagent.page.page import Page
from cdpagent.page.pdf.document import NoText, read_pdf
from cdpagent.page.pdf.viewer import shown_page
from cdpagent.page.unseen import reveal_listeners, reveal_shadow_roots
from cdpagent.page.world import DocumentGone, Refusal, World, parse_json

NAVIGATION_LIMIT_S = 15.0
UNREAD_FRAME = "(this frame could not be read)"
_WEB_SCHEMES = ("http:", "https:", "file:", "about:blank", "data:", "blob:")
_TOO_LARGE = "(The page is too large to read whole: the snapshot was cut.)"
_HOVER_EVENTS = {"mouseenter", "mouseover", "pointerenter", "pointerover"}
_ATTEMPTS = 5
_CLOSED_ROOT_DEPTH = 8
_FRAMES_PER_DOCUMENT = 30
# A frame in another process, such as an advert, may hang without taking the page with it.
_FRAME_LIMIT_S = 2.0
_WALK_LIMIT_S = 30.0
_NOT_ON_SCREEN = (0.0, 0.0, 0.0, 0.0)


@dataclass(frozen=True, slots=True)
class _Placement:
    """Where a frame's viewport lies in the tab's."""

    x: float = 0
    y: float = 0
    scale: float = 1

    def box(self, x: float, y: float, width: float, height: float) -> Box:
        scale = self.scale
        return Box(self.x + x * scale, self.y + y * scale, width * scale, height * scale)


@dataclass(slots=True)
class _Document:
    world: World
    data: Json
    size: int
    """Its nodes, with those of its frames."""


@dataclass(frozen=True, slots=True)
class _Scope:
    whole: bool
    sought: str | None


async def observe(page: Page, *, whole: bool = False, sought: str | None = None) -> View:
    """The viewport and a screen around it, or the `whole` page, with no secret masked.

    A page beyond the size limit is cut, but not of the parts that hold the `sought` words.
    """
    scope = _Scope(whole, sought)
    try:
        for _ in range(_ATTEMPTS - 1):
            try:
                return await _observe(page, scope)
            except DocumentGone:
                continue
        return await _observe(page, scope)
    except DialogOpen as error:
        return unreadable(page, str(error))


def unreadable(page: Page, why: str) -> View:
    title, url = _shown(page, page.browser.targets.get(page.tab.id, {}).get("title", ""), page.url)
    dialog = page.tab.dialog
    if ruled_out := page.censor.off_limits(page.url):
        why, dialog = ruled_out, None
    view = View(url, title, "", tabs=_tabs(page), dialog=dialog, unreadable=why)
    return replace(view, text=render.view_text(view))


def closed_to_us(page: Page, url: str) -> str | None:
    """Why the page at this address is not to be read or used, if it is not."""
    return browser_page(url) or page.censor.off_limits(url)


def _shown(page: Page, title: str, url: str) -> tuple[str, str]:
    """A page's title and address, as far as they may be shown."""
    if page.censor.off_limits(url):
        return "(off limits)", "/".join(url.split("/")[:3])
    return title, url


def browser_page(url: str) -> str | None:
    """Why the page at this address is not to be read or used, if it is one of the browser's own."""
    if url.startswith("chrome-error:"):
        return "The page did not load."
    if url and not url.startswith(_WEB_SCHEMES):
        return f"I cannot use the browser's own pages, such as {url[:60]}: go to a website first."
    return None


async def _observe(page: Page, scope: _Scope) -> View:
    tab = page.tab
    await tab.until(lambda: not tab.navigating or tab.dialog, NAVIGATION_LIMIT_S)
    if not page.worlds:  # no script is to run in one of the browser's own pages
        await page.browser.refresh()
        if why := closed_to_us(page, page.url):
            return unreadable(page, why)
    reading = _read(page, await page.main_world(), scope, None)
    top, _ = await asyncio.gather(reading, page.browser.refresh())
    if why := closed_to_us(page, top.data["url"]):
        return unreadable(page, why)
    if top.data["type"] == "application/pdf":
        return await _view_of_pdf(page, top, scope)
    return await _view_of(page, top)


async def _view_of_pdf(page: Page, top: _Document, scope: _Scope) -> View:
    url = top.data["url"]
    try:
        pdf = await read_pdf(top.world, url)
    except NoText as error:
        return unreadable(page, page.censor.worded(error.finding))
    shown = await shown_page(page) or 1
    size = sum(map(len, pdf.pages)) * 2
    root = await offload(size, lambda: pdf.tree(shown, whole=scope.whole))
    rest = "" if scope.whole else f"(This is page {shown} of a PDF of {pdf.count} pages.)"
    title = pdf.title or page.browser.targets.get(page.tab.id, {}).get("title", "")
    cut = pdf.count > len(pdf.pages)
    view = View(url, title, "", (), root, _tabs(page), cut=cut, below=rest, size=size)
    return replace(view, text=await on_view(view, lambda: render.view_text(view)))


async def _view_of(page: Page, top: _Document) -> View:
    data, builder = top.data, _Builder(page.censor, page.url)
    root = await offload(top.size, lambda: builder.page(top))
    # References belong to the loop, where a navigation may retire them at any time.
    for count, (world, local_id, element) in enumerate(builder.controls, 1):
        page.register(world, local_id, element)
        if count % SMALL_PAGE_NODES == 0:
            await asyncio.sleep(0)
    elements = tuple(element for *_, element in builder.controls)
    page.censor.note_fields(elements)
    title, url = _shown(page, data["title"], data["url"])
    view = View(
        url,
        title,
        "",
        elements,
        root,
        _tabs(page),
        language=data["language"],
        cut=bool(data["cut"]),
        edited=data["edited"],
        above=render.outline_text("above", data["outline"]["above"]),
        below=render.outline_text("below", data["outline"]["below"]),
        size=top.size,
        reveals=data["reveals"],
        has_context_menu=any("contextmenu" in one.heard for one in page.worlds),
    )
    return replace(view, text=await on_view(view, lambda: render.view_text(view)))


def _tabs(page: Page) -> tuple[TabInfo, ...]:
    targets = page.browser.targets
    return tuple(
        TabInfo(
            tab.number,
            *_shown(page, targets[tab.id]["title"], targets[tab.id]["url"]),
            tab is page.tab,
        )
        for tab in page.browser.tabs.values()
    )


async def _read(
    page: Page, world: World, scope: _Scope, view: tuple[float, ...] | None
) -> _Document:
    await reveal_listeners(world)
    for _ in range(_CLOSED_ROOT_DEPTH):
        data = await world.call("snapshot", scope.whole, view, scope.sought, timeout=_WALK_LIMIT_S)
        if not data["probe"] or not await reveal_shadow_roots(world):
            break
    if "parts" in data:
        parts = []
        while (part := await world.call("takePart", data["parts"])) is not None:
            parts.append(part)
        data["nodes"] = await parse_json("".join(parts))
    frames = _frames_in(data["nodes"])[:_FRAMES_PER_DOCUMENT] if data["frames"] else []
    await asyncio.gather(*(_read_frame(page, world, frame, scope) for frame in frames))
    inner = [frame["document"] for frame in frames if "document" in frame]
    data["cut"] |= any(one.data["cut"] for one in inner)
    data["reveals"] |= bool(world.heard & _HOVER_EVENTS) or any(
        one.data["reveals"] for one in inner
    )
    data["edited"] |= any(one.data["edited"] for one in inner)
    return _Document(world, data, data["size"] + sum(one.size for one in inner))


def _frames_in(nodes: list[Json]) -> list[Json]:
    frames = []
    for node in nodes:
        if "children" in node:
            frames += _frames_in(node["children"])
        elif "frame" in node:
            frames.append(node)
    return frames


async def _read_frame(page: Page, parent: World, frame: Json, scope: _Scope) -> None:
    x, y, width, height = frame["box"]
    view: tuple[float, ...] = _NOT_ON_SCREEN
    if (shown := frame["view"]) and width and height:
        view = (
            (shown["left"] - x) / width,
            (shown["top"] - y) / height,
            (shown["right"] - x) / width,
            (shown["bottom"] - y) / height,
        )
    for _ in range(2):
        try:
            async with asyncio.timeout(_WALK_LIMIT_S if scope.whole else _FRAME_LIMIT_S):
                world = await page.child_world(parent, frame["frame"])
                frame["document"] = await _read(page, world, scope, view)
                return
        except (DocumentGone, Refusal):
            continue
        except (TimeoutError, NoAnswer):
            return


def tree_of(nodes: list[Json], censor: Censor, ref_for: Callable[[int], int]) -> Block:
    """Of one document's snapshot, taken in a world that no page knows. It blocks."""
    builder, root = _Builder(censor, ""), Block("page")
    builder.fill(root, cast(World, None), nodes, _Placement())
    for _, local_id, element in builder.controls:
        element.ref = ref_for(local_id)
    return root


class _Builder:
    """Turns the scripts' data into nodes. It touches nothing that the event loop does."""

    def __init__(self, censor: Censor, page_url: str) -> None:
        self.controls: list[tuple[World, int, Element]] = []
        """In reading order, each with its id in its world, and as yet with no reference."""
        self._censor = censor
        self._page_url = page_url

    def page(self, top: _Document) -> Block:
        root = Block("page")
        self.fill(root, top.world, top.data["nodes"], _Placement())
        if top.data["cut"]:
            root.children.append(Text(_TOO_LARGE, parent=root))
        return root

    def fill(self, parent: Block, world: World, nodes: list[Json], at: _Placement) -> None:
        for data in nodes:
            node: Node
            if "text" in data:
                node = Text(data["text"], data.get("inView", False), data.get("struck", False))
            elif "role" in data:
                node = Element(
                    0,
                    data["role"],
                    data["name"],
                    data["value"],
                    frozenset(data["states"]),
                    tuple(data["options"]),
                    data["attributes"],
                    data["inView"],
                    at.box(*data["box"]),
                )
                if cursor := data.get("cursor"):
                    node.cursor = cursor[0], cursor[1]
                self.controls.append((world, data["id"], node))
            elif "children" in data:
                node = Block(data["kind"], data.get("name", ""), data.get("level", 0))
                node.undrawn, node.span = (
                    tuple(data.get("undrawn", ())),
                    (*data.get("span", (1, 1)),),
                )
                node.tone, node.column = data.get("tone") or "", data.get("column", 0)
                self.fill(node, world, data["children"], at)
            else:
                node = self._frame(data, at)
            node.parent = parent
            parent.children.append(node)

    def _frame(self, data: Json, at: _Placement) -> Block:
        block = Block("frame", data["name"])
        document = data.get("document")
        if document and not self._censor.hides_frame(document.data["url"], self._page_url):
            block.site = host_of(document.data["url"])
            block.origin = "/".join(document.data["url"].split("/")[:3]) * bool(block.site)
            box = at.box(*data["box"])
            inner = _Placement(box.x, box.y, box.width / (document.data["width"] or 1))
            self.fill(block, document.world, document.data["nodes"], inner)
        else:
            block.children.append(Text(UNREAD_FRAME, bool(data["view"]), parent=block))
        return block
