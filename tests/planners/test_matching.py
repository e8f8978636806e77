from decimal import Decimal

import pytest

from cdpagent.core.view import Element
from cdpagent.planners.direct.offers import prices
from tests.planners.still_page import acts_on, view_of


def clicks(said, label):
    plain_link = {"href": "https://shop.example/next", "effect": "get"}
    element = Element(1, "link", label, attributes=plain_link)
    if label.startswith(("Add", "Delete")):
        element = Element(1, "button", label)
    return bool(acts_on(view_of(element), f"click {said}"))


@pytest.mark.parametrize(
    ("said", "label"),
    [
        ("log in", "Sign in"),
        ("check out", "Checkout"),
        ("add to my cart", "Add to basket"),
        ("add two cart", "Add to cart"),
        ("add to card", "Add to cart"),
        ("whether", "Weather"),
        ("setings", "Settings"),
        ("step twenty one", "Step 21"),
        ("cafe", "Café"),
        ("inbox", "Inbox (12)"),
        ("terms and conditions", "Terms & Conditions"),
        ("close", "×"),
    ],
)
def test_these_are_the_same(said, label):
    assert clicks(said, label)


@pytest.mark.parametrize(
    ("said", "label"),
    [
        ("delete my account", "Create account"),
        ("subscribe", "Unsubscribe"),
        ("unfollow", "Follow"),
        ("sign in", "Sign out"),
        ("sign up", "Sign in"),
        ("enable", "Disable"),
        ("import", "Export"),
        ("increase", "Decrease"),
        ("save", "Don't save"),
        ("account", "Delete account"),
        ("Maria", "Mario"),
        ("Austria", "Australia"),
        ("order 1041", "Order 1042"),
        ("card", "Cart"),
        ("C", "C++"),
    ],
)
def test_these_are_not(said, label):
    assert not clicks(said, label)


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("1.299,00 €", ["1299"]),
        ("1 299,50 €", ["1299.5"]),
        ("CHF 1'299.90", ["1299.9"]),
        ("$1,299", ["1299"]),
        ("$ 19 99", ["19.99"]),
        ("£20 12 reviews", ["20"]),
        ("Model 3 $450", ["450"]),
        ("Was $30 Now $24.50", ["24.5"]),
        ("$24 Save $6", ["24"]),
        ("$24 + $3.99 shipping", ["24"]),
        ("$24 Free shipping over $10", ["24"]),
        ("$5 off! $45", ["45"]),
        ("£3.00 (£1.50/kg)", ["3"]),
    ],
)
def test_prices(text, amounts):
    assert [amount for amount, _, _ in prices(text)] == list(map(Decimal, amounts))
