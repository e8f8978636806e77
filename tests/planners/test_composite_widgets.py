"""Menus, trees, toolbars and ranges that are made of several ARIA roles."""

import pytest

from cdpagent.core.view import Element, Text
from tests.planners.still_page import acts_on, block, view_of

MENU_BAR = """<ul role=menubar><li role=none>
  <a role=menuitem href=#shop aria-haspopup=true aria-expanded=false>Shop</a>
  <ul role=menu hidden><li role=none><a role=menuitem href=#new>New in</a><li role=none>
    <a role=menuitem href=#garden aria-haspopup=true aria-expanded=false>Garden</a>
    <ul role=menu hidden><li role=none><a role=menuitem href=#seeds>Seeds</a></ul></ul></ul>
<h1 id=title>Home</h1><script>
const [shop, , garden, seeds] = document.links;
const open = (one) => { one.ariaExpanded = true; one.nextElementSibling.hidden = false };
shop.onclick = (event) => { event.preventDefault(); open(shop) };
garden.onpointerover = () => open(garden);
for (const link of [garden, seeds]) link.onclick = () => {
  title.innerText = link.innerText;
  for (const menu of document.querySelectorAll("[role=menu]")) menu.hidden = true;
};
</script>"""
TREE = """<ul role=tree><li role=treeitem aria-expanded=false><span>Trips</span>
  <ul role=group hidden><li role=treeitem aria-expanded=false><span>Trip 2</span>
    <ul role=group hidden><li role=treeitem>trip-2A.pdf<li role=treeitem>trip-2B.pdf</ul></ul>
  <li role=treeitem aria-expanded=false><span>Bills</span>
  <ul role=group hidden><li role=treeitem>bill-2B.pdf</ul></ul>
<label>Open file <input id=shown readonly></label><script>
onclick = ({ target }) => {
  const entry = target.closest("[role=treeitem]"), group = entry.querySelector("ul");
  if (group) entry.ariaExpanded = !(group.hidden = !group.hidden);
  else shown.value = entry.innerText;
};
</script>"""


@pytest.mark.parametrize(
    "words", ["go to seeds", "choose shop, garden, seeds", "choose Shop > Garden > Seeds"]
)
async def test_a_submenu_that_is_a_link_opens_under_the_pointer(do, show, tab, words):
    show(MENU_BAR)
    await do(words)
    assert tab.js("title.innerText") == "Seeds"


@pytest.mark.parametrize(
    "words", ["open trips, trip 2, trip 2B", "open trips then trip 2 then trip 2B"]
)
async def test_a_path_through_a_tree_needs_no_files_ending(do, show, tab, words):
    show(TREE)
    await do(words)
    assert tab.js("shown.value") == "trip-2B.pdf"


def ranged(role, name, value, **attributes):
    states = frozenset({"editable"} if role == "spinbutton" else ())
    return view_of(Element(1, role, name, value, states, attributes=attributes))


@pytest.mark.parametrize(
    ("reads", "said", "wanted"),
    [
        ("1 minute 30 seconds of 5 minutes", "3 minutes", "180"),
        ("1:30", "1:10", "70"),
        ("90 minutes", "3 minutes", "3"),
    ],
)
def test_a_time_goes_on_a_slider_in_the_unit_that_it_counts(reads, said, wanted):
    view = ranged("slider", "Length", "90", min="0", max="300", reads=reads)
    assert acts_on(view, f"set length to {said}")[0].value == wanted


@pytest.mark.parametrize(("low", "wanted"), [(0, "2"), (1, "3")])
def test_a_month_goes_into_a_spinner_by_its_range(low, wanted):
    view = ranged("spinbutton", "Month", "11", min=str(low), max=str(low + 11))
    assert acts_on(view, "set the month to March")[0].value == wanted


def test_a_toolbars_box_is_a_setting():
    buttons = block("item", Text("Clipboard"), Element(1, "button", "Copy"))
    rest = block("item", Element(2, "checkbox", "Night mode"), Element(3, "link", "Help"))
    assert acts_on(view_of(block("list", buttons, rest)), "turn on night mode")[0].action.ref == 2


async def test_a_button_that_is_released_is_not_said_to_be_pressed(do, show):
    show("<button aria-pressed=true onclick='this.ariaPressed = false'>Mute</button>")
    assert (await do("unmute")).say == "Turned off Mute."


SITE_TREE = """<nav><ul role=tree><li role=none>
  <a role=treeitem href=#about aria-expanded=false aria-owns=about>About</a>
  <ul role=group id=about hidden><li role=none>
    <a role=treeitem href=#team aria-expanded=false aria-owns=team>Team</a>
    <ul role=group id=team hidden><li role=none><a role=treeitem href=#jobs>Jobs</a></ul></ul>
  <li role=none><a role=treeitem href=#shop>Shop</a></ul></nav><h1 id=title>Home</h1><script>
clicked = [];
onclick = (event) => {
  event.preventDefault();
  clicked.push(title.innerText = event.target.innerText);
  event.target.ariaCurrent = "page";
};
onkeydown = ({ key, target }) => {
  if (key !== "ArrowRight") return;
  target.ariaExpanded = true;
  target.nextElementSibling.hidden = false;
};
</script>"""


@pytest.mark.parametrize(
    ("words", "clicked"), [("open about, team, jobs", ["Jobs"]), ("open shop", ["Shop"])]
)
async def test_a_sites_tree_is_unfolded_and_only_the_page_is_clicked(do, show, tab, words, clicked):
    show(SITE_TREE)
    await do(words)
    assert tab.js("clicked") == clicked


LEDGER_ROW = """<tr><td tabindex=-1>{}</td>
  <td><div><span role=button tabindex=-1>{}</span><input hidden></div></td>
  <td><button aria-haspopup=true>{}</button>
    <ul role=menu hidden><li role=menuitem>Food<li role=menuitem>Home<li role=menuitem>Car</ul>"""
LEDGER = f"""<table role=grid><thead><tr><th>Day<th>Payee<th>Category<tbody id=rows>
{LEDGER_ROW.format("Monday", "Corner Bakery", "Food")}
{LEDGER_ROW.format("Friday", "Ace Garage", "Car")}</table><script>
const swap = (shown, hidden) => {{ shown.hidden = false; hidden.hidden = true }};
onclick = ({{ target }}) => {{
  const next = target.nextElementSibling;
  if (target.role === "button") {{ swap(next, target); next.focus() }}
  else if (target.ariaHasPopup) next.hidden = false;
  else if (target.role === "menuitem") {{
    target.parentElement.previousElementSibling.innerText = target.innerText;
    target.parentElement.hidden = true;
  }}
}};
onkeydown = ({{ key, target }}) => {{
  if (key !== "Enter") return;
  target.previousElementSibling.innerText = target.value;
  swap(target.previousElementSibling, target);
}};
</script>"""


@pytest.mark.parametrize(
    ("words", "row"),
    [
        ("set the category for Ace Garage to Home", "Friday Ace Garage Home"),
        ("change the payee of Ace Garage to Ace Tyres", "Friday Ace Tyres Car"),
    ],
)
async def test_a_grids_cell_may_hold_a_menu_or_a_hidden_editor(do, show, tab, words, row):
    show(LEDGER)
    await do(words)
    rows = tab.js("[...rows.rows].map((row) => row.innerText.split(/\\s+/).join(' '))")
    assert rows == ["Monday Corner Bakery Food", row]


CHORE = """<li role=option><button aria-label=star></button> {}
  <span><button aria-label="move up" onclick="rise(this)"></button></span>"""
CHORES = f"""<style>button {{ width: 20px; height: 20px }} span {{ display: none }}
li {{ height: 30px }} li:hover span {{ display: inline }}</style>
<ul role=listbox id=chores aria-label=Chores>
{"".join(map(CHORE.format, ("Dishes", "Laundry", "Windows")))}</ul><script>
rise = (button, row = button.closest("li")) => row.previousElementSibling.before(row);
</script>"""


async def test_it_stays_with_a_row_that_has_moved_from_under_the_pointer(do, show, tab):
    show(CHORES)
    await do("move windows up")
    await do("move it up")
    assert tab.js("chores.innerText").split() == ["Windows", "Dishes", "Laundry"]


def test_an_editor_with_no_label_goes_by_the_heading_over_its_toolbar():
    editor = Element(3, "textbox", "", states=frozenset({"editable", "multiline"}))
    town = Element(1, "textbox", "Town", states=frozenset({"editable"}))
    heading = block("heading", Text("Requests"))
    view = view_of(town, heading, block("group", Element(2, "button", "Bold")), editor)
    assert acts_on(view, "type a cot in requests")[0].action.ref == 3


@pytest.mark.parametrize(("words", "ref"), [("go back a month", 1), ("go forward a month", 2)])
def test_a_calendar_is_turned_by_its_own_buttons(words, ref):
    view = view_of(Element(1, "button", "Previous month"), Element(2, "button", "Next month"))
    assert acts_on(view, words)[0].action.ref == ref
