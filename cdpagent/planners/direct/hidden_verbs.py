"""When to look for a command's verb, for which item, and how to do it to several in turn."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace

from cdpagent.core.transcript import plain_words
from cdpagent.language.en import say
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.parse import bare, first_word
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct import asking
from cdpagent.planners.direct.decide import Act, Confirm, Decision
from cdpagent.planners.direct.errands import Errand, errands_in
from cdpagent.planners.direct.evidence import Candidate, Certainty, Evidence, weaker
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.job import Declined, GaveUp, Job, NewCommand, Stopped
from cdpagent.planners.direct.looking import Decide, Hunt
from cdpagent.planners.direct.wording import name_of

Judge = Callable[[Candidate, Phrase], Awaitable[Candidate]]
"""Decides on what was found for these words, and asks if that is in doubt."""

_FAR_OFF = 2.0


class HiddenVerbs:
    """For one utterance. `waiting` holds the errands for the items whose turn has not come."""

    def __init__(self, job: Job, decide: Decide, judge: Judge) -> None:
        self.waiting: list[Errand] = []
        self._job = job
        self._decide = decide
        self._judge = judge

    async def find(self, decision: Decision, scene: Scene) -> Candidate | None:
        """None where the decision stands, as a refusal or a fair question does."""
        if not _lacks_its_verb(decision) or self._job.view.unreadable:
            return None
        errands = await asyncio.to_thread(errands_in, decision.phrase, scene)
        is_blank = all(map(_is_no_answer, decision.candidates[:1]))
        if not errands or (errands[1:] and not is_blank):
            return None
        errand = await asking.which_item(self._job, errands, scene) if errands[1:] else errands[0]
        naming = " ".join(one.text for one in decision.phrase if one not in errand.phrase.tokens)
        if self._job.doubtful.intersection(plain_words(naming)) and not errands[1:]:
            errand = replace(errand, evidence=Evidence.MISHEARD)  # Maria, or Mario?
        if found := await self._run(errand, may_ask=is_blank):
            return found
        if errands[1:]:
            raise GaveUp(say.NOT_FOR_IT.format(name=name_of(errand.items[0])))
        return await self._for_several(errand, decision.phrase) if errand.items[1:] else None

    async def _for_several(self, errand: Errand, said: Phrase) -> Candidate | None:
        """By the page's own "Run all" or the like, or else one after another."""
        is_sweeping = not vocabulary.SWEEPING.isdisjoint(said.words)
        for_all = Errand(bare(said), evidence=errand.evidence)
        if is_sweeping and (found := await self._run(for_all)):
            return found
        first, *others = (replace(errand, items=(one,)) for one in errand.items)
        if found := await self._run(first, in_one_press=True):
            # One yes settles whose they are.
            self.waiting = [replace(one, evidence=Evidence.LABEL) for one in others]
        return found

    async def for_the_next_item(self) -> Candidate | None:
        """None if none is waiting. Raises Stopped if it has gone, or lacks the verb."""
        if not self.waiting:
            return None
        errand = self.waiting.pop(0)
        (old,) = errand.items
        item = (await self._job.scene()).index.control(old.element.ref)
        is_same = item is not None and item.label == old.label
        found = await self._run(replace(errand, items=(item,))) if item and is_same else None
        if found is None:
            raise Stopped(say.NOT_FOR_IT.format(name=name_of(old)))
        return found

    async def _run(
        self, errand: Errand, *, may_ask: bool = False, in_one_press: bool = False
    ) -> Candidate | None:
        self._job.named = False
        hunt = Hunt(self._job, errand, await self._job.scene(), self._decide)
        found = await hunt.run(may_ask=may_ask)
        if found is None or (in_one_press and found.rest):
            await hunt.put_back()
            return None
        clues = {token: weaker(one, errand.evidence) for token, one in found.clues.items()}
        try:
            return await self._judge(replace(found, clues=clues), errand.phrase)
        except (Declined, NewCommand):
            await hunt.put_back()
            raise


def _lacks_its_verb(decision: Decision) -> bool:
    best, verdict = next(iter(decision.candidates), None), decision.verdict
    if best is None or isinstance(verdict, Act):
        return best is None
    verbs = {move.control.words[:1] for move in best.moves if move.control}
    is_another = isinstance(verdict, Confirm) and words(first_word(decision.phrase)) not in verbs
    is_far = best.certainty > Certainty.LOOSE or best.score > _FAR_OFF
    return is_far or is_another or _counts_a_lone_verb(best)


def _counts_a_lone_verb(candidate: Candidate) -> bool:
    """In "archive the last two", it is rows that are counted, and not a toolbar's buttons."""
    target = getattr(candidate.reading.intent, "target", None)
    controls = [one.control for one in candidate.moves if one.control]
    is_lone = bool(controls) and all(one.is_verb and not one.repeated for one in controls)
    return is_lone and bool(candidate.objection and target and target.position)


def _is_no_answer(candidate: Candidate) -> bool:
    """To tick an item's row is only ever a means."""
    return candidate.certainty is Certainty.NONE or all(
        one.control and one.control.selects_row for one in candidate.moves
    )
