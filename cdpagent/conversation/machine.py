"""The dialogue as a pure function: `state, effects = advance(state, KeyHeld())`.

Each input first changes only what it is about. `_settle` then starts whatever has become possible,
so the rules on who may speak, listen or work are in one place.
"""

import copy
from collections.abc import Callable
from typing import Any

from cdpagent.conversation import effects as do
from cdpagent.conversation import hands_free, listening, speaking, understanding, working
from cdpagent.conversation import inputs as on
from cdpagent.conversation.effects import Effects
from cdpagent.conversation.state import Line, Mic, Phase, Speech, State, Timer, Work


def advance(state: State, happened: on.Input) -> tuple[State, Effects]:
    """The next state, and what the caller must do now. The given state is left as it was."""
    state = copy.copy(state)
    effects: Effects = []
    _HANDLERS[type(happened)](state, effects, happened)
    _settle(state, effects)
    hands_free.settle(state, effects)
    if (timer := _timer(state)) is not state.timer:
        state.timer = timer
        effects.append(do.SetTimer(timer and timer.value))
    state.phase = _phase(state)
    return state, effects


def _settle(state: State, effects: Effects) -> None:
    if state.user_has_floor:
        return
    state.cut_into_task = state.cut_into_speech = False
    if state.work is Work.NONE and state.queue:
        working.start_next(state, effects)
    if state.mic is Mic.ARMED:
        return
    if state.work is Work.ASKING and state.question:
        state.work, state.unsaid = Work.ASKED, Line(Speech.QUESTION, state.question.text)
        state.question_number += 1
        state.told_to_wait = False
        state.reply_window_due, state.reply_window_used = True, False
    _speak(state, effects)
    if state.reply_window_due and state.saying is None:
        state.reply_window_due = False
        if state.takes_reply and state.work is Work.ASKED:
            state.mic, state.reply_window_used = Mic.REPLY, True
            effects.append(do.OpenMicrophone(reply=True))


def _speak(state: State, effects: Effects) -> None:
    line = state.unsaid
    if line is None:
        return
    if state.saying is Speech.NARRATION and not state.sounding:
        speaking.hush(state, effects)  # overtaken before a word of it was heard
    if state.saying is None:
        state.unsaid = None
        if state.can_speak:
            state.saying = line.kind
            effects.append(do.Say(line.text))


def _timer(state: State) -> Timer | None:
    if state.mic is Mic.ARMED:
        return Timer.TAP
    if not state.waits_for_user or state.user_has_floor or state.saying:
        return None
    if state.lapsed:
        return Timer.LATE_REPLY
    return Timer.AFTER_REPLY_WINDOW if state.reply_window_used else Timer.PATIENCE


def _phase(state: State) -> Phase:
    if state.mic in (Mic.HELD, Mic.LOOSE, Mic.FREE):
        return Phase.LISTENING
    if state.transcribing:
        return Phase.PROCESSING
    if state.work in (Work.RUNNING, Work.ASKING, Work.ENDING):
        return Phase.EXECUTING
    if state.sounding:
        return Phase.SPEAKING
    if state.saying:
        # Speaking is not claimed until the sound is out.
        return Phase.EXECUTING if state.phase is Phase.EXECUTING else Phase.PROCESSING
    if state.mic is Mic.REPLY or (state.waits_for_user and not state.lapsed):
        return Phase.AWAITING_REPLY
    return Phase.IDLE


_HANDLERS: dict[type, Callable[[State, Effects, Any], None]] = {
    on.KeyDown: listening.key_down,
    on.KeyTapped: listening.key_tapped,
    on.KeyHeld: listening.key_held,
    on.KeyReleased: listening.key_released,
    on.KeyLost: listening.key_lost,
    on.KeyWithdrawn: listening.key_withdrawn,
    on.ListeningPaused: listening.paused,
    on.RecordingEnded: listening.end_recording,
    on.TabClosed: listening.tab_closed,
    on.Transcribed: understanding.transcribed,
    on.Typed: understanding.typed,
    on.Chose: understanding.chose,
    on.Requested: working.requested,
    on.Stopped: working.stopped,
    on.StepBegan: working.step_began,
    on.StepEnded: working.step_ended,
    on.TaskAsked: working.task_asked,
    on.TaskEnded: working.task_ended,
    on.PlaybackStarted: speaking.playback_started,
    on.PlaybackEnded: speaking.playback_ended,
    on.TimedOut: working.timed_out,
    on.DevicesFound: speaking.devices_found,
    on.HandsFreeSet: hands_free.configured,
    on.Called: hands_free.called,
    on.ModeChanged: working.mode_changed,
    on.Slept: hands_free.sleep,
    on.ScreenLocked: hands_free.screen_locked,
}
