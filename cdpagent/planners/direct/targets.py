"""Targets that are several controls, or that go without saying."""

from cdpagent.core.view import Element, View
from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language import slots
from cdpagent.planners.direct.language.pattern import fits, matches
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.matching.kinds import KINDS, Test, is_clickable, is_field
from cdpagent.planners.direct.matching.labels import SURE
from cdpagent.planners.direct.matching.lexicon import CATEGORY_NOUNS
from cdpagent.planners.direct.matching.resolve import settle
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.seeking import Effort, Wanted

_ALL = (
    "(all|both|every|each) [of] [the] [two|three|four] [{what}]"
    " [(except|but|apart from|other than|besides) [for] {exceptions}]"
    "|everything [(except|but|apart from|other than|besides) [for] {exceptions}]"
)
_SOME = "[the] {end:word} {how_many:number} {what}"
_ORDINALS = ("1st", "2nd", "3rd", *(f"{place}th" for place in range(4, 21)))
_WHERE = "{members} (in|on|for|from|under) {scope}"


async def only(job: Job, usable: Test, noun: str) -> Element:
    """The one control of its kind. If there are several, the user is asked."""
    scope = job.clause.scope
    for whole in (False, True):
        finder = await job.finder(whole=whole)
        found = [one for one in finder.view.elements if usable(one)]
        found = settle(finder.among(found, scope) if scope else found) if found else []
        if len(found) == 1:
            return found[0]
    if not found:
        raise Miss(f"I can't find {noun} on this page.", 0.45)
    if job.effort < Effort.ASK and not job.committed:
        raise Miss
    return await job.seeker.which(tuple(found))


async def find_each(job: Job, phrase: Phrase, usable: Test = is_clickable) -> list[Element]:
    """ "Red, green and blue", or "all the boxes". All are found before any is acted on."""
    phrase = phrase[1:] if phrase.first == "both" and len(phrase.listed()) == 2 else phrase
    for found in matches(_ALL, phrase):
        try:
            return await _all(job, found.get("what"), found.get("exceptions"), usable)
        except Miss:
            continue
    for found in matches("{what} (on|for|in|of) (all|every|each) [of] {scope}", phrase):
        return await _all(job, found["what"], None, usable, found["scope"])
    for found in matches(_SOME, phrase):
        how_many = slots.label_number(found["how_many"]) or 0
        if how_many > 0 and found["end"].first in ("first", "top", "last", "bottom"):
            every = await _all(job, found["what"], None, usable)
            if len(every) >= how_many:
                from_start = found["end"].first in ("first", "top")
                return every[:how_many] if from_start else every[-how_many:]
    if len(phrase.listed()) < 2:
        raise Miss
    for found in matches(_WHERE, phrase):
        if len(found["scope"].listed()) == 1 and len(found["members"].listed()) > 1:
            try:
                return await _listed(job, found["members"], usable, found["scope"])
            except Miss:
                if job.committed:
                    raise
    return await _one_for_each(job, phrase, usable) or await _listed(job, phrase, usable, None)


async def _one_for_each(job: Job, phrase: Phrase, usable: Test) -> list[Element]:
    """ "The boxes for Ann and Bob"."""
    for found in matches("the {what:word} (for|of|next to|beside) {owners}", phrase):
        if not found["what"].last.endswith("s") or words(found["what"].text) not in KINDS:
            continue
        owners = [one.marked("") for one in found["owners"].listed()]
        return [await job.find(found["what"], usable, scope=owner) for owner in owners]
    return []


def places_in(phrase: Phrase) -> list[Phrase]:
    """ "The last two emails", as "the 2nd to last email" and "the last email"."""
    for found in matches("[the] (first|top|last|bottom) {how_many:number} [{what}]", phrase):
        how_many = slots.label_number(found["how_many"]) or 0
        if 1 < how_many <= len(_ORDINALS):
            from_end = phrase.without_first(("the",)).first in ("last", "bottom")
            ordinals = _ORDINALS[:how_many]
            names = [f"{one} to last" for one in ordinals[::-1]] if from_end else ordinals
            return [Phrase.of(name) + found.get("what", Phrase.of("one")) for name in names]
    return []


async def _listed(job: Job, phrase: Phrase, usable: Test, scope: Phrase | None) -> list[Element]:
    members = phrase.listed()
    # In "the first and third boxes", the noun is said once for all.
    last = members[-1]
    nouns = (last[-size:] for size in (2, 1) if len(last) > size)
    noun = next((one for one in nouns if words(one.text) in KINDS), last[-1:])
    elements: list[Element] = []
    while members:
        member = members.pop(0)
        if members:
            joined = member.marked("") + Phrase.of("and") + members[0]
            if (await job.finder(whole=False)).labels.has(words(joined.text)):
                member, members = joined, members[1:]
        # A recogniser may leave the commas out.
        labels = (await job.finder(whole=False)).labels
        singles = [member[at : at + 1] for at in range(len(member))]
        if (
            singles[1:]
            and all(labels.has(words(one.text)) for one in singles)
            and not labels.score(words(member.text))
        ):
            member, members = singles[0], singles[1:] + members
        if member is not last and slots.ordinal(member.without_first(("the",))):
            member = member.marked("") + noun
        elements.append(await job.find(member, usable, scope=scope))
    return list({element.ref: element for element in elements}.values())


async def _all(
    job: Job,
    what: Phrase | None,
    exceptions: Phrase | None,
    usable: Test,
    scope: Phrase | None = None,
) -> list[Element]:
    if usable is is_clickable and (what is None or what.said in ("them", "these", "those")):
        raise Miss
    if what is None or what.said in ("them", "these", "those"):
        what = Phrase.of("controls")
    if fits("[the] {_:ordinal} [one|box|checkbox]", what):
        raise Miss  # "all first" is not the first
    match = await job.seeker.look(Wanted(what, usable, scope=scope, several=True), whole=True)
    elements = list(match.elements) if match.score >= SURE else []
    finder = await job.finder(whole=True)
    if elements and usable is is_field and match.description and not match.description.context:
        # "Confirm password" is one of the password fields.
        label = set(match.description.label)
        fields = [one for one in finder.view.elements if label and is_field(one) and not scope]
        elements = [one for one in fields if label <= set(words(one.name))] or elements
    if not elements and scope and _is_listed_sort(scope, finder.view):
        return await _all(job, what, exceptions, usable, scope[:-1] + Phrase.of("items"))
    if not elements and not scope and usable is not is_clickable:
        # "All the toppings" names their group.
        elements = finder.among([one for one in finder.view.elements if usable(one)], what)
    if not elements:
        raise job.seeker.missing(what)
    left_out = {(await job.find(one, usable)).ref for one in (exceptions or Phrase()).listed()}
    kept = [one for one in elements if one.ref not in left_out]
    if not (kept := [one for one in kept if not one.states & {"disabled", "covered"}]):
        raise job.seeker.missing(what)
    return kept


def _is_listed_sort(scope: Phrase, view: View) -> bool:
    """Whether the last word of "Maria's tickets" only says what the page is a list of."""
    noun = words(scope.last)
    return len(scope) > 1 and bool(CATEGORY_NOUNS.intersection(noun) & set(words(view.title)))
