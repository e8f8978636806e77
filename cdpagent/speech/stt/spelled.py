"""Hears spelling. Taken for ordinary speech, its letters run together into words. It all blocks."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from cdpagent.core.transcript import SURE, Transcript, plain_words
from cdpagent.speech.expectation import Expectation, Spelling
from cdpagent.speech.stt.passes import CLEAR, Pass, in_doubt, weighed

if TYPE_CHECKING:
    from cdpagent.speech.stt.whisper import Decoding

_FITS = 1e-3  # of the chance of the words that the model wrote when it was left free
_SETTLED = 0.97
_UNSURE = SURE - 0.1


def is_likely(first: Pass, expected: Expectation) -> bool:
    """Whether a first, ordinary pass should be followed by one for spelling."""
    spelling, heard = expected.spelling, first.heard
    if spelling is None or not heard.words:
        return False
    is_command = plain_words(heard.text) in map(plain_words, expected.commands)
    if is_command and (heard.text == first.own.text or heard.confidence >= CLEAR):
        return False
    if spelling.due or spelling.is_meant(heard.text):
        return True
    return spelling.may_be_meant(first.own.text) and in_doubt(heard, expected)


def listen(decoding: Decoding, spelling: Spelling) -> Pass:
    """After an example of spelling. If a word is still no character, only those may be said.

    Among code words, a lone letter is most often a piece of one: "L, E, M" for "Lima".
    """
    decoding = decoding.after(spelling.example)
    free = Transcript(decoding.transcribe())
    lead, vocabulary = spelling.lead(free.text), spelling.vocabulary
    is_coded, is_valid = spelling.is_in_code_words(free.text), spelling.characters(free.text)
    is_mixed = is_coded and any(map(_is_letter, plain_words(free.text[len(lead) :])))
    if (is_valid and not is_mixed) or not (spelling.due or spelling.is_meant(free.text)):
        return Pass(free, decoding)
    if is_coded:
        vocabulary = tuple(word for word in vocabulary if not _is_letter(word))
    bound = Transcript(decoding.transcribe_among(vocabulary, lead))
    if not spelling.characters(bound.text):
        return Pass(free, decoding)
    is_spelling = 2 * sum(spelling.is_part(one.text) for one in free.words) > len(free.words) + 1
    must_fit = is_valid or not is_spelling
    if must_fit and decoding.chance(bound.text) < _FITS * decoding.chance(free.text):
        return Pass(free, decoding)
    own, given = set(plain_words(free.text)), len(lead.split())
    led = zip(bound.words, free.words[:given], strict=False)
    opening = (replace(word, confidence=was.confidence) for word, was in led)
    rest = (
        word
        if own.issuperset(plain_words(word.text))
        else replace(word, confidence=min(word.confidence, _UNSURE))
        for word in bound.words[given:]
    )
    words = (*opening, *rest)
    return Pass(Transcript(words), decoding)


def is_settled(first: Pass, spelling: Spelling) -> bool:
    """Whether a second model would add nothing: the characters are clear, or there are none.

    One model can be sure of an N that was an M, so the name of a letter is never clear.
    """
    text = first.heard.text
    if spelling.characters(text):
        return first.heard.confidence >= CLEAR and not any(map(_is_letter, plain_words(text)))
    return not (spelling.due or spelling.is_meant(text))


def conclude(passes: list[Pass], expected: Expectation) -> Transcript | None:
    """None if no pass holds characters. What counts is those, not how they are written."""
    spelling = expected.spelling
    assert spelling is not None
    valid = [one.heard for one in passes if spelling.characters(one.heard.text)]
    if len(valid) < 2:
        return valid[0] if valid else None
    spelt = [spelling.characters(one.text) or "" for one in valid]
    if spelt[0] == spelt[1]:
        heard = weighed(valid[0], valid[1], expected)
        words = (
            replace(word, confidence=max(word.confidence, CLEAR))
            if spelling.is_part(word.text)
            else word
            for word in heard.words
        )
        return Transcript(tuple(words))
    chances = [
        passes[0].decoding.chance(one.text) * passes[1].decoding.chance(one.text) for one in valid
    ]
    best, other = valid if chances[0] > chances[1] else valid[::-1]
    is_clear = max(chances) > _SETTLED * sum(chances) and spelling.is_in_code_words(best.text)
    most = CLEAR if is_clear else _UNSURE
    if spelt[valid.index(other)].startswith(spelt[valid.index(best)]):
        # A beginning always scores better than the whole, and a model may stop at a pause.
        best, other, most = other, best, _UNSURE
    words = (replace(word, confidence=min(word.confidence, most)) for word in best.words)
    return Transcript(tuple(words), (other,))


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.isalpha()
