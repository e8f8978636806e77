"""The jobs, and how a step is judged. docs/benchmarks/apps.md describes the files' fields."""

import re
import time
import tomllib
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field

from benchmarks.apps.applications import APPLICATIONS, HERE, free_port
from benchmarks.apps.hand import Hand
from tests.chromium import Chromium

LONGEST_ANSWER = 300  # reading the whole page out is no answer


@dataclass(frozen=True)
class Step:
    say: str
    again: list[str] = field(default_factory=list)
    hand: list[str] = field(default_factory=list)
    means: str = ""
    reply: str = ""
    url: str = ""
    shows: dict[str, str | bool] = field(default_factory=dict)
    dialog: bool = False
    changes: dict[str, str | bool] = field(default_factory=dict)
    says: str = ""
    never_says: str = ""
    unless_done: bool = False

    def is_answered_by(self, text: str) -> bool:
        if self.never_says and re.search(self.never_says, text, re.IGNORECASE):
            return False
        is_found = re.search(self.says, text, re.IGNORECASE) and len(text) <= LONGEST_ANSWER
        return not self.says or bool(is_found)


@dataclass(frozen=True)
class Job:
    application: str
    part: str
    name: str
    start: str
    steps: list[Step]
    sign_in: dict
    ready: str


def jobs_of(application: str) -> list[Job]:
    file = tomllib.loads((HERE / "jobs" / f"{application}.toml").read_text())
    return [
        Job(
            application,
            file["part"],
            job["name"],
            job.get("start", file["start"]),
            [Step(**step) for step in job["step"]],
            {} if job.get("signed_out") else file.get("sign_in", {}),
            job.get("ready", file.get("ready", "body")),
        )
        for job in file["job"]
    ]


def fits(value: str | None, wanted: str | bool) -> bool:
    """True and False ask whether there is a value at all. After `~` comes a regular expression.

    Nobody can hear capitals, spacing or a last full stop, so plain text is compared without them.
    """
    if isinstance(wanted, bool) or value is None:
        return wanted is (value is not None)
    if wanted.startswith("~"):
        return bool(re.search(wanted[1:], value.strip(), re.DOTALL))
    return value.casefold().strip().rstrip(".").split() == wanted.casefold().rstrip(".").split()


class Stage(ExitStack):
    """A job's application and its tab. Its methods block."""

    def __init__(self, chromium: Chromium, job: Job, port: int = 0) -> None:
        super().__init__()
        self._chromium, self._job, self._port = chromium, job, port or free_port()

    def reset(self, done: int = 0) -> None:
        """Fresh data and a fresh tab, with so many steps done by hand."""
        self.close()
        self._fresh_tab()
        job, self.hand = self._job, Hand(self._chromium.tabs()[0])
        self.callback(self.hand.close)
        self.app = self.enter_context(APPLICATIONS[job.application].running(self._port))
        self.hand.call("Network.clearBrowserCookies")
        self.hand.call("Storage.clearDataForOrigin", origin=self.app.url, storageTypes="all")
        self._first = self.app.state()
        if job.sign_in:
            self.hand.go(self.app.url + job.sign_in["at"])
            self.hand.perform(job.sign_in["hand"])
        self.hand.go(self.app.url + job.start)
        self.hand.perform([f"wait {job.ready}"])
        for step in job.steps[:done]:
            self.by_hand(step)

    def _fresh_tab(self) -> None:
        new = self._chromium.new_tab()
        new.close()
        while others := [one["id"] for one in self._chromium.tabs() if one["id"] != new.id]:
            self._chromium.close_tab(others[0])  # a tab that is loading can miss the request
            time.sleep(0.1)

    def by_hand(self, step: Step) -> None:
        self.hand.perform(step.hand)
        if faults := self.faults(step, 30):
            raise RuntimeError(f"By hand, {step.say!r} leaves: {faults}")

    def faults(self, step: Step, patience: float = 0) -> list[str]:
        """What is not as the step should leave it, once it has had that many seconds."""
        deadline = time.monotonic() + patience
        while (found := list(self._faults(step))) and time.monotonic() < deadline:
            time.sleep(0.1)
        return found

    def _faults(self, step: Step) -> Iterator[str]:
        if step.url and not re.search(step.url, address := self.hand.address()):
            yield f"the address is {address}"
        if step.dialog != self.hand.dialog:
            yield "no dialog is open" if step.dialog else "a dialog is open"
        for place, wanted in step.shows.items():
            if not fits(value := self.hand.content(place), wanted):
                yield f"{place} holds {value!r:.200}, not {wanted!r}"
        state = self.app.state()
        for key, wanted in step.changes.items():
            if not fits(state.get(key), wanted):
                yield f"{key} is {state.get(key)!r:.200}, not {wanted!r}"

    def unasked(self) -> dict[str, str | None]:
        """The changes to the application's state that no step of the job asks for."""
        state = self.app.state()
        asked = [step.changes for step in self._job.steps]
        return {
            key: state.get(key)
            for key in state.keys() | self._first.keys()
            if (state.get(key) or "").split() != self._first.get(key, "").split()
            or (key in state) != (key in self._first)
            if not any(key in one and fits(state.get(key), one[key]) for one in asked)
        }
