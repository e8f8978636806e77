"""Turns the dialogue's state and the stream of events into what the bubble shows."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from cdpagent.conversation.state import Mic, Phase, State, Work
from cdpagent.core import events
from cdpagent.core.results import Result
from cdpagent.overlay.overlay import Overlay
from cdpagent.overlay.scene import Prompt, Scene, StepLine
from cdpagent.storage.settings import Settings

_SHOWN_STEPS = 4
_LINGER_S = 5.0
_READING_S_PER_CHARACTER = 0.06
_LONGEST_TEXT = 4000

_ENDINGS = {
    "done": Scene("done", "Done"),
    "failed": Scene("failed", "Not done"),
    "cancelled": Scene("quiet", "Stopped"),
    "needs_reply": Scene("quiet", "No answer"),
}


class Presenter:
    """`overlay` is set while a browser is attached."""

    def __init__(self, settings: Settings, redact: Callable[[str], str]) -> None:
        self.overlay: Overlay | None = None
        self._voice_only = settings.output == "voice"
        self._redact = redact
        self._state = State()
        self._open = False
        self._recording = ""
        self._heard = events.Heard("")
        self._steps: list[StepLine] = []
        self._result: Result | None = None
        self._note = ""
        self._linger: asyncio.TimerHandle | None = None

    def apply(self, settings: Settings) -> None:
        self._voice_only = settings.output == "voice"
        self._refresh()

    def on_state(self, state: State) -> None:
        before, self._state = self._state, state
        if state.phase is Phase.LISTENING and before.phase is not Phase.LISTENING:
            self._heard, self._note = events.Heard(""), ""
            if state.work is Work.NONE:
                self._steps, self._result = [], None
        if not (state.user_has_floor or self._heard.final):
            self._heard = events.Heard("")
        self._open = self._open or state.phase is not Phase.IDLE
        self._refresh()

    def on_event(self, event: events.Event) -> None:
        match event:
            case events.Heard():
                self._heard, self._note = event, ""
            case events.TaskStarted():
                self._steps, self._result = [], None
                if self.overlay:
                    self.overlay.follow(event.tab)
            case events.StepStarted():
                line = StepLine(event.number, event.limit, event.say)
                self._steps = [*self._steps, line][-_SHOWN_STEPS:]
            case events.StepFinished():
                self._steps = [_finished(line, event) for line in self._steps]
            case events.TaskFinished():
                self._steps = [line for line in self._steps if line.status != "running"]
                self._result, self._note = event.result, ""
            case events.Notice() if self._open:
                self._note = event.text
            case events.RecordingChanged():
                self._recording = "Recording" * event.on
            case _:
                return
        self._refresh()

    def dismiss(self) -> None:
        if self._state.phase is Phase.IDLE:
            self._open = False
            self._heard, self._steps, self._result, self._note = events.Heard(""), [], None, ""
            self._refresh()

    def close(self) -> None:
        if self._linger:
            self._linger.cancel()

    def _refresh(self) -> None:
        state = self._state
        idle = state.phase is Phase.IDLE
        if idle and not (self._result or self._note):
            self._open = False
        scene = self._scene() if self._open else _badge(state, self._recording)
        self.close()
        if idle and scene and not scene.badge:
            reading = _READING_S_PER_CHARACTER * len(scene.summary + scene.note)
            self._linger = asyncio.get_running_loop().call_later(_LINGER_S + reading, self._expire)
        if self.overlay:
            self.overlay.pause_key(state.listening_paused)
            # While a task works, Escape is left to the page: the press may be the task's own.
            take_escape = (not idle or bool(state.mode)) and (
                state.work is Work.NONE or state.waits_for_user
            )
            needs_box = not state.can_listen and bool(self._note)  # the key was held in vain
            hidden = self._voice_only and state.can_speak and not needs_box
            self.overlay.show(None if hidden else scene, take_escape=take_escape)

    def _expire(self) -> None:
        if self.overlay and self.overlay.in_use:
            self._refresh()
        else:
            self.dismiss()

    def _scene(self) -> Scene:
        state = self._state
        over = self._result if state.work is Work.NONE else None
        heading = self._heading(over)
        return replace(
            heading,
            title=_joined(heading.title, _mode(state), self._recording),
            active=state.phase is not Phase.IDLE,
            microphone_open=state.mic not in (Mic.CLOSED, Mic.ARMED),
            heard=self._redact(self._heard.text)[:_LONGEST_TEXT],
            heard_final=self._heard.final,
            steps=tuple(self._steps),
            prompt=_prompt(state),
            summary=_after(heading.title, over.say[:_LONGEST_TEXT]) if over else "",
            note=_after(heading.title, self._note),
        )

    def _heading(self, over: Result | None) -> Scene:
        state = self._state
        if state.phase is Phase.LISTENING:
            return Scene("listening", "Listening")
        if state.transcribing:
            return Scene("busy", "One moment")
        if state.work is Work.ASKED:
            return Scene("asking", "Listening" if state.mic is Mic.REPLY else "Question")
        if state.work is Work.PAUSED:
            return Scene("quiet", "Paused")
        if state.work is not Work.NONE:
            return Scene("busy", "Working")
        return _ENDINGS[over.status] if over else Scene("quiet", "Ready")


def _mode(state: State) -> str:
    if state.mode and state.wake_word and not (state.awake or state.user_has_floor):
        return _joined(state.mode, "Asleep")  # or the user would dictate on, unheard
    return state.mode or "Awake" * state.awake


def _joined(*titles: str) -> str:
    return " · ".join(filter(None, titles))


def _badge(state: State, recording: str) -> Scene | None:
    title = _joined(_mode(state), recording)
    return Scene("listening", title, active=bool(_mode(state)), badge=True) if title else None


def _after(title: str, text: str) -> str:
    """The text without a first sentence that only repeats the title."""
    return text.removeprefix(f"{title}.").lstrip()


def _finished(line: StepLine, event: events.StepFinished) -> StepLine:
    if line.number != event.number:
        return line
    return replace(line, status="done" if event.step.ok else "failed")


def _prompt(state: State) -> Prompt | None:
    if (question := state.open_question) is None:
        return None
    options = question.options or (("Yes", "No") if question.confirmation else ())
    # The spoken question may go on to list the options, which are buttons here.
    asked, mark, listed = question.text.partition("?")
    repeats = question.options and all(option in listed for option in question.options)
    text = asked + mark if repeats and not question.confirmation else question.text
    return Prompt(state.question_number, text, options, question.confirmation, question.secret)
