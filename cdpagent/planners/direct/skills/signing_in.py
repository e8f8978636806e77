"""Signing in, and typing a stored secret."""

from cdpagent.planners.direct import saved_secrets
from cdpagent.planners.direct.endings import Miss, Stopped
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.pattern import after, fits, matches
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.matching.kinds import is_field
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.seeking import Wanted
from cdpagent.planners.direct.skills.entering import entries_in, put_all
from cdpagent.planners.direct.skills.forms import submit
from cdpagent.planners.direct.targets import only


async def sign_in(job: Job, entries: Phrase) -> str:
    found = await entries_in(job, entries, 3)
    for one in () if len(found) > 1 else matches("{user} (with|and) {rest}", entries):
        user = await job.seeker.look(Wanted(Phrase.of("username"), is_field))
        user = user if user.sure else await job.seeker.look(Wanted(Phrase.of("email"), is_field))
        if user.sure and (rest := await entries_in(job, one["rest"], 1)):
            found = [(user.elements[0], after("user", one["user"]) or one["user"]), *rest]
    if len(found) < 2:
        raise Miss("I can't find fields for those details on this page.")
    await put_all(job, found)
    if job.upcoming and fits("(<click>|submit) [{_}]", job.upcoming[0].phrase):
        return "Filled in your details."
    return await submit(job, near=found[-1][0])


async def type_saved(job: Job, name: Phrase, field: Phrase | None = None) -> str:
    placeholder = await saved_secrets.named(job, words(name.text))
    if placeholder is None:
        if fits("password|passcode|passphrase|pin", name):
            raise Stopped(f"No {name.said} is stored for this site. Store one in the settings.")
        raise Miss
    if field:
        return await saved_secrets.type_into(job, await job.find(field, is_field), placeholder)
    hidden = [one for one in (await job.whole_view()).elements if "secret" in one.states]
    fitting = [one for one in hidden if saved_secrets.is_for(one, placeholder)]
    focused = [one for one in hidden if "focused" in one.states]
    refs = {one.ref for one in focused or fitting}
    element = await only(job, lambda one: one.ref in refs, "a field for it")
    return await saved_secrets.type_into(job, element, placeholder)


async def sign_in_saved(job: Job, name: Phrase) -> str:
    await type_saved(job, name)
    return await submit(job)


_MINE = "(my [saved|stored|usual]|the (saved|stored))"

SKILL = Skill(
    "Signing in",
    (
        Rule(
            "Type a stored secret",
            type_saved,
            (f"(<type>|use|paste|autofill) {_MINE} {{name}} [here|<into> {{field}}]",),
            ("type my saved password",),
        ),
        Rule(
            "Sign in with a stored secret",
            sign_in_saved,
            (f"(log [me] (in|on)|login|sign [me] in) (with|using) {_MINE} {{name}}",),
            ("sign in with my saved password",),
        ),
        Rule(
            "Sign in",
            sign_in,
            ("(log [me] (in|on)|login|sign [me] in) (with|as|using) {entries}",),
            ("log in with username ann and password …",),
        ),
    ),
    "A secret stored for a site is typed only on that site, and only into a field that hides it. "
    "“Fill out this form” uses one too, except for a new password.",
)
