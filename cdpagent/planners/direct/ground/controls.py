"""Intents that use a control as it is: pressing, ticking and uploading."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from urllib.parse import urlsplit

from cdpagent.core import actions
from cdpagent.core.view import AREAS
from cdpagent.language import intents
from cdpagent.language.en import say
from cdpagent.language.en import words as vocabulary
from cdpagent.language.phrase import Phrase
from cdpagent.language.targets import targets
from cdpagent.language.terms import Role, Target
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import (
    Binding,
    Certainty,
    Evidence,
    Move,
    certainty_of,
    weaker,
)
from cdpagent.planners.direct.ground.finder import Accept
from cdpagent.planners.direct.ground.labels import Style
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.ground.selection import is_pickable, select
from cdpagent.planners.direct.ground.variants import are_opposed
from cdpagent.planners.direct.index import is_menu_button
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.wording import name_of

_FEW = 4

_CHIPS = roles.BUTTONS | {"tab"}


def bind(
    scene: Scene,
    target: Target | None,
    style: Style,
    accept: Accept,
    move: Callable[[Control], Move],
    cost: Callable[[Control], float] = lambda _: 0,
) -> Iterator[Binding]:
    """One binding for each alternative that the target may mean."""
    for found in select(scene, target, style, accept) if target else ():
        disabled = [one for one in found.controls if "disabled" in one.element.states]
        objection = found.objection or "".join(
            say.DISABLED.format(name=name_of(one)) for one in disabled[:1]
        )
        extra = max(map(cost, found.controls), default=0)
        yield Binding(tuple(map(move, found.controls)), found.clues, found.cost + extra, objection)


def capped(binding: Binding, limit: Evidence) -> Binding:
    """With no word counting for more than this."""
    return replace(binding, clues={one: weaker(clue, limit) for one, clue in binding.clues.items()})


def picking(intent: intents.Intent, control: Control, *, on: bool = True) -> Move:
    """Chooses an option, ticks a box, or presses whatever stands for one."""
    element = control.element
    if control.held and isinstance(intent, intents.SetValue):
        intent = intents.Activate("choose", target=targets(Phrase.of(control.label, said=False))[0])
    if control.held:
        return Move(intent, control)
    if control.option:
        return Move(intent, control, actions.Select(ref=element.ref, options=(control.label,)))
    # Some menus mark each of their commands as a box.
    is_command = (
        element.role == "menuitemcheckbox"
        and control.is_verb
        and isinstance(intent, intents.Activate)
    )
    if roles.is_drawn_box(element) and roles.is_on(element) == on:
        return Move(intent, control, actions.Check(ref=element.ref, checked=on))  # it is so already
    if roles.is_tickable(element) and not is_command:
        return Move(intent, control, actions.Check(ref=element.ref, checked=on))
    return Move(intent, control, actions.Click(ref=element.ref))


def unfolding(move: Move) -> Move:
    """For a step on a path through a tree, where a click on a branch may only select it."""
    element = move.control.element if move.control else None
    if element is None or not {"arrows", "collapsed"} <= element.states:
        return move
    key = actions.Press(keys="ArrowRight", ref=element.ref)
    return replace(move, intent=intents.Activate("expand"), action=key)


def is_chip(control: Control) -> bool:
    """A button that is named for a choice, as "Large" is, and not for a deed."""
    is_button = control.element.role in _CHIPS and control.is_itself
    if item := control.place.item:
        is_button &= not (control.element.role == "clickable" and control.place.column)
        is_a_row = control.element.role == "clickable" and len(item.controls) > _FEW
        is_button &= not (control.is_main and (item.only_gathers or is_a_row))
    return is_button and not (
        control.is_verb or roles.is_disclosure(control.element) or _has_a_row_box(control)
    )


def _has_a_row_box(control: Control) -> bool:
    """Whether it is a cell or the title of a row that is selected by a box."""
    row = control.place.item if control.is_cell or control.is_title else None
    return row is not None and any(
        one.selects_row or _selects_its_item(one) for one in row.controls[:2] if one is not control
    )


def _is_pressed(control: Control) -> bool:
    return control.held or (control.is_itself and control.element.role in roles.PRESSED)


def activate(intent: intents.Activate, scene: Scene) -> Iterator[Binding]:
    """With no verb for it, a box is ticked or an option shown unasked only by its whole label."""
    for found in _activated(intent, scene):
        ticks = any(
            one.control
            and (
                one.control.element.role in ("checkbox", "switch")
                or (intent.how == "open" and is_pickable(one.control))
                or (intent.how == "want" and one.control.held)
            )
            for one in found.moves
        )
        is_loose = certainty_of(found.clues) is Certainty.LOOSE
        is_implied = intent.how in ("say", "want", "open")
        yield capped(found, Evidence.MENTION) if ticks and is_loose and is_implied else found


def _activated(intent: intents.Activate, scene: Scene) -> Iterator[Binding]:
    target = intent.target

    def move(control: Control) -> Move:
        flips = intent.how == "click" and control.element.role != "radio"
        return picking(intent, control, on=not (flips and roles.is_on(control.element)))

    match intent.how:
        case "click":
            yield from bind(scene, target, "click", is_clicked, move, _unlike_a_button)
        case "open":
            yield from bind(
                scene, target, "open", _is_opened, move, lambda one: 2 * _unlike_a_button(one)
            )
        case "say":
            yield from bind(scene, target, "say", _is_said, move, _unless_said_in_full)
            yield from _released(intent, scene)
            yield from _other_deeds(intent, scene)
        case "choose":
            yield from bind(scene, target, "pick", is_pickable, move, _stale_master)
            yield from bind(
                scene, target, "click", _is_pressed, move, lambda one: 0.2 + _has_a_row_box(one)
            )
            yield from bind(scene, target, "pick", _selects_its_item, move, lambda _: -0.2)
        case "want":
            yield from bind(scene, target, "pick", _is_wanted, move)
            yield from bind(scene, target, "pick", _selects_its_item, move)
        case "filter":
            here = urlsplit(scene.index.view.url).path
            yield from bind(scene, target, "pick", lambda one: _is_filter(one, here), move)
        case _:
            yield from _gestures(intent, scene)


def is_clicked(control: Control) -> bool:
    return control.element.role not in AREAS


def _is_said(control: Control) -> bool:
    return _is_pressed(control) or (is_pickable(control) and not control.selects_row)


def _is_opened(control: Control) -> bool:
    is_named = bool(control.words) and not (
        control.repeated or control.is_verb or control.selects_row
    )
    return _is_pressed(control) or (
        is_named and (is_pickable(control) or control.element.role in roles.LISTS)
    )


def _is_wanted(control: Control) -> bool:
    return control.held or is_chip(control) or (is_pickable(control) and not control.selects_row)


def _is_filter(control: Control, path: str) -> bool:
    """A link that leads to this page with another query."""
    address = urlsplit(control.element.attributes.get("href", ""))
    return control.is_itself and address.path == path and bool(address.query)


def _selects_its_item(control: Control) -> bool:
    return _is_pressed(control) and not vocabulary.PICKING.isdisjoint(control.words[:1])


def _is_a_drawn_box(control: Control) -> bool:
    return control.place.item is not None and roles.is_drawn_box(control.element)


def _stale_master(control: Control) -> float:
    """A ticked "Select all" is no proof that all are."""
    return 0.8 * (
        roles.is_on(control.element) and not vocabulary.SWEEPING.isdisjoint(control.words)
    )


def _unless_said_in_full(control: Control) -> float:
    """A bare "add" is to the basket, and not to the wish list."""
    is_aside = control.repeated and not vocabulary.SETTING_ASIDE.isdisjoint(control.words[1:])
    return _stale_master(control) + 0.15 * is_aside


def _unlike_a_button(control: Control) -> float:
    return 0.2 if control.option or (control.is_itself and roles.is_field(control.element)) else 0


def _released(intent: intents.Activate, scene: Scene) -> Iterator[Binding]:
    """To "unlike" is to press a Like that is down."""
    target = intent.target
    verb = target.terms[0] if target and target.terms else None
    base = verb.words[0].removeprefix(vocabulary.REVERSAL) if verb else ""
    if target and verb and base != verb.words[0] and base in vocabulary.VERBS:
        plain = replace(target, terms=(replace(verb, words=(base,)), *target.terms[1:]))
        release = intents.Toggle(on=False, target=plain)
        yield from bind(
            scene,
            plain,
            "say",
            lambda one: "pressed" in one.element.states,
            lambda one: picking(release, one),
        )


def _other_deeds(intent: intents.Activate, scene: Scene) -> Iterator[Binding]:
    """For a verb that the item does not have, what it does have is offered."""
    target = intent.target
    verb = target.terms[0] if target and target.terms[1:] else None
    if not (target and verb) or verb.role is not Role.NAME or verb.tokens[0].at < 0:
        return
    word = verb.words[0]
    if (
        word in vocabulary.HEDGES | vocabulary.SUBJECTS
        or word in scene.index.by_word
        or target.every
    ):
        return

    def is_deed(control: Control) -> bool:
        is_button = control.held or (control.is_itself and control.element.role in roles.PRESSED)
        is_an_items = control.repeated and not (control.is_title or control.is_entry)
        is_an_items &= not control.place.is_furniture
        return is_button and is_an_items and not is_menu_button(control)

    thing = replace(target, terms=target.terms[1:])
    found = list(bind(scene, thing, "item", is_deed, lambda one: picking(intent, one)))
    found = [
        one for one in found if len(one.moves) == 1 and certainty_of(one.clues) <= Certainty.LOOSE
    ]
    labels = [move.control.words for one in found for move in one.moves if move.control]
    if not any(are_opposed(word, shown) for label in labels for shown in label):
        for one in found:
            yield replace(
                one, clues={**one.clues, verb.tokens[0]: Evidence.NONE}, cost=one.cost + 0.8
            )


def _gestures(intent: intents.Activate, scene: Scene) -> Iterator[Binding]:
    how = intent.how

    def accept(control: Control) -> bool:
        element = control.element
        if not control.is_itself:
            return control.held and how == "expand"
        if how == "focus":
            return roles.is_field(element)
        if how == "double" and roles.is_tickable(element):
            return False  # it would only be ticked and unticked
        if how == "new tab":
            return "href" in element.attributes
        if how == "collapse":
            return bool(element.states & {"expanded", "collapsed"})
        if how == "expand":
            return roles.is_disclosure(element) or (
                element.role in roles.BUTTONS and not control.is_verb
            )
        return is_clicked(control)

    def move(control: Control) -> Move:
        ref = control.element.ref
        made: dict[str, actions.Action] = {
            "double": actions.Click(ref=ref, count=2),
            "right": actions.Click(ref=ref, button="right"),
            "hover": actions.Hover(ref=ref),
            "new tab": actions.OpenTab(url=control.element.attributes.get("href")),
        }
        if {"arrows", "collapsed"} <= control.element.states:
            made["expand"] = actions.Press(keys="ArrowRight", ref=ref)
        if {"arrows", "expanded"} <= control.element.states:
            made["collapse"] = actions.Press(keys="ArrowLeft", ref=ref)
        return Move(
            intent, control, None if control.held else made.get(how, actions.Click(ref=ref))
        )

    styles: dict[str, Style] = {"focus": "value", "new tab": "open", "expand": "pick"}
    cost = 0.5 * (how == "right" and not scene.index.view.has_context_menu)
    yield from bind(scene, intent.target, styles.get(how, "click"), accept, move, lambda _: cost)


def toggle(intent: intents.Toggle, scene: Scene) -> Iterator[Binding]:
    def is_box(control: Control) -> bool:
        element = control.element
        if control.held or not (control.is_itself and roles.is_tickable(element)):
            return control.held
        if element.role == "radio" and (not intent.on or (intent.target and intent.target.every)):
            return False
        return not (intent.setting and control.selects_row)

    def is_button(control: Control) -> bool:
        """One that may stay down. Nothing shows that it is up, so it is turned off only if down."""
        is_switch = not vocabulary.SWITCHES.isdisjoint(control.words)
        return is_chip(control) and (
            is_switch or intent.on is not False or roles.is_on(control.element)
        )

    def move(control: Control) -> Move:
        on = not roles.is_on(control.element) if intent.on is None else intent.on
        return picking(intent, control, on=on)

    yield from bind(scene, intent.target, "pick", is_box, move, _stale_master)
    if intent.on is not None and not intent.setting:
        yield from bind(scene, intent.target, "pick", _is_a_drawn_box, move, lambda _: 0.1)
    if intent.target and not intent.target.every:
        for found in bind(scene, intent.target, "pick", is_button, move, lambda _: 0.5):
            is_sure = all(one.control and roles.is_on(one.control.element) for one in found.moves)
            yield found if is_sure or intent.on else capped(found, Evidence.ASSUMED)


def upload(intent: intents.Upload, scene: Scene) -> Iterator[Binding]:
    def move(control: Control) -> Move:
        action = actions.Upload(ref=control.element.ref, paths=(intent.path,))
        return Move(intent, control, action, intent.path)

    controls = [one for one in scene.index.controls if one.is_itself]
    if intent.target:
        roles_used = {"file", *roles.BUTTONS}
        yield from bind(
            scene, intent.target, "value", lambda one: one.element.role in roles_used, move
        )
    else:
        buttons = [one for one in controls if vocabulary.UPLOADING.intersection(one.words)]
        inputs = [one for one in controls if one.element.role == "file"]
        yield from (Binding((move(one),)) for one in inputs or buttons)
