"""Whether a control does its verb to the thing that was named: "cancel my order"."""

import re
from itertools import pairwise, takewhile

from cdpagent.core.view import Block, Element, View
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.vocabulary import CONTROL_VERBS
from cdpagent.planners.direct.matching import items
from cdpagent.planners.direct.matching.context import column_title, place_words, telling
from cdpagent.planners.direct.matching.description import Description
from cdpagent.planners.direct.matching.kinds import is_tickable
from cdpagent.planners.direct.matching.labels import PART
from cdpagent.planners.direct.matching.lexicon import (
    ATTRIBUTES,
    CATEGORY_NOUNS,
    FILLERS,
    HARMLESS_VERBS,
    ITEM_NOUNS,
    NOUN_VERBS,
    PART_NOUNS,
    PREPOSITIONS,
    SENTENCE_WORDS,
    WHOLES,
)
from cdpagent.planners.direct.matching.words import Words, essential, key, rewordings, words

_PARTICLES = frozenset(("in", "out", "up", "down", "on", "off"))
_UNDOING = frozenset(("remove", "delete", "cancel"))
_ENDING = _UNDOING | {"close", "trash"}


def fitting(
    scores: dict[Element, float], description: Description, view: View
) -> dict[Element, float]:
    context, label = description.context, description.label
    if context is None:
        return scores
    said = place_words(context)
    folder = folder_in(context, view)

    def fits(element: Element, score: float) -> bool:
        name, item = words(element.name), items.item_around(element)
        if is_destination(element) and len(name) == 1 and name != label:
            return False  # the Trash folder deletes nothing
        if score < PART - 0.05 and not telling(said) and {*said, *label}.isdisjoint(name):
            return not name
        if goes_elsewhere((*label, *said), name) or _turns_elsewhere((*label, *said), name):
            return False
        if item is None:
            return _fits_page(element, label, said, view)
        return _fits_item(name_or_hint(element), context, item) and folder in item.text.casefold()

    return {one: score for one, score in scores.items() if fits(one, score)}


def name_or_hint(element: Element) -> Words:
    """An icon with no name goes by what its picture is called."""
    return words(element.name or element.attributes.get("hint", ""))


def _fits_item(name: Words, context: Phrase, item: Block) -> bool:
    if _UNDOING.intersection(name[:1]) and names_attribute(context, item):
        return False
    thing = set(place_words(context)) - FILLERS - PART_NOUNS
    if thing and thing <= WHOLES:
        return thing <= set(words(item.text)) and not is_only_mentioned(context, name, item)
    return not is_only_mentioned(context, name, item)


def _fits_page(element: Element, label: Words, said: Words, view: View) -> bool:
    name, thing = words(element.name), set(said) - FILLERS - PART_NOUNS
    own = _own_object(name, label)
    if own - ITEM_NOUNS and not said[1:] and not thing and name[0] in _UNDOING:
        return False  # "delete that" does not say "Delete account"
    if own and thing and not any(own & set(one) for one in (said, *rewordings(said))):
        # "Cancel subscription" has an object, and it is not the one that was named.
        return said[0] != "my" and own <= ITEM_NOUNS
    if name == ("cancel",) and thing:  # as a rule it only leaves a form or a dialog
        leaves = items.is_in(element, "form") or items.is_in(element, "dialog")
        return not leaves and thing <= set(words(view.root.text))
    return True


def does(element: Element, said: Words) -> bool:
    """Whether a label that holds the verb is that command: "Can I cancel?" cancels nothing."""
    verb, own = said[:1], words(element.name)
    if key(own) == key(said):
        return True
    if _turns_elsewhere(said, own):
        return False
    if is_headline(element):
        return False  # "Remove old tiles fast" is something to read
    if is_tickable(element) and len(telling(own)) > 1 and own[:1] == verb:
        return not (set(said[1:]) - FILLERS).isdisjoint(own)  # "pay" is not "Pay on delivery"
    if said == verb and _UNDOING.issuperset(verb) and _own_object(own, verb):
        return items.is_in(element, "dialog") or items.item_around(element) is not None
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


def goes_elsewhere(said: Words, name: Words) -> bool:
    """ "Add to queue" adds nothing to a playlist."""
    if name[1:2] != ("to",) or name[0] not in ("add", "save", "move") or "to" not in said[1:]:
        return False
    place = set(essential(name[2:])[:1])
    return not any(place & set(way) for way in (said, *rewordings(said), (key(said[-2:]),)))


def runs_another_way(said: Words, name: Words) -> bool:
    """ "Transfer from savings" is not "Transfer to savings", nor "Move to inbox" a way to bin."""
    if name[:1] == said[:1] and goes_elsewhere(said, name):
        return True
    steps = set(pairwise(essential(said)))
    return any(
        ({"to": "from", "from": "to"}.get(way), place) in steps and (way, place) not in steps
        for way, place in pairwise(essential(name))
    )


def _turns_elsewhere(said: Words, name: Words) -> bool:
    """ "Sign in" is not "Sign up", whatever else was said."""
    if name[:1] != said[:1] or _PARTICLES.isdisjoint(name[1:2]):
        return False
    return not any(name[1] in way for way in (said, *rewordings(said)) if way[0] == name[0])


def is_only_mentioned(thing: Phrase, name: Words, item: Block) -> bool:
    """To add peas is not to add the dish that comes with them."""
    said = words(thing.without_first(("the", "my", "some", "a")).text)
    if len(said) != 1 or not telling(said):
        return False
    if _ENDING.intersection(name[:1]) and thing.first in ("the", "my") and thing.text[1:].islower():
        return _is_only_a_topic(said[0], item)
    if name[:1] not in (("add",), ("buy",), ("order",)):
        return False
    title = words(" ".join((items.title_of(item), *(one.name for one in item.elements))))
    return said[0].isalpha() and said[0] in words(item.text) and said[0] not in title


def _is_only_a_topic(noun: str, item: Block) -> bool:
    """ "Typo in footer" is not the footer, and "Projects page is slow" is not the project."""
    title = words(items.title_of(item))
    if noun not in title or words(item.text).count(noun) > 1:
        return False
    is_sentence = not SENTENCE_WORDS.isdisjoint(title)
    head = tuple(takewhile(lambda word: word not in PREPOSITIONS, title))
    is_a_sort = noun in WHOLES or noun == "password" or (noun in CATEGORY_NOUNS and len(head) > 2)
    is_modifier = is_a_sort and (noun,) != head[-1:]
    return is_sentence or noun not in head or (is_modifier and all(map(str.isalpha, head)))


def names_attribute(thing: Phrase, item: Block) -> bool:
    """ "Ann's role" is a column of her row, and to remove it is not to remove her."""
    if thing.last not in ATTRIBUTES or not re.search(r"['’]s\b", thing.text):
        return False
    titles = (words(column_title(cell, item)) for cell in item.children if item.kind == "row")
    return (thing.last,) in titles


def is_headline(element: Element) -> bool:
    """The link that opens a post or a product, as opposed to an entry of a menu."""
    item = items.item_around(element)
    is_long = element.role in ("link", "clickable") and len(words(element.name)) > 2
    if not is_long or item is None:
        return False
    return (item.text != element.name or len(item.elements) > 1) and is_title(element)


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
