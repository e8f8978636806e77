"""Carrying a value from the page's text into a field: "copy the code and paste it in Voucher"."""

from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.pattern import fits
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.meaning import shown_for
from cdpagent.planners.direct.skills.entering import enter, enter_here

_CARRIED = "(<this>|its value|(the|that) value)"


async def take(job: Job, name: Phrase) -> str:
    """The clipboard is left as it is: the value goes no further than the next command."""
    if not (job.upcoming and fits(f"(<type>|paste) {_CARRIED} [{{_}}]", job.upcoming[0].phrase)):
        raise Miss
    job.carried = await shown_for(job, name)
    if job.carried is None:
        raise Miss
    return ""


async def put_down(job: Job, field: Phrase | None = None) -> str:
    if job.carried is None:
        raise Miss
    text = Phrase.quoting(job.carried)
    said = await (enter(job, text, field) if field else enter_here(job, text))
    job.carried = None
    return said


SKILL = Skill(
    "Carrying a value from the page",
    (
        Rule(
            "Take a value that the page shows",
            take,
            ("(<find>|copy) {name:definite}",),
            ("copy the order number",),
        ),
        Rule(
            "Put it in a field",
            put_down,
            (f"(<type>|paste) {_CARRIED} [<into> {{field}}]",),
            ("paste it into the reference box",),
        ),
    ),
    "Say both in one go, or just “type the order number in the reference box”. The page must give "
    "one value beside that label.",
)
