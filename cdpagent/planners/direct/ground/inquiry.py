"""Questions that the page's structure answers. The answer is the move's value, so none clicks."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from cdpagent.core.notices import notices_in
from cdpagent.language import intents
from cdpagent.language.en import inquiry, prices, questions, say, spoken
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import is_past, words
from cdpagent.language.phrase import Phrase
from cdpagent.language.terms import Role, Target
from cdpagent.planners.direct import facts, forms, roles, subjects, tallies
from cdpagent.planners.direct.evidence import Binding, Evidence, Move
from cdpagent.planners.direct.ground import comparing
from cdpagent.planners.direct.ground.context import implied_nouns
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.ground.selection import main_series
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.parts import Item
from cdpagent.planners.direct.structure import blocks

_MOST_TOLD = 4
_AFTER_COUNTED = vocabulary.COPULAS | (vocabulary.RELATIONS.keys() - vocabulary.PART_OF)


def inquire(intent: intents.Inquire, scene: Scene) -> Iterator[Binding]:
    """Where the structure holds no answer, the words are left to other readings."""
    index = scene.index
    if intent.about in ("outcome", "errors"):
        yield Binding((Move(intent),))
    elif intent.about == "notice":
        # With no notice, "the message" is a field or an email, if the page has one.
        has_one = next(notices_in(index.view.root), None) is not None
        yield Binding((Move(intent),), cost=-0.2 if has_one else 0.9)
    elif intent.about == "tucked":
        yield from _behind_a_tab(intent, index)
    else:
        items = _items_meant(intent.target, index) if intent.target else []
        if intent.target and intent.asks == "said" and not items:
            items = _posts_by(intent.target, index)
        if answer := _answer(intent, items, scene):
            said = [*intent.text, *(intent.target.tokens if intent.target else ())]
            if intent.about == "fact":
                items = list({one.item for one in _facts(intent, index) if one.item})
            about = items[0].handle if len(items) == 1 else None  # which "it" then means
            yield Binding(
                (Move(intent, about, None, answer),), dict.fromkeys(said, Evidence.CONTEXT)
            )


def _behind_a_tab(intent: intents.Inquire, index: Index) -> Iterator[Binding]:
    """A setting that another tab of the page holds. Reading never clicks, so it says where."""
    wanted = set(words(intent.text.text)) - vocabulary.GRAMMAR
    if any(wanted <= set(label) for label in index.box_labels):
        return
    held = (one for one in index.controls if one.held and one.element.role == "tab")
    for line in [one for one in held if set(one.words) - vocabulary.GRAMMAR == wanted][:1]:
        move = Move(
            intent, value=inquiry.UNDER_A_TAB.format(name=line.label, tab=line.element.name)
        )
        yield Binding((move,), dict.fromkeys(intent.text, Evidence.LABEL))


def _answer(intent: intents.Inquire, items: list[Item], scene: Scene) -> str:
    index = scene.index
    match intent.about:
        case "form":
            return _form(scene)
        case "unfilled":
            return _unfilled(scene)
        case "text":
            field = scene.focused.element if scene.focused else None
            return field.value or "" if field and "multiline" in field.states else ""
        case "count":
            return _count(intent.text, index)
        case "item":
            return " ".join(map(say.sentence, map(facts.read_out, items)))
        case "author":
            return _author(intent.target or Target(), items, scene)
        case "group":
            group = tallies.named_group(index, words(intent.text.text), _plain(intent.text))
            return comparing.holds(group) if group else ""
        case "place":
            return comparing.placed(index, _plain(intent.text))
        case "extreme":
            return _extreme(_plain(intent.text), index)
        case "whether":
            state = tallies.state_of(index, _content(intent.text))
            return say.sentence(f"{_label(state)}: {state.value}") if state else ""
        case "switches":
            return comparing.switched(index, _plain(intent.text), on=intent.asks == "on")
    return _fact(intent, index)


def _content(said: Phrase) -> list[str]:
    idle = questions.ASKING | vocabulary.GRAMMAR - {"1"}
    return [word for word in words(said.text) if word not in idle]


def _plain(said: Phrase) -> list[str]:
    return [word for word in _content(said) if word not in inquiry.IDLE]


def _at_hand(scene: Scene) -> forms.Form:
    held = forms.holding(scene.index, scene.filled) if scene.filled else []
    return held or max(forms.meant(scene.index, ""), key=len, default=[])


def _unfilled(scene: Scene) -> str:
    """The required fields come first."""
    form = _at_hand(scene)
    empty = [one for one in form if not one.is_answered and one.field.role != "slider"]
    needed = [one for one in empty if "required" in one.field.states]
    others = [one for one in empty if one not in needed and not roles.is_tickable(one.field)]
    told = (
        sentence.format(names=say.series([one.name for one in some]))
        for sentence, some in ((inquiry.REQUIRED, needed), (inquiry.STILL_EMPTY, others))
        if some
    )
    return " ".join(told) or inquiry.ALL_FILLED * bool(form)


def _form(scene: Scene) -> str:
    told = []
    for entry in _at_hand(scene):
        field = entry.field
        if field.role == "radio":
            value = "".join(one.label for one in entry.controls if roles.is_on(one.element))
        elif roles.is_tickable(field):
            value = say.ON if roles.is_on(field) else say.OFF
        else:
            value = inquiry.FILLED if "filled" in field.states else field.value or ""
        told.append(say.sentence(f"{entry.name}: {value or inquiry.EMPTY}"))
    return " ".join(told)


def _fact(intent: intents.Inquire, index: Index) -> str:
    return " ".join(dict.fromkeys(map(_told, _facts(intent, index))))


def _told(fact: facts.Fact) -> str:
    return say.sentence(f"{_label(fact)}: {fact.value}")


def _facts(intent: intents.Inquire, index: Index) -> list[facts.Fact]:
    asked = _content(intent.text)
    implied = inquiry.ASKS_FOR.get(intent.asks, frozenset())
    # "Last changed" is "Changed", but the last payment is not the next.
    plain = [
        word
        for word, after in pairwise([*asked, ""])
        if word not in inquiry.IDLE and not (word == inquiry.LAST and is_past(after))
    ]
    # A page may say "Email" for an email address.
    short = [
        word
        for at, word in enumerate(plain)
        if tuple(plain[at - 1 : at + 1]) not in inquiry.LONG_NAMES
    ]
    either_way = intent.asks == "who" and bool(inquiry.EITHER_WAY.search(intent.text.text))
    for wanted in map(list, dict.fromkeys(map(tuple, (asked, plain, short)))):
        if not (wanted or (asked and implied)):
            continue
        found = facts.answering(index, wanted, implied, either_way=either_way)
        found = [one for one in found if _is_of_the_sort(one.value, intent.asks)]
        told = set(map(_told, found))
        # The quantities of several rows are no count of anything.
        if 0 < len(told) <= (1 if intent.asks == "many" and _are_alike(found) else _MOST_TOLD):
            return found
    return []


def _are_alike(found: list[facts.Fact]) -> bool:
    return len(set(map(_label, found))) == 1


def _is_of_the_sort(value: str, asks: str) -> bool:
    """A count has figures and is no price, and a date is neither that nor who nor where."""
    if asks == "many" and not re.search(r"\d", prices.PRICE.sub("", value)):
        return False
    opening = " ".join(value.split()[:3]).strip(",;")
    is_date = re.search(r"\d", opening) and spoken.date(opening)
    return asks not in ("who", "where", "many") or not is_date


def _label(fact: facts.Fact) -> str:
    label = fact.label.rstrip(" :*")
    if fact.item is None or subjects.name_of(fact.item) == fact.value:
        return label
    return say.FOR_ITEM.format(label=label, item=say.brief(subjects.name_of(fact.item)))


def _listed(index: Index, noun: str) -> list[Item]:
    """The run of items that are of this sort: by the words over it, or as the page's main one."""
    names = facts.forms_of(noun)
    content = [one for one in index.items if one.segments and not one.place.is_furniture]
    content = [one for one in content if not one.is_for_writing]

    def is_under_it(item: Item) -> bool:
        place = item.place
        over = [
            place.caption * bool(re.fullmatch(r"\d.*|\w+s", place.caption)),  # "2 comments"
            *(text for _, text in place.headings[-1:]),
            *(one.name for one in place.regions),
        ]
        return any(len(text) < 60 and names & facts.stems(text) for text in over)

    rows = [one for one in content if one.block.kind == "row"] * (noun == "row")
    is_listed = noun in vocabulary.ANY_ITEM | implied_nouns(index) or bool(
        names & facts.stems(" ".join([index.view.title, *facts.titles(index)]))
    )
    posts = [one for one in content if one.is_headed(noun) and one.series[1:]]
    posts = [one for one in posts if all(part.kind != "table" for part in blocks(one.block))]
    posts *= len(posts) > 1 or not is_listed  # one title may just happen to hold the word
    found = rows or posts or [*filter(is_under_it, content)] or content * is_listed
    return main_series(found or _over_its_box(index, content, names))


def _over_its_box(index: Index, content: list[Item], names: set[str]) -> list[Item]:
    """The posts that stand under the same heading as a box for writing one more of them."""
    boxes = [
        one.place.headings
        for one in index.controls
        if "multiline" in one.element.states and names & facts.stems(one.label)
    ]
    return [
        one
        for one in content
        if one.place.headings in boxes and one.series[1:] and one.block.kind != "row"
    ]


def _having(items: Sequence[Item], wanted: Sequence[str]) -> list[Item]:
    forms_of = [facts.forms_of(word) for word in wanted]
    shown = {one: facts.stems(" ".join(each.text for each in one.segments)) for one in items}
    return [one for one in items if all(some & shown[one] for some in forms_of)]


def _count(said: Phrase, index: Index) -> str:
    asked = _plain(said)
    if asked[1:] and words(said.text)[-1] in inquiry.SAYING:  # "did Ann write"
        asked.pop()
    asked = asked or [word for word in words(said.text)[:1] if word in vocabulary.FILES]  # pages
    if not asked or (
        _content(said)[:1] == asked[:1] and _fact(intents.Inquire("fact", said, "many"), index)
    ):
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
        items = _listed(index, noun)
        columns = {
            word for item in items[:1] for one in item.segments for word in words(one.column)
        }
        others = [word for word in asked if word != noun and word not in columns]
        if items and not others:
            return _length(len(items), index)
        named = (
            word for one in inquiry.CREDITED.findall(said.text) for word in words("".join(one))
        )
        matching = subjects.credited(_having(items, others), set(named).intersection(others))
        if _asks_what_it_holds(said, matching):
            return ""
        # An album that says "342 photos" is not one photo.
        if matching and (noun in inquiry.ANY_ROW or not _having(matching[:1], [noun])):
            return inquiry.COUNT_WITH.format(count=len(matching), shown=len(items))
    rows = main_series([one for one in index.items if one.block.kind == "row"])
    matching = _having(tallies.of_the_sort(rows, asked[0]), asked[1:])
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
    items = subjects.by_or_about(_having(index.items, about), about) if about else []
    count: object = tallies.tally(items[0], asked[0]) if len(items) == 1 else None
    if count is None:
        name = [word for word in asked if word not in vocabulary.BASKETS]
        items = [one for one in _having(index.items, name) if name and tallies.quantity(one)]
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


def _extreme(asked: list[str], index: Index) -> str:
    at = next((at for at, word in enumerate(asked) if word in inquiry.EXTREMES), None)
    if at is None:
        return ""
    measure, sign = inquiry.EXTREMES[asked[at]]
    nouns = [*asked[:at], *asked[at + 1 + (not measure) :]]
    measure = measure or "".join(asked[at + 1 : at + 2])
    items = _listed(index, nouns[-1] if nouns else min(vocabulary.ANY_ITEM))
    rows = main_series([one for one in index.items if one.block.kind == "row"])
    items = (tallies.of_the_sort(rows, nouns[-1]) if nouns else []) or items
    over = facts.stems(" ".join(text for one in items[:1] for _, text in one.place.headings))
    items = _having(items, [one for one in nouns[:-1] if not facts.stems(one) & over])
    found = tallies.extreme(items, measure, sign) if measure else []
    if not 0 < len(found) <= _MOST_TOLD:
        return ""
    told = " ".join(say.sentence(facts.read_out(one)) for one in found)
    return told if _is_whole(len(items), index) else inquiry.OF_THOSE_SHOWN.format(text=told)


def _length(count: int, index: Index) -> str:
    """A list may be only one page of a longer one."""
    total = facts.whole_length(index, count)
    if total and total != str(count):
        return inquiry.COUNT_OF_ALL.format(total=total, count=count)
    is_whole = _is_whole(count, index)
    return (inquiry.THERE_ARE if is_whole else inquiry.COUNT_SHOWN).format(count=count)


def _is_whole(count: int, index: Index) -> bool:
    total = facts.whole_length(index, count)
    nexts = (one for one in index.by_word.get("next", ()) if one.element.role in roles.PRESSED)
    pagers = (one for one in nexts if not (one.repeated and one.place.item and one.is_verb))
    return total == str(count) or (total is None and not (index.view.partial or any(pagers)))


def _posts_by(target: Target, index: Index) -> list[Item]:
    names = {word for one in target.terms if one.role is not Role.GRAMMAR for word in one.words}
    posts = _having([one for one in index.items if not one.place.is_furniture], list(names))
    own = [one for one in posts if names and names.issubset(words(subjects.author(one)))]
    return [] if target.position else own


def _items_meant(target: Target, index: Index) -> list[Item]:
    """By a noun for its sort, with a position or with words of its own: "Ann's last comment"."""
    said = [one for one in target.terms if one.role is not Role.GRAMMAR]
    nouns = [one for one in said if one.role is Role.NOUN] or said[-1:] * bool(target.position)
    if not nouns or target.compares or target.every or target.excluded or target.offset:
        return []
    others = [word for one in said if one is not nouns[0] for word in one.words]
    credited = {word for one in said if one.relation in ("owner", "from") for word in one.words}
    items = subjects.credited(_listed(index, nouns[0].words[-1]), credited - inquiry.LATEST)
    if inquiry.LATEST.intersection(others) and not _having(items, others):
        rest = [word for word in others if word not in inquiry.LATEST]
        return [] if index.view.partial else facts.latest(_having(items, rest))
    items = _having(items, others)
    if not target.position:
        return items if others and len(items) == 1 and not target.count else []
    if index.view.partial:
        return []
    count = target.count or 1
    start = target.position - 1 if target.position > 0 else len(items) + target.position - count + 1
    return items[start : start + count] if start >= 0 else []


def _author(target: Target, items: list[Item], scene: Scene) -> str:
    index = scene.index
    said = [one for one in target.terms if one.role is not Role.GRAMMAR]
    if not said and target.previous and scene.subject and scene.subject.place.item:
        items = [scene.subject.place.item]
    names = [word for one in said if one.role is Role.NAME for word in one.words]
    if names and not items:
        items = _having([one for one in index.items if not one.place.is_furniture], names)
    is_the_page = not target.position and index.frame_words.issuperset(
        set(names) - vocabulary.PARTS
    )
    if len(items) != 1 and not is_the_page:
        return ""
    item = items[0] if len(items) == 1 else None
    for fact in facts.facts(index):
        if fact.item is item and inquiry.AUTHORS.intersection(words(fact.label)):
            return say.sentence(f"{_label(fact)}: {fact.value}")
    name = subjects.author(item) if item else subjects.byline(facts.bylines(index))
    if item and not name and any(map(inquiry.JUST_WHEN.search, subjects.lines_of(item))):
        return inquiry.UNCLEAR_AUTHOR.format(text=say.brief(facts.read_out(item), 200))
    return inquiry.BY.format(name=name) if name else inquiry.NO_AUTHOR
