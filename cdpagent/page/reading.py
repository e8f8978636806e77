"""Actions that only look: find, extract and wait."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cdpagent.core.actions import Extract, Find, Wait
from cdpagent.core.findings import Finding
from cdpagent.core.view import Block, Element, Text, View
from cdpagent.page.markdown import to_markdown
from cdpagent.page.offload import on_view
from cdpagent.page.outcome import ActionFailed, Outcome
from cdpagent.page.page import Page
from cdpagent.page.render import Line, lines_of
from cdpagent.page.settle import watching
from cdpagent.page.snapshot import observe

_MATCHES_SHOWN = 20
_MATCH_LENGTH = 600
_CARD_LEAVES = 25


async def _whole(page: Page, sought: str | None = None) -> View:
    view = await observe(page, whole=True, sought=sought)
    await on_view(view, partial(page.censor.note_read, view))
    return await page.censor.masked(view) if page.censor.for_model else view


async def read(page: Page) -> str:
    view = await _whole(page)
    return view.unreadable or await asyncio.to_thread(to_markdown, view.root)


async def extract(page: Page, _: Extract) -> Outcome:
    markdown = await read(page)
    return Outcome(f"Read {len(markdown):,} characters.", markdown)


def _in_context(line: Line) -> str:
    """The line or, if it is part of a small card, that card: its buttons are what is wanted."""
    block = line.nodes[0].parent
    while block is not None and block.kind not in ("item", "row"):
        block = block.parent
    if block and sum(not isinstance(node, Block) for node in block.walk()) <= _CARD_LEAVES:
        return " ".join(one.text for one in lines_of(block))
    return line.text


def _matches(view: View, text: str, redact: Callable[[str], str]) -> list[str]:
    """Lines with the phrase, a control's own name first; failing that, lines with all its words."""
    phrase = " ".join(text.casefold().split())
    ranked: list[tuple[int, Line]] = []
    for line in lines_of(view.root):
        names = [
            (node.text if isinstance(node, Text) else f"{node.name or node}").casefold()
            for node in line.nodes
        ]
        words = " ".join([*names, line.text.casefold()])
        held = (one.attributes.get("holds", "") for one in line.nodes if isinstance(one, Element))
        if phrase not in words and any(phrase in text.casefold() for text in held):
            ranked.append((1, replace(line, text=f"{line.text} (opens what holds it)")))
        elif phrase in words:
            ranked.append((phrase not in names, line))
        elif all(word in words for word in phrase.split()):
            ranked.append((2, line))
    if any(rank < 2 for rank, _ in ranked):
        ranked = [match for match in ranked if match[0] < 2]
    ranked.sort(key=lambda match: match[0])
    return list(dict.fromkeys(_around(redact(_in_context(line)), phrase) for _, line in ranked))


def _around(text: str, phrase: str) -> str:
    start = max(0, text.casefold().find(phrase) - _MATCH_LENGTH // 2)
    if len(text) <= _MATCH_LENGTH:
        return text
    return f"{'…' * bool(start)}{text[start : start + _MATCH_LENGTH]}…"


async def find(page: Page, action: Find) -> Outcome:
    view = await _whole(page, action.text)
    matches = await asyncio.to_thread(_matches, view, action.text, page.censor.redact)
    if not matches and view.partial and not view.cut:
        raise ActionFailed("not_found", Finding("not_drawn", action.text))
    if not matches:
        raise ActionFailed("not_found", f'"{action.text}" is not on this page.')
    shown = "\n".join(matches[:_MATCHES_SHOWN])
    count = "1 match" if len(matches) == 1 else f"{len(matches)} matches"
    return Outcome(f"Found {count}:\n{shown}", shown)


def _shows(view: View, text: str) -> bool:
    return " ".join(text.casefold().split()) in view.root.text.casefold()


async def wait(page: Page, action: Wait) -> Outcome:
    deadline = time.monotonic() + action.seconds
    async with watching(page) as watch:
        while True:
            if action.text is None and watch.took_effect:
                return Outcome("The page changed.")
            if action.text is not None:
                view = await _whole(page)
                if await on_view(view, partial(_shows, view, action.text)):
                    return Outcome(f'"{action.text}" is on the page.')
            if (left := deadline - time.monotonic()) <= 0:
                break
            await watch.next_change(min(left, 1))
    if action.text is None:
        return Outcome(f"Waited {action.seconds:g} seconds, and nothing changed.")
    raise ActionFailed(
        "not_found", f'"{action.text}" did not appear in {action.seconds:g} seconds.'
    )
