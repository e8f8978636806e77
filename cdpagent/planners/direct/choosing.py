"""Asks which of several things was meant."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import islice, zip_longest
from typing import TYPE_CHECKING

from cdpagent.core.results import Question
from cdpagent.core.view import Element
from cdpagent.language.replies import is_yes
from cdpagent.planners.direct.endings import NewCommand, Stopped
from cdpagent.planners.direct.language import slots
from cdpagent.planners.direct.language.pattern import after, before, fits, matches
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.matching import position
from cdpagent.planners.direct.matching.context import Surroundings, is_hedged, telling
from cdpagent.planners.direct.matching.items import item_around, title_of
from cdpagent.planners.direct.matching.labels import SURE, Labels, names_of_text
from cdpagent.planners.direct.matching.resolve import Finder
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.numbering import number_in
from cdpagent.planners.direct.speaking import brief, called

if TYPE_CHECKING:
    from cdpagent.planners.direct.job import Job

CALLED_OFF = (
    "[no] (no|nope|none|neither|nothing|cancel|stop|quit|never mind|nevermind|forget it|leave it)"
    " [one|of (them|those|these)] [<thanks>]"
)
_LEAD_IN = "<opening>|no|<click>|<choose>|open|use|take|i (mean|meant|want|said)|it's|it is|option"
_READ_OUT = 5
_NUMBERED = 40
_TRIES = 3


async def which_element(job: Job, finder: Finder, candidates: Sequence[Element]) -> Element:
    """Numbers them on the page. A lone candidate is one that the words only resemble."""
    offered = sorted(candidates, key=lambda one: not one.in_view)[:_NUMBERED]
    offered = [one for one in candidates if one in offered]
    options = await job.think(lambda: _distinguished(offered))

    def described(reply: Phrase) -> list[Element]:
        match = finder.find(reply, candidates.__contains__)
        if match.score >= SURE and len(match.elements) < len(candidates):
            return list(match.elements)
        return finder.among(candidates, reply)

    await job.task.label({one.ref: str(number) for number, one in enumerate(offered, 1)})
    job.memory.numbering = None
    job.memory.offered = tuple(one.ref for one in offered)
    try:
        for attempt in range(_TRIES):
            reply = await _ask(job, options, len(candidates), again=attempt > 0)
            chosen = [offered[index] for index in _picked(reply, options, by_words=False)]
            chosen = chosen or await job.think(lambda: described(_core(reply)))  # noqa: B023
            if len(chosen) == 1:
                return chosen[0]
            if 1 < len(chosen) < len(candidates):
                return await which_element(job, finder, chosen)
            leave_if_command(job, reply)
    finally:
        await job.task.label({})
    raise Stopped("I could not tell which one you meant, so I did nothing.")


async def which_of(job: Job, options: Sequence[str]) -> int:
    """For things that cannot be numbered on the page, such as tabs and a dropdown's options."""
    shown = [brief(option) for option in options[:_NUMBERED]]
    for attempt in range(_TRIES):
        reply = await _ask(job, shown, len(options), again=attempt > 0)
        if len(chosen := _picked(reply, shown, by_words=True)) == 1:
            return chosen[0]
        leave_if_command(job, reply)
    raise Stopped("I could not tell which one you meant, so I did nothing.")


async def _ask(job: Job, options: Sequence[str], total: int, *, again: bool) -> str:
    listed = "; ".join(f"{n}, {option}" for n, option in enumerate(options[:_READ_OUT], 1))
    if total == 1:
        text = f"Did you mean {options[0]}?"
    elif again:
        text = f"Which one? Say a number from 1 to {len(options)}, or cancel."
    elif total > _READ_OUT:
        text = f"{total} fit. Which one? {listed}; or another?"
    else:
        text = f"Which one? {listed}."
    reply = await job.task.ask(Question(text, tuple(options)))
    if reply not in options and fits(CALLED_OFF, Phrase.of(reply)):
        raise Stopped("Okay, I left it.")
    return reply


def _core(reply: str) -> Phrase:
    phrase = Phrase.of(reply)
    while shorter := before("<courtesy>|<thanks>", phrase):
        phrase = shorter
    while (rest := after(_LEAD_IN, phrase)) and not fits("(first|right|next) one", phrase):
        phrase = rest
    return phrase


def _picked(reply: str, options: Sequence[str], *, by_words: bool) -> list[int]:
    indexes = range(len(options))
    if options.count(reply) == 1 and not reply.isdecimal():
        return [options.index(reply)]
    if len(options) == 1 and is_yes(reply):
        return [0]
    core = _core(reply)
    if (number := number_in(core)) is not None and 0 < number <= len(options):
        return [number - 1]
    for found in matches("[the] {place:ordinal} [one|option|choice|link|button]", core):
        return position.nth(indexes, slots.ordinal(found["place"]) or 0)
    if not by_words or is_hedged(words(core.text)):
        return []
    said = telling(words((before("one", core) or core).text))
    scores = Labels(indexes, lambda index: names_of_text(options[index])).score(said)
    top = max(scores.values(), default=0)
    return [index for index, score in scores.items() if score >= max(SURE, top - 0.04)]


async def go_on_if_agreed(job: Job, text: str) -> None:
    """Unlike a confirmation, this cannot be agreed to beforehand: it asks what was meant."""
    job.committed = True
    if not is_yes(reply := await job.task.ask(Question(text, ("Yes", "No")))):
        if not fits(CALLED_OFF, Phrase.of(reply)):
            leave_if_command(job, reply)
        raise Stopped("Okay, I left it.")


def leave_if_command(job: Job, reply: str) -> None:
    """A whole sentence that picks nothing is a new request, if a model is there to take it."""
    phrase = Phrase.of(reply)
    is_request = len(phrase) > 2 and not fits("[no] (the|that|this|not|number) {_}", phrase)
    if job.is_command(phrase) or (job.has_model and is_request):
        raise NewCommand(reply)


def _distinguished(elements: Sequence[Element]) -> list[str]:
    """Each one's name, and as much of what is around it as tells it from its namesakes."""
    around = Surroundings(elements)
    options = [called(element) for element in elements]
    if len(elements) == 1 and (item := item_around(elements[0])):
        title = brief(title_of(item), 45)
        return options if title in options[0] or options[0] in title else [f"{options[0]}, {title}"]
    for name in dict.fromkeys(options):
        twins = [index for index, option in enumerate(options) if option == name]
        if len(twins) > 1:
            details = _details([elements[index] for index in twins], around.described)
            for index, detail in zip(twins, details, strict=True):
                options[index] = f"{name}, {detail}"
    return options


def _details(twins: Sequence[Element], rings: Callable[[Element], Sequence[str]]) -> list[str]:
    details = [""] * len(twins)
    for level in islice(zip_longest(*map(rings, twins), fillvalue=""), 12):
        for index, text in enumerate(level):
            if not details[index] and level.count(text) < len(level):
                details[index] = brief(text, 45)
    if len({twin.role for twin in twins}) == len(twins):
        details = [detail or f"the {one.role}" for detail, one in zip(details, twins, strict=True)]
    return [
        detail if detail and details.count(detail) == 1 else f"{detail} ({number})".strip()
        for number, detail in enumerate(details, 1)
    ]
