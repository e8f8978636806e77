"""Finds the expected phrases that sound like part of a transcript."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz, process

from cdpagent.core.phonetics import ALIKE, SAME, letters, sounds
from cdpagent.core.transcript import Word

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
    text = f" {letters(' '.join(word.text for word in words), ' ')} "
    absent = [
        phrase
        for phrase in phrases
        if f" {letters(phrase, ' ')} " not in text and not _has_figure(phrase)
    ]
    runs = list(_runs(words))
    if not (runs and absent):
        return []
    said = [" ".join(word.text for word in words[start:end]) for start, end in runs]
    likeness = np.mean(
        [
            process.cdist(list(map(key, said)), list(map(key, absent)), scorer=fuzz.ratio)
            for key in (letters, sounds)
        ],
        axis=0,
    )
    sure = [all(word.confidence >= below for word in words[start:end]) for start, end in runs]
    likeness[np.array(sure)[:, np.newaxis] & (likeness < SAME)] = 0
    best_run, best = likeness.argmax(axis=0), likeness.max(axis=0)
    order = np.argsort(-best, kind="stable")[:most]
    found = ((runs[int(best_run[at])], absent[at]) for at in order if best[at] >= ALIKE)
    return [SoundAlike(start, end, phrase) for (start, end), phrase in found]


def _runs(words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + _LONGEST_RUN) + 1):
            if not any(_has_figure(word.text) for word in words[start:end]):
                yield start, end


def _has_figure(text: str) -> bool:
    return any(map(str.isdigit, text))
