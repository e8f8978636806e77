"""Reads an utterance as a command about routines, and checks the values of a run."""

import datetime as dt
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cdpagent.core.errors import UsageError
from cdpagent.core.routine import Routine, RoutineCall
from cdpagent.language.en import routines as grammar
from cdpagent.language.en import spoken
from cdpagent.language.en.normalize import sound, words
from cdpagent.language.parse import LONGEST_UTTERANCE, bare
from cdpagent.language.phrase import Phrase
from cdpagent.language.template import ends_of, slots_in, template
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
    is_loose: bool = False
    """Words follow the name with no "with". It is a run only if they name the routine's values."""


def read_command(text: str, names: Sequence[str]) -> Command | None:
    whole = Phrase.of(text[:LONGEST_UTTERANCE])
    if not whole:
        return None
    said = bare(whole)
    explicit = not grammar.OWN_WORDS.isdisjoint(words(said.said))
    for op, source in grammar.COMMANDS.items():
        ways = [
            Command(op, slots.get("name", ""), slots.get("value", ""), explicit)
            for end, spans in template(source).match(said)
            if end == len(said)
            for slots in [{name: said[first:last].text for name, first, last in spans}]
        ]
        if ways:  # the one that leaves the least to its slots: "as a routine called X"
            known = [one for one in ways if op == "rename" and called(one.name, names)]
            return min(known or ways, key=lambda one: len(one.name + one.value))
    # A name may itself begin or end with what is otherwise politeness.
    return _run(said, names, explicit) or _run(whole, names, explicit) or _unknown(said)


def _run(said: Phrase, names: Sequence[str], explicit: bool) -> Command | None:
    found = [
        (end - start, name, said[after:])
        for start in ends_of(grammar.RUNNING, said)
        for end in range(start + 1, min(start + _LONGEST_NAME, len(said)) + 1)
        if (name := called(said[start:end].text, names))
        for after in ends_of(grammar.AFTER_NAME, said, end)
        if start or after == len(said) or ends_of(grammar.WITH, said, after) - {len(said)}
    ]
    if not found:
        return None
    _, name, rest = max(found, key=lambda one: (one[0], -len(one[2])))
    is_joined = bool(rest[1:] and ends_of(grammar.WITH, rest))
    given = rest[1:] if is_joined else rest
    return Command(
        "run", name, explicit=explicit, given=given, is_loose=bool(rest) and not is_joined
    )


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
    parameters = _takes(routine)
    names = "|".join(map(re.escape, parameters))
    if "=" in said.text and not any(one.quoted for one in said):
        said = Phrase.of(re.sub(rf"\b({names})=", r"\1 = ", said.text, flags=re.IGNORECASE))
    marks = _marks(said, parameters)
    if not marks and len(parameters) == 1 and (len(said) == 1 or spoken.number(said.text)):
        return {parameters[0]: said.text}
    turned = slots_in(grammar.VALUE_FIRST, said) if not marks else None
    if turned and (name := called(turned["name"].text, parameters)):
        return {name: turned["value"].text}
    if said and (not marks or marks[0][0]):
        raise _no_such(called_as, routine, said.words[0])
    ends = [*(one[0] for one in marks[1:]), len(said)]
    return {name: said[start:end].text for (_, start, name), end in zip(marks, ends, strict=False)}


def names_values(said: Phrase, routine: Routine) -> bool:
    return any(not at for at, _, _ in _marks(said, _takes(routine)))


def _marks(said: Phrase, parameters: list[str]) -> list[tuple[int, int, str]]:
    """Where each parameter is named, and where its value starts. A value may mention another."""
    marks, at = [], 0
    while at < len(said):
        found = [
            (max(ends_of(grammar.AFTER_PARAMETER, said, end) - {len(said)}), name)
            for start in ends_of(grammar.BEFORE_PARAMETER, said, at)
            for end in range(start + 1, min(start + _LONGEST_NAME, len(said) - 1) + 1)
            if not said[start:end].quoted and (name := called(said[start:end].text, parameters))
        ]
        if found:
            marks.append((at, *max(found)))
        at = max(found)[0] + 1 if found else at + 1
    marks.sort(key=lambda one: _is_joined(said, one[0]), reverse=True)
    return sorted({one[2]: one for one in reversed(marks)}.values())


def _is_joined(said: Phrase, at: int) -> bool:
    return not at or said.words[at] in grammar.JOINS or bool(said[:at].mark)
