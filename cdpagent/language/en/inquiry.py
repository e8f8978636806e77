"""The words for asking what has happened, and what a page's lists, tables and forms hold."""

import re

from cdpagent.language import intents as do
from cdpagent.language.en.normalize import MONTHS, word_set, words
from cdpagent.language.intents import Rule

_READ = "(read|tell) [me] [out|back]"
_ALOUD = "[back|out|aloud] [to me]"
_NOTICE = (
    "[the|that|this] [success|status|confirmation] (message|notice|notification|toast|alert|banner)"
)
_ERRORS = "[the|that|any] (error|errors|problem|problems|warning|warnings) [message|messages]"
_SAY = "say|said|write|written|post|posted|reply|replied|comment|ask|asked|suggest|suggested"
_ON = "[turned|switched] on|enabled|ticked|checked"
_OFF = "[turned|switched] off|disabled|unticked|unchecked"
_WORKED = "save|saved|work|worked|(go|gone) through|succeed|send|sent|successful|(get|got) saved"

RULES = (
    Rule(
        do.Inquire("outcome"),
        f"(did|has|was|is) (<this>|the {{word}}|my {{word}}) [been|all] ({_WORKED}) [ok|okay]"
        "|what [just] happened",
    ),
    Rule(
        do.Inquire("notice"),
        f"{_READ} {_NOTICE} {_ALOUD}|what (does|did) {_NOTICE} say|(<what_is>|what was) {_NOTICE}"
        "|what did it say",
    ),
    Rule(
        do.Inquire("errors"),
        f"{_READ} {_ERRORS} {_ALOUD}|what (does|do|did) {_ERRORS} say"
        f"|(is|are|was) there [an] {_ERRORS}"
        f"|(<what_is>|what was|what went|is anything|is something) (wrong|missing|{_ERRORS})"
        " [with (<this>|the form)]"
        "|why (didn't|did|won't|can't) (<this>|i) [not] (save|submit|fail|send|go through)"
        f"|(which|what) (field|fields) ((has|have) [an] {_ERRORS}|(is|are) (wrong|invalid))",
    ),
    Rule(
        do.Inquire("form"),
        f"{_READ} (the|this|my) (form|fields|answers|details) {_ALOUD}"
        "|what (have|did) i (entered|enter|filled in|fill in|typed|put)|<what_is> in the form"
        "|what does the form say",
    ),
    Rule("what's {a}", "what (did|have) i (put|enter|entered|type|typed) (for|in|as) {a}"),
    Rule(
        do.Inquire("unfilled"),
        "<what_is> (left|still empty) [to fill [in|out]]"
        "|what else do i (need|have) to fill [in|out]"
        "|(which|what) fields are [still] (required|empty|missing|left)",
    ),
    Rule(
        do.Inquire("text"),
        "what does (it|the (file|note|text)) say"
        "|read (it|that|the (file|note|text)) [back] [to me]",
        -0.2,
    ),
    Rule(
        "what's the total",
        "what does (it|that) [all] come to|how much (is (it|that) (altogether|in all)|do i owe)",
    ),
    Rule(
        do.Inquire("fact", asks="much"),
        "what (did|do|does) {text} come to|what (did|have) (i|we) (spend|spent|pay|paid) {text}",
        0.3,
    ),
    Rule(do.Inquire("count"), "[tell me] how many {text}|count {text}"),
    Rule(do.Inquire("item"), f"{_READ} {{target}} {_ALOUD}", 0.1),
    Rule(do.Inquire("item", asks="said"), f"what (does|did|has) {{target}} ({_SAY})", 0.1),
    Rule("what did {a} say", "what (is|was) {a} (asking|saying|suggesting) [about]", 0.1),
    Rule(do.Inquire("item"), "(<what_is>|what was|who's|who is) {target} [about]", 0.35),
    Rule(
        do.Inquire("item", asks="any"),
        "((do|did) i (have|get)|have i (got|had)|(is|are) there) [any] {target}",
        0.35,
    ),
    Rule(
        do.Inquire("item", asks="output"),
        f"(<what_is>|what was|{_READ}) ([the] [last|latest] (output|result) [(of|from) {{target}}]"
        "|{target} output)",
    ),
    Rule(
        do.Inquire("author"),
        "who (wrote|posted|sent|created|opened|reported|made|filed|added|raised"
        "|[last] (edited|changed|modified|updated)) {target} [last]"
        "|(who's|who is) {target} (by|from)|(who's|who is) the (author|sender) of {target}",
    ),
    Rule("who wrote this", "(who's|who is) the (author|sender)", 0.3),
    Rule("what's the description", "<what_is> <this> about", 0.1),
    Rule(do.Inquire("rows"), f"({_READ}|<what_is> in) (the|this) [{{text}}] table {_ALOUD}"),
    Rule("who wrote the latest comment", "who (commented|replied) (last|most recently)"),
    Rule("who wrote {a}", "who (posted|wrote|commented|asked) about {a}", -0.1),
    Rule("who's {name}", "which {word} are [the] {name}", 0.4),
    Rule(
        do.Inquire("group"),
        "(<what_is>|what do (i|we) have|what have i got) [left|planned] (in|on|under|for) {text}",
        -0.1,
    ),
    Rule(
        do.Inquire("place"),
        "(which|what) (column|list|lane|stage|day|time) (is|are) {text} [in|on|at]"
        "|(where|when) (is|are) {text}|(where's|when's) {text}",
        0.25,
    ),
    Rule(do.Inquire("having"), "(which|what) {target} (is|are) {text}", 0.15),
    Rule("read {a} row", "<what_is> the (status|state) of {a}", 0.5),
    Rule(do.Inquire("extreme"), "(what|what's|which|who|who's|whose) {text}", 0.3),
    Rule(do.Inquire("whether"), "(is|are|was|were|has|have) {text}", 0.3),
    Rule(do.Inquire("switches", asks="on"), f"(which|what) {{text}} (is|are) ({_ON})", -0.1),
    Rule(do.Inquire("switches", asks="off"), f"(which|what) {{text}} (is|are) ({_OFF})", -0.1),
    Rule(do.Inquire("tucked"), f"(is|are) {{text}} ({_ON}|{_OFF})", 0.6),
    Rule(
        "is {a} on",
        f"(is|are) {{a}} (({_ON}|{_OFF}) or ({_ON}|{_OFF}|not)|disabled|switched (on|off))"
        f"|(do i have|have i got) {{a}} ({_ON}|{_OFF})",
        0.1,
    ),
    *(
        Rule(do.Inquire("fact", asks=asks), f"({opening}) {{text}}", 0.2)
        for asks, opening in {
            "": f"what|what's|which|how (old|long)|{_READ}",
            "who": "who|who's",
            "when": "when|when's",
            "where": "where|where's",
            "much": "how much",
            "many": "how many",
            "size": "how (big|large|small)",
            "weight": "how heavy",
        }.items()
    ),
)

# Words that ask for nothing, beyond those of any question.
IDLE = word_set("""there table list shown showing listed altogether total all left exist screen
    current set value live cost got he she have has pay doing giving placed made""")
# Nor do these, in asking who, when or how much. Elsewhere "paid" is a state.
PAYING = word_set("paid spent spend")
ANY_ROW = word_set("row item entry line thing result record")
OF_THE_LAST = frozenset(("it", "its", "that", "this", "he", "she", "him", "his", "her"))
BARE_QUESTION = word_set("is was the")
DENIED = re.compile(r"^(not|never) (yet )?\w+$", re.IGNORECASE)  # a status
LONG_NAMES = {words("email address"), words("phone number")}
A_PROFILE = re.compile(r"/(u|users?|members?|people|profiles?)/[^/]+/?$|/@[^/]+$")
AN_AUTHOR = re.compile(r"/authors?/\w")
THE_OTHER, MESSAGE = word_set("he she they"), "message"  # in a conversation
# Of these, "the last" is the latest, at whichever end of the list it stands.
HAPPENINGS = word_set("""email mail message order invoice payment transaction purchase bill charge
    transfer commit call visit build run""")
MAILBOX = "inbox"
SAME_SORT = {"mail": "email"}
RECIPIENT = re.compile(r"to\b", re.IGNORECASE)
CELLS = word_set("cell")
# What stands before a notebook's cell, and before its output: "In [3]:".
PROMPT = re.compile(r"(In|Out)? ?\[[\d *]*\]:?")
SAYING = word_set(_SAY.replace("|", " ") + " wrote send sent make made")
LAST, LEFT = "last", word_set("left remaining")
INSIDE = word_set("in inside")
SUMS = word_set("amount total balance value sum")
SWITCHES = word_set("setting option switch box thing")
COLUMNS = word_set("column list lane stage day")
# What each superlative goes by, and in which direction. A noun follows those with no measure.
EXTREMES = {
    **dict.fromkeys(("biggest", "largest"), ("size", 1)),
    "smallest": ("size", -1),
    **dict.fromkeys(("oldest", "earliest"), ("date", -1)),
    **dict.fromkeys(("most", "highest"), ("", 1)),
    **dict.fromkeys(("fewest", "least", "lowest"), ("", -1)),
}
FILE_SIZE = re.compile(r"(\d+(?:,\d{3})*(?:\.\d+)?) ?([kmgt]?)i?b(?:ytes?)?", re.IGNORECASE)
AUTHORS = word_set("author creator sender from by reporter owner actor")
BYLINE = re.compile(
    r"\b(?:by|from|author:)\s+(@?[\w.-]+"
    r"(?:(?: (?:v[ao]n|de[rn]?|d[ai]))* (?-i:[^\W\da-z])[\w'-]+)?)"
    r"|^(\S+(?: [A-Z]\S+)?) (?:wrote|said|commented|\w+ \w+ ago)\b",
    re.IGNORECASE,
)
OPENING_BYLINE = re.compile(r"((posted|written|sent|added) )?(by|from:|author:) ", re.IGNORECASE)
_MONTH = "|".join(f"{one}|{one[:3]}" for one in MONTHS)
_DAY = rf"(?i:(?:{_MONTH})\.? \d\d?\b|today\b|yesterday\b)"
# What a feed or a chat has after a name, in place of a date.
JUST_WHEN = re.compile(rf"\s(?:\d+ ?(?:[smhdwy]|min|hr)|\d\d?:\d\d(?: ?[AaPp][Mm])?|{_DAY})$")
# How a list dates what is recent, with no year.
RECENTLY = re.compile(
    rf"(?:^| )(?:(?P<day>{_DAY}|\d\d? (?:{_MONTH})|^(?:mon|tue|wed|thu|fri|sat|sun)(?:\w*day)?)"
    r"(?:,? (?:at )?(?=\d\d?:)|$))?(?P<time>\d\d?:\d\d(?: ?[ap]m)?)?(?<=\w)$",
    re.IGNORECASE,
)
AGE = re.compile(
    r"(?:^|\b(?=.* ago$))(\d{1,3}) ?(m(?=in|\b)|h|d)(?:in|inute|r|our|ay)?s?(?: ago)?$"
)
MINUTES_IN = {"m": 1, "h": 60, "d": 24 * 60}
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# What a date or a time has in it, however it is written.
WHEN = re.compile(
    rf"\b(?:{_MONTH}|\w*day|mon|tue|wed|thu|fri|sat|sun|tomorrow|tonight|now|never|noon|ago"
    r"|(?:minute|hour|day|week|month|year)(?:s|ly)?|daily|(?<!#)(?:1[5-9]|20)\d\d"
    r"|\d+ ?(?:[ap]m|[smhdwy]))\b|\d[:/]\d|\d[.-]\d\d?[.-]\d",
    re.IGNORECASE,
)
# A name or a handle, alone or before a date, a colon or what they did.
LEADING_NAME = re.compile(
    rf"(?!{_DAY})(@?[^\W\d][\w.'’-]*(?: (?!{_DAY})[^\W\da-z][\w.'’-]*){{0,2}})(?<![.])"
    rf"(?:$|: |,? [·•|(–—-]|,? (?:on |at )?(?:\d|{_DAY})"
    r"| (?:wrote|said|says|commented|replied|an? \w+ ago)\b)"
)
DISCUSSION = word_set("comment reply discussion conversation thread message chat answer")
DISCUSSED = word_set("issue ticket bug request article video product")
# The titles of columns that name a row's own person, and of those that tell of others.
NAMING = word_set("""name first last full given family display surname username employee person
    user member staff student patient""")
OF_OTHERS = word_set("""manager supervisor boss lead mentor approver reviewer deputy assistant
    backup spouse partner parent guardian teacher tutor doctor referrer report by""")
REMARKS = word_set("note comment remark description")
POSSESSOR = re.compile(
    r"\b(?!(?:what|who|when|where|how|that|there|it)['’])(\w+)['’]s\b", re.IGNORECASE
)
SPEAKER = re.compile(rf"\bwhat (?:did|does|has) (.+?) (?:{_SAY})\b", re.IGNORECASE)
CREDITED = re.compile(rf"\b(\w+)['’]s\b|\b(?:by|from) (\w+)|\b(?:did|has) (\w+) (?:{_SAY})\b")
# After "who", the name may be the value: "does Ann manage", "reports to Ann".
EITHER_WAY = re.compile(r"^(does|do|did|has|have)\b|\b(to|by) \w", re.IGNORECASE)
# How a list says that it is part of a longer one: "1-20 of 312", "Showing 20 of 312".
PART_SHOWN = re.compile(
    r"(?:\b(?P<first>\d[\d,]*) ?(?:[-–—]|to|through) ?|\b(?:showing|displaying|viewing) )"
    r"(?P<last>\d[\d,]*)(?: [a-z]+)? (?:out )?of (?P<total>(?:about |over )?\d+(?:,\d{3})*\+?)",
    re.IGNORECASE,
)
ONE_OF_PAGES = re.compile(r"\bpage \d+ (of|/) (?!1\b)\d", re.IGNORECASE)
# The columns that a question word asks for, where it names none.
ASKS_FOR = {
    "who": word_set("name author owner assigned assignee customer user person payee payer speaker"),
    "when": word_set("date due time created modified updated placed"),
    "where": word_set("city town address location place"),
    "much": word_set("price total amount cost much payment spent expenses"),
    "many": word_set("stock availability available quantity qty count"),
    "size": word_set("size dimensions area"),
    "weight": word_set("weight"),
}

NO_NOTICE = "The page shows no notice. For its own text, say “read this page”."
SAID_THEN = "The page said: {text}"
NO_ERRORS = "The page shows no error."
REJECTED = "{name}: {reason}"
NOTHING_DONE = "I have done nothing on this page, and it shows no message."
UNSAVED = "Not yet: the page holds typing that is not saved."
NO_WORD_OF_IT = "I can't tell, as the page shows no message. My last step was: {told}"
EMPTY, FILLED = "empty", "filled in"
THERE_ARE = "I count {count}."
COUNT_SHOWN = "{count} shown here, and there may be more."
COUNT_OF_ALL = "{total} in all, with {count} shown here."
COUNT_WITH = "{count} of the {shown} shown here."
BY = "It is by {name}."
NO_AUTHOR = "The page does not say who."
UNCLEAR_AUTHOR = "I can't tell who. It reads: {text}"
STANDS_UNDER = "{entry} is under {title}."
OUTPUT, NO_OUTPUT = "The output is: {text}", "It shows no output."
MORE_ROWS = "And {count} more."
OTHERS, NONE = "{count} more", "none"
OF_THOSE_SHOWN = "Of those shown here: {text}"
TALLY = "{count}, for {item}."
REQUIRED = "Still required: {names}."
STILL_EMPTY = "Empty: {names}."
UNDER_A_TAB = "{name} is under the {tab} tab. Open that, and ask again."
ALL_FILLED = "Every field is filled in."
