"""Going to a site, to a part of this one, and through the tab's history."""

from functools import partial

from cdpagent.core.actions import Back, Forward, Navigate, Reload
from cdpagent.core.view import Element
from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language import slots
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.matching import deeds
from cdpagent.planners.direct.matching.kinds import FIELDS, PRESSED, TICKED
from cdpagent.planners.direct.matching.labels import SURE
from cdpagent.planners.direct.seeking import Wanted
from cdpagent.planners.direct.skills.clicking import press
from cdpagent.planners.direct.speaking import brief, called


async def visit(job: Job, address: Phrase) -> str:
    url = slots.address(address)
    assert url is not None
    if "/" not in address.text and any(one.name == address.text for one in job.view.elements):
        return await go_to(job, address)  # "open main.py" may be a link
    site = url.partition("//")[2].partition("/")[0].rpartition("@")[2] or "that address"
    return await job.act(Navigate(url=url), f"Going to {brief(site)}")


async def go_to(job: Job, target: Phrase) -> str:
    def leads_there(element: Element) -> bool:
        return element.role in PRESSED and deeds.only_shows(element, target)

    def is_there(element: Element) -> bool:
        return element.role not in PRESSED | TICKED | {"scrollable"} or leads_there(element)

    places = await job.seeker.look(Wanted(target, leads_there))
    anything = await job.seeker.look(Wanted(target, is_there))
    is_place = places.score >= max(SURE, anything.score - 0.04)
    try:
        element = await job.find(target, leads_there if is_place else is_there)
    except Miss as miss:
        if len(target) > 2 or target.first in ("the", "my") or miss.closeness > 0.5:
            raise
        advice = "For another site, say its address or “search the web for” its name."
        raise Miss(f"{miss.say} {advice}", 0.55) from None
    if element.role not in FIELDS and element.states & {"selected", "expanded"}:
        return f"{called(element)} is already open."
    return await press(job, element)


async def turn_page(job: Job, label: str) -> str:
    return await press(job, await job.find(Phrase.of(label), floor=0.68))


async def go_to_page(job: Job, number: Phrase) -> str:
    name = f"{slots.ordinal(number) or slots.label_number(number)}"
    finder = await job.finder(whole=True)
    label = name if finder.labels.has((name,)) else f"page {name}"
    return await press(job, await job.find(Phrase.of(f'"{label}"')))


async def retrace(job: Job, action: Back | Forward, times: Phrase | None = None) -> str:
    return [await job.act(action, f"Going {action.kind}") for _ in range(slots.count(times))][-1]


async def reload(job: Job) -> str:
    return await job.act(Reload(), "Reloading")


SKILL = Skill(
    "Going places",
    (
        Rule(
            "Go back",
            partial(retrace, action=Back()),
            (
                "[go|navigate|head|take me|step|move|page] (back|backward|backwards)"
                " [a page|a step|{times:times}]",
                "(go|take me|return) [back] to (the (last|previous) site|where i was)",
                "((go|take me) back|return) to the (last|previous) page",
            ),
            ("go back", "back two pages"),
        ),
        Rule(
            "Go forward",
            partial(retrace, action=Forward()),
            ("[go|navigate|step|move] (forward|forwards) [a page|a step|{times:times}]",),
            ("go forward",),
        ),
        Rule(
            "Reload",
            reload,
            ("(reload|refresh) [<page>|<this>|the tab|this tab]", "load <page> again"),
            ("refresh the page",),
        ),
        Rule(
            "Go to an address",
            visit,
            ("[<go>] [the] [website|site|address|url|page] {address:address}",),
            ("go to example.com", "open docs dot python dot org"),
        ),
        Rule(
            "Next page of a list",
            partial(turn_page, label="next"),
            ("[<go>|show [me]] [the] next page [of results]",),
            ("next page",),
        ),
        Rule(
            "Previous page of a list",
            partial(turn_page, label="previous"),
            ("[<go>|show [me]] [the] previous page [of results]",),
            ("previous page",),
        ),
        Rule(
            "The page before, where there is no list",
            partial(retrace, action=Back()),
            ("[<go>] [the] previous page",),
            ("go to the previous page",),
            fallback=True,
        ),
        Rule(
            "A numbered page of a list",
            go_to_page,
            ("[<go>|<click>] page [number] {number:label}", "<go> the {number:ordinal} page"),
            ("go to page 3",),
        ),
        Rule(
            "Follow a link",
            go_to,
            ("<go> {target}", "(go|take me) {target:home}"),
            ("go to the docs",),
        ),
    ),
)
