"""Questions that a page's structure answers, and what is said of a step's outcome."""

import pytest

from cdpagent.core.view import Element, Text
from cdpagent.language.intents import Inquire
from cdpagent.planners.direct.answers import closest
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.passages import passages
from cdpagent.planners.direct.structure import second_rows
from tests.planners.still_page import acts_on, block, field, view_of


def row(*cells, level=0):
    return block("row", *(block("cell", *[Text(one)] * bool(one), level=level) for one in cells))


def shop():
    return view_of(
        block("heading", Text("Customers"), level=1),
        block(
            "table",
            row("Name", "Email", "City", "Total", level=1),
            row("Ben Carr", "ben@example.com", "York", "$12"),
            row("Ann Lee", "ann@example.com", "York", "$30"),
            row("Cy Oak", "cy@example.com", "Bath", "$7"),
        ),
    )


def ticket():
    comments = [
        block("item", block("line", Text(f"Posted by {who}")), block("line", Text(text)))
        for who, text in (("Ann", "I see it too."), ("Robin", "Set the clock by hand."))
    ]
    return view_of(
        block("heading", Text("Clock is wrong"), level=1),
        Text("Opened on Monday by Kim Park"),
        block(
            "table",
            block("row", block("cell", Text("Priority"), level=1), block("cell", Text("High"))),
        ),
        field(1, "Assigned to", "robin"),
        Element(2, "textbox", "Password", None, frozenset({"editable", "secret", "filled"})),
        block("heading", Text("Comments"), level=2),
        block("list", *comments),
    )


def thread():
    """Each post takes two rows, and the latest is the first."""
    posts = (("Robin", "2031-05-02 10:00", "It is mended."), ("Ann", "1 May 2031", "It jams."))
    rows = [
        one
        for who, when, text in posts
        for one in (row(f"Author: {who}", f"Date: {when}", level=1), row(text))
    ]
    return view_of(block("table", row("Messages", level=1), *rows))


def timeline():
    """Comments among other events."""
    return view_of(
        block(
            "list",
            block("item", block("heading", Text("Ann commented")), Text("It jams.")),
            block("item", block("heading", Text("Bo commented")), Text("Mine too.")),
            block("item", Text("Ann added a label")),
        )
    )


def albums():
    names = (("Puppy", "342 photos"), ("Garden", "12 photos"))
    return view_of(
        block("heading", Text("Albums"), level=1),
        block("list", *(block("item", *map(Text, one)) for one in names)),
    )


def answer(view, words):
    moves = acts_on(view, words)
    return moves[0].value if moves and isinstance(moves[0].intent, Inquire) else None


@pytest.mark.parametrize(
    ("view", "words", "wanted"),
    [
        (shop, "what's Ben's email?", "Email for Ben Carr: ben@example.com."),
        (shop, "where does Cy live", "City for Cy Oak: Bath."),
        (shop, "how many customers are there?", "I count 3."),
        (shop, "how many customers are in York?", "2 of the 3 shown here."),
        (shop, "read the last row", "Name: Cy Oak; Email: cy@example.com; City: Bath; Total: $7."),
        (shop, "what's Zed's email?", None),
        (shop, "what's Ben's phone number?", None),
        (shop, "how many llamas are there?", None),
        (ticket, "read the last comment", "Posted by Robin. Set the clock by hand."),
        (ticket, "who wrote the first comment?", "It is by Ann."),
        (ticket, "who wrote this?", "It is by Kim Park."),
        (ticket, "what's the priority?", "Priority: High."),
        (ticket, "who is it assigned to?", "Assigned to: robin."),
        (thread, "read the latest message", "Author: Robin. Date: 2031-05-02 10:00. It is mended."),
        (albums, "how many photos are in the puppy album?", "342, for Puppy."),
        (timeline, "read the last comment", "Bo commented. Mine too."),
        (timeline, "how many comments are there?", "I count 2."),
        (ticket, "read the form back", "Assigned to: robin. Password: filled in."),
    ],
)
def test_the_answer_comes_from_the_structure_or_not_at_all(view, words, wanted):
    assert answer(view(), words) == wanted


def staff(above="Showing 1–3 of 37", second="Manager"):
    return view_of(
        block("heading", Text("Staff"), level=1),
        Text(above),
        block(
            "table",
            row("Name", second, "Phone", "Office", "Role", level=1),
            row("Ida Berg", "Noor Aziz", "555 0101", "Oslo", "Plumber"),
            row("Noor Aziz", "Carl Diaz", "555 0102", "Cairo", "Clerk"),
            row("Carl Diaz", "Zoe Hart", "", "Lima", "Cook"),
        ),
    )


def discussion(head="{who} 2026-05-0{day}"):
    posts = (
        ("Uma", 9, "Fixed by Raj, with a part from Tess."),
        ("Raj", 4, "Try the valve."),
        ("Wes Orr", 1, "Same here."),
    )
    lines = ((head.format(who=who, day=day), text) for who, day, text in posts)
    items = (block("item", *(block("line", Text(one)) for one in some)) for some in lines)
    return view_of(block("heading", Text("Comments"), level=2), block("list", *items))


def quotation(view, words):
    return " ".join(one.text for one in closest(passages(Index(view)), words))


@pytest.mark.parametrize("column", ["Manager", "Buddy"])
@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("what's Noor's phone number?", "Phone for Noor Aziz: 555 0102."),
        ("which office is Noor in?", "Office for Noor Aziz: Cairo."),
        ("what's Carl's phone?", "Phone for Carl Diaz: empty."),
        ("what's the plumber's phone?", "Phone for Ida Berg: 555 0101."),
        ("what's Zoe's office?", None),
    ],
)
def test_a_row_answers_only_for_its_own_subject(column, words, wanted):
    assert answer(staff(second=column), words) == wanted


def test_a_name_in_a_remark_is_only_mentioned():
    rows = (row("Ida", "Covers for Zoe", "0101"), row("Bo", "Night shift", "0102"))
    view = view_of(block("table", row("Name", "Notes", "Phone", level=1), *rows))
    assert answer(view, "what's Zoe's phone?") is None
    assert answer(view, "what's the phone for the night shift?") == "Phone for Bo: 0102."


def test_one_who_is_their_own_manager_is_the_subject_of_one_row():
    rows = (row("Ida", "Ida", "0101"), row("Max", "Ida", "0102"))
    view = view_of(block("table", row("Name", "Manager", "Phone", level=1), *rows))
    assert answer(view, "what's Ida's phone?") == "Phone for Ida: 0101."


def test_a_column_of_people_is_asked_about_either_way():
    assert answer(staff(), "who is Noor's manager?") == "Manager for Noor Aziz: Carl Diaz."
    assert "Ida Berg" in answer(staff(), "who does Noor manage?")
    assert "Carl Diaz" in quotation(staff(), "whose manager is Zoe?")


@pytest.mark.parametrize(
    ("view", "words"),
    [
        (staff, "what's Zoe's office?"),
        (staff, "which office is Zoe in?"),
        (staff, "what's Ida's salary?"),
        (staff, "what is the salary of Ida Berg?"),
        (discussion, "what did Tess say?"),
        (discussion, "what's Tess's salary?"),
    ],
)
def test_a_name_alone_makes_no_answer(view, words):
    assert (answer(view(), words), quotation(view(), words)) == (None, "")


@pytest.mark.parametrize(
    ("above", "wanted"),
    [
        ("Showing 1–3 of 37", "37 in all, with 3 shown here."),
        ("21 to 23 of 1,204 entries", "1,204 in all, with 3 shown here."),
        ("Showing 3 of 37", "37 in all, with 3 shown here."),
        ("1-3 of 3", "I count 3."),
        ("1-10 of 37", "3 shown here, and there may be more."),
        ("Page 1 of 4", "3 shown here, and there may be more."),
        ("Rated 3 of 5", "I count 3."),
    ],
)
def test_a_count_heeds_what_the_page_says_of_the_whole_list(above, wanted):
    assert answer(staff(above), "how many staff are there?") == wanted


@pytest.mark.parametrize(
    "head", ["{who} 2026-05-0{day}", "{who}", "{who} · May {day}, 2026", "{who} {day} days ago"]
)
def test_a_post_is_by_the_name_over_it_and_not_one_in_it(head):
    view = discussion(head)
    assert answer(view, "who wrote the first comment?") == "It is by Uma."
    assert answer(view, "who wrote the last comment?") == "It is by Wes Orr."
    for words in ("what did Raj say?", "what has Raj written?", "read Raj's comment"):
        assert answer(view, words).endswith("Try the valve.")
        assert "Fixed" not in answer(view, words)
    assert answer(view, "how many comments are from Raj?") == "1 of the 3 shown here."
    assert answer(view, "read the comment from Tess") is None


def test_a_cards_title_is_not_its_author():
    assert "Puppy" not in answer(albums(), "who made the first album?")


@pytest.mark.parametrize(
    ("label", "notice", "status"),
    [
        ("Save", "Not saved: you are offline", "failed"),
        ("Save", "Your changes weren't saved", "failed"),
        ("Rename", "File not renamed", "failed"),
        ("Save", "Draft saved, not sent", "done"),
    ],
)
async def test_a_notice_that_denies_the_deed_is_a_failure(agent, page, label, notice, status):
    page(f"""<button onclick="note.hidden = false">{label}</button>
        <p id=note role=status hidden>{notice}""")
    assert (await agent.do(f"click {label}")).status == status


@pytest.mark.parametrize("kind", ["placeholder=DD/MM/YYYY", "type=date"])
async def test_a_date_in_the_fields_own_format_is_told_in_words(page, do, kind):
    page(f"<label>Start date <input {kind}></label>")
    said = (await do("set the start date to April 3rd 2027")).say
    assert "3 April 2027" in said


async def test_what_a_step_caused_is_said_unasked_and_when_asked(agent, site, tab, do):
    saved = site.page("<ul class=messages><li class=success>Saved <a href=#m>Ada</a>.</ul>")
    banner = "<p class=notice>We are hiring</p>"
    tab.go(site.page(f"{banner}<label>Name <input></label><a href={saved}>Next</a>"))
    await do("type Ada in Name")
    assert "not saved" in (await do("did that save?")).say
    await do("clear the name")
    assert (await do("click Next")).say.endswith("The page says: Saved Ada.")
    assert (await do("did that save?")).say == "The page said: Saved Ada."
    assert (await do("read the message")).steps == []
    assert (await do("what's wrong?")).say == "The page shows no error."


async def test_an_error_in_any_words_is_no_success(agent, page, do):
    page("""<label>City <input></label><button onclick="why.hidden = false">Save</button>
        <p id=why class=form-error hidden>Pick a city that we serve.""")
    result = await agent.do("click Save")
    assert (result.status, "we serve" in result.say) == ("failed", True)
    assert "we serve" in (await do("what's wrong?")).say
    assert "nothing" in (await agent.do("what's Zed's city?")).say


async def test_a_dialog_that_a_step_opens_is_announced(show, do):
    show("""<button onclick="ask.showModal()">Tidy up</button>
        <dialog id=ask><h2>Tidy all 3 notes?</h2><button>Go on</button></dialog>""")
    assert (await do("click Tidy up")).say.endswith("A dialog is open: Tidy all 3 notes?")


def test_a_groups_title_is_not_the_second_row_of_the_record_above():
    records = (row("Urgent"), row("1", "Jam"), row("Later"), row("2", "Squeak"), row("1 to 2"))
    assert second_rows(block("table", row("Id", "Title", level=1), *records)) == {}
