"""Model-labelled questions about pages, judged by what is said in answer.

    python -m benchmarks.answers [--match REGEX] [PART ...]

Each line of PAGE.txt is `question => words of the answer | other words that would do`, or
`question => nothing` if PAGE.html does not say. Of `held_out`, only the totals are printed.
To tune on it, move it and write a new one.
"""

import argparse
import asyncio
import re
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from benchmarks.questions import browser_on, command
from benchmarks.utterances import RECORDER, lines_in
from cdpagent.core.results import Result

FOLDER = Path(__file__).parent / "answer_set"
RIGHT, DECLINED = "right answer", "rightly none"
UNRELATED, MISSED, ACTED = "unrelated answer", "needlessly none", "acted"


def outcome_of(result: Result, expected: str) -> str:
    if result.status != "done":
        return DECLINED if expected == "nothing" else MISSED
    is_right = expected != "nothing" and any(one in result.say for one in expected.split(" | "))
    return RIGHT if is_right else UNRELATED


async def run(folder: Path, match: re.Pattern) -> bool:
    outcomes: dict[str, Counter[str]] = {"on the page": Counter(), "not on it": Counter()}
    seconds = []
    with browser_on(folder) as (chromium, site):
        tab = chromium.only_new_tab()
        for page, line in lines_in(folder, match):
            question, _, expected = line.partition(" => ")
            tab.go(f"{site.url}/{page}.html")
            tab.js(RECORDER)
            started = time.monotonic()
            result, _ = await command(chromium, question)
            seconds.append(time.monotonic() - started)
            has_acted = tab.js("window.effects?.().length ?? true")
            outcome = ACTED if has_acted else outcome_of(result, expected)
            outcomes["not on it" if expected == "nothing" else "on the page"][outcome] += 1
            if outcome == ACTED or (outcome not in (RIGHT, DECLINED) and folder.name != "held_out"):
                print(f"  {outcome}: {page}: {line}\n      {result.say}", flush=True)
        tab.close()
    if not seconds:
        sys.exit(f"No question in {folder} fits these options.")
    for name, counts in outcomes.items():
        shares = ", ".join(f"{outcome} {count}" for outcome, count in counts.most_common())
        print(f"{folder.name}, {counts.total()} {name}: {shares}")
    print(
        f"Seconds, with attaching: median {statistics.median(seconds):.2f}, most {max(seconds):.2f}"
    )
    return not any(counts[ACTED] for counts in outcomes.values())


def main() -> None:
    parser = argparse.ArgumentParser(description="Ask questions about pages.")
    parser.add_argument("parts", nargs="*", metavar="PART", default=["tuning", "held_out"])
    parser.add_argument("--match", type=re.compile, default="", help="only lines like `PAGE: ...`")
    options = parser.parse_args()
    met = [asyncio.run(run(FOLDER / part, options.match)) for part in options.parts]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
