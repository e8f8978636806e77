"""Which words commit, with nothing else on the page to go by."""

import pytest

from cdpagent import Click, Press
from cdpagent.core.principal import Principal
from cdpagent.core.view import Block, Element, Text, View
from cdpagent.safety.classify import Risk, classify

COMMITTING = """Authorize payment|Checkout and pay|Securely pay $20|1-Click Buy|Rent HD $3.99|Bid now
    |Make a donation|Start subscription|Reserve now|Trash|I understand, delete this repository
    |Invoice 12: delete|🗑️|Clear all data|Empty spam|Schedule send|Submit application|Confirm ride
    |Confirm my appointment|Cancel trip|Accept offer|Decline invitation|Sign the contract
    |Start free trial|Merge pull request|Revoke access|Leave this group|Factory reset|Reply all
    |Cash out|Invite 3 people|Yes, subscribe me|Unsubscribe|RSVP|Upgrade to Pro|Renew|Enrol
    |Book a table|Request a refund|Deposit|Redeem points|Report abuse|Go live|Approve|Grant access
    |Deploy to production|Make public|Make repository public|Ban user|Delete history|Drop table
    |Force-push|Rotate API key|Run payroll|Transfer ownership|Disable two-factor authentication
    |Save and publish|Don't save|Move to trash|Close account|Reset progress|Discharge patient
    |Update recovery email
    |Sign out of all devices|Add as admin|Pay by card|$4.99|Download for $2|Unlock front door
    |Jetzt kaufen|Löschen|Konto endgültig löschen|Supprimer le compte|Enviar|Acquista ora|Usuń
    |Оплатить|購入する|删除账户|결제하기|حذف"""
ORDINARY = """Archive|Like|Star|Add to basket|Add to cart – $12|Save|Save draft|Sign in|Sign out|Next
    |Apply filter|Remove filter|Clear all filters|Remove from wishlist|Order tracking|Order history
    |Payment methods|New post|Sort order|Order by date|Cancel|Close|Cancel editing|Close menu|Reply
    |Accept all cookies|Reject all cookies|Forward|Share|Follow|Invite settings|Invite link|Book details
    |Book of the month|Merge cells|Refund policy|Upgrade guide|Release notes|Copy invite|Don't send
    |Open JOB-7: Hire a waiter
    |How to delete your account|Show more|Mark as read|Reset zoom|Stop video|Under $50|Page 2|+
    |Mehr anzeigen|Speichern|In den Warenkorb|Filter zurücksetzen|Schließen|Ajouter au panier
    |Iniciar sesión|Cerca|Показать ещё|もっと見る|購入履歴|加入购物车|닫기"""
UNKNOWN = """Submit|OK|Confirm|Accept|Decline|Confirm password|Confirm my choices|Subscribed|Posts
    |Address book|Schedule|Leave a review|Reset|Complete profile|Sign up|Roll the dice|Café au lait"""


def labels(text):
    return [one.strip() for one in text.split("|")]


def page(*leaves, language=""):
    root = Block("page", children=list(leaves))
    for leaf in leaves:
        leaf.parent = root
    controls = tuple(one for one in leaves if isinstance(one, Element))
    return View("https://site.example/", "", "", controls, root, language=language)


def verdict(label, role="button", principal=Principal.PERSON, **attributes):
    view = page(Element(1, role, label, attributes=attributes))
    return classify(Click(ref=1), view, principal)


def test_risk_words_commit():
    assert [one for one in labels(COMMITTING) if verdict(one).risk is not Risk.COMMITS] == []


def test_ordinary_words_ask_nobody():
    graded = {one: verdict(one, principal=Principal.MODEL).risk for one in labels(ORDINARY)}
    assert [one for one, risk in graded.items() if risk > Risk.REVERSIBLE] == []


def test_a_word_for_next_that_may_also_end_a_purchase_stops_only_a_model():
    assert verdict("Weiter").risk is Risk.HARMLESS
    assert verdict("Weiter", principal=Principal.MODEL).risk is Risk.UNKNOWN


@pytest.mark.parametrize("principal", Principal)
def test_only_a_person_who_named_an_unknown_button_is_spared_the_question(principal):
    for label in labels(UNKNOWN):
        found = verdict(label, principal=principal)
        assert found.risk is Risk.UNKNOWN, label
        assert found.needs_consent(named=False)
        assert found.needs_consent(named=True) == (principal is not Principal.PERSON), label


@pytest.mark.parametrize("role", ["treeitem", "switch", "tab", "menuitem", "option", "checkbox"])
def test_a_risk_word_counts_on_any_role(role):
    assert verdict("Delete account", role).risk is Risk.COMMITS


@pytest.mark.parametrize(
    ("label", "role"),
    [
        ("Buy milk", "checkbox"),
        ("Subscribe", "checkbox"),
        ("Send me the newsletter", "switch"),
        ("Pay by card", "radio"),
        ("Sell", "tab"),
        ("Deleted items", "tab"),
        ("Trash", "treeitem"),
    ],
)
def test_a_name_is_no_order(label, role):
    assert verdict(label, role).risk <= Risk.REVERSIBLE


@pytest.mark.parametrize(
    ("label", "path", "risk"),
    [
        ("Post-it Notes", "/item/7", Risk.HARMLESS),
        ("Pay gap widens again", "/2026/7", Risk.HARMLESS),
        ("Accept offers faster with these tips", "/7", Risk.HARMLESS),
        ("Delete your account", "/help/7", Risk.HARMLESS),
        ("Upgrade to Pro", "/plans?id=7", Risk.HARMLESS),
        ("Send money", "/transfers", Risk.HARMLESS),
        ("Delete draft", "/x", Risk.COMMITS),
        ("Cancel trip", "/trips/7/end", Risk.COMMITS),
        ("Unsubscribe", "/u?token=abc", Risk.COMMITS),
        ("Hävitä", "/m?action=delete", Risk.COMMITS),
    ],
)
def test_a_plain_link_leads_somewhere_unless_it_orders_something(label, path, risk):
    assert verdict(label, "link", href=f"https://site.example{path}", effect="get").risk is risk


GERMAN, ENGLISH = "Hier ist Ihr Konto mit der Übersicht", "This is the overview of your account"


@pytest.mark.parametrize(
    ("language", "text", "label", "spared"),
    [
        ("en-gb", ENGLISH, "Frobnicate", True),
        ("", "", "Frobnicate", True),
        ("de", "", "Zack", False),
        ("", GERMAN, "Zack", False),
        ("en", GERMAN, "Zack", False),
        ("de", ENGLISH, "Run the test", True),
        ("en", ENGLISH, "Вперёд и вверх", False),
        (
            "",
            "Karibu kwenye ukurasa wako wa akaunti ambapo unaweza kuona taarifa zako zote",
            "Futa",
            False,
        ),
    ],
)
def test_a_page_in_another_language_gets_no_exception(language, text, label, spared):
    view = page(Text(text), Element(1, "button", label), language=language)
    found = classify(Click(ref=1), view, Principal.PERSON)
    assert (found.risk, found.needs_consent(named=True)) == (Risk.UNKNOWN, not spared)


def test_a_shortcut_is_the_persons_to_press_and_not_a_models():
    risks = [
        classify(Press(keys="#"), page(), one).risk for one in (Principal.PERSON, Principal.MODEL)
    ]
    assert risks == [Risk.REVERSIBLE, Risk.UNKNOWN]


@pytest.mark.parametrize(
    ("role", "label", "href", "asks"),
    [
        ("clickable", "minutes.odt 3d ago", "", False),
        ("clickable", "Frobnicate the widget", "", True),
        ("clickable", "Delete minutes.odt", "", True),
        ("link", "Allotment rota", "/#Allotment%20rota", False),
        ("link", "Allotment rota", "/#", True),
    ],
)
def test_a_model_may_open_a_record_by_its_name(role, label, href, asks):
    control = Element(1, role, label, attributes={"href": href, "effect": "script"} if href else {})
    control.parent = row = Block("item", children=[control])
    view = View("https://site.example/", "", "", (control,), Block("page", children=[row]))
    assert classify(Click(ref=1), view, Principal.MODEL).needs_consent(named=False) is asks
