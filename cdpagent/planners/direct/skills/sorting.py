"""Sorting by price, whatever the page calls that order."""

import re
from functools import partial

from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.skills.selecting import select


async def sort_by_price(job: Job, order: str) -> str:
    finder = await job.finder(whole=True)
    labels = [one.name for one in finder.view.elements]
    labels += [option for one in finder.view.elements for option in one.options]
    held = (one.attributes.get("holds", "") for one in finder.view.elements)
    labels += [line for lines in held for line in lines.splitlines()]
    wording = next((one for one in labels if re.search(order, one, re.IGNORECASE)), None)
    if wording is None:
        raise Miss
    return await select(job, Phrase.quoting(wording))


SKILL = Skill(
    "Sorting by price",
    (
        Rule(
            "Sort from the lowest price",
            partial(
                sort_by_price, order=r"price.*(low\w* to high|ascending|: lowest)|lowest price"
            ),
            ("(sort|order) [{_}] (by|from) [the] <cheapest> [first|to [the] (<dearest>|highest)]",),
            ("sort by cheapest first",),
        ),
        Rule(
            "Sort from the highest price",
            partial(
                sort_by_price, order=r"price.*(high\w* to low|descending|: highest)|highest price"
            ),
            ("(sort|order) [{_}] (by|from) [the] <dearest> [first|to [the] (<cheapest>|lowest)]",),
            ("sort by highest price first",),
        ),
    ),
)
