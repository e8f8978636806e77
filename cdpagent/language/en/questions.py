"""The words of questions, and what their answers look like."""

import re

from cdpagent.language.en.normalize import MONTHS, word_set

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
    " current exact full total usual normal actual overall final altogether all up"
    " he she had make made using happen want supposed meant"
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
        "stock availability available unavailable",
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
HOW_MANY = re.compile(r"\bhow many\b", re.I)
NO_COUNT = re.compile(r"(19|20)\d\d(-\d\d-\d\d)?(?!\d)|#\d+|\d[\d.,]* ?([kmgt]i?b|bytes)\b", re.I)
_TIMES = """today tomorrow yesterday tonight noon midnight morning afternoon evening night now soon
    minute hour day week weekday weekend fortnight month year hourly daily weekly monthly yearly
    spring summer autumn fall winter when whenever once after before until during immediately
    monday tuesday wednesday thursday friday saturday sunday"""
_TIME = "|".join(sorted({*word_set(_TIMES), *MONTHS}))
_WHEN = rf"({_TIME}|\d+:\d+)\b"
_PLACING = "in|at|on|to|from|by|near|off|behind|under|beside|inside|outside|above|opposite"
# For a kind of question, what its answer must have among its normalised words.
SORTS = (
    (  # a word of time, or a figure that is no price
        re.compile(r"^when\b|\b(what time|how long)\b", re.I),
        re.compile(rf"\d\w*( |$)|\b({_TIME})\b"),
    ),
    (  # a place, or at least no time in its stead
        re.compile(r"^where\b", re.I),
        re.compile(rf"\b({_PLACING}) (?!{_WHEN})|^(?!.*\b(in|at|on) {_WHEN})"),
    ),
    (
        re.compile(r"\bhow (much|far|old|big|tall|high|wide|deep|heavy)\b", re.I),
        re.compile(r"\d|\b(free|nothing|half|double|unlimited)\b"),
    ),
)
# A word that may say which of its sort is meant, with the word after it: "the floor lamp".
WHICH_ONE = re.compile(r"\b(?:the|my|our|much is) (?=(\w+ \w+))", re.I)
WHO = re.compile(r"who\b", re.I)
# A lone question, or a line that ends in a colon.
INTRODUCTION = re.compile(r"(?:(?![.!] ).)*[?:]")
REFERS_BACK = re.compile(r"(It|Its|They|Their|He|His|She|Her|This|These|That|Those|Mine)\b")
STATED = re.compile(r"(?:your|the) (.+?) is:? (\S+?)\.?", re.I)
AUTHORSHIP = re.compile(
    r"^(by|from:|author:) |\b(written|posted|created|opened|reported|sent|added|edited|modified"
    r"|changed|updated)\b.{0,50} by ",
    re.I,
)
VALUE_OF = word_set("value number")
