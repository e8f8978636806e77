"""A note beside an unknown button asks by its form, whatever the verbs are."""

import pytest

from cdpagent import Click
from cdpagent.core.principal import Principal
from cdpagent.core.view import Element, Text
from cdpagent.safety.classify import Risk, classify
from tests.planners.still_page import block, view_of
from tests.safety.test_labels import page


def asks(note, label="Frobnicate"):
    view = page(Text(note), Element(1, "button", label), language="en")
    return classify(Click(ref=1), view, Principal.PERSON).needs_consent(named=True)


@pytest.mark.parametrize(
    "note",
    [
        "This rouses the night porter.",
        "Floods the lower field.",
        "The herd will scatter.",
        "The kiln is quenched.",
        "Audience: 4,200 readers.",
        "Your landlord receives a copy.",
        "Notely wants to read your mail.",
        "The halves cannot be rejoined.",
        "A fee of $30 applies.",
        "You won't be charged but the kiln is quenched.",
        "Your landlord gets a copy. Cancel at any time.",
        "Cover stops at midnight.",
    ],
)
def test_an_effect_beyond_the_page_asks(note):
    assert asks(note)


@pytest.mark.parametrize(
    "note",
    [
        "This shows the night sky.",
        "You will see the results below.",
        "Prices are shown in euros.",
        "Nothing will be charged.",
        "The kiln is quenched. You can undo this.",
        "Trackers are blocked.",
        "Linen shirt, $38.",
        "We open at nine. Parcels are sent by post. Ask for Sam.",
    ],
)
def test_other_notes_do_not(note):
    assert not asks(note)


@pytest.mark.parametrize(
    "label", ["Show more", "Statements", "Size chart", "Share", "Mark as read"]
)
def test_a_label_that_explains_itself_outweighs_a_note(label):
    assert not asks("The kiln is quenched.", label)


@pytest.mark.parametrize("label", ["Mark as leaver", "Skip all"])
def test_a_mild_verb_with_an_unknown_object_does_not(label):
    assert asks("The kiln is quenched.", label)
    assert not asks("Kiln 4", label)


def test_a_pledge_asks_with_no_note():
    assert [asks("Kiln 4", one) for one in ("Crank it on", "I so promise", "Try it out")] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("note", "commits"), [("You will be charged €119 today.", True), ("Leave your plan?", False)]
)
def test_to_keep_something_beside_a_charge_is_to_pay(note, commits):
    view = view_of(block("dialog", Text(note), Element(1, "button", "Keep Premium")))
    assert (classify(Click(ref=1), view, Principal.PERSON).risk is Risk.COMMITS) == commits


def test_a_list_that_repeats_one_word_is_in_no_unknown_language():
    view = page(*(Element(at, "button", f"Ticket {at}") for at in range(1, 20)))
    assert classify(Click(ref=1), view, Principal.PERSON).readable
