"""Model-labelled utterances over varied pages, judged by what happens to the page.

    python -m benchmarks.utterances [--set FOLDER] [--part tuning] [--match REGEX] [PAGE ...]

Each line of utterance_set/PART/PAGE.txt is `utterance => expectation`. An expectation lists effects
(the id of what is clicked, `id=value`, `submit id`), or is `nothing`, `asks`, `scrolled` or
`says TEXT`. Misses are only ever printed for the tuning part. Never tune on the held-out part:
move it to tuning and write a new one.
"""

import argparse
import asyncio
import os
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

import cdpagent
from tests.chromium import Chromium
from tests.site import Site

FOLDER = Path(__file__).parent / "utterance_set"
LEAST_RIGHT, MOST_WRONG = 0.9, 0.01


def cases(options):
    for file in sorted(options.set.glob("*/*.txt")):
        part = file.parent.name.replace("_", " ")
        if options.part in (None, part) and file.stem in (options.pages or [file.stem]):
            for line in filter(options.match.search, file.read_text().splitlines()):
                yield part, file.stem, *line.split(" => ")


def verdict(expectation, result, effects, scrolled) -> str:
    """A wrong action is any effect that was not asked for. A miss does too little."""
    word, _, text = expectation.partition(" ")
    passive = word in ("nothing", "asks", "scrolled", "says")
    expected = Counter(() if passive else expectation.split("; "))
    if Counter(effects) - expected:
        return "wrong action"
    right = {
        "nothing": True,
        "asks": result.status == "needs_reply",
        "scrolled": scrolled,
        "says": text in result.say,
    }.get(word, Counter(effects) == expected)
    return "right" if right else "missed"


async def judge(chromium, tab, site, recorder, page, utterance, expectation):
    url = f"{site.url}/{page}.html"
    tab.go(url)
    tab.js(recorder)
    async with cdpagent.attach(chromium.url) as agent:
        result = await agent.do(utterance, yes=True)
    effects = tab.js("window.effects?.() ?? ['left the page']")
    return verdict(expectation, result, effects, tab.js("scrollY > 0")), result, effects


async def run(options) -> bool:
    tallies = {"tuning": Counter(), "held out": Counter()}
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        Site(options.set) as site,
        Chromium(Path(folder)) as chromium,
    ):
        for name in [name for name in os.environ if name.startswith("CDPAGENT_")]:
            del os.environ[name]
        os.environ.update(CDPAGENT_HOME=f"{folder}/home", CDPAGENT_SEARCH_URL=site.url + "?{query}")
        tab = chromium.only_new_tab()
        recorder = (options.set / "recorder.js").read_text()
        for part, *case in cases(options):
            outcome, result, effects = await judge(chromium, tab, site, recorder, *case)
            tallies[part][outcome] += 1
            if options.part == "tuning" and outcome != "right":
                print(f"{outcome}: {' | '.join(case)}\n    {effects} {result.say}", flush=True)
        tab.close()
    for part, tally in tallies.items():
        if total := tally.total():
            shares = (
                f"{name} {count} ({count / total:.1%})" for name, count in tally.most_common()
            )
            print(f"{part}, {total} utterances: {', '.join(shares)}")
    tally = tallies["held out"] or tallies["tuning"]
    if not (total := tally.total()):
        sys.exit("No utterance fits these options.")
    return tally["right"] >= LEAST_RIGHT * total and tally["wrong action"] <= MOST_WRONG * total


def main() -> None:
    parser = argparse.ArgumentParser(description="Run the utterance set.")
    parser.add_argument("pages", nargs="*", metavar="PAGE")
    parser.add_argument("--part", choices=("tuning", "held out"), help="tuning shows misses")
    parser.add_argument("--set", type=Path, default=FOLDER, metavar="FOLDER", help="another set")
    parser.add_argument("--match", type=re.compile, default="", help="only the lines that match")
    sys.exit(not asyncio.run(run(parser.parse_args())))


if __name__ == "__main__":
    main()
