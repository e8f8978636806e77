"""Attaches a file that is named by a few words, since nobody can say a whole path."""

import asyncio
import re
from collections.abc import Sequence
from pathlib import Path

from cdpagent.core.actions import Upload
from cdpagent.core.phonetics import SAME, likeness
from cdpagent.core.results import Question
from cdpagent.language import intents
from cdpagent.language.en import hands_free as wording
from cdpagent.language.en.normalize import stem, words
from cdpagent.language.parse import bare
from cdpagent.language.phrase import Phrase
from cdpagent.language.replies import is_refusal
from cdpagent.planners.direct import asking
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.job import Declined, Job, Stopped
from cdpagent.storage import user_files

_OFFERED = 5


async def attach(job: Job, move: Move) -> str:
    """The gate then asks before the file is sent, and names it."""
    assert isinstance(move.intent, intents.Attach) and move.control
    said = [
        one for one in re.findall(r"[^\W_]+", move.intent.name.said) if one not in wording.ANY_FILE
    ]
    folder = next((wording.FOLDERS[one] for one in said if one in wording.FOLDERS), "")
    said = [one for one in said if one not in wording.FOLDERS]
    is_latest = move.intent.latest or not wording.LATELY.isdisjoint(move.intent.name.words)
    found = await asyncio.to_thread(lambda: fitting(said, user_files.newest_first(folder)))
    if not found:
        raise Stopped(wording.NO_FILE)
    file = found[0] if is_latest or not found[1:] else await _choose(job, found[:_OFFERED])
    action = Upload(ref=move.control.element.ref, paths=(str(file),))
    return await job.make(Move(intents.Upload(), move.control, action, file.name))


def fitting(said: Sequence[str], files: Sequence[Path]) -> list[Path]:
    """Those whose name or kind explains every word: as it is or, failing that, by its sound."""

    def fits(file: Path, word: str, loosely: bool) -> bool:
        parts = words(re.sub(r"(?<=[a-z])(?=[A-Z\d])|[_.-]", " ", file.name))
        if file.suffix[1:].lower() in wording.FILE_KINDS.get(word, "").split():
            return True
        if loosely:
            return any(likeness(word, part) >= SAME for part in (*parts, "".join(parts[:-1])))
        return set(map(stem, words(word))) <= set(map(stem, parts))

    for loosely in (False, True):
        if found := [one for one in files if all(fits(one, word, loosely) for word in said)]:
            return found
    return []


async def _choose(job: Job, files: list[Path]) -> Path:
    options = [wording.FILE_IN.format(name=one.name, folder=one.parent.name) for one in files]
    listed = "; ".join(f"{number}, {option}" for number, option in enumerate(options, 1))
    question = Question(wording.WHICH_FILE.format(listed=listed), tuple(options), guess=True)
    reply = await job.task.ask(question)
    said = bare(Phrase.of(reply))
    if said and not is_refusal(reply):
        if (at := asking.place_in(said, reply, options)) is not None:
            return files[at]
        named = fitting([one for one in said.words if one not in wording.ANY_FILE], files)
        if len(named) == 1:
            return named[0]
        await asking.unless_a_command(job, reply, await job.scene())
    raise Declined
