"""The icon by itself. test_daemon.py has it in an X11 tray, with the daemon behind it."""

import asyncio
import itertools

import numpy as np
import pytest
from jeepney import DBusAddress, HeaderFields, Properties, new_method_call
from jeepney.io.blocking import open_dbus_connection
from PIL import Image

from cdpagent.conversation.state import Phase
from cdpagent.desktop.icons import LOOKS, draw_icon
from cdpagent.desktop.session import Unavailable
from cdpagent.desktop.tray import NO_HOST, Face, host_problem, open_tray
from tests.desktop.bus_service import bus_service
from tests.overlay.person import eventually


def test_every_state_has_a_shape_of_its_own_even_when_small():
    assert set(Phase) <= set(LOOKS)
    marks = [np.asarray(draw_icon(look).reduce(4).convert("L")) > 190 for look in LOOKS]
    assert min((one != other).sum() for one, other in itertools.combinations(marks, 2)) >= 15


async def test_an_indicator_host_that_starts_late_gets_the_icon_and_its_menu(screen):
    """The kind of tray that KDE and GNOME have, which is spoken to over D-Bus."""
    items, chosen = [], []

    def register(call):
        sender = call.header.fields[HeaderFields.sender]
        items.append(DBusAddress(call.body[0], sender, "org.kde.StatusNotifierItem"))
        return ()

    def ask(message):
        with open_dbus_connection() as bus:
            return bus.send_and_get_reply(message, timeout=20).body

    def shown(name):
        return ask(Properties(items[0]).get(name))[0][1]

    def labels():
        rows = ask(new_method_call(menu, "GetLayout", "iias", (0, -1, [])))[1][2]
        return {row[1]["label"][1]: row[0] for _, row in rows if "label" in row[1]}

    assert await host_problem() == NO_HOST
    async with open_tray() as tray:
        following = asyncio.create_task(tray.follow(chosen.append))
        tray.show(Face("paused", "cdpagent: Paused", "Paused", paused=True))
        with bus_service("org.kde.StatusNotifierWatcher", RegisterStatusNotifierItem=register):
            await eventually(lambda: items and shown("Status") == "Active")
            assert await host_problem() is None
            assert shown("Title") == "cdpagent: Paused"
            assert np.array_equal(Image.open(shown("IconName")), draw_icon("paused"))
            menu = DBusAddress(shown("Menu"), items[0].bus_name, "com.canonical.dbusmenu")
            resume = await eventually(lambda: labels().get("Resume listening"))
            ask(new_method_call(menu, "Event", "isvu", (resume, "clicked", ("i", 0), 0)))
            assert await eventually(lambda: chosen) == ["resume"]
    await following


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"DISPLAY": ""}, "there is no display"),
        ({"PYSTRAY_BACKEND": "xorg"}, "its menu needs PyGObject"),
        ({"DBUS_SESSION_BUS_ADDRESS": "disabled:"}, "session bus"),
    ],
)
async def test_what_keeps_the_icon_away_is_named(screen, monkeypatch, variables, words):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(Unavailable, match=words):
        async with open_tray():
            pass
