"""Brings what was said and what a page shows to one form."""

import re
import unicodedata
from functools import lru_cache

from Stemmer import Stemmer

from cdpagent.language.en.synonyms import HOMOPHONES, SYMBOLS

Words = tuple[str, ...]

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
)
_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
_TENS = "thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_DIGITS = {
    **{word: str(value) for value, word in enumerate(_SMALL.split())},
    **{word: str(30 + 10 * index) for index, word in enumerate(_TENS.split())},
    **{
        word: f"{value}{('st', 'nd', 'rd', 'th')[min(value, 4) - 1]}"
        for value, word in enumerate(_ORDINALS.split(), 1)
    },
}
_MONTH = "|".join([*MONTHS, "sept", *(name[:3] for name in MONTHS)])
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
DATES = (
    re.compile(rf"\b(?P<month>{_MONTH})\.? (?:the )?{_DAY}\b(?![:.]\d)"),
    re.compile(rf"(?<![:.$#])\b{_DAY} (?:of )?(?P<month>{_MONTH})\b"),
    re.compile(r"(?<=\b\d{4})-(?P<month>0[1-9]|1[0-2])-(?P<day>\d\d)\b"),
)
TIME = re.compile(
    r"(?<![:.$])\b(?P<hour>\d\d?)"
    r"(?:(?:[:. ](?P<minute>\d\d))? ?(?P<half>[ap])\.? ?m\b\.?|:(?P<exact>\d\d)\b| o'?clock\b)"
)
_AMOUNT = r"\d+(?:,\d{3})*(?:[.,]\d\d?)?(?!\d)"
MONEY = re.compile(
    rf"[$€£¥₹] ?(?P<after>{_AMOUNT})"
    rf"|(?<![\d.,])(?P<before>{_AMOUNT}) ?(?:[€£$](?! ?\d)|(?:dollar|euro|pound|buck)s?\b|quid\b)"
)
_WORD = re.compile(r"\d+(?:[.:]\d+)+(?:am|\$)?|\d+\$|[^\W_]+(?:(?<=[a-z])[+#]+(?!\w))?")
_APOSTROPHE = re.compile(r"['’]s\b|['’]")
_SIGNS = str.maketrans({"&": " and ", "%": " percent ", "→": " to ", "°": " degree "})
_SAME_SOUND = {word: group[0] for group in HOMOPHONES for word in group}
_RESPELLINGS = [
    (re.compile(spelling), respelt)
    for spelling, respelt in (
        (r"^[kg]n", "n"),
        (r"^wr", "r"),
        (r"^wh", "w"),
        ("ph", "f"),
        (r"(?<=\w{3})our", "or"),
        (r"tre$", "ter"),
        (r"c(?=[eiy])|z", "s"),
        (r"ck|c(?!h)|q", "k"),
        (r"a([^aeiou])e$", r"A\1"),
        (r"[iy]([^aeiou])(e$|(?=ing$))", r"I\1"),
        (r"o([^aeiou])e$", r"O\1"),
        (r"eigh|ai|ay", "A"),
        ("igh", "I"),
        (r"ee|ea", "E"),
        ("oa", "O"),
        (r"(y|ie|ey)$", "i"),
        (r"(?<=[aeiouj][aeiou])h|(?<=a)h$", ""),
        (r"([a-z])\1", r"\1"),
    )
]
_PREFIX = re.compile(r"^(un|dis|de|non|in|im|ex|en|re|up|down|pre|a)")
_REMEMBERED = 10_000  # a large page's worth. The daemon sees new pages for weeks.


@lru_cache(maxsize=_REMEMBERED)
def words(text: str) -> Words:
    """Lower case, singular and unaccented, with a lone symbol as its name.

    Numbers are digits. A date is "march 1", a time "9:30am" or "21:30", and money "12.5$".
    """
    text = text.casefold()
    if symbol := SYMBOLS.get(text.strip(" \ufe0f")):
        return (_singular(symbol),)
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text)
        text = "".join(char for char in decomposed if not unicodedata.combining(char))
    if re.search(r"\d", text):
        text = MONEY.sub(_money, text)
        for pattern in DATES:
            text = pattern.sub(_date, text)
        text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", TIME.sub(_time, text))
    plain = _APOSTROPHE.sub("", text).translate(_SIGNS)
    return tuple(_DIGITS.get(word) or _singular(word) for word in _WORD.findall(plain))


def word_set(text: str) -> frozenset[str]:
    return frozenset(word for one in text.split() for word in words(one))


def identifier_words(text: str) -> Words:
    """The words of "billingZip" or "first_name"."""
    return words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))


def _money(found: re.Match[str]) -> str:
    amount = re.sub(r",(?=\d{3})", "", found["after"] or found["before"]).replace(",", ".")
    return f" {amount.rstrip('0').rstrip('.') if '.' in amount else amount}$ "


def _date(found: re.Match[str]) -> str:
    month = found["month"]
    names = [MONTHS[int(month) - 1]] if month.isdecimal() else MONTHS
    name = next(one for one in names if month.isdecimal() or one.startswith(month))
    return f" {name}_{int(found['day'])} "  # joined, so that the next pattern leaves it alone


def _time(found: re.Match[str]) -> str:
    hour, minute = int(found["hour"]), found["minute"] or found["exact"] or "00"
    if found["half"] == "p":
        return f" {hour % 12 + 12}:{minute} "
    return f" {hour}:{minute}{'am' if found['half'] else ''} "


@lru_cache(maxsize=_REMEMBERED)  # so that the remembered texts share their words
def _singular(word: str) -> str:
    if len(word) < 4 or word[-1] not in "se" or word.endswith(("ss", "us", "is", "news")):
        return word
    if word.endswith(("ies", "ie")) and len(word) > 4:
        return word.removesuffix("s")[:-2] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word.removesuffix("s")


def is_code(text: str) -> bool:
    """An identifier such as "1042" or "T-14". A shorter number may only count the rows."""
    return re.fullmatch(r"#?\d{3,}|#\d+|[A-Z]{1,2}[-_]?\d+", text) is not None


def is_plural(word: str) -> bool:
    return word.endswith("s") and _singular(word) != word


@lru_cache(maxsize=_REMEMBERED)
def sound(word: str) -> str:
    """A respelling that homophones share. It keeps vowels apart: Maria is not Mario."""
    if word in _SAME_SOUND:
        return _SAME_SOUND[word]
    if word.isalpha() and not set(word).isdisjoint("aeiouy"):  # XXL is not XL
        for spelling, replacement in _RESPELLINGS:
            word = spelling.sub(replacement, word)
    return word


@lru_cache(maxsize=_REMEMBERED)
def stem(word: str) -> str:
    """The same for "relocate" and "relocation"."""
    return str(Stemmer("english").stemWord(word))  # a stemmer keeps state


def differ_by_prefix(one: str, other: str) -> bool:
    """As "import" and "export" do. Such words are close in spelling and opposite in meaning."""
    bare = [{word, _PREFIX.sub("", word)} for word in (one, other)]
    return one != other and bool(bare[0] & bare[1])


def is_past(word: str) -> bool:
    return len(word) > 3 and word.endswith("ed") and not word.endswith("eed")


def is_participle(word: str) -> bool:
    return len(word) > 4 and word.endswith(("ed", "ing"))
