"""Commands, values and repairs by speech against the same typed, and signing in by spelling.

    python -m benchmarks.spoken_work FOLDER [--only work|sign-in] [--share 0.2] [--seed N]

FOLDER holds kitchen.flac. Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import os
import random
import re
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import ExitStack
from pathlib import Path

from benchmarks import speech_accuracy
from benchmarks.speech_accuracy import VOICES, condition, show, verdict
from benchmarks.spoken_work import cases
from cdpagent.agent.runner import open_runner
from cdpagent.conversation.expecting import expected_now
from cdpagent.core.events import EventBus
from cdpagent.core.transcript import Transcript
from cdpagent.language.en import say
from cdpagent.planners.base import Turn
from cdpagent.storage.settings import Settings
from tests.chromium import Chromium
from tests.pulse import speech
from tests.site import Site

HERE = Path(__file__).parent
RIGHT, SETTLED, MISSED, WRONG = "right", "settled by one question", "missed", "wrong, unasked"
READ_BACK = say.IS_THAT_RIGHT.partition("{")[0]


class Person:
    """Types, or with a `voice` speaks. Consents when the gate asks, and teaches no word."""

    dry_run = False

    def __init__(self, bench, runner, voice=None, kitchen=False):
        self._bench, self._runner, self._voice, self._kitchen = bench, runner, voice, kitchen
        self.spoken = voice is not None
        self.heard, self.answer, self.result = None, lambda _: None, None
        self.asked, self.transcripts, self._history = [], [], []

    async def command(self, text, *, as_written=False):
        self._view = await self._runner.observe()
        self._as_written = as_written
        if as_written:
            self.heard = Transcript.of(text) if self.spoken else None
        elif not (text := await self._utter(text, None)):
            return
        self.result = await self._runner.run(text, self, history=self._history, spoken=self.spoken)
        self._history.append(Turn(text, self.result))

    async def reply(self, question):
        self.heard = None
        if "to your words" in question.text:
            return "no"
        if question.confirmation and not (question.guess or question.text.startswith(READ_BACK)):
            return "yes"
        self.asked.append(question)
        text = self.answer(question)
        text = text and await self._utter(text, question)
        is_unsafe = question.confirmation and self.heard and self.heard.doubtful
        return None if is_unsafe and text and text.casefold().startswith("yes") else text or None

    async def proceed(self):
        pass

    async def _utter(self, text, question):
        if self._as_written or not self.spoken:
            return text
        expected = expected_now(self._view, question, (), self._runner.memory(self._view))
        self.heard = await self._bench.hear(text, self._voice, self._kitchen, expected)
        doubts = (f"{one.text}({one.confidence:.2f})" for one in self.heard.words)
        self.transcripts.append(" ".join(doubts))
        return self.heard.text


class Bench:
    def __init__(self, options, stack):
        self._options = options
        self._listener = speech_accuracy.Bench(options.folder, options.seed)
        self._heard = {}
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        (folder / "pages").mkdir()
        (folder / "profile").mkdir()
        for page in (*cases.COMMANDS.glob("*.html"), *HERE.glob("*.html")):
            shutil.copy(page, folder / "pages")
        self._site = stack.enter_context(Site(folder / "pages"))
        chromium = stack.enter_context(Chromium(folder / "profile"))
        os.environ["CDPAGENT_HOME"] = str(folder / "home")
        self._settings = Settings(cdp=chromium.url, search_url=self._site.url + "?{query}")
        self._tab = chromium.only_new_tab()
        stack.callback(self._tab.close)

    async def hear(self, text, voice, kitchen, expected):
        """A case that is tried with several replies is heard only once."""
        key = text, voice, kitchen, expected.replies
        if key not in self._heard:
            heard = await self._listener.hear(speech(text, voice), expected, kitchen)
            self._heard[key] = heard or Transcript()
        return self._heard[key]

    def _open(self, page):
        self._tab.go(f"{self._site.url}/{page}.html")
        self._tab.js((cases.COMMANDS / "recorder.js").read_text())
        return open_runner(self._settings, EventBus())

    async def _play(self, case, manner, reply=None):
        """The person, and the effects that are missing and that are unwanted."""
        async with self._open(case.page) as runner:
            person = Person(self, runner, *manner)
            # The wrong value must go in, even one that the agent would check first.
            person.answer = lambda question: "Yes" * question.confirmation
            for text in case.before:
                await person.command(text, as_written=True)
            earlier, person.asked = self._effects(case), []
            replies = iter([reply])
            person.answer = lambda _: next(replies, None)
            await person.command(case.said)
        effects = self._effects(case)
        if case.expected == "scrolled":
            return person, not self._tab.js("scrollY > 0"), effects
        wanted = Counter(_comparable(one, case) for one in case.expected.split("; "))
        return person, wanted - effects, effects - wanted - earlier

    def _effects(self, case):
        effects = self._tab.js("window.effects?.() ?? ['left the page']")
        return Counter(_comparable(one, case) for one in effects)

    async def _outcome(self, case, *manner):
        self._heard.clear()
        person, missing, unwanted = await self._play(case, manner)
        outcome = WRONG if unwanted else MISSED if missing else RIGHT
        for question in person.asked[:1] if outcome == MISSED else ():
            count = 0 if question.confirmation else len(question.options)
            numbers = cases.DIGITS.split()[1 : count + 1]
            for reply in filter(None, ["Yes" * question.confirmation, *numbers, case.repair]):
                if self._is_apt(reply, question, case):
                    person, missing, unwanted = await self._play(case, manner, reply)
                    if not (missing or unwanted):
                        return SETTLED
        if self._options.misses and outcome != RIGHT:
            said = person.result.say if person.result else ""
            asked = [one.text for one in person.asked]
            print(
                f"  {outcome}: {case.said} {manner}", person.transcripts, asked, said, sep="\n    "
            )
        return outcome

    @staticmethod
    def _is_apt(reply, question, case):
        """For a value, the one reply that a person who hears the question would give."""
        value = case.expected.partition("=")[2].casefold()
        if case.kind == "commands":
            return True
        if question.confirmation:
            is_right = re.search(rf"(heard |“){re.escape(value)}[:.”]", question.text.casefold())
            return (reply == "Yes") == bool(is_right)
        options = [one.casefold() for one in question.options]
        return reply == (
            cases.DIGITS.split()[options.index(value) + 1] if value in options else case.repair
        )

    async def work(self):
        chance, share = random.Random(self._options.seed), self._options.share
        parts = ((cases.commands, 180), (cases.values, 80), (cases.repairs, 40))
        tallies = defaultdict(Counter)
        chosen = [case for part, count in parts for case in part(chance, round(count * share))]
        for turn, case in enumerate(chosen):
            voice, kitchen = _manner(turn)
            typed, spoken = await self._outcome(case), await self._outcome(case, voice, kitchen)
            for group in ("all", case.kind, condition(kitchen)):
                tallies[f"Typed, {group}"][typed] += 1
                tallies[f"Spoken, {group}"][spoken] += 1
        for title in sorted(tallies, key=lambda title: title.split(",")[::-1]):
            show(title, tallies[title])
        typed, spoken = tallies["Typed, all"], tallies["Spoken, all"]
        gap = typed[RIGHT] + typed[SETTLED] - spoken[RIGHT] - spoken[SETTLED]
        met = verdict("Within 5 points of the same typed", gap <= 0.05 * len(chosen))
        return (
            verdict("At most 1% wrong with no question", spoken[WRONG] <= 0.01 * len(chosen))
            and met
        )

    async def sign_in(self):
        chance, tallies = random.Random(self._options.seed), defaultdict(Counter)
        accounts = cases.accounts(chance, round(24 * self._options.share))
        for turn, (user, password, code_words) in enumerate(accounts):
            voice, kitchen = _manner(turn)
            async with self._open("sign_in") as runner:
                person = Person(self, runner, voice, kitchen)
                person.answer = lambda it, user=user: "Yes" * (f"heard {user}:" in it.text)
                spell = (cases.spelled(one, code_words=code_words) for one in (user, password))
                for text in (f"Spell {next(spell)}", "Next field", f"Spell {next(spell)}"):
                    await person.command(text)
                warned = person.result and "misheard" in person.result.say
                await person.command("Click sign in")
            effects = self._tab.js("effects()")
            is_in = effects == ["go", "submit form", f"user={user}", f"password={password}"]
            is_told = warned or not {"user", "password"} <= {it.split("=")[0] for it in effects}
            outcome = "signed in" if is_in else "failed, and said so" if is_told else "failed"
            way = "code words" if code_words else "letters' names"
            for group in ("all", way, f"{way}, {condition(kitchen)}"):
                tallies[group][outcome] += 1
            if self._options.misses and not is_in:
                print(
                    f"  {user} {password} {voice} {kitchen} {effects}",
                    *person.transcripts,
                    sep="\n    ",
                )
        for group in sorted(tallies):
            show(f"Signing in, {group}", tallies[group])
        tally = tallies["all"]
        return verdict("9 in 10 at the first try", tally["signed in"] >= 0.9 * tally.total())


def _manner(turn):
    return VOICES[turn % len(VOICES)], bool(turn % 2)


def _comparable(effect, case):
    """Nobody can hear the capitals or the last full stop of a sentence. A name's must be right."""
    is_name = case.kind != "commands" and not effect.startswith("notes=")
    return effect if is_name else effect.casefold().rstrip(".")


async def main(options):
    for name in [name for name in os.environ if name.startswith("CDPAGENT_")]:
        del os.environ[name]
    print("Synthetic voices are not people.")
    with ExitStack() as stack:
        bench = Bench(options, stack)
        parts = {"work": bench.work, "sign-in": bench.sign_in}
        return all([await parts[name]() for name in options.only or parts])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", action="append", choices=("work", "sign-in"))
    parser.add_argument("--share", type=float, default=1.0, help="of the cases, up to 1")
    parser.add_argument("--seed", type=int, default=0, help="draws other cases")
    parser.add_argument("--misses", action="store_true", help="print them")
    sys.exit(not asyncio.run(main(parser.parse_args())))
