"""Finds the expected phrases that sound like part of a transcript."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import jellyfish
import numpy as np
from rapidfuzz import fuzz, process

from cdpagent.core.transcript import Word, plain_words

_ALIKE, _SAME = 58, 85  # of 100
_LONGEST_RUN = 4


@dataclass(frozen=True, slots=True)
class SoundAlike:
    """`phrase` may be what was said in place of the words from `start` up to `end`."""

    start: int
    end: int
    phrase: str

    def apply(self, words: Sequence[Word], confidence: float) -> tuple[Word, ...]:
        last = words[self.end - 1].text
        text = self.phrase + last[len(last.rstrip(".,?!")) :]
        if self.start == 0:
            text = text[:1].upper() + text[1:]
        new = (Word(word, confidence) for word in text.split())
        return (*words[: self.start], *new, *words[self.end :])


def sound_alikes(
    words: Sequence[Word], phrases: Sequence[str], *, below: float, most: int
) -> list[SoundAlike]:
    """The closest first. Figures are left alone.

    So are words with a confidence not `below` this, unless the phrase sounds the same: a
    recogniser can be sure of "leads", and the speaker mean Leeds.
    """
    text = f" {_letters(' '.join(word.text for word in words), ' ')} "
    absent = [
        phrase
        for phrase in phrases
        if f" {_letters(phrase, ' ')} " not in text and not _has_figure(phrase)
    ]
    runs = list(_runs(words))
    if not (runs and absent):
        return []
    said = [" ".join(word.text for word in words[start:end]) for start, end in runs]
    likeness = np.mean(
        [
            process.cdist(list(map(key, said)), list(map(key, absent)), scorer=fuzz.ratio)
            for key in (_letters, _sounds)
        ],
        axis=0,
    )
    sure = [all(word.confidence >= below for word in words[start:end]) for start, end in runs]
    likeness[np.array(sure)[:, np.newaxis] & (likeness < _SAME)] = 0
    best_run, best = likeness.argmax(axis=0), likeness.max(axis=0)
    order = np.argsort(-best, kind="stable")[:most]
    found = ((runs[int(best_run[at])], absent[at]) for at in order if best[at] >= _ALIKE)
    return [SoundAlike(start, end, phrase) for (start, end), phrase in found]


def _runs(words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + _LONGEST_RUN) + 1):
            if not any(_has_figure(word.text) for word in words[start:end]):
                yield start, end


def _has_figure(text: str) -> bool:
    return any(map(str.isdigit, text))


def _letters(text: str, gap: str = "") -> str:
    return gap.join(plain_words(text))


def _sounds(text: str) -> str:
    """Metaphone keeps the consonants, and a first vowel, which is the least reliable sound."""
    key = jellyfish.metaphone(_letters(text))
    return f"A{key[1:]}" if key[:1] in tuple("AEIOU") else key or _letters(text)
