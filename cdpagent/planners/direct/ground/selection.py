"""From the controls that fit a target's words to the ones that it means: which, and how many."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cdpagent.language.en import say
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import is_plural, words
from cdpagent.language.terms import Role, Target
from cdpagent.planners.direct import offers, roles, tallies
from cdpagent.planners.direct.evidence import Certainty, Clues, Evidence, certainty_of, weaker
from cdpagent.planners.direct.ground.finder import Accept
from cdpagent.planners.direct.ground.labels import Match, Style
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.ground.scope import in_scope
from cdpagent.planners.direct.parts import Control, Item, Place

_AS_GOOD = 0.25
MOST_AT_ONCE = 25


@dataclass(frozen=True, slots=True)
class Selection:
    """A control stands in `controls` once for each time that it is to be used."""

    controls: tuple[Control, ...]
    clues: Clues = field(default_factory=dict)
    cost: float = 0
    objection: str = ""


def select(scene: Scene, target: Target, style: Style, accept: Accept) -> list[Selection]:
    """The alternatives. Each is one control, or the several that the target means together."""
    if target.number is not None and scene.numbers is not None:
        return _numbered(scene, target, accept)
    if target.previous and all(one.role is Role.GRAMMAR for one in target.terms):
        return _subject(scene, style, accept)
    matches = in_scope(scene, target, scene.finder.find(target, style, accept))
    if not (target.position or target.count or target.every or target.compares or target.offset):
        if target.excluded:
            return [*map(_alone, _without(scene, _best_group(matches), target.excluded, style))]
        return [*map(_alone, matches), *_plural(target, style, matches)]
    numbered = [one for one in matches if target.by_number and _number_of(one)]
    if len({_number_of(one) for one in numbered}) > 1:
        own = [one for one in numbered if _number_of(one) == f"#{target.position}"]
        return [*map(_alone, own)]
    return _counted_out(scene, target, style, matches)


def _counted_out(
    scene: Scene, target: Target, style: Style, matches: list[Match]
) -> list[Selection]:
    # The site's menus are lists too, but "the first one" is not in them.
    content = [one for one in matches if one.labelled or not one.control.place.is_furniture]
    is_only_nouns = all(one.role in (Role.NOUN, Role.GRAMMAR) for one in target.terms)
    if (target.position or target.by_date) and is_only_nouns and not target.kind:
        # Nor is the link "Tickets" the first ticket.
        listed = [one for one in content if one.control.place.item]
        content = [one for one in listed if not one.control.place.is_furniture] or content
    is_a_result = any(one.words[0] in vocabulary.RESULTS for one in target.terms)
    group = _best_group(
        matches if target.kind == "tab" or not (content or is_a_result) else content
    )
    group = _as_many_as_said(matches, target) or group
    if target.excluded:
        # Boxes can be ticked again. A deed done to the wrong "all the rest" cannot be undone.
        group = _without(scene, group, target.excluded, style) if style == "pick" else []
    if not group:
        return []
    if target.offset:
        return _neighbours(group, target)
    if scene.index.view.cut and (target.compares or target.every or (target.position or 0) < 0):
        return [replace(_together(group[:1]), objection=say.PAGE_IS_CUT)]
    if _needs_undrawn_rows(group, target):
        return [replace(_together(group[:1]), objection=say.LIST_IS_PARTIAL)]
    if target.by_date:
        return _by_date(group, target)
    if target.compares:
        return _compared(group, target)
    if not target.position:
        return _so_many(group, target, style)
    group = _among_results(group, target, scene.query) or _the_users_own(group, target) or group
    return [_unless_alone(one, scene) for one in _at_position(group, target)]


def _as_many_as_said(matches: list[Match], target: Target) -> list[Match]:
    """Those of "both passwords", though one label has more words than the other."""
    fitting = [one for one in matches if certainty_of(one.clues) <= Certainty.LOOSE]
    return fitting if target.every and len(fitting) == target.count else []


def _among_results(group: list[Match], target: Target, query: str) -> list[Match]:
    """Those of a list that the last search has brought up beside the page's own content."""
    sought = set(words(query)) - vocabulary.GRAMMAR
    items = filter(None, (one.control.place.item for one in group))
    hits = (one for one in items if _is_under_results(one.place) and sought & {*words(one.title)})
    is_meant = any(one.words[0] in vocabulary.RESULTS for one in target.terms)
    listed = {item for one in hits for item in one.series} if is_meant else set()
    return [one for one in group if one.control.place.item in listed]


def _number_of(match: Match) -> str:
    """That which its item shows, as "#12"."""
    item = match.control.place.item
    texts = (one.text for one in item.segments) if item else ()
    return next((text for text in texts if re.fullmatch(r"#\d+", text)), "")


def _the_users_own(group: list[Match], target: Target) -> list[Match]:
    """For "my last message", those that the page signs "You"."""
    if all(token.word != vocabulary.MY for token in target.tokens):
        return []
    signed = ((one, one.control.place.item) for one in group)
    return [one for one, item in signed if item and vocabulary.YOU & {*words(item.title)[:1]}]


def _is_under_results(place: Place) -> bool:
    over = [*(block.name for block in place.regions), *(text for _, text in place.headings[-1:])]
    return not vocabulary.RESULTS.isdisjoint(word for text in over for word in words(text))


def _unless_alone(found: Selection, scene: Scene) -> Selection:
    """A lone block with no sign of being a result may as well be the page's own header."""
    item = found.controls[0].place.item if found.controls else None
    if item is None or item.series[1:] or item.main is not found.controls[0]:
        return found
    in_a_list = item.block.kind != "item" or getattr(item.block.parent, "kind", "") == "list"
    is_sought = scene.query and set(words(scene.query)) & set(words(item.block.text))
    if in_a_list or is_sought or Evidence.LABEL in found.clues.values():
        return found
    return replace(found, clues=dict.fromkeys(found.clues, Evidence.ASSUMED))


def _needs_undrawn_rows(group: list[Match], target: Target) -> bool:
    sides = {side for one in group for side in one.control.element.undrawn}
    if target.compares or target.every or not target.position:
        return bool(sides and (target.compares or target.every))
    is_beyond = abs(target.position) + (target.count or 1) - 1 > len(group)
    return ("below" if target.position < 0 else "above") in sides or bool(sides and is_beyond)


def _alone(match: Match) -> Selection:
    return Selection((match.control,), match.clues, match.cost)


def _together(matches: Sequence[Match], cost: float = 0.1) -> Selection:
    worst = max(matches, key=lambda one: one.score)
    return Selection(tuple(one.control for one in matches), worst.clues, worst.cost + cost)


def _numbered(scene: Scene, target: Target, accept: Accept) -> list[Selection]:
    control = scene.index.control((scene.numbers or {}).get(target.number or 0))
    clues = dict.fromkeys(target.tokens, Evidence.LABEL)
    if control is None:
        return [Selection((), clues, 0.5, say.NO_SUCH_NUMBER.format(number=target.number))]
    return [Selection((control,), clues, -0.3)] if accept(control) else []


def _subject(scene: Scene, style: Style, accept: Accept) -> list[Selection]:
    control = scene.subject
    item = control.place.item if control else None
    if style == "open" and item and item.main:
        control = item.main
    elif control and item and not accept(control):
        return [Selection((one,)) for one in item.controls if one.is_itself and accept(one)]
    return (
        [Selection((control,), cost=0.1)] if control and accept(control) and style != "say" else []
    )


def _best_group(matches: list[Match]) -> list[Match]:
    """Those that fit about as well as the best, in reading order."""
    known = [one for one in matches if certainty_of(one.clues) < Certainty.NONE] or matches
    best = min((one.score for one in known), default=0)
    return [one for one in known if one.score <= best + _AS_GOOD]


def _without(scene: Scene, group: list[Match], excluded: Target, style: Style) -> list[Match]:
    members = {one.control for one in group}
    by: Style = style if style == "pick" else "item"
    found = _best_group(scene.finder.find(excluded, by, members.__contains__))
    # Among a few like items, even a passing mention tells which one is not wanted.
    if not found or certainty_of(found[0].clues) > (
        Certainty.LOOSE if by == "pick" else Certainty.DOUBTFUL
    ):
        return []
    controls = {one.control for one in found}
    left = [one for one in group if one.control not in controls]
    return left if len(left) < len(group) else []


def _plural(target: Target, style: Style, matches: list[Match]) -> list[Selection]:
    """The plural in "tick the emails from Tom" means each of them."""
    nouns = [one for one in target.terms if one.role is Role.NOUN or one.kind]
    if not (nouns and is_plural(nouns[0].tokens[-1].word) and style in ("pick", "say")):
        return []
    noun = nouns[0].words[-1]  # "Choose seats" is one button
    group = [
        one for one in _best_group(matches) if one.names_item and noun not in one.control.words
    ]
    return [_together(group, -0.2)] if 1 < len(group) <= MOST_AT_ONCE else []


def _so_many(group: list[Match], target: Target, style: Style) -> list[Selection]:
    if not target.every:
        # Only adding is done so many times over: "add two blue mugs".
        adds = [one for one in group if vocabulary.ADDING.intersection(one.control.words[:1])]
        adds *= style != "open"  # "open the three dots"
        count = target.count or 0
        return [_together([one] * count) for one in adds if count <= MOST_AT_ONCE]
    lists = [one for one in group if one.labelled and _leads_to_a_list(one.control)]
    if style == "open" and lists and not target.count:  # "all my orders"
        return [_doubted(_alone(one), Evidence.PARTIAL) for one in lists]
    if style == "pick":
        group = [one for one in group if vocabulary.SWEEPING.isdisjoint(one.control.words)]
    if style == "say" and len({one.control.words[:1] for one in group if one.labelled}) > 1:
        return []  # one verb is done to all
    if len(group) < (1 if style == "pick" else 2) or len(group) != (target.count or len(group)):
        return []  # "all" never becomes "one"
    objection = say.TOO_MANY.format(count=len(group)) * (len(group) > MOST_AT_ONCE)
    found = replace(_together(group, 0.3 if style == "open" else 0.1), objection=objection)
    if style != "pick" and any(one.relation for one in target.terms) and len(target.terms) < 3:
        return [
            replace(found, clues=dict.fromkeys(found.clues, Evidence.ASSUMED))
        ]  # "reply to all"
    return [found]


def _leads_to_a_list(control: Control) -> bool:
    is_link = control.element.role in ("link", "tab") and not control.is_verb
    return is_link and is_plural(control.label.casefold().rpartition(" ")[2])


def _at_position(group: list[Match], target: Target) -> list[Selection]:
    counts_items = all(one.control.place.item for one in group) and (
        not target.kind or any(one.role is Role.NOUN for one in target.terms)
    )
    # The fourth star is the fourth of its own row.
    counts_items &= not (
        group[0].labelled
        and group[1:]
        and len({one.control.place.item for one in group}) == 1
        and not group[0].control.is_title
    )
    if counts_items and any(one.control.is_main for one in group):
        group = [one for one in group if one.labelled or one.control.is_title] or group
    if counts_items and not any(one.labelled for one in group):
        items = dict.fromkeys(one.control.place.item for one in group if one.control.place.item)
        series = set(main_series(list(items)))
        group = [one for one in group if one.control.place.item in series] or group
    rows: list[list[Match]] = [[one] for one in group]
    if counts_items:
        by_item: dict[Item | None, list[Match]] = {}
        for match in group:
            by_item.setdefault(match.control.place.item, []).append(match)
        rows = [by_item.get(item, []) for item in _counted(group, target)]
    position, count = target.position or 0, target.count or 1
    start = position - 1 if position > 0 else len(rows) + position - count + 1
    chosen = rows[start : start + count] if start >= 0 else []
    if len(chosen) < count or not all(chosen):
        objection = say.ONLY_SO_MANY.format(count=len(rows)) if not chosen[count - 1 :] else ""
        return [replace(_together(group[:1], 0.9), objection=objection or say.ITEM_LACKS_IT)]
    if count > 1:
        return [_together([row[0] for row in chosen])]
    mains = [one for one in chosen[0] if not one.labelled and one.control.is_main]
    found = [_together([one]) for one in mains or chosen[0]]
    if rows[1:] or not group[0].labelled:
        return found
    # One of one is an odd thing to count, and a lone "Pages" is not the last page.
    is_named = any(one.role is Role.NAME for one in target.terms)
    is_named &= not roles.is_field(group[0].control.element)  # nor "Owner name" the first name
    return [_doubted(one, Evidence.PARTIAL if is_named else Evidence.MENTION) for one in found]


def _doubted(selection: Selection, limit: Evidence) -> Selection:
    clues = {token: weaker(one, limit) for token, one in selection.clues.items()}
    return replace(selection, clues=clues, cost=selection.cost + 0.3)


def _counted(group: list[Match], target: Target) -> list[Item]:
    """An item counts even if it lacks the control, unless other words have ruled it out."""
    items = list(dict.fromkeys(one.control.place.item for one in group if one.control.place.item))
    names = [token for one in target.terms if one.role is Role.NAME for token in one.tokens]
    is_narrowed = any(group[0].clues[one] is not Evidence.LABEL for one in names[1:])
    nouns = [one.words[-1] for one in target.terms if one.role is Role.NOUN]
    is_narrowed |= bool(_the_users_own(group, target))
    is_narrowed |= any(all(one.is_headed(noun) for one in items) for noun in nouns)
    if is_narrowed or not group[0].labelled or not group[0].control.is_verb:
        return items
    runs = {id(item.series): item.series for item in items}
    return [item for series in runs.values() for item in series]


def main_series(items: Sequence[Item]) -> list[Item]:
    """Of these, the run that the page is about. Advertisements are not among its results."""
    runs: dict[object, list[Item]] = {}
    shapes: dict[int, object] = {}
    for item in items:
        # Lists under several headings are one, if their items offer the same controls.
        shape = tuple(one.words for one in item.controls if one.repeated and one.is_verb)
        key = shapes.setdefault(id(item.series), shape or id(item.series))
        is_advert = any(words(one.text) in vocabulary.ADVERTS for one in item.segments)
        if not (is_advert or _is_list_header(item)):
            runs.setdefault(key, []).append(item)
    return max(runs.values(), key=_weight, default=[])


def _is_list_header(item: Item) -> bool:
    """The bar over a list, which starts with the box that selects all."""
    box = item.controls[0] if item.controls and item is item.series[0] else None
    return bool(box and box.selects_row and vocabulary.SWEEPING.intersection(box.words[:3]))


def _weight(run: list[Item]) -> float:
    """Many items with a fair amount of text each, in the main part of the page."""
    sizes = sorted(min(sum(len(one.text) for one in item.segments), 250) for item in run)
    place = run[0].place
    bonus: float = (4 if _is_under_results(place) else 1) * (4 if place.region("main") else 1)
    first = run[0]
    is_prose = (
        first.main and not first.main.is_verb and first.block.text.find(first.main.label) > 60
    )
    bonus /= 20 if is_prose else 1  # a link in a sentence is no title
    bonus /= (1 if run[1:] else 3) * (10 if place.is_furniture else 1)
    return float(sizes[len(sizes) // 2] ** 1.5 * min(len(run), 12) * bonus)


def _neighbours(group: list[Match], target: Target) -> list[Selection]:
    found = []
    nouns = [one.tokens[0] for one in target.terms if one.role is Role.NOUN]
    for match in group:
        item = match.control.place.item
        if match.control.repeated and Evidence.LABEL in map(match.clues.get, nouns):
            continue  # "Add a card under Later" counts no cards
        at = item.series.index(item) + target.offset if item else -1
        if item and match.names_item and 0 <= at < len(item.series):
            other = item.series[at]
            same = [one for one in other.controls if one.words == match.control.words]
            twins = [other.main] if match.control is item.main and other.main else same
            found += [Selection((one,), match.clues, match.cost - 0.2) for one in twins]
    return found


def _by_date(group: list[Match], target: Target) -> list[Selection]:
    """Where no dates tell, most lists have the latest first. That is only a guess."""
    items = (one.control.place.item for one in group if not one.control.place.is_furniture)
    series = main_series(list(dict.fromkeys(filter(None, items))))
    if (target.position or 1) < 0 or target.count or target.every or not series:
        return []
    if all(one.role is not Role.NAME for one in target.terms[target.has_verb :]):
        series = main_series(series[0].series)  # with those that lack the control
    oldest, is_known = target.best == "oldest", True
    if (target.position or 1) > len(series):
        return []
    for _ in range(target.position or 1):
        dated = tallies.by_date(series, oldest=oldest)
        item = dated[0] if dated else series[-1 if oldest else 0]
        series, is_known = [one for one in series if one is not item], is_known and bool(dated)
    own = [one for one in group if one.control.place.item is item]
    mains = [one for one in own if not one.labelled and one.control.is_main]
    found = [_together([one]) for one in mains or own]
    return found if is_known else [_doubted(one, Evidence.ASSUMED) for one in found]


def _compared(group: list[Match], target: Target) -> list[Selection]:
    wanted = tuple(
        word
        for term in target.terms
        if term.role is Role.NAME and not term.relation and term.words[0] not in vocabulary.VERBS
        for word in term.words
    )
    by_item = {one.control.place.item: one for one in reversed(group) if one.control.place.item}
    ranks = offers.ranked([offers.offer(item) for item in reversed(by_item)], target, wanted)
    at = abs(target.position or 1) - 1 if target.best else 0
    if not ranks[at:]:
        return [replace(_together(group[:1], 0.5), objection=say.NO_SUCH_OFFER)]
    return [_together([by_item[one.item]]) for one in ranks[at]]


def is_pickable(control: Control) -> bool:
    element = control.element
    return control.option or (
        control.is_itself and (roles.is_tickable(element) or element.role == "option")
    )


def is_text_field(control: Control) -> bool:
    return control.is_itself and roles.takes_text(control.element)
