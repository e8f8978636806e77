"""Doing what a control is labelled with: "like Maria's post", "add the mug to the cart"."""

from functools import partial

from cdpagent.core.view import Element
from cdpagent.planners.direct import numbering, values
from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.pattern import after, matches
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.language.slots import count, ordinal
from cdpagent.planners.direct.matching import deeds, items
from cdpagent.planners.direct.matching.description import Description
from cdpagent.planners.direct.matching.kinds import is_clickable, is_field, is_tickable
from cdpagent.planners.direct.matching.labels import SURE
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.seeking import Effort, Wanted
from cdpagent.planners.direct.skills.clicking import press, press_each
from cdpagent.planners.direct.speaking import called
from cdpagent.planners.direct.targets import find_each, places_in


async def do_as_labelled(job: Job, deed: Phrase) -> str:
    """The verb is the label, or starts it: "like Maria's post" never clicks "Maria"."""
    verb = words(deed.text)[:1]
    labels = (await job.finder(whole=False)).labels
    bare = deed[:1] + deed[2:] if deed[1:2].said == "this" and deed[2:] else deed
    if labels.has(words(bare.text)) and not labels.has(words(deed.text)):
        deed = bare
    if not labels.has(words(deed.text)):
        _refuse_quantity(deed)

    element = await _doer(job, deed)
    _refuse_part_of_line(deed, element)
    if "pressed" in element.states and words(element.name)[:1] == verb:
        return f"{called(element)} is already on."
    return await _turn_on(job, element)


async def _doer(job: Job, deed: Phrase) -> Element:
    said = words(deed.text)

    def led_by_verb(description: Description) -> bool:
        return description.label[:1] == said[:1]

    def does_it(element: Element) -> bool:
        return _is_pressed(element) and deeds.does(element, said)

    return await job.find(deed, does_it, allow=led_by_verb, as_deed=True)


async def take_back(job: Job, verb: Phrase, thing: Phrase) -> str:
    """To unlike is to press a Like that is down."""
    deed = Phrase.of(verb.said.removeprefix("un")) + thing
    element = await job.find(deed, lambda one: one.role == "button", as_deed=True)
    if "pressed" not in element.states:
        raise Miss
    return await press(job, element)


async def do_as_worded(job: Job, deed: Phrase) -> str:
    """For a verb that only this page knows, or a label with words around it."""
    if job.effort is not Effort.GIST or deed.mark == "?":
        raise Miss
    _refuse_quantity(deed)
    match = await job.seeker.gist(Wanted(deed, _is_pressed, as_deed=True))
    if match.score < SURE:
        raise Miss
    element = match.elements[0] if match.sure else await job.seeker.which(match.elements)
    _refuse_part_of_line(deed, element)
    if "pressed" in element.states:
        return f"{called(element)} is already on."
    return await _turn_on(job, element)


async def do_reworded(job: Job, thing: Phrase, verb: Phrase, place: Phrase | None = None) -> str:
    return await do_as_labelled(
        job, verb + thing + (Phrase.of("to") + place if place else Phrase())
    )


async def do_to_each(job: Job, verb: Phrase, targets: Phrase, tail: Phrase | None = None) -> str:
    """For "archive the first and third emails" and "like all of Maria's posts"."""
    label = verb + (tail or Phrase())
    if scope := after("(all|both|every|each) [of]", targets):
        elements = await find_each(job, label + Phrase.of("on all") + scope, _is_pressed)
        if targets.first == "both" and len(elements) != 2:
            raise Miss(f"I found {len(elements)} of those, not two, so I did nothing.", 0.8)
    elif scopes := places_in(targets):
        elements = [await job.find(label, _is_pressed, scope=one) for one in scopes]
    elif len(members := targets.listed()) > 1:
        noun = members[-1][-1:] if len(members[-1]) > 1 else Phrase()
        scopes = [one.marked("") + noun if ordinal(one[-1:]) else one for one in members]
        rest = tail or Phrase()
        elements = [await _doer(job, verb + one.marked("") + rest) for one in scopes]
    else:
        raise Miss
    waiting = [one for one in elements if "pressed" not in one.states]
    return await press_each(job, waiting) if waiting else "Each of those is already on."


def _refuse_quantity(deed: Phrase) -> None:
    """A button adds one, and a second press may as well take it out again."""
    for found in matches("(add|buy|order) {many:number} {thing} [{_:destination}]", deed):
        plural = (
            found["thing"].last.endswith(("s", "children", "people"))
            or found["thing"].first == "of"
        )
        if plural and count(found["many"]) > 1 and found["many"].first not in ("to", "for"):
            raise Miss("I can only add one at a time. Add one, then set its quantity.", 1)


def _refuse_part_of_line(deed: Phrase, button: Element) -> None:
    """Where four mugs are one line of a basket, its Remove does not remove one mug."""
    item = items.item_around(button)
    held = [one.value for one in item.elements if _is_quantity(one)] if item else []
    for found in matches("(remove|delete|cancel) (a|an|{many:number}) {_}", deed):
        if held and str(count(found.get("many"))) not in held:
            raise Miss(f"That would remove all {held[0]}. Set the quantity instead.", 1)


def _is_quantity(field: Element) -> bool:
    is_named = not {"quantity", "qty"}.isdisjoint(words(field.name))
    return (field.role == "spinbutton" or is_named) and (field.value or "").isdecimal()


async def click_by_name(job: Job, name: Phrase) -> str:
    """With no verb to go by, only the label itself will do."""

    def from_the_start(description: Description) -> bool:
        return bool(description.label or description.place) and not description.context

    if name.mark == "?":
        raise Miss
    match = await job.seeker.look(Wanted(name, allow=from_the_start))
    if match.score < 0.825 and numbering.number_in(name) is None:
        raise Miss
    element = await job.find(name, allow=from_the_start, floor=0.825)
    is_made = name != job.clause.phrase[: len(name)]
    if is_made and (is_field(element) or element.name.endswith("s")):
        raise Miss  # "write a review" is not a click on its field, or on Reviews
    return await _turn_on(job, element)


async def _turn_on(job: Job, element: Element) -> str:
    """To say a tick box's words is to want it ticked."""
    return await (values.tick(job, element) if is_tickable(element) else press(job, element))


async def recover(job: Job, what: Phrase) -> str:
    return await press(job, await job.find(Phrase.of("forgot") + what, _is_pressed, floor=0.6))


def _is_pressed(element: Element) -> bool:
    return is_clickable(element) and not is_field(element)


SKILL = Skill(
    "Doing what a control says",
    (
        Rule(
            "Do what a control is labelled with",
            do_as_labelled,
            ("{deed:deed}",),
            ("like Maria's post", "delete the row for March", "add the blue mug to the cart"),
        ),
        Rule(
            "Release a button that is down",
            take_back,
            ("{verb:undoing} {thing}",),
            ("unlike Maria's post",),
            fallback=True,
        ),
        Rule(
            "Do what a control is labelled with, said backwards",
            do_reworded,
            ("give {thing} a {verb:control_verb}",),
            ("give Ann's post a like",),
        ),
        Rule(
            "Add to a basket or list",
            partial(do_reworded, verb=Phrase.of("add")),
            ("(put|throw|pop) {thing} (in|into|on) {place}",),
            ("put the kettle in my basket",),
        ),
        Rule(
            "Delete",
            partial(do_reworded, verb=Phrase.of("delete")),
            ("(get rid of|throw away|bin) {thing}",),
            ("get rid of the March row",),
        ),
        Rule(
            "Start to recover a password or name",
            recover,
            ("(i|i've|i have) (forgot|forgotten) my {what:word}",),
            ("I forgot my password",),
        ),
        Rule(
            "Do it to several",
            do_to_each,
            (
                "{verb:carrying_verb} {targets:several} {tail:destination}",
                "{verb:control_verb} {targets:several}",
            ),
            (
                "archive the first and third emails",
                "delete the last two rows",
                "like all of Maria's posts",
            ),
        ),
        Rule(
            "Click by name alone",
            click_by_name,
            ("[(write|start|make|create) (a|an)] {name}",),
            ("Pricing",),
            fallback=True,
            alone=True,
        ),
        Rule(
            "Say a label with the words around it",
            do_as_worded,
            ("{deed}",),
            ("details of the second flight",),
            fallback=True,
            alone=True,
        ),
    ),
)
