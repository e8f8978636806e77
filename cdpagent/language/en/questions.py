"""The words of questions, and what their answers look like."""

import re

from cdpagent.language.en.normalize import word_set

ASKING = word_set("""
    what whats when where wheres why how who whos whom whose which does do did can could will would
    should i you we they be been being were was is are have has any much many long page site tell
    say mention get need know please there or if so as take anything something offer use the a an
    this that these those my our your his her their its of for to in on at by from with and about it
    me here him them am im still again currently now far go going got
""")
# Words that a question adds and an answer seldom repeats.
VAGUE = word_set(
    "policy information info detail option time number section available allowed possible"
    " current exact full total usual normal actual overall final"
)
RELATED = [
    word_set(group)
    for group in (
        "return refund exchange",
        "price cost fee charge",
        "shipping delivery ship deliver postage dispatch",
        "warranty guarantee",
        "left remaining remain",
        "hour open opening close closing",
        "contact phone call email",
        "address located location",
        "weight weigh heavy kg",
        "size dimension measure",
        "author wrote written",
        "founded created established",
        "stock availability",
        "start begin",
        "modified changed updated edited",
        "assigned assignee",
        "status state",
        "login log logged",
        "owner own owned",
        "end finish close due deadline",
    )
]
ABOUT_PRICE = re.compile(r"\b(price|cost|costs|charge|fee|how much (is|are|was|were))\b", re.I)
PRICE_WORDS = word_set("price cost fee charge")
# For a kind of question: what its answer looks like, and the words that such an answer stands for.
SHAPES = (
    (
        re.compile(r"\b(phone|telephone)\b", re.I),
        re.compile(r"\+?\d[\d ().-]{7,}\d"),
        "phone telephone",
    ),
    (re.compile(r"\be-?mail\b", re.I), re.compile(r"\S+@\S+\.\w+"), "email"),
)
ASKS_FOR_A_SHAPE = re.compile(
    r"\b(phone|telephone|e-?mail)( number| address)?\W*$|phone number", re.I
)
OWNER = re.compile(r"\b[A-Z]\w+(?=['’]s\b)|(?<= from )[A-Z]\w+")
ABOUT_FIGURE = re.compile(r"\b(when|how (many|much|long|far|old|big)|what time)\b", re.I)
HOW_MANY = re.compile(r"\bhow many (\w+)", re.I)
# A word that may say which of its sort is meant, and the word after it: "the floor lamp".
WHICH_ONE = re.compile(r"\b(?:the|my|our|much is) (?=(\w+) (\w+))", re.I)
NO_COUNT = re.compile(r"(19|20)\d\d(-\d\d-\d\d)?(?!\d)|#\d+")
# Only a passage that says so itself can answer which is the most of something.
SUPERLATIVE = re.compile(r"\b((bigg|larg|small|old|earli|few|high|low|long|short)est|most)\b", re.I)
ABOUT_A_FACT = re.compile(r"(who|when|how (many|much))\b", re.I)
YES_OR_NO = re.compile(r"(is|was|has) (it|this|that)\b", re.IGNORECASE)
WHETHER = re.compile(r"(is|are|was|were|has|have|did|can|could|will)\b", re.I)
# How a line says where something stands, as against merely naming it.
VERDICT = re.compile(
    r"\b(can|cannot|not|\w+n['’]t|able|unable|ready|blocked|allowed|waiting|pending|passed|failed"
    r"|(is|are|was|were|been) \w+ed)\b",
    re.I,
)
ABOUT_REASON = re.compile(r"why\b", re.I)
REASON = re.compile(
    r"\b(why|because|due to|so that|since|reason|in order to|to (keep|avoid|prevent))\b", re.I
)
STATED = re.compile(r"(?:your|the) (.+?) is:? (\S+?)\.?", re.I)
AUTHORSHIP = re.compile(
    r"^(by|from:|author:) |\b(written|posted|created|opened|reported|sent|added|edited|modified"
    r"|changed|updated)\b.{0,50} by ",
    re.I,
)
VALUE_OF = word_set("value number")
