"""What people say of themselves to a form, and other ways to give or withhold a value."""

from cdpagent.language import intents as do
from cdpagent.language.en.normalize import word_set
from cdpagent.language.intents import Rule

_POST = "post|tweet|status [update]|update|note|reply|comment|review|email|response|answer"
_DENYING = (
    "(i|we) ((have|am|are|do|did) (not|never)|haven't|don't|didn't|aren't|never)"
    "|(i've|we've|i'm|we're) (not|never)"
)

RULES = (
    Rule('set {a} to ""', "(leave|keep) {a} (blank|empty)", 0.1),
    Rule(
        do.SetValue("message"),
        f"(type|write|compose|draft) [me] (a|an|the) [new|quick|short] ({_POST}) <saying> {{text}}",
        0.45,
    ),
    Rule(
        "write a message saying {text}, then finish it",
        f"(post|share|publish) (a|an) [new|quick|short] ({_POST}|message) <saying> {{text}}",
        0.45,
    ),
    Rule("type {text} in comment, then finish it", "comment {text}", 0.8, tentative=True),
    Rule(
        do.Assist("nothing"), "let me (think [about <this>]|(check with|ask) (my|the) {name})", 1.4
    ),
    Rule("set date of birth to {a}", "i was born [on] {a}", 0.1),
    Rule("set birthday to {a}", "i was born [on] {a}", 0.3),
    Rule("set start time to {a}", "it (starts|begins) at {a}", 0.2),
    Rule("set end time to {a}", "it (ends|finishes) at {a}", 0.2),
    Rule("tick {a} and set {b} to {number}", "(it's|it is) (a|an) {a} with {number} {b}", 0.3),
    Rule(do.Declare(yes=False), f"({_DENYING}) {{text}}|(i|we) (have|own) no {{text}}", 1.0),
    Rule(do.Declare(yes=True), "(i|we|i've|we've|i'm|we're) {text}", 1.0),
)

# A statement answers a question whether or not it repeats these.
UNSAID = word_set("do does have has are is am been you ever before previously currently any got")
PAST = word_set("did had was were")
NEGATIONS = word_set("no not never none neither nor without dont havent didnt arent")
YES, NO = "yes", "no"
