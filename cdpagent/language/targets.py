"""Reads words as a description of a control."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from cdpagent.language.en import macros, slots, spoken
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import DATES, MONEY, MONTHS, TIME, words
from cdpagent.language.phrase import Phrase
from cdpagent.language.template import ends_of, slots_in, template
from cdpagent.language.terms import Relation, Role, Target, Term, Words

_KINDS = {
    words(noun): kind for kind, nouns in vocabulary.KINDS.items() for noun in nouns.split("|")
}
_LONGEST_QUANTITY = 6

_Found = Iterator[tuple[int, int, dict[str, Any]]]
"""Stretches that are no part of a name: start, end, and what each tells of the target."""


@lru_cache(maxsize=512)
def targets(phrase: Phrase) -> tuple[Target, ...]:
    """Each way to read it. "First name" is a label, and also the first of several names."""
    if not phrase:  # as a label of nothing but dots is
        return (Target(),)
    found = [Target(_terms(phrase), number=_label_number(phrase))]
    ways: list[tuple[Phrase, dict[str, Any]]] = [(phrase, {})]
    for extract in (_exclusion, _bound, _superlative, _position, _quantity, _neighbour):
        ways += [
            (left[:start] + left[end:], {**facts, **more})
            for left, facts in ways
            for start, end, more in list(extract(left))[:2]
            if facts.keys().isdisjoint(more)
        ]
    for left, facts in ways[1:16]:
        if facts.get("every") and "position" in facts and "count" not in facts:
            continue  # "all" never becomes the first
        if (sign := facts.pop("counted_from", None)) is None or "position" in facts:
            target = Target(_terms(left), **facts)
            found.append(
                replace(target, position=-(target.position or 0)) if sign == -1 else target
            )
    first = phrase.tokens[0]
    is_verb = first.word in vocabulary.VERBS
    return tuple(
        replace(one, previous=_is_anaphoric(one), has_verb=is_verb and one.tokens[:1] == [first])
        for one in found
    )


def recalled(old: Target, new: Target) -> Target:
    """The new description, with the old one's words to break ties: "no, the blue one"."""
    said = {term.words for term in new.terms}
    kept = (term for term in old.terms if term.role is not Role.GRAMMAR and term.words not in said)
    return replace(
        new, has_verb=False, terms=(*(replace(one, role=Role.RECALLED) for one in kept), *new.terms)
    )


def _label_number(phrase: Phrase) -> int | None:
    numbered = slots_in(macros.NUMBERED, phrase)
    return slots.label_number(numbered["number"] if numbered else phrase)


def _is_anaphoric(target: Target) -> bool:
    """Whether it has a pronoun for an object: "it", "that one", "that email"."""
    terms = target.terms
    return any(
        term.words[0] in vocabulary.PRONOUNS
        and term.role is Role.GRAMMAR
        and (following is None or following.role is not Role.NAME or _is_no_determiner(term))
        and not (at and terms[at - 1].role in (Role.NOUN, Role.KIND))  # "the link that starts"
        for at, (term, following) in enumerate(zip(terms, (*terms[1:], None), strict=False))
    )


def _is_no_determiner(term: Term) -> bool:
    """A name may follow "that" or "her". What follows "it" is none: "move it up"."""
    return term.words[0] not in vocabulary.POINTING | vocabulary.POSSESSIVES


def _matches(source: str, phrase: Phrase) -> Iterator[tuple[int, int, Phrase]]:
    """The longest match at each place, with its slot."""
    for start in range(len(phrase)):
        if found := max(template(source).match(phrase, start), default=None):
            end, spans = found
            yield start, end, phrase[spans[0][1] : spans[0][2]] if spans else Phrase()


def _exclusion(phrase: Phrase) -> _Found:
    for start, end, _ in _matches(macros.EXCEPT, phrase):
        # In "not the early one, the 14:05", what is wanted comes after the pause.
        goes_on = any(one.mark for one in phrase[end:-1]) and macros.AND not in phrase.words[end:]
        if start and end < len(phrase) and not goes_on:
            yield start, len(phrase), {"excluded": targets(phrase[end:])[-1]}


def _bound(phrase: Phrase) -> _Found:
    for name, source in (("under", macros.UNDER), ("over", macros.OVER)):
        for start, end, amount in list(_matches(source, phrase))[:1]:
            yield start, end, {name: slots.number(amount)}


def _superlative(phrase: Phrase) -> _Found:
    for name, source in macros.SUPERLATIVES.items():
        for start, end, _ in _matches(source, phrase):
            yield start, end, {"best": name}


def _ends_in_superlative(phrase: Phrase) -> bool:
    return any(end == len(phrase) for _, end, _ in _superlative(phrase))


def _position(phrase: Phrase) -> _Found:
    reach = 0
    for start, end, said in _matches("{ordinal}", phrase):
        is_date = not set(MONTHS).isdisjoint(
            (*phrase.words[start - 1 : start], *phrase.words[end : end + 2])
        )
        is_an_order = start and end == len(phrase) and _ends_in_superlative(phrase[:start])
        if end <= reach or is_date or is_an_order:  # "the cheapest first"
            continue
        reach, place = end, slots.ordinal(said) or 0
        count = slots.number(phrase[end : end + 1])
        if count and count > 1 and abs(place) == 1:
            yield start, end + 1, {"position": place, "count": int(count)}
        elif not ends_of(macros.FROM_END, phrase, max(start - 2, 0)):
            yield start, end, {"position": place}
    for start, end, said in _matches("[number] {number}", phrase):
        # "Row two" and "result number two".
        noun = words(phrase.words[start - 1]) if start else ()
        says_number = len(said) < end - start
        counted = noun and (noun[0] in vocabulary.ANY_ITEM or noun in _KINDS or says_number)
        if counted and (nth := slots.label_number(said)):
            yield start, end, {"position": nth, "by_number": True}


def _quantity(phrase: Phrase) -> _Found:
    for start, end, _ in _matches(macros.EVERY, phrase):
        both = phrase.words[start] == macros.BOTH
        yield start, end, {"every": True, **({"count": 2} if both else {})}
    for start, end, said in _matches("{times}", phrase[:4]):
        count = slots.times(said) if said[1:] else slots.number(said)  # a lone "a" counts nothing
        if start < 2 and end < len(phrase) and count:
            yield start, end, {"count": int(count)}


def _neighbour(phrase: Phrase) -> _Found:
    for offset, source in ((1, macros.AFTER), (-1, macros.BEFORE)):
        for start, end, _ in _matches(source, phrase):
            noun = words(phrase.words[start - 1]) if start else ()
            if end < len(phrase) and noun and noun[0] in {*vocabulary.ITEM_NOUNS, "1"}:
                yield start, end, {"offset": offset}
    for sign, source in ((-1, macros.FROM_END), (1, macros.FROM_START)):
        for start, end, _ in _matches(source, phrase):
            yield start, end, {"counted_from": sign}


def _terms(phrase: Phrase) -> tuple[Term, ...]:
    terms: list[Term] = []
    relation: Relation = ""
    at = 0
    while at < len(phrase):
        end, said, role, kind = _next_term(phrase, at)
        tokens = phrase.tokens[at:end]
        if role is Role.GRAMMAR and said[0] in vocabulary.RELATIONS:
            asks = not at and said[0] in vocabulary.RELATIVES
            if asks or (at and end == len(phrase) and said[0] in vocabulary.PARTICLES):
                role = Role.NAME
            else:
                relation = _relation(said[0], terms)
        is_owner = re.fullmatch(macros.POSSESSIVE, tokens[-1].text) and role is not Role.GRAMMAR
        is_whose = is_owner or (relation == "for" and role is Role.NAME and end == len(phrase))
        if is_whose and phrase.words[at - 1 : at] == (macros.THIS,):
            terms.append(Term(said, tokens, Role.GRAMMAR))  # "this team's" is the page's own
        elif is_owner:
            terms = _owned(terms)
            terms.append(Term(said, tokens, Role.NAME, "owner"))
        elif kind or role is not Role.NAME or _is_one_term(phrase[at:end]):
            terms.append(Term(said, tokens, role, relation, kind))
        else:
            terms += [Term((word,), tokens, _role(word), relation) for word in said]
        at = end
    return tuple(terms)


def _owned(terms: list[Term]) -> list[Term]:
    """The first name in "Ann Lee's post" belongs to the owner too."""
    last = terms[-1] if terms[1:] else None
    is_name = last and last.role is Role.NAME and last.tokens[0].text.istitle()
    return [*terms[:-1], replace(last, relation="owner")] if last and is_name else terms


def _relation(preposition: str, before: list[Term]) -> Relation:
    """A "to" relates two things only after a noun. After a verb it is the verb's: "reply to"."""
    relation = vocabulary.RELATIONS[preposition]
    follows_noun = before and (before[-1].role is Role.NOUN or before[-1].words == ("1",))
    return "for" if relation == "to" and not (follows_noun and before[1:]) else relation


def _next_term(phrase: Phrase, at: int) -> tuple[int, Words, Role, str]:
    for preposition, source in macros.PREPOSITIONS.items():
        if at and (end := max(ends_of(source, phrase, at), default=0)) and end < len(phrase):
            return end, (preposition,), Role.GRAMMAR, ""
    token = phrase.tokens[at]
    if token.quoted:
        return at + 1, words(token.text) or (token.text,), Role.NAME, ""
    for end in range(min(at + _LONGEST_QUANTITY, len(phrase)), at, -1):
        stretch = phrase[at:end]
        if any(one.quoted for one in stretch):
            continue
        if end > at + 1 and (quantity := _as_quantity(stretch)):
            return end, quantity, Role.NAME, ""
        is_a_verb = not at and not vocabulary.DETERMINERS.isdisjoint(phrase.words[end : end + 1])
        if end <= at + 3 and not is_a_verb and (kind := _KINDS.get(said := words(stretch.said))):
            return end, said, Role.KIND, kind
        if end == at + 2 and (noun := vocabulary.COMPOUNDS.get(words(stretch.said))):
            return end, noun, Role.NOUN, ""
    said = words(token.text) or (token.word,)
    if token.word in vocabulary.SIGNS and 0 < at < len(phrase) - 1:  # "todo dot txt"
        return at + 1, said, Role.GRAMMAR, ""
    # "One" is as often a pronoun, but "1" is always a number.
    if said[0] in vocabulary.COPULAS and vocabulary.RELATIVES.intersection(phrase.words[:at]):
        return at + 1, said, Role.GRAMMAR, ""
    following = phrase.words[at + 1 : at + 2]
    is_count = said == ("1",) and not vocabulary.GRAMMAR.issuperset(following) and at <= 1
    is_number = (
        token.word.isdecimal()
        or (said == ("1",) and token.text.isupper())
        or said[1:]
        or (is_count and phrase.words[0] not in vocabulary.ARTICLES)
    )
    return at + 1, said, Role.NAME if is_number else _role(said[0], token.word), ""


def _role(word: str, said: str = "") -> Role:
    # An "and" that no label or name holds joins two commands, or two things.
    if word in vocabulary.GRAMMAR and word != macros.AND and (said or not word.isdecimal()):
        return Role.GRAMMAR
    return Role.NOUN if word in vocabulary.ITEM_NOUNS else Role.NAME


def _is_one_term(stretch: Phrase) -> bool:
    return len(stretch) > 1 or stretch.quoted


def _as_quantity(stretch: Phrase) -> Words | None:
    """The one date, time, amount or number that several words make, or the letters they spell."""
    if any(token.quoted for token in stretch) or stretch.words[0] in vocabulary.ARTICLES - {"a"}:
        return None
    if all(len(token.text) == 1 and token.text.isupper() for token in stretch):
        return ("".join(stretch.words),)
    is_worded = (
        stretch.words[0] in vocabulary.PARTS_OF_AN_HOUR or vocabulary.PAST in stretch.words[1:2]
    )
    if is_worded and (clock := spoken.time(stretch.text)):
        return words(clock.removeprefix("0"))
    written = spoken.numerals(stretch.text.casefold())
    if not re.search(r"\d", written) or stretch.words[0] == "a":
        return None
    if any(pattern.fullmatch(written) for pattern in (*DATES, TIME, MONEY)):
        return words(written)
    if re.fullmatch(r"\d+(\.\d+|st|nd|rd|th)?", written):
        return (written,)
    is_spelt_out = not re.search(r"\d|,", stretch.text) and re.fullmatch(r"[\d ]+", written)
    return (written.replace(" ", ""),) if is_spelt_out else None
