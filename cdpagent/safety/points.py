"""What is at stake at a point where the page declares no control. Pure."""

from cdpagent.core.actions import PointAt
from cdpagent.core.principal import Principal
from cdpagent.page.points import NOTHING, Aim
from cdpagent.safety.labels import meaning_of
from cdpagent.safety.meaning import Force
from cdpagent.safety.risk import Assessment, Risk


def assess_bare(action: PointAt, aim: Aim, principal: Principal) -> Assessment:
    """A script may listen anywhere. A person sees what they point at, and a model may not."""
    if aim is NOTHING or (action.button == "right" and not action.path):
        return Assessment(Risk.HARMLESS)
    for spot in (aim.end, aim.start):
        if (meaning := meaning_of(spot.words)).commits(Force.BUTTON):
            return Assessment(Risk.COMMITS, meaning.stake, label=spot.words)
    if principal is Principal.PERSON and not aim.start.unlisted:
        return Assessment(Risk.REVERSIBLE)
    return Assessment(Risk.UNKNOWN, label="" if aim.start.drawn else aim.end.words)
