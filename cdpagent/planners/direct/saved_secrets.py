"""The secrets stored for a site. The planner sees their names only."""

import re

from cdpagent.core.actions import Type
from cdpagent.core.view import Element
from cdpagent.planners.direct.endings import Stopped
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.matching.labels import names_of
from cdpagent.planners.direct.matching.words import Words, identifier_words, rewordings
from cdpagent.planners.direct.speaking import called

_OTHER_THAN_SAVED = frozenset(("new", "confirm", "repeat", "retype", "choose", "create", "again"))


def _name(placeholder: str) -> Words:
    return identifier_words(re.sub(r"^\{\{secret:|\}\}$", "", placeholder))


async def named(job: Job, said: Words) -> str | None:
    """The placeholder of the one secret that goes by these words."""
    stored = await job.task.secrets()
    ways = (said, *rewordings(said))
    found = [one for one in stored if _name(one) == said]
    found = found or [one for one in stored if any(set(way) <= set(_name(one)) for way in ways)]
    return found[0] if len(found) == 1 else None


def is_for(field: Element, placeholder: str) -> bool:
    """A stored password is the present one, so it is not for "New password"."""
    shown = {word for name, weight in names_of(field) if weight > 0.78 for word in name}
    shown = shown or {field.attributes.get("type", "")}
    ways = (_name(placeholder), *rewordings(_name(placeholder)))
    is_named = any(shown.issuperset(way) for way in ways)
    return "secret" in field.states and is_named and not shown & _OTHER_THAN_SAVED - set(ways[0])


async def fitting(job: Job, field: Element) -> str | None:
    found = [one for one in await job.task.secrets() if is_for(field, one)]
    return found[0] if len(found) == 1 else None


async def type_into(job: Job, field: Element, placeholder: str) -> str:
    if "secret" not in field.states:
        raise Stopped(f"{called(field)} would show it, so I did not type it there.")
    return await job.act(Type(ref=field.ref, text=placeholder), f"Typing in {called(field)}")
