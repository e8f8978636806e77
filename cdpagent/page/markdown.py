"""A page's main content as Markdown, made from its snapshot so that nothing hidden gets in."""

import re
from collections.abc import Iterable, Iterator

from cdpagent.core.view import Block, Element, Node, Text
from cdpagent.page.render import undrawn_note

_FURNITURE = {"navigation", "banner", "contentinfo", "complementary", "search", "menu"}
_SPACE_BEFORE_PUNCTUATION = re.compile(r" (?=[,.;:!?)](?: |$))|(?<=\() ")


def to_markdown(root: Block) -> str:
    main = next((n for n in root.walk() if isinstance(n, Block) and n.kind == "main"), root)
    # The only text that stands directly in the root, after its blocks, says that it was cut.
    notes = [node for node in root.children[1:][-1:] if isinstance(node, Text) and main is not root]
    return "\n\n".join(_paragraphs([*main.children, Block("line"), *notes]))


def _inline(nodes: Iterable[Node]) -> str:
    words = []
    for node in nodes:
        if isinstance(node, Block):
            words.append(_inline(node.children))
        elif isinstance(node, Text):
            words.append(f"~~{node.text}~~" if node.struck else node.text)
        else:
            words.append(_control(node))
    return _SPACE_BEFORE_PUNCTUATION.sub("", " ".join(filter(None, words)))


def _control(element: Element) -> str:
    href = element.attributes.get("href", "")
    if element.name and href.startswith(("http", "mailto:", "tel:")):
        name = re.sub(r"[\[\]]", r"\\\g<0>", element.name)
        return f"[{name}]({href.replace('(', '%28').replace(')', '%29')})"
    if element.role in ("checkbox", "radio", "switch"):
        return f"[{'x' if 'checked' in element.states else ' '}] {element.name}"
    return ": ".join(filter(None, (element.name, element.value)))


def _paragraphs(nodes: Iterable[Node]) -> Iterator[str]:
    run: list[Node] = []
    for node in (*nodes, None):
        if isinstance(node, Element | Text):
            run.append(node)
            continue
        if text := _inline(run):
            yield text
        run = []
        if node is not None and node.kind not in _FURNITURE:
            yield from filter(None, _block(node))


def _block(block: Block) -> Iterator[str]:
    if block.undrawn:
        yield from (*_paragraphs(block.children), undrawn_note(block))
    elif block.kind == "heading":
        yield f"{'#' * block.level} {_inline(block.children)}"
    elif block.kind == "code":
        yield f"```\n{_code(block)}\n```"
    elif block.kind == "list":
        yield "\n".join(_list_items(block))
    elif block.kind == "table" and (table := _table(block)):
        yield from (block.name, table) if block.name not in table else (table,)
        yield from (
            undrawn_note(one) for one in block.walk() if isinstance(one, Block) and one.undrawn
        )
    else:
        yield from _paragraphs(block.children)


def _code(block: Block) -> str:
    return "\n".join(
        _code(node)
        if isinstance(node, Block)
        else node.text
        if isinstance(node, Text)
        else node.name
        for node in block.children
    )


def _list_items(block: Block) -> Iterator[str]:
    for index, item in enumerate(block.children):
        marker = f"{block.level + index}. " if block.level else "- "
        text = "\n".join(_paragraphs([item]))
        yield marker + text.replace("\n", "\n" + " " * len(marker))


def _grid(rows: list[Block]) -> list[list[str]]:
    """A merged cell's text stands in each row and column that it covers."""
    grid: list[dict[int, str]] = [{} for _ in rows]
    columns = max(len(row.children) for row in rows)
    for at, row in enumerate(rows):
        column = 0
        for cell in row.children:
            text = " ".join(_inline([cell]).split()).replace("|", r"\|")
            height, width = cell.span if isinstance(cell, Block) else (1, 1)
            while column in grid[at]:
                column += 1
            for covered in grid[at : at + height]:
                covered.update(dict.fromkeys(range(column, column + min(width, columns)), text))
    return [[row.get(at, "") for at in range(max(row, default=-1) + 1)] for row in grid]


def _table(block: Block) -> str | None:
    """None for a table that only lays out other tables."""
    blocks = [node for node in block.walk() if isinstance(node, Block)]
    rows = [node for node in blocks if node.kind == "row"]
    if not rows or any(node.kind == "table" for node in blocks):
        return None
    cells = _grid(rows)
    width = max(map(len, cells))
    cells.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in cells)
