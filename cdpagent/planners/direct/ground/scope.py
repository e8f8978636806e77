"""Weighs the controls that fit a target by how near they are to what the user is doing."""

import math
from dataclasses import replace

from cdpagent.language.en import inquiry
from cdpagent.language.en import words as vocabulary
from cdpagent.language.terms import Role, Target
from cdpagent.planners.direct import roles, subjects
from cdpagent.planners.direct.evidence import Certainty, Evidence, certainty_of, weaker
from cdpagent.planners.direct.ground.labels import Match
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.parts import Control, Item, Place

_FEW = 50


def in_scope(scene: Scene, target: Target, matches: list[Match]) -> list[Match]:
    """What is at hand comes first: the found item, an open dialog or menu, the form just filled,
    and the page's content before the site's header.
    """
    passed = scene.opened_in_vain
    matches = [
        one for one in matches if not (one.control.held and one.control.element.ref in passed)
    ]
    if not (target.position or target.number):
        matches = _in_the_bar_in_use(scene, matches)
    matches = _uncovered(_of_the_subject(scene, target, matches))
    # Of "Minutes in Spring in Reports", only the first is the tree's item that is meant.
    naming = (term for term in target.terms if not term.relation or term.role is Role.GRAMMAR)
    own = {word for term in naming for word in term.words}
    matches = [
        one
        for one in matches
        if one.control.element.role != "treeitem"
        or not own.isdisjoint(one.control.words)
        or target.position
        or target.previous
    ]
    return _weighed(scene, target, matches)


def _in_the_bar_in_use(scene: Scene, matches: list[Match]) -> list[Match]:
    """Of two like bars around a table, that is the upper one unless the lower was just used."""
    if not (scene.subject and scene.subject.is_copy):
        return [one for one in matches if not one.control.is_copy]
    copied = {one.control.words for one in matches if one.control.is_copy}
    return [
        one
        for one in matches
        if one.control.is_copy or one.control.words not in copied or one.names_item
    ]


def _of_the_subject(scene: Scene, target: Target, matches: list[Match]) -> list[Match]:
    subject = scene.subject
    item = subject.place.item if subject and (target.previous or scene.found) else None
    if item and _is_not_a_post(target) and subjects.is_written(item) and item.block.kind != "row":
        item = None  # after a comment was read, "this issue" is still the page
    if target.previous:  # to archive "it" is not to open the Archive
        matches = [one for one in matches if not one.control.is_a_folder]
    own = [one for one in matches if item and item in one.control.place.items]
    if own and not any(map(_is_sure, own)):  # the page's own control may fit the words better
        matches = [
            one for one in matches if not one.control.place.item and _is_sure(one)
        ] or matches
    if item and any(item in one.control.place.items for one in matches):
        matches = [
            one
            for one in matches
            if item in one.control.place.items or (one.names_item and not target.previous)
        ]
    elif item:  # it has no such control, and its neighbour's will not do
        matches = [
            _as_a_strangers(one, item, target)
            for one in matches
            if one.control.place.item not in item.series
        ]
    elif target.previous and scene.subject_ref and subject is None:
        matches = [_as_a_guess(one) if _is_some_items(one) else one for one in matches]
    return matches


def _is_not_a_post(target: Target) -> bool:
    nouns = {one.words[0] for one in target.terms if one.role is Role.NOUN}
    return bool(nouns & inquiry.DISCUSSED)


def _uncovered(matches: list[Match]) -> list[Match]:
    if any("covered" not in one.control.element.states for one in matches):
        best = min(one.score for one in matches)
        clear = [one for one in matches if "covered" not in one.control.element.states]
        matches = clear if min(one.score for one in clear) < best + 1 else matches
    # What lies under a dialog is not guessed at.
    return [
        one
        for one in matches
        if "covered" not in one.control.element.states or certainty_of(one.clues) <= Certainty.LOOSE
    ]


def _weighed(scene: Scene, target: Target, matches: list[Match]) -> list[Match]:
    subject = scene.subject
    form = scene.filled.place.region("form") if scene.filled else None
    ranked = []
    buttons = {
        one.control.words
        for one in matches
        if one.control.element.role == "button" and one.control.is_verb
    }
    content = [
        one.score for one in matches if one.labelled and not _is_aside(one.control.place, scene)
    ]
    on_show = (one.control for one in matches if one.control.is_itself and one.labelled)
    shown = {name for one in on_show for name, _ in one.names}
    the_pages = {one.control.words for one in matches if not one.control.place.item}
    is_hovered = any(getattr(one.intent, "how", "") == "hover" for one in scene.earlier[:1])
    pointed = subject.place.item if subject and is_hovered else None
    means_an_item = any(one.words == ("1",) and one.role is Role.GRAMMAR for one in target.terms)
    rival = min(content, default=math.inf)
    is_said = any(one.labelled and one.control.is_verb and _is_sure(one) for one in matches)
    for match in matches:
        place, states = match.control.place, match.control.element.states
        cost = 0.2 * match.control.held + 0.2 * ("disabled" in states) + 0.3 * match.control.wraps
        cost += 0.2 * (
            "cover" in match.control.element.attributes
            and match.control.repeated
            and not place.item
        )
        cost += 0.4 * (is_said and Evidence.RELATED in match.clues.values())
        cost -= 0.15 * _is_in_the_row_at_hand(match, scene)
        cost += 0.5 * (match.control.held and match.control.words in shown)
        cost += 0.8 * (means_an_item and _is_only_a_tag(match.control, matches[:_FEW]))
        cost -= 0.2 * (pointed is not None and place.item is pointed)
        cost -= 0.2 * bool(place.region("dialog") or (form and place.region("form") is form))
        cost += 0.15 * (
            match.control.element.role == "clickable" and match.control.words in buttons
        )
        is_unnamed = not match.names_item or (target.previous and subject is None)
        cost -= 0.2 * (match.control.repeated and is_unnamed and _is_the_pages(place))
        cost += 0.15 * (_is_aside(place, scene) and rival <= match.score + 0.05)
        cost += 0.3 * (place.is_chrome and not match.labelled and not target.kind)
        cost += 0.15 * (match.control.words in the_pages and _is_a_subforms(match))
        cost -= 0.15 * (place.region("menu") is not None and _is_popped_up(match.control, scene))
        ranked.append(replace(match, cost=match.cost + cost))
    return ranked


def _is_in_the_row_at_hand(match: Match, scene: Scene) -> bool:
    """Whether it is a field or a cell of the row that is being filled in."""
    control, last = match.control, scene.filled
    if last is None and scene.focused and roles.takes_text(scene.focused.element):
        last = scene.focused
    is_one_of_many = control.is_cell or (roles.is_field(control.element) and control.repeated)
    if last is None or match.names_item or not is_one_of_many:
        return False
    return (control.place.item or control.element.parent) is (
        last.place.item or last.element.parent
    )


def _is_aside(place: Place, scene: Scene) -> bool:
    """A sidebar is not while the user is at work in it."""
    side, last = place.region("complementary"), scene.filled
    return place.is_chrome or (side is not None and not (last and side in last.place.regions))


def _is_a_subforms(match: Match) -> bool:
    """Whether it is the field or the New of some part of a record, which was not named."""
    control = match.control
    is_safe = roles.is_field(control.element) or vocabulary.CREATING.intersection(control.words[:1])
    return bool(control.place.item and is_safe) and match.labelled and not match.names_item


def _is_sure(match: Match) -> bool:
    return certainty_of(match.clues) is Certainty.SURE


def _as_a_strangers(match: Match, subject: Item, target: Target) -> Match:
    """To delete "it" is neither for "Delete chat history" nor for a list's link to the Trash."""
    control, item = match.control, match.control.place.item
    if not target.previous or item is None or item in subject.place.items:
        return match
    said = sum(one.role is not Role.GRAMMAR for one in target.terms)
    unsaid = set(control.words[said:]) - vocabulary.GRAMMAR - vocabulary.SELECTED
    is_a_place = control.element.role == "link" and Evidence.SYNONYM in match.clues.values()
    is_other = is_a_place or (control.element.role == "link" and bool(unsaid))
    return replace(match, cost=match.cost + 0.5 * is_other)


def _is_only_a_tag(control: Control, matches: list[Match]) -> bool:
    """Whether a title just above it has its words too. "The parking one" is then that item."""
    box = control.element.box
    titles = (
        one.control
        for one in matches
        if one.control.element.role == control.element.role == "link"
        if 0 <= box.y - one.control.element.box.y < 3 * box.height
    )
    return any(
        set(control.words) < set(one.words) and one.words[len(control.words) + 1 :]
        for one in titles
    )


def _is_some_items(match: Match) -> bool:
    """Whether it is for one item of a list, which the words do not single out."""
    place = match.control.place
    is_listed = place.item is not None and bool(place.item.series[1:] and place.item.segments)
    is_named = Evidence.CONTEXT in match.clues.values()
    return is_listed and match.control.is_verb and not (is_named or _is_the_pages(place))


def _as_a_guess(match: Match) -> Match:
    """Once "it" is out of sight, the row under the pointer may be another one."""
    clues = {token: weaker(clue, Evidence.ASSUMED) for token, clue in match.clues.items()}
    return replace(match, clues=clues)


def _is_the_pages(place: Place) -> bool:
    """Whether its item is the one that the page is about, and no related one further down."""
    own = place.headings[-1:] if place.item and place.headings != place.item.place.headings else ()
    return any(level == 1 for level, _ in own)


def _is_popped_up(entry: Control, scene: Scene) -> bool:
    """Whether its menu is one that has been opened, and no menu bar."""
    menu = entry.place.region("menu")
    is_in_use = scene.focused is not None and menu in scene.focused.place.regions
    openers = (one for one in scene.index.view.elements if {"popup", "expanded"} <= one.states)
    return entry.is_itself and (
        is_in_use or any(menu not in list(one.ancestors()) for one in openers)
    )
