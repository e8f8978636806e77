"""Whether to believe a model that says the task is over."""

import re
from collections.abc import Sequence

from cdpagent.core.actions import CloseTab, SwitchTab, Wait
from cdpagent.core.results import Step
from cdpagent.core.sites import host_of
from cdpagent.language.en.outcomes import clipped
from cdpagent.planners.account import account, changing, done_so_far
from cdpagent.planners.base import Conclusion, Done, Failed, ModelTask
from cdpagent.planners.model.progress import new_lines
from cdpagent.planners.model.tools import Ending, Finish, GiveUp

_SECOND_LOOKS = 3
_TROUBLE = re.compile(
    r"\b(error|fail|could ?n[o']t|can ?n[o']t|can't|unable|declined|denied|invalid|wrong|reject"
    r"|required|not \w+ed\b|try again|sorry|problem|saving|sending|processing|almost)",
    re.IGNORECASE,
)
_CLAIMS_A_CHANGE = re.compile(
    r"\bI(['’]ve| have)?( just| now)? (added|sent|bought|paid|put|placed|ordered|booked|deleted"
    r"|removed|saved|submitted|posted|filled|changed|set|cancell?ed|signed|logged)\b"
)


class Endings:
    def __init__(self, task: ModelTask) -> None:
        self._task = task
        self._inherited = len(task.steps)
        self._second_looks = 0
        self._doubted: Step | None = None

    async def judge(self, move: Ending, say: str) -> Conclusion | str:
        """A string is a remark, with which the model is sent back to the page."""
        steps = self._task.steps
        if isinstance(move, GiveUp):
            say = f"{say} {account(steps)}" if steps else say
            trouble = self._task.view.unreadable or ""  # the likely reason, which it may not give
            return Failed(say if trouble in say else f"{say} {trouble}")
        recalls = not steps and bool(self._task.history)  # as in reply to "what did you do?"
        claims = isinstance(move, Finish) or (not recalls and bool(_CLAIMS_A_CHANGE.search(say)))
        verdict = await self._look_again() if claims or steps else None
        if claims and self._result_is_unseen():
            return Failed(f"{self._task.view.unreadable} {self._unconfirmed().say}")
        if verdict:
            return verdict
        say, steps = _with_sources(say, self._task.steps), self._task.steps
        failure = _open_failure(steps)
        if failure and claims and failure is not self._doubted:
            self._doubted = failure
            number = next(n for n, step in enumerate(steps, 1) if step is failure)
            return (
                f"You say it is done, but step {number} failed. If that matters, fix it or give_up."
            )
        if claims and changing(steps) and not changing(steps)[-1].ok:
            return self._unconfirmed()
        if failure:
            say = f"{say} One step did not work: {clipped(failure.detail, 200)}"
        if claims and not changing(steps[self._inherited :]):
            say = f"{say} {done_so_far(steps, 'All I did:') or 'I changed nothing.'}"
        return Done(say)

    def _result_is_unseen(self) -> bool:
        """A change of tab needs no answer from the page that it leads to."""
        last = [step.action for step in changing(self._task.steps)[-1:]]
        return self._task.blind and any(not isinstance(one, SwitchTab | CloseTab) for one in last)

    async def _look_again(self) -> Conclusion | str | None:
        """A carousel never stands still: after the first time, only signs of trouble count."""
        seen = self._task.view
        now = await self._task.observe()
        added, removed = new_lines(seen, now), new_lines(now, seen)
        troubling = now.url != seen.url or any(map(_TROUBLE.search, added))
        if not troubling and (self._second_looks or not (added or removed)):
            return None
        self._second_looks += 1
        if self._second_looks > _SECOND_LOOKS:
            return self._unconfirmed()
        return "The page changed while you replied. Check it again."

    def _unconfirmed(self) -> Failed:
        return Failed(f"I cannot confirm that it is done. {account(self._task.steps)}")


def _open_failure(steps: Sequence[Step]) -> Step | None:
    """The last failure that no later step with the same target has made good."""
    made_good = set()
    waited_in_vain = [one for one in steps[-1:] if isinstance(one.action, Wait) and not one.ok]
    for step in reversed([*changing(steps), *waited_in_vain]):
        target = str(step.target or step.action.kind)
        if step.ok:
            made_good.add(target)
        elif target not in made_good and (step.problem != "gone" or not made_good):
            return step
    return None


def _with_sources(say: str, steps: Sequence[Step]) -> str:
    hosts = (host_of(source.url) for step in steps for source in step.sources)
    names = list(dict.fromkeys(host.removeprefix("www.") for host in hosts))
    if not names or any(name in say.casefold() for name in names):
        return say
    return f"{say} {'Sources' if len(names) > 1 else 'Source'}: {', '.join(names)}."
