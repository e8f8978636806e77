"""Where a command may start and end among the words, and where the speaker takes some back."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from cdpagent.language.en import editing, macros, slots
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import MONTHS
from cdpagent.language.phrase import Phrase, Token
from cdpagent.language.template import ends_of, fits

NEAR = 30  # so many words hold any command but free text
LAST_CUTS = 12  # free text is cut only at its last few joints, which keeps the work linear
_FALTERED = "…"
UNSTRIPPED = 0.3  # the cost of taking a word of politeness for part of a name or of text

Ends = dict[int, tuple[Any, int, float]]
"""Where a command may end: the joint there, where the next one starts, and the cost."""


def fluent(phrase: Phrase, meant: Token | None = None) -> Phrase:
    """Without hesitation, but for one that is `meant` as a word: "delete the word um".

    One that interrupts leaves its trace in the mark of the word before.
    """
    if meant is None and fits(editing.NAMING, phrase[-3:-1]):
        meant = phrase.tokens[-1]
    kept: list[Token] = []
    for token in phrase:
        if kept and not kept[-1].mark and (kept[-1].word, token.word) == macros.JOINED:
            kept[-1] = replace(
                token, text=f"{kept[-1].text} {token.text}", word="-".join(macros.JOINED)
            )
        elif token.word not in macros.HESITATION or token is meant:
            kept.append(token)
        elif kept and kept[-1].mark == ",":
            kept[-1] = replace(kept[-1], mark=_FALTERED)
    return Phrase(tuple(kept))


def plain_commands(phrase: Phrase) -> int:
    """How many the words hold at the least, unless they are free text: "… and click …"."""
    joints = (macros.AND, macros.THEN)
    pairs = pairwise(phrase.words)
    return 1 + sum(one in joints and verb in vocabulary.COMMAND_VERBS for one, verb in pairs)


def command_starts(phrase: Phrase) -> dict[int, bool]:
    """Where the command may start after words of politeness, and whether they were tentative."""
    starts, pending = {0: False}, [0]
    while pending and len(starts) < NEAR:
        at = pending.pop()
        if at + 1 < len(phrase) and re.fullmatch(
            r"\d\.", phrase.words[at] + phrase.tokens[at].mark
        ):
            starts[at + 1] = False  # a numbered step
            pending.append(at + 1)
        for source, tentative in ((macros.LEAD_IN, False), (macros.TENTATIVE, True)):
            for end in ends_of(source, phrase, at) - starts.keys():
                if end < len(phrase):
                    starts[end] = starts[at] or tentative
                    pending.append(end)
    return starts


def command_ends(phrase: Phrase) -> Ends:
    size = len(phrase)
    ends: Ends = {size: ("", size, 0.0)}
    for at in range(size - 1, 0, -1):
        if phrase.words[at - 1] in vocabulary.DETERMINERS:
            continue
        joints = [
            (end, joint)
            for joint, source in macros.JOINTS.items()
            for end in ends_of(source, phrase, at)
            if end < size
        ]
        polite = [end for end in ends_of(macros.TRAILING, phrase, at) if end in ends]
        if joints and not (polite and ends[max(polite)][0] == ""):
            ends[at] = (max(joints)[1], max(joints)[0], 0.0)
        elif polite:
            joint, start, cost = ends[max(polite)]
            # "Right now" is one phrase, though "now" is one too.
            inside = [one for one in range(at + 1, max(polite)) if one in ends]
            ends[at] = (joint, start, min([cost, *(ends[one][2] for one in inside)]))
            ends |= {one: (*ends[one][:2], 2 * UNSTRIPPED) for one in inside}
            ends[max(polite)] = (joint, start, UNSTRIPPED)
        elif (
            at + 1 in ends
            and phrase.words[at] == macros.AFTERTHOUGHT
            and phrase.words[at - 1] not in MONTHS
        ):
            ends[at] = (*ends[at + 1][:2], 2 * UNSTRIPPED)
        elif phrase.tokens[at - 1].mark:
            ends[at] = ("pause", at, 0.0)
    kept = {*sorted(ends)[-LAST_CUTS:], *(at for at in ends if at <= NEAR)}
    return {at: ends[at] for at in sorted(kept)}


def repairs_in(phrase: Phrase) -> Iterator[tuple[int, int]]:
    """Where the speaker takes back what they have just said, and where they go on."""
    is_typing = any(ends_of("<type>", phrase, start) for start in command_starts(phrase))
    for at in range(max(command_starts(phrase)) + 1, len(phrase)):
        paused = bool(phrase.tokens[at - 1].mark)
        if phrase.words[at - 1] in (macros.AND, macros.THEN):
            continue  # "and make it large" adds to what came before
        if is_typing:
            ends = ends_of(macros.TYPING_REPAIR, phrase, at) if paused else set()
        else:
            ends = ends_of(macros.REPAIR, phrase, at)
            if paused and not ends:
                ends = {
                    end
                    for end in ends_of(macros.PAUSED_REPAIR, phrase, at)
                    if phrase.tokens[end - 1].mark
                    or end == len(phrase)
                    or not fits(macros.ALSO_A_WORD, phrase[at:end])
                    or phrase.words[end] in vocabulary.ARTICLES
                }
        if ends and not (at < 3 and fits(macros.ABOUT_THE_LAST, phrase[:at])):
            yield at, max(ends)
        elif not is_typing and phrase.tokens[at - 1].mark == _FALTERED and _starts_over(phrase, at):
            yield at, at


def _starts_over(phrase: Phrase, at: int) -> bool:
    """Whether like words follow, and no list: "the second one, er, the fourth one"."""
    word = phrase.words[at]
    is_like = (word in vocabulary.ARTICLES and word in phrase.words[: at - 1]) or all(
        slots.number(phrase[one : one + 1]) is not None for one in (at - 1, at)
    )
    return is_like and macros.AND not in phrase.words[at : at + NEAR]
