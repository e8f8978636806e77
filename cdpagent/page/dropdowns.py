"""Choosing options: in native lists, ARIA dropdowns and ones that search as you type."""

import re
import time
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from cdpagent.cdp.connection import Json
from cdpagent.core.actions import Select, Type
from cdpagent.core.view import Element, View
from cdpagent.page import keys
from cdpagent.page.filling import type_text
from cdpagent.page.keyboard import enter_text, tap
from cdpagent.page.outcome import ActionFailed, Outcome
from cdpagent.page.page import Page, Target
from cdpagent.page.pointer import aim, approach, clicking, press
from cdpagent.page.settle import watching
from cdpagent.page.snapshot import observe

_OPTION_ROLES = {"option", "menuitem", "menuitemradio", "menuitemcheckbox", "treeitem"}
_SCROLLS_LIMIT = 60
_SUGGESTIONS_S = 2.0
_LISTED = 12
_NAME_WORDS = 4


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def _holds(text: str, words: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(_plain(words))}(?!\w)", _plain(text)) is not None


def _match(labels: Sequence[str], wanted: str) -> int | None:
    """The label that is the wanted words, or else the only one that qualifies or begins with them.

    "Paris" finds "Paris, France", and "Ann" finds "Ann Lee". "Sudan" does not find "South Sudan".
    """
    if wanted in labels:
        return labels.index(wanted)
    plain = [_plain(label) for label in labels]
    if _plain(wanted) in plain:
        return plain.index(_plain(wanted))
    qualified = re.compile(rf"\W*{re.escape(_plain(wanted))}($|, | ?[(\[:–—·|]| - )")
    fitting = [index for index, label in enumerate(plain) if qualified.match(label)]
    if not fitting:
        fitting = [index for index, label in enumerate(plain) if _ends_its_path(label, wanted)]
    if not fitting:
        holding = [index for index, label in enumerate(labels) if _holds(label, wanted)]
        fitting = holding if all(_is_short_for(labels[one], wanted) for one in holding) else []
    return fitting[0] if len(fitting) == 1 and wanted.strip() else None


def _ends_its_path(label: str, wanted: str) -> bool:
    """As "rent" and "home rent" do "Home:Rent"."""
    steps = re.split(r" ?[:>›»] ?| / ", label)
    return any(" ".join(steps[at:]) == _plain(wanted) for at in range(len(steps)))


def _is_short_for(label: str, wanted: str) -> bool:
    """As a first name is. More words of another sort may turn it round: "Paid in part"."""
    parts, count = label.split(), len(wanted.split())
    is_name = len(parts) <= _NAME_WORDS and parts[-1][0].isupper() and parts[0][0].isalpha()
    return is_name and _plain(" ".join(parts[:count])) == _plain(wanted)


def _no_option(target: Target, wanted: str, labels: Sequence[str]) -> ActionFailed:
    listed = ", ".join(labels[:_LISTED]) + ", …" * (len(labels) > _LISTED)
    offer = f" It offers: {listed}." if labels else ""
    return ActionFailed("not_found", f'The {target} has no one option "{wanted}".{offer}')


async def select(page: Page, action: Select) -> Outcome:
    target = page.target(action.ref)
    state = await target.call("inspect")
    if suggestions := state["suggestions"]:
        if (index := _match(suggestions, action.options[0])) is None or len(action.options) > 1:
            raise _no_option(target, ", ".join(action.options), suggestions)
        chosen = [suggestions[index]]
        await type_text(page, Type(ref=action.ref, text=chosen[0]))
    elif state["role"] in ("checkbox", "radio", "link", "slider") or "submit" in state["states"]:
        raise ActionFailed("unsuitable", f"The {target} is not a dropdown.")
    else:
        chosen = await choose(page, target, action.options)
    return Outcome(f"Chose {', '.join(chosen)} in the {target}.")


async def choose(page: Page, target: Target, wanted: Sequence[str]) -> list[str]:
    """The labels that were chosen, as the list spells them."""
    state = await target.call("inspect")
    if state["tag"] == "select":
        return await _select_native(page, target, state, wanted)
    chosen = [await _select_custom(page, target, option) for option in wanted]
    shown = await _shown(target) if chosen[1:] and state["role"] != "listbox" else None
    # Only the last one shows. A summary, such as "2 selected", shows none of them.
    if shown and [one for one in chosen if any(_holds(text, one) for text in shown)] == chosen[-1:]:
        detail = f'The {target} takes only one option, and now holds "{chosen[-1]}".'
        raise ActionFailed("reverted", detail)
    return chosen


async def _select_native(
    page: Page, target: Target, state: Json, wanted: Sequence[str]
) -> list[str]:
    options = await target.call("optionsOf")
    labels = [option["label"] for option in options]
    values = [option["value"] for option in options]
    indexes = []
    for label in wanted:
        index = _match(labels, label)
        if index is None and label not in values:
            raise _no_option(target, label, labels)
        indexes.append(values.index(label) if index is None else index)
        if options[indexes[-1]]["disabled"]:
            raise ActionFailed("disabled", f'The option "{label}" is disabled.')
    indexes = sorted(set(indexes))
    if len(indexes) > 1 and "multiple" not in state["states"]:
        raise ActionFailed("unsuitable", f"The {target} takes only one option.")
    if indexes != state["selected"]:
        await aim(target)
        async with watching(page, target) as watch:
            if state["role"] == "listbox":
                await _click_options(page, target, indexes)
            else:
                await _type_ahead(page, target, indexes[0], options[indexes[0]])
            await watch.settle()
        now = await target.inspect_again()
        if now is not None and now["selected"] != indexes:
            raise ActionFailed("reverted", f'The {target} went back to "{now["value"]}".')
    return [labels[index] for index in indexes]


async def _click_options(page: Page, target: Target, indexes: Sequence[int]) -> None:
    adding = keys.META if page.browser.is_mac else keys.CONTROL
    for index in indexes:
        option = Target(
            target.world, await target.call("idOfOption", index), f"option of the {target}"
        )
        modifiers = adding if index != indexes[0] else 0
        await press(page, option, await approach(page, option), modifiers=modifiers)


async def _type_ahead(page: Page, target: Target, index: int, option: Json) -> None:
    target.world.post("flash", target.id)
    await target.call("selectBefore", index)
    await target.call("hearNextInput")
    if first := option["initial"]:
        await tap(page, keys.character_key(first))
    if not page.tab.navigating:
        with suppress(ActionFailed):
            if await target.call("valueAtLastInput") != option["value"]:
                await target.call("assign", "selectedIndex", index)


async def _select_custom(page: Page, target: Target, wanted: str) -> str:
    closed = await observe(page)
    state = await target.call("inspect")
    before = await _shown(target) or set()
    standing = state["role"] == "listbox"
    if "expanded" in state["states"] or standing:
        known = {one.ref for one in closed.elements if one.role not in _OPTION_ROLES}
    else:
        known = {one.ref for one in closed.elements}
        async with clicking(page, target) as watch:
            await watch.settle(expect_effect="editable" not in state["states"])
    option = await _find_option(page, target, wanted, known)
    chosen = page.target(option.ref)
    is_marked = bool(option.states & {"selected", "checked"})
    is_shown = any(_plain(one) in before for one in (option.name, wanted))
    if (is_marked and standing) or (
        is_shown and (is_marked or (await chosen.call("inspect"))["looksChosen"])
    ):
        if not standing:
            await _close(page, target)
        return option.name  # a click would take it out of a multiple choice
    point = await approach(page, chosen)
    # Many lists call the row under the pointer selected, so only a change of that counts.
    hovered = await chosen.call("inspect")
    typed = _plain(option.name) in (await _shown(target) or set()) - before
    async with watching(page, chosen) as watch:
        await press(page, chosen, point)
        await watch.settle(expect_effect=True)
    after = await chosen.inspect_again()
    marked = after is not None and after["checked"] and not hovered["checked"]
    if option.role == "menuitem":  # a command, which leaves no choice to show
        marked = watch.took_effect
    state = await target.inspect_again()
    if not (marked or typed) and state is not None and "expanded" in state["states"]:
        await _close(page, target)
    # What we typed to find the option does not show that it was taken.
    ignored = standing or (typed and after is not None and after["shown"])
    if not marked and (
        ignored or not _is_chosen(option.name, wanted, before, await _shown(target))
    ):
        raise ActionFailed(
            "reverted", f'I clicked "{option.name}", but the {target} does not show it.'
        )
    return option.name


async def _close(page: Page, target: Target) -> None:
    """A list that takes several choices stays open, and may apply them only as it closes."""
    async with watching(page, target) as watch:
        await tap(page, "Escape")
        await watch.settle()
    state = await target.inspect_again()
    if state is not None and "expanded" in state["states"]:
        async with clicking(page, target) as watch:
            await watch.settle()


async def _shown(target: Target) -> set[str] | None:
    """None if choosing led to another page, or took the control away."""
    with suppress(ActionFailed):
        if (texts := await target.call("shownChoice")) is not None:
            return set(map(_plain, texts))
    return None


def _is_chosen(label: str, wanted: str, before: set[str], after: set[str] | None) -> bool:
    """The label stands there whole, or a new text holds it or is its short form."""
    if after is None or _plain(label) in after:
        return True
    new = [text for text in after - before if text]
    return any(_holds(text, label) or _holds(text, wanted) or _holds(label, text) for text in new)


def _offered(view: View, known: set[int]) -> list[Element]:
    """The options that appeared: by role or, in a list with no roles, whatever is clickable."""
    new = [one for one in view.elements if one.ref not in known and one.name]
    with_role = [one for one in new if one.role in _OPTION_ROLES]
    return with_role or [one for one in new if one.role in ("clickable", "link", "button")]


async def _find_option(page: Page, target: Target, wanted: str, known: set[int]) -> Element:
    seen: dict[str, str] = {}  # marking what was typed may put a space in a label

    async def look(*, exactly: bool) -> tuple[Element | None, list[Element]]:
        options = _offered(await observe(page), known)
        seen.update({option.name.replace(" ", ""): option.name for option in options})
        index = _match([option.name for option in options], wanted)
        if index is None or (exactly and _plain(options[index].name) != _plain(wanted)):
            return None, options
        return options[index], options

    option, options = await look(exactly=True)
    if option is None and await target.call("canSearch"):
        async with watching(page, target) as watch:
            await enter_text(page, target, wanted)
            await watch.settle()
            deadline = time.monotonic() + _SUGGESTIONS_S
            option, options = await look(exactly=False)
            while not options and (left := deadline - time.monotonic()) > 0:
                await watch.next_change(left)
                option, options = await look(exactly=False)
    # A long list is only partly in range, or draws only the rows that are scrolled to.
    for direction in ("down", "up"):
        for _ in range(_SCROLLS_LIMIT):
            if option or not options:
                break
            if not await page.target(options[0].ref).call("scrollList", direction):
                break
            option, options = await look(exactly=True)
    if option is None:
        option, _ = await look(exactly=False)
    if option is None or _match(list(seen.values()), wanted) is None:
        await tap(page, "Escape")
        raise _no_option(target, wanted, list(seen.values()))
    return option
