"""All that grounding may look at: the page, and what the session and the user have stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cdpagent.core.actions import Action
from cdpagent.core.transcript import Transcript
from cdpagent.core.view import View, focused_in
from cdpagent.language.intents import Intent
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.ground.finder import Finder
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.own_names import give_names
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.prose import Recital
from cdpagent.storage.own_names import OwnName
from cdpagent.storage.own_words import OwnWord


@dataclass(frozen=True, slots=True)
class Earlier:
    """A command that a follow-up may refer to. `undo` takes it back, and `rest` was to follow."""

    intent: Intent
    undo: Action | None = None
    rest: Phrase = field(default_factory=Phrase)


@dataclass(frozen=True, slots=True)
class Entered:
    """What last went into a field, and how it was `heard`. Of a secret, only a `count` is kept."""

    ref: int
    text: str
    at_cursor: bool = False
    heard: Transcript | None = None
    secret: bool = False
    count: int | None = None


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
    query: str = ""
    details: Mapping[str, str] = field(default_factory=dict)
    secrets: Sequence[str] = ()
    entered: Sequence[Entered] = ()
    spoken: bool = False
    own_words: Sequence[OwnWord] = ()
    recital: Recital | None = None
    gliding: bool = False
    opened_in_vain: frozenset[int] = frozenset()

    @classmethod
    def of(cls, view: View, names: Sequence[OwnName] = ()) -> "Scene":
        index = Index(view)
        give_names(index, names)
        return cls(Finder(index))

    @property
    def index(self) -> Index:
        return self.finder.index

    @property
    def subject(self) -> Control | None:
        return self.index.control(self.subject_ref)

    @property
    def filled(self) -> Control | None:
        """The subject, unless it is a button or link that does something."""
        last = self.subject
        return None if last and last.is_verb and last.element.role in roles.PRESSED else last

    @property
    def focused(self) -> Control | None:
        element = focused_in(self.index.view)
        return self.index.control(element.ref) if element else None
