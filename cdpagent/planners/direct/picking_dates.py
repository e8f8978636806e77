"""Sets a date in a field that takes no typing and opens a calendar instead."""

import calendar
import datetime as dt
import re

from cdpagent.core.actions import Click
from cdpagent.core.view import Block, Element
from cdpagent.planners.direct.endings import Stopped
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.matching.context import text_of
from cdpagent.planners.direct.matching.kinds import is_field
from cdpagent.planners.direct.matching.labels import SURE, Labels, names_of
from cdpagent.planners.direct.speaking import called

_MONTHS = [name.casefold()[:3] for name in calendar.month_name]
_TITLE = re.compile(rf"\b({'|'.join(_MONTHS[1:])})[a-z]*\.?,? (\d{{4}})\b", re.IGNORECASE)


async def pick_date(job: Job, field: Element, day: dt.date) -> str:
    old = {element.ref for element in job.view.elements}
    await job.act(Click(ref=field.ref), f"Opening {called(field)}")
    shown = None
    while True:
        parts = [one for one in job.view.elements if one.ref not in old]
        earlier, shown = shown, _month_shown(parts)
        if shown is None or shown == earlier:
            raise Stopped(f"I could not work the calendar of {called(field)}.")
        if shown == (day.year, day.month):
            break
        way = "next" if shown < (day.year, day.month) else "previous"
        if (arrow := _arrow(parts, way)) is None:
            raise Stopped(f"The calendar does not go to {day:%B %Y}.")
        await job.act(Click(ref=arrow.ref), f"Going to the {way} month")
    if (cell := _day(parts, day)) is None:
        raise Stopped(f"The calendar does not offer {day.day} {day:%B}.")
    step = await job.attempt(Click(ref=cell.ref), f"Choosing {day.day} {day:%B}")
    now = job.view.element(field.ref)
    if now is None or not now.value or (now.value == field.value and not step.ok):
        raise Stopped(f"{step.detail} The date is not set.")
    return f"The date is now {now.value}."


def _month_shown(parts: list[Element]) -> tuple[int, int] | None:
    """The first "March 2027" in the smallest block that holds the calendar's controls."""
    around = parts[-1].ancestors() if parts else ()
    for block in (block for block in around if block in parts[0].ancestors()):
        leaves = (node for node in block.walk() if not isinstance(node, Block))
        text = " ".join(
            node.value or "" if isinstance(node, Element) and is_field(node) else text_of(node)
            for node in leaves
        )
        if found := _TITLE.search(text):
            return int(found[2]), _MONTHS.index(found[1].casefold())
    return None


def _arrow(parts: list[Element], way: str) -> Element | None:
    usable = [one for one in parts if "year" not in one.name.casefold()]
    scores = Labels(usable, names_of).score((way,))
    best = max(usable, key=lambda one: scores.get(one, 0), default=None)
    return best if best and scores.get(best, 0) >= SURE else None


def _day(parts: list[Element], day: dt.date) -> Element | None:
    spelt = rf"\b({day:%b}[a-z]* {day.day}(st|nd|rd|th)?|{day.day}(st|nd|rd|th)? {day:%b}[a-z]*)\b"
    named = [one for one in parts if re.search(spelt, one.name, re.IGNORECASE)]
    numbered = [one for one in parts if one.name.lstrip("0") == str(day.day)]
    # A grid starts with the end of the month before and ends with the start of the next.
    return next(iter(named or (numbered if day.day < 15 else numbered[::-1])), None)
