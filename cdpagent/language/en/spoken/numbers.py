"""Quantities, ordinals, strings of digits and phone numbers."""

import re
from decimal import Decimal

from text_to_num import alpha2digit

from cdpagent.language.en.spoken.phrases import bare

_SOUNDALIKES = {"won": "1", "to": "2", "too": "2", "for": "4", "ate": "8", "oh": "0", "o": "0"}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SCALE = "|".join(_SCALES)
_FRACTIONS = {"half": "0.5", "quarter": "0.25"}
_UNIT = r"dollars?|pounds?|euros?|bucks|rupees?|yen"
_CENTS = r"cents?|pence|p"
_DECIMAL = r"\d+(?:\.\d+)?"


def numerals(text: str) -> str:
    """Number words become digits, ordinals included. Everything else stays as it is."""
    return str(alpha2digit(text, "en", 0))


def zeros(text: str) -> str:
    """The "oh" of "nine oh five" becomes "zero"."""
    return re.sub(r"\b(?:oh|o)\b(?!'| clock)", "zero", text)


def number(text: str) -> str | None:
    """A plain decimal, without currency or separators: "-1250.5"."""
    words = bare(text).casefold()
    if words in _SOUNDALIKES:
        return _SOUNDALIKES[words]
    words = re.sub(r"[$£€¥₹%]| per ?cent$", "", words)
    words = re.sub(r"\b\d{1,3}(?:,\d{3})+\b", lambda grouped: grouped[0].replace(",", ""), words)
    words, negative = re.subn(r"^(?:minus |negative |[-−])", "", words)
    amount = _money(words) or _quantity(re.sub(rf" (?:{_UNIT})$", "", words))
    return None if amount is None else "-" * negative + amount


def _money(words: str) -> str | None:
    parts = re.fullmatch(rf"(.+) (?:{_UNIT}),? (?:and )?(.+?)(?: (?:{_CENTS}))?", words)
    parts = parts or re.fullmatch(rf"()(.+) (?:{_CENTS})", words)
    if not parts:
        return None
    whole, cents = _quantity(parts[1] or "0"), _quantity(parts[2])
    if whole and cents and whole.isdecimal() and cents.isdecimal() and len(cents) <= 2:
        return f"{whole}.{cents:0>2}"
    return None


def _quantity(words: str) -> str | None:
    words = re.sub(rf"^a (?={_SCALE})", "one ", zeros(words).strip())
    words = re.sub(r"^(?:a |one )?(half|quarter)(?: of)?(?: a\b)?", r"0 and a \1", words)
    if scaled := re.fullmatch(rf"(.*(?:\d|half|quarter|point .+)|.+(?= dozen)) ({_SCALE})", words):
        base = _quantity(scaled[1])
        return base and f"{(Decimal(base) * _SCALES[scaled[2]]).normalize():f}"
    if mixed := re.fullmatch(r"(.+) and a (half|quarter)", words):
        whole = _quantity(mixed[1])
        return whole and str(Decimal(whole) + Decimal(_FRACTIONS[mixed[2]]))
    if pointed := re.fullmatch(r"(?:(.+) point |point |\.)(.+)", words):
        whole, decimals = _quantity(pointed[1] or "0"), digits(pointed[2])
        return f"{whole}.{decimals}" if whole and whole.isdecimal() and decimals else None
    words = numerals(words)
    # Digit by digit, or in halves as a year is. "Three fifty" could be 350 or 3.50.
    if re.fullmatch(r"0*\d(?:,? 0*\d)+|(?:1[1-9]|20) \d\d", words):
        return re.sub(r"\D", "", words)
    return words if re.fullmatch(_DECIMAL, words) else None


def ordinal(text: str) -> int | None:
    """`the twenty-first` and `21st` give 21."""
    words = numerals(bare(text).casefold().removeprefix("the ").removesuffix(" one"))
    found = re.fullmatch(r"(\d{1,9})(?:st|nd|rd|th)", words)
    return int(found[1]) if found else None


def digits(text: str) -> str | None:
    """A code, whose leading zeros count: "double oh seven" gives "007"."""
    words = [_SOUNDALIKES.get(word, word) for word in bare(text).casefold().split()]
    written = re.sub(r"\b(?:dash|hyphen|space)\b", " ", numerals(zeros(" ".join(words))))
    written = re.sub(r"double[ -](\d)", r"\1\1", written)
    written = re.sub(r"(?:triple|treble)[ -](\d)", r"\1\1\1", written)
    written = re.sub(r"[\s,.()-]", "", written)
    return written if written.isascii() and written.isdecimal() else None


def phone(text: str) -> str | None:
    """Digits alone, after a + if one was said."""
    words, plus = re.subn(r"^(?:plus\b|\+)", "", bare(text).casefold())
    found = digits(words.replace("area code", ""))
    return "+" * plus + found if found and 5 <= len(found) <= 15 else None
