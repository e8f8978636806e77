"""Questions that count, compare or place a page's items."""

from itertools import count

import pytest

from cdpagent.core.view import Element, Text
from cdpagent.language.intents import Inquire
from cdpagent.planners.direct.answers import closest
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.passages import passages
from tests.planners.still_page import acts_on, block, view_of

REFS = count(1)


def control(name, role="button", *states):
    return Element(next(REFS), role, name, states=frozenset(states))


def row(*cells, level=0):
    return block("row", *(block("cell", Text(one), level=level) for one in cells))


def lines(*texts):
    return [block("line", Text(one)) for one in texts]


def heading(text, level=2):
    return block("heading", Text(text), level=level)


def post(who, age, text, replies):
    by = control(who, "link"), Text(age)
    return block("item", *by, *lines(text), control(f"Reply, {replies} replies"), control("Share"))


def lane(title, *cards):
    return block(
        "item", heading(title), *(control(one, "draggable") for one in cards), control("Add")
    )


DRIVE = view_of(
    heading("Files", 1),
    block(
        "table",
        row("Name", "Kind", "Size", "Updated", level=1),
        row("Taxes", "Folder", "-", "4 May 2021"),
        row("Scans", "Folder", "-", "9 May 2024"),
        row("garden.mov", "Video", "1.2 GB", "1 June 2023"),
        row("lease.pdf", "PDF", "900 KB", "2 July 2022"),
    ),
)
FEED = view_of(
    post("Ada Moss", "4h", "Lunch at the new place by Kit Lowe", 12),
    post("Kit Lowe", "2d", "Our choir sings tonight", 3),
)
BOARD = view_of(
    lane("Backlog", "Paint the fence", "Order tiles"), lane("Doing", "Fix the gate"), lane("Done")
)
ACCOUNTS = view_of(
    block("item", *lines("Current account", "$310.00")),
    block("item", *lines("Holiday savings", "$2,000.00")),
)
SWITCHES = view_of(control("Sounds", "switch", "checked"), control("Badges", "switch"))


def answer(view, question):
    moves = acts_on(view, question)
    if moves and isinstance(moves[0].intent, Inquire):
        return moves[0].value
    return " ".join(one.text for one in closest(passages(Index(view)), question))


@pytest.mark.parametrize(
    ("view", "question", "told"),
    [
        (DRIVE, "how many folders are there?", "2 of the 4"),
        (DRIVE, "how large is the lease?", "900 KB"),
        (DRIVE, "when was the lease last changed?", "2 July 2022"),
        (DRIVE, "which file is the biggest?", "garden.mov"),
        (DRIVE, "what's the oldest folder?", "Taxes"),
        (DRIVE, "is Scans a video?", "Kind for Scans: Folder"),
        (DRIVE, "which files are folders?", "Taxes and Scans."),
        (FEED, "who posted about the choir?", "Kit Lowe"),
        (FEED, "what did Kit say?", "choir"),
        (FEED, "how many replies does the lunch post have?", "12,"),
        (FEED, "how many replies has Kit's post got?", "3,"),
        (FEED, "which post has the fewest replies?", "choir"),
        (BOARD, "what's in the backlog?", "Paint the fence and Order tiles"),
        (BOARD, "which column is the gate in?", "under Doing"),
        (BOARD, "how many cards are there?", "I count 3."),
        (BOARD, "how many cards are in the backlog?", "I count 2."),
        (ACCOUNTS, "how much is in my savings?", "2,000"),
        (SWITCHES, "which settings are off?", "Off: Badges."),
    ],
)
def test_the_structure_answers(view, question, told):
    assert told in answer(view, question)


@pytest.mark.parametrize(
    ("view", "question"),
    [
        (DRIVE, "how many photos are there?"),
        (DRIVE, "how many files are in Taxes?"),
        (BOARD, "how many cards are left?"),
        (DRIVE, "which lease is the longest?"),
        (FEED, "how many likes does the lunch post have?"),
        (ACCOUNTS, "how much is in my pension?"),
        (ACCOUNTS, "how many accounts have I got?"),
    ],
)
def test_a_shared_word_is_no_answer(view, question):
    assert not answer(view, question)


async def test_a_setting_under_another_tab_is_placed_without_a_click(agent, show, tab):
    show("""
        <div role=tablist onclick="for (const one of this.children) {
            one.ariaSelected = one == event.target;
            document.getElementById(one.getAttribute('aria-controls')).hidden = one != event.target }">
          <button role=tab aria-controls=a aria-selected=true>General</button>
          <button role=tab aria-controls=b aria-selected=false>Alerts</button></div>
        <div role=tabpanel id=a>Hello</div>
        <div role=tabpanel id=b hidden><label><input type=checkbox checked> Weekly digest</label></div>
    """)
    result = await agent.do("is the weekly digest on?")
    assert result.say.startswith("Weekly digest is under the Alerts tab.")
    assert not result.steps
    assert tab.js("[a.hidden, b.hidden]") == [False, True]
