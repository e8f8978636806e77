"""Answers to "how many": by what the page says, or else by the length of a list."""

from itertools import takewhile

from cdpagent.language.en import inquiry, say
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct import facts, roles, subjects, tallies
from cdpagent.planners.direct.ground.listing import having, listed, plain
from cdpagent.planners.direct.ground.selection import main_series
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.parts import Item

_AFTER_COUNTED = vocabulary.COPULAS | (vocabulary.RELATIONS.keys() - vocabulary.PART_OF)


def count(said: Phrase, index: Index) -> str:
    asked = plain(said)
    if asked[1:] and words(said.text)[-1] in inquiry.SAYING:  # "did Ann write"
        asked.pop()
    asked = asked or [word for word in words(said.text)[:1] if word in vocabulary.FILES]  # pages
    if not asked:
        return ""
    stated = facts.stated_count(index, asked[0]) if len(asked) == 1 else ""
    if stated := stated or facts.counted_on_a_tab(index, asked):
        return say.sentence(say.PAGE_SAYS.format(text=stated))
    if told := _count_in_one(asked, index) or _count_in_groups(said, asked, index):
        return told
    # In "how many photos are in the album", it is not albums that are counted.
    counted = set(takewhile(lambda one: one not in _AFTER_COUNTED, words(said.text)))
    # On a board, the items are its columns.
    for noun in (word for word in asked if word in counted and not tallies.columns(index)):
        items = listed(index, noun)
        columns = {
            word for item in items[:1] for one in item.segments for word in words(one.column)
        }
        others = [word for word in asked if word != noun and word not in columns]
        if items and not others:
            return _length(len(items), index)
        named = (
            word for one in inquiry.CREDITED.findall(said.text) for word in words("".join(one))
        )
        matching = subjects.credited(having(items, others), set(named).intersection(others), index)
        if _asks_what_it_holds(said, matching):
            return ""
        # An album that says "342 photos" is not one photo.
        if matching and (noun in inquiry.ANY_ROW or not having(matching[:1], [noun])):
            return inquiry.COUNT_WITH.format(count=len(matching), shown=len(items))
    rows = main_series([one for one in index.items if one.block.kind == "row"])
    matching = having(tallies.of_the_sort(rows, asked[0]), asked[1:])
    return inquiry.COUNT_WITH.format(count=len(matching), shown=len(rows)) if matching else ""


def _asks_what_it_holds(said: Phrase, items: list[Item]) -> bool:
    """A folder's row does not tell how many files are in it."""
    spoken_words = words(said.text)
    at = next((at for at, one in enumerate(spoken_words) if one in inquiry.INSIDE), None)
    name = set(spoken_words[at:]) - vocabulary.GRAMMAR if at is not None else set()
    return len(items) == 1 and bool(name) and name >= set(words(subjects.name_of(items[0])))


def _count_in_one(asked: list[str], index: Index) -> str:
    """A figure that one item shows: its likes, or its quantity in a basket."""
    about = [word for word in asked[1:] if word not in vocabulary.ITEM_NOUNS]
    items = subjects.by_or_about(having(index.items, about), about, index) if about else []
    count: object = tallies.tally(items[0], asked[0]) if len(items) == 1 else None
    if count is None:
        name = [word for word in asked if word not in vocabulary.BASKETS]
        items = [one for one in having(index.items, name) if name and tallies.quantity(one)]
        count = tallies.quantity(items[0]) if len(items) == 1 else None
    return "" if count is None else inquiry.TALLY.format(count=count, item=items[0].title)


def _count_in_groups(said: Phrase, asked: list[str], index: Index) -> str:
    """Under the heading that is named, or else in all the columns of a board."""
    is_general = asked[0] in vocabulary.ANY_ITEM
    columns = tallies.columns(index)
    is_entry = bool(columns) and asked[0] in vocabulary.ITEM_NOUNS
    group = tallies.named_group(index, words(said.text), asked[is_general or is_entry :])
    if group and (group in columns or asked[1:]):
        return _length(len(group.entries), index)
    is_all = not asked[1:] and inquiry.LEFT.isdisjoint(words(said.text))
    if columns and is_all and (is_entry or asked[0] in inquiry.COLUMNS):
        entries = sum(len(one.entries) for one in columns)
        return _length(entries if is_entry else len(columns), index)
    return ""


def _length(count: int, index: Index) -> str:
    """A list may be only one page of a longer one."""
    total = facts.whole_length(index, count)
    if total and total != str(count):
        return inquiry.COUNT_OF_ALL.format(total=total, count=count)
    return (inquiry.THERE_ARE if is_whole(count, total, index) else inquiry.COUNT_SHOWN).format(
        count=count
    )


def is_whole(count: int, total: str | None, index: Index) -> bool:
    """`total` is the list's `whole_length`."""
    nexts = (one for one in index.by_word.get("next", ()) if one.element.role in roles.PRESSED)
    pagers = (one for one in nexts if not (one.repeated and one.place.item and one.is_verb))
    return total == str(count) or (total is None and not (index.view.partial or any(pagers)))
