"""A form as people speak it: several fields with no commas, and values with no field."""

import pytest

from cdpagent.core.view import Element
from cdpagent.planners.direct.decide import Choose, Confirm
from tests.planners.still_page import acts_on, block, field, verdict_on, view_of

FORM = """<form><label>First name <input id=given></label><label>Last name <input id=family></label>
  <label>City <input id=city required></label><button>Go</button></form>"""


def form():
    notes = Element(4, "textbox", "Notes", "", frozenset({"editable", "multiline"}))
    return view_of(block("form", field(1, "Street"), field(2, "City"), field(3, "Phone"), notes))


@pytest.mark.parametrize(
    "words",
    [
        "first name Ann last name Lee",
        "my first name is Ann my last name is Lee",
        "set first name to Ann set last name to Lee",
        "type Ann in first name type Lee in last name",
        "go to the first name field and type Ann, last name Lee",
    ],
)
async def test_each_value_goes_to_its_own_field(do, show, tab, words):
    show(FORM)
    await do(words)
    assert tab.js("[given.value, family.value]") == ["Ann", "Lee"]


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("set the street to Old City Road", "Old City Road"),
        ("set notes to ring my phone when in the city", "ring my phone when in the city"),
        ("my number is 07700 900123", "07700 900123"),
    ],
)
def test_a_value_may_hold_a_fields_name(words, value):
    assert [one.value for one in acts_on(form(), words)] == [value]


def test_words_that_may_be_one_value_or_two_make_a_question():
    assert isinstance(verdict_on(form(), "street Old City Road"), Choose)


def test_clearing_a_whole_form_is_confirmed():
    verdict = verdict_on(form(), "clear everything")
    assert isinstance(verdict, Confirm)
    assert [one.action.text for one in verdict.candidate.moves] == [""] * 4


async def test_it_says_what_is_left_to_fill_in(do, show):
    show(FORM)
    await do("first name Ann")
    assert (await do("what's left to fill in?")).say == "Still required: City. Empty: Last name."


def booking():
    times = Element(2, "combobox", "Time", "Any", options=("Any", "6:00 PM", "6:30 PM", "7:45 PM"))
    return view_of(Element(1, "date", "Day", ""), times, field(3, "Email"), field(4, "Full name"))


@pytest.mark.parametrize(
    ("said", "option"), [("half past six", "6:30 PM"), ("quarter to eight", "7:45 PM")]
)
def test_a_time_in_words_finds_its_option(said, option):
    assert acts_on(booking(), f"set the time to {said}")[0].action.options == (option,)


@pytest.mark.parametrize(
    ("words", "ref"), [("January 5th", 1), ("ann at example dot com", 3), ("I'm Ann Lee", 4)]
)
def test_a_value_alone_is_offered_to_the_field_of_its_sort(words, ref):
    verdict = verdict_on(booking(), words)
    assert (type(verdict), verdict.candidate.moves[0].action.ref) == (Confirm, ref)
