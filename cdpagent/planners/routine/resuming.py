"""Which rows of a file are still to do, after the file may have been edited or saved anew. Pure."""

import datetime as dt
import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from cdpagent.core.routine import Routine
from cdpagent.planners.routine.values import filled
from cdpagent.storage.routine_runs import Progress

State = Literal["new", "done", "cut_short", "changed", "elsewhere", "again"]
"""All but the first two may or may not have been done, and only the user knows."""


def mark_of(routine: Routine, values: Mapping[str, str]) -> str:
    """A digest that outlasts a spreadsheet's respelling of dates and amounts. It has no secret."""
    entered = {}
    for step in (one for one in routine.step if one.ask in values):
        value = values[step.ask]
        if re.search(r"\d", value):  # "tomorrow" is the same row on another day
            value = filled(step, value, dt.date.today()).value
        entered[step.ask] = re.sub(r"^(-?\d+)(?:\.0+|(\.\d*[1-9])0+)$", r"\1\2", value)
    return hashlib.sha256(repr(sorted(entered.items())).encode()).hexdigest()[:16]


def states_of(marks: Sequence[str], own: Progress, others: Iterable[Progress]) -> list[State]:
    """`own` is what became of this file's rows, and `others` of those of other files."""
    done, cut_short, known = Counter(own.done), Counter(own.in_doubt), set(own.rows)
    gone = (done & Counter(own.rows)) - Counter(marks)
    is_replaced = own.is_finished and bool(gone) and not known.issuperset(marks)
    # A file that was put right is often saved under another name.
    unfinished = (one for one in others if not (own.rows or one.is_finished))
    elsewhere = Counter(mark for one in unfinished for mark in (*one.done, *one.in_doubt))
    was = own.rows if not own.is_finished and len(marks) >= len(own.rows) else []
    states: list[State] = []
    for at, mark in enumerate(marks):
        if _take(done, mark):
            states.append("again" if is_replaced or mark not in known else "done")
        elif _take(cut_short, mark):
            states.append("cut_short")
        elif _take(elsewhere, mark):
            states.append("elsewhere")
        elif mark not in known and at < len(was) and _take(gone, was[at]):
            states.append("changed")
        else:
            states.append("new")
    return states


def _take(counts: Counter[str], mark: str) -> bool:
    counts[mark] -= 1
    return counts[mark] >= 0
