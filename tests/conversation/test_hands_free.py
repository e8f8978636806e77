import pytest

from cdpagent.conversation import effects as do
from cdpagent.conversation import inputs as on
from cdpagent.conversation.hands_free import may_show
from cdpagent.conversation.state import Goal
from cdpagent.core.results import Question
from cdpagent.language.phrases import after_wake_word
from tests.conversation.world import World


def asleep(awake_s=20):
    world = World()
    world.feed(on.HandsFreeSet("computer", awake_s))
    return world


def awake(awake_s=20):
    world = asleep(awake_s)
    world.feed(on.Called(1, named=True, alone=True))
    return world


def hear(world, text, *, named=False):
    waking = not world.state.awake
    world.feed(on.Called(1, named), on.RecordingEnded())
    world.feed(on.Transcribed(text, keyless=True, waking=waking))


@pytest.mark.parametrize(
    ("phrase", "text", "rest"),
    [
        ("computer", "Computer.", ""),
        ("computer", "Hey, computer, scroll down.", "scroll down."),
        ("computer", "Computer, computer!", ""),
        ("computer", "My computer is slow", None),
        ("computer", "Computers are slow", None),
        ("computer", "Commuter trains", None),
        ("snow boy", "Snowboy go back", "go back"),
        ("Hey Jarvis", "hey, Jarvis, go back", "go back"),
        ("hey jarvis", "Hey, go back", None),
        ("computer", "", None),
    ],
)
def test_the_wake_word_must_open_the_utterance(phrase, text, rest):
    assert after_wake_word(text, phrase) == rest


def test_asleep_only_the_wake_word_opens_the_microphone():
    world = asleep()
    hear(world, "scroll down")
    assert not world.did(do.OpenMicrophone)
    hear(world, "Computer, scroll down.", named=True)
    assert world.goals == ["scroll down."] and world.state.awake
    assert world.did(do.Chime) == [do.Chime(rising=True)]


def test_a_wake_that_the_whole_utterance_does_not_bear_out_is_taken_back():
    world = asleep()
    hear(world, "Where are the keys", named=True)
    assert not (world.state.awake or world.goals or world.did(do.Echo))


def test_words_that_woke_it_by_mistake_are_not_shown_while_they_are_spoken():
    world = asleep()
    world.feed(on.Called(1, named=True))
    assert may_show(world.state, "Computer, scroll") and not may_show(world.state, "Where are")
    world = awake()
    world.feed(on.Called(1))
    assert may_show(world.state, "Where are")


def test_awake_each_utterance_is_a_command_and_a_cough_is_nothing():
    world = awake()
    hear(world, "scroll down")
    hear(world, "")
    assert world.goals == ["scroll down"] and world.state.may_step and not world.said


@pytest.mark.parametrize(
    "ending",
    [
        on.Stopped(),
        on.Slept(),
        on.ScreenLocked(True),
        on.ListeningPaused(True),
        on.HandsFreeSet("", 20),
    ],
)
def test_what_puts_it_to_sleep_drops_the_words_under_way(ending):
    world = awake()
    world.feed(on.Called(1), ending)
    assert not world.state.awake and world.microphone is None


def test_go_to_sleep():
    world = awake()
    hear(world, "Go to sleep.")
    assert not (world.state.awake or world.goals)


def test_it_does_not_wake_behind_a_locked_screen():
    world = asleep()
    world.feed(on.ScreenLocked(True), on.Called(1, named=True))
    assert not (world.state.awake or world.state.watching)


def test_only_quiet_counts_towards_sleep():
    world = awake()
    hear(world, "read this page")
    world.feed(on.TaskEnded("A long text.", done=True))
    assert [one.seconds for one in world.did(do.SetSleepTimer)] == [20, None]
    world.play_out()
    assert world.did(do.SetSleepTimer)[-1].seconds == 20
    assert not any(one.seconds for one in awake(0).did(do.SetSleepTimer))


def test_stop_interrupts_speech_and_it_stays_awake():
    world = awake()
    hear(world, "read this page")
    world.feed(on.TaskEnded("A long text.", done=True), on.PlaybackStarted())
    hear(world, "Stop.")
    assert world.saying is None and world.state.awake and len(world.goals) == 1


def test_asleep_only_a_question_that_the_key_led_to_opens_the_microphone():
    world = asleep()
    world.feed(on.Requested(Goal("pay")), on.TaskAsked(Question("Pay?")))
    world.play_out()
    assert world.microphone is None
    world = asleep()
    world.speak("pay")
    world.feed(on.TaskAsked(Question("Pay?")))
    world.play_out()
    assert world.microphone == "silence" and not world.state.awake


def test_in_a_reply_the_wake_word_can_be_a_word():
    world = awake()
    hear(world, "fill in the form")
    world.feed(on.TaskAsked(Question("Which subject?")))
    world.play_out()
    world.feed(on.RecordingEnded(), on.Transcribed("Computer science"))
    assert world.did(do.Reply)[0].text == "Computer science"
