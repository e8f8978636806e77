"""Opens the menu, section or tab that holds a control which is not on show."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from cdpagent.core.actions import Click, Hover, Press
from cdpagent.core.view import Element
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.matching.context import place_words, telling
from cdpagent.planners.direct.matching.description import Description, describe
from cdpagent.planners.direct.matching.items import item_around
from cdpagent.planners.direct.matching.labels import SURE, Labels, names_of_text
from cdpagent.planners.direct.matching.lexicon import CATEGORY_NOUNS, WHOLES
from cdpagent.planners.direct.matching.resolve import Finder
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.speaking import called

if TYPE_CHECKING:
    from cdpagent.planners.direct.job import Job

_MENU_NAMES = (("more",), ("menu",), ("option",))
_MOST_OPENED = 4


def openers(
    finder: Finder, phrase: Phrase, scope: Phrase | None, allow: Callable[[Description], bool]
) -> list[tuple[Element, Description]]:
    """Controls worth opening, each with the reading under which it may hold the target.

    One that is known to hold the words will do. One whose contents are made only when it opens
    is tried if the user pointed to it, or to the item it belongs to.
    """
    known = _holding(finder)
    unknown = _unknown_menus(finder)
    found: dict[Element, Description] = {}
    readings = [one for one in describe(phrase) if one.label and allow(one)]
    for description in sorted(readings, key=lambda one: one.doubt):
        holders = [one for one, score in known.score(description.label).items() if score >= SURE]
        if holders and _is_this_page(description.context, holders):
            description = replace(description, context=None)
        places = [one for one in (scope, description.context) if one]
        if any(telling(place_words(place)) for place in places) and description.doubt < 0.1:
            holders = holders or [one for one in unknown if _may_be_meant(one, places)]
        elif not holders and "menu" in phrase.words:
            holders = [one for one in unknown if one.role != "tab"]
        for place in places:
            holders = finder.among(holders, place)
        for holder in holders:
            found.setdefault(holder, description)
    return list(found.items())


def new_holders(finder: Finder, earlier: Finder, description: Description) -> tuple[Element, ...]:
    """The closed controls that have just come into view and are known to hold the words."""
    old = {element.ref for element in earlier.view.elements}
    scores = _holding(finder).score(description.label)
    return tuple(one for one, score in scores.items() if score >= SURE and one.ref not in old)


def has_path(finder: Finder, menu: Phrase, entry: Phrase) -> bool:
    """Whether a closed control holds the entry, and either is that menu or holds it too."""

    def called_so(labels: Labels[Element], name: Phrase) -> set[Element]:
        return {one for one, score in labels.score(words(name.text)).items() if score >= 0.85}

    held = _holding(finder)
    return bool(called_so(held, entry) & (called_so(held, menu) | called_so(finder.labels, menu)))


def _may_be_meant(opener: Element, places: list[Phrase]) -> bool:
    """A section or tab is opened by its own name. A menu may also go by what it stands beside."""
    is_menu = "popup" in opener.states or not opener.name or words(opener.name)[:1] in _MENU_NAMES
    said = {word for place in places for word in telling(place_words(place))}
    return is_menu or item_around(opener) is not None or not said.isdisjoint(words(opener.name))


def _is_this_page(context: Phrase | None, holders: list[Element]) -> bool:
    """ "This document" is what the page's own menus are about."""
    if context is None or len(context) != 2 or context.first != "this":
        return False
    return context.last in CATEGORY_NOUNS - WHOLES and not any(map(item_around, holders))


def _holding(finder: Finder) -> Labels[Element]:
    closed = (one for one in finder.view.elements if _can_open(one) and "holds" in one.attributes)
    return Labels(
        closed,
        lambda one: (
            n for line in one.attributes["holds"].split("\n") for n in names_of_text(line)
        ),
    )


def _unknown_menus(finder: Finder) -> list[Element]:
    named = {
        one
        for name in _MENU_NAMES
        for one, score in finder.labels.score(name).items()
        if score > 0.75 and one.role in ("button", "clickable")
    }
    return [
        one
        for one in finder.view.elements
        if _can_open(one) and "holds" not in one.attributes and one.role != "combobox"
        if one in named or one.role == "tab" or one.states & {"popup", "collapsed"}
    ]


def _can_open(element: Element) -> bool:
    return not element.states & {"expanded", "selected", "disabled", "covered", "submit"}


def are_of_several_items(found: list[tuple[Element, Description]]) -> bool:
    """Every post has its own "Delete" in its own menu: the user must say which."""
    return (
        len({(one.name, item_around(one)) for one, _ in found})
        > len({one.name for one, _ in found})
        or len(found) > _MOST_OPENED
    )


async def open_up(job: Job, opener: Element) -> None:
    # A link's menu drops down under the pointer; a click would leave the page.
    target = opener.attributes.get("href", "#")
    leads_away = "#" not in target and target.startswith("http") and opener.role == "link"
    action = Hover(ref=opener.ref) if leads_away else Click(ref=opener.ref)
    await job.act(action, f"Opening {called(opener)}")


async def put_back(job: Job, opener: Element) -> None:
    now = job.view.element(opener.ref)
    if now and "popup" in now.states:
        await job.attempt(Press(keys="Escape"), f"Closing {called(opener)}")
    elif now and "expanded" in now.states:
        await job.attempt(Click(ref=now.ref), f"Closing {called(opener)}")
