"""What the profile refuses to keep as plain text."""

import pytest

from cdpagent.storage.profile import Profile, SensitiveDetail


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *((name, "hunter") for name in ("pwd", "Bank_PW", "wifi pass", "mypassword", "PIN", "cvv")),
        *((name, "x") for name in ("passport number", "driver's licence", "SSN", "credit card")),
        ("visa", "4111 1111 1111 1111"),
        ("note", "amex 3782-822463-10005 until May"),
        ("phone", "5555555555554444"),
        ("number", "078-05-1120"),
        ("phone", "078-05-1120"),
        ("reference", "ab 12 34 56 c"),
        ("number", "54362315K"),
        ("number", "390.533.447-05"),
        ("number", "2341 2341 2346"),
        ("number", "123-456-782"),
        ("number", "RCCMNL83S18D969H"),
        ("login", "Tr0ub4dor&3"),
        ("netflix", "hunter2"),
        ("bank login", "ann marzipan"),
        ("social", "219099999"),
        ("NHS number", "943 476 5919"),
    ],
)
def test_a_secret_is_refused_by_its_name_or_its_value(name, value):
    with pytest.raises(SensitiveDetail, match="under Secrets") as refusal:
        Profile().store(name, value)
    assert not Profile().path.exists()
    assert len(value) < 4 or value not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("phone", "+49 151 1234 5678"),
        ("phone", "123-456-782"),
        ("postcode", "94110-1234"),
        ("birthday", "1990-01-31"),
        ("address", "Flat 2, 10 Khyber Pass"),
        ("website", "https://a.example/?a=1&b=2"),
        ("customer number", "123456782"),
        ("library card", "20012345"),
        ("passenger name", "Ada King"),
        ("username", "ada1815"),
        ("login", "ada"),
        ("number plate", "AB12 CDE"),
        ("work email", "ada99@mail.example"),
    ],
)
def test_an_ordinary_detail_is_kept(name, value):
    Profile().store(name, value)
    assert Profile().lookup(name) == value


def test_a_secret_that_is_already_in_the_file_can_be_forgotten(home):
    home.mkdir()
    Profile().path.write_text("pwd = 'hunter2'")
    Profile().store("pwd", None)
    assert Profile().details() == {}
