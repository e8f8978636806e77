"""The keyboard: key presses, and typing and selecting in fields."""

import re
from contextlib import suppress

from cdpagent.cdp.connection import Json
from cdpagent.core.actions import Press, SelectText, TypeKeys
from cdpagent.core.findings import Finding
from cdpagent.page import keys
from cdpagent.page.field_text import field_text
from cdpagent.page.keys import Key
from cdpagent.page.outcome import ActionFailed, Outcome
from cdpagent.page.page import Page, Target
from cdpagent.page.pointer import aim, require_effect
from cdpagent.page.settle import watching
from cdpagent.page.world import DocumentGone

# Longer text goes in at once, as a paste does. Masks and autocompletion need single keys.
_KEY_BY_KEY_LIMIT = 120
# One character that has a key, or a run of those that have none.
_PIECES = re.compile(r"[ -~]|[^ -~]+")
# On macOS the menu bar, not the page, turns these chords into edits.
_MAC_COMMANDS = {
    "a": "selectAll", "c": "copy", "v": "paste", "x": "cut", "z": "undo", "Z": "redo",
}  # fmt: skip


async def _key_event(page: Page, kind: str, key: Key, modifiers: int, **details: object) -> None:
    event: Json = {"key": key.key, "code": key.code, "windowsVirtualKeyCode": key.key_code}
    await page.tab.send_input(
        "Input.dispatchKeyEvent", type=kind, modifiers=modifiers, **event | details
    )


async def _stroke(page: Page, key: Key) -> None:
    page.browser.own_keys.note(key.code)
    is_edit = page.browser.is_mac and key.modifiers & keys.META and key.key in _MAC_COMMANDS
    commands = [_MAC_COMMANDS[key.key]] if is_edit else []
    kind = "keyDown" if key.text else "rawKeyDown"
    await _key_event(page, kind, key, key.modifiers, text=key.text, commands=commands)
    await _key_event(page, "keyUp", key, key.modifiers)


async def tap(page: Page, chord: str | Key) -> None:
    """Press and release a key, with its modifiers around it."""
    key = keys.parse_chord(chord, mac=page.browser.is_mac) if isinstance(chord, str) else chord
    held = [(bit, one) for bit, one in keys.MODIFIER_KEYS.items() if key.modifiers & bit]
    down = 0
    for bit, modifier in held:
        down |= bit
        await _key_event(page, "rawKeyDown", modifier, down)
    await _stroke(page, key)
    for bit, modifier in reversed(held):
        down &= ~bit
        await _key_event(page, "keyUp", modifier, down)


async def _insert(page: Page, text: str) -> None:
    await page.tab.send_input("Input.insertText", text=text)
    # As an input method does: many pages filter on keyup.
    await _key_event(page, "keyUp", Key("Unidentified", "", 229), 0)


async def _send_text(page: Page, target: Target, text: str, *, patiently: bool) -> None:
    # A line break is inserted, never pressed: in a chat box Enter would send the message.
    # The backtick is the talk key, and a whole emoji has no key.
    if len(text) > _KEY_BY_KEY_LIMIT or "\n" in text:
        await _insert(page, text)
        return
    for piece in _PIECES.findall(text):
        if piece in keys.CHARACTERS and piece != "`":
            await _stroke(page, keys.CHARACTERS[piece])
        else:
            await _insert(page, piece)
        if patiently:
            await target.world.call("nextFrame")


async def _edit_through_proxy(page: Page, text: str, *, append: bool, insert: bool) -> None:
    """A code editor's input holds only a part of its text, and single keys would be completed."""
    if not append:
        await tap(page, "Mod+a")
    elif not insert:
        await tap(page, "Meta+ArrowDown" if page.browser.is_mac else "Control+End")
    if text:
        await _insert(page, text)
    elif not append:
        await tap(page, "Backspace")


async def enter_text(
    page: Page,
    target: Target,
    text: str,
    *,
    append: bool = False,
    insert: bool = False,
    patiently: bool = False,
) -> str:
    """Type into a target that has just been clicked. Returns the text as the field can take it."""
    field = await target.call("beginTyping", append, insert)
    text = text.replace("\r\n", "\n")
    if not field["multiline"]:
        text = text.replace("\n", " ")
    if field["selected"]:  # in one piece, so that one undo takes it back
        await (_insert(page, text) if text else tap(page, "Backspace"))
    elif field["proxy"]:
        await _edit_through_proxy(page, text, append=append, insert=insert)
    elif code := await target.world.call("splitCode", text) if field["boxes"] else None:
        for at, character in enumerate(code):
            await target.world.call("focusBox", at)
            await tap(page, keys.character_key(character))
        text = code
    else:
        if not field["placed"]:
            await tap(page, "ArrowRight")
        if not append and not field["empty"] and (patiently or not text):
            await tap(page, "Backspace")
        await _send_text(page, target, text, patiently=patiently)
    if not page.tab.navigating and await target.world.call("endTyping"):
        raise ActionFailed("reverted", f"The page took the focus from the {target} as I typed.")
    return text


async def select_text(page: Page, action: SelectText) -> Outcome:
    target = page.target(action.ref)
    await aim(target)
    await page.tab.keep_awake()  # an editor ignores keys while its window lacks the focus
    async with watching(page, target) as watch:
        found = await target.call("selectText", action.text, action.occurrence, action.cursor)
        await watch.settle()
    if found == "missing":
        raise ActionFailed("not_found", Finding("text_missing", str(target)))
    if found == "stuck":
        raise ActionFailed("no_effect", Finding("cursor_stuck", str(target)))
    return Outcome(Finding("cursor_placed" if action.cursor else "text_selected", str(target)))


async def _focus_state(page: Page) -> list[object]:
    state = []
    for world in page.worlds:
        with suppress(DocumentGone):
            state.append(await world.call("describeFocus"))
    return state


async def type_keys(page: Page, action: TypeKeys) -> Outcome:
    async with watching(page) as watch:
        for at, character in enumerate(action.text + "\n" * action.submit):
            # The page may move the focus, and either of these keys would work a button.
            if not at or character in " \n":
                field = await field_text(page, None)
                if field is None or not field.takes_keys:
                    raise ActionFailed(
                        "unsuitable", "The focus is on a control that is not for that."
                    )
            if character == "`":  # the talk key
                await _insert(page, character)
            else:
                await tap(page, "Enter" if character == "\n" else keys.character_key(character))
        await watch.settle(expect_effect=True)
    return require_effect(page, watch, f"Typed at the focus{' and pressed Enter' * action.submit}")


async def press_keys(page: Page, action: Press) -> Outcome:
    try:
        key = keys.parse_chord(action.keys, mac=page.browser.is_mac)
    except ValueError as error:
        raise ActionFailed("unsuitable", str(error)) from None
    target = None if action.ref is None else page.target(action.ref)
    if target:
        await aim(target)
        if not await target.call("takeFocus"):
            raise ActionFailed("unsuitable", f"The {target} cannot take the focus.")
    async with watching(page, target) as watch:
        before = await _focus_state(page)
        for _ in range(action.times):
            await tap(page, key)
        if not page.tab.navigating:
            page.reaction.changed = await _focus_state(page) != before
            if key.key in ("Home", "End") and not page.reaction.changed:  # it was there already
                world = target.world if target else await page.main_world()
                page.reaction.changed = await world.call("hasCursor", None)
        await watch.settle(expect_effect=True)
    return require_effect(page, watch, f"Pressed {action.keys}")
