"""The words for editing the text of a field."""

import re
from typing import Literal

from cdpagent.language import intents as do
from cdpagent.language.intents import Rule

_IN = "[(in|inside|within) {target}]"
_PUT = "(insert|add|put|type|write) [the (word|words)]"
_BRACKETS = "brackets|parentheses"
_INSTEAD = "(instead of|rather than|in place of)"
_CURSOR = "(put|place|move|set) [the|my] (cursor|caret)"
_NEW = "(add|insert|write|put|append|type) (a|another|one more) [new]"
_SIDES: tuple[tuple[Literal["before", "after"], str, str, str], ...] = (
    ("before", "[just|right] (before|in front of|above)", "start|beginning", "top"),
    ("after", "[just|right] (after|behind|below|under)", "end", "bottom"),
)
_STYLES: dict[do.Style, tuple[str, str]] = {
    "title": ("capitalize|capitalise|cap", "capitalized|capitalised|title case"),
    "upper": ("uppercase|upper case|all caps", "[all] (uppercase|upper case|capitals|caps)"),
    "lower": ("lowercase|lower case|uncapitalize|no caps", "[all] (lowercase|lower case)"),
    "bold": ("bold|embolden", "bold"),
    "italic": ("italicize|italicise", "italic|italics"),
    "underline": ("underline", "underlined"),
}
_UNDOING: dict[do.Style, str] = {
    "bold": "(unbold|un bold)",
    "italic": "(unitalicize|unitalicise)",
    "underline": "un underline",
}


def _on_side(side: Literal["before", "after"], beside: str, edges: str, extreme: str) -> list[Rule]:
    end = f"[very] ({edges}|{extreme})"
    edge = f"(at|to|on|onto) the {end} [of {{span}}|of {{target}}]"
    place = f"({beside} {{span}} {_IN}|{edge})"
    new = f"{_NEW} {{unit}}"
    return [
        Rule(do.Edit("select", side), f"{_CURSOR} {place}|insert {beside} {{span}}", -0.3),
        Rule(do.Edit("select", side), f"(go|move|jump) to the {end} of {{span}}", 0.2),
        *(
            Rule(f"insert new {unit} {side} {{a}}", f"[start a] new {unit} {side} {{a}}")
            for unit in ("line", "paragraph")
        ),
        # "The top" and "the bottom" are the page's, wherever the cursor is.
        Rule(
            f"put the cursor at the {edges.partition('|')[0]} of the current text",
            f"(go|move|jump) [back] to the [very] ({edges})",
            0.3,
        ),
        Rule(do.Edit("insert", side), f"{_PUT} {{text}} {place}|{place} {_PUT} {{text}}", 0.1),
        Rule(
            do.Edit("insert", side),
            f"{new} {place} <saying> {{text}}|{new} <saying> {{text}} {place}"
            f"|{place} {new} <saying> {{text}}"
            f"|(add|insert|append) the {{unit}} {{text}} {place}",
            -0.3,
        ),
    ]


RULES = (
    Rule(do.Edit("select"), f"(select|highlight) {{span}} {_IN}"),
    Rule(
        do.Edit("delete"),
        "(delete|remove|erase|(take|cross|cut|strike) out) {span} [(in|from|of) {target}]",
    ),
    Rule(
        do.Edit("replace"),
        f"((replace|swap|substitute) {{span}} {_IN} (with|by|for)"
        f"|(change|correct|fix|update|amend) {{span}} {_IN} (to|into|to say|to read)"
        "|(rewrite|reword) {span} (as|to)) {text}"
        f"|(it|that) should (be|say|read) {{text}} (not|{_INSTEAD}) {{span}}"
        f"|(put|make (it|that) [say]) {{text}} {_INSTEAD} {{span}}",
    ),
    # These may be only remarks: "Friday should be fine".
    Rule(
        do.Edit("replace"),
        "{span} should (be|say|read) {text}|(it's|(it|that) (is|was)) {text} not {span}",
        0.3,
        tentative=True,
    ),
    # These may also be words to type, or a choice on the page.
    Rule(do.Edit("replace"), f"(say|use) {{text}} {_INSTEAD} {{span}}", tentative=True),
    # Words at the end that name a field are no part of the new text.
    Rule(
        do.Edit("replace"),
        "(replace {span} with|swap {span} for|(change|correct) {span} to) {text} in {target}"
        "|(change|correct) {target} from {span} to {text}"
        "|{target} should (be|say|read) {text} (not|instead of) {span}"
        "|in {target} (replace {span} with|swap {span} for|(change|correct) {span} to) {text}",
        -0.2,
    ),
    Rule("insert {text} after the {a} just before {b}", f"{_PUT} {{text}} between {{a}} and {{b}}"),
    Rule("delete the selection", "delete", 0.6),
    Rule("highlight {a}, then cut that", "cut {a}", 1.0),
    Rule("highlight {a}, then copy that", "copy {a}", 1.1),
    *(
        Rule(
            f"insert open {mark} before {{a}}, then insert close {mark} after {{a}}",
            f"(put|add) ({names}) (around|round) {{a}}|put {{a}} in ({names})",
        )
        for mark, names in (("quote", "quotes|quotation marks"), ("bracket", _BRACKETS))
    ),
    Rule("put the cursor after the next {a}", "(move|go) (right|forward) {a}", 0.4),
    Rule("put the cursor before the previous {a}", "(move|go) (left|back) {a}", 0.4),
    *(rule for side in _SIDES for rule in _on_side(*side)),
    Rule(
        do.Edit("insert", "after"),
        f"{_NEW} {{unit}} [(to|in) {{target}}] <saying> {{text}}",
        -0.2,
    ),
    *(
        Rule(
            do.Edit("style", style=style),
            f"({verbs}) {{span}} {_IN}|(make|turn|put|set|format) {{span}} [in|to|as] ({names})",
        )
        for style, (verbs, names) in _STYLES.items()
    ),
    *(
        Rule(
            do.Edit("delete", style=style),
            f"{undo} {{span}} {_IN}|make {{span}} not ({_STYLES[style][1]})"
            f"|(remove|take) [the] ({style}|{_STYLES[style][1]}) (from|off|on) {{span}}",
            -0.1,
        )
        for style, undo in _UNDOING.items()
    ),
)

# The ways to name a stretch of text.
_UNIT = "{unit} [of [the] text]"
THAT = "<this>|them|the (selection|(selected|highlighted) (text|word|words))"
ALL = "everything|all [of] [the] text|the (whole|entire) (text|thing)"
DOCUMENT = "[the|this|my] [whole] (text|document|page|note|file|message|comment|post)"
PAGE = "<page>"
AT_HAND = "the current text"
BRACKETED = f"([the] (bit|part|text|word|words)|everything|what's) in [the] ({_BRACKETS})"
REST = "(the rest of|[everything] [from here] to the end of) (the|this|that) {unit} [after {a}]"
COUNTED = f"[the] {{ordinal}} [{{times}}] {_UNIT}|{{unit}} [number] {{number}}"
NEXT = f"[the] (next|following) [{{times}}] {_UNIT}"
PREVIOUS = f"[the] (previous|preceding) [{{times}}] {_UNIT}"
CURRENT = "(this|that|the [current]|the whole) {unit}"
HOLDING = (
    "[the] {unit} (about|with|on|containing|mentioning|<saying>|that (reads|has|mentions|contains)"
    "|[that] (starts|begins|starting|beginning|ends|ending) with) {a}|the {a} {unit}"
)
BETWEEN = "[everything|the text] [from] {a} (to|through|up to|until) {b}"
ONWARDS = "[everything|the text] from {a} (on|onwards|to the end)"
AFTER = "(everything|the text|the rest) after {a}"
BEFORE = "(everything|the text) before {a}"
FOLLOWING, PRECEDING = "{a} [just|right] after {b}", "{a} [just|right] before {b}"
WITHIN = "{a} (in|of|from|on) {b}"
WHAT_IT_IS = "{a} from {b}"  # "change the day from Tuesday to Friday"
NAMED = "[the] (word|words|phrase|text|typo|name|number) {a}"
# Any word may be named after these, even one of politeness or hesitation.
NAMING = "the (word|words|phrase)"
ONE_WORD = "[the|every|each|all [the]] [{ordinal}] {word}|[the] (word|words|phrase) {word}"
NTH = "[the] {ordinal} [(occurrence|mention|instance) of] {a}"
EVERY = (
    "(all|every|each|both) [(occurrence|occurrences|mention|mentions|instances) of|[of] the] {a}"
)

SENTENCE = re.compile(
    r"\S(?:[^.!?\n]|[.!?]+(?=[^\s.!?\"”')])|(?<=\b(?:Mr|Ms|Dr|St|vs))\.|(?<=\bMrs)\."
    r"|\.(?= [a-z]))*[.!?]*[\"”')]*"
)
ALWAYS_CAPITAL = re.compile(
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|january|february|march|april|may|june|july"
    r"|august|september|october|november|december)\b"
)

DOING = {
    "select": ("Selecting", "Selected {old}."),
    "delete": ("Deleting", "Deleted {old}."),
    "replace": ("Changing {old}", "Changed {old} to {new}."),
    "insert": ("Typing in {name}", "Added {new} to {name}."),
    "style": ("Formatting", "Made {old} {style}."),
    "unstyle": ("Formatting", "{old} is not {style} now."),
    "before": ("Moving the cursor", "The cursor is before {old}."),
    "after": ("Moving the cursor", "The cursor is after {old}."),
}
AT_THE_EDGE = {
    "before": "The cursor is at the start of {name}.",
    "after": "The cursor is at the end of {name}.",
}
ORDERS = {
    "select": "select {old}",
    "delete": "delete {old}",
    "replace": "change {old}",
    "style": "format {old}",
    "before": "before {old}",
    "after": "after {old}",
}
VERBATIM = {
    "replace": "{order} to the very words {new}",
    "insert": "put the very words {new} {order}",
}
WITH_ITS_TEXT = "{order} to {new}"
IN_TEXT = "{order} in {around}"
IN_FIELD = "{order} in {name}"
READING = "Reading {name}"
NOT_IN_TEXT = "I can't find {words} in {name}."
TOO_LONG = "{name} holds more than 100,000 characters, which is more than I edit."
NO_FORMATS = "{name} takes only plain text, and has no button to make it {style}."
NOT_FORMATTED = "The editor did not make it {style}."
STILL_FORMATTED = "The editor has left it {style}."
PLAIN_TEXT = "{name} takes only plain text."
