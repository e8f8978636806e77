"""Counts that are worked by a minus and a plus button."""

import re
from collections.abc import Iterator
from dataclasses import replace

from cdpagent.language import intents
from cdpagent.language.en import spoken, values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.terms import Role, Target
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Binding, Evidence, Move
from cdpagent.planners.direct.ground.controls import bind, picking
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.parts import Control

_MOST_PRESSES = 30


def steppers(control: Control) -> tuple[Control, Control] | None:
    """The minus and plus buttons of a count, if no other control shares their block."""
    for block in control.element.ancestors():
        buttons = [one for one in block.elements if not roles.is_field(one)]
        if len(buttons) >= 2:
            pair = [
                [
                    one
                    for one in buttons
                    if cues.intersection(words(one.name or one.attributes.get("hint", "")))
                ]
                for cues in (
                    vocabulary.LOWERING | vocabulary.DOWN,
                    vocabulary.ADDING | vocabulary.UP,
                )
            ]
            if len(block.elements) > 4 or [len(some) for some in pair] != [1, 1]:
                return None
            lower, higher = (Control(some[0], some[0].name, control.place) for some in pair)
            return lower, higher
    return None


def shown_count(button: Control) -> float | None:
    """A number field's own value, or the number between a pair of minus and plus buttons."""
    if button.element.role == "spinbutton" and (own := spoken.number(button.element.value or "")):
        return float(own)
    pair = steppers(button)
    block = next((one for one in button.element.ancestors() if one.elements[1:]), None)
    if pair is None or block is None:
        return None
    nodes = list(block.walk())
    first, last = sorted(nodes.index(one.element) for one in pair)
    texts = [
        getattr(node, "text", "") or getattr(node, "value", "") or ""
        for node in nodes[first + 1 : last]
    ]
    found = re.search(r"-?\d+", " ".join(texts))
    return float(found[0]) if found else None


def _is_stepper(control: Control, cues: frozenset[str]) -> bool:
    is_button = control.is_itself and control.element.role in roles.BUTTONS
    is_sign = any(cues.intersection(name) for name, _ in control.names)
    return is_button and is_sign and steppers(control) is not None


def _around(target: Target) -> Target:
    """A count's buttons go by the words around them, whatever sort of count it is."""
    counts = (one for one in target.terms if one.words[0] in values.COUNTS)
    terms = {one: replace(one, role=Role.GRAMMAR) for one in counts}
    return replace(target, terms=tuple(terms.get(one, one) for one in target.terms))


def counted_by_buttons(intent: intents.SetValue, target: Target, scene: Scene) -> Iterator[Binding]:
    """A count that is only text between two buttons."""
    wanted = spoken.number(intent.text.text) if len(intent.text) < 4 else None
    for found in bind(
        scene,
        _around(target) if wanted else None,
        "value",
        lambda one: _is_stepper(one, vocabulary.ADDING) and shown_count(one) is not None,
        lambda one: Move(intent, one, None, wanted or ""),
        lambda _: 0.3,
    ):
        yield replace(found, clues={**found.clues, **dict.fromkeys(intent.text, Evidence.LITERAL)})


def adjusted_by_buttons(intent: intents.Adjust, scene: Scene) -> Iterator[Binding]:
    cues = vocabulary.ADDING if intent.sign > 0 else vocabulary.LOWERING
    for way in bind(
        scene,
        _around(intent.target) if intent.target else None,
        "value",
        lambda one: _is_stepper(one, cues),
        lambda one: picking(intent, one),
        lambda _: 0.3,
    ):
        if 1 <= (presses := int(intent.number or 1)) <= _MOST_PRESSES:
            yield replace(way, moves=way.moves * presses)
