"""Actions that change what is shown or heard: scrolling, zoom and media."""

import time
from contextlib import suppress

from cdpagent.core.actions import Media, Scroll, ScrollTo, Zoom
from cdpagent.core.findings import Finding
from cdpagent.page.outcome import ActionFailed, Outcome
from cdpagent.page.page import Page, Target
from cdpagent.page.pdf import viewer
from cdpagent.page.pointer import turn_wheel
from cdpagent.page.settle import watching
from cdpagent.page.snapshot import observe
from cdpagent.page.world import DocumentGone

_SEARCH_LIMIT_S = 25.0
_ENDS = {"up": "top", "down": "bottom", "left": "left edge", "right": "right edge"}


async def _shows_pdf(page: Page) -> bool:
    return bool(await (await page.main_world()).call("contentType") == "application/pdf")


async def scroll(page: Page, action: Scroll) -> Outcome:
    if await _shows_pdf(page):
        return await viewer.scroll(page, action)
    target = None if action.ref is None else page.target(action.ref)
    direction = action.direction
    async with watching(page, target) as watch:
        if target:
            result = await target.call("scrollArea", direction, action.screens)
        else:
            world = await page.main_world()
            while "frame" in (
                result := await world.call("scrollArea", None, direction, action.screens)
            ):
                world = await page.child_world(world, result["frame"])
        if result["moved"]:
            await watch.settle()
            return Outcome(
                f"Scrolled {direction if direction in _ENDS else f'to the {direction}'}."
            )
        if not (result["scrolls"] or "blocked" in result) and direction in _ENDS:
            # Maps, editors and custom scrollbars move their content themselves, on the wheel.
            await turn_wheel(page, target, direction, action.screens)
            await watch.settle()
            if watch.took_effect:
                return Outcome(f"Scrolled {direction}.")
    if not result["scrolls"]:
        raise ActionFailed("no_effect", "There is nothing to scroll here.")
    if direction not in _ENDS:
        return Outcome(f"Already at the {direction}.")
    raise ActionFailed("no_effect", f"Already at the {_ENDS[direction]}.")


async def _draw_rows_with(page: Page, text: str) -> None:
    """Scroll the lists that are only partly drawn until one of them shows the text."""
    deadline = time.monotonic() + _SEARCH_LIMIT_S
    for world in page.worlds:
        with suppress(DocumentGone):
            if not await world.call("beginSearch", text):
                continue
            while (result := await world.call("searchLists", 1000)) == "more":
                if time.monotonic() > deadline:
                    await world.call("endSearch")
                    raise ActionFailed("not_found", Finding("list_too_long", text[:80]))
            if result == "found":
                return


async def scroll_to(page: Page, action: ScrollTo) -> Outcome:
    if await _shows_pdf(page):
        return await viewer.scroll_to(page, action)
    passed = 0
    async with watching(page) as watch:
        await _draw_rows_with(page, action.text)
        searched = set()
        for looked_everywhere in (False, True):
            if looked_everywhere:
                await observe(page, whole=True)  # finds the frames and closed roots further off
            for world in page.worlds:
                if world in searched and world.owner:
                    continue
                with suppress(DocumentGone):
                    skipped = passed if world.owner else 0
                    count = await world.call(
                        "showText",
                        action.text,
                        action.occurrence - skipped,
                        timeout=_SEARCH_LIMIT_S,
                    )
                    if skipped + count >= action.occurrence:
                        await watch.settle()
                        return Outcome(f"Showing match {action.occurrence} of {skipped + count}.")
                    passed += count if world not in searched else 0
                    searched.add(world)
    found = f"only {passed} times" if passed else "nowhere"
    raise ActionFailed("not_found", f'"{action.text[:80]}" appears {found} on this page.')


async def zoom(page: Page, action: Zoom) -> Outcome:
    async with watching(page) as watch:
        levels = await (await page.main_world()).call("zoom", action.direction)
        await watch.settle()
    percent = f"{levels['after']:.0%}"
    if levels["before"] == levels["after"] and action.direction != "reset":
        raise ActionFailed("no_effect", f"The page will not zoom beyond {percent}.")
    return Outcome(f"The page is at {percent}.")


async def _main_player(page: Page) -> Target:
    await page.main_world()
    for world in page.worlds:
        with suppress(DocumentGone):
            if (player := await world.call("mainMedia")) is not None:
                return Target(world, player, "player")
    raise ActionFailed("not_found", "There is no video or audio on this page.")


async def media(page: Page, action: Media) -> Outcome:
    player = await _main_player(page) if action.ref is None else page.target(action.ref)
    async with watching(page, player) as watch:
        # Browsers let sound start only on a gesture, which the user's command is.
        await player.world.send(
            "Runtime.evaluate", expression="0", contextId=player.world.context_id, userGesture=True
        )
        position = await player.call(
            "controlMedia", action.command, action.seconds, action.relative
        )
        await watch.settle()
    state = await player.call("mediaState")
    worked, did = {
        "play": (not state["paused"], "Playing."),
        "pause": (state["paused"], "Paused."),
        "mute": (state["muted"], "Muted."),
        "unmute": (not state["muted"], "Unmuted."),
        "seek": (
            -1 < state["time"] - position < 6,
            f"At {position // 60:.0f}:{int(position % 60):02}.",
        ),
    }[action.command]
    if not worked:
        raise ActionFailed("reverted", f"The {player} would not {action.command}.")
    return Outcome(did)
