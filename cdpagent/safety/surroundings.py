"""What lies around a control: its row, its form's fields, and the words that are about it.

Each function reads a bounded stretch of the page, however large that is.
"""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from cdpagent.core.view import Block, Element, Node, Text, View
from cdpagent.language import foreign_risk
from cdpagent.language.en import field_kinds, risk
from cdpagent.language.en.normalize import is_code
from cdpagent.safety.labels import after, has, meaning_of, plain
from cdpagent.safety.meaning import Sense
from cdpagent.safety.money import AMOUNT, words_of

Leaf = Text | Element

PRESSABLE = frozenset({"button", "link", "clickable", "menuitem", "draggable"})
_BUTTONS = ("button", "clickable")
_BEFORE, _AFTER, _INSIDE = 40, 4, 400
_NAME_WORDS = 3


def within(node: Node, *kinds: str) -> Block | None:
    """The innermost block of one of these kinds that holds the node."""
    block = node.parent
    while block is not None and block.kind not in kinds:
        block = block.parent
    return block


def leaves(node: Node, *, backwards: bool = False) -> Iterator[Leaf]:
    if not isinstance(node, Block):
        yield node
        return
    for child in reversed(node.children) if backwards else node.children:
        yield from leaves(child, backwards=backwards)


def beside(node: Node, *, backwards: bool = False, inside: Block | None = None) -> Iterator[Leaf]:
    """The leaves after a node, or before it, nearest first, as far as the edge of a block."""
    while node is not inside and (parent := node.parent) is not None:
        at = parent.children.index(node)
        for index in range(at - 1, -1, -1) if backwards else range(at + 1, len(parent.children)):
            yield from leaves(parent.children[index], backwards=backwards)
        node = parent


def row_of(node: Node) -> Block | None:
    """The row or card that the control belongs to. A mere group of buttons is none."""
    block = within(node, "item", "row", "dialog", "menu")
    while block is not None and block.kind != "dialog":
        if block.kind != "menu" and not block.is_button_row and next(_naming(block, node), None):
            return block
        block = within(block, "item", "row", "dialog", "menu")
    return None


def title_of(row: Block, control: Node) -> str:
    """What a person would call the row: its heading, or its first words."""
    names = list(islice(_naming(row, control), 12))
    headed = [one for one in names if within(one, "heading", "item", "row") is not row]
    headed = [one for one in headed if within(one, "heading")]
    words = list(dict.fromkeys(words_of([one]) for one in headed[:1] or names))
    worded = [one for one in words if _is_worded(one)] or words
    if words and is_code(words[0]):
        return ", ".join(dict.fromkeys([words[0], *worded[:1]]))
    # A sender or a number alone would fit several rows.
    several = worded and len(worded[0].split()) <= _NAME_WORDS and not re.search(r"\d", worded[0])
    return ", ".join(worded[: 2 if several else 1])


def _is_worded(text: str) -> bool:
    """A price or an age tells nobody which row is meant."""
    return any(map(str.isalpha, AMOUNT.sub("", text))) and not re.fullmatch(risk.AGE, text)


def _naming(row: Block, control: Node) -> Iterator[Leaf]:
    is_first = True
    for leaf in islice(leaves(row), _BEFORE):
        if isinstance(leaf, Text):
            names = any(map(str.isalnum, leaf.text))
        else:
            names = leaf is not control and bool(leaf.name) and _is_title(leaf, is_first)
        if names:
            is_first = False
            yield leaf


def _is_title(element: Element, is_first: bool) -> bool:
    """Further along a row, a scripted link is likelier to be one of its commands."""
    if element.role == "checkbox":
        return not plain(element.name).startswith("select")
    leads = element.role == "clickable" or element.attributes.get("effect") in ("get", "open")
    leads |= is_first and element.role == "link" and _has_words_after(element)
    return leads and meaning_of(element.name).sense is Sense.UNKNOWN


def _has_words_after(element: Element) -> bool:
    following = beside(element, inside=within(element, "item", "row"))
    return any(isinstance(one, Text) for one in islice(following, _AFTER))


def heading_of(control: Node) -> str:
    heading = nearest_heading(control)
    return heading.text if heading else ""


def nearest_heading(control: Node) -> Block | None:
    """The last heading before the control or, for a toolbar at the top, the first after it."""
    area = within(control, "dialog", "main")
    for backwards in (True, False):
        for leaf in islice(beside(control, backwards=backwards, inside=area), _INSIDE):
            if (heading := within(leaf, "heading")) and not within(leaf, "navigation", "banner"):
                return heading
    return None


def passage(control: Element) -> list[Leaf]:
    """What a reader takes to be about the control, in reading order.

    That is its dialog, or else what follows the previous heading or button, and a note after it.
    """
    if dialog := within(control, "dialog"):
        return [Text(dialog.name), *islice(leaves(dialog), _INSIDE)]
    row, before = row_of(control), list[Leaf]()
    spoken, is_setting = False, _is_setting(control)
    for leaf in islice(beside(control, backwards=True, inside=row), _BEFORE):
        if (spoken and is_button(leaf)) or (is_setting and _is_setting(leaf)):
            break
        spoken |= isinstance(leaf, Text)
        before.append(leaf)
        if within(leaf, "heading"):
            break
    edge = row or within(control, "form") or (control.parent and control.parent.parent)
    note = []
    for leaf in islice(beside(control, inside=edge), _AFTER):
        if within(leaf, "heading") or not (row or isinstance(leaf, Text)):
            break
        note.append(leaf)
    return [*reversed(before), control, *note]


def sentences(control: Element, around: list[Leaf]) -> list[str]:
    """The control's own description, and then the texts among these leaves."""
    notes = (control.attributes.get(key, "") for key in ("description", "title"))
    return [one for one in (*notes, *(t.text for t in around if isinstance(t, Text))) if one]


def fields_of(control: Element) -> list[Element]:
    """The fields that the control would send: those of its form or dialog, else the nearest."""
    if area := within(control, "form", "dialog"):
        near = [*islice(beside(control, backwards=True, inside=area), _INSIDE)][::-1]
        near += islice(beside(control, inside=area), _INSIDE)
    else:
        near = [*islice(beside(control, backwards=True), _BEFORE // 2)][::-1]
        near += islice(beside(control), _AFTER)
        near = [one for one in near if not within(one, "form")]
    return [one for one in near if isinstance(one, Element) and one.role not in PRESSABLE]


def default_buttons(field: Element, view: View) -> list[Element]:
    """The buttons that Enter in this field may stand for."""
    if form := within(field, "form"):
        own = form.elements
        attached = (
            one for one in view.elements if "submit" in one.states and not within(one, "form")
        )
        submits = next((one for one in own if "submit" in one.states), None) or next(attached, None)
        return [submits] if submits else [one for one in own if one.role == "button"][:3]
    near = islice(beside(field, inside=row_of(field) or within(field, "dialog")), _BEFORE // 4)
    nearest = takewhile(lambda one: not _is_listed_apart(one, field), near)
    return [one for one in nearest if isinstance(one, Element) and is_button(one)][:3]


def _is_listed_apart(leaf: Leaf, field: Element) -> bool:
    """Whether it is a control in a list that the field is not in, where its form has ended."""
    listed = within(leaf, "list", "table") if isinstance(leaf, Element) else None
    return listed is not None and listed not in field.ancestors() and not within(field, "dialog")


def is_button(leaf: Leaf) -> bool:
    return isinstance(leaf, Element) and leaf.role in _BUTTONS


def _is_setting(leaf: Leaf) -> bool:
    return isinstance(leaf, Element) and leaf.role in ("switch", "checkbox", "combobox")


def called(field: Element, words: str) -> bool:
    """Whether one of these words is in the field's label, placeholder or name in its form."""
    names = (field.attributes.get(key, "") for key in ("placeholder", "name", "autocomplete"))
    return has(words, plain(" ".join([field.name, *names])))


def is_named(field: Element, words: str) -> bool:
    return after(words, plain(field.name)) is not None


def is_search_box(field: Element) -> bool:
    if field.role == "searchbox" or within(field, "search") or field.attributes.get("name") == "q":
        return field.role not in PRESSABLE
    name = plain(field.name)
    says_so = after(field_kinds.SEARCH, name) is not None or foreign_risk.find(name, "searches")
    return "editable" in field.states and bool(says_so)


def takes_message(field: Element) -> bool:
    if "editable" not in field.states or is_search_box(field):
        return False
    foreign = foreign_risk.find(plain(field.name), "messages")
    return called(field, field_kinds.MESSAGE) or bool(foreign)


def is_message(field: Element) -> bool:
    """Whether a message is written in it."""
    return bool(field.value and field.value.strip()) and takes_message(field)


def holds_prose(field: Element) -> bool:
    return {"editable", "multiline"} <= field.states and len((field.value or "").split()) > 2


def is_card_field(field: Element) -> bool:
    banks = "secret" in field.states or not called(field, "card")
    return "editable" in field.states and banks and called(field, field_kinds.CARD)


def drafts(fields: list[Element] | tuple[Element, ...], *, untouched: bool) -> tuple[Element, ...]:
    """The fields with typing worth a question. One short entry is soon typed again.

    With `untouched`, a written message counts even if nobody was seen to type it.
    """
    typed = [
        one
        for one in fields
        if one.value
        and ("edited" in one.states or (untouched and is_message(one)))
        and not is_search_box(one)
    ]
    long = [one for one in typed if "multiline" in one.states or takes_message(one)]
    return tuple(long or (typed if len(typed) > 1 else ()))
