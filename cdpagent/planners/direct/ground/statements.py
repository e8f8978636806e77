"""A statement that answers a form's question with yes or no: "I have never made a claim"."""

from collections.abc import Iterator

from cdpagent.language import intents
from cdpagent.language.en import statements
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import stem, words
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Binding, Evidence
from cdpagent.planners.direct.ground.controls import picking
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.parts import Control


def declare(intent: intents.Declare, scene: Scene) -> Iterator[Binding]:
    """It is sure only if it covers the whole question: a dog is no dog licence."""
    said = _gist(intent.text.text)
    answer = (statements.YES if intent.yes else statements.NO,)
    for control in scene.index.controls if said else ():
        asked = _gist(_question_of(control)) if control.words == answer else set()
        if said <= asked and not control.element.states & {"disabled", "covered"}:
            evidence = Evidence.CONTEXT if asked - said <= statements.PAST else Evidence.MENTION
            move = picking(intents.Activate("choose"), control)
            yield Binding((move,), dict.fromkeys(intent.text, evidence))


def _gist(text: str) -> set[str]:
    """Nothing if it is negative, where neither yes nor no is clear."""
    said = set(words(text))
    telling = said - vocabulary.GRAMMAR - statements.UNSAID
    return set(map(stem, telling)) if said.isdisjoint(statements.NEGATIONS) else set()


def _question_of(answer: Control) -> str:
    if answer.option:
        return answer.element.name
    group = answer.place.region("group")
    is_choice = answer.is_itself and roles.is_tickable(answer.element)
    return ((group and group.name) or answer.place.caption) if is_choice else ""
