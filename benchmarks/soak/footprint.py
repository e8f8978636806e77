"""Idle processor time and resident memory, with the tray and the global key running."""

import base64
import io
import re
import time

import av

from benchmarks.soak import usage
from benchmarks.soak.rig import ERRAND, errand_runner
from benchmarks.soak.site import BUTTONS, SENTENCE
from cdpagent.storage import vault
from tests.chromium import until
from tests.command import NO_SOUND
from tests.keyring_service import KeyringService
from tests.model.reader import section
from tests.standins.bedrock import BedrockStandIn
from tests.standins.firecrawl import FirecrawlStandIn

_LONG_ANSWER_S = 20
# Digits take far longer to say than to write, and a voice's memory grows with the sound.
_WORDY_ANSWER = "Totals were 7,777,777 and 8,777,677 and 9,777,577 and 6,777,477 and 5,777,377. "


def _brain(request):
    asked = request.text.rpartition("## The user's request")[2]
    if "Hold forth" in asked:
        return "answer", {"say": f"{_WORDY_ANSWER}{SENTENCE}"}
    if "Nose around" in asked:
        if not re.search(r"^\d+\. research", section(request, "So far"), re.M):
            return "research", {"query": "lighthouses", "say": "Searching."}
        return "answer" if request.image else "look", {"say": "That is all."}
    return errand_runner(request)


def _type(daemon, text):
    daemon.forget_events()
    result = daemon.ask("/tasks", {"text": text, "yes": True})[1]
    daemon.next_event("task_finished")  # or it would pass for the next command's
    assert result["status"] == "done", result
    return result


def _say(rig, daemon, text):
    rig.deepgram.transcript = text
    daemon.forget_events()
    rig.speak(daemon, text)
    result = daemon.next_event("task_finished")[1]
    assert result["status"] == "done", result
    return result


def _rests(daemon):
    time.sleep(0.5)
    return daemon.status["state"] == "idle"


def _talk_at_length(rig, daemon):
    _type(daemon, "dictate into the note field")
    result = _say(rig, daemon, f"{SENTENCE} {SENTENCE}")
    assert "lighthouse" in str(result["steps"]), result
    _type(daemon, "stop dictation")
    daemon.rest()
    with rig.pulse.record() as tape:
        _type(daemon, "Hold forth on the totals, would you")
        until(lambda: _rests(daemon) or tape.sound_seconds > _LONG_ANSWER_S, 120)
    assert tape.sound_seconds > _LONG_ANSWER_S
    daemon.rest()


def memory(rig, report):
    _measure(rig, report, "On-device speech", {}, 1200)
    _measure(rig, report, "No speech", NO_SOUND, 350)
    _measure(rig, report, "Cloud speech", rig.cloud_speech, 350)
    _measure_everything(rig, report)


def _measure(rig, report, name, variables, target):
    with BedrockStandIn(_brain) as model, rig.daemon(variables | model.env) as daemon:

        def note(stage, field="VmRSS"):
            report.figure(f"{name}: {stage}", usage.megabytes(daemon.pid, field), "MB", target)

        rig.browser.open()
        for text in (f"Click {BUTTONS[0]}", "Scroll down", "Go to the top"):
            _say(rig, daemon, text) if daemon.can_hear else _type(daemon, text)
        note("after three commands")
        assert _type(daemon, ERRAND.format(BUTTONS[1]))["tokens"]["output"]
        note("after Bedrock")
        if not variables:
            _talk_at_length(rig, daemon)
            note("after long speech, in and out")
        note("peak", "VmHWM")
        (tray,) = usage.family(daemon.pid)[1:]
        report.figure("  of which the tray's process", usage.megabytes(tray, "VmHWM"), "MB")
        report.figure("  now, less pages of files", usage.megabytes(daemon.pid, "RssAnon"), "MB")


def _measure_everything(rig, report):
    """Each part of the product that loads a library of its own, bar the on-device models."""
    with (
        BedrockStandIn(_brain) as model,
        FirecrawlStandIn() as firecrawl,
        KeyringService() as keyring,
    ):
        variables = rig.cloud_speech | model.env | firecrawl.env | keyring.env
        variables |= {
            "CDPAGENT_RESEARCH": "firecrawl",
            "CDPAGENT_SEARCH_URL": f"{firecrawl.url}/?q={{query}}",
        }
        for name in vault.KEY_NAMES:
            if key := variables.pop(name, None):
                keyring.store(name, key)
        with rig.daemon(variables) as daemon:
            rig.browser.open()
            _say(rig, daemon, f"Click {BUTTONS[0]}")
            _type(daemon, "Nose around the web for lighthouses, would you")
            assert firecrawl.requests and model.requests[-1].image
            rig.deepgram.transcript = "Scroll down"
            audio = base64.b64encode(_as_mp3(rig.clip("Scroll down"))).decode()
            assert daemon.ask("/tasks", {"audio": audio})[1]["status"] == "done"
            for stage, field in (("in use", "VmRSS"), ("peak", "VmHWM")):
                used = usage.megabytes(daemon.pid, field)
                report.figure(f"Every cloud part: {stage}", used, "MB", 350)


def _as_mp3(wav):
    data = io.BytesIO()
    with av.open(wav) as source, av.open(data, "w", format="mp3") as target:
        stream = target.add_stream("mp3", rate=44_100)
        for frame in [*source.decode(audio=0), None]:
            target.mux(stream.encode(frame))
    return data.getvalue()


def idle(rig, report, seconds):
    """With the default settings. It leaves the browser closed."""
    with rig.daemon({}) as daemon:
        rig.browser.open()
        _say(rig, daemon, f"Click {BUTTONS[0]}")
        until(lambda: _rests(daemon))
        time.sleep(5)  # the bubble fades
        name = f"Idle, attached to {len(rig.browser.pages())} tabs"
        report.figure(name, usage.percent_of_a_core(daemon.pid, seconds), "% of a core", 1)
        rig.browser.kill()
        daemon.wait_for("Still looking")
        name = "Idle, waiting for a browser"
        report.figure(name, usage.percent_of_a_core(daemon.pid, seconds), "% of a core", 1)
