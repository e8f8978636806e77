"""An utterance that only says what not to do."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.language.pattern import after, fits
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.matching.kinds import is_tickable
from cdpagent.planners.direct.matching.labels import SURE
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.seeking import Wanted
from cdpagent.planners.direct.speaking import called

if TYPE_CHECKING:
    from cdpagent.planners.direct.job import Job

_FORBIDDING = (
    "[no] (don't|do not|never|no need to|(you|we) (shouldn't|mustn't|(should|must) not)"
    "|i'd rather not|(i|we) (don't|do not) (want|need) [you] to) [ever]"
)
_WAITING = "[no] not (now|yet|that|that one)"


async def refrain(job: Job, said: Phrase) -> str:
    """To do nothing meets "don't send it", but not "I don't want the newsletter"."""
    finder = None if job.view.unreadable else await job.finder(whole=False)
    if finder and finder.labels.has(words(said.text)):
        raise Miss(f"I did nothing. To press {job.quote(said)}, say “click” first.", 1)
    if fits(f"[{{_}}] <retraction>|{_WAITING}", said):
        return "Okay, I won't."
    deed = after(_FORBIDDING, said)
    if finder and (thing := after("[no] <negation> [want|need|like|send me|show me]", said)):
        match = await job.seeker.look(Wanted(thing, is_tickable), whole=True)
        if match.score >= SURE and (on := [x for x in match.elements if "checked" in x.states]):
            raise Miss(f"I did nothing, and {called(on[0])} is still on.", 1)
    if deed is None or fits("(send|show|email|text|ask|remind|notify|tell) me [{_}]", deed):
        raise Miss("I did nothing. Say what you would like done.", 1)
    return "Okay, I won't."
