"""A verb on an item, wherever the application keeps it, and the context of a command."""

import pytest

from cdpagent.core.view import Element, Text
from cdpagent.planners.direct.decide import Confirm, Refuse
from tests.planners.still_page import acts_on, block, field, verdict_on, view_of

FILES = """<ul id=files role=listbox>
  <li role=option tabindex=0>reports<li role=option tabindex=0>todo.txt<li role=option tabindex=0>notes.md
</ul><div id=menu role=menu hidden></div><p id=log></p><script>
  let chosen;
  const entry = (label, act) => Object.assign(document.createElement("div"),
    {role: "menuitem", textContent: label, onclick() { menu.hidden = true; act() }});
  function rename() {
    const box = Object.assign(document.createElement("input"), {value: chosen.textContent.trim()});
    box.onkeydown = ({key}) => void (key === "Enter" && chosen.replaceChildren(box.value));
    chosen.replaceChildren(box);
    box.focus();
    box.setSelectionRange(0, box.value.split(".")[0].length);
  }
  files.oncontextmenu = (event) => {
    chosen = event.target;
    menu.replaceChildren(entry("Rename F2", rename), entry("Duplicate", () => log.append("copy")));
    return menu.hidden = false;
  };
  files.onclick = (event) => (event.target.ariaSelected = true);
  files.ondblclick = (event) => log.append("opened " + event.target.textContent.trim());
  onkeydown = (event) => (menu.hidden ||= event.key === "Escape") || true;
</script>"""
NAMES = "[...files.children].map(one => one.textContent.trim())"


async def test_a_files_commands_are_in_its_context_menu(agent, show, tab, do):
    show(FILES)
    await do("rename reports to archive")
    await do("rename todo dot txt to plans")
    assert tab.js(NAMES) == ["archive", "plans.txt", "notes.md"]
    assert (await agent.do("print notes dot md")).status != "done"
    assert tab.js("[menu.hidden, log.textContent]") == [True, ""]
    await do("open notes dot md")
    assert tab.js("log.textContent") == "opened notes.md"


ROWS = "".join(
    f"<tr><td><input type=checkbox name=row value={name} aria-label='Select row' {'checked' * (name == 'Bo')}>"
    f"<td>{name} Hill"
    for name in ("Ann", "Bo", "Cy")
)
TICKED = "[...document.querySelectorAll(':checked[name=row]')].map(one => one.value)"


async def test_a_toolbar_acts_on_the_named_row_alone(agent, page, tab, do):
    page(f"""<form><select name=deed aria-label=Action><option>-<option>Archive selected people</select>
        <button>Go</button><table>{ROWS}</table></form>""")
    assert (await agent.do("print Ann Hill")).status != "done"
    assert tab.js(TICKED) == ["Bo"]
    await do("archive Cy Hill", yes=True)
    assert tab.js("submitted") == {"deed": "Archive selected people", "row": "Cy"}
    assert tab.js(TICKED) == ["Cy"]


async def test_a_box_that_may_do_more_than_select_is_not_ticked_to_look(agent, page, tab):
    page(
        "<ul>"
        + "".join(
            f"<li><input type=checkbox onchange='window.hit = 1'> {one} <button>Edit</button>"
            for one in ("Milk", "Eggs")
        )
    )
    await agent.do("archive Milk")
    assert tab.js("window.hit") is None


async def test_an_items_own_page_is_looked_at_and_left_again(agent, site, tab, do):
    own = site.page("<h1>Fern</h1><button onclick='document.title = `Pinned`'>Pin</button>")
    start = site.page(f"<ul><li><a href={own}>Fern</a> green<li><a href=/none>Moss</a> soft</ul>")
    tab.go(start)
    assert (await agent.do("archive Fern", replies=["yes"])).status != "done"
    assert tab.js("location.href") == start
    await do("pin Fern", "yes")
    assert tab.js("document.title") == "Pinned"


async def test_all_is_looked_for_in_the_menu_bar_and_never_becomes_one(page, clicked):
    page("""<div role=menubar><span role=menuitem aria-haspopup=true onclick="bar.innerHTML =
        '<button role=menuitem id=one>Run Step</button><button role=menuitem id=all>Run All Steps</button>'"
        >Run</span></div><button id=next>Run this step and advance</button><div role=menu id=bar></div>""")
    assert await clicked("run all the steps") == "all"


async def test_a_property_is_set_by_its_verb(page, tab, do):
    page("""<form><label>Status <select name=status><option>New<option>Paid</select></label>
        <label>Assigned to <select name=who><option>nobody<option>robin</select></label>
        <label>Tags <input name=tags value=ui></label>
        <label>Due <input name=due></label><p>Created 25/12/2026</p><button>Save</button></form>""")
    for words in (
        "mark it as paid",
        "assign it to Robin",
        "label it as a bug",
        "it's due on the third of March 2027",
    ):
        await do(words)
    assert tab.js("[...new FormData(document.forms[0]).values()]") == [
        "Paid",
        "robin",
        "ui,bug",
        "03/03/2027",
    ]


def link(ref, name):
    return Element(ref, "link", name, attributes={"href": f"https://shop.example/{ref}"})


def dialog(*labels):
    return block("dialog", *(Element(ref, "button", one) for ref, one in enumerate(labels, 1)))


@pytest.mark.parametrize(
    ("nodes", "words", "ref"),
    [
        (
            [block("navigation", link(1, "Issues")), block("main", link(2, "Issues 4"))],
            "the issues tab",
            2,
        ),
        (
            [block("navigation", link(1, "Invoices")), block("main", link(2, "Invoice 8"))],
            "open invoices",
            1,
        ),
        ([link(1, "kim/fern"), link(2, "kim/moss")], "click kim slash moss", 2),
        ([dialog("Cancel", "Move to Bin")], "confirm", 2),
        ([dialog("Cancel", "Keep both", "Replace", "Merge")], "confirm", None),
        (
            [Element(1, "link", "Mute", attributes={"title": "Remove this page from your feed"})],
            "delete this page",
            None,
        ),
        ([field(1, "From account"), field(2, "To account")], "type 22 in to account", 2),
        (
            [block("line", link(1, "Rules"), level=1), Text("On receipts")],
            "open the first result",
            1,
        ),
        ([link(1, "Back to inbox")], "go to the inbox", 1),
        ([block("line", Text("Create the page"), link(1, "Rota"))], "create the page", 1),
        ([link(1, "Menu")], "right click Menu", 1),
        (
            [
                field(1, "Title"),
                Element(2, "textbox", "", "", frozenset({"editable", "multiline"})),
            ],
            "in the description write It is slow",
            2,
        ),
    ],
)
def test_the_context_settles_which_control(nodes, words, ref):
    moves = acts_on(view_of(*nodes), words)
    assert (moves[0].action.ref if moves else None) == ref


PASSWORD = Element(1, "textbox", "Password", None, frozenset({"editable", "secret"}))


@pytest.mark.parametrize(
    ("control", "words", "text"),
    [
        (field(1, "File"), "set the file to notes dot txt", "notes.txt"),
        (field(1, "Username"), "my username is sam", "sam"),
        (PASSWORD, "the password is maple dash river dash four two", "maple-river-42"),
        (PASSWORD, "Password Maple Dash, River Dash 42.", "maple-river-42"),
        (PASSWORD, "the password is Maple-River-42", "Maple-River-42"),
    ],
)
def test_spoken_signs_and_digits_go_in_as_symbols(control, words, text):
    assert acts_on(view_of(control), words)[0].value == text


def form_with(*labels):
    box = Element(1, "textbox", "Name", "Ann", frozenset({"editable", "focused"}))
    return block("form", box, *(Element(ref, "button", one) for ref, one in enumerate(labels, 2)))


@pytest.mark.parametrize(
    ("labels", "words", "ref"),
    [
        (("Discard changes", "Confirm changes to this note"), "save", 3),
        (("Submit Changes",), "I'm done, save it", 2),
        (("Update profile",), "save my changes", 2),
        (("Apply now",), "save", None),
        (("Submit",), "save that", None),
        (("Send", "Publish"), "save it", None),
    ],
)
def test_saving_takes_the_pages_own_word_for_it_but_sends_nothing_off(labels, words, ref):
    moves = acts_on(view_of(form_with(*labels)), words)
    assert (moves[0].action.ref if moves else None) == ref


def test_the_first_one_is_no_count_and_no_header():
    header = block("item", link(1, "kim"), Text("/"), link(2, "fern"), link(3, "1"))
    assert not acts_on(view_of(block("main", header, link(4, "1 Open"))), "open the first one")


def test_a_title_may_be_a_sentence_but_a_remark_is_none():
    view = view_of(field(1, "Title"))
    assert isinstance(verdict_on(view, "the title is the lift has no light"), Confirm)
    assert isinstance(verdict_on(view, "the title is not very clear"), Refuse)


def test_a_line_is_not_added_to_a_field_of_one_line():
    name = Element(1, "textbox", "File name", "a.md", frozenset({"editable", "focused"}))
    assert not acts_on(view_of(name), "add a line at the end saying hello")


async def test_a_reply_is_sent_by_its_forms_button_and_not_its_toolbar(page, tab, do):
    page("""<form><div><button type=button>Add heading</button><textarea name=text></textarea></div>
        <button name=how value=close>Close</button><button name=how value=post>Comment</button></form>""")
    await do("reply saying see you", yes=True)
    assert tab.js("submitted.text") == "see you"


async def test_a_hidden_forms_save_is_not_gone_looking_for(agent, show, tab):
    show("""<button aria-controls=topics onclick="topics.hidden = false">Topics</button>
        <div id=topics hidden><input><button onclick="document.title = 'saved'">Save</button></div>""")
    await agent.do("save")
    assert tab.js("[topics.hidden, document.title]") == [True, ""]


async def test_a_box_for_tags_takes_the_tag(show, tab, do):
    show("""<input placeholder='Tag name' onkeydown="event.key === 'Enter' && chips.append(value)">
        <p id=chips>Chosen: </p>""")
    await do("tag it as spring")
    assert tab.js("chips.textContent") == "Chosen: spring"


# It shows its caption, stays open, and applies what is ticked as it closes.
PICKER = """<div><div role=combobox tabindex=0 aria-expanded=false id=box style="width: 200px">Assignees
  <div role=listbox hidden id=list style="position: absolute"><a href=#>kim</a> <a href=#>robin</a></div>
</div><p id=chosen></p></div>
<div role=menu tabindex=0 aria-expanded=false aria-label=Account onclick="ariaExpanded = true; out.hidden = false">
  Kim <div id=out hidden><a role=menuitem href=#out>Sign out</a></div></div><script>
  box.onclick = ({target}) => {
    if (target.matches("a")) return target.classList.toggle("checked") && false;
    list.hidden = !list.hidden;
    box.ariaExpanded = !list.hidden;
    chosen.textContent = list.querySelector(".checked")?.textContent ?? "";
  };
</script>"""


async def test_a_picker_goes_by_its_caption_and_keeps_what_is_chosen(show, tab, do):
    show(PICKER)
    for _ in range(2):
        await do("assign it to Robin")
        assert tab.js("[chosen.textContent, list.hidden]") == ["robin", True]


async def test_a_button_with_a_menus_role_can_be_opened(show, tab, do):
    show(PICKER)
    await do("open the account menu")
    await do("sign out", yes=True)
    assert tab.js("location.hash") == "#out"


def storefront():
    options = ("Newest", "Price high to low", "Price low to high")
    star = {"hint": "star"}
    return view_of(
        Element(1, "button", "View cart"),
        Element(2, "combobox", "Sort by", "Newest", options=options),
        block("line", Element(3, "button", "Save draft"), Element(4, "button", "Publish")),
        block(
            "item",
            Text("Score"),
            *(Element(ref, "clickable", "", attributes=star) for ref in range(5, 10)),
        ),
        Element(10, "button", "Continue"),
    )


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("open that one", []),
        ("click the little arrow next to save draft", []),
        ("sort them by price, cheapest first", ["Price low to high"]),
        ("sort by price, highest first", ["Price high to low"]),
        ("publish the changes", [4]),
        ("click the fourth star", [8]),
        ("show me what's in my cart", [1]),
        ("carry on", [10]),
    ],
)
def test_words_that_only_brush_a_label_do_not_press_it(words, wanted):
    moves = acts_on(storefront(), words)
    assert [getattr(one.action, "options", [one.action.ref])[0] for one in moves] == wanted


async def test_a_badge_in_a_closed_menu_is_no_entry_and_a_section_names_its_field(
    agent, show, tab, do
):
    show("""<button aria-controls=help aria-expanded=false onclick="help.hidden = false">Help</button>
        <div id=help hidden><a href=#guide>Guide <b>(New)</b></a></div><textarea aria-label=Summary></textarea>
        <section aria-label=Story><a href=#story>¶</a><div contenteditable id=story></div></section>""")
    await agent.do("add a new page")
    assert tab.js("help.hidden")
    await do("write Once upon a time in the story")
    assert tab.js("story.textContent") == "Once upon a time"


async def test_to_add_a_comment_posts_it_after_a_yes(page, agent, tab):
    page(
        "<form><textarea name=text aria-label='Leave a comment'></textarea><button>Comment</button></form>"
    )
    await agent.do("add a comment saying it works", replies=["no"])
    assert tab.js("window.submitted") is None
    await agent.do("leave a comment saying it works", replies=["yes"])
    assert tab.js("submitted") == {"text": "it works"}


async def test_one_option_with_another_chooses_both(page, do, tab):
    page("""<label><input type=radio name=cup>Large</label><label><input type=radio name=cup>Small</label>
        <label><input type=checkbox>Oat milk</label>""")
    await do("large with oat milk please")
    assert tab.js("[...document.querySelectorAll('input')].map(one => one.checked)") == [
        True,
        False,
        True,
    ]
