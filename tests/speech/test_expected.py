"""What is expected is favoured by sound, and doubt is reported, with the real models."""

import numpy as np
import pytest

from cdpagent.audio.pcm import RATE, to_wav
from cdpagent.conversation.expecting import expectation, expected_now
from cdpagent.core.results import Question
from cdpagent.core.transcript import Transcript, Word
from cdpagent.core.view import Element
from cdpagent.language.replies import is_yes
from cdpagent.language.spelling import characters_in
from cdpagent.planners.direct.session import Memory
from cdpagent.speech import models
from cdpagent.speech.errors import NotEnglish
from cdpagent.speech.expectation import Expectation
from cdpagent.speech.sound_alikes import sound_alikes
from cdpagent.speech.stt import local, passes, whisper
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
    assert not passes.listen(model, hum.astype(np.int16), expected).heard.words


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


def test_words_make_sense_if_they_make_a_command_on_the_page():
    view = view_of(Element(1, "link", "Invoices"))
    understood = expected_now(view, None, (), Memory()).understood
    assert understood("Click invoices.") and not understood("Click in voice ease.")
    assert expected_now(view, None, (), Memory(dictating=1)).understood("Click in voice ease.")
