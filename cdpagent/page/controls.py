"""Tick boxes, sliders, date and time inputs, and file inputs."""

import asyncio
import math
from pathlib import Path

from cdpagent.core.actions import Check, SetValue, Type, Upload
from cdpagent.page.cells import set_cell
from cdpagent.page.dragging import drop_files, slide
from cdpagent.page.filling import type_text
from cdpagent.page.keyboard import tap
from cdpagent.page.outcome import ActionFailed, Outcome
from cdpagent.page.page import Page, Target
from cdpagent.page.pointer import aim, clicking, require_effect
from cdpagent.page.settle import watching
from cdpagent.storage.folders import user_path

_FORMATS = {
    "date": "2026-03-31",
    "time": "14:30",
    "datetime-local": "2026-03-31T14:30",
    "month": "2026-03",
    "week": "2026-W14",
    "color": "#ff8800",
    "range": "50",
}
_SLIDER_KEYS = (("PageUp", "PageDown"), ("ArrowUp", "ArrowDown"), ("ArrowRight", "ArrowLeft"))
_SLIDER_PRESSES = 1000
_CHOOSER_LIMIT_S = 2.0


async def check(page: Page, action: Check) -> Outcome:
    target = page.target(action.ref)
    state = await target.call("inspect")
    word = "checked" if action.checked else "unchecked"
    if not state["checkable"]:
        raise ActionFailed("unsuitable", f"The {target} is not something that can be {word}.")
    if state["checked"] == action.checked and "mixed" not in state["states"]:
        return Outcome(f"The {target} was already {word}.")
    if state["role"] == "radio" and not action.checked:
        raise ActionFailed("unsuitable", f"The {target} is cleared by choosing another one.")
    # A mixed box takes two clicks to reach one of its ends.
    for _ in range(2 if "mixed" in state["states"] else 1):
        async with clicking(page, target) as watch:
            await watch.settle(expect_effect=True)
        if (now := await target.inspect_again()) is None:
            return Outcome(f"Clicked the {target}, and the page removed it.")
        if now["checked"] == action.checked and "mixed" not in now["states"]:
            return Outcome(f"The {target} is now {word}.")
    raise ActionFailed("reverted", f"The {target} did not stay {word}.")


async def set_value(page: Page, action: SetValue) -> Outcome:
    target = page.target(action.ref)
    state = await target.call("inspect")
    if "editable" in state["states"]:
        return await type_text(page, Type(ref=action.ref, text=action.value))
    if state["cell"]:
        return await set_cell(page, target, action.value)
    if state["type"] not in _FORMATS and state["role"] not in ("slider", "spinbutton"):
        raise ActionFailed("unsuitable", f"The {target} is not a slider, date, time or colour.")
    await aim(target)
    target.world.post("flash", target.id)
    async with watching(page, target) as watch:
        if state["type"] in _FORMATS:
            wanted = await _set_native(page, target, state["type"], action.value)
        else:
            wanted = await _step_to(page, target, action.value)
        await watch.settle()
    page.reaction.passing = None  # a value that it went through on its way
    now = await target.inspect_again()
    if now is not None and now["value"] != wanted:
        raise ActionFailed("reverted", f"The {target} went to {now['value'] or 'empty'} instead.")
    return Outcome(f"Set the {target} to {wanted}.")


async def type_into(page: Page, action: Type) -> Outcome:
    """A date, a slider or a grid's cell takes no keys from us, but the same text as its value."""
    state = await page.target(action.ref).call("inspect")
    is_set = state["type"] in _FORMATS or (state["role"] == "spinbutton" and not state["typable"])
    if (is_set and not action.submit) or (state["cell"] and not action.append):
        return await set_value(page, SetValue(ref=action.ref, value=action.text))
    return await type_text(page, action)


async def _set_native(page: Page, target: Target, kind: str, value: str) -> str:
    """Typing a date depends on the locale, and stepping a slider passes through other values.

    So the value is set unannounced, moved one step by a key while the page is still not told,
    and moved back by a second key: the page gets one trusted event, with the right value.
    """
    preset = await target.call("presetValue", value)
    if "refused" in preset:
        limits = [f"{key} {preset[key]}" for key in ("min", "max", "step") if preset[key]]
        why = preset["refused"] or f"It takes a value like {', '.join([_FORMATS[kind], *limits])}."
        raise ActionFailed("unsuitable", f"The {target} cannot be set to {value}. {why}")
    wanted: str = preset["value"]
    away, back = ("ArrowDown", "ArrowUp") if preset["atTop"] else ("ArrowUp", "ArrowDown")
    moved = False
    if kind != "color" and wanted:
        await tap(page, away)
        moved = (await target.call("inspect"))["value"] != wanted
    await target.call("hearNextInput")
    if moved:
        await tap(page, back)
    if not moved or await target.call("valueAtLastInput") != wanted:
        await target.call("assign", "value", wanted)
    return wanted


def _number(text: str | None) -> float:
    try:
        return float(text or "")
    except ValueError:
        return math.nan


async def _step_to(page: Page, target: Target, value: str) -> str:
    """Work a custom slider by its keys, in big steps while they fit, or else by the mouse."""

    async def press(key: str) -> float:
        await tap(page, key)
        if (now := _number((await target.call("inspect"))["value"])) == current:
            await target.world.call("nextFrame")
            now = _number((await target.call("inspect"))["value"])
        return now

    state = await target.call("inspect")
    wanted, current = _number(value), _number(state["value"])
    if not math.isfinite(wanted):
        raise ActionFailed("unsuitable", f"The {target} takes a number.")
    if math.isnan(current):
        raise ActionFailed("unsuitable", f"The {target} does not tell its value: use its keys.")
    if wanted < _number(state["min"]) or wanted > _number(state["max"]):
        raise ActionFailed(
            "unsuitable", f"The {target} goes from {state['min']} to {state['max']}."
        )
    was = current
    for up, down in _SLIDER_KEYS if await target.call("takeFocus") else ():
        stride = 0.0
        for _ in range(_SLIDER_PRESSES):
            if math.isclose(current, wanted) or abs(wanted - current) <= stride / 2:
                break
            before, current = current, await press(up if wanted > current else down)
            if not (stride := abs(current - before)):
                break
    if current == was != wanted and state["role"] == "slider":
        current = await slide(page, target, wanted)
    if not math.isclose(current, wanted):
        raise ActionFailed("reverted", f"The {target} would not go nearer than {current:g}.")
    return str((await target.call("inspect"))["value"])


def _existing_files(paths: tuple[str, ...]) -> list[Path]:
    files = [user_path(path).resolve() for path in paths]
    for file in files:
        if not file.is_file():
            raise ActionFailed("not_found", f"There is no file {file}.")
    return files


async def upload(page: Page, action: Upload) -> Outcome:
    target = page.target(action.ref)
    files = await asyncio.to_thread(_existing_files, action.paths)
    session, tab = target.world.session, page.tab
    try:
        await session.send("Page.setInterceptFileChooserDialog", enabled=True)
        async with clicking(page, target) as watch:
            await tab.until(lambda: tab.happenings.file_chooser, _CHOOSER_LIMIT_S)
            if (chooser := tab.happenings.file_chooser) is None:
                if not await drop_files(page, target, files):
                    raise ActionFailed("unsuitable", f"The {target} did not ask for a file.")
            elif len(files) > 1 and chooser["mode"] != "selectMultiple":
                raise ActionFailed("unsuitable", f"The {target} takes only one file.")
            else:
                await session.send(
                    "DOM.setFileInputFiles",
                    files=[str(file) for file in files],
                    backendNodeId=chooser["backendNodeId"],
                )
            await watch.settle(expect_effect=chooser is None)
    finally:
        session.post("Page.setInterceptFileChooserDialog", enabled=False)
    did = f"Gave {', '.join(file.name for file in files)} to the {target}"
    return Outcome(f"{did}.") if chooser else require_effect(page, watch, did)
