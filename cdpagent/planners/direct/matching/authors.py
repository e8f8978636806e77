"""Whose an item is. A name in its byline makes it theirs; one in its prose is only a mention."""

import re
from enum import IntEnum

from cdpagent.core.view import Block, Element, Text
from cdpagent.planners.direct.language.pattern import after
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.matching import items
from cdpagent.planners.direct.matching.context import telling, text_of
from cdpagent.planners.direct.matching.lexicon import ITEM_NOUNS
from cdpagent.planners.direct.matching.words import Words, words

_POSSESSIVE = re.compile(r"(\w+)['’]s\b")


class Standing(IntEnum):
    MENTIONED = 0
    UNKNOWN = 1
    BYLINE = 2
    LEADING = 3  # the item starts with the name


def owner_in(context: Phrase, relation: str) -> Words:
    """The name in "Maria's post", "marias post" or "the post by Maria", if there is one."""
    if found := _POSSESSIVE.search(context.text):
        return words(found[1])
    if len(context) == 2 and context.first.endswith("s") and context.last in ITEM_NOUNS:
        return telling(words(context.first))
    named = after("[{_}] (from|by)", context) or (context if relation == "by" else Phrase())
    return telling(words(named.text))


def standing(item: Block | None, name: Words) -> Standing:
    if item is None or not name:
        return Standing.UNKNOWN
    lines = [
        text_of(node)
        for node in item.walk()
        if isinstance(node, Text) or (isinstance(node, Element) and node.role in _TITLES)
    ]
    lines = [line for line in lines if any(map(str.isalpha, line))]
    found = [
        _standing_in(line, name, is_first=at == 0)
        for at, line in enumerate(lines)
        if set(name) <= set(words(line))
    ]
    return max(found, default=Standing.UNKNOWN)


_TITLES = ("link", "clickable", "option")


def _standing_in(line: str, name: Words, *, is_first: bool) -> Standing:
    shown = words(line)
    at = min(map(shown.index, name))
    if is_first and at < 2:
        return Standing.LEADING
    if any(words(owner) == name[-1:] for owner in _POSSESSIVE.findall(line)):
        return Standing.MENTIONED
    is_credit = at == 0 or shown[at - 1] in ("by", "from") or len(shown) <= len(name) + 2
    return Standing.BYLINE if is_credit else Standing.MENTIONED


def theirs(found: list[Element], name: Words) -> tuple[list[Element], Standing]:
    """Those with the best claim. None if the name's own item is one that lacks the control."""
    homes = {one: items.item_around(one) for one in found}
    claims = {one: standing(home, name) for one, home in homes.items()}
    best = max(claims.values(), default=Standing.UNKNOWN)
    if best is Standing.MENTIONED and is_of_another(found, name):
        return [], best
    return [one for one in found if claims[one] is best], best


def is_of_another(found: list[Element], name: Words) -> bool:
    """Whether these only mention the name, beside an item that is headed by it."""
    homes = {items.item_around(one) for one in found}
    if any(standing(home, name) is not Standing.MENTIONED for home in homes):
        return False
    lists = {home.parent for home in homes if home and home.parent}
    others = (item for block in lists for item in items.items_in(block))
    return any(standing(item, name) is Standing.LEADING for item in others)
