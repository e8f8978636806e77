"""One task as its performers see it."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from cdpagent.core.actions import Action
from cdpagent.core.notices import Notice, notices_in
from cdpagent.core.results import Step
from cdpagent.core.transcript import SURE, Transcript, plain_words
from cdpagent.core.view import Text, View
from cdpagent.language.en import say
from cdpagent.language.phrase import Phrase
from cdpagent.planners.account import changing
from cdpagent.planners.base import Task
from cdpagent.planners.direct import wording
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.session import LastStep, Session
from cdpagent.storage.own_words import OwnWord
from cdpagent.storage.settings import Settings


class Stopped(Exception):
    """Ends the task as failed. The message is for the user."""


class GaveUp(Stopped):
    """Like Stopped, but a model may take the task on from here."""


class Declined(Exception):
    """The user called the task off in reply to a question."""


class NewCommand(Exception):
    """The user gave another command in place of a reply."""

    def __init__(self, words: str) -> None:
        super().__init__()
        self.words = words


class Job:
    """`rest` is what the utterance holds after the command under way. `named` is for the gate.

    It `is_guarded` where a word that was not understood may be a password.
    """

    def __init__(self, task: Task, settings: Settings, session: Session) -> None:
        self.task = task
        self.settings = settings
        self.session = session
        session.traces = []
        self.memory = session.memory(task.view)
        self.rest = Phrase()
        self.named = False
        self.found = False
        self.details: Mapping[str, str] = {}
        self.secrets: Sequence[str] = ()
        self.own_words: Sequence[OwnWord] = ()
        self.is_guarded = False
        self.opened_in_vain: frozenset[int] = frozenset()
        self._title_before = ""
        self._heard = [task.heard] if task.heard else []
        self._scenes: dict[bool, tuple[View, Scene]] = {}

    @property
    def view(self) -> View:
        return self.task.view

    @property
    def has_model(self) -> bool:
        return bool(self.settings.models)

    @property
    def is_spoken(self) -> bool:
        """Whether any of the task's words came through a recogniser."""
        return self.task.spoken or bool(self.heard)

    @property
    def heard(self) -> Sequence[Transcript]:
        """The utterance, and the replies to it. A question leaves the rest of it as doubtful."""
        if (latest := self.task.heard) and latest not in self._heard[-1:]:
            self._heard.append(latest)
        return self._heard

    @property
    def doubtful(self) -> frozenset[str]:
        return frozenset(word for word, sure in self._confidences().items() if sure < SURE)

    def confidence_in(self, words: str) -> float:
        """That of the weakest of these words, as it was last heard."""
        known = self._confidences()
        return min((known.get(word, 1.0) for word in plain_words(words)), default=1.0)

    def _confidences(self) -> dict[str, float]:
        weakest_last = (
            word for one in self.heard for word in sorted(one.words, key=lambda it: -it.confidence)
        )
        return {plain: word.confidence for word in weakest_last for plain in plain_words(word.text)}

    async def scene(self, *, whole: bool = True) -> Scene:
        """Of the `whole` page, or of the part around the screen. It is indexed once a step."""
        near = self.view
        whole &= not near.unreadable
        if self._scenes.get(whole, (None,))[0] is not near:
            view = await self.task.observe(whole=True) if whole else near
            self._scenes[whole] = near, await asyncio.to_thread(Scene.of, view, self.memory.names)
            self.is_guarded |= view.has_secret_field
        return replace(
            self.memory.known_to(self._scenes[whole][1], near),
            found=self.found,
            spoken=self.is_spoken,
            own_words=self.own_words,
            details=self.details,
            secrets=self.secrets,
            opened_in_vain=self.opened_in_vain,
        )

    async def attempt(self, action: Action, doing: str) -> Step:
        before, self._title_before = self.view.root, self.view.title
        step = await self.task.act(action, doing, named=self.named)
        self._scenes.clear()
        if changing([step]):
            is_failure = not step.ok and step.problem != "no_effect"
            self.memory.outcome = LastStep(
                self.task.redact(step.did), is_failure, _notices(step), list(notices_in(before))
            )
        return step

    async def act(self, action: Action, doing: str) -> Step:
        """Raises if the step did not work."""
        step = await self.attempt(action, doing)
        if not step.ok:
            raise failure_of(step)
        return step

    async def make(self, move: Move) -> str:
        """Takes the move's action, and says in the user's terms what came of it."""
        assert move.action is not None
        return self.told(move, await self.act(move.action, wording.doing(move)))

    def told(self, move: Move, step: Step) -> str:
        changes = step.changes
        done = wording.done(_as_chosen(move, step))
        if not done or step.view.dialog:
            return step.detail
        notice = self.task.redact(
            " ".join(say.sentence(one.text) for one in _notices(step) if one.text not in done)
        )
        asks = self.task.redact(_new_dialog(step))
        is_elsewhere = changes.arrived and (
            changes.new_tab or changes.arrived != self._title_before
        )
        is_news = is_elsewhere and wording.deed_of(move) in ("click", "press", "type")
        news = [
            say.ARRIVED.format(
                title=say.brief(self.task.redact(changes.arrived or "").split(" | ")[0])
            )
            * bool(is_news),
            (say.DOWNLOADED if changes.downloaded else say.DOWNLOADING).format(
                name=changes.download
            )
            * bool(changes.download),
            say.sentence(say.PAGE_SAYS.format(text=say.brief(notice, 200))) * bool(notice),
            say.sentence(say.A_DIALOG.format(text=say.brief(asks, 120)))
            * bool(asks and not notice),
            say.STILL_LOADING * changes.loading,
        ]
        return " ".join([done, *filter(None, news)])


def _as_chosen(move: Move, step: Step) -> Move:
    """A list that was closed may have more to its option than was said: "Ann" for "Ann Lee"."""
    control = move.control
    now = step.view.element(control.element.ref) if control and control.option else None
    if control is None or now is None or now.options or not now.value:
        return move
    is_longer = now.value.casefold().startswith(f"{control.label.casefold()} ")
    return replace(move, control=replace(control, label=now.value)) if is_longer else move


def _new_dialog(step: Step) -> str:
    """The first words of a dialog that the page has opened, which the user may not see."""
    for leaf in step.changes.appeared[:1]:
        block = leaf.parent
        while block and block.kind != "dialog":
            block = block.parent
        first = (
            next((one for one in block.walk() if isinstance(one, Text)), None) if block else None
        )
        if first is not None and first in step.changes.appeared:
            return first.text
    return ""


def failure_of(step: Step) -> Stopped:
    """What was refused is not left for a model to try."""
    return (Stopped if step.problem in ("refused", "unavailable") else GaveUp)(step.detail)


def _notices(step: Step) -> list[Notice]:
    changes = step.changes
    passing = (
        [Notice(changes.passing or "")] if re.search(r"[^\W\d]", changes.passing or "") else []
    )
    return [*map(Notice, changes.alerts), *changes.notices] or passing
