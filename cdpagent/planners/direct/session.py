"""Modes and memory. They outlive a task, and a change of settings."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal

from cdpagent.core.notices import Notice
from cdpagent.core.view import Element, View
from cdpagent.language.intents import Glide
from cdpagent.page.aids import Aids
from cdpagent.planners.direct.ground.scene import Earlier, Entered, Scene
from cdpagent.planners.direct.prose import Recital
from cdpagent.storage.own_names import OwnName

# The page takes labels down after two minutes. A number that nobody can see must mean nothing.
_NUMBERS_SHOWN_S = 118
_FIELDS_KEPT = 8


@dataclass(slots=True)
class Numbering:
    """The numbers drawn on a page, each with the reference that it stands for."""

    url: str
    drawn_at: float = 0.0
    refs: dict[int, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class LastStep:
    """For "did that save?". The `earlier` notices were there before it."""

    told: str
    failed: bool
    notices: list[Notice]
    earlier: list[Notice]


@dataclass(slots=True)
class Grid:
    """`cells` have been zoomed into, and `start` is where a drag is to begin."""

    url: str
    drawn_at: float = 0.0
    cells: list[int] = field(default_factory=list)
    start: tuple[float, float] | None = None


class Mode(StrEnum):
    """What lasts from one command to the next, in the word that the user is shown."""

    NONE = ""
    DICTATING = "Dictating"
    SPELLING = "Spelling"
    SCROLLING = "Scrolling"


@dataclass(frozen=True, slots=True)
class Daemon:
    """What a running daemon does for the user's words."""

    change_setting: Callable[[str, object], Awaitable[None]]
    open_page: Callable[[Literal["settings", "history"]], Awaitable[None]]
    sleep: Callable[[], None]


@dataclass(slots=True)
class Memory:
    """Of one tab."""

    subject: int | None = None  # the reference that "it" means
    earlier: list[Earlier] = field(default_factory=list)
    carried: str | None = None  # a value that was read off the page, to be pasted
    outcome: LastStep | None = None
    query: str = ""  # of the last search
    numbering: Numbering | None = None
    dictating: int | None = None
    spelling: int | None = None
    entered: list[Entered] = field(default_factory=list)  # one for a field, the latest last
    written: list[tuple[int, str]] = field(default_factory=list)  # for "scratch that"
    grid: Grid | None = None
    recital: Recital | None = None
    glide: Glide | None = None  # the steady scrolling that this command has interrupted
    names: Sequence[OwnName] = ()
    found: tuple[str, int] = ("", 0)  # the text looked for, and which occurrence is shown

    def note(self, entered: Entered) -> None:
        others = [one for one in self.entered if one.ref != entered.ref]
        self.entered = [*others, entered][-_FIELDS_KEPT:]

    def entered_in(self, ref: int) -> Entered | None:
        return next((one for one in self.entered if one.ref == ref), None)

    def known_to(self, scene: Scene, view: View) -> Scene:
        numbering = self.numbers_on(view)
        return replace(
            scene,
            subject_ref=self.subject,
            numbers=numbering.refs if numbering else None,
            earlier=tuple(self.earlier),
            carried=self.carried,
            query=self.query,
            entered=tuple(self.entered),
            recital=self.recital_on(view),
            gliding=self.glide is not None,
        )

    def recital_on(self, view: View) -> Recital | None:
        return self.recital if self.recital and self.recital.url == view.url else None

    def grid_on(self, view: View) -> Grid | None:
        return self.grid if self.grid and _is_shown(self.grid, view) else None

    def numbers_on(self, view: View) -> Numbering | None:
        return self.numbering if self.numbering and _is_shown(self.numbering, view) else None


def _is_shown(marks: Numbering | Grid, view: View) -> bool:
    is_fresh = time.monotonic() - marks.drawn_at < _NUMBERS_SHOWN_S
    return is_fresh and marks.url == view.url.partition("#")[0]


@dataclass(frozen=True, slots=True)
class Trace:
    """What a task's steps do not tell a routine: that a value was copied before step `first`, or
    that the steps from there to `end` only served to put it into a `field`."""

    first: int
    end: int
    value: str
    view: View
    field: Element | None = None


@dataclass(slots=True)
class Session:
    """`heard` and `why` tell of the last decision, and are free of secrets."""

    heard: str = ""
    why: str = ""
    is_guest: bool = False
    """The words are an outside program's, to which the user's details and words are closed."""
    keeps_numbers: bool = False
    gliding: asyncio.Task[None] | None = None
    reciting: tuple[Recital, Aids] | None = None
    """What the latest task read, for the voice to follow."""
    daemon: Daemon | None = None
    on_mode: Callable[[], None] = lambda: None  # for a change between tasks
    traces: list[Trace] = field(default_factory=list)  # of the task under way
    _tabs: dict[int | None, Memory] = field(default_factory=dict)
    _latest: Memory = field(default_factory=Memory)

    @property
    def mode(self) -> Mode:
        if self.gliding and not self.gliding.done():
            return Mode.SCROLLING
        if self._latest.spelling is not None:
            return Mode.SPELLING
        return Mode.NONE if self._latest.dictating is None else Mode.DICTATING

    def stop_gliding(self) -> None:
        if self.gliding:
            self.gliding.cancel()
        self.gliding = None

    def end_modes(self) -> None:
        for memory in self._tabs.values():
            memory.dictating = memory.spelling = memory.grid = None

    def forget_carried(self) -> None:
        """The clipboard holds something newer."""
        for memory in self._tabs.values():
            memory.carried = None

    def memory(self, view: View) -> Memory:
        """Of the view's tab. What was kept for tabs that have closed is dropped."""
        current = next((tab.id for tab in view.tabs if tab.current), None)
        kept = {current, *(tab.id for tab in view.tabs)}
        self._tabs = {tab: one for tab, one in self._tabs.items() if tab in kept}
        self._latest = self._tabs.setdefault(current, Memory())
        return self._latest
