"""Which row of a table or a list the words mean, and what it is then called."""

import pytest

from cdpagent.language.en.slots import SLOTS
from cdpagent.language.phrase import Phrase


def table(title, head, *rows):
    cells = "".join(
        f"<tr><td>{row.replace('|', '<td>')}<td><button id=r{at}>Archive</button>"
        for at, row in enumerate(rows, 1)
    )
    return f"<h1>{title}</h1><table><tr><th>{head.replace('|', '<th>')}<th>{cells}</table>"


MAIL = table("Inbox", "From|Subject", "Omar Haddad|Notes from Priya", "Priya Nair|Lunch")
TRANSFERS = table(
    "Transfers", "Ref|From|To|Pallets", "T-14|Bristol|Hull|31", "T-25|Derby|Bristol|8"
)
ORDERS = table("Orders", "Order|Customer|Items", "1041|Abe|3", "1042|Bea|12")
RUN_TOGETHER = "<h1>Inbox</h1>" + "".join(
    f"<div><b>{name}</b> <span>{subject}</span> <button id=r{at}>Archive</button></div>"
    for at, name, subject in (
        (1, "Omar Haddad", "Fwd: some notes from Priya"),
        (2, "Priya Nair", "Lunch on the roof today"),
    )
)
FILES = """<h1>Files</h1><div id=files></div><div id=menu role=menu hidden>
  <div role=menuitem tabindex=0 onclick="gone = file; menu.hidden = true">Delete</div></div><script>
  files.innerHTML = ["plan.md", "scan.png", "tax.csv"].map((name) =>
    `<div style="cursor: pointer" oncontextmenu="file = '${name}'; return menu.hidden = false">${name}</div>`).join("")
</script>"""
BULK = (
    """<h1>Orders</h1><button onclick="this.append('.');
    shipped = [...document.querySelectorAll(':checked')].map((one) => one.ariaLabel)">Mark as shipped</button>
    <table><tr><th><th>Order<th>Customer"""
    + "".join(
        f"<tr><td><input type=checkbox aria-label={code} {'checked' * (code == 501)}><td>{code}<td>{name}"
        for code, name in ((501, "Abe"), (502, "Bea"), (503, "Cyd"))
    )
    + "</table>"
)


@pytest.mark.parametrize(
    ("html", "words", "row"),
    [
        (MAIL, "archive the email from Priya", "r2"),
        (RUN_TOGETHER, "archive Omar's email", "r1"),
        (RUN_TOGETHER, "archive Priya's email", "r2"),
        (RUN_TOGETHER.replace("Priya Nair", "Sam Cole"), "archive the email from Priya", ""),
        (RUN_TOGETHER.replace("Priya Nair", "Sam Cole"), "archive the notes from Priya", "r1"),
        (TRANSFERS, "archive the transfer to Bristol", "r2"),
        (TRANSFERS, "archive the transfer from Bristol", "r1"),
        (TRANSFERS, "archive transfer 8", ""),
        (ORDERS, "archive order 12", ""),
        (ORDERS, "archive order 1042", "r2"),
    ],
    ids=lambda value: value[:34],
)
async def test_a_word_counts_in_its_own_column(page, clicked, html, words, row):
    page(html)
    assert await clicked(words) == row


async def test_a_row_is_called_by_its_identifier_too(page, do):
    page(TRANSFERS)
    assert (await do("archive T-25")).say == "Archived T-25, Derby."


async def test_the_question_names_the_file_whose_context_menu_it_is(agent, show, tab):
    show(FILES)
    result = await agent.do("delete scan dot png", yes=True)
    assert tab.js("gone") == "scan.png"
    assert result.questions[0].startswith('Press "Delete" for "scan.png"')


@pytest.mark.parametrize(
    ("rows", "shipped"),
    [
        ("order 503", ["503"]),
        ("all the orders", ["501", "502", "503"]),
        ("the last two orders", ["502", "503"]),
        ("Bea's order and Cyd's order", ["502", "503"]),
        ("all the orders except 502", ["501", "503"]),
        ("Bea's order and Dan's order", None),
        ("all the refunds", None),
    ],
)
async def test_a_toolbars_verb_is_for_just_the_rows_named(agent, show, tab, rows, shipped):
    show(BULK)
    await agent.do(f"mark {rows} as shipped", yes=True)
    assert tab.js("window.shipped") == shipped


async def test_rows_are_ticked_as_before_if_the_toolbar_lacks_the_verb(agent, show, tab):
    show(BULK)
    assert (await agent.do("print all the orders")).status != "done"
    assert tab.js("[...document.querySelectorAll(':checked')].map((one) => one.ariaLabel)") == [
        "501"
    ]


async def test_a_whole_name_beats_a_longer_one_with_another_ending(agent, show, tab):
    show(FILES.replace('"tax.csv"', '"plan.md.bak"'))
    await agent.do("delete plan dot md", yes=True)
    assert tab.js("gone") == "plan.md"


async def test_a_couple_is_two(page, clicked):
    page("<ul><li>Trowel <button id=a>Add</button><li>Watering can <button id=b>Add</button></ul>")
    assert await clicked("add a couple of watering cans") == "b b"


@pytest.mark.parametrize(
    ("words", "address"),
    [
        ("compress notes dot md", None),
        ("unzip backup dot zip", None),
        ("hacker news dot com", "https://hackernews.com"),
        ("example dot de", "https://example.de"),
    ],
)
def test_several_words_alone_are_an_address_only_with_a_sites_ending(words, address):
    assert SLOTS["site"].read(Phrase.of(words)) == address


def dated_mail(*dates):
    rows = (
        f"<li><a id=m{at} href=/{at}>Note from {name}</a> <span>{date}</span></li>"
        for at, (name, date) in enumerate(zip(("Ann", "Bo", "Ann"), dates, strict=True))
    )
    return f"<h1>Inbox</h1><ul>{''.join(rows)}</ul>"


@pytest.mark.parametrize(
    ("words", "opened"),
    [
        ("open the latest note", "m1"),
        ("open the most recent note from Ann", "m2"),
        ("open the oldest one", "m0"),
        ("open the second oldest note", "m2"),
    ],
)
async def test_the_latest_item_goes_by_its_date(page, clicked, words, opened):
    page(dated_mail("2 March 2026", "9 March 2026", "5 March 2026"))
    assert await clicked(words) == opened


async def test_with_no_dates_the_latest_is_only_a_guess(page, clicked):
    page(dated_mail("short", "long", "brief"))
    assert await clicked("open the latest note from Ann") == ""
    assert await clicked("open the latest note from Ann", "yes") == "m0"


async def test_a_thing_goes_by_the_word_before_its_size(page, clicked):
    page(
        "<h1>Shop</h1><ul><li><h2>Pan lid 28 cm</h2><button id=lid>Add</button>"
        "<li><h2>Olive oil 500 ml</h2><button id=oil>Add</button></ul>"
    )
    assert await clicked("add the oil and the lid") == "oil lid"
