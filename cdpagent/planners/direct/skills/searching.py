"""Searching this site, the web, or the text of this page."""

from functools import partial
from urllib.parse import quote_plus

from cdpagent.core.actions import Click, Navigate, ScrollTo, Type
from cdpagent.core.view import Element
from cdpagent.planners.direct.choosing import go_on_if_agreed
from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.pattern import after, fits
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.matching import items
from cdpagent.planners.direct.matching.context import telling
from cdpagent.planners.direct.matching.kinds import is_search_box, takes_text
from cdpagent.planners.direct.matching.lexicon import CATEGORY_NOUNS
from cdpagent.planners.direct.matching.resolve import Finder, settle
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.seeking import Effort, Wanted
from cdpagent.planners.direct.skills.clicking import press
from cdpagent.planners.direct.skills.navigating import visit

_NOT_A_NAME = frozenset(("the", "my", "a", "an", "this", "that", "it", "number"))
_ON_PAGE = "(on|in|within) (the|this) page"


async def search(job: Job, query: Phrase) -> str:
    if job.clause.phrase[:2].said == "search by":
        raise Miss
    if job.view.unreadable:
        return await search_web(job, query)
    for whole in (False, True):
        finder = await job.finder(whole=whole)
        if box := _search_box(finder):
            return await _search_in(job, box, query)
    for whole in (False, True):
        finder = await job.finder(whole=whole)
        buttons = _search_buttons(finder)
        if buttons and (fields := _fields_before(buttons[0], finder)):
            return await _search_in(job, fields[-1], query)
        if buttons:  # many sites show their box only when asked
            await press(job, buttons[0])
            focused = job.focused if job.focused and takes_text(job.focused) else None
            if box := focused or _search_box(await job.finder(whole=False)):
                return await _search_in(job, box, query)
            raise Miss("This page's search button showed no box to type in.")
    return await search_web(job, query)


def _search_box(finder: Finder) -> Element | None:
    boxes = [one for one in finder.view.elements if is_search_box(one)]
    return max(
        settle(boxes) if boxes else (),
        key=lambda one: ("focused" in one.states, one.in_view, items.is_in(one, "main")),
        default=None,
    )


def _search_buttons(finder: Finder) -> list[Element]:
    scores = finder.labels.score(("search",))
    return [
        one
        for one in finder.view.elements
        if scores.get(one, 0) > 0.85 or (one.role == "button" and one.name[:7] == "Search ")
        if one.role in ("button", "clickable", "link") and "covered" not in one.states
    ]


def _fields_before(button: Element, finder: Finder) -> list[Element]:
    at = finder.view.elements.index(button)
    before = finder.view.elements[max(0, at - 1) : at]
    return [
        one
        for one in before
        if takes_text(one) and "secret" not in one.states and abs(one.box.y - button.box.y) < 60
    ]


async def _search_in(job: Job, box: Element, query: Phrase) -> str:
    finder = await job.finder(whole=False)
    beside = [
        button
        for button in _search_buttons(finder)
        if any(field.ref == box.ref for field in _fields_before(button, finder))
    ]
    # Outside a form, Enter does nothing unless the page listens for it.
    by_button = beside and not any(block.kind in ("form", "search") for block in box.ancestors())
    action = Type(ref=box.ref, text=query.text, submit=not by_button)
    doing = f"Searching for {job.quote(query)}"
    said = await job.act(action, doing)
    return await job.act(Click(ref=beside[0].ref), doing) if by_button else said


async def search_within(job: Job, query: Phrase, place: Phrase) -> str:
    """ "Search the docs for asyncio": a box of that name, or else the site that we are on."""
    match = await job.seeker.look(Wanted(place, is_search_box))
    if match.sure and match.description and match.description.written:
        return await _search_in(job, match.elements[0], query)
    here = set(words(f"{job.view.title} {job.view.url}")) | {"site", "website", "store", "shop"}
    if match.sure or here.issuperset(telling(words(place.text))):
        return await search(job, query)
    raise Miss


async def search_site(job: Job, query: Phrase, address: Phrase) -> str:
    await visit(job, address)
    return await search(job, query)


async def search_web(job: Job, query: Phrase) -> str:
    url = job.settings.search_url.replace("{query}", quote_plus(query.text))
    return await job.act(Navigate(url=url), f"Searching the web for {job.quote(query)}")


async def look_up_site(job: Job, name: Phrase) -> str:
    """A name that is nothing on this page may be a site's. Its address is never guessed."""
    is_blank = job.view.unreadable and not job.view.dialog
    if job.has_model or not (is_blank or job.effort is Effort.OFFER):
        raise Miss
    if len(name) > 3 or not _NOT_A_NAME.isdisjoint(name.words) or name.last in ("page", "tab"):
        raise Miss
    if not job.view.unreadable:
        shown = set(await job.think(lambda: words(job.view.root.text)))
        if len(name) > 1 and not shown.isdisjoint(words(name.text)):
            raise Miss
        text = f"I can't find {job.quote(name)} on this page. Shall I search the web for it?"
        await go_on_if_agreed(job, text)
    return await search_web(job, name)


async def find_text(job: Job, query: Phrase) -> str:
    query = after("the (word|words|text|phrase)", query) or query
    job.memory.found = query.text, 1
    return await job.act(ScrollTo(text=query.text), f"Finding {job.quote(query)}")


async def find_again(job: Job, step: int) -> str:
    text, occurrence = job.memory.found
    if not text:
        raise Miss("Say “find” and some words first.", 0.3)
    occurrence = max(1, occurrence + step)
    said = await job.act(ScrollTo(text=text, occurrence=occurrence), "Finding the next one")
    job.memory.found = text, occurrence
    return said


async def find_thing(job: Job, target: Phrase) -> str:
    """Singles out an item, a control or some text, for "it" and the rest of the chain to mean."""
    view = await job.whole_view()
    match = await job.seeker.look(Wanted(target), whole=True)
    if match.score >= 0.7 and (job.upcoming or fits("the {_}", target)):
        element = match.elements[0] if match.sure else await job.seeker.which(match.elements)
        job.memory.subject = element.ref
        if job.upcoming:
            job.seeker.topic = element.ref
            return ""
        if element.name:
            return await _show(job, element.name)
    said = telling(words(target.text))
    holding = await job.think(lambda: items.mentioning(view.root, said))
    if not holding and CATEGORY_NOUNS.issuperset(said[:1]) and said[1:]:
        # No row of a list of tickets need say "ticket".
        rest = said[1:] if await job.think(lambda: items.may_list(view, said[0])) else ()
        holding = await job.think(lambda: items.mentioning(view.root, rest))
    if job.upcoming and len(holding) == 1 and holding[0].elements:
        control = items.main_control(holding[0]) or holding[0].elements[0]
        job.memory.subject = job.seeker.topic = control.ref
        return ""
    if job.upcoming and job.effort is Effort.REVEAL:
        job.memory.subject = (await job.find(target)).ref
        return ""
    text = after("the (word|words|text|phrase)|the", target) or target
    if text.text.casefold() not in (await job.think(lambda: view.root.text)).casefold():
        raise Miss(f"I can't find {job.quote(text)} on this page. To search, say “search for”.")
    return await find_text(job, text)


async def look_through(job: Job) -> str:
    """Whatever is asked for next is looked for in closed parts anyway."""
    if not job.upcoming:
        raise Miss
    return ""


async def _show(job: Job, text: str) -> str:
    return await job.act(ScrollTo(text=text), "Finding it")


SKILL = Skill(
    "Searching",
    (
        Rule(
            "Find words on this page",
            find_text,
            (
                f"(<find>|search for|highlight) {{query}} {_ON_PAGE}",
                "(find|search) (on|in) [the|this] page [for] {query}",
                "search (the|this) page for {query}",
                "highlight {query}",
            ),
            ("find warranty on this page",),
        ),
        Rule(
            "Next occurrence",
            partial(find_again, step=1),
            ("find [the] next [one|match]", "[<go>] [the] next (match|occurrence)"),
            ("find next",),
        ),
        Rule(
            "Previous occurrence",
            partial(find_again, step=-1),
            ("find [the] previous [one|match]", "[<go>] [the] previous (match|occurrence)"),
            ("previous match",),
        ),
        Rule(
            "Look in closed parts for what comes next",
            look_through,
            (
                "(navigate|browse|explore|look|go|switch) [through|in|between] [all] the"
                " (folders|tabs|sections|menus|[file|folder] tree) [below]",
            ),
            ("look through the folders",),
        ),
        Rule(
            "Search the web",
            search_web,
            (
                "(search [on] (the (web|internet)|online)|[do a] web search) [for] {query}",
                "(<search>) [for] {query} (online|on the (web|internet))",
                "google [for] {query}",
                "<go> the {query} (website|web site)",
            ),
            ("search the web for train times",),
        ),
        Rule(
            "Search another site",
            search_site,
            (
                "search [on] {address:address} for {query}",
                "<search> [for] {query} (on|at) {address:address}",
            ),
            ("search example.com for gloves",),
        ),
        Rule(
            "Search with a named box",
            search_within,
            (
                "search [in|on] {place} for {query}",
                "<search> [for] {query} (in|on|using|with) {place:search_place}",
                "use {place:search_place} to (<search>|find) [for] {query}",
            ),
            ("search the docs for asyncio",),
        ),
        Rule(
            "Search this site, or the web if it has no search box",
            search,
            (
                "((do|run|perform|make) a search|search|look|query) (for|up) {query}",
                "(search|lookup) {query}",
                "look {query} up",
                "find (me|us) {query}",
            ),
            ("search for salt and pepper",),
        ),
        Rule(
            "Find an item or words, to act on next",
            find_thing,
            ("(find|locate) {target}",),
            ("find the order from March and cancel it",),
            fallback=True,
        ),
        Rule(
            "Look for a site by its name",
            look_up_site,
            ("((go|navigate|head|take me) [over] to|visit|open [up]) {name}",),
            ("go to Wikipedia",),
            fallback=True,
        ),
    ),
)
