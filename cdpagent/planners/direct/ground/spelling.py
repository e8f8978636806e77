"""Intents that spell, and those that mend a value which has gone in."""

from collections.abc import Iterator
from dataclasses import replace

from cdpagent.core.actions import Type
from cdpagent.core.phonetics import ALIKE
from cdpagent.language import intents
from cdpagent.language.en import spelling, spoken
from cdpagent.language.en.spoken.spelling import BACKSPACE
from cdpagent.language.phrase import Phrase
from cdpagent.language.spelling import WORD, cased_like, closest_run
from cdpagent.language.template import ends_of
from cdpagent.planners.direct.evidence import Binding, Evidence, Move
from cdpagent.planners.direct.ground import free_text
from cdpagent.planners.direct.ground.controls import bind, capped
from cdpagent.planners.direct.ground.scene import Entered, Scene
from cdpagent.planners.direct.ground.selection import is_text_field
from cdpagent.planners.direct.parts import Control

_NOT_CHARACTERS = 0.9  # a label comes first: "Spell check"
_LONGEST_CORRECTION = 60  # words
_LATER_ENTRY = 10  # of likeness: a correction is most often about the last value


def spell(intent: intents.Spell, scene: Scene) -> Iterator[Binding]:
    if intent.op == "stop":
        yield Binding((Move(intent),))
    elif intent.op == "back":
        yield from correct(intent, scene)
    elif intent.op == "start":
        yield from _in_a_field(intent, scene)
    else:
        # What is no spelling is refused by its performer, so that no model gets a password.
        typed = spoken.characters(intent.text.text)
        clues = dict.fromkeys(intent.text, Evidence.LITERAL)
        for found in _in_a_field(intent, scene, typed):
            cost = found.cost + _NOT_CHARACTERS * (typed is None)
            yield replace(found, clues={**found.clues, **clues}, cost=cost)


def _in_a_field(intent: intents.Spell, scene: Scene, typed: str | None = None) -> Iterator[Binding]:
    def move(control: Control) -> Move:
        text = (typed or "").lstrip(BACKSPACE)
        action = Type(ref=control.element.ref, text=text, insert=True)
        return Move(intent, control, action if text else None, text)

    if intent.target:
        yield from bind(scene, intent.target, "value", is_text_field, move)
        return
    fields = [
        one
        for one in filter(is_text_field, scene.index.controls)
        if not one.element.states & {"covered", "disabled", "readonly"}
    ]
    at_hand = [one for one in fields if one is scene.focused]
    at_hand = at_hand or [one for one in fields if one is scene.subject]
    if typed and at_hand and not typed.startswith(BACKSPACE):
        at_hand += _secret_due_after(at_hand[0], fields, typed)
    if not (at_hand or fields) or (not at_hand and intent.text and typed is None):
        yield Binding((Move(intent),), cost=0.5)
    else:
        yield from (Binding((move(one),)) for one in at_hand or fields)


def _secret_due_after(field: Control, fields: list[Control], typed: str) -> list[Control]:
    """If the "next field" went unheard, these characters are a password, and would be read out."""
    is_no_name = typed != typed.lower() and not typed.isalpha()
    if "secret" in field.element.states or not (field.element.value or is_no_name):
        return []
    following = fields[fields.index(field) + 1 :][:1]
    return [one for one in following if one.element.states & {"secret", "filled"} == {"secret"}]


def correct(intent: intents.Correct | intents.Spell, scene: Scene) -> Iterator[Binding]:
    """With no field named, it is about the text at the cursor, or else the last that went in."""
    if intent.target:
        yield from bind(scene, intent.target, "value", is_text_field, lambda one: Move(intent, one))
        said = Phrase(tuple(intent.target.tokens))
        for control in filter(is_text_field, scene.index.controls) if said else ():
            if closest_run(control.element.value or "", said.text).likeness == 100:
                move = Move(intent, control, None, said.text)
                yield Binding((move,), dict.fromkeys(said, Evidence.CONTEXT), 0.3)
        return
    entered = (field_of(one, scene) for one in reversed(scene.entered))
    fields = (one for one in (scene.focused, *entered) if one and is_text_field(one))
    filled = (one for one in fields if one.element.value or "filled" in one.element.states)
    field = next(filled, None)
    yield Binding((Move(intent, field),), cost=0 if field else 0.8)


def field_of(entered: Entered, scene: Scene) -> Control | None:
    """A page that was loaded again, as after a search, shows the text in a new field."""
    same = (one for one in scene.index.controls if one.element.value == (entered.text or "\0"))
    return scene.index.control(entered.ref) or next(filter(is_text_field, same), None)


def has_just_typed(scene: Scene) -> bool:
    typing = (intents.SetValue, intents.Spell, intents.Correct)
    is_subject = bool(scene.entered) and scene.entered[-1].ref == scene.subject_ref
    return is_subject and all(isinstance(one.intent, typing) for one in scene.earlier[:1])


def mend(intent: intents.FollowUp | intents.Mend, scene: Scene) -> Iterator[Binding]:
    """For "no, I said Sam": in the field whose value sounds like it, wherever the cursor is now.

    Words that sound like no value replace one that has just been typed at the cursor. They never
    go into a secret field. After one they may be the secret, so they go nowhere else unasked.
    """
    said = intent.text[max(ends_of(spelling.BEFORE_A_CORRECTION, intent.text)) :]
    if not said or len(said) > _LONGEST_CORRECTION or not scene.entered:
        return
    last, is_fresh = scene.entered[-1], has_just_typed(scene)
    ways = [
        (way[0] + _LATER_ENTRY * (one is last), order, *way)
        for order, one in enumerate(scene.entered)
        if (way := _in_place_of(one, said, scene))
    ]
    alike = [way for way in ways if way[2] >= ALIKE]
    if alike:
        found = replace(max(alike)[-1], cost=0.3 * (not is_fresh))
        may_be_secret = last.secret and not found.moves[0].value.isalpha()
        yield capped(found, Evidence.ASSUMED) if may_be_secret else found
    elif is_fresh and last.secret:
        refusal = Move(intents.Mend(text=said), field_of(last, scene))
        yield Binding((refusal,), dict.fromkeys(said, Evidence.LITERAL))
    elif is_fresh and last.at_cursor and ways and ways[-1][1] == len(scene.entered) - 1:
        found = ways[-1][-1]
        is_shorter = len(WORD.findall(found.moves[0].value)) < len(WORD.findall(last.text))
        yield capped(found, Evidence.ASSUMED) if is_shorter else found


def _in_place_of(entered: Entered, said: Phrase, scene: Scene) -> tuple[float, Binding] | None:
    """Fewer words than the value has replace only the part of it that they sound like."""
    control = None if entered.secret else field_of(entered, scene)
    at = (control.element.value or "").rfind(entered.text) if control and entered.text else -1
    value = free_text.value_for(control, said, "type", scene) if control and at >= 0 else None
    if control is None or value is None or value.objection or not value.text:
        return None
    old, new = entered.text, value.text
    run = closest_run(old, new)
    is_part = len(WORD.findall(new)) < len(WORD.findall(old)) and run.likeness >= ALIKE
    if is_part and old[run.start : run.end] != new:
        start, end = run.start, run.end
        new = cased_like(old[start:end], new)
    else:
        start, end = 0, len(old)
    intent = intents.Mend(text=said, start=at + start, end=at + end)
    move = Move(intent, control, Type(ref=control.element.ref, text=new), new)
    return run.likeness, Binding((move,), dict.fromkeys(said, value.evidence))
