"""`cdpagent settings` with no daemon."""

import signal

from cdpagent.daemon.instance import only_instance
from tests.command import cdpagent, finish, start
from tests.settings_page.keyboard_user import KeyboardUser


def test_it_serves_the_page_itself_until_it_is_stopped(chromium, tab, home, keyring_service):
    process = start("settings", "--no-open", env={"CDPAGENT_CDP": chromium.url})
    page = KeyboardUser(tab)
    try:
        page.open(process.stdout.readline().strip())
        assert "cdpagent is not running" in page.text("#standing")
        page.set(answers="brief")
        assert "Not saved. amy is neither" in page.attempt("piper_voice", "amy")
        page.enter("#GROQ_API_KEY", "a-key")
        page.wait_for("[data-key=GROQ_API_KEY] .note", "is stored")
        page.set(allowed_sites="a.example")
        page.press("#practise button")
        page.wait_for("#practise .note", "It worked")
        chromium.activate(tab.id)
        with only_instance():
            page.wait_for("#standing", "take effect at once")
        page.wait_for("#standing", "not running")
    finally:
        process.send_signal(signal.SIGINT)
        assert finish(process).returncode == 0
    assert (
        home / "settings.toml"
    ).read_text() == 'version = 1\nanswers = "brief"\nallowed_sites = ["a.example"]\n'
    assert keyring_service.contents() == {"GROQ_API_KEY": "a-key"}
    chromium.activate(tab.id)
    assert "cdpagent has stopped" in page.attempt("hold_ms", "300")


def test_a_wrong_file_is_named(home):
    home.mkdir()
    (home / "settings.toml").write_text("holdms = 1")
    ended = cdpagent("settings", "--no-open")
    assert ended.returncode == 2
    assert "did you mean hold_ms?" in ended.stderr
