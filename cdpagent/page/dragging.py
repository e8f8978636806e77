"""Dragging: rows and cards, a slider's thumb, and files onto a drop area."""

import math
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from cdpagent.cdp.connection import Json
from cdpagent.core.actions import Drag
from cdpagent.core.findings import Finding
from cdpagent.page.outcome import ActionFailed, Outcome
from cdpagent.page.page import Page, Target
from cdpagent.page.pointer import Point, aim, approach, held, mouse, require_effect
from cdpagent.page.settle import watching

_DRAG_STEPS = 8
_DWELL_FRAMES = 5
_SWAP_FRAMES = 25
_SLIDES = 12
_ANY_OPERATION = 1 | 2 | 16


class Hand:
    """The pointer, with the button held down."""

    def __init__(self, page: Page, source: Target, path: list[Point], native: list[Json]) -> None:
        self.path = path
        self.native = native
        """The browser's own drag, once one has begun."""
        self._page = page
        self._source = source

    async def move(self, point: Point) -> None:
        self.path.append(point)
        was_native = bool(self.native)
        if was_native:
            await self.send("dragOver")
        else:
            await mouse(self._page, "mouseMoved", point, button="left", buttons=1)
        await self._source.world.call("nextFrame")
        if self.native and not was_native:
            await self.send("dragEnter")

    async def send(self, kind: str) -> None:
        (x, y), data = self.path[-1], self.native[0]["data"]
        await self._page.tab.session.send("Input.dispatchDragEvent", type=kind, x=x, y=y, data=data)


@asynccontextmanager
async def carrying(page: Page, source: Target, start: Point) -> AsyncIterator[Hand]:
    """Pick the source up at this point. It is dropped where the hand is when the block ends."""
    session = page.tab.session
    # The browser's own drag loop waits for a real mouse, so it hands native drags to us.
    native: list[Json] = []
    stop_listening = session.on("Input.dragIntercepted", native.append)
    try:
        await session.send("Input.setInterceptDrags", enabled=True)
        async with held(page, source, start) as path:
            hand = Hand(page, source, path, native)
            yield hand
            if native:
                await hand.send("drop")
    finally:
        stop_listening()
        session.post("Input.setInterceptDrags", enabled=False)


async def drag(page: Page, action: Drag) -> Outcome:
    source, destination = page.target(action.ref), page.target(action.to)
    is_near = source.world is destination.world
    spot = await destination.call("dropSpot", source.id if is_near else None, action.place)
    if spot is None:
        return Outcome(Finding("already_placed", str(source)))
    source = replace(source, id=await source.call("handleOf"))
    destination = replace(destination, id=spot["id"])
    await aim(destination, enabled=False)
    start = await approach(page, source)
    async with watching(page, source) as watch:
        await destination.call("hearDrop")
        async with carrying(page, source, start) as hand:
            await _carry(hand, destination, spot["shift"])
        if hand.native and not await destination.world.call("wasDropped"):
            raise ActionFailed("no_effect", f"The {destination} did not take the {source}.")
        await watch.settle(expect_effect=True)
    tab, world = page.tab, destination.world
    is_told = hand.native or tab.traffic.started or tab.dialog or tab.happenings.alerts
    if not tab.happenings.navigated and (
        not await world.call("isArranged") or (not is_told and await world.call("cameBack"))
    ):
        raise ActionFailed("reverted", Finding("misplaced", str(source)))
    page.reaction.passing = None  # the copy that followed the pointer
    where = "to" if action.place == "onto" else action.place
    return require_effect(page, watch, f"Dragged the {source} {where} the {destination}")


async def _carry(hand: Hand, destination: Target, shift: float) -> None:
    start, move = hand.path[-1], hand.move
    try:
        end: Point | None = await aim(destination, scroll="never", enabled=False)
    except ActionFailed:
        end = None  # out of view: scroll to it once the drag has begun
    await move(Point(start.x + 3, start.y + 3))
    await move(Point(start.x + 8, start.y + 8))
    end = end or await aim(destination, enabled=False)
    # Sortable lists swap only once the pointer is past the middle of the other item.
    beyond = Point(
        end.x + 3 * _sign(end.x - start.x), end.y + (shift or 3 * _sign(end.y - start.y))
    )
    for step in range(1, _DRAG_STEPS + 1):
        share = step / _DRAG_STEPS
        await move(
            Point(start.x + (beyond.x - start.x) * share, start.y + (beyond.y - start.y) * share)
        )
    for _ in range(_DWELL_FRAMES):  # libraries ignore the pointer for a moment after a swap
        await move(beyond)
    for _ in range(_SWAP_FRAMES):  # and some look at it only now and then
        if await destination.world.call("isArranged"):
            break
        await move(beyond)


def _sign(distance: float) -> int:
    return (distance > 1) - (distance < -1)


async def slide(page: Page, thumb: Target, wanted: float) -> float:
    """Drag a slider until it tells this value, or else back to where it was. Returns the last."""
    state = await thumb.call("inspect")
    was = now = float(state["value"])
    scale = float(state["max"] or 100) - float(state["min"] or 0)
    across, down = await thumb.call("travelOf")
    start = await approach(page, thumb)
    async with held(page, thumb, start) as path:
        # The thumb's offset along its track, between those known to fall short and to overshoot.
        for goal in (wanted, was):
            offset, low, high = (goal - was) / (scale or 1), -math.inf, math.inf
            for _ in range(_SLIDES):
                path.append(Point(start.x + across * offset, start.y + down * offset))
                await mouse(page, "mouseMoved", path[-1], button="left", buttons=1)
                await thumb.world.call("nextFrame")
                now = float((await thumb.call("inspect"))["value"])
                if math.isclose(now, goal):
                    return now
                low, high = (offset, high) if now < goal else (low, offset)
                guess = offset + (goal - now) / (scale or 1)
                offset = guess if low < guess < high else (low + high) / 2
    return now


async def drop_files(page: Page, area: Target, files: Sequence[Path]) -> bool:
    """False if the area does not take a drop, where the browser would open the file instead."""
    x, y = await aim(area)
    data = {"items": [], "files": list(map(str, files)), "dragOperationsMask": _ANY_OPERATION}

    async def send(kind: str) -> None:
        await page.tab.send_input("Input.dispatchDragEvent", type=kind, x=x, y=y, data=data)

    await area.call("hearDrop")
    await send("dragEnter")
    await area.world.call("nextFrame")
    await send("dragOver")
    takes = bool(await area.world.call("takesDrop"))
    await send("drop" if takes else "dragCancel")
    return takes
