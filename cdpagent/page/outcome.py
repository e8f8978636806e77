"""How an action on a page ends."""

from dataclasses import dataclass

from cdpagent.core.findings import Finding
from cdpagent.core.results import Problem, Source


@dataclass(frozen=True, slots=True)
class Outcome:
    """An action that took effect. `did` is a finding or a sentence."""

    did: Finding | str
    content: str | None = None
    sources: tuple[Source, ...] = ()


class ActionFailed(Exception):
    """An action that did not take effect. `why` is a finding or a sentence."""

    def __init__(self, problem: Problem, why: Finding | str) -> None:
        super().__init__(why)
        self.why = why
        self.problem = problem


@dataclass(slots=True)
class Reaction:
    """What the documents did, beyond what the tab's `happenings` hold."""

    changed: bool = False
    scrolled: bool = False
    redrawn: bool = False
    unfinished: bool = False
    invalid: str | None = None
    passing: str | None = None
    picked: bool = False
