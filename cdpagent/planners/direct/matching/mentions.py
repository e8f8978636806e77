"""Whether some words are what an item is called, or only come up in it."""

from itertools import takewhile

from cdpagent.core.view import Block, Element
from cdpagent.planners.direct.language.phrase import Phrase, word_set
from cdpagent.planners.direct.matching import items
from cdpagent.planners.direct.matching.context import place_words, telling, text_of
from cdpagent.planners.direct.matching.lexicon import (
    CATEGORY_NOUNS,
    FILLERS,
    ITEM_NOUNS,
    PREPOSITIONS,
    SENTENCE_WORDS,
)
from cdpagent.planners.direct.matching.words import Words, sound, words

# On the wrong item, these cost more than a question does.
_WEIGHTY = word_set("""
    approve archive ban bin block cancel clear close deactivate decline delete deny discard
    disconnect dismiss empty end erase exit leave merge pay publish refund refuse reject remove
    report reset resolve restart revert revoke send stop suspend trash unfollow unfriend uninstall
    unsubscribe withdraw
""")
_SPEAKS_OF_AN_ITEM = ITEM_NOUNS | CATEGORY_NOUNS | {"about", "mention", "mentioning", "saying"}


def in_passing(verb: Words, thing: Phrase, element: Element) -> bool:
    """ "Close Safari" may not mean "Login fails on Safari". "Close the Safari ticket" does."""
    item, said = items.item_around(element), place_words(thing)
    if item is None or _WEIGHTY.isdisjoint(verb[:1]):
        return False
    if not _SPEAKS_OF_AN_ITEM.isdisjoint(said) or {"one", "ones", "from", "by"} & set(thing.words):
        return False
    if not all(map(str.isalpha, said)):
        return False  # a number or a code is as good as a name
    heard = {sound(word) for word in telling(said) if word not in words(element.name)}
    leaves = (node for node in item.walk() if not isinstance(node, Block))
    lines = [words(text_of(node)) for node in leaves]
    holding = [line for line in lines if heard and heard <= set(map(sound, line))]
    return bool(holding) and not any(_names(heard, line) for line in holding)


def _names(heard: set[str], line: Words) -> bool:
    """They are half of the line, or the noun that it turns on: the filter in "Filter for tea"."""
    head = _weighed(line[:1] + tuple(takewhile(lambda word: word not in PREPOSITIONS, line[1:])))
    if line[0] in PREPOSITIONS:
        head = _weighed(line)  # "from Ann Lee"
    if heard.isdisjoint(head):
        return not head
    nouns = head[-1:] + (_weighed(line[: line.index("of")])[-1:] if "of" in line else [])
    is_main_noun = not heard.isdisjoint(nouns) and SENTENCE_WORDS.isdisjoint(line)
    return is_main_noun or 2 * len(heard) >= len(_weighed(line))


def _weighed(line: Words) -> list[str]:
    """Without small words, sizes and units."""
    return [sound(word) for word in line if word.isalpha() and word[1:] and word not in FILLERS]
