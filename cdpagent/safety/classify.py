"""How much is at stake in an action. Pure: it reads only the action and the view."""

from dataclasses import replace
from itertools import islice

from cdpagent.core import actions
from cdpagent.core.actions import Action
from cdpagent.core.principal import Principal
from cdpagent.core.view import Element, Text, View, focused_in
from cdpagent.language.en import field_kinds, risk
from cdpagent.page import keys
from cdpagent.safety import steered
from cdpagent.safety import surroundings as near
from cdpagent.safety.choices import TICKS, assess_option
from cdpagent.safety.labels import after, label_of, meaning_of, plain, read_control
from cdpagent.safety.meaning import Force, Sense
from cdpagent.safety.presses import assess_press, depends_on_page
from cdpagent.safety.pressing import Pressing
from cdpagent.safety.risk import Assessment, Risk, Stake

__all__ = ["Assessment", "Risk", "Stake", "activates", "classify", "needs_whole_page", "target_of"]

_LEAVES = (actions.Navigate, actions.Back, actions.Forward, actions.Reload, actions.CloseTab)
_ON_CONTROL = (actions.Click, actions.Check, actions.Select, actions.Drag, actions.Type)
_SLIDES = (actions.SetValue, actions.Type, actions.Press, actions.Click, actions.Drag)
_PLAIN_KEYS = {"Tab", "Escape", "Home", "End", "PageUp", "PageDown"}
_MODELS = (Principal.MODEL, Principal.MCP)
_HARMLESS, _REVERSIBLE = Assessment(Risk.HARMLESS), Assessment(Risk.REVERSIBLE)


def classify(action: Action, view: View, principal: Principal) -> Assessment:
    """The graver sign wins. A control that the view lacks is UNKNOWN.

    With only part of the page, the answer may be too mild: see `needs_whole_page`.
    """
    target = target_of(action, view)
    verdict = _classify(action, target, view, principal)
    if (
        verdict.risk < Risk.COMMITS
        and _leaves_page(action, target)
        and (lost := _lost(action, view))
    ):
        return replace(verdict, risk=Risk.COMMITS, stake=Stake.TYPED_WORK, drafts=lost)
    if principal is Principal.PERSON:
        return verdict
    if (
        verdict.risk is Risk.HARMLESS
        and verdict.control
        and steered.may_go_through(verdict.control, view)
    ):
        verdict = replace(verdict, risk=Risk.UNKNOWN)
    if principal in _MODELS:
        verdict = steered.graver(verdict)
    return replace(verdict, readable=False)


def needs_whole_page(action: Action, view: View) -> bool:
    """Whether something out of this view's range could make the action graver."""
    target = target_of(action, view)
    if _leaves_page(action, target) and (view.edited or isinstance(action, actions.CloseTab)):
        return True
    if isinstance(action, actions.TypeKeys):
        return action.submit
    if isinstance(action, actions.Drag):
        return target is None or view.element(action.to) is None
    if isinstance(action, actions.Press) and not activates(action):
        return False
    if not isinstance(action, actions.Press | actions.Upload) and not isinstance(
        action, _ON_CONTROL
    ):
        return False
    if isinstance(action, actions.Type) and not action.submit:
        return False
    enters = isinstance(action, actions.Press | actions.Type)
    return target is None or depends_on_page(target) or (enters and not near.is_search_box(target))


def target_of(action: Action, view: View) -> Element | None:
    """The element that the action names or, for a key, the one that has the focus."""
    ref = getattr(action, "ref", None)
    if ref is None:
        return focused_in(view) if isinstance(action, actions.Press | actions.TypeKeys) else None
    return view.element(ref)


def activates(action: actions.Press) -> bool:
    return _key(action).key in ("Enter", " ")


def _classify(
    action: Action, target: Element | None, view: View, principal: Principal
) -> Assessment:
    if target and isinstance(action, _SLIDES) and (stake := _stake_of_slider(target)):
        return Assessment(Risk.COMMITS, stake, target, target.name)
    match action:
        case actions.Upload():
            return Assessment(Risk.COMMITS, Stake.FILES, target)
        case actions.Press() if action.ref is None or target is not None:
            return _key_press(action, target, view, principal)
        case actions.TypeKeys():
            keys_pressed = (actions.Press(keys=one) for one in ("a", *["Enter"] * action.submit))
            verdicts = (
                _key_press(one, target, view, principal, action.text) for one in keys_pressed
            )
            return max(verdicts, key=_risk)
        case actions.Type(submit=False) | actions.SetValue():
            return _setting(target, view)
        case actions.Click(button="right"):
            return _HARMLESS
    if not isinstance(action, actions.Press) and not isinstance(action, _ON_CONTROL):
        return _HARMLESS
    if target is None:
        return Assessment(Risk.UNKNOWN)
    return _on_control(action, target, view, principal)


def _setting(field: Element | None, view: View) -> Assessment:
    """A cell is clicked to open its editor, and may turn out to be a button."""
    pressed = assess_press(field, view) if field and "cell" in field.states else _REVERSIBLE
    return pressed if pressed.risk is Risk.COMMITS else _REVERSIBLE


def _stake_of_slider(control: Element) -> Stake | None:
    """One such as "Slide to pay" is a button."""
    order = control.role == "slider" and after(field_kinds.SLIDES_TO, plain(control.name))
    return meaning_of(order).stake if order else None


def _on_control(action: Action, target: Element, view: View, principal: Principal) -> Assessment:
    match action:
        case actions.Type():
            return _enter(target, view, principal, action.text, chord=False)
        case actions.Select() if principal in _MODELS:
            return steered.selection(_select(action, target, view), action, target, view)
        case actions.Select():
            return _select(action, target, view)
        case actions.Drag():
            return _drag(target, view.element(action.to), view)
        case actions.Check():
            return assess_press(target, view, turning_on=action.checked)
    return assess_press(target, view)


def _key(action: actions.Press) -> keys.Key:
    try:
        return keys.parse_chord(action.keys)
    except ValueError:
        return keys.Key("Escape", "", 0)  # the executor refuses it


def _key_press(
    action: actions.Press, target: Element | None, view: View, principal: Principal, typed: str = ""
) -> Assessment:
    key = _key(action)
    typing = target is not None and "editable" in target.states
    if key.key == " " and typing:
        return _REVERSIBLE
    if activates(action):
        if target is None:  # the focus may be on something that no view lists
            return _HARMLESS if principal is Principal.PERSON else Assessment(Risk.UNKNOWN)
        sends_form = key.key == "Enter" and target.role in TICKS and near.within(target, "form")
        if key.key == "Enter" and (sends_form or _is_field(target)):
            chord = bool(key.modifiers & (keys.CONTROL | keys.META))
            breaks_line = key.modifiers == keys.SHIFT and "multiline" in target.states
            if breaks_line:
                return _REVERSIBLE
            return _enter(target, view, principal, typed, chord=chord)
        return assess_press(target, view)
    if principal is not Principal.PERSON and target and key.key not in ("Tab", "Escape"):
        # These keys move a dropdown, or a group of options, to a choice that nobody named.
        choices = [assess_option(Pressing(target, view), one) for one in target.options]
        group = near.fields_of(target) if target.role == "radio" else ()
        choices += [
            assess_press(one, view, turning_on=True) for one in group if one.role == "radio"
        ]
        grave = max(choices, key=_risk, default=_HARMLESS)
        if grave.risk >= Risk.UNKNOWN and not typing:
            return grave
    if key.key in _PLAIN_KEYS or key.key.startswith("Arrow"):
        return _HARMLESS
    # A site may take any other key as a shortcut, and the clipboard may hold anything.
    if key.modifiers & ~keys.SHIFT:
        if key.key == "s" and key.modifiers in (keys.CONTROL, keys.META):
            return _REVERSIBLE  # as a Save button is
        edits = key.key in ("a", "b", "i", "u", "z", "Backspace")
    else:
        edits = (
            len(key.key) == 1 or key.key == "Backspace" or (key.key, key.modifiers) == ("Delete", 0)
        )
    return (
        _REVERSIBLE
        if (typing and edits) or principal is Principal.PERSON
        else Assessment(Risk.UNKNOWN)
    )


def _is_field(element: Element) -> bool:
    return element.role not in {*near.PRESSABLE, *TICKS, "tab", "option", "treeitem"}


def _enter(
    field: Element, view: View, principal: Principal, typed: str, *, chord: bool
) -> Assessment:
    """Enter stands for its form's button, or for the button beside the field."""
    if near.is_search_box(field):
        return _HARMLESS
    sends = chord or near.takes_message(field)
    sends |= principal in _MODELS and steered.may_send(field, view, typed)
    if "multiline" in field.states and not sends and Pressing(field, view).in_users_language:
        return _REVERSIBLE
    verdicts = [assess_press(one, view) for one in near.default_buttons(field, view)]
    gravest = max(verdicts, key=_risk, default=None)
    if gravest and gravest.risk is Risk.COMMITS and gravest.stake is not Stake.TYPED_WORK:
        return gravest
    if sends and "editable" in field.states:
        return Assessment(Risk.COMMITS, Stake.MESSAGE, field, field.name)
    if gravest and gravest.control and "submit" in gravest.control.states:
        # Whoever asks for Enter has named no button, and needs to name none.
        trusted = gravest.readable and principal is Principal.PERSON
        return _REVERSIBLE if trusted else gravest
    if gravest and gravest.risk is Risk.UNKNOWN and principal is not Principal.PERSON:
        return gravest
    if field.attributes.get("effect") in ("post", "delete") and not verdicts:
        return Assessment(Risk.UNKNOWN, control=field, label=field.name)
    return _REVERSIBLE


def _risk(verdict: Assessment) -> Risk:
    return verdict.risk


def _select(action: actions.Select, menu: Element, view: View) -> Assessment:
    if menu.role in near.PRESSABLE:  # it is pressed to open it
        opening = assess_press(menu, view)
        if opening.risk is Risk.COMMITS or "submit" in menu.states:
            return opening
    following = next(near.beside(menu), None)
    button = following if isinstance(following, Element) and "submit" in following.states else None
    if button and menu.options and read_control(button).sense is Sense.PROCEEDS:
        return _REVERSIBLE  # its button is asked about instead
    chosen = []
    for wanted in map(str.casefold, action.options):
        exact = [one for one in menu.options if one.casefold() == wanted]
        chosen += exact or [one for one in menu.options if wanted in one.casefold()]
    press = Pressing(menu, view)
    verdicts = (assess_option(press, option) for option in chosen or action.options)
    return max(verdicts, key=_risk)


def _drag(dragged: Element, place: Element | None, view: View) -> Assessment:
    """A bin acts once dropped on. Let go where it was picked up, a button is clicked."""
    if place is None:
        return Assessment(Risk.UNKNOWN, control=dragged, label=label_of(dragged))
    meaning = read_control(place)
    if meaning.stake is Stake.DELETION or meaning_of(place.name).commits(Force.ANY):
        return Assessment(Risk.COMMITS, meaning.stake, dragged, label_of(dragged))
    pressed = assess_press(dragged, view)
    return (
        pressed
        if dragged is place or (dragged.role == "button" and pressed.risk is Risk.COMMITS)
        else _REVERSIBLE
    )


def _leaves_page(action: Action, target: Element | None) -> bool:
    if isinstance(action, _LEAVES):
        return True
    follows = isinstance(action, actions.Click) and action.button == "left"
    follows |= isinstance(action, actions.Press) and activates(action)
    if not follows or target is None:
        return False
    return "href" in target.attributes and target.attributes.get("effect") == "get"


def _lost(action: Action, view: View) -> tuple[Element, ...]:
    """The drafts that leaving would lose, unless the page says that it has saved them."""
    closes = isinstance(action, actions.CloseTab)
    lost = near.drafts(view.elements, untouched=closes) if view.edited or closes else ()
    if not lost:
        return ()
    around = (*islice(near.beside(lost[0], backwards=True), 10), *islice(near.beside(lost[0]), 10))
    saved = any(
        isinstance(one, Text) and after(risk.SAVED, plain(one.text)) is not None for one in around
    )
    return () if saved else lost
