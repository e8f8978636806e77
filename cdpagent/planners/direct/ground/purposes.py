"""What a field is for, and whether words are of the sort that it takes."""

import re
from collections.abc import Callable

from cdpagent.language.en import spoken, values
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.parts import Control

CONVERTERS: dict[str, Callable[[str], str | None]] = {
    "email": spoken.email,
    "phone": spoken.phone,
    "amount": spoken.number,
    "digits": spoken.digits,
    "number": spoken.number,
    "address": spoken.web_address,
    "date": spoken.date,
    "time": spoken.time,
    "month": spoken.month,
    "datetime-local": spoken.date_time,
}
SHORT = 12  # words. Anything longer is no number, date, address or description of one.


def purpose(control: Control) -> str:
    element = control.element
    named = {word for name, _ in control.names for word in name}
    found = next((purpose for purpose, cues in values.PURPOSES.items() if named & cues), "")
    if element.role == "spinbutton":
        return found if found in ("amount", "phone") else "number"
    return "" if "multiline" in element.states or roles.is_search_box(element) else found


def is_for_prose(control: Control) -> bool:
    element = control.element
    is_named_so = not values.PROSE.isdisjoint(control.words) and not purpose(control)
    return "multiline" in element.states or roles.is_search_box(element) or is_named_so


def is_of_its_sort(control: Control, said: Phrase) -> bool:
    """False for plain words where a date, an amount or a way to reach someone belongs."""
    kind = purpose(control)
    if kind not in ("date", "amount", "number", "phone", "email") or said.quoted:
        return True
    sign = r"\d" if kind == "date" else r"\d\b|@"  # "first" is no amount
    return bool(re.search(sign, spoken.numerals(said.text)) or CONVERTERS[kind](said.text))


def is_plainly_for(control: Control, said: Phrase) -> bool:
    """Whether the words are just the date, amount or address that this field is for."""
    role = control.element.role
    kind = role if role in CONVERTERS else purpose(control)
    is_telling = kind not in ("", "digits", "address") and len(said) <= SHORT
    is_telling &= not (said[1:] and "@" in said.text)
    return is_telling and is_of_its_sort(control, said) and bool(CONVERTERS[kind](said.text))


def is_a_date(said: Phrase) -> bool:
    """In words. Figures alone are already in the order that the user means."""
    return len(said) <= SHORT and bool(re.search(r"[^\W\d]", said.text) and spoken.date(said.text))
