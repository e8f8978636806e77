"""What of a finished task may be kept: no secret, no page content, no address's parameters."""

import re
from collections.abc import Mapping
from datetime import datetime

from cdpagent.core.events import TaskFinished
from cdpagent.core.sites import host_of
from cdpagent.core.view import HIDDEN, View
from cdpagent.storage.history import Entry, StepEntry

_LONGEST_TEXT = 300
_JOINING_WORDS = {"and", "in", "into", "on", "the", "this", "to"}
_WORD = re.compile(r"[^\s\"“”]+")
_CREDENTIALS = re.compile(r"(?<=//)[^/]*@|^[^/:@]+:[^/@]+@")
_PARAMETERS = re.compile(r"[?#;].*[^.,)]")


def entry_for(
    said: str,
    finished: TaskFinished,
    started: datetime,
    seconds: float,
    step_seconds: Mapping[int, float],
) -> Entry:
    """A step's detail and a task's answer are left out, because they quote the page.

    `said` is the goal before it was masked. None of it is kept that the mask took out.
    """
    result, heard = finished.result, finished.goal
    # What the mask took out of the user's words may come back in a step or in a failure.
    masked = _words(said) - _words(heard) - _JOINING_WORDS

    def kept(text: str) -> str:
        return _clip(_WORD.sub(lambda word: _clean(word[0], masked), text))

    return Entry(
        started=started,
        status=result.status,
        heard=kept(heard),
        site=_site(finished.first_view),
        reason="" if result.status == "done" else kept(result.say),
        seconds=round(seconds, 3),
        steps=[
            StepEntry(
                action=step.action.kind,
                say=kept(step.say),
                ok=step.ok,
                problem=step.problem,
                site=_site(step.view),
                seconds=round(step_seconds[number], 3) if number in step_seconds else None,
            )
            for number, step in enumerate(result.steps, 1)
        ],
        tokens=result.tokens,
    )


def _site(view: View | None) -> str:
    return host_of(view.url) if view and view.url.startswith("http") else ""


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
