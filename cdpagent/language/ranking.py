"""Ranking passages of text by the words that they share with a query."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from Stemmer import Stemmer

from cdpagent.language.en.stop_words import STOP_WORDS

_WORD = re.compile(r"[^\W_]+")


def rank(query: str, passages: Sequence[str]) -> list[float]:
    """A score for each passage, in their order. It is 0 only if the two share no word.

    Words match by their stems, and stop words do not count. A word weighs more the fewer passages
    hold it: from about 0.5, if all do.
    """
    stemmer = Stemmer("english")
    asked = set(stemmer.stemWords(list(set(_WORD.findall(query.casefold())) - STOP_WORDS)))
    starts = tuple({stem[:2] for stem in asked})  # stemming every word of a long page is slow
    held = []
    for passage in passages:
        words = [word for word in set(_WORD.findall(passage.casefold())) if word.startswith(starts)]
        held.append(asked.intersection(stemmer.stemWords(words)))
    spread = Counter(stem for stems in held for stem in stems)
    weights = {stem: math.log(1 + len(passages) / count) ** 2 for stem, count in spread.items()}
    return [math.fsum(weights[stem] for stem in stems) for stems in held]
