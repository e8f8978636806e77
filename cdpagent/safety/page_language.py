"""Which language a control is written in."""

import re
from itertools import islice

from cdpagent.core.view import Element, View
from cdpagent.language import foreign_risk
from cdpagent.language.en import risk
from cdpagent.safety.labels import ENGLISH, has, is_english_word, plain
from cdpagent.safety.money import words_of
from cdpagent.safety.surroundings import beside

_SAMPLE = 40  # leaves on each side of the control
_LONGEST = 1000
_CLEAR = 3
_SHORTEST = 3  # letters; a shorter word may be an abbreviation
_TELLING = (
    "common",
    "plain",
    "saves",
    "dismisses",
    "signs_out",
    "money",
    "deletion",
    "commits",
    "proceeds",
    "agrees",
)
_ENOUGH_WORDS = 12
_BEYOND_LATIN = re.compile(r"[^\W\d\u0000-\u024f\u1e00-\u1eff]")
_ACCENTED = re.compile(r"[\u00c0-\u024f\u1e00-\u1eff]")


def languages_of(control: Element, view: View) -> frozenset[str]:
    """By the words around the control and, where those leave doubt, by the lang attribute.

    `ENGLISH` is the user's language. The set is empty for a language whose words are not known.
    """
    label = plain(control.name)
    before = [*islice(beside(control, backwards=True), _SAMPLE)][::-1]
    after = islice(beside(control), _SAMPLE)
    text = plain(
        f"{view.title} {words_of(before)[-_LONGEST:]} {words_of([control, *after])[:_LONGEST]}"
    )
    declared = bool(view.language) and not re.match(r"(en|und|zxx)\b", view.language)
    if _is_english(label, text, declared_foreign=declared):
        return ENGLISH
    if declared:
        return frozenset(filter(None, [foreign_risk.language_of(view.language)]))
    return foreign_risk.likeliest(text)


def _is_english(label: str, text: str, *, declared_foreign: bool) -> bool:
    english_in_label = _counts(label)[0]
    if _BEYOND_LATIN.search(label) or _listed(label):
        return False
    english, foreign = _counts(text)
    if declared_foreign:
        return english >= _CLEAR * max(foreign, 1) and english_in_label > 0
    unrecognised = not english and len({*re.findall(r"[^\W\d]+", text)}) >= _ENOUGH_WORDS
    return not unrecognised and (foreign <= english / 2 or foreign == _accents(text) == 1)


def _counts(text: str) -> tuple[int, int]:
    """Of words that are plainly English, and of those that are plainly not."""
    words, listed = text.split(), _listed(text)
    foreign = (one in listed or _BEYOND_LATIN.search(one) or _ACCENTED.search(one) for one in words)
    return sum(map(is_english_word, words)), sum(map(bool, foreign))


def _listed(text: str) -> set[str]:
    """The words of a text that are in another language's lists and are not English."""
    found = foreign_risk.find(text, *_TELLING)
    words = {word for one in found for word in text[one.start : one.end].split()}
    long = (one for one in words if len(one) >= _SHORTEST)
    return {one for one in long if not is_english_word(one) and not has(risk.LOOKALIKES, one)}


def _accents(text: str) -> int:
    """English borrows a few such words, as in names."""
    return sum(bool(_ACCENTED.search(word)) for word in text.split())
