"""Grounds what changes the order of things: sorting a table, and dragging."""

from collections.abc import Iterator
from functools import partial

from cdpagent.core import actions
from cdpagent.language import intents
from cdpagent.language.en import say
from cdpagent.language.en.normalize import words
from cdpagent.language.terms import Target
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Binding, Evidence, Move
from cdpagent.planners.direct.ground.controls import bind
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.structure import header_title


def sort(intent: intents.Sort, scene: Scene) -> Iterator[Binding]:
    def is_header(control: Control) -> bool:
        is_pressed = control.is_itself and control.element.role in roles.PRESSED
        return is_pressed and bool(header_title(control.element))

    def move(control: Control) -> Move:
        order = say.SORT.format(name=header_title(control.element), way=intent.way)
        return Move(intent, control, order=order)

    yield from bind(scene, intent.target, "click", is_header, move)


def _is_only_near(found: Binding) -> bool:
    """Whether it is a column that goes by one of its cards, or a card that goes by its column."""
    control = found.moves[0].control
    if control is None or set(found.clues.values()) - {Evidence.GRAMMAR} != {Evidence.CONTEXT}:
        return False
    if control.grip_of:
        said = words(" ".join(token.text for token in found.clues))
        return set(said).isdisjoint(words(control.grip_of))
    others = control.place.item.controls if control.place.item else ()
    return any(one is not control and one.element.role == "draggable" for one in others)


def drag(intent: intents.Drag, scene: Scene) -> Iterator[Binding]:
    def cost(control: Control) -> float:
        return 0 if control.element.role == "draggable" else 0.3

    def parts(target: Target | None) -> list[Binding]:
        move = partial(Move, intent)
        found = (
            *bind(scene, target, "click", lambda one: one.is_itself, move, cost),
            *bind(scene, target, "item", lambda one: bool(one.grip_of), move),
        )
        own = (one for one in found if len(one.moves) == 1 and not _is_only_near(one))
        return sorted(own, key=lambda one: one.cost)[:4]

    for thing in parts(intent.target):
        for place in parts(intent.place):
            first, second = thing.moves[0].control, place.moves[0].control
            is_loose = first is not None and first.element.role == "draggable"
            if first and second and first is not second and (is_loose or not intent.implied):
                action = actions.Drag(
                    ref=first.element.ref, to=second.element.ref, place=intent.where
                )
                clues = {**thing.clues, **place.clues}
                yield Binding((Move(intent, first, action),), clues, thing.cost + place.cost)
