"""A page as passages, and the one closest to a question."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from cdpagent.core.view import Block, Element, Node, Text
from cdpagent.planners.direct.matching import items
from cdpagent.planners.direct.matching.context import column_title
from cdpagent.planners.direct.matching.lexicon import FILLERS
from cdpagent.planners.direct.matching.offers import prices
from cdpagent.planners.direct.matching.stated import definitions
from cdpagent.planners.direct.matching.words import rewordings, stem, words

_ASKING = FILLERS | frozenset(
    words(
        """what whats when where why how who whom does do did can could will would should i you we
        they be been were have any much many long page site tell say mention get need know please
        there or if so as take anything something offer use"""
    )
)
# Words that a question adds and an answer seldom repeats.
_VAGUE = frozenset(
    words("policy information info detail option time number section available allowed possible")
)
_RELATED = [
    words(group)
    for group in (
        "return refund exchange",
        "price cost fee charge",
        "shipping delivery ship deliver postage dispatch",
        "warranty guarantee",
        "hour open opening close closing",
        "contact phone call email",
        "address located location",
        "weight weigh heavy kg",
        "size dimension measure",
        "author wrote written",
        "founded created established",
        "stock availability",
    )
]
# What the answer to a kind of question looks like.
_SHAPES = {
    r"\b(price|cost|costs|charge|fee|how much (is|are))\b": None,
    r"\b(phone|telephone)\b": re.compile(r"\+?\d[\d ().-]{7,}\d"),
    r"\be-?mail\b": re.compile(r"\S+@\S+\.\w+"),
}
_REASON = re.compile(
    r"\b(why|because|due to|so that|since|reason|in order to|to (keep|avoid|prevent))\b", re.I
)
_SHORT_VALUE = 80
_SENTENCE_END = re.compile(r"(?<=[a-z\d)\]][.!?])\s+(?=[A-Z“\"])")


@dataclass(frozen=True, slots=True)
class Passage:
    """`anchor` is a stretch of it that stands unbroken on the page, to scroll to."""

    text: str
    anchor: str
    heading: str = ""
    is_heading: bool = False
    is_content: bool = True
    only_controls: bool = False
    in_view: bool = False


def passages(root: Block) -> list[Passage]:
    found: list[Passage] = []
    heading = ""
    has_main = any(block.kind == "main" for block in items.blocks(root))
    for block, run in _runs(root):
        shown = [node for node in run if not (isinstance(node, Text) and node.struck)]
        pieces = [node.text if isinstance(node, Text) else node.name for node in shown]
        text = re.sub(r" (?=[,.;:!?)\]])|(?<=[(\[]) ", "", " ".join(" ".join(pieces).split()))
        if not text:
            continue
        is_heading = block.kind == "heading"
        card = items.item_around(run[0])
        is_content = not items.is_furniture(run[0]) and items.is_in(run[0], "main") == has_main
        only_controls = not is_heading and all(isinstance(node, Element) for node in shown)
        under = "" if is_heading else _card_title(card) if card else heading
        for sentence in _SENTENCE_END.split(text):
            whole = [piece for piece in pieces if sentence in piece]
            anchor = sentence if whole or block.kind != "row" else max(pieces, key=len)
            in_view = run[0].in_view
            found.append(
                Passage(sentence, anchor, under, is_heading, is_content, only_controls, in_view)
            )
        heading = text if is_heading and not card else heading
    return found


def _card_title(card: Block) -> str:
    """A row also stands under the titles of its columns."""
    columns = (column_title(cell, card) for cell in card.children if card.kind == "row")
    return " ".join((items.title_of(card), *columns))


def _runs(block: Block) -> Iterator[tuple[Block, list[Text | Element]]]:
    """Stretches that read as one line. A table's row is one, and so is a term with its values."""
    if block.kind in ("row", "heading") and len(block.text) < 300:
        yield block, [node for node in block.walk() if not isinstance(node, Block)]
        return
    run: list[Text | Element] = []
    defined: dict[Node, list[Block]] = {}
    for term, value in definitions(block):
        if len(value.text) < _SHORT_VALUE:
            defined.setdefault(term, []).append(value)
    values = {value for some in defined.values() for value in some}
    for child in (*block.children, None):
        if isinstance(child, Text | Element):
            run.append(child)
            continue
        if run:
            yield block, run
        run = []
        if child in defined:
            row = Block("row", children=[child, *defined[child]])
            yield from _runs(row)
        elif child is not None and child not in values:
            yield from _runs(child)


def _forms(word: str) -> dict[str, float]:
    related = [other for group in _RELATED if word in group for other in group]
    related += [other[0] for other in rewordings((word,)) if len(other) == 1]
    return {**dict.fromkeys(map(stem, related), 0.75), stem(word): 1.0}


def closest(found: list[Passage], question: str, *, surely: bool = False) -> list[Passage]:
    """The best passage, with what follows if it is only a title. Empty if none is close.

    `surely`, it must hold every word, look like the answer, and have no rival.
    """
    terms = {word: _forms(word) for word in words(question) if word not in _ASKING}
    starts = {root[:3] for forms in terms.values() for root in forms}
    shapes = [shape for asked, shape in _SHAPES.items() if re.search(asked, question, re.I)]
    if shapes == [None] and not terms.keys() & {"price", "cost", "charge", "fee"}:
        terms["price"] = _forms("price")

    def held(text: str) -> dict[str, float]:
        stems = {stem(word) for word in words(text) if word[:3] in starts}
        if any(shape.search(text) if shape else any(prices(text)) for shape in shapes):
            stems |= {
                stem(word) for word in ("price", "cost", "fee", "phone", "telephone", "email")
            }
        return {
            term: max(forms[root] for root in stems & forms.keys())
            for term, forms in terms.items()
            if stems & forms.keys()
        }

    own = [held(passage.text) for passage in found]
    counts = Counter(term for one in own for term in one)
    weights = {
        term: (0.25 if term in _VAGUE else 1) * (1 + math.log(1 + len(found) / (1 + counts[term])))
        for term in terms
    }
    wants_reason = re.match(r"why\b", question, re.IGNORECASE)
    best, at, answers = 0.0, None, set()
    for index, passage in enumerate(found):
        if not own[index]:
            continue
        levels = {term: 0.8 * level for term, level in held(passage.heading).items()} | own[index]
        cover = sum(weights[term] * level for term, level in levels.items()) / sum(weights.values())
        has_shape = any(s.search(passage.text) if s else any(prices(passage.text)) for s in shapes)
        score = cover + 0.3 * has_shape + 0.1 * passage.is_content - 0.3 * passage.only_controls
        if wants_reason and (cover < 0.7 or not _REASON.search(passage.text)):
            continue
        if cover > 0.79 and has_shape:
            answers.add(index)
        if cover > 0.52 and score > best + 0.01:
            best, at = score, index
    if at is None or (surely and answers != {at}):
        return []
    is_short = len(found[at].text) < 25 and found[at].anchor == found[at].text  # a row is whole
    is_title = found[at].is_heading or (is_short and not shapes)
    follows = is_title or found[at].text.endswith(("?", ":"))
    following = [one for one in found[at + 1 : at + 2] if follows and not one.is_heading]
    return [found[at], *(one for one in following if not one.only_controls)]
