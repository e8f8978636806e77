"""What was asked and done in each tab, for follow-ups and corrections. Kept in memory only."""

from collections import deque
from dataclasses import dataclass, field, replace

from cdpagent.core.results import Result, Step
from cdpagent.core.view import View
from cdpagent.planners.base import Turn

KEPT_TURNS = 20
# "And Mario's too" needs the page around the last target. A snapshot can take a megabyte, so only
# the tabs that were used last keep theirs.
TABS_WITH_PAGES = 3
_SUMMARISED_GOALS = 10
_SUMMARISED_GOAL_LENGTH = 60


@dataclass(slots=True)
class _Thread:
    turns: list[Turn] = field(default_factory=list)
    older_goals: deque[str] = field(default_factory=lambda: deque(maxlen=_SUMMARISED_GOALS))
    older_count: int = 0


class History:
    def __init__(self) -> None:
        self._threads: dict[str, _Thread] = {}

    def of(self, tab: str) -> list[Turn]:
        """The tab's turns, oldest first, after one that sums up any that no longer fit."""
        thread = self._threads.get(tab, _Thread())
        if not thread.older_count:
            return list(thread.turns)
        latest = "; ".join(thread.older_goals)
        summary = Result("done", f"{thread.older_count} earlier, ending with: {latest}")
        return [Turn("(earlier tasks)", summary), *thread.turns]

    def add(self, tab: str, turn: Turn) -> None:
        thread = self._threads[tab] = self._threads.pop(tab, _Thread())  # last, as the latest
        for one in (thread, *list(self._threads.values())[:-TABS_WITH_PAGES]):
            one.turns[-1:] = map(_without_pages, one.turns[-1:])
        thread.turns.append(turn)
        if len(thread.turns) > KEPT_TURNS:
            oldest = thread.turns.pop(0)
            thread.older_count += 1
            goal = oldest.goal[:_SUMMARISED_GOAL_LENGTH]
            thread.older_goals.append(f"{goal} ({oldest.result.status})")

    def share(self, source: str, destination: str) -> None:
        """Carry the conversation to a tab that has none of its own, as to a popup."""
        if source in self._threads and destination not in self._threads:
            thread = self._threads[source]
            self._threads[destination] = replace(
                thread, turns=list(thread.turns), older_goals=thread.older_goals.copy()
            )

    def forget(self, tab: str) -> None:
        self._threads.pop(tab, None)

    def clear(self) -> None:
        self._threads.clear()


def _without_pages(turn: Turn) -> Turn:
    steps = [_without_page(step) for step in turn.result.steps]
    return Turn(turn.goal, replace(turn.result, steps=steps))


def _without_page(step: Step) -> Step:
    # A target's parent would keep the whole snapshot alive.
    target = step.target and replace(step.target, parent=None)
    view = View(step.view.url, step.view.title, "")
    sources = tuple(replace(source, text="") for source in step.sources)
    return replace(step, view=view, target=target, content=None, sources=sources)
