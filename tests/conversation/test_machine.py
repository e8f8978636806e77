import pytest

from cdpagent.conversation import effects as do
from cdpagent.conversation import inputs as on
from cdpagent.conversation.state import Goal
from cdpagent.conversation.understanding import NOT_CAUGHT
from cdpagent.conversation.working import PAUSED, STOPPED_WAITING
from cdpagent.core.results import Question
from tests.conversation.world import World

WHICH = Question("Which one?", ("Red", "Cancel"))
DONE = on.TaskEnded("Done.", True)
CANCELLED = on.TaskEnded("Stopped.", False)


@pytest.fixture
def working():
    world = World()
    world.speak("click the button")
    return world


@pytest.fixture
def asked(working):
    working.feed(on.TaskAsked(WHICH))
    working.play_out()
    return working


def test_a_command_passes_through_each_phase(working):
    working.feed(DONE)
    assert working.state.phase == "executing", "nothing is sounding yet"
    working.play_out()
    assert working.phases == ["listening", "processing", "executing", "speaking", "idle"]
    assert working.said == ["Done."]
    assert working.did(do.StartTask) == [do.StartTask(Goal("click the button", spoken=True))]


def test_a_tap_opens_the_microphone_and_throws_the_sound_away():
    world = World()
    world.feed(on.KeyDown())
    assert world.microphone
    world.feed(on.KeyTapped())
    assert not (world.microphone or world.transcribing or world.phases)


def test_a_tap_disturbs_neither_speech_nor_work_nor_a_reply(asked):
    asked.feed(on.KeyDown(), on.KeyTapped())
    assert asked.microphone == "silence"
    asked.feed(on.Typed("red"), on.StepBegan("Clicking."), on.KeyDown())
    assert asked.state.may_step
    asked.feed(on.KeyTapped())
    assert asked.saying == "Clicking."


def test_a_key_down_with_no_sequel_does_not_keep_the_microphone():
    world = World()
    world.feed(on.KeyDown())
    world.wait(10)
    assert not world.microphone


def test_a_lost_key_leaves_the_ending_to_silence():
    world = World()
    world.feed(on.KeyDown(), on.KeyHeld(), on.KeyLost())
    assert world.microphone == "silence"
    world.feed(on.RecordingEnded(), on.Transcribed("go back"))
    assert world.goals == ["go back"]


def test_silence_is_no_command():
    world = World()
    world.speak("")
    assert (world.goals, world.said) == ([], [NOT_CAUGHT])


def test_the_microphone_reopens_only_when_the_question_has_played(working):
    working.feed(on.TaskAsked(WHICH), on.PlaybackStarted())
    assert (working.state.phase, working.microphone) == ("speaking", None)
    working.feed(on.PlaybackEnded())
    assert (working.state.phase, working.microphone) == ("awaiting_reply", "silence")
    working.feed(on.RecordingEnded(), on.Transcribed("Red."))
    assert working.did(do.Reply) == [do.Reply("Red.", spoken=True)]
    assert working.state.may_step


def test_it_stops_waiting_after_30_seconds_and_takes_a_late_reply(asked):
    asked.wait(10)
    asked.feed(on.RecordingEnded(), on.Transcribed(""))
    asked.wait(19.9)
    assert (asked.state.phase, asked.saying) == ("awaiting_reply", None)
    asked.wait(0.2)
    assert asked.saying == STOPPED_WAITING
    asked.play_out()
    assert (asked.state.phase, asked.microphone) == ("idle", None)
    asked.wait(200)
    asked.speak("red")
    assert asked.did(do.Reply) == [do.Reply("red", spoken=True)]


def test_a_question_does_not_stay_open_for_ever():
    world = World(can_listen=False, can_speak=False)
    world.feed(on.Typed("buy it"), on.TaskAsked(WHICH))
    assert (world.state.phase, world.microphone, world.said) == ("awaiting_reply", None, [])
    world.wait(331)
    assert world.did(do.Reply) == [do.Reply(None)]


def test_words_begun_before_a_question_do_not_answer_it(working):
    working.feed(on.KeyHeld(), on.TaskAsked(Question("Pay?", confirmation=True)))
    assert working.state.open_question is None
    working.feed(on.KeyReleased(), on.Transcribed("go ahead"))
    assert (working.did(do.Reply), working.saying) == ([], "Pay?")


def test_a_click_on_an_earlier_question_does_not_answer_the_next(asked):
    asked.feed(on.Chose(1, "Red"), on.TaskAsked(Question("Pay?")), on.Chose(1, "Red"))
    assert asked.did(do.Reply) == [do.Reply("Red")]


def test_a_reply_whose_question_has_gone_is_no_command(asked):
    asked.feed(on.KeyHeld(), on.KeyReleased(), on.TaskEnded("The tab was closed.", False))
    asked.feed(on.Transcribed("hunter2"))
    assert asked.goals == ["click the button"]


@pytest.mark.parametrize(
    ("words", "is_reply"), [("Cancel.", True), ("Stop!", False), ("New task.", False)]
)
def test_a_control_word_that_is_an_option_is_a_reply(asked, words, is_reply):
    asked.speak(words)
    assert (bool(asked.did(do.Reply)), asked.cancelled) == (is_reply, not is_reply)


@pytest.mark.parametrize("words", [["go on"], ["wait", "go on"], ["wait", "go ahead"]])
@pytest.mark.parametrize("confirmation", [False, True])
def test_going_on_at_a_question_asks_it_again(working, confirmation, words):
    working.feed(on.TaskAsked(Question("Well?", confirmation=confirmation)))
    for each in words:
        working.speak(each)
    assert (working.did(do.Reply), working.saying) == ([], "Well?")
    working.speak("go ahead")
    assert bool(working.did(do.Reply)) == confirmation


@pytest.mark.parametrize(
    ("words", "late", "is_reply"),
    [
        ("scroll down", True, False),
        ("scroll down", False, True),
        ("the red one", True, True),
        ("New task, scroll down", False, False),
    ],
)
def test_a_command_can_leave_a_question_behind(asked, words, late, is_reply):
    if late:
        asked.feed(on.RecordingEnded(), on.Transcribed(""))
        asked.wait(31)
    asked.speak(words)
    assert bool(asked.did(do.Reply)) == is_reply
    asked.feed(CANCELLED)
    assert asked.goals[1:] == ([] if is_reply else [words])


def test_wait_ahead_of_a_task_holds_it_until_continue():
    world = World()
    world.feed(on.KeyHeld(), on.KeyReleased(), on.KeyHeld(), on.Transcribed("click next"))
    world.feed(on.KeyReleased(), on.Transcribed("wait"))
    assert (world.state.may_step, world.said) == (False, [PAUSED])
    world.speak("continue")
    assert (world.state.may_step, world.goals) == (True, ["click next"])


@pytest.mark.parametrize("begun", [False, True])
def test_a_new_command_replaces_only_a_task_that_was_seen_to_begin(working, begun):
    if begun:
        working.feed(on.StepBegan("Clicking."))
    working.speak("scroll down")
    assert (working.cancelled, working.state.may_step) == (begun, not begun)
    working.feed(CANCELLED if begun else DONE)
    assert working.goals[1:] == ["scroll down"]


def test_a_question_can_be_repeated(asked):
    asked.speak("Sorry, say that again?")
    asked.play_out()
    assert (asked.said, asked.microphone) == (["Which one?"] * 2, "silence")


def test_the_reply_to_a_secret_question_is_marked(working):
    working.feed(on.TaskAsked(Question("Password?", secret=True)), on.Typed("hunter2"))
    assert working.did(do.Echo)[-1] == do.Echo("hunter2", secret=True)


def test_holding_stops_the_sound_and_pauses_and_go_on_resumes(working):
    working.feed(on.StepBegan("Clicking."), on.PlaybackStarted(), on.KeyDown(), on.KeyHeld())
    assert not (working.saying or working.state.may_step)
    working.feed(on.KeyReleased())
    assert not working.state.may_step
    working.feed(on.Transcribed("Go on."))
    assert working.state.may_step
    assert len(working.goals) == 1


@pytest.mark.parametrize("words", ["", "Hold on."])
def test_it_stays_paused_when_asked_to_or_when_it_heard_nothing(working, words):
    working.speak(words)
    working.play_out()
    assert (working.state.may_step, working.said) == (False, [PAUSED])
    working.speak("carry on")
    assert working.state.may_step


def test_stop_cancels_at_once_and_is_acknowledged(working):
    working.speak("Stop.")
    assert working.did(do.CancelTask) == [do.CancelTask(at_once=True)]
    working.feed(CANCELLED)
    assert working.said == ["Stopped."]


def test_a_correction_starts_only_when_the_old_task_has_ended(working):
    working.speak("No, the blue one.")
    assert (working.did(do.CancelTask), len(working.goals)) == ([do.CancelTask(at_once=False)], 1)
    working.feed(CANCELLED)
    assert (working.goals[1:], working.said) == (["No, the blue one."], [])


@pytest.mark.parametrize("words", ["stop", "continue"])
def test_a_control_word_that_comes_too_late_does_not_reach_the_page(working, words):
    working.feed(on.KeyHeld(), DONE, on.KeyReleased(), on.Transcribed(words))
    assert len(working.goals) == 1
    assert working.said == ["Done."]


@pytest.mark.parametrize("words", ["stop", "continue", "repeat that"])
def test_with_nothing_to_control_those_words_are_commands(words):
    world = World()
    world.speak(words)
    assert world.goals == [words]


def test_stop_during_an_answer_only_silences_it(working):
    working.feed(DONE, on.PlaybackStarted())
    working.speak("stop")
    assert (len(working.goals), working.state.phase) == (1, "idle")


@pytest.mark.parametrize(
    ("second", "first_works", "started"),
    [
        ("press enter", True, ["type hello", "press enter"]),
        ("press enter", False, ["type hello"]),
        ("no, type goodbye", True, ["no, type goodbye"]),
        ("stop", True, []),
    ],
)
def test_speaking_again_before_the_first_words_are_known(second, first_works, started):
    world = World()
    world.feed(on.KeyHeld(), on.KeyReleased(), on.KeyHeld(), on.Transcribed("type hello"))
    world.feed(on.KeyReleased(), on.Transcribed(second), on.TaskEnded("Over.", first_works))
    assert world.goals == started


def test_narration_never_falls_behind(working):
    working.feed(on.StepBegan("One."), on.PlaybackStarted(), on.StepEnded())
    working.feed(on.StepBegan("Two."), on.StepEnded(), on.StepBegan("Three."))
    assert working.state.may_step
    working.feed(on.PlaybackEnded(), on.StepEnded(), DONE)
    assert working.said == ["One.", "Three.", "Done."]
    assert len(working.did(do.Hush)) == 1, "the third had not begun to sound"


def test_a_program_gets_its_turn_only_when_the_user_needs_none(asked):
    goal = Goal("scroll down", client=object())
    asked.feed(on.Requested(goal))
    assert asked.did(do.SkipTask) == [do.SkipTask(goal)]
    asked.feed(on.RecordingEnded(), on.Transcribed(""))
    asked.wait(31)
    asked.feed(on.Requested(goal), CANCELLED)
    assert asked.task is goal


def test_a_hold_that_becomes_a_shortcut_lets_the_task_go_on(working):
    working.feed(on.KeyDown(), on.KeyHeld(), on.KeyWithdrawn(), on.KeyReleased())
    assert (working.state.may_step, working.microphone, working.transcribing) == (True, None, 0)
