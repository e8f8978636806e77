"""What the user is likely to say, given the page, the open question and their own details."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial

from cdpagent.core.errors import CdpAgentError
from cdpagent.core.results import Question
from cdpagent.core.transcript import plain_words
from cdpagent.core.view import Element, Text, View
from cdpagent.language.en import consent, hands_free
from cdpagent.language.en import spelling as wording
from cdpagent.language.phrases import after_wake_word, asks_to_sleep
from cdpagent.language.spelling import characters_in, lead_of, may_spell, spells
from cdpagent.planners.direct.foresight import Foresight
from cdpagent.planners.direct.session import Memory
from cdpagent.speech.expectation import Expectation, Spelling, Verbatim
from cdpagent.storage.own_words import OwnWords
from cdpagent.storage.profile import Profile

# Short commands give a recogniser the least to go on.
_COMMANDS = """no, stop, cancel, wait, go on, again, undo that, redo that, scratch that,
    repeat that, back, go back, go forward, reload, scroll up, scroll down, zoom in, zoom out,
    show numbers, hide numbers, select all, press enter, new tab, close this tab, next tab,
    read this page, help, pause, sort by, uncheck, untick"""
_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth"
_MOST_NAMES = 600
_MOST_FIELDS = 30
_HINTED = 10  # of the user's words, the latest go before the page's labels
_LONGEST_NAME = 50
_MOST_WORDS_IN_A_VALUE = 4


def expectation(
    view: View | None = None,
    question: Question | None = None,
    numbers: Collection[str] = (),
    details: Iterable[str] = (),
    *,
    own_words: Iterable[str] = (),
    spell_mode: bool = False,
) -> Expectation:
    """`numbers` are the labels drawn on the page. No word is expected of a secret."""
    is_due = question.spelling if question else spell_mode
    spelling = Spelling(
        wording.EXAMPLE,
        wording.WORDS,
        wording.CODE_WORDS,
        spells,
        may_spell,
        characters_in,
        lead_of,
        is_due,
    )
    verbatim = Verbatim(wording.VERBATIM_EXAMPLE, partial(_blurs_a_secret, view, question))
    if question and question.secret:
        return Expectation(consents=consent.agrees, spelling=spelling, verbatim=verbatim)
    options = question.options if question else ()
    if question and question.confirmation:
        replies: list[tuple[str, ...]] = [("yes",), ("no",)]
        options = ()
    else:
        numbers = [str(at) for at in range(1, len(options) + 1)] or numbers
        replies = [*map(_spellings, numbers), *((option,) for option in _usable(options))]
    own = list(own_words)[::-1]
    names = _usable([*options, *own[:_HINTED], *_labels(view), *own, *details, *_values(view)])
    commands = (*(command.strip() for command in _COMMANDS.split(",")), *wording.COMMANDS)
    fields = [one.name for one in (view.elements if view else ()) if "editable" in one.states]
    commands += tuple(f"in {name}" for name in _usable(fields)[:_MOST_FIELDS])
    commands += wording.FIELD_COMMANDS * bool(fields or spell_mode)
    commands += wording.MODE_COMMANDS * spell_mode
    commands += tuple(f"the {place} one" for place in _ORDINALS.split()[: len(options)])
    return Expectation(
        names[:_MOST_NAMES],
        commands,
        tuple(replies),
        consents=consent.agrees,
        spelling=spelling,
        verbatim=verbatim,
        lone=wording.FIELD_COMMANDS,  # "the text field" is not "the next field"
    )


def expected_now(
    view: View | None = None,
    question: Question | None = None,
    numbers: Collection[str] = (),
    memory: Memory | None = None,
) -> Expectation:
    """With what the user has stored, and the tab's modes. It blocks."""
    try:
        details = list(Profile().details().values())
    except CdpAgentError:  # a damaged profile is reported by whatever needs it
        details = []
    taught = OwnWords().usable()
    own = [one.text for one in taught]
    details += (form for one in taught for form in one.heard_as)  # "Shivon" tells its sound
    is_spelling = memory is not None and memory.spelling is not None
    own += [one.name for one in memory.names] if memory else []
    on_grid = bool(view and memory and memory.grid_on(view))
    numbers = list("123456789") if on_grid else numbers
    expected = expectation(view, question, numbers, details, own_words=own, spell_mode=is_spelling)
    more: tuple[str, ...] = hands_free.GRID_COMMANDS if on_grid else hands_free.COMMANDS
    if question or (memory and memory.entered):
        more += wording.CORRECTIONS
    if memory and memory.dictating is not None:
        more = hands_free.DICTATION_COMMANDS
    expected = replace(expected, commands=expected.commands + more * bool(expected.commands))
    if view and memory and not question:
        foresight = Foresight(view, memory)
        return replace(expected, understood=foresight.makes_sense, free_text=foresight.free_text)
    return replace(expected, free_text=str) if question else expected


def with_wake_word(expected: Expectation, phrase: str) -> Expectation:
    """Hands-free, any utterance may begin with the phrase."""

    def understood(text: str) -> bool:
        rest = after_wake_word(text, phrase)
        rest = text if rest is None else rest
        return not rest or asks_to_sleep(rest) or expected.understood(rest)

    def free_text(text: str) -> str:
        return expected.free_text(after_wake_word(text, phrase) or text)

    if not phrase:
        return expected
    names = (phrase[:1].upper() + phrase[1:], *expected.names)
    commands = (*expected.commands, "go to sleep")
    return replace(
        expected, names=names, commands=commands, understood=understood, free_text=free_text
    )


def _blurs_a_secret(view: View | None, question: Question | None, text: str) -> bool:
    """Whether it may give one with a mark that was not said. A secret is never read back."""
    if not re.search(r"\w[^\w\s'’]\w", text) or spells(text):
        return False
    said = set(plain_words(text))
    fields = (one for one in (view.elements if view else ()) if "secret" in one.states)
    return bool(question and question.secret) or any(
        "focused" in one.states or not said.isdisjoint(plain_words(one.name)) for one in fields
    )


def _labels(view: View | None) -> Iterator[str]:
    return (element.name for element in (view.elements if view else ()) if element.in_view)


def _values(view: View | None) -> Iterator[str]:
    for node in view.root.walk() if view else ():
        if isinstance(node, Element):
            yield from (node.name, *node.options)
        elif isinstance(node, Text) and len(node.text.split()) <= _MOST_WORDS_IN_A_VALUE:
            yield node.text


def _usable(names: Iterable[str]) -> tuple[str, ...]:
    """A page must not lean the recogniser towards consent, nor towards a figure."""
    return tuple(
        name
        for name in dict.fromkeys(" ".join(name.split()).strip(".,:*") for name in names)
        if len(name) < _LONGEST_NAME and name.isprintable() and any(map(str.isalpha, name))
        if not consent.agrees(name)
    )


def _spellings(number: str) -> tuple[str, ...]:
    if not number.isdecimal() or (value := int(number)) >= 100:
        return (number,)
    units = _UNITS.split()
    if value < len(units):
        return number, units[value]
    tens, rest = divmod(value, 10)
    return number, _TENS.split()[tens - 2] + (f"-{units[rest]}" if rest else "")
