"""The terms in which the gate judges an action."""

from dataclasses import dataclass
from enum import Enum, IntEnum

from cdpagent.core.view import Element


class Risk(IntEnum):
    """In rising order of gravity."""

    HARMLESS = 0
    REVERSIBLE = 1
    UNKNOWN = 2
    COMMITS = 3


class Stake(Enum):
    """What an action that commits would cost if it were a mistake."""

    MONEY = "money"
    DELETION = "deletion"
    MESSAGE = "message"
    ACCESS = "access"
    TYPED_WORK = "typed work"
    FILES = "files"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Assessment:
    """A risk, with what the question about it is to name."""

    risk: Risk
    stake: Stake | None = None
    control: Element | None = None
    """What does it: for Enter in a field, the button that the key stands for."""
    label: str = ""
    """The control's words, or those of the option chosen in it."""
    announcement: str = ""
    """The page's words on what the control does, where the verdict rests on them."""
    drafts: tuple[Element, ...] = ()
    """The fields whose text would be lost."""
    readable: bool = False
    """An unknown scripted control in the user's language: naming it exactly is consent enough."""
    saves: bool = False
    """What was typed on the page is no longer unsaved afterwards."""

    def needs_consent(self, *, named: bool) -> bool:
        if self.risk is Risk.UNKNOWN:
            return not (named and self.readable)
        return self.risk is Risk.COMMITS
