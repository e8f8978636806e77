"""Finding a target, a value and a command again, with no browser."""

import datetime as dt

import pytest

from cdpagent.core.errors import UsageError
from cdpagent.core.routine import Routine, RoutineStep, Target
from cdpagent.core.view import Element, Text
from cdpagent.planners.routine import values
from cdpagent.planners.routine.commands import read_command, values_in
from cdpagent.planners.routine.labels import Likeness, likeness
from cdpagent.planners.routine.outcomes import without_secrets
from cdpagent.planners.routine.targets import Survey
from tests.planners.still_page import block, field, view_of

TODAY = dt.date(2031, 3, 4)
REWORDED = """Email=E-mail address|Save=Save changes|Sign in=Log in|Amount=Amount (USD) *|Name=Full name
    |Issues 4=Issues 12|Cart (2)=Basket|Submit report=Send the report|City=Enter your city"""
OTHERS = """Save=Save draft|Save=Don't save|Name=Company name|Archive=Unarchive|Order 4=Order 5
    |Delete=Delete all|Amount (USD)=Amount (EUR)|Pay $5=Pay $50|All=Select all|Import=Export"""


def test_a_label_may_be_reworded_but_not_changed():
    for pairs, is_same in ((REWORDED, True), (OTHERS, False)):
        for was, now in (pair.strip().split("=") for pair in pairs.split("|")):
            assert (likeness(was, now) >= Likeness.REWORDED) == is_same, (was, now)


def described(view, ref):
    survey = Survey(view)
    return survey.describe(survey.index.control(ref))


def found(view, target):
    match = Survey(view).find(target)
    return match.sure.element.ref if match.sure else [one.element.ref for one in match.doubtful]


def rows(kind, **refs):
    lines = (
        block(kind, Text(title.replace("_", " ")), Element(ref, "button", "Delete"))
        for title, ref in refs.items()
    )
    return view_of(block("list", *lines))


def test_a_row_is_kept_by_its_title_and_not_by_its_place():
    target = described(rows("row", Rent_March=1, Rent_April=2), 1)
    assert found(rows("item", Gas=5, Rent_April=6, Rent_March=7), target) == 7
    assert found(rows("row", Rent_April=2), target) == [2]
    assert found(rows("row", Gas=3), target) == []
    assert found(rows("row", Rent_April=2), described(rows("row", Rent_March=1), 1)) == [2]


def test_a_twin_does_not_stand_in_for_one_that_has_gone():
    def page(**refs):
        return view_of(
            *(
                block("group", field(ref, "Street"), name=f"{name} address")
                for name, ref in refs.items()
            )
        )

    target = described(page(Billing=1, Shipping=2), 2)
    assert found(page(Shipping=3, Billing=4), target) == 3
    assert found(page(Billing=1), target) == [1]
    assert found(page(Billing=1), described(page(Shipping=2), 2)) == [1]


def test_a_neighbour_or_a_dialogs_button_is_not_the_target():
    target = described(
        view_of(Element(1, "button", "Save"), Element(2, "button", "Save changes")), 1
    )
    assert not isinstance(found(view_of(Element(2, "button", "Save changes")), target), int)
    assert found(view_of(block("dialog", Element(3, "button", "Save"))), target) == [3]


def test_a_password_goes_only_into_a_secret_field():
    assert found(view_of(field(1, "Password")), Target(role="password", label="Password")) == []


def step(role="textbox", **given):
    return RoutineStep.model_validate(
        {"do": "type", "target": {"role": role}, "ask": "it", **given}
    )


def test_only_a_relative_date_stays_relative():
    typed = step(text="03/05/2031", date="2031-03-05")
    assert values.relative_day(typed, "set the date to tomorrow", TODAY) == "tomorrow"
    assert values.relative_day(typed, "set the date to March 5", TODAY) == ""
    later = values.filled(typed, "tomorrow", dt.date(2031, 12, 30))
    assert (later.value, later.arguments["date"]) == ("12/31/2031", "2031-12-31")


@pytest.mark.parametrize(
    ("role", "given", "typed"),
    [
        ("textbox", "007", "007"),
        ("textbox", "forty", "forty"),
        ("spinbutton", "€ 1.234,50", "1234.50"),
        ("spinbutton", "12,5", "12.5"),
        ("spinbutton", "1,234", None),
        ("date", "25/12/2031", "2031-12-25"),
        ("date", "01/02/2031", None),
    ],
)
def test_a_value_is_fitted_to_its_field_or_refused(role, given, typed):
    if typed is None:
        with pytest.raises(UsageError, match=given):
            values.filled(step(role, text="4"), given, TODAY)
    else:
        assert values.filled(step(role, text="4"), given, TODAY).value == typed


def test_the_rest_of_a_column_settles_what_reads_two_ways():
    number, day = step("spinbutton", text="4"), step("date", text="2031-01-01")
    assert values.settled(number, ["1.200", "12,50"])[0] == "1200"
    assert values.settled(number, ["1.200", "12.50"])[0] == "1.200"
    with pytest.raises(UsageError):
        values.filled(number, values.settled(number, ["1.200", "7"])[0], TODAY)
    assert values.settled(day, ["01/02/2031", "25/02/2031"])[0] == "2031-02-01"


def test_a_copied_value_is_read_by_its_label():
    source = values.source_of(view_of(Text("Previous total: $3"), Text("Total: $5")), "$5")
    assert (
        values.read(view_of(Text("Total"), Text("$8"), Text("Previous total: $5")), source) == "$8"
    )
    assert values.read(view_of(Text("Previous total: $5")), source) is None
    assert values.read(view_of(Text("Total: $1"), Text("Total: $2")), source) is None


def test_an_address_is_kept_without_its_secrets():
    url = "https://sam:pw@a.example/x?id=4&token=abc&api_key=k#access_token=z"
    assert without_secrets(url) == "https://a.example/x?id=4"


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Please start recording.", ("record", "")),
        ("Save the routine as expense report.", ("save", "expense report")),
        ("save that as a routine called Pay Rent", ("save", "Pay Rent")),
        ("Expense report.", ("run", "expense-report")),
        ("run my expense report routine", ("run", "expense-report")),
        ("run the routine nothing", ("run", "nothing")),
        ("run all", None),
        ("don't run expense report", None),
        ("open the expense report", None),
        ("expense report is due on Friday", None),
    ],
)
def test_commands(said, meant):
    command = read_command(said, ["expense-report"])
    assert (command and (command.op, command.name)) == meant


def test_values_follow_their_names():
    routine = Routine(step=[step(text="4", ask="amount"), step(text="x", ask="note")])
    command = read_command("run claim with note fish and chips, and the amount 40", ["claim"])
    assert values_in(command.given, "claim", routine) == {"note": "fish and chips", "amount": "40"}
    with pytest.raises(UsageError, match="takes amount and note"):
        values_in(read_command("run claim with tip 4", ["claim"]).given, "claim", routine)
