"""Turning the pages of the browser's PDF viewer, through its own page number box."""

import asyncio
from typing import Any

from cdpagent.browser.tab import ANSWER_LIMIT_S
from cdpagent.cdp.connection import Session
from cdpagent.core.actions import Scroll, ScrollTo
from cdpagent.core.findings import Finding
from cdpagent.page.outcome import ActionFailed, Outcome
from cdpagent.page.page import Page
from cdpagent.page.pdf.document import NoText, heading, read_pdf
from cdpagent.page.world import read_script

_TURN = read_script("pdf_viewer")
_TRIES, _TRY_S = 30, 0.1


async def _frame(page: Page, *, toolbar: bool) -> Session | None:
    """The viewer is two frames: an extension's page with the toolbar, and the pages inside that."""
    root = page.browser.connection.root
    for info in (await root.send("Target.getTargets", filter=[{"type": "iframe"}]))["targetInfos"]:
        session = page.tab.session_of(info["targetId"])
        if session and info["url"].startswith("chrome-extension:") == toolbar:
            return session
    return None


async def _evaluate(page: Page, expression: str, *, toolbar: bool) -> Any:
    if (session := await _frame(page, toolbar=toolbar)) is None:
        return None
    reply = await session.send(
        "Runtime.evaluate", ANSWER_LIMIT_S, expression=expression, awaitPromise=True
    )
    return reply["result"].get("value")


async def shown_page(page: Page, turn_to: int = 0) -> int | None:
    """None while the viewer is still loading."""
    number: int | None = await _evaluate(page, f"({_TURN})({turn_to})", toolbar=True)
    return number


async def _turn(page: Page, number: int) -> None:
    for _ in range(_TRIES):
        if await shown_page(page, number) == number:
            return
        await asyncio.sleep(_TRY_S)
    raise ActionFailed("no_effect", Finding("pdf_not_turned", value=str(number)))


async def scroll_to(page: Page, action: ScrollTo) -> Outcome:
    try:
        pdf = await read_pdf(await page.main_world(), page.url)
    except NoText as error:
        raise ActionFailed("not_found", error.finding) from None
    wanted = "".join(action.text.casefold().split())

    def matches() -> list[int]:
        numbers = range(1, pdf.count + 1)
        titled = [one for one in numbers if heading(one).casefold() == action.text.casefold()]
        return titled * action.occurrence or [
            number
            for number, paragraphs in enumerate(pdf.pages, 1)
            for _ in range("".join("".join(paragraphs).casefold().split()).count(wanted))
        ]

    found = (await asyncio.to_thread(matches))[action.occurrence - 1 :]
    if not (found and wanted):
        raise ActionFailed("not_found", Finding("pdf_lacks", action.text[:80]))
    await _turn(page, found[0])
    return Outcome(Finding("pdf_page", str(pdf.count), str(found[0])))


async def scroll(page: Page, action: Scroll) -> Outcome:
    way = action.direction
    screens = 1e5 if way in ("top", "bottom") else action.screens
    screens *= -1 if way in ("up", "left", "top") else 1
    by = f"innerWidth * {screens}, 0" if way in ("left", "right") else f"0, innerHeight * {screens}"
    script = f"{{ const at = scrollX + scrollY; scrollBy({by}); at !== scrollX + scrollY }}"
    if not await _evaluate(page, script, toolbar=False):
        raise ActionFailed("no_effect", Finding("pdf_at_end"))
    return Outcome(Finding("pdf_scrolled"))
