"""It asks, refuses or follows a correction rather than do what was not meant."""

import pytest

from cdpagent.core.view import Element, Text
from cdpagent.planners.direct.wording import order
from tests.planners.still_page import acts_on, block, field, verdict_on, view_of

MENU = "<button aria-expanded=false onclick='nextElementSibling.hidden = false'>More</button>"
TICKETS = "<title>Tickets</title><ul>" + "".join(
    f"<li><a href=/{key}>{title}</a><p>{note}</p><button id={key}>Close</button> {MENU}"
    f"<div role=menu hidden><button role=menuitem id=delete-{key}>Delete</button></div>"
    for key, title, note in [
        ("login", "Login fails on Safari", "Opened by Lucy Tan"),
        ("crash", "Firefox crashes at start", "Opened by Omar Reyes"),
        ("theme", "Dark theme", "Opened by Omar Reyes"),
    ]
)


async def test_a_small_part_of_an_item_gets_a_question(page, agent, clicked):
    page(TICKETS)
    for words in ("close Safari", "close Firefox", "close Lucy Tan", "delete Safari"):
        result = await agent.do(words, yes=True)
        assert (result.status, result.steps) == ("needs_reply", []), words
    assert await clicked("close Safari", "yes") == "login"
    assert await clicked("close the one about Firefox") == "crash"
    assert await clicked("close dark theme, no wait, the Safari ticket") == "login"


async def test_values_on_the_page_and_values_that_are_not(page, agent, do, tab):
    page(
        "<dl><dt>Voucher<dd>ZX9<dt>Colours<dd>Red<dd>Blue</dl>"
        "<dl><div><dt>Order number<dd>A1042</div><div><dt>Status<dd>Shipped</div></dl>"
        "<label>Promo code <input id=code></label><label>Amount <input></label>"
        "<label>Currency <select><option>Euro<option>US dollar<option>Canadian dollar</select>"
        "</label><ul><li>Mug <input type=number aria-label=Quantity value=4><button>Remove</button>"
        "</ul><table><tr><td>Apples<td>3</table><input id=bare>"
    )
    assert (await agent.observe()).elements[-1].name == ""
    assert (await do("what is the voucher?")).say == "Voucher: ZX9."
    await do("type the order number in the promo code")
    assert tab.js("code.value") == "A1042"
    for words in (
        "type the colours in the promo code",
        "type the promo code from my email",
        "type my patient number in the promo code",
        "set the amount to twelve fifty",
        "set the amount to about fifty",
        "change the currency to dollars",
        "remove one mug",
    ):
        result = await agent.do(words, yes=True)
        assert result.status != "done", words
        assert not result.steps, words


async def test_done_with_no_step_means_that_it_is_so(page, agent, do, tab):
    page(
        "<label><input type=checkbox checked> Newsletter</label>"
        "<label><input type=checkbox id=calls> Phone call reminders</label>"
        "<label>City <input value=Leeds></label><button>Don't save</button>"
        "<ul><li><input type=checkbox aria-label='Select backup'> Backup"
        "<p>Invited by Lucy Tan</p><button>Reset password</button></ul>"
    )
    for words in (
        "select nothing",
        "don't save",
        "I can't log in",
        "turn on email reminders",
        "turn off the backup",
        "stop the backup",
        "reset Lucy's password",
    ):
        result = await agent.do(words, yes=True)
        assert result.status != "done", words
        assert not result.steps, words
    assert (await do("don't send it")).say == "Okay, I won't."
    await do("I don't want the newsletter")
    assert not tab.js("document.querySelector('input').checked")
    await do("check all first")
    assert tab.js("calls.checked")
    assert (await do("check all")).say == (
        "Newsletter, Phone call reminders and Select backup are already on."
    )


async def test_a_ticked_select_all_is_no_proof(page, do, tab):
    page("""<label><input type=checkbox checked>Select all</label>
        <label><input type=checkbox id=red>Red</label>""")
    await do("tick everything")
    assert tab.js("red.checked")


def corrected():
    buttons = ("Save", "Cancel", "Help", "Log out")
    boxes = ("Red", "Green", "Blue")
    rows = (
        block("row", Text(name), Element(20 + at, "button", "Delete"))
        for at, name in enumerate(("Ann", "Bob"))
    )
    return view_of(
        *(Element(at, "button", name) for at, name in enumerate(buttons, 1)),
        *(Element(at, "checkbox", name) for at, name in enumerate(boxes, 5)),
        Element(8, "switch", "Alerts"),
        *(field(at, name) for at, name in enumerate(("Amount", "Name", "City"), 10)),
        Element(13, "textbox", "Note", "", frozenset({"editable", "focused"})),
        field(14, "Search", role="searchbox"),
        block("table", *rows),
    )


@pytest.mark.parametrize(
    ("said", "run"),
    [
        ("click Save, no wait, Cancel", "Cancel"),
        ("click Save no wait Help", "Help"),
        ("Click Save. Actually, click Help.", "Help"),
        ("tick red, never mind, tick blue", "tick Blue"),
        ("tick red and click Save, I mean Help", "tick Red|Help"),
        ("click Delete next to Ann, sorry, Bob", "Delete for Bob"),
        ("set the amount to 120, no wait, 125", "type “125” in Amount"),
        ("type Ann, no wait, Anna in the name box", "type “Anna” in Name"),
        ("search for hotels in Paris, I mean Rome", "search for “hotels in Rome”"),
        ("type sorry, no, I can't come", "type “sorry, no, I can't come” in Note"),
        ("type there is no wait today", "type “there is no wait today” in Note"),
        ("search for tea, no sugar", "search for “tea, no sugar”"),
        ("search for red mugs, I mean blue", ""),
        ("delete Ann's row, no wait, archive", ""),
        ("tick red, no wait, blue too", "tick Blue"),
        ("log out, no", ""),
        ("click Save, never mind", ""),
        ("log out, not yet, open Help", "Help"),
        ("turn off alerts, no wait, on", "tick Alerts"),
        ("set the city to York, no wait, it's Hull", "type “Hull” in City"),
        ("set the city to York, no wait, go back", "going back"),
        ("click Save, no wait, don't save", ""),
    ],
)
def test_a_correction_replaces_what_came_before(said, run):
    orders = []
    while said and any(move.action or move.control for move in acts_on(corrected(), said)):
        candidate = verdict_on(corrected(), said).candidate
        orders.append(order(candidate.moves))
        said = candidate.rest.text
    assert "|".join(orders) == run


@pytest.mark.parametrize(
    ("said", "typed"),
    [
        ("the letters A B C", "ABC"),
        ("the letters a b c", "abc"),
        ("the letters A, double B", "ABB"),
        ("Q R 4 5", "QR45"),
        ("capital J A N E", "Jane"),
        ("J. R. R.", "J. R. R"),
        ("I am a cat", "I am a cat"),
    ],
)
def test_spelled_letters_keep_their_case(said, typed):
    assert acts_on(view_of(field(1, "Reference")), f"type {said} in Reference")[0].value == typed
