"""A snapshot as compact text."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cdpagent.cdp.connection import Json
from cdpagent.core.view import Block, Element, Node, TabInfo, Text, View

TEXT_LIMIT = 30_000
VALUE_SHOWN = 2_000
_LINE_LIMIT = 4_000
_SHORT_ROW = 12
_OPTIONS_SHOWN = 25
_TABS_SHOWN = 12
_HEADINGS_SHOWN = 15
_SUBMITS_KEPT = 3
_UNSHOWN_STATES = {
    "editable",
    "multiline",
    "popup",
    "submit",
    "edited",
    "danger",
    "alerted",
    "listened",
    "arrows",
    "cell",
    "rich",
}
_UNTITLED_BLOCKS = {"line", "list", "cell", "page", "code"}
_CUT = "(The snapshot was cut to fit. Scroll, or use find, to reach the rest.)"


@dataclass(slots=True)
class Line:
    text: str
    nodes: list[Element | Text]
    depth: int = 0

    @property
    def in_view(self) -> bool:
        return any(node.in_view for node in self.nodes)

    @property
    def submits(self) -> bool:
        return any(isinstance(one, Element) and "submit" in one.states for one in self.nodes)

    @property
    def has_button(self) -> bool:
        return any(isinstance(one, Element) and one.role == "button" for one in self.nodes)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def element_text(element: Element) -> str:
    """Such as: [12] textbox "Email" = "a@example.com" (required)"""
    attributes = element.attributes
    text = f"[{element.ref}] {element.role}"
    if element.name:
        text += f" {_quoted(element.name)}"
    if element.value:
        cut = "…" * (len(element.value) > VALUE_SHOWN)
        text += f" = {_quoted(element.value[:VALUE_SHOWN] + cut)}"
    notes = sorted(element.states - _UNSHOWN_STATES)
    if len(element.value or "") > VALUE_SHOWN:
        notes.append(f"only the start of {len(element.value or '')} characters")
    if "shows" in attributes:
        notes.append(f"shows: {attributes['shows']}")
    if "cover" in attributes and "covered" not in element.states:
        notes.append(f"under {attributes['cover']}")
    if "hint" in attributes:
        notes.append(f"icon: {attributes['hint']}")
    if attributes.get("reads", element.value) != element.value:
        notes.append(f"reads: {attributes['reads']}")
    if "min" in attributes or "max" in attributes:
        notes.append(f"from {attributes.get('min', 'any')} to {attributes.get('max', 'any')}")
    if attributes.get("placeholder", element.name) != element.name and not element.value:
        notes.append(f"placeholder: {attributes['placeholder']}")
    if "error" in attributes:
        notes.append(f"error: {attributes['error']}")
    if element.options:
        more = len(element.options) - _OPTIONS_SHOWN
        listed = " | ".join(element.options[:_OPTIONS_SHOWN])
        notes.append(f"options: {listed}" + (f" | and {more} more" if more > 0 else ""))
    return f"{text} ({', '.join(notes)})" if notes else text


def _leaf_text(node: Element | Text) -> str:
    if isinstance(node, Element):
        return element_text(node)
    return f"~~{node.text}~~" if node.struck else node.text


def _leaves(node: Node) -> list[Element | Text]:
    if not isinstance(node, Block):
        return [node]
    return [leaf for leaf in node.walk() if not isinstance(leaf, Block)]


def _joined(nodes: list[Element | Text]) -> str:
    return " ".join(map(_leaf_text, nodes))


def _is_flat(row: Block) -> bool:
    """False for a row that lays out a page rather than holding data."""
    nested = ("table", "list", "form", "heading")
    return len(_leaves(row)) <= _SHORT_ROW or not any(
        isinstance(node, Block) and node.kind in nested for node in row.walk()
    )


def undrawn_note(block: Block) -> str:
    sides = " and ".join(block.undrawn)
    return f"(Only part of this list is drawn. Scrolling it shows more rows {sides}.)"


def lines_of(block: Block, depth: int = 0) -> Iterator[Line]:
    if block.undrawn:
        rows = list(_child_lines(block, depth))
        note = Line(undrawn_note(block), [Text("", any(row.in_view for row in rows))], depth)
        yield from (note, *rows)
    elif block.kind == "heading":
        leaves = _leaves(block)
        yield Line(f"{'#' * block.level} {_joined(leaves)}", leaves, depth)
    elif block.kind == "row" and _is_flat(block):
        cells = " | ".join(_joined(_leaves(cell)) for cell in block.children)
        yield Line(f"| {cells} |", _leaves(block), depth)
    elif block.kind in ("item", "row"):
        for index, line in enumerate(_child_lines(block, depth + 1)):
            yield line if index else Line(f"- {line.text}", line.nodes, depth)
    elif block.kind in _UNTITLED_BLOCKS and not block.name:
        yield from _child_lines(block, depth)
    elif inner := list(_child_lines(block, depth + 1)):
        title = f"{block.kind} {_quoted(block.name)}" if block.name else block.kind
        title += f" from {block.site}:" if block.site else ":"
        yield Line(title, [Text("", inner[0].in_view)], depth)
        yield from inner


def _child_lines(block: Block, depth: int) -> Iterator[Line]:
    run: list[Element | Text] = []
    for child in (*block.children, None):
        if isinstance(child, Element | Text) and len(run) < 40:
            run.append(child)
            continue
        if run:
            yield Line(_joined(run), run, depth)
        run = [child] if isinstance(child, Element | Text) else []
        if isinstance(child, Block):
            yield from lines_of(child, depth)


def heading(title: str, url: str, tabs: Sequence[TabInfo]) -> list[str]:
    lines = [f"Page: {title[:200]}", f"Address: {url[:300]}"]
    if len(tabs) > 1:
        shown = [
            f"{tab.id} {_quoted(tab.title[:40])}" + " (this one)" * tab.current
            for index, tab in enumerate(tabs)
            if tab.current or index >= len(tabs) - _TABS_SHOWN
        ]
        more = f", and {len(tabs) - len(shown)} more" if len(shown) < len(tabs) else ""
        lines.append(f"Tabs: {', '.join(shown)}{more}")
    return lines


def outline_text(side: str, outline: Json) -> str:
    """A line on what lies out of range on this side, or "" if nothing does."""
    headings = outline["headings"]
    if not outline["controls"] and not headings:
        return ""
    shown = headings[-_HEADINGS_SHOWN:] if side == "above" else headings[:_HEADINGS_SHOWN]
    text = f"(Further {side}: {outline['controls']} controls"
    if shown:
        text += f"; headings: {' | '.join(shown)}" + " | …" * (len(shown) < len(headings))
    return f"{text}. Scroll, or use find.)"


def _within(lines: list[Line], budget: int, line_limit: int) -> list[Line]:
    """The buttons that send forms first, then what is in view, then what is nearest to it."""
    in_view = [index for index, line in enumerate(lines) if line.in_view] or [0]
    middle = in_view[len(in_view) // 2]
    submits = [index for index, line in enumerate(lines) if line.submits]
    # A scripted form declares none, and has it last.
    submits = submits or [index for index, line in enumerate(lines) if line.has_button]
    submits = submits[-_SUBMITS_KEPT:]

    def rank(index: int) -> tuple[int, int]:
        if index in submits and len(lines[index].text) < budget // (2 * _SUBMITS_KEPT):
            return -1, index
        return (0, index) if lines[index].in_view else (1, abs(index - middle))

    kept = []
    for index in sorted(range(len(lines)), key=rank):
        budget -= min(len(lines[index].text), line_limit) + lines[index].depth + 2
        if index and lines[index].in_view != lines[index - 1].in_view:
            budget -= 20
        if budget < 0:
            break
        kept.append(index)
    return [lines[index] for index in sorted(kept)]


def view_text(view: View) -> str:
    """What `view.text` is to hold, from the view's other parts."""
    top = heading(view.title, view.url, view.tabs)
    if view.unreadable:
        return "\n".join([*top, view.unreadable])
    covers = (one.attributes.get("cover") for one in view.elements if "covered" in one.states)
    cover = next(filter(None, covers), None)
    top += filter(None, [cover and f"(What is marked as covered lies under {cover}.)", view.above])
    return _text(top, view.root, [view.below] if view.below else [], TEXT_LIMIT)


def shortened(view: View, limit: int) -> str:
    """The view's text within a lower limit, without the headings of what lies out of range."""
    if len(view.text) <= limit:
        return view.text
    top = heading(view.title, view.url, view.tabs)
    return _text(top, view.root, [], limit, cut=True)[:limit]


def _text(top: list[str], root: Block, bottom: list[str], limit: int, *, cut: bool = False) -> str:
    line_limit = min(_LINE_LIMIT, limit // 4)
    lines = list(lines_of(root))
    kept = _within(lines, limit - len("\n".join([*top, *bottom, _CUT])) - 200, line_limit)
    body = []
    in_view = None
    for line in kept:
        if line.in_view != in_view:
            in_view = line.in_view
            body.append("--- in view ---" if in_view else "--- out of view ---")
        text = line.text if len(line.text) <= line_limit else f"{line.text[:line_limit]}…"
        body.append(" " * line.depth + text)
    cut |= len(kept) < len(lines) or any(len(line.text) > line_limit for line in kept)
    return "\n".join([*top, *body, *bottom, *[_CUT] * cut])
