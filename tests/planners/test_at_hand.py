"""What the page is about, and the form just filled, settle words that could mean several things."""

import pytest

HEADER = "<header><button id=site aria-haspopup=menu>Create…</button></header>"


@pytest.mark.parametrize(
    ("fields", "buttons", "words", "asks"),
    [
        (
            "<textarea",
            "<button id=no>Close with comment</button><button id=x>Comment",
            "post it",
            0,
        ),
        ("<input", "<button id=x>Create album", "go ahead and create it", 0),
        ("<input", "<button id=x>Filter", "apply the filter", 0),
        (
            "<input",
            "<button id=x>Submit</button><button id=no>Submit and add another",
            "save it",
            1,
        ),
    ],
)
async def test_any_verb_for_finishing_presses_the_forms_own_button(
    agent, page, tab, fields, buttons, words, asks
):
    kind = "" if fields == "<input" else "</textarea>"
    buttons = buttons.replace("id=no>Close", "id=no type=button>Close")
    page(f"{HEADER}<form>{fields} aria-label=Caption>{kind}{buttons}</button></form>")
    await agent.do("type harbour in the caption")
    result = await agent.do(words, replies=["yes"] * asks, yes=True)
    assert (tab.js("clicks"), result.status) == (["x"], "done")
    assert sum(one.startswith("Did you mean") for one in result.questions) == asks


async def test_such_a_verb_is_not_for_a_form_that_was_not_touched(page, clicked):
    page("<form><input aria-label=Caption><button id=x>Comment</button></form>")
    assert await clicked("post it") == ""


TICKETS = """<header><a id=all href=/all>Tickets</a></header><main><h1>Tickets</h1>
    <button id=title>Edit</button><a id=teams href=/t>Teams</a> <a id=own href=/own>Tickets 3</a><ul>
    <li><a id=t7 href=/7>Repaint the parking bays</a><br>#7 <a id=tag href=/tag>parking</a>
    <li><a id=t4 href=/4>Replace the gate lock</a><br><span>#4</span> <a href=/u>security</a>
    <li><a id=t2 href=/2>Trim the hedge back</a><br><span>#2</span> <a href=/g>garden</a>
    </ul><h2>Notes</h2><p>None yet.</p><button id=notes>Edit</button></main>"""


@pytest.mark.parametrize(
    ("words", "pressed"),
    [
        ("open ticket number two", "t2"),
        ("open ticket number three", ""),
        ("open the second ticket", "t4"),
        ("open the parking one", "t7"),
        ("click parking", "tag"),
        ("show me this team's tickets", "own"),
        ("open the tickets for this team", "own"),
        ("edit the title", "title"),
    ],
)
async def test_the_pages_own_thing_is_meant(page, clicked, words, pressed):
    page(TICKETS)
    assert await clicked(words) == pressed


async def test_a_name_is_added_by_the_box_for_adding(agent, page, tab):
    page("<form><input name=who placeholder='Add guest'><button>Add</button></form>")
    await agent.do("add Clara as a guest", replies=["yes"], yes=True)
    assert tab.js("submitted") == {"who": "Clara"}


async def test_a_menu_may_hold_a_forms_lone_button(do, page, tab):
    page("""<nav><button aria-expanded=false onclick="list.hidden = false">Flat 2</button>
        <div id=list hidden><form><input type=hidden name=t value=1><input type=submit value=Logout></form>""")
    await do("log out")
    assert tab.js("submitted") == {"t": "1"}


async def test_a_section_that_only_mentions_the_verb_gives_way(agent, page, tab):
    page("""<button id=x>Create merge commit</button>
        <details><summary>Instructions</summary><h3>Merge</h3></details>""")
    await agent.do("merge it", replies=["yes"], yes=True)
    assert tab.js("[clicks, document.querySelector('details').open]") == [["x"], False]


async def test_a_ledgers_line_goes_by_what_it_is_for(do, page):
    lines = (("2024-05-02", "Sam", "Gas"), ("2024-05-09", "Sam", "Internet"))
    page(
        "<table><tr><th>When<th>Who<th>What<th>"
        + "".join(
            f"<tr><td><a href=/{day}>{day}</a><td>{who}<td>{what}<td><button id={what}>Archive</button>"
            for day, who, what in lines
        )
        + "</table>"
    )
    assert (await do("archive the internet line")).say == "Archived Internet."


@pytest.mark.parametrize(
    ("html", "words"),
    [
        (
            "<dialog open><p>Sure?</p><button>Cancel</button><button id=x>Leave</button>",
            "yes go ahead",
        ),
        ("<h1>Savings</h1><button id=x>Edit account name</button>", "rename this account to Rent"),
    ],
)
async def test_other_words_for_a_button(page, clicked, html, words):
    page(html)
    assert await clicked(words) == "x"


async def test_a_section_that_escape_leaves_open_is_closed_by_its_button(agent, page, tab):
    page("""<button onclick="rest.innerHTML = rest.innerHTML ? '' : '<a href=/r>Rules</a>'">More</button>
        <p id=rest></p>""")
    assert (await agent.do("export")).status != "done"
    assert tab.js("rest.innerHTML") == ""


@pytest.mark.parametrize(
    ("words", "typed"),
    [
        ("type the password elm dash four two", "elm-42"),
        ("type my password please", ""),
        ("type my password again", ""),
    ],
)
async def test_only_a_password_is_typed_after_its_name(agent, page, tab, words, typed):
    page("<label>Password <input type=password id=secret></label>")
    await agent.do(words)
    assert tab.js("secret.value") == typed
