"""Edits the text of a field by selecting and typing, so that the page's own undo takes it back."""

import re

from cdpagent.core.actions import Click, Press, SelectText, Type
from cdpagent.core.view import Element
from cdpagent.language import intents
from cdpagent.language.en import editing, say
from cdpagent.language.spans import Span
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.ground.editing import deed_of, format_button, selecting
from cdpagent.planners.direct.ground.scene import Entered
from cdpagent.planners.direct.job import GaveUp, Job
from cdpagent.planners.direct.wording import called

_NO_CURSOR = ("email", "number")


async def edit(job: Job, move: Move) -> str:
    intent, action = move.intent, move.action
    assert isinstance(intent, intents.Edit) and isinstance(action, SelectText) and move.control
    field = move.control.element
    old = action.text or field.value or ""
    entered = move.value
    if intent.op == "delete" and entered:  # only the capital for the next word
        old, entered = old.rpartition(" ")[0].rstrip(","), ""
    new = move.value if re.search(r"\w", move.value) else intent.text.text  # a mark by its name
    parts = {
        "old": say.quoted(job.task.redact(old)),
        "new": say.quoted(job.task.redact(new)),
        "name": called(field),
        "style": intent.style,
    }
    deed = deed_of(intent)
    doing, done = (one.format(**parts) for one in editing.DOING[intent.side or deed])
    if deed == "insert":
        doing, done = (one.format(**parts) for one in editing.DOING[deed])
    if deed in ("select", "style", "unstyle"):
        await job.act(action, doing)
    else:
        await overwrite(job, field, action, move.value, doing)
        job.memory.written = [(field.ref, move.value)] * (deed == "insert")
        job.memory.note(Entered(field.ref, entered.strip(), True, job.task.heard))
    if deed in ("style", "unstyle"):
        await _format(job, field, intent.style, doing, on=deed == "style")
    if deed == "select" and intent.side and not action.text:
        return "" if "partial" in field.states else editing.AT_THE_EDGE[intent.side].format(**parts)
    return done


async def replace_span(job: Job, field: Element, span: Span, text: str, doing: str) -> None:
    await overwrite(job, field, selecting(field, span), text, doing)


async def overwrite(job: Job, field: Element, place: SelectText, text: str, doing: str) -> None:
    if field.attributes.get("type") not in _NO_CURSOR:
        await job.act(place, doing)
        await job.act(Type(ref=field.ref, text=text, insert=True), doing)
        return
    # A browser lets no script put the cursor in these, so all of the value is typed again.
    value, start = field.value or "", -1
    for _ in range(place.occurrence):
        start = value.find(place.text, start + 1)
    end = start + len(place.text or value)
    start, end = {"before": (start, start), "after": (end, end)}.get(
        place.cursor or "", (start, end)
    )
    await job.act(Type(ref=field.ref, text=value[:start] + text.strip() + value[end:]), doing)


async def _format(job: Job, field: Element, style: str, doing: str, *, on: bool) -> None:
    def is_formatted() -> bool:
        now = job.view.element(field.ref)
        return now is not None and (style in now.states) == on

    is_rich = "rich" in field.states
    if is_rich and not is_formatted():
        await job.attempt(Press(keys=f"Mod+{style[0]}"), doing)
    if is_formatted():
        return
    # An editor of marked-up text has changed its text by now, if it knows the key.
    now = job.view.element(field.ref)
    if now and now.value == field.value and (button := format_button(await job.scene(), style)):
        await job.act(Click(ref=button.element.ref), doing)
        now = job.view.element(field.ref)
    if not is_formatted() and (now is None or now.value == field.value):
        raise GaveUp((editing.NOT_FORMATTED if on else editing.STILL_FORMATTED).format(style=style))
