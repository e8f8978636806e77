"""What it offers when it is unsure, and what it says of its own decisions."""

import json
from functools import partial

import pytest

from cdpagent.agent.user import ScriptedUser
from cdpagent.core.view import Element, Text
from cdpagent.language import embedding
from cdpagent.language.parse import LONGEST_UTTERANCE
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct.decide import Choose, Confirm
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.suggest import with_suggestions
from cdpagent.planners.direct.understand import understand
from cdpagent.planners.direct.wording import order
from cdpagent.storage.settings import load_settings
from tests.command import cdpagent
from tests.planners.still_page import block, field, view_of

BUTTONS = "<button id=print>Print</button> <button id=archive>Archive</button>"


def booking():
    rooms = (
        block("item", Text(name), Element(20 + at, "button", "Reserve"))
        for at, name in enumerate(("Garden room", "Attic room", "Sea view suite"))
    )
    return view_of(
        Element(1, "link", "Rules"),
        Element(2, "link", "Careers"),
        Element(3, "combobox", "Bed", "Single", options=("Single", "Double", "Sofa")),
        Element(4, "checkbox", "Bringing a pet"),
        Element(5, "checkbox", "Text me reminders", states=frozenset({"checked"})),
        field(6, "Nights", role="spinbutton"),
        field(7, "Promo code"),
        block("list", *rooms),
    )


def offered(words, folder=None):
    scene = Scene.of(booking())
    nearness = partial(embedding.nearness, folder=folder)
    verdict = with_suggestions(understand(Phrase.of(words), scene), scene, nearness).verdict
    several = verdict.candidates if isinstance(verdict, Choose) else ()
    found = [verdict.candidate] if isinstance(verdict, Confirm) else several
    return [order(one.moves) for one in found]


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("bring up the regulations", "Rules"),
        ("the couch will do for me", "choose Sofa"),
        ("my dog is coming along", "tick Bringing a pet"),
        ("no need to text me", "untick Text me reminders"),
        ("I've a voucher, it's SPRING20", "type “SPRING20” in Promo code"),
        ("reserve the one by the ocean", "Reserve for Sea view suite"),
        ("the dog is coming and a couch is fine", "tick Bringing a pet and choose Sofa"),
    ],
)
def test_what_is_near_in_meaning_is_offered(words, first):
    assert offered(words)[:1] == [first]


@pytest.mark.parametrize(
    "words",
    [
        "we stayed in the attic with our dog last year",
        "if the attic is free, reserve it",
        "what are the regulations?",
        "don't touch anything",
        "frobnicate the quasar",
        "the promo code is confusing",
        "click Rules when it has loaded",
        "Dr. Smith",
    ],
)
def test_nothing_is_offered_for_a_story_a_question_or_nonsense(words):
    assert offered(words) == []


def test_a_missing_or_damaged_model_only_offers_nothing(tmp_path):
    assert offered("bring up the regulations", tmp_path / "none") == []
    (tmp_path / "model.onnx").write_text("cut off")
    assert offered("bring up the regulations", tmp_path) == []


async def test_a_yes_in_advance_agrees_to_no_guess(page, agent, clicked):
    page(BUTTONS)
    result = await agent.do("click prnt", yes=True)
    assert (result.status, result.questions) == ("needs_reply", ["Did you mean Print?"])
    assert await clicked("I'd like it on paper") == ""
    assert await clicked("I'd like it on paper", "yes") == "print"


@pytest.mark.parametrize("words", ["stop", "No.", "yes", "hmm", "um, uh"])
async def test_a_stray_reply_or_a_hesitation_gets_no_guess(page, agent, words):
    page("<button id=next>Next page</button><button id=back>Previous page</button><button>Paid")
    result = await agent.do(words)
    assert (result.status, result.questions, result.steps) == ("failed", [], [])


async def test_a_question_is_answered_by_meaning_or_not_at_all(show, agent):
    show("<p>Sunset is at 8:52 pm.<p>Parking costs two pounds.")
    assert "8:52" in (await agent.do("when does it get dark?")).say
    assert (await agent.do("who won the election?")).status == "failed"


async def test_it_says_why_and_what_it_heard(page, agent, do):
    page(BUTTONS)
    await agent.do("click prnt", replies=["yes"])
    why = (await do("why?")).say
    assert all(part in why for part in ("Print", "“prnt”", "similar spelling"))
    assert "“click prnt”" in (await do("what did you hear?")).say


def test_a_dry_run_explains_and_does_nothing(page, tab, chromium):
    page(BUTTONS)
    ended = cdpagent("do", "--cdp", chromium.url, "--dry-run", "--explain", "please click Print")
    assert ended.returncode == 0
    for line in ("Activate(target=[Print", "please: politeness", "Verdict: Act"):
        assert line in ended.stdout
    ended = cdpagent("do", "--cdp", chromium.url, "--dry-run", "--json", "click Print")
    assert json.loads(ended.stdout)["steps"] == tab.js("clicks") == []


async def test_dictation_outlives_a_change_of_settings(page, runner, tab):
    page(f"<label>Note <textarea id=note></textarea></label>{BUTTONS}")
    await runner.run("dictate into the note", ScriptedUser())
    runner.apply(load_settings(max_steps=7))
    await runner.run("click archive", ScriptedUser())
    assert tab.js("[note.value.toLowerCase(), clicks]") == ["click archive", []]


async def test_words_past_the_limit_are_refused(page, agent, tab):
    page("<input id=box autofocus>")
    result = await agent.do("type " + "so " * LONGEST_UTTERANCE)
    assert (result.status, tab.js("box.value")) == ("failed", "")
    assert f"{LONGEST_UTTERANCE:,}" in result.say
