"""Whether a replay can begin on a page of the routine's site. Pure."""

from collections.abc import Sequence

from cdpagent.core.routine import Place, RoutineStep
from cdpagent.planners.routine import following, outcomes, values
from cdpagent.planners.routine.targets import Survey


def fits_page(
    start: Place, steps: Sequence[RoutineStep], survey: Survey, changed: dict[str, str]
) -> bool:
    """Another than the recorded one must fit all of the first form, and hold nothing to lose."""
    view, first = survey.view, steps[0]
    is_there = outcomes.is_at(Place(url=start.url), view.url, "")
    is_alike = is_there or outcomes.is_at(start, view.url, view.title)
    if first.source:
        return values.read(view, first.source) is not None
    if first.target is None:
        return is_there
    match = following.find(survey, first.target, changed)
    if is_there or not match.sure:  # the same address again would bring nothing new
        is_same = outcomes.without_secrets(view.url) == start.url
        return bool(match.sure or (is_same and match.doubtful))
    for step in steps:
        found = following.find(survey, step.target, changed).sure if step.target else None
        if found and step.do == "type" and found.element.value:
            return False
        if step.target and not (found or is_alike):
            return False
        if not (step.has_value or step.do == "check") or step.then.page:
            break
    return True
