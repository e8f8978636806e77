"""How much is at stake in an action. Pure: it reads only the action and the view."""

from dataclasses import dataclass
from enum import IntEnum

from cdpagent.core import actions
from cdpagent.core.actions import Action
from cdpagent.core.principal import Principal
from cdpagent.core.view import View
from cdpagent.safety.policy import needs_consent

_EDITS = (actions.Type, actions.Check, actions.Select, actions.SetValue, actions.Drag)


class Risk(IntEnum):
    """In rising order of gravity."""

    HARMLESS = 0
    REVERSIBLE = 1
    UNKNOWN = 2
    COMMITS = 3


@dataclass(frozen=True, slots=True)
class Assessment:
    risk: Risk


def classify(action: Action, view: View, principal: Principal) -> Assessment:
    """Give a view of the whole page: a total or a form's button may lie out of range."""
    if needs_consent(action, view):
        return Assessment(Risk.COMMITS)
    if isinstance(action, _EDITS):
        return Assessment(Risk.REVERSIBLE)
    if not isinstance(action, actions.Click | actions.Press):
        return Assessment(Risk.HARMLESS)
    target = view.element(action.ref or 0)
    leads = target and (target.role in ("link", "tab") or target.states & {"expanded", "collapsed"})
    return Assessment(Risk.HARMLESS if leads else Risk.UNKNOWN)
