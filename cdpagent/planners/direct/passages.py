"""A page as passages: where some words are, and what answers a question."""

import re
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from cdpagent.core.notices import joined
from cdpagent.core.view import Block, Element, Node, Text
from cdpagent.language.en import inquiry, questions, values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import MONTHS, is_code, stem, words
from cdpagent.language.en.prices import PRICE
from cdpagent.language.phrase import Phrase
from cdpagent.language.template import slots_in
from cdpagent.planners.direct import subjects
from cdpagent.planners.direct.facts import definitions, forms_of, stems
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.parts import FURNITURE, Item
from cdpagent.planners.direct.structure import blocks, leaves

# The cosine of each pair of texts. There are none if there is no sentence model.
Nearness = Callable[[Sequence[tuple[str, str]]], list[float]]

_MOST_COMPARED = 150
# Cosines, set on `benchmarks/answer_set/tuning`.
_LEAST_NEARNESS = 0.33
_FOR_SHARED_WORDS = 0.15
_RECORD_PENALTY = 0.2

_LONGEST_LABEL = 25
_SHORT = 80
_SENTENCE_END = re.compile(r"(?<=[a-z\d)\]][.!?])\s+(?=[A-Z“\"])")


@dataclass(frozen=True, slots=True)
class Passage:
    """`anchor` is a stretch of it that stands unbroken on the page, to scroll to.

    A row or a short entry `is_listed`, and is read whole. A post has an `author`.
    A table's row `mentions` words that tell of others, each in a column. `item` is the reference
    of the control that stands for the row or card that it is in.
    """

    text: str
    anchor: str
    heading: str = ""
    is_heading: bool = False
    is_content: bool = True
    only_controls: bool = False
    paragraph: int = 0
    in_view: bool = True
    author: str = ""
    is_listed: bool = False
    is_titles: bool = False
    mentions: tuple[tuple[str, str], ...] = ()
    item: int | None = None

    @property
    def is_sentence(self) -> bool:
        return self.text.rstrip("”’\"')").endswith((".", "!", "?"))


class Spot(NamedTuple):
    text: str
    occurrence: int
    is_heading: bool


def locate(index: Index, said: Phrase) -> Spot | None:
    """Where the page has these words. A heading comes first."""
    bare = slots_in(values.SECTION, said)
    ways = [words(one.text) for one in (said, *(bare.values() if bare else ()))]
    ways += [way[1:] for way in ways if way[1:] and way[0] in vocabulary.ARTICLES]
    sought = [f" {' '.join(way)} " for way in ways if way and index.vocabulary.issuperset(way)]
    best: tuple[tuple[bool, int], Spot] | None = None
    passed: list[str] = []
    for node in leaves(index.view.root) if sought else ():
        text = node.text if isinstance(node, Text) else node.name
        if any(one in f" {' '.join(words(text))} " for one in sought):
            is_heading = node.parent is not None and node.parent.kind == "heading"
            rank = (not is_heading, len(text) if is_heading or len(text) < _SHORT else _SHORT)
            if best is None or rank < best[0]:
                anchor = text[:_SHORT]
                earlier = sum(one.count(anchor.casefold()) for one in passed)
                best = rank, Spot(anchor, earlier + 1, is_heading)
        passed.append(text.casefold())
    return best[1] if best else None


def passages(index: Index) -> list[Passage]:
    found: list[Passage] = []
    items = {item.block: item for item in index.items}
    has_main = any(block.kind == "main" for block in blocks(index.view.root))
    tables, author = subjects.tables(index.items), cache(partial(subjects.author, index=index))
    heading, level = "", 0
    for number, (block, run) in enumerate(_runs(index.view.root, items)):
        shown = [node for node in run if not (isinstance(node, Text) and node.struck)]
        texts = {node.text for node in shown if isinstance(node, Text)}
        # A field or a card may have its name from the words beside it.
        shown = [node for node in shown if isinstance(node, Text) or node.name not in texts]
        pieces = [node.text if isinstance(node, Text) else node.name for node in shown]
        text = joined(" ".join(pieces))
        if not text:
            continue
        around = list(_ancestors(run[0]))
        kinds = {one.kind for one in around}
        card = next((items[one] for one in around if one in items), None)
        is_heading = block.kind == "heading"
        is_content = kinds.isdisjoint(FURNITURE) and ("main" in kinds) == has_main
        only_controls = not is_heading and all(isinstance(node, Element) for node in shown)
        if card and any(0 < one.level <= level for one in _headings(card.block)):
            heading, level = "", 0  # the card is its peer, and not under it
        if found and found[-1].is_content != is_content:
            heading, level = "", 0  # a footer is not under the text's last heading
        under = "" if is_heading else f"{heading} {_card_title(card)}" if card else heading
        in_view = any(node.in_view for node in shown)
        whole = Passage(text, text, under, is_heading, is_content, only_controls, number, in_view)
        is_listed = block in items or block.kind == "row"
        whole = replace(whole, is_listed=is_listed, is_titles=_is_titles(block, items))
        whole = replace(whole, item=card.handle.element.ref) if card and card.handle else whole
        if (
            card
            and card.block is not card.series[0].block
            and _is_titles(card.series[0].block, items)
        ):
            whole = replace(whole, heading=f"{under} {card.series[0].block.text}")
        if card and card in tables:
            whole = replace(whole, mentions=(*tables[card].mentions(card).items(),))
        elif card and card.series[1:]:
            whole = replace(whole, author=author(card))
        for sentence in [text] if block in items else _SENTENCE_END.split(text):
            is_whole = any(sentence in piece for piece in pieces) or block.kind == "line"
            anchor = sentence if is_whole else max(pieces, key=len)
            found.append(replace(whole, text=sentence, anchor=anchor))
        if is_heading and not card:
            heading, level = text, block.level
    return found


def _headings(block: Block) -> Iterator[Block]:
    return (one for one in block.children if isinstance(one, Block) and one.kind == "heading")


def _ancestors(node: Node) -> Iterator[Block]:
    block = node.parent
    while block:
        yield block
        block = block.parent


def _is_titles(block: Block, items: dict[Block, Item]) -> bool:
    """A table's header, or the first of like rows if it alone has no figure in it."""
    if block not in items:
        cells = [one for one in block.children if isinstance(one, Block) and one.text]
        return block.kind == "row" and len(cells) > 1 and all(one.level == 1 for one in cells)
    first, *rest = items[block].series[:4]
    return (
        first.block is block
        and len(first.segments) > 2
        and not (first.controls or re.search(r"\d", block.text))
        and bool(rest)
        and all(len(one.segments) == len(first.segments) for one in rest)
        and all(re.search(r"\d", one.block.text) for one in rest)
    )


def _card_title(card: Item) -> str:
    """A row also stands under the titles of its columns."""
    return " ".join((card.title, *{segment.column: None for segment in card.segments}))


def _runs(block: Block, items: dict[Block, Item]) -> Iterator[tuple[Block, list[Text | Element]]]:
    """Stretches that read as one line, as a short item does, or a term with its values."""
    if block.kind in ("row", "heading") and len(block.text) < 300:
        yield block, _read_of(block, items.get(block))
        return
    if block in items and len(block.text) < 2 * _SHORT:
        inside = list(blocks(block))[1:]
        headings = sum(one.kind == "heading" for one in inside)
        gathers = headings and sum(one in items for one in inside) > 1
        if headings <= bool(items[block].series[1:]) and not gathers:
            yield block, _read_of(block, items[block])
            return
    defined: dict[Node, list[Block]] = {}
    for term, value in definitions(block):
        if len(value.text) < _SHORT:
            defined.setdefault(term, []).append(value)
    given = {value for some in defined.values() for value in some}
    run: list[Text | Element] = []
    for child in (*block.children, None):
        if isinstance(child, Text | Element):
            run.append(child)
            continue
        if run:
            yield block, run
        run = []
        if child in defined:
            yield from _runs(Block("row", children=[child, *defined[child]]), items)
        elif child is not None and child not in given:
            yield from _runs(child, items)


def _read_of(block: Block, item: Item | None) -> list[Text | Element]:
    passed = subjects.unread(item) if item else set()
    return [node for node in leaves(block) if node not in passed]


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
