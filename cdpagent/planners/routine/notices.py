"""Whether a page says what it said when a step was recorded. Pure.

`own` holds the words of the run's values, which a notice may repeat.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from cdpagent.core.results import Step
from cdpagent.core.routine import RoutineStep
from cdpagent.core.view import Text, View
from cdpagent.language.en import routines as wording
from cdpagent.language.en.normalize import stem, words
from cdpagent.language.en.outcomes import FAILURE
from cdpagent.planners.direct.ground.variants import rewordings
from cdpagent.planners.routine.labels import significant

LONGEST_NOTICE = 120
_FEW = 3  # more new texts than this are content, which may say anything
_QUOTED = re.compile(r"[“\"].*?[”\"]")


def lasting(text: str, own: set[str]) -> list[str]:
    return [one for one in significant(text) if one not in own and not re.search(r"\d", one)]


def is_notice(text: Text) -> bool:
    block = text.parent
    while block and block.kind != "alert":
        block = block.parent
    return block is not None


def late_notice(was: View, now: View) -> str:
    """One that tells of success, and came after the page had seemed to settle."""
    new = (one.text for one in _new_texts(was, now) if is_notice(one) and was.url == now.url)
    told = (one for one in new if len(one) < LONGEST_NOTICE and _verdicts(one))
    return next((one for one in told if not _is_setback(one, "")), "")


def is_left_over(steps: Sequence[RoutineStep], view: View) -> bool:
    """Whether the page still shows what a step will, so that nobody could see it come again.

    One with a figure in it will be another next time.
    """
    awaited = {one.then.shows for one in takewhile(lambda one: not one.then.page, steps)} - {""}
    return any(
        tells(notice, one.text, set())
        for one in _texts(view)
        if not re.search(r"\d", one.text)
        for notice in awaited
        if is_notice(one) or (one.text == notice and _verdicts(notice))
    )


def shows(notice: str, step: Step, before: View, now: View, values: list[str]) -> bool:
    """A notice may be reworded, and name another record. Any other text must be the same."""
    own = {word for value in values for word in words(value)}

    def says_it(text: Text) -> bool:
        is_same = lasting(text.text, own) == lasting(notice, own)
        return is_same or (is_notice(text) and tells(notice, text.text, own))

    changes = step.changes
    fresh = [*changes.alerts, changes.passing or ""]
    fresh += [one.text for one in changes.appeared if isinstance(one, Text)]
    new = _texts(now) if changes.arrived else _new_texts(before, now)
    if any(tells(notice, one, own) for one in fresh if one) or any(map(says_it, new)):
        return True
    # The last run's notice proves nothing if nothing happened, the page is at work or it complains.
    target = now.element(step.target.ref) if step.target else None
    is_busy = target and ("disabled" in target.states or re.search(wording.UNDER_WAY, target.name))
    is_open = any(
        re.search(wording.UNDER_WAY, one.text) or _is_setback(one.text, " ".join([notice, *own]))
        for one in (new if len(new) <= _FEW else filter(is_notice, new))
    )
    return step.ok and not (is_busy or is_open) and any(map(says_it, _texts(now)))


def tells(notice: str, text: str, own: set[str]) -> bool:
    """What was done decides, since "Request rejected" has half the words of "Request sent"."""
    notice, text = (_QUOTED.sub("", one).strip() or one for one in (notice, text))
    wanted, shown = lasting(notice, own), lasting(text, own)
    if _is_setback(text, " ".join([notice, *own])):
        return False
    alike = {*shown, *(it[0] for one in shown for it in rewordings((one,)))}
    alike = alike.union(*(one for one in wording.ACCOMPLISHED if one & alike))
    if verdicts := _verdicts(notice) - own:
        deeds, others = verdicts - wording.SUCCESS, _verdicts(text) - wording.SUCCESS - own
        is_success = bool(wording.SUCCESS & alike)
        if deeds:
            return bool(deeds & alike) or (is_success and not others)
        return is_success or any(one & others for one in wording.ACCOMPLISHED)
    stems = {*map(stem, alike)}
    return shown == wanted or 2 * sum(stem(one) in stems for one in wanted) > len(wanted)


def _verdicts(text: str) -> set[str]:
    """The words that say what was done."""
    said = {*words(text)}
    return {one for one in said if re.fullmatch(wording.PARTICIPLE, one)} | (said & wording.SUCCESS)


def _is_setback(text: str, notice: str) -> bool:
    has_failed = FAILURE.search(text) and not FAILURE.search(notice)
    return bool(has_failed or wording.SETBACKS & ({*words(text)} - {*words(notice)}))


def _texts(view: View) -> list[Text]:
    return [one for one in view.root.walk() if isinstance(one, Text)]


def _new_texts(before: View, now: View) -> list[Text]:
    old = {one.text for one in _texts(before)}
    return [one for one in _texts(now) if one.text not in old]
