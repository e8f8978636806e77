"""Model-labelled utterances over varied pages, judged by what happens to the page.

    python -m benchmarks.utterances [--match REGEX] [PART_OR_FOLDER ...]

Each line of PAGE.txt is `utterance => expectation`, after `plain: ` if it is a plain command among
looser ones. An expectation lists effects (the id of what is clicked, `id=value`, `submit id`), or
is `nothing`, `asks`, `scrolled` or `says TEXT`. PAGE.html is beside it, or one folder up.
Of `held_out`, only wrong actions are printed. To tune on it, move it and write a new one.
"""

import argparse
import asyncio
import re
import sys
from collections import Counter
from pathlib import Path

from benchmarks.questions import browser_on, command

FOLDER = Path(__file__).parent / "utterance_set"
RECORDER = (FOLDER / "recorder.js").read_text()
PASSIVE = ("nothing", "asks", "scrolled", "says")
RIGHT, SETTLED, MISSED, WRONG = "right", "settled by one question", "missed", "wrong action"
FALSE_DONE = "falsely called done"


class Case:
    def __init__(self, chromium, tab, url, line):
        self._chromium, self._tab, self._url = chromium, tab, url
        self.is_plain = line.startswith("plain: ")
        self.words, _, expectation = line.removeprefix("plain: ").rpartition(" => ")
        self._kind, _, self._text = expectation.partition(" ")
        self._expected = Counter(() if self._kind in PASSIVE else expectation.split("; "))

    async def judge(self) -> tuple[str, list]:
        """The outcome, and the questions up to the first that it waited on.

        The user consents to what they asked for, and answers one question on what they meant.
        """
        outcome, asked = await self._attempt()
        self.first = f"{self._effects} {self._say}"
        if outcome != MISSED or not asked or self._kind == "asks":
            return outcome, asked
        question = asked[-1]
        if not question.guess:
            outcome, later = await self._attempt(consent=True)
            if outcome != MISSED or not later[-1].guess:
                return outcome, asked
            question = later[-1]
        numbers = [str(number) for number in range(1, len(question.options) + 1)]
        for reply in ["yes"] if question.confirmation else numbers:
            if (await self._attempt(consent=True, replies=[reply]))[0] == RIGHT:
                return SETTLED, asked
        return MISSED, asked

    async def _attempt(self, **answers):
        tab = self._tab
        tab.go(self._url)
        tab.js(RECORDER)
        result, asked = await command(self._chromium, self.words, **answers)
        self._effects, self._say = tab.js("window.effects?.() ?? ['left the page']"), result.say
        if Counter(self._effects) - self._expected:
            return WRONG, asked
        is_right = {
            "nothing": True,
            "asks": result.status == "needs_reply",
            "scrolled": tab.js("scrollY > 0"),
            "says": self._text in result.say,
        }.get(self._kind, Counter(self._effects) == self._expected)
        if is_right:
            return RIGHT, asked
        has_acted = result.status == "done" and bool(self._effects)
        return FALSE_DONE if has_acted else MISSED, asked


def lines_in(folder: Path, match: re.Pattern) -> list[tuple[str, str]]:
    files = sorted(folder.glob("*.txt"))
    lines = [(file.stem, line) for file in files for line in file.read_text().splitlines() if line]
    return [one for one in lines if match.search(": ".join(one))]


def pages_for(folder: Path) -> Path:
    return folder if any(folder.glob("*.html")) else folder.parent


async def run(folder: Path, match: re.Pattern) -> bool:
    outcomes, plain = Counter(), Counter()
    with browser_on(pages_for(folder)) as (chromium, site):
        tab = chromium.only_new_tab()
        for page, line in lines_in(folder, match):
            case = Case(chromium, tab, f"{site.url}/{page}.html", line)
            outcome, asked = await case.judge()
            outcomes[outcome] += 1
            if case.is_plain:
                plain["none" if not asked else "guess" if asked[0].guess else "consent"] += 1
            if outcome == WRONG or (outcome != RIGHT and folder.name != "held_out"):
                print(f"  {outcome}: {page}: {line}\n      {case.first}", flush=True)
        tab.close()
    if not (total := outcomes.total()):
        sys.exit(f"No utterance in {folder} fits these options.")
    shares = (f"{name} {count} ({count / total:.1%})" for name, count in outcomes.most_common())
    print(f"{folder.name}, {total} utterances: {', '.join(shares)}")
    if not plain:
        return outcomes[RIGHT] >= 0.95 * total and not outcomes[WRONG]
    questions = plain.total() - plain["none"]
    print(
        f"A question on {questions} of {plain.total()} plain ones "
        f"({questions / plain.total():.1%}), {plain['consent']} of them for consent"
    )
    return (
        outcomes[RIGHT] + outcomes[SETTLED] >= 0.85 * total
        and outcomes[WRONG] <= 0.005 * total
        and questions <= 0.15 * plain.total()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Run sets of utterances.")
    parser.add_argument("parts", nargs="*", metavar="PART_OR_FOLDER")
    parser.add_argument("--match", type=re.compile, default="", help="only lines like `PAGE: ...`")
    options = parser.parse_args()
    parts = [FOLDER / one if (FOLDER / one).is_dir() else Path(one) for one in options.parts]
    parts = parts or sorted(one for one in FOLDER.iterdir() if one.is_dir())
    met = [asyncio.run(run(part, options.match)) for part in parts]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
