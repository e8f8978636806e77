"""Words that name a control, and yet mean another or none."""

import pytest

from cdpagent.core.view import Element, Text
from cdpagent.language.en import say
from cdpagent.planners.direct.decide import Choose, Confirm, Refuse
from cdpagent.planners.direct.wording import order
from tests.planners.still_page import acts_on, block, field, verdict_on, view_of


def rows(verb, *texts):
    made = (
        block("item", *map(Text, text.split("; ")), Element(10 + at, "button", verb))
        for at, text in enumerate(texts)
    )
    return block("list", *made)


def pressed(view, words):
    return [move.control.element.ref for move in acts_on(view, words) if move.control]


MAIL = rows("Archive", "From Tom; Budget", "To Tom; Agenda", "From Zoe; Photos")
PEOPLE = rows("Remove", "Omar; Invited by Lucy", "Lucy; Invited by Ann")
INVOICES = rows("Archive", "Invoice 8; $97.00", "Invoice 97; $12.00")
MUGS = rows("Add", "Red mug; $9", "Blue mug; $12")
PARTS = rows("Play", "The Long Road, Part 1", "The Long Road, Part 2", "Owls")
SHOWS = rows("Choose seats", "Tigers; 14:10", "Tigers; 20:40", "Comets; 11:00")


@pytest.mark.parametrize(
    ("listed", "words", "refs"),
    [
        (MAIL, "archive the email to Tom", [11]),
        (MAIL, "archive the email from Tom", [10]),
        (MAIL, "archive the first one, er, the third one", [12]),
        (MAIL, "archive the first one, er, and the third one", [10, 12]),
        (MAIL, "where's Zoe's archive", []),
        (PEOPLE, "click Remove for Lucy", [11]),
        (INVOICES, "archive invoice 97", [11]),
        (MUGS, "add two blue mug", [11, 11]),
        (MUGS, "add the review of the blue mug", []),
        (MUGS, "I'll take the blue mug", [11]),
        (PARTS, "play The Long Road", []),
        (MAIL, "archive the email just below Budget", [11]),
        (rows("Ingredients", "Lemon tart; vegan", "Pork pie"), "I'll have the vegan one", []),
        (SHOWS, "choose seats for the Tigers that isn't at 14:10", [11]),
        (SHOWS, "choose seats for Tigers", []),
    ],
)
def test_the_item_that_was_meant(listed, words, refs):
    assert pressed(view_of(listed), words) == refs


def form():
    return view_of(
        field(1, "Company", "Acme"),
        Element(2, "textbox", "Details", "", frozenset({"editable", "multiline"})),
        Element(3, "checkbox", "Tomato", states=frozenset({"checked"})),
        Element(4, "radio", "Thin crust"),
        Element(5, "radio", "Home delivery"),
        Element(6, "button", "Add"),
        Element(7, "button", "Star"),
        Element(8, "button", "Lock conversation"),
        Element(9, "button", "New invoice"),
    )


@pytest.mark.parametrize(
    ("words", "done"),
    [
        ("set the company to blank", "clear Company"),
        ("I don't want tomato", "untick Tomato"),
        ("thin crust and home delivery please", "choose Thin crust and choose Home delivery"),
        ("my company is going bankrupt", ""),
        ("create a playlist", ""),
        ("bookmark this page", ""),
        ("close the other tabs", ""),
        ("turn company on", ""),
        ("say no to the goats", ""),
        ("no, the tomato one", ""),
        ("give it to Yara and make it thin crust", ""),
        ("log in with hunter2", ""),
        ("what's the company Acme", ""),
        ("make a new list", ""),
        ("set the company to Acme Two, put that in", ""),
        ("put Acme Two down as the company", "type “Acme Two” in Company"),
        ("set the company to something funny", ""),
        ("set the company to Acme if it is empty", ""),
        ("make the company empty", "clear Company"),
        ("click Star and then frobnicate the wibble", ""),
        ("write a letter to the bank", ""),
        ("set a reminder for this event", ""),
        ("company Acme Two, hmm, call it Three", ""),
        ("clear the tomato checkbox", "untick Tomato"),
    ],
)
def test_on_a_form(words, done):
    assert order([move for move in acts_on(form(), words) if move.control]) == done


def test_a_neighbours_label_is_no_context():
    names = ("ab", "cd", "ef")
    boxes = [(Element(at, "checkbox", name), Text(name)) for at, name in enumerate(names, 1)]
    view = view_of(block("item", *(one for pair in boxes for one in pair)))
    assert pressed(view, "select ab, cd, ef") == [1, 2, 3]


def test_a_count_goes_into_the_quantity_field():
    quantity = field(1, "Quantity", "3", "spinbutton")
    view = view_of(
        block("heading", Text("Blue mug"), level=1), quantity, Element(2, "button", "Add")
    )
    assert order(acts_on(view, "add two blue mugs")) == "type “2” in Quantity and Add"


def test_a_column_does_not_make_a_command_of_a_question():
    head = block("row", *(block("cell", Text(one), level=1) for one in ("Event", "Where")))
    row = block("row", block("cell", Element(1, "link", "Budget")), block("cell", Text("Room 4")))
    assert pressed(view_of(block("table", head, row)), "where is the budget") == []


def test_a_forms_field_is_no_search_box():
    view = view_of(block("form", field(1, "Name"), field(2, "Email")))
    assert pressed(view, "search email for contact") == []


@pytest.mark.parametrize("words", ["and " * 1000, "click Star, no wait, " * 200])
def test_endless_false_starts_are_refused(words):
    assert verdict_on(form(), words) == Refuse(say.TOO_INVOLVED)


def test_too_many_commands_are_refused_before_any_is_looked_for():
    words = " and ".join(["click Star"] * 40)
    assert verdict_on(form(), words) == Refuse(say.TOO_MANY_COMMANDS.format(limit=12))


def test_a_quoted_name_after_its_kind_is_still_the_name():
    assert pressed(form(), 'click the button "Star"') == [7]
    assert pressed(view_of(Element(1, "button", "Star")), 'click the button "Save"') == []


def test_a_bare_find_does_not_leave_for_the_web_unasked():
    for words in ("find the middle of the circle", "find and click the middle of the circle"):
        assert not acts_on(form(), words)


def test_a_number_that_is_no_label_presses_nothing():
    assert pressed(view_of(INVOICES), "click 12") == []
    assert pressed(view_of(INVOICES, Element(1, "button", "12")), "click 12") == [1]


def test_a_pronoun_means_what_the_remark_before_it_named():
    verdict = verdict_on(view_of(MAIL), "the photos are lovely, archive it")
    assert isinstance(verdict, Confirm)
    assert verdict.candidate.moves[0].control.element.ref == 12
    assert isinstance(verdict_on(view_of(MAIL), "how lovely, archive it"), Choose)
