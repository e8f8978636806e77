"""Choosing among 500 controls, against one observation of a large page in the same run.

    python -m benchmarks.matching WIKIPEDIA_HTML

Choosing is all that the planner does between the words and its action: parsing the utterance,
indexing the page and matching, with the caches of words emptied first.
"""

import asyncio
import itertools
import statistics
import sys
import tempfile
import time
from pathlib import Path

from cdpagent.planners.direct.matching import description, words

import cdpagent
from cdpagent.planners.direct import DirectPlanner
from cdpagent.storage.settings import Settings
from tests.chromium import Chromium
from tests.site import Site

ROUNDS = 15
OWNERS = [
    "Annual",
    "Weekly",
    "Shared",
    "Private",
    "Archived",
    "Regional",
    "Customer",
    "Supplier",
    "Draft",
    "Family",
]
TOPICS = [
    "sales",
    "travel",
    "payroll",
    "warranty",
    "marketing",
    "inventory",
    "training",
    "security",
    "freight",
    "meat",
]
THINGS = ["report", "calendar", "settings", "receipts", "schedule"]
LABELS = [" ".join(parts) for parts in itertools.product(OWNERS, TOPICS, THINGS)]
CASES = {
    "literal": ("Click regional payroll schedule.", "Regional payroll schedule"),
    "misheard": ("Click weakly meet report.", "Weekly meat report"),
    "mistyped": ("click supplier inventry calendar", "Supplier inventory calendar"),
}


class Chosen(Exception):
    pass


class UntilFirstAction:
    """A task on a page that has been observed already. It ends at the planner's first action."""

    spoken = False
    steps = history = ()

    def __init__(self, goal, view):
        self.goal, self.view = goal, view
        self.further_observations = 0

    async def observe(self, *, whole=False):
        self.further_observations += 1
        return self.view

    async def act(self, action, say, *, named=False):
        raise Chosen(self.view.element(action.ref).name)


async def choose(view, utterance, label):
    for cached in (words.words, words.sound, description.describe):
        cached.cache_clear()
    task = UntilFirstAction(utterance, view)
    planner = DirectPlanner(Settings())
    started = time.perf_counter()
    try:
        sys.exit(f"{utterance}: {await planner.pursue(task)}")
    except Chosen as chosen:
        elapsed = time.perf_counter() - started
        if str(chosen) != label:
            sys.exit(f"{utterance}: chose {chosen}")
    return elapsed, task.further_observations


async def run(page: Path) -> bool:
    links = " ".join(f"<a href=/{at}>{label}</a>" for at, label in enumerate(LABELS))
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        Site(page.parent) as site,
        Chromium(Path(profile)) as chromium,
    ):
        tab = chromium.only_new_tab()
        async with cdpagent.attach(chromium.url) as agent:
            tab.go(site.page(f"<body style='font-size:9px'>{links}"))
            view = await agent.observe()
            assert sum(element.in_view for element in view.elements) == len(LABELS) == 500
            tab.go(f"{site.url}/{page.name}")
            await agent.observe()
            await choose(view, *CASES["literal"])
            observing, choosing = [], {name: [] for name in CASES}
            for _ in range(ROUNDS):
                started = time.perf_counter()
                await agent.observe()
                observing.append(time.perf_counter() - started)
                for name, case in CASES.items():
                    choosing[name].append(await choose(view, *case))
        tab.close()
    unit = statistics.median(observing)
    print(f"one observation of {page.name}: {unit * 1000:.1f} ms")
    ratios = []
    for name, runs in choosing.items():
        took = statistics.median(elapsed for elapsed, _ in runs)
        ratios.append(took / unit)
        looks = f", and {runs[0][1]} look at the whole page" if runs[0][1] else ""
        print(f"{name:9} {took * 1000:5.1f} ms  {ratios[-1]:.2f} observations (target 1){looks}")
    return max(ratios) <= 1


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_file():
        sys.exit(__doc__)
    sys.exit(not asyncio.run(run(Path(sys.argv[1]))))
