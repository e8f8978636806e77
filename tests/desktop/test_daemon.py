"""`cdpagent run` on a desktop: a real tray, real keys, and Chromium in a window."""

import io
import json
import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from PIL import Image

from tests.chromium import Chromium, until
from tests.command import Daemon, cdpagent
from tests.desktop.screen import BACKTICK, RIGHT_CTRL, Screen
from tests.pulse import synthesise

LIME = [(red, green) for red in range(4) for green in range(252, 256)]
FIELD = "<textarea id=box autofocus style='width:95vw;height:90vh'></textarea>"


class Desk:
    def __init__(self, screen, chromium, daemon):
        self.screen, self.chromium, self.daemon = screen, chromium, daemon
        self.tab = chromium.only_new_tab()

    @property
    def status(self):
        return self.daemon.ask("/status")[1]

    def wait_for(self, state):
        until(lambda: (self.status["state"], self.screen.icon()) == (state, state), 60)

    def click_page(self):
        until(lambda: self.screen.do("mousemove 500 600 click 1") or self.has_focus())

    def has_focus(self):
        return self.tab.js("document.hasFocus()")

    def typed(self):
        return self.tab.js("box.value")

    def configure(self, text, taken_up):
        before = self.daemon.count(taken_up)
        (self.daemon.home / "settings.toml").write_text(text)
        self.daemon.wait_for(taken_up, before + 1)


@pytest.fixture(scope="module")
def running(pulse_server, tmp_path_factory):
    with ExitStack() as stack:
        screen = stack.enter_context(Screen())
        stack.enter_context(screen.tray())
        flags = ("--ozone-platform=x11", "--window-position=0,40", "--window-size=1000,800")
        browser = Chromium(
            tmp_path_factory.mktemp("profile"), *flags, headless=False, env=os.environ | screen.env
        )
        chromium = stack.enter_context(browser)
        env = {
            **{name: "" for name in os.environ if name.startswith("CDPAGENT_")},
            **screen.env,
            **pulse_server.env,
            "CDPAGENT_HOME": str(home := tmp_path_factory.mktemp("home")),
            "CDPAGENT_MICROPHONE": "",
            "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
        }
        daemon = stack.enter_context(Daemon(home, "--cdp", chromium.url, env=env))
        daemon.wait_for("Ready. Hold")
        daemon.wait_for("Right Ctrl works anywhere")
        desk = Desk(screen, chromium, daemon)
        stack.callback(desk.tab.close)
        yield desk


@pytest.fixture
def desk(running):
    for other in running.chromium.tabs():
        if other["id"] != running.tab.id:
            running.chromium.close_tab(other["id"])
    until(lambda: len(running.chromium.tabs()) == 1)
    running.daemon.ask("/cancel", {})
    running.wait_for("idle")
    return running


def test_a_command_spoken_from_the_address_bar(desk, site, pulse, tmp_path):
    desk.tab.go(f"{site.url}/controls.html")
    desk.click_page()
    desk.screen.do("key ctrl+l")
    until(lambda: not desk.has_focus())
    clip = synthesise("click the toaster", tmp_path / "said.wav", silence=0.2)

    desk.screen.do("keydown", RIGHT_CTRL)
    desk.wait_for("listening")
    pulse.wait_for_microphone()
    pulse.play(clip)
    desk.screen.do("keyup", RIGHT_CTRL)

    desk.daemon.wait_for("[done]")
    assert desk.tab.js("clicks") == ["toaster"]


@pytest.mark.parametrize("place", ["new tab", "PDF"])
def test_it_listens_where_no_page_would_until_the_key_is_a_shortcut(desk, site, pulse, place):
    if place == "PDF":
        Image.new("RGB", (600, 800), "lime").save(document := io.BytesIO(), "PDF")
        (file := desk.daemon.home / "paper.pdf").write_bytes(document.getvalue())
        desk.tab.call("Page.navigate", url=file.as_uri())
        until(lambda: desk.screen.picture().getpixel((650, 600))[:2] in LIME)
        desk.screen.do("mousemove 650 600 click 1")
    else:
        desk.click_page()
        desk.screen.do("key ctrl+t")
        until(lambda: len(desk.chromium.tabs()) == 2)
    heard = desk.daemon.count("catch that")

    desk.screen.do("keydown", RIGHT_CTRL)
    desk.wait_for("listening")
    pulse.wait_for_microphone()
    desk.screen.do("key Shift_L keyup", RIGHT_CTRL)
    desk.wait_for("idle")

    pulse.wait_for_microphone(open=False)
    assert desk.daemon.count("catch that") == heard


def test_pause_gives_both_keys_back_until_resumed(desk, site, pulse):
    desk.tab.go(site.page(FIELD))
    desk.screen.choose("pause")
    until(lambda: desk.status["paused"] and desk.screen.icon() == "paused")
    listened = desk.daemon.count("Listening...")

    desk.tab.go(site.page(FIELD))  # a document that has not been told
    desk.click_page()
    desk.screen.do("keydown", RIGHT_CTRL, "sleep 0.3 keyup", RIGHT_CTRL, "keydown", BACKTICK)
    until(lambda: desk.typed().startswith("```"))
    assert not pulse.microphone_open()
    desk.screen.do("keyup", BACKTICK)
    refused = cdpagent("talk", "press", env=desk.daemon.env)
    assert (refused.returncode, "paused" in refused.stderr) == (1, True)
    assert desk.daemon.count("Listening...") == listened

    desk.screen.choose("pause")
    desk.wait_for("idle")
    desk.click_page()
    desk.tab.js("box.value = ''")
    desk.screen.do("keydown", BACKTICK)
    desk.wait_for("listening")
    desk.screen.do("keyup", BACKTICK)
    assert desk.typed() == ""


def test_stop_ends_a_task_that_is_asking(desk, site):
    desk.tab.go(f"{site.url}/controls.html")
    desk.daemon.type("click delete account")
    desk.wait_for("awaiting_reply")
    desk.screen.choose("stop")
    desk.wait_for("idle")
    assert desk.tab.js("clicks") == []


@pytest.mark.parametrize("page", ["settings", "history"])
def test_the_menu_opens_the_pages(desk, page):
    desk.screen.choose(page)
    until(lambda: any(page in one["title"].lower() for one in desk.chromium.tabs()))


def test_doctor_and_observe_ask_the_daemon(desk, site):
    """Neither is given the browser's address, so only the daemon can have told them."""
    desk.tab.go(f"{site.url}/controls.html")
    env = desk.daemon.env | {"CDPAGENT_PORT": os.environ["CDPAGENT_PORT"]}
    env["CDPAGENT_BROWSER_DATA_DIR"] = os.environ["CDPAGENT_BROWSER_DATA_DIR"]
    assert json.loads(cdpagent("observe", "--json", env=env).stdout)["title"] == "Kitchen"

    ended = cdpagent("doctor", env=env | {"CDPAGENT_OUTPUT": "voice", "CDPAGENT_TTS": "espeak"})
    assert ended.returncode == 0, ended.stdout
    for name in ("browser", "speaker", "page key", "global key", "tray", "models", "stt:local"):
        assert f"ok    {name} " in ended.stdout


def test_one_key_as_both_toggles_once_and_never_for_the_agent(desk, site):
    desk.configure("talk_key = 'q'\nglobal_key = 'q'\ntalk_mode = 'toggle'", "Q works anywhere")
    desk.tab.go(site.page(FIELD))
    desk.click_page()
    listened = desk.daemon.count("Listening...")

    assert desk.daemon.ask("/tasks", {"text": "press the q key"})[1]["status"] == "done"
    until(lambda: desk.typed() == "q")
    desk.screen.do("key q")
    desk.wait_for("listening")
    desk.screen.do("key a")
    until(lambda: desk.typed() == "qa")
    assert desk.status["state"] == "listening"
    desk.screen.do("key q")
    desk.wait_for("idle")

    assert desk.daemon.count("Listening...") == listened + 1


def test_quit_ends_the_daemon_and_its_icon_but_not_the_browser(desk):
    assert desk.status["problems"] == {}
    desk.screen.choose("quit")
    assert desk.daemon.process.wait(30) == 0
    until(lambda: desk.screen.icon() is None)
    assert desk.tab.js("1 + 1") == 2


def test_with_no_tray_it_says_so_once_and_a_killed_daemon_leaves_no_icon(screen, home):
    with Daemon(home, stdin=subprocess.DEVNULL) as daemon:
        daemon.wait_for("shows no tray")
        with screen.tray():
            until(lambda: screen.icon() == "no_browser")
            pid = daemon.process.pid
            (icon,) = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
            daemon.process.kill()
            until(lambda: screen.icon() is None and not _runs(icon))
    assert daemon.count("tray") == 1


def _runs(pid):
    try:
        return bool(Path(f"/proc/{pid}/cmdline").read_bytes())
    except OSError:
        return False
