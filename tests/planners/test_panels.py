"""Accordions, tabs, trees and rows of icons, as widget kits draw them."""

import pytest

from cdpagent.core.view import Element, Text
from tests.planners.still_page import acts_on, block, field, view_of

PANEL = """<div class=panel><button id={0} aria-expanded=false style="width: 400px"><h4>
  <div style="float: right">{1}</div><div>{0}</div></h4></button><div hidden><p>{2}</div></div>"""
FOLDERS = "<h1>Folders</h1>" + "".join(
    PANEL.format(*one)
    for one in (("Music", "Paused", "Photos"), ("Photos", "Up to date", "Shared"))
)


async def test_a_status_that_floats_right_is_not_the_name(page, do, tab):
    page(FOLDERS)
    assert (await do("expand photos")).say == "Opened Photos."
    assert tab.js("clicks") == ["Photos"]


async def test_which_is_answered_and_presses_nothing(page, do, tab):
    page(FOLDERS)
    assert (await do("which folder is paused?")).say == "Music."
    assert tab.js("clicks") == []


async def test_links_that_toggle_tabs_are_counted_as_tabs(page, clicked):
    tabs = (f"<li><a id={one} data-toggle=tab href=#{one}>{one}</a>" for one in ("Look", "Feel"))
    page(f"<a href=/home>Home</a><ul>{''.join(tabs)}</ul>")
    assert await clicked("go to the second tab") == "Feel"


async def test_a_branch_that_a_click_only_selects_is_unfolded_by_key(show, do, tab):
    show("""<div role=tree><span role=treeitem tabindex=0 aria-expanded=false id=branch
        onclick="this.ariaSelected = true"
        onkeydown="if (event.key === 'ArrowRight') this.ariaExpanded = true">Home</span></div>""")
    await do("expand home")
    assert tab.js("branch.ariaExpanded") == "true"


async def test_a_row_is_not_named_by_its_first_icon(page, clicked):
    row = """<li id=row style="cursor: pointer" onclick=""><span id={0} class=material-icons
        onclick="" style="cursor: pointer">star</span><p><a href=/{0}>Growing {0}</a> Ann Lee"""
    page(f"<ul>{row.format('tulips')}{row.format('roses')}</ul>")
    assert await clicked("star growing roses") == "roses"


async def test_a_box_under_its_toolbar_goes_by_its_legend(show, do, tab):
    show("""<label>Comment <input></label><fieldset><legend>Notes</legend><button>Bold</button>
        <div><textarea id=box></textarea></div><label><input type=checkbox>Private</label></fieldset>""")
    assert (await do("type all done in the notes")).say == "Typed all done in Notes."
    assert tab.js("box.value") == "all done"


async def test_a_name_among_names_is_no_verb(page, do):
    costs = (("Food", 42), ("Rent", 900), ("Car", 80))
    page("<ul>" + "".join(f"<li><a href=/{name}>{name}</a> {cost}.00" for name, cost in costs))
    assert (await do("how much have we spent on rent?")).say == "Rent: 900.00."


def test_a_rows_link_may_have_a_verb_and_a_hidden_menu():
    link = Element(1, "link", "Add to wish list", attributes={"holds": "Gifts"})
    rows = (
        block("item", Text("Mug"), link),
        block("item", Text("Pan"), Element(2, "link", "Care")),
    )
    (move,) = acts_on(view_of(block("list", *rows)), "click add to wish list")
    assert move.action.ref == 1


def test_a_word_of_a_short_field_is_changed_alone():
    view = view_of(block("item", Text("Feed"), field(1, "", "Quick dinners"), field(2, "URL")))
    (move,) = acts_on(view, "change quick to easy")
    assert (move.intent.op, move.value) == ("replace", "Easy")


@pytest.mark.parametrize(("words", "ref"), [("apply the filter", 1), ("done, apply it", 1)])
def test_a_lone_verb_is_for_what_is_at_hand(words, ref):
    names = ("Apply", "Clear")
    view = view_of(*(Element(at, "link", name) for at, name in enumerate(names, 1)))
    assert [one.action.ref for one in acts_on(view, words)] == [ref]


def test_a_number_of_hours_is_written_in_figures():
    (move,) = acts_on(view_of(field(1, "Hours"), field(2, "Comment")), "put down two hours")
    assert move.value == "2"


async def test_a_row_that_only_listens_is_opened_by_its_link(page, clicked):
    row = """<li onclick="" style="cursor: pointer"><input type=checkbox>
        <p><a id={0} href=/{0}>Growing {0}</a><p>Ann Lee"""
    page(f"<ul>{row.format('tulips')}{row.format('roses')}</ul>")
    assert await clicked("open the second one") == "roses"


@pytest.mark.parametrize(
    ("question", "answer"), [("how much is it?", "£18"), ("is it in stock?", "Unavailable")]
)
async def test_a_products_page_tells_its_price_and_stock(page, do, question, answer):
    page("<main><h1>Linen apron</h1><p>£18.00<p>Unavailable")
    assert answer in (await do(question)).say
