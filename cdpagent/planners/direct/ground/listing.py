"""The words of a question that matter, and the items of a list that they single out."""

import re
from collections.abc import Sequence
from itertools import takewhile

from cdpagent.core.view import Text
from cdpagent.language.en import inquiry, questions
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import is_past, stem, words
from cdpagent.language.phrase import Phrase
from cdpagent.language.targets import targets
from cdpagent.language.terms import Role, Target
from cdpagent.planners.direct import facts, subjects, tallies
from cdpagent.planners.direct.ground.context import implied_nouns
from cdpagent.planners.direct.ground.selection import main_series
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.parts import Item
from cdpagent.planners.direct.structure import blocks, leaves


def content(said: Phrase) -> list[str]:
    idle = questions.ASKING | vocabulary.GRAMMAR - {"1"}
    return [word for word in words(said.text) if word not in idle]


def plain(said: Phrase) -> list[str]:
    return [word for word in content(said) if word not in inquiry.IDLE]


def listed(index: Index, noun: str) -> list[Item]:
    """The run of items that are of this sort: by the words over it, or as the page's main one."""
    names = facts.forms_of(noun)
    shown = [one for one in index.items if one.segments and not one.place.is_furniture]
    shown = [one for one in shown if not one.is_for_writing]

    def is_under_it(item: Item) -> bool:
        place = item.place
        over = [
            place.caption * bool(re.fullmatch(r"\d.*|\w+s", place.caption)),  # "2 comments"
            *(text for _, text in place.headings[-1:]),
            *(one.name for one in place.regions),
        ]
        return any(len(text) < 60 and names & facts.stems(text) for text in over)

    rows = [one for one in shown if one.block.kind == "row"] * (noun == "row")
    titles = facts.stems(" ".join([index.view.title, *facts.titles(index)]))
    sorts = vocabulary.ANY_ITEM | implied_nouns(index)
    is_listed = inquiry.SAME_SORT.get(noun, noun) in sorts or bool(names & titles)
    posts = [one for one in shown if one.series[1:] and _calls_itself(one, noun)]
    posts = [one for one in posts if all(part.kind != "table" for part in blocks(one.block))]
    posts *= len(posts) > 1 or not is_listed  # one title may just happen to hold the word
    found = rows or posts or [*filter(is_under_it, shown)] or shown * is_listed
    return main_series(found or _over_its_box(index, shown, names))


def rows_under(index: Index, title: Sequence[str]) -> list[Item]:
    """Those of the table that has these words over it, or with none of the page's main one."""

    def is_under_it(row: Item) -> bool:
        place = row.place
        names = (one.name for one in place.regions)
        over = " ".join((place.caption, *(text for _, text in place.headings[-1:]), *names))
        return facts.stems(over).issuperset(map(stem, title))

    return main_series([one for one in index.items if one.block.kind == "row" and is_under_it(one)])


def _calls_itself(item: Item, noun: str) -> bool:
    """Whether it says that it is of this sort, as "Ann commented" does in a heading or a byline."""
    is_post = noun in inquiry.DISCUSSION and len(lines := subjects.lines_of(item)) > 1
    deeds = filter(is_past, words(lines[0])[:4]) if is_post else ()
    return item.is_headed(noun) or stem(noun) in map(stem, deeds)


def _over_its_box(index: Index, shown: list[Item], names: set[str]) -> list[Item]:
    """The posts that stand under the same heading as a box for writing one more of them."""
    boxes = [
        one.place.headings
        for one in index.controls
        if "multiline" in one.element.states and names & facts.stems(one.label)
    ]
    return [
        one
        for one in shown
        if one.place.headings in boxes and one.block.kind != "row"
        if one.series[1:] or one.block.kind == "item"
    ]


def having(items: Sequence[Item], wanted: Sequence[str]) -> list[Item]:
    forms_of = [facts.forms_of(word) for word in wanted]
    shown = {one: facts.affirmed(one, wanted) for one in items}
    return [one for one in items if all(some & shown[one] for some in forms_of)]


def in_state(items: Sequence[Item], said: Sequence[str]) -> list[Item]:
    """Those with just these words for a text, unless that could be the state of several things."""
    found = [(one, text) for one in items for text in one.segments if words(text.text) == said]
    return [one for one, _ in found] * (len({text.column for _, text in found}) == 1)


def posts_by(target: Target, index: Index) -> list[Item]:
    names = {word for one in target.terms if one.role is not Role.GRAMMAR for word in one.words}
    if names and names <= inquiry.THE_OTHER:
        return listed(index, inquiry.MESSAGE)[-1:]
    posts = having([one for one in index.items if not one.place.is_furniture], list(names))
    own = [one for one in posts if names and names.issubset(words(subjects.author(one, index)))]
    return [] if target.position else own


def items_meant(target: Target, index: Index, *, several: bool = False) -> list[Item]:
    """By a noun for its sort, with a position or with words of its own: "Ann's last comment"."""
    said = [one for one in target.terms if one.role is not Role.GRAMMAR]
    nouns = [one for one in said if one.role is Role.NOUN] or said[-1:] * bool(
        target.position or target.best
    )
    by_price = target.compares and not target.by_date
    if not nouns or by_price or target.every or target.excluded or target.offset:
        return []
    noun = nouns[0].words[-1]
    others = [word for one in said if one is not nouns[0] for word in one.words]
    credited = {word for one in said if one.relation in ("owner", "from") for word in one.words}
    items = subjects.credited(listed(index, noun), credited - {noun}, index)
    items = having(items, others)
    if not items and others and noun in vocabulary.ANY_ITEM:  # it may be in a list within a list
        items = having([one for one in index.items if not one.place.is_furniture], others)
    if target.by_date:
        is_unsure = index.view.partial or target.position
        return [] if is_unsure else tallies.by_date(items, oldest=target.best == "oldest")
    if noun in inquiry.DISCUSSION and _is_the_others(target):
        posts = [one for one in index.items if not (one.place.is_furniture or one.is_for_writing)]
        return [one for one in posts if subjects.is_written(one)][-1:]
    if not target.position:
        is_found = bool(credited) if several else len(items) == 1
        is_named = others or noun in vocabulary.RESULTS
        return items if is_named and is_found and not target.count else []
    if index.view.partial:
        return []
    count = target.count or 1
    if (target.position, count) == (-1, 1) and (credited or noun in inquiry.HAPPENINGS):
        return tallies.by_date(items) or items[-1:]
    start = target.position - 1 if target.position > 0 else len(items) + target.position - count + 1
    return items[start : start + count] if start >= 0 else []


def _is_the_others(target: Target) -> bool:
    """As "her message" is, in a conversation."""
    return len(target.tokens) == 2 and target.tokens[0].word in vocabulary.POSSESSIVES


def by_position(said: Phrase, index: Index) -> tuple[Item, Phrase] | None:
    """The item in "the total of Ann's last order", and the words before those that name it."""
    if not any(one.position or one.by_date for one in targets(said)):
        return None
    for at in range(len(said)):
        for target in targets(said[at:]):
            is_placed = target.position or target.by_date
            if is_placed and len(items := items_meant(target, index)) == 1:
                return items[0], said[:at]
    return None


def outputs(index: Index) -> list[str]:
    """For each cell of a notebook, what stands after its editor."""
    editors = [one for one in index.controls if "multiline" in one.element.states]
    found = []
    for editor in editors:
        own = takewhile(
            lambda block: sum("multiline" in one.states for one in block.elements) == 1,
            editor.element.ancestors(),
        )
        cells = [block for block in own if block.kind == "item"]
        if cells and any(map(inquiry.PROMPT.fullmatch, (editor.label, *editor.place.lead[-1:]))):
            inside = leaves(cells[-1])
            texts = (
                one.text if isinstance(one, Text) else one.name * (one.role != "button")
                for one in inside[inside.index(editor.element) + 1 :]
            )
            found.append(
                " ".join(one for one in texts if one and not inquiry.PROMPT.fullmatch(one))
            )
    return found
