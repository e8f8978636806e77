"""Typing into fields and setting their values."""

from collections.abc import Iterator
from functools import partial

from cdpagent.core.actions import SetValue, Type
from cdpagent.core.view import Element
from cdpagent.planners.direct import stepping, values
from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language import slots
from cdpagent.planners.direct.language.pattern import before, fits, matches
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.matching.description import Description
from cdpagent.planners.direct.matching.kinds import (
    DATED,
    KINDS,
    is_field,
    is_search_box,
    is_tickable,
    takes_text,
)
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.meaning import WHERE_IT_IS, meant, shown_for
from cdpagent.planners.direct.seeking import Wanted
from cdpagent.planners.direct.skills import dictation
from cdpagent.planners.direct.speaking import called
from cdpagent.planners.direct.targets import find_each, only

_FIELD_NOUN = "field|fields|box|boxes|textbox|input|bar|area|textarea|editor|form"
_ENTRY = (
    "{value} (into|in|as|for) {field}",
    "{field} (as|to|with|is|should be|of|=) {value}",
    "{field} {value}",
)
_REMARK = (
    "(not|never|too|still|already) {_}|[very|also] (wrong|incorrect|invalid|required|optional"
    "|missing|empty|blank|right|correct|fine|ok|okay|broken|misspelled|misspelt|there) [now|again]"
)
_MOST_ENTRIES = 8

Entry = tuple[Element, Phrase]


def _settable(element: Element) -> bool:
    return is_field(element) or is_tickable(element)


def _by_own_words(description: Description) -> bool:
    """Between a value and a field's name, no word may be taken for loose context."""
    return description.doubt < 0.14 or description.place is not None


async def enter(job: Job, text: Phrase, field: Phrase) -> str:
    if field.last == "form" or fits(_FIELD_NOUN, text):
        raise Miss
    for _, rest in text.cuts():  # the text must not swallow "and the town is Bath"
        if fits("(the|my) {_} (is|should be|to) {_}", rest) and await entries_in(job, rest, 3):
            raise Miss
    try:
        element = await job.find(field, is_field)
    except Miss as miss:
        raise Miss(miss.say, miss.closeness + 0.1 / len(field)) from None
    return await values.put(job, element, await meant(job, text, element))


async def enter_stated(job: Job, text: Phrase, field: Phrase) -> str:
    """ "The name is wrong" is a remark, and gives no value."""
    if fits(_REMARK, text):
        raise Miss
    return await enter(job, text, field)


async def enter_in_each(job: Job, text: Phrase, fields: Phrase) -> str:
    elements = await find_each(job, fields, is_field)
    if fields.first == "both" and len(elements) != 2:
        raise Miss(f"I see {len(elements)} such fields, not two.")
    return await put_all(job, [(element, text) for element in elements])


async def enter_several(job: Job, entries: Phrase) -> str:
    if fits("use {_} to (<search>|<find>|<type>|<choose>) {_}", job.clause.phrase):
        raise Miss
    entries = before(f"(in|into) the [text|form|input] ({_FIELD_NOUN}) [below]", entries) or entries
    found = await entries_in(job, entries, _MOST_ENTRIES)
    if not found or (len(found) == 1 and not entries.tokens[-1].quoted):
        raise Miss
    return await put_all(job, found)


async def put_all(job: Job, entries: list[Entry]) -> str:
    entries = [(field, await meant(job, text, field)) for field, text in entries]
    for field, value in entries:
        if "secret" in field.states:
            job.task.conceal(value.text)
    alone = len(entries) == 1
    said = [await values.put(job, field, value, alone=alone) for field, value in entries]
    return said[0] if alone else f"Filled in {len(entries)} fields."


async def entries_in(job: Job, phrase: Phrase, most: int) -> list[Entry]:
    """ "Ann in First name and Lee in Last name". Empty unless every part names its own field."""
    for first, rest in phrase.cuts() if most > 1 else ():
        if (
            (entry := await _entry(job, first.marked("")))
            and (others := await entries_in(job, rest, most - 1))
            and all(field.ref != entry[0].ref for field, _ in others)
        ):
            return [entry, *others]
    return [entry] if (entry := await _entry(job, phrase)) else []


async def _entry(job: Job, phrase: Phrase) -> Entry | None:
    best: tuple[float, Entry | None] = (0.65, None)
    for found in _entry_readings(phrase):
        match = await job.seeker.look(Wanted(found["field"], _settable, _by_own_words))
        if match.sure and match.score > best[0] + 0.02:
            best = match.score, (match.elements[0], found["value"])
    return best[1]


def _entry_readings(phrase: Phrase) -> Iterator[dict[str, Phrase]]:
    for pattern in _ENTRY:
        for found in matches(pattern, phrase):
            field, value = found["field"], found["value"]
            has_quotes = any(token.quoted for token in value.tokens[:-1])
            if len(field) <= 6 and not has_quotes and "and" not in field.words:
                yield found


async def enter_named(job: Job, entry: Phrase) -> str:
    """For "enter the username ann", where only the page shows which words are the field's."""
    is_led = entry.first in ("the", "my", "username", "password", "email")
    if not is_led and (_has_cursor(job) or job.clause.phrase.first == "type"):
        raise Miss
    readings = matches("[the|my] {field} [is|as|of] {value}", entry)
    for found in sorted(readings, key=lambda one: -len(one["field"].without_first(("the", "my")))):
        if len(found["field"]) > 3 or fits(
            f"(in|into) {{_}}|[{{_}}] ({_FIELD_NOUN})", found["value"]
        ):
            continue
        match = await job.seeker.look(Wanted(found["field"], is_field, _by_own_words))
        is_named = match.description and match.description.label and not match.description.context
        if match.sure and match.score >= 0.78 and is_named:
            if fits(WHERE_IT_IS, found["value"]):
                raise Miss
            field = match.elements[0]
            return await values.put(job, field, await meant(job, found["value"], field))
    raise Miss


async def enter_listed(job: Job, entries: Phrase) -> str:
    """With no verb, it takes two fields' names to be sure that these are entries."""
    found = await entries_in(job, entries, _MOST_ENTRIES) if any(entries.cuts()) else []
    if len(found) < 2 or any(fits(_REMARK, value) for _, value in found):
        raise Miss
    return await put_all(job, found)


async def enter_here(job: Job, text: Phrase) -> str:
    """With no field named: the one that has the cursor, or else the only one."""
    if fits("{_} (in|from) the (table|list|text) [above|below]", text):
        text = Phrase.quoting(shown) if (shown := await shown_for(job, text)) else text
    for found in () if text.quoted else matches("{_} (into|in|as|for) {field}", text):
        field = found["field"]
        names_kind = any(words(field[-size:].text) in KINDS for size in (1, 2))
        if fits(f"{{_}} ({_FIELD_NOUN})", field) or (names_kind and field.first == "the"):
            raise Miss
        if "into" in text.words or found["_"].quoted or not _has_cursor(job):
            raise Miss
        match = await job.seeker.look(Wanted(field, is_field, _by_own_words))
        if match.sure and match.score > 0.9 and ("in" in text.words or field.first == "the"):
            raise Miss  # a field was named, and would not take the value
    if fits("write (a|an|me|some|something) [{_}]", job.clause.phrase):
        raise Miss  # a request to compose, not the words to type
    element = job.focused if _has_cursor(job) else None
    if scope := job.clause.scope:  # "in the postcode box, type ..."
        finder = await job.finder(whole=True)
        match = await job.think(lambda: finder.find(scope, is_field))
        element = match.elements[0] if match.sure else None
    if element is None:
        element = await only(job, _takes_anything, "a field to type in")
    value = await meant(job, text, element)
    if value.first in ("the", "a", "an", "my", "your") and job.clause.phrase.first == "enter":
        raise Miss  # "enter the competition" and "enter your name" give no words to type
    if element.value and "multiline" in element.states:
        return await dictation.append(job, element, values.text_for(element, value))
    return await values.put(job, element, value)


def _has_cursor(job: Job) -> bool:
    return job.focused is not None and _takes_anything(job.focused) and not job.clause.scope


def _takes_anything(element: Element) -> bool:
    return (takes_text(element) or element.role in DATED) and "readonly" not in element.states


async def append(job: Job, text: Phrase, field: Phrase) -> str:
    element = await job.find(field, lambda one: takes_text(one) and not is_search_box(one))
    return await dictation.append(job, element, values.text_for(element, text))


async def clear(job: Job, field: Phrase | None = None) -> str:
    if field is None and not _has_cursor(job):
        raise Miss
    element = await job.find(field, takes_text) if field else job.focused
    assert element is not None
    return await job.act(Type(ref=element.ref, text=""), f"Clearing {called(element)}")


async def leave_alone(job: Job, field: Phrase) -> str:
    if job.clause.phrase.last in ("empty", "blank"):
        match = await job.seeker.look(Wanted(field, takes_text), whole=True)
        if match.sure and match.elements[0].value and "other" not in field.words:
            name = called(match.elements[0])
            raise Miss(f"{name} is not empty. To empty it, say “clear {name}”.", 1)
    return ""


async def adjust(job: Job, field: Phrase, sign: int, amount: Phrase | None = None) -> str:
    element = await job.find(field, lambda one: one.role in ("slider", "spinbutton"))
    now = slots.number(Phrase.of(element.value or "0"))
    if now is None:
        raise Miss(f"I can't read the value of {called(element)}.")
    low, high = values.bounds(element)
    step = values.attribute_number(element, "step", 1)
    usual = step * max(1, round((high - low) / 10 / step)) if element.role == "slider" else step
    wanted = now + sign * ((slots.number(amount) if amount else None) or usual)
    if buttons := stepping.buttons_of(element):
        return await stepping.step_to(job, element, buttons, wanted)
    if element.role == "spinbutton":
        return await values.write(job, element, f"{wanted:g}")
    if "max" in element.attributes:
        wanted = min(max(wanted, low), high)
    action = SetValue(ref=element.ref, value=f"{wanted:g}")
    return await job.act(action, f"Setting {called(element)}")


SKILL = Skill(
    "Typing and setting values",
    (
        Rule(
            "Fill several fields",
            enter_several,
            (
                "(<type>|set|change|use) {entries}",
                "(fill [in|out]|complete) (the|this) form [with|using] {entries}",
            ),
            ("type Ann in first name and Lee in last name",),
        ),
        Rule(
            "Type into several fields",
            enter_in_each,
            ("<type> {text} (in|into) {fields}",),
            ("enter 0000 in both boxes",),
        ),
        Rule(
            "Type into a field, or set a date, slider or dropdown",
            enter,
            (
                "<type> (the following|this) [{_:word}] <into> {field:introducing} {text}",
                "<type> {text} <into> {field}",
                "(fill [in|out]|complete|populate|update) {field} (with|as) {text}",
                "<set> [the (value|text) (of|in)] {field} [up|down] (to|at|as) {text}",
                "(use|using) {field} to (<type>|<choose>|set) {text}",
                "(<type>|<choose>|set) {text} (with|using) {field}",
                "<type> (in|into) {field} {text}",
                "use {text} (as|for) {field}",
                "replace [the text in] {field} with {text}",
            ),
            (
                "type hello in the message box",
                "set the date to March 5th",
                "enter jane at example dot com as the email",
            ),
        ),
        Rule(
            "Name the field first",
            enter_named,
            ("(enter|input|fill in|put in|type [in]) {entry}",),
            ("enter the username ann",),
        ),
        Rule(
            "State a value",
            enter_stated,
            ("(my|the) {field} (is|should be) {text}",),
            ("my last name is Lee",),
            alone=True,
        ),
        Rule(
            "List fields and values",
            enter_listed,
            ("{entries}",),
            ("first name Ann, last name Lee",),
            fallback=True,
            alone=True,
        ),
        Rule(
            "Type where the cursor is",
            enter_here,
            ("(type [in|out]|enter|write|input|insert|dictate|key in) {text}",),
            ("type see you at noon",),
            fallback=True,
        ),
        Rule(
            "Add to a field's text",
            append,
            ("(append|add) {text} (to|at) [the end of] {field}",),
            ("append thanks to the message",),
            fallback=True,
        ),
        Rule(
            "Empty a field",
            clear,
            (
                "(clear [out]|empty|erase|wipe) [{field}]",
                "(clear|delete|erase|remove) (everything|[all] the text|what's) (in|from) {field}",
            ),
            ("clear the search box",),
        ),
        Rule(
            "Leave fields as they are",
            leave_alone,
            ("leave {field} (empty|blank|alone|unchanged|untouched|as [it] is|as they are)",),
            ("leave the other fields empty",),
        ),
        Rule(
            "Raise a number or slider",
            partial(adjust, sign=1),
            (
                "(increase|raise|increment|turn up|bump up) {field} [by {amount:number}|<little>]",
                "(turn|move|slide) {field} (up|[to the] right) [[by] {amount:number}|<little>]",
            ),
            ("increase the quantity by 2",),
        ),
        Rule(
            "Lower a number or slider",
            partial(adjust, sign=-1),
            (
                "(decrease|lower|reduce|decrement|turn down) {field} [by {amount:number}|<little>]",
                "(turn|move|slide) {field} (down|[to the] left) [[by] {amount:number}|<little>]",
            ),
            ("turn the volume down",),
        ),
    ),
    "Typing into a search box also submits it. Text in quotation marks is typed as it stands. "
    "Other text is taken as speech: an email address, a number, a date or “comma” becomes what "
    "the field wants. A spoken email address, phone number or amount is read back first. "
    "Spelled letters are joined, and keep the case that the bubble shows: “the letters A B C” "
    "types ABC. Once you name a case (“capital J A N E”), and always in a password, a letter is "
    "small unless you say “capital”.",
)
