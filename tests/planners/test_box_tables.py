"""A table that is only boxes side by side, under a line of buttons."""

import pytest

STYLE = "<style>.line { display: flex } .line > * { width: 120px; cursor: pointer }</style>"
TITLES = "".join(f"<button>{one}</button>" for one in ("Date", "Payee", "Notes", "Payment"))
LEDGER = f"{STYLE}<h1>Ledger</h1><section class=line>{TITLES}</section><div>" + "".join(
    "<div class=line>"
    + "".join(f"<div onclick=\"window.row = '{cells[1]}'\">{one}</div>" for one in cells)
    + f"<button id={cells[2]}>Archive</button></div>"
    for cells in (
        ("May 9", "Bright Power", "gas", "68.00"),
        ("May 14", "Noodle Bar", "tea", "27.00"),
    )
)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what is the payment for Noodle Bar?", "27.00"),
        ("how much was Bright Power?", "68.00"),
        ("read the Noodle Bar row", "Notes: tea"),
    ],
)
async def test_its_columns_are_known_by_what_stands_over_them(page, do, question, answer):
    page(LEDGER)
    assert answer in (await do(question)).say


async def test_the_row_of_an_answer_is_what_that_means(page, do, clicked):
    page(LEDGER)
    await do("how much was Noodle Bar?")
    assert await clicked("archive that entry") == "tea"


async def test_a_value_that_is_stated_presses_no_row_that_has_it(page, agent, tab):
    page(LEDGER)
    await agent.do("the payee is Noodle Bar")
    assert tab.js("window.row") is None


def members(header_style):
    rows = (("Name", "Group", "Posts"), ("Ann", "Admin", "12"), ("Bo", "Member", "3"))
    return (
        STYLE.replace("; cursor: pointer", "")
        + "<h1>Members</h1>"
        + "".join(
            f"<div class=line style='{header_style * (name == 'Name')}'>"
            f"<div><a id={name} href=/{name}>{name}</a></div><span>{group}</span><span>{posts}</span></div>"
            for name, group, posts in rows
        )
    )


async def test_plain_text_under_bold_titles_is_a_table(page, do, clicked):
    page(members("font-weight: bold"))
    assert "Posts for Bo: 3" in (await do("how many posts has Bo made?")).say
    assert await clicked("open his profile") == "Bo"


async def test_a_first_line_that_looks_like_the_rest_is_no_header(page, agent):
    page(members(""))
    assert all(getattr(one, "kind", "") != "table" for one in (await agent.observe()).root.walk())


# A cell's text gives way to its editor, and each row starts with an icon that selects it.
EDITED = """<style>.line { display: flex } .line > *, input { width: 120px; height: 24px }
  .line > .select { width: 20px } .line div div { height: 100% }</style>
<div class=line style="font-weight: bold"><div class=select></div>
  <div>Date</div><div>Payee</div><div>Notes</div><div>Payment</div></div><div id=list></div><script>
rows = [["05/23/2024", "Bakery", "", "8.00"], ["05/18/2024", "Taxis", "Delete account", "31.00"]];
picked = [];
const add = (parent, tag, more) => parent.appendChild(Object.assign(document.createElement(tag), more));
for (const row of rows) {
  const line = add(list, "div", { className: "line" });
  add(line, "div", { className: "select", onclick() { picked.push(row[1]); this.innerText = "✓"; } });
  row.forEach((_, at) => {
    const cell = add(line, "div");
    const swap = (tag, more) => (cell.replaceChildren(), add(cell, tag, more));
    const onkeydown = ({ key, target }) => { if (key === "Enter") draw((row[at] = target.value)); };
    const draw = () => swap("div", {
      textContent: row[at], onclick: () => swap("input", { value: row[at], onkeydown }).select(),
    });
    draw();
  });
}
</script>"""


@pytest.mark.parametrize(
    ("commands", "bakery"),
    [
        (["set the payment for Bakery to 9"], ["", "9"]),
        (["change the notes of Bakery to bread"], ["bread", "8.00"]),
        (["set the notes for Bakery to buns", "set the payment to 5"], ["buns", "5"]),
    ],
)
async def test_a_box_that_opens_an_editor_is_set_by_row_and_column(show, do, tab, commands, bakery):
    show(EDITED)
    for words in commands:
        assert "for Bakery" in (await do(words)).say
    assert [row[2:] for row in tab.js("rows")] == [bakery, ["Delete account", "31.00"]]


async def test_a_cell_that_reads_like_a_grave_button_is_not_opened_unasked(show, agent, tab):
    show(EDITED)
    result = await agent.do("set the notes for Taxis to airport")
    assert result.status == "needs_reply"
    assert tab.js("document.querySelector('input')") is None


async def test_a_plain_cell_may_open_on_a_double_click(show, do, tab):
    opens = "this.innerHTML = '<input>'; this.firstChild.focus()"
    keeps = "if (event.key === 'Enter') this.innerText = event.target.value"
    cell = f'<td ondblclick="{opens}" onkeydown="{keeps}">'
    show(f"<table><tr><th>Fruit<th>Stock<tr><td>Figs{cell}4<tr><td>Plums{cell}9</table>")
    await do("set the stock of Plums to 7")
    assert tab.js("document.body.innerText").split()[2:] == ["Figs", "4", "Plums", "7"]


@pytest.mark.parametrize("words", ["select Bakery", "tick the box next to Bakery"])
async def test_a_row_is_selected_by_its_icon(show, do, tab, words):
    show(EDITED)
    await do(words)
    assert tab.js("picked") == ["Bakery"]


async def test_to_type_a_rows_name_is_not_to_click_it(page, agent, tab):
    page(LEDGER)
    await agent.do("type Noodle Bar")
    assert tab.js("window.row") is None


async def test_a_question_with_no_name_is_about_the_row_at_hand(page, do, agent):
    page(LEDGER)
    await do("find Noodle Bar")
    assert (await do("who was it paid to?")).say == "Payee: Noodle Bar."
    assert "27.00" in (await do("how much did that cost?")).say
    assert "27.00" not in (await agent.do("what is the payment for Hill School?")).say


async def test_enter_is_not_pressed_in_a_row_that_is_being_filled_in(show, do, tab):
    show("""<table onkeydown="window.sent ||= event.key === 'Enter'"><tr><th>Payee<th>Amount<th>Note
        <tr><td><input id=payee value=Bakery><td id=cell>0.00<td><input></table><script>
        cell.onclick = () => {
          cell.innerHTML = "<input>";
          cell.firstChild.onblur = ({ target }) => (cell.innerText = target.value);
          cell.firstChild.focus();
        };
        payee.focus();</script>""")
    await do("set the amount to 12")
    assert tab.js("[cell.innerText, window.sent]") == ["12", False]
