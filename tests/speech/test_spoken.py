import datetime as dt
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cdpagent.language.en import spoken

TODAY = dt.date(2026, 3, 4)  # a Wednesday

FORMS = {
    spoken.email: {
        "jane dot doe at example dot com": "jane.doe@example.com",
        "Jane.Doe at example.com.": "jane.doe@example.com",
        "Jane, dot, Doe, at Example. Dot com.": "jane.doe@example.com",
        "My email address is Jane Doe at example.co.uk, please.": "janedoe@example.co.uk",
        "J-A-N-E underscore ninety nine at mail dash box dot org": "jane_99@mail-box.org",
        "first dot last plus news at one dot example": "first.last+news@one.example",
        "b i double l at sign example dot com": "bill@example.com",
        "a-b-c@example.com": "a-b-c@example.com",
        "pat at at-home dot org": "pat@at-home.org",
        "jane.doe.example.com": None,
        "meet me at noon": None,
        "write to jane at example.com": None,
        "jane at example.com and press enter": None,
    },
    spoken.web_address: {
        "docs dot python dot org slash three": "docs.python.org/3",
        "Wikipedia.org.": "wikipedia.org",
        "HTTPS://Example.com/A?b=C": "https://example.com/A?b=C",
        "w w w dot capital one dot com": "www.capitalone.com",
        "https colon slash slash example dot org": "https://example.org",
        "local host colon eighty eighty": "localhost:8080",
        "one two seven dot zero dot zero dot one": "127.0.0.1",
        "the docs on python.org": None,
        "example.com right now": None,
        "the settings": None,
        "3.5": None,
    },
    spoken.number: {
        "one thousand two hundred and fifty point five": "1250.5",
        "1,250.": "1250",
        "$12.50": "12.50",
        "twelve dollars and five cents": "12.05",
        "twelve pounds fifty": "12.50",
        "ninety nine cents": "0.99",
        "minus three": "-3",
        "point oh five": "0.05",
        "three point fourteen": "3.14",
        "two and a half": "2.5",
        "two and a half million": "2500000",
        "1.5 million": "1500000",
        "two hundred thousand": "200000",
        "half a dozen": "6",
        "a hundred": "100",
        "twenty twenty six": "2026",
        "one oh five": "105",
        "zero": "0",
        "Too.": "2",
        "fifteen percent": "15",
        "three fifty": None,
        "1,5": None,
        "two or three": None,
        "lots": None,
    },
    spoken.ordinal: {"the twenty-first": 21, "3rd.": 3, "the second one": 2, "three": None},
    spoken.digits: {
        "double four oh seven": "4407",
        "double oh seven": "007",
        "0, 1, 2-3.": "0123",
        "twelve thirty four": "1234",
        "twenty, four": "204",
        "four apples": None,
    },
    spoken.phone: {
        "plus one five five five one two three four five six seven": "+15551234567",
        "(555) 123-4567.": "5551234567",
        "one eight hundred triple five oh one nine nine": "18005550199",
        "oh two oh seven nine four six oh nine five eight": "02079460958",
        "twelve": None,
    },
    spoken.time: {
        "three thirty p m": "15:30",
        "3.30 p.m.": "15:30",
        "330pm": "15:30",
        "nine oh five in the morning": "09:05",
        "quarter to one pm": "12:45",
        "ten to midnight": "23:50",
        "half past seven in the evening": "19:30",
        "twelve a m": "00:00",
        "noon": "12:00",
        "eleven o'clock at night": "23:00",
        "fifteen hundred hours": "15:00",
        "25:00": None,
        "3:75": None,
        "soon": None,
    },
    spoken.spelled: {
        "capital j a n e": "Jane",
        "J-A-N-E.": "jane",
        "juliet alpha november echo": "jane",
        "b as in bravo, i, double l": "bill",
        "all caps s w one a space two": "SW1A 2",
        "jay a n e exclamation mark": "jane!",
        "see you": None,
        "hotel India": None,
        "a cat": None,
        "1 2 3": None,
    },
    spoken.dictation: {
        "hello comma world full stop new line bye": "hello, world.\nBye",
        "Hello, comma, how are you? Question mark.": "Hello, how are you?",
        "it works period thanks": "it works. Thanks",
        "he said open quote hi close quote": 'he said "hi"',
        "the trial period needs a comma": "the trial period needs a comma",
        "say literal comma now": "say comma now",
        "colon cancer": "colon cancer",
        "  Left, as it is. ": "  Left, as it is. ",
    },
    spoken.numerals: {"tab twenty one of a shop": "tab 21 of a shop"},
}
DATED = {
    spoken.date: {
        "March fifth twenty twenty six": "2026-03-05",
        "the twenty first of June, nineteen ninety": "1990-06-21",
        "July 4th, 1976.": "1976-07-04",
        "May second nineteen oh five": "1905-05-02",
        "January 20, 2027": "2027-01-20",
        "first of May two thousand and five": "2005-05-01",
        "March 4th": "2026-03-04",
        "March 3rd": "2027-03-03",
        "February 29": "2028-02-29",
        "Thursday the 5th of March": "2026-03-05",
        "tomorrow": "2026-03-05",
        "the day after tomorrow": "2026-03-06",
        "in two weeks": "2026-03-18",
        "a week from today": "2026-03-11",
        "next Friday": "2026-03-06",
        "next Wednesday": "2026-03-11",
        "last Monday": "2026-03-02",
        "3/5/1990": "1990-03-05",
        "25/12/2026": "2026-12-25",
        "2026-10-20": "2026-10-20",
        "2026-13-01": None,
        "February 30th": None,
        "February 30th 2026": None,
        "March 2026": None,
        "market 5": None,
        "five": None,
    },
    spoken.month: {
        "March twenty twenty seven": "2027-03",
        "February": "2027-02",
        "next month": "2026-04",
        "09/28": "2028-09",
        "2026-11": "2026-11",
        "13/28": None,
    },
    spoken.date_time: {
        "tomorrow at three thirty p m": "2026-03-05T15:30",
        "9 a.m. on March 6th": "2026-03-06T09:00",
        "March 6, 2027, 10:15": "2027-03-06T10:15",
        "Friday evening at seven": "2026-03-06T19:00",
        "tonight at eight": "2026-03-04T20:00",
        "2026-03-05T15:30": "2026-03-05T15:30",
        "March 5 2026": None,
    },
}


def cases(table):
    return [
        pytest.param(form, said, written, id=f"{form.__name__}: {said}")
        for form, examples in table.items()
        for said, written in examples.items()
    ]


@pytest.mark.parametrize(("form", "said", "written"), cases(FORMS))
def test_forms(form, said, written):
    assert form(said) == written


@pytest.mark.parametrize(("form", "said", "written"), cases(DATED))
def test_dates(form, said, written):
    assert form(said, today=TODAY) == written


def test_the_caller_decides_the_order_of_day_and_month():
    assert spoken.date("3/5/1990", day_first=True) == "1990-05-03"


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("3/5/65", "1965-03-05"),
        ("3/5/31", "2031-03-05"),
        ("25/12/2026", "2026-12-25"),
        ("45/1/05", None),
        ("2 decade 1990", None),
        ("in 99999 years", None),
    ],
)
def test_a_date_is_not_made_up(said, written):
    assert spoken.date(said, today=TODAY) == written


@settings(max_examples=40)
@given(st.dates(dt.date(1900, 1, 1), dt.date(2099, 12, 31)))
def test_every_written_date_comes_back(day):
    assert spoken.date(f"{day:%B} {day.day}, {day.year}.") == day.isoformat()
    assert spoken.date(f"{day.day} {day:%b} {day.year}") == day.isoformat()


WORDS = sorted({word for table in (FORMS | DATED).values() for it in table for word in it.split()})


@settings(max_examples=200)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=6).map(" ".join))
def test_any_words_give_a_value_or_none(text):
    for form in FORMS | DATED:
        assert isinstance(form(text), str | int | None)
    if (number := spoken.number(text)) is not None:
        float(number)


def test_importing_loads_nothing_heavy():
    code = "import sys, cdpagent.language.en.spoken; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "av", "onnxruntime"} & set(loaded)
