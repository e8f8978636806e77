import numpy as np
import pytest

from cdpagent.core.transcript import Transcript
from cdpagent.language.phrases import after_wake_word
from cdpagent.speech.listener import Head, Openings, WakeWord
from tests.pulse import RATE, silence_of, speech


def wake_word(phrase):
    return WakeWord(phrase, lambda text: after_wake_word(text, phrase))


@pytest.mark.parametrize(
    ("phrase", "said", "wakes"),
    [
        ("computer", "Hey computer, read this page", True),
        ("computer", "Computers", False),
        ("listen up buddy", "Listen up buddy, scroll down", True),
        ("listen up buddy", "Scroll down", False),
    ],
)
async def test_any_phrase_is_heard_with_a_command_in_one_breath(hearing, phrase, said, wakes):
    word = wake_word(phrase)
    openings = Openings(word.words)
    openings.add(np.concatenate([silence_of(0.5), speech(said), silence_of(1)]))
    heard = await word.hear(await hearing().skimmer(), next(openings.heads()))
    assert (word.rest(heard.text) is not None) == wakes


class Doubtful:
    """The quick model is unsure of the first text, and the stronger one hears the second."""

    def __init__(self, confidence, first="Compender.", second="Computer."):
        self._first, self._second = Transcript.of(first, 0.5), Transcript.of(second, confidence)

    async def skim(self, *_, stronger=False):
        return self._second if stronger else self._first


@pytest.mark.parametrize(("second", "rest"), [("Hey computer, go", "go"), ("My computer is", None)])
async def test_a_word_before_the_phrase_is_heard_again(second, rest):
    word, head = wake_word("computer"), Head(0, silence_of(1), whole=False)
    assert (
        word.rest((await word.hear(Doubtful(0.9, "Pay computer. Go", second), head)).text) == rest
    )


async def test_a_near_miss_is_heard_again_but_only_three_times_in_half_a_minute():
    async def wakes(second, confidence=0.9):
        head = Head(second * RATE, silence_of(1), whole=True)
        return word.rest((await word.hear(Doubtful(confidence), head)).text) is not None

    word = wake_word("computer")
    assert [await wakes(at) for at in (0, 5, 10, 15, 31)] == [True, True, True, False, True]
    assert not await wakes(100, confidence=0.05)
