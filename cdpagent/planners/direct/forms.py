"""A page's forms, as the questions that they put."""

from dataclasses import dataclass

from cdpagent.core.view import Block, Element, Text
from cdpagent.language.en import macros, say, values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.phrase import Phrase
from cdpagent.language.template import fits
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.ground.variants import rewordings
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.wording import called


@dataclass(frozen=True, slots=True)
class Entry:
    """One field, or one set of radio buttons."""

    name: str
    controls: tuple[Control, ...]
    error: str = ""

    @property
    def field(self) -> Element:
        return self.controls[0].element

    @property
    def is_answered(self) -> bool:
        field = self.field
        if roles.is_tickable(field):
            return any(roles.is_on(one.element) for one in self.controls)
        if field.role in roles.LISTS and field.options:
            return bool(field.value) and field.value != field.options[0]
        return field.role != "slider" and (bool(field.value) or "filled" in field.states)


Form = list[Entry]


def _is_asked_about(control: Control) -> bool:
    element = control.element
    fillable = (roles.is_field(element) or roles.is_tickable(element)) and control.is_itself
    is_usable = not element.states & {"disabled", "readonly", "covered"}
    return fillable and is_usable and not roles.is_search_box(element)


def forms(index: Index) -> list[Form]:
    """Fields in no form element make one form."""
    grouped: dict[Block | None, dict[object, list[Control]]] = {}
    for control in filter(_is_asked_about, index.controls):
        element = control.element
        radios = element.attributes.get("name") or control.place.region("group") or "radio"
        form = grouped.setdefault(control.place.region("form"), {})
        form.setdefault(radios if element.role == "radio" else control, []).append(control)
    loose = len(grouped.get(None, ()))
    if loose <= sum(map(len, grouped.values())) - loose:
        grouped.pop(None, None)
    return [
        [Entry(_name(some), tuple(some)) for some in form.values()] for form in grouped.values()
    ]


def _name(controls: list[Control]) -> str:
    first = controls[0]
    if first.element.role != "radio":
        return called(first.element)
    group = first.place.region("group")
    return say.brief((group and group.name) or first.place.caption).rstrip(" :*") or say.NEXT_CHOICE


def title(form: Form) -> str:
    place = form[0].controls[0].place
    block = place.region("form")
    heading = place.headings[-1][1] if place.headings else ""
    return (block and block.name) or heading or say.FORM_WITH.format(name=form[0].name)


def words_of(name: Phrase) -> set[str]:
    return set(words(name.text)) - vocabulary.GRAMMAR


def meant(index: Index, name: str) -> list[Form]:
    """The forms by this name or, with none, the one in focus or plainly the main one."""
    found = forms(index)
    if name and found[1:]:
        said = set(words(name))
        found = [form for form in found if said <= set(words(_about(form)))]
    focused = [form for form in found if any("focused" in one.field.states for one in form)]
    large = [form for form in found if form[1:]]
    return focused or (large if len(large) == 1 and large[0][2:] else found)


def _about(form: Form) -> str:
    block = form[0].controls[0].place.region("form")
    return f"{title(form)} {block.text if block else ''}"


def is_called(field: Control, name: Phrase) -> bool:
    """Whether the form that this field is in has these words on it."""
    form = field.place.region("form")
    headings = " ".join(text for _, text in field.place.headings[-1:])
    shown = set(words(f"{headings} {form.name} {form.text}")) if form else set()
    ways = (((word,), *rewordings((word,))) for word in words_of(name))
    return form is not None and all(any(map(shown.issuperset, some)) for some in ways)


def holding(index: Index, control: Control) -> Form:
    """The form that this field or button, perhaps of an earlier view, belongs to."""
    now = index.control(control.element.ref)
    block = now.place.region("form") if now else None
    inside = (form for form in forms(index) if form[0].controls[0].place.region("form") is block)
    return next(inside, []) if now else []


def submit_buttons(index: Index, near: Control | None, *, to_send: bool = False) -> list[Control]:
    """Those that may submit the form that this control is in or, with none, any form.

    Where it is `to_send` something, a Save beside another such button only keeps a draft.
    """
    tools = _tools_before(near) if near else set()
    for block in near.element.ancestors() if near else (index.view.root,):
        inside = (index.control(one.ref) for one in block.elements if one not in tools)
        buttons = [one for one in inside if one and one.element.role in ("button", "clickable")]
        buttons = [one for one in buttons if (_may_send(one, near) if near else not _searches(one))]
        buttons = [one for one in buttons if not _is_a_trial(one)]
        named = [one for one in buttons if vocabulary.SUBMITTING.intersection(one.words[:1])]
        sending = [one for one in buttons if "submit" in one.element.states]
        if to_send:
            sending = [one for one in sending if not _holds_back(one)] or sending
        if near:  # a field's own button is the next one, and not its item's "Reply"
            following = block.elements[block.elements.index(near.element) :]
            after = [one for one in named if one.element in following]
            named = after[:1] * (not sending) or named
        if found := [one for one in named if one in sending] or sending or named:
            return _plainest(found)
        if near and block.kind == "form":
            return _link_after(index, near, block)
    return []


def _is_a_trial(button: Control) -> bool:
    return fits(values.A_TRIAL, Phrase.of(" ".join(button.words[:6]), said=False))


def _holds_back(button: Control) -> bool:
    return not vocabulary.NOT_SENDING.isdisjoint(button.words[:1])


def _tools_before(field: Control) -> set[Element]:
    """What stands before a field is its toolbar, if its form has a button further on."""
    form = field.place.region("form")
    elements = form.elements if form else [field.element]
    at = elements.index(field.element)
    goes_on = any(
        "submit" in one.states or vocabulary.SUBMITTING.intersection(words(one.name)[:1])
        for one in elements[at + 1 :]
        if one.role in roles.PRESSED
    )
    return set(elements[:at] * goes_on)


def _plainest(buttons: list[Control]) -> list[Control]:
    """Without "Submit and add another", if there is a "Submit"."""
    labels = {one.words for one in buttons}
    return [
        one
        for one in buttons
        if macros.AND not in one.words or one.words[: one.words.index(macros.AND)] not in labels
    ]


def _link_after(index: Index, field: Control, form: Block) -> list[Control]:
    """A form with no button may have a link that looks like one, straight after its fields."""
    following = form.elements[form.elements.index(field.element) :]
    link = next((one for one in following if one.role in roles.PRESSED - {"button"}), None)
    control = index.control(link.ref) if link else None
    return [control] if control and vocabulary.SUBMITTING.intersection(control.words[:1]) else []


def _may_send(button: Control, field: Control) -> bool:
    """Not if it is another form's, or a neighbouring post's. A row's box is no field to send."""
    if (form := button.place.region("form")) is not None:
        return form is field.place.region("form")
    posts = {one for item in field.place.items for one in item.series if one is not item}
    has_own_box = (
        any(roles.takes_text(one.element) for one in item.controls)
        for item in posts.intersection(button.place.items)
        if item.title and field.repeated
    )
    return not (field.selects_row or any(has_own_box))


def save_buttons(index: Index, near: Control) -> list[Control]:
    """The nearest that may keep what is in this field, by what their labels begin with."""
    for block in near.element.ancestors():
        inside = filter(None, (index.control(one.ref) for one in block.elements))
        buttons = [one for one in inside if one.element.role in roles.BUTTONS]
        named = [one for one in buttons if vocabulary.SAVING.intersection(one.words[:1])]
        if found := [*filter(only_saves, named)]:
            return found
        if block.kind in ("form", "dialog", "main", "page"):
            adding = [one for one in buttons if vocabulary.CREATING.intersection(one.words[:1])]
            found = _plainest(named) or adding * (block.kind == "dialog")
            return found * (len(found) == 1)
    return []


def only_saves(button: Control) -> bool:
    """Whether it is like "Apply" or "Submit changes", and not "Apply now" or "Submit"."""
    verb, *rest = button.words
    is_plain = verb in vocabulary.UPDATING or (verb in vocabulary.KEEPING and not rest)
    return is_plain or not vocabulary.CHANGES.isdisjoint(rest[:1])


def _searches(button: Control) -> bool:
    form = button.place.region("form")
    return form is not None and any(map(roles.is_search_box, form.elements))


def refused(index: Index, asked: Form) -> Form:
    """The entries that the page now marks as wrong, each with its reason."""
    found = []
    for entry in asked:
        controls = tuple(filter(None, (index.control(one.element.ref) for one in entry.controls)))
        if wrong := next(
            (one.element for one in controls if "invalid" in one.element.states), None
        ):
            found.append(Entry(entry.name, controls, fault_of(wrong)))
    return found


def fault_of(field: Element) -> str:
    """Why the page marks it as wrong."""
    reason = field.attributes.get("error") or field.attributes.get("description")
    return say.sentence(say.brief(reason or _text_after(field), 160))


def _text_after(field: Element) -> str:
    branch: Element | Block = field
    for block in field.ancestors():
        for node in block.children[block.children.index(branch) + 1 :]:
            is_text = isinstance(node, Text) or (isinstance(node, Block) and not node.elements)
            return node.text if is_text and not isinstance(node, Element) else say.MARKED_WRONG
        branch = block
    return say.MARKED_WRONG


def fellow_boxes(box: Element) -> list[Element]:
    """The tick boxes that stand with this one, with no text or other control among them."""
    block = next((one for one in box.ancestors() if one.elements[1:]), None)
    runs: list[list[Element]] = [[]]
    for node in block.walk() if block else ():
        if isinstance(node, Element) and node.role == box.role:
            runs[-1].append(node)
        elif not isinstance(node, Block) or node.kind in ("heading", "group"):
            runs.append([])
    return next((run for run in runs if box in run), [])
