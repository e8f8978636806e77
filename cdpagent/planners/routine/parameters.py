"""Makes parameters of the values that the user names. Pure, and raises UsageError."""

import re
from collections.abc import Sequence

from cdpagent.core.errors import UsageError
from cdpagent.core.routine import RoutineStep
from cdpagent.language.en import routines as words
from cdpagent.language.en import say
from cdpagent.language.en.normalize import word_set
from cdpagent.planners.routine.labels import significant
from cdpagent.planners.routine.wording import named, secret_name
from cdpagent.storage.routines import key_of


def with_parameters(steps: Sequence[RoutineStep], said: str) -> dict[int, RoutineStep]:
    """The changed steps, by their places. "Date and time" may be one field, or two."""
    try:
        return _with_parameter(steps, said)
    except UsageError:
        found = (_with_parameter(steps, one) for one in re.split(words.AND, said))
        return {at: step for one in found for at, step in one.items()}


def _with_parameter(steps: Sequence[RoutineStep], said: str) -> dict[int, RoutineStep]:
    """The steps that enter what was named, by its label or by the value itself."""
    wanted = set(significant(said))
    entering = {at: one for at, one in enumerate(steps) if one.has_value and not secret_name(one)}
    labels = {at: set(significant(named(one.target))) for at, one in entering.items()}
    by_label = [at for at in entering if wanted == labels[at]] or [
        at for at in entering if wanted <= labels[at]
    ]
    by_value = [at for at, one in entering.items() if wanted == set(significant(one.value))]
    is_last = word_set(said) <= words.THE_LAST
    found = by_label or by_value or list(entering)[-1:] * is_last
    if not found:
        raise UsageError(words.NO_SUCH_VALUE.format(name=said))
    if len({entering[at].value for at in found}) > 1:
        listed = say.series([named(entering[at].target) for at in found])
        raise UsageError(words.WHICH_VALUE.format(name=said, labels=listed))
    name = key_of(said if by_label else named(entering[found[0]].target))[:60]
    return {at: entering[at].model_copy(update={"ask": name, "paste": ""}) for at in found}
