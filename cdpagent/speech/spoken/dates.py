"""Dates and times, in the ISO forms that HTML's fields take."""

import datetime as dt
import re

from cdpagent.speech.spoken.numbers import numerals, zeros
from cdpagent.speech.spoken.phrases import bare

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WEEKDAY = "|".join(_WEEKDAYS)
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_PERIOD = r"(?:day|week|month|year)s?"
_RELATIVE = rf"today|tomorrow|yesterday|in \d+ {_PERIOD}|\d+ {_PERIOD} ago"
_HALF_OF_DAY = re.compile(
    r" ?(?:(?P<am>(?<![a-z])a\.? ?m\.?|(?:in the|this) morning)|(?P<night>at night|tonight)"
    r"|p\.? ?m\.?|(?:in the|this) (?:afternoon|evening))$"
)
_SURELY_A_TIME = re.compile(r"^at |\d:\d|clock|noon|midnight|past")


def warm_up() -> None:
    """Blocks while the date library loads, which the first date would otherwise do."""
    date("the first of March")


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
    if re.fullmatch(_RELATIVE, words):
        found = _parse(words, today)
    elif re.fullmatch(rf"{_MONTH} \d\d? \d{{4}}|\d\d? {_MONTH} \d{{4}}", words):
        found = _parse(words, today, STRICT_PARSING=True)
    elif re.fullmatch(rf"{_MONTH} \d\d?|\d\d? {_MONTH}", words):
        years = range(today.year, today.year + 5)  # far enough for a 29 February
        days_in = (_parse(f"{words} {year}", today, STRICT_PARSING=True) for year in years)
        found = next((day for day in days_in if day and day >= today), None)
    elif re.fullmatch(r"\d\d?([-/. ])\d\d?\1(?:\d\d){1,2}", words):
        found = _parse(words, today, DATE_ORDER="DMY" if day_first else "MDY", STRICT_PARSING=True)
    else:
        return None
    return found.isoformat() if found else None


def month(text: str, today: dt.date | None = None) -> str | None:
    """`March twenty twenty six` gives `2026-03`. With no year, the next such month."""
    first = (today or dt.date.today()).replace(day=1)
    words = _date_words(text)
    if re.fullmatch(r"(?:this|next|last) month", words):
        found = _parse(words, first)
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


def _parse(words: str, today: dt.date, **settings: object) -> dt.date | None:
    # Only shapes known to be dates come here: the library finds a date in nearly anything.
    import dateparser

    settings["RELATIVE_BASE"] = dt.datetime.combine(today, dt.time(12))
    found = dateparser.parse(words, languages=["en"], settings=settings)
    return found.date() if found else None
