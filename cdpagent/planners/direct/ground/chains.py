"""Grounds a whole utterance: its first command, the list that shares its verb, and what follows."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cdpagent.core import actions
from cdpagent.language import intents
from cdpagent.language.boundaries import plain_commands
from cdpagent.language.en import macros, say
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.intents import Reading
from cdpagent.language.parse import after_remarks, has_verb, is_tangled, listed, parse
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct.evidence import Candidate, Certainty, Evidence
from cdpagent.planners.direct.ground.clauses import (
    ONLY_TALK,
    has_object,
    has_text,
    is_command,
    is_remark,
    leads_on,
    leaves,
    names_a_command,
    sends_too_early,
    stands_alone,
)
from cdpagent.planners.direct.ground.controls import unfolding
from cdpagent.planners.direct.ground.readings import ground
from cdpagent.planners.direct.ground.scene import Scene

MOST_COMMANDS = 12
_TOO_MANY = say.TOO_MANY_COMMANDS.format(limit=MOST_COMMANDS)
_MOST_MEMBERS = 25
_KEPT = 40  # candidates for one command that are worth following up
_THINKING_S = 5
_FEW_PHRASES = 2
_CUT = 0.15  # a label that holds a joint comes first: "Save and continue"
_TIE = 0.1
_FREE = (Evidence.LITERAL, Evidence.ASSUMED)


class TooInvolved(Exception):
    """The words hold too many commands, or can be cut in more ways than there is time to weigh."""


class Chains:
    """For one utterance on one page. What was worked out for one reading serves the others."""

    def __init__(self, scene: Scene, grammar: Sequence[intents.Rule]) -> None:
        self._deadline = time.thread_time() + _THINKING_S
        self._grammar = grammar
        self._scene = scene
        self._verbs = {one.words[:1] for one in scene.index.controls if one.is_verb}
        self._readings: dict[Phrase, list[Reading]] = {}
        self._best: dict[tuple[Phrase, int | None], Candidate | None] = {}
        self._plausible: dict[tuple[Phrase, bool], bool] = {}
        self._lists: dict[tuple[intents.Intent, Phrase], list[Candidate]] = {}

    def readings(self, phrase: Phrase) -> list[Reading]:
        if phrase not in self._readings:
            self._keep_time()
            found = parse(phrase, self._grammar)
            self._readings[phrase] = [one for one in found if not names_a_command(one)]
        return self._readings[phrase]

    def _keep_time(self) -> None:
        """A first command may take as long as its page needs. The ways to go on multiply."""
        if len(self._readings) > _FEW_PHRASES and time.thread_time() > self._deadline:
            raise TooInvolved(say.TOO_INVOLVED)

    def candidates(self, phrase: Phrase) -> list[Candidate]:
        """Those in which every word has been looked at, though not every one explained."""
        if is_tangled(phrase):
            raise TooInvolved(say.TOO_INVOLVED)
        readings = self.readings(phrase)
        is_text = any(has_verb(one) and has_text(one) and not one.rest for one in readings)
        if plain_commands(phrase) > MOST_COMMANDS and not is_text:
            raise TooInvolved(_TOO_MANY)
        found = self._complete(readings, self._scene, 0)
        if any(_is_a_deed(one) for one in found):
            return found
        remarks = [one for one in after_remarks(phrase) if is_remark(one.skipped) and has_verb(one)]
        later = [one for one in self._complete(remarks, self._scene, 0) if _is_otherwise_sure(one)]
        # A question or a refusal takes any words, and must not swallow the command after it.
        return [one for one in found if not (later and takes_any_words(one))] + later

    def _complete(self, readings: list[Reading], scene: Scene, depth: int) -> list[Candidate]:
        firsts = sorted(
            (one for reading in readings for one in ground(reading, scene)),
            key=lambda one: one.score,
        )
        cut = [one for one in firsts if one.reading.rest and not sends_too_early(one)][:_KEPT]
        found = [one for first in cut for one in self._continued(first, scene, depth)]
        whole = [one for one in firsts if not one.reading.rest]
        if any(_is_a_joined_label(one) for one in whole):
            found = [replace(one, cost=one.cost + 1) for one in found]
        return [_against_cuts(one, found) for one in whole + found]

    def _continued(self, first: Candidate, scene: Scene, depth: int) -> Iterator[Candidate]:
        self._keep_time()
        rest, joint = first.reading.rest, first.reading.joint
        first = replace(first, cost=first.cost + _CUT)
        if depth >= MOST_COMMANDS - 1:
            yield replace(first, objection=_TOO_MANY)
            return
        if joint == "pause" and _holds_the_start_of(first, rest):  # a path: "File, Export, PDF"
            moves, cost = (*first.moves[:-1], unfolding(first.moves[-1])), first.cost - 2 * _CUT
            yield replace(first, moves=moves, cost=cost, rest=first.reading.verb + rest)
            return
        following = (
            self._following(first, scene, depth) if joint in ("and", "then", "pause") else None
        )
        if following and {move.effect for move in following.moves} <= {
            move.effect for move in first.moves
        }:
            if not has_verb(following.reading):
                following = None  # the same again is no second thing: "thin and crispy"
            elif not isinstance(
                first.moves[-1].action, actions.Click | actions.Press | actions.Scroll
            ):
                yield replace(first, rest=following.rest)
                return
        if following and (has_verb(following.reading) or (joint == "then" and leads_on(first))):
            yield _before(first, following)
        elif members := list(self._listed(first, first, scene, depth)):
            yield from members
        elif following and stands_alone(following.reading, first.reading):
            yield _before(first, following)
        elif self._may_follow(first, rest):
            yield first
        elif (
            joint == "then"
            and leads_on(first)
            and is_remark(rest)
            and vocabulary.ARTICLES.isdisjoint(rest.words[1:2])  # a name, and no verb and object
            and self._is_plausible(first.reading.verb + rest, True)
        ):
            yield replace(first, rest=first.reading.verb + rest)
        else:
            yield from _with_rest_unexplained(first)

    def _following(self, first: Candidate, scene: Scene, depth: int) -> Candidate | None:
        """The next command as it would be understood on this page, if it would."""
        control = next((move.control for move in reversed(first.moves) if move.control), None)
        is_left = control is not None and control.element.role == "link"
        if is_left and vocabulary.PRONOUNS.isdisjoint(first.reading.rest.words):
            control = control if isinstance(first.reading.intent, intents.Locate) else None
        key = first.reading.rest, control.element.ref if control else scene.subject_ref
        if key not in self._best:
            is_found = scene.found or isinstance(first.reading.intent, intents.Locate)
            after = replace(scene, subject_ref=key[1], found=is_found, carried="", earlier=())
            found = self._complete(self.readings(key[0]), after, depth + 1)
            self._best[key] = min(found, key=lambda one: one.score, default=None)
        best = self._best[key]
        # Free text may go on, and a bare name may be whom the rest is said to: "Nell, come here".
        is_name = isinstance(first.reading.intent, intents.Activate) and not has_verb(first.reading)
        is_open = is_name or has_text(first.reading)
        limit = Certainty.LOOSE if is_open else Certainty.DOUBTFUL
        if best is None or best.certainty > limit or (best.objection and leads_on(first)):
            return None
        if isinstance(best.reading.intent, intents.Decline) and first.moves[1:]:
            return None  # it may take some of them back: "all but not March"
        is_empty = isinstance(best.reading.intent, ONLY_TALK | intents.Assist)
        return (
            None if is_empty and has_text(first.reading) and first.reading.joint != "then" else best
        )

    def _listed(
        self, base: Candidate, so_far: Candidate, scene: Scene, depth: int
    ) -> Iterator[Candidate]:
        """With the rest taken for more of the same: "tick red, green and blue"."""
        if so_far.objection or len(so_far.moves) >= _MOST_MEMBERS or base.reading.joint == "reason":
            return
        if so_far.rest and so_far.rest.tokens[0].at < 0:
            return  # a paraphrase's next step is no member of a list
        for member in self._members(base.reading, so_far.rest, scene):
            if {move.control for move in member.moves} & {move.control for move in so_far.moves}:
                continue
            if _single_lists(member) & _single_lists(so_far):
                continue  # a second choice would only undo the first
            if _opens_an_item(member) and not _opens_an_item(base):
                continue  # "water the fern and the cactus" opens no cactus
            longer = replace(
                so_far,
                moves=so_far.moves + member.moves,
                clues={**member.clues, **so_far.clues},
                cost=max(so_far.cost, min(member.cost, 0.6)),
                rest=member.rest,
            )
            if not member.rest:
                yield longer
                return
            reading = replace(base.reading, rest=member.rest, joint=member.reading.joint)
            ends = self._continued(
                replace(longer, reading=reading, cost=longer.cost - _CUT), scene, depth
            )
            if found := [
                replace(one, reading=base.reading) for one in ends if one.certainty < Certainty.NONE
            ]:
                yield from found
                if not found[0].objection:
                    return

    def _members(self, base: Reading, rest: Phrase, scene: Scene) -> list[Candidate]:
        """The best for each place at which the next member may end, where there is one best."""
        if (base.intent, rest) not in self._lists:
            by_end: dict[int, list[Candidate]] = {}
            for reading in listed(base, rest):
                by_end.setdefault(len(reading.rest), []).extend(ground(reading, scene))
            best = []
            for some in filter(None, by_end.values()):
                top = min(some, key=lambda one: one.score)
                rivals = {one.effect for one in some if one.score <= top.score + _TIE}
                if len(rivals) == 1 and top.certainty <= Certainty.LOOSE and not top.objection:
                    best.append(top)
            self._lists[base.intent, rest] = sorted(best, key=lambda one: len(one.rest))
        return self._lists[base.intent, rest]

    def _may_follow(self, first: Candidate, rest: Phrase) -> bool:
        """Whether the rest is a command for a page that is not here yet."""
        joint = first.reading.joint
        if joint not in ("and", "then", "pause") or isinstance(
            first.reading.intent, intents.Decline
        ):
            return False
        is_unmistakable = joint == "then" or rest.words[0] in vocabulary.COMMAND_VERBS
        if joint == "pause" and not (is_unmistakable or leads_on(first)):
            return False  # it may as well take the first back: "8 hours, hmm, call it 7"
        if has_text(first.reading, how="type") and not is_unmistakable:
            return False
        if has_text(first.reading) and not is_unmistakable and not has_object(rest):
            return False  # "drag and drop"
        if joint != "then" and len(rest) == 1 and self._verbs.isdisjoint([words(rest.text)]):
            return self._is_plausible(rest, may_be_labels=False)
        if _is_done_to_it(rest) and not has_text(first.reading):
            return True  # its verb may show only once the first is done
        # A verb that this page has is about this page, unless the first command leaves it.
        is_here = not leaves(first) and words(rest.words[0])[:1] in self._verbs
        return self._is_plausible(rest, leads_on(first) and not is_here)

    def _is_plausible(self, phrase: Phrase, may_be_labels: bool) -> bool:
        """A verb that is only some label's counts if the step before leads to another page."""
        if (phrase, may_be_labels) not in self._plausible:
            self._plausible[phrase, may_be_labels] = any(
                is_command(one, may_be_labels)
                and (not one.rest or (one.joint != "reason" and self._is_plausible(one.rest, True)))
                for one in self.readings(phrase)
            )
        return self._plausible[phrase, may_be_labels]


def _holds_the_start_of(first: Candidate, rest: Phrase) -> bool:
    control = first.moves[-1].control if first.moves else None
    if (
        control is None
        or not control.is_itself
        or not isinstance(first.reading.intent, intents.Activate)
    ):
        return False
    said = words(rest.text)
    entries = map(words, control.element.attributes.get("holds", "").splitlines())
    return any(one and said[: len(one)] == one[: len(said)] for one in entries)


def _is_done_to_it(phrase: Phrase) -> bool:
    verb, *others = phrase.words
    return verb in vocabulary.DEEDS and len(others) == 1 and others[0] in vocabulary.PRONOUNS


def _single_lists(candidate: Candidate) -> set[int]:
    chosen = (one.control.element for one in candidate.moves if one.control and one.control.option)
    return {one.ref for one in chosen if one.options and "multiple" not in one.states}


def _is_a_joined_label(candidate: Candidate) -> bool:
    """As "Save and continue editing" is for "save and keep editing"."""
    labels = (one.control.words for one in candidate.moves if one.control and one.control.is_itself)
    is_said = any(
        token.word == macros.AND and clue is not Evidence.LITERAL
        for token, clue in candidate.clues.items()
    )
    return (
        is_said
        and candidate.certainty <= Certainty.LOOSE
        and any(macros.AND in one for one in labels)
    )


def _with_rest_unexplained(first: Candidate) -> Iterator[Candidate]:
    """Before a mere remark the command is still offered. Before another command it is refused."""
    rest, joint = first.reading.rest, first.reading.joint
    if first.certainty > Certainty.LOOSE or isinstance(first.reading.intent, intents.Decline):
        return
    if joint in ("pause", "reason") and is_remark(rest) and not has_text(first.reading):
        clues = {**first.clues, **dict.fromkeys(rest, Evidence.NONE)}
        yield replace(first, clues=clues, rest=Phrase())
    elif joint in ("and", "then"):
        objection = say.REST_UNKNOWN.format(words=say.quoted(rest.text))
        yield replace(first, cost=first.cost + 2.4, objection=objection)


def _before(first: Candidate, following: Candidate) -> Candidate:
    """Nothing is done unless all of it can be."""
    return replace(first, objection=first.objection or following.objection)


def _opens_an_item(candidate: Candidate) -> bool:
    return any(move.control and move.control.is_title for move in candidate.moves)


def _against_cuts(candidate: Candidate, cuts: list[Candidate]) -> Candidate:
    """Free text gives way to a reading that finds a command in it: "type hi and press enter"."""
    reading = candidate.reading
    text: Phrase = getattr(reading.intent, "text", Phrase())
    if not text or text.quoted or candidate.clues.get(text.tokens[0]) not in _FREE:
        return candidate
    is_named = getattr(reading.intent, "target", None) is not None and not has_text(reading)
    for cut in cuts:
        is_inside = text.tokens[0].at <= cut.reading.phrase.tokens[-1].at < text.tokens[-1].at
        is_as_good = (
            cut.certainty <= Certainty.LOOSE
            and cut.cost < 2
            and cut.reading.cost < 1
            and (bool(cut.rest) or len(cut.moves) > 1)
        )
        has_field = getattr(cut.reading.intent, "target", None) is not None
        if is_inside and is_as_good and (has_field or not is_named):
            return replace(candidate, cost=candidate.cost + 1.5)
    return candidate


def takes_any_words(candidate: Candidate) -> bool:
    intent = candidate.reading.intent
    is_question = isinstance(intent, intents.Read) and intent.part == "answer"
    return (is_question or isinstance(intent, intents.Decline)) and not candidate.rest


def _is_a_deed(candidate: Candidate) -> bool:
    is_understood = candidate.certainty < Certainty.NONE and not candidate.objection
    return is_understood and not takes_any_words(candidate)


def _is_otherwise_sure(candidate: Candidate) -> bool:
    skipped = set(candidate.reading.skipped)
    others = (one.certainty for token, one in candidate.clues.items() if token not in skipped)
    acts = any(move.action or move.control for move in candidate.moves)
    return acts and not candidate.objection and max(others, default=Certainty.SURE) < Certainty.NONE
