"""The words for spelling, for checking and repairing a value, and for teaching a word."""

import re

from cdpagent.language import intents as do
from cdpagent.language.en import spoken
from cdpagent.language.en.normalize import word_set
from cdpagent.language.en.spoken.spelling import ALPHABET, VOCABULARY
from cdpagent.language.intents import Rule

_LOWER = "[all] [in] (lower case|lowercase|lower-case)"
_UPPER = "(all [in]|in) (caps|capitals|upper case|uppercase)"
CORRECT_THAT = "(correct|fix) <this>|that's (misspelled|misspelt|spelled wrong)"
SPELL_THAT = "spell <this> [back|out] [to me]"
_MINE = "(my|the|your) (words|word list|vocabulary|dictionary)"

RULES = (
    Rule(do.Spell("type"), "spell [out] {text} [(in|into) {target}]"),
    Rule(do.Spell("type"), "(in|into|for) {target} spell {text}"),
    Rule(do.Spell("back"), SPELL_THAT),
    Rule(do.Spell("back"), "how (is|did you spell) <this> [spelled|spelt]"),
    Rule(do.Spell("back"), "spell [back|out] {target} [back|out] [to me]", 0.3),
    Rule(
        do.Spell("start"),
        "([start|enter|turn on|switch to] (spell|spelling) mode [on]|(start|begin) spelling)"
        " [(in|into) {target}]",
    ),
    Rule(
        do.Spell("stop"),
        "(stop|end|finish|exit|quit|leave|cancel|turn off|[i'm] done) (spelling|spell) [mode]"
        "|(spell|spelling) mode off|(normal|command) mode",
    ),
    Rule(do.Correct("offer"), CORRECT_THAT),
    Rule(do.Correct("offer"), "correct {target}", 0.3),
    Rule(do.Correct("lower"), f"[make <this>] {_LOWER} [that]|no (caps|capitals) [that]", 0.2),
    Rule(do.Correct("upper"), f"[make <this>] {_UPPER} [that]|uppercase that", 0.2),
    Rule(do.Correct("title"), "(cap|capitalize|capitalise) <this>", 0.2),
    Rule(do.Teach("add"), f"add <this> to {_MINE}", -0.4),
    Rule(do.Teach("add"), f"(add the word {{text}} to {_MINE}|learn the word {{text}})", -0.2),
    Rule(do.Teach("add"), f"add {{text}} to {_MINE}"),
    Rule(do.Teach("remove"), f"(remove|delete) {{text}} from {_MINE}|forget the word {{text}}"),
    Rule(do.Teach("list"), "(list|what are|read [me]) my words"),
    Rule("type {text} {manner} in {a}", "<type> {text} <into> {a} {manner}"),
    Rule("type {value} {spelt}", "{value} {spelt}", 0.9),
    Rule("i said {spelt}", "[it's|it is|that's|that is] {spelt}"),
    Rule("add {name} {spelt} to my words", f"add {{name}} to {_MINE} {{spelt}}"),
)

# What spell mode obeys, besides characters and the commands about spelling.
LEAVES_MODE = "stop|done|finished|that's (it|all)|cancel"
MOVES_ON = ("Tab", "Shift+Tab")

CUE = re.compile(r"\bspel(?:l|led|t)\b(?: out\b)?[\s,.:]*", re.IGNORECASE)
SPELLS_A_WORD = re.compile(r"spel(?:led|t)", re.IGNORECASE)
# A recogniser runs the cue into the first letter: "Spalkeelo".
RUN_ON_CUE = re.compile(r"\bspel(?!ling\b)", re.IGNORECASE)
MISHEARD_CUE = re.compile(r"\bspel|^\W*(?:no\W+)?s?p[aeio]l|\bsp[ai]l+(?:e?d|t)\b", re.IGNORECASE)
AFTER_SPELLING = frozenset(("and", "then", "in", "into", "please", "thanks"))
BEFORE_A_COMMAND = frozenset(("and", "then"))
OR_AFTER_SPELLING = frozenset(("to", "for", "as", "press", "click", "next", "submit"))
BEGINS_A_CASE = frozenset(("no", "all", "in", "lower", "lowercase", "upper", "uppercase"))
BEFORE_CUE = re.compile(r"(?:[\s,.]+(?:that's|that is|it's|which is))?[\s,.]*$", re.IGNORECASE)
FIELD_COMMANDS = ("next field", "previous field")
MODE_COMMANDS = ("done", "finished")
COMMANDS = ("spell that back", "spell mode", "stop spelling", "correct that")
CORRECTIONS = ("no, I said", "no, I meant")
BEFORE_A_VALUE = "[no|nope] [i (mean|meant|said)|it's|it is|that's|(my|the) {name} is]"
BEFORE_A_CORRECTION = "[wait|sorry] [i (mean|meant|said)|make (it|that)|it's|it is]"
ABOUT_SPELLING = "spell (<this> back|mode)"
CASE = re.compile(r"(?:in )?(?:all )?(?:lower[ -]?case|upper ?case|caps|capitals)|no caps", re.I)

# A recogniser that has just read this writes letters and code words apart. Those have their
# capitals, as it knows them best that way.
EXAMPLE = (
    f"Spell {', '.join(names.partition('|')[0].title() for names in ALPHABET.split())}. "
    "Spell capital J, O, underscore, X, 4, 7, dash, hash, dot, exclamation mark. Delete. "
    "No, Lee, spelled L, E, E."
)

# And after this, it writes digits and signs as the words that were said.
VERBATIM_EXAMPLE = "Click the box. Type red dash fox underscore two six."

WORDS = ("spell", *VOCABULARY)
CODE_WORDS = frozenset(ALPHABET.replace("|", " ").split())

# The case that a field wants, by the words of its label. The first that fits holds.
SMALL = word_set("username userid login handle email url website")
USER, NAME = word_set("user account screen"), word_set("name id")
POST_CODE = word_set("post code")
CAPITALS = word_set("postcode zip postal iban bic swift plate coupon promo voucher")
PROPER = word_set("""name surname forename firstname lastname city town village county country
    state province street address company employer author supplier""")
_PARTICLES = "van von der den de da di du la le of on upon the and under by"
PARTICLES = frozenset(_PARTICLES.split())

NOT_CHARACTERS = "I did not catch every character, so I took none. Spell it again."
ONLY_CHARACTERS = "I did not catch those characters. Say “stop spelling” to give a command."
NO_FIELD = "There is no field here to spell into."
MODE_ON = "Spelling in {name}. Say “stop spelling” when you have finished."
MODE_OFF = "Spell mode is off."
MODE_NOT_ON = "Spell mode was not on."
FIELD_GONE = "The field you were spelling in has gone, so spell mode is off."
WOULD_SPELL = "Without acting: spell mode is on, so I would type those characters."
DELETING = "Deleting"
CHARACTER = "character"
TYPED = "Typed {what} in {name}."
DELETED = "Deleted {what}."
IN_ALL = "That makes {count}."
ADDED_ON = "It was not empty before."
UNSURE_OF_SECRET = "I may have misheard one."
NOW = "It now reads {text}."
IS_EMPTY = "{name} is empty."
HOLDS = "I have typed {count} in it."
SECRET_NOT_SPELLED = "I don't spell {name} back, as it holds a secret."
TOO_LONG_TO_SPELL = "That is too long to spell. Name a word of it, as in “spell back Leeds”."
CORRECTING = "Correcting {name}"
CHANGED = "Changed {old} to {new} in {name}."
OPTION = "{number}, {words}: {letters}"
SPELLED = "{name}: {letters}."
NOTHING_ENTERED = "I have typed nothing here, and the cursor is in no text."
SECRET_NOT_MENDED = "I don't correct {name}, as it holds a secret. Clear it, and give it again."
CHECK_SPELLED = "I heard {text}: {letters}. Is that what you said?"
OFFER = "Which one? {options}; or spell it."
ASK_SPELLING = "How is it spelled?"
OFFER_TO_LEARN = "{told} Shall I add {word} to your words, in place of {heard}?"
CHECK_WORD = "Is it spelled {letters}?"
ADDED_WORD = "{word} is in your words: {letters}."
REMOVED_WORD = "I took {word} out of your words."
NO_SUCH_WORD = "{word} is not among your words."
YOUR_WORDS = "Your words are {words}."
NO_WORDS = "You have added no words."
WHICH_WORD = "Say which word, as in “add Siobhan to my words”."


def is_spelt(text: str) -> bool:
    """As "spelled L E E D S" is."""
    cue = CUE.match(text)
    return bool(cue and SPELLS_A_WORD.match(text) and spoken.characters(text[cue.end() :]))


def is_manner(text: str) -> bool:
    """Whether these words say how the value before them is written."""
    return is_spelt(text) or CASE.fullmatch(text) is not None
