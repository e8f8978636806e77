"""Dates and times of day, as words that are the same however they were written or said."""

import re

from cdpagent.language.en import spoken
from cdpagent.planners.direct.matching.words import Words

_MONTHS = """january february march april may june july august september october november
    december""".split()  # noqa: SIM905 - shorter so
_DAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905
_IN_FULL = {
    **{name[:size]: name for name in (*_MONTHS, *_DAYS) for size in (3, None)},
    "sept": "september",
    "tues": "tuesday",
    "thur": "thursday",
    "thurs": "thursday",
}
_MONTH = "|".join(short for short, name in _IN_FULL.items() if name in _MONTHS)
_DAY = r"\d\d?(?:st|nd|rd|th)?|(?:twenty[ -]|thirty[ -])?(?:[a-z]+th|first|second|third)"
_DATES = (
    re.compile(rf"\b(?P<month>{_MONTH})\.? (?:the )?(?P<day>{_DAY})\b(?![:.]\d)", re.I),
    re.compile(rf"(?<![:.$])\b(?P<day>{_DAY}) (?:of )?(?P<month>{_MONTH})\b", re.I),
    re.compile(r"(?<=\b\d{4})-(?P<month>0[1-9]|1[0-2])-(?P<day>\d\d)\b"),
)
_HOUR = r"\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_MINUTE = r"[:. ]\d\d| fifteen| thirty| forty[ -]five"
_TIME = re.compile(
    rf"(?<![:.$])\b(?P<hour>{_HOUR})(?:(?P<minute>{_MINUTE})? ?(?P<half>[ap])\.?m\b\.?"
    r"|(?P<exact>:\d\d)\b| o'?clock\b)",
    re.I,
)


def as_said(text: str) -> str:
    """ "The first of March at 9 am" becomes "The march1 at 9h00am"."""
    for pattern in _DATES:
        text = pattern.sub(lambda found: f" {''.join(_date(found))} ", text)
    return _TIME.sub(lambda found: f" {_times(found)[0]} ", text)


def shown_in(text: str, plain: Words) -> Words:
    """All that a text with these words may be called by, beyond them."""
    names = [_IN_FULL[word] for word in plain if word in _IN_FULL]
    if any(map(str.isdigit, text)):
        dates = [_date(found) for pattern in _DATES for found in pattern.finditer(text)]
        names += [name for date in dates for name in ("".join(date), date[0])]
        names += [name for found in _TIME.finditer(text) for name in _times(found)]
    return tuple(names)


def times_of(label: str) -> list[str]:
    """The names of a label that is a time and nothing else."""
    return _times(found) if (found := _TIME.fullmatch(label)) else []


def _date(found: re.Match[str]) -> tuple[str, str]:
    month, day = found["month"].casefold(), found["day"]
    if (number := int(day) if day.isdecimal() else spoken.ordinal(day)) is None:
        return found[0], ""
    return _MONTHS[int(month) - 1] if month.isdecimal() else _IN_FULL[month], str(number)


def _times(found: re.Match[str]) -> list[str]:
    """The most exact name comes first."""
    hour = int(spoken.number(found["hour"]) or 0)
    minute = int(spoken.number((found["minute"] or found["exact"] or "0").strip(":. ")) or 0)
    clock = f"{hour % 12 or 12}h{minute:02}"
    if found["half"] or hour > 12:
        return [f"{clock}{(found['half'] or 'p').casefold()}m", clock]
    return [clock, f"{clock}{'p' if hour == 12 else 'a'}m"]
