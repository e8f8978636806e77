"""A command whose verb is not on show: the item that it is about, and the controls that do it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from cdpagent.language import intents
from cdpagent.language.en import macros
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.intents import Reading
from cdpagent.language.mood import is_story, sets_a_condition
from cdpagent.language.parse import bare, first_word, parse
from cdpagent.language.phrase import Phrase
from cdpagent.language.template import ends_of, fits
from cdpagent.language.terms import Role, Term
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Evidence
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.ground.selection import main_series
from cdpagent.planners.direct.ground.variants import align, are_opposed, rewordings
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.things import is_a_thing, one_thing, several_things, thing_at

_LONGEST = 16  # words
_LONGEST_VERB = 3
_GUESS = 2
_IT = Phrase.of(vocabulary.IT, said=False)
_FOR_IT = Phrase.of(vocabulary.FOR, said=False) + _IT
# "Rename F2", "Copy Ctrl+C", "Bold (Ctrl+B)", "Edit [e]"
_SHORTCUT = re.compile(r"\s*[(\[]?((Ctrl|Alt|Shift|Cmd|[⌘⌥⇧⌃])\b.*|\bF\d\d?|\bDel|\[.\])[)\]]?$")


@dataclass(frozen=True, slots=True)
class Errand:
    """`phrase` is the command with "it" in place of the words for its `items`, if it has any.

    `sorts` are what the user and the page's title call them, and so what a label may: "Close
    issue". `evidence` says how well the words name them.
    """

    phrase: Phrase
    items: tuple[Control, ...] = ()
    sorts: frozenset[str] = frozenset()
    evidence: Evidence = Evidence.LABEL

    @property
    def item(self) -> Control | None:
        return self.items[0] if self.items else None


class Doer(NamedTuple):
    """It is not `is_sure` if its label names an object that the command did not."""

    reading: Reading
    control: Control
    is_sure: bool


def errands_in(phrase: Phrase, scene: Scene) -> list[Errand]:
    """One for each item that the words may mean, and none if they are no plain command."""
    is_polite = any(one.doubt for one in parse(phrase)[:1])
    said = bare(phrase)
    is_command = not vocabulary.DEEDS.isdisjoint(words(first_word(phrase))[:1])
    if (
        not is_command
        or is_polite
        or len(said) > _LONGEST
        or is_story(said)
        or sets_a_condition(said)
    ):
        return []
    if end := max(ends_of(macros.RENAMING, said), default=0):
        said = Phrase.of(macros.RENAME, said=False) + said[end:]
    if vocabulary.PRONOUNS.intersection(said.words[1:2]):
        thing = thing_at(scene.subject) if scene.subject else _only_result(scene)
        return [Errand(said, (thing,) if thing and is_a_thing(thing) else ())]
    sorts = vocabulary.ITEM_NOUNS.intersection(words(f"{scene.index.view.title} {said.text}"))
    for named, with_it in reversed(list(_objects(said))):
        if things := several_things(named, scene):
            return [Errand(with_it, things, sorts)]
    is_sweeping = not vocabulary.SWEEPING.isdisjoint(said.words)  # "all" never becomes one
    for named, with_it in () if is_sweeping else (*_objects(said), *_mentions(said)):
        if found := one_thing(named, scene):
            evidence = Evidence.LABEL if found.is_sure else Evidence.PARTIAL
            errands = [Errand(with_it, one, sorts, evidence) for one in found.choices]
            return [] if _is_on_its_row(said, errands[0].items[0]) else errands
    return [Errand(said)]


def _only_result(scene: Scene) -> Control | None:
    """What "it" means once a search has left one item."""
    found = main_series(scene.index.items) if scene.query else []
    is_it = len(found) == 1 and set(words(scene.query)) <= set(words(found[0].block.text))
    return found[0].handle if is_it else None


def _objects(said: Phrase) -> Iterator[tuple[Phrase, Phrase]]:
    """The words that may be the verb's object, shortest first, and the command with "it" there."""
    cuts = [at for at, word in enumerate(said.words) if word in vocabulary.ENDS_AN_OBJECT]
    for end in sorted({len(said), *cuts}):
        for start in range(1, min(_LONGEST_VERB + 1, end)):
            if vocabulary.PARTICLES.union(vocabulary.RELATIONS).issuperset(said.words[1:start]):
                yield said[start:end], said[:start] + _IT + said[end:]


def _mentions(said: Phrase) -> Iterator[tuple[Phrase, Phrase]]:
    """Where the other words are a label's: "remove Ann from the team", "reset Ann's password"."""
    for at, token in enumerate(said.tokens[1:-1], 1):
        if at > 1 and token.word in vocabulary.RELATIONS:
            is_its_list = fits(macros.IN_A_LIST, said[at:])
            yield said[1:at], said[:1] + _IT + said[len(said) if is_its_list else at :]
            yield said[at + 1 :], said[:at] + _FOR_IT
        if owner := re.fullmatch(macros.POSSESSIVE, token.text):
            yield said[1:at] + Phrase.of(owner[1]), said[:1] + said[at + 1 :] + _FOR_IT


def _is_on_its_row(said: Phrase, thing: Control) -> bool:
    """Where rows show the verb or its opposite, it has been weighed already."""
    verb, row = words(said.words[0]), thing.place.item
    labels = {
        one.words[:1]
        for item in (row.series if row else ())
        for one in item.controls
        if not one.is_title and one.element.role != "draggable"
    }
    return any(
        one in (verb, *rewordings(verb)) or are_opposed(verb[0], one[0]) for one in labels if one
    )


def doers(errand: Errand, scene: Scene, among: Iterable[Control]) -> list[Doer]:
    """The controls whose label is the command's verb, the best of them only."""
    usable = [
        one
        for one in among
        if one.option or one.held or one.element.role in roles.PRESSED | {"menuitemcheckbox"}
        if "covered" not in one.element.states
    ]
    found = [
        (round(cost + reading.cost, 1), Doer(reading, control, cost < _GUESS))
        for reading, terms in _verbs(errand.phrase)
        for control in usable
        if (cost := _fit(terms, control, scene, errand)) is not None
    ]
    best = min((cost for cost, _ in found), default=0)
    closest = list({one.control: one for cost, one in found if cost == best}.values())
    # A menu has its plainest entry first: "Save Text" before "Save Workspace".
    return closest if all(one.is_sure for one in closest) else closest[:1]


def editing_in(phrase: Phrase) -> Reading | None:
    """The reading that asks for no more than to edit or rename its item."""
    found = []
    for reading, terms in _verbs(phrase):
        said = [word for one in terms if one.role is not Role.GRAMMAR for word in one.words]
        found += [reading] * (len(said) == 1 and said[0] in vocabulary.EDITING)
    return min(found, key=lambda one: one.cost, default=None)


def _verbs(phrase: Phrase) -> Iterator[tuple[Reading, tuple[Term, ...]]]:
    for reading in parse(phrase):
        intent, rest = reading.intent, reading.rest
        is_whole = not rest or rest.tokens[0].at < 0 or reading.joint == "then"
        is_pressing = isinstance(intent, intents.Activate) and intent.how in ("say", "click")
        target = getattr(intent, "target", None)
        is_plain = target is not None and not (
            target.position or target.every or target.count or target.compares or target.excluded
        )
        if is_pressing and is_whole and target and is_plain and reading.doubt != "unclear":
            yield reading, target.terms


def _fit(terms: tuple[Term, ...], control: Control, scene: Scene, errand: Errand) -> float | None:
    """The cost, if the label starts with the verb and holds the command's other words."""
    is_for_an_item = errand.item is not None
    shown = control.element.attributes.get("lead") if control.is_itself else None
    label = words(_SHORTCUT.sub("", shown or control.label)) or control.words
    hits = align(label, scene.finder.lexicon.variants(terms))
    hits = [one for one in hits if one.variant.evidence in (Evidence.LABEL, Evidence.SYNONYM)]
    if not hits or hits[0].at or hits[0].variant.terms[0]:
        return None
    said = {at for one in hits for at in one.variant.terms}
    covered = {one.at + at for one in hits for at in range(len(one.variant.words))}
    unsaid = {word for at, word in enumerate(label) if at not in covered} - vocabulary.GRAMMAR
    left = [one for at, one in enumerate(terms) if at not in said and one.role is not Role.GRAMMAR]
    # "Delete selected orders" is for the item, but "Delete account" may not be.
    if is_for_an_item and not vocabulary.SELECTED.isdisjoint(label):
        at = next(at for at, word in enumerate(label) if word in vocabulary.SELECTED)
        unsaid -= set(label[at : at + 2])
    row = errand.item.place.item if errand.item else None
    is_its_own = row is not None and any(one.title == row.title for one in control.place.items)
    if is_its_own and vocabulary.POINTING.intersection(label[-2:-1]):
        unsaid -= {label[-1]}  # "Delete this note"
    unsaid -= vocabulary.ANY_ITEM | vocabulary.FILES | errand.sorts
    unsaid -= set(errand.item.words if errand.item else ())  # "Mute Ann Lee"
    is_other = unsaid & (vocabulary.SWEEPING | vocabulary.NEGATING) or (unsaid and is_for_an_item)
    # "Pin to channel" is done to the item all the same. "Move to trash" is no mere move.
    has_place = len(label) == 3 and label[1] in vocabulary.RELATIONS and covered == {0}
    has_place &= label[0] not in vocabulary.NEED_A_PLACE
    may_name_it = control.element.role == "menuitem" and bool(unsaid & vocabulary.ITEM_NOUNS)
    if is_for_an_item and not left and (has_place or (may_name_it and len(label) == 2)):
        return _GUESS + hits[0].variant.evidence.cost
    if (
        unsaid - {*label[1:2]}
        or is_other
        or any(one.words[0] not in vocabulary.FILES for one in left)
    ):
        return None
    cost = sum(one.variant.evidence.cost for one in hits) + 0.1 * (len(label) - len(covered))
    return cost + _GUESS * bool(unsaid)
