"""The ways in which a page may show the words that were said."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from cdpagent.language.en import synonyms
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import Words, differ_by_prefix, sound, stem, words
from cdpagent.language.terms import Role, Term
from cdpagent.planners.direct.evidence import Evidence

_LONGEST_PHRASE = 4


class Variant(NamedTuple):
    """The terms at these places may be shown as these words."""

    terms: tuple[int, ...]
    words: Words
    evidence: Evidence


class Hit(NamedTuple):
    variant: Variant
    at: int


def _table(groups: list[tuple[str, ...]]) -> dict[str, list[Words]]:
    table: dict[str, list[Words]] = {}
    for group in groups:
        for member in group:
            others = (words(other) for other in group if other != member)
            table.setdefault("".join(words(member)), []).extend(others)
    return table


_SYNONYMS, _RELATED = _table(synonyms.SYNONYMS), _table(synonyms.NEAR_SYNONYMS)
_OPPOSITES = _table(synonyms.OPPOSITES)


def rewordings(said: Words) -> list[Words]:
    return _SYNONYMS.get("".join(said), [])


def are_opposed(one: str, other: str) -> bool:
    return (other,) in _OPPOSITES.get(one, ()) or differ_by_prefix(one, other)


class Lexicon:
    """A page's words, to be looked up by stem, sound and spelling."""

    def __init__(self, shown: frozenset[str]) -> None:
        self._shown = shown
        self._alphabetic = [word for word in shown if word.isalpha()]
        self._near: dict[str, list[tuple[Words, Evidence]]] = {}

    def variants(self, terms: Sequence[Term]) -> dict[str, list[Variant]]:
        """Those that the page has the words for, by their first word."""
        found: dict[str, list[Variant]] = {}
        for variant in self._variants(terms):
            if variant.words and self._shown.issuperset(variant.words):
                found.setdefault(variant.words[0], []).append(variant)
        return found

    def _variants(self, terms: Sequence[Term]) -> Iterator[Variant]:
        for start, term in enumerate(terms):
            yield Variant((start,), term.words, Evidence.LABEL)
            if term.role is Role.GRAMMAR and term.words[0] not in vocabulary.RELATIONS:
                continue
            if term.role in (Role.NAME, Role.NOUN):
                for other, evidence in self._like(term.words):
                    yield Variant((start,), other, evidence)
            # "Log me in" is "log in", and "check out" is "Checkout".
            following = [
                at
                for at in range(start, min(start + _LONGEST_PHRASE + 1, len(terms)))
                if at == start or terms[at].words[0] not in vocabulary.UNSPOKEN
            ]
            for size in range(1, len(following) + 1):
                span = tuple(following[:size])
                joined = "".join(word for at in span for word in terms[at].words)
                if size > 1 and joined.isalpha():
                    yield Variant(span, (joined,), Evidence.LABEL)
                for table, evidence in (
                    (_SYNONYMS, Evidence.SYNONYM),
                    (_RELATED, Evidence.RELATED),
                ):
                    for other in table.get(joined, ()):
                        yield from (Variant(span, one, evidence) for one in _also_joined(other))

    def _like(self, said: Words) -> list[tuple[Words, Evidence]]:
        word = said[0]
        if said[1:]:
            return []
        if word not in self._near:
            like = self._spellings(word) if word.isalpha() else _figures(word)
            self._near[word] = list(like)
        return self._near[word]

    def _spellings(self, word: str) -> Iterator[tuple[Words, Evidence]]:
        for cut in range(1, len(word) - 1):
            yield (word[:cut], word[cut:]), Evidence.LABEL
        # A word that the page has is unlikely to be another one, misheard.
        misheard = Evidence.LIKENESS if word in self._shown else Evidence.SOUND
        close = process.extract(
            word, self._alphabetic, scorer=OSA.distance, score_cutoff=4, limit=None
        )
        for other, distance, _ in close:
            if other == word or are_opposed(word, other):
                continue
            if other[:3] == word[:3] and stem(other) == stem(word):
                yield (other,), Evidence.INFLECTION
            elif sound(other) == sound(word):
                yield (other,), misheard
            elif distance == 1 and min(len(word), len(other)) > 3:
                is_slip = max(len(word), len(other)) > 6 and (other[0], other[-1]) == (
                    word[0],
                    word[-1],
                )
                yield (other,), misheard if is_slip else Evidence.LIKENESS
        for other in self._alphabetic if len(word) > 3 else ():
            is_part = other != word and (other.startswith(word) or other.endswith(word))
            if is_part and not are_opposed(word, other):
                yield (other,), Evidence.LIKENESS


def _also_joined(said: Words) -> list[Words]:
    """A page may write "Logout" or "Signup"."""
    return [said, ("".join(said),)] if len(said) == 2 else [said]


def _figures(word: str) -> Iterator[tuple[Words, Evidence]]:
    """A time with or without its half of the day, and a bare number as an hour, day or amount."""
    hour, colon, minute = word.removesuffix("am").partition(":")
    if colon and hour.isdecimal():
        clock = f"{int(hour) % 12 or 12}:{minute}"
        is_open = word == clock
        others = (f"{clock}am", f"{int(hour) % 12 + 12}:{minute}") if is_open else (clock,)
        yield from (((one,), Evidence.SYNONYM) for one in others)
    elif word.isdecimal():
        clock = f"{word}:00" if len(word) < 3 else f"{word[:-2]}:{word[-2:]}"
        for (time,), _ in [*_figures(clock), ((clock,), None)]:
            yield (time,), Evidence.RELATED
        yield (f"{word}$",), Evidence.MENTION
        yield (word.zfill(2),), Evidence.LABEL
    elif word[:-2].isdecimal():
        yield (word[:-2],), Evidence.MENTION
    elif word.endswith("$"):
        yield (word[:-1],), Evidence.RELATED


def align(shown: Words, variants: dict[str, list[Variant]]) -> list[Hit]:
    """The best way for the said terms to cover these words. Neither side is used twice."""
    hits = [
        Hit(variant, at)
        for at, word in enumerate(shown)
        for variant in variants.get(word, ())
        if shown[at : at + len(variant.words)] == variant.words
    ]
    if len(hits) < 2:
        return hits
    # A phrase may have to come before its words ("log in"), or after them ("terms and conditions").
    ways = (
        _without_overlaps(sorted(hits, key=lambda hit: _rank(hit, by_length)))
        for by_length in (False, True)
    )
    return max(
        ways, key=lambda way: sum(len(one.variant.terms) + len(one.variant.words) for one in way)
    )


def _rank(hit: Hit, by_length: bool) -> tuple[float, ...]:
    variant = hit.variant
    length = -len(variant.terms) - len(variant.words)
    return variant.evidence.certainty, length * by_length, variant.evidence.cost, length, hit.at


def _without_overlaps(hits: list[Hit]) -> list[Hit]:
    taken: list[Hit] = []
    terms: set[int] = set()
    places: set[int] = set()
    for hit in hits:
        covered = range(hit.at, hit.at + len(hit.variant.words))
        if terms.isdisjoint(hit.variant.terms) and places.isdisjoint(covered):
            taken.append(hit)
            terms.update(hit.variant.terms)
            places.update(covered)
    return sorted(taken, key=lambda hit: hit.at)
