"""Every way to read the start of an utterance, as typed intents. Pure: it knows no page."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, replace
from typing import Any

from cdpagent.language import intents
from cdpagent.language.boundaries import (
    LAST_CUTS,
    NEAR,
    Ends,
    command_ends,
    command_starts,
    fluent,
    repairs_in,
)
from cdpagent.language.en import editing, macros, slots, spoken
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.grammar import GRAMMAR, PERHAPS_QUESTION, QUESTION
from cdpagent.language.en.slots import SLOTS
from cdpagent.language.intents import Doubt, Intent, Reading, Rule
from cdpagent.language.phrase import Phrase, Token
from cdpagent.language.spelling import folded
from cdpagent.language.targets import recalled, targets
from cdpagent.language.template import Spans, ends_of, fits, template

LONGEST_UTTERANCE = 5_000
"""In characters."""

_REWRITES = 2
_MOST_STARTS, _MOST_REPAIRS, _MOST_HESITATIONS = 12, 5, 3


def parse(phrase: Phrase, grammar: Sequence[Rule] = GRAMMAR) -> list[Reading]:
    """The readings of the first command. The order of the grammar's rules does not matter."""
    said, phrase = phrase, folded(fluent(phrase))
    repaired = _repaired(phrase, grammar)
    readings = _read(phrase, grammar, _REWRITES)
    if repaired is not None:
        # Only a label can hold the words of a repair, and never free text.
        readings = repaired + [one for one in readings if not _swallows_repair(one, phrase)]
    readings = [replace(one, doubt="unclear") if _is_cut(one, said) else one for one in readings]
    readings += _naming_a_hesitation(said, grammar)
    cheapest: dict[object, Reading] = {}
    for one in sorted(readings, key=lambda one: (one.cost, one.doubt, len(one.verb), one.joint)):
        cheapest.setdefault((one.intent, one.rest, one.skipped), one)
    return list(cheapest.values())


def _is_cut(reading: Reading, said: Phrase) -> bool:
    """Whether it stops at "the word", and passes over the very word that this may introduce."""
    intent = reading.intent
    if isinstance(intent, intents.SetValue) and intent.target and intent.target.position:
        return fits(editing.NAMING, Phrase(tuple(intent.target.tokens)))  # is no first field
    parts = (intent.span, intent.text) if isinstance(intent, intents.Edit) else ()
    read = {one.at for one in reading.phrase}
    if reading.joint == "and" and reading.rest:
        read.add(reading.rest.tokens[0].at - 1)
    named = (one.tokens[-1].at + 1 for one in parts if fits(editing.NAMING, one[-2:]))
    return any(0 < at <= said.tokens[-1].at and at not in read for at in named)


def _naming_a_hesitation(said: Phrase, grammar: Sequence[Rule]) -> Iterator[Reading]:
    """A text may hold one, and an edit may be about it: "replace um with well"."""
    hesitations = [one for one in said[1:NEAR] if one.word in macros.HESITATION]
    edits = [rule for rule in grammar if isinstance(rule.means, intents.Edit)]
    for token in hesitations[:_MOST_HESITATIONS]:
        for one in _read(folded(fluent(said, token)), edits, 0):
            span = one.intent.span if isinstance(one.intent, intents.Edit) else Phrase()
            if span.words[-1:] == (token.word,) and fits(editing.ONE_WORD, span):
                yield one


def is_tangled(phrase: Phrase) -> bool:
    """Whether it has more false starts than speech has. Each one multiplies the readings."""
    return (
        len(command_starts(phrase)) > _MOST_STARTS or len(list(repairs_in(phrase))) > _MOST_REPAIRS
    )


def bare(phrase: Phrase) -> Phrase:
    """Without hesitation and politeness."""
    phrase = fluent(phrase)
    start = max(
        at for at in command_starts(phrase) if not at or slots.ordinal(phrase[at - 1 : at]) is None
    )
    end = min(at for at, (joint, _, _) in command_ends(phrase).items() if not joint)
    return phrase[start:end] or phrase


def first_word(phrase: Phrase) -> str:
    """After any politeness. Empty if there is nothing but hesitation."""
    return next(iter(bare(phrase).words), "")


def amend(intent: Intent, said: Phrase, *, whole: bool = False) -> Iterator[tuple[Intent, bool]]:
    """The intent with these words for its target or its value, and whether that is clear.

    They replace the `whole` value, or only the part that is of their kind.
    """
    said = said[max(ends_of(macros.REPAIR_LEAD_IN, said), default=0) :]
    if not said or len(said) > SLOTS["target"].most_words:
        return
    if isinstance(intent, intents.Toggle) and fits(macros.ON_OR_OFF, said):
        yield replace(intent, on=fits(macros.ON, said)), True
        return
    old: Phrase = getattr(intent, "text", Phrase())
    if old:
        text, is_clear = (said, True) if whole else _substituted(old, said)
        yield replace(intent, text=text), is_clear  # type: ignore[call-arg]
    elif isinstance(intent, intents.Targeted) and intent.target:
        for target in targets(said):
            amended = recalled(intent.target, target)
            yield replace(intent, target=amended), True
            if intent.target.position and not target.position:
                yield (
                    replace(intent, target=replace(amended, position=intent.target.position)),
                    True,
                )


def listed(first: Reading, rest: Phrase) -> list[Reading]:
    """The readings of these words as the next of a list that shares the first command's verb."""
    if not isinstance(
        first.intent, intents.Activate | intents.Toggle | intents.SetValue | intents.Adjust
    ):
        return []
    shared = parse(first.verb + rest) if first.verb else []
    found = [
        one for one in shared if isinstance(one.intent, intents.Targeted) and one.intent.target
    ]
    found = [one for one in found if len(one.verb) == len(first.verb)]
    if isinstance(first.intent, intents.Activate | intents.Toggle) and first.joint != "none":
        for stop, (joint, start, cost) in command_ends(rest).items():
            for intent, _ in amend(first.intent, rest[:stop]):
                found.append(Reading(intent, rest[:stop], rest[start:], joint, cost=cost))
    return [one for one in found if len(one.rest) < len(rest)]


def after_remarks(phrase: Phrase) -> Iterator[Reading]:
    """The readings of a command that follows other words: "I'm done here, sign me out"."""
    for end, (joint, start, _) in command_ends(phrase).items():
        if joint in ("pause", "reason") and max(command_starts(phrase)) < end <= NEAR:
            said = phrase[max(command_starts(phrase)) : end]
            yield from (_about(one, said) for one in parse(phrase[start:]))


def _about(reading: Reading, remark: Phrase) -> Reading:
    """A pronoun means what the remark was about: "Ann's email is done, archive it"."""
    intent = reading.intent
    if isinstance(intent, intents.Targeted) and intent.target and intent.target.previous:
        named = recalled(targets(remark)[0], intent.target).terms[: -len(intent.target.terms)]
        target = replace(intent.target, terms=(*intent.target.terms, *named), previous=False)
        intent = replace(intent, target=target)
    return replace(reading, intent=intent, skipped=remark)


def has_verb(reading: Reading) -> bool:
    """Whether it is a command by its own words, and not only a name."""
    intent = reading.intent
    if isinstance(intent, intents.Activate) and intent.how == "say" and intent.target:
        return intent.target.has_verb
    is_question = isinstance(intent, intents.Read) and intent.part == "answer"
    return is_question or not vocabulary.RELATIONS.keys() >= set(reading.verb.words)


def _substituted(old: Phrase, new: Phrase) -> tuple[Phrase, bool]:
    """A name replaces a name: "hotels in Paris", then "Rome"."""
    named = [at for at, token in enumerate(old) if token.text.istitle()]
    if new.tokens[0].text.istitle() and named and named == list(range(named[0], len(old))):
        return old[: named[0]] + new, True
    are_numbers = all(spoken.number(one.text) for one in (old, new))
    return new, are_numbers or old.quoted or len(old) <= len(new)


def _swallows_repair(reading: Reading, said: Phrase) -> bool:
    at, _ = next(repairs_in(said))
    has_text = getattr(reading.intent, "text", None) is not None
    return len(reading.phrase) <= at <= len(said) - len(reading.rest) or (
        has_text and at < len(reading.phrase)
    )


def _repaired(phrase: Phrase, grammar: Sequence[Rule]) -> list[Reading] | None:
    """The readings in which a repair applies to the first command. None if there is no repair."""
    at, end = next(repairs_in(phrase), (0, 0))
    if not at:
        return None
    while more := ends_of(f"{macros.REPAIR}|{macros.PAUSED_REPAIR}", phrase, end):
        end = max(more)
    before, after = phrase[:at], phrase[end:]
    if not after:
        return [Reading(intents.Decline(), phrase)]
    earlier = [one for one in _read(before, grammar, _REWRITES) if not one.rest]
    earlier = [one for one in earlier if has_verb(one)] or earlier
    fresh = parse(after, grammar) if len(list(repairs_in(phrase))) < LAST_CUTS else []
    only_amends = fits(macros.REPAIR_LEAD_IN, phrase[at:end])
    found = [
        replace(one, cost=one.cost + 0.2) for one in fresh if has_verb(one) and not only_amends
    ]
    if any(one.verb and one.cost < 0.3 for one in fresh):  # a whole command is no new value
        earlier = [one for one in earlier if not getattr(one.intent, "text", None)]
    for stop, (joint, start, cost) in command_ends(after).items():
        for old in earlier:
            for intent, is_clear in amend(old.intent, after[:stop]):
                doubt = old.doubt if is_clear else "unclear"
                rest = after[start:]
                found.append(Reading(intent, phrase, rest, joint, old.verb, old.cost + cost, doubt))
    # "Type Ann, no wait, Anna in the name box": the command goes on after the repair.
    for verb in {one.verb for one in earlier if one.verb}:
        resumed = _read(verb + after, grammar, _REWRITES)
        found += [replace(one, cost=one.cost + 0.4) for one in resumed if _is_complete(one)]
    # After a joint, the repair is more likely to belong to a later command than to the first.
    is_chain = any(joint in ("and", "then") for joint, _, _ in command_ends(before).values())
    return [replace(one, cost=one.cost + 1.5 * is_chain) for one in found]


def _is_complete(reading: Reading) -> bool:
    return isinstance(reading.intent, intents.SetValue) and reading.intent.target is not None


def _read(phrase: Phrase, grammar: Sequence[Rule], rewrites: int) -> list[Reading]:
    ends, starts = command_ends(phrase), command_starts(phrase)
    found: list[Reading] = []
    for start, tentative in starts.items():
        cost = 0.0 if start == max(starts) else 0.05
        before = phrase[start - 1 : start]
        needs_verb = bool(before) and not before.mark and fits(macros.ALSO_NAMES, before)
        is_negated = bool(ends_of(macros.NEGATION, phrase, start))
        is_asked = fits(QUESTION, phrase[start:])
        for rule in grammar:
            if rewrites == 0 and isinstance(rule.means, str):
                continue
            for end, spans in _tightest(list(template(rule.sentences).match(phrase, start))):
                if end not in ends and not _is_listed(rule, phrase, end):
                    continue
                joint, after, extra = ends.get(end, ("none", end, 0.3))
                if end <= max(starts) and after < len(phrase):
                    continue  # "Okay. Bye." presses no OK
                doubt: Doubt = "tentative" if tentative or rule.tentative else ""
                # Neither "don't save" nor "what's the date" is the name of a control.
                how = getattr(rule.means, "how", "")
                is_unclear = (is_negated and rule.means == intents.Activate("say")) or (
                    is_asked and how in ("bare", "state")
                )
                blank = Reading(
                    Intent(),
                    phrase[:end],
                    phrase[after:],
                    joint,
                    phrase[start : spans[0][1] if spans else end],
                    rule.cost + cost + extra,
                    "unclear" if is_unclear else doubt,
                )
                readings = _apply(rule, blank, phrase, spans, grammar, rewrites)
                found += (one for one in readings if has_verb(one) or not needs_verb)
        # "Could you" makes a request of a question. "Could I" leaves it one.
        may_ask = all(is_tentative for at, is_tentative in starts.items() if at > start)
        if rewrites == _REWRITES:
            found += _not_commands(phrase, start, ends, may_ask=may_ask)
    return found


def _tightest(matches: list[tuple[int, Spans]]) -> Iterable[tuple[int, Spans]]:
    """A template's optional words are no part of its free text: "search the web [for] trains"."""
    kept: dict[object, tuple[int, Spans]] = {}
    for end, spans in sorted(matches, key=lambda one: sum(b - a for _, a, b in one[1])):
        others = tuple(span if span[0] != "text" else "text" for span in spans)
        kept.setdefault((end, others), (end, spans))
    return kept.values()


def _is_listed(rule: Rule, phrase: Phrase, end: int) -> bool:
    """A recogniser leaves the commas out of "tick red green and blue"."""
    means = rule.means
    takes_lists = isinstance(means, intents.Toggle) or means == intents.Activate("choose")
    return takes_lists and len(phrase) < 12 and macros.AND in phrase.words[end + 1 : end + 6]


def _not_commands(phrase: Phrase, start: int, ends: Ends, *, may_ask: bool) -> Iterator[Reading]:
    said = phrase[start:]
    if may_ask and (fits(QUESTION, said) or (said.mark == "?" and fits(PERHAPS_QUESTION, said))):
        yield Reading(intents.Read("answer", said), phrase, cost=1.0)
    if negation := max(ends_of(macros.NEGATION, phrase, start), default=0):
        yield Reading(intents.Decline(), phrase, cost=1.5)
        # "Don't save, click Cancel". After "and" the negation may go on: "don't save and close".
        for end, (joint, after, _) in ends.items():
            if joint == "pause" and end > negation:
                yield Reading(intents.Decline(), phrase[:end], phrase[after:], "then", cost=0.9)


def _apply(
    rule: Rule, blank: Reading, phrase: Phrase, spans: Spans, grammar: Sequence[Rule], rewrites: int
) -> Iterator[Reading]:
    said = {name: phrase[start:end] for name, start, end in spans}
    if len({token.at < 0 for token in said.get("text", ())}) > 1:
        return  # a paraphrase's own words are no part of the user's text
    if isinstance(rule.means, Intent):
        for intent in _filled(rule.means, said):
            yield replace(blank, intent=intent)
        return
    plainer = _rewritten(rule.means, said)
    for one in _read(plainer, grammar, rewrites - 1):
        # What follows in the plainer sentence comes before what follows in the user's.
        if one.rest and one.rest.tokens[0].at >= 0:
            continue
        joined = one.rest + Phrase.of(macros.THEN, said=False) if one.rest and blank.rest else None
        yield replace(
            blank,
            intent=one.intent,
            rest=(joined or one.rest) + blank.rest,
            joint=one.joint or blank.joint,
            cost=blank.cost + one.cost,
            doubt=blank.doubt or one.doubt,
        )


def _rewritten(sentence: str, said: dict[str, Phrase]) -> Phrase:
    tokens: list[Token] = []
    for token in Phrase.of(sentence, said=False):
        slot = said.get(token.text.strip("{}"))
        if slot is None or token.text[0] != "{":
            tokens.append(token)
        else:
            tokens += [*slot.tokens[:-1], replace(slot.tokens[-1], mark=token.mark, gap=" ")]
    return Phrase(tuple(tokens))


def _filled(blank: Intent, said: dict[str, Phrase]) -> Iterator[Intent]:
    choices: dict[str, Sequence[Any]] = {}
    for field in fields(blank):
        if phrase := said.get(field.name) or (field.name == "text" and said.get("quote")):
            read = SLOTS[field.name].read
            is_target = field.name in ("target", "place")
            choices[field.name] = (
                targets(phrase) if is_target else [read(phrase) if read else phrase]
            )
    for values in itertools.product(*choices.values()):
        yield replace(blank, **dict(zip(choices, values, strict=True)))
