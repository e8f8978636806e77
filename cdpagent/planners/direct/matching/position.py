"""Choosing by place: "the third", "the top one", "in the last row", "below Billing"."""

from collections.abc import Sequence
from typing import TypeVar

from cdpagent.planners.direct.language import slots
from cdpagent.planners.direct.language.pattern import matches
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.matching import items
from cdpagent.planners.direct.matching.context import REPEATED, lineage, telling, text_of
from cdpagent.planners.direct.matching.description import Description
from cdpagent.planners.direct.matching.lexicon import ITEM_NOUNS, PART_NOUNS
from cdpagent.planners.direct.matching.words import Words, words
from cdpagent.view import Block, Element

Thing = TypeVar("Thing")

_COUNTED = "[the] ({place:ordinal} [{what}]|(top|very top) {what}|{what} number {number:number})"
_NUMBERED = "[the] {what:word} {number:number}"


def nth(things: Sequence[Thing], place: int) -> list[Thing]:
    """Counts from 1, or from the end if negative. Empty if there are too few."""
    return [things[place - 1 if place > 0 else place]] if 0 < abs(place) <= len(things) else []


def pick(elements: list[Element], description: Description) -> list[Element]:
    if description.side:
        return by_side(elements, description.side)
    assert description.place is not None
    if description.label == ("name",):  # a form's "first name" is no count of its fields
        return []
    if not description.label and not description.item and not description.context:
        elements = _as_counted(elements, description.place)
    return nth(elements, description.place)


def _as_counted(elements: list[Element], place: int) -> list[Element]:
    """People count what is in front of them, and links from where the content starts."""
    elements = [one for one in elements if items.is_in(one, "dialog")] or elements
    if all(one.role == "link" for one in elements):
        elements = [one for one in elements if not items.is_furniture(one)] or elements
        if place > 0:
            return elements[next((at for at, one in enumerate(elements) if one.in_view), 0) :]
    return elements


def by_side(elements: list[Element], side: str) -> list[Element]:
    if side == "middle":
        return [elements[len(elements) // 2]] if len(elements) % 2 else []
    sign = 1 if side in ("top", "left") else -1
    edge = {one: sign * (one.box.y if side in ("top", "bottom") else one.box.x) for one in elements}
    return [one for one in elements if edge[one] <= min(edge.values()) + 4]


def in_counted_part(rivals: list[Element], context: Phrase, root: Block) -> list[Element] | None:
    """Those in "the second row". None if the context counts nothing."""
    for found in (*matches(_COUNTED, context), *matches(_NUMBERED, context)):
        noun = words(found["what"].text)[-1:] if "what" in found else ("1",)
        if "number" in found:
            if noun not in (("row",), ("result",), ("line",)) and "number" not in context.words:
                continue
            place = slots.label_number(found["number"])
        else:
            place = slots.ordinal(found["place"]) if "place" in found else 1
        what = words(found["what"].text) if "what" in found else ()
        if "and" in what or len(telling(what)) > 1:
            continue
        if place and noun and (counted := _in_nth(rivals, place, noun[0], root)) is not None:
            return counted
    return None


def _in_nth(rivals: list[Element], place: int, noun: str, root: Block) -> list[Element] | None:
    if noun not in ITEM_NOUNS | PART_NOUNS | {"1"} and noun not in words(root.text):
        return None
    if noun == "result" and (results := items.main_series(root, noun)):
        inside = {one for item in nth(results, place) for one in item.elements}
        return [one for one in rivals if one in inside]
    kinds = (noun,) if noun in ("form", "table", "list", "group", "dialog") else REPEATED
    parts = {
        one: next((b for b in reversed(list(one.ancestors())) if _is_part(b, kinds, rivals)), None)
        for one in rivals[:200]
    }
    found = list(dict.fromkeys(part for part in parts.values() if part))
    if not found:
        return nth(rivals, place) if len(rivals) > 1 else None
    if kinds == REPEATED and len({part.parent for part in found}) == 1 and found[0].parent:
        found = items.items_in(found[0].parent)  # rows without the control count too
    return [one for one, part in parts.items() if part in nth(found, place)]


def _is_part(block: Block, kinds: tuple[str, ...], rivals: list[Element]) -> bool:
    """A wrapper around all the rivals is not one of the things being counted."""
    if block.kind not in kinds:
        return False
    ends = (rivals[0], rivals[-1])
    return len(rivals) == 1 or not all(block in one.ancestors() for one in ends)


def beside(rivals: list[Element], said: Words, relation: str, root: Block) -> list[Element]:
    """The rivals that follow, or precede, the place where the page says these words."""
    wanted = set(telling(said))
    leaves = [node for node in root.walk() if not isinstance(node, Block)]
    holding = [node for node in leaves if wanted and wanted <= set(words(text_of(node)))]
    anchors = [node for node in holding if set(telling(words(text_of(node)))) == wanted] or holding
    if len(anchors) != 1:
        return []
    anchor = anchors[0]
    if relation == "after" and any(block.kind == "heading" for _, block in lineage(anchor)):
        return []  # all that is under a heading is its context
    at = leaves.index(anchor)
    onward = leaves[at + 1 :] if relation == "after" else leaves[:at][::-1]
    among = set(rivals)
    nearest = next((node for node in onward if isinstance(node, Element) and node in among), None)
    home = items.item_around(anchor)
    if nearest is None or (home and anchor not in among and home not in nearest.ancestors()):
        return []
    return [nearest]
