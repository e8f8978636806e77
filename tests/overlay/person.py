"""A person at the keyboard and mouse of one tab, through the tests' own DevTools client."""

import asyncio
import base64
import time
import warnings
from contextlib import suppress

from pychrome.exceptions import CallMethodException

from tests.chromium import until

KEYS = {"`": ("Backquote", 192), "Escape": ("Escape", 27), "Enter": ("Enter", 13)}


async def eventually(condition, timeout=20):
    """Polls without blocking the loop, on which the code under test runs. Returns the value."""
    deadline = time.monotonic() + timeout
    while not (value := await asyncio.to_thread(condition)):
        assert time.monotonic() < deadline, f"still false after {timeout} s"
        await asyncio.sleep(0.02)
    return value


class Person:
    """Every method blocks."""

    def __init__(self, tab):
        self.tab = tab

    def down(self, key="`", **details):
        text = {"Enter": "\r", "Escape": ""}.get(key, key)
        self._key("keyDown", key, text=text, **details)

    def up(self, key="`", **details):
        self._key("keyUp", key, **details)

    def tap(self, *keys):
        """The events carry their own times, so a tap stays one on a slow machine."""
        for key in keys or "`":
            now = time.time()
            self.down(key, timestamp=now)
            self.up(key, timestamp=now + 0.03)

    def _key(self, kind, key, **details):
        code, number = KEYS.get(key) or (f"Key{key.upper()}", ord(key.upper()))
        details = {"code": code, "windowsVirtualKeyCode": number, **details}
        self.tab.call("Input.dispatchKeyEvent", type=kind, key=key, **details)

    def move(self, x, y, **details):
        self.tab.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y, **details)

    def click(self, x, y):
        self.move(x, y)
        for kind in ("mousePressed", "mouseReleased"):
            self.tab.call(
                "Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1
            )

    def screenshot(self):
        return base64.b64decode(self.tab.call("Page.captureScreenshot")["data"])

    # The bubble is closed to scripts, so it is read through the DOM domain.

    def _bubble_nodes(self):
        root = self.tab.call("DOM.getDocument", depth=-1, pierce=True)["root"]
        hosts = [node for node in _walk(root) if node["localName"] == "cdpagent-overlay"]
        return [node for host in hosts for node in _walk(host)]

    def _part(self, name):
        for node in self._bubble_nodes():
            if name in _classes(node) or (node["localName"] == "button" and _text(node) == name):
                return node
        raise LookupError(f"The bubble has no {name}")

    def bubble(self, part=None):
        """The bubble's text, or that of its part with this class. Empty with no bubble."""
        nodes = self._bubble_nodes()
        tops = [node for node in nodes if (part or "card") in _classes(node)]
        return " ".join(text for top in tops if (text := _text(top)))

    def box_of(self, name):
        """Left, top, right and bottom of the button with this text, or the part of this class."""
        node = self._part(name)
        corners = self.tab.call("DOM.getBoxModel", nodeId=node["nodeId"])["model"]["border"]
        return (*corners[:2], *corners[4:6])

    def click_in_bubble(self, name):
        left, top, right, bottom = self.box_of(name)
        self.click((left + right) / 2, (top + bottom) / 2)

    def drag_bubble_to(self, x, y):
        left, top, _, _ = self.box_of("card")
        press = {"button": "left", "clickCount": 1}
        self.tab.call(
            "Input.dispatchMouseEvent", type="mousePressed", x=left + 150, y=top + 22, **press
        )
        self.move(x + 150, y + 22, button="left")
        self.tab.call(
            "Input.dispatchMouseEvent", type="mouseReleased", x=x + 150, y=y + 22, **press
        )
        until(lambda: self.box_of("card")[0] != left)

    def try_to_click(self, name):
        """For a click that is repeated until it counts: the bubble may be changing meanwhile."""
        with suppress(LookupError, CallMethodException), warnings.catch_warnings(action="ignore"):
            self.click_in_bubble(name)

    def in_bubble(self, part, expression):
        """The value of an expression about `this`, the bubble's part with that class."""
        node = self._part(part)
        handle = self.tab.call("DOM.resolveNode", nodeId=node["nodeId"])["object"]["objectId"]
        reply = self.tab.call(
            "Runtime.callFunctionOn",
            objectId=handle,
            functionDeclaration=f"function () {{ return {expression} }}",
            returnByValue=True,
        )
        return reply["result"].get("value")


def _walk(node):
    yield node
    inner = [node["contentDocument"]] if "contentDocument" in node else []
    shadows = [one for one in node.get("shadowRoots", []) if one["shadowRootType"] != "user-agent"]
    for child in (*shadows, *inner, *node.get("children", [])):
        yield from _walk(child)


def _classes(node):
    attributes = node.get("attributes", [])
    return dict(zip(attributes[::2], attributes[1::2], strict=True)).get("class", "").split()


def _text(node):
    return " ".join(one["nodeValue"] for one in _walk(node) if one["nodeType"] == 3)
