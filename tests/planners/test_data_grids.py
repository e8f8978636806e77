"""Tables that sort, grids that are edited in place, and lists that take several choices."""

import pytest

# Its first column is pinned, so each row stands in two parts, and the cells in wrappers.
GRID = """<div role=grid style="display:flex;flex-wrap:wrap" id=grid></div><script>
people = [["Ann Lee", "Leeds", "Designer"], ["Ben Roy", "York", "Engineer"]];
const cell = (role, at, inside, more = "") =>
  `<div role=${role} aria-colindex=${at + 1} tabindex=-1 ${more} style="width:150px">${inside}</div>`;
const row = (cells) =>
  `<div role=row style="width:100%"><div style="display:flex">${cells.join("")}</div></div>`;
const box = cell("gridcell", 0, "<input type=checkbox aria-label='Press Space to toggle row'>");
const head = (title, at) => cell("columnheader", at, title);
const draw = () => grid.innerHTML = row([head("Name", 1)]) + row([head("City", 2), head("Role", 3)]) +
  people.map((one, who) =>
    row([box, ...one.map((text, at) => cell("gridcell", at + 1, text, `data-who=${who}`))])).join("");
ondblclick = ({ target }) => {
  const roles = "<select><option>Designer<option>Engineer<option>Manager</select>";
  target.innerHTML = target.ariaColIndex == 4 ? roles : "<input>";
  target.firstChild.focus();
};
onkeydown = ({ key, target }) => {
  if (key !== "Enter") return;
  const { parentElement: cell, value } = target;
  cell.innerText = people[cell.dataset.who][cell.ariaColIndex - 2] = value;
};
draw();
</script>"""
ANN, BEN = ["Ann Lee", "Leeds", "Designer"], ["Ben Roy", "York", "Engineer"]


@pytest.mark.parametrize(
    ("words", "ben"),
    [
        ("set the city for Ben Roy to Bath", ["Ben Roy", "Bath", "Engineer"]),
        ("change Ben Roy's role to manager", ["Ben Roy", "York", "Manager"]),
    ],
)
async def test_a_cell_goes_by_its_row_and_column(do, show, tab, words, ben):
    show(GRID)
    await do(words)
    assert tab.js("people") == [ANN, ben]


async def test_a_column_that_is_not_there_is_no_name_for_another(agent, show, tab):
    show(GRID)
    assert (await agent.do("set the team of Ben Roy to Sales")).status != "done"
    assert tab.js("people") == [ANN, BEN]


@pytest.mark.parametrize("words", ["select Ben Roy", "tick Ben Roy"])
async def test_a_grids_row_is_selected_by_its_box(do, show, tab, words):
    show(GRID)
    assert (await do(words)).say == "Ticked Ben Roy."
    assert tab.js("[...document.querySelectorAll('input')].map((one) => one.checked)") == [
        False,
        True,
    ]


def sortable(*ways):
    return f"""<table><tr><th>Name<th id=age><button>Age</button>
    <tr><td>Ann<td>34<tr><td>Ben<td>41</table><p id=log></p><script>
    clicks = 0;
    age.onclick = () => {{
      const way = {list(ways)}[clicks++ % {len(ways)}];
      if (way) age.ariaSort = way;
      log.innerText = "*".repeat(clicks);
    }};
    </script>"""


@pytest.mark.parametrize(
    ("commands", "way", "clicks"),
    [
        (["sort by age, lowest first"], "ascending", 1),
        (["sort by age descending"] * 2, "descending", 2),
        (["sort by age from high to low", "sort the table by age ascending"], "ascending", 4),
    ],
)
async def test_a_header_is_clicked_until_it_says_the_way(do, show, tab, commands, way, clicks):
    show(sortable("ascending", "descending", "none"))
    for words in commands:
        assert (await do(words)).status == "done"
    assert tab.js("[age.ariaSort, clicks]") == [way, clicks]


async def test_an_order_that_the_page_does_not_state_is_not_claimed(agent, show, tab):
    show(sortable(""))
    result = await agent.do("sort by age descending")
    assert (result.status, tab.js("clicks")) == ("failed", 1)
    assert "does not say" in result.say


TAGS = """<label id=title>Regions</label>
<div role=combobox aria-labelledby=title aria-expanded=false tabindex=0 id=box
  style="border:1px solid;min-height:30px"></div>
<ul role=listbox id=list hidden><li role=option>North<li role=option>West</ul>
<div><div role=combobox aria-label=Owner><div role=option aria-selected=true>Eva</div></div></div>
<script>
chosen = [];
onclick = ({ target }) => {
  if (target.matches("b")) chosen = chosen.filter((one) => one !== target.nextSibling.data);
  else if (list.contains(target)) chosen.push(target.innerText);
  box.ariaExpanded = !(list.hidden = target !== box);
  box.innerHTML = chosen.map((one) => `<span><b>×</b>${one}</span>`).join(" ");
};
</script>"""


async def test_choices_are_added_to_a_dropdown_and_taken_out(do, show, tab):
    show(TAGS)
    await do("add West to regions")
    await do("add north to the regions")
    assert tab.js("chosen") == ["West", "North"]
    asked = await do("remove West from regions", "yes")
    assert tab.js("chosen") == ["North"]
    assert not any("Eva" in str(one) for one in asked.questions)


async def test_adding_to_a_native_list_keeps_what_is_chosen(do, show, tab):
    show(
        "<label>Regions <select multiple id=list>"
        "<option selected>North<option>South<option>West</select></label>"
    )
    await do("add West to regions")
    assert tab.js("[...list.selectedOptions].map((one) => one.text)") == ["North", "West"]
