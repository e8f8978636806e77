"""A person whose words come through a recogniser, with its doubts."""

from cdpagent.core.transcript import Transcript, Word
from cdpagent.planners.base import Turn


def transcript(text):
    """A word that starts with ~ is doubtful, and one with ^ or ` less and less so."""
    words = (
        Word(one.lstrip("~^`"), {"~": 0.3, "^": 0.6, "`": 0.95}.get(one[0], 1.0))
        for one in text.split()
    )
    return Transcript(tuple(words))


class Speaker:
    """Says each utterance as a task, and each reply to the next question."""

    spoken, dry_run = True, False

    def __init__(self, runner):
        self._runner, self._history = runner, []

    async def __call__(self, words, *replies):
        self.heard, self._replies = transcript(words), iter(replies)
        goal = self.heard.text
        result = await self._runner.run(goal, self, history=self._history, spoken=True)
        self._history.append(Turn(goal, result))
        return result

    async def reply(self, question):
        reply = next(self._replies, None)
        self.heard = reply and transcript(reply)
        return reply and self.heard.text

    async def proceed(self):
        pass
