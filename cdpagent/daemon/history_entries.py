"""What of a finished task may be kept: no secret, no page content, no address's parameters."""

import re
from collections.abc import Mapping
from datetime import datetime

from cdpagent.conversation.masking import mask, mask_on
from cdpagent.core.events import TaskFinished
from cdpagent.core.sites import host_of
from cdpagent.core.view import HIDDEN
from cdpagent.storage.history import Entry, StepEntry

_LONGEST_TEXT = 300
_JOINING_WORDS = {"and", "in", "into", "on", "the", "this", "to"}
_WORD = re.compile(r"[^\s\"“”]+")
_CREDENTIALS = re.compile(r"(?<=//)[^/]*@|^[^/:@]+:[^/@]+@")
_PARAMETERS = re.compile(r"[?#;].*[^.,)]")


def entry_for(
    finished: TaskFinished, started: datetime, seconds: float, step_seconds: Mapping[int, float]
) -> Entry:
    """A step's detail and a task's answer are left out, because they quote the page."""
    result = finished.result
    heard = _masked_goal(finished)
    # What the mask took out of the user's words may come back in a step or in a failure.
    masked = _words(finished.goal) - _words(heard) - _JOINING_WORDS

    def kept(text: str) -> str:
        return _clip(_WORD.sub(lambda word: _clean(word[0], masked), text))

    return Entry(
        started=started,
        status=result.status,
        heard=kept(heard),
        reason="" if result.status == "done" else kept(result.say),
        seconds=round(seconds, 3),
        steps=[
            StepEntry(
                action=step.action.kind,
                say=kept(step.say),
                ok=step.ok,
                problem=step.problem,
                site=host_of(step.view.url) if step.view.url.startswith("http") else "",
                seconds=round(step_seconds[number], 3) if number in step_seconds else None,
            )
            for number, step in enumerate(result.steps, 1)
        ],
        tokens=result.tokens,
    )


def _masked_goal(finished: TaskFinished) -> str:
    result, goal = finished.result, finished.goal
    if result.status == "done" and result.steps:
        return mask(goal)
    # The task never reached its field, so only its pages can tell whether the words were secret.
    for view in (finished.first_view, *(step.view for step in result.steps[-1:])):
        goal = mask_on(view, goal) if view else goal
    return mask(goal) if result.status == "done" else mask_on(None, goal)


def _words(text: str) -> set[str]:
    return {_bare(word) for word in _WORD.findall(text)} - {""}


def _bare(word: str) -> str:
    return word.strip(".,:;!?'‘’()").casefold()


def _clean(word: str, masked: set[str]) -> str:
    if _bare(word) in masked:
        return HIDDEN
    if re.search(r"[./:].*[?#;@]|\?.*=", word[:2000]):
        return _PARAMETERS.sub("", _CREDENTIALS.sub("", word[:2000]), count=1)
    return word


def _clip(text: str) -> str:
    text = " ".join(text.encode(errors="replace").decode().split())
    return text if len(text) <= _LONGEST_TEXT else f"{text[: _LONGEST_TEXT - 1]}…"
