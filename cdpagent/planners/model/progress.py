"""Telling when a model is going round in circles."""

import re
from collections import Counter

from cdpagent import actions
from cdpagent.planners.model.tools import Move
from cdpagent.view import View

ATTEMPTS = 3
_IDLE_MOVES = 6


class Progress:
    def __init__(self) -> None:
        self._attempts: Counter[tuple[str, str]] = Counter()
        self._known: set[str] = set()
        self._idle = 0
        self._run: tuple[str, str] | None = None
        self._run_length = 0

    def why_stuck(self, move: Move, view: View) -> str | None:
        """Why this move is not to be made, if the task should end here."""
        if self._attempts[_attempt(move, view)] >= ATTEMPTS:
            return "I tried the same thing three times and got no further"
        if self._idle >= _IDLE_MOVES:
            return "I was getting no further"
        return None

    def only_counts(self, move: Move, view: View) -> bool:
        """Whether it was just made three times, and changed only numbers, as adding to a cart does.

        That may be wanted or a runaway. The count then starts again.
        """
        run = (repr(move), re.sub(r"\d+", "#", _state(view)))
        self._run_length = self._run_length + 1 if run == self._run else 1
        self._run = run
        if self._run_length <= ATTEMPTS or isinstance(move, actions.Scroll | actions.Wait):
            return False
        self._run_length = 1
        return True

    def note(self, move: Move, before: View, after: View, learnt: str = "") -> None:
        """`learnt` is what the move brought besides a page: a reply, a reading, a search."""
        self._attempts[_attempt(move, before)] += 1
        self._known |= {_state(before), ""}
        found = {_state(after), learnt}
        self._idle = self._idle + 1 if found <= self._known else 0
        self._known |= found


def differs(before: View, after: View, *, in_numbers: bool) -> bool:
    states = (_state(before), _state(after))
    return len({one if in_numbers else re.sub(r"\d+", "#", one) for one in states}) > 1


def _attempt(move: Move, view: View) -> tuple[str, str]:
    """A page that is loaded again has new references, so the target goes by its place."""
    ref = getattr(move, "ref", None)
    place = next((index for index, one in enumerate(view.elements) if one.ref == ref), -1)
    return f"{move.model_dump(exclude={'ref'})} {place}", _state(view)


def _state(view: View) -> str:
    """The page without what changes by itself or means nothing: references, focus and clocks."""
    return re.sub(r"\[\d+\]| \(focused\)|focused, |, focused|\d+:\d\d(:\d\d)?", "", view.text)
