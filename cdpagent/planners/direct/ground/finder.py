"""The one control finder: how well each control fits a target, word by word."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.phrase import Token
from cdpagent.language.terms import Role, Target, Term
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Certainty, Evidence, certainty_of, weaker
from cdpagent.planners.direct.ground.context import Context, Support
from cdpagent.planners.direct.ground.labels import Label, Labels, Match, Style
from cdpagent.planners.direct.ground.variants import Lexicon
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.parts import Control

Accept = Callable[[Control], bool]

_MOST_UNEXPLAINED = 3
_MANY_GUESSES = 40  # of more, only the nearest are weighed
_NEVER_DROPPED = vocabulary.HEDGES | vocabulary.SWEEPING  # "all" never becomes one


class Finder:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.lexicon = Lexicon(index.vocabulary)
        self._searches: dict[tuple[Term, ...], _Search] = {}

    def find(self, target: Target, style: Style, accept: Accept) -> list[Match]:
        """Each accepted control that the terms could mean. Position and quantity play no part."""
        if target.terms not in self._searches:
            self._searches[target.terms] = _Search(self, target.terms)
        search = self._searches[target.terms]
        pool = list(filter(accept, search.pool(target, style)))
        found = {one: search.match(one, target, style) for one in pool if not search.missing(one)}
        # The others leave a name unexplained, and are worth offering only for want of better.
        if not any(one and certainty_of(one.clues) <= Certainty.LOOSE for one in found.values()):
            near = [one for one in pool if search.missing(one) <= search.most_missing]
            if len(near) > _MANY_GUESSES:
                fewest = max(1, min(map(search.missing, near)))
                near = [one for one in near if search.missing(one) <= fewest]
            found = {one: found.get(one) or search.match(one, target, style) for one in near}
        return [one for one in found.values() if one]


def _is_pronoun_one(term: Term) -> bool:
    return term.words == ("1",) and term.role is Role.GRAMMAR


class _Search:
    def __init__(self, finder: Finder, terms: Sequence[Term]) -> None:
        self._index = finder.index
        self._terms = terms
        self._variants = finder.lexicon.variants(terms)
        self._context = Context(finder.index, terms, self._variants)
        self._content = [at for at, one in enumerate(terms) if one.role in (Role.NAME, Role.NOUN)]
        # Only a label can make a name of a question: a column called "Where" cannot.
        self._asks = bool(terms) and terms[0].words[0] in vocabulary.QUESTION_WORDS
        self._labels = Labels(terms, self._variants, self._content)
        shown = {at for some in self._variants.values() for one in some for at in one.terms}
        self._names = {at for at in self._content if terms[at].role is Role.NAME}
        self._parts = {at for at in self._content if terms[at].words[0] in vocabulary.PARTS}
        self._absent = self._names - shown
        self.most_missing = (len(self._content) + 1) // 2
        self._missing: dict[Control, int] = {}
        self._terms_of = {
            word: {at for one in some for at in one.terms} for word, some in self._variants.items()
        }

    def pool(self, target: Target, style: Style) -> list[Control]:
        """Without a word of its label, a control can be meant only by its place or its kind."""
        if len(self._absent) > _MOST_UNEXPLAINED + 1:
            return []
        labelled = {one for word in self._variants for one in self._index.by_word.get(word, ())}
        if self._names and self._absent == self._names:
            return [one for one in self._index.controls if one in labelled]
        is_any = bool(target.kind) or style in ("pick", "value") or not self._content
        return [
            one
            for one in self._index.controls
            if one in labelled or ((is_any or one.place.item) and one.is_itself)
        ]

    def missing(self, control: Control) -> int:
        """How many of the names that were said stand neither in its label nor around it."""
        if control not in self._missing:
            shown = (self._terms_of.get(word, ()) for name, _ in control.names for word in name)
            left = self._names.difference(self._parts, *shown)
            around = self._context.supports(control, described=True) if left else {}
            self._missing[control] = len(left.difference(around))
        return self._missing[control]

    def match(self, control: Control, target: Target, style: Style) -> Match | None:
        found = [
            match
            for name, cost in control.names
            if style != "item"
            and (label := self._labels.read(name))
            and not (label.unsaid and control.is_tooltip(name))
            and (match := self._graded(control, target, style, label, cost))
        ]
        if unlabelled := self._unlabelled(control, target, style):
            found.append(unlabelled)
        return min(found, key=lambda one: one.score, default=None)

    def _graded(
        self, control: Control, target: Target, style: Style, label: Label, cost: float
    ) -> Match | None:
        if style == "say" and self._asks and 0 not in label.evidence:
            return None
        ones = [at for at in label.evidence if _is_pronoun_one(self._terms[at])]
        if any(target.position or (self._is_pointed_at(at) and label.unsaid) for at in ones):
            return None  # neither "the first one" nor "the one about tax" is a count of 1
        has_verb = style == "say" and (
            target.has_verb or self._labels.starts_with_label(control, label)
        )
        match = self._explained(control, target, style, label.evidence, has_verb)
        if match is None:
            return None
        limit = self._labels.limit(control, target, style, label, match, has_verb)
        if limit is None:
            return None
        said = {token for at in label.evidence for token in self._terms[at].tokens}
        clues = {
            one: weaker(clue, limit) if one in said else clue for one, clue in match.clues.items()
        }
        written = " ".join(token.text for token in target.tokens if token in said)
        is_quoted = any(token.quoted for token in said)
        cost -= 0.2 * (written == control.label if is_quoted else 0)
        return replace(match, clues=clues, cost=match.cost + cost + label.cost)

    def _is_pointed_at(self, at: int) -> bool:
        return at > 0 and self._terms[at - 1].words[0] in vocabulary.DETERMINERS

    def _unlabelled(self, control: Control, target: Target, style: Style) -> Match | None:
        """A control by its item or its kind alone: "the Acme row", "the third checkbox"."""
        element, item = control.element, control.place.item
        if not control.is_itself or target.number is not None or (style == "say" and self._asks):
            return None
        is_main = control.is_main
        # "It" singles out an item. It does not make a field of any text that stands near.
        is_pointed_at = target.previous and (item is not None or not self._content)
        is_counted = bool(target.position or target.every or target.compares or is_pointed_at)
        is_nameless = (
            style == "item"
            or not control.words
            or control.repeated
            or control.is_numbered
            or control.is_coded
            or control.words[0] in vocabulary.PICKING
        )
        by_kind = bool(target.kind) and roles.KINDS[target.kind][0](element)
        may_be_kind = target.kind in ("", "link", "button", "icon", "option", "control")
        fits_style = is_main and may_be_kind if style in ("click", "open", "say") else True
        by_kind &= control.is_title or not self._content or target.kind != "link"
        if not (by_kind or fits_style or (target.kind in ("link", "button") and not self._content)):
            return None
        # Each item's "Ingredients" is no way to pick that item, as its "Select" is.
        picks = not control.words or control.words[0] in vocabulary.PICKING
        if style == "pick" and element.role in roles.PRESSED and not (by_kind or picks):
            return None
        if (
            style != "pick"
            and not self._content
            and not target.kind
            and is_counted
            and not (target.compares or any(one.words == ("1",) for one in self._terms))
        ):
            return None  # "the bottom" alone is a part of the page
        if not (self._content or target.kind or is_counted) or (style == "say" and target.has_verb):
            return None
        match = self._explained(control, target, style, {}, False)
        if match is None:
            return None
        names = self._names
        said = {one.words for one in self._terms if one.role is not Role.GRAMMAR}
        is_a_thing = bool(said) and said <= {(word,) for word in vocabulary.ALSO_THINGS}
        # A field or a setting is no item of a list, so "this event" is no name for one.
        is_sure = target.kind or (
            is_counted and not (said and style in ("value", "pick") and not control.selects_row)
        )
        # A row may have a common noun for its whole name: "Results".
        is_its_title = item is not None and said == {(word,) for word in words(item.title)}
        if not (names or is_its_title) and (not is_sure or (is_a_thing and not target.position)):
            if control.place.is_chrome and not (target.kind or is_counted):
                return None  # the site's links are no things that a mere noun could mean
            limit = Evidence.ASSUMED
        elif (style == "say" and not target.position) or (
            names and not is_counted and not (by_kind or is_main or is_nameless)
        ):
            limit = Evidence.MENTION
        elif names and not (match.names_item or is_counted or by_kind or is_nameless):
            return None
        else:
            limit = Evidence.GRAMMAR
        if limit is Evidence.MENTION and style == "say" and not match.names_item:
            return None
        clues = {token: weaker(one, limit) for token, one in match.clues.items()}
        return replace(match, clues=clues, cost=match.cost + 0.3, labelled=False)

    def _explained(
        self, control: Control, target: Target, style: Style, said: dict[int, Evidence], verb: bool
    ) -> Match | None:
        """With the evidence for every term, or None if too many have none."""
        terms = self._terms
        left = [
            at for at, one in enumerate(terms) if at not in said and one.role is not Role.GRAMMAR
        ]
        supports = self._supports(control, target, style, left) if left else {}
        if style == "value" and control.is_cell and self._is_another_cell(target, said):
            return None
        for at in left if roles.is_tickable(control.element) and not control.repeated else ():
            if terms[at].words in self._index.box_labels:
                supports.pop(at, None)  # it names the next box of a list, and not this one's place
        names_item = any(supports[at].names_item for at in left if at in supports) or bool(
            (target.position or target.compares or target.previous or target.every)
            and control.place.item
        )
        clues: dict[Token, Evidence] = {}
        cost = 0.0
        for at, term in enumerate(terms):
            if at not in left:
                support = Support(said.get(at, Evidence.GRAMMAR), 0)
            elif (
                term.role is Role.NAME
                and term.words[0] in vocabulary.SWEEPING | vocabulary.ORDINALS
            ):
                # As a word of some text nearby, it is far less likely than as a count.
                support = supports.get(at) or Support(Evidence.NONE, 0)
                cost += support.cost + support.evidence.cost + 0.4
            elif term.role is Role.RECALLED:
                cost += -0.15 if at in supports else 0.35
                continue
            else:
                ways = [supports.get(at), self._as_noun(at, control, names_item, verb, said)]
                support = min(filter(None, ways), key=lambda one: one.rank)
                cost += support.cost + support.evidence.cost
            for token in term.tokens if term.role is not Role.RECALLED else ():
                clues[token] = weaker(support.evidence, clues.get(token, Evidence.GRAMMAR))
        match = Match(control, clues, cost, names_item=names_item)
        return match if self._is_worth_offering(match, left) else None

    def _is_another_cell(self, target: Target, said: dict[int, Evidence]) -> bool:
        """The "category of Figs" is not the cell that says Figs."""
        terms = self._terms
        owner = max((at for at, one in enumerate(terms) if one.relation == "owner"), default=-1)
        heads = [at for at in self._content if at > owner and not terms[at].relation]
        is_of_a_row = 0 < len(heads) < len(self._content) and not target.position
        return is_of_a_row and said.keys().isdisjoint(heads)

    def _supports(
        self, control: Control, target: Target, style: Style, left: list[int]
    ) -> dict[int, Support]:
        terms = self._terms
        described = (
            bool(target.position or target.compares or target.every or target.count)
            or (bool(left[1:]) and any(terms[at].role is Role.NOUN for at in left))
            or any(map(_is_pronoun_one, terms))
        )
        supports = self._context.supports(control, described=described)
        if (item := control.place.item) and (target.position or target.compares or target.every):
            # "The first result" is not the first one that says "result".
            nouns = (at for at in left if terms[at].role is Role.NOUN and at in supports)
            for at in [at for at in nouns if supports[at].names_item]:
                if not self._context.is_sort(at, item) and self._context.lists(terms[at]):
                    del supports[at]
        # A noun that only the list's heading has says what the item is: "the Smith allotment".
        last = supports.get(left[-1])
        if not described and left[1:] and last and not last.names_item:
            return self._context.supports(control, described=True)
        return supports

    def _is_worth_offering(self, match: Match, left: list[int]) -> bool:
        terms = [self._terms[at] for at in left if self._terms[at].role is not Role.RECALLED]
        unexplained = [one for one in terms if match.clues[one.tokens[0]] is Evidence.NONE]
        if not unexplained:
            return True
        if any(one.words[0] in _NEVER_DROPPED or one.tokens[0].at < 0 for one in unexplained):
            return False
        if match.control.repeated and not match.names_item:
            return False  # it would be a guess at the item too
        explained = [
            at
            for at in self._content
            if match.clues[self._terms[at].tokens[0]].certainty <= Certainty.LOOSE
            and (self._terms[at].role is Role.NAME or at not in left)
        ]
        return len(unexplained) <= min(_MOST_UNEXPLAINED, len(explained) + 1) and bool(explained)

    def _as_noun(
        self, at: int, control: Control, names_item: bool, verb: bool, said: dict[int, Evidence]
    ) -> Support:
        """The support for a word that says what sort of thing is meant, not which."""
        term, element = self._terms[at], control.element
        word = term.words[-1]
        before = self._terms[at - 1] if at else None
        # "Create a new list" makes no new account.
        makes = verb or control.is_verb or not vocabulary.CREATING.isdisjoint(control.words[:1])
        is_thing = word in vocabulary.ALSO_THINGS and not term.relation and (makes or not said)
        if term.kind:
            is_kind, looks = roles.KINDS[term.kind]
            if control.is_itself or term.kind in ("dropdown", "menu", "option", "control"):
                if is_kind(element):
                    return Support(Evidence.GRAMMAR, 0)
                if element.role in looks and not is_thing:
                    is_only_near = bool(said) and all(self._terms[one].relation for one in said)
                    return Support(Evidence.GRAMMAR, 0.6 if is_only_near else 0.3)
            if control.held:
                return Support(Evidence.GRAMMAR, 0.2)
        is_object = (
            verb
            and not term.relation
            and (before is None or before.role is not Role.NAME or at == 1)
        )
        is_this = before is not None and before.words[0] in vocabulary.POINTING
        # A lone "Publish" is for the page that is open.
        is_lone = not (control.words[1:] or control.repeated or control.place.item)
        narrows = word in vocabulary.NARROWED and vocabulary.NARROWING.issuperset(control.words)
        is_at_hand = narrows or word in vocabulary.FILES | vocabulary.CHANGES
        is_open = is_object and is_lone and said and is_at_hand
        if is_open or (
            word in vocabulary.PARTS
            and not is_thing
            and (not is_object or is_this)
            and (term.relation or not term.kind or said)
        ):
            return Support(Evidence.GRAMMAR, 0.35)
        is_an_order = at == 0 and word in vocabulary.COMMAND_VERBS  # "type Figs" is no sort of fig
        if word in vocabulary.SORTS and (said or term.relation) and not (verb or is_an_order):
            return Support(Evidence.GRAMMAR, 0.2)
        if term.role is Role.NOUN:
            noun = self._as_item_noun(at, control, names_item, is_this)
            return Support(Evidence.CONTEXT, 0.4) if self._introduces(at, said) else noun
        is_last = at == self._content[-1] if self._content else False
        if is_last and (support := self._as_last_word(at, control, names_item, verb, bool(said))):
            return support
        if word in vocabulary.BASKETS and term.relation and len(control.words) == 1 and said:
            return Support(Evidence.GRAMMAR, 0.2)  # where a bare "Add" adds to
        if word in vocabulary.NEW and vocabulary.CREATING.intersection(control.words[:1]):
            return Support(Evidence.GRAMMAR, 0.1)
        return Support(Evidence.NONE, 0)

    def _as_last_word(
        self, at: int, control: Control, names_item: bool, verb: bool, labelled: bool
    ) -> Support | None:
        """A noun that no list has may still say what the page or the item is."""
        term, before = self._terms[at], self._terms[at - 1] if at else None
        is_this = before is not None and before.words[0] in vocabulary.POINTING
        is_the_pages = not (control.place.is_chrome or names_item or (verb and control.repeated))
        if is_this and labelled and is_the_pages:  # "star this repo"
            return Support(Evidence.RELATED, 0.4)
        if verb and labelled and term.words[-1] in vocabulary.FILES and not names_item:
            return Support(Evidence.ASSUMED, 0.4)  # one of several Edits may be the page's
        if term.words[-1] in vocabulary.HEADINGS and control.edits_the_title:
            return Support(Evidence.CONTEXT, 0.3)
        if names_item and before is not None and before.role is Role.NAME:
            is_listed = self._context.lists(term) and before.relation != "owner"
            return Support(Evidence.CONTEXT if is_listed else Evidence.ASSUMED, 0.4)
        return None

    def _introduces(self, at: int, said: dict[int, Evidence]) -> bool:
        """Whether the label's words follow as its name: "the item called Save"."""
        return at + 2 in said and self._terms[at + 1].words == vocabulary.CALLED

    def _as_item_noun(self, at: int, control: Control, names_item: bool, is_this: bool) -> Support:
        term = self._terms[at]
        following = self._terms[at + 1 : at + 2]
        if following and following[0].words[0] in vocabulary.PART_OF and not term.relation:
            return Support(Evidence.NONE, 0)  # the review of the mug is not the mug
        is_a_setting = roles.is_tickable(control.element) and not control.selects_row
        if is_a_setting and term.words in self._index.sections:
            return Support(Evidence.ASSUMED, 0.4)  # the boxes under that heading are meant
        is_listed = self._context.lists(term)
        is_an_items = names_item or control.repeated or control.is_title or control.is_entry
        if control.place.item and is_an_items:
            return Support(Evidence.CONTEXT if is_listed else Evidence.RELATED, 0.3)
        is_free = not control.is_verb or control.words[0] in vocabulary.CREATING | vocabulary.SOFT
        if is_this or (is_listed and is_free):
            return Support(Evidence.CONTEXT if is_listed else Evidence.RELATED, 0.4)
        return Support(Evidence.ASSUMED, 0.4)
