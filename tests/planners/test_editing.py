"""Editing a field's text: which stretch is meant, with no browser, and then the edit in one."""

import pytest

from cdpagent.core.actions import Scroll
from cdpagent.core.view import Element, Text
from cdpagent.planners.direct.decide import Choose, Confirm
from tests.planners.still_page import acts_on, block, verdict_on, view_of

TEXT = "Dr. Roe: we meet on Tuesday in the hall. Bring a good pen.\nDoors open at 9.\nSee you"
AREA = frozenset({"editable", "multiline"})


def notes(text=TEXT, cursor=(0, 0)):
    states = AREA | {"focused"} if cursor else AREA
    return Element(1, "textbox", "Notes", text, states, cursor=cursor)


def edited(words, text=TEXT, cursor=(0, 0)):
    """The text afterwards, with a selection or the cursor in brackets."""
    moves = acts_on(view_of(notes(text, cursor)), words)
    assert moves, words
    for move in moves:
        action, start = move.action, -1
        for _ in range(action.occurrence):
            start = text.index(action.text, start + 1)
        end = start + len(action.text or text)
        start, end = {"before": (start, start), "after": (end, end)}.get(
            action.cursor, (start, end)
        )
        new = f"[{text[start:end]}]" if move.intent.op == "select" else move.value
        text = text[:start] + new + text[end:]
    return text


@pytest.mark.parametrize(
    ("words", "old", "new"),
    [
        ("select the hall", "the hall", "[the hall]"),
        ("select from meet to Tuesday", "meet on Tuesday", "[meet on Tuesday]"),
        ("select the second sentence", "Bring a good pen.", "[Bring a good pen.]"),
        ("delete the last word", " you", ""),
        ("delete the last two lines", "\nDoors open at 9.\nSee you", ""),
        ("delete the first sentence", "Dr. Roe: we meet on Tuesday in the hall. ", ""),
        ("delete the word good", "good ", ""),
        ("remove the line about doors", "Doors open at 9.\n", ""),
        ("delete everything after pen", ".\nDoors open at 9.\nSee you", ""),
        ("change Tuesday to Thursday", "Tuesday", "Thursday"),
        ("replace bring with take", "Bring", "Take"),
        ("change nine to 10", "9", "10"),
        ("insert a comma after Tuesday", "Tuesday", "Tuesday,"),
        ("replace the colon after Roe with a comma", "Roe:", "Roe,"),
        ("delete bring a good pen", " Bring a good pen.", ""),
        ("move right two words", "Dr. Roe", "Dr. Roe[]"),
        ("change the doors from 9 to 10", "9", "10"),
        ("in the notes, replace hall with yard", "hall", "yard"),
        ("change meat to eat", "meet", "eat"),
        ("insert very before good", "good", "very good"),
        ("add the word blue after good", "good", "good blue"),
        ("put the cursor after Tuesday", "Tuesday", "Tuesday[]"),
        ("move the cursor to the start of the last line", "See", "[]See"),
        ("capitalize hall", "hall", "Hall"),
        ("make the last word upper case", "you", "YOU"),
        ("add a line at the end saying Tea is free", "you", "you\nTea is free"),
        ("add a line after the hall saying No food", "pen.", "pen.\nNo food"),
        ("put Monday instead of Tuesday", "Tuesday", "Monday"),
        ("rewrite good pen as pencil", "good pen", "pencil"),
        ("replace hall with yard in the notes", "hall", "yard"),
        ("insert big between the and hall", "the hall", "the big hall"),
        ("delete the rest of the sentence after Tuesday", " in the hall", ""),
        ("delete the rest of the line after hall", ". Bring a good pen.", ""),
        ("start a new paragraph after hall", "hall. ", "hall. \n\n"),
        ("go to the end", "you", "you[]"),
        ("go back to the start", "Dr.", "[]Dr."),
        ("add soon to the end of the notes", "you", "you soon"),
    ],
)
def test_only_the_named_stretch_changes(words, old, new):
    assert edited(words) == TEXT.replace(old, new)


@pytest.mark.parametrize("word", ["please", "now", "thanks", "um", "then", "first", "thank you"])
@pytest.mark.parametrize(
    ("words", "new"),
    [
        ("delete the word {}", "We go"),
        ("Delete the word, {}.", "We go"),
        ("delete the word {} please", "We go"),
        ("select the word {}", "We [{}] go"),
        ("replace the word {} with all", "We all go"),
        ("put the cursor after the word {}", "We {}[] go"),
    ],
)
def test_a_named_word_is_neither_politeness_nor_hesitation(word, words, new):
    words = words.format(word)
    assert edited(words, f"We {word} go") == new.format(word)
    assert not any(move.action for move in acts_on(view_of(notes("We go")), words))


@pytest.mark.parametrize(
    ("words", "text", "new"),
    [
        ("delete this word please", "We please go", "please go"),
        ("delete the word", "We go", "go"),
        ("delete the word, um, go", "We um go", "We um"),
        ("capitalize the word now", "we now go", "we Now go"),
        ("delete every um", "We um go um on", "We go on"),
        ("replace um with all", "We um go", "We all go"),
        ("delete see you then", "Bye and see you then Jo", "Bye and Jo"),
        ("replace go with the word now", "We go", "We now"),
        ("replace all with nothing", "We all go", "We go"),
    ],
)
def test_small_words_are_read_by_what_the_text_holds(words, text, new):
    assert edited(words, text) == new


@pytest.mark.parametrize(
    ("words", "text", "new"),
    [
        ("change Monday to tomorrow", "Come by Monday.", "Come by tomorrow."),
        ("change Monday to tomorrow", "Yes. Monday is fine.", "Yes. Tomorrow is fine."),
        ("change Monday to friday", "Come by Monday.", "Come by Friday."),
        ("change Roe to who", "Ask Dr. Roe now.", "Ask Dr. who now."),
        ("change I to we", "I agree.", "We agree."),
        ("change Sales to cost", "The Annual Sales Report", "The Annual Cost Report"),
        ("delete the word please", "Hi. Please return it.", "Hi. Return it."),
        ("delete the word Ann", "Tell Ann about it.", "Tell about it."),
    ],
)
def test_a_capital_stays_with_its_place(words, text, new):
    assert edited(words, text) == new


@pytest.mark.parametrize(
    ("words", "text", "new"),
    [
        ("replace three pm with four pm", "Come at 3 pm.", "Come at 4 pm."),
        ("change 204 to two oh five", "See room 204.", "See room 205."),
        ("change 10:30 to nine fifteen", "Come at 10:30.", "Come at 9:15."),
        ("change 4 to four", "Bring 4 cups.", "Bring four cups."),
        ("change 4 to one of the", "Bring 4 cups.", "Bring one of the cups."),
        ("change two to three", "Bring two cups.", "Bring three cups."),
    ],
)
def test_figures_give_way_to_figures(words, text, new):
    assert edited(words, text) == new


@pytest.mark.parametrize(
    ("words", "text", "cursor"),
    [
        ("go to the end", TEXT, None),
        ("go to the end", "", (0, 0)),
        ("go to the bottom", TEXT, (0, 0)),
        ("go to the end of the page", TEXT, (0, 0)),
    ],
)
def test_the_page_scrolls_unless_the_cursors_own_text_is_meant(words, text, cursor):
    [move] = acts_on(view_of(notes(text, cursor)), words)
    assert isinstance(move.action, Scroll)


def test_words_that_may_be_a_correction_are_not_typed_unasked():
    assert isinstance(verdict_on(view_of(notes()), "say Monday instead of Tuesday"), Confirm)


def test_taking_off_a_format_deletes_no_text():
    assert not acts_on(view_of(notes()), "remove the bold from hall")


def test_the_cursor_and_the_selection_are_known():
    assert edited("delete the previous word", "one two three", (7, 7)) == "one three"
    assert edited("replace that with 2", "one two three", (4, 7)) == "one 2 three"
    assert edited("delete to the end of the line", "a b c\nd", (1, 1)) == "a\nd"
    assert edited("delete the part in brackets", "Tea (or jam) is free") == "Tea is free"
    assert edited("delete this line", "a\nb c\nd", (3, 3)) == "a\nd"


def test_several_matches_are_numbered_unless_the_words_say_which():
    text = "tea for one, tea for two"
    verdict = verdict_on(view_of(notes(text)), "change tea to coffee")
    assert isinstance(verdict, Choose)
    assert len({one.moves[0].order for one in verdict.candidates}) == 2
    assert edited("change the second tea to jam", text) == "tea for one, jam for two"
    assert edited("change every tea to jam", text) == "jam for one, jam for two"


def test_a_long_text_is_searched_whole():
    text = "Filler goes here. " * 3000 + "The end is nigh."
    assert edited("change nigh to far", text) == text.replace("nigh", "far")


def test_a_thing_on_the_page_comes_before_the_same_word_in_a_text():
    rows = (
        block("row", block("cell", Text(day)), block("cell", Element(ref, "button", "Delete")))
        for ref, day in ((2, "Monday"), (3, "Tuesday"))
    )
    [move] = acts_on(view_of(notes(), block("table", *rows)), "delete Tuesday")
    assert move.action.ref == 3


@pytest.mark.parametrize("cursor", [None, (0, 0)])
@pytest.mark.parametrize("words", ["delete the invoice", "delete the page", "can I delete due?"])
def test_words_that_may_name_a_thing_delete_no_text_unasked(words, cursor):
    view = view_of(notes("The invoice on the page is due", cursor))
    assert not any(move.action for move in acts_on(view, words))


async def test_edits_keep_the_pages_own_undo(page, do, tab):
    page(
        "<textarea id=t aria-label=Text cols=60 autofocus>🙂 We meet on Friday. Be good.</textarea>"
    )
    await do("replace Friday with Monday")
    await do("undo that")
    assert tab.js("t.value") == "🙂 We meet on Friday. Be good."
    await do("select We")
    await do("type They all")
    await do("put the cursor before good")
    await do("type very")
    assert tab.js("t.value") == "🙂 They all meet on Friday. Be very good."
    await do("scratch that")
    await do("delete the first sentence")
    assert tab.js("t.value") == "Be good."


async def test_rich_text_keeps_its_formats(page, do, tab):
    page(
        "<div id=t contenteditable aria-label=Text><p>An <i>old</i>\n plan.</p><p>Last one</p></div>"
    )
    await do("change plan to idea")
    for _ in range(2):
        await do("make idea bold")
    await do("delete the last line")
    await do("add a line at the end saying Thanks")
    assert tab.js("[...t.children].map(one => one.innerText)") == ["An old idea.", "Thanks"]
    assert tab.js("[...t.querySelectorAll('i,b')].map(one => one.innerText)") == ["old", "idea"]
    for _ in range(2):
        await do("unbold idea")
    assert tab.js("[...t.querySelectorAll('i,b')].map(one => one.innerText)") == ["old"]


@pytest.mark.parametrize(
    ("before", "line", "after"),
    [
        ("", "<h2>Rota</h2>", "<p>Ask <b>Jo</b></p>"),
        ("", "<h2>Rota</h2><p><br></p>", "<p>Ask</p>"),
        ("", "<p>Rota</p>", "<h2>Ask</h2>"),
        ("", "<h2>Rota</h2>", "<ul><li>Ask</li></ul>"),
        ("<p>Hi</p>", "<h2>Rota</h2>", "<p>Ask</p>"),
        ("<ul>", "<li>Rota</li>", "<li>Ask</li></ul>"),
        ("", "<ul><li>Rota</li></ul>", "<p>Ask</p>"),
        ("<p>Hi<br>", "Rota<br>", "Ask</p>"),
    ],
)
async def test_a_deleted_line_leaves_the_next_its_own_format(page, do, tab, before, line, after):
    page(f"<div id=t contenteditable aria-label=Text>{before}{line}{after}</div>")
    assert (await do("delete the line about Rota")).say == "Deleted “Rota”."
    assert tab.js("t.innerHTML") == before + after
    await do("undo that")
    assert tab.js("t.innerHTML") == before + line + after


async def test_a_plain_field_is_formatted_by_its_toolbar_and_an_email_is_retyped(page, do, tab):
    page("""<button title=Bold onclick="t.setRangeText(`**${getSelection() + '' ||
        t.value.slice(t.selectionStart, t.selectionEnd)}**`)">B</button>
        <textarea id=t>a big day</textarea><input id=e type=email value=ann@old.example>""")
    await do("make big bold")
    await do("change old to new")
    assert tab.js("[t.value, e.value]") == ["a **big** day", "ann@new.example"]


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("put quotes around old plan", 'The "old plan" is off'),
        ("put old in brackets", "The (old) plan is off"),
        ("select old and delete", "The plan is off"),
        ("cut the last word", "The old plan is "),
        ("put the cursor after old and backspace twice", "The o plan is off"),
    ],
)
async def test_an_edit_of_two_steps(do, show, tab, words, wanted):
    show("<label>Notes <textarea id=notes autofocus>The old plan is off</textarea></label>")
    await do(words)
    assert tab.js("notes.value") == wanted
