"""Whether a control does its verb to the thing that was named: "cancel my order"."""

from cdpagent.planners.direct.matching import items
from cdpagent.planners.direct.matching.context import place_words, telling
from cdpagent.planners.direct.matching.description import Description
from cdpagent.planners.direct.matching.labels import PART
from cdpagent.planners.direct.matching.lexicon import FILLERS, ITEM_NOUNS, PART_NOUNS
from cdpagent.planners.direct.matching.words import Words, essential, rewordings, words
from cdpagent.view import Element, View


def fitting(
    scores: dict[Element, float], description: Description, view: View
) -> dict[Element, float]:
    if description.context is None:
        return scores
    said = place_words(description.context)
    thing = set(said) - FILLERS - PART_NOUNS
    plural = description.context.last if description.context.last.endswith("s") else ""
    is_folder = bool(plural) and any(
        _is_destination(one) and set(words(one.name)) == thing for one in view.elements
    )

    def fits(element: Element, score: float) -> bool:
        name, item = words(element.name), items.item_around(element)
        if _is_destination(element) and len(name) == 1 and name != description.label:
            return False  # the Trash folder deletes nothing
        if (
            score < PART - 0.05
            and not telling(said)
            and {*said, *description.label}.isdisjoint(name)
        ):
            return not name
        if item is not None:
            return not is_folder or plural in item.text.casefold()
        own = _own_object(name, description.label)
        if own and thing and not any(own & set(one) for one in (said, *rewordings(said))):
            # "Cancel subscription" has an object, and it is not the one that was named.
            return said[0] != "my" and bool(telling(said) or own & ITEM_NOUNS)
        if name == ("cancel",) and thing:  # as a rule it only leaves a form or a dialog
            leaves = items.is_in(element, "form") or items.is_in(element, "dialog")
            return not leaves and thing <= set(words(view.root.text))
        return True

    return {one: score for one, score in scores.items() if fits(one, score)}


def _own_object(name: Words, label: Words) -> set[str]:
    rest = essential(name)[len(label) :] if name[: len(label)] == label else ()
    if not rest or rest[0] in ("to", "for", "as", "with", "now", "up", "out", "in", "and"):
        return set()
    return {word for word in rest if word.isalpha()} - FILLERS - PART_NOUNS


def _is_destination(element: Element) -> bool:
    return element.role == "link" and items.is_in(element, "navigation")
