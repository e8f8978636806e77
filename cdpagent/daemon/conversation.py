"""Carries out the dialogue: feeds its state machine, and performs the effects that it asks for."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Self

from cdpagent.agent.runner import Runner
from cdpagent.agent.user import ScriptedUser, User
from cdpagent.conversation import effects as do
from cdpagent.conversation import inputs as on
from cdpagent.conversation.hands_free import may_show
from cdpagent.conversation.machine import advance
from cdpagent.conversation.state import Goal, Mic, Phase, State, Work
from cdpagent.core.errors import CdpAgentError
from cdpagent.core.events import (
    AwakeChanged,
    Event,
    EventBus,
    Heard,
    Notice,
    StateChanged,
    TaskFinished,
)
from cdpagent.core.results import Question, Result
from cdpagent.core.routine import RoutineCall
from cdpagent.core.transcript import Transcript
from cdpagent.core.view import HIDDEN
from cdpagent.daemon.conversation_bubble import Presenter
from cdpagent.daemon.conversation_glance import Glance
from cdpagent.daemon.conversation_overlay import OverlayKeeper
from cdpagent.daemon.conversation_sound import Sound
from cdpagent.daemon.conversation_tasks import Client, GuestWork, Tasks
from cdpagent.overlay.overlay import Overlay
from cdpagent.overlay.shared_key import SharedKey
from cdpagent.planners.direct.session import Daemon, Session
from cdpagent.storage.settings import Settings


class Busy(CdpAgentError):
    def __init__(self) -> None:
        super().__init__("Another task is under way; let it finish, or run `cdpagent stop`.")


class Conversation:
    """An async context manager for the daemon's whole life. Browsers come and go by `attach`.

    The plain methods return at once and never raise; what comes of them arrives on the bus.
    """

    def __init__(self, settings: Settings, bus: EventBus) -> None:
        self._bus = bus
        self._state = State(can_speak=settings.output != "text")
        self._pending: deque[on.Input] = deque()
        self._closed = False
        self.shared_key = SharedKey()
        self.daemon: Daemon | None = None
        self._session = Session()  # that of the attached browser
        self._timer: asyncio.TimerHandle | None = None
        self.sound = Sound(
            settings,
            lambda: self._state,
            self._dispatch,
            self._notify,
            on_level=self._level,
            on_partial=self._partial,
        )
        self._tasks = Tasks(
            bus, self._dispatch, lambda: self._state.may_step, self.sound.silence.restored
        )
        self._presenter = Presenter(settings, self._tasks.redact)
        self._overlays = OverlayKeeper(settings, self, self.shared_key, self._use_overlay)
        self._glance = Glance(self._tasks, lambda: self._state, self.sound.input.expect)

    async def __aenter__(self) -> Self:
        listeners = (self._presenter.on_event, self._tasks.on_event, self._on_event)
        self._unsubscribe = [self._bus.subscribe(listener) for listener in listeners]
        self.sound.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        self.stop()
        self._closed = True
        self._set_timer(None)
        await asyncio.gather(self.sound.aclose(), self._tasks.detach())
        for unsubscribe in self._unsubscribe:
            unsubscribe()
        self._presenter.close()

    @asynccontextmanager
    async def attach(self, runner: Runner) -> AsyncIterator[None]:
        """Puts the key and the bubble in this browser. Leaving fails a task that is under way."""
        browser = runner.browser
        unsubscribe = browser.connection.root.on(
            "Target.targetDestroyed", lambda event: self._tab_closed(event["targetId"])
        )
        try:
            async with self._overlays.keep(browser):
                self._tasks.runner, self.sound.silence.browser = runner, browser
                self._session = runner.session
                self._session.daemon, self._session.on_mode = self.daemon, self._note_mode
                try:
                    yield
                finally:
                    self._use_overlay(None)
                    self._glance.end()
                    await self._tasks.detach()
                    await self.sound.silence.detach()
                    runner.erase_marks()
                    self._session = Session()
                    self._note_mode()
        finally:
            unsubscribe()

    async def ready(self) -> bool:
        """Waits for the models and the devices. True if speech can be heard."""
        await self.sound.ready()
        return self._state.can_listen

    def apply(self, settings: Settings, keys_revision: int = 0) -> None:
        """Takes up new settings. What is being heard or said ends as it began."""
        self._presenter.apply(settings)
        self._overlays.apply(settings)
        self.sound.apply(settings, keys_revision)

    @property
    def state(self) -> str:
        return self._state.phase.value

    @property
    def paused(self) -> bool:
        return self._state.listening_paused

    @property
    def awake(self) -> bool:
        return self._state.awake

    def pause(self, paused: bool) -> None:
        """While paused, the keys are left alone and the microphone stays shut."""
        self._dispatch(on.ListeningPaused(paused))

    @property
    def question(self) -> Question | None:
        return self._state.open_question

    @property
    def busy(self) -> bool:
        """A task is open, though it may be waiting for the user."""
        return self._state.work is not Work.NONE or bool(self._state.queue)

    async def run(
        self, goal: str, user: User, *, spoken: bool = False, routine: RoutineCall | None = None
    ) -> Result:
        """One task for a program. Raises Busy. Cancelling the call cancels the task."""
        return await self._request(goal, user, spoken, None, routine)

    async def run_work(self, work: GuestWork) -> Result:
        """Like `run`, for a program that may not answer for the user."""
        return await self._request("", ScriptedUser(), False, work)

    async def _request(
        self,
        goal: str,
        user: User,
        spoken: bool,
        work: GuestWork | None,
        routine: RoutineCall | None = None,
    ) -> Result:
        if self._closed or not self._state.free:
            raise Busy
        client = Client(user, asyncio.get_running_loop().create_future(), work)
        self._dispatch(on.Requested(Goal(goal, spoken, client, routine=routine)))
        return await client.result

    def start_routine(self, call: RoutineCall) -> None:
        """Its questions go to the user. Raises Busy."""
        if self._closed or not self._state.free:
            raise Busy
        self._dispatch(on.Requested(Goal(call.goal, routine=call)))

    async def transcribe_file(self, source: Path | bytes) -> Transcript:
        """As if it were spoken to the page in front."""
        expected = await self._glance.expectation(afresh=self._state.free)
        return await self.sound.input.transcribe_file(source, expected)

    def press(self) -> None:
        """Start listening, with no hold delay."""
        self.key_held()

    def release(self) -> None:
        self._dispatch(on.KeyReleased())

    def toggle(self) -> None:
        (self.release if self._state.phase is Phase.LISTENING else self.press)()

    def stop(self) -> None:
        self._dispatch(on.Stopped())

    def sleep(self) -> None:
        self._dispatch(on.Slept())

    def submit(self, text: str) -> None:
        """Typed words, taken as spoken ones are."""
        self._glance.end()
        self._dispatch(on.Typed(text))

    # The rest of overlay.Controls

    def key_down(self) -> None:
        self._dispatch(on.KeyDown())

    def key_tapped(self) -> None:
        self._dispatch(on.KeyTapped())

    def key_held(self) -> None:
        self._glance.end()
        self._dispatch(on.KeyHeld())
        if self._tasks.runner and self._state.mic is Mic.HELD:
            self._glance.begin(afresh=True)

    def key_released(self) -> None:
        no_microphone = not (self._state.can_listen or self._state.user_has_floor)
        self.release()
        if no_microphone and self._presenter.overlay:
            self._presenter.overlay.focus_box()

    def key_lost(self) -> None:
        self._dispatch(on.KeyLost())

    def key_withdrawn(self) -> None:
        self._dispatch(on.KeyWithdrawn())

    def choose(self, question_number: int, option: str) -> None:
        self._dispatch(on.Chose(question_number, option))

    def dismiss(self) -> None:
        self._presenter.dismiss()

    def _dispatch(self, happened: on.Input) -> None:
        # An effect may bring about the next input at once; that one waits its turn.
        if self._closed:
            return
        self._pending.append(happened)
        if len(self._pending) > 1:
            return
        try:
            while self._pending:
                self._advance(self._pending[0])
                self._pending.popleft()
        finally:
            self._pending.clear()

    def _advance(self, happened: on.Input) -> None:
        before = self._state
        self._state, effects = advance(before, happened)
        for effect in effects:
            self.sound.perform(effect, self._session)
            self._perform(effect)
        self.sound.follow(before, self._state)
        self._tasks.wake()
        self._presenter.on_state(self._state)
        if self._state.awake != before.awake:
            self._bus.emit(AwakeChanged(self._state.awake))
        if self._state.phase is not before.phase:
            self._bus.emit(StateChanged(self.state))

    def _perform(self, effect: do.Effect) -> None:
        match effect:
            case do.OpenMicrophone(reply, since) if reply or since:
                self._glance.begin(afresh=not reply)
            case do.Transcribe():
                self._tasks.note_front_tab()
            case do.Echo(text, secret, known):
                self._bus.emit(
                    Heard(HIDDEN if secret else text if known else self._glance.masked(text))
                )
            case do.Tell(text):
                self._notify(text)
            case do.StartTask(goal):
                self._tasks.start(goal)
            case do.SkipTask(goal):
                self._tasks.skip(goal, self._glance.tab, self._glance.masked(goal.text))
            case do.CancelTask(at_once):
                self._tasks.cancel(at_once=at_once)
            case do.Reply():
                self._tasks.reply(effect)
            case do.SetTimer(seconds):
                self._set_timer(seconds)
            case do.EndModes(every):
                self._session.stop_gliding()
                if every and (runner := self._tasks.runner):
                    runner.end_modes()
                self._note_mode()

    def _set_timer(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        if seconds is not None:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(seconds, self._dispatch, on.TimedOut())

    def _use_overlay(self, overlay: Overlay | None) -> None:
        self._presenter.overlay = overlay
        if overlay:
            self._presenter.on_state(self._state)
        else:
            self.key_lost()

    def _tab_closed(self, tab: str) -> None:
        self._tasks.tab_closed(tab)
        if self._glance.is_at(tab):
            self._dispatch(on.TabClosed())

    def _on_event(self, event: Event) -> None:
        self._glance.on_event(event)
        if isinstance(event, TaskFinished):
            self._note_mode()

    def _note_mode(self) -> None:
        if self._session.mode is not self._state.mode:
            self._dispatch(on.ModeChanged(self._session.mode))

    def _partial(self, text: str) -> None:
        # Until the page has been seen, every word would have to be hidden.
        if self._state.mic is not Mic.ARMED and self._glance.view and may_show(self._state, text):
            question = self._state.question
            self._bus.emit(
                Heard(
                    HIDDEN if question and question.secret else self._glance.masked(text),
                    final=False,
                )
            )

    def _level(self, level: float) -> None:
        if self._presenter.overlay and self._state.mic not in (Mic.CLOSED, Mic.ARMED):
            self._presenter.overlay.show_level(level)

    def _notify(self, text: str) -> None:
        self._bus.emit(Notice(text))
