"""Fills a form's fields from the saved details, and asks for the rest one at a time."""

import re

from cdpagent.core.actions import Type
from cdpagent.core.results import Question
from cdpagent.core.view import Element
from cdpagent.language.dictated import secret_in_reply
from cdpagent.language.replies import is_yes
from cdpagent.planners.direct import saved_secrets, values
from cdpagent.planners.direct.endings import Miss, Stopped
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.pattern import after, before, fits
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.matching import fieldsets
from cdpagent.planners.direct.matching.fieldsets import Entry
from cdpagent.planners.direct.matching.kinds import LISTS, is_tickable, takes_text
from cdpagent.planners.direct.matching.labels import SURE
from cdpagent.planners.direct.speaking import counted, series
from cdpagent.storage.profile import Profile, detail_name, known

_SKIP = (
    "[please] (skip|pass|next) [<this>|this field|the field|field] [please]"
    "|leave [<this>] (blank|empty|out)|leave it"
    "|[i] (don't|do not) (know|remember|have (one|it|that))|[i'm|i am] not sure|[i have] no idea"
    "|dunno|[i'd] rather not [say]|move on|next (one|question)"
)
_NO_ANSWER = (
    "[please] ((wait|hang on|hold on) [<moment>]|[just|give me] <moment>) [please]"
    "|(go|carry) on|keep going|continue|go back|what|sorry|pardon [me]|huh|help"
    "|let me (think|see|check)"
    "|repeat [that|it|the question]|say (that|it) again|what (was that|did you say|can i say)"
)
_COMMAND = (
    "(scroll|click|zoom|reload|refresh|undo|submit|untick|uncheck) [{_}]"
    "|(go to|search for|show numbers|hide numbers|new tab|close (the|this)|read (the|this)) [{_}]"
    "|(press|tap|open|select|tick) the {_}|press {_:keys}|page (up|down)|scratch that"
)
_CANCEL = "(cancel|stop|quit) [the form|filling [it] [in|out]]|never mind|nevermind"
_REMEMBER = "(remember|save) (it|that|this) [for (next time|later)]"
_SOMEONE_ELSE = re.compile(r"recipient|emergency|friend|referee|spouse|partner|child|guest", re.I)
_NO_CHOICE = re.compile(r"\W*$|\W*(please|choose|select|pick)\b", re.I)
_TRIES = 3


class Interview:
    def __init__(self, job: Job, details: dict[str, str]) -> None:
        self._job = job
        self._details = details
        self._last: Entry | None = None
        self._from_profile: list[str] = []
        self._answered: set[int] = set()
        self.filled = 0

    def summary(self) -> str:
        saved = f", {series(self._from_profile)} from your details" if self._from_profile else ""
        return f"I filled in {counted(self.filled, 'field')}{saved}."

    async def fill(self, entries: list[Entry]) -> None:
        empty = [entry for entry in entries if not _is_answered(entry)]
        for entry in [entry for entry in empty if not await self._from_details(entry)]:
            await self._ask(entry)

    async def fill_new(self, done: list[Entry]) -> None:
        """An answer can bring up more fields."""
        seen = {control.ref for entry in done for control in entry.controls}
        for now in fieldsets.forms((await self._job.whole_view()).root):
            if seen & {element.ref for element in now.elements}:
                new = [one for one in fieldsets.entries(now) if one.controls[0].ref not in seen]
                done += new
                await self.fill(new)

    async def mend(self, refused: list[Entry]) -> bool:
        """Asks again for what the page refused. False if nothing was changed."""
        before_mending = self.filled
        for entry in refused:
            await self._ask(entry, f"{entry.name}: {entry.error} ")
        changed, self.filled = self.filled > before_mending, before_mending
        return changed

    async def _from_details(self, entry: Entry) -> bool:
        field = entry.controls[0]
        about = " ".join((entry.name, *(block.name for block in field.ancestors())))
        if is_tickable(field) or _SOMEONE_ELSE.search(about):
            return False
        if "secret" in field.states:
            if placeholder := await saved_secrets.fitting(self._job, field):
                await saved_secrets.type_into(self._job, field, placeholder)
                self.filled += 1
                self._from_profile.append(entry.name)
            return placeholder is not None
        names = (entry.name, field.attributes.get("autocomplete", "").rpartition(" ")[2])
        saved = (known(self._details, detail_name(name)) for name in names if name)
        if not (value := next(filter(None, saved), None)):
            return False
        quoted = Phrase.quoting(value)
        if field.role in LISTS and field.options:
            best, score = values.best_options(field.options, quoted)
            if len(best) != 1 or score < SURE:
                return False
        try:
            await values.put(self._job, field, quoted, alone=False, heard=False)
        except Miss:
            return False
        self.filled += 1
        self._from_profile.append(entry.name)
        return True

    async def _ask(self, entry: Entry, preface: str = "") -> None:
        tries = 0
        while tries < _TRIES:
            text = await self._job.task.ask(_question(entry, preface))
            reply = Phrase.of(text)
            if not reply or fits(_SKIP, reply):
                if entry.controls[0].ref in self._answered:
                    await self._take_back(entry)
                return
            if fits(_CANCEL, reply):
                raise Stopped("I stopped filling in the form. Nothing was submitted.")
            if fits(_REMEMBER, reply):
                preface = await self._remember()
                continue
            if text not in _choices(entry) and (excuse := _why_no_answer(entry, reply)):
                preface = excuse
                continue
            reply = after("type", reply) or reply if _why_no_answer(entry, reply[1:]) else reply
            kept = before(f"[and] {_REMEMBER}", reply)
            tries += 1
            self._answered.add(entry.controls[0].ref)
            if not (preface := await self._answer(entry, kept.marked("") if kept else reply)):
                self.filled += 1
                self._last = entry
                if kept:
                    await self._remember()
                return

    async def _take_back(self, entry: Entry) -> None:
        """An answer that the page refused is not left in a field that is then skipped."""
        for refused in fieldsets.refused(self._job.view, [entry]):
            field = refused.controls[0]
            if takes_text(field) and field.value:
                await self._job.act(Type(ref=field.ref, text=""), f"Clearing {entry.name}")

    async def _answer(self, entry: Entry, reply: Phrase) -> str:
        """Returns what was wrong with the answer, if anything."""
        job, field = self._job, entry.controls[0]
        if "secret" in field.states:
            job.task.conceal(reply.text)
            if job.task.spoken and (secret := secret_in_reply(reply.text, spoken=True)):
                job.task.conceal(secret)
                reply = Phrase.of(secret)  # without its "my password is"
        elif "multiline" not in field.states:
            reply = before("please|<thanks>", reply) or reply
            reply = after("it's|it is|that's|(my|the) {_} is", reply) or reply
        if field.attributes.get("type") == "email" and "@" not in values.text_for(field, reply):
            return "That is not an email address. "
        try:
            if field.role == "radio":
                names = [control.name for control in entry.controls]
                best, score = values.best_options(names, reply)
                if len(best) != 1 or score < SURE:
                    return "That is not one of the choices. "
                await values.tick(job, entry.controls[names.index(best[0])])
            elif is_tickable(field):
                if is_yes(reply.text) or fits("(tick|check) it", reply):
                    await values.tick(job, field)
            else:
                await values.put(job, field, reply, alone=False)
        except Miss as miss:
            return f"{miss.say} "
        refused = fieldsets.refused(job.view, [entry])
        # Some pages take the mark off only when the form is next submitted.
        return f"{refused[0].error} " if refused and not entry.error else ""

    async def _remember(self) -> str:
        entry = self._last
        view = await self._job.whole_view()
        field = view.element(entry.controls[0].ref) if entry else None
        if entry is None or field is None or not field.value:
            return "I can't save that one. "
        await self._job.think(lambda: Profile().store(entry.name, field.value))
        return "Saved. "


def _why_no_answer(entry: Entry, reply: Phrase) -> str:
    if fits(_NO_ANSWER, reply):
        return "Answer, or say skip or cancel. "
    is_prose = "multiline" in entry.controls[0].states and len(reply) > 4
    if not is_prose and fits(_COMMAND, reply):
        return "To leave the form, say cancel. To put in those words, say “type” first. "
    return ""


def _is_answered(entry: Entry) -> bool:
    field = entry.controls[0]
    if is_tickable(field):
        return any("checked" in control.states for control in entry.controls)
    if field.role in LISTS and field.options:
        return bool(field.value) and field.value != field.options[0]
    return field.role != "slider" and (bool(field.value) or "filled" in field.states)


def _choices(entry: Entry) -> tuple[str, ...]:
    field: Element = entry.controls[0]
    if field.role == "radio":
        return tuple(control.name for control in entry.controls)
    return tuple(option for option in field.options if not _NO_CHOICE.match(option))


def _question(entry: Entry, preface: str) -> Question:
    field, name = entry.controls[0], entry.name.rstrip("?.")
    if is_tickable(field) and field.role != "radio":
        return Question(f"{preface}Tick “{name}”?", ("Yes", "No"))
    choices = _choices(entry)
    if 0 < len(choices) <= 6:
        return Question(f"{preface}{name}: {series(choices, 'or')}?", (*choices, "Skip"))
    return Question(f"{preface}What shall I put for {name}?", secret="secret" in field.states)
