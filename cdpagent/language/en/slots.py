"""What each slot of a template takes. A reader gives None for words that are not of its kind."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from cdpagent.language.en import spelling, spoken
from cdpagent.language.en.keys import chord
from cdpagent.language.en.normalize import words
from cdpagent.language.en.words import COPULAS, GRAMMAR, IMPERATIVES, VERBS
from cdpagent.language.phrase import Phrase

_TIMES = {"once": 1, "twice": 2, "thrice": 3, "a couple of": 2, "a couple": 2, "a": 1, "an": 1}
_SCREENS = {"half a page": 0.5, "half a screen": 0.5, "a lot": 2.4, "a little bit": 0.3}
_SCREENS |= dict.fromkeys(("a bit", "a little", "a tad", "a touch", "slightly", "a tiny bit"), 0.3)
_SECONDS = {"second": 1, "sec": 1, "minute": 60, "min": 60, "hour": 3600}
_HOST = re.compile(r"localhost|(\d{1,3}\.){3}\d{1,3}|[\da-f:]*::[\da-f:]*|([\w-]+\.)+[^\W\d_]{2,}")
_SITE_ENDING = re.compile(r"\.(com?|org|net|gov|edu|ac|io|\d+)([./:]|$)|//localhost")
_FILE_TYPES = re.compile(r"\.(pdf|txt|docx?|xlsx?|pptx?|csv|png|jpe?g|gif|html?|js|json|mp[34])$")
_MOST_TIMES = 100


def number(phrase: Phrase) -> float | None:
    """Not a word that only sounds like one: "to" is far more often itself."""
    if not re.search(r"\d", spoken.numerals(phrase.text)) or re.search(r"\b(is|it)\b", phrase.said):
        return None
    written = spoken.number(phrase.text.removeprefix("#"))
    return None if written is None else float(written)


def label_number(phrase: Phrase) -> int | None:
    """The number of a label on the page, which a recogniser may write as "to" or "for"."""
    written = spoken.number(phrase.text.removeprefix("#")) or ""
    return int(written) if written.isdecimal() and len(written) < 6 and not phrase.quoted else None


def times(phrase: Phrase) -> int | None:
    count = _TIMES.get(phrase.said) or number(phrase) or 0
    return int(count) if count == int(count) and 0 < count <= _MOST_TIMES else None


def ordinal(phrase: Phrase) -> int | None:
    """1 for "first", and -1 for "last"."""
    said = phrase.said.removeprefix("very ").replace("-", " ")
    if said in ("last", "final", "bottom", "top"):
        return 1 if said == "top" else -1
    if said in ("penultimate", "next to last", "last but one"):
        return -2
    if from_end := re.fullmatch(r"(\w+?) (?:(?:to|from) (?:the )?)?(?:last|end|bottom)", said):
        return -(spoken.ordinal(from_end[1]) or 0) or None
    is_ordinal = re.fullmatch(r"(?!the )(\w+ )?\w+(st|nd|rd|th)", said)
    return spoken.ordinal(said) if is_ordinal else None


def screens(phrase: Phrase) -> float | None:
    if phrase.words[-1].removesuffix("s") in ("page", "screen", "time") and len(phrase) > 1:
        return _SCREENS.get(phrase.said) or times(phrase[:-1])
    return _SCREENS.get(phrase.said) or (2 if phrase.said == "twice" else None)


def seconds(phrase: Phrase) -> float | None:
    """Of "2:30", "a minute" or "two minutes and thirty seconds"."""
    if clock := re.fullmatch(r"(?:(\d+):)?(\d+)[:.](\d\d)", phrase.said):
        return int(clock[1] or 0) * 3600 + int(clock[2]) * 60 + int(clock[3])
    total, start = 0.0, 0
    for at, word in enumerate(phrase.words):
        if unit := _SECONDS.get(word.removesuffix("s")):
            amount = phrase[start + (phrase.words[start] == "and") : at]
            count = 0.5 if amount.said == "half a" else _TIMES.get(amount.said) or number(amount)
            if count is None:
                return None
            total, start = total + count * unit, at + 1
    return total if start == len(phrase) else None


def address(phrase: Phrase) -> str | None:
    """The whole web address that these words are. The executor refuses any but http and https."""
    text = phrase.text
    if re.fullmatch(r"([a-z][a-z+.-]*://|(about|javascript|data|mailto|view-source):)\S+", text):
        return text
    if " " in text:
        # A full stop between two words ends a sentence: "Okay. Bye." is no address.
        text = (spoken.web_address(text) or "") if {"dot", "slash"} & set(phrase.words) else ""
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        host, port = parts.hostname or "", parts.port
    except ValueError:
        return None
    if not _HOST.fullmatch(host) or _FILE_TYPES.search(host) or parts.username:
        return None
    if parts.scheme:
        return text
    local = re.fullmatch(r"[\d.]+|.*:.*|(.*\.)?(localhost|local|test)", host)
    return f"{'http' if local or port not in (None, 443) else 'https'}://{text}"


def _address_alone(phrase: Phrase) -> str | None:
    """With no "go to" before it, "print notes dot md" is a command and a file."""
    found = None if COPULAS.intersection(phrase.words) else address(phrase)
    if found is None or phrase.words[1:2] in ((), ("dot",)):
        return found
    # Whatever the first word is, it may be a verb, and only a site's own ending says otherwise.
    return found if phrase.words[0] not in IMPERATIVES and _SITE_ENDING.search(found) else None


def unit(phrase: Phrase) -> str | None:
    """Of text."""
    name = phrase.said.removesuffix("s").replace("letter", "character")
    return name if name in ("character", "word", "sentence", "line", "paragraph") else None


def _path(phrase: Phrase) -> str | None:
    is_path = phrase.quoted or re.fullmatch(r"([~/.]|[A-Za-z]:\\).*\S|\S+\.\w{2,4}", phrase.text)
    return phrase.text if is_path else None


def _code(phrase: Phrase) -> Phrase | None:
    """Words that make one run of letters with a digit or a sign, and so are no talk."""
    text = spoken.identifier(phrase.text)
    is_talk = phrase.words[0] in GRAMMAR or " " in text or text.isalpha() or text.endswith("times")
    return None if is_talk else phrase


def _verb(phrase: Phrase) -> Phrase | None:
    return phrase if phrase.tokens[0].at >= 0 and VERBS.intersection(words(phrase.said)) else None


@dataclass(frozen=True, slots=True)
class Slot:
    """With no reader it takes any words. Only free text is unbounded, so parsing is linear."""

    most_words: int
    read: Callable[[Phrase], object] | None = None


SLOTS = {
    **dict.fromkeys(("target", "place", "span", "a", "b"), Slot(16)),
    **dict.fromkeys(("name", "value", "old"), Slot(6)),
    "text": Slot(10**6),
    **dict.fromkeys(("word", "secret"), Slot(1)),
    "link": Slot(16, lambda said: said if "link" in said.words else None),
    "person": Slot(
        8, lambda said: said if said.text.istitle() or spoken.email(said.text) else None
    ),
    "mine": Slot(6, lambda said: said if said.words[0] == "my" and said[1:] else None),
    "noun": Slot(1, lambda said: None if said.said in GRAMMAR or times(said) else said),
    "code": Slot(24, _code),
    "facts": Slot(24, lambda said: said if said.words[0] in ("for", "with", "about") else None),
    "thing": Slot(6, lambda said: None if _verb(said[:1]) else said),
    "verb": Slot(1, _verb),
    "quote": Slot(1, lambda phrase: phrase if phrase.quoted else None),
    "number": Slot(6, number),
    "times": Slot(3, times),
    "ordinal": Slot(4, ordinal),
    "screens": Slot(4, screens),
    "seconds": Slot(7, seconds),
    "manner": Slot(4, lambda said: said if spelling.is_manner(said.text) else None),
    "spelt": Slot(2, lambda said: said if spelling.is_spelt(said.text) else None),
    "unit": Slot(1, unit),
    "keys": Slot(6, chord),
    "url": Slot(24, address),
    "site": Slot(24, _address_alone),
    "path": Slot(8, _path),
}
