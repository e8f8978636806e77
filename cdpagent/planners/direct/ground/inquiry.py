"""Questions that the page's structure answers. The answer is the move's value, so none clicks."""

from collections.abc import Iterator
from itertools import pairwise

from cdpagent.core.notices import notices_in
from cdpagent.language import intents
from cdpagent.language.en import inquiry, say
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import is_past, words
from cdpagent.language.phrase import Phrase
from cdpagent.language.terms import Role, Target
from cdpagent.planners.direct import facts, forms, roles, subjects, tallies
from cdpagent.planners.direct.evidence import Binding, Evidence, Move
from cdpagent.planners.direct.ground import comparing, counting
from cdpagent.planners.direct.ground.listing import (
    by_position,
    content,
    having,
    in_state,
    items_meant,
    listed,
    outputs,
    plain,
    posts_by,
    rows_under,
)
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.parts import Item

_MOST_TOLD = 4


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
        answer, items = _answered(intent, scene)
        if answer:
            said = [*intent.text, *(intent.target.tokens if intent.target else ())]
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


def _answered(intent: intents.Inquire, scene: Scene) -> tuple[str, list[Item]]:
    """With the items that it is about."""
    index = scene.index
    if intent.about == "fact":
        found = _facts(intent.text, intent.asks, index)
        if not found and (placed := by_position(intent.text, index)):
            item, said = placed
            if intent.asks and not (plain(said) or any(one.column for one in item.segments)):
                return say.sentence(facts.read_out(item)), [item]
            found = _facts(said, intent.asks, index, item)
        if not found and (row := scene.subject.place.item if scene.subject else None):
            found = _facts(intent.text, intent.asks, index, row) * _may_be_of(row, intent.text)
        about = {one.item for one in found if one.item}
        return " ".join(dict.fromkeys(map(_told, found))), list(about)
    if intent.about == "rows":
        rows = rows_under(index, content(intent.text))
        told = [say.sentence(facts.read_out(one)) for one in rows[:_MOST_TOLD]]
        more = inquiry.MORE_ROWS.format(count=len(rows) - len(told))
        return " ".join([*told, *[more] * (len(rows) > len(told))]), rows
    if intent.about == "having" and intent.target:
        noun = intent.target.terms[-1].words[-1] * (len(intent.target.terms) == 1)
        rows = in_state(listed(index, noun), words(intent.text.text))
        names = [say.brief(subjects.name_of(one)) for one in rows]
        return say.sentence(say.series(names)) if 0 < len(rows) <= _MOST_TOLD else "", rows
    if intent.asks == "output":
        return _output(intent.target, outputs(index)), []
    items = items_meant(intent.target, index, several=intent.asks == "any") if intent.target else []
    if intent.target and intent.asks == "said" and not items:
        items = posts_by(intent.target, index)
    return _answer(intent, items, scene), items


def _may_be_of(row: Item, said: Phrase) -> bool:
    """By a pronoun, or by no more than a column's title. "The total credit" is no row's."""
    own = tuple(word for word in words(said.text) if word not in inquiry.BARE_QUESTION)
    titles = (words(one.column) for one in row.segments)
    return not inquiry.OF_THE_LAST.isdisjoint(said.words) or own in titles


def _output(cell: Target | None, found: list[str]) -> str:
    """With no cell named, the last that there is."""
    if cell is None:
        found = [one for one in found if one][-1:] or found[-1:]
    else:
        named = {word for one in cell.terms if one.role is not Role.GRAMMAR for word in one.words}
        at = cell.position if named == inquiry.CELLS else None
        found = [found[at - (at > 0)]] if at and abs(at) <= len(found) else []
    return "".join(inquiry.OUTPUT.format(text=one) if one else inquiry.NO_OUTPUT for one in found)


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
            counts_a_label = content(intent.text)[:1] == plain(intent.text)[:1]
            is_stated = counts_a_label and _facts(intent.text, "many", index)
            return "" if is_stated else counting.count(intent.text, index)
        case "item":
            return " ".join(map(say.sentence, map(facts.read_out, items)))
        case "author":
            return _author(intent.target or Target(), items, scene)
        case "group":
            group = tallies.named_group(index, words(intent.text.text), plain(intent.text))
            return comparing.holds(group) if group else ""
        case "place":
            return comparing.placed(index, plain(intent.text))
        case "extreme":
            return comparing.extreme(content(intent.text), index)
        case "whether":
            state = tallies.state_of(index, content(intent.text))
            return _told(state) if state else ""
        case "switches":
            return comparing.switched(index, plain(intent.text), on=intent.asks == "on")
    return ""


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


def _told(fact: facts.Fact) -> str:
    return say.sentence(f"{_label(fact)}: {fact.value}")


def _facts(said: Phrase, asks: str, index: Index, of: Item | None = None) -> list[facts.Fact]:
    asked = content(said)
    is_of_a_payment = asks in ("when", "much") or (asks == "who" and of is not None)
    idle = inquiry.IDLE | inquiry.PAYING if is_of_a_payment else inquiry.IDLE
    # "Last changed" is "Changed", but the last payment is not the next.
    bare = [
        word
        for word, after in pairwise([*asked, ""])
        if word not in idle and not (word == inquiry.LAST and is_past(after))
    ]
    # A page may say "Email" for an email address.
    short = [
        word
        for at, word in enumerate(bare)
        if tuple(bare[at - 1 : at + 1]) not in inquiry.LONG_NAMES
    ]
    either_way = asks == "who" and bool(inquiry.EITHER_WAY.search(said.text))
    for wanted in map(list, dict.fromkeys(map(tuple, (asked, bare, short)))):
        if not (wanted or ((asked or of) and asks in inquiry.ASKS_FOR)):
            continue
        found = facts.answering(index, wanted, asks, either_way=either_way, of=of)
        told = set(map(_told, found))
        # The quantities of several rows are no count of anything.
        if 0 < len(told) <= (1 if asks == "many" and _are_alike(found) else _MOST_TOLD):
            return found
    return []


def _are_alike(found: list[facts.Fact]) -> bool:
    return len(set(map(_label, found))) == 1


def _label(fact: facts.Fact) -> str:
    label = fact.label.rstrip(" :*")
    if fact.item is None or subjects.name_of(fact.item) == fact.value:
        return label
    return say.FOR_ITEM.format(label=label, item=say.brief(subjects.name_of(fact.item)))


def _author(target: Target, items: list[Item], scene: Scene) -> str:
    index = scene.index
    said = [one for one in target.terms if one.role is not Role.GRAMMAR]
    if not said and target.previous and scene.subject and scene.subject.place.item:
        items = [scene.subject.place.item]
    names = [word for one in said if one.role is Role.NAME for word in one.words]
    if names and not items:
        items = having([one for one in index.items if not one.place.is_furniture], names)
    is_the_page = not (target.position or target.best) and index.frame_words.issuperset(
        set(names) - vocabulary.PARTS
    )
    if len(items) != 1 and not is_the_page:
        return ""
    item = items[0] if len(items) == 1 else None
    for fact in facts.facts(index):
        if fact.item is item and inquiry.AUTHORS.intersection(words(fact.label)):
            return _told(fact)
    name = subjects.author(item, index) if item else subjects.byline(facts.bylines(index))
    name = name or subjects.only_author(index) * (item is None)
    if item and not name and any(map(inquiry.JUST_WHEN.search, subjects.lines_of(item))):
        return inquiry.UNCLEAR_AUTHOR.format(text=say.brief(facts.read_out(item), 200))
    return inquiry.BY.format(name=name) if name else inquiry.NO_AUTHOR
