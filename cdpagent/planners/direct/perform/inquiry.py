"""Says what has happened, and the answers that grounding found."""

import asyncio
import re
from itertools import islice

from cdpagent.core.actions import Wait
from cdpagent.core.notices import Notice, notices_in
from cdpagent.language import intents
from cdpagent.language.en import inquiry, say
from cdpagent.language.en.outcomes import FAILURE, HAS_BEEN_DONE
from cdpagent.planners.direct import forms
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.facts import stems
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.job import GaveUp, Job
from cdpagent.planners.direct.passages import passages

_LONGEST_ANSWER = 900
_OPENING_LINES = 6
_LATE_NOTICE_S = 1  # a toast may follow the server's reply, after the step has settled


async def inquire(job: Job, move: Move) -> str:
    assert isinstance(move.intent, intents.Inquire)
    if job.view.unreadable:
        raise GaveUp(job.view.unreadable)
    last = job.memory.outcome
    if move.intent.about == "outcome" and last and not (last.failed or last.notices):
        await job.attempt(Wait(seconds=_LATE_NOTICE_S), say.DOING["wait"][0])
    answer = move.value or await asyncio.to_thread(
        _happened, job, move.intent, (await job.scene()).index
    )
    return say.brief(job.task.redact(answer), _LONGEST_ANSWER)


def _happened(job: Job, intent: intents.Inquire, index: Index) -> str:
    shown, last = list(notices_in(index.view.root)), job.memory.outcome
    faults = [
        inquiry.REJECTED.format(name=one.name, reason=one.error)
        for form in forms.forms(index)
        for one in forms.refused(index, form)
    ]
    errors = [one.text for one in shown if one.is_error or FAILURE.search(one.text)]
    errors = [*(one for one in errors if not any(one in fault for fault in faults)), *faults]
    if intent.about == "notice" and shown:
        return _quoted(say.PAGE_SAYS, shown)
    if errors:
        return _quoted(say.PAGE_SAYS, list(map(Notice, errors)))
    if last and last.failed and intent.about != "notice":
        return last.told
    if intent.about == "errors":
        return inquiry.NO_ERRORS
    if last and last.notices:  # a toast has gone by now
        return _quoted(inquiry.SAID_THEN, last.notices)
    if intent.about == "notice":
        return inquiry.NO_NOTICE
    if index.view.edited:
        return inquiry.UNSAVED
    # A notice that was there already, or may have been out of sight, is about an earlier step.
    near = notices_in(job.view.root)
    if last and (late := [one for one in near if one not in last.earlier]):
        return _quoted(say.PAGE_SAYS, late)
    if last is None:
        return _quoted(say.PAGE_SAYS, shown) if shown else inquiry.NOTHING_DONE
    if report := _report_of(last.told, index):
        return say.PAGE_SAYS.format(text=say.sentence(report))
    return inquiry.NO_WORD_OF_IT.format(told=last.told)


def _report_of(step: str, index: Index) -> str:
    """A page that a form leads to may say in its first lines that the button's verb was done."""
    verbs = stems(" ".join(re.findall(r'"(\w+)', step)))
    opening = (one.text for one in passages(index) if one.is_content and not one.only_controls)
    told = ((one, HAS_BEEN_DONE.search(one)) for one in islice(opening, _OPENING_LINES))
    return next((line for line, done in told if done and stems(done["verb"]) & verbs), "")


def _quoted(sentence: str, notices: list[Notice]) -> str:
    texts = dict.fromkeys(say.sentence(one.text) for one in notices)
    return sentence.format(text=" ".join(texts))
