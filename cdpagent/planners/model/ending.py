"""Whether to believe a model that says the task is over."""

import asyncio
from collections.abc import Sequence

from cdpagent.core.actions import CloseTab, SwitchTab
from cdpagent.core.results import Step
from cdpagent.core.sites import host_of
from cdpagent.language.en import claims as wording
from cdpagent.language.en.outcomes import clipped
from cdpagent.planners.account import account, changing, done_so_far
from cdpagent.planners.base import Conclusion, Done, Failed, ModelTask
from cdpagent.planners.model import cues, proof
from cdpagent.planners.model.journal import Journal, untrusted
from cdpagent.planners.model.progress import new_lines
from cdpagent.planners.model.tools import Ending, Finish, GiveUp

_SECOND_LOOKS = 3
_NO_EVIDENCE = (
    "You say it is done, but nothing shows that. As evidence, quote words that your steps brought "
    "onto the page, or name the step that changed it. Typing alone saves and sends nothing. "
    "Otherwise carry on, or give_up."
)
_UNDER_WAY = "You say it is done, but the page is still at work. Wait for its result."


class Endings:
    def __init__(self, task: ModelTask, journal: Journal) -> None:
        self._task = task
        self._journal = journal
        self._inherited = len(task.steps)
        self._second_looks = 0
        self._doubts: set[tuple[str, int]] = set()

    async def judge(self, move: Ending, say: str) -> Conclusion | str:
        """A string is a remark, with which the model is sent back to the page."""
        task = self._task
        if isinstance(move, GiveUp):
            say = f"{say} {account(task.steps)}" if task.steps else say
            trouble = task.view.unreadable or ""  # the likely reason, which it may not give
            return Failed(say if trouble in say else f"{say} {trouble}")
        claims = isinstance(move, Finish) or self._claims_a_change(say)
        # Whatever its words are, an answer to an order would pass for a report that it was obeyed.
        if not claims and wording.ORDERS_A_CHANGE.search(self._journal.goal):
            if not proof.efforts(task.steps):
                return Failed(f"{_with_sources(say, task.steps)} {account(task.steps)}")
            claims = True
        verdict = await self._look_again() if claims or task.steps else None
        if claims and self._result_is_unseen():
            return Failed(f"{task.view.unreadable} {self._unconfirmed().say}")
        if verdict:
            return verdict
        quote = move.evidence if isinstance(move, Finish) else ""
        if claims and (doubt := await asyncio.to_thread(self._doubt, say, quote)):
            return doubt
        steps = task.steps
        say = _with_sources(say, steps)
        if failure := proof.open_failure(steps, cited=bool(quote)):
            number = next(n for n, step in enumerate(steps, 1) if step is failure)
            if claims and self._is_new("failure", number):
                return f"You say it is done, but step {number} failed. If that matters, fix it."
            if claims and any(one is failure for one in proof.efforts(steps)[-1:]):
                return self._unconfirmed()
            say = f"{say} One step did not work: {clipped(failure.detail, 200)}"
        if claims and not changing(steps[self._inherited :]):
            say = f"{say} {done_so_far(steps, 'All I did:') or 'I changed nothing.'}"
        return Done(say)

    def _claims_a_change(self, say: str) -> bool:
        """Asked a question, it may tell of one that the page reports, or an earlier task made."""
        task, goal = self._task, self._journal.goal
        asked = cues.needs_reading(goal) and not wording.ORDERS_A_CHANGE.search(goal)
        if asked and not task.steps and any(changing(one.result.steps) for one in task.history):
            return False
        if told := wording.WAS_CHANGED.search(say):
            stem = told[told.lastindex or 0].lower().removesuffix("ed")
            if not (asked and (task.steps or told[3] or stem in task.view.text.lower())):
                return True
        return wording.I_CHANGED.search(say) is not None

    def _doubt(self, say: str, quote: str) -> Failed | str | None:
        """With no quote, the evidence is what the last step changed."""
        task = self._task
        steps, first, now = task.steps, task.first_view, task.masked(task.view)
        efforts = proof.efforts(steps)
        if efforts and (error := proof.new_error(first, steps, now)):
            remark = f"You say it is done, but the page now reports: {untrusted(error)}"
            said = f'The page says: "{clipped(error, 200)}" {self._unconfirmed().say}'
            return remark if self._is_new("error", len(efforts)) else Failed(said)
        if efforts and proof.is_under_way(efforts[-1], now):
            return _UNDER_WAY if self._is_new("work", len(efforts)) else self._unconfirmed()
        if not efforts:
            # It may have been so already, or have needed only a scroll.
            ordered = wording.ORDERS_A_CHANGE.search(self._journal.goal)
            was_so = proof.is_on_page(quote, now)
            unquoted = wording.WAS_CHANGED.search(say) and not quote
            claimed = wording.I_CHANGED.search(say) or unquoted or self._claims_a_commit(say, quote)
            holds = not claimed and (was_so or (not ordered and any(one.ok for one in steps)))
        elif self._claims_a_commit(say, quote) and not proof.may_have_committed(steps):
            holds = False
        elif quote:
            holds = proof.bears_out(quote, first, steps, now)
        else:
            holds = proof.shows_change(efforts[-1])
        if holds:
            return None
        return _NO_EVIDENCE if self._is_new("evidence", len(efforts)) else self._unconfirmed()

    def _claims_a_commit(self, say: str, quote: str) -> bool:
        """One that the page tells of, as in "Ordered on Monday", need not be this task's."""
        told = wording.WAS_COMMITTED.search(say) or wording.ORDERS_A_COMMIT.search(
            self._journal.goal
        )
        is_new = told and not wording.NAMES_A_COMMIT.search(quote)
        return bool(is_new or wording.I_COMMITTED.search(say))

    def _is_new(self, doubt: str, step: int) -> bool:
        """Each is put to the model once."""
        is_new = (doubt, step) not in self._doubts
        self._doubts.add((doubt, step))
        return is_new

    def _result_is_unseen(self) -> bool:
        """A change of tab needs no answer from the page that it leads to."""
        last = [step.action for step in changing(self._task.steps)[-1:]]
        return self._task.blind and any(not isinstance(one, SwitchTab | CloseTab) for one in last)

    async def _look_again(self) -> Conclusion | str | None:
        """A carousel never stands still: after the first time, only signs of trouble count."""
        seen = self._task.view
        now = await self._task.observe()
        added, removed = new_lines(seen, now), new_lines(now, seen)
        troubling = now.url != seen.url or any(map(wording.TROUBLE.search, added))
        if not troubling and (self._second_looks or not (added or removed)):
            return None
        self._second_looks += 1
        if self._second_looks > _SECOND_LOOKS:
            return self._unconfirmed()
        return "The page changed while you replied. Check it again."

    def _unconfirmed(self) -> Failed:
        return Failed(f"I cannot confirm that it is done. {account(self._task.steps)}")


def _with_sources(say: str, steps: Sequence[Step]) -> str:
    hosts = (host_of(source.url) for step in steps for source in step.sources)
    names = list(dict.fromkeys(host.removeprefix("www.") for host in hosts))
    if not names or any(name in say.casefold() for name in names):
        return say
    return f"{say} {'Sources' if len(names) > 1 else 'Source'}: {', '.join(names)}."
