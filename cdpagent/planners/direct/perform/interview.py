"""Fills a form's fields from the saved details, and asks for the rest one at a time."""

import asyncio
from dataclasses import replace

from cdpagent.core.actions import Click, Type
from cdpagent.core.errors import UsageError
from cdpagent.core.principal import Principal
from cdpagent.core.results import Question
from cdpagent.language import intents
from cdpagent.language.dictated import secret_in_reply
from cdpagent.language.en import say, spoken, values
from cdpagent.language.en.normalize import words
from cdpagent.language.phrase import Phrase
from cdpagent.language.replies import is_cancellation, is_yes
from cdpagent.language.targets import targets
from cdpagent.language.template import fits, slots_in
from cdpagent.planners.direct import forms, roles, wording
from cdpagent.planners.direct.evidence import Binding, Certainty, Move, certainty_of, score_of
from cdpagent.planners.direct.forms import Entry, Form
from cdpagent.planners.direct.ground import free_text
from cdpagent.planners.direct.ground.controls import bind, picking
from cdpagent.planners.direct.ground.values import fill
from cdpagent.planners.direct.job import GaveUp, Job, Stopped
from cdpagent.planners.direct.perform import fields
from cdpagent.safety.classify import Stake, classify
from cdpagent.storage.profile import Profile, detail_name, known

_TRIES = 3
_CHOICES_TOLD = 6


async def form(job: Job, move: Move) -> str:
    if move.action:
        is_sent_next = move.intent == intents.Form("finish") and fits(values.PRESSES, job.rest)
        return "" if is_sent_next else await job.make(move)
    assert move.control is not None
    job.details, job.secrets = await asyncio.to_thread(Profile().details), await job.task.secrets()
    interview, asked = _Interview(job), Form()
    # An answer can bring up more fields.
    while new := [
        one
        for one in forms.holding((await job.scene()).index, move.control)
        if one.field.ref not in {old.field.ref for old in asked}
    ]:
        asked += new
        await interview.fill(new)
    await interview.mend(forms.refused((await job.scene()).index, asked))
    return interview.summary() if job.rest else await _submit(job, interview, asked)


async def _submit(job: Job, interview: "_Interview", asked: Form) -> str:
    """Filling was asked for and sending was not, so it asks, unless the gate is sure to."""
    for attempt in range(_TRIES):
        index = (await job.scene()).index
        buttons = forms.submit_buttons(index, index.control(asked[-1].field.ref))
        if len(buttons) != 1:
            return f"{interview.summary()} {say.NO_SUBMIT}"
        question = say.SUBMIT_NOW.format(
            summary=interview.summary(), name=wording.label_of(buttons[0])
        )
        click = Click(ref=buttons[0].element.ref)
        stake = (await asyncio.to_thread(classify, click, index.view, Principal.PERSON)).stake
        is_asked_about = attempt or stake in (Stake.MONEY, Stake.DELETION)
        if not is_asked_about and not await job.task.confirm(question):
            return say.NOT_SUBMITTED
        move = Move(intents.Form(), buttons[0], click)
        step = await job.attempt(click, wording.doing(move))
        if not (refused := forms.refused((await job.scene()).index, asked)):
            if not step.ok:
                raise GaveUp(step.detail)
            return job.told(move, step)
        if not await interview.mend(refused):
            break
    raise Stopped(complaint(refused))


def complaint(refused: Form) -> str:
    return say.FORM_REFUSED.format(
        faults=" ".join(f"{one.name}: {one.error}" for one in refused[:3])
    )


class _Interview:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._last: Entry | None = None
        self._from_profile: list[str] = []
        self._tried: set[int] = set()
        self._filled: set[int] = set()

    def summary(self) -> str:
        if not self._filled:
            return say.NOTHING_FILLED
        saved = say.FROM_DETAILS.format(names=say.series(self._from_profile)) * bool(
            self._from_profile
        )
        return say.FILLED.format(
            count=say.counted(len(self._filled), say.NOUNS["field"]), saved=saved
        )

    async def fill(self, entries: Form) -> None:
        empty = [entry for entry in entries if not entry.is_answered]
        for entry in [entry for entry in empty if not await self._from_details(entry)]:
            await self._ask(entry)

    async def mend(self, refused: Form) -> bool:
        """Asks again for what the page refused. False if nothing was changed."""
        return any([await self._ask(entry, f"{entry.name}: {entry.error}") for entry in refused])

    async def _from_details(self, entry: Entry) -> bool:
        job, control = self._job, entry.controls[0]
        about = words(" ".join((entry.name, *(block.name for block in control.place.regions))))
        if roles.is_tickable(entry.field) or values.SOMEONE_ELSE.intersection(about):
            return False
        names = (entry.name, entry.field.attributes.get("autocomplete", "").rpartition(" ")[2])
        saved = [known(dict(job.details), detail_name(name)) for name in names if name]
        if "secret" in entry.field.states:
            saved = [one for one in job.secrets if free_text.takes_secret(control, one)]
            saved = saved if len(saved) == 1 else []
        value = next(filter(None, saved), None)
        if (
            value
            and entry.field.role == "date"
            and spoken.date(value) != spoken.date(value, day_first=True)
        ):
            return False  # 05/04/1990 is two days in two countries
        if value is None or await self._put(entry, Phrase.quoting(value), heard=False):
            return False
        self._from_profile.append(entry.name)
        return True

    async def _ask(self, entry: Entry, preface: str = "") -> bool:
        """Whether it got an answer that the field took."""
        tries = 0
        while tries < _TRIES:
            text = await self._job.task.ask(_question(entry, preface))
            reply = Phrase.of(text)
            is_choice = text in _choices(entry)
            if not is_choice and (not reply or fits(values.SKIP, reply)):
                await self._take_back(entry)
                break
            if not is_choice and is_cancellation(text):
                raise Stopped(say.FORM_STOPPED)
            if fits(values.REMEMBER, reply):
                preface = await self._remember()
            elif is_choice or not (preface := _why_no_answer(entry, reply)):
                kept = slots_in(values.AND_REMEMBER, reply)
                tries += 1
                if not (preface := await self._answer(entry, kept["text"] if kept else reply)):
                    self._last = entry
                    await self._remember() if kept else None
                    return True
        return False

    async def _take_back(self, entry: Entry) -> None:
        """An answer that the page refused is not left in a field that is then skipped."""
        job = self._job
        for refused in forms.refused((await job.scene()).index, [entry]):
            if (
                entry.field.ref in self._tried
                and roles.takes_text(refused.field)
                and refused.field.value
            ):
                await job.act(
                    Type(ref=entry.field.ref, text=""),
                    say.DOING["clear"][0].format(name=entry.name),
                )

    async def _answer(self, entry: Entry, reply: Phrase) -> str:
        """Returns what was wrong with the answer, if anything."""
        job = self._job
        literal = slots_in(values.LITERALLY, reply)
        if "secret" in entry.field.states:
            job.task.conceal(reply.text)
            if job.task.spoken and (secret := secret_in_reply(reply.text, spoken=True)):
                reply = Phrase.of(secret)  # without its "my password is"
            reply = Phrase.quoting(free_text.text_for(entry.controls[0], reply))
        elif literal and _why_no_answer(entry, literal["text"]):
            reply = literal["text"]
        elif "multiline" not in entry.field.states:
            for around in (values.POLITE_ANSWER, values.ANSWER):
                reply = (slots_in(around, reply) or {"text": reply})["text"]
        self._tried.add(entry.field.ref)
        if problem := await self._put(entry, reply, heard=True):
            return problem
        refused = forms.refused((await job.scene(whole=False)).index, [entry])
        # Some pages take the mark off only when the form is next submitted.
        return refused[0].error if refused and not entry.error else ""

    async def _put(self, entry: Entry, said: Phrase, *, heard: bool) -> str:
        job, intent = self._job, intents.SetValue("type", said)
        scene = replace(await job.scene(), subject_ref=None, found=False, numbers=None)
        control = scene.index.control(entry.field.ref) or entry.controls[0]
        refs = {one.element.ref for one in entry.controls}
        ways: list[Binding]
        if entry.field.role == "radio":
            ways = [
                way
                for target in targets(said)
                for way in bind(
                    scene,
                    target,
                    "pick",
                    lambda one: one.element.ref in refs,
                    lambda one: picking(intent, one),
                )
            ]
        elif roles.is_tickable(entry.field):
            ways = [Binding((picking(intent, control),) if is_yes(said.text) else ())]
        else:
            ways = list(fill(intent, control, scene))
        best = min(ways, key=lambda one: score_of(one.clues, one.cost), default=None)
        is_choice = bool(_choices(entry))
        if (
            best is None
            or best.objection
            or (is_choice and certainty_of(best.clues) > Certainty.LOOSE)
        ):
            return (best and best.objection) or say.NOT_A_CHOICE
        for move in best.moves:
            await fields.put(job, move, alone=False, heard=heard)
            self._filled.add(entry.field.ref)
        return ""

    async def _remember(self) -> str:
        entry = self._last
        field = (await self._job.scene()).index.view.element(entry.field.ref) if entry else None
        if entry is None or field is None or not field.value:
            return say.CANNOT_SAVE
        try:
            await asyncio.to_thread(Profile().store, entry.name, field.value)
        except UsageError:
            return say.CANNOT_SAVE
        return say.SAVED


def _why_no_answer(entry: Entry, reply: Phrase) -> str:
    if fits(values.STALLING, reply):
        return say.ANSWER_OR_SKIP
    is_prose = "multiline" in entry.field.states and len(reply) > 4
    return say.SAY_TYPE_FIRST * (not is_prose and fits(values.COMMAND, reply))


def _choices(entry: Entry) -> tuple[str, ...]:
    if entry.field.role == "radio":
        return tuple(control.label for control in entry.controls)
    said = ((option, words(option)[:1]) for option in entry.field.options)
    return tuple(option for option, first in said if first and values.NO_CHOICE.isdisjoint(first))


def _question(entry: Entry, preface: str) -> Question:
    field, name, lead = entry.field, entry.name.rstrip("?."), f"{preface} " * bool(preface)
    if roles.is_tickable(field) and field.role != "radio":
        return Question(lead + say.ASK_TICK.format(name=name), say.YES_NO)
    if 0 < len(choices := _choices(entry)) <= _CHOICES_TOLD:
        return Question(f"{lead}{name}: {say.series(choices, either=True)}?", (*choices, say.SKIP))
    return Question(lead + say.ASK_VALUE.format(name=name), secret="secret" in field.states)
