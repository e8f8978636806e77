import json
import os
import signal
import stat
import sys
import threading

from cdpagent.core import events
from cdpagent.core.actions import Navigate
from cdpagent.core.results import Result, Step, Tokens
from cdpagent.daemon.history_recorder import Recorder
from cdpagent.storage import history as store
from cdpagent.storage.history import Store
from tests.chromium import until
from tests.command import cdpagent, finish, start


def record(*tasks, enabled=lambda: True):
    """Each task is a goal and its result."""
    bus = events.EventBus()
    with Recorder(bus, enabled):
        for goal, result in tasks:
            bus.emit(events.Heard("PRIVATE"))
            bus.emit(events.TaskStarted("PRIVATE", "tab"))
            bus.emit(events.TaskFinished(result, goal))


def heard():
    return [entry.heard for entry in Store().read(100)[0]]


def stored_text(home):
    return "".join(file.read_text() for file in (home / "history").iterdir())


DONE = Result("done", "Done.")


async def test_the_stored_form_holds_no_page_and_no_parameters(home, agent, show):
    show("<p>PRIVATE")
    view = await agent.observe()
    address = "https://bob:PRIVATE@shop.example/cart?id=PRIVATE#PRIVATE"
    step = Step(
        Navigate(url=address), True, "PRIVATE", view, content="PRIVATE", say=f"Opening {address}."
    )
    result = Result("done", "PRIVATE", ["PRIVATE"], [step], Tokens(900, 20, 800))
    record(("open shop.example/a?PRIVATE or shop.example#PRIVATE, ok?", result))
    (file,) = (home / "history").iterdir()
    entry = json.loads(file.read_text())
    assert entry.pop("seconds") >= 0
    assert entry.pop("started")
    assert entry == {
        "version": 1,
        "status": "done",
        "heard": "open shop.example/a or shop.example, ok?",
        "site": "",
        "reason": "",
        "steps": [
            {
                "action": "navigate",
                "say": "Opening https://shop.example/cart.",
                "ok": True,
                "problem": None,
                "site": "127.0.0.1",
                "seconds": None,
            }
        ],
        "tokens": {"input": 900, "output": 20, "cached": 800},
    }
    assert [stat.S_IMODE(one.stat().st_mode) for one in (file, file.parent)] == [0o600, 0o700]


def test_a_word_that_was_masked_does_not_come_back_in_the_reason(home):
    bus = events.EventBus()
    with Recorder(bus, lambda: True):
        bus.emit(events.TaskStarted("use Hunter2", "tab"))
        bus.emit(events.TaskFinished(Result("failed", "“hunter2” was refused."), "use (hidden)"))
    assert Store().read(1)[0][0].reason == "“(hidden)” was refused."


def test_turned_off_even_in_the_middle_of_a_task(home):
    record(("one", DONE), enabled=lambda: False)
    assert not home.exists()
    record(("two", DONE), enabled=iter([True, False]).__next__)
    assert stored_text(home) == ""


def test_the_oldest_tasks_make_way(home, monkeypatch):
    monkeypatch.setattr(store, "MOST_TASKS", 3)
    record(*((f"task {n}", DONE) for n in range(5)))
    assert heard() == ["task 4", "task 3", "task 2"]
    monkeypatch.setattr(store, "MOST_BYTES", 1000)
    record(*(("long " * 10_000, DONE) for _ in range(3)))
    assert 0 < len(stored_text(home)) <= 1000


def test_a_damaged_file_hides_no_other_and_is_erased_with_them(home):
    record(("one", DONE), ("two", DONE), ("three", DONE))
    first, second, _ = sorted((home / "history").iterdir())
    first.write_bytes(first.read_bytes()[:40])
    second.write_text(second.read_text().replace('"version":1', '"version":2'))
    (home / "history" / ".draft.new").write_text("left by a crash")
    record(("four", DONE))
    listed = cdpagent("history")
    assert "Left out 2" in listed.stderr
    assert [line.split("  ")[1] for line in listed.stdout.splitlines() if line[:1] == "2"] == [
        "three",
        "four",
    ]
    assert cdpagent("history", "--erase").stdout == "Erased 4 tasks.\n"
    assert list((home / "history").iterdir()) == []


def test_a_disk_that_hangs_holds_up_no_task(home, monkeypatch):
    freed, real = threading.Event(), os.fsync
    monkeypatch.setattr(os, "fsync", lambda descriptor: freed.wait(60) and real(descriptor))
    bus = events.EventBus()
    with Recorder(bus, lambda: True):
        bus.emit(events.TaskFinished(DONE, "one"))
        assert heard() == []
        freed.set()
    until(lambda: heard() == ["one"])


def test_tasks_run_alone_are_kept_and_a_full_disk_or_a_crash_reads_true(chromium, show, tab, home):
    show("<label><input type=checkbox id=news>Newsletter</label>")
    waiting = start("do", "--cdp", chromium.url, "wait 50 seconds")
    until(lambda: Store().read(1)[0], 60)
    waiting.send_signal(signal.SIGSTOP)  # or the next task's change would end its wait
    try:
        assert cdpagent("do", "--cdp", chromium.url, "check Newsletter").returncode == 0
    finally:
        waiting.kill()
        finish(waiting)
    before = stored_text(home)

    limited = ["prlimit", "--fsize=16", sys.executable, "-Bm", "cdpagent"]
    full = cdpagent("do", "--cdp", chromium.url, "uncheck Newsletter", program=limited)
    assert (full.returncode, tab.js("news.checked")) == (0, False)
    assert full.stderr.count("This task is not in the history: File too large.") == 1
    assert stored_text(home) == before

    done, killed = Store().read(10)[0]
    assert (killed.status, killed.heard) == ("unfinished", "")
    assert (done.status, done.heard, done.steps[0].action) == ("done", "check Newsletter", "check")
    assert 0 < done.steps[0].seconds <= done.seconds
