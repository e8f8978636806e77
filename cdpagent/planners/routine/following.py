"""Finds a target that was named by a parameter's value, now that the value is another. Pure.

`changed` maps each recorded value to this run's.
"""

import re

from cdpagent.core.routine import Target
from cdpagent.language.en.normalize import words
from cdpagent.planners.direct import roles
from cdpagent.planners.routine.labels import holds
from cdpagent.planners.routine.targets import Match, Survey


def find(survey: Survey, target: Target, changed: dict[str, str]) -> Match:
    """What the old value led to is never taken unasked."""
    target = following(target, changed)
    match = survey.find(target)
    if (values := _outdated(target, changed)) is None:
        return match
    others = survey.holding(target, *values)
    if len(others) == 1 and target.role == "option":
        return Match(others[0])
    return Match(None, tuple(others or ([match.sure] if match.sure else match.doubtful)))


def names(target: Target, value: str, changed: dict[str, str]) -> bool:
    """Whether the target is the suggestion that is, or was chosen for, this value."""
    target = following(target, changed)
    values = _outdated(target, changed)
    return bool(value) and words(value) == words(values[1] if values else target.label)


def varies(target: Target, changed: dict[str, str]) -> bool:
    return following(target, changed) != target or _outdated(target, changed) is not None


def following(target: Target, changed: dict[str, str]) -> Target:
    """The suggestion or row that was named by a parameter's value is named by its new one."""
    by_words = {words(old): new for old, new in changed.items() if re.search(r"[^\W\d]|\d{4}", old)}
    label = (
        by_words.get(words(target.label), target.label)
        if target.role in roles.PRESSED
        else target.label
    )
    for old, new in changed.items():
        amount = rf"(?<=[$€£¥₹]){re.escape(old)}(\.00)?(?![\d.,])"
        label = re.sub(amount, new.replace("\\", ""), label)
    row = tuple(by_words.get(words(one), one) for one in target.row)
    if row != target.row:  # what else told the old row apart says nothing of the new one
        row = tuple(one for one in row if one not in target.row)
    group = target.group
    for old, new in changed.items():  # a dialog's title may repeat it
        group = group.replace(old, new) if words(old) in by_words else group
    is_other = label != target.label
    return target.model_copy(
        update={"label": label, "row": row, "group": group, **({"link": ""} if is_other else {})}
    )


def renamed(parameter: str, old: str, new: str) -> dict[str, str]:
    """For `following`. A short number names something only after a noun: "Order 17"."""
    nouns = words(parameter) if old.isdecimal() else ()
    return {old: new} | {f"{noun} {old}": f"{noun} {new}" for noun in nouns} if old else {}


def _outdated(target: Target, changed: dict[str, str]) -> tuple[str, str] | None:
    """The old and new value of a parameter that is part of this suggestion's or row's name."""
    is_entry = target.role in ("option", "treeitem", "clickable", "link")
    texts = [words(one) for one in (*target.row[:1], *[target.label] * is_entry)]
    for old, new in changed.items():
        is_named = len(old) > 1 and any(holds(one, old) and not holds(one, new) for one in texts)
        if is_named and words(new):
            return old, new
    return None
