"""Filling in a form by question and answer, and submitting it."""

import re

from cdpagent.core.actions import Click, Press
from cdpagent.core.view import Block, Element, View
from cdpagent.planners.direct.choosing import which_of
from cdpagent.planners.direct.endings import Miss, Stopped
from cdpagent.planners.direct.interview import Interview
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.matching import fieldsets, items
from cdpagent.planners.direct.matching.kinds import is_field, is_search_box, takes_text
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.speaking import brief, called, counted, outcome
from cdpagent.planners.direct.targets import only
from cdpagent.storage.profile import Profile

_SENDS = re.compile(r"(submit|send|save|continue|next|done|apply|register|(sign|log) ?(in|up))\b")
_ROUNDS = 3


async def fill(job: Job, name: Phrase | None = None) -> str:
    form = await _form(job, name)
    entries = fieldsets.entries(form)
    job.committed = True
    interview = Interview(job, await job.think(Profile().details))
    await interview.fill(entries)
    await interview.fill_new(entries)
    await interview.mend(fieldsets.refused(await job.whole_view(), entries))
    if job.upcoming:
        return f"Filled in {counted(interview.filled, 'field')}."
    for _ in range(_ROUNDS):
        button = _submit_button(await job.whole_view(), entries[-1].controls[0])
        if button is None:
            return f"Filled in {counted(interview.filled, 'field')}. I see no button to submit it."
        wrong = fieldsets.refused(job.view, entries)
        warning = f" The page still marks {wrong[0].name} as wrong." if wrong else ""
        if not await job.task.confirm(
            f"{interview.summary()}{warning} Shall I press {called(button)}?"
        ):
            return "The form is filled in, and not submitted."
        before = _alerts(job.view)
        click = Click(ref=button.ref)
        step = await job.attempt(click, f"Clicking {called(button)}")
        view = await job.whole_view()
        if not (refused := fieldsets.refused(view, entries)):
            if not step.ok:
                raise Stopped(step.detail)
            if view.element(button.ref) and (news := _alerts(view) - before):
                return f"The page says: {brief(' '.join(news), 200)}"
            return outcome(f"Clicking {called(button)}", step.detail)
        if not await interview.mend(refused):
            break
    raise Stopped(_complaint(refused))


def _alerts(view: View) -> set[str]:
    return {block.text for block in items.blocks(view.root) if block.kind == "alert"}


def _complaint(refused: list[fieldsets.Entry]) -> str:
    faults = " ".join(f"{entry.name}: {entry.error}" for entry in refused[:3])
    return f"The page did not accept the form. {faults}"


async def _form(job: Job, name: Phrase | None) -> Block:
    view = await job.whole_view()
    forms = fieldsets.forms(view.root)
    if name and len(forms) > 1:
        wanted = set(words(name.text))
        forms = [one for one in forms if wanted <= set(words(fieldsets.about(one)))]
    if not forms:
        raise Miss("I can't find such a form on this page.", 0.7)
    sizes = sorted((len(fieldsets.entries(one)), at) for at, one in enumerate(forms))
    focused = [one for one in forms if any("focused" in e.states for e in one.elements)]
    if focused or len(forms) == 1 or (sizes[-2][0] == 1 and sizes[-1][0] > 2):
        return focused[0] if focused else forms[sizes[-1][1]]
    job.committed = True
    return forms[await which_of(job, [fieldsets.title(one) for one in forms])]


def _submit_button(view: View, field: Element) -> Element | None:
    now = view.element(field.ref)
    for block in now.ancestors() if now else ():
        buttons = [one for one in block.elements if one.role == "button"]
        makeshift = [one for one in block.elements if one.role == "clickable"]
        named = [one for one in buttons if _SENDS.match(one.name.casefold())]
        sending = [one for one in buttons if "submit" in one.states]
        if found := [one for one in named if one in sending] or named or sending[-1:]:
            return found[0] if len(found) == 1 else None
        if found := [one for one in makeshift if _SENDS.fullmatch(one.name.casefold())]:
            return found[0] if len(found) == 1 else None
        if block.kind == "form":
            break
    return None


async def submit(job: Job, near: Element | None = None) -> str:
    view = await job.whole_view()
    subject = view.element(job.memory.subject or 0)
    near = near or (subject if subject and fieldsets.is_asked_about(subject) else job.focused)
    button = _submit_button(view, near) if near else None
    by_enter = near and takes_text(near) and "multiline" not in near.states
    if button is None and near and by_enter and items.is_in(near, "form"):
        return await job.act(Press(keys="Enter", ref=near.ref), "Pressing Enter")
    if button is None:
        named = any(words(one.name)[:1] == ("submit",) for one in view.elements)
        button = await only(
            job, lambda one: _submits(one, by_name=named), "a button that submits a form"
        )
    entries = fieldsets.entries(view.root)
    said = await job.act(Click(ref=button.ref), f"Clicking {called(button)}")
    form = next((block for block in button.ancestors() if block.kind == "form"), None)
    own = [one for one in entries if form and form in one.controls[0].ancestors()]
    if own and (refused := fieldsets.refused(await job.whole_view(), own)):
        raise Stopped(_complaint(refused))
    return said


def _submits(element: Element, *, by_name: bool) -> bool:
    if by_name:
        return words(element.name)[:1] == ("submit",) and not is_field(element)
    form = next((block for block in element.ancestors() if block.kind == "form"), None)
    return "submit" in element.states and not (form and any(map(is_search_box, form.elements)))


SKILL = Skill(
    "Forms",
    (
        Rule(
            "Fill in a form",
            fill,
            (
                "(fill [in|out]|complete|autofill) [the|this|that] [{name}] form [in|out]",
                "fill (<this>|everything) (in|out)|fill (in|out) (this|my details|the fields)",
                "autofill",
            ),
            ("fill out this form",),
        ),
        Rule(
            "Submit a form",
            submit,
            (
                "submit [<this>|(the|this|my) (form|answer|answers|survey|quiz)]",
                "send (the|this) form",
            ),
            ("submit the form",),
        ),
    ),
    "It fills what your saved details cover and asks for the rest, one field at a time. Answer, "
    "or say “skip” or “cancel”. End an answer with “and remember it” to save it. It reads out what "
    "the page rejects, and asks before it submits.",
)
