"""Pressing and dragging at points, for what has no reference: a canvas, a map, a drawing."""

import math
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

from cdpagent.cdp.connection import Json
from cdpagent.core.actions import Click, Drag, PointAt
from cdpagent.core.view import AREAS, View
from cdpagent.page.dragging import carrying
from cdpagent.page.outcome import ActionFailed, Outcome
from cdpagent.page.page import Page, Target
from cdpagent.page.pointer import Point, click_again, frames_around, mouse, press, require_effect
from cdpagent.page.settle import watching
from cdpagent.page.snapshot import observe
from cdpagent.page.world import DocumentGone, Refusal

_STEP_PX = 25
_MOVES = 40
_FRAME_DEPTH = 10


@dataclass(frozen=True, slots=True)
class Spot:
    """What lies under a point. Two are equal if a press on either would mean the same."""

    ref: int | None = None
    """The control there, if the view has one."""
    words: str = ""
    drawn: bool = False
    """It is in a canvas or a picture, which may show anything."""
    unlisted: bool = False
    """It is in a control that the view lacks, such as a transparent one."""
    identity: object = field(default=None, compare=False)
    """Of the picture, or else of the element itself."""


@dataclass(frozen=True, slots=True)
class Aim:
    start: Spot
    end: Spot
    """Where the button is let go."""
    stand_in: Click | Drag | None = field(default=None, compare=False)
    """The action on controls that it amounts to."""


NOTHING = Aim(Spot(ref=0), Spot(ref=0))
"""For a point that could not be found. No real aim equals it."""


async def aim_at(page: Page, action: PointAt, view: View) -> Aim:
    """Raises ActionFailed if a point is off the screen, or in a frame that may not be used."""
    return (await _aim(page, action, await _place(page, action), view))[0]


async def point_at(page: Page, action: PointAt, judged: Aim | None = None) -> Outcome:
    """Does nothing if the points no longer lie on what was `judged`."""
    points = await _place(page, action)
    await mouse(page, "mouseMoved", points[0])  # which may bring a button under the pointer
    aim, target = await _aim(page, action, points, await observe(page))
    if judged not in (None, aim):
        raise ActionFailed("gone", f"Something else is at that point now: the {target}.")
    picture = await _picture(target)
    async with watching(page, target) as watch:
        if action.path:
            async with carrying(page, target, points[0]) as hand:
                for point in _along(points):
                    await hand.move(point)
        else:
            await press(page, target, points[0], action.button)
            if action.count == 2:
                await click_again(page, target, points[0], action.button)
        await watch.settle(expect_effect=not aim.start.drawn)
    if aim.start.drawn and not page.tab.happenings.navigated:
        now = await _picture(target)
        page.reaction.redrawn = watch.took_effect if now is None else now != picture
    verb = "Right-clicked" if action.button == "right" else "Clicked"
    verb = "Dragged from" if action.path else "Double-clicked" if action.count == 2 else verb
    did = f"{verb} the {target}"
    # What a canvas draws, and where a cursor or a selection lies, is not in the document.
    if aim.start.drawn or aim.start.ref is None or (await _takes_typing(target)):
        seen = watch.took_effect or page.reaction.redrawn
        return Outcome(f"{did}." if seen else f"{did}. I saw no change.")
    return require_effect(page, watch, did)


async def _picture(target: Target) -> object:
    with suppress(ActionFailed):
        return await target.call("pictureOf")
    return None


async def _takes_typing(target: Target) -> bool:
    state = await target.inspect_again()
    return bool(state and state["typable"])


def _along(points: list[Point]) -> list[Point]:
    """Each corner, with steps between them: a page that follows the pointer needs to see it."""
    length = sum(math.dist(*pair) for pair in pairwise(points))
    stride = max(_STEP_PX, length / _MOVES)
    path = []
    for (x, y), end in pairwise(points):
        steps = max(math.ceil(math.dist((x, y), end) / stride), 3 if len(points) == 2 else 1)
        shares = (step / steps for step in range(1, steps + 1))
        path += [Point(x + (end.x - x) * share, y + (end.y - y) * share) for share in shares]
    return [*path, points[-1]]


async def _place(page: Page, action: PointAt, *, scroll: bool = False) -> list[Point]:
    percentages = [(action.x, action.y), *action.path]
    if action.ref is None:
        placed = await (await page.main_world()).call("placePoints", None, percentages)
        return [Point(one["x"], one["y"]) for one in placed]
    target = page.target(action.ref)
    placed = await target.call("placePoints", percentages, scroll)
    try:
        for world, iframe in frames_around(target):
            if placed[0]["scrolled"]:
                await world.call("nextFrame")
                await world.call("nextFrame")
            placed = [await world.call("aimThrough", iframe, one) for one in placed]
    except Refusal as refusal:
        if not scroll:  # the frame itself may be out of view
            return await _place(page, action, scroll=True)
        raise target.failure(refusal) from None
    return [Point(one["x"], one["y"]) for one in placed]


async def _aim(page: Page, action: PointAt, points: list[Point], view: View) -> tuple[Aim, Target]:
    start, target = await _under(page, points[0], view)
    end = (await _under(page, points[-1], view))[0] if action.path else start
    if end.ref is not None and start.ref is None:  # it may be a bin
        end = replace(end, words=page.target(end.ref).name)
    stand_in: Click | Drag | None = None
    if start.ref is not None and end.ref in (start.ref, None):
        stand_in = Click(ref=start.ref, button="left" if action.path else action.button)
    elif start.ref is not None and end.ref is not None:
        stand_in = Drag(ref=start.ref, to=end.ref)
    return Aim(start, end, stand_in), target


async def _under(page: Page, point: Point, view: View) -> tuple[Spot, Target]:
    world = await page.main_world()
    try:
        found: Json = await world.call("underPoint", point._asdict())
        for _ in range(_FRAME_DEPTH):
            if "inner" not in found:
                break
            world = await page.child_world(world, found["id"])
            if page.censor.hides_frame(await world.call("address"), page.url):
                break
            found = await world.call("underPoint", found["inner"])
    except (Refusal, DocumentGone):
        raise ActionFailed("hidden", "There is nothing at that point that I can press.") from None
    if "inner" in found:
        raise ActionFailed("refused", "That point lies in a frame that I may not use.")
    known = (view.element(world.refs.get(one, 0)) for one in found["known"])
    control = next((one for one in known if one and one.role not in AREAS), None)
    identity = (world, found["picture"] or found["id"])
    # A picture in a link or a button is only its face. One that merely listens may hold anything.
    drawn = bool(found["picture"]) and not found["unlisted"]
    if control:
        named = page.target(control.ref)
        target = Target(world, named.id, named.label, exact=True)
        return Spot(control.ref, found["words"] * drawn, drawn, False, identity), target
    words = page.censor.redact(found["words"])
    label = f'spot that says "{words}"' if words else "drawing" if drawn else "page"
    target = Target(world, found["picture"] or found["id"], label, exact=True)
    return Spot(None, found["words"], drawn, found["unlisted"], identity), target
