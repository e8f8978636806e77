"""A page's forms, as the questions they put."""

from dataclasses import dataclass

from cdpagent.core.view import Block, Element, Text, View
from cdpagent.planners.direct.matching import items
from cdpagent.planners.direct.matching.context import Surroundings, lineage
from cdpagent.planners.direct.matching.kinds import is_field, is_search_box, is_tickable
from cdpagent.planners.direct.speaking import brief, called


@dataclass(frozen=True, slots=True)
class Entry:
    """One field, or one set of radio buttons."""

    name: str
    controls: tuple[Element, ...]
    error: str = ""


def is_asked_about(element: Element) -> bool:
    fillable = (is_field(element) or is_tickable(element)) and not is_search_box(element)
    return fillable and not element.states & {"disabled", "readonly", "covered"}


def forms(root: Block) -> list[Block]:
    """A page with fields and no form element is one form."""
    found = [block for block in items.blocks(root) if block.kind == "form" and entries(block)]
    loose = [one for one in root.elements if is_asked_about(one) and not items.is_in(one, "form")]
    if len(loose) > sum(len(entries(form)) for form in found):
        return [Block("form", children=list(loose))]
    return found


def entries(form: Block) -> list[Entry]:
    grouped: dict[object, list[Element]] = {}
    for element in filter(is_asked_about, form.elements):
        group = next((block for block in element.ancestors() if block.kind == "group"), None)
        set_of = element.attributes.get("name") or group or "radio"
        grouped.setdefault(set_of if element.role == "radio" else element, []).append(element)
    return [Entry(_name(controls), tuple(controls)) for controls in grouped.values()]


def _name(controls: list[Element]) -> str:
    if controls[0].role != "radio":
        return called(controls[0])
    around = Surroundings(controls).described(controls[0])
    return brief(around[0]).rstrip(" :*") if around else "the next choice"


def title(form: Block) -> str:
    heading = next((block.text for block in items.blocks(form) if block.kind == "heading"), "")
    return form.name or heading or f"the form with {entries(form)[0].name}"


def about(form: Block) -> str:
    before = Surroundings(()).beside(form, form.parent, in_item=True) if form.parent else []
    return " ".join((form.name, form.text, *(n.text for n in before if isinstance(n, Block))))


def refused(view: View, asked: list[Entry]) -> list[Entry]:
    """The entries that the page now marks as wrong, each with its reason."""
    found = []
    for entry in asked:
        controls = tuple(filter(None, (view.element(one.ref) for one in entry.controls)))
        if wrong := next((one for one in controls if "invalid" in one.states), None):
            attributes = wrong.attributes
            reason = attributes.get("error") or attributes.get("description") or _text_after(wrong)
            found.append(Entry(entry.name, controls, brief(reason, 160).rstrip(".") + "."))
    return found


def _text_after(field: Element) -> str:
    for branch, block in lineage(field):
        for node in block.children[block.children.index(branch) + 1 :]:
            if isinstance(node, Text) or (isinstance(node, Block) and not node.elements):
                return node.text
            return "The page marks it as wrong"
    return "The page marks it as wrong"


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
