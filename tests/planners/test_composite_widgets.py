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
