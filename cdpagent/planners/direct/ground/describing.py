"""One sentence that gives a form several facts: "transfer 40 pounds to Joan for the rent"."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Literal

from cdpagent.core import actions
from cdpagent.language import intents
from cdpagent.language.en import macros, say, values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.phrase import Phrase
from cdpagent.language.template import ends_of, fits
from cdpagent.planners.direct import forms
from cdpagent.planners.direct.evidence import (
    Binding,
    Certainty,
    Evidence,
    Move,
    certainty_of,
)
from cdpagent.planners.direct.forms import Entry, Form
from cdpagent.planners.direct.ground import purposes
from cdpagent.planners.direct.ground.controls import capped
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.ground.values import fill, options
from cdpagent.planners.direct.ground.variants import rewordings
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.wording import name_of

_LONGEST = 40  # words
_LONGEST_LABEL = 3
_MOST_FIELDS = 40
_MOST_FACTS = 4  # a question says no more of them before the button
_KEPT = 6  # ways to go on from one word
_UNHINTED, _A_FACT, _A_WORD = 0.15, 0.15, 0.02


def describe(intent: intents.Describe, scene: Scene) -> Iterator[Binding]:
    """Every word must go to a field. With a verb, it is the form's own, and its button follows."""
    said = intent.text
    if len(said) > _LONGEST or ends_of(macros.NEGATION, said):
        return
    for form in forms.forms(scene.index) if intent.verb else [_at_hand(scene)]:
        if not 0 < len(form) <= _MOST_FIELDS or any("secret" in one.field.states for one in form):
            continue
        button = _button_for(intent.verb, form, scene) if intent.verb else None
        ways = [] if intent.verb and button is None else _Facts(intent, form, scene).ways(0)
        for found in (one for one in ways if one.cost < ways[0].cost + _A_WORD / 2):
            if intent.named < len(found.moves) <= _MOST_FACTS:  # a name alone has its own reading
                yield _with_press(found, intent, button) if button else found


def _at_hand(scene: Scene) -> Form:
    near = scene.filled or scene.focused
    held = forms.holding(scene.index, near) if near else []
    found = [held] if held else forms.meant(scene.index, "")
    return found[0] if len(found) == 1 else []


def _button_for(verb: Phrase, form: Form, scene: Scene) -> Control | None:
    """That which sends the form, if its label or the form's title has this verb."""
    said = words(verb.text)
    tells = not values.TELLING.isdisjoint(said)
    buttons = forms.submit_buttons(scene.index, form[-1].controls[-1], to_send=tells)
    shown = {*words(forms.title(form)), *(word for one in buttons for word in one.words)}
    has_it = any(map(shown.issuperset, (said, *rewordings(said))))
    has_it |= tells and not values.TELLING.isdisjoint(shown)
    return buttons[0] if has_it and len(buttons) == 1 else None


def _with_press(found: Binding, intent: intents.Describe, button: Control) -> Binding:
    """The user has not seen where each fact went, so that is said before the form is sent."""
    click, order = actions.Click(ref=button.element.ref), say.CLICK.format(name=name_of(button))
    press = Move(intents.Form("send"), button, click, order=order)
    clues = {**found.clues, **dict.fromkeys(intent.verb, Evidence.ASSUMED)}
    return replace(found, moves=(*found.moves, press), clues=clues, cost=found.cost / 3)


class _Facts:
    """The ways to share one sentence out among one form's fields."""

    def __init__(self, intent: intents.Describe, form: Form, scene: Scene) -> None:
        self._intent = intent
        self._said = intent.text
        self._form = form
        self._scene = scene
        self._about = set(words(forms.title(form))) | vocabulary.ITEM_NOUNS
        self.ways = cache(self._ways)

    def _ways(self, start: int) -> list[Binding]:
        """The best few for the words from here on, each with no field used twice."""
        said = self._said
        if start == len(said):
            return [Binding()]
        found = [
            Binding(first.moves + rest.moves, {**first.clues, **rest.clues}, first.cost + rest.cost)
            for end in range(start + 1, len(said) + 1)
            if end == len(said) or self._may_begin(end)
            if (rests := self.ways(end))
            for first in self._fact(start, end)
            for rest in rests
            if _fields(first).isdisjoint(_fields(rest))
        ]
        return sorted(found, key=lambda one: one.cost)[:_KEPT]

    def _is_led(self, at: int) -> bool:
        said = self._said
        return not at or bool(ends_of(values.LEADS_A_FACT, said, at) or said.tokens[at - 1].mark)

    def _may_begin(self, at: int) -> bool:
        word = words(self._said.words[at])[:1]
        is_named = any(word == words(one.name)[:1] for one in self._form)
        return is_named or self._is_led(at) or "".join(word)[:1].isdigit()

    def _fact(self, start: int, end: int) -> Iterator[Binding]:
        intent, said = self._intent, self._said[start:end]
        if end < len(self._said) and said.words[-1] in vocabulary.GRAMMAR and not said.mark:
            return
        if intent.named and not start:
            yield from self._cued(values.NAMING, said, Evidence.LABEL)
            return
        said = said[1:] if said[1:] and start and said.words[0] == macros.AND else said
        content = set(words(said.text)) - vocabulary.ARTICLES - vocabulary.NEW
        if intent.verb and said.words[0] in vocabulary.ARTICLES and content <= self._about:
            yield Binding(clues=dict.fromkeys(said, Evidence.CONTEXT))  # "a payment"
        for at in (ends_of(values.LEADS_A_FACT, said) or {0}) - {len(said)}:
            yield from self._labelled(said[at:], takes_any=self._is_led(start))
            yield from self._by_its_sort(said[:at], said[at:])
        for cue, names in values.FIELDS_AFTER.items():
            is_weak = cue in values.WEAK_CUES
            for at in () if is_weak and intent.named else ends_of(cue, said) - {len(said)}:
                yield from self._cued(
                    names, said[at:], Evidence.ASSUMED if is_weak else Evidence.LABEL
                )
        is_object = not (start or said.words[0] in vocabulary.RELATIONS)
        if is_object and values.TELLING.intersection(intent.verb.words):
            if not self._form[1:]:  # "post hello"
                yield from self._cued(values.WRITING, said, Evidence.ASSUMED)
            elif end < len(self._said):
                yield from self._cued(values.RECIPIENTS, said, Evidence.ASSUMED)  # "send Ann a…"

    def _labelled(self, said: Phrase, *, takes_any: bool) -> Iterator[Binding]:
        """Beside its field's name: "a price of 12", "due Friday", "high priority", "4 people"."""
        for at in range(1, len(said)):
            head, tail = said[:at], said[at:]
            value = tail[max(ends_of(values.BEFORE_A_VALUE, tail) - {len(tail)}, default=0) :]
            for entry in self._named(head):
                if _suits(entry, value) or (takes_any and not ends_of(values.LEADS_A_FACT, value)):
                    yield from self._filled(entry, value, Evidence.LABEL)
            for entry in (one for one in self._named(tail) if _suits(one, head)):
                yield from self._filled(entry, head, Evidence.LABEL)

    def _named(self, said: Phrase) -> list[Entry]:
        wanted = set(words(said.text)) - vocabulary.ARTICLES
        if len(said) > _LONGEST_LABEL or wanted <= vocabulary.GRAMMAR:
            return []
        return [one for one in self._form if wanted <= set(words(one.name))]

    def _by_its_sort(self, cue: Phrase, said: Phrase) -> Iterator[Binding]:
        """An option, a date or an amount. A name may hold one too: "Lunch with Ann"."""
        hinted = [names for source, names in values.FIELDS_AFTER.items() if fits(source, cue)]
        for entry in (one for one in self._form if _suits(one, said)):
            is_hinted = any(names.intersection(words(entry.name)) for names in hinted)
            # What is "from" someone is not for the field "To".
            is_others = any(one.intersection(words(entry.name)) for one in values.ENDS)
            is_others &= any(one in values.ENDS for one in hinted)
            if is_hinted or not (self._intent.named or is_others):
                limit = Evidence.PARTIAL if is_hinted else Evidence.ASSUMED
                for found in self._filled(entry, said, limit):
                    yield replace(found, cost=found.cost + _UNHINTED * (not is_hinted))

    def _cued(self, names: frozenset[str], said: Phrase, limit: Evidence) -> Iterator[Binding]:
        for entry in (one for one in self._form if one.field.role == "textbox"):
            control = entry.controls[0]
            shown = {word for name, _ in control.names for word in name}
            if names & shown and purposes.is_of_its_sort(control, said):
                for found in self._filled(entry, said, limit, "type"):
                    cost = _UNHINTED * names.isdisjoint(control.words)
                    yield replace(found, cost=found.cost + cost)

    def _filled(
        self, entry: Entry, said: Phrase, limit: Evidence, how: Literal["set", "type"] = "set"
    ) -> Iterator[Binding]:
        """Free text could swallow the next fact, so each of its words costs a little."""
        intent = intents.SetValue(how, said)
        if entry.field.role == "radio":
            found = options(intent, self._scene, entry.controls.__contains__)
        else:
            found = list(fill(intent, entry.controls[0], self._scene))
        cost = _A_WORD * len(said) * (not _suits(entry, said)) - _A_FACT
        for one in found:
            is_plain = certainty_of(one.clues) <= (
                limit.certainty if how == "type" else Certainty.LOOSE
            )
            is_plain &= not one.objection and Evidence.CONTEXT not in one.clues.values()
            if is_plain and len(one.moves) == 1:
                moves = (_in_full(one.moves[0], entry),)
                yield capped(Binding(moves, one.clues, cost + max(one.cost, 0)), limit)


def _in_full(move: Move, entry: Entry) -> Move:
    """Two lists may have the same option, so a question says which one it is for."""
    if move.value or move.control is None:
        return move
    order = say.ORDERS["set_value"].format(name=entry.name, value=name_of(move.control))
    return replace(move, order=order)


def _suits(entry: Entry, said: Phrase) -> bool:
    """Whether the field itself can tell if these words are a value for it."""
    is_choice = entry.field.role == "radio" or bool(entry.field.options)
    return is_choice or purposes.is_plainly_for(entry.controls[0], said)


def _fields(binding: Binding) -> set[object]:
    """A set of radio buttons is one field."""
    elements = (move.control.element for move in binding.moves if move.control)
    return {one.attributes.get("name") if one.role == "radio" else one for one in elements}
