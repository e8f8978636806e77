"""Numbers on the page, for controls whose names are hard to say."""

from cdpagent.planners.direct import numbering
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.speaking import counted

_NUMBERS = "[the] (numbers|labels|hints|number labels|link numbers)"


async def show(job: Job) -> str:
    await job.finder(whole=False)
    job.memory.numbering = None
    if not (count := await numbering.draw(job.task, job.memory)):
        return "Nothing on the screen can be clicked."
    return f"I numbered {counted(count, 'control')}. Say “click” and a number."


async def hide(job: Job) -> str:
    await numbering.erase(job.task, job.memory)
    return "The numbers are hidden."


SKILL = Skill(
    "Numbers",
    (
        Rule(
            "Number everything that can be clicked",
            show,
            (
                f"[<show>|turn on|put up|bring up] {_NUMBERS} [on]",
                "(number|label) (everything|[all] the (links|buttons|controls)|<page>)",
                "show [me] what i can click|what can i click [on]",
            ),
            ("show numbers",),
        ),
        Rule(
            "Take the numbers away",
            hide,
            (f"(hide|remove|clear|turn off|get rid of|no) {_NUMBERS}", f"[turn] {_NUMBERS} off"),
            ("hide numbers",),
        ),
    ),
    "While numbers show, one stands for its control in any command: “click 7”, “type hello in 3”. "
    "They follow scrolling, and go when the page does or after two minutes without a command.",
)
