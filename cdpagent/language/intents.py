"""What an utterance may mean, as typed values. None of them knows a page."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from cdpagent.language.phrase import Phrase
from cdpagent.language.terms import Target

Doubt = Literal["", "tentative", "unclear"]


@dataclass(frozen=True, slots=True)
class Intent:
    pass


@dataclass(frozen=True, slots=True)
class Targeted(Intent):
    target: Target | None = field(default=None, kw_only=True)


Gesture = Literal["double", "right", "hover", "focus", "expand", "collapse", "new tab"]


@dataclass(frozen=True, slots=True)
class Activate(Targeted):
    """`open` only leads somewhere, and `want` only picks an option. With `say` there is no verb
    but the target's own: "archive Ann's email", or just "Pricing"."""

    how: Literal["click", "open", "choose", "want", "filter", "say"] | Gesture = "click"


@dataclass(frozen=True, slots=True)
class Sort(Targeted):
    """Its target is a table's column."""

    way: Literal["ascending", "descending"] = "ascending"


@dataclass(frozen=True, slots=True)
class Toggle(Targeted):
    """`on` is None to reverse it. A `setting` is not the box that selects a row."""

    on: bool | None = True
    only: bool = False
    setting: bool = False


@dataclass(frozen=True, slots=True)
class SetValue(Targeted):
    """After `type` the text is literal. Otherwise it must look like a value of the field, the
    more so in a statement ("my city is Leeds") or with no verb at all ("quantity 3").
    `enter` has no word between field and value. A `message` goes only into a field for one, and
    so does what follows `say`, which is a guess unless the cursor is there. `add` makes one more
    in a list of tags, `include` chooses one more option, and a `name` goes where something is
    being named. The verb may call for one sort of field: to choose `needs` an option."""

    how: (
        Literal["type", "append", "insert", "add", "include", "name", "message", "say"]
        | Literal["set", "enter", "state", "bare"]
    ) = "type"
    text: Phrase = field(default_factory=Phrase)
    needs: Literal["", "option", "slider"] = ""
    old: Phrase = field(default_factory=Phrase)
    """What the field is said to hold now."""


@dataclass(frozen=True, slots=True)
class Declare(Intent):
    """Says of oneself that the `text` holds, or does not, which may answer a form's question."""

    yes: bool = True
    text: Phrase = field(default_factory=Phrase)


Side = Literal["", "before", "after"]
Style = Literal["", "title", "upper", "lower", "bold", "italic", "underline"]


@dataclass(frozen=True, slots=True)
class Edit(Targeted):
    """Works on the `span` of a field's text that some words name, or on a `side` of it.

    To select a side is to put the cursor there. What is inserted may be a `unit` of its own.
    """

    op: Literal["select", "delete", "replace", "insert", "style"] = "select"
    side: Side = ""
    span: Phrase = field(default_factory=Phrase)
    text: Phrase = field(default_factory=Phrase)
    unit: str = ""
    style: Style = ""


@dataclass(frozen=True, slots=True)
class Adjust(Targeted):
    sign: int = 1
    number: float | None = None


@dataclass(frozen=True, slots=True)
class Drag(Targeted):
    """If it is only `implied`, as by "move", the target must be made for dragging."""

    place: Target | None = None
    where: Literal["onto", "above", "below"] = "onto"
    implied: bool = False


@dataclass(frozen=True, slots=True)
class Upload(Targeted):
    path: str = ""


@dataclass(frozen=True, slots=True)
class PressKey(Targeted):
    keys: str = ""
    times: int = 1


@dataclass(frozen=True, slots=True)
class Clipboard(Targeted):
    op: Literal["copy", "cut", "paste"] = "copy"


@dataclass(frozen=True, slots=True)
class Navigate(Intent):
    op: Literal["visit", "back", "forward", "reload"] = "visit"
    url: str = ""
    times: int = 1


@dataclass(frozen=True, slots=True)
class Search(Targeted):
    """`where` is `name` for words that are nothing on this page, and may be a site's name.

    With `box`, the target must be the site or a box: "hotels in Braga" names neither.
    """

    where: Literal["site", "box", "web", "page", "name", "next", "previous"] = "site"
    text: Phrase = field(default_factory=Phrase)


@dataclass(frozen=True, slots=True)
class Locate(Targeted):
    """Singles out an item, for "it" and the rest of the utterance to mean."""


@dataclass(frozen=True, slots=True)
class Scroll(Targeted):
    direction: Literal["up", "down", "left", "right", "top", "bottom"] = "down"
    screens: float = 0.8


@dataclass(frozen=True, slots=True)
class ScrollTo(Intent):
    text: Phrase = field(default_factory=Phrase)


@dataclass(frozen=True, slots=True)
class Zoom(Intent):
    direction: Literal["in", "out", "reset"] = "in"


@dataclass(frozen=True, slots=True)
class Media(Intent):
    """A seek moves by `seconds` in the direction of `sign` or, with none, goes to them."""

    command: Literal["play", "pause", "mute", "unmute", "seek"] = "play"
    seconds: float = 0
    sign: int = 0


@dataclass(frozen=True, slots=True)
class Tabs(Targeted):
    op: Literal[
        "open", "close", "switch", "next", "previous", "list",
        "reopen", "before", "others", "downloads",
    ] = "open"  # fmt: skip
    url: str = ""


@dataclass(frozen=True, slots=True)
class Dialog(Intent):
    op: Literal["accept", "confirm", "refuse", "dismiss", "refuse cookies"] = "accept"
    text: Phrase = field(default_factory=Phrase)


@dataclass(frozen=True, slots=True)
class Wait(Intent):
    seconds: float | None = None
    text: Phrase = field(default_factory=Phrase)


@dataclass(frozen=True, slots=True)
class Read(Intent):
    part: Literal["page", "more", "here", "results", "outline", "where", "section", "answer"] = (
        "page"
    )
    text: Phrase = field(default_factory=Phrase)


@dataclass(frozen=True, slots=True)
class Inquire(Targeted):
    """A question for the page's structure. The word that `asks` may imply a label: "who"."""

    about: Literal[
        "outcome", "notice", "errors", "form", "unfilled", "text", "count", "item", "author",
        "fact", "group", "place", "extreme", "whether", "switches", "tucked", "rows", "having",
    ] = "fact"  # fmt: skip
    text: Phrase = field(default_factory=Phrase)
    asks: str = ""


@dataclass(frozen=True, slots=True)
class Report(Targeted):
    """Says a control's value or state, or which item wins a comparison."""

    of: Literal["state", "tick", "comparison"] = "state"


@dataclass(frozen=True, slots=True)
class Dictate(Targeted):
    op: Literal["start", "stop", "scratch", "line", "paragraph"] = "start"


@dataclass(frozen=True, slots=True)
class Spell(Targeted):
    """Types characters at the cursor, says a field's `back`, or starts or stops spell mode."""

    op: Literal["type", "back", "start", "stop"] = "type"
    text: Phrase = field(default_factory=Phrase)


@dataclass(frozen=True, slots=True)
class Correct(Targeted):
    """Mends a value that is in a field: by an offer of sound-alikes, or in its case."""

    op: Literal["offer", "lower", "upper", "title"] = "offer"


@dataclass(frozen=True, slots=True)
class Mend(SetValue):
    """What "no, I said Sam" comes to: text in place of a field's from `start` up to `end`."""

    start: int = 0
    end: int = 0


@dataclass(frozen=True, slots=True)
class Teach(Intent):
    """About the user's own words. With no text, it means what was last typed."""

    op: Literal["add", "remove", "list"] = "add"
    text: Phrase = field(default_factory=Phrase)


@dataclass(frozen=True, slots=True)
class Form(Intent):
    """`finish` submits what was just typed, unless the next command does that. `save` keeps it,
    by whichever word the page has for that. `send` submits the form just filled, by any `verb`
    for that. `conclude` submits a dialog in which something was just chosen, and else does nothing.
    """

    op: Literal["fill", "submit", "finish", "conclude", "save", "send"] = "submit"
    verb: Phrase = field(default_factory=Phrase)
    name: Phrase = field(default_factory=Phrase)


@dataclass(frozen=True, slots=True)
class Describe(Intent):
    """Facts for several of a form's fields, which may begin with what it is to be `named`."""

    verb: Phrase = field(default_factory=Phrase)
    text: Phrase = field(default_factory=Phrase)
    named: bool = False


@dataclass(frozen=True, slots=True)
class Detail(Intent):
    op: Literal["save", "forget", "say", "list"] = "save"
    name: Phrase = field(default_factory=Phrase)
    text: Phrase = field(default_factory=Phrase)


@dataclass(frozen=True, slots=True)
class FollowUp(Intent):
    """The last command again: as it was, for something more, or in place of what it did."""

    op: Literal["again", "also", "instead"] = "again"
    text: Phrase = field(default_factory=Phrase)
    times: int = 1


@dataclass(frozen=True, slots=True)
class Retry(Intent):
    """An intent to be grounded on the page that the move before it leads to."""

    intent: Intent = field(default_factory=Intent)


@dataclass(frozen=True, slots=True)
class Assist(Intent):
    """About the agent itself. `unsupported` is a command of the browser's that it does not have."""

    op: Literal[
        "help", "why", "heard", "repeat", "nothing", "unsupported",
        "numbers on", "numbers kept", "numbers off",
    ] = "help"  # fmt: skip


@dataclass(frozen=True, slots=True)
class Grid(Intent):
    op: Literal["show", "hide"] = "show"


@dataclass(frozen=True, slots=True)
class Glide(Intent):
    """Steady scrolling, at a `pace` in screens a second. `bare` words count only meanwhile."""

    op: Literal["start", "stop", "faster", "slower"] = "start"
    direction: Literal["up", "down"] = "down"
    pace: float = 0
    bare: bool = False


@dataclass(frozen=True, slots=True)
class Recite(Intent):
    """Steers reading. `bare` words mean that only straight after something was read."""

    op: Literal["resume", "pause", "again", "this", "next", "previous"] = "resume"
    unit: str = "sentence"
    bare: bool = False


@dataclass(frozen=True, slots=True)
class Excerpt(Intent):
    """About the page's own text, and not a field's."""

    op: Literal["select", "copy", "read"] = "copy"
    span: Phrase = field(default_factory=Phrase)


@dataclass(frozen=True, slots=True)
class CopyAddress(Targeted):
    link: bool = False


@dataclass(frozen=True, slots=True)
class Attach(Targeted):
    """Uploads a file that is described, or the `latest` one of that description."""

    name: Phrase = field(default_factory=Phrase)
    latest: bool = False


@dataclass(frozen=True, slots=True)
class Name(Targeted):
    """About the user's own names for controls."""

    op: Literal["add", "forget", "list"] = "add"
    name: Phrase = field(default_factory=Phrase)


Change = Literal[
    "faster", "slower", "usual speed", "quieter", "louder", "text", "voice", "stay awake", "doze",
    "sleep", "settings", "history",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Configure(Intent):
    """Changes one of the agent's settings, or opens one of its pages."""

    change: Change = "settings"


@dataclass(frozen=True, slots=True)
class Decline(Intent):
    """Words that ask for something not to be done."""


@dataclass(frozen=True, slots=True)
class Rule:
    """Sentences for an intent, whose fields their slots fill, or for a plainer sentence.

    `cost` ranks its readings behind others that fit the page as well. A `tentative` one may be no
    command, and so acts only where that is harmless.
    """

    means: Intent | str
    sentences: str
    cost: float = 0
    tentative: bool = False


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to read the start of an utterance. `rest` is what it leaves, after `joint`.

    `verb` is the words before its first slot, which a list shares: "tick red and blue".
    `doubt` says what may make it no command, and `skipped` holds words that it passes over.
    """

    intent: Intent
    phrase: Phrase
    rest: Phrase = field(default_factory=Phrase)
    joint: Literal["", "and", "then", "pause", "reason", "none"] = ""
    verb: Phrase = field(default_factory=Phrase)
    cost: float = 0
    doubt: Doubt = ""
    skipped: Phrase = field(default_factory=Phrase)
