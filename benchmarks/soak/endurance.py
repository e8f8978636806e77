"""Many commands in a row, while tabs close, renderers crash and the browser restarts."""

import base64
import queue
import threading
import time
from collections import Counter, deque
from concurrent.futures import Future
from contextlib import suppress
from random import Random

from benchmarks.soak import usage
from benchmarks.soak.commands import INTERRUPTIBLE, WEIGHTS, Command, Commands, UsedUp
from benchmarks.soak.rig import DEADLINE_S
from benchmarks.soak.site import has_frame
from benchmarks.soak.verdict import judge
from tests.chromium import until

_EVERY = {"cancel": 25, "close": 40, "crash": 40, "restart": 400}  # commands, on average
_MOMENTS = ("effect", "any", "between")
_LATEST_STRIKE_S = 0.12
_CALLS, _WAKING_S = 2, 6
_REPORT_S = 2  # a page reports its load a moment after the browser has


class Hang(Exception):
    pass


class Endurance:
    def __init__(self, rig, daemon, seed, verbose=False, hands_free=False):
        self.given = 0
        self.faults = []
        self.tally = Counter()
        self.slowest = 0.0
        self._rig, self._daemon, self._verbose = rig, daemon, verbose
        self._browser, self._ledger = rig.browser, rig.site.ledger
        self._random = Random(seed)
        self._weights = {
            kind: weight
            for kind, weight in WEIGHTS.items()
            if hands_free or kind is not Commands.wake_word
        }
        self._struck = Counter()
        self._crashed = set()
        self._in_play = set()  # the pages that the command under way is on, and may lead to
        self._is_replaying = False
        self._lately = deque(maxlen=6)
        self._tab = self._browser.open()

    def run(self, count, *, every_kind=False):
        """About `count` more commands. Each kind of mishap comes at least once."""
        end = self.given + count
        due = [
            (self._random.randrange(self.given, end), mishap)
            for mishap, every in _EVERY.items()
            for _ in range(max(1, round(count / every)))
        ]
        due.sort(reverse=True)
        for kind in self._weights if every_kind else ():
            self._give_all(kind)
        while due or self.given < end:
            if due and due[-1][0] <= self.given:
                self._suffer(due.pop()[1])
            else:
                self._give_all(*self._random.choices(list(self._weights), self._weights.values()))

    def holdings(self):
        """What the daemon holds at rest, after one click in a new tab."""
        self._replace_tab()
        if has_frame(self._browser.pages()[self._tab]):
            self._replace_tab()
        self._give_all(Commands.click)
        self._daemon.rest()
        time.sleep(3)  # for deadlines and connections that are only running out
        pid, census = self._daemon.pid, self._daemon.census()
        descriptors = usage.descriptors(pid)
        self.faults += self._ledger.take_wrongs()
        counts = {
            "asyncio tasks": len(census["tasks"]),
            "threads": usage.threads(pid),
            "sockets": sum(one.startswith("socket:") for one in descriptors),
            "file descriptors": len(descriptors),
            "CDP sessions": census["sessions"],
            "tabs with a debugger": self._browser.attached(),
            "child processes": len(usage.family(pid)) - 1,
        }
        return counts, census

    def _commands(self, kind):
        while True:
            page = self._browser.pages()[self._tab]
            try:
                return kind(Commands(self._rig, self._random, self._tab, page))
            except UsedUp:
                self._replace_tab()

    def _replace_tab(self):
        old, self._tab = self._tab, self._browser.open()
        self._close(old)

    def _close(self, tab):
        self._browser.close(tab)
        until(lambda: tab not in self._browser.pages(), DEADLINE_S)

    def _give_all(self, kind):
        commands = self._commands(kind)
        self.tally[kind.__name__.replace("_", " ")] += len(commands)
        if not all(self._give(command) for command in commands):
            self._daemon.rest()
            self._replace_tab()
        elif kind in (Commands.switch_tab, Commands.close_and_open):
            self._tab = self._browser.front()
            if self._tab in self._crashed:
                self._replace_tab()

    def _give(self, command, mishap=None, strike=None):
        """True if it was done. `strike` runs alongside."""
        self._ledger.order(*command.effects)
        self.given += 1
        self._daemon.last_heard = ""
        began = time.monotonic()
        answer = _in_thread(self._send, command)
        if strike:
            strike(answer)
        try:
            result = answer.result(DEADLINE_S)
        except (TimeoutError, queue.Empty):
            raise Hang(f"command {self.given}, {command.text!r}, mishap {mishap}") from None
        seconds = time.monotonic() - began
        self.slowest = max(self.slowest, seconds)
        done = result["status"] == "done"
        # A load that was cancelled may still arrive, and the next command must know its page.
        if done or (mishap == "cancel" and command.effects[0][1] == "navigate"):
            with suppress(AssertionError):
                until(lambda: all(map(self._ledger.happened, command.effects)), _REPORT_S)
        happened = [self._ledger.happened(effect) for effect in command.effects]
        if done and not mishap:
            happened.append(command.holds(result))
        if mishap and not done:
            self.tally[f"cut short by {mishap}"] += 1
        given = f"{self.given} {command.text!r} by {command.way} {mishap or ''}"
        account = f"{given} {happened}: {result['say'][:200]}"
        if self._verbose:
            print(f"{seconds:5.2f} s {result['status']:9} {account}", flush=True)
        wrongs = [(kind, f"{effect}, at {account}") for kind, effect in self._ledger.take_wrongs()]
        fault = judge(result, happened, mishap)
        if fault == "failed undisturbed" and self._was_misheard(command):
            self.tally["misheard, and failed"] += 1
            print(f"Heard {self._daemon.last_heard!r} at {account}", flush=True)
        elif fault:
            wrongs.append((fault, account))
        if wrongs:
            wrongs[-1] = (wrongs[-1][0], "\n    ".join([wrongs[-1][1], *self._before(command)]))
        self._lately.append(account)
        self.faults += wrongs
        return done and not wrongs

    def _was_misheard(self, command):
        heard = self._daemon.last_heard.lower().rstrip(".")
        return command.way not in ("text", "terminal", "mcp") and heard not in (
            "",
            command.text.lower(),
        )

    def _before(self, command):
        heard = f"heard {self._daemon.last_heard!r}"
        return [f"ordered {command.effects}, {heard}, after:", *self._lately]

    def _send(self, command):
        daemon, rig = self._daemon, self._rig
        rig.deepgram.transcript = command.text
        if command.way == "mcp":
            answer = daemon.call_tool("do", {"text": command.text})
            return {
                "status": "failed" if answer.is_error else "done",
                "say": answer.content[0].text,
            }
        if command.way in ("text", "audio"):
            words = command.text
            if command.way == "audio":
                words = base64.b64encode(rig.clip(words).read_bytes()).decode()
            status, result = daemon.ask("/tasks", {command.way: words, "replies": command.replies})
            return result if status == 200 else {"status": "refused", "say": result["error"]}
        daemon.forget_events()
        if command.way == "terminal":
            daemon.type(command.text)
        elif command.way == "wake word":
            self._wake(command.text)
        else:
            rig.speak(daemon, command.text)
        daemon.next_event("heard")
        while (event := daemon.next_event("asked", "task_finished"))[0] == "asked":
            daemon.ask("/reply", {"text": (*command.replies, "cancel")[0]})
        return event[1]

    def _wake(self, text):
        """A wake word that goes unheard is said again, as a person would. It is no hang."""
        daemon = self._daemon
        for _ in range(_CALLS):
            self._rig.speak_without_a_key(daemon, text)
            with suppress(AssertionError):
                until(lambda: daemon.last_heard or daemon.status["awake"], _WAKING_S)
                break
            self.tally["wake word unheard"] += 1

    def _suffer(self, mishap):
        moment = _MOMENTS[self._struck[mishap] % len(_MOMENTS)]
        self._struck[mishap] += 1
        self.tally[f"mishap: {mishap}"] += 1
        if moment == "between" and mishap != "cancel":
            others = sorted(self._browser.pages().items(), key=lambda item: item[1] or 0)
            tab = self._random.choice([one for one, _ in others if one not in self._crashed])
            tab = self._random.choice([tab, self._tab])
            self._strike(mishap, tab)
        else:
            *before, command = self._commands(self._random.choice(INTERRUPTIBLE))
            for one in before:
                self._give(one)
            tab = self._tab
            self._interrupt(command, mishap, moment)
            if mishap == "cancel" and "yes" in command.replies:  # its dialog may still be open
                self._replace_tab()
        self._recover(mishap, tab)

    def _interrupt(self, command, mishap, moment):
        arrived, struck = threading.Event(), threading.Event()

        def hold_the_page(effect):
            if moment == "effect" and effect == command.effects[0]:
                arrived.set()
                struck.wait(1)

        def strike(answer):
            answer.add_done_callback(lambda _: arrived.set())
            if moment == "effect":
                arrived.wait(DEADLINE_S)
            else:
                # Until then, the command might rightly go to the tab that takes this one's place.
                until(lambda: self._daemon.tasks_started > started or answer.done(), DEADLINE_S)
                time.sleep(self._random.uniform(0, _LATEST_STRIKE_S))
            self._strike(mishap, self._tab)
            if moment == "effect":
                self._ledger.withdraw(*command.effects[1:])
            struck.set()

        self._daemon.rest()
        self._in_play = {self._browser.pages()[self._tab], command.effects[0][0]}
        self._is_replaying = command.is_routine
        started = self._daemon.tasks_started
        self._ledger.on_effect = hold_the_page
        self._give(command, mishap, strike)
        self._ledger.on_effect = lambda effect: None
        self._in_play, self._is_replaying = set(), False

    def _strike(self, mishap, tab):
        if mishap == "cancel":
            self._daemon.ask("/cancel", {})
        elif mishap == "close":
            self._browser.close(tab)
        elif mishap == "crash":
            self._crashed.add(tab)
            # How Chrome labels the load that revives a crashed tab.
            for page in self._in_play or {self._browser.pages()[tab]}:
                self._ledger.order((page, "back_forward", ""))
                if self._is_replaying:  # a routine that finds no page goes to its own address
                    self._ledger.order((page, "navigate", ""))
            self._browser.crash(tab)
        else:
            self._browser.kill()

    def _recover(self, mishap, tab):
        if mishap == "restart":
            until(lambda: not self._daemon.status["attached"], DEADLINE_S)
            self._give(Command("scroll down"), mishap)
            self._browser.start()
            until(lambda: self._daemon.status["attached"], DEADLINE_S)
            self._tab = self._browser.front()
        elif mishap == "close":
            self._close(tab)
            self._tab = self._browser.open()
        elif mishap == "crash" and tab == self._tab:
            self._crashed.remove(tab)
            if not self._give(Command("reload the page")):
                self._replace_tab()
            self._give_all(Commands.click)


def _in_thread(work, *arguments):
    """A thread that is left behind if the daemon hangs."""
    answer = Future()

    def run():
        try:
            answer.set_result(work(*arguments))
        except Exception as error:  # noqa: BLE001 - raised again by result()
            answer.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return answer
