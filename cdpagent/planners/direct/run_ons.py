"""Speech has no commas. Where one field's value runs into the next field's name, it gets one."""

from dataclasses import replace
from itertools import pairwise

from cdpagent.language.en import values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.index import Index

_LONGEST = 60  # words
_LONGEST_NAME = 4


def punctuated(phrase: Phrase, index: Index) -> Phrase | None:
    """None unless the words name several fields, with nothing to part them."""
    if len(phrase) > _LONGEST or any(one.quoted for one in phrase):
        return None
    named = _fields_named(phrase, index)
    cuts = {_start_of_next(phrase, before, at) for (_, before), (at, _) in pairwise(named)}
    cuts = {
        at - 1
        for at in cuts
        if at and not (phrase.tokens[at - 1].mark or phrase.words[at - 1] in values.JOINING)
    }
    tokens = (replace(one, mark=",") if at in cuts else one for at, one in enumerate(phrase))
    return Phrase(tuple(tokens)) if cuts else None


def _fields_named(phrase: Phrase, index: Index) -> list[tuple[int, int]]:
    """Where each whole label starts and ends, the first time that it is said."""
    labels = {one.words for one in index.controls if one.is_itself and roles.is_field(one.element)}
    found, at = [], 0
    while at < len(phrase):
        ends = range(min(at + _LONGEST_NAME, len(phrase)), at, -1)
        end = next((one for one in ends if words(phrase[at:one].text) in labels), None)
        if end:
            labels.discard(words(phrase[at:end].text))
            found.append((at, end))
        at = end or at + 1
    return found


def _start_of_next(phrase: Phrase, after: int, label: int) -> int:
    """Of the command that this label is in: its verb, or else the label with its article."""
    verbs = (at for at in range(after, label) if phrase.words[at] in values.ENTERING)
    start = label - (phrase.words[label - 1] in vocabulary.DETERMINERS | vocabulary.POSSESSIVES)
    is_alone = start > after and phrase.words[start - 1] not in vocabulary.RELATIONS
    is_alone &= phrase.words[0] not in values.ENTERING  # "set the street to Old City Road"
    return next(verbs, start * is_alone)
