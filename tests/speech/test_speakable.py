import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdpagent.speech.speakable import sentences


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("# Title\n**Bold** and [a link](https://x.org/y)", ["Title.", "Bold and a link."]),
        ("- one\n- `two`", ["one.", "two."]),
        ("1. Red\n2. Blue", ["1: Red.", "2: Blue."]),
        ("42.", ["42."]),
        ("| A | B |\n|---|---|\n| 1 | 2 |", ["A, B.", "1, 2."]),
        ("Opened https://www.example.com/docs/?q=1.", ["Opened example dot com slash docs."]),
        ("https://me:secret@example.com/a/very/long/path/to/somewhere", ["example dot com."]),
        ("jo_do42@example.co.uk?", ["jo underscore do 4 2 at example dot co dot uk?"]),
        ("$12.50 or £1 or $0.99", ["12 dollars and 50 cents or 1 pound or 99 cents."]),
        ("€1.5 million", ["1.5 million euros."]),
        ("Call 555-123-4567?", ["Call 5 5 5, 1 2 3, 4 5 6 7?"]),
        ("Is +15551234 right?", ["Is plus 1 5 5 5 1 2 3 4 right?"]),
        ("Pi is 3.14159265 in 2026", ["Pi is 3.14159265 in 2026."]),
        ('Clicking "Q&A" 🎉[12]', ["Clicking Q and A."]),
        ("Ask Dr. Who. Then wait!", ["Ask Dr. Who.", "Then wait!"]),
        ("Say [[h@loU]]", ["Say h@loU."]),
        ("---", []),
    ],
)  # fmt: skip
def test_sentences(written, said):
    assert sentences(written) == said


def test_a_long_sentence_is_cut_between_words():
    text = "first the river, " * 15 + "and then the sea " * 30 + "ends."
    parts = sentences(text)
    assert max(map(len, parts)) <= 121
    assert " ".join(parts).replace(",", "") == text.replace(",", "")


@given(st.text(max_size=400))
def test_any_text_gives_short_sentences_with_something_to_say(text):
    for sentence in sentences(text):
        assert len(sentence) <= 122
        assert any(map(str.isalnum, sentence))
