"""Dialogs, and waiting."""

import asyncio
import time
from functools import partial

from cdpagent.core.actions import AnswerDialog, Press, Wait
from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language import slots
from cdpagent.planners.direct.language.pattern import fits
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.matching import items
from cdpagent.planners.direct.seeking import Effort, Wanted
from cdpagent.planners.direct.skills.clicking import press

_AGREEING = ("yes|ok|okay|confirm",)
_REFUSING = ("no|cancel|not now", "close")
_POPUP = "[the|this|that] (dialog|dialogue|popup|pop up|modal|alert|prompt|overlay) [box|window]"
_IN_POPUP = f"[on|in|to] ({_POPUP})|<this>"
_LONGEST_WAIT_S = 60


async def answer(job: Job, accept: bool, text: Phrase | None = None) -> str:
    if job.view.dialog is None:
        if text is not None:
            raise Miss
        return await _answer_page(job, accept)
    action = AnswerDialog(accept=accept, text=text.text if text else None)
    return await job.act(action, "Accepting" if accept else "Dismissing")


async def _answer_page(job: Job, accept: bool) -> str:
    """A page's own dialog, where no button has the very word that was said."""
    said = job.clause.phrase
    if job.effort < Effort.GIST or fits("<click> {_}|(leave|stay) [{_}]", said):
        raise Miss
    buttons = [one for one in job.view.elements if one.role == "button"]
    for wording in _AGREEING if accept else _REFUSING:
        found = [
            one
            for one in buttons
            if items.is_in(one, "dialog") and fits(f"({wording}) [{{_}}]", Phrase.of(one.name))
        ]
        if len(found) == 1:
            return await press(job, found[0])
    raise Miss


async def dismiss(job: Job) -> str:
    if job.view.dialog:
        return await answer(job, accept=False)
    in_dialog = [one for one in job.view.elements if items.is_in(one, "dialog")]
    refs = {one.ref for one in in_dialog}
    for label in ("close", "no thanks", "not now", "cancel"):
        wanted = Wanted(Phrase.of(label), lambda one: one.ref in refs or not refs)
        match = await job.seeker.look(wanted, whole=False)
        if match.elements and match.score >= 0.75 and (refs or (match.sure and label == "close")):
            return await press(job, match.elements[0])
    if not refs or job.effort < Effort.ASK:
        raise Miss("I can't find anything to close on this page.", 0.55)
    return await job.act(Press(keys="Escape"), "Pressing Escape")


async def wait(job: Job, text: Phrase | None = None) -> str:
    if text and not text.quoted and fits("{_} (to {_}|disappears|is gone|goes away)", text):
        raise Miss("I can wait only for words to appear on the page.", 0.6)
    if text:
        return await job.act(Wait(text=text.text, seconds=15), f"Waiting for {job.quote(text)}")
    return (await job.attempt(Wait(), "Waiting")).detail


async def pause(job: Job, seconds: Phrase) -> str:
    """The whole time passes, whatever the page does meanwhile."""
    length = slots.number(seconds) or 0
    if not 0 < length <= _LONGEST_WAIT_S:
        raise Miss(f"I can wait for up to {_LONGEST_WAIT_S} seconds.", 0.9)
    end = time.monotonic() + length
    await job.act(Wait(seconds=length), "Waiting")
    if (left := end - time.monotonic()) > 0:
        await asyncio.sleep(left)
        await job.act(Wait(seconds=0.01), "Waiting")  # what follows must see the page as it is now
    return f"Waited {length:g} second{'' if length == 1 else 's'}."


SKILL = Skill(
    "Dialogs and waiting",
    (
        Rule(
            "Accept the browser's dialog",
            partial(answer, accept=True),
            (
                f"[<click>|say|answer] (ok|okay|yes|accept|confirm|leave) [{_IN_POPUP}]",
                f"(answer|reply|<type>) [with] {{text}} (in|into|to) {_POPUP}",
            ),
            ("accept the dialog",),
        ),
        Rule(
            "Refuse the browser's dialog",
            partial(answer, accept=False),
            (f"[<click>|say|answer] (no|cancel|stay) [{_IN_POPUP}]",),
            ("cancel the dialog",),
        ),
        Rule(
            "Close a pop-up",
            dismiss,
            (
                f"(close|dismiss|get rid of|exit|hide) ({_POPUP}|<this>)",
                f"(close|dismiss)|make ({_POPUP}|<this>) go away",
            ),
            ("close the pop-up",),
        ),
        Rule(
            "Wait for a time",
            pause,
            ("wait [for] {seconds:number} (second|seconds)",),
            ("wait 10 seconds",),
        ),
        Rule(
            "Wait",
            wait,
            (
                "wait [[for] a (moment|second|bit)]",
                "wait (for|until) <page> (to load|loads|has loaded|to change)",
                "wait (for|until|till) [you see|(it|<page>) (says|shows)] [the (text|word|words)]"
                " {text} [to (appear|show [up]|load)|appears|shows [up]|is (shown|visible)]",
            ),
            ("wait for Order confirmed to appear",),
        ),
    ),
)
