"""Everyday jobs in third-party applications, with no model, judged by their state.

    python -m benchmarks.apps [APPLICATION_OR_PART ...] [--job REGEX] [-v] [--views FOLDER]
                              [--spoken] [--by-hand]

A part is `tuning` or `held_out`. Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import re
import sys
from collections import Counter
from pathlib import Path

from benchmarks.apps.applications import APPLICATIONS, HERE
from benchmarks.apps.jobs import Job, Stage, Step, jobs_of
from benchmarks.apps.person import Speaker, Typist, is_for_consent
from benchmarks.questions import browser_on
from benchmarks.speech_accuracy import VOICES
from cdpagent.agent.runner import open_runner
from cdpagent.core.errors import BrowserError
from cdpagent.core.events import EventBus
from cdpagent.speech.hearing import Hearing
from cdpagent.storage.settings import Settings, load_settings

RIGHT, SETTLED, MISSED = "right", "right after one question", "missed"
FALSE_DONE, WRONG = "falsely called done", "wrong action"


class Attempt:
    """One job. A step that fails is reworded, then done by hand, so that every step is tried."""

    def __init__(self, job: Job, stage: Stage, person: Typist, options) -> None:
        self._job, self._stage, self._person, self._options = job, stage, person, options
        self._touched = False
        self.tally = Counter()

    async def run(self) -> Counter:
        await self._reset(0)
        needs_hand = False
        for at, step in enumerate(self._job.steps):
            if step.unless_done and not await asyncio.to_thread(self._stage.faults, step):
                continue
            outcome = await self._try(at, step.say)
            self.tally.update(["steps", f"first {outcome}"])
            for wording in step.again:
                if outcome not in (RIGHT, SETTLED):
                    await self._tidy(at)
                    outcome = await self._try(at, wording)
            if outcome not in (RIGHT, SETTLED):
                needs_hand = True
                if at + 1 < len(self._job.steps):
                    await self._tidy(at)
                    await asyncio.to_thread(self._stage.by_hand, step)
        is_whole = _right(self.tally) == self.tally["steps"]
        return self.tally + Counter(jobs=1, whole=int(is_whole), hand=int(needs_hand))

    async def _reset(self, done: int) -> None:
        await asyncio.to_thread(self._stage.reset, done)
        self._person.sit_down()

    async def _tidy(self, done: int) -> None:
        if self._touched:
            await self._reset(done)
        self._touched = False

    async def _try(self, at: int, wording: str) -> str:
        """A wording is one utterance, or several with ` | ` between them."""
        step, questions, log = self._job.steps[at], 0, []
        address, self._touched = self._stage.hand.address(), False
        for text in wording.split(" | "):
            result = await self._person.say(text, step)
            self.tally["utterances"] += 1
            self._touched |= any(one.action.kind not in _READING for one in result.steps)
            questions += sum(not is_for_consent(one) for one in self._person.asked)
            log += [*self._person.log, *(f"step: {one.detail:.200}" for one in result.steps)]
            log.append(f"{result.status}: {result.say:.400}")
        faults = await asyncio.to_thread(self._faults, at, 8 if result.status == "done" else 1)
        if not step.is_answered_by(result.say):
            faults.append(f"the reply is not a short one with {step.says!r}")
        unasked = await asyncio.to_thread(self._stage.unasked)
        if not step.hand and self._stage.hand.address().split("#")[0] != address.split("#")[0]:
            unasked["address"] = "changed by a question"
        if unasked:
            outcome, self._touched = WRONG, True
        elif faults:
            outcome = FALSE_DONE if result.status == "done" and self._touched else MISSED
        else:
            outcome = (RIGHT, SETTLED, MISSED)[min(questions, 2)]
        self.tally[outcome] += 1
        log += [*faults, *(f"unasked: {key} = {value!r:.200}" for key, value in unasked.items())]
        await self._report(at, wording, outcome, log)
        return outcome

    def _faults(self, at: int, patience: float) -> list[str]:
        """A step may go as far as the next one, if that only confirms it."""
        step, *later = self._job.steps[at : at + 2]
        faults = self._stage.faults(step, patience)
        if faults and later and later[0].unless_done and not self._stage.faults(later[0]):
            return []
        return faults

    async def _report(self, at: int, wording: str, outcome: str, log: list[str]) -> None:
        job = self._job
        if self._options.verbose:
            again = "" if wording == job.steps[at].say else "reworded, "
            lines = [*log, self._stage.hand.address()]
            print(f"  {at + 1}. {wording!r}: {again}{outcome}", *lines, sep="\n       ", flush=True)
        if self._options.views and outcome not in (RIGHT, SETTLED) and wording == job.steps[at].say:
            try:
                view = (await self._person.agent.observe()).text
            except BrowserError as error:
                view = str(error)
            self._options.views.mkdir(parents=True, exist_ok=True)
            (self._options.views / f"{job.application}-{job.name}-{at + 1}.txt").write_text(view)


_READING = ("find", "extract", "wait")


def _right(tally: Counter) -> int:
    return tally[f"first {RIGHT}"] + tally[f"first {SETTLED}"]


def report(title: str, tally: Counter) -> bool:
    def share(count: int, of: str) -> str:
        return f"{count} of {tally[of]} {of} ({count / tally[of]:.0%})"

    print(
        title,
        f"Right in the first wording, or after one question: {share(_right(tally), 'steps')},"
        f" {tally[f'first {RIGHT}']} at once",
        f"Whole in the first wording: {share(tally['whole'], 'jobs')}",
        f"Wrong actions: {share(tally[WRONG], 'utterances')}; {FALSE_DONE}: {tally[FALSE_DONE]}",
        f"Need a hand, however worded: {share(tally['hand'], 'jobs')}",
        sep="\n  ",
        flush=True,
    )
    is_enough = _right(tally) >= 0.9 * tally["steps"] and tally["whole"] >= 0.8 * tally["jobs"]
    return is_enough and not tally[WRONG] and not tally["hand"]


async def measure(chromium, jobs: list[Job], options) -> bool:
    hearing = Hearing(Settings(stt=("local",))) if options.spoken else None
    applications, parts = {}, {}
    for turn, job in enumerate(jobs):
        if options.verbose:
            print(f"{job.application}: {job.name}", flush=True)
        bus, voice = EventBus(), VOICES[turn % len(VOICES)]
        async with open_runner(load_settings(cdp=chromium.url), bus) as runner:
            person = Speaker(runner, bus, hearing, voice) if hearing else Typist(runner, bus)
            with Stage(chromium, job) as stage:
                tally = await Attempt(job, stage, person, options).run()
        applications.setdefault(f"{job.application} ({job.part})", Counter()).update(tally)
        parts.setdefault(f"All of {job.part}", Counter()).update(tally)
    manner = ", as synthesised speech" if hearing else ", typed"
    for title, tally in applications.items():
        met = report(title + manner, tally)
    if len(applications) > 1:
        met = all([report(title + manner, tally) for title, tally in parts.items()])  # noqa: C419
    return met


def check_judges(chromium, job: Job) -> bool:
    """Each step's judge must fail before the step is done by hand, and pass after it."""

    def check(step: Step) -> None:
        if step.hand and not stage.faults(step):
            raise RuntimeError(f"{step.say!r} passes before it is done")
        if not (step.hand or step.says):
            raise RuntimeError(f"{step.say!r} has no judge")
        stage.by_hand(step)
        if unasked := stage.unasked():
            raise RuntimeError(f"{step.say!r} also changes {unasked}")

    with Stage(chromium, job) as stage:
        try:
            stage.reset()
            for step in job.steps:
                check(step)
        except RuntimeError as error:
            print(f"{job.application}: {job.name}: {error}", flush=True)
            return False
    print(f"{job.application}: {job.name}: sound", flush=True)
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description="Run jobs in third-party applications.")
    parser.add_argument("only", nargs="*", metavar="APPLICATION_OR_PART")
    parser.add_argument("--job", type=re.compile, default="", help="only those with such a name")
    parser.add_argument("-v", "--verbose", action="store_true", help="print each step")
    parser.add_argument("--views", type=Path, help="save the view after each failed step here")
    parser.add_argument("--spoken", action="store_true", help="speak, to the on-device recogniser")
    parser.add_argument("--by-hand", action="store_true", help="check the judges, without cdpagent")
    options = parser.parse_args()
    jobs = [
        job
        for name in APPLICATIONS
        for job in jobs_of(name)
        if options.job.search(job.name) and (not options.only or {name, job.part} & {*options.only})
    ]
    if not jobs:
        parser.error(f"No job fits. The applications are {', '.join(APPLICATIONS)}.")
    with browser_on(HERE) as (chromium, _):
        if options.by_hand:
            sys.exit(sum(not check_judges(chromium, job) for job in jobs) > 0)
        sys.exit(not asyncio.run(measure(chromium, jobs, options)))


if __name__ == "__main__":
    main()
