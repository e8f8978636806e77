"""Commands that lean on the one before: "again", "repeat that", "no, the blue one"."""

from dataclasses import replace

from cdpagent.core.actions import Back, Check, Click, Select, SetValue, Type
from cdpagent.core.results import Step
from cdpagent.core.view import Element
from cdpagent.language.dictated import names_secret
from cdpagent.planners.base import Turn
from cdpagent.planners.direct import values
from cdpagent.planners.direct.endings import Miss, Stopped
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.chain import Clause
from cdpagent.planners.direct.language.pattern import before, fits
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Reading, Rule, Skill
from cdpagent.planners.direct.language.slots import count
from cdpagent.planners.direct.matching import items, position
from cdpagent.planners.direct.matching.context import telling
from cdpagent.planners.direct.matching.kinds import is_field
from cdpagent.planners.direct.matching.labels import SURE
from cdpagent.planners.direct.matching.resolve import Finder
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.seeking import Wanted
from cdpagent.planners.direct.skills.searching import search
from cdpagent.planners.direct.speaking import called

_AGAIN = (
    "[do (it|that|this|the same [thing])|try [it|that]|same [thing]] again"
    "|once more|one more time|[do] (it|that) {times:times} [more]|repeat the last (command|action)"
)
_REPEAT = (
    "repeat [that|it|yourself]|say (that|it) again|say again|what did you (say|just say)"
    "|pardon [me]|come again|what was that"
)
_CORRECTIONS = (
    "[no|nope|sorry|oops] [no|sorry|wait] (i (meant|mean|said)|make (it|that)) {target}",
    "[no] (not (that|this) [one]|wrong one|that's wrong) [i (meant|mean|said)] {target}",
    "(no|nope|sorry|oops) [no] {target}",
    "{target:other}",
)


async def repeat(job: Job) -> str:
    if not job.task.history:
        raise Stopped("I have not said anything yet.")
    return job.task.history[-1].result.say


async def again(job: Job, times: Phrase | None = None) -> str:
    earlier = (turn for turn in reversed(job.task.history) if not _is_follow_up(job, turn))
    if (turn := next(earlier, None)) is None:
        raise Stopped("There is nothing to do again yet.")
    goal = Phrase.of(turn.goal)
    typed = [step for step in turn.result.steps if isinstance(step.action, Type)]
    if (typed and names_secret(goal.text)) or any(map(_was_secret, typed)):
        raise Stopped("I don't keep secrets to type again. Please say it once more.")
    upcoming = job.upcoming
    said = [await job.run(await job.think(lambda: job.parse(goal))) for _ in range(count(times))]
    job.upcoming, job.committed = upcoming, True
    return said[-1]


def _is_follow_up(job: Job, turn: Turn) -> bool:
    readings = (reading for one in job.parse(Phrase.of(turn.goal)) for reading in one.readings)
    return any(reading.rule.run in (again, repeat) for reading in readings)


def _was_secret(step: Step) -> bool:
    return step.target is not None and "secret" in step.target.states


async def correct(job: Job, target: Phrase) -> str:
    """Does the last step over on another target, then the rest of a chain that was cut short."""
    if not job.task.history:
        raise Miss
    last = job.task.history[-1].result
    broken_off = job.memory.unfinished if last.status != "done" else []
    begun = job.memory.begun
    step = next((one for one in reversed(last.steps) if one.target), None)
    if job.is_command(target) and not (step and _names_control(job, target)):
        return await job.run(job.parse(target))
    if broken_off and (step is None or last.status == "failed"):
        return await job.run([_retargeted(broken_off[0], target), *broken_off[1:]])
    # With no parent, the page around the target is forgotten, and with it what "the second" is.
    if step is None or step.target is None or step.target.parent is None:
        raise Miss
    said = await _redo(job, step, step.target, target)
    rest = broken_off[1:] if begun else broken_off
    return await job.run(rest) if rest else said


async def likewise(job: Job, target: Phrase) -> str:
    """ "And Mario's too" presses the same button of another item."""
    last = job.task.history[-1].result if job.task.history else None
    if last is None or last.status != "done" or len(last.steps) != 1 or job.is_command(target):
        raise Miss
    old = last.steps[0].target
    if old is None or not isinstance(last.steps[0].action, Click) or not items.item_around(old):
        raise Miss
    if not telling(words(target.text)):
        raise Miss
    new = await job.find(Phrase.quoting(old.name), lambda one: one.name == old.name, scope=target)
    if new.ref == old.ref or "pressed" in new.states:
        return "That one is done already."
    return await job.act(Click(ref=new.ref), f"Clicking {called(new)}")


def _names_control(job: Job, target: Phrase) -> bool:
    return any(one.name.casefold() == target.text.casefold() for one in job.view.elements)


def _retargeted(clause: Clause, target: Phrase) -> Clause:
    readings = [
        Reading(reading.rule, {**reading.slots, name: target})
        for reading in clause.readings
        for name in ("target", "field")
        if name in reading.slots
    ]
    return replace(clause, readings=readings)


async def _redo(job: Job, step: Step, old: Element, target: Phrase) -> str:
    action = step.action
    if isinstance(action, Type | Select | SetValue):
        return await _refill(job, action, old, target)
    if not isinstance(action, Click | Check):
        raise Miss
    if old.role == "link" and job.view.url != job.memory.acted_on:
        await job.act(Back(), "Going back")
    new = await _other(job, old, target)
    now = job.view.element(old.ref)
    if now and now.role in ("checkbox", "switch") and "checked" in now.states ^ old.states:
        await values.tick(job, now, on="checked" in old.states)
    doing = "Clicking" if isinstance(action, Click) else "Choosing"
    return await job.act(action.model_copy(update={"ref": new.ref}), f"{doing} {called(new)}")


async def _other(job: Job, old: Element, target: Phrase) -> Element:
    """ "The blue one" is first of all one of the controls that are like the last."""
    finder = await job.finder(whole=True)
    alike = [one for one in finder.view.elements if one.role == old.role]
    namesakes = [one for one in alike if one.name == old.name]
    asked = job.memory.offered if old.ref in job.memory.offered else ()
    peers = [one for one in alike if one.ref in asked] or (namesakes if namesakes[1:] else alike)
    is_old = [one.ref == old.ref or (one.name, one.box) == (old.name, old.box) for one in peers]
    if fits("[the] other [one]", target):
        found = [one for one, same in zip(peers, is_old, strict=True) if not same]
    elif fits("[the] (next|previous) [one]", target) and any(is_old):
        at = is_old.index(True) + (1 if "next" in target.words else -1)
        found = position.nth(peers, at + 1)
    else:
        found = await job.think(lambda: _described(finder, peers, old, target))
    if not found:
        return await job.find(target, lambda one: one.ref != old.ref and not is_field(one))
    return found[0] if len(found) == 1 else await job.seeker.which(tuple(found))


def _described(finder: Finder, peers: list[Element], old: Element, target: Phrase) -> list[Element]:
    item = items.item_around(old)
    if item and items.main_control(item) is old and fits("[the] {_:ordinal} [one]", target):
        return list(finder.find((before("one", target) or target) + Phrase.of("result")).elements)
    match = finder.find(target, peers.__contains__)
    if match.score >= SURE:
        return list(match.elements)
    return finder.among(peers, target) if all(one.name == old.name for one in peers) else []


async def _refill(job: Job, action: Type | Select | SetValue, old: Element, target: Phrase) -> str:
    """The words name either the field that was meant, or the value."""
    field = job.view.element(old.ref)
    other = await job.seeker.look(Wanted(target, lambda one: is_field(one) and one.ref != old.ref))
    if other.sure and other.score > 0.65 and isinstance(action, Type):
        if "secret" in old.states:
            raise Stopped("I don't keep secrets to type again. Please say it once more.")
        if field:
            await job.act(Type(ref=old.ref, text=old.value or ""), f"Restoring {called(old)}")
        return await values.write(job, other.elements[0], action.text, submit=action.submit)
    explicit = fits("[{_}] (meant|mean|said|make) {_}", job.clause.phrase) or len(target) < 3
    if isinstance(action, Type) and (not explicit or fits("thanks|thank you|the {_}", target)):
        raise Miss
    if field is None and isinstance(action, Type) and action.submit:
        return await search(job, target)
    if field is None:
        raise Stopped(f"{called(old)} is no longer on the page.")
    return await values.put(job, field, before("one", target) or target)


SKILL = Skill(
    "Following up",
    (
        Rule("Hear the last answer again", repeat, (_REPEAT,), ("repeat that",)),
        Rule("Do the last command again", again, (_AGAIN,), ("again", "do that three times")),
        Rule(
            "Do the same to another item",
            likewise,
            ("[and] {target} (too|as well)",),
            ("and Mario's too",),
            fallback=True,
            alone=True,
        ),
        Rule(
            "Correct the last target or value",
            correct,
            _CORRECTIONS,
            ("no, the blue one", "I meant Canada"),
            alone=True,
        ),
    ),
    "“It” and “that one” mean the control or item of the last step. A correction unticks a box or "
    "comes back from a link that was wrong; it cannot take back what a button did.",
)
