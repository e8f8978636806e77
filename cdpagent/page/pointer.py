"""The mouse. Every press is aimed, hit-tested through each frame, and checked as it lands."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, NamedTuple

from cdpagent.cdp.connection import Json
from cdpagent.cdp.errors import NoAnswer
from cdpagent.core.actions import Click, Hover
from cdpagent.page.outcome import ActionFailed, Outcome
from cdpagent.page.page import Page, Target
from cdpagent.page.settle import Watch, watching
from cdpagent.page.world import DocumentGone, Refusal, World

_BUTTON_BITS = {"left": 1, "right": 2}
_PICKERS = ("color", "date", "datetime-local", "file", "month", "range", "time", "week")
_PRESS_ATTEMPTS = 5
_HOVER_PICTURE_TRIES = 20


class Point(NamedTuple):
    x: float
    y: float


def frames_around(target: Target) -> list[tuple[World, int]]:
    frames = []
    world = target.world
    while world.owner:
        frames.append(world.owner)
        world = world.owner[0]
    return frames


async def aim(target: Target, *, scroll: str = "needed", enabled: bool = True) -> Point:
    """A point in the tab where the pointer would hit the target, scrolling to it if need be."""
    if target.exact:
        raise target.failure(Refusal("unstable", ""))
    point = await target.call("aim", {"scroll": scroll, "enabled": enabled})
    if point["hidden"]:
        await target.world.tab.keep_awake()
    try:
        for world, iframe in frames_around(target):
            if point["scrolled"]:
                # A scroll reaches an outer frame, and the browser's hit-test data, frames later.
                await world.call("nextFrame")
                await world.call("nextFrame")
            point = await world.call("aimThrough", iframe, point)
    except Refusal as refusal:
        if scroll == "needed":
            return await aim(target, scroll="always", enabled=enabled)
        raise target.failure(refusal) from None
    except DocumentGone:
        raise target.failure(Refusal("gone", "")) from None
    return Point(point["x"], point["y"])


async def mouse(page: Page, kind: str, point: Point, **details: Any) -> None:
    await page.tab.send_input("Input.dispatchMouseEvent", type=kind, **point._asdict(), **details)


async def approach(page: Page, target: Target, *, enabled: bool = True) -> Point:
    """Bring the pointer over the target. Hovering can move things, so it aims again."""
    point = await aim(target, enabled=enabled)
    target.world.post("flash", target.id)
    await mouse(page, "mouseMoved", point)
    again = await _aim_once_shown(target, enabled)
    if again != point:
        await mouse(page, "mouseMoved", again)
    return again


async def _aim_once_shown(target: Target, enabled: bool) -> Point:
    """An icon has no size while the picture for its hovered state is loading."""
    for _ in range(_HOVER_PICTURE_TRIES):
        try:
            return await aim(target, enabled=enabled)
        except ActionFailed as failure:
            if failure.problem != "hidden":
                raise
        await asyncio.sleep(0.05)
    return await aim(target, enabled=enabled)


async def _press_once(
    page: Page, target: Target, point: Point, *, carries: bool = False, **details: Any
) -> Point | None:
    """Press the button. Returns where to release it, or None if it missed and was swallowed."""
    outer = [world for world, _ in frames_around(target)]
    await asyncio.gather(
        target.call("guardPress", carries), *(world.call("guardPress", None) for world in outer)
    )
    await mouse(page, "mousePressed", point, **details)
    if page.tab.navigating:
        return point
    try:
        verdicts = [await world.call("pressVerdict") for world in (target.world, *outer)]
    except DocumentGone:
        return point
    if "moved" in verdicts:
        with suppress(ActionFailed):
            return await aim(target, scroll="never")
    return None if "missed" in verdicts else point


async def _release(page: Page, target: Target, point: Point, **details: Any) -> bool:
    """False if the page had put something else under the pointer, and it was swallowed."""
    await mouse(page, "mouseReleased", point, **details)
    if not page.tab.navigating:
        try:
            return bool(await target.world.call("releaseVerdict") != "missed")
        except DocumentGone:
            pass
        except NoAnswer:
            if not page.tab.navigating:  # calls are held back while a navigation is pending
                raise
    return True


@contextmanager
def _never_left_down(page: Page, button: str) -> Iterator[None]:
    """Nor does a cancelled press turn into a click."""
    try:
        yield
    except BaseException:
        page.tab.session.post(
            "Input.dispatchMouseEvent", type="mouseReleased", x=-1, y=-1, button=button
        )
        raise


@asynccontextmanager
async def held(page: Page, target: Target, point: Point) -> AsyncIterator[list[Point]]:
    """Hold the button down on the target. It is released at the last point of the yielded path."""
    details: Json = {"button": "left", "clickCount": 1}
    for _ in range(_PRESS_ATTEMPTS):
        path = [point]
        with _never_left_down(page, "left"):
            if hit := await _press_once(page, target, point, carries=True, buttons=1, **details):
                path.append(hit)
                yield path
        await mouse(page, "mouseReleased", path[-1], **details)
        if hit:
            return
        point = await approach(page, target)
    raise target.failure(Refusal("unstable", ""))


async def press(
    page: Page, target: Target, point: Point, button: str = "left", modifiers: int = 0
) -> None:
    """One click, at the point that `approach` gave."""
    details: Json = {"button": button, "clickCount": 1, "modifiers": modifiers}
    for _ in range(_PRESS_ATTEMPTS):
        with _never_left_down(page, button):
            hit = await _press_once(page, target, point, buttons=_BUTTON_BITS[button], **details)
        if await _release(page, target, hit or point, **details) and hit:
            return
        point = await approach(page, target)
    raise target.failure(Refusal("unstable", ""))


@asynccontextmanager
async def clicking(page: Page, target: Target, button: str = "left") -> AsyncIterator[Watch]:
    """Click, and yield the watch that began just before the press."""
    point = await approach(page, target)
    async with watching(page, target) as watch:
        await press(page, target, point, button)
        yield watch


def require_effect(page: Page, watch: Watch, did: str) -> Outcome:
    """`did` begins a sentence, such as 'Clicked the link "Help"'."""
    if page.reaction.invalid and not page.tab.happenings.navigated:
        raise ActionFailed("no_effect", f"{did}, but the form was refused. {page.reaction.invalid}")
    if not watch.took_effect:
        sent = ", though the page sent a request" if page.tab.traffic.started else ""
        raise ActionFailed("no_effect", f"{did}, with no visible effect{sent}.")
    return Outcome(f"{did}.")


async def click_again(page: Page, target: Target, point: Point, button: str) -> None:
    """The first click may have put something else under the pointer."""
    with suppress(ActionFailed):
        hit = await _press_once(page, target, point, button=button, clickCount=2)
        if await _release(page, target, hit or point, button=button, clickCount=2) and hit:
            return
    raise ActionFailed("gone", f"I clicked the {target} once, and then it was no longer there.")


async def click(page: Page, action: Click) -> Outcome:
    target = page.target(action.ref)
    point, before = await asyncio.gather(approach(page, target), target.call("inspect"))
    async with watching(page, target) as watch:
        await press(page, target, point, action.button)
        if action.count == 2:
            await click_again(page, target, point, action.button)
        # Focusing a field, or opening a native list, shows without changing the document.
        focuses = before["typable"] or before["tag"] == "select" or before["type"] in _PICKERS
        await watch.settle(expect_effect=not focuses)
        if focuses and not watch.took_effect:
            with suppress(ActionFailed):
                page.reaction.changed = (await target.call("inspect"))["focused"]
        elif not watch.took_effect and before["role"] not in ("button", "link", "menuitem"):
            # As a terminal, an editor or a label hands the focus to its input.
            with suppress(DocumentGone):
                page.reaction.changed = await target.world.call("hasCursor", target.id)
    verb = "Right-clicked" if action.button == "right" else "Clicked"
    return require_effect(
        page, watch, f"{'Double-clicked' if action.count == 2 else verb} the {target}"
    )


async def hover(page: Page, action: Hover) -> Outcome:
    target = page.target(action.ref)
    await aim(target, enabled=False)
    async with watching(page, target) as watch:
        await approach(page, target, enabled=False)
        await watch.settle()
    return Outcome(f"Moved the pointer over the {target}.")


async def turn_wheel(page: Page, target: Target | None, direction: str, screens: float) -> None:
    """Over the target, or else over the middle of the page."""
    metrics = (await page.tab.session.send("Page.getLayoutMetrics"))["cssVisualViewport"]
    width, height = metrics["clientWidth"], metrics["clientHeight"]
    point = await aim(target, enabled=False) if target else Point(width / 2, height / 2)
    across = width * screens * ((direction == "right") - (direction == "left"))
    down = height * screens * ((direction == "down") - (direction == "up"))
    await mouse(page, "mouseWheel", point, deltaX=across, deltaY=down)
