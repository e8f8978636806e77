"""Someone who uses the pages with the keyboard alone."""

import json

from tests.chromium import until

_KEYS = {
    "Enter": ("\r", 13),
    "Tab": ("", 9),
    " ": (" ", 32),
    "Home": ("", 36),
    "ArrowDown": ("", 40),
}


class KeyboardUser:
    """Controls are named by selector. Every method blocks."""

    def __init__(self, tab):
        self.tab = tab

    def open(self, address):
        self.tab.go(address)  # in a tab that already shows the page, only the fragment changes
        until(lambda: self.shown("[data-signed-in]") or self.text("#problem"))

    def get(self, selector, expression):
        return self.tab.js(f"document.querySelector({json.dumps(selector)})?.{expression}")

    def text(self, selector):
        return self.get(selector, "innerText") or ""

    def shown(self, selector):
        return self.get(selector, "checkVisibility()")

    def wait_for(self, selector, words):
        try:
            until(lambda: words in self.text(selector), 60)
        except AssertionError:
            raise AssertionError(f"No {words!r} in {self.text(selector)!r}") from None

    def key(self, key):
        text, number = _KEYS[key]
        for kind, typed in (("keyDown", text), ("keyUp", "")):
            self.tab.call(
                "Input.dispatchKeyEvent",
                type=kind,
                key=key,
                text=typed,
                windowsVirtualKeyCode=number,
            )

    def focus(self, selector):
        focused = f"ownerDocument.activeElement.matches({json.dumps(selector)})"
        until(lambda: self.get(selector, "focus()") or self.get(selector, focused))

    def press(self, selector):
        # A button stays busy for a frame after its dialog has gone.
        until(lambda: self.get(selector, "ariaDisabled") != "true")
        self.focus(selector)
        self.key(" ")

    def double_click(self, selector, between=lambda: None):
        """The one thing done with a pointer. `between` lets the page react to the first click."""
        self.get(selector, "scrollIntoView({block: 'center'})")
        box = self.get(selector, "getBoundingClientRect().toJSON()")
        where = {"x": box["x"] + 5, "y": box["y"] + 5, "button": "left"}
        for count in (1, 2):
            for kind in ("mousePressed", "mouseReleased"):
                self.tab.call("Input.dispatchMouseEvent", type=kind, clickCount=count, **where)
            between()

    def fill(self, selector, text):
        self.focus(selector)
        self.get(selector, "select()")
        self.tab.call("Input.insertText", text=text)

    def enter(self, selector, text):
        self.fill(selector, text)
        self.key("Enter")

    def choose(self, selector, value):
        """By typing the option's text, as people do in a long list."""
        option = f"{selector} option[value={json.dumps(value)}]"
        until(lambda: self.get(option, "text"))
        self.focus(selector)
        for letter in self.get(option, "text"):
            self.tab.call("Input.dispatchKeyEvent", type="char", text=letter)
        assert self.get(selector, "value") == value
        self.key("Tab")

    def attempt(self, name, value):
        """Changes a setting, or adds to a list. Returns what the page says of it."""
        box, note = f"[data-setting={name}]", f"#{name}-note"
        self.get(note, "replaceChildren()")
        control = f"{box} :is(input, select)"
        kind = self.get(control, "type")
        if kind == "checkbox":
            self.press(control)
        elif kind == "text":
            self.enter(control, value)
        else:
            self.choose(control, value)
            if self.get(box, "matches('.list')"):
                self.key("Enter")
        return until(lambda: self.text(note), 60)

    def set(self, **values):
        for name, value in values.items():
            said = self.attempt(name, value)
            assert self.get(f"#{name}-note", "matches('.good')"), said

    def press_in_row(self, name, button, item):
        self.get(f"#{name}-note", "replaceChildren()")
        self.press(f'[data-setting={name}] [aria-label^="{button}: {item}"]')
        if button != "Test":
            return until(lambda: self.text(f"#{name}-note"), 60)
        return None
