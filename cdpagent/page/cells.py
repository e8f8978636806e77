"""A grid's cells, which show an editor only while they are open."""

from contextlib import suppress
from dataclasses import replace

from cdpagent.core.findings import Finding
from cdpagent.page.dropdowns import choose
from cdpagent.page.keyboard import enter_text, tap
from cdpagent.page.outcome import ActionFailed, Outcome
from cdpagent.page.page import Page, Target
from cdpagent.page.pointer import approach, click_again, press
from cdpagent.page.settle import watching


async def _open(page: Page, face: Target, cell: Target) -> Target:
    """By a click, a double click or F2. Enter may open the row's record instead."""
    point, before = await approach(page, face), await cell.call("cellReading", "")
    async with watching(page, cell) as watch:
        await press(page, face, point)
        for way in ("click", "double click", "F2"):
            if way == "double click":
                with suppress(ActionFailed):
                    await click_again(page, face, point, "left")
            elif way == "F2":
                await tap(page, way)
            await watch.settle()
            if (editor := await cell.call("editorOf")) is not None:
                return replace(cell, id=editor)
            now = await cell.call("cellReading", "")
            if before and now and now["text"] != before["text"]:  # it is a switch or a button
                raise ActionFailed("unsuitable", Finding("cell_switched", str(cell), now["text"]))
    raise ActionFailed("unsuitable", Finding("cell_not_editable", str(cell)))


async def set_cell(page: Page, face: Target, value: str) -> Outcome:
    cell = replace(face, id=await face.call("lastingCell"))
    now = await cell.call("cellReading", value)
    # In a row that is already being filled in, Enter may send all of it.
    commit = "Tab" if now and now["inDraft"] else "Enter"
    if now and now["text"] == value:
        return Outcome(f"The {cell} reads {now['text']} already.")
    editor = await _open(page, face, cell)
    is_typed = "editable" in (await editor.call("inspect"))["states"]
    if not is_typed:
        (value,) = await choose(page, editor, (value,))
    async with watching(page, cell) as watch:
        if is_typed:
            await enter_text(page, editor, value)
        if is_typed or await cell.call("editorOf") is not None:
            await tap(page, commit)
        await watch.settle()
    now = await cell.call("cellReading", value)
    if now and not now["kept"]:
        await tap(page, "Escape")
        now = await cell.call("cellReading", value) or now
        raise ActionFailed("reverted", Finding("cell_reads", str(cell), now["text"]))
    return Outcome(f"Set the {cell} to {value}.")
