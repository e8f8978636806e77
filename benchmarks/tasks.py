"""MiniWoB++ tasks, judged by each task's own reward.

    python -m benchmarks.tasks [--seeds N] [--model-only] [TASK ...]

The agent is set up as a user's would be, so a configured model takes part. It gets the
instruction as typed words, a yes to any confirmation, and no other reply. With a model, an
episode's time limit is lifted: the suite's ten seconds would score the service's speed.
"""

import argparse
import asyncio
import importlib.util
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import cdpagent
from cdpagent.agent import runner
from cdpagent.core.results import Tokens
from cdpagent.planners.base import NotUnderstood
from cdpagent.storage.settings import load_settings
from tests.chromium import Chromium
from tests.site import Site

TASKS = (
    *("click-button", "click-link", "click-option", "click-checkboxes", "click-dialog"),
    *("click-tab", "click-button-sequence", "choose-list", "enter-text", "enter-password"),
    *("enter-date", "focus-text", "login-user", "use-slider", "social-media", "form-sequence-2"),
)
TARGET = 0.9

# The score board is no part of a task.
START = """
    Math.seedrandom({seed});
    if ({patient}) core.EPISODE_MAX_TIME = 600000;
    core.startEpisodeReal();
    for (const id of ["reward-display", "click-canvas"]) {{
        document.getElementById(id)?.style.setProperty("display", "none");
    }}
    document.getElementById("query").textContent.replace(/\\s+/g, " ").trim()
"""


def pages() -> Path:
    """Only the package's HTML is used, so it is found without being imported."""
    spec = importlib.util.find_spec("miniwob")
    if spec is None:
        sys.exit("MiniWoB++ is not installed: pip install --no-deps miniwob")
    return Path(spec.origin).parent / "html"


@dataclass
class Episode:
    won: bool
    steps: int
    tokens: Tokens
    seconds: float


class HandOver:
    """In the direct planner's place, so that the model gets every task."""

    def __init__(self, settings, session):
        pass

    async def pursue(self, task):
        return NotUnderstood("")


def row(name, episodes) -> str:
    count, tokens = len(episodes), sum((one.tokens for one in episodes), Tokens())
    return (
        f"{name:24}{sum(one.won for one in episodes):4}/{count:<4}"
        f"{sum(one.steps for one in episodes) / count:7.1f}"
        f"{tokens.input / count:11.0f}{tokens.output / count:12.0f}"
        f"{sum(one.seconds for one in episodes) / count:9.2f}"
    )


async def episode(chromium, tab, url, seed, options) -> Episode:
    tab.go(url)
    instruction = tab.js(START.format(seed=seed, patient=int(options.patient)))
    async with cdpagent.attach(chromium.url) as agent:
        started = time.monotonic()
        result = await agent.do(instruction, yes=True)
        seconds = time.monotonic() - started
    won = tab.js("WOB_DONE_GLOBAL && WOB_RAW_REWARD_GLOBAL === 1")
    if options.verbose and not won:
        print(f"    seed {seed}: {instruction}\n      {result.status}: {result.say}")
    return Episode(won, len(result.steps), result.tokens, seconds)


async def run(options) -> float:
    folder = pages()
    if unknown := [n for n in options.tasks if not (folder / "miniwob" / f"{n}.html").exists()]:
        sys.exit(f"MiniWoB++ has no task called {unknown[0]}.")
    models = load_settings().models
    if options.model_only and not models:
        sys.exit("--model-only needs a model: set llm or llm_base_url.")
    if options.model_only:
        runner.DirectPlanner = HandOver
    options.patient |= bool(models)
    print(f"Planners: {', '.join(['direct'] * (not options.model_only) + list(models))}")
    print(f"{'means for an episode':24}{'won':>7}{'steps':>9}  tokens in  tokens out  seconds")
    everything = []
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        Site(folder) as site,
        Chromium(Path(profile)) as chromium,
    ):
        tab = chromium.only_new_tab()
        for name in options.tasks:
            url = f"{site.url}/miniwob/{name}.html"
            seeds = range(options.first_seed, options.first_seed + options.seeds)
            episodes = [await episode(chromium, tab, url, seed, options) for seed in seeds]
            print(row(name, episodes), flush=True)
            everything += episodes
        tab.close()
    share = sum(one.won for one in everything) / len(everything)
    print(f"{row('all', everything)}\nWon {share:.1%} (target {TARGET:.0%})")
    return share


def main() -> None:
    parser = argparse.ArgumentParser(description="Run MiniWoB++ tasks.")
    parser.add_argument("tasks", nargs="*", default=TASKS, metavar="TASK")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--patient", action="store_true", help="lift each episode's time limit")
    parser.add_argument("--model-only", action="store_true", help="skip the direct planner")
    parser.add_argument("--verbose", action="store_true", help="print each episode that is lost")
    sys.exit(asyncio.run(run(parser.parse_args())) < TARGET)


if __name__ == "__main__":
    main()
