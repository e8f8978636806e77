"""MiniWoB++ tasks, judged by each task's own reward.

    python -m benchmarks.tasks [--seeds N] [--model-only] [TASK ...]

The agent is set up as a user's would be, so a configured model takes part. It gets the
instruction as typed words, a yes to the gate, and no answer to any guess. With a model, an
episode's time limit is lifted: the suite's ten seconds would score the service's speed.
"""

import argparse
import asyncio
import importlib.util
import os
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from benchmarks.questions import command
from cdpagent.agent import runner
from cdpagent.core.results import Tokens
from cdpagent.llm.chain import Models
from cdpagent.planners.base import NotUnderstood
from cdpagent.storage.settings import load_settings
from tests.chromium import Chromium
from tests.site import Site

LEAST_WON, MOST_WRONG = 43 / 130, 0.01

# The score board is no part of a task, and a user's words are not written on the page.
START = """
    Math.seedrandom({seed});
    if ({patient}) core.EPISODE_MAX_TIME = 600000;
    core.startEpisodeReal();
    for (const id of ["reward-display", "click-canvas", "query"]) {{
        document.getElementById(id)?.style.setProperty("display", "none");
    }}
    document.getElementById("query").textContent.replace(/\\s+/g, " ").trim()
"""
# To leave the task's page is to lose it.
REWARD = """!window.core ? -1
    : WOB_DONE_GLOBAL && WOB_REWARD_REASON !== "timed out" ? WOB_RAW_REWARD_GLOBAL : null"""


def pages() -> Path:
    """Only the package's HTML is used, so it is found without being imported."""
    spec = importlib.util.find_spec("miniwob")
    if spec is None:
        sys.exit("MiniWoB++ is not installed: pip install --no-deps miniwob")
    return Path(spec.origin).parent / "html"


@dataclass
class Episode:
    outcome: str
    consents: int
    steps: int
    calls: int
    tokens: Tokens
    seconds: float


def outcome_of(reward: float | None, result) -> str:
    """`reward` is None while the episode goes on. Running out of time is not a wrong answer."""
    if reward is not None:
        return "won" if reward == 1 else "lost"
    return "falsely done" if result.status == "done" else "not finished"


class HandOver:
    """In the direct planner's place, so that the model gets every task."""

    def __init__(self, settings, session):
        pass

    async def pursue(self, task):
        return NotUnderstood("")


class CountedModels(Models):
    calls = 0

    async def complete(self, prompt):
        CountedModels.calls += 1
        return await super().complete(prompt)


def row(name, episodes) -> str:
    count, tokens = len(episodes), sum((one.tokens for one in episodes), Tokens())
    return (
        f"{name:24}{sum(one.outcome == 'won' for one in episodes):4}/{count:<4}"
        f"{sum(one.steps for one in episodes) / count:7.1f}"
        f"{sum(one.calls for one in episodes) / count:7.1f}"
        f"{tokens.input / count:11.0f}{tokens.output / count:12.0f}"
        f"{sum(one.seconds for one in episodes) / count:9.2f}"
    )


async def episode(chromium, tab, url, seed, options) -> Episode:
    tab.go(url)
    instruction = tab.js(START.format(seed=seed, patient=int(options.patient)))
    started, CountedModels.calls = time.monotonic(), 0
    result, asked = await command(chromium, instruction, consent=True)
    seconds = time.monotonic() - started
    outcome = outcome_of(tab.js(REWARD), result)
    if outcome in ("lost", "falsely done") or (options.verbose and outcome != "won"):
        print(f"    {outcome}, seed {seed}: {instruction}\n      {result.status}: {result.say}")
    consents = sum(one.confirmation and not one.guess for one in asked)
    return Episode(
        outcome, consents, len(result.steps), CountedModels.calls, result.tokens, seconds
    )


async def run(options) -> bool:
    folder = pages()
    options.tasks = options.tasks or sorted(one.stem for one in folder.glob("miniwob/*.html"))
    if unknown := [n for n in options.tasks if not (folder / "miniwob" / f"{n}.html").exists()]:
        sys.exit(f"MiniWoB++ has no task called {unknown[0]}.")
    models = load_settings().models
    if options.model_only and not models:
        sys.exit("--model-only needs a model: set llm or llm_base_url.")
    if options.model_only:
        runner.DirectPlanner = HandOver
    runner.Models = CountedModels
    options.patient |= bool(models)
    print(f"Planners: {', '.join(['direct'] * (not options.model_only) + list(models))}")
    print(
        f"{'means for an episode':24}{'won':>7}{'steps':>9}  calls  tokens in  tokens out  seconds"
    )
    everything = []
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        Site(folder) as site,
        Chromium(Path(profile)) as chromium,
    ):
        os.environ["CDPAGENT_SEARCH_URL"] = site.url + "?{query}"
        tab = chromium.only_new_tab()
        for name in options.tasks:
            url = f"{site.url}/miniwob/{name}.html"
            seeds = range(options.first_seed, options.first_seed + options.seeds)
            episodes = [await episode(chromium, tab, url, seed, options) for seed in seeds]
            print(row(name, episodes), flush=True)
            everything += episodes
        tab.close()
    counts, total = Counter(one.outcome for one in everything), len(everything)
    print(f"{row('all', everything)}\n{dict(counts.most_common())}")
    spent = sum((one.tokens for one in everything), Tokens())
    print(f"In all: {sum(one.calls for one in everything)} calls to a model, {spent}")
    print(f"Episodes with a question for consent: {sum(bool(one.consents) for one in everything)}")
    print(f"Targets: won at least {LEAST_WON:.0%}; lost or falsely done at most {MOST_WRONG:.0%}")
    wrong = counts["lost"] + counts["falsely done"]
    return counts["won"] >= LEAST_WON * total and wrong <= MOST_WRONG * total


def main() -> None:
    parser = argparse.ArgumentParser(description="Run MiniWoB++ tasks.")
    parser.add_argument("tasks", nargs="*", metavar="TASK")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--patient", action="store_true", help="lift each episode's time limit")
    parser.add_argument("--model-only", action="store_true", help="skip the direct planner")
    parser.add_argument("--verbose", action="store_true", help="print each episode that is not won")
    sys.exit(not asyncio.run(run(parser.parse_args())))


if __name__ == "__main__":
    main()
