"""What is expected is favoured by sound, and doubt is reported, with the real models."""

from types import SimpleNamespace

import numpy as np
import pytest
import soxr

from cdpagent.audio.activity import Span
from cdpagent.audio.pcm import RATE, to_wav
from cdpagent.conversation.expecting import expectation, expected_now
from cdpagent.core.results import Question
from cdpagent.core.transcript import SURE, Transcript, Word
from cdpagent.core.view import Element
from cdpagent.language.replies import is_yes
from cdpagent.language.spelling import characters_in
from cdpagent.planners.direct import writing
from cdpagent.planners.direct.ground.scene import Entered
from cdpagent.planners.direct.session import Memory
from cdpagent.speech import models
from cdpagent.speech.errors import NotEnglish
from cdpagent.speech.expectation import Expectation
from cdpagent.speech.sound_alikes import sound_alikes
from cdpagent.speech.stt import local, passes, replies, spelled, whisper
from cdpagent.speech.stt.base import Take
from cdpagent.storage.own_words import OwnWords
from cdpagent.storage.settings import Settings
from tests.planners.still_page import view_of
from tests.pulse import speech
from tests.speech.helpers import words

NUMBERS = expectation(numbers=[str(number) for number in range(1, 31)])
CONSENT = expectation(question=Question("Delete it?", ("Yes", "No"), confirmation=True))
# More than fit in a prompt come first, so only their sound can bring the last ones in.
FILLER = [f"Item {first}{second}" for first in "ABCDEFG" for second in "ABCDEFG"]


@pytest.fixture
def hear(hearing):
    async def hear(text, expected, voice="piper"):
        sound = np.pad(speech(text, voice), RATE // 4)
        return await hearing().transcribe_file(to_wav(sound), expected)

    return hear


@pytest.fixture
def listens(monkeypatch):
    models, decoding = [], whisper.Whisper.decoding

    def counting(self, *arguments):
        models.append(self)
        return decoding(self, *arguments)

    monkeypatch.setattr(whisper.Whisper, "decoding", counting)
    return models


@pytest.mark.parametrize(
    ("said", "voice"),
    [("assign it to Anand Rao", "piper"), ("choose Leeds", "piper"), ("undo that", "en-us")],
)
async def test_a_value_or_a_command_is_found_by_its_sound(hear, said, voice):
    expected = expectation(details=[*FILLER, "Anand Rao", "Leeds"])
    assert words(await hear(said, expected, voice)) == said.casefold()


async def test_what_was_clearly_something_else_is_left_alone(hear):
    heard = await hear("search for red shoes", expectation(details=["Red shirts", "Fred"]))
    assert (words(heard), heard.doubtful) == ("search for red shoes", frozenset())


@pytest.mark.parametrize(
    ("said", "written"),
    [("two", {"2", "two"}), ("twenty one", {"21", "twenty one"}), ("go back", {"go back"})],
)
async def test_while_numbers_show(hear, said, written):
    heard = await hear(said, NUMBERS)
    assert words(heard) in written and not heard.doubtful


@pytest.mark.parametrize("said", ["no", "wait", "yes but later", "don't go ahead", "next"])
async def test_expecting_a_yes_makes_none(hear, said):
    assert not is_yes((await hear(said, CONSENT)).text)


async def test_a_blurred_no_is_scored_against_the_sound(hear):
    assert words(await hear("no", CONSENT)) == "no"


async def test_a_clear_command_is_heard_once_and_nonsense_twice(hear, listens):
    assert not (await hear("scroll down", Expectation())).doubtful
    assert len(listens) == 1
    await hear("scroll down", Expectation(understood=lambda _: False))
    assert len(listens) == 3 and listens[1] is not listens[2]


async def test_an_unknown_name_is_doubtful_and_has_alternatives(hear):
    heard = await hear("type Siobhan Nguyen into the name field", Expectation())
    assert heard.doubtful and not heard.doubtful & {"type", "name", "field"}
    assert heard.alternatives and words(heard) not in map(words, heard.alternatives)


async def test_without_the_second_model_speech_is_heard_once(hearing, tmp_path):
    ears = hearing(whisper_second_model=str(tmp_path))
    sound = to_wav(speech("scroll down"))
    heard = await ears.transcribe_file(sound, Expectation(understood=lambda _: False))
    assert words(heard) == "scroll down"


@pytest.mark.parametrize(
    ("said", "voice"), [("Torna indietro per favore", "it"), ("Nein, bitte nicht löschen", "de")]
)
async def test_another_language_is_refused(hear, said, voice):
    with pytest.raises(NotEnglish):
        await hear(said, expectation(), voice)


@pytest.mark.parametrize("expected", [NUMBERS, CONSENT])
def test_a_hum_is_no_reply(expected):
    hum = sum(np.sin(2 * np.pi * 50 * k * np.arange(RATE) / RATE) * 5000 / k for k in (1, 2, 3))
    model = local._start(models.whisper_folder(Settings().whisper_model))
    assert not passes.listen(model.decoding(hum.astype(np.int16)), expected).heard.words


async def test_a_clatter_that_got_past_the_detector_is_no_reply(hearing):
    times, random = np.arange(RATE) / RATE, np.random.default_rng(2)
    sound = random.normal(0, 200, RATE)
    for at in random.uniform(0.2, 0.7, 3):
        ring = np.sin(2 * np.pi * random.uniform(300, 2500) * times)
        sound += 8000 * ring * np.exp(-25 * np.abs(times - at)) * (times > at)
    take = Take(NUMBERS)
    take.add(sound.astype(np.int16))
    take.activity.spans = [Span(0, RATE)]
    take.close()
    assert not (await hearing()._chain.transcribe(take)).words


@pytest.mark.parametrize("voice", ["piper", "piper:en_US-john-medium"])
def test_a_short_word_from_a_gated_headset_is_found(voice):
    word = speech("eight", voice).astype(np.float32)
    loud = np.flatnonzero(np.abs(word) > 1500)
    narrow = soxr.resample(soxr.resample(word[loud[0] : loud[-1]], RATE, 8000), 8000, RATE)
    take = Take()
    take.add(np.pad(narrow.astype(np.int16), RATE // 3))
    assert take.activity.spans


def test_numbers_are_not_hinted_in_their_order_and_consent_not_at_all():
    hinted, counted = replies.hints(NUMBERS), [one[-1] for one in NUMBERS.replies]
    assert set(hinted) <= set(counted) and hinted != counted[: len(hinted)]
    assert not replies.hints(CONSENT)


def test_the_number_that_fits_for_both_models_wins():
    shares = replies.pooled({"5": 0.5, "4": 0.4, "9": 0.0}, {"9": 0.5, "4": 0.4, "5": 0.0})
    assert shares["4"] > SURE


@pytest.mark.parametrize("said", ["Yes, sir.", "No way."])
def test_words_that_go_on_after_a_reply_are_not_taken_for_the_other(said):
    sound = SimpleNamespace(chance_to_begin=lambda _: (0.05, True))
    assert not replies.shares(sound, Transcript.of(said, 0.3), CONSENT, is_known=False)


class Scored:
    """A sound, by the chance of each text."""

    def __init__(self, chances, english=1.0):
        self.chance = lambda text, hints=None: chances.get(text, 0.0)
        self.english, self.other_texts = lambda: english, lambda count: []


def test_a_command_that_only_beats_nonsense_is_doubtful():
    sound, said = Scored({"Spell mode.": 1e-3, "Spill moat.": 1e-5}), Transcript.of("Spill moat", 0)
    heard, _ = passes._with_phrases(sound, said.words, expectation(), None)
    assert (heard.text, heard.doubtful) == ("Spell mode", {"spell", "mode"})


@pytest.mark.parametrize(("makes_sense", "text"), [(True, "Go black"), (False, "Go back")])
def test_a_short_command_is_not_favoured_over_another_that_makes_sense(makes_sense, text):
    sound, said = Scored({"Go black.": 0.2, "Go back.": 0.1}), Transcript.of("Go black", 0.4)
    expected = Expectation(commands=("go back",), understood=lambda _: makes_sense)
    assert passes._with_phrases(sound, said.words, expected, None)[0].text == text


@pytest.mark.parametrize(
    ("said", "meant", "wins"),
    [
        ("Type kelp in town.", "Type help in town.", False),
        ("Type Hull and press into.", "Type Hull and press enter.", True),
        ("Type Hull in the text field.", "Type Hull in the next field.", False),
        ("Next fielder.", "Next field.", True),
    ],
)
def test_a_command_is_favoured_only_where_it_would_be_one(said, meant, wins):
    field = Element(1, "textbox", "Town", states=frozenset({"editable"}))
    expected = expected_now(view_of(field), None, (), Memory())
    sound, own = Scored({said: 0.2, meant: 0.1}), Transcript.of(said, 0.7)
    heard, _ = passes._with_phrases(sound, own.words, expected, None)
    assert heard.text == (meant if wins else said)


def test_spelling_that_stops_short_does_not_win_by_being_shorter():
    short, whole = "Spell L, R,", "Spell L, R, 2, 0."
    sound = Scored({short: 0.5, "Spell L, R.": 0.2, whole: 0.01})
    both = [passes.Pass(Transcript.of(text), sound) for text in (short, whole)]
    heard = spelled.conclude(both, expectation())
    assert heard.text == whole and heard.doubtful


def test_a_letter_that_the_models_dispute_is_doubtful_whichever_scores_better():
    chances = {"Spell E, 3, A.": 0.9, "Spell E, V, A.": 0.01}
    both = [passes.Pass(Transcript.of(text), Scored(chances)) for text in chances]
    assert spelled.conclude(both, expectation()).doubtful


@pytest.mark.parametrize(
    ("noise", "word", "is_noise"), [(0.3, 0.2, True), (0.04, 0.1, True), (0.1, 0.4, False)]
)
def test_a_sound_is_noise_unless_some_word_explains_it_better(noise, word, is_noise):
    assert passes.is_noise(SimpleNamespace(noise_or_word=lambda: (noise, word))) == is_noise


def test_a_lone_label_is_not_refused_as_another_language():
    sound = Scored({}, english=0.1)
    first, second = Transcript.of("Keto", 0.1), Transcript.of("People", 0.3)
    both = (passes.Pass(one, sound) for one in (first, second))
    heard = passes.conclude(*both, Expectation(("People",)))
    assert (heard.text, heard.doubtful) == ("People", {"people"})


def test_a_first_word_that_would_make_a_command_is_offered_but_not_taken():
    said = Transcript((Word("Take", 0.7, ("tape", "type")), Word("milk")))
    expected = Expectation(understood=lambda text: text.startswith("Type"))
    heard = passes.conclude(passes.Pass(said, Scored({})), None, expected)
    assert [one.text for one in (heard, *heard.alternatives)] == ["Take milk", "Type milk"]


def test_another_text_that_would_make_a_command_is_offered_though_no_word_is_doubtful():
    sound, said = Scored({}), Transcript.of("Open the docks", 0.85)
    sound.other_texts = lambda _: ["Open the docks", "Open the ducks", "Open the docs"]
    expected = Expectation(understood=lambda text: text.endswith("docs"))
    heard = passes.conclude(passes.Pass(said, sound), None, expected)
    assert [one.text for one in (heard, *heard.alternatives)] == [said.text, "Open the docs"]


def test_free_text_must_be_clearer_than_a_command_to_be_heard_only_once():
    field = Element(1, "textbox", "Notes", states=frozenset({"editable"}))
    expected = expected_now(view_of(field), None, (), Memory())

    def is_heard_twice(unclear):
        said = (Word(one, 0.9 if one == unclear else 1) for one in ("type", "milk", "in", "notes"))
        return passes.in_doubt(Transcript(tuple(said)), expected)

    assert is_heard_twice("milk") and not is_heard_twice("notes")


@pytest.mark.parametrize(
    ("said", "secret"),
    [("tiger dash lily nine one", "tiger-lily91"), ("cloud four dash eight", "cloud4-8")],
)
async def test_a_secret_gets_only_the_signs_that_were_said(hear, said, secret):
    view = view_of(Element(1, "textbox", "Password", states=frozenset({"secret", "editable"})))
    heard = await hear(f"my password is {said}", expectation(view), "piper:en_US-john-medium")
    assert writing.secret(heard.text.partition(" is ")[2].rstrip("."), True) == secret


def test_a_correction_is_expected_once_a_value_has_gone_in():
    memory = Memory()
    assert "no, I said" not in expected_now(view_of(), None, (), memory).commands
    memory.note(Entered(1, "Barker"))
    assert "no, I said" in expected_now(view_of(), None, (), memory).commands


def test_text_with_no_field_to_go_in_makes_no_sense():
    fields = [
        Element(ref, "textbox", name, states=frozenset({"editable"}))
        for ref, name in enumerate(("Town", "Notes"), 1)
    ]
    understood = expected_now(view_of(*fields), None, (), Memory()).understood
    assert understood("Type milk in notes.") and not understood("Type milk and notes.")


def test_a_figure_is_never_bent_towards_the_page():
    said = Transcript.of("set it to 15", 0.1).words
    assert not sound_alikes(said, ["to 50", "15 A"], below=1, most=3)


def test_a_page_cannot_hint_consent_and_a_secret_gets_no_hints():
    assert expectation(details=["OK", "Go ahead", "Basket"]).names == ("Basket",)
    secret = expectation(question=Question("Password?", secret=True), details=["Basket"])
    assert not (secret.names or secret.commands or secret.replies)


def test_a_yes_that_the_other_model_heard_as_no_is_doubtful():
    heard = passes.weighed(Transcript.of("No.", 0.3), Transcript.of("Yes.", 0.99), CONSENT)
    assert (heard.doubtful, heard.alternatives[0].text) == ({"yes"}, "No.")


def test_only_the_disputed_word_is_doubtful():
    first = Transcript((Word("Type", 0.45), Word("Sam.", 0.5)))
    second = Transcript((Word("type", 0.45), Word("Pam", 0.6)))
    assert passes.weighed(first, second, Expectation()).doubtful == {"pam"}


async def test_a_long_speech_in_another_language_is_refused(hear):
    with pytest.raises(NotEnglish):
        await hear(
            "Heute gehen wir zusammen in die Stadt und kaufen frisches Brot, " * 4, None, "de"
        )


@pytest.mark.parametrize("voice", ["piper", "piper:en_US-john-medium"])
@pytest.mark.parametrize(
    ("said", "characters"),
    [
        ("Spell kilo, india, mike", "kim"),
        ("Spell K, I, M", "kim"),
        ("Spell N, D, U, A, R, T, E", "nduarte"),
        ("No, spell lima, uniform, charlie, yankee", "lucy"),
        ("No, spell capital L, N, U, K", "Lnuk"),
        ("Spell capital quebec, lima, dash, eight", "Ql-8"),
    ],
)
async def test_spelling_keeps_its_letters(hear, said, characters, voice):
    heard = await hear(said, expectation(), voice)
    assert characters_in(heard.text) == characters


@pytest.mark.parametrize(
    ("said", "characters"), [("Kilo", "k"), ("Delete", "\b"), ("Stop spelling", None)]
)
async def test_spell_mode_hears_characters_and_its_own_end(hear, said, characters):
    heard = await hear(said, expectation(spell_mode=True))
    assert (characters_in(heard.text), words(heard)) == (characters, said.casefold())


@pytest.mark.parametrize("said", ["spell that back", "click spell check"])
async def test_words_after_spell_are_not_forced_to_be_letters(hear, said):
    assert words(await hear(said, expectation())) == said


async def test_a_taught_word_is_listened_for(hear):
    said = "set the last name to Okafor"
    OwnWords().add("Okafor")
    assert words(await hear(said, expected_now())) == said.casefold()


def test_a_taught_word_is_also_listened_for_as_it_was_heard():
    OwnWords().add("Niamh", ["Neve"])
    assert expected_now().names == ("Niamh", "Neve")


def test_words_make_sense_if_they_make_a_command_on_the_page():
    view = view_of(Element(1, "link", "Invoices"))
    understood = expected_now(view, None, (), Memory()).understood
    assert understood("Click invoices.") and not understood("Click in voice ease.")
    assert expected_now(view, None, (), Memory(dictating=1)).understood("Click in voice ease.")
