"""How well some words name each of many things."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

from cdpagent.core.view import Element
from cdpagent.planners.direct.matching import moments
from cdpagent.planners.direct.matching.lexicon import FILLERS, NEGATING, REVERSING, SWEEPING_FREELY
from cdpagent.planners.direct.matching.words import (
    Words,
    essential,
    identifier_words,
    is_slip,
    key,
    rewordings,
    sound,
    words,
)

EXACT = 1.0
SAME_SOUND = 0.9
SYNONYM = 0.86
SLIP = 0.84
PART = 0.7
SURE = 0.55  # below this, a match is offered and never acted on
DOUBTFUL = 0.45

Thing = TypeVar("Thing", bound=Hashable)
Names = Iterable[tuple[Words, float]]

_HUMP = re.compile(r"[a-z]{3}[A-Z]")
_ASIDE = re.compile(r"\s*(\([^()]*\)|\[[^\[\]]*\])\s*[*:]?$")


def names_of(element: Element) -> Iterator[tuple[Words, float]]:
    """All that a control goes by, each with how far it counts."""
    attributes = element.attributes
    yield words(element.name), 1.0
    has_aside = ")" in element.name or "]" in element.name
    if has_aside and (short := _ASIDE.sub("", element.name)) != element.name:
        yield words(short), 0.93
    if " this " in element.name:
        yield words(element.name.replace(" this ", " ")), 1.0
    if ":" in element.name:
        yield from (((time,), 0.93) for time in moments.times_of(element.name))
    if _HUMP.search(element.name):
        yield identifier_words(element.name), 0.97
    for attribute in ("placeholder", "title", "shows"):
        if attribute in attributes:
            yield words(attributes[attribute]), 0.93
    if hint := words(attributes.get("hint", "")):
        yield hint, 0.93
        yield from (((word,), 0.9) for word in hint)
    if element.role == "combobox" and element.value and "editable" not in element.states:
        yield words(element.value), 0.85
    if element.value is not None or "editable" in element.states or not element.name:
        for attribute in ("name", "id", "autocomplete"):
            yield identifier_words(attributes.get(attribute, "")), 0.8
        if attributes.get("type") in ("email", "password", "tel", "url"):
            yield (attributes["type"],), 0.78


def names_of_text(text: str) -> Iterator[tuple[Words, float]]:
    yield words(text), 1.0
    yield words(_ASIDE.sub("", text)), 0.93


class Labels(Generic[Thing]):
    """An index of names. A look-up touches only the names that share something with the words."""

    def __init__(self, things: Iterable[Thing], names: Callable[[Thing], Names]) -> None:
        self._names: list[tuple[Thing, Words, float]] = []
        self._by_key: dict[str, list[int]] = defaultdict(list)
        self._by_word: dict[str, set[int]] = defaultdict(set)
        self._scored: dict[Words, dict[Thing, float]] = {}
        for thing in things:
            for name, weight in names(thing):
                if name:
                    self._by_key[key(name)].append(len(self._names))
                    for word in name:
                        self._by_word[word].add(len(self._names))
                    self._names.append((thing, essential(name), weight))
        self._keys = list(self._by_key)

    def has(self, said: Words) -> bool:
        return key(said) in self._by_key

    def score(self, said: Words) -> dict[Thing, float]:
        if said not in self._scored:
            scores = self._scored[said] = {}
            for index, score in self._matches(essential(said)) if said else ():
                thing, _, weight = self._names[index]
                scores[thing] = max(scores.get(thing, 0), score * weight)
        return self._scored[said]

    def _matches(self, said: Words) -> Iterator[tuple[int, float]]:
        for index in self._by_key.get(key(said), ()):
            yield index, EXACT
        yield from self._containing(said, PART)
        for other in rewordings(said):
            for index in self._by_key.get(key(other), ()):
                yield index, SYNONYM
            yield from self._containing(other, PART - 0.1, leading=True)
        yield from self._misheard(said)

    def _containing(
        self, said: Words, base: float, *, leading: bool = False
    ) -> Iterator[tuple[int, float]]:
        if FILLERS.issuperset(said):
            return
        for index in set.intersection(*(self._by_word.get(word, set()) for word in said)):
            name = self._names[index][1]
            starts = [at for at in range(len(name)) if name[at : at + len(said)] == said]
            unsaid = set(name[: starts[0] + len(said) + 1] if starts else name) - set(said)
            if starts and name[starts[0] + len(said) :][:1] == ("non",):
                unsaid.discard("non")  # "Reject non-essential" does reject
            if unsaid & NEGATING or is_sweeping(name, said):
                continue
            if unsaid & REVERSING or (leading and not starts):
                yield index, DOUBTFUL - 0.1 * leading
            elif leading and starts[0] and len(name) > len(said) + 1:
                yield index, DOUBTFUL
            else:
                # Of two labels that both hold the words, the shorter is not clearly the one.
                yield index, base + 0.02 * len(said) / len(name) - (0 if starts else 0.06)

    def _misheard(self, said: Words) -> Iterator[tuple[int, float]]:
        heard = "".join(map(sound, said))
        near = process.extract(key(said), self._keys, scorer=fuzz.ratio, score_cutoff=40, limit=25)
        for spelling, likeness, _ in near:
            for index in self._by_key[spelling]:
                name = self._names[index][1]
                if "".join(map(sound, name)) == heard and _digits_agree(said, name):
                    yield index, SAME_SOUND
                elif _all_slips(said, name):
                    yield index, SLIP
                elif likeness >= 75 and _could_be_misheard(said, name):
                    yield index, DOUBTFUL


def is_sweeping(name: Words, said: Words) -> bool:
    """ "Delete all photos" is not for someone who did not say "all"."""
    unsaid = set(name[1:]) - set(said)
    return bool(unsaid & {"all", "every", "everything"}) and not (
        name[0] in SWEEPING_FREELY or "filter" in said
    )


def _digits_agree(said: Words, name: Words) -> bool:
    return len(said) == len(name) or not any(map(str.isdigit, said + name))


def _all_slips(said: Words, name: Words) -> bool:
    if len(said) != len(name):
        return is_slip(key(said), key(name), in_company=True)
    company = any(word in name for word in said)
    return all(is_slip(a, b, in_company=company) for a, b in zip(said, name, strict=True))


def _could_be_misheard(said: Words, name: Words) -> bool:
    """An opposite is close in spelling too, and is not worth offering."""
    one, other = sorted((key(said), key(name)), key=len)
    if other.endswith(one) or re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return False
    differing = ["".join(w for w in a if w not in b) for a, b in ((said, name), (name, said))]
    shorter, longer = sorted(differing, key=len)
    if longer in (f"un{shorter}", f"dis{shorter}", f"de{shorter}"):
        return False
    return fuzz.ratio(*differing) >= 70 and not (set(said) ^ set(name)) & REVERSING
