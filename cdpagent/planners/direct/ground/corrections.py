"""Whether the words after "actually" or "no" are a new value, or only the next thing said."""

from collections.abc import Iterable, Iterator

from cdpagent.core.phonetics import ALIKE
from cdpagent.language import intents
from cdpagent.language.en import macros, values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.intents import Reading
from cdpagent.language.phrase import Phrase
from cdpagent.language.spelling import closest_run
from cdpagent.language.template import ends_of, fits
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Binding, Evidence, Move
from cdpagent.planners.direct.ground import purposes
from cdpagent.planners.direct.ground.controls import capped
from cdpagent.planners.direct.ground.scene import Scene

_MORE_WORDS = 3  # than the old value had


def vetted(reading: Reading, found: Iterable[Binding], scene: Scene) -> Iterator[Binding]:
    """Drops those that would type a remark or a command, and asks about any that may."""
    intent, verb = reading.intent, reading.verb
    is_announced = any(ends_of(macros.MEANT, verb, at) for at in range(len(verb)))
    if not isinstance(intent, intents.FollowUp) or is_announced:
        yield from found
        return
    said = intent.text[max(ends_of(macros.REPAIR_LEAD_IN, intent.text), default=0) :]
    for one in found:
        move = next(filter(_enters_text, one.moves), None)
        evidence = _as_a_value(said, move, scene) if move and said else Evidence.LITERAL
        if evidence is not None:
            yield one if evidence is Evidence.LITERAL else capped(one, evidence)


def _enters_text(move: Move) -> bool:
    if not isinstance(move.intent, intents.SetValue | intents.Mend | intents.Search):
        return False
    return bool(
        move.value or (move.control and move.control.option and not move.control.element.options)
    )


def _as_a_value(said: Phrase, move: Move, scene: Scene) -> Evidence | None:
    field = move.control
    old = (field.element.value or "")[-500:] if field else scene.query
    if said.quoted or (len(said) > 1 and closest_run(old, said.text).likeness >= ALIKE):
        return Evidence.LITERAL
    if _is_a_command(said, scene) or (field and not purposes.is_of_its_sort(field, said)):
        return None
    is_prose = field is None or purposes.is_for_prose(field)
    plain = {one.word for one in said if one.text.islower()}
    is_sentence = bool(said[1:]) and (
        said.words[0] in vocabulary.SUBJECTS or not vocabulary.HEDGES.isdisjoint(plain)
    )
    if is_sentence:
        return Evidence.ASSUMED if is_prose else None
    may_be_talk = said.words[0] in plain & vocabulary.IMPERATIVES and said[1:]
    is_wordy = len(plain) > len(old.split()) + _MORE_WORDS and not (
        field and purposes.purpose(field)
    )
    is_remark = not is_prose and bool(plain & values.REMARKS - vocabulary.GRAMMAR)
    return Evidence.ASSUMED if may_be_talk or is_wordy or is_remark else Evidence.LITERAL


def _is_a_command(said: Phrase, scene: Scene) -> bool:
    """By its form, or because it names a button or goes on to another field."""
    if fits(f"{values.TALK}|{values.STALLING}|{values.COMMAND}|{values.SKIP}", said):
        return True
    is_title = said.words[-1] not in vocabulary.GRAMMAR and said.tokens[-1].text.istitle()
    if said.words[0] in vocabulary.IMPERATIVES and fits(values.HAS_AN_OBJECT, said):
        return not (is_title and said.tokens[0].text.istitle())
    own = words(said.text)
    return any(
        (one.is_verb and one.words[: len(own)] == own)
        or (roles.is_field(one.element) and own[: len(one.words)] == one.words != own)
        for one in scene.index.controls
        if one.is_itself and one.words
    )
