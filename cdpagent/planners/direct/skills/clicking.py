"""Clicking, and whatever else the pointer does."""

import re
from functools import partial
from pathlib import Path
from typing import Literal

from cdpagent.actions import Click, Drag, Hover, Upload
from cdpagent.planners.direct import numbering, values
from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.pattern import after, before, matches
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.language.slots import count, ordinal
from cdpagent.planners.direct.matching import deeds
from cdpagent.planners.direct.matching.description import Description
from cdpagent.planners.direct.matching.kinds import is_clickable, is_field, is_tickable
from cdpagent.planners.direct.matching.labels import SURE
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.seeking import Effort, Wanted
from cdpagent.planners.direct.speaking import called, counted
from cdpagent.planners.direct.targets import find_each, only, places_in
from cdpagent.view import Element


async def press(job: Job, element: Element) -> str:
    if element.role == "radio":
        return await values.tick(job, element)
    return await job.act(Click(ref=element.ref), f"Clicking {called(element)}")


async def click(job: Job, target: Phrase, times: Phrase | None = None) -> str:
    element = await job.find(target)
    for _ in range(count(times) - 1):
        await press(job, element)
    return await press(job, element)


async def click_each(job: Job, targets: Phrase) -> str:
    return await _press_each(job, await find_each(job, targets))


async def _press_each(job: Job, elements: list[Element]) -> str:
    said = [await press(job, element) for element in elements]
    if len(said) > 1 and len({one.name for one in elements}) == 1:
        return f"Clicked {called(elements[0])} for {counted(len(said), 'item')}."
    return said[0] if len(said) == 1 else f"Clicked {counted(len(said), 'control')}."


async def click_with(
    job: Job, target: Phrase, button: Literal["left", "right"], clicks: Literal[1, 2]
) -> str:
    element = await job.find(target)
    doing = "Right-clicking" if button == "right" else "Double-clicking"
    action = Click(ref=element.ref, button=button, count=clicks)
    return await job.act(action, f"{doing} {called(element)}")


async def hover(job: Job, target: Phrase) -> str:
    element = await job.find(target)
    return await job.act(Hover(ref=element.ref), f"Pointing at {called(element)}")


async def focus(job: Job, target: Phrase) -> str:
    return await press(job, await job.find(target, is_field))


async def unfold(job: Job, target: Phrase, wanted: str) -> str:
    element = await job.find(target, lambda one: bool(one.states & {"expanded", "collapsed"}))
    if wanted in element.states:
        return f"{called(element).capitalize()} is already {wanted}."
    return await press(job, element)


async def open_target(job: Job, target: Phrase) -> str:
    said = job.clause.phrase.words
    if "follow" in said and "follow" not in target.words and "link" not in said:
        labels = (await job.finder(whole=True)).labels
        if any(labels.has((name,)) for name in ("follow", "unfollow", "following")):
            raise Miss  # on this page it is people that one follows
    whole = job.clause.phrase

    def opens(element: Element) -> bool:
        is_shown = deeds.only_shows(element, target) or whole.first == Phrase.of(element.name).first
        return is_clickable(element) and not is_tickable(element) and is_shown

    element = await job.find(target, opens)
    if "expanded" in element.states:
        return f"{called(element).capitalize()} is already open."
    return await press(job, element)


async def do_as_labelled(job: Job, deed: Phrase) -> str:
    """The verb is the label, or starts it: "like Maria's post" never clicks "Maria"."""
    verb = words(deed.text)[:1]
    labels = (await job.finder(whole=False)).labels
    bare = deed[:1] + deed[2:] if deed[1:2].said == "this" and deed[2:] else deed
    if labels.has(words(bare.text)) and not labels.has(words(deed.text)):
        deed = bare
    if not labels.has(words(deed.text)):
        _refuse_quantity(deed)

    def led_by_verb(description: Description) -> bool:
        return description.label[:1] == verb

    def does_it(element: Element) -> bool:
        return _is_pressed(element) and deeds.does(element, verb)

    element = await job.find(deed, does_it, allow=led_by_verb, as_deed=True)
    if "pressed" in element.states and words(element.name)[:1] == verb:
        return f"{called(element)} is already on."
    return await (values.tick(job, element) if is_tickable(element) else press(job, element))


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
    if "pressed" in element.states:
        return f"{called(element)} is already on."
    return await (values.tick(job, element) if is_tickable(element) else press(job, element))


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
        elements = [await job.find(label, _is_pressed, scope=one) for one in scopes]
    else:
        raise Miss
    return await _press_each(job, [one for one in elements if "pressed" not in one.states])


def _refuse_quantity(deed: Phrase) -> None:
    """A button adds one, and a second press may as well take it out again."""
    for found in matches("(add|buy|order) {many:number} {thing} [{_:destination}]", deed):
        plural = found["thing"].last.endswith("s") or found["thing"].first == "of"
        if plural and count(found["many"]) > 1 and found["many"].first not in ("to", "for"):
            raise Miss("I can only add one at a time. Add one, then set its quantity.", 1)


async def follow_path(job: Job, path: Phrase) -> str:
    """For "File > Export > PDF": each part is looked for once the one before is open."""
    names = [Phrase.of(name) for name in re.split(r"\s*[>→›»]\s*", path.text)]
    if not all(names):
        raise Miss
    return [await open_target(job, name) for name in names][-1]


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
    if is_field(element) and name != job.clause.phrase[: len(name)]:
        raise Miss  # "write a cover letter" is not a click on its field
    return await press(job, element)


async def recover(job: Job, what: Phrase) -> str:
    return await press(job, await job.find(Phrase.of("forgot") + what, _is_pressed, floor=0.6))


def _is_pressed(element: Element) -> bool:
    return is_clickable(element) and not is_field(element)


async def drag(job: Job, target: Phrase, destination: Phrase) -> str:
    # To "move" a file or a message is as a rule a command in a menu.
    loose = ("draggable", "clickable", "option") if job.clause.phrase.first == "move" else None
    moved = await job.find(target, lambda one: one.role in loose if loose else one.role != "slider")
    onto = await job.find(destination, lambda one: one.ref != moved.ref)
    action = Drag(ref=moved.ref, to=onto.ref)
    return await job.act(action, f"Dragging {called(moved)} to {called(onto)}")


def _path(name: str) -> Path:
    return Path.home() / name[2:] if name[:2] in ("~/", "~\\") else Path(name)


async def upload(job: Job, file: Phrase, target: Phrase | None = None) -> str:
    names = [one.text for one in (before("file", file) or file).listed()]
    paths = await job.think(lambda: [_path(name) for name in names])
    if not all(path.is_absolute() for path in paths):
        raise Miss("To upload a file, give its whole path.", 0.3)
    if target:
        chooser = await job.find(target, lambda one: one.role in ("file", "button", "clickable"))
    else:
        chooser = await only(job, lambda one: one.role == "file", "a place to upload to")
    action = Upload(ref=chooser.ref, paths=tuple(map(str, paths)))
    return await job.act(action, f"Uploading {paths[0].name}")


SKILL = Skill(
    "Clicking",
    (
        Rule(
            "Click",
            click,
            (
                "<click> {target} [{times:times}]",
                "(go to|find|locate) and (<click>|open) {target}",
                "{_} by (clicking|pressing|tapping|hitting|selecting) [on] {target}",
                "give {target} a (click|tap|press)",
            ),
            ("click Sign in", "press the third button", "tap Reply under Maria's comment"),
        ),
        Rule("Click several", click_each, ("<click> {targets}",), ("click Bold and Italic",)),
        Rule(
            "Double-click",
            partial(click_with, button="left", clicks=2),
            ("(double click|double-click|double tap|double-tap) [on] {target}",),
            ("double-click the first row",),
        ),
        Rule(
            "Right-click",
            partial(click_with, button="right", clicks=1),
            ("(right click|right-click) [on] {target}", "open the context menu (of|for) {target}"),
            ("right-click Report",),
        ),
        Rule(
            "Rest the pointer",
            hover,
            (
                "(hover|mouse over|mouseover|point) [over|on|at|to] {target}",
                "(move|put|hover) the (mouse|pointer|cursor) (over|on|to) {target}",
            ),
            ("hover over Products",),
        ),
        Rule(
            "Put the cursor in a field",
            focus,
            (
                "(focus|go|move|jump|<click>) (in|into|inside) {target}",
                "focus [on] {target}",
                "(put|place|set|move) the (cursor|focus) (in|into|on|to) {target}",
            ),
            ("focus the message box",),
        ),
        Rule(
            "Expand",
            partial(unfold, wanted="expanded"),
            ("(expand|unfold|reveal) {target}",),
            ("expand the Shipping section",),
        ),
        Rule(
            "Collapse",
            partial(unfold, wanted="collapsed"),
            ("(collapse|fold|close|hide) {target}",),
            ("collapse Shipping",),
        ),
        Rule(
            "Open",
            open_target,
            ("(<open>|expand|show [me]|play|watch) {target}", "(check [out]|read) {target:owned}"),
            ("open the first result", "open the email from Ann"),
        ),
        Rule(
            "Drag",
            drag,
            ("(drag [and drop]|drop|move) {target} (onto|on to|to|into|over|on) {destination}",),
            ("drag Apples onto Basket",),
        ),
        Rule(
            "Upload",
            upload,
            ("(upload|attach) [the file|file] {file} [(to|as|with|using|in|into) {target}]",),
            ("upload ~/Documents/cv.pdf",),
        ),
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
            "Follow a path of menus",
            follow_path,
            (
                "(<click>|<choose>|<go>) {path:path}",
                "{path:bare_path}",
            ),
            ("choose File > Export",),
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
