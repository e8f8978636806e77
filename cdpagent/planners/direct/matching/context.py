"""What a page says around a control: the words that tell one "Delete" from the next."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, pairwise

from cdpagent.core.view import Block, Element, Node, Text
from cdpagent.language.en import spoken
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.vocabulary import CONTROL_VERBS
from cdpagent.planners.direct.matching import moments
from cdpagent.planners.direct.matching.kinds import is_tickable
from cdpagent.planners.direct.matching.lexicon import (
    FILLERS,
    HEDGES,
    ITEM_NOUNS,
    PART_NOUNS,
    REGIONS,
)
from cdpagent.planners.direct.matching.words import Words, rewordings, sound, stem, words

REPEATED = ("item", "row")
_SELF_CONTAINED = (*REPEATED, "cell", "dialog", "alert", "group")
_MONEY = {"$": "dollar", "€": "euro", "£": "pound"}
_DIGIT = "(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)"
_SPELT_NUMBER = re.compile(rf"\b{_DIGIT}(?: {_DIGIT}){{2,}}\b", re.IGNORECASE)
# "Room four twelve". After no such noun, it may as well be a time.
_IN_PAIRS = re.compile(
    rf"(?:(?<=ticket )|(?<=order )|(?<=number )|(?<=room )|(?<=flight )|(?<=invoice ))"
    rf"{_DIGIT} (?:ten|eleven|twelve|[a-z]+teen|[a-z]{{3,5}}ty(?:[ -]{_DIGIT})?)\b",
    re.IGNORECASE,
)
_SMALL = 14  # leaves: about what the eye takes in as one piece


def telling(said: Words) -> Words:
    """The words that must be found on the page for these to have been understood."""
    idle = FILLERS | ITEM_NOUNS | PART_NOUNS
    letter = said[-1:] == ("a",) and len(said) > 1
    return tuple(word for word in said if word not in idle) + (("a",) if letter else ())


def place_words(phrase: Phrase) -> Words:
    """In "the one about bread", "one" is no number."""
    tokens = phrase.tokens
    kept = (
        token
        for at, token in enumerate(tokens)
        if token.word not in ("one", "ones") or not {"the", "that", "this"} & set(phrase.words[:at])
    )
    text = _SPELT_NUMBER.sub(lambda found: spoken.digits(found[0]) or found[0], phrase.text)
    text = _IN_PAIRS.sub(lambda found: "".join(words(found[0])), text)
    if not {"hundred", "thousand"}.isdisjoint(phrase.words):
        text = spoken.numerals(text)
    text = text if text != phrase.text else Phrase(tuple(kept)).text
    return words(re.sub(r"\bnumber (?=#?\d)", "", moments.as_said(text), flags=re.IGNORECASE))


def is_hedged(said: Words) -> bool:
    return not HEDGES.isdisjoint(said)


def text_of(node: Node) -> str:
    if isinstance(node, Element):
        return node.name if node.value is None else f"{node.name} {node.value}"
    return node.text


def lineage(node: Node) -> Iterator[tuple[Node, Block]]:
    """Each block around a node, innermost first, with its child that holds the node."""
    while node.parent is not None:
        yield node, node.parent
        node = node.parent


class Surroundings:
    """Reads around `rivals`, controls that fit equally, never giving one the words of another.

    `for_deed`, what other buttons do is left out: "Download my data" does not make the button
    beside it one about data. `loosely`, any form of a word will do.
    """

    def __init__(
        self, rivals: Collection[Element], *, for_deed: bool = False, loosely: bool = False
    ) -> None:
        self._for_deed, self._loosely = for_deed, loosely
        self._taken: set[Node] = set(rivals)
        for rival in rivals:
            self._taken.update(rival.ancestors())
        self._order: dict[Block, dict[Node, int]] = {}

    def distance(self, element: Element, said: Words) -> float | None:
        """How far out one must read to find all these words; None if they are not its own."""
        missing = set(telling(said))
        run = " ".join(word for word in said if word in missing)
        seen = ""
        for depth, ring in enumerate(self.rings(element)):
            shown = words(ring) + tuple(name for sign, name in _MONEY.items() if sign in ring)
            seen += f" {' '.join(word for word in shown if word not in FILLERS)} "
            missing -= _found_in(missing, shown + moments.shown_in(ring, shown))
            if self._loosely:
                missing -= _loosely_in(missing, shown)
            if not missing:
                return depth + (0 if f" {run} " in seen else 0.5)
        return None

    def closest(self, elements: Iterable[Element], place: Phrase) -> list[Element]:
        """Those whose own surroundings say this, but not any for which it is far remoter."""
        said = place_words(place)
        found = {one: far for one in elements if (far := self.distance(one, said)) is not None}
        # "@leo" is not the word "leo" in someone else's post.
        for mark in re.findall(r"[@#]\w+", place.text):
            exact = re.compile(rf"{re.escape(mark)}\b", re.IGNORECASE)
            rings = {one: islice(self.rings(one), int(far) + 1) for one, far in found.items()}
            marked = {one: found[one] for one in found if any(map(exact.search, rings[one]))}
            found = marked or found
        # "Email" is as a rule only a noun for an item, but it may be a group's name.
        for noun in ITEM_NOUNS.intersection(said) if len(found) > 1 else ():
            named = {one: far for one, far in found.items() if noun in _group_words(one)}
            found = named or found
        nearest = min(found.values(), default=0)
        return [one for one, far in found.items() if far % 1 <= nearest % 1 and far - nearest < 2]

    def described(self, element: Element) -> list[str]:
        """What is around it, from the inside out, as one would say it."""
        return [
            text.strip() or next(iter(region.split()), "")
            for text, region in self._rings(element, aloud=True)
            if text.strip() or region
        ]

    def rings(self, element: Element) -> Iterator[str]:
        yield f"{element.name} {element.attributes.get('description', '')}"
        yield from (f"{text} {region}" for text, region in self._rings(element))

    def _rings(self, element: Element, *, aloud: bool = False) -> Iterator[tuple[str, str]]:
        in_item = False
        for branch, block in lineage(element):
            in_item = in_item or (isinstance(branch, Block) and branch.kind in REPEATED)
            beside = self.beside(branch, block, in_item=in_item)
            if aloud and block.kind in REPEATED:
                beside = [node for node in beside if not _is_only_controls(node)] or beside
            read = partial(_for_deed, own=block.kind in REPEATED) if self._for_deed else text_of
            near = [read(node) for node in beside if not _is_fellow_choice(node, element)]
            if block.kind == "row":
                near.append(column_title(branch, block))
            yield " ".join(dict.fromkeys((block.name, *near))), REGIONS.get(block.kind, "")

    def beside(self, branch: Node, block: Block, *, in_item: bool) -> list[Node]:
        children = block.children
        if block not in self._order:
            self._order[block] = {child: index for index, child in enumerate(children)}
        at = self._order[block][branch]
        if block.kind in REPEATED:
            return [child for child in children if child not in self._taken]
        headings = _headings_over(children, at)
        if in_item and block.kind not in _SELF_CONTAINED:
            intro = children[at - 1 : at] if at and _is_caption(children[at - 1]) else []
            return [*headings, *(node for node in intro if node not in self._taken)]
        start, end = self._reach(children, at, -1), self._reach(children, at, 1)
        if not any(child in self._taken for child in children if child is not branch):
            if block.kind in _SELF_CONTAINED or _is_small(block):
                return [*headings, *children[start:at], *children[at + 1 : end + 1]]
        elif children[0] in self._taken and children[-1] not in self._taken:
            return [*headings, *children[at + 1 : end + 1]]  # here the text follows its control
        return [*headings, *children[max(start, at - 3) : at]]

    def _reach(self, children: Sequence[Node], at: int, step: int) -> int:
        while 0 <= at + step < len(children):
            child = children[at + step]
            is_heading = isinstance(child, Block) and child.kind == "heading"
            if child in self._taken or _holds_items(child) or (is_heading and step > 0):
                break
            at += step
            if is_heading:
                break
        return at


def _for_deed(node: Node, *, own: bool) -> str:
    """What may name the object of a deed. Only an item's `own` links and boxes do."""
    if isinstance(node, Block):
        own = own or node.kind == "heading"
        return " ".join(_for_deed(child, own=own) for child in node.children)
    if isinstance(node, Element) and is_tickable(node):
        return node.name if own else ""
    if isinstance(node, Element) and node.role == "link":
        return node.name if own or not any(b.kind == "navigation" for b in node.ancestors()) else ""
    if not isinstance(node, Element) or node.role != "button":
        return node.name if isinstance(node, Element) and not own else text_of(node)
    is_deed = not CONTROL_VERBS.isdisjoint(words(node.name)[:1])
    return node.name if node.states & {"expanded", "collapsed"} or (own and not is_deed) else ""


def _is_only_controls(node: Node) -> bool:
    if isinstance(node, Block):
        return all(map(_is_only_controls, node.children))
    return isinstance(node, Element) and node.role in ("button", "checkbox")


def _is_fellow_choice(node: Node, element: Element) -> bool:
    """One tick box's label says nothing about the next."""
    only = node.children[0] if isinstance(node, Block) and len(node.children) == 1 else node
    return is_tickable(element) and isinstance(only, Element) and is_tickable(only)


def _found_in(wanted: set[str], shown: Words) -> set[str]:
    present = set(shown)
    sounds = {sound(word) for word in present} if wanted - present else set()
    return {
        word
        for word in wanted
        if word in present
        or re.sub(r"(?<=\w{4})(ing|ed)$", "", word) in present
        or (sound(word) in sounds and not word.isdigit())
        or any(present.issuperset(other) for other in rewordings((word,)))
    }


def _loosely_in(wanted: set[str], shown: Words) -> set[str]:
    """ "Electricity" is in "Electric", and "bank" in "Northbank". "Paid" is not in "Unpaid"."""
    joined = {first + second for first, second in pairwise(shown)}
    return {
        word
        for word in wanted
        if word.isalpha() and len(word) > 3
        if word in joined
        or any(
            (one[:3] == word[:3] and stem(one) == stem(word))
            or (one.endswith(word) and len(one) > len(word) + 4)
            for one in shown
        )
    }


def _group_words(element: Element) -> Words:
    return words(" ".join(block.name for block in element.ancestors() if block.kind == "group"))


def _headings_over(children: Sequence[Node], at: int) -> list[Node]:
    found: list[Node] = []
    level = 7
    for child in reversed(children[:at]):
        if isinstance(child, Block) and child.kind == "heading" and child.level < level:
            found.append(child)
            level = child.level
    return found


def column_title(cell: Node, row: Block) -> str:
    table = next((block for _, block in lineage(row) if block.kind == "table"), None)
    rows = (n for n in table.walk() if isinstance(n, Block) and n.kind == "row") if table else ()
    head = next(iter(rows), None)
    if head is None or head is row or len(head.children) != len(row.children):
        return ""
    title = head.children[row.children.index(cell)]
    return title.text if isinstance(title, Block) and title.level else ""


def _holds_items(node: Node) -> bool:
    parts = (node, *node.children[:3]) if isinstance(node, Block) else ()
    return any(isinstance(one, Block) and one.kind in (*REPEATED, "list", "table") for one in parts)


def _is_caption(node: Node) -> bool:
    return isinstance(node, Text) or (
        isinstance(node, Block)
        and node.kind == "line"
        and all(isinstance(child, Text) for child in node.children)
    )


def _is_small(block: Block) -> bool:
    leaves = (node for node in block.walk() if not isinstance(node, Block))
    return all(count < _SMALL for count, _ in enumerate(leaves))
