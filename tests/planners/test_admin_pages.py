"""Pages as a back office has them: icons, side bars, tiles and several forms at once."""

import pytest

from cdpagent.core.view import Element
from cdpagent.language.phrase import Phrase
from cdpagent.language.targets import targets
from tests.planners.still_page import acts_on, field, view_of

MAIL = """<style>i { display: inline-block; width: 12px; height: 12px }</style>
<aside><form><input id=everywhere placeholder=Search></form></aside>
<h1>Messages</h1><a href=#c id=compose>Compose</a>
<ul><li><a href=#i>Inbox</a><li><a href=#t id=folder>Trash</a><li><a href=#h id=all>Delete history</a></ul>
<input id=mail placeholder="Search mail">
<p><button id=bin><i class="fa fa-trash text-red"></i></button>
<button id=reply><i class="fa fa-reply"></i></button>
<button id=on><i class="fa fa-chevron-right pull-right"></i></button>
<table><tr><td><input type=checkbox><td><a href=#1>Ann</a><td>Lunch
<tr><td><input type=checkbox><td><a href=#2>Bo</a><td>Rota</table>"""
POSTS = """<div class=post><a href=#a>Ann</a><p>The roses are out.</p>
  <input id=ann placeholder="Write a comment"></div>
<div class=post><a href=#b>Bo</a><p>Who has my ladder?</p>
  <form><input placeholder="Write a comment"><button id=send>Send</button></form></div>"""
FIGURES = """<div><b>Order ID:</b> 4F3S<br><b>Payment due:</b> 2 May<br>Thank you</div>
<section><div><div>Earnings (monthly)</div><div>$40,000</div></div></section>
<ul><li><b>Followers</b><div>1,322</div><li><b>Following</b><div>543</div></ul>
<table><tr><th tabindex=0 role=button aria-label="Name: activate to sort">Name
<th><button aria-label="Town: activate to sort">Town</button>
<tr><td>Cy<td>Bath<tr><td>Dina<td>York</table>"""


async def test_a_verb_on_ticked_rows_is_the_toolbars(page, do, clicked):
    page(MAIL)
    await do("tick the first two emails")
    assert await clicked("send it") == ""
    assert await clicked("delete them") == "bin"


@pytest.mark.parametrize(
    ("words", "wanted"), [("compose a new message", "compose"), ("next page", "on")]
)
async def test_a_button_goes_by_its_icon_or_by_its_label_said_twice(page, clicked, words, wanted):
    page(MAIL)
    assert await clicked(words, "yes") == wanted


async def test_an_icon_is_not_named_for_its_colour_or_place(agent, show):
    show(MAIL)
    hints = [one.attributes.get("hint") for one in (await agent.observe()).elements]
    assert {"trash", "chevron right"} <= set(hints)


@pytest.mark.parametrize("words", ["search mail for rota", "search for rota"])
async def test_a_search_is_for_the_content_before_the_side_bar(agent, page, tab, words):
    page(MAIL)
    await agent.do(words)
    assert tab.js("[everywhere.value, mail.value]") == ["", "rota"]


async def test_a_comment_is_not_sent_by_the_next_posts_button(page, clicked, tab):
    page(POSTS)
    assert await clicked("comment lovely on Ann's post") == ""
    assert tab.js("ann.value") == "lovely"


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("what's the order ID?", "Order ID: 4F3S."),
        ("when is payment due?", "Payment due: 2 May."),
        ("what are the monthly earnings?", "Earnings (monthly): $40,000."),
        ("how many followers does she have?", "Followers: 1,322."),
        ("what's Dina's town?", "Town for Dina: York."),
    ],
)
async def test_a_figure_is_found_under_its_label(do, show, words, wanted):
    show(FIGURES)
    assert (await do(words)).say == wanted


async def test_a_link_may_be_a_forms_only_button(page, clicked):
    page("""<form><input placeholder=Username><input type=password placeholder=Password>
        <a href=#in id=enter>Log in</a> <a href=#new id=new>Create account</a></form>""")
    assert await clicked("log in as ann with password tulip77") == "enter"


async def test_a_box_whose_label_holds_a_link_is_a_setting(do, show, tab):
    show(
        """<ul><li><label><input type=checkbox id=box> I agree to the <a href=#t>terms</a></label></ul>"""
    )
    await do("agree to the terms")
    assert tab.js("box.checked")


def test_both_may_be_labels_of_unlike_lengths():
    view = view_of(field(1, "Name"), field(2, "Email"), field(3, "Repeat email"))
    moves = acts_on(view, "set both emails to ann@example.com")
    assert [one.action.ref for one in moves] == [2, 3]


@pytest.mark.parametrize("words", ["add a tag travel", "make the text bold"])
def test_a_field_that_was_not_named_takes_no_such_value(words):
    assert not acts_on(view_of(field(1, "Surname")), words)


def test_a_lone_label_is_not_the_last_of_its_sort():
    assert not acts_on(view_of(Element(1, "button", "Pages")), "open the last page")


@pytest.mark.parametrize(
    ("words", "places"), [("the twenty five dollar plan", set()), ("plan number twenty five", {25})]
)
def test_a_long_number_is_no_place_in_a_list(words, places):
    assert {one.position for one in targets(Phrase.of(words))} - {None} == places


async def test_a_word_that_a_font_draws_as_an_icon_is_no_part_of_a_label(agent, show):
    show("""<style>i { font-family: "Some Icons" }</style>
        <button><i>picture_as_pdf</i> Export</button><button><i>more_vert</i></button>""")
    assert [one.name for one in (await agent.observe()).elements] == ["Export", "more vert"]


AUTHORS = """<div class=card><h3>Authors table</h3><table><tr><th>Author<th>Mail<th>
<tr><td>Ann Lee<td><input type=checkbox class=form-check><td><a href=#a id=ann>Edit</a>
<tr><td>Bo Park<td><input type=checkbox class=form-check><td><a href=#b id=bo>Edit</a></table></div>
<div class=card><h3>Sites</h3><label><input type=checkbox role=switch checked id=shop> Shop</label></div>"""


async def test_a_table_of_authors_is_counted_and_named_by_its_rows(page, do, clicked):
    page(AUTHORS)
    assert (await do("how many authors are there?")).say == "I count 2."
    assert (await do("tick mail for Bo")).say == "Ticked Mail for Bo Park."
    assert await clicked("edit Ann Lee") == "ann"


async def test_a_switch_is_disconnected(page, do, tab):
    page(AUTHORS)
    await do("disconnect the shop")
    assert not tab.js("shop.checked")


@pytest.mark.parametrize(
    ("words", "wanted"),
    [("add to cart", "own"), ("add it to my cart", "own"), ("add the jug to my cart", "jug")],
)
async def test_the_pages_own_product_comes_before_related_ones(page, clicked, words, wanted):
    page("""<section><h1>Blue mug</h1><p>Holds a pint.</p><button id=own>Add to cart</button></section>
        <section><h2>Related</h2><ul><li><h3>Jug</h3><button id=jug>Add to cart</button>
        <li><h3>Bowl</h3><button id=bowl>Add to cart</button></ul></section>""")
    assert await clicked(words) == wanted


FILES = "".join(
    f"""<tr><td><input type=checkbox id=box-{name} aria-label="Select {name} plan.pdf">
    <td><a href=#o id={name}>{name} plan.pdf</a>
    <td><span id=pay-{name} style="cursor:pointer">Pay</span>
    <td><span id=appeal-{name} style="cursor:pointer">Appeal</span>"""
    for name in ("Garden", "Roof", "Attic")
)


async def test_to_select_files_is_to_tick_them(page, clicked, tab):
    page(f"<table>{FILES}</table>")
    assert await clicked("select garden plan and roof plan") == ""
    ticked = tab.js("[...document.querySelectorAll(':checked')].map((one) => one.id)")
    assert ticked == ["box-Garden", "box-Roof"]


async def test_a_second_thought_may_be_a_verb_that_only_the_page_knows(page, clicked):
    page(f"<table>{FILES}</table>")
    assert await clicked("pay, no wait, appeal the roof plan") == "appeal-Roof"


def test_a_whole_name_is_not_split_over_one_field():
    moves = acts_on(view_of(field(1, "Owner name")), "my name's Ann Lee")
    assert [one.value for one in moves] == ["Ann Lee"]
    assert not acts_on(view_of(field(1, "Owner name")), "set the first name to Ann")


def test_what_follows_an_exception_after_a_pause_is_no_part_of_it():
    assert not any(
        one.excluded for one in targets(Phrase.of("Quay but not the early one, the 14:05"))
    )
