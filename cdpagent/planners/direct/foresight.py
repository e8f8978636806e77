"""What the recogniser may ask about a page before the words have become a task."""

from cdpagent.core.view import View
from cdpagent.language.intents import Intent, SetValue
from cdpagent.language.parse import LONGEST_UTTERANCE
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct.decide import Choose, Decision
from cdpagent.planners.direct.evidence import Certainty, Evidence
from cdpagent.planners.direct.ground.chains import takes_any_words
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.perform.grid import order_in
from cdpagent.planners.direct.session import Memory
from cdpagent.planners.direct.understand import understand

_SHORTEST_QUESTION = 3  # words


class Foresight:
    """Both making it and asking it block."""

    def __init__(self, view: View, memory: Memory) -> None:
        self._on_grid = memory.grid_on(view)
        takes_all = memory.dictating is not None or memory.spelling is not None
        self._scene = None if takes_all else memory.known_to(Scene.of(view, memory.names), view)
        self._last: tuple[str, Decision] | None = None

    def makes_sense(self, words: str) -> bool:
        """Whether the words make a command here."""
        if self._scene is None or (self._on_grid and order_in(words)):
            return True
        decision = self._decide(words, self._scene)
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

    def free_text(self, words: str) -> str:
        """Those of the words that would be entered as they stand."""
        found = self._decide(words, self._scene).candidates if self._scene else ()
        clues = (pair for one in found[:1] for pair in one.clues.items())
        return " ".join(token.text for token, clue in clues if clue is Evidence.LITERAL)

    def _decide(self, words: str, scene: Scene) -> Decision:
        last = self._last
        if last is None or last[0] != words:
            last = self._last = words, understand(Phrase.of(words[:LONGEST_UTTERANCE]), scene)
        return last[1]


def _has_no_place(intent: Intent) -> bool:
    return isinstance(intent, SetValue) and intent.target is None
