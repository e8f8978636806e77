"""Values that change between runs: parameters, relative dates, and what is copied. Pure."""

import datetime as dt
import re
from collections.abc import Callable, Iterator
from decimal import Decimal

from cdpagent.core.errors import UsageError
from cdpagent.core.routine import RoutineStep, Source
from cdpagent.core.view import Element, Text, View
from cdpagent.language.en import routines as wording
from cdpagent.language.en import spoken
from cdpagent.language.en.normalize import words
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.structure import leaves
from cdpagent.planners.routine.labels import Likeness, likeness

_Reader = Callable[[str, dt.date], str | None]
_READERS: dict[str, _Reader] = {"datetime-local": spoken.date_time, "month": spoken.month}
_FORMATS = ("%Y-%m-%d", "%m/%d/%Y", "%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y", "%Y/%m/%d", "%d %B %Y")
_MOST_WORDS = 7
_FIGURES = re.compile(r"(\d\d?)\W(\d\d?)\W\d{2,4}")
_NUMERIC = ("spinbutton", "slider")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}([.,])\d{3}")
_SIGNS = r"[$€£¥₹\s]"


def _reader(step: RoutineStep) -> _Reader:
    return _READERS.get(step.target.role if step.target else "", spoken.date)


def relative_day(step: RoutineStep, said: str, today: dt.date) -> str:
    """The words for this step's date, if they would mean another day at another time."""
    parts, read = re.findall(r"[\w:']+", said)[:200], _reader(step)
    typed = {step.value, step.arguments.get("date")}
    for size in range(_MOST_WORDS, 0, -1):
        for start in range(len(parts) - size + 1):
            span = " ".join(parts[start : start + size])
            day = read(span, today)
            is_its = day and typed & {day, *_spellings(day).values()}
            # "March 5" also moves, but by a year, and is not meant to.
            if is_its and read(span, today + dt.timedelta(35)) not in (day, _next_year(day)):
                return span
    return ""


def _next_year(day: str | None) -> str:
    return f"{int(day[:4]) + 1}{day[4:]}" if day else ""


def _spellings(day: str) -> dict[str, str]:
    is_day = len(day) == len("2031-04-05")
    return {one: dt.date.fromisoformat(day).strftime(one) for one in _FORMATS} if is_day else {}


def is_dated(step: RoutineStep) -> bool:
    role = step.target.role if step.target else ""
    return bool(step.day or step.arguments.get("date")) or role in ("date", *_READERS)


def filled(step: RoutineStep, value: str, today: dt.date, *, said: bool = False) -> RoutineStep:
    """The step with this value, as its field takes it. Only what was `said` is rewritten."""
    role, label = (step.target.role, step.target.label) if step.target else ("", "")
    name = step.ask or step.paste or label
    if value and is_dated(step):
        written = re.sub(r"^(\d{4})[/.](\d\d)[/.]", r"\1-\2-", value)
        if _is_open_date(value) or not (day := _reader(step)(written, today)):
            raise UsageError(wording.NOT_A.format(value=value, kind=wording.DATE, name=name))
        if step.do != "type" or role in roles.DATED:
            return step.with_value(day, **({"date": None} if step.do == "type" else {}))
        was = _spellings(step.arguments.get("date") or "")
        form = next((key for key, text in was.items() if text == step.value), _FORMATS[0])
        return step.with_value(_spellings(day)[form], date=day)
    if said and re.fullmatch(r"[\d.,]+", step.value):
        value = spoken.number(value) or spoken.digits(value) or value
    elif said and "@" in step.value:
        value = spoken.email(value) or value
    if value and role in _NUMERIC:
        if not (number := _plain_number(value)):
            raise UsageError(wording.NOT_A.format(value=value, kind=wording.NUMBER, name=name))
        value = number
    return step.with_value(value)


def _is_open_date(text: str) -> bool:
    figures = _FIGURES.fullmatch(text)
    parts = {*map(int, figures.groups())} if figures else set()
    return len(parts) == 2 and max(parts) <= 12


def settled(step: RoutineStep, column: list[str]) -> list[str]:
    """A column's dates and numbers. One that reads two ways is read as the others must be."""
    if is_dated(step):
        found = filter(None, map(_FIGURES.fullmatch, column))
        orders = {int(one[1]) > 12 for one in found if max(map(int, one.groups())) > 12}
        if len(orders) == 1:
            day_first = orders.pop()
            return [
                (_is_open_date(one) and spoken.date(one, day_first=day_first)) or one
                for one in column
            ]
    elif step.target and step.target.role in _NUMERIC:
        plain = [re.sub(_SIGNS, "", one) for one in column]
        ends = (re.search(r"([.,])\d\d?$", one) for one in plain)
        points = {one[1] for one in ends if one}
        point = points.pop() if len(points) == 1 else ""
        for at, text in enumerate(plain):
            if grouped := _GROUPED.fullmatch(text):
                whole = text.replace(grouped[1], "." if grouped[1] == point else "")
                plain[at] = whole if point else text.replace(".", ",")  # which is then refused
        return plain
    return column


def _plain_number(text: str) -> str | None:
    """None also for "1,234", which is two numbers in two countries."""
    text = re.sub(_SIGNS, "", text).replace("−", "-")
    for grouping, point in ((",", "."), (".", ",")):
        groups, fraction = rf"\d{{1,3}}(\{grouping}\d{{3}})", rf"\{point}\d+"
        if re.fullmatch(rf"-?{groups}+{fraction}|-?{groups}{{2,}}", text):
            return text.replace(grouping, "").replace(point, ".")
    if re.fullmatch(r"-?\d+,(\d\d?|\d{4,})", text):
        return text.replace(",", ".")
    if re.fullmatch(r"-?\d+(\.\d+)?[eE][-+]?\d\d?", text):
        return f"{Decimal(text):f}"
    return text if re.fullmatch(r"-?(\d+\.?\d*|\.\d+)", text) else None


def source_of(view: View, value: str) -> Source | None:
    """A description by which the value, and only it, is read again."""
    return next((one for one in _sources(view, value) if read(view, one) == value), None)


def _sources(view: View, value: str) -> Iterator[Source]:
    texts = _texts(view)
    for item in Index(view).items:
        for cell in (one for one in item.segments if one.column and one.text == value):
            keys = (one.text for one in item.segments if one.text != value)
            yield from (Source(row=key, column=cell.column) for key in keys)
    for at, text in enumerate(texts):
        before, found, rest = text.partition(value)
        label = " ".join(re.split(r"\S*\d\S*", before)[-1].split()[-5:])
        label = label if words(label) or not at else texts[at - 1]
        if found and words(label):
            yield Source(after=label, until=" ".join(re.split(r"\d", rest)[0].split()[:2]))


def read(view: View, source: Source) -> str | None:
    """None unless the page states just one value there."""
    if source.column:
        found = {
            cell.text
            for item in Index(view).items
            if any(words(one.text) == words(source.row) for one in item.segments)
            for cell in item.segments
            if likeness(source.column, cell.column) >= Likeness.REWORDED
        }
    else:
        found = set(_stated(_texts(view), source, exactly=True)) or set(
            _stated(_texts(view), source, exactly=False)
        )
    return found.pop() if len(found) == 1 else None


def _stated(texts: list[str], source: Source, *, exactly: bool) -> Iterator[str]:
    label = r"\s+".join(map(re.escape, source.after.rstrip(":").split()))
    # A short label must open its sentence: "Previous total" is not "Total".
    opening = r"(?<!\w)" if len(source.after.split()) > 3 else r"(?:^|(?<=[.!?|·\d]\s))"
    for text, following_text in zip(texts, [*texts[1:], ""], strict=True):
        head, _, rest = text.partition(":")
        if not exactly and likeness(source.after, head) < Likeness.REWORDED:
            continue
        if exactly:
            ending = r"\s*:\s*|\s*$" if source.after.endswith(":") else r":?\s*"
            if not (found := re.search(rf"{opening}{label}(?:{ending})(?<!\w(?=\w))", text, re.I)):
                continue
            rest = text[found.end() :]
        value = rest.strip() or following_text
        if source.until:
            cut = re.search(rf"{re.escape(source.until)}(?!\w)", value)
            value = value[: cut.start()].strip() if cut else ""
        if value and not value.endswith(":"):
            yield value


def _texts(view: View) -> list[str]:
    return [
        one.text if isinstance(one, Text) else one.name
        for one in leaves(view.root)
        if (isinstance(one, Text) and not one.struck)
        or (isinstance(one, Element) and one.role == "link")
    ]
