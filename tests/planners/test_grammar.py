from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cdpagent.planners.direct.language import slots
from cdpagent.planners.direct.language.chain import Parser
from cdpagent.planners.direct.language.keys import chord
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.manual import manual
from cdpagent.planners.direct.matching.description import describe
from cdpagent.planners.direct.skills import RULES


def parse(words, labels=()):
    return Parser(RULES, lambda phrase: phrase.text.casefold() in labels).parse(Phrase.of(words))


def test_the_manual_is_current():
    assert (Path(__file__).parents[2] / "docs/commands.md").read_text("utf-8") == manual()


def test_every_example_is_read_by_its_rule_however_politely_it_is_said():
    for rule in RULES:
        for example in rule.examples:
            for words in (example, f"Um, could you {example.rstrip('?')}, please?"):
                rules = [reading.rule for clause in parse(words) for reading in clause.readings]
                assert rule in rules, words


@pytest.mark.parametrize(
    "commands",
    [
        ["search for salt and pepper"],
        ["search for drag and drop"],
        ["search for cut and paste shortcuts"],
        ["tick red, green and blue"],
        ["type I will go and check the oven in the box"],
        ['type "stop and click here" in the box'],
        ["find and click Help"],
        ["go to the docs", "search for asyncio"],
        ["search for salt and pepper", "open the first result"],
        ["type hello", "press enter"],
        ["select a, b", "click Submit"],
        ["scroll down", "like Maria's post"],
    ],
)
def test_chains_are_cut_between_commands_only(commands):
    for joint in (" and ", ", then ", ". After that, "):
        assert [clause.phrase.text for clause in parse(joint.join(commands))] == commands


def test_a_label_is_not_cut():
    assert len(parse("click save and continue")) == 2
    assert len(parse("click save and continue", labels={"save and continue"})) == 1


@pytest.mark.parametrize(
    "words",
    [
        "don't send it",
        "Please do not click Send.",
        "never delete that",
        "don't save and close",
        "I don't want to click Buy",
        "click Send, no wait",
        "in the dialog, don't click OK",
    ],
)
def test_a_negated_command_has_no_reading(words):
    assert [(clause.negated, clause.readings) for clause in parse(words)] == [(True, [])]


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
    tab cheapest under $5 it my password is ½ ٣ 😀 by > - third to last go press"""


@settings(max_examples=200)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=12).map(" ".join) | st.text(max_size=30))
def test_any_words_can_be_parsed(words):
    assert parse(words)
    assert describe(Phrase.of(words))
