"""The shape of a view's tree: which blocks are items, and the titles of a table's columns."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise, takewhile

from cdpagent.core.view import Block, Box, Element, Node, Text
from cdpagent.planners.direct import roles

_NAMES = ("clickable", "link")
_MAY_BE_ITEMS = ("item", "line", "group", "region", "form")
_LEAST_IN_A_CARD = 3  # texts and controls
_MOST_IN_ITEM = 16  # controls, for a block that is an item only by its likeness to its neighbours


class ItemFinder:
    """For one view."""

    def __init__(self) -> None:
        self.bars: list[Block] = []
        """The twin bars that it has met, in pairs."""
        self._labels: dict[Block, set[str] | None] = {}

    def items_in(self, block: Block, *, is_in_item: bool) -> set[Block]:
        """Inside an item, a block is one too only if its neighbours offer the same controls."""
        blocks = [one for one in block.children if isinstance(one, Block)]
        if block.kind == "row" or block in self.bars:
            return set()
        self.bars += _twin_bars(block)
        blocks = [one for one in blocks if one not in self.bars]
        peers = [one for one in blocks if one.kind in _MAY_BE_ITEMS]
        labels = {one: self._labels_in(one) or set() for one in peers} if peers[1:] else {}
        counts = Counter(label for some in labels.values() for label in some)
        return {
            one
            for one in blocks
            if not (self._is_section(one, counts) or _is_layout(one, blocks))
            if (one.kind == "row" and not (_is_header(one) or one.is_button_row))
            or (one.kind == "line" and one.level == 1 and bool(one.elements))  # a linked term
            or (one.kind == "item" and (_is_entry(one) if is_in_item else not _is_a_list(one)))
            or (
                any(counts[label] > 1 for label in labels.get(one, ()))
                and any(not isinstance(node, Element | Block) for node in one.walk())
            )
        }

    def _is_section(self, block: Block, counts: Counter[str]) -> bool:
        """Whether it is a heading over rows that each have words and a control of their own.

        `counts` are those of the labels in it and its neighbours. Cards repeat theirs.
        """
        first, *rest = block.children or [block]
        if not (isinstance(first, Block) and first.kind == "heading") or first.elements:
            return False
        rows = [one for one in rest if isinstance(one, Block) and one.kind == "item"]
        own = [
            one
            for one in rows
            if isinstance(leaves(one)[0], Text)
            and any(counts[label] < 2 for label in self._labels_in(one) or ())
        ]
        return len(own) > 1

    def _labels_in(self, block: Block) -> set[str] | None:
        """None for a block with too many controls to be an item."""
        if block not in self._labels:
            labels: set[str] | None = set()
            for node in block.children:
                inner = self._labels_in(node) if isinstance(node, Block) else set()
                if isinstance(node, Element):
                    inner = {f"{node.role} {node.name or node.attributes.get('hint', '')}"}
                labels = None if labels is None or inner is None else labels | inner
                if labels is None or len(labels) > _MOST_IN_ITEM:
                    labels = None
                    break
            self._labels[block] = labels
        return self._labels[block]


def _twin_bars(block: Block) -> tuple[Block, ...]:
    """The bar over its only table and the one under it, if that repeats the first's controls."""
    parts = [one for one in block.children if isinstance(one, Block)]
    tables = [at for at, one in enumerate(parts) if one.kind == "table"]
    if len(tables) != 1 or not 0 < tables[0] < len(parts) - 1:
        return ()
    bars = parts[tables[0] - 1], parts[tables[0] + 1]
    over, under = ({*map(_shown_as, (bar, *bar.walk()))} for bar in bars)
    is_a_bar = bars[1].elements[1:] and not any(map(roles.takes_text, bars[1].elements))
    return bars if is_a_bar and under <= over else ()


def _shown_as(node: Node) -> str:
    return node.text if isinstance(node, Text) else node.name


def second_rows(table: Block) -> dict[Block, Block]:
    """Where each record takes two rows, as a byline and its post do: the second, by the first."""
    rows = [one for one in table.children if isinstance(one, Block) and one.kind == "row"]
    rows = rows[len(rows) % 2 :]  # after any title
    pairs = dict(zip(rows[::2], rows[1::2], strict=True))
    is_paired = all(
        len(first.children) > 1 == len(second.children) for first, second in pairs.items()
    )
    # A header, and then records that each have a group's title over them, alternate too.
    are_alike = len({_is_header(one) for one in pairs}) == 1
    return pairs if is_paired and are_alike and len(pairs) > 1 else {}


def _is_layout(block: Block, neighbours: list[Block]) -> bool:
    """Whether it has no like beside it, and only holds the page's own lists and items."""
    if block.kind != "item" or getattr(block.parent, "kind", "") == "list":
        return False
    if any(one.kind == "item" and one is not block for one in neighbours):
        return False
    inside = (one for one in block.walk() if isinstance(one, Block) and one.kind == "item")
    return any(one.elements and len(leaves(one)) > _LEAST_IN_A_CARD for one in inside)


def _is_a_list(block: Block) -> bool:
    """Whether it only wraps posts, cards or names, and looks like its neighbour by chance."""
    return _is_column_of_names(block) or (
        bool(block.children[1:])
        and all(
            isinstance(one, Block) and one.kind == "item" and len(one.children) > 1
            for one in block.children
        )
    )


def _is_column_of_names(block: Block) -> bool:
    """Whether it holds only names of one size to click on, one under another, as of files."""
    inside = leaves(block)
    boxes = [one.box for one in inside if isinstance(one, Element) and one.role in _NAMES]
    return 2 < len(boxes) == len(inside) and all(
        lower.y >= upper.y + upper.height - 1 and abs(lower.height - upper.height) < 2
        for upper, lower in pairwise(boxes)
    )


def _is_entry(block: Block) -> bool:
    """Whether it is a card or one of a list, with a control and words of its own."""
    leaves = [node for node in block.walk() if not isinstance(node, Block)]
    in_list = block.parent is not None and block.parent.kind == "list"
    is_branch = any(one.role == "treeitem" for one in block.elements[:1])
    is_row = any(one.role in roles.ROWS for one in block.elements[:1])
    is_card = any(isinstance(one, Block) and one.kind == "heading" for one in block.children)
    is_whole = is_card or (in_list and (len(leaves) > 1 or is_row))
    return is_branch or (is_whole and bool(block.elements))


def _is_header(row: Block) -> bool:
    cells = [cell for cell in row.children if isinstance(cell, Block) and cell.children]
    # The box that selects all rows often stands in an ordinary cell.
    has_box = cells[2:] and [getattr(one, "role", "") for one in leaves(cells[0])] == ["checkbox"]
    return (
        row.kind == "row"
        and bool(cells)
        and all(cell.kind == "cell" and cell.level for cell in cells[bool(has_box) :])
    )


def is_title_row(row: Block) -> bool:
    """A header of one cell over wider rows is the table's caption."""
    others = row.parent.children[1:3] if row.parent and len(row.children) == 1 else ()
    return _is_header(row) and any(isinstance(one, Block) and one.children[1:] for one in others)


def column_titles(row: Block) -> list[str]:
    """The titles over a row's cells."""
    if any(one.name for one in _cells(row)):  # of boxes, or with a hidden header
        return [one.name for one in _cells(row)]
    table = row.parent if row.kind == "row" else None
    while table is not None and table.kind not in ("table", "page"):
        table = table.parent
    # A grid with pinned columns has its rows in parts, and says which column each cell is in.
    if table and all(one.column for one in _cells(row)) and not _is_header(row):
        headers = takewhile(_is_header, _rows(table))
        if titles := {one.column: _shown_in(one) for part in headers for one in _cells(part)}:
            return [titles.get(one.column, "") for one in _cells(row)]
    first = next(_rows(table), None) if table else None
    if table and first and not _is_header(first):
        first = _header_apart(table, len(_cells(row)))
    if first is None or first is row or is_title_row(first):
        return []
    return [_shown_in(one) for one in _cells(first)]


def header_title(element: Element) -> str:
    """That of the header cell which it is in, if it is in one."""
    cell = next((one for one in element.ancestors() if one.kind == "cell"), None)
    return _shown_in(cell) if cell and cell.parent and _is_header(cell.parent) else ""


def _shown_in(cell: Block) -> str:
    """Without what a sorting button adds for screen readers."""
    leads = [one.attributes.get("lead", "") for one in cell.elements]
    if len(leads) == 1 and leads[0]:
        return leads[0]
    own = [one.text for one in leaves(cell) if isinstance(one, Text)]
    return " ".join(own) if own and cell.elements and own[0] == cell.elements[0].name else cell.text


def _header_apart(table: Block, width: int) -> Block | None:
    """To keep it from scrolling, a page may put the header in a table of its own just above."""
    before = takewhile(lambda one: one is not table, table.parent.children if table.parent else ())
    above = [one for one in before if isinstance(one, Block) and one.text][-1:]
    rows = list(islice(_rows(above[0]), 2)) if above else []
    return (
        rows[0]
        if len(rows) == 1 and _is_header(rows[0]) and len(_cells(rows[0])) == width
        else None
    )


def _rows(table: Block) -> Iterator[Block]:
    return (one for one in table.walk() if isinstance(one, Block) and one.kind == "row")


def _cells(row: Block) -> list[Block]:
    return [one for one in row.children if isinstance(one, Block) and one.kind == "cell"]


def holds(outer: Box, inner: Box) -> bool:
    x, y = inner.x + inner.width / 2, inner.y + inner.height / 2
    return outer.x < x < outer.x + outer.width and outer.y < y < outer.y + outer.height


def blocks(root: Block) -> Iterator[Block]:
    yield root
    yield from (node for node in root.walk() if isinstance(node, Block))


def leaves(node: Node) -> list[Text | Element]:
    inside = node.walk() if isinstance(node, Block) else (node,)
    return [one for one in inside if not isinstance(one, Block)]
