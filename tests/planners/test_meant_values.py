"""Words are typed only if they are the value, and a statement answers only its own question."""

from dataclasses import replace

import pytest

from cdpagent.core.view import Element, Text
from cdpagent.language.phrase import Phrase
from cdpagent.page.dropdowns import _match
from cdpagent.planners.direct.decide import Act, Confirm
from cdpagent.planners.direct.ground.scene import Earlier, Entered, Scene
from cdpagent.planners.direct.understand import understand
from tests.planners.still_page import EDITABLE, acts_on, block, field, verdict_on, view_of


def after_typing(name, old, words, *, at_cursor=False):
    """The values that would be typed unasked."""
    box = Element(1, "textbox", name, old, EDITABLE | {"focused"})
    view = view_of(box, field(2, "Town"), Element(3, "button", "Save"))
    first = acts_on(view, f"type {old}" if at_cursor else f"set {name} to {old}")[0]
    memory = {"earlier": [Earlier(first.intent)], "entered": [Entered(1, old, at_cursor)]}
    verdict = understand(Phrase.of(words), replace(Scene.of(view), subject_ref=1, **memory)).verdict
    moves = verdict.candidate.moves if isinstance(verdict, Act) else ()
    return [one.value for one in moves if one.control and one.control.element is box]


@pytest.mark.parametrize("at_cursor", [False, True])
@pytest.mark.parametrize(
    "words",
    [
        "actually let me ask my brother",
        "actually I need to think about it",
        "actually keep it as it is",
        "actually that's fine",
        "actually save",
        "actually scroll down",
        "actually town Leeds",
        "no, go back",
        "sorry, someone is at the door",
        "actually what time is it",
        "oops wrong one",
    ],
)
def test_talk_after_a_value_does_not_replace_it(words, at_cursor):
    assert not after_typing("Nickname", "otter", words, at_cursor=at_cursor)


@pytest.mark.parametrize(
    ("name", "old", "words", "typed"),
    [
        ("Nickname", "otter", "actually badger", ["badger"]),
        ("Nickname", "otter", "no, make it sea lion", ["sea lion"]),
        ("Nickname", "otter", "no, I said let me be", ["let me be"]),
        ("Nickname", "otter", "actually leave the nickname empty", [""]),
        ("Amount", "30", "actually forty five", ["45"]),
        ("Amount", "30", "actually tea first", []),
    ],
)
def test_a_correction_is_a_value_of_its_field(name, old, words, typed):
    assert after_typing(name, old, words) == typed


NOTE = view_of(
    Element(1, "textbox", "Note", "The soup was fine.", EDITABLE | {"multiline", "focused"})
)


@pytest.mark.parametrize(
    "new", ["something warmer", "a stronger word", "a synonym", "another word", "be more polite"]
)
def test_an_edit_does_not_type_a_description(new):
    assert isinstance(verdict_on(NOTE, f"change fine to {new}"), Confirm)


@pytest.mark.parametrize("new", ["a treat", "the best", '"something else"', "it"])
def test_an_edit_types_plain_words(new):
    assert acts_on(NOTE, f"replace fine with {new}")[0].value == new.strip('"')


def test_what_frames_a_message_is_not_typed():
    view = view_of(Element(1, "textbox", "Share something", "", EDITABLE | {"multiline"}))
    assert acts_on(view, "write a quick update saying back on Monday")[0].value == "back on Monday"
    assert not acts_on(view, "write a limerick explaining the delay")


@pytest.mark.parametrize(
    ("labels", "found"),
    [
        (["Nobody", "Kit Lowe", "Ada Moss"], 1),
        (["Kit Lowe", "Kit Moss"], None),
        (["Kit Lowe", "First Aid Kit"], None),
        (["Kitty Lowe"], None),
        (["Kit not included"], None),
    ],
)
def test_a_first_name_finds_the_only_option_that_has_it(labels, found):
    assert _match(labels, "kit") == found


def test_a_label_is_not_offered_to_a_date():
    view = view_of(block("heading", Text("Labels"), level=2), field(1, "Due date"))
    verdict = verdict_on(view, "label it as urgent")
    assert not any(one.value for one in getattr(getattr(verdict, "candidate", 0), "moves", ()))


def question(ref, text):
    answers = (Element(ref + at, "radio", one) for at, one in enumerate(("Yes", "No")))
    return block("group", *answers, name=text)


@pytest.mark.parametrize(
    ("words", "refs"),
    [
        ("I don't smoke", [2]),
        ("I smoke", [1]),
        ("I've never had an accident", [4]),
        ("I have a dog", []),
        ("I used to smoke", []),
        ("I had a dog licence", []),
        ("I smoke if I drink", []),
    ],
)
def test_a_statement_answers_its_question(words, refs):
    asked = ("Do you smoke?", "Have you ever had an accident?", "Do you have a dog licence?")
    view = view_of(*(question(1 + 2 * at, one) for at, one in enumerate(asked)))
    assert [one.control.element.ref for one in acts_on(view, words)] == refs


def test_several_fields_with_their_values_are_a_list():
    view = view_of(field(1, "Add title"), field(2, "Venue"), field(3, "Amount"))
    first = verdict_on(view, "title chess club, venue the library").candidate
    second = understand(first.rest, Scene.of(view)).verdict
    assert isinstance(second, Act)
    assert [first.moves[0].value, second.candidate.moves[0].value] == ["chess club", "the library"]
    assert not acts_on(view, "title looks wrong, venue too")


def test_a_price_in_two_halves_is_asked_about():
    verdict = verdict_on(view_of(field(1, "Amount")), "amount fourteen ninety five")
    assert isinstance(verdict, Confirm)
    assert verdict.candidate.moves[0].value == "14.95"
