"""What is left to a language model, and what stays instant."""

import pytest

from cdpagent.core.view import Element, Text
from cdpagent.planners.base import Done, NotUnderstood
from cdpagent.storage import vault
from tests.planners.still_page import pursue_on, view_of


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


async def pursue(goal, *replies, model):
    return await pursue_on(shop(), goal, *replies, model=model)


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
async def test_open_ended_requests_are_not_begun(goal, model):
    conclusion, actions = await pursue(goal, model=model)
    assert (type(conclusion), actions) == (NotUnderstood, [])


@pytest.mark.parametrize(
    ("goal", "replies"), [("are returns free?", ()), ("click newslet", ("yes",))]
)
async def test_a_model_is_left_what_would_only_be_the_nearest(goal, replies):
    assert isinstance((await pursue(goal, *replies, model=False))[0], Done)
    conclusion, actions = await pursue(goal, model=True)
    assert (type(conclusion), actions) == (NotUnderstood, [])


async def test_what_is_sure_stays_instant():
    assert "$40" in (await pursue("what's the price?", model=True))[0].say
    assert (await pursue("click Share", "2", model=True))[1] == ["click"]


async def test_a_new_request_in_place_of_a_reply_goes_with_the_task():
    conclusion, actions = await pursue("click Share", "actually summarise this page", model=True)
    assert (conclusion.goal, actions) == ("actually summarise this page", [])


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
