"""Spelling within an utterance, and the word of a value that it or a correction is about."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from cdpagent.core.phonetics import ALIKE, likeness
from cdpagent.language.en import spelling as wording
from cdpagent.language.en import spoken
from cdpagent.language.en.spoken.spelling import is_character, mostly_characters
from cdpagent.language.phrase import Phrase, Token

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_LONGEST = 600  # in characters
_MOST_CHARACTERS = 200


class Match(NamedTuple):
    """A run of a text's words, and how much it sounds like others."""

    likeness: float
    start: int
    end: int


def characters_in(utterance: str) -> str | None:
    """Those that it spells, after "spell" or as all of its words. A command may follow them."""
    tokens = folded(Phrase.of(utterance[:_LONGEST])).tokens
    runs = [
        spoken.characters(run.text)
        for cue, run in pairwise(one for one in tokens if one.word != "out")
        if wording.CUE.fullmatch(cue.word) and _end_of_characters(list(tokens), tokens.index(run))
    ]
    return "\n".join(filter(None, runs)) or spoken.characters(utterance[:_LONGEST])


def lead_of(utterance: str) -> str:
    """The "No, Lee, spelled" before the characters. Empty if nothing announces them."""
    said = utterance[:_LONGEST]
    if cue := wording.CUE.search(said):
        return said[: cue.end()].rstrip(" ,.:")
    run_on = wording.RUN_ON_CUE.search(said)
    return said[: run_on.start()] + wording.WORDS[0] if run_on else ""


def may_spell(utterance: str) -> bool:
    """Whether it may hold spelling, however badly that was heard."""
    said = utterance[:_LONGEST]
    return wording.MISHEARD_CUE.search(said) is not None or mostly_characters(said, share=0.4)


def spells(utterance: str) -> bool:
    """Whether it tries to, though not every word may be a character."""
    said = utterance[:_LONGEST]
    share = 0.4 if wording.RUN_ON_CUE.search(said) else 0.7
    return wording.CUE.search(said) is not None or mostly_characters(said, share)


def folded(phrase: Phrase) -> Phrase:
    """With spelled characters as one token, and no pause before "spelled" or a closing "no caps".

    People pause between letters, and that ends no command. Nor is the "too" of "bravo, too" polite.
    """
    tokens, at = list(phrase), 0
    while at < len(tokens):
        is_cue = wording.CUE.fullmatch(tokens[at].word) is not None
        start = at + 1 + (is_cue and tokens[at + 1 : at + 2] != [] and tokens[at + 1].word == "out")
        if is_cue and (end := _end_of_characters(tokens, start)):
            run = Phrase(tuple(tokens[start:end]))
            last = tokens[end - 1]
            tokens[start:end] = [Token(run.text, run.said, last.mark, last.gap, tokens[start].at)]
            tokens[start - 1] = replace(tokens[start - 1], mark="", gap=" ")
        is_manner = (
            at and is_cue and end and _spells_a_word(tokens[at - 1], tokens[at], tokens[start])
        )
        if at and (is_manner or _names_a_case(tokens, at)) and tokens[at - 1].word != "no":
            tokens[at - 1] = replace(tokens[at - 1], mark="", gap=" ")
        at += 1
    return Phrase(tuple(tokens))


def _spells_a_word(word: Token, cue: Token, run: Token) -> bool:
    """The end of "spelled" is easily lost before a letter."""
    is_alike = likeness(word.text, spoken.characters(run.text) or "") >= ALIKE
    return is_alike or wording.SPELLS_A_WORD.match(cue.word) is not None


def _end_of_characters(tokens: list[Token], start: int) -> int:
    """Where the longest run of them ends that a command can end at. 0 if there is none."""
    following = tokens[start : start + _MOST_CHARACTERS]
    stop = next((at for at, one in enumerate(following) if _may_follow(one)), len(following))
    if following[stop + 1 :] and _goes_on(following[stop], following[stop + 1].text):
        return 0  # the "and" or the "in" may have been an N
    ends = (end for end in range(stop, 0, -1) if end == stop or _starts_command(following[end]))
    runs = ((end, Phrase(tuple(following[:end])).text) for end in ends)
    return next((start + end for end, run in runs if spoken.characters(run)), 0)


def _goes_on(link: Token, word: str) -> bool:
    """A field may be called "URL", but no command begins like that."""
    is_run = link.word in wording.BEFORE_A_COMMAND and word.isupper() and len(word) > 1
    return is_run or is_character(word)


def _may_follow(token: Token) -> bool:
    return token.quoted or token.word in wording.AFTER_SPELLING


def _starts_command(token: Token) -> bool:
    return token.word in wording.OR_AFTER_SPELLING


def _names_a_case(tokens: list[Token], at: int) -> bool:
    if not tokens[at - 1].mark or tokens[at].word not in wording.BEGINS_A_CASE:
        return False
    ends = (end for end in range(at + 2, at + 5) if all(map(_may_follow, tokens[end : end + 1])))
    return any(wording.CASE.fullmatch(Phrase(tuple(tokens[at:end])).said) for end in ends)


def named_and_spelled(text: str) -> tuple[str, str | None]:
    """The name in "Siobhan, spelled S I O B H A N" as it was heard, and as it was spelled."""
    cue = wording.CUE.search(text)
    if cue is None:
        return text, None
    lead = wording.BEFORE_CUE.sub("", text[: cue.start()])
    letters = spoken.characters(text[cue.end() :][:_LONGEST])
    return lead, letters and (letters.capitalize() if letters.islower() else letters)


def closest_run(text: str, words: str) -> Match:
    """Of runs that are about as long as the words. The last of equals wins."""
    spans = [one.span() for one in WORD.finditer(text)][-100:]
    longest = len(WORD.findall(words)) + 2
    runs = (
        (start, end) for at, (start, _) in enumerate(spans) for _, end in spans[at : at + longest]
    )
    found = (Match(likeness(text[start:end], words), start, end) for start, end in runs)
    return max(found, default=Match(0, 0, len(text)))


def with_word(text: str, word: str) -> tuple[int, int, str]:
    """The part of the text that sounds like the word, or else all of it, and the word for it."""
    run = closest_run(text, word)
    if run.likeness < ALIKE:
        return 0, len(text), word
    return run.start, run.end, cased_like(text[run.start : run.end], word)


def cased_like(model: str, word: str) -> str:
    if model.isupper() and model[1:]:
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word
