"""Finds the controls that a phrase describes, and tells whether one clearly wins."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from cdpagent.core.view import Element, View
from cdpagent.planners.direct.language.pattern import before
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.vocabulary import CONTROL_VERBS
from cdpagent.planners.direct.matching import authors, deeds, items, mentions, position
from cdpagent.planners.direct.matching.context import Surroundings, is_hedged, place_words, telling
from cdpagent.planners.direct.matching.description import Description, describe
from cdpagent.planners.direct.matching.kinds import KINDS, Test, is_clickable, is_field, is_tickable
from cdpagent.planners.direct.matching.labels import DOUBTFUL, PART, SURE, Labels, names_of
from cdpagent.planners.direct.matching.lexicon import HARMLESS_VERBS, REGIONS, SORTING_NOUNS
from cdpagent.planners.direct.matching.words import Words, essential, key, words

_MARGIN = 0.045
_ABOUT = frozenset(("about", "mention", "mentioning", "say", "saying"))
_UNLABELLED = 0.9  # the score of "the checkbox", which any checkbox fits

Scores = dict[Element, float]


@dataclass(frozen=True, slots=True)
class Match:
    """The controls that fit best, in reading order, and the reading under which they do."""

    elements: tuple[Element, ...] = ()
    score: float = 0.0
    description: Description | None = None

    @property
    def sure(self) -> bool:
        return len(self.elements) == 1 and self.score >= SURE


class Finder:
    """Looks for controls in one view."""

    def __init__(self, view: View) -> None:
        self.view = view

    @cached_property
    def labels(self) -> Labels[Element]:
        return Labels(self.view.elements, names_of)

    @cached_property
    def order(self) -> dict[Element, int]:
        return {element: index for index, element in enumerate(self.view.elements)}

    def find(
        self,
        phrase: Phrase,
        usable: Test = is_clickable,
        *,
        scope: Phrase | None = None,
        allow: Callable[[Description], bool] = lambda _: True,
        several: bool = False,
    ) -> Match:
        """`scope` narrows every reading. With `several`, like controls are not told apart."""
        said = words(phrase.text)

        def may_be_meant(element: Element) -> bool:
            return usable(element) and not deeds.runs_another_way(said, words(element.name))

        is_directed = "to" in said or "from" in said
        readings = filter(allow, describe(phrase))
        return self._best(readings, may_be_meant if is_directed else usable, scope, several=several)

    def fit(self, description: Description, usable: Test) -> Match:
        return self._best([description], usable, None, several=False)

    def _best(
        self, readings: Iterable[Description], usable: Test, scope: Phrase | None, *, several: bool
    ) -> Match:
        best: dict[Element, tuple[float, Description]] = {}
        for description in readings:
            for element, score in self._fit(description, usable, scope).items():
                if score > best.get(element, (DOUBTFUL - 0.15,))[0]:
                    best[element] = score, description
        if not best:
            return Match()
        top, description = max(best.values(), key=lambda pair: pair[0])
        leaders = [one for one, (score, _) in best.items() if score > top - _MARGIN]
        leaders.sort(key=self.order.__getitem__)
        return Match(tuple(leaders if several else settle(leaders, description)), top, description)

    def among(self, candidates: Sequence[Element], phrase: Phrase) -> list[Element]:
        """Those that "the blue one" or "the one under Billing" singles out."""
        scores = dict.fromkeys(candidates, 1.0)
        phrase = before("one|ones", phrase) or phrase
        if not candidates or not (words(phrase.text) and (fitting := self.within(scores, phrase))):
            return []
        return _leaders(fitting)

    def _fit(self, description: Description, usable: Test, scope: Phrase | None) -> Scores:
        scores = {one: score for one, score in self._named(description).items() if usable(one)}
        if description.kind:
            scores = _of_kind(scores, description)
        if description.item and description.label and description.place:
            scores = {one: score for one, score in scores.items() if items.item_around(one)}
        if description.kind is KINDS[("1",)] and description.place and not description.written:
            scores = self._alike(scores)
        # What a modal dialog covers is out of reach, and of no account if the dialog has a match.
        reachable = {one: score for one, score in scores.items() if "covered" not in one.states}
        if max(reachable.values(), default=0) >= SURE:
            scores = reachable
        if scores and description.is_deed:
            scores = deeds.fitting(scores, description, self.view)
        if scores and scope:
            scores = self.within(scores, scope) or self.within(scores, scope, loosely=True)
        if scores and description.context:
            scores = self.within(
                scores,
                description.context,
                description.relation,
                for_deed=description.is_deed or description.is_unmarked,
            )
            if description.is_deed and all(
                mentions.in_passing(description.label, description.context, one) for one in scores
            ):
                scores = {one: min(score, SURE - 0.01) for one, score in scores.items()}
        if description.kind is KINDS[("1",)] and description.context and not description.written:
            scores = _titles_first(scores)
        if scores and (description.place or description.side):
            leaders = sorted(_leaders(scores), key=self.order.__getitem__)
            is_alone = len(leaders) == 1 and description.label and description.place != 1
            picked = position.pick(leaders, description)  # "last week" is not the only Week
            scores = {one: DOUBTFUL + 0.06 if is_alone else scores[one] for one in picked}
        return {one: score - description.doubt for one, score in scores.items()}

    def _alike(self, scores: Scores) -> Scores:
        """For "the third one": the page's list, unless the verb has said what is counted."""
        if len({one.role for one in scores}) < 2:
            return scores
        listed = self._named(Description(item="result"))
        return {one: score for one, score in listed.items() if one in scores}

    def _named(self, description: Description) -> Scores:
        if description.spelling:
            return {one: 0.95 for one in self.view.elements if _is_spelt(one.name, description)}
        if description.label:
            scores = self.labels.score(description.label)
            return {one: _as_part(one, score, description) for one, score in scores.items()}
        if description.written:
            return {one: 1.0 for one in self.view.elements if one.name == description.written}
        if description.item and items.may_list(self.view, description.item):
            run = items.main_series(self.view.root, description.item)
            return {one: _UNLABELLED for item in run if (one := items.main_control(item))}
        if description.kind:
            return dict.fromkeys(self.view.elements, _UNLABELLED)
        return {}

    def within(
        self,
        scores: Scores,
        context: Phrase,
        relation: str = "in",
        *,
        for_deed: bool = False,
        loosely: bool = False,
    ) -> Scores:
        """Those of the controls that are where these words say."""
        said = place_words(context)
        if is_hedged(said) and not context.quoted:
            return {}
        rivals = sorted(scores, key=self.order.__getitem__)
        if "question" not in context.words and (
            count := position.count_in(context, self.view.root)
        ):
            counted = position.in_counted_part(rivals, count, self.view.root, self._surely_within)
            if counted is not None:
                return {one: scores[one] for one in counted}
        root = self.view.root
        if neighbour := position.question(context, root) or position.next_to(context, root):
            return {one: scores[one] for one in rivals if neighbour in one.ancestors()}
        if relation in ("after", "before") and (
            near := position.beside(rivals, said, relation, self.view.root)
        ):
            return {one: scores[one] for one in near}
        if relation == "before":
            return {}
        if not telling(said):
            kinds = {kind for kind, names in REGIONS.items() if set(said) & set(names.split())}
            inside = [one for one in rivals if any(b.kind in kinds for b in one.ancestors())]
            if context.last in ("results", "list") and not inside:
                titles = map(items.main_control, items.main_series(self.view.root, "result"))
                inside = [one for one in titles if one and one in scores]
            found = inside or Surroundings(rivals).closest(rivals, context)
            return {one: scores[one] for one in found}
        around = Surroundings(_leaders(scores), for_deed=for_deed, loosely=loosely)
        found = around.closest(rivals, context)
        if owner := authors.owner_in(context, relation):
            saying = [one for one in rivals if around.distance(one, said) is not None]
            owned, standing = authors.theirs(saying, owner)
            found = around.closest(owned, context)
            if standing is authors.Standing.MENTIONED and not _is_quoted_from(found, said):
                return {one: min(scores[one], SURE - 0.01) for one in found}
        elif _ABOUT.isdisjoint(said) and authors.is_of_another(found, telling(said)):
            return {}
        return {one: scores[one] for one in _by_whole_title(found, said)}

    def _surely_within(self, elements: list[Element], context: Phrase) -> list[Element]:
        scores = self.within(dict.fromkeys(elements, 1.0), context)
        return [one for one, score in scores.items() if score >= SURE]


def _by_whole_title(found: list[Element], said: Words) -> list[Element]:
    """ "Dune" is the item of that very name, though another is "Dune Messiah"."""
    homes = {one: items.item_around(one) for one in found[:50]} if found[1:] else {}
    titles = {one: items.main_control(home) for one, home in homes.items() if home}
    named = [one for one, title in titles.items() if title and key(words(title.name)) == key(said)]
    return named if named and len(titles) == len(found) else found


def _is_quoted_from(found: list[Element], said: Words) -> bool:
    """In "the women's boots", the possessive is part of what the item is called."""
    run = " ".join(essential(said))
    homes = filter(None, map(items.item_around, found))
    return len(telling(said)) > 1 and any(run in " ".join(words(home.text)) for home in homes)


def _as_part(element: Element, score: float, description: Description) -> float:
    """Lowers the score of a label whose unsaid start makes it another thing."""
    name = words(element.name)
    if score >= PART + 0.05 or not name or name[0] in description.label or name[0].isdigit():
        return score
    item = items.item_around(element)
    if item is None and is_tickable(element) and description.item in SORTING_NOUNS:
        return DOUBTFUL  # "email reminders" are not "Phone reminders"
    if description.place and item is None and not is_field(element) and not is_tickable(element):
        return 0  # "the first job" is not "Post a job"
    # "The bag" is "Shopping bag" sooner than "Add to bag".
    acts = name[0] in CONTROL_VERBS - HARMLESS_VERBS and not description.is_deed
    is_synonym = set(name).isdisjoint(description.label)
    if acts and not is_synonym and not deeds.is_title(element):
        return score - 0.06
    return score


def _titles_first(scores: Scores) -> Scores:
    """ "The one from Ann" is an item, and so its title rather than its other controls."""
    homes = {one: items.item_around(one) for one in scores}
    titles = {one for one, home in homes.items() if home and items.main_control(home) is one}
    return {one: scores[one] for one in titles} or scores


def _leaders(scores: Scores) -> list[Element]:
    top = max(scores.values())
    return [one for one, score in scores.items() if score > top - _MARGIN]


def _of_kind(scores: Scores, description: Description) -> Scores:
    kind = description.kind
    assert kind is not None
    strict = {one: score for one, score in scores.items() if kind.strictly(one)}
    if description.written:
        loose = {one: score - 0.08 for one, score in scores.items() if one.role in kind.loosely}
        return loose | strict
    # Pages make buttons and links out of anything.
    makeshift = "clickable" in kind.loosely
    return strict or {one: 0.7 for one in scores if makeshift and one.role == "clickable"}


def _is_spelt(name: str, description: Description) -> bool:
    name, part = name.casefold(), description.written.casefold()
    tests = {"start": name.startswith, "end": name.endswith, "within": name.__contains__}
    return tests[description.spelling](part)


def _wraps_namesake(outer: Element, others: list[Element]) -> bool:
    """A tab around a link of the same name is one thing to the eye."""
    x, y, width, height = outer.box
    return any(
        one.name == outer.name
        and one.box.width * one.box.height <= width * height
        and x <= one.box.x + one.box.width / 2 < x + width
        and y <= one.box.y + one.box.height / 2 < y + height
        and any(block is outer.parent for block in one.ancestors())
        and one.role != outer.role
        and (one.box != outer.box or others.index(one) > others.index(outer))
        for one in others
        if outer in others
    )


def settle(tied: Sequence[Element], description: Description | None = None) -> list[Element]:
    """Narrows controls that fit equally by what anyone would take for granted."""
    written = description.written if description else ""
    # A recogniser's capitals mean nothing; quoted or irregular ones are meant.
    literal = bool(description and description.quoted) or written[1:] != written[1:].lower()
    tests: list[Test] = [
        lambda one: "covered" not in one.states,
        lambda one: literal and one.name == written,
        lambda one: bool(written) and one.name.casefold() == written.casefold(),
        lambda one: "disabled" not in one.states,
        lambda one: items.is_in(one, "dialog"),
    ]
    remaining = list(tied)
    for test in tests:
        remaining = [one for one in remaining if test(one)] or remaining
    remaining = [one for one in remaining if not _wraps_namesake(one, remaining[:20])]
    addresses = {one.attributes.get("href", "#") for one in remaining}
    if len(addresses) == 1 and not (only := addresses.pop()).endswith("#") and only[:4] == "http":
        return [next((one for one in remaining if one.in_view), remaining[0])]
    return remaining
