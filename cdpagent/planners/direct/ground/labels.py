"""How much of a control's label was said, and what that can count for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import Words, is_participle, stem
from cdpagent.language.terms import Role, Target, Term
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Clues, Evidence, score_of
from cdpagent.planners.direct.ground.variants import Hit, Variant, align, are_opposed
from cdpagent.planners.direct.parts import Control

Style = Literal["click", "open", "say", "pick", "value", "item"]
"""`open` may not press a verb that was not said. `say` has its verb among the terms. `pick` is for
options and boxes, `value` for fields, and with `item` labels play no part."""


@dataclass(frozen=True, slots=True)
class Match:
    """`labelled` if any of its label was said, and `names_item` if its item was told apart."""

    control: Control
    clues: Clues
    cost: float
    labelled: bool = True
    names_item: bool = False

    @property
    def score(self) -> float:
        return score_of(self.clues, self.cost)


@dataclass(frozen=True, slots=True)
class Label:
    """What one of a control's names makes of the terms."""

    evidence: dict[int, Evidence]
    unsaid: Words
    starts_said: bool
    cost: float


class Labels:
    """For one target on one page. `content` is the places of its terms that are no grammar."""

    def __init__(
        self, terms: Sequence[Term], variants: dict[str, list[Variant]], content: list[int]
    ) -> None:
        self._terms = terms
        self._variants = variants
        self._content = content
        self._read: dict[Words, Label | None] = {}

    def read(self, name: Words) -> Label | None:
        if name not in self._read:
            self._read[name] = self._read_label(name, align(name, self._variants))
        return self._read[name]

    def _read_label(self, name: Words, hits: list[Hit]) -> Label | None:
        terms = self._terms
        evidence = {at: hit.variant.evidence for hit in hits for at in hit.variant.terms}
        if hits and 0 not in evidence and terms[0].words == name:
            evidence[0] = Evidence.LABEL  # "compose a new message" says its label twice over
        covered = {hit.at + one for hit in hits for one in range(len(hit.variant.words))}
        covered |= {len(name) - 1} if hits and name[-1] in vocabulary.SOFT_ENDING else set()
        left = [word for at, word in enumerate(name) if at not in covered]
        is_grammar = all(terms[at].role is Role.GRAMMAR for at in evidence)
        if not evidence or (is_grammar and (0 not in covered or set(left) - vocabulary.GRAMMAR)):
            return None
        others = [one.words[0] for at, one in enumerate(terms) if at not in evidence]
        is_title = len(name) > 5
        if not is_title and any(are_opposed(said, shown) for said in others for shown in left):
            return None
        before = (word for at, word in enumerate(name[: max(covered)]) if at not in covered)
        if not vocabulary.NEGATING.isdisjoint(before if name[3:] else left):
            return None
        order = [hit.variant.terms[0] for hit in hits]
        is_shuffled = order != sorted(order)
        if is_shuffled and any(are_opposed(one, other) for one in name for other in name):
            return None  # "high to low" is not "low to high"
        if len(covered) == len(name) > 2 and list(evidence.values()).count(Evidence.LIKENESS) == 1:
            # One letter off in a longer label that is otherwise exact: "add to card".
            evidence = {
                at: min(one, Evidence.SOUND, key=lambda e: e.rank) for at, one in evidence.items()
            }
        first = next((at for at, word in enumerate(name) if word not in vocabulary.SOFT), 0)
        unsaid = tuple(
            word
            for word in left
            if (
                word not in vocabulary.GRAMMAR
                or (word == name[-1] and word in vocabulary.PARTICLES)
            )
            and word not in vocabulary.SOFT
            and (not word[0].isdigit() or word in vocabulary.ORDINALS)
        )
        cost = sum(hit.variant.evidence.cost for hit in hits) + 0.2 * is_shuffled
        cost += 0.2 * bool(set(left) - vocabulary.GRAMMAR) + min(0.12, 0.04 * len(unsaid))
        cost += 0.3 * (0 not in covered and vocabulary.RELATIONS.get(name[0]) in ("from", "to"))
        # "Pin for Rota" is likelier the button than the link to Rota beside it.
        is_a_modifier = all(terms[at].relation not in ("", "owner") for at in evidence)
        heads = (terms[at] for at in self._content[:1] if not terms[at].relation)
        cost += 0.2 * (is_a_modifier and any(one.role is Role.NAME for one in heads))
        return Label(evidence, unsaid, bool({0, first} & covered), cost + 0.1 * bool(unsaid))

    def starts_with_label(self, control: Control, label: Label) -> bool:
        """Whether the first word is a button's own, and so a verb though no known one."""
        is_word = self._terms[0].role in (Role.NAME, Role.RECALLED)
        is_button = control.held or control.element.role in roles.PRESSED
        return (
            is_word
            and is_button
            and 0 in label.evidence
            and label.starts_said
            and not control.is_title
        )

    def limit(
        self,
        control: Control,
        target: Target,
        style: Style,
        label: Label,
        match: Match,
        verb: bool,
    ) -> Evidence | None:
        """The most that this label's words can count for, given what was left unsaid."""
        name, unsaid = control.words or ("",), label.unsaid
        if self._is_beside_the_point(control, style, label, match):
            return None
        is_all_said = style == "click" and len(label.evidence) >= len(self._content)
        if is_all_said and unsaid == name[-1:] and vocabulary.POINTING.intersection(name[-2:-1]):
            return Evidence.GRAMMAR  # "Delete this note" only points at its own item
        sweeps = not vocabulary.SWEEPING.isdisjoint(unsaid)
        if sweeps and name[0] not in vocabulary.SWEEPING_FREELY and _acts(control):
            return Evidence.MENTION if style == "click" else None
        if target.number is not None and (unsaid or len(name) > 2):
            return None
        if target.position and not vocabulary.ORDINALS.isdisjoint(name):
            return None
        is_counted = (target.position or target.compares or target.every) and style != "value"
        is_part = unsaid or (len(label.evidence) < len(name) and not control.repeated)
        is_noun = all(
            self._terms[at].role in (Role.NOUN, Role.KIND, Role.GRAMMAR) for at in label.evidence
        )
        if (
            is_counted
            and is_noun
            and not verb
            and (is_part or (control.is_verb and not target.kind))
        ):
            return None  # "the last result" is not "More results"
        is_long = len(name) > 4 and not any(token.quoted for token in target.tokens)
        is_title = control.is_main and not (verb or control.is_verb)
        if unsaid and is_title and any(at not in label.evidence for at in self._content):
            return None  # its title is then one of the item's texts, like any other
        if (verb or _is_button(control)) and self._is_another_form(name, label):
            return None
        said = {self._terms[at].words[0] for at in label.evidence} - vocabulary.GRAMMAR
        # A closed section's sentence is no label, and "my list" is not the gift list.
        if unsaid and ((control.held and is_long) or (said and said <= vocabulary.ALSO_THINGS)):
            return Evidence.MENTION
        if unsaid and said and said <= vocabulary.PARTS and not (label.starts_said or verb):
            return None  # "the yoga page" is not its row's "Current page status"
        if verb:
            return self._limit_of_verb(control, label, match)
        return self._limit_of_name(control, target, style, label, match)

    def _limit_of_name(
        self, control: Control, target: Target, style: Style, label: Label, match: Match
    ) -> Evidence | None:
        name, unsaid, acts = control.words or ("",), label.unsaid, _acts(control)
        said = {self._terms[at].words[0] for at in label.evidence} - vocabulary.GRAMMAR
        is_qualified = not label.evidence.keys() >= set(self._content)
        if said and said <= vocabulary.SCREENS and is_qualified and not match.names_item:
            return Evidence.MENTION  # "the users page" is not the link Pages
        if acts and style == "say" and not target.position:
            return Evidence.MENTION  # a command starts with its verb
        if acts and not label.starts_said:
            may_pick = style == "click" or (style == "open" and name[0] in vocabulary.NOUN_VERBS)
            return Evidence.MENTION if may_pick or name[0] in vocabulary.ADDING else None
        if acts and style in ("open", "pick") and name[0] not in vocabulary.NOUN_VERBS:
            return Evidence.PARTIAL if roles.is_disclosure(control.element) else Evidence.MENTION
        if (
            style == "say"
            and (unsaid or len(label.evidence) < len(self._content))
            and not (target.position or match.names_item)
        ):
            return Evidence.PARTIAL if not unsaid or not control.is_title else Evidence.MENTION
        sweeps = not vocabulary.SWEEPING.isdisjoint(unsaid)
        is_excused = sweeps or (label.starts_said and match.names_item and control.repeated)
        return Evidence.PARTIAL if unsaid and not is_excused else Evidence.GRAMMAR

    def _is_beside_the_point(
        self, control: Control, style: Style, label: Label, match: Match
    ) -> bool:
        """Whether the label's words were said, but not as a name for this control."""
        terms = self._terms
        is_only_verb = style == "say" and set(label.evidence) == {0} and terms[1:]
        is_elsewhere = not label.starts_said or (label.unsaid and not match.names_item)
        if is_only_verb and terms[0].words[0] in vocabulary.OPENING and is_elsewhere:
            return True  # "open that one" is about neither "4 Open" nor "View cart"
        if style in ("open", "pick") and self._is_only_all(control, label, style):
            return True
        if self._is_only_a_party(control, label):
            return True
        # In "the arrow next to Save", they only say where another control is.
        at = next((at for at, one in enumerate(terms) if one.words[0] in vocabulary.BESIDE), 0)
        is_named = any(one.kind == "icon" or one.role is Role.NAME for one in terms[:at])
        is_named |= not label.unsaid and any(one.kind in ("button", "link") for one in terms[:at])
        is_landmark = is_named and min(label.evidence) > at
        return is_landmark and control.element.role in roles.PRESSED

    def _is_only_a_party(self, control: Control, label: Label) -> bool:
        """Ann's message is not the link to Ann, though her profile is."""
        terms = self._terms
        nouns = [one.words[0] for one in terms if one.role is Role.NOUN and not one.relation]
        if not nouns or nouns[0] in vocabulary.RECORDS:
            return False
        is_its_title = control.is_main and not control.place.is_furniture
        is_a_party = all(terms[at].relation in ("from", "to", "owner") for at in label.evidence)
        return is_a_party and not is_its_title and (control.held or control.element.role == "link")

    def _is_only_all(self, control: Control, label: Label, style: Style) -> bool:
        """Showing "all the orders" is no "Select all", and ticking them no "Delete all"."""
        said = {self._terms[at].words[0] for at in label.evidence}
        own = vocabulary.SWEEPING_FREELY if style == "open" else vocabulary.PICKING
        is_a_box = style == "pick" and control.is_itself and roles.is_tickable(control.element)
        is_other = not is_a_box and (vocabulary.SWEEPING | own).isdisjoint(control.words[:1])
        return said <= vocabulary.SWEEPING and is_other

    def _is_another_form(self, name: Words, label: Label) -> bool:
        """A button's "Following" is not "Follow", and "archived" is no "Archive"."""
        forms = (
            self._terms[at].words[0]
            for at, one in label.evidence.items()
            if one is Evidence.INFLECTION
        )
        return any(
            stem(said) == stem(name[0]) and is_participle(said) != is_participle(name[0])
            for said in forms
        )

    def _has_other_object(self, name: Words, label: Label) -> bool:
        """Whether the same preposition leads elsewhere: "add to my playlist", "Add to queue"."""
        said = (at for at in label.evidence if self._terms[at].words[0] in vocabulary.RELATIONS)
        following = (next((one for one in self._content if one > at), None) for at in said)
        is_unlabelled = any(at is not None and at not in label.evidence for at in following)
        return is_unlabelled and bool(label.unsaid) and name[-1] in label.unsaid and len(name) > 2

    def _limit_of_verb(self, control: Control, label: Label, match: Match) -> Evidence | None:
        """The verb must be the label's own, and the object the label's or the control's item."""
        verb = label.evidence.get(0)
        if verb is None:
            return None
        if self._has_other_object(control.words, label):
            return None
        objects = [at for at in self._content if at not in label.evidence]
        # To choose a command in a list's dropdown does it to nothing yet.
        has_object = objects or any(one.words[0] in vocabulary.PRONOUNS for one in self._terms)
        is_in_a_row = control.place.item is not None and control.repeated and match.names_item
        is_bulk = has_object and control.is_verb and not is_in_a_row
        if not label.starts_said or (control.option and (label.unsaid or is_bulk)):
            return Evidence.MENTION
        if not label.unsaid or vocabulary.SWEEPING.issuperset(label.unsaid):
            return Evidence.GRAMMAR
        if match.names_item or (control.repeated and control.place.item):
            return Evidence.GRAMMAR
        if objects and self._terms[objects[0]].relation == "":
            is_about_it = any(word in vocabulary.RELATIONS for word in control.words[1:2])
            if not is_about_it:
                return None if match.score > 1 else Evidence.MENTION  # "cancel my order" for a plan
        return Evidence.PARTIAL


def _is_button(control: Control) -> bool:
    return control.held or (control.is_itself and control.element.role in roles.BUTTONS)


def _acts(control: Control) -> bool:
    """Whether its label is a verb that does more than show something."""
    shows = not (vocabulary.SOFT | vocabulary.OPENING).isdisjoint(control.words[:1])
    return _is_button(control) and control.is_verb and not shows
