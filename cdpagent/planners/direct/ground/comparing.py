"""Answers that take more than one item: what a group holds, where an entry is, and extremes."""

from collections.abc import Sequence

from cdpagent.language.en import inquiry, say
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.planners.direct import facts, roles, tallies, wording
from cdpagent.planners.direct.ground import counting
from cdpagent.planners.direct.ground.listing import (
    having,
    listed,
)
from cdpagent.planners.direct.ground.selection import main_series
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.parts import Control

_MOST_NAMED = 8
_MOST_TIED = 4


def holds(group: tallies.Group) -> str:
    names = [say.brief(one, 60) for one in group.entries[:_MOST_NAMED]]
    names += [inquiry.OTHERS.format(count=len(group.entries) - len(names))] * (
        len(group.entries) > len(names)
    )
    return say.sentence(f"{group.title}: {say.series(names) if names else inquiry.EMPTY}")


def placed(index: Index, asked: Sequence[str]) -> str:
    """The column or the day that each entry with these words stands under."""
    wanted = facts.stems(" ".join(asked))
    entries = [(one, group.title) for group in tallies.columns(index) for one in group.entries]
    entries += [
        (", ".join(one.text for one in item.segments), item.place.headings[-1][1])
        for item in index.items
        if item.place.headings and inquiry.WHEN.search(item.place.headings[-1][1])
        if len(item.segments) < 6 and item.place.headings[-1][0] > 1
    ]
    found = [
        inquiry.STANDS_UNDER.format(entry=entry, title=title)
        for entry, title in entries
        if wanted and wanted <= facts.stems(entry)
    ]
    return " ".join(found) if len(found) <= _MOST_NAMED else ""


def told_apart(box: Control) -> str:
    headings = box.place.headings
    if box.repeated and headings:
        return say.FOR_ITEM.format(label=box.label, item=headings[-1][1])
    return wording.name_of(box)


def switched(index: Index, asked: Sequence[str], *, on: bool) -> str:
    """The boxes and switches that are in this state. The words may name the page, or a heading."""
    boxes = [
        one
        for one in index.controls
        if one.is_itself and roles.is_tickable(one.element) and not one.selects_row
    ]
    wanted = set(asked) - inquiry.SWITCHES
    under = [one for one in boxes if wanted & {*words(" ".join(t for _, t in one.place.headings))}]
    if not boxes or not (under or index.frame_words.issuperset(wanted)):
        return ""
    found = [one for one in under or boxes if roles.is_on(one.element) == on]
    names = list(map(told_apart, found))
    return holds(tallies.Group((say.ON if on else say.OFF).title(), names or [inquiry.NONE]))


def extreme(asked: list[str], index: Index) -> str:
    at = next((at for at, word in enumerate(asked) if word in inquiry.EXTREMES), None)
    if at is None:
        return ""
    measure, sign = inquiry.EXTREMES[asked[at]]
    nouns = [*asked[:at], *asked[at + 1 + (not measure) :]]
    nouns = [one for one in nouns if one not in inquiry.IDLE]
    measure = measure or "".join(asked[at + 1 : at + 2])
    items = listed(index, nouns[-1] if nouns else min(vocabulary.ANY_ITEM))
    rows = main_series([one for one in index.items if one.block.kind == "row"])
    items = (tallies.of_the_sort(rows, nouns[-1]) if nouns else []) or items
    over = facts.stems(" ".join(text for one in items[:1] for _, text in one.place.headings))
    items = having(items, [one for one in nouns[:-1] if not facts.stems(one) & over])
    found = tallies.extreme(items, measure, sign) if measure else []
    if not 0 < len(found) <= _MOST_TIED:
        return ""
    told = " ".join(say.sentence(facts.read_out(one)) for one in found)
    is_whole = counting.is_whole(len(items), facts.whole_length(index, len(items)), index)
    return told if is_whole else inquiry.OF_THOSE_SHOWN.format(text=told)
