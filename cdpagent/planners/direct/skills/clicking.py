"""Clicking, and whatever else the pointer does."""

import re
from functools import partial
from pathlib import Path
from typing import Literal

from cdpagent.core.actions import Click, Drag, Hover, Upload
from cdpagent.core.view import Element
from cdpagent.planners.direct import revealing, values
from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.pattern import before
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.language.slots import count
from cdpagent.planners.direct.matching import deeds
from cdpagent.planners.direct.matching.kinds import (
    KINDS,
    is_clickable,
    is_field,
    is_tickable,
    takes_text,
)
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.seeking import Effort
from cdpagent.planners.direct.speaking import called, counted
from cdpagent.planners.direct.targets import find_each, only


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
    return await press_each(job, await find_each(job, targets))


async def press_each(job: Job, elements: list[Element]) -> str:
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
    # To close or hide an item is as often what one of its buttons does.
    is_vague = job.clause.phrase.first in ("close", "hide")
    element = await job.find(
        target,
        lambda one: bool(one.states & {"expanded", "collapsed"}),
        allow=lambda one: not (is_vague and one.kind is KINDS[("1",)]),
    )
    if wanted in element.states:
        if is_vague and job.effort < Effort.GIST and not job.committed:
            raise Miss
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
        if takes_text(element) and words(target.last) not in KINDS:
            return set(words(element.name)) <= set(words(target.text))
        is_shown = deeds.only_shows(element, target) or whole.first == Phrase.of(element.name).first
        return is_clickable(element) and not is_tickable(element) and is_shown

    element = await job.find(target, opens)
    if "expanded" in element.states:
        return f"{called(element).capitalize()} is already open."
    return await press(job, element)


async def follow_path(job: Job, path: Phrase) -> str:
    """For "File > Export > PDF": each part is looked for once the one before is open."""
    names = [Phrase.of(name) for name in re.split(r"\s*[>→›»]\s*", path.text)]
    if not all(names):
        raise Miss
    return [await open_target(job, name) for name in names][-1]


async def follow_submenu(job: Job, verb: Phrase, entry: Phrase) -> str:
    """ "Export as PDF" is Export > PDF."""
    finder = await job.finder(whole=True)
    if not await job.think(lambda: revealing.has_path(finder, verb, entry)):
        raise Miss
    menu = await job.find(verb, lambda one: "holds" in one.attributes)
    old = {one.ref for one in (await job.whole_view()).elements}
    await revealing.open_up(job, menu)
    return await press(job, await job.find(entry, lambda one: one.ref not in old))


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
            "Follow a path of menus",
            follow_path,
            (
                "(<click>|<choose>|<go>) {path:path}",
                "{path:bare_path}",
            ),
            ("choose File > Export",),
        ),
        Rule(
            "Choose from a command's submenu",
            follow_submenu,
            ("{verb:control_verb} [<this>] (as|to|by|via|in) [a|an] {entry}",),
            ("export as PDF",),
            fallback=True,
        ),
    ),
)
