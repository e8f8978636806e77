"""Describes a control by its meaning, and finds the control that has it. Pure."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from urllib.parse import urlsplit

from cdpagent.core.routine import Target
from cdpagent.core.view import Block, Element, Text, View
from cdpagent.language.en import routines as vocabulary
from cdpagent.language.en.normalize import Words, words
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.parts import FURNITURE, Control
from cdpagent.planners.direct.structure import blocks, leaves
from cdpagent.planners.routine.labels import (
    Likeness,
    Setting,
    holds,
    is_bare_undoing,
    likeness,
    significant,
    spelt,
)
from cdpagent.planners.routine.look_alikes import column_of, is_under_another, names_another

_NEIGHBOURS = 2
_MOST_KEYS = 4
_MOST_IN_ROW = 16  # controls
_MOST_OFFERED = 5
_LONGEST_KEY = 120
_VOLATILE = re.compile(vocabulary.VOLATILE, re.IGNORECASE)
_AGE = re.compile(vocabulary.AGE, re.IGNORECASE)
_IDENTIFIER = re.compile(r"\S+@\S+|#\d+|[A-Za-z]+[-_]?\d{2,}[\w-]*")
_TIE_BREAKS = ("link", "after", "field")


@dataclass(frozen=True, slots=True)
class Match:
    """Either the control that it is `sure` of, or those that the user could be asked about."""

    sure: Control | None = None
    doubtful: tuple[Control, ...] = ()


class Survey:
    """One view's controls. Make it, and use it, off the event loop."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.index = Index(view)
        self.controls = [one for one in self.index.controls if one.is_itself]

    def describe(self, control: Control) -> Target:
        twins = [one for one in self._like(control.element.role, _label(control)) if one != control]
        twins = [one for one in twins if not (one.wraps or control.wraps)]
        at = self.controls.index(control)
        around = self.controls[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1]
        near = (_label(one)[:_LONGEST_KEY] for one in around if one is not control)
        target = Target(
            role=_role(control.element),
            label=_label(control),
            row=(row := self._row(control, twins)),
            under=column_of(control, row[0]) if row else "",
            column=control.place.column,
            group=next(self._groups(control), ""),
            area=_area(control),
            frame=_frame(control),
            near=tuple(dict.fromkeys(filter(None, near))),
            twins=bool(twins) or not _label(control),
        )
        for key in _TIE_BREAKS:
            rivals = [one for one in twins if self._fits(target, one)]
            own = _tie_break(control, key)
            if any(_tie_break(one, key) != own for one in rivals) or not target.label:
                target = target.model_copy(update={key: own})
        if any(_role(one.element) != target.role and self._fits(target, one) for one in twins):
            target = target.model_copy(update={"by_role": True})
        alike = [one for one in self.controls if one is control or one in twins]
        alike = [one for one in alike if self._fits(target, one)]
        if len(alike) > 1 and control in alike and not _do_the_same(alike):
            return target.model_copy(update={"nth": (alike.index(control) + 1, len(alike))})
        return target

    def find(self, target: Target) -> Match:
        family = [one for one in self.controls if _is_of_family(target.role, one.element)]
        rated = {one: self._likeness(target, one) for one in family}
        best = max((rated[one] for one in family if self._fits(target, one)), default=0)
        fitting = [one for one in family if rated[one] == best and self._fits(target, one)]
        if best >= Likeness.REWORDED and (sure := _only(target, fitting)):
            return Match(sure)
        doubtful = [one for one in family if rated[one] and not one.wraps] or [
            one for one in family if self._stands_in_place(target, one)
        ]
        if target.row:  # another row's button is no near miss
            doubtful = [one for one in doubtful if self._resembles_row(target, one)]
        doubtful.sort(key=lambda one: (not self._fits(target, one), -rated[one]))
        return Match(None, tuple(doubtful[:_MOST_OFFERED]))

    def opener(self, target: Target) -> Control | None:
        """The one closed section or menu that holds its label, and is in its row."""
        found = {
            one.element.ref
            for one in self.index.controls
            if one.held and likeness(target.label, one.label) >= Likeness.REWORDED
            if roles.is_disclosure(one.element) or one.element.role == "tab"
            if {*map(spelt, target.row)} <= self._row_texts(one)
        }
        return self.index.control(found.pop()) if len(found) == 1 else None

    def holding(self, target: Target, old: str, new: str) -> list[Control]:
        """The target's likes that are named by `new`, as it was by `old`."""
        by_label = holds(words(target.label), old)
        return [
            one
            for one in self.controls
            if _role(one.element) == target.role and not one.wraps
            if (
                holds(words(_label(one)), new)
                if by_label
                else self._likeness(target, one) >= Likeness.REWORDED
                and any(holds(text, new) for text in self._row_texts(one))
            )
        ][:_MOST_OFFERED]

    def _like(self, role: str, label: str) -> list[Control]:
        said = words(label)
        return [
            one
            for one in self.controls
            if words(_label(one)) == said and _family(one.element.role) == _family(role)
        ]

    def _likeness(self, target: Target, control: Control) -> Likeness:
        label = _label(control)
        subject = self._subject | {*significant(target.group)}
        is_field = _family(target.role) == "field"
        found = likeness(target.label, label, Setting(subject, is_field, bool(target.row)))
        if found > Likeness.DOUBTFUL and names_another(target, control, label):
            found = Likeness.DOUBTFUL
        # What stood beside it all along is not it under a new name.
        if found < Likeness.SAME and any(words(one) == words(label) for one in target.near):
            return Likeness.NONE
        return found

    def _fits(self, target: Target, control: Control) -> bool:
        """Whether all but the label does."""
        area = _area(control)
        if _frame(control) != target.frame or (area == "dialog") != (target.area == "dialog"):
            return False
        if target.row and not {*map(spelt, target.row)} <= self._row_texts(control):
            return False
        if target.row and is_under_another(target, control):
            return False
        if target.by_role and _role(control.element) != target.role:
            return False
        column = control.place.column
        if target.column and column and likeness(target.column, column) < Likeness.REWORDED:
            return False
        if not self._is_in_group(target, control):
            return False
        if not target.twins:
            return area == target.area or self._keeps_company(target, control)
        return area == target.area and all(
            getattr(target, key) in ("", _tie_break(control, key)) for key in _TIE_BREAKS
        )

    def _is_in_group(self, target: Target, control: Control) -> bool:
        groups = list(self._groups(control))
        if not target.group or spelt(target.group) in self._row_texts(control):
            return True
        exactly = target.twins or (is_bare_undoing(target.label) and not target.row)
        if any(_is_same_group(target.group, one, exactly=exactly) for one in groups):
            return True
        is_elsewhere = any(words(one) == words(target.group) for one in self._all_groups)
        return not (exactly or groups or is_elsewhere)

    def _keeps_company(self, target: Target, control: Control) -> bool:
        """Whether its part of the page holds one of its old neighbours."""
        parts = (one for one in control.element.ancestors() if one.kind in FURNITURE)
        if (part := next(parts, None)) is None:
            return target.role in roles.PRESSED
        return not {*map(words, target.near)}.isdisjoint(words(one.name) for one in part.elements)

    def _stands_in_place(self, target: Target, control: Control) -> bool:
        """Whether it is new, and among the old neighbours."""
        near, at = {*map(words, target.near)}, self.controls.index(control)
        beside = [words(_label(one)) for one in self.controls[max(0, at - 1) : at + 2]]
        return words(_label(control)) not in near and sum(one in near for one in beside) >= min(
            2, max(1, len(beside) - 1)
        )

    def _resembles_row(self, target: Target, control: Control) -> bool:
        shown = {word for text in self._row_texts(control) for word in text}
        return not shown.isdisjoint(words(target.row[0]))

    def _row(self, control: Control, twins: list[Control]) -> tuple[str, ...]:
        """Its item's title, its identifiers, and whatever else sets the item apart."""
        item, element = control.place.item, control.element
        if item is None or (
            not twins and (_stands_for_itself(control) or item.block.elements[_MOST_IN_ROW:])
        ):
            return ()
        texts = [
            one.text
            for one in item.segments
            if (one.control is None or (one.control is not control and one.control.is_title))
            and one.text not in self._titles
            and len(one.text) < _LONGEST_KEY
            and words(one.text) not in ((), words(element.name))
            and not _VOLATILE.search(one.text)
        ]
        texts.sort(key=lambda text: text != item.title)
        keys = [*texts[:1], *filter(_IDENTIFIER.fullmatch, texts[1:])]
        for text in texts:
            rivals = [one for one in twins if {*map(spelt, keys)} <= self._row_texts(one)]
            if any(spelt(text) not in self._row_texts(one) for one in rivals):
                keys.append(text)
        return tuple(dict.fromkeys(keys))[:_MOST_KEYS]

    def _row_texts(self, control: Control) -> set[Words]:
        """Those of its item or, with none, of the least part of the page that says anything.

        A row may become a section, so its title may have become a heading.
        """
        title = {spelt(one) for one in islice(self._groups(control), 1)}
        if item := control.place.item:
            return {spelt(one.text) for one in item.segments} | _own_texts(item.block) | title
        block = next((one for one in control.element.ancestors() if _own_texts(one)), None)
        alike = [one for one in block.elements if one.name == control.label] if block else []
        if block is None or len(alike) != 1:
            return title
        # Several headings divide it, and only the one over the control tells of that.
        is_divided = sum(one.kind == "heading" for one in blocks(block)) > 1
        over = {spelt(text) for _, text in control.place.headings[-1:]}
        return title | (over if is_divided else _own_texts(block))

    def _groups(self, control: Control) -> Iterator[str]:
        """Innermost first. The title of the whole page is none: it may name another record."""
        place = control.place
        regions = [one for one in reversed(place.regions) if one.name and one.kind != "main"]
        inner = [one for one in regions if one.kind in ("group", "dialog")]
        is_apart = place.region("dialog") is not None
        headings = [text for level, text in place.headings if is_apart or level in self._ranks]
        yield from (one.name for one in inner)
        yield from reversed(headings)
        yield from (one.name for one in regions if one not in inner)

    @cached_property
    def _headings(self) -> list[Block]:
        return [one for one in blocks(self.view.root) if one.kind == "heading"]

    @cached_property
    def _ranks(self) -> set[int]:
        """Those of the headings that divide the page, which all but its first ones do."""
        levels = [one.level for one in self._headings]
        return {one for one in levels if levels.count(one) > 1 and one > 1}

    @cached_property
    def _all_groups(self) -> set[str]:
        return {name for one in self.controls for name in self._groups(one)}

    @cached_property
    def _subject(self) -> frozenset[str]:
        return frozenset(
            word for title in (self.view.title, *self._titles) for word in words(title)
        )

    @cached_property
    def _titles(self) -> list[str]:
        found = [one.text for one in self._headings if one.level == 1]
        return found if len(found) < 3 else []  # more than the site's and the page's are items'


def _only(target: Target, fitting: list[Control]) -> Control | None:
    for narrower in (lambda one: _role(one.element) == target.role, lambda one: not one.wraps):
        fitting = list(filter(narrower, fitting)) or fitting
    if target.nth:
        return (
            fitting[target.nth[0] - 1]
            if 0 < target.nth[0] <= len(fitting) == target.nth[1]
            else None
        )
    return fitting[0] if len(fitting) == 1 or _do_the_same(fitting) else None


def _do_the_same(controls: list[Control]) -> bool:
    """As two plain links to one address do, and a form's Save at its top and at its bottom."""

    def deed(control: Control) -> object:
        element, attributes = control.element, control.element.attributes
        if attributes.get("effect") == "get" and "#" not in attributes.get("href", "#"):
            return attributes["href"]
        if "submit" in element.states and (form := control.place.region("form")):
            return form, control.place.item, attributes.get("name"), control.place.headings[1:]
        return control

    return len({*map(deed, controls)}) == 1


def _is_same_group(was: str, now: str, *, exactly: bool) -> bool:
    if likeness(was, now) >= Likeness.REWORDED:
        return True
    old, new = ({*significant(re.sub(r"\(\d+\)", "", one))} for one in (was, now))
    return not exactly and bool(new) and new < old


def _stands_for_itself(control: Control) -> bool:
    """A title does, and a field whose row is only how its form is laid out."""
    item, element = control.place.item, control.element
    if element.role in roles.PRESSED and control.is_title:
        return item is not None and item.main is control
    link = item.main.element.attributes.get("href", "#") if item and item.main else "#"
    is_titled = item is not None and any(one.is_heading for one in item.segments)
    is_titled |= "#" not in link and item is not None and bool(item.main and item.main.is_title)
    is_layout = not (is_titled or control.place.column or control.is_verb)
    return is_layout and element.role not in roles.PRESSED


def _own_texts(block: Block) -> set[Words]:
    return {
        spelt(one.text if isinstance(one, Text) else one.name)
        for one in leaves(block)
        if isinstance(one, Text) or one.role == "link"
    }


def _label(control: Control) -> str:
    attributes = control.element.attributes
    label = control.label or attributes.get("placeholder") or attributes.get("hint", "")
    return " ".join(_AGE.sub("", label).split()) or label


def _role(element: Element) -> str:
    return "password" if "secret" in element.states else element.role


def _family(role: str) -> str:
    pressed = roles.PRESSED | {"menuitemcheckbox", "menuitemradio", "draggable"}
    families = {"press": pressed, "tick": roles.TICKED, "field": roles.FIELDS | {"password"}}
    return next((name for name, members in families.items() if role in members), role)


def _is_of_family(role: str, element: Element) -> bool:
    if not role:
        return roles.KINDS["control"][0](element)
    is_secret = "secret" in element.states
    return _family(role) == _family(element.role) and (role == "password") == is_secret


def _area(control: Control) -> str:
    kinds = [one.kind for one in reversed(control.place.regions)]
    return "dialog" if "dialog" in kinds else next((one for one in kinds if one in FURNITURE), "")


def _frame(control: Control) -> str:
    return next((one.site for one in control.element.ancestors() if one.kind == "frame"), "")


def _tie_break(control: Control, key: str) -> str:
    attributes = control.element.attributes
    if key == "link":
        address = urlsplit(attributes.get("href", ""))
        return address.path + f"?{address.query}" * bool(address.query)
    return control.place.caption if key == "after" else attributes.get("name", "")
