"""What is left to a language model, and what stays instant."""

import pytest

from cdpagent.core.view import Element, Text
from cdpagent.language.intents import Read
from cdpagent.planners.direct.decide import Act, Choose, Confirm, HandOver
from cdpagent.planners.direct.foresight import Foresight
from cdpagent.planners.direct.session import Memory
from cdpagent.storage import vault
from tests.planners.still_page import verdict_on, view_of


def shop():
    controls = (
        Element(1, "searchbox", "Search", "", frozenset({"editable"})),
        Element(2, "button", "Compare"),
        Element(3, "button", "Book now"),
        Element(4, "button", "Share"),
        Element(5, "button", "Share"),
        Element(6, "link", "Newsletter"),
    )
    lines = ("The price is $40.", "This chart shows each order.", "Returns are free for a month.")
    return view_of(*controls, *map(Text, lines))


@pytest.mark.parametrize("model", [False, True])
@pytest.mark.parametrize(
    "goal",
    [
        "what does this chart show?",
        "is this cheaper anywhere else?",
        "summarise this",
        "why did my order fail?",
        "book me a table for two",
        "find me a good laptop and compare it on other sites",
        "search for laptops and compare them on other sites",
        "type something nice in the search box",
    ],
)
def test_open_ended_requests_are_not_begun(goal, model):
    verdict = verdict_on(shop(), goal, has_model=model)
    assert not isinstance(verdict, Act) or isinstance(verdict.candidate.moves[0].intent, Read)
    assert not (model and isinstance(verdict, Confirm | Choose))


def test_a_model_is_left_what_would_only_be_a_guess():
    assert isinstance(verdict_on(shop(), "click newslet"), Confirm)
    assert isinstance(verdict_on(shop(), "click newslet", has_model=True), HandOver)


def test_only_the_user_can_tell_like_controls_apart():
    assert isinstance(verdict_on(shop(), "click Share", has_model=True), Choose)
    assert isinstance(verdict_on(shop(), "click the better Share", has_model=True), HandOver)


@pytest.mark.usefixtures("keyring_service")
async def test_a_stored_password_is_typed_only_where_it_belongs(page, agent, do, tab):
    vault.store_secret("password", "127.0.0.1", "s3cret-Pass")
    page("""<form><label>Note <input id=note value=x></label>
        <label>Password <input type=password id=old></label>
        <label>New password <input type=password id=fresh></label><button>Save</button></form>""")
    values = "[note.value, old.value, fresh.value]"
    assert (await agent.do("type my password in the note")).status == "failed"
    result = await do("enter my saved password")
    assert tab.js(values) == ["x", "s3cret-Pass", ""]
    assert "s3cret" not in str(result.as_dict())
    tab.js("old.value = ''")
    await agent.do("fill out this form", replies=["skip", "no"])
    assert tab.js(values) == ["x", "s3cret-Pass", ""]


def test_a_word_that_was_only_heard_badly_is_put_to_the_user():
    view = view_of(Element(1, "button", "Jacket"))
    assert isinstance(verdict_on(view, "click Jacket", has_model=True), Act)
    assert isinstance(verdict_on(view, "click Jacket", has_model=True, doubtful={"click"}), Confirm)


def test_a_scrap_that_starts_like_a_question_makes_no_sense():
    makes_sense = Foresight(shop(), Memory()).makes_sense
    said = ("Can be.", "Are returns free?", "click Compare", "Compare")
    assert [makes_sense(one) for one in said] == [False, True, True, True]
