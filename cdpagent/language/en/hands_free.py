"""The words for what a hand would otherwise do: pointing, copying, naming and changing settings."""

import re
from typing import Literal

from cdpagent.language import intents as do
from cdpagent.language.en.browser_grammar import UNLESS_LABELLED, WAY
from cdpagent.language.intents import Rule

GO_ON = "go on|carry on|keep going"
_SHOW = "(show|open|display) [me] [the|my|your]"
_GRID = "[the|a] [mouse] grid"
_SPEAK = "(speak|talk|read) [a (bit|little)|much]"
_BE = f"({_SPEAK}|be [a (bit|little)])"
_ATTACH = "(upload|attach)"
_TO = "[(to|in|into|as) {target}]"
_LATEST = "[my|the] (latest|last|newest|most recent)"
_ADDRESS = "(address|url|link)"
_CONTROL = "[button|link|field|box|icon|control|one]"
_HEADING = "(heading|header|section)"
_WAYS: tuple[Literal["up", "down"], ...] = ("up", "down")
_MOVES: tuple[tuple[Literal["next", "previous"], str, str], ...] = (
    ("next", "next|following", "(skip [this|that|the]|[go] forward (a|one))"),
    ("previous", "previous|preceding", "[go] back (a|one)"),
)
_PACES = {0.06: "slowly|gently", 0.15: "", 0.4: "quickly|fast"}  # in screens a second

_SETTINGS: dict[do.Change, str] = {
    "faster": f"{_SPEAK} (faster|quicker|more quickly)|speed up your (voice|speech)",
    "slower": f"{_SPEAK} (slower|[more] slowly)|slow down [your (voice|speech)]",
    "usual speed": f"{_SPEAK} (normally|at [the|your] (normal|usual) speed)",
    "quieter": f"{_BE} (quieter|softer|more (quietly|softly))|lower your voice"
    "|turn (your (voice|volume) down|down your (voice|volume))",
    "louder": f"{_BE} (louder|more loudly)|speak up"
    "|turn (your (voice|volume) up|up your (voice|volume))",
    "text": "[use|switch to] text only [mode]|turn (off your voice|your voice off)|voice off",
    "voice": "[use|switch to] voice and text|turn (on your voice|your voice [back] on)|voice on"
    "|(speak|talk) [to me] again",
    "stay awake": "stay awake|keep listening|(don't|do not) (go to sleep|fall asleep)",
    "sleep": "go [back] to sleep|stop listening",
    "doze": "(don't|do not) stay awake|stop staying awake",
    "settings": f"({_SHOW}|go to) [cdpagent|voice] settings [page]",
    "history": f"({_SHOW}|go to) [cdpagent|command|task] history [page]",
}

RULES = (
    Rule(do.Grid("show"), f"(show [me]|open|turn on|display) {_GRID}|grid on|mouse grid"),
    Rule(do.Grid("show"), "grid", UNLESS_LABELLED),
    Rule(do.Grid("hide"), f"(hide|close|turn off|cancel) {_GRID}|grid off"),
    Rule(
        do.Assist("numbers kept"),
        "(keep|leave) [the] (numbers|labels) (on|up|showing)|always show [the] (numbers|labels)",
    ),
    *(
        Rule(do.Configure(change), said, UNLESS_LABELLED * (change in ("settings", "history")))
        for change, said in _SETTINGS.items()
    ),
    # A page's own volume control comes first.
    Rule(do.Configure("quieter"), "[a (bit|little)] (quieter|softer)", 1.0),
    Rule(do.Configure("louder"), "[a (bit|little)] louder", 1.0),
    Rule(
        do.Tabs("reopen"),
        "(reopen|restore|bring back) [the|my|that] [last] [closed] tab [[that] i [just] closed]"
        "|open the [last] (closed tab|tab i [just] closed)|undo close tab",
    ),
    Rule(
        do.Tabs("before"),
        f"({WAY}|go back to the )((last|previous) tab i (used|was (on|in|using))|last used tab"
        "|tab i was [just] (on|in|using) [before])|switch back",
        -0.2,
    ),
    Rule(
        do.Tabs("others"),
        "close ([all] [the|my] other tabs|(all [the|my] tabs|every tab) (but|except) this [one])",
    ),
    Rule(do.Tabs("downloads"), f"({_SHOW}|go to [my]|list my) downloads", UNLESS_LABELLED),
    *(
        Rule(
            do.Glide("start", way, pace),
            f"((start|begin) scrolling|auto scroll|autoscroll) {said} {f'({how})' * bool(how)}"
            + f"|(scroll|keep scrolling) {said} ({how})|({how}) scroll {said}" * bool(how),
        )
        for way, said in zip(_WAYS, ("up", "[down]"), strict=True)
        for pace, how in _PACES.items()
    ),
    Rule(do.Glide("stop"), "stop scrolling"),
    Rule(
        do.Glide("stop", bare=True),
        "stop [it|there|here]|pause|wait|[that's] enough|cancel|halt|(hold|hang) on",
        -0.5,
    ),
    Rule(do.Glide("faster", bare=True), "[scroll|go] [a (bit|little)] faster|speed up", -0.5),
    Rule(do.Glide("slower", bare=True), "[scroll|go] [a (bit|little)] slower|slow down", -0.5),
    Rule(do.Recite("resume"), f"{GO_ON}|resume reading", -0.2),
    Rule(do.Recite("resume", bare=True), f"{GO_ON}|continue|resume", -0.5),
    Rule(do.Recite("pause"), "(pause|stop) reading"),
    Rule(do.Recite("pause", bare=True), "pause|wait|hold on|hang on|stop", -0.4),
    Rule(do.Recite("again", bare=True), "repeat [that|it]|(say|read) (that|it) again|again", -0.5),
    Rule(do.Recite("this"), "repeat (this|that|the [last]) {unit}|read (this|that) {unit} [again]"),
    Rule(
        do.Recite("this", "heading"),
        f"repeat (this|that|the) {_HEADING}|read (this|that) {_HEADING}",
    ),
    *(
        Rule(do.Recite(op, unit), f"([read] [the]|<go> [the]) ({names}) {noun}|{other} {noun}", 0.4)
        for op, names, other in _MOVES
        for unit, noun in (("sentence", "{unit}"), ("heading", _HEADING))
    ),
    Rule(do.Excerpt("copy"), "copy {span}", 0.3),
    Rule(do.Excerpt("read"), "read [me] [out] {span}", 0.7),
    Rule(do.Read("page"), "(read|start) [<page>|it] [again] from the (top|start|beginning)"),
    Rule(do.Clipboard("copy"), "copy the (selection|(selected|highlighted) text)"),
    Rule(do.Excerpt("select"), "select {span}", 0.5),
    Rule(do.CopyAddress(), f"copy [the|this] {_ADDRESS} (of|to|for) <page>|copy [the] url"),
    Rule(do.CopyAddress(), f"copy (<page>|[the] (page|web|page's|current)) {_ADDRESS}"),
    Rule(do.CopyAddress(), "copy [the|this] address", UNLESS_LABELLED),
    Rule(do.CopyAddress(link=True), "copy [this|that|the] link [address]", UNLESS_LABELLED),
    Rule(
        do.CopyAddress(link=True),
        f"copy ({{target}} link [address]|link {{target}}"
        f"|[the] [link] {_ADDRESS} (of|to|for) {{target}})",
        0.2,
    ),
    Rule(do.Attach(latest=True), f"{_ATTACH} {_LATEST} {{name}} {_TO}", 0.2),
    Rule(do.Attach(), f"{_ATTACH} (the|my) {{name}} {_TO}", 0.9),
    Rule(do.Attach(), f"{_ATTACH} {{name}}", 1.5),
    Rule(
        do.Attach(), f"{_ATTACH} [the|my|a] (file (called|named) {{name}}|{{name}} file) {_TO}", 0.5
    ),
    Rule(do.Name("add"), f"(call|name) (this|that) {_CONTROL} [as] (the|my) {{name}}", 0.2),
    Rule(do.Name("add"), f"(call|name) (this|that) {_CONTROL} {{name}}", 1.0),
    Rule(do.Name("add"), "(call|name) {target} (the|my) {name}", 1.0),
    Rule(do.Name("forget"), "(forget|remove|delete) (the|my) name {name}"),
    Rule(do.Name("list"), "(list|show [me]|what are) my names|what have i named"),
)

# While the grid is shown. Each may follow the numbers of cells, or have one after it.
ON_GRID = {
    "back": "[go] back|undo [that]|zoom out",
    "whole": "start (over|again)|reset [the] [grid]",
    "click": "[left] click|press|tap",
    "double": "double click|double-click|doubleclick",
    "right": "right click|right-click",
    "drag": "drag [from]|start dragging [from]|mark",
    "drop": "drop [it]|drag [it] to|release",
    "hide": "cancel|stop|close|never mind",
}
AT_THE_POINT = "[here|there|it|that]"
BEFORE_CELL = frozenset(
    {"cell", "number", "square", "on", "at", "in", "into", "zoom", "then", "and"}
)
GRID_COMMANDS = ("click", "double-click", "right-click", "drag from here", "drop here", "hide grid")
DICTATION_COMMANDS = (
    "comma",
    "full stop",
    "question mark",
    "new line",
    "new paragraph",
    "stop dictation",
)
COMMANDS = ("show grid", "next heading", "next paragraph", "speak faster", "speak slower")

GRID_ON = "Say a number, then “click”."
GRID_OFF = "The grid is off."
GRID_CELL = "Cell {numbers}."
GRID_WHOLE = "The whole screen."
GRID_SMALLEST = "The cells get no smaller. Say “click” or “back”."
GRID_NO_CELL = "The cells are numbered from 1 to 9."
WOULD_USE_GRID = "I would use the grid."
DRAG_BEGUN = "Now choose where it goes, and say “drop here”."
NO_DRAG = "Say “drag from here” first."
POINTING = {"click": "Clicking", "double": "Double-clicking", "right": "Right-clicking"}
DRAGGING = "Dragging"
NUMBERS_KEPT = "The numbers stay on until you say “hide numbers”."

CHANGED: dict[do.Change, str] = {
    **dict.fromkeys(("faster", "slower", "usual speed"), "I speak at {value}% speed."),
    **dict.fromkeys(("quieter", "louder"), "My volume is {value}%."),
    "text": "Text only. Say “voice on” to hear me again.",
    "voice": "My voice is on.",
    "stay awake": "I'll stay awake until you say “go to sleep”.",
    "doze": "I'll sleep after {value} seconds of quiet.",
    "sleep": "I am not listening.",
    "settings": "Opened the settings.",
    "history": "Opened the history.",
}
AT_ITS_LIMIT = "That is as far as it goes."
NEEDS_DAEMON = "That page opens with `cdpagent settings`, or by voice while the daemon runs."

NO_CLOSED_TAB = "I have seen no tab close."
NO_TAB_BEFORE = "You have used no other tab with me."
REOPENING, REOPENED = "Reopening the tab", "Reopened “{title}”."
CLOSING_OTHERS, CLOSED_OTHERS = "Closing a tab", "Closed {count}."
DOWNLOADS = "Opened your downloads."
LATEST_FILES = " The latest: {names}."
SCROLLING, SCROLLING_ENDED, NOT_SCROLLING = "Scrolling.", "Stopped.", "I was not scrolling."
CANNOT_SCROLL = "The page goes no further {direction}."

# In a text, one of these is most often corrected to another of its kind.
KIN = (
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "January February March April May June July August September October November December",
    "today tomorrow tonight yesterday",
)
# In dictation these are symbols only when said alone, since they are also everyday words.
LONE_SYMBOLS = {"slash": "/", "dash": "-", "star": "*", "hash": "#", "percent": "%", "dot": "."}

PAUSED = "Paused."
CONTINUE = ("continue",)
NOT_READING = "There is nothing to go on with."
NO_MORE = {"next": "There is no next {unit}.", "previous": "There is no {unit} before this one."}
SENTENCE_END = re.compile(
    r"(?<=[a-z\d)\]])(?<!\b(?:Mr|Ms|Dr|St|vs))(?<!\bMrs)[.!?][”\"]?(?: ?\[\w+\])* (?=[A-Z“\"])"
)
ASIDES = re.compile(
    r"\s*\[\s*(edit( source)?( \| edit source)?|\d+|[a-z]|(note|nb) \d+|citation needed)\s*\]|\s*¶"
)

COPIED, SELECTED = "Copied {text}.", "Selected {text}."
COPIED_ADDRESS, COPIED_LINK = "Copied this page's address.", "Copied the address of {name}."
NOT_COPIED = "The browser did not let me copy that."
NOT_SELECTED = "I could not select that text."
NOTHING_SELECTED = "Nothing is selected. Say “copy the first paragraph”, for example."
NOTHING_CUT = "Nothing was cut. Select some text in a field first."
NOTHING_PASTED = "Nothing was pasted. Is the cursor in a field, and has something been copied?"
WHICH_LINK = "Which link? Name it, as in “copy the Pricing link”."

NO_FILE = "I found no such file in your Downloads, Documents, Desktop or Pictures."
WHICH_FILE = "Which file? {listed}."
FILE_IN = "{name}, in {folder}"
ATTACHING = frozenset({"upload", "attach", "browse", "choose", "select", "add"})
ANY_FILE = frozenset(
    {"file", "one", "my", "the", "a", "i", "that", "just", "thing", "from", "in", "folder"}
)
LATELY = frozenset({"just"})
FOLDERS = {
    **dict.fromkeys(("download", "downloads", "downloaded"), "downloads"),
    **{name: name for name in ("desktop", "documents", "pictures")},
}
FILE_KINDS = {
    **dict.fromkeys(("photo", "picture", "image"), "jpg jpeg png gif webp heic"),
    "spreadsheet": "xlsx xls ods csv",
    "document": "docx doc odt pdf txt rtf md",
    "presentation": "pptx ppt odp",
    "video": "mp4 mov webm mkv",
}

NAMED = "On {site}, {label} is now also {name}."
NAME_WHAT = "Which control? Use it first, or say “show numbers” and “call 7 the …”."
NAME_FORGOTTEN = "I forgot the name {name}."
NO_SUCH_NAME = "Nothing here is called {name}."
YOUR_NAMES, NO_NAMES = "Your names here: {names}.", "You have named nothing on this site."
