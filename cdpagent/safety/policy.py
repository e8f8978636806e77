"""Which actions need the user's yes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePath
from urllib.parse import urlsplit

from cdpagent.core.actions import Action, Check, Click, Drag, Press, Select, Type, Upload
from cdpagent.core.view import Block, Element, Text, View, focused_in
from cdpagent.page import keys
from cdpagent.safety import deeds
from cdpagent.safety.deeds import label_of

# These only open a box to write in, unless they are what submits it.
_SENDS_A_DRAFT = re.compile(r"\W*(reply|comment|share|forward$)\b", re.IGNORECASE)
# These do whatever the words around them announce.
_AGREES = re.compile(
    r"\W*(?:(?P<firmly>yes|confirm|submit|finish|complete|authori[sz]e|approve)\b.{0,20}"
    r"|ok|okay|continue|proceed|i['’]?m sure|do it)\W*",
    re.IGNORECASE,
)
_MESSAGE_FIELD = re.compile(
    r"\b(message|comment|reply|chat|tweet|post|(type|say|write) something)\b", re.IGNORECASE
)
_CARD_FIELD = re.compile(r"cc-|card|cv[cv]", re.IGNORECASE)
_PRESSABLE = {"button", "link", "clickable", "menuitem", "option", "draggable"}
_NEAR_BLOCKS = 3
_QUOTED = 120


@dataclass(frozen=True, slots=True)
class Consent:
    """Two are equal if a yes to one is a yes to the other."""

    question: str = field(compare=False)
    about: tuple[object, ...]


def may_need_consent(action: Action, view: View) -> bool:
    """False if this view, which may be only part of the page, shows the action to be harmless."""
    refs = [getattr(action, name, None) for name in ("ref", "to")]
    if any(ref is not None and view.element(ref) is None for ref in refs):
        return isinstance(action, Check | Click | Drag | Press | Select | Type | Upload)
    if isinstance(action, Press) and action.ref is None and activates(action):
        return True
    element = _activated(action, view)
    if element is not None and (
        _around(element, "form")
        or _AGREES.fullmatch(element.name)
        or _SENDS_A_DRAFT.match(element.name)
    ):
        return True
    return needs_consent(action, view) is not None


def activates(action: Press) -> bool:
    return _key(action).key in ("Enter", " ")


def needs_consent(action: Action, view: View) -> Consent | None:
    """What to ask before this action, if it pays, orders, deletes, sends or posts."""
    site = urlsplit(view.url).hostname or "this page"
    element = _activated(action, view)
    what, button = _handed_over(action, view), None
    if what is None and element is not None:
        what, button = _deed(action, element, view)
    if what is None:
        return None
    if isinstance(action, Upload):
        return Consent(f"{what} to {site}?", (what, view.url))
    target = element or view.element(getattr(action, "ref", 0))
    subject = _subject(target) if target else ""
    total = deeds.total_in(view.root) if button and _spends(button) else None
    return Consent(
        f"{what}{subject} on {site}{f', for a total of {total}' if total else ''}?",
        # A countdown in the row or the heading makes it no other row.
        (what, total, view.url, _without_clocks(f"{subject} {_heading(target, view)}")),
    )


def _deed(action: Action, element: Element, view: View) -> tuple[str | None, Element | None]:
    """In words, with the button that does it."""
    if element.role in _PRESSABLE:
        if _is_consequential(element, view):
            return f'Press "{label_of(element)}"{_agreed_to(element, view)}', element
    elif button := _default_button(element, view):
        return f'Submit with "{label_of(button)}"', button
    elif "editable" in element.states:
        chord = isinstance(action, Press) and _key(action).modifiers & (keys.CONTROL | keys.META)
        if chord or _MESSAGE_FIELD.search(element.name):
            return f'Send what is in "{element.name}"', None
    return None, None


def _handed_over(action: Action, view: View) -> str | None:
    """A menu of actions may act as soon as one is chosen, and a bin as soon as it is dropped on."""
    if isinstance(action, Upload):
        return f"Upload {', '.join(PurePath(path).name for path in action.paths)}"
    if isinstance(action, Select) and (menu := view.element(action.ref)):
        acts = deeds.destroys if menu.role in ("combobox", "listbox") else deeds.names_deed
        for option in menu.options or action.options:
            if acts(option) and any(one.casefold() in option.casefold() for one in action.options):
                return f'Choose "{option}"'
    if isinstance(action, Drag):
        dragged, place = view.element(action.ref), view.element(action.to)
        # Let go where it was picked up, a button is clicked.
        if dragged and place and (deeds.destroys(label_of(place)) or deeds.is_deed(dragged)):
            return f'Drag "{label_of(dragged)}" to "{label_of(place)}"'
    return None


def _key(action: Press) -> keys.Key:
    try:
        return keys.parse_chord(action.keys)
    except ValueError:
        return keys.Key("", "", 0)


def _activated(action: Action, view: View) -> Element | None:
    """The control that the action presses, or the field in which it presses Enter."""
    if isinstance(action, Check | Select) or (
        isinstance(action, Click) and action.button == "left"
    ):
        element = view.element(action.ref)
        return element if element and element.role in _PRESSABLE else None
    if isinstance(action, Type) and action.submit:
        element = view.element(action.ref)
    elif isinstance(action, Press) and activates(action):
        element = focused_in(view) if action.ref is None else view.element(action.ref)
        if element and element.role not in _PRESSABLE and _key(action).key == " ":
            return None
    else:
        return None
    return None if element is None or _is_search_box(element) else element


def _is_search_box(box: Element) -> bool:
    if box.role in _PRESSABLE:
        return False
    named = box.role == "searchbox" or box.name.casefold().startswith("search")
    return named or _around(box, "search") is not None


def _around(element: Element, kind: str) -> Block | None:
    return next((block for block in element.ancestors() if block.kind == kind), None)


def _submitted_fields(button: Element) -> list[Element]:
    form = _around(button, "form") if "submit" in button.states else None
    return [one for one in form.elements if "editable" in one.states] if form else []


def _takes_card(button: Element) -> bool:
    return any(
        "secret" in one.states
        and _CARD_FIELD.search(f"{one.name} {one.attributes.get('autocomplete', '')}")
        for one in _submitted_fields(button)
    )


def _spends(button: Element) -> bool:
    agrees = _AGREES.fullmatch(button.name) is not None
    return agrees or deeds.spends(label_of(button)) or _takes_card(button)


def _is_consequential(button: Element, view: View) -> bool:
    if deeds.is_deed(button) or _takes_card(button) or _agreed_to(button, view):
        return True
    if _SENDS_A_DRAFT.match(button.name):
        drafts = (one for one in _neighbours(button) if "editable" in one.states and one.value)
        return "submit" in button.states or any(drafts) or any(map(_is_message, view.elements))
    agrees = _AGREES.fullmatch(button.name)
    if agrees is None or not agrees["firmly"]:
        return False
    has_message = any(map(_is_message, _submitted_fields(button)))
    return has_message or deeds.total_in(view.root) is not None


def _is_message(box: Element) -> bool:
    written = "editable" in box.states and box.value and not _is_search_box(box)
    return bool(written and _MESSAGE_FIELD.search(box.name))


def _agreed_to(button: Element, view: View) -> str:
    """For a button such as "Yes", the words that announce what it does, if that is a deed."""
    agrees = _AGREES.fullmatch(button.name)
    dialog = _around(button, "dialog")
    if agrees is None or not (dialog or re.match(r"\W*(yes|confirm)", button.name, re.IGNORECASE)):
        return ""
    texts = [dialog.name] if dialog else []
    for node in (dialog or view.root).walk():
        if node is button:
            break
        if isinstance(node, Text):
            texts.append(node.text)
    announced = next(filter(deeds.announces_deed, texts if dialog else texts[-2:]), None)
    return f' under "{announced[:_QUOTED]}"' if announced else ""


def _neighbours(element: Element) -> Iterator[Element]:
    for depth, block in enumerate(element.ancestors()):
        if depth == _NEAR_BLOCKS or (depth and block.kind in ("page", "main")):
            return
        yield from block.elements


def _default_button(box: Element, view: View) -> Element | None:
    """The consequential button that Enter in this field stands for."""
    if form := _around(box, "form"):
        attached = (one for one in view.elements if not _around(one, "form"))
        buttons = [one for one in (*form.elements, *attached) if "submit" in one.states][:1]
        buttons = buttons or [one for one in form.elements if one.role == "button"]
    else:
        near = (one for one in _neighbours(box) if one.role == "button")
        buttons = [one for one in near if one.box.y >= box.box.y - 20][:3]
    return next((button for button in buttons if _is_consequential(button, view)), None)


def _subject(element: Element) -> str:
    """Which of several like rows or cards the control belongs to."""
    for block in element.ancestors():
        if block.kind in ("item", "row"):
            words = block.text.replace(element.name, "", 1).split()
            return f' for "{" ".join(words[:6])}"' if words else ""
    return ""


def _heading(element: Element | None, view: View) -> str:
    """The last heading before the control or, for a toolbar at the top, the first after it."""
    heading, passed = "", False
    for node in view.root.walk():
        passed |= node is element
        if passed and heading:
            break
        if isinstance(node, Block) and node.kind == "heading":
            heading = node.text
    return heading


def _without_clocks(text: str) -> str:
    return re.sub(r"\d+(:\d\d)+|\d+ ?(s|m|h|sec|min|second|minute|hour)s?\b", "#", text)
