"""The dialogue's rules for the speaker."""

from cdpagent.conversation import effects as do
from cdpagent.conversation import inputs as on
from cdpagent.conversation.effects import Effects
from cdpagent.conversation.state import Line, Speech, State


def remark(state: State, effects: Effects, text: str) -> None:
    effects.append(do.Tell(text))
    state.unsaid = state.unsaid or Line(Speech.REMARK, text)


def hush(state: State, effects: Effects) -> None:
    if state.saying is not None:
        effects.append(do.Hush())
    state.saying, state.sounding, state.unsaid = None, False, None


def playback_started(state: State, _: Effects, __: on.PlaybackStarted) -> None:
    state.sounding = state.saying is not None


def playback_ended(state: State, _: Effects, __: on.PlaybackEnded) -> None:
    state.saying, state.sounding = None, False


def devices_found(state: State, _: Effects, found: on.DevicesFound) -> None:
    state.can_listen, state.can_speak = found.can_listen, found.can_speak
