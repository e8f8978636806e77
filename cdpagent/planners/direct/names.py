"""What an element may be called besides its label, whatever stands around it."""

import re
from collections.abc import Iterator
from itertools import takewhile

from cdpagent.core.view import Element, Text
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import Words, identifier_words, words
from cdpagent.planners.direct import roles

Name = tuple[Words, float]
"""With its cost in the ranking. A label costs nothing."""

_COUNTED = re.compile(r"(\D+s|\D+(?= \())\s*\(?\d[\d,.]*[k+]?\)?")  # "Issues 4", "Inbox (12)"
_FILE = re.compile(r"(.*\w)\.[a-z]{2,4}")
_ALSO_CALLED = ("shows", "title", "lead")


def shorter_names(label: str) -> Iterator[Name]:
    """Without a count or a file's ending."""
    if counted := _COUNTED.fullmatch(label):
        yield words(counted[1]), 0.0
    if file := _FILE.fullmatch(label):
        yield words(file[1]), 0.2


def other_names(element: Element) -> Iterator[Name]:
    attributes = element.attributes
    yield from ((words(attributes[key]), 0.1) for key in _ALSO_CALLED if key in attributes)
    if element.role == "link" and (order := _instruction(element)):
        yield words(order), 0.3
    label = words(element.name) if element.role == "button" else ()
    if vocabulary.MENUS.intersection(label) and is_a_menus_name(label):
        yield from (((word,), 0.4) for word in vocabulary.A_MENU)
    if not vocabulary.SIGNING_OUT.isdisjoint(map(words, attributes.get("holds", "").splitlines())):
        yield from ((name, 0.2) for name in vocabulary.THE_USERS_MENU)
    if "hint" in attributes and not re.search(r"\w\w", element.name):
        hint = attributes["hint"]
        yield from ((words(one), 0.15) for one in (*hint.split(), hint))
    yield from ((words(one), 0.5) for one in _looks(attributes.get("icon", "")))
    if roles.is_field(element) or element.role == "file":
        yield from ((words(attributes.get(key, "")), 0.2) for key in ("placeholder", "caption"))
        yield from ((identifier_words(attributes.get(key, "")), 0.4) for key in ("name", "id"))
        sort = "searchbox" if roles.is_search_box(element) else attributes.get("type", "")
        yield words(vocabulary.ROLE_NAMES.get(sort, "")), 0.3
    if roles.shows_its_caption(element):
        yield words(element.value or ""), 0.15


def _looks(icon: str) -> frozenset[str]:
    """What a named button draws. Its other classes are no names for it."""
    return vocabulary.PICTURES.intersection(icon.split())


def is_a_menus_name(label: Words) -> bool:
    """As "More options for Rota" and "Open the context menu" are."""
    name = {*takewhile(lambda word: word != vocabulary.FOR, label)}
    name -= vocabulary.ARTICLES | vocabulary.SOFT
    return not vocabulary.MENU_NAMES.isdisjoint(name) and len(name) < 3


def is_named_by_hint(element: Element) -> bool:
    hint = element.attributes.get("hint", "")
    return hint in vocabulary.VERBS and not re.search(r"\w", element.name)


def _instruction(link: Element) -> str:
    """The order that a sentence gives just before its only link: "Create the page" Rota."""
    line = link.parent.children if link.parent and link.parent.kind == "line" else []
    if len(line) not in (2, 3) or line[1] is not link or not isinstance(line[0], Text):
        return ""
    text = line[0].text
    return text if len(text) < 40 and vocabulary.LABEL_VERBS & {*words(text)[:1]} else ""
