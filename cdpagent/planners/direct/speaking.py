"""How controls and lists are put into sentences."""

import re
import textwrap
from collections.abc import Sequence

from cdpagent.core.view import Element

_NOUNS = {
    "textbox": "text field",
    "searchbox": "search box",
    "combobox": "dropdown",
    "listbox": "list",
    "radio": "radio button",
    "spinbutton": "number field",
    "clickable": "control",
    "draggable": "item",
    "scrollable": "list",
    "menuitem": "menu item",
    "datetime-local": "date",
    "file": "file button",
}
_DONE = {
    "Clicking": "Clicked",
    "Typing": "Typed",
    "Searching": "Searched",
    "Clearing": "Cleared",
    "Copying": "Copied",
    "Cutting": "Cut",
    "Pasting": "Pasted",
    "Selecting": "Selected",
    "Undoing": "Undone",
    "Redoing": "Redone",
    "Moving": "Moved",
}
_MECHANICS = re.compile(r'(?:Clicked|Typed|Pressed|Cleared) (?:"[^"]*"|[^"])*?\.(?= |$)')


def outcome(doing: str, detail: str) -> str:
    """A step's result for the ear: what was done in the user's terms, then what came of it."""
    verb, _, rest = doing.partition(" ")
    if verb not in _DONE or not (mechanics := _MECHANICS.match(detail)):
        return detail
    news = detail[mechanics.end() :]
    if verb == "Searching":
        rest = rest.replace("“", "").replace("”", "")
        news = "" if news.startswith(" Now on") else news
    done = f"{_DONE[verb]} {rest}".strip()
    return f"{done}{'' if done[-1] in '.?!…' else '.'}{news}"


def brief(text: str, width: int = 60) -> str:
    short = textwrap.shorten(text, width, placeholder="…")
    return short if short != "…" else text[: width - 1] + "…"


def called(element: Element) -> str:
    name = element.name.rstrip(" :*") or element.attributes.get("hint", "")
    return brief(name) or f"the {_NOUNS.get(element.role, element.role)}"


def series(names: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(names[:-1])} {joint} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
