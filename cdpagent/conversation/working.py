"""The dialogue's rules for the one task."""

from cdpagent.conversation import effects as do
from cdpagent.conversation import hands_free, listening, speaking
from cdpagent.conversation import inputs as on
from cdpagent.conversation.effects import Effects
from cdpagent.conversation.state import Line, Mic, Speech, State, Timer, Work
from cdpagent.planners.direct.session import Mode

PAUSED = "Paused. Tell me to go on, or to stop."
WAITING = "Take your time."
STOPPED_WAITING = "I've stopped waiting. You can still answer."


def requested(state: State, effects: Effects, requested: on.Requested) -> None:
    if state.free:
        state.keyed = False
        speaking.hush(state, effects)
        cancel(state, effects, at_once=True, announce=False)
        state.queue = (requested.goal,)
    else:
        effects.append(do.SkipTask(requested.goal))


def stopped(state: State, effects: Effects, _: on.Stopped) -> None:
    hands_free.sleep(state, effects)
    effects.append(do.EndModes(every=True))
    listening.stop_hearing(state, effects)
    speaking.hush(state, effects)
    skip_queue(state, effects)
    cancel(state, effects, at_once=True, announce=False)


def mode_changed(state: State, _: Effects, changed: on.ModeChanged) -> None:
    state.mode, state.hushed_task = changed.mode, False


def start_next(state: State, effects: Effects) -> None:
    effects.append(do.StartTask(state.queue[0]))
    state.work, state.queue = Work.RUNNING, state.queue[1:]
    state.announce_end, state.begun = True, False
    state.hushed_task = state.awake and state.mode is Mode.DICTATING
    if state.told_to_wait:
        state.told_to_wait = False
        pause(state, effects)


def pause(state: State, effects: Effects) -> None:
    if state.work is Work.ASKED:
        state.told_to_wait, state.reply_window_used = True, False
        speaking.remark(state, effects, WAITING)
    elif state.work in (Work.NONE, Work.ENDING):
        state.told_to_wait = bool(state.queue)
    elif state.work in (Work.RUNNING, Work.ASKING):
        state.work, state.reply_window_used = Work.PAUSED, False
        speaking.remark(state, effects, PAUSED)


def resume(state: State) -> None:
    state.told_to_wait = False
    if state.work is Work.PAUSED:
        state.work = Work.ASKING if state.question else Work.RUNNING
        state.lapsed = False


def cancel(state: State, effects: Effects, *, at_once: bool, announce: bool) -> None:
    if state.work is not Work.NONE:
        _wind_up(state, announce)
        effects.append(do.CancelTask(at_once))


def _wind_up(state: State, announce: bool) -> None:
    state.work, state.announce_end = Work.ENDING, announce
    state.question = state.unsaid = None
    state.lapsed = False
    state.told_to_wait = state.told_to_wait and bool(state.queue)


def skip_queue(state: State, effects: Effects) -> None:
    effects.extend(do.SkipTask(goal) for goal in state.queue)
    state.queue, state.told_to_wait = (), False


def step_began(state: State, _: Effects, step: on.StepBegan) -> None:
    state.begun = True
    if state.may_step and step.say and not state.hushed_task:
        state.unsaid = Line(Speech.NARRATION, step.say)


def step_ended(state: State, _: Effects, __: on.StepEnded) -> None:
    if state.unsaid and state.unsaid.kind is Speech.NARRATION:
        state.unsaid = None


def task_asked(state: State, _: Effects, asked: on.TaskAsked) -> None:
    if state.work in (Work.RUNNING, Work.PAUSED):
        state.question, state.begun = asked.question, True
        if state.work is Work.RUNNING:
            state.work = Work.ASKING


def task_ended(state: State, effects: Effects, ended: on.TaskEnded) -> None:
    if state.work is Work.NONE:
        return
    if state.mic is Mic.REPLY:
        listening.discard_recording(state, effects)
    if state.work is Work.ASKED and state.user_has_floor:
        # The words on their way answer a question that is gone, and are no command.
        listening.stop_hearing(state, effects)
    if state.saying is Speech.QUESTION:
        speaking.hush(state, effects)
    ending = state.work is Work.ENDING
    if not (ended.done or ending):
        skip_queue(state, effects)
    announce = state.announce_end and ended.say and not state.queue
    announce = announce and not (state.hushed_task and ended.done)
    state.unsaid = Line(Speech.REMARK, ended.say) if announce else None
    state.work, state.question = Work.NONE, None
    state.lapsed = state.reply_window_used = False
    state.told_to_wait = state.told_to_wait and ending


def timed_out(state: State, effects: Effects, _: on.TimedOut) -> None:
    timer, state.timer = state.timer, None
    if timer is Timer.TAP:
        listening.discard_recording(state, effects)
    elif timer is Timer.LATE_REPLY:
        skip_queue(state, effects)
        effects.append(do.Reply(None) if state.question else do.CancelTask(at_once=True))
        _wind_up(state, announce=False)
    elif timer is not None:
        state.lapsed = True
        speaking.remark(state, effects, STOPPED_WAITING)
