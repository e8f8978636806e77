"""Questions about one record of a list, a value beside its label, and a line of status."""

import datetime as dt

import pytest

from cdpagent.core.view import Element, Text
from tests.planners.still_page import block, field, view_of
from tests.planners.test_tallies import REFS, answer, control, heading, lines, row


def mailbox(*dates):
    mails = (
        ("Hana Ito", "Lunch moved", "Greg is coming too"),
        ("Greg Moss", "Contract signed", "Copy attached"),
        ("Greg Moss", "Party on 3 March 2099", "Please reply"),
        ("Hana Ito", "Team photos", "Here they are"),
    )
    items = (
        block("item", Text(who), control(subject, "link"), Text(start), *lines(date))
        for (who, subject, start), date in zip(mails, dates, strict=True)
    )
    return view_of(heading("Inbox", 1), block("list", *items))


def days_ago(days):
    day = dt.date.today() - dt.timedelta(days)
    return f"{day:%b} {day.day}"


def comment(who, text):
    head = block("line", control(who, "link"), Text("commented 2 days ago"))
    return block("item", head, *lines(text), control("Reply"))


def cell(prompt, *output):
    editor = Element(
        next(REFS), "textbox", prompt, "print(x)", frozenset({"editable", "multiline"})
    )
    return block("item", block("item", editor), block("item", *lines(*output)))


ORDERS = view_of(
    heading("Orders", 1),
    block(
        "table",
        row("Order", "Date", "Customer", "Total", "Status", "Last contacted", level=1),
        row("#1003", "21 Dec 2026", "Ann Cole", "$75.00", "Pending", "Never"),
        row("#1002", "9 Nov 2026", "Raj Rao", "$310.50", "Refunded", "Never"),
        row("#1001", "3 Nov 2026", "Ann Cole", "$20.00", "Paid", "Never"),
    ),
)
RECEIPT = view_of(
    heading("Order #4471", 1),
    block("item", heading("Shipping address", 3), *lines("14 Harbour Road")),
    block(
        "table",
        row("Item", "Qty", "Price", level=1),
        row("Desk lamp", "1", "£34.00"),
        row("LED bulb", "3", "£12.00"),
    ),
    *lines("Shipping £4.50", "Total £50.50"),
    field(next(REFS), "Gift note", "For Mia"),
)
PULL = view_of(
    heading("Fix the cache", 1),
    *lines("marta wants to merge 3 commits into main"),
    block(
        "list",
        comment("marta", "Can this be merged today?"),
        comment("jules", "Looks fine."),
        block("item", heading("Checks passed", 3), heading("Merging is blocked", 3)),
    ),
    block("complementary", heading("Assignees", 4), *lines("deepak"), heading("Labels", 4)),
)
DASHBOARD = view_of(
    block("item", *lines("Revenue", "$45,231", "+20% on May")),
    block("line", Text("Available balance"), heading("£1,204.11")),
    block(
        "list",
        block("item", *lines("Host", "Region", "CPU")),
        block("item", *lines("atlas", "Frankfurt", "42%")),
        block("item", *lines("borealis", "Dublin", "91%")),
    ),
)
HELP = view_of(
    *lines("Delivery takes 3 days."), heading("Delivery prices", 3), *lines("From £3.95")
)
AGENDA = view_of(
    *(
        block("item", heading(day), block("list", *(block("item", *one) for one in events)))
        for day, *events in (
            (
                "Monday",
                [Text("9:30"), control("Standup", "link")],
                [Text("14:00"), control("Dentist", "link")],
            ),
            (
                "Tuesday",
                [Text("11:00"), control("Review", "link")],
                [Text("16:00"), control("Piano", "link")],
            ),
        )
    )
)
NOTEBOOK = view_of(cell("[1]:", "[1]:", "1204"), cell("[2]:", "37.5"), cell("[ ]:"))


@pytest.mark.parametrize(
    "dates",
    [
        ("10:42", "9:15 AM", days_ago(40), days_ago(300)),
        ("5 min ago", "2 hours ago", "3 days ago", "9 days ago"),
        ("Yesterday", "Yesterday", days_ago(9), "3/4/24"),
    ],
)
def test_a_mailbox_is_read_by_sender_and_date(dates):
    view = mailbox(*dates)
    assert "Contract signed" in answer(view, "what's the latest email from Greg?")
    assert "Lunch moved" in answer(view, "read the last message from Hana")
    assert answer(view, "who is the most recent email from?") == "It is by Hana Ito."
    assert answer(view, "how many emails are from Greg?") == "2 of the 4 shown here."
    assert answer(view, "do I have any mail from Greg?").count("Greg") == 2
    assert not answer(view, "is there an email from Paula?")


@pytest.mark.parametrize(
    ("view", "question", "told"),
    [
        (ORDERS, "how much was the last order?", "Total for Ann Cole: $75.00."),
        (ORDERS, "what's the status of the second order?", "Status for Raj Rao: Refunded."),
        (ORDERS, "what's the total of the last row?", "Total for Ann Cole: $20.00."),
        (ORDERS, "when was Raj's order?", "Date for Raj Rao: 9 Nov 2026."),
        (ORDERS, "has order 1002 been paid?", "Status for Raj Rao: Refunded."),
        (ORDERS, "has Raj paid?", "Status for Raj Rao: Refunded."),
        (RECEIPT, "how much was shipping?", "Shipping £4.50"),
        (RECEIPT, "where is it being shipped to?", "Shipping address: 14 Harbour Road."),
        (RECEIPT, "how many bulbs did I order?", "Qty for LED bulb: 3."),
        (RECEIPT, "what did I put for the gift note?", "Gift note: For Mia."),
        (PULL, "can this be merged?", "Merging is blocked"),
        (PULL, "read the last comment", "jules commented 2 days ago. Looks fine."),
        (PULL, "how many comments are there?", "I count 2."),
        (PULL, "who is it assigned to?", "Assignees: deepak."),
        (DASHBOARD, "what's the revenue?", "Revenue: $45,231."),
        (DASHBOARD, "what's my balance?", "Available balance: £1,204.11."),
        (DASHBOARD, "what region is borealis in?", "borealis Dublin 91%"),
        (HELP, "how long does delivery take?", "Delivery takes 3 days."),
        (AGENDA, "when is the dentist?", "14:00, Dentist is under Monday."),
        (NOTEBOOK, "what's the output?", "The output is: 37.5"),
        (NOTEBOOK, "read the first cell's output", "The output is: 1204"),
        (NOTEBOOK, "what's the output of the last cell?", "It shows no output."),
    ],
)
def test_the_answer_is_about_the_thing_that_was_named(view, question, told):
    assert answer(view, question) == told


def test_a_column_of_figures_has_its_extremes():
    assert "#1002" in answer(ORDERS, "which order has the highest total?")
    assert "#1001" in answer(ORDERS, "who has the lowest total?")
    assert not answer(ORDERS, "which order has the highest status?")


@pytest.mark.parametrize(
    ("view", "question"),
    [
        (ORDERS, "is order 1007 paid?"),
        (ORDERS, "what's the total for order 1009?"),
        (ORDERS, "what's the total of the ninth order?"),
        (ORDERS, "what's the total of Zed's last order?"),
        (ORDERS, "what's the average total?"),
        (ORDERS, "what's the phone number for order 1002?"),
        (RECEIPT, "how much is the floor lamp?"),
        (RECEIPT, "what's the output?"),
        (DASHBOARD, "what's my savings balance?"),
    ],
)
def test_another_record_or_a_tables_header_is_no_answer(view, question):
    assert not answer(view, question)
