"""Whether a control does its verb to the thing that was named: "cancel my order"."""

from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.vocabulary import CONTROL_VERBS
from cdpagent.planners.direct.matching import items
from cdpagent.planners.direct.matching.context import place_words, telling
from cdpagent.planners.direct.matching.description import Description
from cdpagent.planners.direct.matching.labels import PART
from cdpagent.planners.direct.matching.lexicon import (
    FILLERS,
    HARMLESS_VERBS,
    ITEM_NOUNS,
    NOUN_VERBS,
    PART_NOUNS,
    WHOLES,
)
from cdpagent.planners.direct.matching.words import Words, essential, rewordings, words
from cdpagent.view import Element, View


def fitting(
    scores: dict[Element, float], description: Description, view: View
) -> dict[Element, float]:
    if description.context is None:
        return scores
    said = place_words(description.context)
    thing = set(said) - FILLERS - PART_NOUNS
    folder = folder_in(description.context, view)

    def fits(element: Element, score: float) -> bool:
        name, item = words(element.name), items.item_around(element)
        if is_destination(element) and len(name) == 1 and name != description.label:
            return False  # the Trash folder deletes nothing
        if (
            score < PART - 0.05
            and not telling(said)
            and {*said, *description.label}.isdisjoint(name)
        ):
            return not name
        if score < PART + 0.05 and len(name) > 3 and is_title(element):
            return False  # "Remove old tiles fast" is something to read
        if item is not None:
            if thing and thing <= WHOLES:
                return thing <= set(words(item.text))
            return folder in item.text.casefold()
        own = _own_object(name, description.label)
        if own and thing and not any(own & set(one) for one in (said, *rewordings(said))):
            # "Cancel subscription" has an object, and it is not the one that was named.
            return said[0] != "my" and own <= ITEM_NOUNS
        if name == ("cancel",) and thing:  # as a rule it only leaves a form or a dialog
            leaves = items.is_in(element, "form") or items.is_in(element, "dialog")
            return not leaves and thing <= set(words(view.root.text))
        return True

    return {one: score for one, score in scores.items() if fits(one, score)}


def does(element: Element, verb: Words) -> bool:
    """Whether a label that holds the verb is a command: "Can I cancel?" cancels nothing."""
    names = (element.name, element.attributes.get("hint", ""), element.attributes.get("title", ""))
    ways = {word for way in (verb, *rewordings(verb)) for word in way[:1]}
    name = words(next(filter(None, names), ""))
    if name and name[0] not in ways and ways.intersection(name[1:]):
        return len(name) <= 3 or name[0] in CONTROL_VERBS | {"yes", "no", "i"}
    return not element.name.endswith("?")


def only_shows(element: Element, said: Phrase) -> bool:
    """False of "Lock front door", for one who said to open the front door."""
    verb = Phrase.of(element.name).first
    leading = NOUN_VERBS if element.role != "button" else {"continue", "start", "play", "watch"}
    if verb not in CONTROL_VERBS - HARMLESS_VERBS or verb in leading or verb in said.words:
        return True
    if any(way[:1] == (verb,) for way in rewordings(essential(words(said.text))[:3])):
        return verb not in words(said.text)  # "the replies" are not Reply
    return is_title(element) or bool(element.states & {"expanded", "collapsed"})


def is_title(element: Element) -> bool:
    item = items.item_around(element)
    return item is not None and items.main_control(item) is element


def folder_in(thing: Phrase, view: View) -> str:
    """ "The drafts" are a folder, if there is one, and not the item that says "draft"."""
    said = set(place_words(thing)) - FILLERS - PART_NOUNS
    is_folder = thing.last.endswith("s") and any(
        is_destination(one) and set(words(one.name)) == said for one in view.elements
    )
    return thing.last if is_folder else ""


def _own_object(name: Words, label: Words) -> set[str]:
    rest = essential(name)[len(label) :] if name[: len(label)] == label else ()
    if not rest or rest[0] in ("to", "for", "as", "with", "now", "up", "out", "in", "and"):
        return set()
    return {word for word in rest if word.isalpha()} - FILLERS - PART_NOUNS


def is_destination(element: Element) -> bool:
    return element.role == "link" and items.is_in(element, "navigation")
