"""Real key events on a real X server. The conversation only writes down what it is told."""

import asyncio
import re
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from cdpagent.desktop import key_names
from cdpagent.desktop.global_key import ON_WAYLAND, GlobalKey
from cdpagent.desktop.keyboard import Signal
from cdpagent.overlay.shared_key import SharedKey
from cdpagent.storage import settings as config
from cdpagent.storage.settings import Settings
from tests.desktop.bus_service import bus_service
from tests.desktop.screen import RIGHT_CTRL as CTRL
from tests.desktop.screen import Screen
from tests.overlay.person import eventually

F9, SHIFT = "75", "50"
TAP = ["key_down", "key_tapped"]
HOLD = ["key_down", "key_held"]


class Talk:
    paused = False
    state = "idle"

    def __init__(self):
        self.told = []
        self.shared_key = SharedKey()

    def __getattr__(self, name):
        return lambda: self.told.append(name)


class Rig:
    def __init__(self, screen, settings):
        self.screen, self.talk, self.opened = screen, Talk(), asyncio.Event()
        self.key = GlobalKey(Settings(**settings), self.talk, lambda: None, self.opened.set)
        self.lost = set()
        self._others = 0
        take = self.key._take

        def note(signal):
            self._others += signal is Signal.OTHER
            if signal not in self.lost:
                take(signal)

        self.key._take = note

    async def do(self, *words):
        await asyncio.to_thread(self.screen.do, *words)

    async def expect(self, *told):
        await eventually(lambda: len(self.talk.told) >= len(told))
        assert self.talk.told == list(told)

    async def expect_in_all(self, *told):
        """Nothing else is on its way either: a later key has already arrived."""
        await asyncio.sleep(0.05)
        before = self._others
        await eventually(lambda: self.screen.do("key z") or self._others > before)
        assert self.talk.told == list(told)
        self.talk.told.clear()


@pytest.fixture
def watching(screen):
    @asynccontextmanager
    async def watching(**settings):
        rig = Rig(screen, settings)
        keeper = asyncio.create_task(rig.key.keep())
        try:
            await rig.opened.wait()
            await rig.expect_in_all()
            yield rig
        finally:
            keeper.cancel()
            await asyncio.wait([keeper])

    return watching


async def test_a_tap_and_a_shortcut_never_count_as_held(watching):
    async with watching(hold_ms=5000) as rig:
        await rig.do("key", CTRL)
        await rig.expect_in_all(*TAP)
        await rig.do("keydown", CTRL, "key c key v keyup", CTRL)
        await rig.expect_in_all(*TAP)
        await rig.do("keydown", SHIFT, "key", CTRL, "keyup", SHIFT)
        await rig.do("mousedown 1 key", CTRL, "mouseup 1 key 37")  # 37 is Left Ctrl
        await rig.expect_in_all()


async def test_a_hold_is_withdrawn_by_a_key_a_click_or_the_wheel_but_not_a_move(watching):
    async with watching(hold_ms=20) as rig:
        for meanwhile, ending in {
            "key c": "key_withdrawn",
            "click 1": "key_withdrawn",
            "click 5": "key_withdrawn",
            "mousemove 9 9": "key_released",
        }.items():
            await rig.do("keydown", CTRL)
            await rig.expect(*HOLD)
            await rig.do(meanwhile, "keyup", CTRL)
            await rig.expect_in_all(*HOLD, ending)


async def test_another_key_can_be_chosen_and_its_repeats_are_one_hold(watching):
    async with watching() as rig:
        rig.opened.clear()
        rig.key.configure(Settings(global_key="F9"))
        await rig.opened.wait()
        await rig.expect_in_all()
        await rig.do("key", CTRL, "keydown", F9, "sleep 0.9")
        await rig.expect(*HOLD)
        await rig.do("keyup", F9)
        await rig.expect_in_all(*HOLD, "key_released")


async def test_a_release_that_never_arrives_is_found_out(watching):
    async with watching() as rig:
        rig.lost.add(Signal.UP)
        await rig.do("keydown", CTRL)
        await rig.expect(*HOLD)
        await rig.do("sleep 0.3 keyup", CTRL)
        await rig.expect(*HOLD, "key_released")


async def test_toggle_mode_counts_only_a_press_by_itself_while_not_paused(watching):
    async with watching(talk_mode="toggle") as rig:
        await rig.do("key", CTRL, "keydown", CTRL, "key c keyup", CTRL, "key", CTRL)
        await rig.expect_in_all("toggle", "toggle")
        rig.talk.paused = True
        await rig.do("key", CTRL)
        await rig.expect_in_all()


async def test_nobody_can_talk_from_behind_the_lock_screen(watching):
    with bus_service("org.gnome.ScreenSaver", GetActive=lambda _: ("b", (True,))):
        async with watching(hold_ms=0) as rig:
            await rig.do("key", CTRL)
            await rig.expect_in_all()


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
async def test_losing_the_display_is_said_and_harms_nothing(monkeypatch):
    with Screen() as doomed:
        monkeypatch.setenv("DISPLAY", doomed.env["DISPLAY"])
        rig = Rig(doomed, {})
        keeper = asyncio.create_task(rig.key.keep())
        await rig.opened.wait()
    assert "lost the display" in await eventually(lambda: rig.key.problem)
    assert keeper.cancel()


async def test_wayland_is_named_and_x11_windows_are_still_heard(watching, monkeypatch):
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    async with watching(talk_mode="toggle") as rig:
        assert (rig.key.problem, rig.key.heard) == (ON_WAYLAND, None)
        await rig.do("key", CTRL)
        await rig.expect_in_all("toggle")


@pytest.mark.parametrize(
    ("reports", "counted"),
    [("dp dp", "d d"), ("pd dp", "p d"), ("ddpp", "dd"), ("pp", "pp"), ("d dp p", "d d")],
)
def test_a_press_that_both_listeners_report_counts_once(reports, counted):
    key, names = SharedKey(), {"d": "desktop", "p": "page"}
    kept = "".join(one for one in reports if one == " " or key.claim(names[one]))
    assert kept.strip() == counted


def test_every_key_in_the_settings_has_the_number_that_x11_gives_its_place():
    text = Path("/usr/share/X11/xkb/keycodes/evdev").read_text()
    places = {name: int(number) for name, number in re.findall(r"<(\w+)> *= *(\d+);", text)}
    expected = {
        "Backquote": "TLDE",
        "Equal": "AE12",
        "BracketRight": "AD12",
        "Quote": "AC11",
        "Slash": "AB10",
        "F10": "FK10",
        "NumpadDecimal": "KPDL",
        "IntlRo": "AB11",
        "NumpadDivide": "KPDV",
        "AltRight": "RALT",
        "Insert": "INS",
        "ContextMenu": "COMP",
        "F24": "FK24",
        "Pause": "PAUS",
        "Home": "HOME",
        "End": "END",
        "PageUp": "PGUP",
    }
    assert {code: key_names.key_number(code) for code in expected} == {
        code: places[place] for code, place in expected.items()
    }
    assert set(key_names._X11) == set(config.KEY_CODES)
    for table in (key_names.MACOS_NUMBERS, key_names._WINDOWS):
        assert set(table) <= set(config.KEY_CODES)
        assert len(set(table.values())) == len(table)
