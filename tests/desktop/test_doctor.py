"""The checks with no daemon. test_daemon.py has them with one."""

import asyncio

import pytest

from cdpagent.desktop import checkup
from tests.command import cdpagent
from tests.everyday_chrome import EverydayChrome
from tests.standins.groq import Groq


@pytest.fixture
def examine(home, pulse):
    home.mkdir()

    async def examine(settings):
        (home / "settings.toml").write_text(settings)
        return {one.name: one async for one in checkup.check_everything()}

    return examine


def failed(findings):
    return {name for name, finding in findings.items() if finding.verdict == "FAIL"}


def test_wrong_settings_fail_with_the_fix(home):
    home.mkdir()
    (home / "settings.toml").write_text("globalkey = 'F9'")
    ended = cdpagent("doctor")
    assert (ended.returncode, "did you mean global_key?" in ended.stdout) == (1, True)


async def test_each_failure_names_its_fix(examine, home, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / "cache"))
    (home / "profile.toml").write_text("email = ")
    findings = await examine("microphone = 'Yeti'\nspeaker = 'Yeti'\ntts = ['espeak']")
    fixes = {
        "profile": "profile.toml",
        "browser": "cdpagent launch",
        "microphone": "cdpagent settings",
        "speaker": "cdpagent settings",
        "models": "cdpagent run",
        "stt:local": "cdpagent run",
    }
    assert failed(findings) == set(fixes)
    assert all(fix in findings[name].say for name, fix in fixes.items())
    assert {findings[name].verdict for name in ("global key", "tray", "keyring")} == {"note"}
    assert not (home / "cache").exists()


async def test_a_sound_set_up_passes_and_chrome_is_not_made_to_prompt(
    examine, screen, tmp_path, monkeypatch
):
    async with Groq() as groq:
        monkeypatch.setenv("GROQ_API_KEY", groq.key)
        with EverydayChrome(tmp_path / "everyday") as chrome, screen.tray():
            findings = await examine(f"stt = ['groq']\ngroq_url = '{groq.url}'\ntts = ['espeak']")
            assert not chrome.prompting()
    assert failed(findings) == set()
    assert {findings[name].verdict for name in ("global key", "tray", "stt:groq")} == {"ok"}
    assert "silence" in findings["microphone"].say


async def test_a_check_that_hangs_fails_in_time(monkeypatch):
    monkeypatch.setattr(checkup, "DEADLINE_S", 0.01)
    finding = await checkup._limited("speaker", asyncio.Event().wait())
    assert (finding.name, finding.verdict) == ("speaker", "FAIL")
