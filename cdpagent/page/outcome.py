"""How an action on a page ends."""

from dataclasses import dataclass

from cdpagent.core.results import Problem, Source


@dataclass(frozen=True, slots=True)
class Outcome:
    """An action that took effect. `did` is a sentence."""

    did: str
    content: str | None = None
    sources: tuple[Source, ...] = ()


class ActionFailed(Exception):
    """An action that did not take effect. The message is a sentence that says why."""

    def __init__(self, problem: Problem, detail: str) -> None:
        super().__init__(detail)
        self.problem = problem


@dataclass(slots=True)
class Reaction:
    """What the documents did, beyond what the tab's `happenings` hold."""

    changed: bool = False
    scrolled: bool = False
    unfinished: bool = False
    invalid: str | None = None
    passing: str | None = None
