"""It asks, refuses or follows a correction rather than do what was not meant."""

import pytest

from cdpagent.core.view import Element
from cdpagent.planners.direct.language.chain import Parser
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.skills import RULES
from cdpagent.planners.direct.values import text_for
from tests.planners.still_page import pursue_on, view_of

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
    assert (await do("what is the voucher?")).say.endswith("“Voucher ZX9”")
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
        "leave the city blank",
        "I don't want the newsletter",
        "don't send me the newsletter",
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
    await do("check all first")
    assert tab.js("calls.checked")
    assert (await do("check all")).say == (
        "Newsletter, Phone call reminders and Select backup are already on."
    )


async def test_a_ticked_select_all_is_no_proof():
    master = Element(1, "checkbox", "Select all", states=frozenset({"checked"}))
    view = view_of(master, Element(2, "checkbox", "Red"))
    for words in ("select all", "check all", "tick everything"):
        conclusion, steps = await pursue_on(view, words)
        assert (conclusion.say, steps) == ("Select all is already ticked, but Red is not.", [])


@pytest.mark.parametrize(
    ("said", "run"),
    [
        ("click Save, no wait, Cancel", "click Cancel"),
        ("click Save no wait Help", "click Help"),
        ("Click Save. Actually, click Help.", "click Help"),
        ("tick red, never mind, tick blue", "tick blue"),
        ("tick red and click Save, I mean Help", "tick red|click Help"),
        ("click Delete next to Ann, sorry, Bob", "click Delete next to Bob"),
        ("set the amount to 120, no wait, 125", "set the amount to 125"),
        ("type Ann, no wait, Anna in the name box", "type Anna in the name box"),
        ("search for hotels in Paris, I mean Rome", "search for hotels in Rome"),
        ("type sorry, no, I can't come", "type sorry, no, I can't come"),
        ("type there is no wait today", "type there is no wait today"),
        ("search for tea, no sugar", "search for tea, no sugar"),
        ("search for red mugs, I mean blue", ""),
        ("delete Ann's post, no wait, archive", ""),
        ("tick red and green, no wait, blue", ""),
        ("tick red, no wait, blue too", ""),
        ("tick red, wait, tick blue", ""),
        ("log out, no", ""),
        ("tick maybe, no, later", "tick maybe, no, later"),
        ("log out, not yet, open Help", "open Help"),
        ("turn off alerts, no wait, on", "turn on alerts"),
        ("set the city to York, no wait, it's Hull", "set the city to Hull"),
        ("set the city to York, no wait, go back", ""),
        ("click Save, no wait, don't save", ""),
    ],
)
def test_a_correction_replaces_what_came_before(said, run):
    parser = Parser(RULES, lambda phrase: phrase.said in ("save", "cancel", "help", "no"))
    clauses = parser.parse(Phrase.of(said))
    assert "|".join(one.phrase.text for one in clauses if one.readings) == run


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
    assert text_for(Element(1, "textbox", "Reference"), Phrase.of(said)) == typed
