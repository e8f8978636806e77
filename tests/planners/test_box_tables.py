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
