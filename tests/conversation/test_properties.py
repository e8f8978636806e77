"""What holds for every order of events, also for those that ought to be impossible."""

from hypothesis import given, settings
from hypothesis import strategies as st

from cdpagent.conversation import effects as do
from cdpagent.conversation import inputs as on
from cdpagent.conversation.state import Goal, Mic, Phase
from cdpagent.core.results import Question
from cdpagent.core.transcript import Transcript
from tests.conversation.world import World

WORDS = ["", "click it", "yes", "stop", "wait", "go on", "no, the blue one", "what", "new task"]
HOLD = [on.KeyDown(), on.KeyHeld()]
ASK = on.TaskAsked(Question("Which?", ("a", "b")))
SINGLES = [
    *HOLD,
    on.KeyTapped(),
    on.KeyReleased(),
    on.KeyLost(),
    on.KeyWithdrawn(),
    on.ListeningPaused(True),
    on.ListeningPaused(False),
    on.RecordingEnded(),
    on.TabClosed(),
    on.Transcribed("yes", heard=Transcript.of("yes", 0.1)),
    *map(on.Transcribed, WORDS),
    on.Transcribed(problem="The microphone is gone."),
    *map(on.Typed, WORDS),
    on.Chose(1, "a"),
    on.Chose(2, "b"),
    on.Requested(Goal("scroll", client=1)),
    on.Stopped(),
    on.StepBegan("Clicking."),
    on.StepEnded(),
    ASK,
    on.TaskEnded("Done.", True),
    on.TaskEnded("Failed.", False),
    on.PlaybackStarted(),
    on.PlaybackEnded(),
    on.TimedOut(),
    on.DevicesFound(False, False),
    on.DevicesFound(True, True),
]
# Runs that reach the deep states, which single events seldom do.
RUNS = [
    [*HOLD, on.KeyReleased()],
    [*HOLD, on.KeyReleased(), on.Transcribed("click it")],
    [on.Typed("click it"), ASK],
    [ASK, on.PlaybackStarted(), on.PlaybackEnded()],
    [on.RecordingEnded(), on.Transcribed(""), on.TimedOut(), on.PlaybackEnded()],
]
orders = st.lists(st.sampled_from([[one] for one in SINGLES] + RUNS * 3), min_size=8, max_size=40)


def leave_alone(world):
    """Lets everything under way finish, with no more help from the user."""
    for _ in range(200):
        if world.saying:
            world.feed(on.PlaybackStarted(), on.PlaybackEnded())
        elif world.microphone:
            world.feed(on.RecordingEnded())
        elif world.transcribing:
            world.feed(on.Transcribed(""))
        elif world.task and (world.cancelled or (not world.asking and world.state.may_step)):
            world.feed(on.TaskEnded("Over.", True))
        elif world.did(do.Reply)[-1:] == [do.Reply(None)] and world.task and not world.deadline:
            world.feed(on.TaskEnded("Unanswered.", False))
        elif world.deadline:
            world.wait(world.deadline - world.now)
        else:
            return
    raise AssertionError("it never comes to rest")


@settings(max_examples=600)
@given(orders)
def test_any_order_is_safe_and_comes_to_rest(order):
    world = World()  # it fails on two tasks, two recordings, or speech into an open microphone
    for happened in (one for run in order for one in run):
        world.feed(happened)
        state = world.state
        assert bool(world.microphone) == (state.mic is not Mic.CLOSED)
        if state.listening_paused:
            assert not (world.microphone or world.transcribing)
        if state.phase is Phase.LISTENING:
            assert world.microphone and not state.may_step
        if state.phase is Phase.SPEAKING:
            assert world.saying
        if state.phase is Phase.IDLE and world.microphone:
            assert world.deadline, "only a key that may be a tap opens the microphone unseen"
        if world.transcribing or world.cancelled:
            assert not state.may_step

    leave_alone(world)
    assert (world.state.phase, world.task, world.state.queue) == (Phase.IDLE, None, ())
    requests = sum(isinstance(one, on.Requested) for run in order for one in run)
    answered = [one for one in world.did(do.StartTask | do.SkipTask) if one.goal.client]
    assert len(answered) == requests

    world.feed(on.ListeningPaused(False))
    world.speak("scroll down")
    assert world.task.text == "scroll down"


@settings(max_examples=300)
@given(orders)
def test_stop_ends_everything_at_once(order):
    world = World()
    world.feed(*(one for run in order for one in run), on.Stopped())
    assert not (world.microphone or world.saying or world.transcribing)
    assert world.cancelled or not world.task
    world.log.clear()
    world.feed(on.TaskEnded("Stopped.", False))
    assert (world.state.phase, world.log, world.deadline) == (Phase.IDLE, [], None)
