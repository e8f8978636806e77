"""What may have been meant in place of a value. Pure."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process

from cdpagent.core.phonetics import ALIKE, SAME, letters, likeness
from cdpagent.core.view import Element, Text, View
from cdpagent.language.en.hands_free import KIN
from cdpagent.language.en.homophones import homophones, respellings
from cdpagent.language.spelling import WORD, cased_like, closest_run

_MOST = 5
_OTHER_DAYS = 6
_LONGEST_KNOWN = 3  # words
_MOST_KNOWN = 2000
_LAST_WORDS = 8
# What each source adds to a likeness, which runs to 100.
_OWN, _HOMOPHONE, _HEARD, _RESPELLED = 40, 30, 15, -15
_SHOWN_ALIKE = 70


class SoundAlike(NamedTuple):
    """`words` go in place of the text from `start` up to `end`."""

    start: int
    end: int
    words: str

    def applied_to(self, text: str) -> str:
        return text[: self.start] + self.words + text[self.end :]


def sound_alikes(
    text: str,
    view: View,
    own: Iterable[str] = (),
    transcripts: Sequence[str] = (),
    rivals: Mapping[str, Sequence[str]] = {},
) -> list[SoundAlike]:
    """The likeliest first.

    `own` are the user's words and details, `transcripts` the recogniser's other readings of the
    utterance, and `rivals` what else it had in mind for each word.
    """
    found = [
        *_among(text, own, _OWN, ALIKE),
        *_among(text, _shown(view), 0, _SHOWN_ALIKE),
        *_word_by_word(text, rivals),
    ]
    for other in transcripts:
        run = closest_run(other, text)
        if run.likeness >= ALIKE:
            words = cased_like(text, other[run.start : run.end])
            found.append((run.likeness + _HEARD, SoundAlike(0, len(text), words)))
    best: dict[str, SoundAlike] = {}
    for _, one in sorted(found, key=lambda pair: -pair[0]):
        best.setdefault(one.applied_to(text).casefold(), one)
    best.pop(text.casefold(), None)
    distinct: dict[str, SoundAlike] = {}  # the same word in two places would sound like one option
    for one in best.values():
        distinct.setdefault(one.words.casefold(), one)
    return list(distinct.values())[:_MOST]


def filled_up(found: Sequence[SoundAlike], word: str, lexicon: Sequence[str]) -> list[SoundAlike]:
    """For a word of prose, adds its kin, or else like words of the language."""
    if not word.isalpha():
        return list(found)
    plain = word.casefold()
    kin = next((one.split() for one in KIN if plain in one.casefold().split()), [])
    like = [one for one, _, _ in process.extract(plain, lexicon, scorer=fuzz.ratio, limit=60)]
    others = kin or [cased_like(word, one) for one in like if likeness(one, word) >= _SHOWN_ALIKE]
    others = sorted(others, key=lambda one: -likeness(one, word))
    found = [one for one in found if not _is_stub(one.words, word)][: 2 if kin else _MOST]
    known = {plain, *(one.words.casefold() for one in found)}
    more = [SoundAlike(0, len(word), one) for one in others if one.casefold() not in known]
    return [*found, *more[: _OTHER_DAYS if kin else _MOST - len(found)]]


def _is_stub(offered: str, word: str) -> bool:
    """A recogniser's rival for a word may be only the first piece of one."""
    return len(offered) < 4 and 2 * len(offered) <= len(word)


def has_namesake(text: str, view: View, own: Iterable[str]) -> bool:
    """Whether the page or the user has a name that sounds the same, but not this very one."""
    known = {letters(one) for one in (*own, *_shown(view)) if one.istitle()}
    same = (one for one in known if likeness(one, text) >= SAME)
    return letters(text) not in known and any(same)


def _among(
    text: str, known: Iterable[str], bonus: int, least: int
) -> Iterator[tuple[float, SoundAlike]]:
    offset = [0, *(one.start() for one in WORD.finditer(text))][-_LAST_WORDS:][0]
    for words in list(dict.fromkeys(known))[:_MOST_KNOWN]:
        run = closest_run(text[offset:], words)
        if run.likeness >= least:
            yield run.likeness + bonus, SoundAlike(offset + run.start, offset + run.end, words)


def _shown(view: View) -> Iterator[str]:
    for node in view.root.walk():
        texts = (node.text,) if isinstance(node, Text) else ()
        for text in node.options if isinstance(node, Element) else texts:
            if len(text.split()) <= _LONGEST_KNOWN:
                yield text.strip(" .,:*[]")


def _word_by_word(
    text: str, rivals: Mapping[str, Sequence[str]]
) -> Iterator[tuple[float, SoundAlike]]:
    for found in list(WORD.finditer(text))[-_LAST_WORDS:]:
        word = found[0]
        others = [(other, 100.0 + _HOMOPHONE) for other in homophones(word)]
        heard = ((other, likeness(word, other)) for other in rivals.get(word.casefold(), ()))
        others += [(other, alike + _HEARD) for other, alike in heard if alike >= ALIKE]
        if word.istitle():
            others += [(other, likeness(word, other) + _RESPELLED) for other in respellings(word)]
        for other, score in others:
            yield score, SoundAlike(*found.span(), cased_like(word, other.lower()))
