"""What one observation of a page holds: a tree of blocks, text and controls in reading order."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

HIDDEN = "(hidden)"
"""What stands in the place of a secret."""
AREAS = ("scrollable", "drawing")
"""The roles of what has a reference and is no control."""


class Box(NamedTuple):
    """A rectangle in CSS pixels, measured from the top left of the tab's viewport."""

    x: float
    y: float
    width: float
    height: float


@dataclass(eq=False, slots=True)
class Text:
    """A run of visible text. A struck one is crossed out, as an old price is."""

    text: str
    in_view: bool = True
    struck: bool = False
    parent: Block | None = field(default=None, repr=False)


@dataclass(eq=False, slots=True)
class Element:
    """A control. Its `ref` stays the same while it lives, and is never given to another.

    `role` is an ARIA role or one of: clickable, draggable, scrollable, drawing, file, date, time,
    datetime-local, month, week, color, video, audio.

    `states` holds any of: checked, mixed, pressed, selected, current, expanded, collapsed,
    disabled, readonly, required, invalid, focused, multiline, multiple, editable (takes typing),
    secret (its value is withheld), filled (a secret field that is not empty), submit (sends its
    form), popup (opens a menu or list), covered (behind a modal dialog), playing, muted,
    edited (holds typing that is not yet saved), danger (styled as destructive), alerted (in an
    alert dialog), cell (of a grid, which may open an editor), arrows (a tree's item that the arrow
    keys open and close, where a click does something else), rich (takes formatting), bold, italic,
    underline (at the cursor), partial (its value is only a part of its text).

    The `cursor` of the field in focus is the start and end of its selection within `value`.

    `attributes` holds those present of: href, type, placeholder, autocomplete, id, name, title,
    description, error, min, max, step, shows (its written words, where its name differs),
    lead (the first of its boxes of text), caption (what stands over a field that its placeholder
    names), cover (what lies over it), hint (words from the class names of an icon) and, in an
    observation of the whole page, holds (the lines of the hidden menu that it would show).

    Two more say what the markup declares of a press. `effect` is get, post or delete (the request
    that it, or Enter in it, sends), reset, toggle, disclose, jump (within the page), open (another
    tab or a download), or script (a link that a script takes over). `action` is a form's address,
    and `request` is the same for two buttons that send the same.
    A link is `listened` to if a script hears its clicks.
    """

    ref: int
    role: str
    name: str
    value: str | None = None
    states: frozenset[str] = frozenset()
    options: tuple[str, ...] = ()
    attributes: Mapping[str, str] = field(default_factory=dict)
    in_view: bool = True
    box: Box = Box(0, 0, 0, 0)  # noqa: RUF009 - a tuple
    parent: Block | None = field(default=None, repr=False)
    cursor: tuple[int, int] | None = None

    def __str__(self) -> str:
        name = self.name or self.attributes.get("hint")
        return f'{self.role} "{name}"' if name else self.role

    @property
    def undrawn(self) -> tuple[str, ...]:
        """The sides on which the list around this control has rows that are not drawn."""
        return next((block.undrawn for block in self.ancestors() if block.undrawn), ())

    def ancestors(self) -> Iterator[Block]:
        """The blocks around this control, innermost first."""
        block = self.parent
        while block is not None:
            yield block
            block = block.parent


@dataclass(eq=False, slots=True)
class Block:
    """A part of the page.

    `kind` is a landmark (main, navigation, banner, contentinfo, complementary, search, form,
    region), or one of: page, frame, dialog, alert, menu, listbox, tablist, group, list, item (a
    list item, an article, or one of several like cards), table, row, cell, heading, code, line
    (any other block of text).

    `level` is a heading's rank, the first number of an ordered list, or 1 for a header cell. In a
    description list, it is 1 for a term's line and 2 for a value's.

    A list that draws only the rows that are scrolled to has others `undrawn` "above" or "below".
    A merged cell has a `span` of rows and columns, and a grid may number its cell's `column`.
    A frame has the `site` that it belongs to, which is the host of its `origin`.
    A block that tells what has happened has the `tone` "notice" or "error".
    """

    kind: str
    name: str = ""
    level: int = 0
    children: list[Node] = field(default_factory=list, repr=False)
    parent: Block | None = field(default=None, repr=False)
    undrawn: tuple[str, ...] = ()
    span: tuple[int, int] = (1, 1)
    site: str = ""
    origin: str = ""
    tone: str = ""
    column: int = 0

    def walk(self) -> Iterator[Node]:
        """Everything inside, in reading order."""
        pending = self.children[::-1]
        while pending:
            node = pending.pop()
            yield node
            if isinstance(node, Block):
                pending.extend(reversed(node.children))

    @property
    def elements(self) -> list[Element]:
        return [node for node in self.walk() if isinstance(node, Element)]

    @property
    def is_button_row(self) -> bool:
        """Whether it ends a form that is laid out as a table, and so stands for no record."""
        if self.kind != "row" or self.parent is None or self.parent.children[-1] is not self:
            return False
        leaves = [node for node in self.walk() if not isinstance(node, Block)]
        if not leaves or any(isinstance(one, Text) for one in leaves):
            return False
        has_fields = any("editable" in one.states for one in self.parent.elements)
        return has_fields and "submit" in self.elements[0].states

    @property
    def text(self) -> str:
        """The words inside, the names of controls among them, on one line."""
        words = (
            node.text if isinstance(node, Text) else node.name
            for node in self.walk()
            if not isinstance(node, Block)
        )
        return " ".join(" ".join(words).split())


Node = Block | Element | Text


@dataclass(frozen=True, slots=True)
class Dialog:
    """A dialog that holds the page: alert, confirm, prompt, beforeunload or print."""

    kind: str
    message: str
    default: str = ""


@dataclass(frozen=True, slots=True)
class TabInfo:
    id: int
    title: str
    url: str
    current: bool


@dataclass(frozen=True, slots=True)
class View:
    """One snapshot of a tab. `text` is the form a model reads.

    A page that cannot be read (one of the browser's own, or one held by a `dialog`) has no
    elements, and `unreadable` says why. `language` is the page's lang attribute in lower case, or
    "". A view is `cut` if the page was beyond the size limit, so that part of it is missing.
    """

    url: str
    title: str
    text: str = field(repr=False)
    elements: tuple[Element, ...] = field(default=(), repr=False)
    root: Block = field(default_factory=lambda: Block("page"), repr=False)
    tabs: tuple[TabInfo, ...] = field(default=(), repr=False)
    dialog: Dialog | None = None
    unreadable: str | None = None
    language: str = ""
    cut: bool = False
    edited: bool = False
    """Some field of the page, in range or not, holds typing that is not yet saved."""
    above: str = field(default="", repr=False)
    """A line on the controls and headings that lie out of range above, if any. So is `below`."""
    below: str = field(default="", repr=False)
    size: int = field(default=0, repr=False)
    """How many nodes `root` holds."""
    reveals: bool = field(default=False, repr=False)
    """Some style or script of the page may show more under the pointer."""

    has_context_menu: bool = field(default=False, repr=False)
    """Some script of the page listens for a right click."""

    @property
    def partial(self) -> bool:
        """Whether the page holds more than any one view of it, so that "all" and "last" mislead."""
        return self.cut or any(isinstance(one, Block) and one.undrawn for one in self.root.walk())

    @property
    def has_secret_field(self) -> bool:
        return any("secret" in element.states for element in self.elements)

    def element(self, ref: int) -> Element | None:
        return next((element for element in self.elements if element.ref == ref), None)


def focused_in(view: View) -> Element | None:
    return next((one for one in view.elements if "focused" in one.states), None)
