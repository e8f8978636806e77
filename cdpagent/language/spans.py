"""Finds the stretch of a text that some words name, and fits an edit in around it. Pure."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from cdpagent.language.en import editing, slots, spoken
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import sound, words
from cdpagent.language.phrase import Phrase
from cdpagent.language.template import fits, template

_CLINGS_TO_NEXT = re.compile(r"[\s(\[{“@/\\_$£€#~—-]")
_CLINGS_TO_LAST = re.compile(r"[\s,.;:!?)\]}”%°—]|[@/\\_-](?!\w)|'(s|t|d|m|ll|re|ve)?(?!\w)")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_BRACKETED = re.compile(r"\([^()\n]*\)")
_UNITS = {
    "character": re.compile(r".", re.DOTALL),
    "word": re.compile(r"[^\W_]+(?:(?:['’@_/-]|[.,:](?=\w))[^\W_]+)*"),
    "sentence": editing.SENTENCE,
    "line": re.compile(r"\S(?:.*\S)?"),
    "paragraph": re.compile(r"\S(?:.*\S)?(?:[^\S\n]*\n[^\S\n]*\S(?:.*\S)?)*"),
}
_KEYS: tuple[Callable[[str], str], ...] = (
    lambda word: re.sub("['’]", "", word.casefold()),
    lambda word: "".join(words(word)),
    lambda word: "".join(map(sound, words(word))),
)
_MOST_PLACES = 100


class Span(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Found:
    """Several `spans` are meant together.

    It is `bare` if the words were only the text itself, and so might name anything else.
    """

    spans: tuple[Span, ...]
    fit: Literal["exact", "loose", "guess"] = "exact"
    bare: bool = False


@dataclass(frozen=True, slots=True)
class Page:
    """A field's text. `recent` is what was last typed. In `rich` text a line is a paragraph."""

    text: str
    cursor: Span | None = None
    recent: str = ""
    rich: bool = False


def find(said: Phrase, page: Page) -> list[Found]:
    """The alternatives, in the order of the text. Words that stand in it as said come first."""
    if fits(editing.THAT, said):
        return _that(page)
    if fits(editing.ALL, said):
        return [Found((Span(0, len(page.text)),))]
    counted = _by_unit(said, page)
    if counted is not None:
        return counted
    literal = _literal(said, page.text)
    if literal and literal[0].fit == "exact":
        return literal
    return next(filter(None, _described(said, page)), literal)


def _ways(source: str, said: Phrase) -> Iterator[dict[str, Phrase]]:
    for end, spans in template(source).match(said):
        if end == len(said):
            yield {name: said[first:last] for name, first, last in spans}


def _that(page: Page) -> list[Found]:
    if page.cursor and page.cursor.start < page.cursor.end:
        return [Found((page.cursor,))]
    reach = page.cursor.end if page.cursor else len(page.text)
    at = page.text.rfind(page.recent, 0, reach + 1) if page.recent else -1
    return [Found((Span(at, at + len(page.recent)),), bare=True)] if at >= 0 else []


def _units(unit: Phrase, page: Page) -> list[Span]:
    name = slots.unit(unit) or ""
    is_line = name == "paragraph" and (page.rich or not re.search(r"\n\s*\n", page.text))
    return [Span(*one.span()) for one in _UNITS["line" if is_line else name].finditer(page.text)]


def _by_unit(said: Phrase, page: Page) -> list[Found] | None:
    """For "the last two words" or "this line". None for any other words."""
    for source in (editing.COUNTED, editing.NEXT, editing.PREVIOUS, editing.CURRENT):
        for parts in _ways(source, said):
            units, cursor = _units(parts["unit"], page), page.cursor
            count = slots.times(parts["times"]) or 1 if "times" in parts else 1
            if source == editing.COUNTED:
                place = slots.ordinal(parts["ordinal"]) if "ordinal" in parts else None
                place = place or int(slots.number(parts["number"]) or 0)
                first = place - 1 if place >= 0 else len(units) + place - count + 1
            elif cursor is None:
                return []
            elif source == editing.NEXT:
                first = sum(one.start < cursor.end for one in units)
            elif source == editing.PREVIOUS:
                first = sum(one.end <= cursor.start for one in units) - count
            else:
                first = sum(one.start <= cursor.start for one in units) - 1
            chosen = units[first : first + count] if first >= 0 else []
            return [Found((Span(chosen[0].start, chosen[-1].end),))] if chosen[count - 1 :] else []
    return None


def _described(said: Phrase, page: Page) -> Iterator[list[Found]]:
    text = page.text

    def stretched(name: Phrase, to: Callable[[Span], Span]) -> list[Found]:
        found = (Found((to(one.spans[0]),), one.fit) for one in find(name, page))
        return list(dict.fromkeys(found))

    for parts in _ways(editing.NAMED, said):
        yield [replace(one, bare=False) for one in _literal(parts["a"], text)]
    for parts in _ways(editing.NTH, said):
        places, place = find(parts["a"], page), slots.ordinal(parts["ordinal"]) or 0
        yield (
            places[place - 1 : place] if place > 0 else places[place:][:1] * (-place <= len(places))
        )
    for parts in _ways(editing.EVERY, said):
        places = _literal(parts["a"], text)
        yield [replace(one, spans=tuple(each.spans[0] for each in places)) for one in places[:1]]
    for parts in _ways(editing.HOLDING, said):
        yield _holding(parts["a"], _units(parts["unit"], page), text)
    yield from _by_punctuation(said, page)
    for parts in _ways(editing.ONWARDS, said):
        yield stretched(parts["a"], lambda one: Span(one.start, len(text)))
    for parts in _ways(editing.AFTER, said):
        yield stretched(parts["a"], lambda one: Span(one.end, len(text)))
    for parts in _ways(editing.BEFORE, said):
        yield stretched(parts["a"], lambda one: Span(0, one.start))
    for parts in _ways(editing.BETWEEN, said):
        yield _between(find(parts["a"], page), find(parts["b"], page))
    yield from _by_neighbour(said, page)
    for parts in _ways(editing.WITHIN, said):
        yield [
            replace(inner, spans=tuple(Span(at + a, at + b) for a, b in inner.spans), bare=False)
            for outer in find(parts["b"], page)
            for at, end in outer.spans[: not outer.bare]
            for inner in find(parts["a"], Page(text[at:end]))
        ]
    for parts in _ways(editing.WHAT_IT_IS, said):
        places = _literal(parts["b"], text)
        lines = _holding(
            parts["a"], [Span(*one.span()) for one in _UNITS["line"].finditer(text)], text
        )
        near = [one for one in places if any(_is_in(one, line.spans[0]) for line in lines)]
        yield near or [replace(one, fit="guess") for one in places]


def _by_punctuation(said: Phrase, page: Page) -> Iterator[list[Found]]:
    """What stands in brackets, or the rest of a line. A sentence keeps its full stop."""
    if fits(editing.BRACKETED, said):
        yield [Found((Span(*one.span()),)) for one in _BRACKETED.finditer(page.text)]
    for parts in _ways(editing.REST, said):
        cursor = [Found((page.cursor,))] if page.cursor else []
        kept = ".!?" * (slots.unit(parts["unit"]) == "sentence")
        yield [
            Found((Span(start, start + len(rest)),), mark.fit)
            for mark in (find(parts["a"], page) if "a" in parts else cursor)
            for unit in _units(parts["unit"], page)
            if unit.start <= (start := mark.spans[0].end)
            if (rest := page.text[start : unit.end].rstrip(kept))
        ]


def _by_neighbour(said: Phrase, page: Page) -> Iterator[list[Found]]:
    for source, is_after in ((editing.FOLLOWING, True), (editing.PRECEDING, False)):
        for parts in _ways(source, said):
            yield _next_to(find(parts["a"], page), find(parts["b"], page), page.text, is_after)


def _next_to(sought: list[Found], marks: list[Found], text: str, is_after: bool) -> list[Found]:
    """Those with no word between them and a mark: "the comma after Tom"."""

    def touches(one: Span, mark: Span) -> bool:
        first, second = (mark, one) if is_after else (one, mark)
        return first.end <= second.start and not _WORD.search(text, first.end, second.start)

    return [
        replace(one, bare=False)
        for one in sought
        if any(touches(one.spans[0], mark.spans[0]) for mark in marks)
    ]


def _is_in(found: Found, outer: Span) -> bool:
    return outer.start <= found.spans[0].start and found.spans[0].end <= outer.end


def _holding(said: Phrase, units: list[Span], text: str) -> list[Found]:
    """The units that have these words in a row or, failing that, in any order."""
    places = _literal(said, text)
    found = [Found((unit,), one.fit) for one in places for unit in units if _is_in(one, unit)]
    wanted = set(words(said.text)) - vocabulary.GRAMMAR
    return list(dict.fromkeys(found)) or [
        Found((unit,), "loose")
        for unit in units
        if wanted and wanted.issubset(words(text[unit.start : unit.end]))
    ]


def _between(firsts: list[Found], lasts: list[Found]) -> list[Found]:
    found = []
    for first in firsts:
        start, end = first.spans[0]
        if last := next((one for one in lasts if one.spans[0].start >= end), None):
            fit = first.fit if last.fit == "exact" else last.fit
            found.append(Found((Span(start, last.spans[0].end),), fit))
    return found


def _literal(said: Phrase, text: str) -> list[Found]:
    """Where these very words stand: as written, or else in another form, or by their sound."""
    plain = said[1:] if said[1:] and said.words[0] in vocabulary.ARTICLES else said
    mark = said.text if said.quoted else spoken.dictation(plain.text).strip()
    if mark and (said.quoted or not _WORD.search(mark)):
        exact = [Span(*one.span()) for one in re.finditer(re.escape(mark), text)]
        if whole := [one for one in exact if _stands_alone(text, one)] or exact:
            return [Found((one,), bare=not said.quoted) for one in whole[:_MOST_PLACES]]
    forms = [
        form
        for one in (said, plain)
        for form in (one.text, spoken.joined(spoken.numerals(one.text.casefold())))
    ]
    for level, key in enumerate(_KEYS):
        for form in dict.fromkeys(forms):
            if places := _runs(text, "".join(map(key, _WORD.findall(form))), level):
                return [Found((one,), "loose" if level else "exact", True) for one in places]
    return []


def _stands_alone(text: str, span: Span) -> bool:
    return not (text[span.start - 1 : span.start] + text[span.end : span.end + 1]).strip(" .,\n")


@lru_cache(maxsize=6)
def _keyed(text: str, level: int) -> list[tuple[str, Span]]:
    return [(_KEYS[level](one[0]), Span(*one.span())) for one in _WORD.finditer(text)]


def _runs(text: str, wanted: str, level: int) -> list[Span]:
    """Runs of whole words that spell this, however they are divided: "e-mail" is "email"."""
    keyed, found = _keyed(text, level), []
    for first in range(len(keyed)) if wanted else ():
        at, length = first, 0
        while at < len(keyed) and length < len(wanted) and wanted.startswith(keyed[at][0], length):
            at, length = at + 1, length + len(keyed[at][0])
        if length == len(wanted):
            found.append(Span(keyed[first][1].start, keyed[at - 1][1].end))
    return found[:_MOST_PLACES]


def with_its_gap(text: str, span: Span) -> Span:
    """What goes with a stretch when it is deleted, so that one gap is left and not two."""
    if re.search(r"(\A|\n|[.!?] )\Z", text[: span.start][-3:]) and text[span.end - 1].isalnum():
        # Nobody says the full stop of a sentence that they name by its words.
        span = Span(span.start, span.end + bool(re.match(r"[.!?](\s|\Z)", text[span.end :])))
    before, after = text[: span.start], text[span.end :]
    starts_line = not before.rpartition("\n")[2].strip()
    if starts_line and not after.partition("\n")[0].strip():
        gaps = len(before) - len(before.rstrip()), len(after) - len(after.lstrip())
        # Of the two gaps around a line, the wider one parts paragraphs, and stays.
        if after.strip() and (not before.strip() or gaps[1] <= gaps[0]):
            return Span(span.start, span.end + gaps[1])
        return Span(span.start - gaps[0], span.end)
    if starts_line:
        return Span(span.start, len(text) - len(after.lstrip(" ")))
    is_followed = _WORD.match(after) is not None
    return span if is_followed else Span(len(before.rstrip(" ")), span.end)


def fitted(before: str, text: str, after: str = "") -> str:
    """New words with the spaces and the capital that their place calls for."""
    if not text:
        return text
    if re.search(r"[.!?]\s*$|\n$", before[-80:]):
        text = text[:1].upper() + text[1:]
    return " " * _are_parted(before, text) + text + " " * _are_parted(before + text, after)


def _are_parted(left: str, right: str) -> bool:
    """Whether a space must be put between them. A straight quote opens or closes in turn."""
    is_quoted = left.rpartition("\n")[2].count('"') % 2
    is_inside_quote = is_quoted and (left.endswith('"') or right.startswith('"'))
    clings = _CLINGS_TO_NEXT.match(left[-1:]) or _CLINGS_TO_LAST.match(right)
    return bool(left and right and not (clings or is_inside_quote))
