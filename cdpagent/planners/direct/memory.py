"""What the planner keeps about a tab from one command to the next."""

from dataclasses import dataclass, field

from cdpagent.planners.direct.language.chain import Clause


@dataclass(slots=True)
class Numbering:
    """The numbers drawn on a page, each with the reference it stands for."""

    url: str
    drawn_at: float = 0.0
    refs: dict[int, int] = field(default_factory=dict)


@dataclass(slots=True)
class Memory:
    subject: int | None = None  # the reference that "it" means
    numbering: Numbering | None = None
    dictating: int | None = None
    written: list[tuple[int, str]] = field(default_factory=list)  # for "scratch that"
    unfinished: list[Clause] = field(default_factory=list)
    begun: bool = False  # whether the first unfinished command had taken a step
    acted_on: str = ""  # the address at which the last step was taken
    offered: tuple[int, ...] = ()  # the references that the last question was about
    reading: tuple[str, int] = ("", 0)  # the address, and the next passage to read out
    found: tuple[str, int] = ("", 0)  # the text looked for, and which occurrence is shown
