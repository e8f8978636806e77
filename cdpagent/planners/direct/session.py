"""Modes and memory. They outlive a task, and a change of settings."""

import time
from dataclasses import dataclass, field, replace

from cdpagent.core.view import View
from cdpagent.planners.direct.ground.scene import Earlier, Entered, Scene

# The page takes labels down after two minutes. A number that nobody can see must mean nothing.
_NUMBERS_SHOWN_S = 118
_FIELDS_KEPT = 8


@dataclass(slots=True)
class Numbering:
    """The numbers drawn on a page, each with the reference that it stands for."""

    url: str
    drawn_at: float = 0.0
    refs: dict[int, int] = field(default_factory=dict)


@dataclass(slots=True)
class Memory:
    """Of one tab."""

    subject: int | None = None  # the reference that "it" means
    earlier: list[Earlier] = field(default_factory=list)
    carried: str | None = None  # a value that was read off the page, to be pasted
    numbering: Numbering | None = None
    dictating: int | None = None
    spelling: int | None = None
    entered: list[Entered] = field(default_factory=list)  # one for a field, the latest last
    written: list[tuple[int, str]] = field(default_factory=list)  # for "scratch that"
    reading: tuple[str, int] = ("", 0)  # the address, and the next passage to read out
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
            entered=tuple(self.entered),
        )

    def numbers_on(self, view: View) -> Numbering | None:
        numbering = self.numbering
        if numbering is None or numbering.url != view.url.partition("#")[0]:
            return None
        return numbering if time.monotonic() - numbering.drawn_at < _NUMBERS_SHOWN_S else None


@dataclass(slots=True)
class Session:
    """`heard` and `why` tell of the last decision, and are free of secrets."""

    heard: str = ""
    why: str = ""
    is_guest: bool = False
    """The words are an outside program's, to which the user's details and words are closed."""
    _tabs: dict[int | None, Memory] = field(default_factory=dict)

    def memory(self, view: View) -> Memory:
        """Of the view's tab. What was kept for tabs that have closed is dropped."""
        current = next((tab.id for tab in view.tabs if tab.current), None)
        kept = {current, *(tab.id for tab in view.tabs)}
        self._tabs = {tab: one for tab, one in self._tabs.items() if tab in kept}
        return self._tabs.setdefault(current, Memory())
