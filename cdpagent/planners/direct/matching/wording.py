"""Which of the user's words are a control's label, in another order or form."""

from dataclasses import dataclass
from itertools import pairwise

from cdpagent.core.view import Element
from cdpagent.planners.direct.language.phrase import word_set
from cdpagent.planners.direct.language.vocabulary import CONTROL_VERBS
from cdpagent.planners.direct.matching import deeds
from cdpagent.planners.direct.matching.context import telling
from cdpagent.planners.direct.matching.kinds import is_field, is_tickable
from cdpagent.planners.direct.matching.labels import is_sweeping
from cdpagent.planners.direct.matching.lexicon import (
    FILLERS,
    HARMLESS_VERBS,
    NEGATING,
    REVERSING,
)
from cdpagent.planners.direct.matching.thesaurus import NEAR_SYNONYMS
from cdpagent.planners.direct.matching.words import Words, rewordings, sound, stem, words

# Verbs that leave the meaning to the rest: "mark it as helpful", "Add to queue".
_LIGHT = word_set("mark make do use add give set get move yes")
_MAKING = word_set("add create new make start")
_PARTICLES = word_set("in out up down on off")
_PHRASAL = word_set("sign log check opt zoom clock turn")
_UNSPOKEN = word_set("now new as yes please more people")


@dataclass(frozen=True, slots=True)
class Overlap:
    used: frozenset[str]  # the user's words that the label accounts for
    unsaid: frozenset[str]  # the label's words that the user left out
    doubtful: bool = False


class Said:
    """The user's words, in each way they might be put. `as_deed`, the first is a verb."""

    def __init__(self, said: Words, *, as_deed: bool) -> None:
        self.as_deed = as_deed
        self._said = said
        joined = [(*said[:at], a + b, *said[at + 2 :]) for at, (a, b) in enumerate(pairwise(said))]
        self._ways = [said, *rewordings(said), *joined] if said else []
        self._near = [
            (*said[:at], other, *said[at + 1 :])
            for at, word in enumerate(said)
            for group in NEAR_SYNONYMS
            if word in group
            for other in group
            if other != word
        ]

    def overlap(self, element: Element) -> Overlap | None:
        """None unless the label could be what was meant."""
        labels = (
            element.name,
            *map(element.attributes.get, ("hint", "placeholder", "title", "shows")),
        )
        found = []
        for name in dict.fromkeys(words(label) for label in labels if label):
            found += [self._overlap(way, name, element) for way in self._ways if name]
            if len(set(name) - FILLERS) > 1 and "from" not in self._said:
                near = (self._overlap(way, name, element) for way in self._near)
                found += [one for one in near if one and len(one.used) > 1 and not one.unsaid]
        return max(
            filter(None, found),
            key=lambda one: (not one.doubtful, len(one.used), -len(one.unsaid)),
            default=None,
        )

    def _overlap(self, way: Words, name: Words, element: Element) -> Overlap | None:
        shared = {word: own for word in way if (own := _counterparts(word, name))}
        if FILLERS.issuperset(shared) or not set(way) - set(self._said) <= shared.keys():
            return None
        covered = {word for own in shared.values() for word in own}
        left_out = set(name) - covered
        if _contradicts(way, name, left_out):
            return None
        used = (set(self._said) - set(way)) | (shared.keys() - FILLERS)
        unsaid = {word for word in telling(name) if word in left_out and word.isalpha()} - _UNSPOKEN
        is_pressed = not is_field(element) and not is_tickable(element)
        # "Following" is not for one who says "follow": pressing it would undo that.
        is_said = name[0] in way or sound(name[0]) in map(sound, way)
        if is_pressed and not is_said and name[0] in covered and _is_verb(name[0]):
            return None
        if self.as_deed:
            if not _does(way, name, unsaid) or not deeds.does(element, way):
                return None
            used.add(self._said[0])
            unsaid -= {name[0]}
            return Overlap(frozenset(used), frozenset(unsaid))
        acts = is_pressed and name[0] in left_out & (CONTROL_VERBS - HARMLESS_VERBS)
        doubtful = (acts or bool(left_out & REVERSING)) and not deeds.is_title(element)
        is_far = len(unsaid) > 2 and FILLERS.issuperset(set(way) & set(name))
        is_faint = is_far and not any(stem(word) in map(stem, name) for word in used)
        return Overlap(frozenset(used), frozenset(unsaid - HARMLESS_VERBS), doubtful or is_faint)


def _counterparts(word: str, name: Words) -> Words:
    if word in name:
        return (word,)
    if not word.isalpha() or word in FILLERS:
        return ()
    for own in name:
        if sound(own) == sound(word) or (own[:4] == word[:4] and stem(own) == stem(word)):
            return (own,)
    return next((pair for pair in pairwise(name) if "".join(pair) == word), ())


def _is_verb(word: str) -> bool:
    return not CONTROL_VERBS.isdisjoint((word, stem(word), f"{stem(word)}e")) or word == "complete"


def _contradicts(way: Words, name: Words, left_out: set[str]) -> bool:
    negating = NEGATING - {"non"} if name[0] in ("reject", "decline") else NEGATING
    if left_out & negating or is_sweeping(name, way) or set(way) & NEGATING - set(name) - {"non"}:
        return True
    if any(
        verb in _PHRASAL and particle in _PARTICLES & left_out for verb, particle in pairwise(name)
    ):
        return True
    if way[0] in _PHRASAL & set(name) and not _PARTICLES.intersection(way[1:2]) <= set(name):
        return True
    if deeds.goes_elsewhere(way, name):
        return True
    ways = [{"to", "from"}.intersection(one) for one in (way, name)]
    return all(ways) and ways[0].isdisjoint(ways[1])


def _does(way: Words, name: Words, unsaid: set[str]) -> bool:
    """Whether a control of this name does what the first word says."""
    verb = way[0]
    if sound(verb) == sound(name[0]):
        return REVERSING.isdisjoint(set(name[1:]) - set(way) - {"non", "no"})
    if verb in name and name[0] in _LIGHT | HARMLESS_VERBS:
        return not unsaid - {name[0]}
    if verb in ("start", "run", "get", "show", "view", "see") and way[1:] and name[0] in way[1:]:
        return not unsaid and name[0] not in CONTROL_VERBS  # "start the slideshow"
    if verb in _MAKING and name[0] == "new":
        return not unsaid
    return verb in _LIGHT - {"add", "move", "get"} and not unsaid and name[0] in way[1:]
