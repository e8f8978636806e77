"""What the event tap makes of macOS's numbers. The tap itself needs a Mac."""

from cdpagent.desktop.mac_events import EventTap


def test_a_modifier_is_told_from_its_twin_and_the_wheel_is_a_click():
    heard = []
    tap = EventTap(lambda *key: heard.append(key), heard.append)
    for event in [(12, 61, 0x80060), (12, 61, 0x80020), (10, 0, 0), (11, 0, 0), (22, 0, 0)]:
        tap.report(*event)
    assert heard == [(61, True), (61, False), (0, True), (0, False), True, False]
