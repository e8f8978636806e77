"""Everything the agent can do to a browser, as typed values.

Elements are named by the reference that a snapshot gave them, never by selector or script.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field


class _Action(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Click(_Action):
    """Click an element. A count of 2 is a double click."""

    kind: Literal["click"] = "click"
    ref: int
    button: Literal["left", "right"] = "left"
    count: Literal[1, 2] = 1


class Hover(_Action):
    """Rest the pointer on an element."""

    kind: Literal["hover"] = "hover"
    ref: int


class Type(_Action):
    """Replace a field's text, append to it, or insert at its cursor. Submit then presses Enter.

    If the text is a date, `date` gives it in ISO form, for a field that shows a format of its own.
    """

    kind: Literal["type"] = "type"
    ref: int
    text: str
    append: bool = False
    submit: bool = False
    insert: bool = False
    date: str | None = Field(default=None, pattern=r"^\d{4}-\d\d-\d\d$")


class SelectText(_Action):
    """Select exact text in a field, by default all of it, or put the cursor before or after that.

    Typing with `insert` then replaces the selection.
    """

    kind: Literal["select_text"] = "select_text"
    ref: int
    text: str = ""
    occurrence: int = Field(default=1, ge=1)
    cursor: Literal["before", "after"] | None = None


class TypeKeys(_Action):
    """Type a line key by key where the focus is, as in a terminal. Submit then presses Enter."""

    kind: Literal["type_keys"] = "type_keys"
    text: str = Field(pattern=r"^[^\x00-\x1f]+$", max_length=500)
    submit: bool = False


class Press(_Action):
    """Press a key or chord, such as "Enter" or "Control+a", on an element or where the focus is.

    "Mod" stands for Command on macOS and for Control elsewhere.
    """

    kind: Literal["press"] = "press"
    keys: str = Field(min_length=1)
    ref: int | None = None
    times: int = Field(default=1, ge=1, le=1000)


class Select(_Action):
    """Choose options by their labels in a dropdown or list, native or not."""

    kind: Literal["select"] = "select"
    ref: int
    options: tuple[str, ...] = Field(min_length=1)


class Check(_Action):
    """Set a checkbox, radio button or switch."""

    kind: Literal["check"] = "check"
    ref: int
    checked: bool = True


class SetValue(_Action):
    """Set a slider to a number, or a date, time or colour input to a value in ISO or hex form."""

    kind: Literal["set_value"] = "set_value"
    ref: int
    value: str


class Drag(_Action):
    """Drag one element onto another, or its row to just above or below the other's."""

    kind: Literal["drag"] = "drag"
    ref: int
    to: int
    place: Literal["onto", "above", "below"] = "onto"


_Percent = Annotated[float, Field(ge=0, le=100)]


class PointAt(_Action):
    """Click at a point or, with a `path` of further (x, y) points, drag from it through those.

    Points are percentages of the element's width and height, or with no `ref` of the viewport's,
    from the top left. For a canvas, a map or a drawing, whose parts have no references.
    """

    kind: Literal["point_at"] = "point_at"
    x: _Percent
    y: _Percent
    ref: int | None = None
    path: tuple[tuple[_Percent, _Percent], ...] = Field(default=(), max_length=100)
    button: Literal["left", "right"] = "left"
    count: Literal[1, 2] = 1


class Upload(_Action):
    """Give files to a file input, or to the button that opens the file chooser."""

    kind: Literal["upload"] = "upload"
    ref: int
    paths: tuple[str, ...] = Field(min_length=1)


class Scroll(_Action):
    """Scroll the page, or the scrolling area that is or holds an element."""

    kind: Literal["scroll"] = "scroll"
    direction: Literal["up", "down", "left", "right", "top", "bottom"] = "down"
    screens: float = Field(default=0.8, gt=0, le=100)
    ref: int | None = None


class ScrollTo(_Action):
    """Bring a piece of text into view and highlight it. Occurrences count from 1.

    A list that is only partly drawn is scrolled through. Text that stands alone gets a reference.
    """

    kind: Literal["scroll_to"] = "scroll_to"
    text: str = Field(min_length=1)
    occurrence: int = Field(default=1, ge=1)


class Find(_Action):
    """Search the whole page for controls and text, and list the matches with their references."""

    kind: Literal["find"] = "find"
    text: str = Field(min_length=1)


class Extract(_Action):
    """Read the page's main content as Markdown."""

    kind: Literal["extract"] = "extract"


class Navigate(_Action):
    """Go to an http or https address."""

    kind: Literal["navigate"] = "navigate"
    url: str


class Back(_Action):
    """Go back one page."""

    kind: Literal["back"] = "back"


class Forward(_Action):
    """Go forward one page."""

    kind: Literal["forward"] = "forward"


class Reload(_Action):
    """Load the page again."""

    kind: Literal["reload"] = "reload"


class OpenTab(_Action):
    """Open a tab, empty or on an http or https address, and carry on there."""

    kind: Literal["open_tab"] = "open_tab"
    url: str | None = None


class SwitchTab(_Action):
    """Carry on in another tab, named by its id."""

    kind: Literal["switch_tab"] = "switch_tab"
    tab: int


class CloseTab(_Action):
    """Close a tab, by default the current one."""

    kind: Literal["close_tab"] = "close_tab"
    tab: int | None = None


class Zoom(_Action):
    """Make the page one step larger or smaller, or restore its size."""

    kind: Literal["zoom"] = "zoom"
    direction: Literal["in", "out", "reset"]


class Media(_Action):
    """Control a video or audio player, by default the page's main one.

    A seek goes to `seconds`, or moves by that much if it is `relative`.
    """

    kind: Literal["media"] = "media"
    command: Literal["play", "pause", "mute", "unmute", "seek"]
    seconds: float = Field(default=0, allow_inf_nan=False)
    relative: bool = False
    ref: int | None = None


class Wait(_Action):
    """Wait until a text appears or, with no text, until the page changes."""

    kind: Literal["wait"] = "wait"
    text: str | None = None
    seconds: float = Field(default=5, gt=0, le=60)


class AnswerDialog(_Action):
    """Accept or dismiss the page's alert, confirm, prompt or leave-page dialog."""

    kind: Literal["answer_dialog"] = "answer_dialog"
    accept: bool
    text: str | None = None


class Research(_Action):
    """Read other sites without leaving the page: search the web for a query, or read addresses.

    With `crawl`, up to that many more pages are read by following each address's links within its
    site. `extract` says what to look for in the pages.
    """

    kind: Literal["research"] = "research"
    query: str | None = Field(default=None, max_length=300)
    urls: tuple[str, ...] = Field(default=(), max_length=5)
    crawl: int = Field(default=0, ge=0, le=10)
    extract: str | None = Field(default=None, max_length=300)


Action = Annotated[
    Click
    | Hover
    | Type
    | SelectText
    | TypeKeys
    | Press
    | Select
    | Check
    | SetValue
    | Drag
    | PointAt
    | Upload
    | Scroll
    | ScrollTo
    | Find
    | Extract
    | Navigate
    | Back
    | Forward
    | Reload
    | OpenTab
    | SwitchTab
    | CloseTab
    | Zoom
    | Media
    | Wait
    | AnswerDialog
    | Research,
    Field(discriminator="kind"),
]
