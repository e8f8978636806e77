"""How alike two texts sound."""

import jellyfish
from rapidfuzz import fuzz

from cdpagent.core.transcript import plain_words

ALIKE, SAME = 58, 82  # of 100


def letters(text: str, gap: str = "") -> str:
    return gap.join(plain_words(text))


def sounds(text: str) -> str:
    """Metaphone keeps the consonants, and a first vowel, which is the least reliable sound."""
    key = jellyfish.metaphone(letters(text))
    return f"A{key[1:]}" if key[:1] in tuple("AEIOU") else key or letters(text)


def likeness(one: str, other: str) -> float:
    """From 0 to 100: half by their letters, and half by their sounds."""
    return sum(fuzz.ratio(key(one), key(other)) for key in (letters, sounds)) / 2
