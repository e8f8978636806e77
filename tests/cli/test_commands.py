"""The commands with no daemon: what they print, their exit statuses, and what the page says."""

import json
import signal
import subprocess
import sys

import numpy as np
import pytest

from cdpagent.audio.pcm import to_wav
from tests.chromium import until
from tests.command import cdpagent, finish, start
from tests.pulse import synthesise


@pytest.fixture
def kitchen(site, tab, chromium, monkeypatch):
    monkeypatch.setenv("CDPAGENT_CDP", chromium.url)
    tab.go(f"{site.url}/controls.html")
    return tab


def outcome(ended):
    result = json.loads(ended.stdout)
    assert {"status", "say", "questions", "steps"} <= set(result)
    return ended.returncode, result["status"]


def one_sentence(ended):
    assert len(ended.stderr.splitlines()) == 1, ended.stderr
    return ended.stderr


def test_replies_and_yes_answer_their_own_questions(kitchen):
    ended = cdpagent(
        "do", "click delete account and then click details", "--yes", "--reply", "pears", "--json"
    )
    assert outcome(ended) == (0, "done")
    assert len(json.loads(ended.stdout)["questions"]) == 2
    assert kitchen.js("clicks") == ["delete", "pears"]


def test_a_question_left_unanswered(kitchen):
    ended = cdpagent("do", "click", "delete", "account")
    assert (ended.returncode, kitchen.js("clicks")) == (3, [])
    assert "Delete account" in ended.stdout


@pytest.mark.parametrize(
    "arguments", [[], ["go back", "--audio", "a.wav"], ["go back", "--wat"], ["x", "--cdp", "a b"]]
)
def test_wrong_usage_is_still_one_object(arguments):
    ended = cdpagent("do", "--json", *arguments)
    assert outcome(ended) == (2, "failed")
    assert json.loads(ended.stdout)["say"] == one_sentence(ended).strip()


def test_a_wrong_word_for_the_key():
    ended = cdpagent("talk", "hold")
    assert ended.returncode == 2
    assert one_sentence(ended) == "talk takes press, release or toggle, not 'hold'.\n"


def test_no_browser():
    ended = cdpagent("do", "go back", "--json")
    assert outcome(ended) == (1, "failed")
    assert "cdpagent launch" in one_sentence(ended)


def test_one_of_the_browsers_own_pages(kitchen):
    kitchen.call("Page.navigate", url="chrome://version")
    ended = cdpagent("do", "click kettle", "--json")
    assert outcome(ended) == (1, "failed")
    observed = cdpagent("observe")
    assert observed.returncode == 1
    assert one_sentence(observed).strip() == json.loads(ended.stdout)["say"]


def held_up_task(site):
    before = site.requests.count(("GET", "/controls.html?delay=60"))
    process = start("do", "click kettle and then click slow page and then click toaster", "--json")
    until(lambda: site.requests.count(("GET", "/controls.html?delay=60")) > before, 60)
    return process


def test_ctrl_c_still_reports_the_steps_done(kitchen, site):
    process = held_up_task(site)
    process.send_signal(signal.SIGINT)
    ended = finish(process)
    assert outcome(ended) == (1, "cancelled")
    assert json.loads(ended.stdout)["steps"][0]["ok"]
    kitchen.call("Page.stopLoading")


def test_a_tab_closed_during_the_task(kitchen, site, chromium):
    other = chromium.new_tab()
    other.go(f"{site.url}/controls.html")
    chromium.activate(kitchen.id)
    process = held_up_task(site)
    chromium.close_tab(kitchen.id)
    ended = finish(process)
    clicks_elsewhere = other.js("clicks")
    other.close()
    assert clicks_elsewhere == []
    assert outcome(ended) == (1, "failed")
    assert "closed" in json.loads(ended.stdout)["say"]


def test_observe_prints_one_text_in_both_forms_and_no_terminal_codes(kitchen):
    kitchen.js(r"document.querySelector('output').textContent = 'a\x1b[2Jb'")
    view = json.loads(cdpagent("observe", "--json").stdout)
    assert view["title"] == "Kitchen"
    assert view["elements"][0].items() >= {"role": "button", "name": "Kettle"}.items()
    assert cdpagent("observe").stdout == view["text"].replace("\x1b", "") + "\n"


def test_transcribe_keeps_one_line_a_file(tmp_path):
    speech = synthesise("Scroll down.", tmp_path / "speech.wav")
    (silence := tmp_path / "silence.wav").write_bytes(to_wav(np.zeros(16000, np.int16)))
    (damaged := tmp_path / "damaged.wav").write_text("not sound")
    ended = cdpagent("transcribe", silence, damaged, speech)
    assert [line.lower().strip(".") for line in ended.stdout.splitlines()] == [
        "",
        "",
        "scroll down",
    ]
    assert (ended.returncode, str(damaged) in one_sentence(ended)) == (1, True)


def test_a_missing_audio_file(tmp_path):
    ended = cdpagent("do", "--audio", tmp_path / "missing.wav", "--json")
    assert outcome(ended) == (1, "failed")
    assert "missing.wav" in one_sentence(ended)


def test_a_failed_download(tmp_path, closed_port):
    env = {"XDG_CACHE_HOME": str(tmp_path), "HF_ENDPOINT": f"http://127.0.0.1:{closed_port}"}
    ended = cdpagent("run", "--no-tray", env=env)
    assert ended.returncode == 1
    assert "Could not download" in one_sentence(ended)


def test_stop_with_no_daemon_says_so_and_imports_nothing_heavy(home):
    home.mkdir()
    command = [sys.executable, "-X", "importtime", "-m", "cdpagent", "stop"]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert (ended.returncode, "cdpagent is not running" in ended.stderr) == (1, True)
    imported = {line.rpartition("|")[2].strip() for line in ended.stderr.splitlines()}
    assert "cdpagent.daemon.client" in imported
    assert not imported & {"aiohttp", "numpy", "pydantic", "rich", "typer", "websockets"}
