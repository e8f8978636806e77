"""What the dialogue does with doubt, and when it wants the microphone open or the page silent."""

from dataclasses import replace

import pytest

from cdpagent.conversation import effects as do
from cdpagent.conversation import inputs as on
from cdpagent.conversation.listening import TAB_CLOSED
from cdpagent.conversation.state import Work
from cdpagent.conversation.understanding import SAY_AGAIN
from cdpagent.core.results import Question
from cdpagent.core.transcript import Transcript
from tests.conversation.world import World


def asked():
    world = World()
    world.feed(on.Typed("buy it"), on.TaskAsked(Question("Buy?", confirmation=True)))
    return world


def hear(world, heard):
    world.feed(on.KeyDown(), on.KeyHeld(), on.KeyReleased())
    world.feed(on.Transcribed(heard.text, heard=heard))


def test_the_key_records_at_once_over_speech_and_a_tap_does_not_silence_it():
    world = asked()
    world.feed(on.PlaybackStarted(), on.KeyDown())
    assert world.microphone and world.saying
    world.feed(on.KeyTapped())
    assert world.saying and not world.microphone


@pytest.mark.parametrize(
    "heard",
    [
        Transcript.of("Yes", 0.3),
        Transcript.of("Always allow this here", 0.3),
        replace(Transcript.of("Go ahead"), clipped=True),
        replace(Transcript.of("Yes, go again"), clipped=True),
    ],
)
def test_an_unsafe_yes_is_asked_for_again(heard):
    world = asked()
    hear(world, heard)
    assert not world.did(do.Reply) and world.said[-1] == SAY_AGAIN
    world.play_out()
    world.feed(on.RecordingEnded(), on.Transcribed("Yes"))
    assert world.did(do.Reply) == [do.Reply("Yes", spoken=True)]


def test_an_unsure_no_counts_and_brings_its_doubt():
    world, heard = asked(), replace(Transcript.of("No", 0.2), clipped=True)
    hear(world, heard)
    assert world.did(do.Reply)[0].heard == heard


def test_standby_and_quiet_last_as_long_as_the_wait():
    assert not (World().state.on_standby or World().state.needs_quiet)
    world = asked()
    assert world.state.on_standby and world.state.needs_quiet
    world.play_out()
    world.feed(on.RecordingEnded(), on.Transcribed(""))
    assert world.state.on_standby and world.state.needs_quiet
    world.wait(25)
    world.play_out()
    assert world.state.lapsed and not (world.state.on_standby or world.state.needs_quiet)


def test_words_for_a_closed_tab_are_dropped_and_a_task_stays_paused():
    world = World()
    world.feed(on.Typed("fill it in"), on.KeyDown(), on.KeyHeld(), on.KeyReleased())
    world.feed(on.TabClosed(), on.Transcribed("delete it"))
    assert (world.goals, world.said) == (["fill it in"], [TAB_CLOSED])
    assert world.state.work is Work.PAUSED


@pytest.mark.parametrize("under_echo", [True, False])
def test_a_reply_that_the_echo_may_have_swallowed_is_asked_for_again(under_echo):
    world = asked()
    world.feed(on.PlaybackStarted())
    hear(world, Transcript(clipped=under_echo))
    assert (world.said[-1] == SAY_AGAIN) == under_echo
