"""The grid: numbers narrow down a point, where anything can be pressed or dragged."""

import time
from functools import reduce

from cdpagent.core.actions import PointAt
from cdpagent.core.view import HIDDEN
from cdpagent.language import intents
from cdpagent.language.en import hands_free as wording
from cdpagent.language.en import slots
from cdpagent.language.parse import bare
from cdpagent.language.phrase import Phrase
from cdpagent.language.template import ends_of
from cdpagent.page.aids import Area
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.job import Job, Stopped
from cdpagent.planners.direct.session import Grid

_DEEPEST = 6  # a cell is then two or three pixels wide
_LONGEST_ORDER = 80


def order_in(words: str) -> tuple[list[int], str] | None:
    """The cells to zoom into and what to do there, if that is all that the words say."""
    said = bare(Phrase.of(words)) if len(words) < _LONGEST_ORDER else Phrase()
    cells, deed, at = list[int](), "", 0
    while at < len(said):
        ends = [
            (end, name)
            for name, source in wording.ON_GRID.items()
            for end in ends_of(f"({source}) {wording.AT_THE_POINT}", said, at)
        ]
        if ends and not deed:
            at, deed = max(ends)
            continue
        word, at = said[at : at + 1], at + 1
        if (number := slots.label_number(word)) is not None:
            cells += map(int, str(number))  # a recogniser writes "five three" as 53
        elif word.said not in wording.BEFORE_CELL:
            return None
    return (cells, deed) if cells or deed else None


async def takes(job: Job, words: str) -> bool:
    if job.memory.grid_on(job.view) is None or job.view.unreadable or order_in(words) is None:
        return False
    if not await job.task.aids.grid_is_shown():  # the page has been loaded again
        job.memory.grid = None
    return job.memory.grid is not None


async def obey(job: Job, words: str) -> str:
    is_long = sum(map(str.isdigit, words)) > 3  # and so may be a PIN
    job.task.account(HIDDEN if job.is_guarded and is_long else words, "")
    grid, order = job.memory.grid_on(job.view), order_in(words)
    assert grid and order
    cells, deed = order
    if job.task.dry_run:
        return wording.WOULD_USE_GRID
    if deed == "hide":
        return await _hide(job)
    if 0 in cells or len(grid.cells + cells) > _DEEPEST:
        raise Stopped(wording.GRID_NO_CELL if 0 in cells else wording.GRID_SMALLEST)
    if deed == "drop" and grid.start is None:
        raise Stopped(wording.NO_DRAG)
    grid.cells = {"back": grid.cells[:-1], "whole": []}.get(deed, grid.cells) + cells
    if deed == "drag":
        grid.start, grid.cells = _area(grid).centre, []
    await _draw(job, grid)
    if deed == "drag":
        return wording.DRAG_BEGUN
    if deed in ("", "back", "whole"):
        numbers = ", ".join(map(str, grid.cells))
        return wording.GRID_CELL.format(numbers=numbers) if numbers else wording.GRID_WHOLE
    return await _press(job, grid, deed)


async def _press(job: Job, grid: Grid, deed: str) -> str:
    x, y = point = _area(grid).centre
    if deed == "drop" and grid.start:
        action = PointAt(x=grid.start[0], y=grid.start[1], path=(point,))
    else:
        button = "right" if deed == "right" else "left"
        count = 2 if deed == "double" else 1
        action = PointAt.model_validate({"x": x, "y": y, "button": button, "count": count})
    job.named = not job.doubtful
    aids = job.task.aids  # the press may lead to another tab
    try:
        return (await job.act(action, wording.POINTING.get(deed, wording.DRAGGING))).detail
    finally:
        job.memory.grid = None
        await aids.grid(None)


async def toggle(job: Job, move: Move) -> str:
    if move.intent == intents.Grid("hide"):
        return await _hide(job)
    if job.view.unreadable:
        raise Stopped(job.view.unreadable)
    job.memory.numbering, job.session.keeps_numbers = None, False  # a number must mean one thing
    await job.task.label({})
    job.memory.grid = Grid(job.view.url.partition("#")[0])
    await _draw(job, job.memory.grid)
    return wording.GRID_ON


async def _hide(job: Job) -> str:
    job.memory.grid = None
    await job.task.aids.grid(None)
    return wording.GRID_OFF


async def _draw(job: Job, grid: Grid) -> None:
    await job.task.aids.grid(_area(grid), grid.start)
    grid.drawn_at = time.monotonic()


def _area(grid: Grid) -> Area:
    return reduce(Area.cell, grid.cells, Area())
