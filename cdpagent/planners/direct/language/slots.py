"""The kinds of words that a typed slot takes."""

import re
from collections.abc import Callable
from urllib.parse import urlsplit

from cdpagent.language.en import spoken
from cdpagent.planners.direct.language.keys import chord
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.vocabulary import CONTROL_VERBS

_HEARD_FOR_NUMBERS = {"won": 1, "to": 2, "too": 2, "tree": 3, "for": 4, "fore": 4, "ate": 8}
_TIMES = {"once": 1, "twice": 2, "thrice": 3, "a couple of": 2, "a couple": 2}
_FAVOURS = ("me a", "me an", "me some", "us a")  # "order me a taxi" names no control
_HOST = re.compile(r"localhost|(\d{1,3}\.){3}\d{1,3}|[\da-f:]*::[\da-f:]*|([\w-]+\.)+[^\W\d_]{2,}")
_FILE_TYPES = re.compile(r"\.(pdf|txt|docx?|xlsx?|pptx?|csv|png|jpe?g|gif|html?|js|json|mp[34])$")
_DURATION = re.compile(r"^\d+[:.]\d\d|\S ?(hour|min(ute)?|sec(ond)?)s?( \w+)?$")


def number(phrase: Phrase) -> float | None:
    if len(phrase) > 8:
        return None
    written = spoken.number(phrase.text.removeprefix("#"))
    return None if written is None else float(written)


def count(phrase: Phrase | None) -> int:
    """How many "twice" or "three times" is. Nothing said is once."""
    if phrase is None:
        return 1
    return _TIMES.get(phrase.said) or max(1, round(number(phrase[:-1]) or number(phrase) or 1))


def label_number(phrase: Phrase) -> int | None:
    """The number of a label on the page, which a recogniser may write as "to" or "for"."""
    value = _HEARD_FOR_NUMBERS.get(phrase.said) or number(phrase)
    return int(value) if value is not None and value == int(value) else None


def ordinal(phrase: Phrase) -> int | None:
    """1 for "first", and -1 for "last"."""
    said = phrase.said
    if said in ("last", "final", "very last"):
        return -1
    if said in ("penultimate", "next to last", "last but one"):
        return -2
    if from_end := re.fullmatch(r"(\w+?)(?: ?(?:to|from) ?(?:the )?| )(?:last|end|bottom)", said):
        place = spoken.ordinal(from_end[1])
        return -place if place else None
    if not re.search(r"(st|nd|rd|th)$", said):
        return None
    return spoken.ordinal(phrase.text.removeprefix("very "))


def address(phrase: Phrase) -> str | None:
    """The whole web address that these words are. The executor refuses any but http and https."""
    text = phrase.text
    if re.match(r"[a-z][a-z+.-]*://\S|(about|javascript|data|mailto|view-source):\S", text, re.I):
        return text
    if " " in text:
        text = spoken.web_address(text) or ""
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


def _is_several(phrase: Phrase) -> bool:
    bare = phrase.without_first(("the",))
    counted = bare.first in ("first", "top", "last", "bottom") and (number(bare[1:2]) or 0) > 1
    return counted or len(phrase.listed()) > 1 or phrase.first in ("all", "both", "every", "each")


TESTS: dict[str, Callable[[Phrase], bool]] = {
    "number": lambda phrase: number(phrase) is not None,
    "label": lambda phrase: label_number(phrase) is not None,
    "ordinal": lambda phrase: ordinal(phrase) is not None,
    "address": lambda phrase: address(phrase) is not None,
    "keys": lambda phrase: chord(phrase) is not None,
    "quoted": lambda phrase: phrase.quoted,
    "duration": lambda phrase: _DURATION.search(phrase.said) is not None,
    "several": _is_several,
    "path": lambda phrase: re.search(r"\S\s*[>→›»]\s*\S", phrase.text) is not None,
    "unmeasured": lambda phrase: len(phrase) == 1 and not re.match("rat|review|pric", phrase.said),
    "bare_path": lambda phrase: phrase[1:2].text in tuple(">→›»") and len(phrase) > 2,
    "introducing": lambda phrase: phrase.mark == ":",
    "plural": lambda phrase: (
        phrase.last.endswith("s") and len(phrase) > 1 and phrase.first not in ("the", "my")
    ),
    "possessive": lambda phrase: re.fullmatch(r"(\w+ )?\w+['’]s", phrase.text) is not None,
    "word": lambda phrase: len(phrase) == 1,
    "money": lambda phrase: number(Phrase.of(phrase.text.strip("$€£¥₹"))) is not None,
    "control_verb": lambda phrase: phrase.said in CONTROL_VERBS,
    "deed": lambda phrase: phrase.first in CONTROL_VERBS and phrase[1:3].said not in _FAVOURS,
}
