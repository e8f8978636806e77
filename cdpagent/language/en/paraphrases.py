"""Sentences that mean the same as other, plainer commands."""

from cdpagent.language import intents as do
from cdpagent.language.en.browser_grammar import WAY
from cdpagent.language.en.macros import SUPERLATIVES
from cdpagent.language.intents import Rule

_ASSIGNING = "(assign|reassign|give) <item> to {text}"
_TAKING = "(assign|reassign|give) <item> to (me|myself)"
_LABELLING = (
    "(label|tag) <item> [as|with] [a|an] {text}"
    "|add (the|a|an) ({text} (label|tag|keyword)|(label|tag|keyword) {text}) [to <item>]"
)
_PLACES = "(folder|mailbox|list|column|collection|album|project)"
_RATING = "(give|rate) <this> {number} (star|stars)|rate <this> {number}"
_ORDERS = {
    "cheapest": SUPERLATIVES["cheapest"],
    "most expensive": SUPERLATIVES["dearest"],
}
PARAPHRASES = [
    Rule("delete {a}", "(get rid of|throw (away|out)|ditch|chuck|toss|scrap) {a}", 0.2),
    Rule(
        "delete {a}", "(move|put|send|throw) {a} (to|in|into) the (trash|bin)|throw {a} away", 0.3
    ),
    Rule("remove {a}", "take (out|off|away) {a}|take {a} (out|off|away)", 0.3),
    Rule("remove {a}", "(take|remove|delete) {a} (out of|off|from) (<basket>|(the|my) list)", 0.3),
    Rule("add {a} to {b}", "(put|pop|stick|throw|drop|chuck) {a} (in|into|on|onto) {b}", 0.3),
    Rule("add {a} to cart", "(<wish>|order|grab|get) {a}", 0.6),
    Rule("book {a}", "<take> {a}", 0.7),
    Rule("add {a} to {b}", "save {a} (to|in|on) {b}", 0.4),
    Rule("save {a} to {b}", "add {a} to {b}", 0.6, tentative=True),
    Rule("{verb} {a}", "give {a} a {verb}|(put|stick) a {verb} on {a}", 0.2),
    Rule("choose {number} stars", _RATING, 0.1),
    Rule("click star number {number}", _RATING, 0.5, tentative=True),
    Rule("open {a}", "show me <what_is> in {a}", 0.3),
    Rule("like {a}", "give {a} a thumbs up"),
    Rule(
        "star {a}", "mark {a} as (important|[a] (favorite|favourite))|add {a} to my favorites", 0.4
    ),
    Rule("complete {a}", "mark {a} [as] (done|complete|completed|finished)", 0.4),
    Rule("choose {text} option", "mark <item> [as] {text}", 0.3),
    Rule("choose {value} option", "(put|file|list) <item> (under|in|into) {value}", 0.45),
    Rule("set status to {text}", "mark (<item> [as]|as) {text}", 0.2),
    Rule("set status to {value}", "move <item> (to|into) {value}", 1.0, tentative=True),
    Rule("move {a} to {b}", "mark {a} as {b}", 0.8),
    Rule("set {word} to {value}", "(switch|change) to [the] {value} {word}", 0.9),
    Rule("set assignee to {text}", _ASSIGNING, 0.1),
    Rule("expand assignee, then choose {text}", _ASSIGNING, 0.8),
    Rule("set assignee to you", _TAKING, 0.05),
    Rule("click assign yourself", _TAKING, 0.05),
    Rule("extend label to {text}", _LABELLING, 0.1),
    Rule("expand label, then choose {text}", _LABELLING, 0.8),
    Rule("set assignee for {a} to {value}", "(assign|reassign) {a} to {value}", 0.3),
    Rule("set status for {a} to {value}", "mark {a} as {value}", 0.3),
    Rule("set {word} to {value}", "filter [it|them] by ([the] {value} {word}|{word} {value})", 0.4),
    Rule(
        "expand {word}, then choose {value}",
        "filter [it|them] by ([the] {value} {word}|{word} {value})",
        1.2,
    ),
    Rule("type {text} in description", "describe <item> as {text}", 0.1),
    Rule("click clear filters", "show [me] (everything|them all|all [the] {word}) again", 0.4),
    Rule("right-click {a}", "(open|show [me]) [the] [context] menu (for|of|on) {a}", 0.15),
    Rule("click {thing}, then choose {value}", "{thing} <this> as {value}", 1.0, tentative=True),
    Rule(
        "edit {word} name, then call it {value}, then finish it",
        "rename (the|this|my) {word} (to|as) {value}",
        0.4,
    ),
    Rule("set to to {value}", "address <this> to {value}", 0.2),
    Rule(
        "move {a}, then choose {b}, then conclude it",
        f"(move|file) {{a}} (to|into|in) {{b}} {_PLACES}",
        0.7,
    ),
    Rule(
        "move {a}, then choose {b}, then conclude it",
        "(move|file) {a} (to|into) {b}",
        0.9,
        tentative=True,
    ),
    Rule(
        "create {word}, then call it {text}, then finish it",
        "(add|create|make|start) (a|an) [new] {word} <called> {text}",
        0.6,
    ),
    Rule(
        "expand new, then choose {word}, then call it {text}, then finish it",
        "(add|create|make|start) (a|an) [new] {word} <called> {text}",
        1.0,
    ),
    Rule(
        "add a {word} in {name}, then call it {text}, then finish it",
        "(add|create) (a|an) [new] {word} (to|in|under) {name} <called> {text}",
        0.6,
    ),
    Rule(
        "create {name}, then fill it in {facts}, then finish it",
        "(add|create|make) (a|an) [new] {name} {facts}",
        1.2,
    ),
    Rule("share {a}, then type {value}, then finish it", "share {a} with {value}", 0.6),
    Rule(
        "message {name}",
        "(send|write) {name} a [private|direct] message"
        "|(send|write) a [private|direct] message to {name}",
        0.4,
    ),
    Rule("click {word} message for {name}", "(send|write) {name} a {word} message", 0.3),
    Rule("replace {value} with {name}", "(make it|put|use|say) {name} instead of {value}", 0.1),
    Rule("replace {value} with {name}", "make the {word} {name} instead of {value}", 0.6, True),
    Rule("type {value} in filter field", "filter [it|them|the list] (by|for|on) {value}", 0.9),
    Rule("click {word} button", "(run|do|perform) the {word}", 0.7),
    Rule("click {word} for {a}", "(take|remove) the {word} (off|from) {a}", 0.8, tentative=True),
    Rule("pin {a}", "(pin|stick) {a} (to|at) the top", 0.2),
    Rule("read {a} row", "is {a} still (there|here|listed)", 0.3),
    Rule("accept {a}", "say yes to {a}", 0.2),
    Rule("decline {a}", "say no to {a}", 0.2),
    Rule("create {a}", "(set up|start|make|add) {a}", 0.6),
    Rule("create {word}", "(raise|file|log) (a|an) [new] {word}", 0.6),
    Rule("duplicate {a}", "make a copy of {a}", 0.2),
    Rule("watch {a}", "add {a} to my (watchlist|watch list)", 0.4),
    Rule("set {word} to {value}", "(put|move) <item> (in|into|on|to) the {value} {word}", 0.7),
    Rule("set {word} to {value}", "(it's|it is) for the {value} {word}", 0.7, tentative=True),
    Rule("follow {a}", "start following {a}"),
    Rule("unfollow {a}", "stop following {a}"),
    Rule("unwatch {a}", "stop watching {a}"),
    Rule("click next", "skip (this|the) (song|track)|next (song|track)", 0.3),
    Rule("click next page", f"{WAY}next page [of {{name}}]", 0.3),
    Rule("click previous page", f"{WAY}previous page [of {{name}}]", 0.3),
    Rule("click previous {word}", "[go] back (a|one) {word}", 0.5),
    Rule("click next {word}", "[go] (forward|ahead) (a|one) {word}", 0.5),
    Rule("click {number} link", f"{WAY}page [number] {{number}}", 0.3),
    Rule("click forgot {name}", "(i [have]|i've) (forgot|forgotten|lost) my {name}"),
    Rule("click lost {name}", "(i [have]|i've) (forgot|forgotten|lost) my {name}", 0.1),
    Rule("set sort to {a}", "(sort|order|arrange|rank) [it|them|{name}] by {a}|sort {a}", 0.2),
    Rule("set sort to {a}", "(sort|order) [it|them] by (price|date) [with the] {a} first", 0.1),
    Rule("set sort to {word} {a}", "(sort|order) [it|them] by {a} [with the] {word} first", 0.45),
    Rule("set sort to {a}", "[show [me]|put|<wish>] {a} first", 0.4),
    *(
        Rule(f"set sort to {order}", f"[show [me]|put|<wish>] [the] ({said}) [ones] first")
        for order, said in _ORDERS.items()
    ),
    Rule("click {a} column", "sort [it|them|{name}] by {a}", 0.6),
    Rule(
        "expand {b}, then choose {a}",
        "(<choose>|<click>) {a} (from|in|under) {b}|(from|in|under) {b} (<choose>|<click>) {a}",
        1.2,
    ),
    Rule("expand {verb}, then click {a}", "{verb} (as|to) {a}", 1.0),
    Rule(
        "click {b} for {a}", "(for|in|on|under|from|next to|beside) {a} (<click>|<choose>) {b}", 0.1
    ),
    Rule("{verb} {b} in {a}", "(for|in|on|under) {a} {verb} {b}", 0.2),
    Rule("{word} {b} in {a}", "(for|in|on|under) {a} {word} {b}", 0.4),
    Rule("click {b}", "{verb} {a} by (clicking|pressing|tapping|hitting) [on] {b}", 0.3),
    Rule("click {a}", "<click> {a} to {verb} (<this>|them) [as {word}]", 0.3),
    Rule("{verb} {a}", "{a} {verb} (it|that [one]|them)", 0.5),
    Rule(
        "reply to {a}, then write a message saying {text}, then finish it",
        "(reply|respond) to {a} (<saying>|with) {text}",
    ),
    Rule(
        "open {a}, then click reply, then write a message saying {text}, then finish it",
        "(reply|respond) to {a} <saying> {text}",
        0.8,
    ),
    Rule(
        "reply, then write a message saying {text}, then finish it",
        "(reply|respond) <saying> {text}",
    ),
    Rule("write a message saying {text}, then finish it", "send (a|the) message <saying> {text}"),
    Rule(
        "write a message saying {text}, then finish it",
        "(reply|respond|comment|answer) [to <this>] <saying> {text}",
        0.5,
    ),
    Rule(
        "type {text} in comment, then finish it",
        "(add|leave|post) (a|the) comment [to <this>|on <this>] <saying> {text}",
    ),
    Rule("choose {thing} and choose {b}", "[<wish>] {thing} with {b}", 0.8),
    Rule("type {text} in comment for {a}, then finish it", "comment {text} on {a}", 0.3),
    Rule(
        "comment on {a}, then write a message saying {text}, then finish it",
        "comment {text} on {a}|(comment on|(reply|respond) to) {a} (<saying>|with) {text}",
        0.5,
    ),
    Rule("forward {a}, then set to to {b}, then finish it", "forward {a} to {b}", 0.3),
    Rule(
        "open {a}, then click forward, then set to to {person}, then finish it",
        "forward {a} to {person}",
        1,
    ),
    Rule(do.SetValue("message"), "(type|write) (a|the) message saying {text}", 0.3),
    Rule(do.SetValue("say"), "say {text}", 0.8),
]
