"""Speech has no commas. Where one field's value runs into the next field's name, it gets one."""

from dataclasses import replace
from itertools import dropwhile, pairwise

from cdpagent.language.en import values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.phrase import Phrase, Token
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


def as_orders(phrase: Phrase, index: Index) -> Phrase | None:
    """For "title yoga, place the park". One such pair may be a remark, and several are a list."""
    named = _fields_named(phrase, index) if len(phrase) <= _LONGEST else []
    if not named[1:] or named[0][0] or phrase.words[0] in values.ENTERING:
        return None
    setting, to = (Phrase((Token(one, one),)) for one in (values.SET, values.TO))
    orders = Phrase()
    for (start, end), (stop, _) in pairwise([*named, (len(phrase), 0)]):
        said = phrase[end:stop]
        said = said[:-1] if said[1:] and said.words[-1] in values.JOINING else said
        if not said or not _is_a_value(said):
            return None
        last = replace(said.tokens[-1], mark="," if stop < len(phrase) else said.mark)
        orders += setting + phrase[start:end] + to + said[:-1] + Phrase((last,))
    return orders


def _is_a_value(said: Phrase) -> bool:
    small = {one.word for one in said if one.text.islower()} - vocabulary.ARTICLES
    is_linked = said.words[0] in {*vocabulary.RELATIONS, *values.LINKS}
    is_cut = said.words[-1] in vocabulary.GRAMMAR
    return small.isdisjoint(values.REMARKS | vocabulary.HEDGES) and not (is_linked or is_cut)


def _fields_named(phrase: Phrase, index: Index) -> list[tuple[int, int]]:
    """Where each whole label starts and ends, the first time that it is said."""
    fields = (one for one in index.controls if one.is_itself and roles.is_field(one.element))
    labels = {tuple(dropwhile(values.LABEL_LEAD_INS.__contains__, one.words)) for one in fields}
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
