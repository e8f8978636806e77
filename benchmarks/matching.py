"""Choosing among 500 controls, against one observation of a large page in the same run.

    python -m benchmarks.matching WIKIPEDIA_HTML

Choosing is parsing the utterance, indexing the page, grounding and deciding, with the caches of
words emptied first. Long utterances are then timed against ones a quarter of their length.
"""

import asyncio
import itertools
import statistics
import sys
import tempfile
import time
from pathlib import Path

import cdpagent
from cdpagent.language.en import normalize
from cdpagent.language.parse import LONGEST_UTTERANCE
from cdpagent.language.phrase import Phrase
from cdpagent.language.targets import targets
from cdpagent.planners.direct.decide import Act
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.understand import understand
from tests.chromium import Chromium
from tests.site import Site

ROUNDS = 15
TARGET = 0.77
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


PROSE = "We met on the pier and talked about the harbour, then walked to the old mill in town. "
LENGTHS = {
    "prose": lambda size: f"type {PROSE * 200}"[:size],
    "commands": lambda size: ("click annual sales report and " * 400)[:size],
    "one word": lambda size: ("and " * 3000)[:size],
    "repairs": lambda size: ("click weekly, no wait, " * 500)[:size],
}
SHORT, LONG = LONGEST_UTTERANCE // 4, LONGEST_UTTERANCE


def decide(view, utterance):
    for cached in (normalize.words, normalize.sound, normalize.stem, targets):
        cached.cache_clear()
    started = time.perf_counter()
    verdict = understand(Phrase.of(utterance), Scene.of(view)).verdict
    return time.perf_counter() - started, verdict


def choose(view, utterance, label):
    elapsed, verdict = decide(view, utterance)
    if not isinstance(verdict, Act) or verdict.candidate.moves[0].control.label != label:
        sys.exit(f"{utterance}: {verdict}")
    return elapsed


def growth(view) -> float:
    """The most that four times the words cost, against the shorter utterance."""
    ratios = []
    for name, text in LENGTHS.items():
        short, long = (
            statistics.median(decide(view, text(size))[0] for _ in range(3))
            for size in (SHORT, LONG)
        )
        ratios.append(long / short)
        print(
            f"{name:9} {SHORT:,} characters {short * 1000:.0f} ms, {LONG:,} {long * 1000:.0f} ms: "
            f"{ratios[-1]:.1f} times (target 4, and up to 5 with noise)"
        )
    return max(ratios)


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
            choose(view, *CASES["literal"])
            observing, choosing = [], {name: [] for name in CASES}
            for _ in range(ROUNDS):
                started = time.perf_counter()
                await agent.observe()
                observing.append(time.perf_counter() - started)
                for name, case in CASES.items():
                    choosing[name].append(choose(view, *case))
        tab.close()
    unit = statistics.median(observing)
    print(f"one observation of {page.name}: {unit * 1000:.1f} ms")
    ratios = []
    for name, runs in choosing.items():
        took = statistics.median(runs)
        ratios.append(took / unit)
        print(f"{name:9} {took * 1000:5.1f} ms  {ratios[-1]:.2f} observations (target {TARGET})")
    return growth(view) <= 5 and max(ratios) <= TARGET


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_file():
        sys.exit(__doc__)
    sys.exit(not asyncio.run(run(Path(sys.argv[1]))))
