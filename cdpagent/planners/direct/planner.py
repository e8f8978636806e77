"""Decides on each command of an utterance, then carries it out one observed step at a time."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cdpagent.core.errors import CdpAgentError, UsageError
from cdpagent.language import embedding, intents
from cdpagent.language.en import say
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.en.spelling import NOT_CHARACTERS
from cdpagent.language.intents import Reading
from cdpagent.language.parse import LONGEST_UTTERANCE
from cdpagent.language.phrase import Phrase
from cdpagent.language.targets import targets
from cdpagent.planners.base import CalledOff, Conclusion, Done, Failed, NotUnderstood, Task
from cdpagent.planners.direct import (
    asking,
    explain,
    looking,
    puzzled,
    recall,
    seeking,
    wording,
)
from cdpagent.planners.direct.decide import Act, Choose, Confirm, Decision, Refuse
from cdpagent.planners.direct.evidence import Candidate, Certainty, Evidence, Move
from cdpagent.planners.direct.ground.readings import ground
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.hidden_verbs import HiddenVerbs
from cdpagent.planners.direct.job import Declined, GaveUp, Job, NewCommand, Stopped
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.perform import assist, dictation, grid, spelling
from cdpagent.planners.direct.perform.moves import NoEffect, NoSuchOption, batches, perform
from cdpagent.planners.direct.session import Session
from cdpagent.planners.direct.suggest import with_suggestions
from cdpagent.planners.direct.understand import is_checked_when_typed, judged, understand
from cdpagent.storage.own_names import OwnNames
from cdpagent.storage.own_words import OwnWords
from cdpagent.storage.profile import Profile
from cdpagent.storage.settings import Settings

_DEEPEST_MENU = 4
_PERSONAL = (
    *(
        intents.Detail,
        intents.Teach,
        intents.Correct,
        intents.Mend,
        intents.Name,
        intents.Configure,
    ),
    *(intents.Attach, intents.Excerpt, intents.CopyAddress, intents.Grid, intents.Glide),
)


class DirectPlanner:
    def __init__(self, settings: Settings, session: Session) -> None:
        self._settings = settings
        self._session = session

    async def pursue(self, task: Task) -> Conclusion:
        job, goal = Job(task, self._settings, self._session), task.goal
        while True:
            try:
                conclusion = await _Utterance(job, goal).conclude()
                break
            except NewCommand as command:
                goal = command.words
        is_numbered = self._session.keeps_numbers or job.memory.numbers_on(task.view)
        if is_numbered and not task.view.unreadable:
            await assist.draw_numbers(job)
        if isinstance(conclusion, NotUnderstood) and goal != task.goal:
            return replace(conclusion, goal=goal)
        return conclusion


class _Utterance:
    """In a dry run it says what it would do with the first command, and stops."""

    def __init__(self, job: Job, goal: str) -> None:
        self._job = job
        self._goal = goal
        self._dry_run = job.task.dry_run
        self._phrase = Phrase()
        self._decisions: list[Decision] = []
        self._reason = ""
        self._hidden = HiddenVerbs(job, partial(self._decide, job), self._judge)

    async def conclude(self) -> Conclusion:
        try:
            return await self._conclude(self._job, self._goal)
        finally:
            self._account(finished=True)

    def _account(self, *, finished: bool) -> None:
        """Where a secret may be given, only words that a decision explained are shown or kept."""
        task, session, decisions = self._job.task, self._job.session, self._decisions
        if not decisions:
            return
        hidden: frozenset[int] = frozenset()
        if self._job.is_guarded:
            hidden = explain.unexplained(self._phrase, decisions)
        elif self._job.has_model:
            hidden = explain.password_like(self._phrase, decisions)
        heard = explain.masked(self._phrase, hidden) if hidden else self._goal
        task.account(heard, explain.explain(decisions, hidden) if finished else "")
        intent = decisions[-1].candidates[0].reading.intent if decisions[-1].candidates else None
        if finished and intent not in (intents.Assist("why"), intents.Assist("heard")):
            session.heard = task.redact(heard)
            session.why = task.redact(
                explain.why(decisions[-1], session.heard, hidden, self._reason)
            )

    async def _conclude(self, job: Job, goal: str) -> Conclusion:
        said: list[str] = []
        try:
            await self._carry_out(job, goal, said)
        except Declined:
            return CalledOff(" ".join([*said[-1:], say.CALLED_OFF]))
        except (Stopped, UsageError) as stop:
            self._reason = str(stop)
            text = " ".join([*said[-2:], str(stop)])
            return (
                NotUnderstood(text)
                if isinstance(stop, GaveUp) and not self._dry_run
                else Failed(text)
            )
        return Done(" ".join(said[-3:]) or say.OKAY)

    async def _carry_out(self, job: Job, goal: str, said: list[str]) -> None:
        job.is_guarded |= job.view.has_secret_field
        if await grid.takes(job, goal):
            said.append(await grid.obey(job, goal))
            return
        if await dictation.takes(job, goal):
            job.task.account(goal, "")
            said.append(
                say.WOULD_DICTATE if self._dry_run else await dictation.take_down(job, goal)
            )
            return
        if spelling.takes(job, goal):
            said.append(await spelling.take_down(job, goal))
            return
        if len(goal) > LONGEST_UTTERANCE:
            raise Stopped(say.TOO_LONG.format(limit=LONGEST_UTTERANCE))
        phrase = self._phrase = Phrase.of(goal)
        if not job.task.history:  # a new task refers to nothing before it
            job.memory.earlier, job.memory.subject = [], None
        await _load_stored(job, phrase)
        doubt: NoEffect | None = None
        dictated_in = dictation.field_of(job)
        while phrase:
            candidate = await self._settle(job, phrase)
            if self._dry_run:
                said.append(say.WOULD.format(what=wording.order(candidate.moves)))
                return
            if doubt and not doubt.is_unrelated_to(candidate):
                break
            try:
                await self._do(job, candidate, said)
            except NoEffect as failure:
                # In a paraphrase the press was only a means, as Reply is when its box is open.
                is_means = bool(candidate.rest) and candidate.rest.tokens[0].at < 0
                doubt = None if is_means and failure.was_button else failure
                if failure.unfinished or self._hidden.waiting:
                    break
            phrase = candidate.rest
        if doubt:
            raise doubt
        await dictation.return_to_place(job, dictated_in)

    async def _decide(self, job: Job, phrase: Phrase) -> tuple[Decision, Scene]:
        """The part around the screen is enough only where the rest of the page could not matter."""
        heard = job.task.heard if phrase is self._phrase else None
        think = partial(
            understand,
            phrase,
            has_model=job.has_model,
            doubtful=job.doubtful,
            alternatives=[one.text for one in heard.alternatives] if heard else (),
        )
        for whole in (False, True):
            scene = await job.scene(whole=whole)
            decision = await asyncio.to_thread(think, scene)
            is_too_much = not decision.readings and decision.verdict != Refuse()
            if _is_settled(decision) or is_too_much or job.view.unreadable:
                break
        return decision, scene

    async def _settle(self, job: Job, phrase: Phrase) -> Candidate:
        decision, scene = await self._decide(job, phrase)
        is_plain = isinstance(decision.verdict, Act) and not seeking.may_show_more(decision, scene)
        if not (job.has_model or self._dry_run or is_plain):
            again = partial(self._decide, job, phrase)
            decision, scene = await seeking.look_further(job, (decision, scene), again)
            if found := await self._hidden.find(decision, scene):
                return found
        job.is_guarded |= explain.may_give_secret(decision, has_model=job.has_model)
        if not job.has_model:
            decision = await asyncio.to_thread(
                with_suggestions, decision, scene, embedding.nearness, may_type=not job.is_guarded
            )
        self._decisions.append(decision)
        self._account(finished=False)
        return await self._follow(job, decision, scene)

    async def _judge(self, found: Candidate, phrase: Phrase) -> Candidate:
        """For what looking has brought up."""
        job, scene = self._job, await self._job.scene()
        decision = judged(phrase, [found.reading], [found], scene, has_model=job.has_model)
        self._decisions.append(decision)
        self._account(finished=False)
        return await self._follow(job, decision, scene)

    async def _follow(self, job: Job, decision: Decision, scene: Scene) -> Candidate:
        job.named = True
        preface = puzzled.before_suggestions(job, decision, scene)
        match decision.verdict:
            case Act(candidate):
                job.named = candidate.certainty is Certainty.SURE
                return candidate
            case Confirm(candidate) if self._dry_run:
                raise Stopped(say.WOULD_ASK.format(what=wording.order(candidate.moves)))
            case Choose(candidates) if self._dry_run:
                raise Stopped(say.WOULD_ASK_WHICH.format(count=len(candidates)))
            case Confirm(candidate) if is_checked_when_typed(candidate):
                return candidate  # its performer spells the value, and takes a correction
            case Confirm(candidate):
                return await asking.confirm(job, candidate, scene, preface)
            case Choose(candidates):
                return await asking.choose(job, candidates, scene, preface)
            case Refuse(reason) if reason and not job.is_guarded:
                raise GaveUp(reason)
        best = decision.candidates[0] if decision.candidates else None
        if best and best.objection == NOT_CHARACTERS:
            raise Stopped(NOT_CHARACTERS)  # it may be most of a password, so no model gets it
        is_safe = best is not None and "“" not in best.objection
        if self._dry_run and job.has_model:
            raise Stopped(say.WOULD_HAND_OVER)
        raise GaveUp(
            best.objection
            if best and best.objection and is_safe
            else await puzzled.not_understood(job, decision, scene)
        )

    async def _do(self, job: Job, candidate: Candidate, said: list[str]) -> None:
        if job.session.is_guest and any(map(_is_personal, candidate.moves)):
            raise Stopped(say.ONLY_THE_USER)
        job.rest = candidate.rest
        parts = batches(candidate.moves)
        told: list[str] = []
        for at, moves in enumerate(parts):
            url, rest = job.view.url, Phrase() if parts[at + 1 :] else candidate.rest
            try:
                told.append(await self._make(job, moves, 0))
            except BaseException as error:
                said += _summary(told)
                if isinstance(error, NoEffect):
                    error.unfinished = bool(parts[at + 1 :])
                raise
            recall.note(job, moves[-1], url, rest)
        said += _summary(told)
        if following := await self._hidden.for_the_next_item():
            await self._do(job, following, said)

    async def _perform(self, job: Job, moves: tuple[Move, ...]) -> str:
        try:
            return await perform(job, moves)
        except NoSuchOption:
            dropdown = moves[0].control
            if not (dropdown and (option := await looking.option_meant(job, dropdown))):
                raise
        try:
            chosen = await self._judge(option, self._phrase)
        except (Declined, NewCommand, GaveUp):
            await looking.put_back(job, dropdown, is_open=True)
            raise
        return await perform(job, chosen.moves)

    async def _instead(self, job: Job, held: Control, depth: int) -> str:
        """A closed section may only have mentioned the words, and the next best is then offered."""
        job.opened_in_vain |= {held.element.ref}
        decision, scene = await self._decide(job, self._decisions[-1].phrase)
        best = decision.candidates[0] if decision.candidates else None
        is_plain = best and len(best.moves) == 1 and not (best.objection or best.rest or job.rest)
        if not (best and is_plain) or depth or job.has_model or best.certainty is Certainty.NONE:
            raise GaveUp(say.NOT_IN_MENU.format(name=wording.called(held.element)))
        job.named = True
        return await self._make(job, (await asking.confirm(job, best, scene, "")).moves, depth + 1)

    async def _make(self, job: Job, moves: tuple[Move, ...], depth: int) -> str:
        """A move that waits for a menu or another page is grounded again once that is there."""
        move = moves[0]
        held = move.control if move.control and move.control.held else None
        if held is None and not isinstance(move.intent, intents.Retry):
            return await self._perform(job, moves)
        before = {one.ref for one in (await job.scene()).index.view.elements}
        if held:
            await looking.open_up(job, held)
        scene = await job.scene()
        intent = move.intent.intent if isinstance(move.intent, intents.Retry) else move.intent
        reading = Reading(intent, self._phrase)
        found = await asyncio.to_thread(ground, reading, scene)
        if held and isinstance(intent, intents.Activate):
            # The open menu may no longer say which button it belongs to.
            target = targets(Phrase.of(held.label, said=False))[0]
            how = "choose" if intent.how == "want" else intent.how
            by_label = replace(intent, target=target, how=how)
            if not any(_is_entry(one, held.words, before) for one in found):
                found = await asyncio.to_thread(ground, Reading(by_label, self._phrase), scene)
        if held:
            entries = [
                one for one in found if _is_entry(one, held.words, before) and not one.objection
            ]
            if not entries or depth == _DEEPEST_MENU:
                await looking.put_back(job, held)
                return await self._instead(job, held, depth)
            candidate = min(entries, key=lambda one: one.score)
        else:
            decision = judged(self._phrase, [reading], found, scene, has_model=job.has_model)
            candidate = await self._follow(job, decision, scene)
        return " ".join([await self._make(job, one, depth + 1) for one in batches(candidate.moves)])


def _is_entry(candidate: Candidate, label: tuple[str, ...], before: set[int]) -> bool:
    """Whether it uses the control that opening has brought up for that line of the menu."""
    control = candidate.moves[0].control if candidate.moves else None
    return (
        control is not None
        and control.element.ref not in before
        and set(label) <= {*control.words, *words(control.element.name)}
    )


def _is_settled(decision: Decision) -> bool:
    if not isinstance(decision.verdict, Act):
        return False
    candidate = decision.verdict.candidate
    if candidate.reading.rest or candidate.certainty is not Certainty.SURE:
        return False
    controls = [move.control for move in candidate.moves if move.control]
    if not controls:  # it yields to a label, which may lie further down
        return candidate.score < 0.5 and not isinstance(
            candidate.reading.intent, intents.Search | intents.Form | intents.Inquire
        )
    target = getattr(candidate.reading.intent, "target", None)
    is_counted = target is None or target.position or target.every or target.compares
    is_exact = set(candidate.clues.values()) <= {Evidence.LABEL, Evidence.GRAMMAR, Evidence.LITERAL}
    is_own = all(one.element.in_view and not one.repeated for one in controls)
    return is_exact and is_own and not is_counted and candidate.cost < 0.15


def _summary(told: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, told)))[-3:]


def _is_personal(move: Move) -> bool:
    intent = move.intent
    fills = isinstance(intent, intents.Form) and intent.op == "fill"
    recalls = isinstance(intent, intents.Tabs) and intent.op in ("reopen", "before", "downloads")
    return fills or recalls or isinstance(intent, _PERSONAL)


async def _load_stored(job: Job, phrase: Phrase) -> None:
    """The saved details and secrets' names, if the words could refer to one."""
    if job.session.is_guest:
        return
    job.own_words = await asyncio.to_thread(OwnWords().usable)
    with suppress(CdpAgentError):  # a damaged file is reported when a name is next stored
        job.memory.names = await asyncio.to_thread(OwnNames().all)
    if vocabulary.STORED.intersection(phrase.words):
        job.details = await asyncio.to_thread(Profile().details)
        job.secrets = await job.task.secrets()
