"""Spelling into a field, and spell mode: while it is on, what is said is characters."""

from cdpagent.core.actions import Click, Press, Type
from cdpagent.core.transcript import SURE
from cdpagent.core.view import HIDDEN, Element, focused_in
from cdpagent.language import intents
from cdpagent.language.en import say, spelling, spoken
from cdpagent.language.en.spoken.spelling import BACKSPACE
from cdpagent.language.parse import parse
from cdpagent.language.phrase import Phrase
from cdpagent.language.template import fits
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.ground.scene import Entered
from cdpagent.planners.direct.job import Job, Stopped
from cdpagent.planners.direct.perform import checking, repair
from cdpagent.planners.direct.wording import called

_LONGEST_OBEYED = 60
_LONGEST_SPELLED = 2000
_LONGEST_TOLD = 80


def takes(job: Job, words: str) -> bool:
    """Whether spell mode is on, and these words are none of the few commands that it obeys."""
    if job.memory.spelling is None:
        return False
    readings = parse(Phrase.of(words)) if len(words) < _LONGEST_OBEYED else ()
    return not any(_is_obeyed(one.intent) for one in readings if not one.rest)


def _is_obeyed(intent: intents.Intent) -> bool:
    if isinstance(intent, intents.Spell):
        return intent.op != "type" and intent.target is None
    if isinstance(intent, intents.PressKey):
        return intent.keys in spelling.MOVES_ON
    return intent in (intents.Correct("offer"), intents.Assist("repeat"))


async def take_down(job: Job, words: str) -> str:
    job.task.account(HIDDEN if job.is_guarded else words, "")
    if job.task.dry_run:
        return spelling.WOULD_SPELL
    if fits(spelling.LEAVES_MODE, Phrase.of(words[:_LONGEST_OBEYED])):
        return _stop(job)
    index = (await job.scene()).index
    if index.control(job.memory.spelling) is None:
        job.memory.spelling = None  # these words were meant as characters, and are not obeyed
        raise Stopped(spelling.FIELD_GONE)
    focused = focused_in(job.view)
    if focused and roles.takes_text(focused):
        job.memory.spelling = focused.ref
    cue = spelling.CUE.match(words)
    said = words[cue.end() if cue else 0 :]
    if spoken.characters(said[:_LONGEST_SPELLED]) is None:
        raise Stopped(spelling.ONLY_CHARACTERS)
    return await _enter(job, Move(intents.Spell(), index.control(job.memory.spelling)), said)


async def spell(job: Job, move: Move) -> str:
    intent = move.intent
    assert isinstance(intent, intents.Spell)
    if intent.op == "stop":
        return _stop(job)
    if intent.op == "back":
        return _back(job, move)
    if intent.op == "type":
        return await _enter(job, move, intent.text.text)
    if move.control is None:
        raise Stopped(spelling.NO_FIELD)
    field = move.control.element
    if "focused" not in field.states:
        await job.act(Click(ref=field.ref), say.DOING["click"][0].format(name=called(field)))
    job.memory.spelling, job.memory.dictating = field.ref, None
    return spelling.MODE_ON.format(name=called(field))


def _stop(job: Job) -> str:
    was_on, job.memory.spelling = job.memory.spelling, None
    return spelling.MODE_OFF if was_on else spelling.MODE_NOT_ON


def _back(job: Job, move: Move) -> str:
    field = move.control.element if move.control else None
    if field and "secret" in field.states:
        count = _count_in(job, field)
        held = "" if count is None else spelling.HOLDS.format(count=_characters(count))
        return f"{spelling.SECRET_NOT_SPELLED.format(name=called(field))} {held}".strip()
    control, start, end = repair.part_meant(job, move)
    text = (control.element.value or "")[start:end]
    if len(text) > _LONGEST_TOLD:
        raise Stopped(spelling.TOO_LONG_TO_SPELL)
    letters = checking.letters_of(job, text)
    return spelling.SPELLED.format(name=called(control.element), letters=letters)


async def _enter(job: Job, move: Move, said: str) -> str:
    typed = spoken.characters(said) if len(said) <= _LONGEST_SPELLED else None
    if typed is None or move.control is None:
        raise Stopped(spelling.NO_FIELD if typed else spelling.NOT_CHARACTERS)
    field, text = move.control.element, typed.lstrip(BACKSPACE)
    name, deleted, is_secret = called(field), len(typed) - len(text), "secret" in field.states
    if text and not is_secret:
        text = await checking.checked(job, move.control, text, Phrase.of(said), whole=False)
    count = _count_in(job, field)
    told = []
    if deleted:
        if not (field.value or "filled" in field.states):
            raise Stopped(spelling.IS_EMPTY.format(name=name))
        if "focused" not in field.states:
            await job.attempt(Type(ref=field.ref, text="", append=True), spelling.DELETING)
        await job.act(Press(keys="Backspace", ref=field.ref, times=deleted), spelling.DELETING)
        told.append(spelling.DELETED.format(what=_characters(deleted)))
    if text:
        doing = say.DOING["type"][0].format(name=name)
        await job.act(Type(ref=field.ref, text=text, insert=True), doing)
        what = _characters(len(text)) if is_secret else checking.letters_of(job, text)
        told.append(spelling.TYPED.format(what=what, name=name))
    if not is_secret:
        now = job.view.element(field.ref)
        whole = now.value or "" if now and "multiline" not in now.states else text
        job.memory.note(Entered(field.ref, whole, at_cursor=True))
        job.memory.written = [(field.ref, text)] if text else []
        is_more = whole != text and 0 < len(whole) <= _LONGEST_TOLD
        return " ".join([*told, spelling.NOW.format(text=whole) * is_more]).strip()
    total = None if count is None else max(0, count - deleted) + len(text)
    job.memory.note(Entered(field.ref, "", secret=True, count=total))
    job.memory.written = []
    if total != len(text):
        told.append(spelling.ADDED_ON if total is None else spelling.IN_ALL.format(count=total))
    return " ".join([*told, spelling.UNSURE_OF_SECRET * (job.confidence_in(said) < SURE)]).strip()


def _count_in(job: Job, field: Element) -> int | None:
    """Of a secret field, whose value never leaves the page. None if someone else filled it."""
    entered = job.memory.entered_in(field.ref)
    return (entered.count if entered else None) if "filled" in field.states else 0


def _characters(count: int) -> str:
    return say.counted(count, spelling.CHARACTER)
