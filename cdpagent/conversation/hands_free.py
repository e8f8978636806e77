"""The dialogue's rules for listening without a key."""

from dataclasses import replace

from cdpagent.conversation import effects as do
from cdpagent.conversation import inputs as on
from cdpagent.conversation import listening
from cdpagent.conversation.effects import Effects
from cdpagent.conversation.state import Mic, State
from cdpagent.core.transcript import Transcript
from cdpagent.language.phrases import control, sounds_like_command, wake_length


def configured(state: State, effects: Effects, given: on.HandsFreeSet) -> None:
    if not given.wake_word:
        sleep(state, effects)
    state.wake_word, state.awake_s = given.wake_word, given.awake_s


def screen_locked(state: State, effects: Effects, screen: on.ScreenLocked) -> None:
    state.locked = screen.locked
    if screen.locked:
        listening.stop_hearing(state, effects)


def called(state: State, effects: Effects, call: on.Called) -> None:
    if not (state.watching and (state.awake or call.named)):
        return
    if state.mic not in (Mic.CLOSED, Mic.ARMED):
        return  # a recording has these words already
    listening.discard_recording(state, effects)
    woke, state.awake, state.sleep_after = not state.awake, True, None
    listening.take_floor(state, effects)
    if call.alone:
        effects.append(do.Chime(rising=True))
    else:
        state.mic, state.chime_due = Mic.FREE, woke
        effects.append(do.OpenMicrophone(False, call.since, woke, call.over_speech))


def sleep(state: State, effects: Effects, _: object = None) -> None:
    if state.awake:
        state.awake = state.keyed = state.chime_due = False
        effects.append(do.Chime(rising=False))
        if state.mic in (Mic.FREE, Mic.REPLY):
            listening.discard_recording(state, effects)


def settle(state: State, effects: Effects) -> None:
    if not state.watching:
        sleep(state, effects)
    if state.chime_due and state.mic is not Mic.FREE:  # not over the user's words
        state.chime_due = False
        effects.append(do.Chime(rising=True))
    after = state.awake_s if state.awake and state.is_quiet and state.awake_s else 0
    if after != state.sleep_after:
        state.sleep_after = after
        effects.append(do.SetSleepTimer(after or None))


def may_show(state: State, so_far: str) -> bool:
    """Words that woke it by mistake were not meant for it, and must not be passed on."""
    is_waking = state.chime_due and state.mic is Mic.FREE
    return not is_waking or bool(wake_length(so_far, state.wake_word, loosely=True))


def addressed(state: State, heard: Transcript, *, waking: bool) -> Transcript | None:
    """The words after the wake word. None if they woke it, and turn out not to begin with it."""
    length = wake_length(heard.text, state.wake_word, loosely=waking) if state.wake_word else 0
    if not length:
        return None if waking else heard
    rest = " ".join(word.text for word in heard.words[length:])
    # In a reply or in dictation, "computer science" is two words of the user's text.
    set_off = not heard.words[length - 1].text[-1].isalnum() or waking or not rest
    is_text = state.open_question is not None or bool(state.mode)
    if is_text and not (set_off or control(rest) or sounds_like_command(rest)):
        return heard
    others = (addressed(state, one, waking=waking) for one in heard.alternatives)
    alternatives = tuple(one for one in others if one and one.words)
    return replace(heard, words=heard.words[length:], alternatives=alternatives, clipped=False)
