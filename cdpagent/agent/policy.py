"""Which actions need the user's yes."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from urllib.parse import urlsplit

from cdpagent.actions import Action, Check, Click, Drag, Press, Select, Type, Upload
from cdpagent.page.keys import parse_chord
from cdpagent.view import Block, Element, View

_LEAD_IN = (
    r"(?:(?:yes|ok|confirm|continue|review|save|agree|accept|proceed)\W+(?:and\W+)?|permanently )?"
)
_CONSEQUENTIAL = re.compile(
    rf"""^\W*{_LEAD_IN}(?:
        pay|buy|purchase|donate|transfer|withdraw
      | (?:pre-?)?order(?!\ (?:by|history|status|details|summary|number|\#|\d))
      | (?:place|submit|complete|confirm|finish|make|cancel)\ (?:\w+\ ){{0,2}}
            (?:order|payment|purchase|booking|reservation|checkout|bid|transfer|subscription)
      | book\ now|subscribe\ (?:now|for)
      | delete|remove|erase|discard|destroy|(?:move\ to|empty|empty\ the)\ (?:trash|bin)
      | (?:close|deactivate)\ (?:\w+\ )?account
      | send|resend|post|repost|publish|tweet|retweet
      | (?:submit|add)\ (?:\w+\ )?(?:comment|review|reply|message|post)
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
# These only open a box to write in, unless they are what submits it.
_SENDS_A_DRAFT = re.compile(r"\W*(reply|comment|share)\b", re.IGNORECASE)
_DELETES = re.compile(
    r"\W*(permanently |move to )?(delete|erase|destroy|trash|bin)\b", re.IGNORECASE
)
_ICON_WORDS = {"trash", "delete", "remove", "bin", "send", "plane"}
_MESSAGE_FIELD = re.compile(r"\b(message|comment|reply|chat|tweet|post)\b", re.IGNORECASE)
_CARD_FIELD = re.compile(r"cc-|card|cv[cv]", re.IGNORECASE)
_AMOUNT = r"(?:[$€£¥₹]\s?\d[\d.,]*\d|[$€£¥₹]\s?\d|\d[\d.,]*\s?(?:[$€£¥₹]|USD|EUR|GBP))"
_TOTAL = re.compile(rf"\b(?:total|amount due|to pay)\b[^\d$€£¥₹]{{0,25}}({_AMOUNT})", re.IGNORECASE)
_SPENDS = re.compile(
    r"pay|buy|purchase|order|donate|transfer|book|checkout|subscribe", re.IGNORECASE
)
_PRESSABLE = {"button", "link", "clickable", "menuitem", "option", "draggable"}
_NEAR_BLOCKS = 3


def may_need_consent(action: Action, view: View) -> bool:
    """False if this view, which may be only part of the page, shows the action to be harmless."""
    ref = action.to if isinstance(action, Drag) else getattr(action, "ref", None)
    if ref is not None and view.element(ref) is None:
        return isinstance(action, Check | Click | Drag | Press | Select | Type | Upload)
    if isinstance(action, Press) and ref is None and _key(action) in ("Enter", " "):
        return True
    element = _activated(action, view)
    in_form = element is not None and _form(element) is not None
    return in_form or needs_consent(action, view) is not None


def _key(action: Press) -> str:
    try:
        return parse_chord(action.keys).key
    except ValueError:
        return ""


def needs_consent(action: Action, view: View) -> str | None:
    """The question to ask before this action, if it pays, orders, deletes, sends or posts."""
    site = urlsplit(view.url).hostname or "this page"
    if isinstance(action, Upload):
        names = ", ".join(PurePath(path).name for path in action.paths)
        return f"Upload {names} to {site}?"
    if what := _chosen_or_dropped(action, view):
        return f"{what} on {site}?"
    element = _activated(action, view)
    if element is None:
        return None
    if element.role in _PRESSABLE:
        if not _is_consequential(element):
            return None
        what, spends = f'Press "{_label(element)}"', _spends(element)
    elif (button := _default_button(element)) is not None:
        what, spends = f'Submit with "{_label(button)}"', _spends(button)
    elif _MESSAGE_FIELD.search(element.name) and "editable" in element.states:
        what, spends = f'Send what is in "{element.name}"', False
    else:
        return None
    totals = _TOTAL.findall(view.root.text) if spends else []
    return (
        f"{what}{_subject(element)} on {site}{f', for a total of {totals[-1]}' if totals else ''}?"
    )


def _chosen_or_dropped(action: Action, view: View) -> str | None:
    """A menu of actions may act as soon as one is chosen, and a bin as soon as it is dropped on."""
    if isinstance(action, Select) and (menu := view.element(action.ref)):
        for option in menu.options or action.options:
            chosen = any(one.casefold() in option.casefold() for one in action.options)
            if chosen and _DELETES.match(option):
                return f'Choose "{option}"{_subject(menu)}'
    if isinstance(action, Drag) and (place := view.element(action.to)):
        dragged = view.element(action.ref)
        if _DELETES.match(_label(place)):
            return f'Drag "{_label(dragged) if dragged else "that"}" to "{_label(place)}"'
    return None


def _label(element: Element) -> str:
    """The written words, where they give away what the control's name does not."""
    shows = element.attributes.get("shows", "")
    if _CONSEQUENTIAL.match(shows) and not _CONSEQUENTIAL.match(element.name):
        return shows
    return element.name or element.attributes.get("hint", "")


def _activated(action: Action, view: View) -> Element | None:
    """The control that the action presses, or the field in which it presses Enter."""
    if isinstance(action, Check | Select) or (
        isinstance(action, Click) and action.button == "left"
    ):
        element = view.element(action.ref)
        return element if element and element.role in _PRESSABLE else None
    if isinstance(action, Type) and action.submit:
        element = view.element(action.ref)
    elif isinstance(action, Press):
        focused = (one for one in view.elements if "focused" in one.states)
        element = next(focused, None) if action.ref is None else view.element(action.ref)
        key = _key(action)
        if element is None or key not in (
            ("Enter", " ") if element.role in _PRESSABLE else ("Enter",)
        ):
            return None
    else:
        return None
    return None if element is None or _is_search_box(element) else element


def _is_search_box(field: Element) -> bool:
    if field.role in _PRESSABLE:
        return False
    in_search = any(block.kind == "search" for block in field.ancestors())
    return in_search or field.role == "searchbox" or field.name.casefold().startswith("search")


def _form(element: Element) -> Block | None:
    return next((block for block in element.ancestors() if block.kind == "form"), None)


def _submitted_fields(button: Element) -> list[Element]:
    form = _form(button) if "submit" in button.states else None
    return [one for one in form.elements if "editable" in one.states] if form else []


def _takes_card(button: Element) -> bool:
    return any(
        "secret" in field.states
        and _CARD_FIELD.search(f"{field.name} {field.attributes.get('autocomplete', '')}")
        for field in _submitted_fields(button)
    )


def _spends(button: Element) -> bool:
    return bool(_SPENDS.search(_label(button))) or _takes_card(button)


def _is_consequential(button: Element) -> bool:
    if _CONSEQUENTIAL.match(_label(button)) or _takes_card(button):
        return True
    if _ICON_WORDS.intersection(button.attributes.get("hint", "").split()):
        return True
    if _SENDS_A_DRAFT.match(button.name):
        drafts = (one for one in _neighbours(button) if "editable" in one.states and one.value)
        return "submit" in button.states or any(drafts)
    return False


def _neighbours(element: Element) -> Iterator[Element]:
    for depth, block in enumerate(element.ancestors()):
        if depth == _NEAR_BLOCKS or (depth and block.kind in ("page", "main")):
            return
        yield from block.elements


def _default_button(field: Element) -> Element | None:
    """The consequential button that Enter in this field stands for."""
    if form := _form(field):
        buttons = [one for one in form.elements if "submit" in one.states][:1]
        buttons = buttons or [one for one in form.elements if one.role == "button"]
    else:
        after = [
            one
            for one in _neighbours(field)
            if one.role == "button" and one.box.y >= field.box.y - 20
        ]
        buttons = after[:3]
    return next((button for button in buttons if _is_consequential(button)), None)


def _subject(element: Element) -> str:
    """Which of several like rows or cards the control belongs to."""
    for block in element.ancestors():
        if block.kind in ("item", "row"):
            words = block.text.replace(element.name, "", 1).split()
            return f' for "{" ".join(words[:6])}"' if words else ""
    return ""
