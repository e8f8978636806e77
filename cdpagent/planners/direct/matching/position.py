"""Choosing by place: "the third", "the top one", "in the last row", "below Billing"."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from cdpagent.core.view import Block, Element
from cdpagent.planners.direct.language import slots
from cdpagent.planners.direct.language.pattern import before, matches
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.matching import items, moments
from cdpagent.planners.direct.matching.context import REPEATED, lineage, telling, text_of
from cdpagent.planners.direct.matching.description import Description
from cdpagent.planners.direct.matching.lexicon import ITEM_NOUNS, PART_NOUNS
from cdpagent.planners.direct.matching.words import Words, rewordings, words

Thing = TypeVar("Thing")

_COUNTED = "[the] ({place:ordinal} [{what}]|(top|very top) {what}|{what} number {number:number})"
_LINKS = frozenset(("from", "by", "in", "of", "for", "about", "with", "on", "under", "to", "that"))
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


@dataclass(frozen=True, slots=True)
class Count:
    """ "The second paid invoice from Ann": a place among those that fit every qualifier."""

    place: int
    noun: str
    qualifiers: tuple[Phrase, ...] = ()


def count_in(context: Phrase, root: Block) -> Count | None:
    """None if the words count nothing."""
    if moments.as_said(context[:4].text) != context[:4].text and "of" in context[:4].words:
        return None  # "the first of March"
    from_end = before("from the (bottom|end)", context)
    context = from_end or before("from the (top|start)", context) or context
    readings = (*matches(_COUNTED, context), *matches(_NUMBERED, context))
    # The longest ordinal is the one meant: "second to last" is not "second".
    for found in sorted(readings, key=lambda one: -len(one.get("place", Phrase()))):
        what = found.get("what", Phrase())
        cut = next((at for at, word in enumerate(what.words) if word in _LINKS), len(what))
        head, tail = what[:cut], what[cut:]
        noun = words(head.text)[-1:] or ("1",)
        if "number" in found:
            if noun not in (("row",), ("result",), ("line",)) and "number" not in context.words:
                continue
            place = slots.label_number(found["number"])
            if re.search(rf"(#|\b{noun[0]} (no\.? |number )?){place}\b", root.text, re.IGNORECASE):
                return None  # the page gives it that number
        else:
            place = slots.ordinal(found["place"]) if "place" in found else 1
        kind = Phrase() if head[:-1].said in ("search", "list") else head[:-1]
        qualifiers = tuple(one for one in (kind, tail) if telling(words(one.text)))
        if not place or "and" in what.words:
            continue
        if qualifiers and "place" in found:
            as_name = " ".join(words((found["place"] + what[:1]).text))
            if kind and f" {as_name} " in f" {' '.join(words(root.text))} ":
                return None  # "the first class ticket"
        if noun[0].isdigit() and head.last != "one" and head:
            return None  # "the last two" is not one thing
        if kind and slots.number(kind[:1]) is not None and head.last.endswith("s"):
            return None
        return Count(-place if from_end else place, noun[0], qualifiers)
    return None


def in_counted_part(
    rivals: list[Element],
    count: Count,
    root: Block,
    narrow: Callable[[list[Element], Phrase], list[Element]],
) -> list[Element] | None:
    """Those in "the second row". It picks out what fits the qualifiers, and then counts."""
    if not count.qualifiers and count.noun in ITEM_NOUNS | PART_NOUNS | {"1"}:
        return _in_nth(rivals, count.place, count.noun, root)
    homes = {one: items.item_around(one) or one for one in rivals}
    parents = {home.parent for home in homes.values() if isinstance(home, Block)}
    run = [
        item for block in items.blocks(root) if block in parents for item in items.items_in(block)
    ]
    # An item that lacks the control is counted all the same.
    taken = set(homes.values())
    homes |= {item.elements[-1]: item for item in run if item not in taken and item.elements}
    fitting = list(homes)
    if not count.qualifiers:
        fitting = [one for one in fitting if count.noun in words(text_of(homes[one]))]
        if len(fitting) * 2 <= len(homes):  # most lists never say what they are lists of
            return _in_nth(rivals, count.place, count.noun, root)
    for qualifier in count.qualifiers:
        fitting = narrow(fitting, qualifier) if fitting else []
    kept = {homes[one] for one in fitting}
    chosen = nth([node for node in root.walk() if node in kept], count.place)
    return [one for one in rivals if homes[one] in chosen and one in fitting]


def _in_nth(rivals: list[Element], place: int, noun: str, root: Block) -> list[Element] | None:
    names = {noun, *(other[-1] for other in rewordings((noun,)))}
    if noun not in ITEM_NOUNS | PART_NOUNS | {"1"} and names.isdisjoint(words(root.text)):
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


def question(context: Phrase, root: Block) -> Block | None:
    """The group of choices that "question 2" is: by the number it shows, or else by counting."""
    for found in matches(
        "[the] ({place:ordinal} question|question [number] {number:label})", context
    ):
        groups = [one for one in items.blocks(root) if one.kind == "group" and one.elements]
        if "place" in found:
            return next(iter(nth(groups, slots.ordinal(found["place"]) or 0)), None)
        number = slots.label_number(found["number"]) or 0
        shown = [one for one in groups if str(number) in words(one.name)[:2]]
        return next(iter(shown or nth(groups, number)), None)
    return None


def next_to(context: Phrase, root: Block) -> Block | None:
    """The item that "the row after March" is."""
    for found in matches("[the] {noun:word} (after|below|before|above) {anchor}", context):
        if not ITEM_NOUNS.issuperset(words(found["noun"].text)):
            continue
        anchors = items.mentioning(root, telling(words(found["anchor"].text)))
        run = items.items_in(anchors[0].parent) if len(anchors) == 1 and anchors[0].parent else []
        if run and anchors[0] in run:
            onward = context[: -len(found["anchor"])].last in ("after", "below")
            return next(iter(nth(run, run.index(anchors[0]) + 2 * onward)), None)
    return None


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
