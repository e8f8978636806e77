"""The rows, cards and files that some words name, whatever is then to be done with them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from cdpagent.core.view import Element
from cdpagent.language.en import macros
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import is_plural, words
from cdpagent.language.phrase import Phrase
from cdpagent.language.targets import targets
from cdpagent.language.terms import Role, Target
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Certainty, Evidence, certainty_of
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.ground.selection import Selection, select
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.structure import holds

_AS_GOOD = 0.15
_OF_ITS_LABEL = {Evidence.LABEL, Evidence.PARTIAL}
_STANDS_ALONE = ("option", "treeitem", "draggable")


class Named(NamedTuple):
    """Each of the `choices` is the things that the words may mean together."""

    choices: tuple[tuple[Control, ...], ...]
    is_sure: bool = True


def one_thing(said: Phrase, scene: Scene) -> Named | None:
    """Those that these words name, about equally well. "The file" is the one that is open."""
    if (vocabulary.FILES | vocabulary.ARTICLES).issuperset(words(said.text)):
        return None
    found = [
        one
        for target in targets(said)
        if not (target.every or target.count)
        for style in ("open", "item")
        for one in select(scene, target, style, is_a_thing)
        if len(one.controls) == 1 and _is_singled_out(one, target)
    ]
    named = _likeliest(found)
    things = [one for (one,) in named.choices] if named else []
    # A bare link with the same title only leads to the thing.
    full = [one for one in things if one.place.item and one.place.item.controls[1:]]
    titles = {one.place.item.title if one.place.item else one.label for one in things}
    is_twice = len(full) == len(titles) == 1
    return named._replace(choices=((full[0],),)) if named and is_twice else named


def _is_singled_out(found: Selection, target: Target) -> bool:
    control = found.controls[0]
    if not _OF_ITS_LABEL.isdisjoint(found.clues.values()):
        return True
    if _names_a_neighbour(control, target):
        return False
    has_name = target.position or target.best or any(one.role is Role.NAME for one in target.terms)
    return bool(has_name) and (control.place.item is None or _stands_for_its_item(control))


def _names_a_neighbour(handle: Control, target: Target) -> bool:
    """A block that has no like may be a list of names, whose first stands for no other."""
    item = handle.place.item
    said = {word for term in target.terms for word in term.words}
    names = (one for one in item.controls if one.is_title) if item and not item.series[1:] else ()
    return any(one is not handle and one.words and said.issuperset(one.words) for one in names)


def several_things(said: Phrase, scene: Scene) -> tuple[Control, ...]:
    """For "all the orders", "the first two" or "Ann's and Bo's", if that leaves no doubt."""
    if together := _together(said, scene):
        return together
    cuts = [at for at, word in enumerate(said.words) if word == macros.AND]
    ends = sorted({*cuts, *(at + 1 for at, token in enumerate(said) if token.mark), len(said)})
    members = [said[start + (start in cuts) : end] for start, end in pairwise([0, *ends])]
    if not cuts or not all(members):
        return ()
    named = [_beyond_doubt(one_thing(one, scene)) for one in members]
    things = tuple(dict.fromkeys(thing for some in named for thing in some))
    return things if all(named) and things[1:] else ()


def _together(said: Phrase, scene: Scene) -> tuple[Control, ...]:
    def found(target: Target) -> Iterator[Selection]:
        yield from select(scene, target, "pick", is_row_box)
        if target.every or target.position:
            yield from select(scene, target, "item", is_a_thing)

    is_many = said and any(one.every or one.count for one in targets(said))
    if not (is_many or any(map(is_plural, said.words))):
        return ()
    ways = [
        Selection(tuple(map(thing_at, one.controls)), one.clues, one.cost, one.objection)
        for target in targets(said)
        for one in found(target)
    ]
    things = _beyond_doubt(_likeliest(ways))
    return things if len(set(things)) == len(things) > 1 else ()


def _likeliest(found: list[Selection]) -> Named | None:
    scored = [
        (one.cost + certainty, one.controls, certainty)
        for one in found
        if one.controls and not one.objection
        if (certainty := certainty_of(one.clues)) <= Certainty.LOOSE
    ]
    best = min((score for score, _, _ in scored), default=0)
    close = [(controls, sure) for score, controls, sure in scored if score <= best + _AS_GOOD]
    choices = tuple(dict.fromkeys(controls for controls, _ in close))
    return Named(choices, all(sure is Certainty.SURE for _, sure in close)) if close else None


def _beyond_doubt(named: Named | None) -> tuple[Control, ...]:
    return named.choices[0] if named and named.is_sure and not named.choices[1:] else ()


def thing_at(control: Control) -> Control:
    """What it is a part of. A card in a column, or an event in a day, is a thing of its own."""
    item = control.place.item
    is_a_part = item is not None and not (item.only_gathers or _is_an_entry(control))
    return (item and is_a_part and item.handle) or control


def _is_an_entry(control: Control) -> bool:
    return control.element.role in _STANDS_ALONE or control.is_entry


def _stands_for_its_item(control: Control) -> bool:
    item = control.place.item
    return item is not None and item.handle is control and not item.only_gathers


def is_a_thing(control: Control) -> bool:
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
    return _is_an_entry(control) or _stands_for_its_item(control)


def parts_of(thing: Control, scene: Scene) -> list[Control]:
    """Its own controls, in a scene that may be later than its own."""
    now = scene.index.control(thing.element.ref)
    if now is None:
        return []
    row = now.place.item
    if row and (row.block.kind == "row" or _stands_for_its_item(now)):
        return row.controls
    around = row.controls if row else scene.index.controls
    return [one for one in around if one is not now and holds(now.element.box, one.element.box)]


def is_row_box(control: Control) -> bool:
    """Only a box that surely does nothing but select: one before a task's name completes it."""
    item = control.place.item
    is_in_table = item is not None and item.block.kind == "row" and not control.place.column
    return (
        control.selects_row
        and vocabulary.SWEEPING.isdisjoint(control.words[:3])
        and (
            not vocabulary.PICKING.isdisjoint(control.words[:1])
            or (is_in_table and (not control.words or control.is_coded))
        )
    )
