"""What the recogniser may ask about a page before the words have become a task."""

from collections.abc import Callable

from cdpagent.core.view import View
from cdpagent.language.intents import Intent, SetValue
from cdpagent.language.parse import LONGEST_UTTERANCE
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct.decide import Choose
from cdpagent.planners.direct.evidence import Certainty
from cdpagent.planners.direct.ground.chains import takes_any_words
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.perform.grid import order_in
from cdpagent.planners.direct.session import Memory
from cdpagent.planners.direct.understand import understand

_SHORTEST_QUESTION = 3  # words


def sense_test(view: View, memory: Memory) -> Callable[[str], bool]:
    """Tells whether words make a command here. Both making it and calling it block."""
    if memory.dictating is not None or memory.spelling is not None:
        return lambda _: True
    scene = memory.known_to(Scene.of(view, memory.names), view)

    def makes_sense(words: str) -> bool:
        if memory.grid_on(view) and order_in(words):
            return True
        decision = understand(Phrase.of(words[:LONGEST_UTTERANCE]), scene)
        found = decision.candidates
        if isinstance(decision.verdict, Choose) and _has_no_place(found[0].reading.intent):
            return False  # the field's name may be lost in the text: "milk and notes"
        # "Can be" passes for a question, as any scrap does that starts like one.
        is_scrap = len(words.split()) < _SHORTEST_QUESTION
        return any(
            one.certainty <= Certainty.LOOSE
            and not (one.objection or (is_scrap and takes_any_words(one)))
            for one in found[:1]
        )

    return makes_sense


def _has_no_place(intent: Intent) -> bool:
    return isinstance(intent, SetValue) and intent.target is None
