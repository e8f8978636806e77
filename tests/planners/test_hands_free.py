import os
from pathlib import Path

import pytest

from cdpagent.agent.user import ScriptedUser
from cdpagent.core.view import Element
from cdpagent.language.spans import fitted
from cdpagent.planners.direct.perform.dictation import in_its_place
from cdpagent.planners.direct.perform.files import fitting
from cdpagent.planners.direct.perform.grid import order_in
from cdpagent.storage import user_files
from cdpagent.storage.own_names import OwnNames
from cdpagent.storage.settings import load_settings
from tests.overlay.person import Person, _text, eventually

ARTICLE = """<title>Otters</title><main><h1>Otters</h1>
<p>Otters swim well.<sup><a href=#n>[1]</a></sup> They eat <a href=/fish>fish</a> daily.</p>
<h2>Homes <span>[<a href=#e>edit</a>]</span></h2><p>They live in holts. Rivers suit them.</p>
<p>Some live at sea.</p></main><aside><button id=go>Go</button>
<textarea id=note aria-label=Note></textarea></aside>"""


@pytest.mark.parametrize(
    ("words", "order"),
    [
        ("Five.", ([5], "")),
        ("53", ([5, 3], "")),
        ("five, three, double-click", ([5, 3], "double")),
        ("click 7", ([7], "click")),
        ("drag from here", ([], "drag")),
        ("click Save", None),
        ("scroll down", None),
    ],
)
def test_orders_to_the_grid(words, order):
    assert order_in(words) == order


async def test_the_grid_clicks_and_drags_on_a_canvas(show, tab, do):
    show("""<body style=margin:0><canvas style="display:block;width:100vw;height:100vh"></canvas>
    <script>seen = []; for (const type of ["mousedown", "mouseup"]) addEventListener(type, (e) =>
      seen.push([Math.floor(9 * e.x / innerWidth), Math.floor(9 * e.y / innerHeight)]))</script>""")
    for words in ("show grid", "3", "1", "back", "seven", "click"):
        await do(words, yes=True)
    assert tab.js("seen.splice(0)") == [[6, 2], [6, 2]]
    for words in ("show grid", "1", "drag from here", "9", "drop here"):
        await do(words, yes=True)
    assert tab.js("seen") == [[1, 1], [7, 7]]


async def test_a_grid_that_a_reload_took_away_takes_no_click(page, tab, agent, do):
    page("<button id=b style='position:fixed;inset:40%'>Next</button>")
    await do("show grid")
    tab.go(tab.js("location.href"))
    await agent.do("five click")
    assert not tab.js("clicks")


async def test_the_gate_sees_what_is_under_the_grid(page, tab, agent, do):
    page("<button id=b style='position:fixed;inset:40%'>Delete account</button>")
    await do("show grid")
    result = await agent.do("click")
    assert "Delete account" in result.questions[0] and not tab.js("clicks")


async def test_reading_moves_by_its_parts_and_presses_nothing(page, tab, agent, do):
    page(ARTICLE)
    assert (await agent.do("go on")).status == "failed"
    assert "well. They eat fish daily. Homes. They live" in (await do("read this page")).say
    assert (await do("next heading")).say.startswith("Homes. They live")
    assert (await do("next paragraph")).say == "They live in holts. Rivers suit them."
    assert (await do("next sentence")).say == "Rivers suit them."
    assert (await do("repeat that")).say == "Rivers suit them."
    assert (await do("go on")).say == "Some live at sea."
    assert not tab.js("clicks")


async def test_what_was_highlighted_is_still_read_on_a_page_that_listens_for_clicks(page, do):
    page("<h1>Wasps</h1><ul><li>They raid hives.<li>They sting.</ul><p>Bears do not.</p>")
    whole = (await do("read this page")).say
    assert (await do("read the first paragraph")).say == "They raid hives."
    await do("next paragraph")
    assert (await do("read from the top")).say == whole


async def test_the_pages_text_is_copied_and_nothing_else_is_claimed(page, site, tab, agent, do):
    page(ARTICLE)
    for words in ("copy that", "cut that", "paste"):
        assert (await agent.do(words)).status == "failed", words
    for words, copied in (
        ("copy the second paragraph", "They live in holts. Rivers suit them."),
        ("select the last sentence, then copy that", "Some live at sea."),
        ("copy the fish link", tab.js("location.origin") + "/fish"),
        ("copy the address", tab.js("location.href")),
    ):
        tab.js("note.value = ''")
        await do(words)
        await do("paste into note")
        assert tab.js("note.value") == copied


async def test_a_page_that_swallows_the_key_cannot_make_copied_untrue(page, tab, do):
    page(f"{ARTICLE}<script>document.oncopy = () => false</script>")
    for words in ("copy the address", "select the last sentence", "copy that", "paste into note"):
        await do(words)
    assert tab.js("note.value") == "Some live at sea."


async def test_dictation_goes_on_from_its_place_after_an_edit(page, tab, do):
    page(ARTICLE)
    for words in ("start dictation", "come on Friday to the hose"):
        await do(words)
    [offer] = (await do("correct Friday", "Thursday")).questions  # and none to learn the word
    assert "Monday" in offer
    assert ", house" in (await do("correct hose", "house")).questions[0]
    for words in ("at noon", "delete that", "delete the last word", "undo that", "for tea"):
        await do(words)
    assert tab.js("note.value") == "Come on Thursday to the house for tea"


async def test_a_mark_after_a_pause_replaces_the_recognisers_full_stop(page, tab, do):
    page(ARTICLE)
    said = ("Hello.", "Comma.", "is it done.", "Question mark.", "Yes.", "Full stop.")
    for words in ("start dictation", *said):
        await do(words)
    assert tab.js("note.value") == "Hello, is it done? Yes."


@pytest.mark.parametrize(
    ("utterances", "text"),
    [
        ("It costs|dollar sign|5", "It costs $5"),
        ("And|slash|or", "And/or"),
        ("Slash the|prices", "Slash the prices"),
        ("He said|open quote|hello|close quote|and left", 'He said "hello" and left'),
        ("Take 50|percent|off", "Take 50% off"),
        ("Two|asterisk|three", "Two * three"),
    ],
)
def test_a_symbol_said_alone_keeps_its_own_spacing(utterances, text):
    value = ""
    for words in utterances.split("|"):
        value += fitted(
            value, in_its_place(Element(1, "textbox", "", value), words, is_spoken=True)
        )
    assert value == text


async def test_dictation_goes_in_at_the_cursor_and_obeys_edits(page, tab, do):
    page(ARTICLE)
    said = ("start dictation", "see you on Friday period", "delete the old files period")
    for words in (*said, "put the cursor before Friday", "a sunny", "replace Friday with Monday"):
        await do(words)
    assert tab.js("note.value") == "See you on a sunny Monday. Delete the old files."


@pytest.mark.parametrize(
    ("value", "at", "heard", "text"),
    [
        ("I went", 6, "To the shop.", "to the shop."),
        ("Dear", 4, "Maria,", "Maria,"),
        ("I went home", 6, "Running.", "running"),
        ("", 0, "asterisk milk", "* milk"),
        ("Done. ", 6, "The end.", "The end."),
    ],
)
def test_a_part_of_a_sentence_loses_what_the_recogniser_added(value, at, heard, text):
    field = Element(1, "textbox", "Note", value, cursor=(at, at))
    assert in_its_place(field, heard, is_spoken=True) == text


async def test_a_name_lasts_and_the_gate_still_reads_the_label(page, tab, agent, do):
    html = "<button id=a>New</button><button id=b>Delete account</button>"
    page(html)
    await do("click new")
    await do("call this the compose button")
    await do("show numbers")
    await do("call 2 the tidy button")
    page(html)
    await do("click the compose button")
    await do("compose")
    assert "Delete account" in (await agent.do("click tidy")).questions[0]
    assert tab.js("clicks") == ["a", "a"]
    await do("forget the name tidy")
    assert [one.name for one in OwnNames().all()] == ["compose button"]


async def test_a_name_does_not_pass_to_a_stranger_with_the_same_id_or_place(page, tab, do, clicked):
    icon = "<button id={}><svg width=16 height=16></svg></button>"
    page("<button id=main>New</button>" + icon.format("a1") + icon.format("a2"))
    for words in ("show numbers", "call 1 the compose button", "call 3 the gizmo"):
        await do(words)
    tab.go(tab.js("location.href"))
    tab.js("document.getElementById('main').textContent = 'Write'")
    assert [await clicked("click compose"), await clicked("click gizmo")] == ["main", "a2"]
    page("<button id=main>Archive</button>" + icon.format("b1") + icon.format("b2"))
    assert [await clicked("click compose"), await clicked("click gizmo")] == ["", ""]


async def test_words_change_the_voice(page, do):
    page("<p>Hello")
    for words in ("speak faster", "quieter", "text only", "stay awake"):
        await do(words)
    now = load_settings()
    assert (now.speech_rate, now.speech_volume, now.output, now.awake_s) == (120, 60, "text", 0)


async def test_an_outside_programs_words_change_no_setting(page, runner):
    page("<p>Hello")
    runner.session.is_guest = True
    assert (await runner.run("speak faster", ScriptedUser())).status == "failed"
    assert load_settings().speech_rate == 100


async def test_words_about_sleep_are_no_search_and_no_empty_promise(page, do):
    page("<p>Hello")
    assert not (await do("go to sleep")).steps
    await do("don't go to sleep")
    assert load_settings().awake_s == 0


def test_a_file_is_found_by_every_word():
    files = [Path(one) for one in ("Budget2024.xlsx", "budgie.png", "my_budgets.pdf", "cv.pdf")]
    assert fitting(["budget"], files) == [files[0], files[2]]
    assert fitting(["budget", "spreadsheet"], files) == [files[0]]
    assert fitting(["budget", "photo"], files) == []


async def test_a_file_is_attached_without_its_path(page, tab, do, tmp_path, monkeypatch):
    monkeypatch.setattr(user_files, "folders", lambda: {"downloads": tmp_path / "in"})
    (tmp_path / "in").mkdir()
    for age, name in enumerate(("a.crdownload", "photo.png", "budget-may.csv", "budget-old.csv")):
        (tmp_path / "in" / name).write_text("x")
        os.utime(tmp_path / "in" / name, (1000 - age, 1000 - age))
    page("<input type=file id=f aria-label=Attachment>")
    await do("attach my latest download", "yes")
    assert tab.js("f.files[0].name") == "photo.png"
    await do("attach the budget file", "2", "yes")
    assert tab.js("f.files[0].name") == "budget-old.csv"
    await do("attach the budget from my downloads", "the first one", "yes")
    assert tab.js("f.files[0].name") == "budget-may.csv"
    await do("upload the file I just downloaded", "yes")
    assert tab.js("f.files[0].name") == "photo.png"


async def test_tabs_are_returned_to_closed_and_reopened(page, site, agent, do):
    page("<title>Home</title>")
    for title in ("One", "Two"):
        await do(f"open {site.page(f'<title>{title}</title>')} in a new tab")
    await do("switch to the Home tab")
    assert (await do("go to the last tab I used")).steps[-1].view.title == "Two"
    await do("close this tab")
    await do("reopen the closed tab")
    tabs = (await do("close the other tabs")).steps[-1].view.tabs
    assert [one.title for one in tabs] == ["Two"]


async def test_steady_scrolling_goes_on_until_stop(page, tab, do):
    page("<div style=height:90000px></div>")
    await do("start scrolling slowly")
    start = tab.js("scrollY")
    await eventually(lambda: tab.js("scrollY") > start + 15)
    assert (await do("stop")).say == "Stopped."


def shown_labels(tab):
    nodes = Person(tab)._bubble_nodes()
    frames = [one for one in nodes if "outline-offset: -1px" in str(one.get("attributes"))]
    shown = [one for one in frames if "hidden" not in one["attributes"]]
    return sorted(int(text) for one in shown if (text := _text(one)))


async def test_a_covered_control_and_a_sliver_get_no_number(page, tab, agent, do):
    page("""<button id=under style="position:absolute;top:50px">Under</button>
    <div style="position:absolute;top:40px;width:300px;height:90px;background:#fff">
      <button id=top>On top</button></div>
    <div style="position:absolute;top:200px;height:4px;overflow:hidden"><button>Cut</button></div>""")
    assert "numbered 1 " in (await do("show numbers")).say
    await agent.do("click 2")
    await do("click 1")
    assert tab.js("clicks") == ["top"]


async def test_only_what_can_be_seen_is_numbered_also_after_a_scroll(page, tab, do):
    page("""<div style="display:flex;flex-direction:row-reverse;justify-content:start">
      <button id=r>Right</button><button id=l>Left</button></div>
    <div style="position:relative"><button>Under</button>
      <div style="position:absolute;inset:0;background:#ccc"></div></div>
    <div style="height:5000px"></div><button id=far>Far</button>""")
    await do("keep numbers on")
    await eventually(lambda: shown_labels(tab) == [1, 2])
    await do("click 1")
    tab.js("far.scrollIntoView()")
    [number] = await eventually(lambda: [one for one in shown_labels(tab) if one > 2])
    await do(f"click {number}")
    assert tab.js("clicks") == ["l", "far"]
    page("<a href=#a>Another page</a>")
    await eventually(lambda: shown_labels(tab) == [1])
