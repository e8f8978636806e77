"""Finding a target, a value and a command again, with no browser."""

import datetime as dt

import pytest

from cdpagent.core.errors import UsageError
from cdpagent.core.routine import Routine, RoutineStep, Target
from cdpagent.core.view import Element, Text
from cdpagent.planners.routine import following, values
from cdpagent.planners.routine.commands import read_command, values_in
from cdpagent.planners.routine.labels import Likeness, Setting, likeness
from cdpagent.planners.routine.notices import tells
from cdpagent.planners.routine.outcomes import without_secrets
from cdpagent.planners.routine.parameters import with_parameters
from cdpagent.planners.routine.targets import Survey
from tests.planners.still_page import block, field, view_of

TODAY = dt.date(2031, 3, 4)
REWORDED = """Email=E-mail address|Save=Save changes|Sign in=Log in|Amount=Amount (USD) *|Name=Full name
    |Issues 4=Issues 12|Cart (2)=Basket|Submit report=Send the report|City=Enter your city
    |Export CSV=Export as CSV|Phone=Phone no.|Continue=Continue →|Date of birth=Birth date
    |Delete=Yes, delete|Active=Is active|Submit order=Submit"""
OTHERS = """Save=Save draft|Save=Don't save|Name=Company name|Archive=Unarchive|Order 4=Order 5
    |Delete=Delete all|Amount (USD)=Amount (EUR)|Pay $5=Pay $50|All=Select all|Import=Export
    |Plan A=Plan|Delete=Delete page|Transfer to savings=Transfer from savings
    |Save draft=Save|Delete=No, delete nothing"""


def test_a_label_may_be_reworded_but_not_changed():
    for pairs, is_same in ((REWORDED, True), (OTHERS, False)):
        for was, now in (pair.strip().split("=") for pair in pairs.split("|")):
            assert (likeness(was, now) >= Likeness.REWORDED) == is_same, (was, now)


@pytest.mark.parametrize(
    ("was", "now", "setting", "is_same"),
    [
        ("Submit request", "Submit leave request", {}, True),
        ("Reason", "Reason for leave", {"is_field": True}, True),
        ("Reason", "Leave reason", {"is_field": True}, True),
        ("Reason", "New reason", {"is_field": True}, False),
        ("Request", "Leave request", {}, False),
        ("Close", "Close request", {}, False),
        ("Cancel request", "Cancel", {}, False),
        ("Delete", "Delete request", {"in_row": True}, True),
    ],
)
def test_a_label_may_gain_the_pages_subject(was, now, setting, is_same):
    found = likeness(was, now, Setting(frozenset({"new", "leave", "request"}), **setting))
    assert (found >= Likeness.REWORDED) == is_same


@pytest.mark.parametrize(
    ("was", "now", "is_same"),
    [
        ("Request sent", "Thanks! Your request has been submitted.", True),
        ("Saved claim 1", "Claim 2 was updated", True),
        ("Settings saved", "Success!", True),
        ("Thank you for your order", "Thanks for the order", True),
        ("Request sent", "Request rejected", False),
        ("Request sent", "Request saved as a draft", False),
        ("Request sent", "This request was already sent", False),
        ("Expense saved", "Expense over the limit", False),
        ("Invoice approved", "Invoice deleted successfully", False),
    ],
)
def test_a_notice_must_tell_of_the_same_deed(was, now, is_same):
    assert tells(was, now, set()) == is_same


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


def test_a_name_in_the_plural_is_another_name():
    target = described(rows("row", Ann_Lee=1, Bob_Ray=2), 1)
    assert found(rows("row", Ann_Lees=3, Bob_Ray=2), target) == [3]


def test_a_card_is_known_by_its_heading():
    def cards(*pairs):
        drawn = (
            block(
                "item", block("heading", Text(a), level=3), Text(b), Element(n, "button", "Renew")
            )
            for n, (a, b) in enumerate(map(str.split, pairs))
        )
        return view_of(block("list", *drawn))

    target = described(cards("Dune Herbert", "Emma Austen"), 1)
    assert found(cards("Room Emma", "Emma Austen"), target) == 1
    assert found(cards("Room Emma", "Dune Herbert"), target) == [0]


def test_a_bare_delete_must_stay_in_its_group():
    def page(name):
        return view_of(block("group", Element(1, "button", "Delete"), name=name))

    target = described(page("Profile photo"), 1)
    assert found(page("Your profile photo"), target) == 1
    assert found(page("Profile"), target) == [1]
    assert found(view_of(Element(1, "button", "Delete")), target) == [1]


def test_another_number_in_a_series_is_another_control():
    def page(*numbers):
        return view_of(*(Element(one, "link", f"Windows {one}") for one in numbers))

    assert found(page(8, 11), described(page(8, 10), 10)) == [11]


def test_what_a_parameters_old_value_led_to_is_not_taken():
    def find(view, ref, *change):
        match = following.find(Survey(view), described(view, ref), following.renamed(*change))
        return match.sure.element.ref if match.sure else [it.element.ref for it in match.doubtful]

    orders, people = rows("row", Order_17=1, Order_23=2), rows("row", Ann_Lee=1, Bob_Ray=2)
    assert find(orders, 1, "order number", "17", "23") == 2
    assert find(orders, 1, "quantity", "1", "23") == 1
    assert find(people, 1, "search", "Ann", "Bob") == [2]
    assert find(people, 1, "search", "Ann", "Cy") == [1]
    options = view_of(Element(1, "option", "Ann Lee"), Element(2, "option", "Bob Ray"))
    assert find(options, 1, "owner", "Ann", "Bob") == 2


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
        ("spinbutton", "1.25050E+03", "1250.50"),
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
        ("run expense report again", ("run", "expense-report")),
        ("record a routine called rent", ("record", "rent")),
        ("save what I just did as rent", ("save", "rent")),
        ("save the routine as", ("save", "")),
        ("rename the routine trip to Rome to holiday", ("rename", "trip to Rome")),
        ("run all", None),
        ("don't run expense report", None),
        ("open the expense report", None),
        ("expense report is due on Friday", None),
    ],
)
def test_commands(said, meant):
    command = read_command(said, ["expense-report", "trip to Rome"])
    assert (command and (command.op, command.name)) == meant


@pytest.mark.parametrize(
    ("said", "given"),
    [
        ("amount 40", {"amount": "40"}),
        ("with amount=40", {"amount": "40"}),
        ("with 40 as the amount", {"amount": "40"}),
        ("with note the amount is due and amount 5", {"note": "the amount is due", "amount": "5"}),
    ],
)
def test_ways_to_give_a_value(said, given):
    routine = Routine(step=[step(text="4", ask="amount"), step(text="x", ask="note")])
    assert values_in(read_command(f"run claim {said}", ["claim"]).given, "claim", routine) == given


def test_several_parameters_are_named_at_once():
    labels = ("Amount", "Date and time", "Note")
    steps = [RoutineStep(do="type", text=one, target=Target(label=one)) for one in labels]
    assert [*with_parameters(steps, "amount and the note")] == [0, 2]
    assert [*with_parameters(steps, "date and time")] == [1]


def test_values_follow_their_names():
    routine = Routine(step=[step(text="4", ask="amount"), step(text="x", ask="note")])
    command = read_command("run claim with note fish and chips, and the amount 40", ["claim"])
    assert values_in(command.given, "claim", routine) == {"note": "fish and chips", "amount": "40"}
    with pytest.raises(UsageError, match="takes amount and note"):
        values_in(read_command("run claim with tip 4", ["claim"]).given, "claim", routine)


def test_a_field_under_another_heading_is_not_the_one():
    def section(title, *fields):
        return [block("heading", Text(title), level=2), *(block("line", one) for one in fields)]

    def page(shipping):
        return view_of(*section("Billing", field(1, "Street")), *section("Shipping", shipping))

    target = Target(role="textbox", label="Street", row=("Shipping",), twins=True)
    assert found(page(field(2, "Street")), target) == 2
    assert isinstance(found(page(field(2, "Previous street")), target), list)
