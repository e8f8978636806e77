"""Intents that give a field a value."""

import re
from collections.abc import Iterator
from dataclasses import replace

from price_parser import Price

from cdpagent.core import actions
from cdpagent.language import intents
from cdpagent.language.boundaries import UNSTRIPPED
from cdpagent.language.en import say, spoken, values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.phrase import Phrase
from cdpagent.language.targets import targets
from cdpagent.language.template import fits
from cdpagent.language.terms import Role, Target
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import (
    Binding,
    Certainty,
    Clues,
    Evidence,
    Move,
    certainty_of,
)
from cdpagent.planners.direct.ground import free_text, purposes
from cdpagent.planners.direct.ground.controls import bind, is_chip, picking
from cdpagent.planners.direct.ground.finder import Accept
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.ground.selection import is_pickable, select
from cdpagent.planners.direct.ground.steppers import (
    counted_by_buttons,
    steppers,
)
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.wording import name_of

_LONGEST_OPTION = 12
_UNLABELLED = {Evidence.CONTEXT, Evidence.GRAMMAR}


def _takes_value(control: Control) -> bool:
    element = control.element
    is_set = roles.is_field(element) or roles.is_tickable(element) or control.is_cell
    is_inner = control.wraps and roles.takes_text(element)
    return control.is_itself and is_set and not (control.selects_row or is_inner)


def set_value(intent: intents.SetValue, scene: Scene) -> Iterator[Binding]:
    assert intent.target is not None
    target, is_run_together = intent.target, intent.how in ("bare", "enter")
    if is_run_together:
        if intent.text.words[0] in {*vocabulary.RELATIONS, *vocabulary.COPULAS, *values.LINKS}:
            return
        terms = intent.target.terms
        if not terms or terms[-1].role is Role.GRAMMAR or terms[-1].relation == "within":
            return
        if any(one.tokens[0].word in values.LEADS_TO_VALUE for one in terms[1:]):
            return  # the value began there: "the subject to something funny"
        intent = replace(intent, how="set" if intent.how == "enter" else "bare")
    # In "set the max price to 60", the field's name is likelier to go on up to the "to".
    may_go_on = is_run_together and bool({*intent.text.words[1:2]} & {*values.LEADS_TO_VALUE})
    for found in in_a_field(intent, target, scene, is_run_together):
        if intent.needs == "slider" and not all(map(_slides, found.moves)):
            continue
        is_so = not intent.old or all(_holds(one, intent.old, scene) for one in found.moves[:1])
        clues = {**found.clues, **dict.fromkeys(() if is_so else intent.old, Evidence.NONE)}
        yield replace(found, clues=clues, cost=found.cost + 0.3 * may_go_on)


def _slides(move: Move) -> bool:
    """A switch slides too, and some sliders are worked through a number's field."""
    return move.control is not None and (
        roles.is_field(move.control.element) or move.control.element.role == "switch"
    )


def in_a_field(
    intent: intents.SetValue, target: Target, scene: Scene, is_run_together: bool
) -> Iterator[Binding]:
    for found in select(scene, target, "value", _takes_value):
        if is_run_together and any(
            words(intent.text.words[0])[:1] == one.words[-1:] for one in found.controls
        ):
            continue  # the field's name goes on
        if is_run_together and _starts_with_its_verb(target, found.clues):
            continue  # "type my password again" gives no password
        if any(_is_another_secret(one, target, found.clues) for one in found.controls):
            continue
        is_unlabelled = set(found.clues.values()) <= _UNLABELLED
        if is_unlabelled and any(_is_part_of_its_text(target, one) for one in found.controls):
            continue  # "change Friday to Monday" edits, and does not replace all that is there
        is_vague = certainty_of(found.clues) > Certainty.LOOSE or not found.controls
        is_vague |= set(found.clues.values()) == {Evidence.GRAMMAR} and is_run_together
        # A figure is no remark, so "the starting balance is 500" is worth a question.
        is_figure = intent.how == "state" and spoken.number(intent.text.text) is not None
        is_vague &= not (is_figure and Evidence.LABEL in found.clues.values())
        if intent.how in ("state", "bare") and is_vague:
            continue
        if is_unlabelled and (intent.how == "add" or (is_run_together and target.has_verb)):
            continue  # "make the text bold" names no field, whatever words stand near one
        # A double click on a file's name opens it, and its menu has the way to rename it.
        if scene.index.view.has_context_menu and any(map(_names_its_row, found.controls)):
            found = replace(found, clues=dict.fromkeys(found.clues, Evidence.ASSUMED))
        ways = [list(fill(intent, control, scene)) for control in found.controls]
        # Several fields take one value only if there is one way for each.
        for parts in zip(*ways, strict=False) if ways else ():
            yield Binding(
                tuple(move for part in parts for move in part.moves),
                {**found.clues, **parts[0].clues},
                found.cost + parts[0].cost,
                found.objection or next((part.objection for part in parts if part.objection), ""),
            )
    if intent.how in ("type", "set", "add"):
        hidden = bind(
            scene,
            target,
            "click",
            lambda one: one.held and "popup" not in one.element.states,  # a menu holds no fields
            lambda one: Move(intent, one, value=intent.text.text),
            lambda _: 0.9,
        )
        yield from (one for one in hidden if certainty_of(one.clues) < Certainty.NONE)
    if intent.how not in ("append", "include"):
        yield from _in_a_group(intent, target, scene)
        yield from _by_its_old_value(intent, target, scene)
        yield from counted_by_buttons(intent, target, scene)


def _starts_with_its_verb(target: Target, clues: Clues) -> bool:
    first = target.tokens[0]
    return first.word in vocabulary.COMMAND_VERBS and clues.get(first) is Evidence.GRAMMAR


def _is_another_secret(field: Control, target: Target, clues: Clues) -> bool:
    """It takes any words, and shows none. "The channel" is not "Channel password"."""
    said = {word for term in target.terms for word in term.words}
    is_in_part = "secret" in field.element.states and Evidence.PARTIAL in clues.values()
    return (
        is_in_part and bool(values.SECRETS.intersection(field.words)) and not values.SECRETS & said
    )


def _holds(move: Move, said: Phrase, scene: Scene) -> bool:
    """Whether the words are all that its field now holds, or name another of its choices."""
    field, named = move.control, words(said.text)
    if field is None or not (field.is_cell or roles.is_field(field.element)):
        choices = (one for one in scene.index.controls if is_pickable(one) or is_chip(one))
        return fits(f"{values.ON}|{values.OFF}", said) or any(
            set(named) <= set(one.words) for one in choices
        )
    shown = field.value
    if "filled" in field.element.states or named == words(shown):
        return True
    if field.element.role in roles.LISTS and set(named) <= set(words(shown)):
        return True
    ways = (spoken.date, spoken.time, lambda text: Price.fromstring(spoken.numerals(text)).amount)
    return not re.search(r"[^\W\d]{2}", shown) and any(
        way(shown) is not None and way(shown) == way(said.text) for way in ways
    )


def _names_its_row(control: Control) -> bool:
    item = control.place.item
    return control.is_cell and item is not None and control.label == item.title


def _is_part_of_its_text(target: Target, field: Control) -> bool:
    named = {word for term in target.terms if term.role is Role.NAME for word in term.words}
    return (
        roles.takes_text(field.element)
        and bool(named)
        and named < set(words((field.element.value or "")[:2000]))
    )


def fill(intent: intents.SetValue, control: Control, scene: Scene) -> Iterator[Binding]:
    """The ways to put the intent's text into this field."""
    element, said = control.element, intent.text
    if "disabled" in element.states:
        yield Binding(cost=0.5, objection=say.DISABLED.format(name=name_of(control)))
    elif intent.how == "include":
        yield from _one_more(intent, control, scene)
    elif roles.is_tickable(element):
        if fits(f"{values.ON}|{values.OFF}", said) and element.role != "radio":
            move = picking(intent, control, on=fits(values.ON, said))
            yield Binding((move,), dict.fromkeys(said, Evidence.LITERAL))
    elif _has_options(control) or _is_to_be_offered(intent, control):
        yield from _among_options(intent, control, scene)
    elif roles.takes_text(element) and all(one.at < 0 and one.word.isalpha() for one in said):
        return  # a paraphrase's own word, as in "set it to on", is no text to type
    elif value := free_text.value_for(control, said, intent.how, scene):
        moves = [typing_into(intent, control, value.text)]
        if value.text and _takes_on_enter(intent, control):
            moves.append(entering(control))
        is_stuck = "readonly" in element.states and not _has_widget(control, value.text)
        objection = value.objection or say.READ_ONLY.format(name=name_of(control)) * is_stuck
        clues = dict.fromkeys(said, value.evidence)
        cost = 0.6 * bool(objection) - _own_ending(said, control)
        yield Binding(tuple(moves), clues, cost, objection)


def _has_options(control: Control) -> bool:
    element = control.element
    is_menu = control.is_cell and "popup" in element.states
    return is_menu or (element.role in roles.LISTS and "editable" not in element.states)


def _is_to_be_offered(intent: intents.SetValue, control: Control) -> bool:
    """What is typed into a dropdown's search box is not chosen by that. A date is."""
    is_dropdown = control.element.role == "combobox" and not roles.is_search_box(control.element)
    return intent.needs == "option" and is_dropdown and not spoken.date(intent.text.text)


def _takes_on_enter(intent: intents.SetValue, control: Control) -> bool:
    """A box for tags or names takes each one on Enter."""
    element = control.element
    if element.value or purposes.is_for_prose(control):
        return False
    says_so = values.TAKES_ON_ENTER.search(element.attributes.get("placeholder", ""))
    if says_so and intent.how in ("add", "set"):
        return True
    return intent.how == "add" and not control.place.region("form")


def _own_ending(said: Phrase, control: Control) -> float:
    """What it gains by keeping the end of "see you then", which could pass for politeness."""
    is_written = purposes.is_for_prose(control) or values.HEADLINES.intersection(control.words)
    if not is_written or roles.is_search_box(control.element):
        return 0
    if fits(values.MAY_END_A_SENTENCE, said[-4:]):
        return UNSTRIPPED
    return UNSTRIPPED * (1.5 if fits(values.ENDS_A_SENTENCE, said[-6:]) else 0)


def _has_widget(control: Control, text: str) -> bool:
    return bool(spoken.date(text) or (steppers(control) and spoken.number(text)))


def typing_into(intent: intents.SetValue, control: Control, text: str) -> Move:
    """With no action where the field takes no typing, and must be worked by its buttons."""
    element = control.element
    action: actions.Action | None
    if "readonly" in element.states or (element.role == "slider" and element.value is None):
        action = None
    elif roles.takes_text(element):
        is_listed = intent.how == "add" and bool(element.value)
        text = f"{element.value},{text}" if is_listed else text
        action = actions.Type(
            ref=element.ref, text=text, append=intent.how == "append", insert=intent.how == "insert"
        )
    else:
        action = actions.SetValue(ref=element.ref, value=text)
    return Move(intent, control, action, text)


def entering(field: Control) -> Move:
    enter = actions.Press(keys="Enter", ref=field.element.ref)
    return Move(intents.PressKey(keys="Enter"), field, enter, "Enter")


def adding(field: Control, scene: Scene) -> Move:
    """By the Add button after it, since outside a form Enter may do nothing."""
    controls = scene.index.controls
    for one in controls[controls.index(field) + 1 :][:1]:
        if one.element.role == "button" and vocabulary.CREATING.intersection(one.words[:1]):
            return picking(intents.Activate("click"), one)
    return entering(field)


def options(intent: intents.SetValue, scene: Scene, accept: Accept) -> list[Binding]:
    if len(intent.text) > _LONGEST_OPTION:
        return []
    return [
        found
        for target in targets(intent.text)
        for found in bind(
            scene, replace(target, number=None), "pick", accept, lambda one: picking(intent, one)
        )
        if found.moves
    ]


def _among_options(intent: intents.SetValue, control: Control, scene: Scene) -> Iterator[Binding]:
    element, said = control.element, intent.text
    is_insisted = intent.how not in ("state", "bare")
    if not element.options:  # they exist only once it is open, and choosing checks them
        is_sure = is_insisted or not said.text.islower()
        may_be_one = (
            intent.how == "state" and len(said) < 3 and values.REMARKS.isdisjoint(said.words)
        )
        if len(said) <= _LONGEST_OPTION and said.text and (is_sure or may_be_one):
            has_article = (
                said[1:] and not said.quoted and said.tokens[0].text in vocabulary.DETERMINERS
            )
            label = said[1:].text if has_article else said.text
            action = actions.Select(ref=element.ref, options=(label,))
            move = Move(intent, Control(element, label, control.place, option=True), action)
            evidence = Evidence.LITERAL if is_sure else Evidence.ASSUMED
            yield Binding((move,), dict.fromkeys(said, evidence), 0.2)
        return
    found = options(intent, scene, lambda one: one.option and one.element is element)
    yield from (one for one in found if is_insisted or certainty_of(one.clues) <= Certainty.LOOSE)
    if is_insisted and not found:
        parts = {"value": say.quoted(said.text), "name": name_of(control)}
        yield Binding(cost=1.2, objection=say.NOT_AN_OPTION.format(**parts))


def _one_more(intent: intents.SetValue, control: Control, scene: Scene) -> Iterator[Binding]:
    """A custom list keeps what it has. A native one is given its whole choice."""
    element = control.element
    is_for_adding = not vocabulary.CREATING.isdisjoint(control.words[:1]) and not element.value
    if element.role == "textbox" and is_for_adding and not purposes.is_for_prose(control):
        for found in (one for one in fill(replace(intent, how="set"), control, scene) if one.moves):
            yield replace(found, moves=(found.moves[0], adding(control, scene)))
    if element.role not in roles.LISTS or (element.options and "multiple" not in element.states):
        return
    kept = [one for one in element.options if f", {one}, " in f", {element.value}, "]
    again = tuple(picking(intent, replace(control, label=one, option=True)) for one in kept)
    for found in _among_options(intent, control, scene):
        yield replace(found, moves=(*again, *found.moves) if found.moves else ())


def _in_a_group(intent: intents.SetValue, group: Target, scene: Scene) -> Iterator[Binding]:
    """Radio buttons and chips, whose field is only the words around them."""

    def is_choice(control: Control) -> bool:
        element = control.element
        return (
            control.held
            or (is_chip(control) and not (group.has_verb and intent.how == "bare"))
            or (control.is_itself and roles.is_tickable(element) and not control.selects_row)
        )

    is_counted = group.every or group.position or group.count
    is_unnamed = not group.previous and all(one.role is Role.GRAMMAR for one in group.terms)
    for found in () if is_counted or is_unnamed else options(intent, scene, is_choice):
        control = found.moves[0].control
        if certainty_of(found.clues) > Certainty.LOOSE or set(found.clues.values()) <= _UNLABELLED:
            continue
        around = tuple(replace(term, relation="within") for term in group.terms)
        both = replace(group, terms=(*targets(intent.text)[0].terms, *around), number=None)
        yield from bind(
            scene,
            both,
            "pick",
            lambda one, control=control: one is control,  # type: ignore[misc]
            lambda one: picking(intent, one),
        )


def _by_its_old_value(intent: intents.SetValue, target: Target, scene: Scene) -> Iterator[Binding]:
    """A field may go by what it holds: "replace Leeds with York"."""
    said = tuple(word for term in target.terms for word in term.words)
    for control in scene.index.controls if intent.how == "set" else ():
        if _takes_value(control) and said and words(control.element.value or "") == said:
            for found in fill(intent, control, scene):
                clues = {**found.clues, **dict.fromkeys(target.tokens, Evidence.CONTEXT)}
                yield replace(found, clues=clues, cost=found.cost + 0.2)


def by_quantity(binding: Binding, scene: Scene) -> Binding:
    """A button that adds as many as its field says is pressed once, with the field set."""
    moves, button = binding.moves, binding.moves[0].control if binding.moves else None
    if button is None or len(moves) < 2 or any(one.control is not button for one in moves):
        return binding
    fields = [
        one
        for one in scene.index.controls
        if _takes_value(one) and values.QUANTITY.intersection(one.words)
        if one.place.item is button.place.item
    ]
    count = intents.SetValue("set", Phrase.of(str(len(moves)), said=False))
    way = next(fill(count, fields[0], scene), None) if len(fields) == 1 else None
    if way is None:
        return binding
    objection = binding.objection or way.objection
    return replace(binding, moves=(*way.moves, moves[0]), objection=objection)
