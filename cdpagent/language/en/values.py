"""What a field's value may look like, and the words that only describe one."""

import re

from cdpagent.language.en.normalize import word_set

# What a field is for, by the words of its label.
PURPOSES = {
    "email": word_set("email"),
    "phone": word_set("phone tel telephone mobile"),
    "amount": word_set(
        "amount price total tip donation payment bid salary sum budget much balance cost"
    ),
    "digits": word_set("zip postcode code pin cvv cvc otp number reference"),
    "number": word_set("age quantity qty hours minutes"),
    "address": word_set("url website"),
    "date": word_set("date due deadline birthday dob"),
}
PROSE = word_set("""message comment note subject description summary reply instruction caption
    reason feedback question bio memo remark details request task todo""")
LARGE_BOX = word_set("description body text message comment note content reply big large main")
NAMES = ("name", "title")
# Words of politeness that as often end the user's own sentence, and that may do either.
ENDS_A_SENTENCE = (
    "{word} {text} ([right] now|for now|then|too|as well|i (think|guess)|(right|straight) away"
    "|this time|when you can|if you can|when you're (done|finished)|quickly|mate)"
    "|[{text}] (in|from|to|of|near|around|over|is|are|am|be|not) (here|now|ok|okay)"
)
MAY_END_A_SENTENCE = "{word} {text} for me"
TAKES_ON_ENTER = re.compile(r"\b(?:press|hit) (?:enter|return)\b", re.IGNORECASE)
EDITED_IN_PLACE = re.compile(r"double.?click[\w ]* to (?:edit|rename)", re.IGNORECASE)
ENTERING = word_set("set type enter put change choose select")
FILLING = ENTERING | word_set("call fill write")
HEADLINES = word_set("title subject summary headline description")
SENTENCES = HEADLINES | word_set("comment note reason memo remark")
MESSAGES = word_set("message comment reply chat")
# In "pay 40 pounds to Joan for the rent", each fact begins with one of these.
LEADS_A_FACT = (
    "and|[and] (to|from|by|for|about|at|in|on|as|with|of|a|an|costing|priced at|<called>|<saying>)"
)
BEFORE_A_VALUE = "of|is|as|at|on|by|to|set to|<saying>|<called>"
NAMING = word_set("name title subject summary what")
WRITING = MESSAGES | word_set("body text note")
TELLING = word_set("send post reply respond comment message")
RECIPIENTS = word_set("to recipient payee destination")
SENDERS = word_set("from sender payer origin")
ENDS = (RECIPIENTS, SENDERS)
WEAK_CUES = {
    "for": word_set("what description reference purpose reason memo"),
    "about": word_set("subject topic title summary"),
    "at|in": word_set("location place venue where"),
}
# The words in the label of the field that a fact is for, by its first words.
FIELDS_AFTER = {
    "<called>": NAMING,
    "<saying>": WRITING,
    "to": RECIPIENTS,
    "costing|priced at": PURPOSES["amount"],
    "from|by": SENDERS,
    **WEAK_CUES,
}
SPOKEN_AS = {"email": "email address", "phone": "phone number", "amount": "amount"}
SECRETS = word_set("password passcode passphrase pass pin code key")
NEW_SECRET = word_set("new confirm repeat retype choose create again")
SOMEONE_ELSE = word_set("recipient emergency friend referee spouse partner child guest")
NO_CHOICE = word_set("please choose select pick")

ON = "on|yes|true|checked|ticked|enabled"
OFF = "off|no|false|unchecked|unticked|disabled"
NOTHING = "[just|absolutely] (nothing|no (text|value)) [at all|whatsoever]"
EMPTY = (
    f"[be|say] ({NOTHING})|[be] [just|completely|totally|entirely] (blank|empty) [again]"
    "|(a|an) (blank|empty) (string|text|value|field|box)"
)
SHARES = {
    "[the] (max|maximum|highest|top|full|end) [value]": 1.0,
    "[the] (min|minimum|lowest|bottom|start|beginning) [value]": 0.0,
    "[the] (half|halfway|half way|middle)": 0.5,
}
PERCENT = "{number} (percent|per cent)"
WITH_UNIT = "{number} {word}|{number} {word} {word}"
SPELT = "(spelled|spelt|the (letter|letters)) {text}"
CASES = {
    "{text} (in [all]|all [in]) (capitals|caps|uppercase|upper case) [letters]": str.upper,
    "{text} (in [all]|all [in]) (lowercase|lower case|lower-case) [letters]": str.lower,
    "{text} [with] no (caps|capitals)|(all (lowercase|lower case)|no caps) {text}": str.lower,
    "all caps {text}": str.upper,
}
CASE_WORDS = frozenset(("capital", "capitals", "caps", "upper", "uppercase", "lower", "lowercase"))
INTRODUCED = "the (word|words|text|number|value) {quote}"
MINE = "my [saved|stored|usual] {name}|the (saved|stored) {name}"
WITH_THE_PASSWORD = "my password [it's|is] ({code}|{noun})"
SAVED = "saved|stored|usual"
SPOKEN_EMAIL = "{value} at {value} dot {value}"
CODES = word_set("code id token sku")
AND_ITS_PLACE = "{text} <into> {name}"
LINKS = ("as", "should", "field", "box")
LEADS_TO_VALUE = ("to", "as")
JOINING = ("and", "then")
QUANTITY = word_set("quantity qty")
COUNTS = word_set("quantity qty count number amount")
CARRIED = "it|that|this"

_VALUE_NOUN = (
    "number|code|name|address|email|date|price|total|value|text|one|answer|word|words|sum|result"
    "|poem|story|sentence|reply|message|description|summary|password|phone|opposite|same|id|joke"
    "|reference|amount|title|review|note|details|item|option"
)
_DETERMINER = "the|a|an|my|your|his|her|their|our|its|some|any|that|this"
# In any field, these stand for a value and are not one.
DESCRIPTION = (
    f"({_DETERMINER}) [{{word}} [{{word}}]] ({_VALUE_NOUN})"
    " [(of|on|in|from|for|that|which|i|we|you|about|as|shown|below|above|with|less) [{text}]]"
    "|(a|an) {word} (to|for|about) {text}"
    "|(something|anything|whatever|whichever|same|what (i|you|we|it|he|she|they)) [{text}]"
    "|{number} (plus|minus|times|divided by|more than|less than|percent of) {text}"
    "|(double|half|twice) (of|the|that|what) [{text}]|it|that|this|me|myself"
)
# These say what sort of words are wanted, in place of others.
_BETTER = (
    "better|nicer|different|shorter|longer|simpler|clearer|stronger|softer|fancier|friendlier"
    "|(more|less) {word}|similar|good|suitable|polite|formal|proper|correct|right"
)
_WORDING = (
    "word|words|phrase|phrasing|wording|term|sentence|way|version|one|name|title|verb|adjective"
    "|noun|spelling|ending|opening|greeting|alternative|expression|line|paragraph|tone"
)
REWORDING = (
    f"[a|an|some|the] ({_BETTER}) ({_WORDING}) [{{text}}]|(another|some other) ({_WORDING})"
    f"|(be|sound|read) [a (bit|little)] ({_BETTER})"
    "|(a|an|the|its) (synonym|antonym|opposite|plural|singular|translation|abbreviation|emoji"
    "|summary|definition|meaning) [(of|for) {text}]|[the] (past|present|future) tense"
    "|(today's|tomorrow's|yesterday's|the current) (date|time)|my (name|address|signature)|the same"
)
# "A post saying hello" is not the post.
FRAMED = "(a|an) [{word}] {word} (saying|that says|telling|asking|thanking|explaining) {text}"
PLACES = word_set("location place venue where")
A_PLACE = "the {word} [{word}]"
A_CORRECTION = "{text} (not|instead of|rather than) {value}"
NOT_A_PLACE = word_set("usual other last previous first old new same")
TALK = (
    "(let me|let's|let us|hang on|hold on|never mind|forget (it|that)|don't|do not|stop|wait)"
    " [{text}]|(can|could|would|will|should|shall) (i|we|you) {text}|cancel|no|nothing|ok|okay"
    "|(that's|it's|that is|it is) (fine|ok|okay|right|good|wrong)|<thanks>"
)
HAS_AN_OBJECT = "{word} (<this>|the|my|them|me|everything|up|down|back|out) [{text}]"
LABEL_LEAD_INS = word_set("add enter your a an the")
SET, TO = "set", "to"
DATE_FORMAT = re.compile(r"(?i)\b(dd?\W+mm?|mm?\W+dd?)\b")
# In a short field these do too, unless they are written as a name: "The End of Summer".
PERHAPS_DESCRIPTION = (
    "(the|my|your|his|her|their|our|its|that|this|about|around|roughly|somewhere|wherever|where"
    "|whoever|who|what) {text}"
)
MAY_NAME_A_FIELD = "{text} (in|into|as) {name} [and {text}]"
NAMES_A_FIELD = (
    "{text} (in|into|as|for) [the|my] {name} (box|field|bar|area|input|textbox)"
    "|{text} (into|in) (the|my) {word}|{text} into {name}"
)
# Words of a sentence about a field, which a name or a place does not hold.
REMARKS = word_set("""
    is are was were not no too so very still really wrong right fine good bad great nice ok okay
    here there gone long short missing empty blank broken correct incorrect invalid unclear weird
    odd strange important optional private secret ready done old new big small late early actually
    and then but because if it i you we they me a an what awful terrible hard easy weak strong
""")
COLOURS = {
    "black": "#000000",
    "white": "#ffffff",
    "gray": "#808080",
    "grey": "#808080",
    "red": "#ff0000",
    "green": "#008000",
    "blue": "#0000ff",
    "yellow": "#ffff00",
    "orange": "#ffa500",
    "purple": "#800080",
    "pink": "#ffc0cb",
    "brown": "#a52a2a",
    "cyan": "#00ffff",
    "magenta": "#ff00ff",
    "navy": "#000080",
    "teal": "#008080",
}
# Free text with one of these goes on to a second command: "bagels and tell me which is best".
HOLDS_COMMAND = (
    "{text} (and|then) ({verb}|tell|open|show|read|go|find|pick) (me|it|them|the|a|my|to) [{text}]"
)
# A button with such a label does not submit its form for good.
A_TRIAL = (
    "[show] preview [{text}]|show [the] (change|difference)"
    "|save [as|a|to] (draft|drafts)|send [a] test [{text}]"
)
SUBMITS = "(<click>|<choose>) [the] (enter|return|search|go|submit|find) [{text}]|submit [{text}]"
PRESSES = "(<click>|submit) [{text}]"
THIS_SITE = word_set("site website store shop here page everything")

# Replies while a form is being filled in.
SKIP = (
    "[please] (skip|pass|next) [<this>|this field|the field|field] [please]"
    "|leave [<this>] (blank|empty|out)|leave it"
    "|[i] (don't|do not) (know|remember|have (one|it|that))|[i'm|i am] not sure|[i have] no idea"
    "|dunno|[i'd] rather not [say]|move on|next (one|question)"
)
STALLING = (
    "[please] ((wait|hang on|hold on) [<moment>]|[just|give me] <moment>) [please]"
    "|(go|carry) on|keep going|continue|go back|what|sorry|pardon [me]|huh|help"
    "|let me (think|see|check)"
    "|repeat [that|it|the question]|say (that|it) again|what (was that|did you say|can i say)"
)
COMMAND = (
    "(scroll|click|zoom|reload|refresh|undo|submit|untick|uncheck) [{text}]"
    "|(go to|search for|show numbers|hide numbers|new tab|(close|read) (the|this)) [{text}]"
    "|(press|tap|open|select|tick) the {text}|press {keys}|page (up|down)|scratch that"
)
LITERALLY = "type {text}"
ANSWER = "(it's|it is|that's|(my|the) {name} is) {text}"
BETWEEN_OPTIONS = re.compile(r",? and |, ")
POLITE_ANSWER = "{text} (please|<thanks>)"
REMEMBER = "(remember|save) (it|that|this) [for (next time|later)]"
AND_REMEMBER = f"{{text}} [and] {REMEMBER}"
LATER, EARLIER, YEAR = "next", "previous", word_set("year")
AGREEING = ("yes", "ok", "confirm")
REFUSING = ("no", "cancel", "not now", "close")
COOKIES = "cookies"
REFUSING_COOKIES = (
    "[i] (reject|decline|refuse|deny|disagree) [all] [optional|additional|non-essential] [cookies]"
    "|[accept|allow|use] [only] [strictly] (necessary|essential|required) [cookies] [only]"
    "|continue without (accepting|agreeing)|[i] do not (accept|agree|consent)|no thanks"
)
CONFIRMING = "(yes|confirm|ok|okay|proceed) [{text}]"
BACKING_OUT = (
    "(no|cancel|close|x|back|go back|dismiss|not now|never mind|keep|stay|don't|abort) [{text}]"
)
DISMISSING = ("close", "no thanks", "not now", "cancel")
SECTION = "{text} (section|part|heading|paragraph)"
