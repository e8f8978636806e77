"""Filling a field and checking that it keeps the text, or else putting its old text back."""

from contextlib import suppress
from dataclasses import replace

from cdpagent.browser.tab import DialogOpen
from cdpagent.cdp.connection import Json
from cdpagent.core.actions import Type
from cdpagent.core.findings import Finding
from cdpagent.page.keyboard import enter_text, tap
from cdpagent.page.outcome import ActionFailed, Outcome
from cdpagent.page.page import Page, Target
from cdpagent.page.pointer import approach, press, require_effect
from cdpagent.page.settle import Watch, watching
from cdpagent.page.world import DocumentGone

_LEAVING_EVENTS = {"blur", "focusout", "change"}
_UNDO_LIMIT = 30


async def _enter(page: Page, target: Target, action: Type, watch: Watch) -> tuple[str, Json]:
    """Returns the text as it was typed, and the page's verdict on it."""
    append = action.append or action.insert
    text, patiently = action.text, False
    if action.date and not append:
        text = await target.call("inOwnFormat", action.date) or text
    while True:
        entered = await enter_text(
            page, target, text, append=append, insert=action.insert, patiently=patiently
        )
        await watch.settle()
        typed = await target.world.call("checkTyped", entered)
        is_final = typed["exact"] or typed["reshaped"] or append or patiently
        if is_final or not (typed["scrambled"] or typed["withCents"]):
            return entered, typed
        # A mask may start at the cents, or scramble fast typing by moving the caret from a timer.
        text, patiently = typed["withCents"] or text, True


async def _commit(page: Page, target: Target, text: str | None, watch: Watch) -> bool:
    """Take the suggestion that is this text, or else leave the field. None is for its old text.

    Returns whether the field was left, and so is to be checked again.
    """
    world = target.world
    if (option := await world.call("suggestionFor", text)) is not None:
        suggestion = replace(target, id=option)
        await press(page, suggestion, await approach(page, suggestion))
        await watch.settle()
        page.reaction.picked = True
        return False
    if not (world.heard & _LEAVING_EVENTS and await world.call("leaveField")):
        return False
    await watch.settle()
    return True


async def _put_back(page: Page, target: Target, watch: Watch) -> bool:
    """An editor's own undo keeps its formatting, which typing the old text again would lose."""
    if await target.world.call("restoreField") == "undo":
        for _ in range(_UNDO_LIMIT):
            if await target.world.call("isRestored"):
                break
            await tap(page, "Mod+z")
            await target.world.call("nextFrame")
    await watch.settle()
    await _commit(page, target, None, watch)  # the old text, too, must survive leaving
    return bool(await target.world.call("isRestored"))


async def _fill(page: Page, target: Target, action: Type, watch: Watch) -> str:
    """Returns a remark on how the page reshaped the text, if it did."""
    text, typed = await _enter(page, target, action, watch)
    is_final = not (action.append or action.insert or action.submit)
    is_kept = typed["exact"] or typed["reshaped"]
    if is_kept and is_final and await _commit(page, target, text, watch):
        typed = await target.world.call("checkLeft", text)
    now = "" if typed["value"] is None else f' It now holds "{typed["value"]}".'
    if typed["exact"] or typed["reshaped"]:
        return "" if typed["exact"] else now
    if not await target.world.call("isRestored") and await _put_back(page, target, watch):
        raise ActionFailed("reverted", Finding("value_put_back", str(target)))
    raise ActionFailed("reverted", f"The {target} did not keep the text.{now}")


async def type_text(page: Page, action: Type) -> Outcome:
    target = page.target(action.ref)
    state = await target.call("inspect")
    if not state["typable"]:
        raise ActionFailed("unsuitable", f"The {target} does not take text.")
    point = await approach(page, target)
    emptied = "Deleted the selection in" if action.insert else "Cleared"
    did = f"{'Typed into' if action.text else emptied} the {target}"
    if action.insert and not state["focused"]:  # it has no cursor of the user's
        action = action.model_copy(update={"insert": False, "append": True})
    async with watching(page, target) as watch:
        await target.call("noteField")
        if not state["focused"] or "editable" not in state["states"]:
            await press(page, target, point)
            await target.world.call("nextFrame")
        if lost := await target.world.call("lostField"):
            raise ActionFailed("reverted", Finding("value_emptied", lost["name"]))
        try:
            remark = await _fill(page, target, action, watch)
        except DocumentGone:  # a code field that submits itself once it is full
            await watch.settle()
            return Outcome(f"{did}, and the page moved on by itself.")
    if not action.submit:
        if state["role"] == "combobox":
            page.reaction.passing = None  # suggestions for the first few letters
        return Outcome(f"{did}.{remark}")
    async with watching(page, target) as watch:
        if not await target.world.call("isStillTyping"):
            raise ActionFailed("no_effect", f"{did}, but it lost the focus before I pressed Enter.")
        reacted = await target.world.call("typingShowedResults")
        with suppress(DialogOpen):
            await tap(page, "Enter")
        await watch.settle(expect_effect=not reacted)
    page.reaction.changed |= reacted
    return require_effect(page, watch, f"{did} and pressed Enter")
