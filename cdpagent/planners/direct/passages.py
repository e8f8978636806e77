"""A page as passages: where some words are, and what answers a question."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Set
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
from cdpagent.planners.direct.offers import prices
from cdpagent.planners.direct.parts import FURNITURE, Item
from cdpagent.planners.direct.structure import blocks, leaves

_SHORT = 80
_SENTENCE_END = re.compile(r"(?<=[a-z\d)\]][.!?])\s+(?=[A-Z“\"])")


@dataclass(frozen=True, slots=True)
class Passage:
    """`anchor` is a stretch of it that stands unbroken on the page, to scroll to.

    A `record` is a row or a short entry, and has the number of its list. A post has an `author`.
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
    is_row: bool = False
    is_listed: bool = False
    is_titles: bool = False
    record: int = 0
    mentions: tuple[tuple[str, str], ...] = ()
    item: int | None = None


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
    heading = ""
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
        under = "" if is_heading else f"{heading} {_card_title(card)}" if card else heading
        in_view = any(node.in_view for node in shown)
        whole = Passage(text, text, under, is_heading, is_content, only_controls, number, in_view)
        is_listed = block in items or block.kind == "row"
        whole = replace(whole, is_listed=is_listed, is_titles=_is_titles(block, items))
        whole = replace(whole, item=card.handle.element.ref) if card and card.handle else whole
        if card and card.block is block and card.series[1:] and not text.endswith(tuple(".!?")):
            whole = replace(whole, record=id(card.series))
        if (
            card
            and card.block is not card.series[0].block
            and _is_titles(card.series[0].block, items)
        ):
            whole = replace(whole, heading=f"{under} {card.series[0].block.text}")
        if card and card in tables:
            whole = replace(whole, is_row=True, mentions=(*tables[card].mentions(card).items(),))
        elif card and card.series[1:]:
            whole = replace(whole, author=author(card))
        for sentence in [text] if block in items else _SENTENCE_END.split(text):
            is_whole = any(sentence in piece for piece in pieces) or block.kind == "line"
            anchor = sentence if is_whole else max(pieces, key=len)
            found.append(replace(whole, text=sentence, anchor=anchor))
        heading = text if is_heading and not card else heading
    return found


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


def _forms(word: str) -> dict[str, float]:
    return {**dict.fromkeys(forms_of(word), 0.75), stem(word): 1.0}


def closest(found: list[Passage], question: str, *, surely: bool = False) -> list[Passage]:
    """The best passage, with what follows if it is only a title. Empty if none is close.

    `surely`, it must hold every word, look like the answer, and have no rival.
    """
    terms = {word: _forms(word) for word in words(question) if word not in questions.ASKING}
    named = terms.keys() - questions.PRICE_WORDS
    if questions.ABOUT_PRICE.search(question) and questions.PRICE_WORDS.isdisjoint(terms):
        terms[min(questions.PRICE_WORDS)] = _forms(min(questions.PRICE_WORDS))
    starts = {root[:3] for forms in terms.values() for root in forms}

    def held(text: str) -> dict[str, float]:
        said = (*words(text), *_shape_of(text, question))
        roots = {stem(word) for word in said if word[:3] in starts}
        levels = {
            term: [forms[root] for root in roots & forms.keys()] for term, forms in terms.items()
        }
        return {term: max(some) for term, some in levels.items() if some}

    own = [held(passage.text) for passage in found]
    if names_a_stranger(found, question):
        return []
    counts = Counter(term for one in own for term in one)
    weights = {
        term: (0.25 if term in questions.VAGUE else 1)
        * (1 + math.log(1 + len(found) / (1 + counts[term])))
        for term in terms
    }
    owners, telling = _owners(question), terms.keys() - questions.VAGUE
    in_lists = {(one.record, term) for one, some in zip(found, own, strict=True) for term in some}
    needed = _needed(question, telling, counts)
    best, at, answers = 0.0, None, set()
    for index, passage in enumerate(found):
        if not own[index] or not _may_answer(passage, question):
            continue
        levels = {term: 0.8 * level for term, level in held(passage.heading).items()} | own[index]
        # To name someone is not to tell what was asked about them.
        naming = own[index].keys() & words(passage.text) if passage.is_row else owners
        lacking = telling - levels.keys()
        is_bare = naming and levels.keys() <= naming | owners and lacking
        # A row that lacks a word which its neighbour has is about something else.
        is_other = passage.record and any((passage.record, term) in in_lists for term in lacking)
        is_unnamed = lacking & needed and not passage.text.endswith((".", "?"))
        if is_bare or is_other or is_unnamed or is_anothers(passage, question):
            continue
        if named - questions.VAGUE and named.isdisjoint(levels):
            continue  # the price of something else
        cover = sum(weights[term] * level for term, level in levels.items()) / sum(weights.values())
        if questions.ABOUT_REASON.match(question) and (
            cover < 0.7 or not questions.REASON.search(passage.text)
        ):
            continue
        has_shape = bool(_shape_of(passage.text, question))
        if not has_shape and questions.ASKS_FOR_A_SHAPE.search(question):
            continue
        has_figure = bool(
            questions.ABOUT_FIGURE.search(question) and re.search(r"\d", passage.text)
        )
        score = cover + 0.3 * has_shape + 0.15 * has_figure + 0.1 * passage.is_content
        score += 0.1 * (has_shape and any(prices(passage.text)))  # no old price or postage
        score += _directness(passage, question, named)
        score -= 0.3 * passage.only_controls + 0.05 * passage.is_heading
        if cover > 0.79 and has_shape:
            answers.add(index)
        if cover > 0.42 and score > best + 0.01:
            best, at = score, index
    return [] if at is None or (surely and answers != {at}) else _with_sequel(found, at, question)


def _needed(question: str, terms: Set[str], counts: Counter[str]) -> set[str]:
    """The words without which a label or a row tells of some other thing.

    They are an identifier, the thing to be counted, and the "floor" of a lamp on a page with none.
    """
    found = {term for term in terms if is_code(term)}
    found |= {
        one for noun in questions.HOW_MANY.findall(question) for one in words(noun) if counts[one]
    }
    for first, second in questions.WHICH_ONE.findall(question):
        if any(counts[one] for one in words(second)):
            found |= {one for one in words(first) if not counts[one]}
    return found


def _directness(passage: Passage, question: str, named: Set[str]) -> float:
    """The page's own verdict best answers "can it?", and a line that opens with a label "what?"."""
    if questions.WHETHER.match(question):
        return 0.1 * bool(questions.VERDICT.search(passage.text)) - 0.15 * bool(passage.author)
    first, *rest = words(passage.text) or ("",)
    is_labelled = first in named and 0 < len(rest) < 5 and not passage.text.endswith(".")
    return 0.04 * is_labelled


def _may_answer(passage: Passage, question: str) -> bool:
    """To share a question's words is not to hold a count, a verdict or a state."""
    if passage.is_titles:
        return False
    asks_for_a_fact = questions.YES_OR_NO.match(question) or questions.ABOUT_A_FACT.match(question)
    if passage.only_controls and asks_for_a_fact and not re.search(r"\d", passage.text):
        return False  # "Mark as paid" does not tell whether it is
    told = f"{passage.heading} {passage.text}"
    if questions.SUPERLATIVE.search(question) and not questions.SUPERLATIVE.search(told):
        return passage.text.endswith((".", "?")) and not passage.is_listed
    if not questions.HOW_MANY.search(question):
        return True
    # A date, a year, an identifier or a file's size counts nothing.
    said = words(inquiry.FILE_SIZE.sub("", questions.NO_COUNT.sub("", passage.text)))
    asked = set(words(question)) - questions.ASKING
    if passage.is_listed and len(asked) == 1:  # one pan does not tell how many there are
        return any(one.isdecimal() and noun in asked for one, noun in pairwise(said))
    is_a_day = (before in MONTHS for before in ("", *said))
    has_count = any(one.isdecimal() and not day for one, day in zip(said, is_a_day, strict=False))
    return has_count or (passage.text.endswith(("?", ".")) and not passage.is_listed)


def _owners(question: str) -> set[str]:
    return set(words(" ".join(inquiry.POSSESSOR.findall(question))))


def is_anothers(passage: Passage, question: str) -> bool:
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


def names_a_stranger(found: list[Passage], question: str) -> bool:
    """Whether it asks about someone who is not on the page, or only in the rows of others."""
    names = {word for name in questions.OWNER.findall(question) for word in words(name)}
    others = {one for one in found if one.mentions and is_anothers(one, question)}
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


def _with_sequel(found: list[Passage], at: int, question: str) -> list[Passage]:
    best = found[at]
    is_short = len(best.text) < 25 and best.anchor == best.text  # a row is whole
    has_value = _shape_of(best.text, question) or PRICE.search(best.text)
    is_title = best.is_heading or (is_short and not (has_value or best.record))
    follows = is_title or best.text.endswith(("?", ":"))
    following = [one for one in found[at + 1 : at + 2] if follows and not one.is_heading]
    following = [one for one in following if one.is_content == best.is_content]
    return [best, *(one for one in following if not one.only_controls)]
