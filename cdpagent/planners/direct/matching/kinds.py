"""The nouns for kinds of control, and which controls each action can use."""

from collections.abc import Callable
from dataclasses import dataclass

from cdpagent.core.view import Element

Test = Callable[[Element], bool]

TICKED = frozenset(("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"))
DATED = frozenset(("date", "time", "datetime-local", "month", "week"))
LISTS = frozenset(("combobox", "listbox"))
TYPED = frozenset(("textbox", "searchbox", "spinbutton"))
PRESSED = frozenset(("button", "link", "clickable", "tab", "menuitem", "option", "treeitem"))
FIELDS = TYPED | DATED | LISTS | {"slider", "color"}


def is_clickable(element: Element) -> bool:
    return element.role != "scrollable"


def is_tickable(element: Element) -> bool:
    return element.role in TICKED


def is_field(element: Element) -> bool:
    return element.role in FIELDS


def takes_text(element: Element) -> bool:
    return element.role in TYPED or "editable" in element.states


def is_search_box(element: Element) -> bool:
    if element.role == "searchbox":
        return True
    if "editable" not in element.states or "secret" in element.states:
        return False
    attributes = element.attributes
    described = (element.name, *(attributes.get(key, "") for key in ("placeholder", "name", "id")))
    return (
        "search" in " ".join(described).casefold().replace("research", "")
        or attributes.get("name") in ("q", "query")
        or any(block.kind == "search" for block in element.ancestors())
    )


@dataclass(frozen=True, slots=True)
class Kind:
    """Controls that pass `strictly` are of this kind; those of `loosely` may look like it."""

    strictly: Test
    loosely: frozenset[str] = frozenset()


def _roles(*roles: str) -> Test:
    return lambda element: element.role in roles


_KINDS = {
    "button": Kind(_roles("button"), PRESSED | TICKED | {"file", "combobox"}),
    "link|hyperlink": Kind(_roles("link"), PRESSED),
    "icon|symbol|image|picture|logo|arrow": Kind(_roles("button", "link", "clickable"), PRESSED),
    "tab": Kind(_roles("tab"), PRESSED),
    "checkbox|check box|tick box|tickbox": Kind(_roles("checkbox", "menuitemcheckbox"), TICKED),
    "radio|radio button|radio option|radio box": Kind(_roles("radio", "menuitemradio"), TICKED),
    "switch|toggle|toggle switch|setting": Kind(_roles("switch"), TICKED | {"button"}),
    "option|choice": Kind(_roles("option", "radio", "checkbox"), PRESSED | TICKED),
    "suggestion": Kind(_roles("option"), PRESSED),
    "menu item|menu option|menu entry": Kind(_roles("menuitem"), PRESSED | TICKED),
    "menu": Kind(
        lambda element: element.role == "combobox" or "popup" in element.states, PRESSED | LISTS
    ),
    "section|panel|accordion|folder|header|heading": Kind(
        lambda element: bool(element.states & {"expanded", "collapsed"}), PRESSED
    ),
    "textbox|text box|text field|textfield|text input|input box|input field|text entry": Kind(
        takes_text, DATED
    ),
    "textarea|text area|editor": Kind(lambda element: "multiline" in element.states, TYPED),
    "field|input|form field|blank": Kind(lambda e: is_field(e) and e.role != "slider", FIELDS),
    "box": Kind(lambda element: takes_text(element) or is_tickable(element), FIELDS),
    "search box|search bar|search field|search input|searchbox|searchbar": Kind(is_search_box),
    "dropdown|drop down|list|select|selector|picker|combo box|combobox|listbox|list box"
    "|dropdown menu|drop down menu|dropdown list|drop down list|select box|scroll list": Kind(
        _roles(*LISTS), DATED | {"button"}
    ),
    "slider|range|slide bar": Kind(_roles("slider")),
    "spinner|stepper|number field|number box": Kind(_roles("spinbutton"), TYPED),
    "date|date field|date picker|datepicker|calendar": Kind(_roles("date", "datetime-local")),
    "time|time field|time picker": Kind(_roles("time")),
    "color|colour|color picker|colour picker": Kind(_roles("color")),
    "player|video player|audio player": Kind(_roles("video", "audio")),
    "1|element|control|widget|thing|word|text": Kind(is_clickable),
}
KINDS = {tuple(noun.split()): kind for nouns, kind in _KINDS.items() for noun in nouns.split("|")}
