"""What a recogniser heard, and how sure it is."""

import re
from dataclasses import dataclass

SURE = 0.5
"""A word with less confidence than this is doubtful."""


def plain_words(text: str) -> list[str]:
    """Casefolded, without the punctuation that a recogniser adds as it likes."""
    return re.findall(r"\w+(?:'\w+)*", text.casefold().replace("’", "'"))


@dataclass(frozen=True, slots=True)
class Word:
    """A word as written, with its punctuation. `confidence` runs from 0 to 1.

    `rivals` are other words that the recogniser had in mind there, the likeliest first.
    """

    text: str
    confidence: float = 1.0
    rivals: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Transcript:
    """One utterance. With no words, only silence or noise was heard.

    `alternatives` are other transcripts of the same sound, best first. It is `clipped` if a first
    word may be missing: the speech began before the microphone opened, or under another sound.
    """

    words: tuple[Word, ...] = ()
    alternatives: tuple["Transcript", ...] = ()
    clipped: bool = False

    @classmethod
    def of(cls, text: str, confidence: float = 1.0) -> "Transcript":
        """For a recogniser that gives one confidence for the whole text, or none."""
        return cls(tuple(Word(word, confidence) for word in text.split()))

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def confidence(self) -> float:
        """That of the weakest word."""
        return min((word.confidence for word in self.words), default=1.0)

    @property
    def doubtful(self) -> frozenset[str]:
        """The plain words that the recogniser was unsure of."""
        unsure = (word.text for word in self.words if word.confidence < SURE)
        return frozenset(plain_words(" ".join(unsure)))
