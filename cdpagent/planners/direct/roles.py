"""Which controls each action can use, and which each kind of noun may mean."""

from collections.abc import Callable

from cdpagent.core.view import AREAS, Element
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import identifier_words, words

TICKED = frozenset(("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"))
DATED = frozenset(("date", "time", "datetime-local", "month", "week"))
LISTS = frozenset(("combobox", "listbox"))
TYPED = frozenset(("textbox", "searchbox", "spinbutton"))
BUTTONS = frozenset(("button", "clickable", "menuitem"))
PRESSED = BUTTONS | {"link", "tab", "option", "treeitem"}
ROWS = frozenset(("clickable", "draggable"))
FIELDS = TYPED | DATED | LISTS | {"slider", "color"}
_NARROWEST_CARD = 120  # pixels


def is_tickable(element: Element) -> bool:
    return element.role in TICKED


def is_drawn_box(element: Element) -> bool:
    """Whether it is an icon for selecting, with no role or state to say so."""
    hint = element.attributes.get("hint", "").split()
    return element.role == "clickable" and not vocabulary.PICKING.isdisjoint(hint[:1])


def is_a_contact(element: Element) -> bool:
    return element.attributes.get("href", "").startswith(("mailto:", "tel:"))


def is_field(element: Element) -> bool:
    return element.role in FIELDS


def takes_text(element: Element) -> bool:
    return element.role in TYPED or "editable" in element.states


def is_on(element: Element) -> bool:
    if is_drawn_box(element):  # only its class or its mark tells
        marks = (*element.attributes["hint"].split(), *words(element.name))
        return not vocabulary.DRAWN_ON.isdisjoint(marks)
    return bool(element.states & {"checked", "pressed"})


def is_disclosure(element: Element) -> bool:
    return bool(element.states & {"expanded", "collapsed", "popup"})


def is_search_box(element: Element) -> bool:
    if element.role == "searchbox":
        return True
    if "editable" not in element.states or "secret" in element.states:
        return False
    attributes = element.attributes
    described = (element.name, *(attributes.get(key, "") for key in ("placeholder", "name", "id")))
    return (
        not vocabulary.SEARCHING.isdisjoint(identifier_words(" ".join(described)))
        or attributes.get("name") in ("q", "query")
        or any(block.kind == "search" for block in element.ancestors())
    )


def _one_of(*roles: str) -> Callable[[Element], bool]:
    return lambda element: element.role in roles


# For each kind: the test of being one, and the roles that may look like one.
KINDS: dict[str, tuple[Callable[[Element], bool], frozenset[str]]] = {
    "button": (_one_of("button"), PRESSED | TICKED | {"file", "combobox"}),
    "link": (_one_of("link"), PRESSED),
    "icon": (_one_of("button", "link", "clickable"), PRESSED),
    "tab": (_one_of("tab"), PRESSED),
    "checkbox": (_one_of("checkbox", "menuitemcheckbox"), TICKED),
    "radio": (_one_of("radio", "menuitemradio"), TICKED),
    "switch": (_one_of("switch"), TICKED | BUTTONS),
    "option": (_one_of("option", "radio", "checkbox", "menuitem"), PRESSED | TICKED | LISTS),
    "menu item": (_one_of("menuitem"), PRESSED | TICKED),
    "menu": (lambda one: one.role == "combobox" or "popup" in one.states, PRESSED | LISTS),
    "section": (is_disclosure, PRESSED),
    "text box": (takes_text, TYPED | DATED),
    "text field": (lambda one: takes_text(one) and "multiline" not in one.states, TYPED | DATED),
    "text area": (lambda one: "multiline" in one.states, TYPED),
    "field": (lambda one: is_field(one) and one.role != "slider", FIELDS),
    "box": (lambda one: takes_text(one) or is_tickable(one) or is_drawn_box(one), FIELDS),
    "dropdown": (_one_of(*LISTS), DATED | BUTTONS),
    "slider": (_one_of("slider"), frozenset()),
    "number field": (_one_of("spinbutton"), TYPED),
    "control": (lambda one: one.role not in AREAS, frozenset()),
}


def shows_its_caption(element: Element) -> bool:
    """Whether it is a custom dropdown, which may show what it is for in place of a choice."""
    is_custom = element.role == "combobox" and not element.options
    return is_custom and "editable" not in element.states


def is_card(element: Element) -> bool:
    """Whether it is a thing to drag, with words of its own. A tag or a grip is narrower."""
    is_wide = element.box.width >= _NARROWEST_CARD
    return element.role == "draggable" and is_wide and any(map(str.isalnum, element.name))
