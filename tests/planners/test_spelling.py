"""Spelling, and the case that a field wants."""

import json
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdpagent.core import events
from cdpagent.core.view import Element
from cdpagent.language.en import spoken
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct.decide import Act
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.understand import understand
from tests.planners.hearing import Speaker
from tests.planners.still_page import EDITABLE, acts_on, field, view_of

SIGN_IN = """<form><label>Username <input id=user name=user autofocus></label>
<label>Password <input id=word name=word type=password></label><button>Sign in</button></form>"""
FORM = view_of(
    Element(1, "textbox", "Reference", "", EDITABLE | {"focused"}),
    *(field(*one) for one in enumerate(("Town", "User name", "Postcode", "Full name"), 2)),
    Element(6, "textbox", "Message", "", EDITABLE | {"multiline"}),
    Element(7, "button", "Spell check"),
    Element(8, "textbox", "Password", None, EDITABLE | {"secret"}),
)


@pytest.fixture
def say(runner):
    return Speaker(runner)


def typed(words, *, spoken=True):
    verdict = understand(Phrase.of(words), replace(Scene.of(FORM), spoken=spoken)).verdict
    moves = verdict.candidate.moves if isinstance(verdict, Act) else ()
    return [(move.control.label, move.action.text) for move in moves if move.action]


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("Spell kilo, india, mike.", "kim"),
        ("spell K I M", "kim"),
        ("Spell K-I-M.", "kim"),
        ("Please spell out KIM", "kim"),
        ("Spell capital Juliet, Oscar, underscore, 7.", "Jo_7"),
        ("Spell tango, lima, too.", "tl2"),
        ("spell all caps a b dash forty two", "AB-42"),
        ("spell b as in boy, double o, k, exclamation mark", "book!"),
        ("spell alpha bravo delete charlie", "ac"),
        ("Spell B, $19.", "b19$"),
        ("spell j at x dot c o", "j@x.co"),
    ],
)
def test_characters_go_in_at_the_cursor(words, text):
    assert typed(words) == [("Reference", text)]


@pytest.mark.parametrize(
    ("words", "label", "text"),
    [
        ("set the town to leads, spelled L E E D S", "Town", "Leeds"),
        ("Type leads, spelled L, E, E, D, S, in town.", "Town", "Leeds"),
        ("type leads in town, spelled lima echo echo delta sierra", "Town", "Leeds"),
        ("Leads, spelled L-E-E-D-S.", "Reference", "Leeds"),
        ("my full name is Ann Lee, spelled L E I G H", "Full name", "Ann Leigh"),
        ("spell K I M in the user name", "User name", "kim"),
        ("type slough in town", "Town", "Slough"),
        ("set town to newcastle upon tyne", "Town", "Newcastle upon Tyne"),
        ("type Sam in user name", "User name", "sam"),
        ("set the postcode to ls1 4ab", "Postcode", "LS1 4AB"),
        ("set the postcode to 10,115", "Postcode", "10115"),
        ("type Slough in town, all lower case", "Town", "slough"),
        ("Set the town to Slough, no caps.", "Town", "slough"),
        ("type Sam, all lowercase, in reference", "Reference", "sam"),
        ('type "slough" in town', "Town", "slough"),
        ("type it was spelled a bit oddly in message", "Message", "it was spelled a bit oddly"),
        ("type I cannot spell in message", "Message", "I cannot spell"),
        ("set the password to spell capital B, 4, hash", "Password", "B4#"),
    ],
)
def test_a_value_is_written_as_it_was_spelled_or_as_its_field_wants(words, label, text):
    assert typed(words) == [(label, text)]


def test_typed_words_keep_their_case():
    assert typed("type slough in town", spoken=False) == [("Town", "slough")]


@pytest.mark.parametrize(
    "words",
    [
        "spell kilo, indeed, mike",
        "Spell mike, $2, $2.",
        "Spell L and U and K.",
        "set town to Leeds, spelled L, E, eddy, D, S",
        "set the password to spell bravo, banana",
    ],
)
def test_spelling_with_a_word_in_it_types_nothing(words):
    assert typed(words) == []


def test_a_label_comes_before_spelling_that_is_none():
    assert acts_on(FORM, "spell check")[0].action.kind == "click"


@given(st.text("abcXYZ019 -_.@#!$%&*+=?/()", min_size=1, max_size=12))
def test_what_is_spelled_back_spells_the_same_text(text):
    assert spoken.characters(spoken.spell_out(text)) == text


async def test_letters_go_where_the_caret_is(page, tab, say):
    page("<label>Code <input id=code value=ad></label>")
    tab.js("code.focus(); code.setSelectionRange(1, 1)")
    result = await say("Spell bravo, charlie.")
    assert (tab.js("code.value"), result.say) == ("abcd", "Typed B, C in Code. It now reads abcd.")


async def test_signing_in_by_spelling_counts_the_password_and_keeps_none_of_it(
    page, tab, runner, say
):
    page(SIGN_IN)
    await say("Spell kilo, india, mike.")
    await say("Next field.")
    first = await say("Spell capital quebec, zulu.")
    second = await say("Spell x-ray, 7, ~hash.")
    assert first.say == "Typed 2 characters in Password."
    assert second.say == "Typed 3 characters in Password. That makes 5. I may have misheard one."
    assert (await say("Spell that back.")).say.endswith("I have typed 5 characters in it.")
    await say("What did you hear?")
    await say("Click sign in.")
    assert tab.js("submitted") == {"user": "kim", "word": "Qzx7#"}
    shown = [one for one in runner.events if not isinstance(one, events.TaskStarted)]
    kept = json.dumps([*map(repr, shown), repr(runner.session)]).casefold()
    assert not [part for part in ("quebec", "zulu", "x-ray", "qz", "x7#") if part in kept]


async def test_spell_mode_takes_only_characters(page, tab, say):
    page(SIGN_IN)
    assert (await say("Spell mode.")).say.startswith("Spelling in Username.")
    for words in ("Kilo.", "I, N.", "Delete.", "Mike."):
        assert (await say(words)).status == "done"
    assert (await say("Click sign in.")).status == "failed"
    assert (await say("Spell that back.")).say == "Username: K, I, M."
    await say("Next field.")
    await say("Alpha, bravo, 4.")
    assert (await say("Delete.")).say == "Deleted 1 character. That makes 2."
    assert tab.js("[user.value, word.value, window.submitted]") == ["kim", "ab", None]
    assert (await say("Stop spelling.")).say == "Spell mode is off."
    await say("Click sign in.")
    assert tab.js("submitted.word") == "ab"


async def test_spell_mode_ends_with_its_field_and_obeys_nothing_meant_for_it(page, tab, say):
    page(f"{SIGN_IN}<button id=delete>Delete</button>")
    await say("Spell mode.")
    tab.js("user.remove()")
    assert "spell mode is off" in (await say("Delete.")).say
    assert tab.js("clicks") == []


async def test_a_form_takes_spelled_answers(page, tab, say):
    page(SIGN_IN)
    await say("Fill out this form.", "Spell K, I, M.", "Spell capital bravo, 4, hash.", "Yes.")
    assert tab.js("submitted") == {"user": "kim", "word": "B4#"}


@pytest.mark.parametrize(("replies", "word"), [((), ""), (("Password.",), "Qz7")])
async def test_a_password_is_not_read_out_because_next_field_went_unheard(
    page, tab, runner, say, replies, word
):
    page(SIGN_IN)
    await say("Spell kilo, india, mike.")
    result = await say("Spell capital quebec, zulu, 7.", *replies)
    assert tab.js("[user.value, word.value]") == ["kim", word]
    shown = repr([one for one in runner.events if not isinstance(one, events.TaskStarted)])
    assert not re.search("quebec|qz7|Q, Z", f"{shown} {result.say}", re.IGNORECASE)


async def test_nor_does_a_password_go_into_a_user_name_that_is_still_empty(page, tab, say):
    page(SIGN_IN)
    await say("Spell capital quebec, zulu, 7, kilo, hash, mike, 4, tango.")
    assert tab.js("user.value") == ""


async def test_a_user_name_can_still_be_added_to(page, tab, say):
    page(SIGN_IN)
    await say("Spell kilo, india, mike.")
    await say("Spell 4.", "Username.")
    await say("Spell 2 in the username.")
    assert tab.js("[user.value, word.value]") == ["kim42", ""]
