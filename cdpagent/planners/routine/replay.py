"""Does a routine's steps: finds each target afresh, waits for it, and checks what follows."""

import asyncio
import datetime as dt
import time
from collections.abc import AsyncIterator, Mapping

from cdpagent.core import actions
from cdpagent.core.errors import UsageError
from cdpagent.core.principal import Principal
from cdpagent.core.results import Question, Step, TaskEnded
from cdpagent.core.routine import Routine, RoutineStep, Target
from cdpagent.core.sites import host_of
from cdpagent.core.transcript import SURE
from cdpagent.core.view import HIDDEN, Text, View
from cdpagent.language import intents
from cdpagent.language.dictated import secret_in_reply
from cdpagent.language.en import routines as words
from cdpagent.language.en import say
from cdpagent.language.parse import bare
from cdpagent.language.phrase import Phrase
from cdpagent.language.replies import is_cancellation, is_yes
from cdpagent.planners.direct.asking import place_in
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.job import Job, Stopped
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.perform import fields
from cdpagent.planners.routine import following, outcomes, values
from cdpagent.planners.routine.cookies import cookie_answer, is_all_dialog
from cdpagent.planners.routine.labels import Likeness, likeness
from cdpagent.planners.routine.notices import is_left_over
from cdpagent.planners.routine.starting import fits_page
from cdpagent.planners.routine.targets import Match, Survey
from cdpagent.planners.routine.wording import offered, secret_name, told
from cdpagent.safety.classify import Risk, classify

_POLL_S = 0.15
_STILL_S = 2.0  # a doubt is put to the user once the page has not changed for so long
_TRIES = 3
_LEAVING = ("navigate", "open_tab", "switch_tab")
_OPTIONAL = ("hover", "scroll", "scroll_to")


class Replay:
    """`run` raises Stopped, and whatever ends a task. `done` then counts the finished steps."""

    def __init__(self, job: Job, routine: Routine) -> None:
        self.done = 0
        self.in_doubt = False
        """Something may have been sent, so starting again could repeat it."""
        self.repairs: dict[int, RoutineStep] = {}
        self._job, self._task, self._routine = job, job.task, routine
        self._steps = list(routine.step)
        self._changed: dict[str, str] = {}  # each parameter's recorded value, and its new one
        self._copied: dict[str, str] = {}
        self._secrets: dict[str, str] = {}
        self._picked = ""  # the suggestion that the last step's typing has chosen already
        self._seen: tuple[View, Survey] | None = None

    async def prepare(self, given: Mapping[str, str], *, said: bool) -> list[str]:
        """Every question on a value comes before the first step. Gives the parameters' values."""
        today, answers = dt.date.today(), {}
        for name in self._routine.parameters:
            value = given[name] if name in given else await self._ask_value(name)
            answers[name] = await self._heard_right(name, value)
        for at, step in enumerate(self._steps):
            if (name := secret_name(step)) in given:
                self._secrets[name] = given[name]
            elif step.ask:
                is_said = said or step.ask not in given
                self._steps[at] = values.filled(step, answers[step.ask], today, said=is_said)
                self._changed |= following.renamed(step.ask, step.value, self._steps[at].value)
            elif step.day:
                self._steps[at] = values.filled(step, step.day, today)
            elif step.do == "set_value" and values.is_dated(
                step
            ):  # as someone wrote it in the file
                self._steps[at] = values.filled(step, step.value, today)
        return [one.value for one in self._steps if one.ask]

    async def _agrees(self, text: str) -> bool:
        question = Question(text, say.YES_NO, confirmation=True, guess=True)
        return is_yes(await self._task.ask(question))

    async def _heard_right(self, name: str, value: str) -> str:
        """A value that the recogniser doubted is read back."""
        while self._job.is_spoken and self._job.confidence_in(value) < SURE:
            if await self._agrees(words.HEARD.format(value=value, name=name)):
                break
            value = await self._ask_value(name)
        return value

    async def _ask_value(self, name: str) -> str:
        reply = await self._task.ask(Question(words.WHAT_VALUE.format(name=name)))
        if is_cancellation(reply):
            raise TaskEnded("cancelled", say.CALLED_OFF)
        said = Phrase.of(reply)
        return said.text if self._task.spoken or said.quoted else reply.strip()

    async def run(self) -> None:
        if await self._shows_last_run() and await self._starts_here():
            await self._act(actions.Reload(), words.REFRESHING)
        if not await self._starts_here():
            if not self._routine.start.url:
                raise Stopped(words.NO_START)
            await self._act(actions.Navigate(url=self._routine.start.url), words.OPENING)
        for step in self._steps:
            try:
                await self._take(step)
            except UsageError as error:
                raise Stopped(str(error)) from None
            self.done += 1
        self.in_doubt = False

    async def _shows_last_run(self) -> bool:
        if not outcomes.is_same_site(self._routine.start.url, self._task.view.url):
            return False
        return await asyncio.to_thread(is_left_over, self._steps, (await self._survey()).view)

    async def _starts_here(self) -> bool:
        start, view = self._routine.start, self._task.view
        if self._steps[0].do in _LEAVING or not start.url.startswith("http"):
            return True
        if view.unreadable or not outcomes.is_same_site(start.url, view.url):
            return False
        survey = await self._survey()
        return await asyncio.to_thread(fits_page, start, self._steps, survey, self._changed)

    async def _take(self, step: RoutineStep) -> None:
        is_option = step.do == "click" and step.target is not None and step.target.role == "option"
        picked, self._picked = self._picked, ""
        if is_option and step.target and following.names(step.target, picked, self._changed):
            return
        if step.do == "copy":
            await self._copy(step)
        elif step.tab:
            await self._use_tab(step)
        elif step.do in _OPTIONAL:  # the next step says if it was needed
            found = step.target and (await self._find(await self._survey(), step.target)).sure
            if found or not step.target:
                await self._task.act(step.action(found.element.ref if found else 0), _doing(step))
        else:
            await self._perform(step)

    async def _perform(self, step: RoutineStep) -> None:
        doing = _doing(step)
        if step.paste:
            step = values.filled(step, self._copied[step.paste], dt.date.today())
        is_blind = step.do == "point_at" and step.target is None
        if is_blind and not await self._agrees(words.BLIND.format(number=self.done + 1)):
            raise Stopped(words.NOT_CHOSEN)
        for attempt in range(1, _TRIES + 1):
            control = await self._locate(step, "target") if step.target else None
            onto = await self._locate(step, "onto") if step.onto else None
            if control and outcomes.is_already_so(step, control):
                return
            if control and step.do == "enter":
                move = Move(intents.SetValue(), control, None, step.value)
                await fields.put(self._job, move)
                return
            step = await self._with_secret(step)
            action = step.action(*(one.element.ref if one else 0 for one in (control, onto)))
            before, doubted = self._task.view, self.in_doubt
            result = await self._send(action, doing, control)
            # Nothing was pressed: the page was drawn afresh, or something had just come over it.
            if result.problem not in ("gone", "covered", "hidden", "unstable") or attempt == _TRIES:
                break
            self.in_doubt = doubted
            if result.problem == "covered":
                await self._answer_cookies(await self._survey())
        await self._check(step, result, before, doubted)
        self._picked = step.value * result.changes.picked

    async def _send(self, action: actions.Action, doing: str, control: Control | None) -> Step:
        view, count = self._task.view, len(self._task.steps)
        presses = action.kind in ("click", "press", "point_at", "drag", "upload") or getattr(
            action, "submit", False
        )
        is_plain_link = control is not None and control.element.attributes.get("effect") == "get"
        doubted = self.in_doubt
        if presses and not is_plain_link and not doubted:
            risk = await asyncio.to_thread(classify, action, view, Principal.ROUTINE)
            self.in_doubt = risk.risk is not Risk.HARMLESS
        try:
            return await self._task.act(action, doing)
        except TaskEnded:
            if len(self._task.steps) == count:  # the gate held it back
                self.in_doubt = doubted
            raise

    async def _check(self, step: RoutineStep, result: Step, before: View, doubted: bool) -> None:
        then = step.then
        is_awaited = then.page or then.shows or then.closes or then.quiet
        is_slow = result.problem == "no_effect" and (is_awaited or await self._changes(before))
        if not (result.ok or is_slow):
            raise Stopped(result.detail)
        own = [one.value for one in (*self._routine.step, *self._steps)]
        own, why = [*own, *self._copied.values()], ""
        if complaint := await asyncio.to_thread(outcomes.refusal, result, before):
            self.in_doubt = doubted
            raise Stopped(complaint)
        if not await asyncio.to_thread(outcomes.shortfall, then, result, before, result.view, own):
            return
        async for survey, _ in self._looks():
            why = await asyncio.to_thread(
                outcomes.shortfall, then, result, before, survey.view, own
            )
            if not why:
                return
        texts = (one.text for one in result.changes.appeared if isinstance(one, Text))
        news = say.brief(self._task.redact(" ".join(texts)), 160)
        raise Stopped(
            f"{why} {say.sentence(words.PAGE_SAYS.format(text=news)) * bool(news)}".strip()
        )

    async def _changes(self, before: View) -> bool:
        """Whether the page does, before the deadline."""
        shown = outcomes.content(before)
        async for _ in self._looks():
            if outcomes.content(self._task.view) - shown:
                return True
        return False

    async def _with_secret(self, step: RoutineStep) -> RoutineStep:
        """A stored one is typed by its placeholder. Any other is asked for on its own page."""
        if not (name := secret_name(step)):
            return step
        if name not in self._secrets:
            for stored in await self._task.secrets():
                if likeness(name, secret_name(step.with_value(stored))) >= Likeness.REWORDED:
                    return step.with_value(stored)
            site = (step.target and step.target.frame) or host_of(self._task.view.url)
            question = Question(words.WHAT_SECRET.format(name=name, site=site), secret=True)
            reply = await self._task.ask(question)
            secret = secret_in_reply(reply, spoken=self._task.spoken)
            if not secret or is_cancellation(reply):
                raise TaskEnded("cancelled", say.CALLED_OFF)
            return step.with_value(secret)  # for this field only: the next may be another site's
        return step.with_value(self._secrets[name])

    async def _copy(self, step: RoutineStep) -> None:
        value = (await self._locate(step, "target")).element.value if step.target else None
        if step.source:
            async for survey, _ in self._looks():
                if value := await asyncio.to_thread(values.read, survey.view, step.source):
                    break
        if not value:
            raise Stopped(words.NO_VALUE)
        if self._task.redact(value) != value or HIDDEN in value:  # a model could not read it either
            raise Stopped(words.SECRET_VALUE)
        self._copied[step.name] = value

    async def _use_tab(self, step: RoutineStep) -> None:
        assert step.tab
        place, tabs = step.tab, (await self._task.observe()).tabs
        fitting = [one for one in tabs if outcomes.is_at(place, one.url, one.title)]
        fitting = [one for one in fitting if one.url == place.url] or fitting
        if step.do == "switch_tab" and any(one.current for one in fitting):
            return
        if len({one.url for one in fitting}) > 1:
            raise Stopped(words.SEVERAL_TABS)
        if fitting:
            await self._act(step.action(other=fitting[0].id), _doing(step))
        elif step.do == "switch_tab":
            if not place.url:
                raise Stopped(words.NO_TAB)
            await self._act(actions.OpenTab(url=place.url), _doing(step))

    async def _locate(self, step: RoutineStep, part: str) -> Control:
        target, match = getattr(step, part), Match()
        answered = scrolled = opened = False
        async for survey, still in self._looks():
            match = await self._find(survey, target)
            states = match.sure.element.states if match.sure else frozenset()
            if match.sure and not states & {"disabled", "covered"}:
                return match.sure
            is_hidden = "covered" in states or (not match.sure and is_all_dialog(survey))
            if is_hidden and not answered and await self._answer_cookies(survey):
                answered = True
            elif not (match.sure or opened) and still >= _POLL_S:
                opened = True
                await self._open_towards(target)
            elif not match.sure and survey.view.partial and not scrolled:
                scrolled = True
                if text := next(iter(target.row), target.label):
                    await self._task.act(
                        actions.ScrollTo(text=text), words.SEEKING.format(name=text)
                    )
            elif match.doubtful and still >= _STILL_S:
                break
        if match.sure:
            return match.sure  # the executor says what covers it, or that it is disabled
        if not match.doubtful:
            raise Stopped(self._task.view.unreadable or words.GONE)
        return await self._ask_which(step, part, match, survey)

    async def _open_towards(self, target: Target) -> None:
        view = await self._task.observe(whole=True)  # no other says what is folded away
        wanted = following.following(target, self._changed)
        if opener := await asyncio.to_thread(lambda: Survey(view).opener(wanted)):
            click = actions.Click(ref=opener.element.ref)
            await self._task.act(click, words.SEEKING.format(name=wanted.label))

    async def _ask_which(
        self, step: RoutineStep, part: str, match: Match, survey: Survey
    ) -> Control:
        found = await asyncio.to_thread(lambda: list(map(survey.describe, match.doubtful)))
        options = [offered(one, getattr(step, part)) for one in found]
        parts = {"number": self.done + 1, "step": told(self._routine.step[self.done])}
        if len(options) == 1:
            text = words.DID_YOU_MEAN.format(found=options[0], **parts)
            question = Question(text, say.YES_NO, confirmation=True, guess=True)
        else:
            listed = "; ".join(f"{number}, {one}" for number, one in enumerate(options, 1))
            question = Question(
                words.WHICH.format(options=listed, **parts), tuple(options), guess=True
            )
        await self._task.label({it.element.ref: str(n) for n, it in enumerate(match.doubtful, 1)})
        try:
            reply = await self._task.ask(question)
        finally:
            await self._task.label({})
        at = (
            place_in(bare(Phrase.of(reply)), reply, options)
            if options[1:] and reply.strip()
            else None
        )
        if (at := 0 if len(options) == 1 and is_yes(reply) else at) is None:
            raise Stopped(words.NOT_CHOSEN)
        recorded = self.repairs.get(self.done, self._routine.step[self.done])
        if not following.varies(getattr(step, part), self._changed):
            self.repairs[self.done] = recorded.model_copy(update={part: found[at]})
        return match.doubtful[at]

    async def _answer_cookies(self, survey: Survey) -> bool:
        button, needs_yes = await asyncio.to_thread(cookie_answer, survey)
        if button is None:
            return False
        if needs_yes and not await self._task.confirm(words.TAKE_COOKIES.format(name=button.name)):
            raise Stopped(words.COOKIES_LEFT)
        await self._task.act(actions.Click(ref=button.ref), words.COOKIES.format(name=button.name))
        return True

    async def _find(self, survey: Survey, target: Target) -> Match:
        return await asyncio.to_thread(following.find, survey, target, self._changed)

    async def _survey(self) -> Survey:
        """Of the whole page, as the last look or step left it."""
        near = self._task.view
        if self._seen is None or self._seen[0] is not near:
            is_part = (near.above or near.below) and not near.unreadable
            view = await self._task.observe(whole=True) if is_part else near
            self._seen = near, await asyncio.to_thread(Survey, view)
        return self._seen[1]

    async def _looks(self) -> AsyncIterator[tuple[Survey, float]]:
        """The page again and again until the deadline, with how long it has stood still."""
        since, text = time.monotonic(), ""
        deadline = since + self._routine.wait
        while True:
            survey = await self._survey()
            if survey.view.text != text:
                since, text = time.monotonic(), survey.view.text
            yield survey, time.monotonic() - since
            if self._seen and self._task.view is self._seen[0]:  # no step was taken meanwhile
                if time.monotonic() > deadline or survey.view.dialog:
                    return
                await asyncio.sleep(_POLL_S)
                await self._task.observe()

    async def _act(self, action: actions.Action, doing: str) -> None:
        if not (step := await self._task.act(action, doing)).ok:
            raise Stopped(step.detail)


def _doing(step: RoutineStep) -> str:
    text = told(step)
    return text[:1].upper() + text[1:]
