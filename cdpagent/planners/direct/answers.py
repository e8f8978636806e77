"""The passage that answers a question, if the page has one."""

import re
from collections.abc import Callable, Iterator, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from cdpagent.language.en import inquiry, questions
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import MONTHS, is_code, stem, words
from cdpagent.language.en.prices import PRICE
from cdpagent.planners.direct.facts import forms_of, stems
from cdpagent.planners.direct.passages import Passage

# The cosine of each pair of texts. There are none if there is no sentence model.
Nearness = Callable[[Sequence[tuple[str, str]]], list[float]]

_MOST_COMPARED = 150
# Cosines, set on `benchmarks/answer_set/tuning`.
_LEAST_NEARNESS = 0.33
_FOR_SHARED_WORDS = 0.15
_RECORD_PENALTY = 0.2

_LONGEST_LABEL = 25


class _Candidate(NamedTuple):
    """`lead` is the passage before, if this one leans on it.

    `held` are the question's words that it has `in_context`, and `own` those in its own text.
    """

    passage: Passage
    lead: Passage | None
    in_context: str
    held: Set[str]
    own: Set[str]

    @property
    def quotation(self) -> list[Passage]:
        """The lead is read too if the passage refers to it, or only it names the subject."""
        lead, passage = self.lead, self.passage
        if lead and (lead.paragraph == passage.paragraph or (self.held and not self.own)):
            return [lead, passage]
        return [passage]


def closest(
    found: list[Passage], question: str, *, surely: bool = False, nearness: Nearness | None = None
) -> list[Passage]:
    """The passage that answers, after its title or antecedent if it needs one. Empty if none does.

    It holds every telling word of the question, or else is near it in meaning. `surely`, it must
    hold them, and be the only price, phone number or email address that does.
    """
    asked = set(words(question)) - questions.ASKING
    if not asked and questions.ABOUT_PRICE.search(question):  # "how much is it?"
        asked = {min(questions.PRICE_WORDS)}
    terms = asked - questions.VAGUE or asked
    candidates = sorted(_candidates(found, question, terms), key=_rank_by_words)
    whole = [one for one in candidates if terms and one.held == terms]
    if surely:
        whole = [one for one in whole if _shape_of(one.passage.text, question)]
        return whole[0].quotation if len(whole) == 1 else []
    if nearness and candidates and len(whole) != 1:
        nearest = _nearest(candidates[:_MOST_COMPARED], question, terms, nearness)
        whole = [nearest] if nearest else whole
    best = min(whole, key=lambda one: (_rank_by_words(one), len(one.passage.text)), default=None)
    return best.quotation if best else []


def _rank_by_words(one: _Candidate) -> tuple[int, int, bool]:
    return -len(one.held), -len(one.own), not one.passage.is_content


def _nearest(
    candidates: list[_Candidate], question: str, terms: Set[str], nearness: Nearness
) -> _Candidate | None:
    """The best by words and meaning together, unless it owes its nearness to some shared words."""
    question = f"{question.rstrip('?.!')}?"
    cosines = nearness(
        [(question, text) for one in candidates for text in (one.passage.text, one.in_context)]
    )
    if not cosines:
        return None
    means = [
        (alone + placed) / 2 for alone, placed in zip(cosines[::2], cosines[1::2], strict=True)
    ]
    shared = [_FOR_SHARED_WORDS * len(one.held) / max(1, len(terms)) for one in candidates]
    at = max(range(len(candidates)), key=lambda at: means[at] + shared[at])
    best = candidates[at]
    # Rows and labels are alike in form, so their cosines tell less.
    earned = means[at] - shared[at] - _RECORD_PENALTY * (not best.passage.is_sentence)
    return best if (terms and best.held == terms) or earned >= _LEAST_NEARNESS else None


def _candidates(found: list[Passage], question: str, terms: set[str]) -> Iterator[_Candidate]:
    """Those that could answer: they say something new, of the right sort, on the right subject."""
    if _names_a_stranger(found, question):
        return
    known = {stem(word) for word in (*words(question), *questions.ASKING, *questions.VAGUE)}
    codes, forms = set(filter(is_code, terms)), {term: forms_of(term) for term in terms}
    # A desk lamp is no floor lamp, and standard delivery is not international.
    kinds = [pair for one in questions.WHICH_ONE.findall(question) if len(pair := words(one)) == 2]
    kinds = [pair for pair in kinds if terms.issuperset(pair)]

    def held(text: str) -> set[str]:
        roots = {stem(word) for word in (*words(text), *_shape_of(text, question))}
        return {term for term in terms if not roots.isdisjoint(forms[term])}

    for before, passage, after in zip((None, *found), found, (*found[1:], None), strict=False):
        if passage.is_titles or (passage.only_controls and not re.search(r"\d", passage.text)):
            continue
        if _introduces(passage, after) and not (
            passage.is_listed and questions.WHO.match(question)
        ):
            continue
        if known.issuperset(map(stem, words(passage.text))) or _is_anothers(passage, question):
            continue
        lead = before if before and _leans_on(passage, before) else None
        heading, own = passage.heading.strip(), held(passage.text)
        context = [f"{heading}:"] * bool(heading) + ([lead.text] if lead else [])
        with_context = own.union(*map(held, context))
        is_named = codes <= with_context and (with_context or passage.is_sentence)
        is_other = any(noun in with_context and kind not in with_context for kind, noun in kinds)
        if is_named and not is_other and _is_of_the_sort(passage, question):
            yield _Candidate(passage, lead, " ".join((*context, passage.text)), with_context, own)


def _introduces(passage: Passage, after: Passage | None) -> bool:
    """A title, a question or a line with a colon, which is answered by what follows."""
    if not passage.is_heading:
        return bool(questions.INTRODUCTION.fullmatch(passage.text))
    has_body = after is not None and not after.is_heading
    return has_body and not PRICE.search(passage.text)


def _leans_on(passage: Passage, before: Passage) -> bool:
    if before.paragraph == passage.paragraph and questions.REFERS_BACK.match(passage.text):
        return True
    if before.only_controls or before.is_titles or before.is_content != passage.is_content:
        return False
    is_label = len(before.text) < _LONGEST_LABEL and not re.search(r"\d|[.!]$", before.text)
    return not (before.is_listed and passage.is_listed) and (
        is_label or _introduces(before, passage)
    )


def _is_of_the_sort(passage: Passage, question: str) -> bool:
    """Nearness tells only of the subject, and would take a boat trip's dates for its price."""
    if questions.ASKS_FOR_A_SHAPE.search(question):
        return bool(_shape_of(passage.text, question))
    if not questions.HOW_MANY.search(question):
        said = " ".join(words(passage.text))
        return all(looks.search(said) for asks, looks in questions.SORTS if asks.search(question))
    # A date, a year, an identifier or a file's size counts nothing.
    counts = words(questions.NO_COUNT.sub("", passage.text))
    return any(one.isdecimal() and before not in MONTHS for before, one in pairwise(("", *counts)))


def _owners(question: str) -> set[str]:
    return set(words(" ".join(inquiry.POSSESSOR.findall(question))))


def _is_anothers(passage: Passage, question: str) -> bool:
    """Whether it is someone else's post or row, which at most mentions the one asked about."""
    if passage.author and (speaker := inquiry.SPEAKER.search(question)):
        is_a_name = vocabulary.GRAMMAR.isdisjoint(words(speaker[1]))  # not "the last review"
        return is_a_name and stems(speaker[1]).isdisjoint(stems(passage.author))
    asked = set(words(question)) - questions.ASKING if passage.mentions else set()
    # "Whose manager is Ann?" names the column, and "anything about Ann?" asks for no more.
    return bool(asked - dict(passage.mentions).keys()) and any(
        word in _owners(question) or stems(column).isdisjoint(stems(question))
        for word, column in passage.mentions
        if word in asked
    )


def _names_a_stranger(found: list[Passage], question: str) -> bool:
    """Whether it asks about someone who is not on the page, or only in the rows of others."""
    names = {word for name in questions.OWNER.findall(question) for word in words(name)}
    others = {one for one in found if one.mentions and _is_anothers(one, question)}
    names |= {word for one in others for word, _ in one.mentions}.intersection(words(question))
    return any(
        all(name not in words(f"{one.heading} {one.text}") for one in found if one not in others)
        for name in names - questions.ASKING
    )


def _shape_of(text: str, question: str) -> set[str]:
    """The words that the text answers to by its looks, as "$5" does to "price"."""
    shown = {
        word
        for asks, looks, names in questions.SHAPES
        if asks.search(question) and looks.search(text)
        for word in words(names)
    }
    is_price = questions.ABOUT_PRICE.search(question) and PRICE.search(text)
    return shown | (set(questions.PRICE_WORDS) if is_price else set())
