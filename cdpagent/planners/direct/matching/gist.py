"""Finds a control by accounting for every word, in whatever order and form they come.

Each word must be in the control's label, be said around it, or only name what the page is about.
One word left over rules the control out.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from cdpagent.core.view import Block, Element
from cdpagent.planners.direct.language.phrase import Phrase, Token, word_set
from cdpagent.planners.direct.language.vocabulary import CONTROL_VERBS
from cdpagent.planners.direct.matching import deeds, items, mentions, wording
from cdpagent.planners.direct.matching.context import is_hedged, place_words, telling, text_of
from cdpagent.planners.direct.matching.kinds import KINDS, Test, is_field, is_tickable
from cdpagent.planners.direct.matching.labels import DOUBTFUL, SURE
from cdpagent.planners.direct.matching.lexicon import (
    CATEGORY_NOUNS,
    FILLERS,
    HARMLESS_VERBS,
    ITEM_NOUNS,
    PART_NOUNS,
    SORTING_NOUNS,
    SORTS,
    SWEEPING_FREELY,
    WHOLES,
)
from cdpagent.planners.direct.matching.resolve import Finder, Match, settle
from cdpagent.planners.direct.matching.wording import Overlap
from cdpagent.planners.direct.matching.words import Words, rewordings, words

FITS = 0.66
_LONGEST = 16
_CAPTION = 8  # words
_TAKING_AWAY = word_set("""
    cancel stop delete remove trash clear empty reset block unsubscribe discard erase deactivate
    close report leave end
""")
_SMALL_TALK = word_set("as now some someone somebody please")


@dataclass(frozen=True, slots=True)
class _Fit:
    element: Element
    overlap: Overlap
    rest: Phrase  # the words that were found around it
    assumed: Phrase  # those that were taken to name only the page's subject
    doubtful: bool

    @property
    def nouns(self) -> Words:
        return words(self.assumed.text)

    @property
    def things(self) -> set[str]:
        return set(words(f"{self.rest.text} {self.assumed.text}")) - FILLERS - PART_NOUNS

    @property
    def rank(self) -> tuple[bool, int, int, bool]:
        overlap = self.overlap
        return not self.doubtful, -len(self.assumed), len(overlap.used), not overlap.unsaid


def find(
    finder: Finder, phrase: Phrase, usable: Test, *, scope: Phrase | None, as_deed: bool
) -> Match:
    """`as_deed`, the first word is what the control must do."""
    if len(phrase) > _LONGEST or phrase.quoted:
        return Match()
    whole = phrase
    if not as_deed:
        phrase, usable = _without_kind(phrase, usable)
    by_item = not as_deed and (phrase is whole or whole.last in ("link", "box", "checkbox", "one"))
    said = wording.Said(words(phrase.text), as_deed=as_deed)
    is_command = as_deed and phrase.first in CONTROL_VERBS - HARMLESS_VERBS - {"play", "watch"}
    rivals: dict[Phrase, dict[Element, Overlap]] = defaultdict(dict)
    for element in finder.view.elements:
        within_reach = usable(element) and "covered" not in element.states
        if within_reach and (overlap := _overlap(said, element, by_item=by_item)):
            if is_command and deeds.is_headline(element):
                continue  # the email "Your password reset" resets nothing
            rivals[_left_over(phrase, overlap)][element] = overlap
    fits = [fit for rest, some in rivals.items() for fit in _placed(finder, some, rest, as_deed)]
    if scope and fits:
        inside = finder.among([fit.element for fit in fits], scope)
        fits = [fit for fit in fits if fit.element in inside]
    if not fits:
        return Match()
    best = max(fits, key=lambda fit: fit.rank)
    leaders = sorted(
        {fit.element for fit in fits if fit.rank == best.rank}, key=finder.order.__getitem__
    )
    return Match(tuple(settle(leaders)), DOUBTFUL if best.doubtful else FITS)


def _without_kind(phrase: Phrase, usable: Test) -> tuple[Phrase, Test]:
    for size in (2, 1):
        if len(phrase) > size and (kind := KINDS.get(words(phrase[-size:].text))):
            return phrase[
                :-size
            ], lambda one: usable(one) and (kind.strictly(one) or one.role in kind.loosely)
    return phrase, usable


def _overlap(said: wording.Said, element: Element, *, by_item: bool) -> Overlap | None:
    if said.as_deed and deeds.is_destination(element) and len(words(element.name)) == 1:
        return None  # the Trash folder deletes nothing
    overlap = said.overlap(element)
    if overlap is None and by_item and (item := items.item_around(element)):
        # An item goes by all its words. Its title opens it, and its box selects it.
        is_box = is_tickable(element) and words(element.name)[:1] in ((), ("select",))
        if is_box or items.main_control(item) is element:
            return Overlap(frozenset(), frozenset())
    return overlap


def _left_over(phrase: Phrase, overlap: Overlap) -> Phrase:
    idle = overlap.used | _SMALL_TALK
    tokens = (token for token in phrase.tokens if not idle.issuperset(words(token.text)))
    return Phrase(tuple(tokens))


def _placed(
    finder: Finder, rivals: dict[Element, Overlap], rest: Phrase, as_deed: bool
) -> Iterator[_Fit]:
    """The rivals for which the rest of the words are true."""
    if is_hedged(place_words(rest)):
        return
    assumed = Phrase()
    found = _there(finder, rivals, rest)
    if not found:
        rest, assumed = _without_subject(finder, rest, list(rivals))
        found = _there(finder, rivals, rest) if assumed else {}
    for element, score in found.items():
        fit = _Fit(
            element, rivals[element], rest, assumed, rivals[element].doubtful or score < SURE
        )
        item = items.item_around(element)
        if item and _is_singled_out(item, rest, finder):
            if _suits_item(fit, item, finder, as_deed):
                # "The March receipt" is not what "Download invoice" gets.
                is_other = as_deed and bool(assumed and fit.overlap.unsaid - _own_words(element))
                is_aside = mentions.in_passing(deeds.name_or_hint(element), rest + assumed, element)
                yield replace(fit, doubtful=fit.doubtful or is_other or is_aside)
        elif _suits_page(fit, finder, as_deed):
            yield replace(fit, doubtful=fit.doubtful or _names_another(fit, as_deed))


def _own_words(element: Element) -> set[str]:
    """What a label only repeats of its item, as "Edit City Water" does."""
    item = items.item_around(element)
    others = (node for node in item.walk() if not isinstance(node, Block)) if item else ()
    named = (node for node in others if not isinstance(node, Element) or node.role == "link")
    return {word for node in named if node is not element for word in words(text_of(node))}


def _suits_item(fit: _Fit, item: Block, finder: Finder, as_deed: bool) -> bool:
    if not as_deed:
        return bool(fit.overlap.used) or _is_named(item, fit.rest)
    if deeds.is_only_mentioned(fit.rest, deeds.name_or_hint(fit.element), item):
        return False
    is_part = deeds.names_attribute(fit.rest + fit.assumed, item)
    if _takes_away(fit.element) and (is_part or WHOLES.intersection(fit.nouns)):
        return False  # the Delete on Ann's post is not for "Ann's account"
    return deeds.folder_in(fit.rest, finder.view) in item.text.casefold()


def _suits_page(fit: _Fit, finder: Finder, as_deed: bool) -> bool:
    """For a control that no item's own words single out."""
    used, is_placed = fit.overlap.used, bool(telling(place_words(fit.rest)))
    if not used:
        return False
    if not as_deed:  # "the Delta flight" is not "More flights"
        is_known = all(one in SORTS or items.may_list(finder.view, one) for one in fit.nouns)
        return is_known and (not (used <= CATEGORY_NOUNS and is_placed) or is_field(fit.element))
    if fit.rest.said in ("it", "this", "that") and fit.overlap.unsaid and _takes_away(fit.element):
        return False
    if (
        fit.things - {"filter"}
        and _takes_away(fit.element)
        and (len(used) < 2 or fit.things & WHOLES)
    ):
        return False  # nothing says that this is the thing it would remove
    if fit.rest.last == "this" and items.item_around(fit.element) is None:
        return True  # "this channel" is whatever the page is about
    return len(used) > 1 or all(items.may_list(finder.view, one) for one in fit.nouns)


def _names_another(fit: _Fit, as_deed: bool) -> bool:
    """ "Privacy settings" is not "Privacy policy", though the page is about settings."""
    is_sort = fit.things <= CATEGORY_NOUNS | ITEM_NOUNS
    is_title = not as_deed and is_sort and items.item_around(fit.element) is not None
    is_other_sort = (
        fit.things and fit.things <= SORTING_NOUNS and not items.item_around(fit.element)
    )
    is_choice = is_tickable(fit.element) and not fit.assumed and not is_other_sort
    if SWEEPING_FREELY.intersection(words(fit.element.name)[:1]) and telling(words(fit.rest.text)):
        return False  # "Reject non-essential", on a banner about cookies
    is_more = fit.things or (as_deed and not FILLERS.issuperset(words(fit.rest.text)))
    return bool(is_more and fit.overlap.unsaid) and not is_title and not is_choice


def _there(finder: Finder, rivals: dict[Element, Overlap], rest: Phrase) -> dict[Element, float]:
    scores = dict.fromkeys(rivals, 1.0)
    if FILLERS.issuperset(words(rest.text)):
        return scores
    return finder.within(scores, rest, for_deed=True, loosely=True)


def _is_singled_out(item: Block, rest: Phrase, finder: Finder) -> bool:
    """Whether the item is singled out by words of its own, not only by a heading over it."""
    above = {
        word
        for block in items.blocks(finder.view.root)
        if block.kind == "heading"
        if items.item_around(block) is None
        for word in words(block.text)
    }
    told = set(telling(place_words(rest)))
    return not told <= above or bool(told & set(words(item.text)))


def _is_named(item: Block, rest: Phrase) -> bool:
    """A passing mention in its prose does not name an item."""
    lines = (words(text_of(node)) for node in item.walk() if not isinstance(node, Block))
    shown = {word for line in lines if len(line) <= _CAPTION for word in line}
    said = telling(place_words(rest))
    return not shown.isdisjoint(said) or not all(map(str.isalpha, said))


def _takes_away(element: Element) -> bool:
    return not _TAKING_AWAY.isdisjoint(deeds.name_or_hint(element))


def _without_subject(finder: Finder, rest: Phrase, rivals: list[Element]) -> tuple[Phrase, Phrase]:
    """Parts the words that tell items apart from those that could be said of any of them."""
    subject = _subject_words(finder)
    lists = {item.parent for one in rivals if (item := items.item_around(one)) and item.parent}
    listed = [set(words(item.text)) for block in lists for item in items.items_in(block)]
    kept: list[Token] = []
    assumed: list[Token] = []
    for token in rest.tokens:
        forms = {
            word for one in (words(token.text), *rewordings(words(token.text))) for word in one[-1:]
        }
        own = set(words(token.text))
        # Where some rows say "flight" and others do not, the word matters.
        tells_apart = 0 < sum(own <= shown for shown in listed) < len(listed)
        is_general = own <= CATEGORY_NOUNS or bool(forms & subject)
        (assumed if is_general and not tells_apart and telling(tuple(own)) else kept).append(token)
    return Phrase(tuple(kept)), Phrase(tuple(assumed))


def _subject_words(finder: Finder) -> set[str]:
    """Those of the page's title, its main heading and its tables' column titles."""
    blocks = items.blocks(finder.view.root)
    titles = (one.text for one in blocks if one.kind in ("heading", "cell") and one.level == 1)
    return set(words(" ".join((finder.view.title, *titles))))
