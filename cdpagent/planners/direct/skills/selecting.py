"""Tick boxes, radio buttons, switches and dropdowns."""

from functools import partial

from cdpagent.core.view import Element
from cdpagent.planners.direct import values
from cdpagent.planners.direct.endings import Miss, Stopped
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.pattern import fits, matches
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.matching import fieldsets
from cdpagent.planners.direct.matching.items import item_around
from cdpagent.planners.direct.matching.kinds import (
    LISTS,
    is_clickable,
    is_field,
    is_search_box,
    is_tickable,
)
from cdpagent.planners.direct.matching.labels import SURE
from cdpagent.planners.direct.matching.lexicon import ITEM_NOUNS
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.seeking import Effort, Wanted
from cdpagent.planners.direct.skills.clicking import press
from cdpagent.planners.direct.speaking import called, counted, series
from cdpagent.planners.direct.targets import find_each, only

_CONSENT = frozenset(words("accept agree consent acknowledge terms policy rules cookies"))
_SWITCHING = ("turn", "switch", "set", "enable", "disable", "activate", "deactivate", "opt")


def _is_two_way(element: Element) -> bool:
    return is_tickable(element) or "pressed" in element.states


def _is_switched(job: Job, element: Element) -> bool:
    """The box that selects a server's row does not turn the server on."""
    selects = words(element.name)[:1] == ("select",) and item_around(element) is not None
    is_ticking = job.clause.phrase.first not in _SWITCHING and not job.clause.reworded
    return _is_two_way(element) and (is_ticking or not selects)


def _is_choice(element: Element) -> bool:
    return is_clickable(element) and not is_field(element)


async def _set(job: Job, element: Element, on: bool) -> str:
    if is_tickable(element):
        return await values.tick(job, element, on=on)
    if bool(element.states & {"pressed", "selected"}) == on:
        return f"{called(element)} is already {'on' if on else 'off'}."
    return await press(job, element)


async def tick(job: Job, target: Phrase, on: bool) -> str:
    element = await job.find(target, partial(_is_switched, job))
    if on:
        await _doubt_master(job, element)
    return await _set(job, element, on)


async def _doubt_master(job: Job, box: Element) -> None:
    """A ticked "Select all" is no proof that all are selected."""
    if words(box.name) == ("select", "all") and "checked" in box.states:
        boxes = filter(_is_box, (await job.whole_view()).elements)
        if left := [one for one in boxes if one.states.isdisjoint({"checked", "disabled"})]:
            raise Stopped(f"{called(box)} is already ticked, but {called(left[0])} is not.")


async def agree(job: Job, target: Phrase) -> str:
    def is_consent(element: Element) -> bool:
        name = words(element.name)
        return is_tickable(element) and not _CONSENT.isdisjoint(name)

    return await _set(job, await job.find(target, is_consent), True)


async def switch(job: Job, target: Phrase, state: Phrase) -> str:
    return await tick(job, target, on=fits(values.ON, state))


async def switch_two(job: Job, one: Phrase, state: Phrase, other: Phrase, then: Phrase) -> str:
    first, second = [await job.find(name, partial(_is_switched, job)) for name in (one, other)]
    await _set(job, first, fits(values.ON, state))
    return await _set(job, second, fits(values.ON, then))


async def press_toggle(job: Job, target: Phrase) -> str:
    """A button that stays down says nothing of its state until it is pressed."""
    return await _set(
        job, await job.find(target, lambda one: one.role == "button", floor=0.9), True
    )


async def toggle(job: Job, target: Phrase) -> str:
    return await press(job, await job.find(target, _is_choice))


async def tick_each(job: Job, targets: Phrase, on: bool) -> str:
    usable = is_tickable if len(targets.listed()) > 1 else _is_box
    boxes = await find_each(job, targets, usable)
    if not all(_is_switched(job, one) for one in boxes):
        raise Miss
    return await _set_each(job, boxes, on)


async def tick_only(job: Job, targets: Phrase) -> str:
    """The other boxes of their group are unticked."""
    finder = await job.finder(whole=True)
    if finder.labels.has(words(f"only {targets.text}")):
        raise Miss
    members = targets.listed()
    is_one = len(members) == 1 or finder.labels.has(words(targets.text))
    boxes = [await job.find(targets, _is_box)] if is_one else await find_each(job, targets, _is_box)
    refs = {one.ref for one in boxes}
    for other in fieldsets.fellow_boxes(boxes[0]):
        if other.ref not in refs and other.states & {"checked", "disabled"} == {"checked"}:
            await values.tick(job, other, on=False)
    return await _set_each(job, boxes, True)


def _is_box(element: Element) -> bool:
    return is_tickable(element) and "radio" not in element.role


async def _set_each(job: Job, elements: list[Element], on: bool) -> str:
    masters = [one for one in elements if words(one.name) == ("select", "all")]
    if on and len(masters) == 1 and job.clause.phrase.words[1:2] in (("all",), ("everything",)):
        others = [one for one in elements if one != masters[0]]
        elements = masters if len(job.clause.phrase) < 5 else others
    steps = len(job.task.steps)
    for element in elements:
        if on and elements is masters:
            await _doubt_master(job, element)
        if not is_tickable(element) or ("checked" in element.states) != on:
            await _set(job, element, on)
    labels = [called(one) for one in elements]
    names = series(labels) if len(set(labels)) == len(labels) < 5 else counted(len(labels), "item")
    if len(job.task.steps) == steps:
        return f"{names} {'are' if labels[1:] else 'is'} already {'on' if on else 'off'}."
    return f"{'Selected' if on else 'Unticked'} {names}."


async def select_options(job: Job, targets: Phrase) -> str:
    """ "Two adults and one child" are options of two dropdowns."""
    lists = [one for one in (await job.whole_view()).elements if one.options]
    members = [member.marked("") for member in targets.listed()]
    homes = [[one for one in lists if values.offer(one, member) > 0.79] for member in members]
    if any(len(home) != 1 for home in homes) or len({home[0] for home in homes}) < max(
        2, len(homes)
    ):
        raise Miss
    pairs = zip(homes, members, strict=True)
    return [await values.choose(job, home[0], member) for home, member in pairs][-1]


async def select_each(job: Job, targets: Phrase) -> str:
    usable = _is_choice if len(targets.listed()) > 1 else _is_box
    return await _set_each(job, await find_each(job, targets, usable), True)


async def select(job: Job, target: Phrase) -> str:
    """A choice that is on show, or an option of whichever dropdown has it."""
    if rows := await _boxes_of_items(job, target):
        return await _set_each(job, rows, True)
    finder = await job.finder(whole=job.effort > Effort.NEAR)
    match = await job.seeker.look(Wanted(target, _is_choice))
    lists = [one for one in finder.view.elements if one.options and "covered" not in one.states]
    if job.clause.scope:
        lists = finder.among(lists, job.clause.scope)
    offers = await job.think(lambda: {one: values.offer(one, target) for one in lists})
    best = max(offers.values(), default=0)
    ticks = all(map(is_tickable, match.elements))
    if best >= SURE and (best > match.score or (best == match.score and not ticks)):
        if best < 0.85 and job.effort is Effort.NEAR:
            raise Miss
        refs = {one.ref for one, score in offers.items() if score == best}
        return await values.choose(job, await only(job, lambda one: one.ref in refs, "it"), target)
    boxes = await job.seeker.look(Wanted(target, is_tickable))
    usable = is_tickable if boxes.elements and boxes.score >= match.score - 0.07 else _is_choice
    if job.effort >= Effort.WHOLE and (button := await _select_button(job, target)):
        return await press(job, button)
    if job.effort is Effort.GIST and (await job.seeker.gist(Wanted(target, is_tickable))).sure:
        usable = is_tickable
    element = await job.find(target, usable)
    await _doubt_master(job, element)
    return await (values.tick(job, element) if is_tickable(element) else press(job, element))


async def _select_button(job: Job, target: Phrase) -> Element | None:
    """The "Select" or "Choose plan" on the card that these words describe."""

    def selects(element: Element) -> bool:
        is_pressed = _is_choice(element) and not is_tickable(element)
        return is_pressed and words(element.name)[:1] in (("select",), ("choose",))

    if not any(map(selects, (await job.whole_view()).elements)):
        return None
    match = await job.seeker.gist(Wanted(Phrase.of("select") + target, selects, as_deed=True))
    if match.score < SURE or (not match.sure and job.effort < Effort.ASK):
        return None
    return match.elements[0] if match.sure else await job.seeker.which(match.elements)


async def _boxes_of_items(job: Job, target: Phrase) -> list[Element]:
    """To select "the emails from Tom" is to tick each one's box."""
    for found in matches("[all] [the] {noun:word} (from|by|about) {_}", target):
        noun = found["noun"].first
        if noun.endswith("s") and ITEM_NOUNS.issuperset(words(noun)):
            wanted = Wanted(
                Phrase.of("checkbox"), _is_box, scope=target.without_first(("all",)), several=True
            )
            match = await job.seeker.look(wanted, whole=True)
            if match.score >= SURE and all(map(item_around, match.elements)):
                return list(match.elements)
    return []


async def select_from(job: Job, value: Phrase, field: Phrase) -> str:
    # Of several lists, "the list" is the one that has this option.
    named = (await job.seeker.look(Wanted(field, is_field))).elements
    having = [one for one in named if one.options and values.offer(one, value) > 0.85]
    others = {one.ref for one in named if having and one not in having}
    element = await job.find(field, lambda one: is_field(one) and one.ref not in others)
    if element.role in LISTS:
        return await values.choose(job, element, value)
    return await values.put(job, element, value)


async def change_option(job: Job, field: Phrase, old: Phrase, value: Phrase) -> str:
    dropdown = await job.find(field, lambda one: bool(one.options))
    if dropdown.value not in values.best_options(dropdown.options, old)[0]:
        raise Miss(f"{called(dropdown)} is {dropdown.value}, not {job.quote(old)}.", 0.8)
    return await values.choose(job, dropdown, value)


async def select_in_group(job: Job, value: Phrase, field: Phrase) -> str:
    element = await job.find(value, _is_choice, scope=field)
    return await _set(job, element, True)


async def select_in_two(job: Job, value: Phrase, field: Phrase, other: Phrase, then: Phrase) -> str:
    pairs = ((value, field), (other, then))
    choices = [await job.find(one, is_tickable, scope=group.marked("")) for one, group in pairs]
    return await _set_each(job, choices, True)


async def select_unseen(job: Job, value: Phrase) -> str:
    """The page's one dropdown whose options do not exist until it opens."""
    if job.effort < Effort.REVEAL or value.first in ("the", "a") or len(value) > 4:
        raise Miss
    finder = await job.finder(whole=True)
    lists = [one for one in finder.view.elements if one.role == "combobox" and not one.options]
    lists = [one for one in lists if "editable" not in one.states] or lists
    if len(lists) != 1 or is_search_box(lists[0]):
        raise Miss
    return await values.choose(job, lists[0], value)


async def select_nothing(job: Job) -> str:
    view = await job.whole_view()
    if any(one.name.casefold() == job.clause.phrase.last for one in view.elements):
        raise Miss
    if ticked := [one for one in view.elements if _is_box(one) and "checked" in one.states]:
        raise Miss(f"{called(ticked[0])} is ticked. To clear it, say “untick everything”.", 1)
    return "No box is ticked."


_FROM = "from|in|on|for|as|under"

SKILL = Skill(
    "Choosing",
    (
        Rule(
            "Choose nothing",
            select_nothing,
            ("(<choose>|<tick>) (nothing|none of them)",),
            ("select nothing",),
        ),
        Rule(
            "Tick some and untick the rest",
            tick_only,
            ("(<choose>|<tick>) (only {targets}|{targets} and nothing else)",),
            ("tick only red and blue",),
        ),
        Rule(
            "Tick",
            partial(tick, on=True),
            ("(<tick>|activate) [only|just] {target}",),
            ("tick the third checkbox", "turn on dark mode"),
        ),
        Rule("Agree", agree, ("(accept|agree (to|with)) {target}",), ("accept the terms",)),
        Rule("Untick", partial(tick, on=False), ("<untick> {target}",), ("uncheck Newsletter",)),
        Rule(
            "Switch on or off",
            switch,
            ("(turn|switch|toggle|set) {target} [back|to] {state:state}",),
            ("turn notifications off",),
        ),
        Rule(
            "Switch two",
            switch_two,
            ("(turn|switch) {one} {state:state} and {other} {then:state}",),
            ("turn email on and texts off",),
        ),
        Rule(
            "Tick several",
            partial(tick_each, on=True),
            ("<tick> [<following>] {targets}",),
            ("tick red, green and blue", "check all the boxes except Fax"),
        ),
        Rule(
            "Untick several",
            partial(tick_each, on=False),
            ("<untick> {targets}",),
            ("untick everything",),
        ),
        Rule(
            "Press a button that stays down",
            press_toggle,
            ("(turn on|switch on|enable) {target}",),
            ("turn on Bold",),
        ),
        Rule("Toggle", toggle, ("(toggle|flip) {target}",), ("toggle captions",)),
        Rule(
            "Answer two questions",
            select_in_two,
            ("(<choose>|answer|say) {value} (to|for) {field} and {other} (to|for) {then}",),
            ("answer no to smoking and yes to driving",),
        ),
        Rule(
            "Choose from a dropdown, list or slider",
            select_from,
            (f"<choose> {{value}} ({_FROM}) {{field}}",),
            ("select Canada from the country list",),
        ),
        Rule(
            "Choose an option, wherever it is",
            select,
            (
                "(<choose> [only|just]|go with|opt for) {target}",
                "(<choose>|<click>) {target} (from|in) the"
                " (suggestions|(suggestion|autocomplete) (list|menu)|list of suggestions)",
                "((sort|order|filter) [{_}]|search) by {target}",
                "((i'll|i will) (take|have|go with)|i want|i'd like) {target}",
                "(show [me] only|only show [me]) {target}",
            ),
            ("choose Large", "sort by price"),
        ),
        Rule(
            "Choose in a named group",
            select_in_group,
            ("<set> {field} to {value}", "answer {value} (to|for) {field}"),
            ("set the size to large",),
        ),
        Rule(
            "Change one option for another",
            change_option,
            ("<set> {field} from {old} to {value}",),
            ("change the country from Peru to Chile",),
        ),
        Rule(
            "Change to an option",
            select,
            ("(switch|change) to {target} [mode|theme|view]",),
            ("switch to Deutsch",),
            fallback=True,
        ),
        Rule(
            "Choose in several dropdowns",
            select_options,
            ("<choose> {targets:several}",),
            ("select two adults and one child",),
        ),
        Rule(
            "Choose several",
            select_each,
            ("<choose> [<following>] {targets}",),
            ("select ham and olives",),
        ),
        Rule(
            "Choose from a dropdown that hides its options",
            select_unseen,
            ("<choose> {value}",),
            ("pick Lisbon",),
            fallback=True,
        ),
    ),
)
