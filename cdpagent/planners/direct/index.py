"""Finds a view's controls and items, and looks them up by word."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from cdpagent.core.view import Block, Element, Text, View
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import Words, words
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.names import is_a_menus_name
from cdpagent.planners.direct.parts import FURNITURE, Control, Item, Place, Segment
from cdpagent.planners.direct.structure import (
    ItemFinder,
    column_titles,
    holds,
    is_title_row,
    second_rows,
)

_SCOPES = FURNITURE | {"dialog", "group", "form", "region", "frame", "alert", "main"}
_LONGEST_CAPTION = 120
_LONGEST_VALUE = 2_000
_LEAD = 3
_SAMPLE = 20


class Index:
    """Built once a view, off the event loop."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.controls: list[Control] = []
        self.items: list[Item] = []
        self.frame: list[str] = [view.title]
        """The texts that belong to no item: titles, headings, captions and the site's links."""
        self._texts: list[str] = []
        self._finder = ItemFinder()
        self._walk(view.root, Place())
        for outer, inner in pairwise(one for one in self.controls if one.is_itself):
            if outer.label == inner.label and holds(outer.element.box, inner.element.box):
                # A dropdown's own box for searching only stands in for it.
                (inner if outer.element.role == "combobox" else outer).wraps = True
        wrappers = {one.element for one in self.controls if one.wraps}
        wrappers.update(one.element for item in self.items for one in _around_its_link(item))
        copies = {one for bar in self._finder.bars[1::2] for one in bar.elements}
        for control in self.controls:
            control.wraps = control.element in wrappers  # with what its menu holds
            control.is_copy = control.element in copies
        counts = Counter(
            one.words for one in self.controls if not (one.option or one.wraps or one.is_copy)
        )
        for control in self.controls:
            control.repeated = counts[control.words] > 1
        large = [one for one in self.controls if "multiline" in one.element.states]
        if len(large) == 1 and vocabulary.HEADINGS.isdisjoint(large[0].words):
            large[0].is_the_large_box = True
        for item in self.items:
            for at, control in enumerate(item.controls):
                control.is_among_names = _is_among_names(control, item, at)
            item.segments = [one for one in item.segments if _describes_item(one)]
            if item.is_tile:
                self.frame += [one.text for one in item.segments]

    @cached_property
    def by_word(self) -> dict[str, list[Control]]:
        found: dict[str, list[Control]] = {}
        for control in self.controls:
            for word in {word for name, _ in control.names for word in name}:
                found.setdefault(word, []).append(control)
        return found

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        texts = {*self._texts, *self.frame}
        return frozenset(self.by_word).union(*map(words, texts))

    @cached_property
    def frame_words(self) -> frozenset[str]:
        verbs = (one.words for one in self.controls if one.is_verb)
        return frozenset().union(*map(words, set(self.frame)), *verbs)

    @cached_property
    def box_labels(self) -> frozenset[Words]:
        return frozenset(one.words for one in self.controls if roles.is_tickable(one.element))

    @cached_property
    def sections(self) -> frozenset[Words]:
        """The headings that stand over boxes to tick."""
        boxes = (one for one in self.controls if roles.is_tickable(one.element))
        return frozenset(words(text) for one in boxes for _, text in one.place.headings)

    @cached_property
    def _by_ref(self) -> dict[int, Control]:
        return {one.element.ref: one for one in self.controls if one.is_itself}

    def control(self, ref: int | None) -> Control | None:
        return None if ref is None else self._by_ref.get(ref)

    def _walk(self, block: Block, place: Place) -> Place:
        """Returns the place after the block: headings and captions carry on past its end."""
        series: list[Item] = []
        items = self._finder.items_in(block, is_in_item=place.item is not None)
        columns = iter(column_titles(block))
        seconds = second_rows(block)
        passed = set(seconds.values())
        for node in block.children:
            if not isinstance(node, Block):
                place = self._leaf(node, place)
            elif node in passed:
                continue
            elif is_title_row(node):
                self._walk(node, place)
                place = replace(place, caption=node.text[:_LONGEST_CAPTION])
            elif node in items or node in seconds:
                item = Item(node, place, series, more=seconds.get(node))
                series.append(item)
                self.items.append(item)
                for part in filter(None, (node, item.more)):
                    self._walk(part, replace(place, item=item, lead=()))
            elif node.kind == "cell":
                self._walk(node, replace(place, column=next(columns, "")))
            elif node.kind in _SCOPES:
                self.frame.append(node.name)
                apart = node.kind in ("dialog", "contentinfo", "navigation")
                inner = Place(place.item) if apart else place
                self._walk(node, replace(inner, regions=(*place.regions, node)))
            elif node.kind == "heading":
                self._walk(node, replace(place, in_heading=True))
                outer = tuple(one for one in place.headings if one[0] < node.level)
                headings = (*outer, (node.level, node.text))
                place = replace(place, headings=headings, caption="", lead=())
            else:
                regions = (*place.regions, node) if node.name else place.regions
                self.frame += [node.name] if node.name else []
                inner = replace(place, regions=regions) if node.name else place
                after = self._walk(node, inner)
                if node.kind != "item" or place.item:  # a section's heading ends with it
                    place = replace(after, regions=place.regions) if node.name else after
        return place

    def _leaf(self, node: Text | Element, place: Place) -> Place:
        item, is_heading = place.item, place.in_heading
        if isinstance(node, Text):
            self._texts.append(node.text)
            if item is None:
                self.frame.append(node.text[:_LONGEST_CAPTION])
            elif not node.struck:
                item.segments.append(Segment(node.text, place.column, is_heading))
            is_caption = len(node.text) < _LONGEST_CAPTION and re.search(r"[^\W\d]{2}", node.text)
            caption = node.text if is_caption else place.caption
            return replace(place, caption=caption, lead=(*place.lead[1 - _LEAD :], node.text))
        own = Control(node, node.name, place)
        found = [own, *(Control(node, one, place, option=True) for one in node.options)]
        if (lines := node.attributes.get("holds", "").splitlines()) and _opens_something(own):
            entries = (line for line in lines if len(line) < 200 and line.strip(".,;:!?… "))
            found += [Control(node, line, place, held=True) for line in entries]
        self.controls += found
        if item is None or place.is_furniture:
            self.frame.append(node.name)
        if item is not None:
            item.controls += found
            text = (node.value or "")[:_LONGEST_VALUE] if roles.is_field(node) else node.name
            if text:
                self._texts.append(text)
                item.segments.append(Segment(text, place.column, is_heading, own))
        return place


def _around_its_link(item: Item) -> list[Control]:
    """The row and its parts that have their name from its link, and may only listen for it."""
    link = next((one for one in item.controls[:_SAMPLE] if one.element.role == "link"), None)
    before = item.controls[: item.controls.index(link)] if link and link.label else []
    return [
        one
        for one in before
        if link and one.element.role == "clickable" and one.label.startswith(link.label)
        if holds(one.element.box, link.element.box)
    ]


def _is_among_names(control: Control, item: Item, at: int) -> bool:
    is_link = control.is_itself and control.element.role in ("link", "clickable")
    if control.repeated or not (is_link and control.is_verb):
        return False
    others = [one.controls[at].words for one in item.series[:_SAMPLE] if one.controls[at:]]
    names = sum(bool(one) and one[0] not in vocabulary.LABEL_VERBS for one in others)
    return names > max(1, len(others) / 2) and any(one.control is None for one in item.segments)


def _describes_item(segment: Segment) -> bool:
    """What its buttons say is about them, not about it."""
    control = segment.control
    if control is None or control.is_cell:
        return True
    if segment.is_heading or control.element.role not in roles.PRESSED:
        is_an_order = control.is_verb or not vocabulary.PICKING.isdisjoint(control.words[:1])
        return not ((is_an_order or control.repeated) and control.selects_row)
    is_button = control.element.role == "button" and control.repeated
    return not (control.is_verb or is_button) and re.search(r"\w", segment.text) is not None


def _opens_something(control: Control) -> bool:
    """Looking must press nothing that acts, and a "Delete" may well hold a hidden panel."""
    element = control.element
    if element.role == "treeitem":
        return "collapsed" in element.states
    if element.states & {"expanded", "selected", "disabled", "submit"}:
        return False
    return (
        roles.is_disclosure(element)
        or element.role == "tab"
        or not control.is_verb
        or (is_menu_button(control))
    )


def is_linked_submenu(control: Control) -> bool:
    """An entry of a menu that opens more under the pointer, and is a link when it is clicked."""
    element = control.element
    is_link = element.role == "menuitem" and not element.attributes.get("href", "#").endswith("#")
    menus = [one for one in control.place.regions if one.kind == "menu"]  # the first is the bar
    return is_link and "collapsed" in element.states and bool(menus[1:])


def is_menu_button(control: Control) -> bool:
    is_button = control.is_itself and control.element.role in roles.BUTTONS
    return is_button and (is_a_menus_name(control.words) or "popup" in control.element.states)
