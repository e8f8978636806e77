"""What is about the agent itself: help, numbers, explanations and saved details."""

import asyncio

from cdpagent.language import intents
from cdpagent.language.en import say
from cdpagent.language.en.hands_free import NUMBERS_KEPT
from cdpagent.planners.direct import forms, offers, roles
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.ground.selection import main_series
from cdpagent.planners.direct.job import Job, Stopped
from cdpagent.planners.direct.numbers import number
from cdpagent.planners.direct.parts import Control
from cdpagent.storage.profile import Profile, detail_name, known

_MOST_EXAMPLES = 5


async def assist(job: Job, move: Move) -> str:
    assert isinstance(move.intent, intents.Assist)
    session = job.session
    match move.intent.op:
        case "help":
            found = await asyncio.to_thread(examples, await job.scene(whole=False))
            return say.SUGGESTIONS.format(
                examples=say.series([f"“{one}”" for one in found], either=True)
            )
        case "why":
            return session.why or say.HEARD_NOTHING
        case "heard":
            return (
                say.HEARD.format(text=f"“{session.heard}”") if session.heard else say.HEARD_NOTHING
            )
        case "repeat" if not job.task.history:
            raise Stopped(say.NOTHING_EARLIER)
        case "repeat":
            return job.task.history[-1].result.say
        case "numbers on" | "numbers kept" as op:
            job.memory.numbering = job.memory.grid = None
            await job.task.aids.grid(None)
            count = say.counted(await draw_numbers(job), say.NOUNS["clickable"])
            session.keeps_numbers |= op == "numbers kept"
            return NUMBERS_KEPT if op == "numbers kept" else say.NUMBERS_ON.format(count=count)
        case "numbers off":
            job.memory.numbering, session.keeps_numbers = None, False
            await job.task.label({})
            return say.NUMBERS_OFF
    return ""


async def draw_numbers(job: Job) -> int:
    """Returns how many are in view."""
    view = job.view
    if view.unreadable:
        raise Stopped(view.unreadable)
    seen = set() if view.dialog else await job.task.aids.seen(view)
    labels = number(job.session.memory(view), view, seen)
    await job.task.label(labels)
    return len(seen & labels.keys())


def examples(scene: Scene) -> list[str]:
    """Things to say that would work on this page."""
    index = scene.index
    if index.view.unreadable:
        return list(say.WITH_NO_PAGE)
    usable = [
        one
        for one in sorted(index.controls, key=lambda one: one.place.is_furniture)
        if one.is_itself and one.element.in_view and 2 < len(one.label) < 30 and not one.repeated
        if not one.element.states & {"disabled", "covered", "secret"}
    ]
    # Nobody should be told to try "Delete account".
    by_kind = {_kind(one): one for one in reversed(usable) if not one.is_verb}
    found = [
        say.EXAMPLES[kind].format(
            name=one.label.rstrip(" :*"), option=(one.element.options or ("",))[-1]
        )
        for kind, one in reversed(by_kind.items())
        if kind
    ]
    elements, listed = index.view.elements, main_series([one for one in index.items if one.main])
    fitting = {
        "search": any(map(roles.is_search_box, elements)),
        "form": any(form[1:] for form in forms.forms(index)),
        "cheapest": sum(bool(offers.offer(one).price) for one in listed[:5]) > 1,
        "results": len(listed) > 2,
        "video": any(one.role == "video" for one in elements),
        "audio": any(one.role == "audio" for one in elements),
        "scroll": any(not one.in_view for one in elements),
    }
    found += [say.EXAMPLES[kind] for kind, fits in fitting.items() if fits]
    return [*found[:_MOST_EXAMPLES], *say.ANYWHERE]


def _kind(control: Control) -> str:
    element = control.element
    if element.role in ("link", "button", "tab"):
        return "click"
    if element.role in ("checkbox", "switch"):
        return "untick" if roles.is_on(element) else "tick"
    if element.options:
        return "choose"
    return "type" if roles.takes_text(element) and not roles.is_search_box(element) else ""


async def detail(job: Job, move: Move) -> str:
    intent = move.intent
    assert isinstance(intent, intents.Detail)
    name, value = detail_name(intent.name.text), move.value
    if intent.op == "list":
        details = list(await asyncio.to_thread(Profile().details))
        return say.YOUR_DETAILS.format(names=say.series(details)) if details else say.NO_DETAILS
    if intent.op == "say":
        return say.YOUR_DETAIL.format(name=name, value=known(dict(job.details), name))
    if intent.op == "forget":
        await asyncio.to_thread(Profile().store, name, None)
        return say.FORGOT.format(name=name)
    if not intent.name:
        field = job.view.element(job.memory.written[-1][0]) if job.memory.written else None
        if field is None or not field.value or not field.name:
            raise Stopped(say.CANNOT_SAVE)
        name, value = detail_name(field.name), field.value
    await asyncio.to_thread(Profile().store, name, value)
    return say.SAVED_DETAIL.format(name=name, value=value)
