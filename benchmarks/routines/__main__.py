"""Routines in real applications, on redesigned pages, and against the clock.

    python -m benchmarks.routines [--only chores|redesigns] [--replays N] [--redesigns N] [--seed N]

Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import re
import sys
from pathlib import Path

from benchmarks.questions import browser_on
from benchmarks.routines import chores, redesigns


def main() -> None:
    parser = argparse.ArgumentParser(description="Record routines, and replay them.")
    parser.add_argument("--only", choices=("chores", "redesigns"))
    parser.add_argument("--match", type=re.compile, default="", help="only chores with such a name")
    parser.add_argument("--replays", type=int, default=10, help="of each chore")
    parser.add_argument("--redesigns", type=int, default=200, help="and half as many look-alikes")
    parser.add_argument("--seed", type=int, default=0, help="that of the first redesign")
    parser.add_argument("-v", "--verbose", action="store_true")
    options, met = parser.parse_args(), True
    with browser_on(Path(__file__).parent) as (chromium, site):
        if options.only != "chores":
            met &= asyncio.run(redesigns.measure(chromium, site, options))
        if options.only != "redesigns":
            met &= asyncio.run(chores.measure(chromium, options))
    sys.exit(not met)


if __name__ == "__main__":
    main()
