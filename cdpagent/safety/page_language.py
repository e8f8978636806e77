"""Whether a control is written in the user's language."""

import re
from itertools import islice

from cdpagent.core.view import Element, View
from cdpagent.language import foreign_risk
from cdpagent.language.en import risk
from cdpagent.safety.labels import has, plain
from cdpagent.safety.money import words_of
from cdpagent.safety.surroundings import beside

_SAMPLE = 40  # leaves on each side of the control
_LONGEST = 2000
_CLEAR = 3
_ENOUGH_WORDS = 12
_ENGLISH = risk.any_of(
    f"{risk.COMMON_WORDS}, {risk.LOOKS}, {risk.LIGHT}, {risk.HANDLES}, {risk.PROCEEDS}, "
    f"{risk.EDITS}, {risk.SAVES}, {risk.ENDS}"
)
_BEYOND_LATIN = re.compile(r"[^\W\d\u0000-\u024f\u1e00-\u1eff]")
_ACCENTED = re.compile(r"[\u00c0-\u024f\u1e00-\u1eff]")


def in_users_language(control: Element, view: View) -> bool:
    """By the words around the control and, where those leave doubt, by the lang attribute."""
    label = plain(control.name)
    if _BEYOND_LATIN.search(label) or _counts(label)[0] < _counts(label)[1] - _accents(label):
        return False
    before = [*islice(beside(control, backwards=True), _SAMPLE)][::-1]
    after = islice(beside(control), _SAMPLE)
    text = plain(
        f"{view.title} {words_of(before)[-_LONGEST:]} {words_of([control, *after])[:_LONGEST]}"
    )
    english, foreign = _counts(text)
    if view.language and not re.match(r"(en|und|zxx)\b", view.language):
        return english >= _CLEAR * max(foreign, 1) and _counts(label)[0] > 0
    unrecognised = not english and len(re.findall(r"[^\W\d]+", text)) >= _ENOUGH_WORDS
    return not unrecognised and (foreign <= english / 2 or foreign == _accents(text) == 1)


def _counts(text: str) -> tuple[int, int]:
    """Of words that are plainly English, and of those that are plainly not."""
    english = foreign = 0
    for word in text.split():
        if has(_ENGLISH, word):
            english += 1
        elif _BEYOND_LATIN.search(word) or _ACCENTED.search(word):
            foreign += 1
        else:
            foreign += any(foreign_risk.words(kind).match(word) for kind in ("common", "plain"))
    return english, foreign


def _accents(text: str) -> int:
    """English borrows a few such words, as in names."""
    return sum(bool(_ACCENTED.search(word)) for word in text.split())
