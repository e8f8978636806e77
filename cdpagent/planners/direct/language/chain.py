"""Cuts an utterance into commands: "go to the docs and search for salt and pepper" is two."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import filterfalse

from cdpagent.planners.direct.language.corrections import (
    Correction,
    corrections,
    ends_in_doubt,
    mended,
)
from cdpagent.planners.direct.language.ordering import in_order, without_numbering
from cdpagent.planners.direct.language.pattern import after, before, fits, matches
from cdpagent.planners.direct.language.phrase import Phrase, word_set
from cdpagent.planners.direct.language.rules import Reading, Rule, read
from cdpagent.planners.direct.language.vocabulary import (
    CONTROL_VERBS,
    FIRM_VERBS,
    OPEN_ENDED,
    OTHER_REQUESTS,
)

_JOINT = (
    "[and|but] (then|after that|afterwards|finally|lastly)"
    "|and next|and|&|but|before you|followed by"
)
_SEQUENCE = frozenset(("then", "after", "afterwards", "finally", "lastly", "followed"))
_SETTING = "(for|in|into|on|under|within|inside|from|at|next to|beside|near|using|with) {scope}"
# In "look through the menus to choose Export", the looking is what the planner does anyway.
_MEANS = ("use", "look", "browse", "scroll", "switch", "expand", "open", "navigate")
_AIMS = FIRM_VERBS | {"find", "locate"}
_FREE_TEXT = frozenset(("text", "query", "value", "entries", "question"))
_SURELY_A_COMMAND = (
    "submit|search|send|save|(send|save|post|submit) (it|that|this|the {_:word})|go (back|to {_})"
    "|(log|sign) in|login|(don't|do not) (click|press|hit|submit) [{_}]"
    "|leave {_} (empty|blank|unchanged|as it is|as they are)"
    "|check [the] {_:word} [{_:word}] (box|checkbox)|{_:deed} (button|link)|read {_} page"
    "|(read|add|like|delete|play) the (first|second|third|last|cheapest|top) {_}"
)
_PRONOUNS = word_set("it them me this that i you do a")
_WEIGHTY = word_set("cancel delete remove pay buy order send submit close unsubscribe refund")
_LONGEST_CHAIN = 400


@dataclass(frozen=True, slots=True)
class Clause:
    """One command. `scope` is the "in the dialog" said before it. No readings: not understood."""

    phrase: Phrase
    readings: list[Reading] = field(default_factory=list)
    scope: Phrase | None = None
    negated: bool = False
    reworded: bool = False  # the phrase is a plainer wording, and not the user's


class Parser:
    """`is_label` tells whether some words are, as they stand, the name of a control."""

    def __init__(self, rules: Sequence[Rule], is_label: Callable[[Phrase], bool]) -> None:
        self._rules = rules
        self._chainable = [rule for rule in rules if not rule.alone]
        self._is_label = is_label
        self._known: dict[Phrase, Clause] = {}

    def parse(self, utterance: Phrase) -> list[Clause]:
        retracted = before("<retraction>", utterance)
        if (retracted and retracted.mark) or fits("<retraction>", utterance):
            return [Clause(utterance, negated=True)]
        for correction in corrections(utterance) if len(utterance) < _LONGEST_CHAIN else ():
            if corrected := self._corrected(correction):
                return corrected
        clauses = self._chain(utterance)
        return [Clause(utterance)] if clauses[1:] and ends_in_doubt(utterance) else clauses

    def _corrected(self, correction: Correction) -> list[Clause]:
        """The last command before it is never run as it was said. Empty if it corrects none."""
        *earlier, last = self._chain(correction.old.marked(""))
        if all(one.rule.alone and one.rule.fallback for one in last.readings):
            return []
        new, is_text = correction.new, _runs_on(last)
        is_query = any("query" in reading.slots for reading in last.readings)
        if is_text and correction.is_within_text(last.phrase, is_query=is_query):
            return []
        is_list = any("targets" in reading.slots for reading in last.readings)
        if is_list and self._is_label(correction.marker) and new.first not in FIRM_VERBS:
            return []  # "tick maybe, no, later" names three boxes
        is_command = self._opens_command(new)
        command = mended(
            last.phrase, new, is_text=is_text, is_command=is_command, is_label=self._is_label
        )
        if command is None or correction.may_add:
            return [Clause(new)]
        first, *later = self.parse(command)
        if command is not new and not all(map(_types_anywhere, last.readings)):
            # If "type Ann in Name, no wait, Anna" finds no such field, it types nothing.
            first = replace(first, readings=[*filterfalse(_types_anywhere, first.readings)])
        return [*earlier, replace(first, scope=first.scope or last.scope), *later]

    def _chain(self, utterance: Phrase) -> list[Clause]:
        utterance = without_numbering(utterance)
        for pair in in_order(utterance):
            ordered = [self._clause(one) for one in pair]
            if all(one.readings and not _runs_on(one) for one in ordered):
                return [clause for one in pair for clause in self.parse(one)]
        clauses: list[Clause] = []
        rest = utterance
        while len(rest) < _LONGEST_CHAIN and (cut := self._first_cut(rest)):
            clauses.append(self._following(clauses, cut[0]))
            rest = cut[1]
        last = self._following(clauses, rest)
        if clauses:
            return [*clauses, last]
        lone = [one for form in _openings(rest) for one in read(form, self._lone_rules(last))]
        return [Clause(last.phrase, last.readings + lone, last.scope, last.negated)]

    def _following(self, earlier: list[Clause], phrase: Phrase) -> Clause:
        """In "click One, then Two", the verb carries over."""
        clause = self._clause(phrase)
        if clause.readings or clause.negated or not earlier:
            return clause
        last = next((one for one in reversed(earlier) if len(one.phrase) > 1), earlier[-1]).phrase
        verb, rest = last[:2] if last[:2].said == "go to" else last[:1], clause.phrase
        if fits("<type>", verb) and fits("{_:quoted} (in|into|as|for) {_}", rest):
            return self._clause(verb + rest)
        is_target = rest.quoted or rest.first in ("the", "on") or self._is_label(rest)
        if not is_target and len(rest) <= 2:  # it may be in the menu that the first one opens
            is_target = _PRONOUNS.isdisjoint(rest.words) and not fits(OPEN_ENDED, rest)
        carries = is_target and fits("<click>|<choose>|open|go to", verb)
        return self._clause(verb + rest) if carries else clause

    def _lone_rules(self, clause: Clause) -> list[Rule]:
        if clause.negated or self._is_open_ended(clause.phrase):
            return []
        return [rule for rule in self._rules if rule.alone]

    def _is_open_ended(self, phrase: Phrase) -> bool:
        """Words to type or search for, and a control's name, may be anything."""
        is_literal = phrase.first in FIRM_VERBS or self._is_label(phrase)
        return not is_literal and fits(OPEN_ENDED, phrase[:40])

    def _clause(self, phrase: Phrase) -> Clause:
        if phrase not in self._known:
            self._known[phrase] = self._read(phrase)
        return self._known[phrase]

    def _read(self, phrase: Phrase) -> Clause:
        forms = _openings(phrase)
        if any(after("[no] <negation>", form) or fits("<negation>", form) for form in forms):
            return Clause(forms[-1], negated=True)
        if self._is_open_ended(forms[-1]):
            return Clause(forms[-1])
        if fits("(in|on|under|from|within|inside) {_} tab", forms[-1]) and len(forms[-1]) < 7:
            return self._clause(Phrase.of("go to") + forms[-1][1:])
        wording = "{_} (to|until you) {aim}"
        aims = matches(wording, forms[-1]) if forms[-1].first in _MEANS else ()
        aim = next((one["aim"] for one in aims if one["aim"].first in _AIMS), None)
        aimed = read(aim, self._chainable) if aim else []
        for asked in (form for form in forms[:-1] if form[:2].said == "can i"):
            aimed += read(asked, self._chainable)
        for form in reversed(forms):
            if readings := read(form, self._chainable) + aimed:
                return Clause(form, readings)
        # The comma after an opening "in the dialog" is optional, and the best guide if there.
        splits = list(matches(f"{_SETTING} {{command}}", forms[-1][:60]))
        for slots in sorted(splits, key=lambda slots: not slots["scope"].mark):
            command = _openings(forms[-1][min(len(forms[-1]), 60) - len(slots["command"]) :])[-1]
            if after("<negation>", command):
                return Clause(command, negated=True)
            is_whole = slots["scope"].mark or len(command) > 1
            if (
                is_whole
                and slots["scope"].last not in ("the", "a", "my")
                and (readings := read(command, self._chainable))
            ):
                return Clause(command, readings, slots["scope"])
        return Clause(forms[-1])

    def _first_cut(self, phrase: Phrase) -> tuple[Phrase, Phrase] | None:
        for left, joint, right in _joints(phrase):
            if fits("<opening> [<opening>] [<opening>]|no|nope", left) or _is_filler(right):
                continue
            if self._divides(left, joint, right):
                return left.marked(""), right
        return None

    def _divides(self, left: Phrase, joint: Phrase, right: Phrase) -> bool:
        if left.last in ("find", "locate") and joint.said == "and":
            return False
        first = self._clause(left)
        if first.negated:
            # "Don't save and close" forbids both; "don't send it, just save it" does not.
            return joint.first != "and" and self._opens_command(right)
        if not first.readings or self._within_label(left, joint, right):
            return False
        right = _openings(right)[-1]
        if _runs_on(first):
            surely = right.first in FIRM_VERBS and len(right) > 1
            if surely or any(fits(_SURELY_A_COMMAND, head) for head in _heads(right)):
                return self._opens_command(right)
            if any("query" in reading.slots for reading in first.readings):
                return bool(_SEQUENCE & set(joint.words) or after(OTHER_REQUESTS, right))
            return bool(_SEQUENCE & set(joint.words)) and self._opens_command(right)
        if _SEQUENCE & set(joint.words) or left.mark == ".":
            return bool(joint) or self._opens_command(right) or not self._is_label(right)
        # In "tick Email and Post", the last word is one more label.
        listed = any("targets" in reading.slots for reading in first.readings)
        member = next(_heads(right))
        parallel = len(member) == 1 and left.last in CONTROL_VERBS
        if listed and member.first not in FIRM_VERBS and (parallel or self._is_label(member)):
            return fits("submit|save|continue|send|confirm|apply", member)
        return self._opens_command(right)

    def _opens_command(self, phrase: Phrase) -> bool:
        clauses = map(self._clause, _heads(phrase))
        return any(clause.readings or clause.negated for clause in clauses)

    def _within_label(self, left: Phrase, joint: Phrase, right: Phrase) -> bool:
        return joint.said in ("and", "&") and any(
            self._is_label(left[-words_before:] + joint + right[:words_after])
            for words_before in range(1, min(len(left), 4) + 1)
            for words_after in range(1, min(len(right), 5) + 1)
        )


def _types_anywhere(reading: Reading) -> bool:
    return reading.rule.fallback and reading.slots.keys() == {"text"}


def _openings(phrase: Phrase) -> list[Phrase]:
    """The phrase, then what is left as each "okay", "could you" and "please" comes off."""
    forms = [phrase]
    while rest := after("<opening>", forms[-1]):
        if fits("right click|next (page|tab)", forms[-1][:2]) and not forms[-1].tokens[0].mark:
            break
        if forms[-1][:2].said == "can i" and rest.first in _WEIGHTY:
            break  # "can I cancel it?" asks, and does not tell
        asks = forms[-1].first in ("can", "could", "would", "will")
        forms.append(rest.marked("") if asks else rest)
    return forms


def _is_filler(phrase: Phrase) -> bool:
    return fits("(<courtesy>|<closing>) [<courtesy>|<closing>]", phrase)


def _joints(phrase: Phrase) -> Iterator[tuple[Phrase, Phrase, Phrase]]:
    """Each place where one command might end: what is before, the joining words, what is after."""
    for index in range(1, len(phrase)):
        left, rest = phrase[:index], phrase[index:]
        if left.last in ("and", "&", "but", "then"):
            continue
        if right := after(_JOINT, rest):
            yield left, rest[: len(rest) - len(right)], right
        elif left.mark.strip(":"):
            yield left, Phrase(), rest


def _heads(phrase: Phrase) -> Iterator[Phrase]:
    """The stretches that the first command of this phrase might be."""
    for number, (left, _, _) in enumerate(_joints(phrase)):
        if number < 4:
            yield left.marked("")
    yield phrase


def _runs_on(clause: Clause) -> bool:
    """Whether it ends in text of the user's own, where "and" may be just a word."""
    end = clause.phrase.tokens[-1]
    if end.quoted or fits("{_} (field|box|textbox|bar|input|area|fields|boxes)", clause.phrase):
        return False
    ends_in_text = [
        any(name in _FREE_TEXT and value.last == end.word for name, value in reading.slots.items())
        for reading in clause.readings
        if not {"entries", "entry", "deed", "targets"} & reading.slots.keys()
        and not reading.rule.fallback
    ]
    return all(ends_in_text) if ends_in_text else clause.phrase.first in ("type", "write", "enter")
