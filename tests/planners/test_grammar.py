"""Parsing and deciding, with no browser."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cdpagent.core.view import Element, Text
from cdpagent.language import intents
from cdpagent.language.en import slots
from cdpagent.language.en.grammar import GRAMMAR
from cdpagent.language.en.keys import chord
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct.decide import Act, Choose, Confirm
from tests.planners.still_page import acts_on, block, field, verdict_on, view_of


def page():
    mails = (
        block(
            "item",
            Text(sender),
            Element(20 + at, "link", subject),
            Element(30 + at, "button", "Archive"),
            Element(40 + at, "button", "Like"),
        )
        for at, (sender, subject) in enumerate(
            [("Maria", "Lunch today"), ("Tom", "Budget draft"), ("Zoe", "Holiday photos")]
        )
    )
    return view_of(
        block("heading", Text("Inbox"), level=1),
        field(1, "Search", role="searchbox"),
        field(2, "Note"),
        field(3, "City"),
        Element(4, "link", "Docs"),
        Element(5, "link", "Help"),
        Element(6, "button", "Submit"),
        Element(7, "button", "Save and continue"),
        Element(8, "button", "Cancel"),
        *(Element(at, "checkbox", name) for at, name in enumerate(("Red", "Green", "Blue"), 10)),
        Element(13, "combobox", "Size", "Small", options=("Small", "Large")),
        block("list", *mails),
    )


def commands_in(words):
    """The words of each command in turn."""
    found = []
    while words:
        rest = verdict_on(page(), words).candidate.rest.text
        found.append(re.sub(r"[,.]? ?(and|then|After that,)? ?$", "", words.removesuffix(rest)))
        words = rest
    return found


@pytest.mark.parametrize(
    "commands",
    [
        ["search for salt and pepper"],
        ["search for drag and drop"],
        ["search for cut and paste shortcuts"],
        ["tick red, green and blue"],
        ["type I will go and check the oven in the note"],
        ['type "stop and click here" in the note'],
        ["find and click Help"],
        ["click save and continue"],
        ["go to the docs", "search for asyncio"],
        ["search for salt and pepper", "open the first result"],
        ["in the note type hello", "press enter"],
        ["select red, blue", "click Submit"],
        ["scroll down", "like Maria's email"],
    ],
)
def test_chains_are_cut_between_commands_only(commands):
    for joint in (" and ", ", then ", ". After that, "):
        assert commands_in(joint.join(commands)) == commands


@pytest.mark.parametrize(
    "words",
    [
        "don't submit it",
        "Please do not click Submit.",
        "never archive that",
        "don't save and continue",
        "don't tick red and click Submit",
        "I don't want to click Submit",
        "click Submit, no wait",
        "in the form, don't click Cancel",
        "I lost my work last time by clicking Cancel",
        "if the total is under fifty, confirm by clicking Submit",
        "click Submit tomorrow",
        "click Submit when Tom has replied",
        "she said, click Cancel",
        "can I archive Tom's email?",
        "did you archive Tom's email?",
        "Tom archived the budget draft",
        "Okay. Bye.",
        "Dr. Smith",
        "my city is going downhill",
        "the note is confusing",
        "set the city to the one on my last order",
        "who registered example.org?",
        "Find and pick the card with the greatest number, then press submit",
    ],
)
def test_what_is_no_command_changes_nothing(words):
    assert not [move for move in acts_on(page(), words) if move.action or move.control]


@pytest.mark.parametrize(
    ("words", "url"),
    [
        ("Example.com.", "https://Example.com"),
        ("docs dot python dot org slash three", "https://docs.python.org/3"),
        ("localhost:8000/a?b=1", "http://localhost:8000/a?b=1"),
        ("http://127.0.0.1:81/", "http://127.0.0.1:81/"),
        ("report.pdf", None),
        ("the docs", None),
        ("3.14", None),
        ("ann@example.com", None),
    ],
)
def test_addresses(words, url):
    assert slots.address(Phrase.of(words)) == url


def test_chords():
    said = ("control shift K", "ctrl+a", "down arrow", "page up", "Submit")
    chords = ["Control+Shift+k", "Control+a", "ArrowDown", "PageUp", None]
    assert [chord(Phrase.of(words)) for words in said] == chords


WORDS = """click type the first and then in to for of one 7 " ' , . ? no don't search set select all
    tab cheapest under $5 it my password is ½ ٣ 😀 by > - third to last go press red Tom city"""


@settings(max_examples=200)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=12).map(" ".join) | st.text(max_size=30))
def test_any_words_get_a_verdict(words):
    assert verdict_on(page(), words)


COMMANDS = (
    "click Help",
    "please open the docs",
    "archive the email from Tom",
    "archive the second email",
    "like Maria's email and archive it",
    "tick red, green and blue",
    "untick the last checkbox",
    "choose large",
    "set the size to large",
    "click save and continue",
    "scroll down two pages",
    "go back",
    "press the enter key twice",
    "open the budget draft",
    "could you show numbers for me",
)
FOREIGN = st.text("bdfgjkvxz", min_size=5, max_size=9)


@pytest.mark.parametrize("command", COMMANDS)
@settings(max_examples=12)
@given(st.data())
def test_a_word_foreign_to_grammar_and_page_never_acts(command, data):
    assert acts_on(page(), command)
    words = command.split()
    words.insert(data.draw(st.integers(0, len(words))), data.draw(FOREIGN))
    moves = acts_on(page(), " ".join(words))
    assert all(isinstance(move.intent, intents.Read) for move in moves)  # a question is free text


def outcome(verdict):
    several = verdict.candidates if isinstance(verdict, Choose) else ()
    found = [verdict.candidate] if isinstance(verdict, Act | Confirm) else several
    return type(verdict), [one.effect for one in found]


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_the_grammar_changes_no_decision(seed):
    shuffled = random.Random(seed).sample(GRAMMAR, len(GRAMMAR))
    others = ("archive", "city Leeds", "type hi and click Help", "click halp", "blue", "no red")
    for words in (*COMMANDS, *others):
        expected = outcome(verdict_on(page(), words))
        assert outcome(verdict_on(page(), words, grammar=shuffled)) == expected, words


def test_a_doubtful_value_is_confirmed_and_another_transcript_only_offered():
    assert acts_on(page(), "set the city to Poole")
    assert isinstance(verdict_on(page(), "set the city to Poole", doubtful={"poole"}), Confirm)
    assert acts_on(page(), "click Help", doubtful={"help"})
    offered = verdict_on(page(), "and do that", alternatives=("tick red",))
    assert isinstance(offered, Confirm)
    assert offered.candidate.moves[0].control.label == "Red"
