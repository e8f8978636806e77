"""Telling when a model is going round in circles."""

import re
from collections import Counter
from typing import cast

from cdpagent.core.actions import Action, Click, Navigate, OpenTab, PointAt, Press, Wait
from cdpagent.core.results import Step
from cdpagent.core.view import AREAS, Element, View
from cdpagent.planners.model.tools import Move
from cdpagent.safety import surroundings as near
from cdpagent.safety.classify import activates, target_of
from cdpagent.safety.labels import read_control
from cdpagent.safety.links import is_plain_link
from cdpagent.safety.meaning import Sense

ATTEMPTS = 3
_IDLE_MOVES = 6
_PATIENCE_S = 60
_Key = tuple[object, ...]
_TURNS_PAGES = re.compile(r"\b(next|previous|older|newer|(load|show|see) more)\b|^[‹›«»<>]$", re.I)


class Progress:
    def __init__(self) -> None:
        self._attempts: Counter[tuple[str, str]] = Counter()
        self._known: set[str] = set()
        self._idle = 0
        self._waited_s = 0.0
        self._effects: Counter[_Key] = Counter()
        self._effect_of: dict[_Key, _Key] = {}
        self._cause: _Key | None = None
        self._url = ""

    def why_stuck(self, move: Move, view: View) -> str | None:
        """Why this move is not to be made, if the task should end here."""
        if self._attempts[_attempt(move, view)] >= ATTEMPTS:
            return "I tried the same thing three times and got no further"
        if self._idle >= _IDLE_MOVES:
            return "I was getting no further"
        return None

    def keeps_repeating(self, move: Move, view: View) -> bool:
        """Whether it would have the same effect a fourth time, as adding to a cart might.

        That may be wanted or a runaway. The count then starts again.
        """
        self._cause = cause = _cause(move, view)
        self._url = view.url
        likely = self._effect_of.get(cause) if cause else None
        # An effect that was reached in a new way could not be foreseen, and is caught after it.
        for effect, count in self._effects.items():
            if cause and count >= ATTEMPTS + (effect != likely):
                del self._effects[effect]
                return True
        return False

    def note_effect(self, step: Step) -> None:
        """Of the move that `keeps_repeating` was last asked about."""
        if self._cause is None or not step.ok:
            return
        if isinstance(step.action, PointAt) and step.target:  # what turned out to be there
            self._cause = _cause_on(step.target, step.action, self._url) or self._cause
        changes = step.changes
        told = [getattr(one, "text", None) or str(one) for one in changes.appeared]
        words = re.sub(r"\d+", "#", " ".join([*told, *changes.alerts, changes.arrived or ""]))
        effect = self._effect_of.setdefault(self._cause, (*self._cause[:2], words))
        self._effects[effect] += 1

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


def _cause(move: Move, view: View) -> _Key | None:
    """For a move that may add to something: what it is about, and then the way that it takes."""
    if isinstance(move, Navigate | OpenTab):
        return (move.url, "") if "?" in (move.url or "") else None
    if not isinstance(move, Click | PointAt | Press) and not getattr(move, "submit", False):
        return None
    if isinstance(move, Press) and not activates(move):
        return None
    control = target_of(cast(Action, move), view)
    if control is None or control.role in AREAS:
        return view.url, repr(move)
    return _cause_on(control, move, view.url)


def _cause_on(control: Element, move: Move, url: str) -> _Key | None:
    opens = control.states & {"expanded", "collapsed", "popup"} or control.role in ("tab", "option")
    leads = is_plain_link(control) and read_control(control).sense is not Sense.EDITS
    focuses = "editable" in control.states and isinstance(move, Click)
    if opens or leads or focuses or _TURNS_PAGES.search(control.name):
        return None
    row = near.row_of(control)
    label = re.sub(r"(?<=\D)\d+", "#", control.name)
    # With other words in its form, the same button does something else.
    fields = [one for one in (control, *near.fields_of(control)) if "editable" in one.states]
    values = [getattr(move, "text", ""), *(one.value or "" for one in fields)]
    typed = tuple(one for one in values if one and not one.isdecimal())
    return near.title_of(row, control) if row else label, typed, url, label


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
