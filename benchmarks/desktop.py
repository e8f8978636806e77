"""What the tray and the global key add to the daemon, and how fast `cdpagent stop` starts.

python -m benchmarks.desktop
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.chromium import Chromium, until
from tests.command import Daemon, cdpagent
from tests.desktop.screen import Screen
from tests.pulse import Pulse
from tests.site import Site

IDLE_S = 15
LONG_TEXT = (
    "The kettle by the window holds a little under two litres of water and takes about four "
    "minutes to boil on a cold winter morning when the whole house is still asleep."
)
BARE = {"CDPAGENT_GLOBAL_KEY": "none"}
SPEECH = {"CDPAGENT_MICROPHONE": "", "CDPAGENT_OUTPUT": "voice_and_text"}
CASES = [
    ("No models, no tray, no global key", ["--no-tray"], BARE, 350),
    ("No models, tray and global key", [], {}, 350),
    ("Models, tray and global key", [], SPEECH, 1200),
]


def family(pid):
    return [pid, *map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]


def megabytes(pids, field):
    texts = (Path(f"/proc/{pid}/status").read_text() for pid in pids)
    return [round(int(text.split(f"{field}:")[1].split()[0]) / 1024) for text in texts]


def cpu_seconds(pids):
    stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids)
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def median_ms(run):
    """Processor time, which a busy machine does not stretch."""

    def used():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    times = []
    for _ in range(9):
        began = used()
        run()
        times.append(used() - began)
    return round(1000 * statistics.median(times))


def measure(daemon, title, limit):
    daemon.wait_for("Ready.")
    daemon.ask("/tasks", {"text": "read the page"})
    until(lambda: daemon.ask("/status")[1]["state"] == "idle", 60)
    time.sleep(3)
    pids = family(daemon.process.pid)
    before = cpu_seconds(pids)
    time.sleep(IDLE_S)
    load = 100 * (cpu_seconds(pids) - before) / IDLE_S
    resident, peak = megabytes(pids, "VmRSS"), megabytes(pids, "VmHWM")
    print(f"{title}: resident {resident} MB, peak {peak} MB, idle {load:.2f}% of a core")
    return sum(peak) < limit and load < 1


def main():
    met = []
    with tempfile.TemporaryDirectory() as name, Screen() as screen, screen.tray(), Pulse() as pulse:
        folder = Path(name)
        with Chromium(folder / "profile") as chromium, Site(folder) as site:
            chromium.only_new_tab().go(site.page(f"<p>{LONG_TEXT}</p>"))
            for number, (title, flags, variables, limit) in enumerate(CASES):
                env = screen.env | pulse.env | variables
                with Daemon(folder / str(number), "--cdp", chromium.url, *flags, env=env) as daemon:
                    met.append(measure(daemon, title, limit))
                    stop = median_ms(lambda: cdpagent("stop", env=daemon.env))
                    daemon.lines.clear()
    python = median_ms(lambda: subprocess.run([sys.executable, "-c", ""], check=True))
    print(f"cdpagent stop: {stop} ms of processor time; Python by itself: {python} ms")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
