"""How the words around a control explain the terms that its label does not."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from cdpagent.language.en import synonyms, values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import Words, is_plural, words
from cdpagent.language.terms import Relation, Role, Term
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Evidence, weaker
from cdpagent.planners.direct.ground.variants import Hit, Variant, align, rewordings
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.parts import FIGURE, Control, Item, Segment

_NAME_LIKE = 4  # a text of up to so many words is a name, and a longer one a sentence
_BEFORE_A_DASH = re.compile(" [-–—] ")  # a subject, and then the start of its text
_LEAD_IN = 2
_A_LINE = 15  # pixels
_MISMATCH = {"from": Evidence.NONE, "to": Evidence.NONE, "owner": Evidence.MENTION}
_IMPLIED = {words(cue)[0]: set(words(" ".join(nouns))) for cue, *nouns in synonyms.IMPLIED_NOUNS}


class Support(NamedTuple):
    """`names_item` if the word tells this item from its neighbours."""

    evidence: Evidence
    cost: float
    names_item: bool = False

    @property
    def rank(self) -> tuple[int, float]:
        return self.evidence.certainty, self.cost + self.evidence.cost


class Context:
    """For one target on one page."""

    def __init__(self, index: Index, terms: Sequence[Term], variants: dict[str, list[Variant]]):
        self._index = index
        self._terms = terms
        self._variants = variants
        self._counts = any(one.words[0] in values.QUANTITY for one in terms)  # "quantity of mugs"
        besides = (at for at, one in enumerate(terms) if one.words[0] in vocabulary.BESIDE)
        self._beside = next(besides, 0)
        self._aligned: dict[str, list[Hit]] = {}
        self._of_item: dict[tuple[Item, bool], dict[int, Support]] = {}
        self._sorts: dict[tuple[int, int], bool] = {}
        self._titled: dict[int, set[int]] = {}
        self._referring: dict[int, set[str]] = {}

    def supports(self, control: Control, *, described: bool) -> dict[int, Support]:
        """The best support for each term that has any.

        A `described` item ("the Safari ticket") may go by any of its words. Otherwise ("close
        Safari") the words must be its name.
        """
        best: dict[int, Support] = {}
        for at, support in self._supports(control, described):
            better, other = sorted((best.get(at, support), support), key=lambda one: one.rank)
            # A lone item's words are its caption too, and name it none the less.
            also = other.names_item and other.evidence is better.evidence
            best[at] = better._replace(names_item=better.names_item or also)
        return best

    def is_sort(self, at: int, item: Item) -> bool:
        """Whether this noun marks out some of a list's items, and is not only a word of one."""
        key = at, id(item.series)
        if key not in self._sorts:
            marked = [
                one
                for one in item.series
                if any(
                    len(words(segment.text)) <= _NAME_LIKE and at in hit.variant.terms
                    for segment in one.segments
                    for hit in self._hits(segment.text)
                )
            ]
            self._sorts[key] = len(marked) > 1
        return self._sorts[key] and self._terms[at].words[0] not in vocabulary.ANY_ITEM

    def lists(self, term: Term) -> bool:
        """Whether the page shows that its items are of this sort."""
        nouns = {term.words[0], *(other[0] for other in rewordings(term.words))}
        shown = self._index.frame_words | vocabulary.ANY_ITEM
        return bool(nouns & shown) or not nouns.isdisjoint(implied_nouns(self._index))

    def _hits(self, text: str) -> list[Hit]:
        if text not in self._aligned:
            self._aligned[text] = align(words(text), self._variants)
        return self._aligned[text]

    def _supports(self, control: Control, described: bool) -> Iterator[tuple[int, Support]]:
        place = control.place
        for depth, item in enumerate(place.items):
            for at, support in self._item(item, described).items():
                yield at, support._replace(cost=support.cost + 0.15 * depth)
        # Among like items, an item's own heading and caption count only as its other words do.
        is_pressed = control.element.role in roles.PRESSED and control.is_itself
        is_shared = control.repeated or (
            is_pressed and place.item and (place.item.series[1:] or control.is_verb)
        )
        outside = place.item.place if place.item and is_shared else place
        texts = [(place.column, 0.1), (outside.caption, 0.25), (self._index.view.title, 0.45)]
        texts += [(control.element.name, 0.0)] if not control.is_itself else []
        if control.held and control.element.role == "treeitem":  # the branches on the way to it
            texts += [(line, 0.3) for line in control.element.attributes["holds"].splitlines()]
        texts += [(control.element.attributes.get("description", ""), 0.2)]
        texts += [(text, 0.2 + 0.1 * up) for up, (_, text) in enumerate(reversed(outside.headings))]
        texts += [(block.name, 0.1 + 0.1 * up) for up, block in enumerate(reversed(place.regions))]
        texts += [(item.place.caption, 0.3) for item in place.items]
        texts += [(text, 0.45) for text in outside.lead if not place.item]
        for text, cost in texts:
            for hit in self._hits(text) if text else ():
                # A word may be said twice: "Action 2 from the Actions menu".
                said = {self._terms[at].words for at in hit.variant.terms}
                for at in (at for at, term in enumerate(self._terms) if term.words in said):
                    yield at, Support(_as_context(hit), cost)
        for label in _labels_beside(control) if self._beside and self._hits(control.label) else ():
            for hit in self._hits(label):
                near = (at for at in hit.variant.terms if at > self._beside)
                yield from ((at, Support(_as_context(hit), 0.2)) for at in near)
        for at, term in enumerate(self._terms):
            if any(term.words[0] in vocabulary.REGIONS.get(one.kind, ()) for one in place.regions):
                yield at, Support(Evidence.CONTEXT, 0.1)

    def _item(self, item: Item, described: bool) -> dict[int, Support]:
        if (item, described) not in self._of_item:
            best: dict[int, Support] = {}
            for segment in item.segments:
                for at, support in self._segment(item, segment, described):
                    if at not in best or support.rank < best[at].rank:
                        best[at] = support
            self._of_item[item, described] = best
        return self._of_item[item, described]

    def _segment(
        self, item: Item, segment: Segment, described: bool
    ) -> Iterator[tuple[int, Support]]:
        hits = [hit for hit in self._hits(segment.text) if self._is_content(hit)]
        if not hits:
            return
        shown = words(segment.text)
        content = [word for word in shown if word.isdecimal() or word not in vocabulary.GRAMMAR]
        share = min(1.0, sum(len(hit.variant.words) for hit in hits) / (len(content) or 1))
        is_title = segment.text in item.title
        is_named = share > 0.6 or _names_head(shown, hits) or segment.text == item.block.name
        subject = words(_BEFORE_A_DASH.split(segment.text, 1)[0])
        is_named |= {*range(len(subject))} == _covered(hits)
        is_said_whole = sum(len(one.variant.words) for one in self._hits(segment.text)) == len(
            shown
        )
        for hit in hits:
            at = hit.variant.terms[0]
            term = self._terms[at]
            cue = _cue(shown, hit.at, segment.column)
            # In a table of authors, the column of that name is the row's own.
            is_own = is_named and (not cue or (is_title and not _cue(shown, hit.at, "")))
            is_own |= is_said_whole  # "To do"
            relation = "to" if self._is_a_destination(item, at) else term.relation
            if relation in ("from", "to", "owner"):
                leads = not hit.at and segment is item.segments[0]
                limit = _as_party(relation, cue, is_named or leads)
                if relation == "owner" and cue and not described:
                    limit = Evidence.MENTION  # whoever invited a user does not own their password
                side: Relation = "to" if relation == "to" else "from"
                if not _role_of(segment) and side in map(_role_of, item.segments):
                    limit = weaker(limit, Evidence.MENTION)  # another column says who that is
                is_inline = bool(cue) and not _role_of(segment)
                if is_inline and self._is_of_something_else(item, segment, hit):
                    limit = weaker(limit, Evidence.MENTION)
                cost = 0.18 * (is_title and is_inline if cue else len(content) > _NAME_LIKE)
            elif term.relation == "about":
                limit, cost = Evidence.CONTEXT, 0.15 * (is_own and len(shown) <= 2)
            else:
                is_rivalled = not (is_title or is_own) and at in self._titles_among(item)
                is_rivalled |= not is_title and self._refers_to_rows(item, segment.column)
                is_one = self._counts or not _is_plural_for_one(term, segment)
                is_enough = described or (is_own and is_one)
                limit = Evidence.CONTEXT if is_enough and not is_rivalled else Evidence.MENTION
                cost = 0.15 * (not is_title)
            if segment.control and segment.control.element.role in roles.BUTTONS and not is_title:
                cost += 0.3  # it is likelier that the button itself is meant
            if self._numbers_another(item, segment, at, hit):
                limit = weaker(limit, Evidence.MENTION)
            support = Support(weaker(_as_context(hit), limit), cost + 0.1 * (1 - share), True)
            yield from ((one, support) for one in hit.variant.terms if limit is not Evidence.NONE)
        for hit in self._hits(segment.column):
            yield hit.variant.terms[0], Support(_as_context(hit), 0.1)

    def _is_of_something_else(self, item: Item, segment: Segment, hit: Hit) -> bool:
        """As Priya is in a mail called "Notes from Priya". A byline is on its neighbours too."""
        before = words(segment.text)[: hit.at]
        at = max((at for at, word in enumerate(before) if word in vocabulary.CUES), default=0)
        opens_it = at <= _LEAD_IN * (segment is item.segments[0])  # "Water bill from Acme"
        if opens_it or before[at - 1] in self._variants or not item.series[1:]:
            return False
        others = (one for other in item.series if other is not item for one in other.segments)
        return not any(before[at] in words(one.text) for one in others)

    def _is_content(self, hit: Hit) -> bool:
        return any(self._terms[at].role is not Role.GRAMMAR for at in hit.variant.terms)

    def _titles_among(self, item: Item) -> set[int]:
        """The terms that are in a neighbour's title. Here they would be only a mention of it."""
        key = id(item.series)
        if key not in self._titled:
            hits = (hit for one in item.series for hit in self._hits(one.title))
            exact = (hit for hit in hits if hit.variant.evidence is Evidence.LABEL)
            self._titled[key] = {at for hit in exact for at in hit.variant.terms}
        return self._titled[key]

    def _refers_to_rows(self, item: Item, column: str) -> bool:
        """As "Manager" does among people. Unless it is named too, such a column names no row."""
        key = id(item.series)
        if key not in self._referring:
            titles = {one.title for one in item.series}
            cells = ((one, cell) for one in item.series for cell in one.segments)
            self._referring[key] = {
                cell.column for one, cell in cells if cell.text in titles and cell.text != one.title
            }
        return bool(column) and column in self._referring[key] and not self._hits(column)

    def _is_a_destination(self, item: Item, at: int) -> bool:
        """As in "the transfer to Hull", where the page lists transfers and says where each goes."""
        start = next((one for one in range(at, 0, -1) if self._terms[one].role is Role.GRAMMAR), 0)
        if start < 2 or vocabulary.CUES.get(self._terms[start].words[0]) != "to":
            return False
        return self.lists(self._terms[start - 1]) and "to" in map(_role_of, item.segments)

    def _numbers_another(self, item: Item, segment: Segment, at: int, hit: Hit) -> bool:
        """Whether "invoice 97" has met a 97 in the item that is "Invoice 8"."""
        noun = self._terms[at - 1].words[-1] if at else ""
        shown = (*words(segment.text), *words(segment.column))
        if not hit.variant.words[0].isdecimal() or noun in vocabulary.GRAMMAR or noun in shown:
            return False
        if item.code and segment is not item.segments[0] and FIGURE.fullmatch(segment.text):
            return noun in words(item.segments[0].column) or self.lists(self._terms[at - 1])
        pairs = (pair for one in item.segments for pair in pairwise(words(one.text)))
        return any(first == noun and second.isdecimal() for first, second in pairs)


def implied_nouns(index: Index) -> set[str]:
    """What a page lists, by its other words: one with an "Inbox" lists emails."""
    return {noun for cue in _IMPLIED.keys() & index.frame_words for noun in _IMPLIED[cue]}


def _labels_beside(control: Control) -> list[str]:
    """Those of the controls just before and after it on its line."""
    element = control.element
    shared = (one.elements for one in islice(element.ancestors(), 3) if one.elements[1:])
    line = [one for one in next(shared, [element]) if abs(one.box.y - element.box.y) < _A_LINE]
    at = line.index(element)
    return [one.name for one in (*line[:at][-1:], *line[at + 1 : at + 2])]


def _as_party(said: Relation, shown: Relation, is_named: bool) -> Evidence:
    """For a sender, an owner or a recipient. A name with no word before it is the sender's."""
    if shown:
        return Evidence.CONTEXT if (said == "to") == (shown == "to") else _MISMATCH[said]
    return Evidence.CONTEXT if is_named and said != "to" else Evidence.MENTION


def _role_of(segment: Segment) -> Relation:
    """Whether its column is that of senders or of recipients."""
    return _cue((), 0, segment.column) if segment.column else ""


def _is_plural_for_one(term: Term, segment: Segment) -> bool:
    """As "the drafts" is for "Budget draft"."""
    said = term.tokens[-1].word
    is_noun = term.tokens[-1].text.islower()  # "marias post" has lost its apostrophe
    return (
        is_noun
        and term.role is Role.NAME
        and is_plural(said)
        and said not in segment.text.casefold().replace("'", "")
    )


def _as_context(hit: Hit) -> Evidence:
    evidence = hit.variant.evidence
    return Evidence.CONTEXT if evidence in (Evidence.LABEL, Evidence.INFLECTION) else evidence


def _cue(shown: Words, at: int, column: str) -> Relation:
    """How the text or its column relates the item to the word here: "Invited by Lucy"."""
    for word in (*words(column), *reversed(shown[max(0, at - 3) : at])):
        if word in vocabulary.CUES:
            return vocabulary.CUES[word]
    following = (vocabulary.CUES.get(word) for word in shown[at + 1 : at + 4])
    return "from" if len(shown) <= 2 * _NAME_LIKE and "to" in following and not at else ""


def _covered(hits: list[Hit]) -> set[int]:
    return {hit.at + one for hit in hits for one in range(len(hit.variant.words))}


def _names_head(shown: Words, hits: list[Hit]) -> bool:
    """Whether the hits name what the text is about: "typo" for "Typo in footer"."""
    end = next((at for at, word in enumerate(shown) if at and word in vocabulary.AFTER_HEAD), 0)
    covered = _covered(hits)
    if end:
        return end - 1 in covered
    named = [at for at, word in enumerate(shown) if word.isalpha()] or [0]
    is_short = len(named) <= _NAME_LIKE + 1
    # The "lid" of "Pan lid 28 cm" stands before its size.
    sized = (at - 1 for at, word in enumerate(shown[:-1]) if at and word[0].isdigit())
    return is_short and bool(covered & {0, named[0], named[-1], *sized} or covered - set(named))
