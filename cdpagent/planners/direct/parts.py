"""The parts of a view as people speak of them: controls, their items, and what is around."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import dropwhile, islice

from cdpagent.core.view import Block, Element
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import (
    DATES,
    MONTHS,
    Words,
    is_code,
    is_plural,
    stem,
    words,
)
from cdpagent.language.en.values import LABEL_LEAD_INS, LARGE_BOX
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.names import Name, is_named_by_hint, other_names, shorter_names

FURNITURE = {"navigation", "banner", "contentinfo", "complementary", "search", "menu", "tablist"}
FIGURE = re.compile(r"\W?[\d.,]+\W?")
_DATE_IN_FIGURES = re.compile(r"\b\d\d?([./-])\d\d?\1\d\d(\d\d)?\b")
_OPENS = vocabulary.OPENING & vocabulary.SOFT
_SAMPLE = 20
_TITLES = ("link", "clickable", "option", "treeitem")


@dataclass(frozen=True, slots=True)
class Place:
    """Where something stands. `lead` is the last few texts before it, under the same heading."""

    item: Item | None = None
    regions: tuple[Block, ...] = ()
    headings: tuple[tuple[int, str], ...] = ()
    caption: str = ""
    lead: tuple[str, ...] = ()
    column: str = ""
    in_heading: bool = False

    @property
    def items(self) -> Iterator[Item]:
        """Innermost first."""
        item = self.item
        while item:
            yield item
            item = item.place.item

    @property
    def is_furniture(self) -> bool:
        """Whether it is in the site's frame rather than in this page's content."""
        kinds = [block.kind for block in self.regions]
        # Some applications put the panels inside their list of tabs.
        is_a_panel = kinds[:1] == ["tablist"] and "region" in kinds
        return not FURNITURE.isdisjoint(kinds[is_a_panel:])

    @property
    def is_chrome(self) -> bool:
        """Whether it is in the site's header, footer or navigation."""
        kinds = {block.kind for block in self.regions}
        return "main" not in kinds and not kinds.isdisjoint(("banner", "navigation", "contentinfo"))

    def region(self, kind: str) -> Block | None:
        return next((block for block in reversed(self.regions) if block.kind == kind), None)


@dataclass(frozen=True, slots=True)
class Segment:
    """One run of an item's own words."""

    text: str
    column: str = ""
    is_heading: bool = False
    control: Control | None = None


@dataclass(eq=False)
class Item:
    """A row, card, post or result. Its `series` is it and its like neighbours.

    A table's record may go on in one `more` row.
    """

    block: Block
    place: Place
    series: list[Item]
    more: Block | None = None
    segments: list[Segment] = field(default_factory=list)
    controls: list[Control] = field(default_factory=list)

    @cached_property
    def title(self) -> str:
        heading = next((one.text for one in self.segments if one.is_heading), "")
        main = self.main.label if self.main and not self.main.is_verb else ""
        texts = [one.text for one in self.segments]
        named = [one for one in self.segments if re.search(r"[^\W\d]{3}", one.text)]
        undated = [one for one in named if not _is_a_date(one.text)]
        if main and undated and _is_a_date(main):  # a ledger's line goes by what it is for
            main = min(undated, key=self._repeats).text
        first = "".join(one.text for one in (undated or named)[:1])
        return heading or main or first or " ".join(dict.fromkeys(texts))

    def _repeats(self, segment: Segment) -> int:
        """How many of its column's values stand there more than once."""
        cells = (one for item in self.series[:_SAMPLE] for one in item.segments)
        texts = [one.text for one in cells if one.column == segment.column]
        return len(texts) - len(set(texts))

    @cached_property
    def code(self) -> str:
        """The identifier that a table's row starts with, such as "1042" or "T-14"."""
        first = self.segments[0].text if self.segments and self.block.kind == "row" else ""
        return first if is_code(first) else ""

    @property
    def is_tile(self) -> bool:
        """Whether it is only a figure and what that counts: "12", "Orders"."""
        is_pair = self.block.kind == "item" and len(self.segments) == 2 and not self.controls
        return is_pair and any(FIGURE.fullmatch(one.text) for one in self.segments)

    def is_headed(self, noun: str) -> bool:
        """Whether its heading says that it is of this sort, as "Ann commented" does."""
        said = (word for one in self.segments if one.is_heading for word in words(one.text))
        return stem(noun) in map(stem, said)

    @property
    def is_for_writing(self) -> bool:
        """Whether it is the box for a new post, which stands in line with those that are there."""
        form = next((one.place.region("form") for one in self.controls[-1:]), None)
        has_box = any("multiline" in one.element.states for one in self.controls)
        return has_box and form is not None and form not in self.place.regions

    @cached_property
    def entries(self) -> list[Control]:
        """The things that it only gathers, as a board's column does cards and a day its events."""
        if cards := [one for one in self.controls[1:] if roles.is_card(one.element)]:
            return cards
        are_events = not self.main and all(
            one.element.role == "button" and not (one.is_verb or roles.is_disclosure(one.element))
            for one in self.controls
        )
        is_headed = any(one.is_heading for one in self.segments)
        return [one for one in self.controls if len(one.words) > 1] * (are_events and is_headed)

    @cached_property
    def only_gathers(self) -> bool:
        """Whether it has entries, or cards that are items themselves."""
        return bool(self.entries) or any(map(roles.is_card, self.block.elements[1:]))

    @property
    def handle(self) -> Control | None:
        """The control that stands for it."""
        return self.main or next(iter(self.controls), None)

    @cached_property
    def main(self) -> Control | None:
        """What one clicks to open it: its title or, failing that, its "View"."""
        shown = [
            one for one in self.controls if one.is_itself and one.element.role in roles.PRESSED
        ]
        titles = [
            one
            for one in shown
            if one.is_title and not (one.wraps or roles.is_a_contact(one.element))
        ]
        if any(one.control is None and one.text[2:] for one in self.segments[:1]):
            titles = [one for one in titles if not one.is_cell]  # it has its name before them
        headings = " ".join(one.text for one in self.segments if one.is_heading)
        longest = max((len(one.label) for one in titles), default=0)
        found = [one for one in titles if one.label in headings]
        found += [one for one in titles if len(one.label) * 3 >= longest]
        found += [
            one
            for one in shown
            if one.words and vocabulary.OPENING.issuperset(one.words[:1])
            if one.repeated or len(one.words) < 3
            if vocabulary.MENU_NAMES.isdisjoint(one.words[1:])  # "More actions"
        ]
        return next((one for one in found if not roles.is_disclosure(one.element)), None)


@dataclass(eq=False)
class Control:
    """An element, or an `option` of one, or an entry that is `held` in the menu that it opens."""

    element: Element
    label: str
    place: Place
    option: bool = False
    held: bool = False

    def __repr__(self) -> str:
        return f'{"option" if self.option else self.element.role} "{self.label}"'

    @property
    def is_itself(self) -> bool:
        return not (self.option or self.held)

    @property
    def is_main(self) -> bool:
        return self.place.item is not None and self.place.item.main is self

    @property
    def is_entry(self) -> bool:
        """Whether its item only gathers it, as a column does a card."""
        return self.place.item is not None and self in self.place.item.entries

    @cached_property
    def words(self) -> Words:
        """What an icon's class says that it does tells more than the sign that it draws."""
        own = () if is_named_by_hint(self.element) else words(self.label)
        return own or (words(self._hint) if self.is_itself else ())

    @property
    def _hint(self) -> str:
        return self.element.attributes.get("hint", "")

    @property
    def is_verb(self) -> bool:
        """Whether its label names what it does, as "Delete" does, and not a thing."""
        if (
            not self.words
            or self.words[0] not in vocabulary.LABEL_VERBS
            or self.element.role == "draggable"
        ):
            return False
        may_be_title = self.element.role in ("link", "clickable") and not self.repeated
        is_short = len(self.words) <= (2 if may_be_title and self.is_itself else 6)
        is_noun = is_plural(self.label.casefold().partition(" ")[0])  # "Orders", "Reports"
        is_deed = is_short and (not is_noun or self.words[0] in vocabulary.OPENING)
        is_a_name = self._opens_a_title or self._names_its_box or self.is_among_names
        return is_deed and not (is_a_name or self.is_a_folder)

    @property
    def edits_the_title(self) -> bool:
        """Whether it is a bare "Edit", with no text between it and the page's main heading."""
        place = self.place
        follows = [level for level, _ in place.headings] == [1] and not (place.lead or place.item)
        return follows and bool(self.words) and vocabulary.EDITING.issuperset(self.words)

    @property
    def is_a_folder(self) -> bool:
        """Whether it is the Archive or the Trash in a site's navigation, and so only a place."""
        is_listed = self.element.role in _TITLES and self.place.region("navigation") is not None
        said = [word for word in self.words if not word.isdecimal()]
        return is_listed and len(said) == 1 and said[0] in vocabulary.FOLDERS

    @property
    def _names_its_box(self) -> bool:
        """Whether it is the wording of a task, such as "Call Ann", beside the box for that."""
        box = next(iter(self.place.item.controls), self) if self.place.item else self
        is_its_box = box is not self and box.element.role == "checkbox"
        return is_its_box and self.element.role in _TITLES and box.words == self.words

    @property
    def _opens_a_title(self) -> bool:
        """Whether its label is "Open" or the like before its item's title, as a card's may be."""
        if self.place.item is None or self.repeated:
            return False
        verb, *rest = self.label.casefold().split() or [""]
        is_long = len(rest) > 3 or (":" in self.label and len(rest) > 1)
        return is_long and verb in _OPENS and rest[0] not in vocabulary.RELATIONS

    @cached_property
    def is_title(self) -> bool:
        """Whether it is named by its item's own words."""
        element = self.element
        if element.role not in _TITLES or not self.is_itself:
            return self.is_itself and self._opens_a_title
        item = self.place.item
        is_everywhere = (
            self.repeated
            and item is not None
            and len(item.controls) > 1
            and (
                sum(
                    any(one.words == self.words for one in each.controls)
                    for each in item.series[:3]
                )
                > 2
            )
        )
        return len(self.label) > 1 and not (
            self._hint or is_everywhere or (self.is_verb and self.repeated)
        )

    @property
    def is_cell(self) -> bool:
        """Whether it shows its column's value: a grid's cell, or a menu's button in a table."""
        states = self.element.states
        is_menu = "popup" in states and self.element.role == "button" and not self.is_verb
        return "cell" in states or (is_menu and bool(self.place.column))

    @property
    def value(self) -> str:
        """What it holds as a field. A cell has that for its label."""
        return (self.label if self.is_cell else self.element.value) or ""

    @cached_property
    def grip_of(self) -> str:
        """For a wordless handle to drag by, the nearest text: that of the row which it moves."""
        if self.element.role != "draggable" or any(map(str.isalnum, self.label)):
            return ""
        rows = islice(self.element.ancestors(), 3)
        texts = (one.text.replace(self.label, "").strip() for one in rows)
        return next(filter(None, texts), "")

    @property
    def is_numbered(self) -> bool:
        """Whether it is a box that has only its place in a list for a label: "#2"."""
        return roles.is_tickable(self.element) and bool(re.fullmatch(r"#\d+|\d+[.)]", self.label))

    @property
    def is_coded(self) -> bool:
        """Whether it is a box that has its row's identifier for a label: "1042"."""
        code = self.place.item.code if self.place.item else ""
        return self.element.role == "checkbox" and bool(code) and self.label == code

    @property
    def selects_row(self) -> bool:
        """Whether it is the box that marks its item, and no setting or option."""
        item = self.place.item
        if item is None or self.element.role != "checkbox":
            return False
        # A grid's row and its first cell may take clicks themselves.
        if next(one for one in item.controls if one.element.role != "clickable") is not self:
            return False
        # A link within its own label, as to the terms, is nothing more.
        has_more = any(
            one.element.role in roles.PRESSED and not _is_inside(one.label, self.label)
            for one in item.controls
        )
        # A toolbar's one box is a setting, whatever stands beside it.
        others = (one for one in item.series if one is not item)
        has_more &= not item.series[1:] or any(
            control.element.role == "checkbox" for one in others for control in one.controls[:3]
        )
        has_more |= self.is_coded and not self.place.column
        return has_more or not vocabulary.PICKING.isdisjoint(self.words[:1])

    wraps: bool = False
    """Whether it only holds the next control and has its label, or is a dropdown's inner box."""

    is_copy: bool = False
    """Whether it is under a table, and only repeats a control over it."""

    is_among_names: bool = False
    """Whether the other rows have a name in its place, as for "Rent" in a list of costs."""

    is_the_large_box: bool = False

    repeated: bool = False
    """Whether another control has the same label."""

    own_names: tuple[Words, ...] = ()
    """What the user has called it."""

    def is_tooltip(self, name: Words) -> bool:
        """Whether that name only explains its label. A part of an explanation names nothing."""
        return bool(self.words) and self.words != name == words(
            self.element.attributes.get("title", "")
        )

    @cached_property
    def names(self) -> list[Name]:
        """All that it may be called."""
        names = [(words(self.label), 0.0), *((name, -0.3) for name in self.own_names)]
        if self.is_itself:
            names += shorter_names(self.label)
            if self.element.role == "checkbox":  # "Select Rota" goes by "Rota"
                names += [(one[1:], cost) for one, cost in names if vocabulary.PICKING & {*one[:1]}]
            names += [*other_names(self.element), *self._names_by_its_job()]
        return [name for name in dict.fromkeys(names) if name[0]]

    def _names_by_its_job(self) -> Iterator[Name]:
        element = self.element
        if self.is_the_large_box:
            yield from (((word,), 0.5) for word in sorted(LARGE_BOX))
        if "multiline" in element.states and not self.label:  # an editor, below its toolbar
            yield from ((words(text), 0.3) for _, text in self.place.headings[-1:])
        if roles.takes_text(element):  # "Add title", "Enter your name"
            yield tuple(dropwhile(LABEL_LEAD_INS.__contains__, self.words)), 0.05
        if self.place.item and element.role in _TITLES and _is_a_date(self.label):
            yield words(vocabulary.ROLE_NAMES["date"]), 0.3
        if self._opens_a_title:
            yield self.words[1:], 0.0
        if "popup" in element.states and vocabulary.EDITING.intersection(self.words[:1]):
            yield self.words[1:], 0.2  # "Edit labels" is the menu of labels
        if self.words[:2] in vocabulary.RETURNING:
            yield self.words[2:], 0.1
        if self.place.column and (element.role not in roles.PRESSED or self.is_cell):
            yield words(self.place.column), 0.3 if self.is_cell else 0.1


def _is_inside(link: str, label: str) -> bool:
    return label.endswith((link, f"{link}.")) and not label.startswith(link)


def _is_a_date(text: str) -> bool:
    """A day, and not a month alone, which may well be what its row is about."""
    is_dated = any(one.search(text.casefold()) for one in (*DATES, _DATE_IN_FIGURES))
    return is_dated and all(one in MONTHS or one[0].isdigit() for one in words(text))
