"""Puts controls and moves into the words that a person would use for them."""

import re
from collections.abc import Sequence

from cdpagent.core import actions
from cdpagent.core.view import Element
from cdpagent.language import intents
from cdpagent.language.en import say
from cdpagent.language.en.normalize import words
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.names import is_named_by_hint
from cdpagent.planners.direct.parts import Control

_SECTION = 12  # controls. No card has as many.
_SHORTCUTS = {"Mod+z": "undo", "Mod+Shift+z": "redo", "Mod+a": "select all"}


def called(element: Element) -> str:
    name = element.attributes.get("lead") or element.name.rstrip(" :*")
    is_example = len(name.split()) > 2 or not re.fullmatch(r"[^\W\d]+( [^\W\d]+)?\W*", name)
    if is_example and not roles.is_search_box(element):  # or an instruction
        name = element.attributes.get("caption", name).rstrip(" :*")
    if not name and roles.shows_its_caption(element):
        name = element.value or ""
    if is_named_by_hint(element):
        name = element.attributes["hint"]
    if not re.search(r"\w", name):
        name = " ".join(words(name)) or element.attributes.get("hint", "")
    return say.brief(name) or say.the(element.role)


def label_of(control: Control) -> str:
    if not control.is_itself:
        return say.brief(control.label)
    # A field in a table may have taken the figure in the cell beside it for its name.
    is_figure = roles.is_field(control.element) and not re.search(r"[^\W\d]", control.label)
    is_named = control.words and "cell" not in control.element.states and not is_figure
    return called(control.element) if is_named or not control.place.column else control.place.column


def item_of(control: Control) -> str:
    """The name of the item that it belongs to, where its own label does not tell."""
    item = control.place.item
    is_listed = item is not None and (
        item.block.kind == "row" or sum(bool(one.controls) for one in item.series) > 1
    )
    is_listed &= not (item and item.is_for_writing)
    is_vague = control.repeated or (is_listed and (control.is_verb or control.is_numbered))
    if item and "cell" in control.element.states and control.place.column:
        return say.brief(item.title, 50)
    if item is None or control.is_title or not is_vague:
        return ""
    if item.block.kind != "row" and len(item.controls) > _SECTION:
        # It is a whole section, in which only a group of its own tells the control apart.
        own = [one.name for one in control.place.regions if one not in item.place.regions]
        if not control.repeated or any(own):
            return say.brief(next(filter(None, reversed(own)), ""), 50) * control.repeated
    name = item.title if item.code in item.title else f"{item.code}, {item.title}"
    return "" if item.title in control.label else say.brief(name, 50)


def _place_in_a_scale(control: Control) -> str:
    """One of a row of like icons, as a rating's stars are, goes by its number."""
    element = control.element
    row = element.parent.children if element.parent and control.repeated else ()
    like = [one for one in row if isinstance(one, Element) and called(one) == called(element)]
    if len(like) < 3 or len(like) < len(row) or re.search(r"\w", element.name):
        return ""
    return say.ONE_OF.format(name=called(element), at=like.index(element) + 1, count=len(like))


def name_of(control: Control) -> str:
    if name := say.brief(control.grip_of, 50) or _place_in_a_scale(control):
        return name
    item = item_of(control)
    if item and control.selects_row and control.repeated and not control.place.column:
        return item  # every row's box has that label
    return say.FOR_ITEM.format(label=label_of(control), item=item) if item else label_of(control)


def deed_of(move: Move) -> str:
    """The key of its sentences in `say.DOING`."""
    action, intent = move.action, move.intent
    if isinstance(intent, intents.Search) and intent.where != "page":
        return "search" if intent.where == "site" else "search web"
    if isinstance(action, actions.Check):
        is_radio = move.control is not None and move.control.element.role == "radio"
        return "select" if is_radio else "tick" if action.checked else "untick"
    if isinstance(action, actions.Type) and getattr(intent, "how", "") == "name":
        return "name"
    if isinstance(action, actions.Type):
        return "type" if action.text else "clear"
    if isinstance(action, actions.Press) and action.keys in _SHORTCUTS:
        return _SHORTCUTS[action.keys]
    if isinstance(action, actions.Press) and isinstance(intent, intents.Activate):
        return "open" if intent.how == "expand" else "close"
    if isinstance(action, actions.Click) and move.control:
        return _click(action, move.control)
    if action is None:
        if isinstance(intent, intents.SetValue | intents.Adjust):
            return "set_value"
        return "click" if move.control and not isinstance(intent, intents.Report) else "answer"
    return action.kind


def _click(action: actions.Click, control: Control) -> str:
    element = control.element
    if action.count == 2 or action.button == "right":
        return "double" if action.count == 2 else "right"
    if "expanded" in element.states:
        return "close"
    leads = element.role in ("link", "tab") and not control.is_verb
    return "open" if leads or roles.is_disclosure(element) else "click"


def doing(move: Move) -> str:
    return say.DOING[deed_of(move)][0].format(**_parts(move))


def done(move: Move) -> str:
    """Empty where the step's own account is the best."""
    control = move.control
    if control and deed_of(move) == "click" and (told := _pressed(control, move.about)):
        return told
    if control and deed_of(move) == "type" and "secret" in control.element.states:
        return say.TYPED_IN.format(name=name_of(control))
    text = say.DOING[deed_of(move)][1].format(**_parts(move))
    return re.sub(r"([.?!…])\.$", r"\1", text)


def _pressed(control: Control, about: str) -> str:
    """Empty where "Clicked" and its name say it best."""
    element = control.element
    if "pressed" in element.states:
        return say.RELEASED.format(name=name_of(control))
    if "cell" in element.states and control.label:
        return say.DOING["click"][1].format(name=called(element))
    verb = say.past(control.label if re.search(r"\w", control.label) else label_of(control))
    return verb and say.sentence(f"{verb} {say.brief(about) or item_of(control)}".strip())


def order(moves: Sequence[Move]) -> str:
    """The moves as one might have asked for them."""
    orders = []
    for move in moves:
        if move.order or isinstance(move.intent, intents.Retry):
            orders += [move.order] * bool(move.order)
            continue
        deed = deed_of(move)
        parts = _parts(move, quoted=deed in ("type", "search", "search web"))
        if move.control:
            sentence = say.ORDERS.get(deed, "{name}")
        elif deed == "answer":
            sentence = say.A_QUESTION
        else:
            sentence = say.ORDERS.get(deed) or say.DOING[deed][0].lower()
        orders.append(sentence.format(**parts))
    return say.series(list(dict.fromkeys(orders))[:5])


def _parts(move: Move, *, quoted: bool = False) -> dict[str, str]:
    value = say.quoted(move.value) if quoted else say.brief(move.value)
    is_secret = move.control is not None and "secret" in move.control.element.states
    is_secret &= not isinstance(move.action, actions.Press)
    name = name_of(move.control) if move.control else ""
    if move.about and not (move.control and item_of(move.control)):
        name = say.FOR_ITEM.format(label=name, item=say.brief(move.about))
    return {
        "name": name,
        "value": say.THAT if is_secret else value,
    }


def told_apart(options: Sequence[Sequence[Move]]) -> tuple[str, list[str]]:
    """What they have in common, if that is their whole label, and what tells each from the rest."""
    controls = [moves[0].control for moves in options if len(moves) == 1 and moves[0].control]
    labels = {
        (label_of(one), deed_of(moves[0]), moves[0].value, moves[0].order)
        for one, moves in zip(controls, options, strict=False)
    }
    if len(controls) < len(options) or len(labels) > 1:
        orders = [order(moves) for moves in options]
        return "", [_with_place(at, orders, options) for at in range(len(options))]
    return label_of(controls[0]), _places(controls)


def _with_place(at: int, orders: list[str], options: Sequence[Sequence[Move]]) -> str:
    """With what tells it from the options that would be worded the same."""
    same = [other for other, one in enumerate(orders) if one == orders[at]]
    controls = [control for other in same if (control := options[other][0].control)]
    if len(same) == 1 or len(controls) < len(same):
        return orders[at]
    place = _places(controls)[same.index(at)]
    return f"{orders[at]}, {place.removeprefix(f'{item_of(controls[0])}, ')}"


def _places(controls: Sequence[Control]) -> list[str]:
    ways = [_surroundings(one) for one in controls]
    for way in zip(*ways, strict=True):
        if all(way) and len(set(way)) == len(way):
            return [say.brief(one, 70) for one in way]
    return [
        say.nth(at, say.NOUNS.get(one.element.role, one.element.role))
        for at, one in enumerate(controls)
    ]


def _surroundings(control: Control) -> list[str]:
    place, item = control.place, control.place.item
    title = item.title if item and (control.is_cell or not control.is_title) else ""
    others = [one.text for one in item.segments if one.text != item.title] if item else []
    region = next((one.name for one in reversed(place.regions) if one.name), "")
    heading = place.headings[-1][1] if place.headings else ""
    return [
        title,
        "" if control.is_itself else control.element.name,
        *(", ".join(filter(None, (title, *others[at : at + 1]))) for at in range(4)),
        region,
        heading,
        place.caption,
        ", ".join(filter(None, (title, region or heading))),
    ]
