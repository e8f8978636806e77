"""Puts a value into a field of any kind, in the form that field wants."""

from __future__ import annotations

import calendar
import re
from collections.abc import Callable, Sequence
from datetime import date

from cdpagent.core.actions import Check, Select, SetValue, Type
from cdpagent.core.results import Question
from cdpagent.core.view import Element
from cdpagent.language.en import spoken
from cdpagent.planners.direct import stepping
from cdpagent.planners.direct.choosing import which_of
from cdpagent.planners.direct.endings import Miss, Stopped
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language import slots
from cdpagent.planners.direct.language.pattern import after, before, fits, matches
from cdpagent.planners.direct.language.phrase import Phrase, word_set
from cdpagent.planners.direct.matching import position
from cdpagent.planners.direct.matching.kinds import DATED, LISTS, is_search_box, is_tickable
from cdpagent.planners.direct.matching.labels import SURE, SYNONYM, Labels, names_of, names_of_text
from cdpagent.planners.direct.matching.lexicon import SORTS
from cdpagent.planners.direct.matching.words import rewordings, words
from cdpagent.planners.direct.picking_dates import pick_date
from cdpagent.planners.direct.seeking import Effort
from cdpagent.planners.direct.sliding import slide
from cdpagent.planners.direct.speaking import brief, called, series

ON = "on|yes|true|checked|ticked|enabled"
OFF = "off|no|false|unchecked|unticked|disabled"

_PURPOSES = {
    "email": {"email"},
    "phone": {"phone", "tel", "telephone", "mobile"},
    "amount": {"amount", "price", "total", "tip", "donation", "payment", "bid", "salary", "sum"},
    "digits": {"zip", "postcode", "code", "pin", "cvv", "cvc", "otp", "number"},
    "number": {"age", "quantity", "qty"},
    "address": {"url", "website"},
}
_READ_BACK = {"email": "email address", "phone": "phone number", "amount": "amount"}
_CONVERTERS: dict[str, Callable[[str], str | None]] = {
    "email": spoken.email,
    "phone": spoken.phone,
    "amount": spoken.number,
    "digits": spoken.digits,
    "number": spoken.number,
    "address": spoken.web_address,
}
_COLOURS = {
    "black": "#000000",
    "white": "#ffffff",
    "gray": "#808080",
    "grey": "#808080",
    "red": "#ff0000",
    "green": "#008000",
    "blue": "#0000ff",
    "yellow": "#ffff00",
    "orange": "#ffa500",
    "purple": "#800080",
    "pink": "#ffc0cb",
    "brown": "#a52a2a",
    "cyan": "#00ffff",
    "magenta": "#ff00ff",
    "navy": "#000080",
    "teal": "#008080",
}
_CASE_WORDS = word_set("capital capitals caps upper uppercase lower lowercase small")
_MONTHS = [name.casefold() for name in calendar.month_name[1:]]
_SUBMITS_NEXT = "(<click>|<choose>) [the] (enter|return|search|go|submit|find) [{_}]|submit [{_}]"


async def put(
    job: Job, field: Element, value: Phrase, *, alone: bool = True, heard: bool = True
) -> str:
    """Raises Miss, before it acts, if the value does not suit the field."""
    if is_tickable(field):
        if not fits(f"{ON}|{OFF}", value):
            raise Miss(f"{called(field)} can only be on or off.", 0.4)
        return await tick(job, field, on=fits(ON, value))
    if field.role in LISTS and "editable" not in field.states:
        return await choose(job, field, value)
    if field.role in DATED or field.role in ("slider", "color"):
        setting = await job.think(lambda: setting_for(field, value))
        if setting is None:
            raise Miss(f"{job.quote(value)} is not a value for {called(field)}.", 0.8)
        if field.role == "slider" and field.value is not None:
            low, high = bounds(field)
            if not low <= float(setting) <= high:
                raise Miss(f"{called(field)} goes from {low:g} to {high:g}.", 0.9)
        if field.role == "slider" and field.value is None:
            return await slide(job, field, float(setting))
        return await job.act(SetValue(ref=field.ref, value=setting), f"Setting {called(field)}")
    if (buttons := stepping.buttons_of(field)) and (count := slots.number(value)) is not None:
        return await stepping.step_to(job, field, buttons, count)
    if "readonly" in field.states and (day := await job.think(lambda: spoken.date(value.text))):
        return await pick_date(job, field, date.fromisoformat(day))
    text = await checked_text(job, field, value) if heard else value.text
    sent_next = bool(job.upcoming) and fits(_SUBMITS_NEXT, job.upcoming[0].phrase)
    return await write(job, field, text, submit=alone and is_search_box(field) and not sent_next)


async def write(job: Job, field: Element, text: str, *, submit: bool = False) -> str:
    secret = "secret" in field.states
    if secret:
        job.task.conceal(text)
    said = await job.act(
        Type(ref=field.ref, text=text, submit=submit), f"Typing in {called(field)}"
    )
    job.memory.written = [] if secret or submit else [(field.ref, text)]
    return said


async def tick(job: Job, box: Element, *, on: bool = True) -> str:
    doing = "Choosing" if box.role == "radio" else "Ticking" if on else "Unticking"
    return await job.act(Check(ref=box.ref, checked=on), f"{doing} {called(box)}")


async def choose(job: Job, dropdown: Element, value: Phrase) -> str:
    labels = await options_meant(job, dropdown, value)
    action = Select(ref=dropdown.ref, options=tuple(labels))
    return await job.act(action, f"Choosing {brief(series(labels))}")


async def options_meant(job: Job, dropdown: Element, value: Phrase) -> list[str]:
    if not dropdown.options:
        return [value.text]  # its options exist only once it is open
    best, score = _best_of(dropdown, value)
    if score < SURE and "multiple" in dropdown.states and len(members := value.listed()) > 1:
        return [label for one in members for label in await options_meant(job, dropdown, one)]
    if len(best) == 1 and score >= SURE:
        return best
    if best and (job.committed or job.effort >= (Effort.ASK if score >= SURE else Effort.OFFER)):
        job.committed = True
        return [best[await which_of(job, best)]]
    raise Miss(f"{job.quote(value)} is not among the options of {called(dropdown)}.", 0.8)


def offer(dropdown: Element, value: Phrase) -> float:
    """How well a dropdown that was not named has this value."""
    score = _best_of(dropdown, value)[1]
    if fits("[the] {_:ordinal} [option|one|item|entry|choice]", value) and score < 1:
        return 0.6 if score >= SURE else 0
    members = value.listed() if "multiple" in dropdown.states else [value]
    return max(score, min(best_options(dropdown.options, member)[1] for member in members))


def _best_of(dropdown: Element, value: Phrase) -> tuple[list[str], float]:
    """The value may come with its field's name, "two adults", or its sort, "business class"."""
    found = [best_options(dropdown.options, value)]
    name = set(words(dropdown.name))
    names = name.union(*(other for word in name for other in rewordings((word,))))
    bare = value.without_first(("the", "a", "an"))
    for size in range(1, min(len(bare), 3)) if found[0][1] < SURE else ():
        for noun, rest in ((bare[:size], bare[size:]), (bare[-size:], bare[:-size])):
            said = set(words(noun.text))
            is_sort = said <= SORTS and slots.number(rest) is None
            if said and (said <= names or is_sort):
                best, score = best_options(dropdown.options, rest.marked(""))
                if said <= names or (score > 0.9 and not rest.last[:1].isdigit()):
                    found.append((best, score - 0.05))
    return max(found, key=lambda pair: pair[1])


def best_options(options: Sequence[str], value: Phrase) -> tuple[list[str], float]:
    if value.text in options:
        return [value.text], 1.0
    labels = Labels(dict.fromkeys(options), names_of_text)
    bare = before("option|one|item", value) or after("[the] (option|item|value)", value) or value
    scores = dict(labels.score(words(bare.text)))
    for option, score in labels.score(words(value.text)).items():
        scores[option] = max(score, scores.get(option, 0))
    top = max(scores.values(), default=0)
    said = set(words(bare.text))
    holding = [one for one in labels.score(words(bare.text)) if said <= set(words(one))]
    if top == SYNONYM and holding[1:] and any(scores[one] == top for one in holding):
        return holding, top  # "dollars" is no more "US dollar" than "Canadian dollar"
    if top < 0.85 and (same := _of_same_figures(options, value)):
        return same, 0.85
    if top < 0.85:
        for found in matches("[the] {place:ordinal} [option|one|item|entry|choice]", value):
            real = [one for one in options if not re.match(r"\W*$|\W*(choose|select)\b", one, re.I)]
            return position.nth(real, slots.ordinal(found["place"]) or 0), 0.9
    return [option for option, score in scores.items() if score > top - 0.04], top


def _of_same_figures(options: Sequence[str], value: Phrase) -> list[str]:
    """ "Eighteen to twenty four" is "18-24", and "1080" is "1080p"."""
    if options and ":" in options[-1] and (time := spoken.time(value.text)):
        return [one for one in options if ":" in one and spoken.time(one) == time]
    if value.said in _MONTHS and len([one for one in options if one.isdecimal()]) == len(_MONTHS):
        value = Phrase.of(str(_MONTHS.index(value.said) + 1))
    said = " ".join(spoken.number(part) or part for part in re.split(" to | and ", value.text))
    if not re.fullmatch(r"[\d. ]+(plus|or more|x|p|times)?", spoken.numerals(said)):
        return []
    figures = _figures(spoken.numerals(said))
    bare = (one for one in options if not re.search(r"[^\W\d]{3}|[<>]", one))
    return [one for one in bare if _figures(one) == figures]


def _figures(text: str) -> list[float]:
    return [float(one) for one in re.findall(r"\d+(?:\.\d+)?", text.replace(",", ""))]


def setting_for(field: Element, value: Phrase) -> str | None:
    text = value.text
    if field.role == "slider":
        return _slider_value(field, value)
    if field.role == "color":
        return text if re.fullmatch(r"#[\da-fA-F]{6}", text) else _COLOURS.get(text.casefold())
    if field.role == "week":
        return text if re.fullmatch(r"\d{4}-W\d\d", text) else None
    converters: dict[str, Callable[[str], str | None]] = {
        "date": spoken.date,
        "time": spoken.time,
        "month": spoken.month,
        "datetime-local": spoken.date_time,
    }
    return converters[field.role](text)


def _slider_value(slider: Element, value: Phrase) -> str | None:
    low, high = bounds(slider)
    shares = {
        "[the] (max|maximum|highest|top|full) [value]": 1.0,
        "[the] (min|minimum|lowest|bottom) [value]": 0.0,
        "[the] (half|halfway|half way|middle)": 0.5,
    }
    share = next((share for wording, share in shares.items() if fits(wording, value)), None)
    percent = before("percent|per cent", Phrase.of(value.text.replace("%", " percent")))
    if percent and (number := slots.number(percent)) is not None:
        share = number / 100 if high <= 1 or low != 0 or high < 100 else number / high
    if share is not None:
        return f"{low + share * (high - low):g}"
    return spoken.number(value.text) or spoken.number(value[:-1].text or "?")


def bounds(slider: Element) -> tuple[float, float]:
    return attribute_number(slider, "min", 0), attribute_number(slider, "max", 100)


def attribute_number(element: Element, name: str, default: float) -> float:
    text = element.attributes.get(name, "")
    return float(text) if re.fullmatch(r"-?\d*\.?\d+", text) else default


def purpose(field: Element) -> str:
    named = {word for name, _ in names_of(field) for word in name}
    found = next((purpose for purpose, cues in _PURPOSES.items() if named & cues), "")
    if not found and words(field.name)[:2] == ("how", "much"):
        found = "amount"
    if field.role == "spinbutton":
        return found if found in ("amount", "phone") else "number"
    return "" if "multiline" in field.states or is_search_box(field) else found


def text_for(field: Element, value: Phrase) -> str:
    """Quoted text is typed as it stands. Other text is taken as speech."""
    text = value.text
    if value.quoted:
        return text
    kind = purpose(field)
    if field.role == "spinbutton" and spoken.number(text) is None and len(value) > 1:
        is_unit = value.last.isalpha() and value.last.endswith("s")  # "22 degrees"
        text = (is_unit and spoken.number(value[:-1].text)) or text
    if "secret" in field.states:
        spelt = (spoken.digits(text) or spoken.spelled(text)) if " " in text else None
        return spelt or text + value.mark.strip(".,")
    already_written = kind in ("phone", "digits") and not re.search(r"[^\W\d]", text)
    if kind and not already_written and (converted := _CONVERTERS[kind](text)):
        return text if " " not in text and kind in ("email", "address") else converted
    if re.search(r"\bat\b.*(\bdot\b|\w\.\w)", text) and len(value) < 9 and "dot" in value.words:
        text = spoken.email(text) or text
    if letters := _spelt(field, value):
        return letters
    # A recogniser ends everything with a full stop. It is the user's only after other sentences.
    is_prose = any(token.mark in (".", "!", "?") for token in value.tokens[:-1]) and len(value) > 4
    mark = value.mark if value.mark in ("!", "?") or (is_prose and value.mark == ".") else ""
    return text + mark if is_search_box(field) else spoken.dictation(text + mark)


def _spelt(field: Element, value: Phrase) -> str | None:
    """Letters as one word. They keep the case they were written in, unless a case is named."""
    letters = after("spelled|spelt|the (letter|letters)", value)
    singles = [one.text for one in value.tokens if len(one.text) == 1 and one.text.isalpha()]
    if letters is None:
        is_listed = any(one.mark for one in value.tokens[:-1]) and "as" not in value.words
        is_led = len(value.first) == 1 or value.first == "capital"
        is_code = is_led and len(value) > 2 and len(singles) > 1 and not is_listed
        if not is_code or "multiline" in field.states or is_search_box(field):
            return None
        letters = value
    word = spoken.spelled(letters.text)
    if word is None or not _CASE_WORDS.isdisjoint(letters.words):
        return word
    written = re.sub(r"[\s,.-]", "", letters.text)
    if written.casefold() == word:
        return written
    return word.upper() if singles and all(map(str.isupper, singles)) else word


async def checked_text(job: Job, field: Element, value: Phrase) -> str:
    """The text to type. One wrong character ruins some values, so if heard they are read back."""
    if "secret" in field.states:
        job.task.conceal(value.text)
        return text_for(field, value)
    text = text_for(field, value)
    if field.role == "spinbutton" and spoken.number(text) is None:
        raise Miss(f"{called(field)} takes a number.", 0.8)
    if purpose(field) == "amount" and not value.quoted and _is_unclear_amount(value, text):
        raise Miss(f"I can't tell which number {job.quote(value)} is. Say it another way.", 0.95)
    kind = "email" if re.fullmatch(r"\S+@\S+\.\w+", text) else purpose(field)
    return await read_back(job, kind, text, lambda again: text_for(field, again))


def _is_unclear_amount(value: Phrase, text: str) -> bool:
    """ "About fifty" is no amount, and "twelve fifty" is 12.50 as well as 1250."""
    parts = [spoken.number(one.text) for one in value.tokens if one.word.isalpha()]
    numbers = [float(part) for part in parts if part]
    if text == value.text:
        return 2 * len(numbers) >= len(value)
    is_run = len(numbers) == len(value) and {"hundred", "thousand"}.isdisjoint(value.words)
    return is_run and any(10 <= number < 100 for number in numbers[1:])


async def read_back(job: Job, kind: str, text: str, convert: Callable[[Phrase], str]) -> str:
    if kind not in _READ_BACK or not job.task.spoken:
        return text
    job.committed = True
    for _ in range(3):
        if not job.task.spoken or await job.task.confirm(f"I heard {text}. Is that right?"):
            return text
        again = Phrase.of(await job.task.ask(Question(f"What is the {_READ_BACK[kind]}?")))
        if fits("cancel|stop|never mind|skip|forget it|no", again):
            break
        text = convert(after("it's|it is", again) or again)
    raise Stopped(f"I left the {_READ_BACK[kind]} out. You can type it in the bubble instead.")
