"""The dialogue's rules for what the user's words mean at the moment they arrive."""

from cdpagent.conversation import effects as do
from cdpagent.conversation import hands_free, listening, speaking, working
from cdpagent.conversation import inputs as on
from cdpagent.conversation.effects import Effects
from cdpagent.conversation.state import Goal, State, Work
from cdpagent.core.results import Question
from cdpagent.core.transcript import Transcript
from cdpagent.language.en import consent
from cdpagent.language.phrases import (
    Control,
    after_new_task,
    asks_to_sleep,
    control,
    is_correction,
    sounds_like_command,
    words,
)
from cdpagent.language.replies import is_yes
from cdpagent.planners.direct.session import Mode

NOT_CAUGHT = "I didn't catch that."
SAY_AGAIN = "I may have missed a word. What was your answer?"


def transcribed(state: State, effects: Effects, heard: on.Transcribed) -> None:
    if not state.transcribing:
        return
    state.transcribing -= 1
    if heard.keyless and not state.awake:
        return
    said = heard.heard or Transcript.of(heard.text)
    transcript = hands_free.addressed(state, said, waking=heard.waking)
    if transcript is None and not heard.problem:
        hands_free.sleep(state, effects)
        return
    if transcript and (text := transcript.text):
        state.can_listen = True
        if _is_unsafe_yes(state, transcript):
            _ask_again(state, effects)
        else:
            _understand(state, effects, text, transcript)
        return
    if state.user_has_floor:
        return  # more words are coming
    if said.words or (heard.keyless and not heard.problem):
        return  # the wake word alone, or a cough
    # The words that were missed may have been "stop".
    if state.work in (Work.RUNNING, Work.ASKING):
        working.pause(state, effects)
    if heard.problem:
        speaking.remark(state, effects, heard.problem)
    elif said.clipped and state.cut_into_speech and state.open_question:
        _ask_again(state, effects)
    elif not (state.cut_into_speech or state.reply_window_used or state.work is Work.PAUSED):
        speaking.remark(state, effects, NOT_CAUGHT)


def typed(state: State, effects: Effects, typed: on.Typed) -> None:
    if text := typed.text.strip():
        listening.stop_hearing(state, effects)
        state.keyed = False
        state.cut_into_speech = state.saying is not None
        speaking.hush(state, effects)
        _understand(state, effects, text, None)


def chose(state: State, effects: Effects, chose: on.Chose) -> None:
    if state.work is Work.ASKED and chose.question_number == state.question_number:
        listening.stop_hearing(state, effects)
        speaking.hush(state, effects)
        effects.append(do.Echo(chose.option, known=True))
        _reply(state, effects, do.Reply(chose.option))


def _ask_again(state: State, effects: Effects) -> None:
    state.reply_window_due = True
    speaking.remark(state, effects, SAY_AGAIN)


def _is_unsafe_yes(state: State, heard: Transcript) -> bool:
    """A misheard yes, or the end of "don't go ahead", must not pass for consent."""
    question = state.open_question
    if question is None or not question.confirmation:
        return False
    # Under the agent's voice, "yes, go ahead" may come out as "yes, go again".
    is_garbled = heard.clipped and is_yes(heard.text.split()[0])
    return is_garbled or (consent.agrees(heard.text) and (heard.clipped or bool(heard.doubtful)))


def _understand(state: State, effects: Effects, text: str, heard: Transcript | None) -> None:
    spoken = heard is not None
    question = state.open_question
    if state.wake_word and asks_to_sleep(text):
        effects.append(do.Echo(text, known=True))
        working.stopped(state, effects, on.Stopped())
        return
    wish = _wish(state, text)
    if wish is not None:
        effects.append(do.Echo(text, known=True))
    if wish is Control.STOP:
        effects += [do.EndModes(every=False)] * (state.mode is Mode.SCROLLING)
        working.skip_queue(state, effects)
        working.cancel(state, effects, at_once=True, announce=True)
    elif wish is Control.PAUSE:
        working.pause(state, effects)
    elif wish is Control.RESUME:
        working.resume(state)
    elif wish is Control.REPEAT:
        state.work, state.lapsed = Work.ASKING, False
    elif question is not None and not _leaves(state, question, text):
        is_known = is_yes(text) or _is_option(question, text)
        effects.append(do.Echo(text, question.secret, is_known))
        _reply(state, effects, do.Reply(text, spoken, heard))
    else:
        # Commands that follow each other before any work was seen are done in turn.
        unseen = state.work is Work.NONE or (state.work is Work.RUNNING and not state.begun)
        is_text = state.mode is Mode.DICTATING and not state.waits_for_user
        if (is_correction(text) or not unseen) and not is_text:
            working.skip_queue(state, effects)
            working.cancel(state, effects, at_once=False, announce=False)
        state.queue += (Goal(text, spoken, heard=heard),)
        state.unsaid = None


def _is_option(question: Question, text: str) -> bool:
    return words(text) in map(words, question.options)


def _leaves(state: State, question: Question, text: str) -> bool:
    """Whether the user has moved on from the question to something else."""
    if _is_option(question, text):
        return False
    forgotten = state.lapsed and not question.secret
    return after_new_task(text) is not None or (forgotten and sounds_like_command(text))


def _wish(state: State, text: str) -> Control | None:
    """What the text means to the dialogue, or None if it is for the task or the page."""
    wish = control(text)
    if question := state.open_question:
        if _is_option(question, text):
            return None
        if wish is Control.RESUME:
            # "Go ahead" agrees, unless it only ends a wait.
            agrees = question.confirmation and is_yes(text) and not state.told_to_wait
            return None if agrees else Control.REPEAT
        return Control.STOP if words(text) == "new task" else wish
    if wish is Control.REPEAT:
        return None
    if state.work is not Work.NONE or state.queue or state.cut_into_task:
        return wish
    return wish if state.cut_into_speech and wish is Control.STOP else None


def _reply(state: State, effects: Effects, reply: do.Reply) -> None:
    state.work = Work.RUNNING
    state.lapsed = state.told_to_wait = False
    state.question = state.unsaid = None
    effects.append(reply)
