"""A model of everything around the dialogue, on a virtual clock. It refuses impossible effects."""

import copy

from cdpagent.conversation import effects as do
from cdpagent.conversation import inputs as on
from cdpagent.conversation.machine import advance
from cdpagent.conversation.state import Mic, State


class World:
    def __init__(self, **state):
        self.state = State(**state)
        self.now = 0.0
        self.deadline = None
        self.microphone = None  # None, "key" or "silence": what ends the recording
        self.transcribing = 0
        self.saying = None
        self.task = None
        self.asking = False
        self.cancelled = False
        self.log = []
        self.phases = []

    def feed(self, *inputs):
        for happened in inputs:
            self._note(happened)
            before = copy.copy(self.state)
            given = self.state
            self.state, effects = advance(given, happened)
            assert given == before, "advance changed its argument"
            for effect in effects:
                self.log.append(effect)
                getattr(self, f"_{type(effect).__name__.lower()}", lambda _: None)(effect)
            armed = self.state.mic is Mic.ARMED
            assert armed or not (self.microphone and self.saying), "it talks over the user"
            if self.state.phase is not before.phase:
                self.phases.append(self.state.phase.value)

    def speak(self, text):
        self.feed(on.KeyDown(), on.KeyHeld(), on.KeyReleased(), on.Transcribed(text))

    def play_out(self):
        while self.saying:
            self.feed(on.PlaybackStarted(), on.PlaybackEnded())

    def wait(self, seconds):
        end = self.now + seconds
        while self.deadline is not None and self.deadline <= end:
            self.now = self.deadline
            self.feed(on.TimedOut())
        self.now = end

    def did(self, kind):
        return [effect for effect in self.log if isinstance(effect, kind)]

    @property
    def said(self):
        return [effect.text for effect in self.did(do.Say)]

    @property
    def goals(self):
        return [effect.goal.text for effect in self.did(do.StartTask)]

    def _note(self, happened):
        match happened:
            case on.Transcribed() if self.transcribing:
                self.transcribing -= 1
            case on.PlaybackEnded():
                self.saying = None
            case on.TaskAsked() if self.task:
                self.asking = True
            case on.TaskEnded():
                self.task, self.asking, self.cancelled = None, False, False
            case on.TimedOut():
                self.deadline = None

    def _openmicrophone(self, effect):
        assert not self.microphone, "two recordings"
        self.microphone = "silence" if effect.reply or effect.since else "key"

    def _endonsilence(self, effect):
        assert self.microphone
        self.microphone = "silence" if effect.enabled else "key"

    def _discardrecording(self, _):
        assert self.microphone
        self.microphone = None

    def _transcribe(self, effect):
        self._discardrecording(effect)
        self.transcribing += 1

    def _discardtranscripts(self, _):
        self.transcribing = 0

    def _say(self, effect):
        assert not self.saying, "two utterances"
        self.saying = effect.text

    def _hush(self, _):
        self.saying = None

    def _starttask(self, effect):
        assert not self.task, "two tasks"
        self.task = effect.goal

    def _canceltask(self, _):
        assert self.task
        self.cancelled = True

    def _reply(self, _):
        assert self.asking, "a reply to no question"
        self.asking = False

    def _settimer(self, effect):
        self.deadline = effect.seconds and self.now + effect.seconds
