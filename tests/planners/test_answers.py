"""Quoting the passage that answers a question, and none if the page does not say."""

import pytest

from cdpagent.core.view import Element, Text
from cdpagent.language import embedding
from cdpagent.planners.direct.answers import closest
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.passages import passages
from tests.planners.still_page import block, view_of


def heading(text, level=2):
    return block("heading", Text(text), level=level)


def lines(*texts):
    return [block("line", Text(one)) for one in texts]


MAIL = view_of(
    heading("Subject: Choir picnic", 1),
    Text("The picnic is on Sunday 4 June. It is in Abbey Park."),
    Text("Ferry rides leave from the jetty."),
    Text("There is a nut roast for those who do not eat meat."),
)
SHOP = view_of(
    block(
        "main",
        heading("Delivery"),
        *lines("Standard delivery costs £3."),
        heading("Do you wrap gifts?"),
        *lines("Yes, in brown paper."),
        heading("Voucher"),
        block("line", Element(1, "button", "Add a voucher")),
    ),
    block("contentinfo", *lines("Tell a friend and get £5.")),
)
NOTES = view_of(
    heading("Search results for kettle", 1),
    *lines("My kettle is in the top cupboard.", "Parking is free after six."),
)


def quoted(view, question, **options):
    return " ".join(one.text for one in closest(passages(Index(view)), question, **options))


@pytest.mark.parametrize("nearness", [None, embedding.nearness])
@pytest.mark.parametrize(
    ("view", "question", "answer"),
    [
        (MAIL, "when is the picnic?", "The picnic is on Sunday 4 June."),
        (MAIL, "where is the picnic?", "The picnic is on Sunday 4 June. It is in Abbey Park."),
        (NOTES, "where's the kettle?", "My kettle is in the top cupboard."),
        (SHOP, "how much is shipping?", "Standard delivery costs £3."),
        (SHOP, "do they wrap gifts?", "Do you wrap gifts? Yes, in brown paper."),
    ],
)
def test_an_answer_comes_with_what_it_leans_on(view, question, answer, nearness):
    assert quoted(view, question, nearness=nearness) == answer


@pytest.mark.parametrize("nearness", [None, embedding.nearness])
@pytest.mark.parametrize(
    ("view", "question"),
    [
        (SHOP, "what is the voucher?"),
        (SHOP, "how much is international delivery?"),
        (SHOP, "how long does delivery take?"),
        (MAIL, "how much is a ferry ride?"),
        (MAIL, "what's the phone number?"),
        (MAIL, "who won the election?"),
    ],
)
def test_a_title_another_thing_or_another_sort_of_fact_is_no_answer(view, question, nearness):
    assert quoted(view, question, nearness=nearness) == ""


def test_only_the_sentence_model_finds_an_answer_that_shares_no_word(tmp_path):
    question = "is there a vegetarian option?"
    assert "nut roast" in quoted(MAIL, question, nearness=embedding.nearness)
    assert not quoted(
        MAIL, question, nearness=lambda pairs: embedding.nearness(pairs, tmp_path / "x")
    )


def test_beside_a_language_model_only_a_plain_look_up_is_answered():
    def sure(view, question):
        return quoted(view, question, surely=True, nearness=lambda pairs: [1.0] * len(pairs))

    assert sure(SHOP, "how much is delivery?") == "Standard delivery costs £3."
    assert not sure(MAIL, "when is the picnic?")
    assert not sure(view_of(*lines("Tea costs £2.", "Cake costs £4.")), "what's the price?")


def test_of_a_long_page_the_passages_that_share_words_are_compared():
    compared = []
    view = view_of(*lines(*["Nothing happened."] * 1000, "The kettle is blue."))
    quoted(view, "what colour is a kettle?", nearness=lambda pairs: compared.extend(pairs) or [])
    assert len(compared) <= 300
    assert "The kettle is blue." in {text for _, text in compared}
