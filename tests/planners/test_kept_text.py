"""Words that are near to a command, and must neither lose text nor press the wrong thing."""

import pytest

from cdpagent.core.view import Element, Text
from cdpagent.planners.direct.decide import Confirm
from tests.planners.still_page import acts_on, block, field, verdict_on, view_of

NOTES = "Bring the slides on Tuesday. The food is good."


def event():
    notes = Element(4, "textbox", "Notes", NOTES, frozenset({"editable", "multiline"}))
    return view_of(
        field(1, "Title", "Lunch on Friday"),
        field(2, "Location", "Main hall"),
        field(3, "Guests", "12"),
        notes,
        Element(5, "combobox", "Status", "Open", options=("Open", "Finished")),
    )


@pytest.mark.parametrize(
    "words",
    [
        "it's still not good",
        "Friday should be fine",
        "the location should be fine",
        "the notes should include the word urgent",
        "guests should be higher",
        "change guests from 40 to 45",
        "done editing",
        "done with the title",
    ],
)
def test_nothing_is_changed_unasked(words):
    assert [one for one in acts_on(event(), words) if one.action] == []


@pytest.mark.parametrize(
    ("words", "old", "new"),
    [
        ("change the notes from Tuesday to Thursday", "Tuesday", "Thursday"),
        ("change the title from Friday to Monday", "Friday", "Monday"),
    ],
)
def test_a_part_that_is_named_is_all_that_changes(words, old, new):
    (move,) = acts_on(event(), words)
    assert (move.action.text, move.value) == (old, new)


def test_a_word_that_is_said_again_is_not_written_twice():
    view = view_of(field(1, "Biography", "Has gardened for ten years."))
    (move,) = acts_on(view, "her biography should say twelve years, not ten")
    assert (move.action.text, move.value) == ("ten", "twelve")


def test_a_figure_is_changed_from_itself_however_it_is_said():
    (move,) = acts_on(event(), "change guests from twelve to 14")
    assert (move.action.ref, move.value) == (3, "14")


async def test_a_correction_that_may_be_a_remark_is_asked_with_its_new_words(show, do, tab):
    show(f"<textarea aria-label=Notes id=box>{NOTES}</textarea>")
    result = await do("Tuesday should be Thursday", "yes")
    assert "to “Thursday”" in str(result.questions)
    assert tab.js("box.value") == NOTES.replace("Tuesday", "Thursday")


@pytest.mark.parametrize("words", ["clear the filter", "click the button next to clear"])
def test_a_lone_button_is_not_pressed_for_something_else(words):
    view = view_of(Text("Shopping"), block("line", Element(1, "button", "Clear")))
    assert acts_on(view, words) == ()


def test_an_option_that_may_be_in_a_closed_list_is_offered():
    view = view_of(Element(1, "combobox", "Session type", "Talk"))
    assert isinstance(verdict_on(view, "the session type is workshop"), Confirm)


def table(*rows):
    cells = ("<tr>" + "".join(f"<td>{one}" for one in row) for row in rows[1:])
    return f"<table><tr>{''.join(f'<th>{one}' for one in rows[0])}{''.join(cells)}</table>"


async def test_two_bars_with_other_words_are_not_one(page, clicked):
    bar = "<div>{} <button id={}>Archive</button><button>Edit</button></div>"
    people = table(("Name", "Town"), ("Ann", "Hull"), ("Ben", "York"))
    page(bar.format("Posting:", "posting") + people + bar.format("Applicants:", "people"))
    assert await clicked("click archive") == ""


CYCLING = """<table><tr><th>Name<th>Monday<tr><td>Ann<td id=ann>Late<tr><td>Ben<td id=ben>Present
</table><script>for (const cell of [ann, ben]) cell.onclick = () => (cell.innerText += "!");</script>"""


async def test_a_cell_that_reads_so_already_is_not_clicked(show, do, tab):
    show(CYCLING)
    await do("set Monday for Ben to Present")
    assert tab.js("ben.innerText") == "Present"


async def test_a_cell_that_a_click_changes_is_clicked_once_and_told(show, agent, tab):
    show(CYCLING)
    result = await agent.do("set Monday for Ben to Late")
    assert result.status == "failed"
    assert 'it reads "Present!"' in result.say
    assert tab.js("ben.innerText") == "Present!"


BILLS = "<h1>Invoices</h1>" + table(
    ("Customer", "Credit", "Status"), ("Ann", 10, "Paid"), ("Ben", 50, "Not paid")
)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("which invoices are paid?", "Ann."),
        ("how many invoices are paid?", "1 of the 2"),
        ("which customer has paid?", "Customer: Ann."),
    ],
)
async def test_not_paid_is_not_paid(page, do, question, answer):
    page(BILLS)
    said = (await do(question)).say
    assert said.startswith(answer)
    assert "Ben" not in said


async def test_the_row_last_read_is_no_answer_about_all(page, do, agent):
    page(BILLS.replace("Ben", "<a href=/ben>Ben</a>").replace("Ann", "<a href=/ann>Ann</a>"))
    await do("read the Ben row")
    assert (await agent.do("what's the total credit?")).say != "Credit for Ben: 50."


async def test_a_page_that_reports_the_buttons_verb_tells_the_outcome(show, do):
    report = "<h1>Pages</h1><p>Fees has been moved to Prices."
    show(f"""<button onclick="document.body.innerHTML = '{report}'">Move page</button>""")
    await do("click move page", yes=True)
    assert "has been moved" in (await do("did that work?")).say


async def test_an_icon_that_is_on_is_not_turned_off_by_a_tick(show, do, tab):
    icon = """<span class=select style="display: inline-block; width: 16px; height: 16px"
        onclick="this.classList.toggle('on')"></span>"""
    show(table(("", "Name", "Town"), (icon, "Ann", "Hull"), (icon, "Ben", "York")))
    for words, count in (("tick Ben", 1), ("tick Ben", 1), ("untick Ben", 0)):
        await do(words)
        assert tab.js("document.querySelectorAll('.on').length") == count
