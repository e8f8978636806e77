"""The saved details. Nothing is stored unless the user says so."""

import re

from cdpagent.core.view import Element
from cdpagent.language.dictated import names_secret
from cdpagent.planners.direct import values
from cdpagent.planners.direct.endings import Miss, Stopped
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.speaking import series
from cdpagent.storage.profile import Profile, detail_name

_CARD_NUMBER = re.compile(r"(\d[ -]?){15,19}")


async def remember(job: Job, name: Phrase, value: Phrase) -> str:
    if names_secret(name.text) or "card" in name.words or _CARD_NUMBER.fullmatch(value.text):
        job.task.conceal(value.text)
        raise Stopped("I don't store passwords, codes or card numbers.")
    detail = detail_name(name.text)
    text = await values.checked_text(job, Element(0, "textbox", detail), value)
    await job.think(lambda: Profile().store(detail, text))
    return f"I saved your {detail}."


async def remember_field(job: Job) -> str:
    """The value that was just typed."""
    field = job.view.element(job.memory.subject or 0)
    if field is None or not field.name or not (field.value or "secret" in field.states):
        raise Miss("Say what to remember, as in “remember my city is Leeds”.", 0.7)
    if "secret" in field.states:
        raise Stopped("I don't store passwords, codes or card numbers.")
    await job.think(lambda: Profile().store(field.name, field.value))
    return f"I saved your {detail_name(field.name)}."


async def forget(job: Job, name: Phrase) -> str:
    detail = detail_name(name.text)
    if detail not in await job.think(Profile().details):
        raise Miss(f"I have nothing saved as your {detail}.", 0.7)
    await job.think(lambda: Profile().store(detail, None))
    return f"I have forgotten your {detail}."


async def recall(job: Job, name: Phrase) -> str:
    if not (value := await job.think(lambda: Profile().lookup(name.text))):
        raise Miss
    return f"Your saved {detail_name(name.text)} is {value}."


async def list_details(job: Job) -> str:
    names = list(await job.think(Profile().details))
    return f"I have saved your {series(names)}." if names else "I have saved nothing about you."


SKILL = Skill(
    "Saved details",
    (
        Rule(
            "Save a detail",
            remember,
            (
                "remember [that] my {name} (is|as) {value}",
                "(save|store) my {name} as {value:quoted}",
            ),
            ("remember my city is Leeds",),
        ),
        Rule("Save what was just typed", remember_field, ("remember <this>",), ("remember that",)),
        Rule("Forget one", forget, ("forget my {name}",), ("forget my phone number",)),
        Rule("Say one", recall, ("<what_is> my [saved] {name}",), ("what's my postcode?",)),
        Rule(
            "List them",
            list_details,
            ("what do you (know|remember) about me|(list|<show>) my saved details",),
            ("what do you know about me?",),
        ),
    ),
    'They are kept in `profile.toml`, beside the settings file, as `name = "value"` lines under '
    "`version = 1`. “Type my email in the email field” uses them too. Passwords, codes and card "
    "numbers are never stored.",
)
