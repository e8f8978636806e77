"""The terms in which a label is read."""

from dataclasses import dataclass
from enum import IntEnum

from cdpagent.safety.risk import Stake


class Sense(IntEnum):
    """Of a label's clauses, the one with the highest sense decides."""

    LOOKS = 0
    EDITS = 1
    DISMISSES = 2
    """Such as "Cancel", with no object."""
    SAVES = 3
    MENTIONS = 4
    """No known verb, but a part of the interface or the name of a page."""
    UNKNOWN = 5
    ENDS = 6
    """Such as "Stop" or "Reset", with no object."""
    PROCEEDS = 7
    ANSWERS = 8
    AGREES = 9
    COMMITS = 10


class Force(IntEnum):
    """On which kinds of control a committing label is believed."""

    BUTTON = 0
    """It reads as a title or an offer, so only on a button."""
    LINK = 1
    ANY = 2
    """Even on a tab or a tick box."""
    NONE_WOULD = 3
    """No label has this force."""


@dataclass(frozen=True, slots=True)
class Meaning:
    sense: Sense
    stake: Stake | None = None
    force: Force = Force.BUTTON

    def commits(self, force: Force) -> bool:
        return self.sense is Sense.COMMITS and self.force >= force
