"""Every single move that a page allows, each with the words that describe it."""

from collections.abc import Iterator
from typing import NamedTuple

from cdpagent.core.actions import Scroll
from cdpagent.language import intents
from cdpagent.language.en import say, slots, spoken
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.en.values import NO_CHOICE
from cdpagent.language.phrase import Phrase
from cdpagent.language.targets import targets
from cdpagent.language.template import ends_of
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.ground import purposes, values
from cdpagent.planners.direct.ground.controls import picking
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.index import is_menu_button
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.wording import label_of

_LONGEST_VALUE = 5
_ABOUT = 80  # characters
_SORT_OF_FIELD = {"date": "date", "time": "time", "spinbutton": "number", "slider": "number"}
_SORT_OF_PURPOSE = {"email": "email", "amount": "number", "number": "number", "phone": "code"}


class Possibility(NamedTuple):
    """`about` is its item or its group. `value` is the words that it would type."""

    move: Move
    label: str
    about: str
    value: Phrase = Phrase()

    @property
    def description(self) -> str:
        return f"{self.label} {self.about}".strip()


def possibilities(phrase: Phrase, scene: Scene) -> Iterator[Possibility]:
    opens = bool(ends_of("<open>", phrase))
    labels = {one.words for one in scene.index.controls}
    said = [
        (sort, value)
        for sort, value in _values_in(phrase)
        if sort != "name" or words(value.text) not in labels
    ]
    if not all(one.in_view for one in scene.index.view.elements):
        yield Possibility(Move(intents.Scroll(), None, Scroll()), say.FURTHER_DOWN, "")
    for control in filter(_is_usable, scene.index.controls):
        element = control.element
        if control.held:
            if len(control.words) <= _LONGEST_VALUE:  # a longer line is a closed section's text
                entry = targets(Phrase.of(control.label, said=False))[0]
                yield Possibility(Move(intents.Activate(target=entry), control), control.label, "")
        elif control.option:
            if control.label != element.value and NO_CHOICE.isdisjoint(control.words):
                move = picking(intents.Activate("choose"), control)
                yield Possibility(move, control.label, element.name)
        elif roles.is_tickable(element):
            is_on = roles.is_on(element)
            if not (is_on and element.role == "radio"):
                move = picking(intents.Toggle(on=not is_on), control, on=not is_on)
                yield Possibility(move, label_of(control), _about(control))
        elif element.role in roles.PRESSED:
            if not is_menu_button(control):
                move = picking(intents.Activate("open" if opens else "click"), control)
                yield Possibility(move, label_of(control), _about(control))
        elif not roles.is_search_box(element):
            yield from _entries(control, said, scene)


def _is_usable(control: Control) -> bool:
    return bool(control.words) and not control.element.states & {"disabled", "covered", "secret"}


def _about(control: Control) -> str:
    place = control.place
    if place.item and (control.repeated or control.is_verb or control.selects_row):
        own = (one.text for one in place.item.segments if one.control is not control)
        return " ".join(own)[:_ABOUT]
    group = place.region("group")
    return group.name if group else ""


def _entries(field: Control, said: list[tuple[str, Phrase]], scene: Scene) -> Iterator[Possibility]:
    role, purpose = field.element.role, purposes.purpose(field)
    if role not in _SORT_OF_FIELD and not roles.takes_text(field.element):
        return
    sort = _SORT_OF_FIELD.get(role) or _SORT_OF_PURPOSE.get(purpose)
    suited = (sort,) if sort else ("code", "number") if purpose else ("name", "code")
    for kind, value in said:
        if kind in suited and "multiline" not in field.element.states:
            for found in values.fill(intents.SetValue("set", value), field, scene):
                if not found.objection:
                    yield Possibility(found.moves[0], label_of(field), _about(field), value)


def _values_in(phrase: Phrase) -> Iterator[tuple[str, Phrase]]:
    """The longest stretches that look like a value, each with its sort."""
    at = 0
    while at < len(phrase):
        stretches = (phrase[at : at + size] for size in range(_LONGEST_VALUE, 0, -1))
        found = next(((sort, one) for one in stretches if (sort := _sort_of(one))), None)
        if found:
            yield found
        at += len(found[1]) if found else 1


def _sort_of(said: Phrase) -> str:
    first, text = said.tokens[0], said.text
    if said.quoted:
        return "name"
    if first.word in vocabulary.GRAMMAR or any(one.mark for one in said[:-1]):
        return ""
    if "@" in text and len(said) == 1:
        return "email"
    if slots.number(said) is not None and said.words[-1] not in vocabulary.GRAMMAR:
        return "number"
    if spoken.date(text):
        return "date"
    if spoken.time(text):
        return "time"
    if all(one.text.isupper() or any(map(str.isdigit, one.text)) for one in said):
        return "code" if len(text) > 2 else ""
    # A recogniser gives every sentence a capital.
    is_name = all(one.text[:1].isupper() and one.word not in vocabulary.SUBJECTS for one in said)
    return "name" if is_name and first.at else ""
