"""Habits of real applications' markup that make a near match look like the right one."""

import pytest

EDITOR = """<form method=post><div><button id=preview>Preview</button>
    <textarea aria-label=Text></textarea></div>{}</form>"""


@pytest.mark.parametrize(
    ("buttons", "words"),
    [
        ("<button id=x>Reply</button>", "post it"),
        ("<button id=x>Book test</button>", "submit the form"),
        ("<button id=x>Start thread</button><button id=draft>Save thread</button>", "send it"),
        ("<button id=x>Start thread</button>", "send it to her"),
    ],
)
async def test_a_text_is_sent_by_neither_its_toolbar_nor_as_a_draft(page, clicked, buttons, words):
    page(EDITOR.format(buttons))
    await clicked("type count me in too")
    assert await clicked(words) == "x"


@pytest.mark.parametrize("buttons", ["", "<button id=draft>Save draft</button>"])
async def test_with_no_button_that_sends_none_is_pressed(page, clicked, buttons):
    page(EDITOR.format(buttons))
    await clicked("type count me in too")
    assert await clicked("send it") == ""


async def test_a_post_is_by_whoever_its_first_link_leads_to(page, do):
    posts = (("Ann", "My brakes squeal."), ("Bo", "Clean the rims."))
    page(
        "".join(
            f"<article><h4><a href=/user/{name}>{name}</a></h4><div>Posts: 3</div><p>{text}</article>"
            for name, text in posts
        )
    )
    assert "Clean the rims" in (await do("what does Bo suggest?")).say


@pytest.mark.parametrize(("second", "pressed"), [(7, "x"), (8, "")])
async def test_two_buttons_are_one_only_if_they_send_the_same(page, clicked, second, pressed):
    form = """<form method=post action=/watch><input type=hidden name=topic value={}>
        <button id=x>Watch</button></form>"""
    page(f"{form.format(7)}<h1>Gears</h1><p>Which oil is best?</p>{form.format(second)}")
    assert await clicked("click watch") == pressed


@pytest.mark.parametrize(
    ("label", "words"),
    [("Logout", "sign me out"), ("Signup", "register"), ("My orders", "show all my orders")],
)
async def test_a_link_has_its_usual_names(page, clicked, label, words):
    page(f"<h1>Orders</h1><a id=all href=#>Select all</a> <a id=x href=/x>{label}</a>")
    assert await clicked(words) == "x"


async def test_a_value_goes_to_no_password_field_that_was_not_named(page, agent, tab):
    page("""<label>Room name <input id=room></label>
        <label>Room password <input id=pw type=password></label>""")
    await agent.do("the room is attic", replies=["yes"])
    assert tab.js("[room.value, pw.value]") == ["attic", ""]


@pytest.mark.parametrize("words", ["open the first result", "open the message from Bo"])
async def test_a_list_may_have_one_item(page, clicked, words):
    page("""<ol class=breadcrumb><li><a id=home href=/>Home</a><li><a href=/bo>Bo</a></ol>
        <h1>Messages</h1><div><div class=message-row><div><a id=x href=/1>Club dinner</a></div>
        <div>From <a id=bo href=/bo>Bo</a> on Monday</div><div>Are you coming?</div></div></div>""")
    assert await clicked(words, "yes") == "x"


CARDS = "<h1>Links</h1>" + "".join(
    f"""<div class=card><h2><a href=/{key}>{title}</a></h2><div><input type=checkbox id=box{key}>
    <a id=pin{key} href=/pin/{key}>Toggle sticky</a> · <a href=/{key}>{title}</a></div></div>"""
    for key, title in enumerate(("Lemon drizzle cake", "Coastal walks", "Night trains"))
)


@pytest.mark.parametrize(
    "words", ["click toggle sticky for coastal walks", "pin coastal walks to the top"]
)
async def test_a_card_may_repeat_its_title(page, agent, tab, words):
    page(CARDS)
    result = await agent.do(words, yes=True)
    assert tab.js("clicks") == ["pin1"]
    assert "Coastal walks" in result.say


async def test_one_more_is_ticked_too_and_not_opened(page, do, tab):
    page(CARDS)
    await do("tick the lemon drizzle cake")
    await do("and night trains as well")
    assert tab.js("[box0.checked, box1.checked, box2.checked]") == [True, False, True]
    assert (await do("is coastal walks ticked?")).say.endswith("is off.")


async def test_a_search_goes_to_the_box_that_its_own_button_brings_up(page, do, tab):
    page("""<nav><input type=search id=rooms aria-label="Find a room"></nav><form>
        <button type=button onclick="q.hidden = false; q.focus()">Search messages here</button>
        <input id=q name=q hidden></form>""")
    await do("search the messages for ladder")
    assert tab.js("[rooms.value, submitted.q]") == ["", "ladder"]


async def test_a_panel_goes_by_its_tab(page, do, tab):
    page("""<div role=tablist><button role=tab aria-controls=p aria-selected=true>Alerts</button>
        </div><div role=tabpanel id=p><h2>Email</h2>
        <label><input type=checkbox checked>Mentions</label>
        <label><input type=checkbox checked>News</label><h2>Phone</h2>
        <label><input type=checkbox checked>Reminders</label></div>""")
    await do("turn off all the email alerts")
    states = tab.js("[...document.querySelectorAll('input')].map(one => one.checked)")
    assert states == [False, False, True]


async def test_the_item_of_a_quoted_answer_is_what_that_one_means(page, do, clicked):
    page(
        """<h1>Recipes</h1><ul>
        <li><h2>Lemon cake</h2><p>Bake it for fifty minutes.</p><button id=x>Edit</button>
        <li><h2>Lentil soup</h2><p>Simmer it with cumin.</p><button id=no>Edit</button></ul>"""
    )
    await do("how long do I bake it for?")
    assert await clicked("edit that one") == "x"


async def test_a_header_that_is_only_for_screen_readers_names_the_columns(page, do):
    page("""<table><thead style="position: absolute; clip: rect(0, 0, 0, 0)">
        <tr><th>Name<th>Town<th>Team</thead>
        <tr><td>Ann<td>Leeds<td>Sales<tr><td>Bo<td>York<td>Legal</table>""")
    assert (await do("what is Bo's team?")).say == "Team for Bo: Legal."


async def test_a_chat_may_stand_inside_its_list_of_tabs(page, do):
    page("""<div role=tablist><button role=tab>Ann</button><div role=tabpanel aria-label=Ann>
        <div role=log><div><button>Ann</button> <span>Can you feed my fish?</span></div></div>
        </div><textarea aria-label=Message></textarea></div>""")
    assert "feed my fish" in (await do("what did she say?")).say


async def test_a_row_that_a_click_only_selects_is_opened_by_a_double_click(page, do, tab):
    rows = "".join(
        f"""<tr><td><input type=checkbox></td><td style="cursor: pointer"
        onclick="at.textContent = 'Record {at} of 2'; parentNode.querySelector('input').checked = 1"
        ondblclick="at.textContent = 'Editing {name}'"
        >{name}</td>"""
        for at, name in enumerate(("Scones", "Flapjacks"), 1)
    )
    page(f"<p id=at>Record 0 of 2</p><table>{rows}</table>")
    await do("open flapjacks")
    assert tab.js("at.textContent") == "Editing Flapjacks"


async def test_the_menu_that_signs_out_is_the_users(page, clicked):
    page("""<button id=x aria-expanded=false onclick="m.hidden = false">Sam</button>
        <div id=m hidden><a id=no href=/s>User settings</a><a href=/out>Logout</a></div>""")
    assert await clicked("open the user menu") == "x"


async def test_a_verb_is_not_taken_for_a_kind_of_control(page, clicked):
    page("<h1>Parties</h1><button id=no>Open</button>")
    assert await clicked("switch the view") == ""


async def test_a_label_may_hold_the_count_that_is_asked_for(page, do):
    page("<a href=/1>Books (2 unread messages)</a> <a href=/2>Garden (3 unread messages)</a>")
    told = (await do("how many unread messages are there in garden?")).say
    assert told == "The page says: Garden (3 unread messages)."
