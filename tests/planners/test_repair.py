"""Checking a value as it goes in, repairing it, and the user's own words."""

import pytest

from cdpagent.core.errors import UsageError
from cdpagent.core.view import Text
from cdpagent.planners.direct.sound_alikes import sound_alikes
from cdpagent.storage.own_words import OwnWord, OwnWords
from tests.planners.hearing import Speaker
from tests.planners.still_page import view_of

FORM = """<label>Username <input id=user autofocus></label>
<label>Password <input id=word type=password></label>
<label>Full name <input id=who></label><label>Town <input id=town></label>
<label>Seats <input id=seats type=number></label>
<label>Message <textarea id=note></textarea></label>"""


@pytest.fixture
def say(runner, page):
    page(FORM)
    return Speaker(runner)


async def test_it_says_what_was_typed_but_not_a_secret(say):
    assert (await say("Type slough in town.")).say == "Typed Slough in Town."
    assert (await say("Set the password to walnut.")).say == "Typed 6 characters in Password."
    assert (await say("Spell back the town.")).say == "Town: capital S, L, O, U, G, H."


@pytest.mark.parametrize(
    ("replies", "town"),
    [
        ((), ""),
        (("Cancel.",), ""),
        (("Yes.",), "Pool"),
        (("No.", "1."), "Poole"),
        (("Correct that.", "1."), "Poole"),
        (("No, fix it.", "1."), "Poole"),
        (("Spell that back.", "Yes."), "Pool"),
        (("P, O, O, L, E.",), "Poole"),
        (("No, spell papa, oscar, oscar, lima, echo.",), "Poole"),
        (("Note spell P, O, O, L, E.",), "Poole"),
        (("No, I said Hull.",), "Hull"),
        (("No, ~Hull.",), ""),
    ],
)
async def test_a_doubtful_name_is_spelled_out_before_it_goes_in(say, tab, replies, town):
    result = await say("Set the town to ~pool.", *replies)
    assert result.questions[0] == "I heard Pool: P, O, O, L. Is that what you said?"
    assert tab.js("[town.value, user.value]") == [town, ""]


async def test_a_refused_value_does_not_go_in_when_a_word_of_it_is_spelled(say, tab):
    await say("Set the town to ~new Hull.", "No, spell H, U, L, L.")
    assert tab.js("town.value") == "Hull"


@pytest.mark.parametrize(
    ("text", "is_checked"),
    [("^need some new tyres", True), ("we ^need some new tyres for the van before May", False)],
)
async def test_a_short_phrase_must_be_clearer_than_long_prose(say, tab, text, is_checked):
    result = await say(f"Set the message to {text}.")
    assert bool(result.questions) == is_checked == (tab.js("note.value") == "")


@pytest.mark.parametrize(("heard", "name"), [("`Ann", "Ann"), ("`an", "")])
async def test_a_name_that_was_heard_as_a_plain_word_is_checked(say, tab, heard, name):
    await say(f"Type {heard} in full name.")
    assert tab.js("who.value") == name


async def test_each_doubtful_value_of_an_utterance_is_checked(say, tab):
    result = await say("Set the town to ~Ely, then set seats to ~15.", "Yes.", "No.", "1.")
    assert result.questions[1:] == [
        "I heard 15. Is that what you said?",
        "Which one? 1, 50; or spell it.",
    ]
    assert tab.js("[town.value, seats.value]") == ["Ely", "50"]


async def test_a_guess_that_is_answered_by_spelling_keeps_its_field(say, tab):
    await say("The town is awake.", "No, spell A, L, N, W, I, C, K.")
    assert tab.js("[town.value, user.value]") == ["Alnwick", ""]


async def test_a_sure_word_is_checked_if_the_page_lists_its_namesake(page, runner, tab):
    page("<label>Town <input id=town></label><ul><li>Crewe<li>York</ul>")
    say = Speaker(runner)
    assert not (await say("Type York in town.")).questions
    await say("Type crew in town.", "No.", "1.")
    assert tab.js("town.value") == "Crewe"


async def test_a_doubtful_name_picks_no_item_unasked(page, runner, tab):
    items = (f"<li>{name} <button id={name}>Like</button>" for name in ("Maria", "Mario"))
    page(f"<ul>{''.join(items)}</ul>")
    result = await Speaker(runner)("Like ~Maria's post.")
    assert (result.status, tab.js("clicks")) == ("needs_reply", [])


async def test_doubtful_words_are_not_searched_for_unasked(page, runner, tab):
    page("<form><input type=search name=q aria-label=Search></form>")
    result = await Speaker(runner)("Search for ~angolic press.", "No, I said garlic press.")
    assert len(result.questions) == 1 and tab.js("submitted") == {"q": "garlic press"}


async def test_a_doubtful_answer_in_a_form_is_checked(page, runner, tab):
    page("<form><label>Town <input id=town></label><label>County <input></label></form>")
    result = await Speaker(runner)("Fill out this form.", "~Leads.")
    assert result.say.startswith("I heard Leads") and tab.js("town.value") == ""


async def test_a_correction_goes_to_the_field_that_it_is_about(say, tab):
    await say("Type Pam.")
    await say("Next field.")
    await say("Type walnut.")
    result = await say("No, I said Sam.")
    assert result.say == "Changed pam to sam in Username."
    assert tab.js("[user.value, word.value]") == ["sam", "walnut"]


@pytest.mark.parametrize("words", ["No, I said chestnut.", "No, I said pam42."])
async def test_a_correction_that_may_be_the_password_goes_nowhere_unasked(say, tab, words):
    await say("Type Pam in username.")
    await say("Type walnut in password.")
    result = await say(words)
    assert tab.js("[user.value, word.value]") == ["pam", "walnut"]
    assert result.status != "done" and words.split()[-1][:-1] not in result.say


async def test_a_correction_replaces_only_the_word_that_it_sounds_like(say, tab):
    await say("Set the full name to Anna Smith.")
    await say("Set the town to York.")
    await say("No, I meant Hannah.", "No.")
    assert tab.js("[who.value, town.value]") == ["Hannah Smith", "York"]


@pytest.mark.parametrize(
    ("dialogue", "name"),
    [
        (("No, I said Clark.", "1."), "Clarke"),
        (("No, Clark, spell C, L, A, R, K, E.",), "Clarke"),
        (("No Clark, spelled C, L, A, R, K, E.",), "Clarke"),
        (("No. I said Ken.",), "Ken"),
    ],
)
async def test_a_correction_may_itself_be_heard_loosely(say, tab, dialogue, name):
    await say("Set the full name to Clark.")
    await say(*dialogue)
    assert tab.js("who.value") == name


async def test_correct_that_offers_sound_alikes_also_in_prose(say, tab):
    tab.js("note.value = 'Dear Ann,\\n'; note.focus()")
    await say("Type see you next weak.")
    result = await say("Correct that.", "Week.")
    assert "week: W, E, E, K" in result.questions[0]
    assert tab.js("note.value") == "Dear Ann,\nSee you next week"


async def test_the_case_of_the_last_value_can_be_changed(say, tab):
    await say("Type Slough in town.")
    await say("No caps.")
    assert tab.js("town.value") == "slough"


async def test_a_secret_is_neither_offered_nor_learned(say, tab):
    await say("Type walnut in password.")
    for words in ("Correct that.", "Add that to my words."):
        result = await say(words, "1.")
        assert (result.status, result.questions) == ("failed", [])
    assert OwnWords().all() == []


@pytest.mark.parametrize(("replies", "second"), [(("Yes.",), "Siobhan"), ((), "Shivon")])
async def test_a_correction_teaches_a_word_only_if_the_user_agrees(say, tab, replies, second):
    await say("Set the full name to Shivon Kelly.")
    result = await say("Correct that.", "S, I, O, B, H, A, N.", *replies)
    assert (result.status, tab.js("who.value")) == ("done", "Siobhan Kelly")
    await say("Set the full name to Shivon Doyle.")
    assert tab.js("who.value") == f"{second} Doyle"


@pytest.mark.parametrize(
    "dialogue",
    [
        ("Add Shivon to my words.", "No.", "S, I, O, B, H, A, N."),
        ("Add Shivon, spelled S, I, O, B, H, A, N, to my words.",),
        ("Add Shivon to my words, spelled S I O B H A N.",),
    ],
)
async def test_a_word_is_taught_with_its_spelling(say, tab, dialogue):
    await say(*dialogue)
    assert OwnWords().all() == [OwnWord(text="Siobhan", heard_as=("Shivon",))]
    await say("Type shivon in username.")
    assert tab.js("user.value") == "siobhan"
    assert (await say("List my words.")).say == "Your words are Siobhan."
    await say("Remove Shivon from my words.")
    assert OwnWords().all() == []


async def test_a_command_is_not_taken_for_the_word_to_be_taught(say, tab):
    result = await say("Add Shivon to my words.", "Type York in town.")
    assert (len(result.questions), tab.js("town.value"), OwnWords().all()) == (1, "York", [])


async def test_a_taught_name_leaves_the_ordinary_word_alone_in_prose(say, tab):
    OwnWords().add("Poole", ["poor"])
    await say("Type poor service in message.")
    await say("Set the town to poor.")
    assert tab.js("[note.value, town.value]") == ["poor service", "Poole"]


async def test_a_damaged_list_stops_no_command_and_is_not_overwritten(say, tab, home):
    home.mkdir(exist_ok=True)
    (home / "words.json").write_text("{")
    assert (await say("Type York in town.")).status == "done"
    assert "damaged" in (await say("Add that to my words.")).say
    assert (home / "words.json").read_text() == "{"


@pytest.mark.parametrize("word", ["", "42", "a" * 61, "a\0b"])
def test_what_is_no_word_is_refused(word):
    with pytest.raises(UsageError):
        OwnWords().add(word)


def test_sound_alikes_come_from_the_user_the_page_and_the_recogniser():
    view = view_of(Text("Kerry"), Text("Invoices"))
    found = sound_alikes(
        "Carry Lee", view, ["Carrie", "Bob"], ["name Harry Lee"], {"carry": ["gary"]}
    )
    offered = [one.applied_to("Carry Lee") for one in found]
    assert {"Carrie Lee", "Carry Leigh", "Harry Lee"} <= set(offered) and len(offered) == 5
