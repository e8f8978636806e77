"""Does the daemon stay correct and small through long use? `python -m benchmarks.soak`"""

import argparse
import signal
import sys
import time
from collections import Counter
from contextlib import ExitStack

from benchmarks.soak import footprint, usage
from benchmarks.soak.endurance import Endurance, Hang
from benchmarks.soak.rig import Rig, errand_runner
from cdpagent.speech import models
from cdpagent.storage.settings import Settings
from tests.standins.openai_chat import OpenAiStandIn

PARTS = ("commands", "memory", "idle")
_WARM_UP = 0.2  # of the commands
# Pools of workers and of connections fill up to a limit, at moments that no seed decides.
_SLACK = {"threads": 3, "sockets": 2, "file descriptors": 2}


class Report:
    def __init__(self):
        self.missed = False

    def line(self, name, value, target=None, met=True):
        verdict = f"  target {target}: {'met' if met else 'MISSED'}" if target else ""
        print(f"{name:48} {value:>18}{verdict}", flush=True)
        self.missed |= not met

    def figure(self, name, value, unit, under=None):
        text = f"{value:.{0 if unit == 'MB' else 2}f} {unit}"
        self.line(name, text, under and f"under {under}", under is None or value < under)


def commands(rig, report, options):
    speech, target = ({}, 1200) if options.on_device else (rig.cloud_speech, 350)
    if options.hands_free:  # the wake word is always heard on the device
        speech, target = speech | {"CDPAGENT_TALK_MODE": "hands_free"}, 1200
    with (
        OpenAiStandIn(errand_runner) as model,
        rig.daemon(speech | model.env) as daemon,
        daemon.slow_reader(),
        daemon.mcp_client(),
    ):
        began = time.monotonic()
        run = Endurance(rig, daemon, options.seed, options.verbose, options.hands_free)
        try:
            run.run(round(options.commands * _WARM_UP), every_kind=True)
            (early, first), warm = run.holdings(), usage.megabytes(daemon.pid)
            run.run(max(1, options.commands - run.given))
            (late, last), final = run.holdings(), usage.megabytes(daemon.pid)
        except Hang as hang:
            print(*daemon.lines[-10:], *daemon.census()["tasks"], sep="\n")
            report.line(f"No end to {hang}", "", "no hang", met=False)
            return
        finally:
            print(", ".join(f"{name} {count}" for name, count in sorted(run.tally.items())))
            for kind, account in run.faults:
                print(f"  {kind}: {account}")
        report.line("Commands", f"{run.given} in {time.monotonic() - began:.0f} s")
        report.figure("Slowest command", run.slowest, "s")
        report.line("Faults", len(run.faults), "none", not run.faults)
        logged = daemon.count("Traceback")
        report.line("Tracebacks", logged, "none", not logged)
        report.line("Memory, after warm-up and at the end", f"{warm:.0f}, {final:.0f} MB")
        report.figure("  growth", 100 * (final / warm - 1), "%", 10)
        report.figure("  peak", usage.megabytes(daemon.pid, "VmHWM"), "MB", target)
        for name, count in late.items():
            slack = _SLACK.get(name, 0)
            target = f"at most {slack} more" if slack else "no more"
            report.line(name, f"{early[name]}, {count}", target, count <= early[name] + slack)
        for part in ("tasks", "objects") if options.verbose or report.missed else ():
            print(f"More {part}:", (Counter(last[part]) - Counter(first[part])).most_common(12))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="a part to run")
    parser.add_argument("--commands", type=int, default=1000)
    parser.add_argument("--tabs", type=int, default=50)
    parser.add_argument("--idle-seconds", type=float, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--on-device", action="store_true", help="commands use Whisper and Piper")
    parser.add_argument("--hands-free", action="store_true", help="it listens all the time")
    parser.add_argument("--verbose", action="store_true", help="print each command's outcome")
    options = parser.parse_args()
    if options.tabs < 3 or options.commands < 10 or options.idle_seconds <= 0:
        parser.error("it takes at least 3 tabs, 10 commands and some idle seconds")
    parts, report = options.only or PARTS, Report()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that no browser is left behind
    models.prepare(Settings.model_construct())
    with ExitStack() as stack:
        rig = Rig(stack, options.tabs)
        if "commands" in parts:
            commands(rig, report, options)
        if "memory" in parts:
            footprint.memory(rig, report)
        if "idle" in parts:
            footprint.idle(rig, report, options.idle_seconds)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
