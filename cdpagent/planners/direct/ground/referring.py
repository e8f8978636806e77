"""Intents that only refer to a control: to single out its item, or to hear its state."""

from collections.abc import Iterator
from dataclasses import replace

from cdpagent.language import intents
from cdpagent.language.terms import Role
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.decide import TIE
from cdpagent.planners.direct.evidence import Binding, Certainty, Move, certainty_of
from cdpagent.planners.direct.ground.controls import bind, is_clicked
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.parts import Control

_FEW = 4


def locate(intent: intents.Locate, scene: Scene) -> Iterator[Binding]:
    def move(control: Control) -> Move:
        item = control.place.item
        is_part = (
            item is not None and (control.repeated or not control.is_verb) and not control.held
        )
        return Move(intent, item.handle if item and is_part else control)

    def is_a_name(control: Control) -> bool:
        return is_clicked(control) and not (control.is_verb and control.place.item)

    found = [
        *bind(scene, intent.target, "open", is_a_name, move),
        *bind(scene, intent.target, "item", _stands_for_its_item, move),
    ]
    # A name that stands all over an article is text to find, and no item to choose.
    best = min((one.cost for one in found), default=0)
    places = {one.moves[0].control for one in found if one.moves and one.cost <= best + TIE}
    is_common = len(places) > _FEW and any(one and not one.repeated for one in places)
    is_bare = intent.target and all(one.role is Role.NAME for one in intent.target.terms)
    # "The email from Ann" describes an item, and is no query.
    is_described = intent.target and any(one.role is Role.NOUN for one in intent.target.terms[:-1])
    for one in found:
        is_here = bool(is_described) and certainty_of(one.clues) is Certainty.SURE
        yield replace(one, cost=one.cost + bool(is_common and is_bare) - 0.7 * is_here)


def _stands_for_its_item(control: Control) -> bool:
    item = control.place.item
    return item is not None and control is item.handle


def _is_an_empty_box(control: Control) -> float:
    """The message to read is likelier the one above the box for a reply."""
    return 0.3 * ("multiline" in control.element.states and not control.element.value)


def report(intent: intents.Report, scene: Scene) -> Iterator[Binding]:
    def has_state(control: Control) -> bool:
        element = control.element
        is_set = roles.is_field(element) or roles.is_tickable(element)
        return control.is_itself and is_set and not control.selects_row

    target = intent.target
    if target and intent.of == "state":
        yield from bind(
            scene, target, "value", has_state, lambda one: Move(intent, one), _is_an_empty_box
        )
    elif intent.of == "tick":
        yield from bind(
            scene, target, "pick", lambda one: one.selects_row, lambda one: Move(intent, one)
        )
    elif target and target.compares and not target.by_date:
        found = bind(scene, target, "item", _stands_for_its_item, lambda one: Move(intent, one))
        if all_found := list(found):
            # Several that fit are the answer, not a question.
            moves = tuple(move for one in all_found for move in one.moves)
            cost = 1.0 if all_found[0].objection else 0.3 * bool(target.best)
            yield replace(all_found[0], moves=moves[:5], cost=cost)
