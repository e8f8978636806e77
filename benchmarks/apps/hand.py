"""A mouse and keyboard that share no code with the product, to check judges and to help out."""

import json
import time
from contextlib import suppress

import pychrome

from tests.chromium import Judge, until

# A place is `SELECTOR` or `SELECTOR >> TEXT`: the first that shows, and that holds the text.
_FIND = """const find = place => {
  const [selector, text = ''] = place.split(' >> ');
  const frames = [...document.querySelectorAll('iframe')].map(one => one.contentDocument);
  return [document, ...frames].flatMap(one => [...one?.querySelectorAll(selector) ?? []])
    .find(one => one.checkVisibility({visibilityProperty: true}) && one.textContent.includes(text));
};"""
_CONTENT = """one.matches('[type=checkbox]') ? (one.checked ? 'on' : 'off')
  : one.matches('select') ? one.selectedOptions[0].text
  : one.matches('input, textarea') ? one.value : one.innerText"""
_CENTRE = """(one.scrollIntoViewIfNeeded(), (box =>
  [box.x + box.width / 2, box.y + box.height / 2])(one.getClientRects()[0]))"""
_KEYS = {"Enter": 13, "Escape": 27, "End": 35, "Backspace": 8}


class Hand(Judge):
    def __init__(self, description):
        super().__init__(description)
        self.dialog = False
        self._tab.Page.javascriptDialogOpening = lambda **_: setattr(self, "dialog", True)
        self._tab.Page.javascriptDialogClosed = lambda **_: setattr(self, "dialog", False)
        self.call("Page.enable")

    def at(self, place, expression):
        """The expression's value for the element `one`. None if that does not show."""
        script = f"{{{_FIND} const one = find({json.dumps(place)}); one && ({expression})}}"
        with suppress(pychrome.CallMethodException):  # the page is being left
            return None if self.dialog else self.js(script)

    def content(self, place):
        return self.at(place, _CONTENT)

    def address(self):
        return self.call("Target.getTargetInfo")["targetInfo"]["url"]

    def perform(self, moves):
        """Each is the name of a method below, and its argument."""
        for move in moves:
            name, _, argument = move.partition(" ")
            getattr(self, f"_{name}")(argument)

    def _wait(self, place):
        try:
            until(lambda: self.at(place, "document.readyState === 'complete'"), 40)
        except AssertionError:
            raise RuntimeError(f"{place} does not show at {self.address()}") from None

    def _click(self, place, button="left", count=1):
        self._wait(place)
        last = None
        while (centre := self.at(place, _CENTRE)) != last or not centre:  # until it stands still
            last = centre
            time.sleep(0.25)
            self._wait(place)
        where = {"x": centre[0], "y": centre[1]}
        self.call("Input.dispatchMouseEvent", type="mouseMoved", **where)
        for clicks in range(1, count + 1):
            for kind in ("mousePressed", "mouseReleased"):
                press = {"type": kind, "button": button, "clickCount": clicks, **where}
                with suppress(pychrome.TimeoutException):  # a dialog holds the answer back
                    self._tab.call_method("Input.dispatchMouseEvent", _timeout=3, **press)

    def _double(self, place):
        self._click(place, count=2)

    def _right(self, place):
        self._click(place, "right")

    def _fill(self, argument):
        place, _, text = argument.partition(" = ")
        self._wait(place)
        self.at(place, "one.focus()")
        self._press("Control+a")
        self._type(text)

    def _replace(self, argument):
        """`PLACE = OLD -> NEW`, in a plain field."""
        place, _, change = argument.partition(" = ")
        self._wait(place)
        self._fill(f"{place} = {self.content(place).replace(*change.split(' -> '))}")

    def _select(self, argument):
        place, _, text = argument.partition(" = ")
        self._wait(place)
        choose = f"[...one.options].find(it => it.text.trim() === {json.dumps(text)}).selected = 1"
        self.at(place, f"{choose}, one.dispatchEvent(new Event('change', {{bubbles: true}}))")

    def _date(self, argument):
        """`PLACE = YYYY-MM-DD`, in the browser's own date field, where no text can be inserted."""
        place, _, day = argument.partition(" = ")
        self._wait(place)
        self.at(place, f"one.value = {json.dumps(day)}")

    def _type(self, text):
        self.call("Input.insertText", text=text)

    def _press(self, chord):
        *held, key = chord.split("+")
        code = _KEYS.get(key) or ord(key.upper())
        event = {"key": key, "windowsVirtualKeyCode": code, "modifiers": 2 * ("Control" in held)}
        self.call("Input.dispatchKeyEvent", type="keyDown", text="\r" * (key == "Enter"), **event)
        self.call("Input.dispatchKeyEvent", type="keyUp", **event)

    def _accept(self, _):
        until(lambda: self.dialog)
        self.call("Page.handleJavaScriptDialog", accept=True)
