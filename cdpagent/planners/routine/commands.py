"""Reads an utterance as a command about routines, and checks the values of a run."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cdpagent.core.errors import UsageError
from cdpagent.core.routine import Routine, RoutineCall
from cdpagent.language.en import routines as grammar
from cdpagent.language.en.normalize import sound, words
from cdpagent.language.parse import LONGEST_UTTERANCE, bare
from cdpagent.language.phrase import Phrase
from cdpagent.language.template import ends_of, template
from cdpagent.planners.routine.values import filled
from cdpagent.planners.routine.wording import secret_name
from cdpagent.storage.routines import Routines, key_of

_LONGEST_NAME = 12


@dataclass(frozen=True, slots=True)
class Command:
    """`op` is "run", or a key of the grammar. It is `explicit` if the words say "routine"."""

    op: str
    name: str = ""
    value: str = ""
    explicit: bool = False
    given: Phrase = field(default_factory=Phrase)


def read_command(text: str, names: Sequence[str]) -> Command | None:
    whole = Phrase.of(text[:LONGEST_UTTERANCE])
    if not whole:
        return None
    said = bare(whole)
    explicit = not grammar.OWN_WORDS.isdisjoint(words(said.said))
    for op, source in grammar.COMMANDS.items():
        ways = [spans for end, spans in template(source).match(said) if end == len(said)]
        if ways:  # the one that leaves the least to its slots: "as a routine called X"
            spans = min(ways, key=lambda one: sum(last - first for _, first, last in one))
            slots = {name: said[first:last].text for name, first, last in spans}
            return Command(op, slots.get("name", ""), slots.get("value", ""), explicit)
    # A name may itself begin or end with what is otherwise politeness.
    return _run(said, names, explicit) or _run(whole, names, explicit) or _unknown(said)


def _run(said: Phrase, names: Sequence[str], explicit: bool) -> Command | None:
    found = [
        (end - start, name, said[after:])
        for start in ends_of(grammar.RUNNING, said)
        for end in range(start + 1, min(start + _LONGEST_NAME, len(said)) + 1)
        if (name := called(said[start:end].text, names))
        for after in ends_of(grammar.AFTER_NAME, said, end)
        if after == len(said) or ends_of(grammar.WITH, said, after) - {len(said)}
    ]
    if not found:
        return None
    _, name, rest = max(found, key=lambda one: one[0])
    return Command("run", name, explicit=explicit, given=rest[1:])


def _unknown(said: Phrase) -> Command | None:
    start = max(ends_of(grammar.RUNNING, said))
    is_run = 1 < start < len(said) and not grammar.OWN_WORDS.isdisjoint(said.words[:start])
    return Command("run", said[start:].text, explicit=True) if is_run else None


def called(said: str, names: Sequence[str]) -> str | None:
    """The one name that is written or sounds like this."""
    for key in ("".join, lambda some: "".join(map(sound, some))):
        wanted = key(words(said))
        if found := [one for one in names if wanted and key(words(one)) == wanted]:
            return said if said in found else found[0] if len(found) == 1 else None
    return None


def _takes(routine: Routine) -> list[str]:
    return list(dict.fromkeys([*routine.parameters, *filter(None, map(secret_name, routine.step))]))


def _no_such(name: str, routine: Routine, given: str) -> UsageError:
    known = " and ".join(_takes(routine)) or grammar.NO_VALUES
    return UsageError(grammar.NO_PARAMETER.format(name=name, known=known, given=given[:60]))


def by_name(given: Mapping[str, object], name: str, routine: Routine) -> dict[str, str]:
    """The values under the routine's own spelling of their names. Raises UsageError."""
    names = {key_of(one): one for one in _takes(routine)}
    for one in (one for one in given if key_of(one) not in names):
        raise _no_such(name, routine, one)
    values = {names[key_of(one)]: str(value) for one, value in given.items()}
    for step in (one for one in routine.step if one.ask in values):
        filled(step, values[step.ask], dt.date.today())
    return values


def checked_call(name: str, given: Mapping[str, object]) -> RoutineCall:
    """It blocks, and raises UsageError for a routine that could not start."""
    name = Routines().path(name).stem
    return RoutineCall(name, by_name(given, name, Routines().read(name)))


def values_in(said: Phrase, called_as: str, routine: Routine) -> dict[str, str]:
    """Of "amount 40 and note taxi home". A lone parameter needs no name."""
    marks: list[tuple[int, int, str]] = []
    at, parameters = 0, _takes(routine)
    while at < len(said):
        free = [one for one in parameters if one not in (name for *_, name in marks)]
        found = [
            (max(ends_of(grammar.AFTER_PARAMETER, said, end) - {len(said)}), name)
            for start in ends_of(grammar.BEFORE_PARAMETER, said, at)
            for end in range(start + 1, min(start + _LONGEST_NAME, len(said) - 1) + 1)
            if not said[start:end].quoted and (name := called(said[start:end].text, free))
        ]
        if found:
            marks.append((at, *max(found)))
        at = (max(found)[0] if found else at) + 1
    if said and not marks and len(parameters) == 1 and (len(said) == 1):
        return {parameters[0]: said.text}
    if said and (not marks or marks[0][0]):
        raise _no_such(called_as, routine, said.words[0])
    ends = [*(one[0] for one in marks[1:]), len(said)]
    return {name: said[start:end].text for (_, start, name), end in zip(marks, ends, strict=False)}
