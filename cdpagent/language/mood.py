"""Whether words that the grammar could not read may still ask for something."""

from itertools import pairwise

from cdpagent.language.en import macros
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import is_past, words
from cdpagent.language.parse import bare, first_word
from cdpagent.language.phrase import Phrase
from cdpagent.language.template import ends_of, fits

_MOST_CLAUSES = 3


def is_story(phrase: Phrase) -> bool:
    """Whether it tells of another time or person, and asks for nothing."""
    said = words(phrase.text)
    tells = not vocabulary.NARRATING.isdisjoint(said) or any(
        is_past(word) and before not in vocabulary.BEFORE_AN_ADJECTIVE
        for before, word in pairwise(phrase.words)
    )
    return tells and not (is_request(phrase) or _is_command(phrase) or ends_in_command(phrase))


def sets_a_condition(phrase: Phrase) -> bool:
    """At the start, "when" asks a question."""
    said = bare(phrase)
    return any(
        (word in vocabulary.CONDITIONS or (at and ends_of(macros.CONDITION, said, at)))
        and not (at and ends_of(macros.WHETHER, said, at - 1))
        for at, word in enumerate(said.words)
    )


def is_request(phrase: Phrase) -> bool:
    return any(ends_of(macros.REQUEST, phrase, at) for at in range(len(phrase)))


def ends_in_command(phrase: Phrase) -> bool:
    """As "who works there, take me to that page" does."""
    pauses = [
        at for at, one in enumerate(phrase[:-1], 1) if one.mark or one.word == macros.THEREFORE
    ]
    return bool(pauses) and _is_command(phrase[pauses[-1] :])


def clauses(phrase: Phrase) -> list[Phrase]:
    """The two or three parts that "and" joins or, failing that, a pause or a preposition."""
    ways = (
        [at for at, one in enumerate(phrase) if one.word == macros.AND],
        [at for at, one in enumerate(phrase[:-1], 1) if one.mark],
        [at for at in range(2, len(phrase) - 1) if fits(macros.ADDS_A_FACT, phrase[at : at + 1])][
            -1:
        ],
    )
    cuts = next(filter(None, ways), [])
    parts = [phrase[start:end] for start, end in pairwise([0, *cuts, len(phrase)])]
    return parts if 1 < len(parts) <= _MOST_CLAUSES and all(parts) else []


def _is_command(phrase: Phrase) -> bool:
    return first_word(phrase) in vocabulary.IMPERATIVES
