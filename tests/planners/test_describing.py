"""One sentence may give a form several facts."""

from itertools import count

import pytest

from cdpagent.core.view import Element, Text
from cdpagent.planners.direct.decide import Act, Choose, Confirm
from tests.planners.still_page import EDITABLE, acts_on, block, verdict_on, view_of

REFS = count(1)


def box(name, role="textbox", *states):
    return Element(next(REFS), role, name, "", EDITABLE.union(states))


def dropdown(name, *options):
    return Element(next(REFS), "combobox", name, options[0], options=options)


def form(title, button, *fields):
    send = Element(next(REFS), "button", button, states=frozenset({"submit"}))
    lines = (block("line", one) for one in (*fields, send))
    return view_of(block("heading", Text(title), level=1), block("form", *lines))


BANK = form(
    "Make a transfer",
    "Review",
    dropdown("From", "Everyday", "Savings"),
    dropdown("To", "Choose", "Plumber", "Savings"),
    box("Amount"),
    box("Reference"),
)
TEAM = form("Members", "Send invite", box("Email"), dropdown("Role", "Viewer", "Editor"))
MAIL = form("Mail", "Send", box("To"), box("Subject"), box("Message", "textbox", "multiline"))
FEED = form("Home", "Post", box("What is new?", "textbox", "multiline"))
TASK = form(
    "New task",
    "Save",
    box("Name"),
    box("Price", "spinbutton"),
    dropdown("Priority", "Low", "High"),
    dropdown("Owner", "Nobody", "Ann"),
    box("Description", "textbox", "multiline"),
)


def settings(moves):
    return {one.control.element.name: one.value or one.control.label for one in moves}


@pytest.mark.parametrize(
    ("view", "words", "expected"),
    [
        (BANK, "transfer 40 pounds to the plumber", {"Amount": "40", "To": "Plumber"}),
        (BANK, "transfer ten pounds to savings", {"Amount": "10", "To": "Savings"}),
        (
            BANK,
            "transfer 5 from savings to the plumber for taps",
            {"Amount": "5", "From": "Savings", "To": "Plumber", "Reference": "taps"},
        ),
        (
            TEAM,
            "invite zed at example dot org as an editor",
            {"Email": "zed@example.org", "Role": "Editor"},
        ),
        (MAIL, "send Ann a message saying back at six", {"To": "Ann", "Message": "back at six"}),
        (
            MAIL,
            "send a message to bo@example.org about lunch saying noon suits me",
            {"To": "bo@example.org", "Subject": "lunch", "Message": "noon suits me"},
        ),
        (FEED, "post happy new year", {"What is new?": "happy new year"}),
    ],
)
def test_each_fact_goes_to_its_field_and_is_confirmed_before_the_press(view, words, expected):
    verdict = verdict_on(view, words)
    assert isinstance(verdict, Confirm)
    *entered, press = verdict.candidate.moves
    assert settings(entered) == expected
    assert "submit" in press.control.element.states


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("call it Blue mug with a price of 12", {"Name": "Blue mug", "Price": "12"}),
        ("call it Fix login with high priority", {"Name": "Fix login", "Priority": "High"}),
        ("call it Red hat priced at 9.50", {"Name": "Red hat", "Price": "9.50"}),
        ("call it Lunch with Ann", {"Name": "Lunch with Ann"}),
        ("call it Gift for Bo", {"Name": "Gift for Bo"}),
        ("call it Project description draft", {"Name": "Project description draft"}),
    ],
)
def test_a_name_ends_only_where_another_field_is_named(words, expected):
    assert settings(acts_on(TASK, words)) == expected


@pytest.mark.parametrize(
    "words", ["transfer 40 pounds to Mars", "delete 40 pounds to the plumber", "it's broken"]
)
def test_nothing_is_filled_unless_every_word_has_its_place(words):
    verdict = verdict_on(BANK, words)
    assert not isinstance(verdict, Act)
    offered = verdict.candidates if isinstance(verdict, Choose) else ()
    offered = [verdict.candidate] if isinstance(verdict, Confirm) else offered
    assert not any(move.value for one in offered for move in one.moves)


def test_what_is_from_someone_is_not_sent_to_them():
    verdict = verdict_on(BANK, "transfer 40 pounds from the plumber")
    assert not isinstance(verdict, Act | Confirm) or not verdict.candidate.moves[0].value


def test_a_forms_own_button_is_not_pressed_to_bring_it_up():
    bills = form("Bills", "Add bill", box("Name"), box("Amount"))
    *entered, _ = verdict_on(bills, "add a bill called Gas with an amount of 35").candidate.moves
    assert settings(entered) == {"Name": "Gas", "Amount": "35"}


@pytest.mark.parametrize("words", ["okay let's call it a day", "call it off"])
def test_an_idiom_is_no_name(words):
    assert not any(one.control for one in acts_on(TASK, words))


@pytest.mark.parametrize("words", ["type my password maple42", "type my password sunshine"])
def test_a_password_is_not_typed_where_it_would_show(words):
    assert not acts_on(FEED, words)


def test_a_remark_that_may_be_a_fact_is_confirmed():
    verdict = verdict_on(BANK, "it's for the rent")
    assert isinstance(verdict, Confirm)
    assert settings(verdict.candidate.moves) == {"Reference": "the rent"}


async def test_the_form_is_opened_filled_and_sent(page, do, tab):
    page(
        """<h1>Bills</h1><button onclick="f.hidden = false; f.what.focus()">New bill</button>
        <form id=f hidden><label>What? <input name=what></label>
        <label>How much? <input name=sum></label>
        <label>Paid by <select name=who><option>Ann<option>Sam</select></label>
        <button>Add</button></form>"""
    )
    await do("add a bill for pizza, 20 euros, paid by Sam", "yes", yes=True)
    assert tab.js("submitted") == {"what": "pizza", "sum": "20", "who": "Sam"}
