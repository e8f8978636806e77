"""Where spoken words fall on a slider or a spinner."""

import re

from cdpagent.core.view import Element
from cdpagent.language.en import slots, spoken, values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import MONTHS, words
from cdpagent.language.phrase import Phrase
from cdpagent.language.template import fits, slots_in


def on_slider(slider: Element, said: Phrase) -> str | None:
    low, high = bounds(slider)
    seconds = slots.seconds(said) if "." not in said.text else None
    if seconds is not None and _counts_seconds(slider):
        return f"{seconds:g}"
    share = next((share for wording, share in values.SHARES.items() if fits(wording, said)), None)
    percent = slots_in(values.PERCENT, Phrase.of(said.text.replace("%", f" {words('%')[0]}")))
    if percent and (number := slots.number(percent["number"])) is not None:
        share = number / 100 if high <= 1 or low != 0 or high < 100 else number / high
    return f"{low + share * (high - low):g}" if share is not None else number_in(said)


def _counts_seconds(slider: Element) -> bool:
    """Whether it reads as a time, such as "1 minute 30 seconds", that is its value in seconds."""
    reads = Phrase.of(slider.attributes.get("reads", "")[:80])
    times = (slots.seconds(reads[:end]) for end in range(1, len(reads) + 1))
    return any(one is not None and f"{one:g}" == slider.value for one in times)


def month_on(spinner: Element, said: Phrase) -> str | None:
    """Some count the months from 0."""
    low, high = bounds(spinner)
    is_month = said.said in MONTHS and high - low == len(MONTHS) - 1
    return f"{low + MONTHS.index(said.said):g}" if is_month else None


def number_in(said: Phrase) -> str | None:
    """Also with a unit after it: "22 degrees"."""
    counted = slots_in(values.WITH_UNIT, said)
    is_unit = counted and not (values.REMARKS | vocabulary.HEDGES).intersection(said.words[1:])
    return spoken.number(said.text) or (
        spoken.number(counted["number"].text) if counted and is_unit else None
    )


def bounds(element: Element) -> tuple[float, float]:
    return attribute_number(element, "min", 0), attribute_number(element, "max", 100)


def attribute_number(element: Element, name: str, default: float) -> float:
    text = element.attributes.get(name, "")
    return float(text) if re.fullmatch(r"-?\d*\.?\d+", text) else default
