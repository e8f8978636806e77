"""A value whose field was not named: it goes to the cursor, or to the field that suits it."""

from collections.abc import Iterator
from dataclasses import replace

from cdpagent.language import intents
from cdpagent.language.en import spoken, values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.phrase import Phrase
from cdpagent.language.targets import targets
from cdpagent.language.template import fits, slots_in
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Binding, Certainty, Evidence, certainty_of
from cdpagent.planners.direct.ground import free_text, purposes
from cdpagent.planners.direct.ground.controls import capped
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.ground.selection import is_text_field
from cdpagent.planners.direct.ground.values import adding, entering, fill, in_a_field, typing_into
from cdpagent.planners.direct.parts import Control

_LONGEST_ALONE, _LONGEST_QUERY = 10, 2  # words


def set_value(intent: intents.SetValue, scene: Scene) -> Iterator[Binding]:
    ways = {"name": _as_a_name, "add": _as_an_entry, "bare": _by_its_sort}
    return ways.get(intent.how, _at_the_cursor)(intent, scene)


def _by_its_sort(intent: intents.SetValue, scene: Scene) -> Iterator[Binding]:
    """A date or an email address that is said alone is offered to the one field for such."""
    said = intent.text
    if len(said) > _LONGEST_ALONE or said.text.isdecimal():
        return
    sort = "email" if spoken.email(said.text) else "date" if spoken.date(said.text) else ""
    fields = [
        one
        for one in (scene.index.controls if sort else ())
        if one.is_itself and roles.is_field(one.element)
        if sort in (one.element.role, purposes.purpose(one))
    ]
    for field in fields if len(fields) == 1 else ():
        for found in fill(replace(intent, how="set"), field, scene):
            yield capped(found, Evidence.MENTION)


def _as_an_entry(intent: intents.SetValue, scene: Scene) -> Iterator[Binding]:
    """In the one box over a checklist. It is a guess, unless the box is known to add."""
    controls = scene.index.controls
    fields = [
        one
        for one in controls
        if is_text_field(one) and not (roles.is_search_box(one.element) or one.place.is_furniture)
    ]
    if len(fields) != 1:
        return
    field = fields[0]
    if field.element.value or purposes.purpose(field) or _takes_a_message(field):
        return
    says_so = not vocabulary.CREATING.isdisjoint(field.words[:1])
    has_list = any(one.element.role == "checkbox" and one.place.item for one in controls)
    if says_so or has_list or field is scene.focused:
        was_used = any(one.ref == field.element.ref for one in scene.entered)
        is_known = has_list and (says_so or was_used)
        for found in (one for one in fill(intent, field, scene) if one.moves):
            entered = replace(found, moves=(found.moves[0], adding(field, scene)))
            yield entered if is_known else capped(entered, Evidence.ASSUMED)


def _takes_a_message(field: Control) -> bool:
    return "multiline" in field.element.states or not values.MESSAGES.isdisjoint(field.words)


def _at_the_cursor(intent: intents.SetValue, scene: Scene) -> Iterator[Binding]:
    """With no field named: where the cursor is, or else the field that the text suits."""
    said = intent.text
    fields = [
        one
        for one in scene.index.controls
        if one.is_itself and roles.takes_text(one.element)
        if not one.element.states & {"covered", "disabled", "readonly"}
    ]
    if is_message := intent.how in ("message", "say"):
        fields = list(filter(_takes_a_message, fields))
    named = slots_in(values.MINE, said)
    suited = [one for one in fields if _suits(one, said, named["name"] if named else None, scene)]
    subject = scene.subject
    beside = [
        one for one in fields if subject and one.place.item and one.place.item is subject.place.item
    ]
    at_hand = [one for one in fields if one is scene.focused] or [
        one for one in fields if one is subject
    ]
    if named:
        at_hand = [one for one in at_hand if one in suited or not suited]
    names_a_field = values.NAMES_A_FIELD if at_hand else values.MAY_NAME_A_FIELD
    doubtful = len(said) < 40 and not is_message and fits(names_a_field, said)
    doubtful |= intent.how == "say" and not (at_hand or beside)
    written_in = [one for one in fields if not roles.is_search_box(one.element)]
    if len(written_in) == 1 and _takes_a_message(written_in[0]) and said[_LONGEST_QUERY:]:
        fields = written_in
    for control in at_hand or suited or beside or fields:
        how = "insert" if control in at_hand and _takes_more(control, intent) else intent.how
        for found in fill(replace(intent, how=how), control, scene):
            found = replace(found, cost=found.cost + 0.2 * (control not in at_hand))
            yield (
                capped(replace(found, cost=found.cost + 0.8), Evidence.ASSUMED)
                if doubtful
                else found
            )


def _as_a_name(intent: intents.SetValue, scene: Scene) -> Iterator[Binding]:
    """In the box that has just opened for it, or else in the field for a name or a title."""
    field, typing = scene.focused, replace(intent, how="type")
    element = field.element if field and roles.takes_text(field.element) else None
    if field and element and "multiline" not in element.states and not roles.is_search_box(element):
        start, end = element.cursor or (0, 0)
        is_opened = start < end or not field.place.region("form") or field.place.region("dialog")
        for found in (one for one in fill(typing, field, scene) if one.moves and is_opened):
            # A file manager selects the name without its ending, which a bare name keeps.
            ending = (element.value or "")[end:] * (start < end and "." not in found.moves[0].value)
            text = found.moves[0].value + ending
            moves = [typing_into(intent, field, text)]
            if not (field.place.region("form") or field.place.region("dialog")):
                moves.append(entering(field))
            yield replace(found, moves=tuple(moves), cost=found.cost - 0.2)
    for name in values.NAMES:
        target = targets(Phrase.of(name, said=False))[0]
        yield from in_a_field(replace(typing, target=target), target, scene, False)


def _takes_more(control: Control, intent: intents.SetValue) -> bool:
    """Whether text goes in at the cursor. A query, a number or an address is given whole."""
    element = control.element
    start, end = element.cursor or (0, 0)
    if intent.how == "append" or element.value == intent.text.text:
        return False
    if "partial" in element.states or (start < end and end - start < len(element.value or "")):
        return True
    is_whole = roles.is_search_box(element) or purposes.purpose(control)
    is_open = element.cursor is not None or purposes.is_for_prose(control)
    return bool(element.value) and is_open and not is_whole and element.role == "textbox"


def _suits(control: Control, said: Phrase, name: Phrase | None, scene: Scene) -> bool:
    if name is None:
        is_address = len(said) < 10 and spoken.email(said.text) is not None
        return is_address and purposes.purpose(control) == "email"
    if "secret" in control.element.states and {*control.words} & {*words(name.text)[:-1]}:
        return True  # the last words may be the secret itself, which no other field may show
    if placeholder := free_text.secret_named(scene, said.words[-1]):
        return free_text.takes_secret(control, placeholder)
    found = scene.finder.find(targets(said[-1:])[0], "value", lambda one: one is control)
    return any(one.labelled and certainty_of(one.clues) <= Certainty.LOOSE for one in found)
