"""Dates and times, in the ISO forms that HTML's fields take."""

import datetime as dt
import re
from typing import Any

from dateutil.parser import parserinfo
from dateutil.relativedelta import relativedelta

from cdpagent.language.en.spoken.numbers import numerals, zeros
from cdpagent.language.en.spoken.phrases import bare

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WEEKDAY = "|".join(_WEEKDAYS)
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_PERIOD = r"(?:day|week|month|year)s?"
_NEAR = {"yesterday": -1, "today": 0, "tomorrow": 1, "last": -1, "this": 0, "next": 1}
_CALENDAR = parserinfo()
_YEARS_AHEAD = 20  # a two-digit year further off than this is in the past, as births are
_HALF_OF_DAY = re.compile(
    r" ?(?:(?P<am>(?<![a-z])a\.? ?m\.?|(?:in the|this) morning)|(?P<night>at night|tonight)"
    r"|p\.? ?m\.?|(?:in the|this) (?:afternoon|evening))$"
)
_SURELY_A_TIME = re.compile(r"^at |\d:\d|clock|noon|midnight|past")
_WRITTEN = re.compile(
    rf"(\d{{4}}-\d\d-\d\d|{_MONTH}\.? \d\d?,? \d{{4}}|\b\d\d?(?:st|nd|rd|th)? {_MONTH},? \d{{4}}"
    rf"|\b\d{{1,3}} {_PERIOD} ago)(?:\W{{1,2}}(?:at )?(\d\d?:\d\d(?: ?[ap]m)?))?"
)


def written_moment(text: str) -> str:
    """The first date that a page's text shows, with its time, in a form that sorts. Or nothing."""
    found = _WRITTEN.search(text.casefold())
    day = date(found[1]) if found else None
    return f"{day} {time(found[2] or '') or ''}" if found and day else ""


def date(text: str, today: dt.date | None = None, day_first: bool = False) -> str | None:
    """With no year, the next such day from today on. `day_first` decides what 3/5/2026 is."""
    today = today or dt.date.today()
    words = _date_words(text)
    if weekday := re.fullmatch(rf"(?:(this|next|last|coming|this coming) )?({_WEEKDAY})", words):
        ahead = (_WEEKDAYS.index(weekday[2]) - today.weekday()) % 7
        days = {"last": ahead - 7, "next": ahead or 7}.get(weekday[1], ahead)
        return (today + dt.timedelta(days)).isoformat()
    words = re.sub(rf"^(?:{_WEEKDAY}) ", "", words)
    if re.fullmatch(r"\d{4}-\d\d-\d\d", words):
        try:
            return dt.date.fromisoformat(words).isoformat()
        except ValueError:
            return None
    if words in ("yesterday", "today", "tomorrow"):
        found = _shift(today, _NEAR[words], "day")
    elif later := re.fullmatch(rf"in (\d{{1,6}}) ({_PERIOD})", words):
        found = _shift(today, int(later[1]), later[2])
    elif earlier := re.fullmatch(rf"(\d{{1,6}}) ({_PERIOD}) ago", words):
        found = _shift(today, -int(earlier[1]), earlier[2])
    elif re.fullmatch(rf"(?:{_MONTH} \d\d?|\d\d? {_MONTH})(?: \d{{4}})?", words):
        found = _with_month_name(words, today)
    elif re.fullmatch(r"\d\d?([-/. ])\d\d?\1(?:\d\d){1,2}", words):
        found = _in_figures(words, today, day_first)
    else:
        return None
    return found.isoformat() if found else None


def month(text: str, today: dt.date | None = None) -> str | None:
    """`March twenty twenty six` gives `2026-03`. With no year, the next such month."""
    first = (today or dt.date.today()).replace(day=1)
    words = _date_words(text)
    if near := re.fullmatch(r"(this|next|last) month", words):
        found = _shift(first, _NEAR[near[1]], "month")
        return found.isoformat()[:7] if found else None
    if re.fullmatch(rf"{_MONTH}(?: \d{{4}})?", words):
        day = date(f"1 {words}", first)
    elif parts := re.fullmatch(r"(\d\d?)[/ ](?:20)?(\d\d)", words):
        day = date(f"20{parts[2]}-{parts[1]:0>2}-01")
    else:
        day = date(f"{words}-01") if re.fullmatch(r"\d{4}-\d\d", words) else None
    return day and day[:7]


def time(text: str) -> str | None:
    """`quarter to four p m` gives `15:45`. With no half of the day, the hour stays as said."""
    words = bare(text).casefold().removeprefix("at ")
    half = _HALF_OF_DAY.search(words)
    words = numerals(zeros(words[: half.start()] if half else words))
    words = re.sub(r" o'? ?clock| hours| minutes?", "", words)
    words = re.sub(r"(?:12 )?(?:noon|midday)", "12", re.sub(r"(?:12 )?midnight", "0", words))
    words = re.sub(r"(?:a )?quarter", "15", words).replace("half past", "30 past")
    if parts := re.fullmatch(r"([1-5]?\d) (past|after|to|till|before) (\d\d?)", words):
        hour, minute = int(parts[3]), int(parts[1]) * (1 if parts[2] in ("past", "after") else -1)
    elif parts := re.fullmatch(r"(\d\d?)(?:[:. -]?([0-5]\d))?", words):
        hour, minute = int(parts[1]), int(parts[2] or 0)
    else:
        return None
    if hour > 23 or (half and half["am"] and hour > 12):
        return None
    if half and hour <= 12:
        small_hours = half["night"] and hour % 12 < 5
        hour = hour % 12 + (0 if half["am"] or small_hours else 12)
    return "{:02}:{:02}".format(*divmod((hour * 60 + minute) % 1440, 60))


def date_time(text: str, today: dt.date | None = None, day_first: bool = False) -> str | None:
    """`tomorrow at three p m` gives the likes of `2026-03-05T15:00`."""
    words = re.sub(r"(?<=\d)t(?=\d)", " ", bare(text).casefold())
    words = re.sub(r"(tomorrow|day) (morning|afternoon|evening) (at .+)", r"\1 \3 this \2", words)
    words = re.sub(r"^tonight (at .+)|^(at .+) tonight$", r"today \1\2 tonight", words)
    parts = words.replace(", ", " ").split()[:24]
    for cut in range(1, len(parts)):
        left, right = " ".join(parts[:cut]), " ".join(parts[cut:])
        for day_words, time_words in ((left, right), (right, left)):
            if _SURELY_A_TIME.search(time_words) or _HALF_OF_DAY.search(time_words):
                clock = time(time_words)
                if clock and (day := date(day_words, today, day_first)):
                    return f"{day}T{clock}"
    return None


def _date_words(text: str) -> str:
    words = numerals(zeros(bare(text).casefold())).replace(" slash ", "/")
    words = re.sub(r"\b(19|20)[ -](\d\d)$", r"\1\2", words) if "-" not in words[:5] else words
    words = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:on|the|of)\b|,|(?<=[a-z])\.", " ", words)
    words = " ".join(words.split())
    words = {"day after tomorrow": "in 2 days", "day before yesterday": "2 days ago"}.get(
        words, words
    )
    words = re.sub(rf"\ba (?={_PERIOD})", "1 ", words)
    return re.sub(r"(.+) from (?:now|today)", r"in \1", words)


def _shift(day: dt.date, count: int, period: str) -> dt.date | None:
    step: dict[str, Any] = {f"{period.removesuffix('s')}s": count}
    try:
        shifted: dt.date = day + relativedelta(**step)
    except (OverflowError, ValueError):
        return None
    return shifted


def _with_month_name(words: str, today: dt.date) -> dt.date | None:
    parts = words.split()
    name, day = (parts[1], parts[0]) if parts[0].isdigit() else parts[:2]
    years = [int(parts[2])] if parts[2:] else range(today.year, today.year + 9)  # to a 29 February
    days = (_real_day(year, _CALENDAR.month(name) or 0, int(day)) for year in years)
    return next((found for found in days if found and (parts[2:] or found >= today)), None)


def _in_figures(words: str, today: dt.date, day_first: bool) -> dt.date | None:
    first, second, digits = re.findall(r"\d+", words)
    year = int(digits)
    if len(digits) == 2:
        latest = today.year + _YEARS_AHEAD
        year = latest - (latest - year) % 100
    day, month = map(int, (first, second) if day_first else (second, first))
    return _real_day(year, month, day) or _real_day(year, day, month)


def _real_day(year: int, month: int, day: int) -> dt.date | None:
    try:
        return dt.date(year, month, day)
    except ValueError:
        return None
