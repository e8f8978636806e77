"""The risk words of other languages, found in lower-case words that single spaces part."""

import functools
import re
import tomllib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection
from importlib import resources
from typing import NamedTuple

# Thai, Hangul, kana and Han: words run together, or take their endings without a space.
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]")
# Marks that writers often leave out: the dot of İ, Greek and Russian accents, vowel points, nukta.
_OPTIONAL = re.compile(
    r"(?<=i)\u0307|(?<=[\u03b1-\u03c9\u0435])[\u0301\u0308]+"
    r"|[\u00ad\u05b0-\u05bc\u0640\u064b-\u0655\u093c]"
)
# Letters that stand for one another: dotless i, the two Romanian cedillas, and the two nasal signs.
_ALIKE = str.maketrans("\u0131\u0326\u0901", "i\u0327\u0902")
_KEY = 3  # characters by which phrases are looked up


class Found(NamedTuple):
    language: str
    kind: str
    start: int
    end: int


class _Phrase(NamedTuple):
    language: str
    kind: str
    letters: str
    open_start: bool
    open_end: bool


def fold(text: str) -> str:
    """In lower case, and in one of the spellings that a reader takes to be the same."""
    if text.isascii():
        return text.lower()
    apart = _OPTIONAL.sub("", unicodedata.normalize("NFD", text.casefold()))
    return unicodedata.normalize("NFC", apart.translate(_ALIKE))


def find(text: str, *kinds: str, among: Collection[str] | None = None) -> list[Found]:
    """The phrases of these kinds, in these languages or else in any, from left to right."""
    return [
        one for one in _scan(text) if one.kind in kinds and (among is None or one.language in among)
    ]


def opens(text: str, *kinds: str, among: Collection[str] | None = None) -> bool:
    return any(one.start == 0 for one in find(text, *kinds, among=among))


def is_all(text: str, *kinds: str, among: Collection[str] | None = None) -> bool:
    return any(one.end - one.start == len(text) for one in find(text, *kinds, among=among))


def language_of(tag: str) -> str | None:
    """The table for a tag such as "pt-br", if there is one."""
    code = re.split("[-_]", tag.lower())[0]
    named = (name for name, kinds in tables().items() if code in (name, *_listed(kinds, "codes")))
    return next(named, None)


def likeliest(text: str) -> frozenset[str]:
    """The languages whose words cover most of a text. Several, where they cover it equally."""
    covered = {(one.language, at) for one in _scan(text) for at in range(one.start, one.end)}
    counts = Counter(language for language, _ in covered)
    most = max(counts.values(), default=0)
    return frozenset(language for language, count in counts.items() if count == most)


@functools.cache
def tables() -> dict[str, dict[str, str]]:
    text = (resources.files("cdpagent.language") / "foreign_risk.toml").read_text(encoding="utf-8")
    return tomllib.loads(text)


@functools.lru_cache(maxsize=256)
def _scan(text: str) -> tuple[Found, ...]:
    index, found = _index(), []
    for at in range(len(text)):
        begins = at == 0 or text[at - 1] in " '"
        for key in {text[at : at + length] for length in range(1, _KEY + 1)}:
            for phrase in index.get((key, True), []) * begins + index.get((key, False), []):
                if not text.startswith(phrase.letters, at):
                    continue
                end = at + len(phrase.letters)
                if phrase.open_end and not _UNSPACED.search(phrase.letters):
                    end = space if (space := text.find(" ", end)) >= 0 else len(text)
                if phrase.open_end or text[end : end + 1] in ("", " "):
                    found.append(Found(phrase.language, phrase.kind, at, end))
    return tuple(sorted(found, key=lambda one: (one.start, -one.end, one.language, one.kind)))


@functools.cache
def _index() -> dict[tuple[str, bool], list[_Phrase]]:
    """By a phrase's first characters, and by whether it must begin a word."""
    index = defaultdict(list)
    for language, kinds in tables().items():
        for kind in kinds.keys() - {"codes"}:
            for written in _listed(kinds, kind):
                unspaced, letters = bool(_UNSPACED.search(written)), written.strip("*")
                start, end = (unspaced or written[at] == "*" for at in (0, -1))
                index[letters[:_KEY], not start].append(
                    _Phrase(language, kind, letters, start, end)
                )
    return dict(index)


def _listed(kinds: dict[str, str], kind: str) -> list[str]:
    return [one.strip() for one in fold(kinds.get(kind, "")).split(",") if one.strip()]
