"""Values given with little or no verb: "quantity 3", "two adults", "make it weekly"."""

from itertools import pairwise

from cdpagent.core.actions import Press
from cdpagent.core.view import Element
from cdpagent.planners.direct import values
from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language import slots
from cdpagent.planners.direct.language.pattern import after, fits
from cdpagent.planners.direct.language.phrase import Phrase, word_set
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.language.vocabulary import CONTROL_VERBS
from cdpagent.planners.direct.matching import items
from cdpagent.planners.direct.matching.kinds import (
    DATED,
    is_field,
    is_search_box,
    is_tickable,
    takes_text,
)
from cdpagent.planners.direct.matching.labels import SURE
from cdpagent.planners.direct.matching.lexicon import FILLERS, HEDGES
from cdpagent.planners.direct.matching.resolve import Match
from cdpagent.planners.direct.matching.words import key, words
from cdpagent.planners.direct.meaning import meant
from cdpagent.planners.direct.seeking import Effort, Wanted
from cdpagent.planners.direct.skills.clicking import press
from cdpagent.planners.direct.speaking import called
from cdpagent.planners.direct.targets import only

_NAMED = 0.79  # a field's whole name, or a synonym of it
_PROSE = FILLERS | HEDGES | word_set("i you we please again now field box required wrong")


async def _named_field(job: Job, name: Phrase) -> Element:
    if len(name) > 5:
        raise Miss
    match = await job.seeker.look(
        Wanted(name, is_field, lambda one: bool(one.label) and not one.context)
    )
    if not match.sure or match.score < _NAMED or is_search_box(match.elements[0]):
        raise Miss
    return match.elements[0]


def _suits(field: Element, name: Phrase, value: Phrase) -> bool:
    """With no verb, the words must look like a value: "email John about it" is not one."""
    if field.options:
        return values.best_options(field.options, value)[1] >= _NAMED
    if field.role in DATED or field.role in ("slider", "color"):
        return values.setting_for(field, value) is not None and (
            field.role != "slider" or slots.number(value) is not None
        )
    if value.quoted or any(token.mark for token in value.tokens[:-1]):
        return value.quoted
    text, kind = values.text_for(field, value), values.purpose(field)
    if kind in ("email", "address"):
        return " " not in text and ("@" if kind == "email" else ".") in text
    if kind and kind != "digits":
        return not any(map(str.isalpha, text))
    if len(value) > 4 or not _PROSE.isdisjoint(value.words) or "multiline" in field.states:
        return False
    if "secret" in field.states or kind:
        return not text.replace(" ", "").isalpha()
    return not text.islower() and name.first not in CONTROL_VERBS


async def state(job: Job, name: Phrase, value: Phrase) -> str:
    if job.clause.phrase.mark == "?":
        raise Miss
    field = await _named_field(job, name)
    if not await job.think(lambda: _suits(field, name, value)):
        raise Miss
    return await values.put(job, field, value)


async def make(job: Job, name: Phrase, value: Phrase) -> str:
    """ "Make the priority urgent", and "make Jon an admin" where each row has a dropdown."""
    value = after("a|an", value) or value
    try:
        return await state(job, name, value)
    except Miss:
        if job.committed or job.effort is Effort.NEAR:
            raise
    finder = await job.finder(whole=True)
    lists = [one for one in finder.view.elements if one.options and items.item_around(one)]
    lists = [one for one in lists if values.best_options(one.options, value)[1] >= _NAMED]
    refs = {one.ref for one in finder.among(lists, name)}
    if not refs:
        raise Miss
    return await values.choose(job, await only(job, lambda one: one.ref in refs, "it"), value)


async def choose(job: Job, value: Phrase) -> str:
    """An option's own words, with its field's name or without."""
    if value.mark == "?" or len(value) > 6 or job.effort is not Effort.GIST:
        raise Miss
    view = await job.whole_view()
    lists = [
        one
        for one in view.elements
        if one.options and "covered" not in one.states and values.offer(one, value) >= _NAMED
    ]
    match = await job.seeker.look(Wanted(value, _is_option, lambda one: not one.context))
    if match.score < _NAMED:
        match = await job.seeker.gist(Wanted(value, _is_option))
        said = set(words(value.text))
        is_whole = match.sure and (len(said) > 1 or said >= set(words(match.elements[0].name)[:1]))
        # "Pay" is a command, and not the start of "Pay on delivery".
        is_deed = value.first in CONTROL_VERBS and any(
            words(one.name)[:1] == (value.first,) for one in match.elements
        )
        is_asked_for = job.clause.phrase.first in ("make", "use")
        if (not is_whole or is_deed) and not is_asked_for:
            match = Match()
    if len(lists) == 1 and match.score < SURE:
        return await values.choose(job, lists[0], value)
    if lists or not match.sure:
        raise Miss
    option = match.elements[0]
    if option.states & {"pressed", "selected"}:
        return f"{called(option)} is already on."
    return await (values.tick(job, option) if is_tickable(option) else press(job, option))


def _is_option(element: Element) -> bool:
    """A row's tick box is no option: "buy milk" does not say that it was bought."""
    grouped = element.role == "button" and items.is_in(element, "group")
    is_plain = grouped and CONTROL_VERBS.isdisjoint(words(element.name))
    return is_plain or element.role in ("radio", "option", "menuitemradio")


async def apply_code(job: Job, name: Phrase, value: Phrase) -> str:
    field = await _named_field(job, name)
    if not takes_text(field) or not _PROSE.isdisjoint(value.words) or value.first == "code":
        raise Miss
    said = await values.put(job, field, await meant(job, value, field))
    if job.clause.phrase.first == "use" or job.upcoming:
        return said
    return await _send(job, field)


async def _send(job: Job, field: Element) -> str:
    """Presses the button that stands next after a lone field."""
    elements = job.view.elements
    following = next((b for a, b in pairwise(elements) if a.ref == field.ref), None)
    sends = "(apply|redeem|add|create|save|submit|ok) [{_}]"
    if following and following.role == "button" and fits(sends, Phrase.of(following.name)):
        return await press(job, following)
    return await job.act(Press(keys="Enter", ref=field.ref), "Pressing Enter")


async def add_entry(job: Job, noun: Phrase, text: Phrase) -> str:
    """For a list with a box such as "Add a task" over it."""
    match = await job.seeker.look(Wanted(noun, lambda one: takes_text(one) and _adds(one)))
    if not match.sure:
        raise Miss
    said = await values.put(job, match.elements[0], text)
    return said if job.upcoming else await _send(job, match.elements[0])


def _adds(field: Element) -> bool:
    shown = words(f"{field.name} {field.attributes.get('placeholder', '')}")
    return not {"add", "new"}.isdisjoint(shown) and not is_search_box(field)


async def give_name(job: Job, first: Phrase, last: Phrase) -> str:
    """One name, for a form that wants it in two parts."""
    if (await job.finder(whole=True)).labels.has(("name",)):
        raise Miss
    fields = [await _named_field(job, Phrase.of(part)) for part in ("first name", "last name")]
    for field, part in zip(fields, (first, last), strict=True):
        await values.put(job, field, part, alone=False)
    return "Filled in both names."


async def replace_value(job: Job, old: Phrase, new: Phrase, name: Phrase | None = None) -> str:
    """The field is known by what it holds."""
    view = await job.whole_view()
    held = key(words(old.text))
    fields = [one for one in view.elements if is_field(one) and key(words(one.value or "")) == held]
    if name and fields:
        named = await job.find(name, is_field)
        fields = [one for one in fields if one.ref == named.ref]
    if len(fields) != 1 or not held:
        raise Miss
    return await values.put(job, fields[0], new)


async def tell_state(job: Job, name: Phrase) -> str:
    match = await job.seeker.look(Wanted(name, is_tickable))
    if not match.sure or match.score < 0.69 or fits("there {_}", name):
        raise Miss
    box = match.elements[0]
    return f"{called(box)} is {'on' if 'checked' in box.states else 'off'}."


SKILL = Skill(
    "Giving a value in few words",
    (
        Rule(
            "Ask whether something is on",
            tell_state,
            ("(is|are) {name} [turned] (on|off|enabled|disabled|checked|ticked|selected)",),
            ("is dark mode on?",),
        ),
        Rule(
            "Give a whole name",
            give_name,
            ("(my name is|my name's|i'm called) {first:word} {last:word}",),
            ("my name is Ann Lee",),
            alone=True,
        ),
        Rule(
            "Replace a value",
            replace_value,
            ("replace {old} with {new}", "change [{name} from] {old} to {new}"),
            ("replace Leeds with York",),
            fallback=True,
        ),
        Rule(
            "Apply a code",
            apply_code,
            ("(apply|use|redeem) {name} {value:word}",),
            ("apply promo code SAVE20",),
            fallback=True,
        ),
        Rule(
            "Add to a list",
            add_entry,
            ("(add|create|make) [a|an] [new] {noun:word} (called|named|saying|titled) {text}",),
            ("add a task called walk the dog",),
            fallback=True,
        ),
        Rule(
            "Make a field a value",
            make,
            ("(make|set) {name} {value}",),
            ("make the priority urgent", "make Jon an admin"),
            fallback=True,
        ),
        Rule(
            "Choose an option",
            choose,
            (
                "((make|mark) (<this>|the {_:word}) [a|an|as]|use|go for) {value}",
                "show [me] [{_:word} (from|for|in)] {value}",
            ),
            ("make it weekly",),
            fallback=True,
        ),
        Rule(
            "Name a field and its value",
            state,
            ("{name} [is|equals] {value}", "{value:number} {name}"),
            ("quantity 3", "arrival time 9 am"),
            fallback=True,
            alone=True,
        ),
        Rule(
            "Name an option",
            choose,
            ("{value}",),
            ("business class",),
            fallback=True,
            alone=True,
        ),
    ),
)
