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


@pytest.mark.parametrize(
    "style",
    [
        r".off { display: none } .group:hover .hover\:on { display: block }",
        r"@layer x { .off { display: none } .hover\:on:is(:where(.group):hover *) { display: block } }",
        ".group:not(:hover) .off { visibility: hidden }",
    ],
)
async def test_a_messages_tools_are_found_under_the_pointer(page, clicked, style):
    posts = "".join(
        f"""<div class=group><b>{name}</b><p>Lunch at noon?</p>
        <div class="off hover:on"><button id={name}>Pin</button></div></div>"""
        for name in ("Ann", "Tom")
    )
    page(f"<style>{style}</style><h1>Messages</h1>{posts}")
    assert await clicked("pin Tom's message") == "Tom"


def tile(*texts):
    return block("item", *(block("line", Text(one)) for one in texts))


ORDER = view_of(
    Element(9, "link", "Customers"),
    *(tile(*one) for one in (("Customer", "Ben Carter"), ("$84.00", "Total"))),
    Element(1, "combobox", "Assignee", "Nobody", options=("Nobody", "Robin (you)")),
    Text("Parcel"),
    field(2, "e.g. 1Z999"),
    block("heading", Text("Timeline"), level=2),
    block("item", tile("Ann Lee 2 days ago", "I called."), tile("Tom 1 hour ago", "No answer.")),
    Element(3, "textbox", "Leave a comment", "", frozenset({"editable", "multiline"})),
)


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("who is the customer?", "Customer: Ben Carter."),
        ("what's the total?", "Total: $84.00."),
        ("read the last comment", "Tom 1 hour ago. No answer."),
        ("who wrote the first comment?", "It is by Ann Lee."),
        ("copy the heading", "Timeline"),
    ],
)
def test_tiles_and_posts_answer(words, value):
    assert acts_on(ORDER, words)[0].value == value


def test_assigning_to_oneself_chooses_the_option_marked_so_and_types_no_pronoun():
    assert acts_on(ORDER, "assign it to me")[0].action.options == ("Robin (you)",)
    assert not acts_on(view_of(field(1, "Assignee")), "assign it to me")


def test_a_pronoun_makes_no_field_of_the_one_near_a_word():
    assert not acts_on(ORDER, "set the parcel for it to 12")


async def test_a_menu_that_does_not_open_ends_no_search_for_a_command(page, clicked):
    page("""<button aria-haspopup=true>Help menu</button>
        <button id=more aria-label="More options for Order 7" onclick="this.insertAdjacentHTML(
          'afterend', '<ul role=menu><li id=copy role=menuitem>Duplicate</ul>')">…</button>""")
    assert await clicked("duplicate") == "more copy"


async def test_a_field_in_a_grid_goes_by_its_column_and_its_row(show, do):
    rows = "".join(
        f"<div role=row><div role=cell>Mar {day}</div><div role=cell>{name}</div>"
        "<div role=cell><input type=number value=1></div></div>"
        for day, name in ((2, "Mug"), (5, "Teapot"))
    )
    titles = "".join(f"<div role=columnheader>{one}</div>" for one in ("Date", "Product", "Qty"))
    show(f"<div role=table><div role=row>{titles}</div>{rows}</div>")
    assert (await do("set the quantity of teapots to 3")).say == "Typed 3 in Qty for Teapot."


def setting(title, note, control):
    return f"<div class=row><div><p>{title}</p><p>{note}</p></div>{control}</div>"


async def test_each_row_of_a_section_of_settings_is_an_item(page, clicked):
    switch = "<button id={} role=switch aria-checked=true onclick='this.ariaChecked = false'>"
    email = setting("Comments", "When someone replies.", switch.format("comments") + "</button>")
    email += setting(
        "Digest", "The comments that you missed. " * 4, switch.format("digest") + "</button>"
    )
    profile = setting("Display name", "Sam Lee", "<button id=name>Edit</button>")
    profile += setting("Phone", "07700 900123", "<button id=phone>Change</button>")
    page(f"""<style>button {{ min-height: 20px }}</style>
        <section><h2>Email</h2>{email}</section><section><h2>Profile</h2>{profile}</section>""")
    assert await clicked("turn off the digest") == "digest"
    assert await clicked("change my display name", "yes") == "name"
    assert await clicked("edit my phone", "yes") == "phone"


async def test_opening_a_card_is_not_opening_its_menu(page, clicked):
    cards = "".join(
        f"""<li id={name} style="cursor:pointer"><div>📄</div><div>{name} plan</div><div>2 MB</div>
        <button id=menu aria-label="More actions">⋮</button>"""
        for name in ("Hiring", "Travel")
    )
    page(f"<ul>{cards}</ul>")
    assert await clicked("open the travel plan") == "Travel"


def test_a_fields_name_may_go_on_into_its_caption():
    view = view_of(Text("Price"), field(1, "Min"), field(2, "Max"))
    move = acts_on(view, "set the max price to 60")[0]
    assert (move.action.ref, move.value) == (2, "60")


async def test_a_guess_at_one_of_a_row_of_stars_says_which(agent, show):
    show("<p>Rating<p>" + "<button>☆</button>" * 5)
    assert (await agent.do("give it four stars")).say == "Did you mean star 4 of 5?"


async def test_a_named_icon_also_goes_by_what_it_draws(page, clicked):
    icon = '<button id={0} aria-label="{0}"><i class="fa fa-{1}">&ensp;</i></button>'
    page(icon.format("Display", "wrench") + icon.format("Activity", "bell"))
    assert await clicked("click the bell icon") == "Activity"


async def test_a_field_that_is_only_styled_as_wrong_is_named_with_its_fault(page, do):
    page("""<form><label>Town <input></label>
        <label for=code>Postcode</label><input id=code class=is-invalid>
        <div class=invalid-feedback>This is too short.</div></form>""")
    assert "Postcode: This is too short." in (await do("what's wrong?")).say


async def test_a_notice_that_comes_after_its_step_is_waited_for(show, do, tab):
    show("""<button onclick="this.disabled = true">Save</button><p id=toast role=status></p>""")
    await do("click Save")
    tab.js("setTimeout(() => toast.innerText = 'Record saved.', 300)")
    assert "Record saved." in (await do("did that work?")).say


async def test_her_message_is_not_the_empty_box_for_a_reply(page, do):
    page("""<article><p>Ann<p>It is at the Red Lion. Are you coming?<p><a href=/r>reply</a></article>
        <form><label>Message <textarea></textarea></label><button>Send</button></form>""")
    assert "Red Lion" in (await do("read her message")).say
