"""Every example in the manual's tables is decided as `manual/PAGE.txt` says, on `PAGE.html`.

A line is `EXAMPLE => MOVES`, or `EARLIER COMMAND / EXAMPLE => MOVES`.
"""

import re
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from cdpagent.core.view import TabInfo
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct import wording
from cdpagent.planners.direct.decide import Act, Confirm
from cdpagent.planners.direct.ground.scene import Earlier, Scene
from cdpagent.planners.direct.understand import understand

PAGES = Path(__file__).parent / "manual"
MANUAL = Path(__file__).parents[2] / "docs" / "commands.md"
TABS = (
    TabInfo(1, "Shop", "https://shop.test/", True),
    TabInfo(2, "Weather", "https://w.test/", False),
)


def examples():
    rows = re.findall(r"^\| To \| Say \|\n.*\n((?:\|.*\n)+)", MANUAL.read_text(), re.MULTILINE)
    lines = (row for table in rows for row in table.splitlines())
    # After "then" comes what is said in a mode, which does not go through the grammar.
    cells = (row.split("|")[2].partition("”, then “")[0] + "”" for row in lines)
    return {example for cell in cells for example in re.findall("“(.*?)”", cell)}


def expected(file):
    return dict(line.split(" => ") for line in file.read_text().splitlines())


def told(move):
    if move.control:
        return f"{type(move.intent).__name__}: " * (not move.action) + wording.order([move])
    made = move.action or move.intent
    facts = made.model_dump(exclude_defaults=True, exclude={"ref"}) if move.action else asdict(made)
    plain = (str(one) for one in facts.values() if one and isinstance(one, str | int | float))
    return " ".join(dict.fromkeys([type(made).__name__, *plain, *[move.value] * bool(move.value)]))


def decided(words, scene):
    """Each command of the words, on a page that does not change. A guess ends in "?"."""
    before, _, words = words.rpartition(" / ")
    if before:
        last = understand(Phrase.of(before), scene).verdict.candidate.moves[-1]
        scene = replace(scene, earlier=[Earlier(last.intent)], subject_ref=last.control.element.ref)
    phrase, orders = Phrase.of(words), []
    while phrase:
        verdict = understand(phrase, scene).verdict
        if not isinstance(verdict, Act | Confirm):
            return "; ".join([*orders, type(verdict).__name__])
        moves, phrase = verdict.candidate.moves, verdict.candidate.rest
        orders.append(", ".join(map(told, moves)) + "?" * isinstance(verdict, Confirm))
        if control := moves[-1].control:
            scene = replace(scene, subject_ref=control.element.ref, found=True)
    return re.sub(r"\d{4}-(?=\d\d-\d\d)", "YEAR-", "; ".join(orders))


async def scene_of(runner, show, page):
    show(page.read_text())
    view = await (await runner.executor()).observe(whole=True)
    stored = {"details": {"postcode": "LS1", "phone": "0113"}, "secrets": ["{{secret:password}}"]}
    return replace(Scene.of(replace(view, tabs=TABS)), carried="A1042", **stored)


def test_no_example_is_left_out():
    listed = (words for file in PAGES.glob("*.txt") for words in expected(file))
    assert {words.rpartition(" / ")[2] for words in listed} == examples()


@pytest.mark.parametrize("file", sorted(PAGES.glob("*.txt")), ids=lambda file: file.stem)
async def test_examples(file, runner, show):
    scene = await scene_of(runner, show, file.with_suffix(".html"))
    assert {words: decided(words, scene) for words in expected(file)} == expected(file)
