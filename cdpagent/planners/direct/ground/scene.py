"""All that grounding may look at: the page, and what the session and the user have stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cdpagent.core.actions import Action
from cdpagent.core.view import View, focused_in
from cdpagent.language.intents import Intent
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct.ground.finder import Finder
from cdpagent.planners.direct.index import Control, Index


@dataclass(frozen=True, slots=True)
class Earlier:
    """A command that a follow-up may refer to. `undo` takes it back, and `rest` was to follow."""

    intent: Intent
    undo: Action | None = None
    rest: Phrase = field(default_factory=Phrase)


@dataclass(frozen=True, slots=True)
class Scene:
    """`subject_ref` is what "it" means. It was `found` if this utterance has singled it out.

    `numbers` are the labels on show, with their references. `earlier` holds the last command, then
    any that its utterance did not get to.
    """

    finder: Finder
    subject_ref: int | None = None
    found: bool = False
    numbers: Mapping[int, int] | None = None
    earlier: Sequence[Earlier] = ()
    carried: str | None = None
    details: Mapping[str, str] = field(default_factory=dict)
    secrets: Sequence[str] = ()

    @classmethod
    def of(cls, view: View) -> "Scene":
        return cls(Finder(Index(view)))

    @property
    def index(self) -> Index:
        return self.finder.index

    @property
    def subject(self) -> Control | None:
        return self.index.control(self.subject_ref)

    @property
    def focused(self) -> Control | None:
        element = focused_in(self.index.view)
        return self.index.control(element.ref) if element else None
