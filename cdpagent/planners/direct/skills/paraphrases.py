"""Everyday ways to say what another rule does. Each is only a list of plainer commands."""

from functools import partial

from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.pattern import fits
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.matching.kinds import KINDS
from cdpagent.planners.direct.matching.words import words


async def reword(job: Job, templates: tuple[str, ...], **slots: Phrase) -> str:
    thing = slots.get("x", Phrase()).without_first(("a", "an", "the", "some"))
    if templates[0].endswith("tick {x}") and (words(thing.text) in KINDS or fits("<this>", thing)):
        raise Miss  # "add a link" and "stop it" name no option
    return await job.as_if([_filled(template, slots) for template in templates])


def _filled(template: str, slots: dict[str, Phrase]) -> Phrase:
    parts = (
        slots[word[1:-1]].marked("") if word.startswith("{") else Phrase.of(word)
        for word in template.split()
    )
    return sum(parts, Phrase())


def _same(
    does: str, pattern: str, means: tuple[str, ...], example: str, *, alone: bool = False
) -> Rule:
    run = partial(reword, templates=means)
    return Rule(does, run, (pattern,), (example,), fallback=True, alone=alone, means=means)


SKILL = Skill(
    "Other ways to say it",
    (
        _same(
            "Turn on",
            "(use|set up|add|include|allow|subscribe to|sign [me] up (for|to)|send me|go for) {x}"
            "|(i prefer|i need|pay (with|by|using)) {x}"
            "|(make sure|ensure) [that] {x} (is|are) (on|checked|ticked|enabled|selected)"
            "|(keep|leave) {x} (on|checked|ticked|enabled|selected)"
            "|mark (<this>|the {_:word}) as {x}",
            ("tick {x}",),
            "subscribe to the weekly digest",
        ),
        _same(
            "Agree",
            "i (agree|consent) (to|with) {x}|i accept {x}",
            ("accept {x}",),
            "I agree to the terms",
        ),
        _same(
            "Turn off",
            "(stop [sending|showing] [me]|unsubscribe [me] from|take off|leave (off|out)|hold) {x}"
            "|(make sure|ensure) [that] {x} (is|are) (off|unchecked|unticked|disabled)"
            "|(keep|leave) {x} (unchecked|unticked|disabled|unselected)"
            "|(remove|clear|drop) {x} filter"
            "|mark {x} [as] (not <done>|incomplete|undone|unfinished)",
            ("untick {x}",),
            "stop sending me marketing emails",
        ),
        _same(
            "Tick none",
            "(<choose>|<tick>) (none of|no) {x}",
            ("untick all {x}",),
            "tick none of the boxes",
        ),
        _same(
            "Slide to the top",
            "(drag|move|slide|turn) {x} all the way (up|[to the] right)",
            ("set {x} to maximum",),
            "drag the slider all the way to the right",
        ),
        _same(
            "Slide to the bottom",
            "(drag|move|slide|turn) {x} all the way (down|[to the] left)",
            ("set {x} to minimum",),
            "turn the brightness all the way down",
        ),
        _same(
            "Count one more",
            "add (one more|another) {x}",
            ("increase {x} by 1",),
            "add one more adult",
        ),
        _same(
            "Leave out an option",
            "(no [more]|without) {x}|{x} off",
            ("untick {x}",),
            "no onions",
            alone=True,
        ),
        _same("Put in an option", "with {x}|{x} on", ("tick {x}",), "dark mode on", alone=True),
        _same(
            "Tick off a task",
            "mark {x} [as] <done>|(complete|finish|cross off) {x}|(check|tick|cross) {x} off",
            ("tick {x}",),
            "mark the dentist task as done",
        ),
        _same(
            "Show only some",
            "[show [me]] (only|just) [show [me]] [(things|items|ones|those) [that are]] {x}"
            "|[show [me]] {x} only|show [me] {x:plural}",
            ("tick {x}", "tick {x} only"),
            "only show things that are in stock",
            alone=True,
        ),
        _same(
            "Take out of a basket or list",
            "take {x} (out of|off|from) {place}",
            ("remove {x} from {place}",),
            "take the socks out of my basket",
        ),
        _same(
            "Take away",
            "take {x} (out|away)|take (out|away) {x}",
            ("remove {x}",),
            "take out the socks",
        ),
        _same(
            "Put in the bin",
            "(move|send|put|throw) {x} (to|in|into) [the] (trash|bin)",
            ("delete {x}",),
            "move the report to the trash",
        ),
        _same("Put in a basket", "order {x:owned}", ("add {x}",), "order the soup"),
        _same(
            "Star",
            "mark {x} as (important|starred|[a] (favourite|favorite))",
            ("star {x}",),
            "mark Ann's email as important",
        ),
        _same("Create", "set up {x}", ("create {x}",), "set up an alert"),
        _same("Duplicate", "make a copy of {x}", ("duplicate {x}",), "make a copy of the report"),
        _same("Follow", "start following {x}", ("follow {x}",), "start following Ann"),
        _same("Unfollow", "stop following {x}", ("unfollow {x}",), "stop following Ann"),
        _same(
            "Keep on a list",
            "save {x} (to|in|on) {place}",
            ("add {x} to {place}",),
            "save it to my wish list",
        ),
        _same(
            "Write in a named field",
            "(add|leave|write|include) (a|an|the) {field} (saying|that says|of) {text}"
            "|(for|as) {field} (put|use|say|it's) {text}|rename {field} to {text}",
            ("fill {field} with {text}",),
            "add a note saying ring twice",
        ),
        _same(
            "Answer a question on the page",
            "(say|answer) {value} (to|for|on) {question}",
            ("set {question} to {value}",),
            "say yes to relocating",
        ),
        _same(
            "Give a route",
            "[go|fly|travel|directions] from {origin} to {destination}",
            ("enter {origin} in the from field and {destination} in the to field",),
            "from Boston to Denver",
            alone=True,
        ),
        _same(
            "Say where you live",
            "(i live in|i'm from|i am from|i'm in) {place}",
            ("select {place} from the country list", "select {place} from the state list"),
            "I live in Canada",
            alone=True,
        ),
        _same(
            "Narrow a list",
            "filter [the {_:word}] (by|for|on) {text}",
            ("type {text} into the filter field",),
            "filter by Kim",
        ),
        _same(
            "Turn the sound up",
            "[make it] louder|volume up|turn it up",
            ("increase the volume",),
            "louder",
        ),
        _same(
            "Turn the sound down",
            "[make it] (quieter|softer)|volume down|turn it down",
            ("decrease the volume",),
            "quieter",
        ),
        _same(
            "Skip a track",
            "skip (this|the) (song|track)",
            ("click the next track button",),
            "skip this song",
        ),
    ),
)
