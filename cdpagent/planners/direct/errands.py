"""A command whose verb is not on show: the item that it is about, and the controls that do it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from cdpagent.core.view import Element
from cdpagent.language import intents
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.intents import Reading
from cdpagent.language.mood import is_story, sets_a_condition
from cdpagent.language.parse import bare, first_word, parse
from cdpagent.language.phrase import Phrase
from cdpagent.language.targets import targets
from cdpagent.language.terms import Role, Term
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Certainty, Evidence, certainty_of
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.ground.selection import select
from cdpagent.planners.direct.ground.variants import align, are_opposed, rewordings
from cdpagent.planners.direct.parts import Control

_LONGEST = 16  # words
_LONGEST_VERB = 3
_AS_GOOD = 0.15
_GUESS = 2
_NAMING = {one for one in Evidence if one.certainty is Certainty.SURE}
# "Rename F2", "Copy Ctrl+C", "Bold (Ctrl+B)", "Edit [e]"
_SHORTCUT = re.compile(r"\s*[(\[]?((Ctrl|Alt|Shift|Cmd|[⌘⌥⇧⌃])\b.*|\bF\d\d?|\bDel|\[.\])[)\]]?$")


@dataclass(frozen=True, slots=True)
class Errand:
    """`phrase` is the command with "it" in place of the words for its `item`, if it has one."""

    phrase: Phrase
    item: Control | None = None
    sorts: frozenset[str] = frozenset()
    """What the page's title calls its items, and so what a label may: "Close issue"."""


class Doer(NamedTuple):
    """It is not `is_sure` if its label names an object that the command did not."""

    reading: Reading
    control: Control
    is_sure: bool


def errand_in(phrase: Phrase, scene: Scene) -> Errand | None:
    """None for words that are no plain command, or whose item is in doubt."""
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
        return None
    if vocabulary.PRONOUNS.intersection(said.words[1:2]):
        subject = scene.subject
        return Errand(
            said,
            _standing_for(subject) if subject and _is_a_thing(_standing_for(subject)) else None,
        )
    if vocabulary.SWEEPING.intersection(said.words):
        return Errand(said)
    sorts = vocabulary.ITEM_NOUNS.intersection(words(scene.index.view.title))
    cuts = [at for at, word in enumerate(said.words) if word in vocabulary.ENDS_AN_OBJECT]
    for end in sorted({len(said), *cuts}):
        for start in range(1, min(_LONGEST_VERB + 1, end)):
            is_verb = vocabulary.PARTICLES.union(vocabulary.RELATIONS).issuperset(
                said.words[1:start]
            )
            if is_verb and (found := _things(said[start:end], scene)):
                is_clear = not found[1:] and not _is_on_its_row(said, found[0])
                it = Phrase.of(vocabulary.IT, said=False)
                return Errand(said[:start] + it + said[end:], found[0], sorts) if is_clear else None
    return Errand(said)


def _is_on_its_row(said: Phrase, thing: Control) -> bool:
    """Where rows show the verb or its opposite, it has been weighed already."""
    verb, row = words(said.words[0]), thing.place.item
    labels = {
        one.words[:1]
        for item in (row.series if row else ())
        for one in item.controls
        if not one.is_title
    }
    return any(
        one in (verb, *rewordings(verb)) or are_opposed(verb[0], one[0]) for one in labels if one
    )


def _standing_for(control: Control) -> Control:
    item = control.place.item
    return (item and item.handle) or control


def _is_a_thing(control: Control) -> bool:
    """Whether it is a row, a file or the like. The site's links and menus are not."""
    place, role = control.place, control.element.role
    if (
        not control.is_itself
        or place.is_chrome
        or role in ("menuitem", "tab")
        or roles.is_field(control.element)
    ):
        return False
    if place.item is None and role == "clickable" and not control.is_verb:
        row = control.element.parent.children if control.element.parent else ()
        return len(row) > 2 and all(isinstance(one, Element) and one.role == role for one in row)
    return role in ("option", "treeitem", "draggable") or (
        place.item is not None and _standing_for(control) is control
    )


def _things(said: Phrase, scene: Scene) -> list[Control]:
    """Those that these words name, about equally well. "The file" is the one that is open."""
    if (vocabulary.FILES | vocabulary.ARTICLES).issuperset(words(said.text)):
        return []
    found = [
        (one.cost + certainty_of(one.clues), _the_part_named(one.controls[0], said))
        for target in targets(said)
        if not (target.every or target.count)
        for style in ("open", "item")
        for one in select(scene, target, style, _is_a_thing)
        if len(one.controls) == 1 and not one.objection
        if set(one.clues.values()) <= _NAMING
        if Evidence.LABEL in one.clues.values() or _standing_for(one.controls[0]) is one.controls[0]
        if target.position
        or Evidence.LABEL in one.clues.values()
        or any(term.role is Role.NAME for term in target.terms)
    ]
    best = min((score for score, _ in found), default=0)
    close = list(dict.fromkeys(one for score, one in found if score <= best + _AS_GOOD))
    # A bare link with the same title only leads to the thing.
    full = [one for one in close if one.place.item and one.place.item.controls[1:]]
    titles = {one.place.item.title if one.place.item else one.label for one in close}
    return full if len(full) == len(titles) == 1 else close


def _the_part_named(thing: Control, said: Phrase) -> Control:
    """What passes for one row may be a list of bare names, whose first stands for no other."""
    parts = (thing, *(thing.place.item.controls if thing.place.item else ()))
    spoken = set(words(said.text))
    named = [
        one
        for one in parts
        if one is thing or (one.is_itself and one.element.role == "clickable" and not one.is_verb)
    ]
    return max(named, key=lambda one: len(spoken.intersection(one.words) - vocabulary.GRAMMAR))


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
        if is_pressing and is_whole and target and is_plain and not reading.doubt:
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
    is_other = unsaid & (vocabulary.SWEEPING | vocabulary.NEGATING) or (unsaid and is_for_an_item)
    if (
        unsaid - {*label[1:2]}
        or is_other
        or any(one.words[0] not in vocabulary.FILES for one in left)
    ):
        return None
    cost = sum(one.variant.evidence.cost for one in hits) + 0.1 * (len(label) - len(covered))
    return cost + _GUESS * bool(unsaid)
