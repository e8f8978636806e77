"""The user of the jobs: says a step's words, typed or aloud, and answers fair questions."""

import re

import numpy as np

import cdpagent
from benchmarks.apps.jobs import Step
from benchmarks.speech_accuracy import words
from cdpagent.audio.pcm import to_wav
from cdpagent.conversation.expecting import expected_now
from cdpagent.core.errors import BrowserError
from cdpagent.core.events import Asked
from cdpagent.core.results import Question, Result
from cdpagent.core.transcript import Transcript
from cdpagent.language.en import say
from cdpagent.planners.base import Turn
from cdpagent.speech.errors import NotEnglish
from tests.pulse import silence_of, speech

READ_BACK = say.IS_THAT_RIGHT.partition("{")[0]
MOST_QUESTIONS = 5


def is_for_consent(question: Question) -> bool:
    return question.confirmation and not (question.guess or question.text.startswith(READ_BACK))


class Typist:
    """Always consents, so the gate hides no wrong action. Confirms only what the step means."""

    def __init__(self, runner, bus):
        self._runner, self._bus = runner, bus
        self.log, self.asked = [], []
        self.sit_down()

    def sit_down(self):
        """At a new tab."""
        self.agent, self._history = cdpagent.Agent(self._runner), []

    async def say(self, text: str, step: Step) -> Result:
        self._text, self._step, self.log, self.asked = text, step, [], []
        stop = self._bus.subscribe(
            lambda event: isinstance(event, Asked) and self.asked.append(event.question)
        )
        try:
            return await self._do(text)
        finally:
            stop()

    async def _do(self, text):
        return await self.agent.do(text, replies=iter(lambda: self._answer(self.asked[-1]), None))

    def _answer(self, question):
        answer = self._fair_answer(question) if len(self.asked) <= MOST_QUESTIONS else None
        self.log.append(f"asks: {question.text} {list(question.options) or ''} -> {answer}")
        return answer

    def _fair_answer(self, question):
        def is_meant(text):
            return self._step.means and re.search(self._step.means, text, re.IGNORECASE)

        if "to your words" in question.text:
            return "no"
        if is_for_consent(question):
            return "yes"
        if question.text.startswith(READ_BACK):
            value = re.split(r":|\. Is that", question.text.removeprefix(READ_BACK))[0]
            wordings = " ".join(words(" ".join([self._step.say, *self._step.again])))
            return "yes" if " ".join(words(value)) in wordings else "no"
        if question.confirmation:
            return "yes" if is_meant(question.text) else "no"
        numbers = (str(at) for at, option in enumerate(question.options, 1) if is_meant(option))
        return next(numbers, None) if question.options else self._step.reply or None


class Speaker(Typist):
    """`Agent.do` takes no recogniser's doubts, so this one is the runner's `User`."""

    spoken, dry_run, heard = True, False, None

    def __init__(self, runner, bus, hearing, voice):
        super().__init__(runner, bus)
        self._hearing, self._voice = hearing, voice

    async def _do(self, text):
        try:
            self._view = await self._runner.observe()
        except BrowserError:
            self._view = None
        if not (text := await self._utter(text, None)):
            return Result("failed", "Nothing was heard.")
        result = await self._runner.run(text, self, history=self._history, spoken=True)
        self._history.append(Turn(text, result))
        return result

    async def reply(self, question):
        answer = self._answer(question)
        return (answer and await self._utter(answer, question)) or None

    async def proceed(self):
        pass

    async def _utter(self, text, question):
        memory = self._view and self._runner.memory(self._view)
        expected = expected_now(self._view, question, (), memory)
        pause = silence_of(0.3)
        wav = to_wav(np.concatenate([pause, speech(text, self._voice), pause]))
        try:
            self.heard = await self._hearing.transcribe_file(wav, expected)
        except NotEnglish:
            self.heard = Transcript()
        self.log.append(f"heard: {self.heard.text}")
        return self.heard.text
