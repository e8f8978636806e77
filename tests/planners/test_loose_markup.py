"""Markup that shows a person what belongs together, and does not declare it."""

import pytest

from cdpagent.core.view import Element, Text
from cdpagent.planners.direct.decide import Choose
from tests.planners.still_page import acts_on, block, field, verdict_on, view_of

CAPTIONED = """<div><label>Nickname</label><input id=nick placeholder="e.g. the red one"></div>
<div><div><h3>Guests</h3></div><div><span>Ann <button aria-label="Remove Ann">x</button></span>
  <input id=guest placeholder="Type a name and press Enter"
    onkeydown="event.key === 'Enter' && (this.before(this.value), this.value = '')"></div></div>
<div><label for=real>To</label><div><div><textarea id=real style="opacity:0;position:absolute;
  left:-5000px"></textarea><ul><li>bo@example.com<li><input id=to></ul></div></div></div>
<section><h2>Sign in</h2><input placeholder="Your work email"><input placeholder=Code></section>"""


async def test_a_field_goes_by_the_caption_over_it_alone(agent, show, tab, do):
    show(CAPTIONED)
    assert (await do("set the nickname to Rusty")).say == "Typed Rusty in Nickname."
    await do("type cy@example.com in the to field")
    await do("set guests to Dee", yes=True)
    assert tab.js("[nick.value, to.value, guest.previousSibling.data]") == [
        "Rusty",
        "cy@example.com",
        "Dee",
    ]
    captions = [one.attributes.get("caption") for one in (await agent.observe()).elements[-2:]]
    assert captions == [None, None]


def card(ref, title):
    opener = Element(ref, "button", f"Open JOB-{ref}: {title}")
    heading = block("heading", Text(title), level=4)
    return block("item", block("line", opener), heading, block("line", Text("today")))


BOARD = block(
    "item",
    block("heading", Text("To do"), level=3),
    *(card(*one) for one in enumerate(("Paint the door", "Hire a cook", "Fix the oven"), 1)),
)


@pytest.mark.parametrize(
    ("words", "ref"), [("open the one about the cook", 2), ("open the oven card", 3)]
)
def test_each_card_of_a_column_is_an_item(words, ref):
    assert acts_on(view_of(BOARD), words)[0].action.ref == ref


async def test_the_first_result_is_among_what_the_search_brought_up(page, clicked):
    cards = "".join(
        f"<li><a id=card{at} href=#>Job {at}</a> is one of the many long entries here"
        for at in range(6)
    )
    page(f"""<input type=search aria-label=Search oninput="found.hidden = false">
        <div id=found hidden><h3>Search results</h3><ul><li><a id=hit href=#>Fix the oven</a> 87%
        </ul></div><main><h2>Jobs</h2><ul>{cards}</ul></main>""")
    await clicked("search for oven")
    assert await clicked("open the first result") == "hit"


def test_a_numbered_box_goes_by_its_words():
    items = (
        block("item", block("line", Element(at, "checkbox", f"#{at}")), block("line", Text(text)))
        for at, text in enumerate(("Check the prices", "Add the allergy notes"), 1)
    )
    view = view_of(block("list", *items))
    assert acts_on(view, "tick the allergy notes")[0].action.ref == 2


def test_a_header_may_have_a_table_of_its_own():
    def row(*texts, level=0):
        return block("row", *(block("cell", Text(one), level=level) for one in texts))

    view = view_of(
        block("table", row("Job", "Status", level=1)),
        block("table", row("Insurance", "Done"), row("Oven", "Waiting")),
    )
    assert acts_on(view, "what's the status of the oven?")[0].value == "Status for Oven: Waiting."


def test_the_only_row_of_a_list_still_goes_by_its_sender():
    cell = block("cell", Text("Grace Wood 09:15"), Element(1, "link", "Holiday photos"))
    view = view_of(block("heading", Text("Messages"), level=1), block("table", block("row", cell)))
    assert acts_on(view, "open Grace's message")[0].action.ref == 1


async def test_an_error_in_a_toast_that_takes_clicks_is_no_success(agent, show):
    show("""<button onclick="toast.hidden = false">Apply</button>
        <div id=toast role=alert hidden onclick="this.hidden = true">Invalid address</div>""")
    result = await agent.do("click apply")
    assert (result.status, "Invalid address" in result.say) == ("failed", True)


async def test_moving_to_a_folder_goes_through_its_picker(page, clicked):
    page("""<nav><a id=go href=#>Receipts</a></nav><main><h1>Your order</h1>
        <button id=move aria-haspopup=menu onclick="picker.hidden = false">Move to…</button>
        <ul id=picker role=menu hidden><li id=trash role=menuitem>Trash
        <li id=receipts role=menuitem>Receipts</ul></main>""")
    assert await clicked("move it to the receipts folder") == "move receipts"


BODY = Element(1, "textbox", "Message", "", frozenset({"editable", "multiline", "focused"}))


@pytest.mark.parametrize(
    ("control", "words", "text"),
    [
        (BODY, "type see you then", "see you then"),
        (BODY, "write I love you too", "I love you too"),
        (BODY, "type I am on my way now please", "I am on my way now"),
        (BODY, "type it is dark in here", "it is dark in here"),
        (BODY, "type good morning here", "good morning"),
        (BODY, "type hello now", "hello"),
        (BODY, "type good morning please", "good morning"),
        (field(1, "City"), "set the city to New York now", "New York"),
    ],
)
def test_a_sentence_keeps_an_ending_that_could_pass_for_politeness(control, words, text):
    assert acts_on(view_of(control), words)[0].value == text


def test_an_ending_that_may_be_either_is_asked_about():
    verdict = verdict_on(view_of(BODY), "write Friday works for me")
    assert isinstance(verdict, Choose)
    texts = {one.moves[0].value for one in verdict.candidates}
    assert texts == {"Friday works", "Friday works for me"}


async def test_words_it_cannot_place_offer_the_reverse_of_a_box_that_is_ticked(agent, show):
    show("<label><input type=checkbox checked> Text reminders</label><button>Save</button>")
    result = await agent.do("stop texting me reminders")
    assert result.say.endswith("untick Text reminders?")


@pytest.mark.parametrize(
    ("words", "query"),
    [
        ("search for recipes for crab", "recipes for crab"),
        ("search for the time in Lima right now", "the time in Lima"),
    ],
)
def test_a_query_is_not_cut_in_the_middle(words, query):
    assert acts_on(view_of(field(1, "Search", role="searchbox")), words)[0].value == query
