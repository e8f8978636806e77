"""Telling when a model is going round in circles."""

import re
from collections import Counter

from cdpagent.core.actions import Scroll, Wait
from cdpagent.core.view import View
from cdpagent.planners.model.tools import Move

ATTEMPTS = 3
_IDLE_MOVES = 6
_PATIENCE_S = 60
_TURNS_PAGES = re.compile(r"\b(next|previous|older|newer|(load|show|see) more)\b|^[‹›«»<>]$", re.I)


class Progress:
    def __init__(self) -> None:
        self._attempts: Counter[tuple[str, str]] = Counter()
        self._known: set[str] = set()
        self._idle = 0
        self._waited_s = 0.0
        self._run: tuple[str, str] | None = None
        self._run_length = 0

    def why_stuck(self, move: Move, view: View) -> str | None:
        """Why this move is not to be made, if the task should end here."""
        if self._attempts[_attempt(move, view)] >= ATTEMPTS:
            return "I tried the same thing three times and got no further"
        if self._idle >= _IDLE_MOVES:
            return "I was getting no further"
        return None

    def keeps_repeating(self, move: Move, view: View) -> bool:
        """Whether it was just made three times on one page, as adding to a cart might be.

        That may be wanted or a runaway. The count then starts again.
        """
        run = (repr(move), view.url)
        self._run_length = self._run_length + 1 if run == self._run else 1
        self._run = run
        target = view.element(getattr(move, "ref", None) or 0)
        turns_pages = target is not None and _TURNS_PAGES.search(target.name)
        if self._run_length <= ATTEMPTS or turns_pages or isinstance(move, Scroll | Wait):
            return False
        self._run_length = 1
        return True

    def note(self, move: Move, before: View, after: View, learnt: str = "") -> None:
        """`learnt` is what the move brought besides a page: a reply, a reading, a search."""
        if isinstance(move, Wait) and self._waited_s < _PATIENCE_S:
            self._waited_s += max(move.seconds, 5)
            return
        self._attempts[_attempt(move, before)] += 1
        self._known |= {_state(before), ""}
        found = {_state(after), learnt}
        self._idle = self._idle + 1 if found <= self._known else 0
        self._known |= found


def new_lines(before: View, after: View) -> set[str]:
    return set(_state(after).split("\n")) - set(_state(before).split("\n"))


def _attempt(move: Move, view: View) -> tuple[str, str]:
    """A page that is loaded again has new references, so the target goes by its place."""
    ref = getattr(move, "ref", None)
    place = next((index for index, one in enumerate(view.elements) if one.ref == ref), -1)
    return f"{move.model_dump(exclude={'ref'})} {place}", _state(view)


def _state(view: View) -> str:
    """The page without what changes by itself or means nothing: references, focus and clocks."""
    return re.sub(r"\[\d+\]| \(focused\)|focused, |, focused|\d+:\d\d(:\d\d)?", "", view.text)
