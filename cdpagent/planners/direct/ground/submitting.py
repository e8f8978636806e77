"""Intents that fill or submit a form, whose own button may have other words for that."""

from collections.abc import Iterator
from dataclasses import replace

from cdpagent.core import actions
from cdpagent.language import intents
from cdpagent.language.en import say
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct import forms, roles
from cdpagent.planners.direct.evidence import Binding, Evidence, Move
from cdpagent.planners.direct.ground import purposes, values
from cdpagent.planners.direct.ground.browser import plain
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.ground.selection import is_text_field
from cdpagent.planners.direct.ground.variants import rewordings
from cdpagent.planners.direct.parts import Control

_SAVING = Phrase.of(say.SAVE, said=False).tokens[0]


def form(intent: intents.Form, scene: Scene) -> Iterator[Binding]:
    name = dict.fromkeys(intent.name, Evidence.CONTEXT)
    if intent.op == "fill":
        for one in forms.meant(scene.index, intent.name.text):
            yield Binding((Move(intent, one[0].controls[0], None, forms.title(one)),), name)
        return
    if not scene.index.frame_words.union(vocabulary.ITEM_NOUNS).issuperset(
        forms.words_of(intent.name)
    ):
        return
    has_gone = bool(scene.subject_ref) and not scene.subject  # and taken its text with it
    is_in_dialog = scene.subject is not None and scene.subject.place.region("dialog") is not None
    if (intent.op == "finish" and has_gone) or (intent.op == "conclude" and not is_in_dialog):
        yield plain(intents.Assist("nothing"))
        return
    near = scene.filled or scene.focused
    if intent.op == "send":
        yield from _by_any_verb(intent, scene, near)
    elif intent.op == "save":
        fields = filter(is_text_field, reversed(scene.index.controls))
        field = near or next((one for one in fields if not roles.is_search_box(one.element)), None)
        for button in forms.save_buttons(scene.index, field) if field else ():
            evidence = Evidence.SYNONYM if near and forms.only_saves(button) else Evidence.ASSUMED
            yield Binding((_press(intent, button),), {**name, _SAVING: evidence})
    else:
        for button in forms.submit_buttons(scene.index, near):
            yield Binding((_press(intent, button),), name)
        if near and is_text_field(near) and "multiline" not in near.element.states:
            yield Binding((replace(values.entering(near), intent=intent),), name, 0.5)


def _press(intent: intents.Form, button: Control) -> Move:
    return Move(intent, button, actions.Click(ref=button.element.ref))


def _by_any_verb(intent: intents.Form, scene: Scene, near: Control | None) -> Iterator[Binding]:
    """For "post it" or "apply the filter", the button of the form at hand."""
    verb, name = words(intent.verb.text), forms.words_of(intent.name)
    field = near if near and _is_filled_in(near, scene) else None
    if vocabulary.FINISHING.isdisjoint(verb) or not (field or name):
        return
    is_its_name = not name or (field is not None and forms.is_called(field, intent.name))
    writes = field is not None and purposes.is_for_prose(field)
    sends = not vocabulary.SENDING.isdisjoint(verb)
    for button in forms.submit_buttons(scene.index, field, to_send=sends):
        is_in_label = bool(name) and name <= set(button.words)
        is_in_label &= name < set(button.words) or "submit" in button.element.states
        has_verb = any(button.words[: len(one)] == one for one in (verb, *rewordings(verb)))
        if field and (is_in_label or (is_its_name and has_verb)):
            evidence = Evidence.LABEL
        elif field and is_its_name and writes and sends:
            evidence = Evidence.SYNONYM
        elif (field and is_its_name) or (is_in_label and "submit" in button.element.states):
            evidence = Evidence.ASSUMED
        else:
            continue
        clues = {**dict.fromkeys(intent.name, Evidence.CONTEXT), intent.verb.tokens[0]: evidence}
        yield Binding((_press(intent, button),), clues, -0.4 * (evidence is Evidence.LABEL))


def _is_filled_in(control: Control, scene: Scene) -> bool:
    element = control.element
    if roles.is_search_box(element) or control.selects_row:
        return False
    is_set = roles.is_field(element) or roles.is_tickable(element)
    return is_set and (control is scene.subject or bool(element.value))
