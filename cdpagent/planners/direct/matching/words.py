"""Brings what was said and what a page shows to one form."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz.distance import OSA
from Stemmer import Stemmer

from cdpagent.planners.direct.matching.lexicon import SYMBOLS
from cdpagent.planners.direct.matching.thesaurus import HOMOPHONES, SYNONYMS

Words = tuple[str, ...]

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
_TENS = "thirty forty fifty sixty seventy eighty ninety"
_DIGITS = {
    **{word: str(value) for value, word in enumerate(_SMALL.split())},
    **{word: str(30 + 10 * index) for index, word in enumerate(_TENS.split())},
}
_WORD = re.compile(r"[^\W_]+(?:(?<=[a-z])[+#]+(?!\w))?")
_APOSTROPHE = re.compile(r"['’]s\b|['’]")
_ARTICLES = frozenset(("the", "a", "an", "my", "your", "our", "me"))
_SAME_SOUND = {word: group[0] for group in HOMOPHONES for word in group}
_RESPELLINGS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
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
_VOICELESS = str.maketrans("dbgvm", "tpkfn")
_REMEMBERED = 10_000  # a large page's worth. The daemon sees new pages for weeks.
_PREFIXES = re.compile(r"^(un|dis|de|non|in|im|ex|en|re|up|down|pre|a)")


@lru_cache(maxsize=_REMEMBERED)
def words(text: str) -> Words:
    """Lower case, singular, unaccented, with numbers as digits. A lone symbol becomes its name."""
    text = text.casefold()
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text.replace("…", "⋯"))
        text = "".join(char for char in decomposed if not unicodedata.combining(char))
    plain = _APOSTROPHE.sub("", text).replace("&", " and ").replace("%", " percent ")
    plain = re.sub(r"\bc (plus plus|sharp)\b", lambda m: "c#" if m[1] == "sharp" else "c++", plain)
    found: list[str] = []
    after_tens = after_number = False
    for word in _WORD.findall(plain):
        digits = _DIGITS.get(word, "")
        if after_tens and len(digits) == 1:
            found[-1] = found[-1][:-1] + digits
        elif len(digits) == 2 and found[-1:] in (["19"], ["20"]) and after_number:
            found[-1] += digits  # a year: "twenty twenty six"
        else:
            found.append(digits or _singular(word))
        after_number, after_tens = bool(digits), bool(digits) and word.endswith("ty")
    if not found and (symbol := SYMBOLS.get(text.strip(" \ufe0f"))):
        return (_singular(symbol),)
    return tuple(found)


def identifier_words(text: str) -> Words:
    """The words of "billingZip" or "first_name"."""
    return words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))


@lru_cache(maxsize=_REMEMBERED)  # so that the remembered texts share their words
def _singular(word: str) -> str:
    if len(word) < 4 or word[-1] not in "se" or word.endswith(("ss", "us", "is", "news")):
        return word
    if word.endswith(("ies", "ie")) and len(word) > 4:
        return word.removesuffix("s")[:-2] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word.removesuffix("s")


def essential(said: Words) -> Words:
    """Without articles, unless they are all there is or may be a letter, as in "Plan A"."""
    if all(len(word) == 1 for word in said):
        return said  # spelt out: "F A Q"
    kept = [word for word in said[:-1] if word not in _ARTICLES]
    return (*kept, *said[-1:])


def key(said: Words) -> str:
    """The same for "Log in" and "login", but not for "1 2" and "12"."""
    kept = essential(said)
    if (joined := "".join(kept)).isalpha():
        return joined
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(kept))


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


def is_slip(said: str, shown: str, *, in_company: bool) -> bool:
    """Whether one word is surely the other, misheard or mistyped.

    Short words differ by a letter all the time, so they count only `in_company` of words that
    match: "add to card".
    """
    if said == shown or sound(said) == sound(shown):
        return True
    if not (said.isalpha() and shown.isalpha()) or OSA.distance(said, shown, score_cutoff=1) > 1:
        return False
    if _PREFIXES.sub("", said) == _PREFIXES.sub("", shown):
        return False
    if in_company and len(said) > 3 and said.translate(_VOICELESS) == shown.translate(_VOICELESS):
        return True
    return max(len(said), len(shown)) > 6 and said[0] == shown[0] and said[-1] == shown[-1]


def _synonym_table() -> dict[str, list[Words]]:
    table: dict[str, list[Words]] = {}
    for group in SYNONYMS:
        for member in group:
            others = (words(other) for other in group if other != member)
            table.setdefault(key(words(member)), []).extend(others)
    return table


_SYNONYMS = _synonym_table()


def rewordings(said: Words) -> list[Words]:
    """The same words with one stretch of them put another way."""
    return [
        (*said[:start], *other, *said[end:])
        for start in range(len(said))
        for end in range(start + 1, min(start + 4, len(said)) + 1)
        if said[start] not in _ARTICLES
        for other in _SYNONYMS.get(key(said[start:end]), ())
    ]
