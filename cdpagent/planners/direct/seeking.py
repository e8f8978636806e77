"""From a phrase to one control: nearby, then anywhere, then by asking or by opening menus."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial
from typing import TYPE_CHECKING

from cdpagent.core.actions import Click
from cdpagent.core.view import Element
from cdpagent.planners.direct import numbering, revealing
from cdpagent.planners.direct.choosing import which_element
from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.language.pattern import fits
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.matching import gist, items, mentions
from cdpagent.planners.direct.matching.description import Description
from cdpagent.planners.direct.matching.kinds import Test, is_clickable
from cdpagent.planners.direct.matching.labels import SURE
from cdpagent.planners.direct.matching.resolve import Finder, Match
from cdpagent.planners.direct.speaking import called

if TYPE_CHECKING:
    from cdpagent.planners.direct.job import Job

# Nothing further down the page could beat a match as good as this.
_PLAIN = 0.825
_DEEPEST = 6
_PRONOUNS = frozenset(("it", "its", "this", "that", "them", "him", "her"))


class Effort(IntEnum):
    NEAR = 0  # a plain match on or near the screen
    WHOLE = 1  # a clear winner anywhere on the page
    ASK = 2  # several fit: ask which
    GIST = 3  # the words fit in another order or form
    REVEAL = 4  # open what may hold it
    OFFER = 5  # only a likeness: ask whether that was meant


@dataclass(frozen=True, slots=True)
class Wanted:
    phrase: Phrase
    usable: Test = is_clickable
    allow: Callable[[Description], bool] = lambda _: True
    scope: Phrase | None = None
    floor: float = SURE
    several: bool = False
    as_deed: bool = False  # the first word is what the control must do


class Seeker:
    def __init__(self, job: Job) -> None:
        self._job = job
        self.topic: int | None = None  # the item that "find the email from Ann" singled out

    async def find(
        self,
        phrase: Phrase,
        usable: Test = is_clickable,
        *,
        allow: Callable[[Description], bool] = lambda _: True,
        scope: Phrase | None = None,
        floor: float = SURE,
        as_deed: bool = False,
    ) -> Element:
        """Raises Miss unless the job's present effort is enough to settle on one control."""
        job = self._job
        wanted = Wanted(phrase, usable, allow, scope or job.clause.scope, floor, as_deed=as_deed)
        if pointed := await self._pointed_at(wanted):
            return pointed
        for effort in job.efforts if job.committed else (job.effort,):
            if element := await self._try(wanted, effort):
                return element
        raise self.missing(phrase, wanted.scope)

    async def look(self, wanted: Wanted, *, whole: bool | None = None) -> Match:
        """The best fit, however poor. It neither acts nor asks."""
        job = self._job
        if whole is None:
            whole = job.committed or job.effort > Effort.NEAR
        finder = await job.finder(whole=whole)
        usable = self._near_subject(wanted, finder)
        return await job.think(
            lambda: finder.find(
                wanted.phrase,
                usable,
                scope=wanted.scope or job.clause.scope,
                allow=wanted.allow,
                several=wanted.several,
            )
        )

    async def gist(self, wanted: Wanted) -> Match:
        finder = await self._job.finder(whole=True)
        usable, scope = self._near_subject(wanted, finder), wanted.scope or self._job.clause.scope
        return await self._job.think(
            lambda: gist.find(finder, wanted.phrase, usable, scope=scope, as_deed=wanted.as_deed)
        )

    def missing(self, phrase: Phrase, scope: Phrase | None = None) -> Miss:
        where = f"for {self._job.quote(scope)}" if scope else "on this page"
        return Miss(f"I can't find {self._job.quote(phrase)} {where}.")

    async def _try(self, wanted: Wanted, effort: Effort) -> Element | None:
        if effort is Effort.REVEAL:
            return await self._reveal(wanted)
        match = await self.look(wanted, whole=effort > Effort.NEAR)
        if effort >= Effort.GIST and match.score < SURE and wanted.floor <= gist.FITS:
            loose = await self.gist(wanted)
            match = loose if loose.score > match.score else match
        if effort is Effort.NEAR:
            counted = match.description is not None and _counts_whole_page(match.description)
            plain = match.score >= max(_PLAIN, wanted.floor) and not counted
            return match.elements[0] if match.sure and plain and match.elements[0].in_view else None
        if match.sure and match.score >= wanted.floor:
            return match.elements[0]
        least = wanted.floor - (0.2 if effort is Effort.OFFER and wanted.floor == SURE else 0)
        if effort is Effort.WHOLE or match.score < least:
            return None
        return await self.which(match.elements)

    async def which(self, candidates: tuple[Element, ...]) -> Element:
        job = self._job
        job.committed = True
        return await which_element(job, await job.finder(whole=True), candidates)

    async def _pointed_at(self, wanted: Wanted) -> Element | None:
        """The control meant by "it", or by a number that is drawn on the page."""
        job = self._job
        shown = numbering.shown(job.memory, job.view)
        if shown and (number := numbering.number_in(wanted.phrase)) is not None:
            if number not in shown.refs:
                raise Miss(f"Nothing has the number {number}.", 1)
            ref, lost = shown.refs[number], f"Number {number} is no longer on the page."
        elif fits("<this>|there|here|the same one", wanted.phrase):
            focused = job.focused.ref if job.focused else 0
            here = wanted.phrase.said == "here" or job.memory.subject is None
            ref = focused if here else job.memory.subject or 0
            lost = f"I don't know what {job.quote(wanted.phrase)} is. Say its name."
        else:
            return None
        element = job.view.element(ref) or (await job.whole_view()).element(ref)
        if element is None:
            raise Miss(lost, 0.9)
        if not wanted.usable(element):
            raise Miss(f"I can't do that with {called(element)}.", 0.9)
        return element

    def _near_subject(self, wanted: Wanted, finder: Finder) -> Test:
        """In "delete it", the Delete of any other item is out of the question."""
        pronoun = wanted.phrase.last in _PRONOUNS or bool({"it", "its"} & set(wanted.phrase.words))
        pronoun = pronoun or fits("[{_}] (that|this) one [{_}]", wanted.phrase)
        ref = self.topic or (self._job.memory.subject if pronoun else None)
        subject = finder.view.element(ref) if ref else None
        item = items.item_around(subject) if subject else None
        if item is None or item.parent is None:
            return wanted.usable
        others = set(items.items_in(item.parent)) - {item}
        return lambda one: wanted.usable(one) and others.isdisjoint(one.ancestors())

    async def _reveal(self, wanted: Wanted) -> Element | None:
        job = self._job
        finder = await job.finder(whole=True)
        belongs = self._near_subject(replace(wanted, usable=is_clickable), finder)
        found = await job.think(
            lambda: revealing.openers(finder, wanted.phrase, wanted.scope, wanted.allow)
        )
        found = [pair for pair in found if belongs(pair[0])]
        is_aside = any(
            one.is_deed and one.context and mentions.in_passing(one.label, one.context, opener)
            for opener, one in found
        )
        if is_aside and job.has_model:
            return None
        if is_aside or revealing.are_of_several_items(found):
            chosen = await self.which(tuple(opener for opener, _ in found))
            found = [pair for pair in found if pair[0] is chosen]
        for opener, description in found:
            if element := await self._behind(opener, wanted, description, finder):
                return element
            await revealing.put_back(job, opener)
        return None if found else await self._inside_topic(wanted, finder)

    async def _behind(
        self, opener: Element, wanted: Wanted, description: Description, earlier: Finder
    ) -> Element | None:
        """Opens it, and then each submenu or subfolder that is known to hold the target."""
        job = self._job
        for _ in range(_DEEPEST):
            await revealing.open_up(job, opener)
            if element := await self._newly_shown(wanted, description, earlier):
                return element
            finder = await job.finder(whole=True)
            inner = await job.think(partial(revealing.new_holders, finder, earlier, description))
            if not inner:
                break
            opener, earlier = inner[0] if len(inner) == 1 else await self.which(inner), finder
        return None

    async def _newly_shown(
        self, wanted: Wanted, description: Description, earlier: Finder
    ) -> Element | None:
        """What a menu shows belongs to its opener, wherever in the page it is drawn."""
        job = self._job
        old = {element.ref for element in earlier.view.elements}
        for whole in (False, True):
            finder = await job.finder(whole=whole)
            match = await job.think(
                lambda: finder.fit(  # noqa: B023 - awaited at once
                    replace(description, context=None, doubt=0),
                    lambda one: one.ref not in old and wanted.usable(one),
                )
            )
            if match.score >= SURE:
                return match.elements[0] if match.sure else await self.which(match.elements)
        return None

    async def _inside_topic(self, wanted: Wanted, finder: Finder) -> Element | None:
        """After "find the email from Ann", its Reply may show only once it is open."""
        topic = finder.view.element(self.topic) if self.topic else None
        item = items.item_around(topic) if topic else None
        if item is None or (door := items.main_control(item)) is None:
            return None
        self.topic = None
        await self._job.act(Click(ref=door.ref), f"Opening {called(door)}")
        return await self._try(wanted, Effort.ASK)


def _counts_whole_page(description: Description) -> bool:
    return description.place is not None or bool(description.side)
