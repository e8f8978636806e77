"""A page's repeated things: results, products, posts and rows."""

import re
from collections.abc import Iterator
from itertools import pairwise

from cdpagent.core.view import Block, Element, Node, Text, View
from cdpagent.planners.direct.language.vocabulary import CONTROL_VERBS
from cdpagent.planners.direct.matching.context import REPEATED, lineage
from cdpagent.planners.direct.matching.lexicon import ITEM_NOUNS
from cdpagent.planners.direct.matching.words import Words, rewordings, words

_FURNITURE = ("navigation", "banner", "contentinfo", "complementary", "search", "menu", "tablist")
_ADVERT = re.compile(r"(ad|advert|advertisement|sponsored|promoted)( (result|link|post))?", re.I)


def is_furniture(node: Node) -> bool:
    """Whether it belongs to the site's frame rather than to this page's content."""
    return any(block.kind in _FURNITURE for _, block in lineage(node))


def is_in(node: Node, kind: str) -> bool:
    return any(block.kind == kind for _, block in lineage(node))


def blocks(root: Block) -> Iterator[Block]:
    yield root
    yield from (node for node in root.walk() if isinstance(node, Block))


def items_in(block: Block) -> list[Block]:
    return [
        child
        for child in block.children
        if isinstance(child, Block) and child.kind in REPEATED and not _is_header(child)
    ]


def series(root: Block) -> Iterator[list[Block]]:
    """Each run of like things in the page's content."""
    for block in blocks(root):
        if block.kind in _FURNITURE or is_furniture(block):
            continue
        if items := items_in(block):
            yield items
        elif len(sections := _under_linked_headings(block)) > 1:
            yield sections


def main_series(root: Block, noun: str = "item") -> list[Block]:
    """The run that the page is about. Advertisements are not among its results."""
    runs = [run for run in series(root) if any(main_control(item) for item in run)]
    if noun == "row":
        runs = [run for run in runs if run[0].kind == "row"] or runs
    best = max(runs, key=_weight, default=[])
    if noun in ("result", "hit", "match"):
        return [item for item in best if main_control(item) and not _is_advert(item)]
    return best


def may_list(view: View, noun: str) -> bool:
    """Any list has items and rows. One of flights says "flight" somewhere on its page."""
    if noun in ITEM_NOUNS:
        return True
    shown = set(words(f"{view.title} {view.root.text}"))
    return any(shown.issuperset(one) for one in ((noun,), *rewordings((noun,))))


def main_control(item: Block) -> Element | None:
    """What one clicks to open an item: its title."""
    controls = [one for one in item.elements if one.role in ("link", "clickable", "option")]
    controls = [one for one in controls if not _is_deed(one)]
    titled = (one for one in controls if is_in(one, "heading"))
    longest = max((len(one.name) for one in controls), default=0)
    fullest = (one for one in controls if len(one.name) * 3 >= longest)
    whole = item.children[0] if item.children else None
    lone = whole if len(item.children) == 1 and isinstance(whole, Element) else None
    return next(titled, None) or next(fullest, None) or lone


def title_of(item: Block) -> str:
    heading = next((block for block in blocks(item) if block.kind == "heading"), None)
    if heading:
        return heading.text
    if (control := main_control(item)) and control.name:
        return control.name
    texts = (node.text for node in item.walk() if isinstance(node, Text))
    return next((text for text in texts if re.search(r"[^\W\d]{3}", text)), item.text)


def heading_over(item: Block) -> str:
    """The nearest heading before it that belongs to no item."""
    for branch, block in lineage(item):
        for node in reversed(block.children[: block.children.index(branch)]):
            if isinstance(node, Block) and node.kind == "heading":
                return node.text
    return ""


def item_around(node: Node) -> Block | None:
    return next((block for _, block in lineage(node) if block.kind in REPEATED), None)


def around(node: Node) -> list[Block]:
    return [block for _, block in lineage(node)]


def _is_deed(element: Element) -> bool:
    """A row's "Delete" link is not the way into the row."""
    name = words(element.name or element.attributes.get("hint", ""))
    return 0 < len(name) <= 3 and name[0] in CONTROL_VERBS - {"view"} and len(element.name) < 13


def _is_header(row: Block) -> bool:
    cells = [cell for cell in row.children if isinstance(cell, Block) and cell.children]
    return row.kind == "row" and all(cell.kind == "cell" and cell.level for cell in cells)


def _is_advert(item: Block) -> bool:
    return any(isinstance(node, Text) and _ADVERT.fullmatch(node.text) for node in item.walk())


def _under_linked_headings(block: Block) -> list[Block]:
    """Results that are only a heading and a paragraph each, with nothing around them."""
    starts = [
        index
        for index, child in enumerate(block.children)
        if isinstance(child, Block) and child.kind == "heading" and child.level > 1
        if any(len(link.name) * 2 > len(child.text) for link in child.elements)
    ]
    bounds = pairwise([*starts, len(block.children)])
    return [Block("item", children=block.children[a:b], parent=block) for a, b in bounds]


def _weight(run: list[Block]) -> float:
    """Many items with a fair amount of text each, in the main part of the page."""
    sizes = sorted(min(len(item.text), 250) for item in run)
    weight = float(sizes[len(sizes) // 2] ** 1.5 * min(len(run), 12))
    if len(run) == 1:
        weight /= 3
    if any(len(items_in(block)) > 2 and block.elements for block in blocks(run[0])):
        weight /= 2
    outer = around(run[0])
    if any("result" in block.name.casefold() for block in outer):
        weight *= 4
    return weight * (4 if any(block.kind == "main" for block in outer) else 1)


def mentioning(root: Block, said: Words) -> list[Block]:
    """The innermost items that hold all these words."""
    holding = [
        block
        for block in blocks(root)
        if said and block.kind in REPEATED and set(said) <= set(words(block.text))
    ]
    outer = {block for one in holding for _, block in lineage(one)}
    return [block for block in holding if block not in outer]
