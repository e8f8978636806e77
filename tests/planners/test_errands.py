"""A verb on an item, wherever the application keeps it, and the context of a command."""

import pytest

from cdpagent.core.view import Element
from tests.planners.still_page import acts_on, block, field, view_of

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


@pytest.mark.parametrize(
    ("control", "words", "text"),
    [
        (field(1, "File"), "set the file to notes dot txt", "notes.txt"),
        (field(1, "Username"), "my username is sam", "sam"),
        (
            Element(1, "textbox", "Password", None, frozenset({"editable", "secret"})),
            "the password is maple dash river dash four two",
            "maple-river-42",
        ),
    ],
)
def test_spoken_signs_and_digits_go_in_as_symbols(control, words, text):
    assert acts_on(view_of(control), words)[0].value == text
