"""MiniWoB++ tasks, judged by each task's own reward.

    python -m benchmarks.tasks [--seeds N] [TASK ...]

The agent is set up as a user's would be, so a configured model takes part. It gets the
instruction as typed words, a yes to any confirmation, and no other reply.
"""

import argparse
import asyncio
import importlib.util
import sys
import tempfile
import time
from pathlib import Path

import cdpagent
from tests.chromium import Chromium
from tests.site import Site

TASKS = (
    *("click-button", "click-link", "click-option", "click-checkboxes", "click-dialog"),
    *("click-tab", "click-button-sequence", "choose-list", "enter-text", "enter-password"),
    *("enter-date", "focus-text", "login-user", "use-slider", "social-media", "form-sequence-2"),
)
TARGET = 0.9

# The time limit is the suite's own unless --patient. The score board is no part of a task.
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


async def episode(chromium, tab, url, seed, options) -> bool:
    tab.go(url)
    instruction = tab.js(START.format(seed=seed, patient=int(options.patient)))
    async with cdpagent.attach(chromium.url) as agent:
        result = await agent.do(instruction, yes=True)
    won = tab.js("WOB_DONE_GLOBAL && WOB_RAW_REWARD_GLOBAL === 1")
    if options.verbose and not won:
        print(f"    seed {seed}: {instruction}\n      {result.status}: {result.say}")
    return won


async def run(options) -> float:
    folder = pages()
    if unknown := [n for n in options.tasks if not (folder / "miniwob" / f"{n}.html").exists()]:
        sys.exit(f"MiniWoB++ has no task called {unknown[0]}.")
    total = 0
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        Site(folder) as site,
        Chromium(Path(profile)) as chromium,
    ):
        tab = chromium.only_new_tab()
        for name in options.tasks:
            url, started = f"{site.url}/miniwob/{name}.html", time.monotonic()
            seeds = range(options.first_seed, options.first_seed + options.seeds)
            won = sum([await episode(chromium, tab, url, seed, options) for seed in seeds])
            each = (time.monotonic() - started) / options.seeds
            print(f"{name:24} {won:3}/{options.seeds}  {each:4.1f} s an episode", flush=True)
            total += won
        tab.close()
    episodes = options.seeds * len(options.tasks)
    print(f"{'all':24} {total:3}/{episodes}  {total / episodes:.1%} (target {TARGET:.0%})")
    return total / episodes


def main() -> None:
    parser = argparse.ArgumentParser(description="Run MiniWoB++ tasks.")
    parser.add_argument("tasks", nargs="*", default=TASKS, metavar="TASK")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--patient", action="store_true", help="lift each episode's time limit")
    parser.add_argument("--verbose", action="store_true", help="print each episode that is lost")
    sys.exit(asyncio.run(run(parser.parse_args())) < TARGET)


if __name__ == "__main__":
    main()
