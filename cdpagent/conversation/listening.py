"""The dialogue's rules for the key and the microphone."""

from cdpagent.conversation import effects as do
from cdpagent.conversation import inputs as on
from cdpagent.conversation import speaking
from cdpagent.conversation.effects import Effects
from cdpagent.conversation.state import Mic, State, Work

TAB_CLOSED = "The tab closed while you spoke, so I did nothing."


def key_down(state: State, effects: Effects, _: on.KeyDown) -> None:
    if state.listening_paused:
        return
    # The agent speaks on, since a tap must not silence it. Its voice is kept out of the recording.
    if state.mic is Mic.CLOSED and state.can_listen:
        state.mic = Mic.ARMED
        effects.append(do.OpenMicrophone())


def key_tapped(state: State, effects: Effects, _: on.KeyTapped) -> None:
    if state.mic is Mic.ARMED:
        discard_recording(state, effects)


def key_held(state: State, effects: Effects, _: on.KeyHeld) -> None:
    if state.listening_paused:
        return
    take_floor(state, effects)
    if state.mic is Mic.CLOSED:
        effects.append(do.OpenMicrophone())
    elif state.mic in (Mic.REPLY, Mic.LOOSE, Mic.FREE):
        effects.append(do.EndOnSilence(False))
    state.mic, state.keyed = Mic.HELD, True


def take_floor(state: State, effects: Effects) -> None:
    if not state.user_has_floor:
        state.cut_into_task = state.work is not Work.NONE
        state.cut_into_speech = state.saying is not None
    speaking.hush(state, effects)
    state.reply_window_due = state.reply_window_used = False


def key_released(state: State, effects: Effects, _: on.KeyReleased) -> None:
    if state.mic is not Mic.REPLY:
        end_recording(state, effects)


def key_lost(state: State, effects: Effects, _: on.KeyLost) -> None:
    if state.mic is Mic.ARMED:
        discard_recording(state, effects)
    elif state.mic is Mic.HELD:
        state.mic = Mic.LOOSE
        effects.append(do.EndOnSilence(True))


def key_withdrawn(state: State, effects: Effects, _: on.KeyWithdrawn) -> None:
    if state.mic is not Mic.REPLY:
        discard_recording(state, effects)


def paused(state: State, effects: Effects, happened: on.ListeningPaused) -> None:
    state.listening_paused = happened.paused
    if happened.paused:
        stop_hearing(state, effects)


def tab_closed(state: State, effects: Effects, _: on.TabClosed) -> None:
    if state.user_has_floor:
        stop_hearing(state, effects)
        if state.work in (Work.RUNNING, Work.ASKING):  # the words may have been "stop"
            state.work, state.reply_window_used = Work.PAUSED, False
        speaking.remark(state, effects, TAB_CLOSED)


def end_recording(state: State, effects: Effects, _: object = None) -> None:
    if state.mic is Mic.ARMED:
        discard_recording(state, effects)
    elif state.mic is not Mic.CLOSED:
        state.mic = Mic.CLOSED
        state.transcribing += 1
        effects.append(do.Transcribe())


def discard_recording(state: State, effects: Effects) -> None:
    if state.mic is not Mic.CLOSED:
        state.mic = Mic.CLOSED
        effects.append(do.DiscardRecording())


def stop_hearing(state: State, effects: Effects) -> None:
    discard_recording(state, effects)
    if state.transcribing:
        state.transcribing = 0
        effects.append(do.DiscardTranscripts())
    state.cut_into_task = state.cut_into_speech = state.reply_window_due = False
