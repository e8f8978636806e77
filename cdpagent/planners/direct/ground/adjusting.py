"""Raises or lowers a number from what its field holds."""

import re
from collections.abc import Iterator
from dataclasses import replace

from cdpagent.language import intents
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct.evidence import Binding
from cdpagent.planners.direct.ground import scales
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.ground.selection import select
from cdpagent.planners.direct.ground.steppers import adjusted_by_buttons
from cdpagent.planners.direct.ground.values import fill
from cdpagent.planners.direct.parts import Control


def adjust(intent: intents.Adjust, scene: Scene) -> Iterator[Binding]:
    def is_counted(control: Control) -> bool:
        is_number = re.fullmatch(r"-?[\d.]+", control.element.value or "")
        return control.is_itself and (control.element.role == "spinbutton" or bool(is_number))

    for found in select(scene, intent.target, "value", is_counted) if intent.target else ():
        for control in found.controls[:1]:
            setting = intents.SetValue("set", Phrase.of(_adjusted(intent, control), said=False))
            for way in fill(setting, control, scene):
                moves = tuple(replace(move, intent=intent) for move in way.moves)
                yield Binding(moves, found.clues, found.cost, found.objection or way.objection)
    yield from adjusted_by_buttons(intent, scene)


def _adjusted(intent: intents.Adjust, control: Control) -> str:
    element = control.element
    step = scales.attribute_number(element, "step", 1)
    low, high = scales.bounds(element)
    if element.role == "slider":
        step = max(step, round((high - low) / 10 / step) * step)
    wanted = float(element.value or 0) + intent.sign * (intent.number or step)
    return f"{min(max(wanted, low), high) if element.role == 'slider' else wanted:g}"
