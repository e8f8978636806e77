"""Keys and chords as people name them."""

import re

from cdpagent.language.phrase import Phrase

_MODIFIERS = {
    **dict.fromkeys(("control", "ctrl"), "Control"),
    **dict.fromkeys(("command", "cmd"), "Mod"),
    **dict.fromkeys(("alt", "option"), "Alt"),
    **dict.fromkeys(("meta", "super", "windows"), "Meta"),
    "shift": "Shift",
}
_SIDES = ("Up", "Down", "Left", "Right")
_KEYS = {
    **{name.lower(): name for name in ("Enter", "Tab", "Escape", "Backspace", "Delete", "Home")},
    **{name.lower(): name for name in ("End", "PageUp", "PageDown", "Insert", "Space")},
    "return": "Enter",
    "esc": "Escape",
    "del": "Delete",
    "spacebar": "Space",
    "slash": "/",
    **{f"f{number}": f"F{number}" for number in range(1, 13)},
    **{
        spelling.format(side.lower()): f"Arrow{side}"
        for side in _SIDES
        for spelling in ("{}", "{}arrow", "arrow{}")
    },
}


def chord(phrase: Phrase) -> str | None:
    """The chord that the words name, as "Control+a" for "control A", or None."""
    words = [word for word in re.split(r"[\s+-]+", phrase.text.casefold()) if word != "plus"]
    held = []
    while len(words) > 1 and words[0] in _MODIFIERS:
        held.append(_MODIFIERS[words.pop(0)])
        if len(words) > 1 and words[0] == "and":
            words.pop(0)
    name = "".join(words)
    key = _KEYS.get(name) or (name if len(name) == 1 else None)
    return "+".join([*held, key]) if key else None
