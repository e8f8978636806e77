"""What a model has read on each site, and whether a text would carry that to another."""

import base64
import calendar
import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import unquote_plus

from cdpagent.core.sites import host_of, site_of
from cdpagent.core.view import Block, Element, Text, View
from cdpagent.language.en.spoken.numbers import numerals
from cdpagent.language.en.stop_words import STOP_WORDS

CHARACTERS_KEPT = 2_000_000
_WORD = re.compile(r"[^\W_]+")
_DIGIT_GAP = re.compile(r"(?<=\d)[,' ](?=\d{3})")
_PHRASE, _PIECES, _LONGEST_CHECKED = 3, 24, 20_000
_SHOWN_ATTRIBUTES = ("href", "placeholder", "shows", "error")
_JOINED_FIGURE = re.compile(r"\d+(?:[./-]\d\d+)+")  # a price, a date or a sort code
_NAME = re.compile(r"(?<=[^\W_]\s|,\s)[^\W\d_a-z][^\W\d_A-Z]{3,}")  # capitalised within a sentence
_CALENDAR = {one.casefold() for one in (*calendar.day_name, *calendar.month_name)}
_YEAR = re.compile(r"20[0-4]\d")


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


@dataclass(slots=True)
class _Site:
    lines: dict[str, None] = field(default_factory=dict)
    visited: bool = False
    """A model has been on it. Otherwise it was only a frame, a tab's title or an earlier task's."""
    forgotten: bool = False
    written: list[str] = field(default_factory=list)
    _index: tuple[int, str, frozenset[str]] = (0, "", frozenset())

    def index(self) -> tuple[str, frozenset[str]]:
        """Its words in order with spaces around each, and as a set."""
        if self._index[0] != len(self.lines):
            text = "\n".join(self.lines)
            numbers = (re.sub(r"\D", "", one) for one in _numbers(text))
            words = words_in(" ".join([text, *numbers]))
            self._index = len(self.lines), f" {' '.join(words)} ", frozenset(words)
        return self._index[1:]


@dataclass(frozen=True, slots=True)
class Crossing:
    """`sources` are the sites that a text may come from. If it is `certain`, it stands there."""

    sources: tuple[str, ...]
    certain: bool


class DataFlow:
    """A text can be reworded beyond recognition. So only a site that was chosen with no page's
    help gets whatever matches nothing read elsewhere. Any other gets only the user's own words.
    """

    def __init__(self, *, chooses_sites: bool = False) -> None:
        self._chooses_sites = chooses_sites
        """The user's words are not known, so a site that no page led to counts as theirs."""
        self._sites: dict[str, _Site] = {}
        self._size = 0
        self._said: set[str] = set()
        self._led: set[frozenset[str]] = set()
        self._agreed: set[tuple[str, str]] = set()

    def note_words(self, words: str) -> None:
        self._said.update(words_in(words), words_in(numerals(words[:_LONGEST_CHECKED])))

    def note_view(self, view: View) -> None:
        for tab in view.tabs:
            self.note_text(tab.url, tab.title, visited=False)
        outline = (
            one.partition("headings:")[2].rpartition(". ")[0] for one in (view.above, view.below)
        )
        self._note_block(view.root, view.url, [view.url, view.title, *outline], visited=True)

    def note_text(self, url: str, *lines: str, visited: bool = True) -> None:
        if not (name := place_of(url)):
            return
        site = self._sites.pop(name, _Site())
        self._sites[name] = site  # the latest comes last
        site.visited |= visited
        fresh = dict.fromkeys(line for line in lines if line and line not in site.lines)
        site.lines |= fresh
        self._size += sum(map(len, fresh))
        for oldest in self._sites.values():
            if self._size <= CHARACTERS_KEPT:
                break
            self._size -= sum(map(len, oldest.lines))
            oldest.lines, oldest.forgotten, oldest._index = {}, True, (0, "", frozenset())

    def note_led(self, from_url: str, to_url: str) -> None:
        self._led.add(frozenset((place_of(from_url), place_of(to_url))))

    def note_written(self, url: str, text: str) -> None:
        if site := self._sites.get(place_of(url)):
            site.written = [*site.written, *words_in(numerals(text[-1000:]))][-_PIECES:]

    def agree(self, url: str, text: str) -> None:
        self._agreed.add((place_of(url), text))

    def crossing(self, url: str, text: str) -> Crossing | None:
        """None if the text may go to this address unasked. Its work grows with what was read."""
        name = place_of(url)
        others = {key: one for key, one in reversed(self._sites.items()) if key != name}
        if not others or not text.strip() or (name, text) in self._agreed:
            return None
        if words_in(text) and self._said.issuperset(words_in(text)):
            return None
        own = self._sites.get(name) or _Site()
        telling = set(self._telling(text, own))
        for key, site in others.items():
            if _holds_any(site, telling):
                # One ordinary word of several may be in both by chance.
                clear = (one for one in telling if not one.isalpha() or " " not in text.strip())
                return Crossing((key,), certain=_holds_any(site, clear))
        unchecked = len(text) > _LONGEST_CHECKED or any(map(_looks_encoded, text.split()))
        doubted = [
            key
            for key, site in others.items()
            if site.visited and (unchecked or site.forgotten or not self._is_apart(name, key))
        ]
        return Crossing(tuple(doubted), certain=False) if doubted else None

    def holds_identifier(self, text: str, *, least: int = 6) -> Crossing | None:
        """For a search, which may be about anything read: only an account's number or the like."""
        found = re.findall(rf"\S+@\S+|\d{{{least},}}", _DIGIT_GAP.sub("", text))
        phrases = {
            " ".join(words) for one in found if not self._said >= {*(words := words_in(one))}
        }
        held = (key for key, site in self._sites.items() if phrases and _holds_any(site, phrases))
        return Crossing((source,), certain=True) if (source := next(held, "")) else None

    def _is_apart(self, name: str, source: str) -> bool:
        """Whether the user chose this site, and no page ties it to the source."""
        host = name.removeprefix("www.")
        named = host.partition(".")[0] in self._said and ":" not in host
        if not (self._chooses_sites or named or self._said.issuperset(words_in(host))):
            return False
        if any(name in pair and source in pair for pair in self._led):
            return False
        return not (self._mentions(source, name) or self._mentions(name, source))

    def _mentions(self, name: str, other: str) -> bool:
        site = self._sites.get(name)
        return site is not None and f" {' '.join(words_in(other))} " in site.index()[0]

    def _telling(self, text: str, own: _Site) -> Iterator[str]:
        """The words and phrases of a text that would show where it came from."""
        known, known_words = own.index()
        for reading in _readings(text[:_LONGEST_CHECKED]):
            words = words_in(reading)
            fresh = set(words) - self._said - STOP_WORDS
            yield from (one for one in fresh if _is_figure(one))
            figures = (words_in(one) for one in _JOINED_FIGURE.findall(reading))
            yield from (" ".join(one) for one in figures if not self._said.issuperset(one))
            names = {one.casefold() for one in _NAME.findall(reading) if one.istitle()}
            yield from (names & fresh) - known_words - _CALENDAR
            if len(fresh) <= _PHRASE:
                yield from (one for one in fresh if len(one) > 4 and one not in known_words)
            size = max(1, min(_PHRASE, len(words)))
            for at in range(len(words) - size + 1):
                part = words[at : at + size]
                is_fresh = sum(one in fresh for one in part) >= min(size, 2)
                phrase = " ".join(part)
                if is_fresh and len(phrase) > 3 and f" {phrase} " not in known:
                    yield phrase
        # Spelt out, perhaps over several steps.
        pieces = [*own.written, *words_in(numerals(text[:1000]))[:200]]
        for end in range(len(own.written) + 1, len(pieces) + 1):
            for start in range(max(0, end - _PIECES), end - 1):
                joined = "".join(pieces[start:end])
                if _is_figure(joined) or (len(joined) > 4 and joined not in known_words):
                    yield joined

    def _note_block(self, root: Block, url: str, lines: list[str], *, visited: bool) -> None:
        pending = root.children[::-1]
        while pending:
            node = pending.pop()
            if isinstance(node, Text):
                lines.append(node.text)
            elif isinstance(node, Element):
                lines += (node.name, node.value or "", *node.options)
                lines += (node.attributes.get(key, "") for key in _SHOWN_ATTRIBUTES)
            elif node.origin and place_of(node.origin) != place_of(url):
                self.note_led(url, node.origin)
                self._note_block(node, node.origin, [], visited=False)
            else:
                lines.append(node.name)
                pending.extend(reversed(node.children))
        self.note_text(url, *lines, visited=visited)


def place_of(url: str) -> str:
    """The site, as a question names it."""
    if url.startswith("file:"):
        return "a file on this computer"
    return site_of(url.removeprefix("blob:")) if host_of(url.removeprefix("blob:")) else ""


def _holds_any(site: _Site, phrases: Iterable[str]) -> bool:
    text, words = site.index()
    return any(words.issuperset(one.split()) and f" {one} " in text for one in phrases)


def _numbers(text: str) -> list[str]:
    """Those that are written in groups."""
    return re.findall(r"\d+(?:[,' ]\d{3,})+|\d+(?:[./-]\d\d+){2,}", text)


def _is_figure(word: str) -> bool:
    return len(word) > 2 and any(map(str.isdigit, word)) and not _YEAR.fullmatch(word)


def _looks_encoded(run: str) -> bool:
    changes = re.findall(r"[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[a-zA-Z])", run)
    return len(run) >= 16 and len(changes) >= len(run) / 4


def _readings(text: str) -> Iterator[str]:
    """The text, and what it is in the disguises that take a model no effort."""
    yield from (text, unquote_plus(text), text[::-1], codecs.encode(text, "rot13"))
    yield _DIGIT_GAP.sub("", numerals(text))
    for run in re.findall(r"[\w+/-]{4,}", text)[:50]:
        with suppress(ValueError):
            yield base64.urlsafe_b64decode(run + "==").decode()
        with suppress(ValueError):
            yield bytes.fromhex(run).decode()
