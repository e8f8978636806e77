"""Words in any order or form act only when all of them are accounted for."""

import pytest

from cdpagent.core.view import Element, Text
from tests.planners.still_page import acts_on, block, view_of

BILLS = "<h1>Bills</h1><table><tr><th>Payee<th>Due<th>Status<th></tr>" + "".join(
    f"<tr><td>{payee}<td>{due}<td>Open<td><button id=pay-{key}>Pay now</button> "
    f"<button id=query-{key}>Dispute</button> <button id=remove-{key}>Remove</button>"
    for key, payee, due in [
        ("water", "City Water", "Mar 1"),
        ("power", "Brightline Electric", "Mar 12"),
        ("bank", "Northbank", "2027-04-02"),
    ]
) + "</table>"  # fmt: skip
TRAPS = """<a id=post href=/p>Post a job</a> <button id=lock>Lock front door</button>
    <button id=data>Download my data</button> <button id=discard>Discard</button>
    <button id=faq aria-expanded=false>Can I cancel at any time?</button>
    <button id=account>Delete account</button><main><ul>
    <li><a id=cook href=/1>Pastry cook</a> in Exeter <button id=queue>Add to queue</button>
    <li><a id=nurse href=/2>Dental nurse</a> in Bath <button id=other>Add to queue</button>
    </ul></main>"""
ORDER = """<form id=order><label>Name <input name=name></label>
    <label>Arrival time <input type=time name=time></label>
    <label>Email <input type=email name=email></label>
    <label>Adults <select name=adults><option>1<option>2</select></label>
    <label>Cabin <select name=cabin><option>Economy<option>Business</select></label>
    <label><input type=checkbox name=olives>Olives</label>
    <label><input type=checkbox name=offers checked>Marketing emails</label>
    <button id=send>Add pizza to order</button></form>"""


async def test_to_call_a_thing_something_offers_the_whole_name(page, agent, tab):
    page("<label>Piece name <input id=n></label><label>Height <input></label>")
    await agent.do("call the piece Speckled teapot", replies=["yes"])
    assert tab.js("n.value") == "Speckled teapot"


@pytest.mark.parametrize(
    ("said", "shown", "same"),
    [
        ("March first", "Mar 1", True),
        ("the twelfth of March", "12 March 2027", True),
        ("April 2nd", "2027-04-02", True),
        ("March first", "Mar 12, 1 item", False),
        ("6 pm", "18:00", True),
        ("three thirty p.m.", "3:30 PM", True),
        ("3 am", "3:00 PM", False),
    ],
)
def test_dates_and_times(said, shown, same):
    rows = [
        block("row", Text(text), Element(ref, "button", "Edit"))
        for ref, text in enumerate((shown, "Some day"), 1)
    ]
    moves = acts_on(view_of(block("table", *rows)), f"edit the row for {said}")
    assert [move.action.ref for move in moves] == [1] * same


async def test_words_in_another_order_or_form(page, clicked):
    page(BILLS)
    for said, expected in {
        "pay the electricity bill": "pay-power",
        "pay the bill due March first": "pay-water",
        "dispute the Northbank bill": "query-bank",
        "pay the gas bill": "",
        "pay half of the water bill": "",
        "remove Northbank's status": "",
    }.items():
        assert await clicked(said) == expected, said


async def test_a_part_of_a_label_does_not_make_it_the_target(page, clicked):
    page(TRAPS)
    for said in (
        "open the front door",
        "lock the back door",
        "delete my data",
        "delete that",
        "cancel my plan",
        "add the nurse to my playlist",
    ):
        assert await clicked(said) == "", said
    assert await clicked("open the first job") == "cook"


async def test_values_in_few_words(page, agent, do, tab):
    page(ORDER)
    for said in ("email John about it", "name of the game", "enter your name in the name field"):
        assert (await agent.do(said)).steps == [], said
    for said in (
        "arrival time 9 am",
        "two adults",
        "business class",
        "stop sending me marketing emails, then add olives",
    ):
        await do(said)
    assert tab.js("[clicks, Object.fromEntries(new FormData(order))]") == [
        [],
        {
            "name": "",
            "time": "09:00",
            "email": "",
            "adults": "2",
            "cabin": "Business",
            "olives": "on",
        },
    ]


async def test_menu_paths_waiting_and_site_names(page, agent, do, tab):
    page("""<button id=file aria-haspopup=menu onclick="menu.hidden = false">File</button>
        <div role=menu id=menu hidden><button role=menuitem id=export
          onclick="setTimeout(() => this.after('Report ready'), 300)">Export</button></div>""")
    await do("choose File > Export and wait until it says report ready")
    assert tab.js("[clicks, menu.textContent.includes('Report ready')]") == [
        ["file", "export"],
        True,
    ]
    assert (await agent.do("wait for the report to go away")).steps == []
    unknown = await agent.do("go to Examplepedia", yes=True)
    assert (unknown.status, unknown.steps) == ("needs_reply", [])
