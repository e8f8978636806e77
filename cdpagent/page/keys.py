"""Keys and chords, as a US keyboard would report them."""

import string
from dataclasses import dataclass, replace

ALT, CONTROL, META, SHIFT = 1, 2, 4, 8


@dataclass(frozen=True, slots=True)
class Key:
    key: str
    code: str
    key_code: int
    text: str = ""
    modifiers: int = 0


MODIFIER_KEYS = {
    CONTROL: Key("Control", "ControlLeft", 17),
    ALT: Key("Alt", "AltLeft", 18),
    SHIFT: Key("Shift", "ShiftLeft", 16),
    META: Key("Meta", "MetaLeft", 91),
}
_MODIFIER_NAMES = {
    "alt": ALT, "option": ALT, "control": CONTROL, "ctrl": CONTROL, "shift": SHIFT,
    "meta": META, "cmd": META, "command": META,
}  # fmt: skip
_NAMED_CODES = {
    "Backspace": 8, "Tab": 9, "Escape": 27, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36,
    "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Insert": 45, "Delete": 46,
    "ContextMenu": 93, **{f"F{number}": 111 + number for number in range(1, 13)},
}  # fmt: skip
_ALIASES = {
    "return": "enter", "esc": "escape", "del": "delete", "spacebar": "space", "up": "arrowup",
    "down": "arrowdown", "left": "arrowleft", "right": "arrowright", "plus": "+",
}  # fmt: skip
_PRINTING_KEYS = [
    *((letter + letter.upper(), f"Key{letter.upper()}", ord(letter.upper()))
      for letter in string.ascii_lowercase),
    *((f"{digit}{symbol}", f"Digit{digit}", 48 + digit)
      for digit, symbol in enumerate(")!@#$%^&*(")),
    (";:", "Semicolon", 186), ("=+", "Equal", 187), (",<", "Comma", 188), ("-_", "Minus", 189),
    (".>", "Period", 190), ("/?", "Slash", 191), ("`~", "Backquote", 192),
    ("[{", "BracketLeft", 219), ("\\|", "Backslash", 220), ("]}", "BracketRight", 221),
    ("'\"", "Quote", 222),
]  # fmt: skip
_SHIFTED = {pair[0]: pair[1] for pair, _, _ in _PRINTING_KEYS}

CHARACTERS = {" ": Key(" ", "Space", 32, " ")} | {
    character: Key(character, code, key_code, character, SHIFT * shifted)
    for pair, code, key_code in _PRINTING_KEYS
    for shifted, character in enumerate(pair)
}
_NAMED = {name.lower(): Key(name, name, code) for name, code in _NAMED_CODES.items()} | {
    "enter": Key("Enter", "Enter", 13, "\r"),
    "space": CHARACTERS[" "],
}


def character_key(character: str) -> Key:
    return CHARACTERS.get(character) or Key(character, "", 0, character)


def parse_chord(chord: str, *, mac: bool = False) -> Key:
    """Raises ValueError, with a sentence, for a name that is no key."""
    spelled = chord[:-1] + "plus" if chord.endswith("+") else chord
    *held, name = (part.strip() or part for part in spelled.split("+"))
    names = _MODIFIER_NAMES | {"mod": META if mac else CONTROL}
    modifiers = 0
    for part in held:
        if part.lower() not in names:
            raise ValueError(f'"{part}" is not a modifier key.')
        modifiers |= names[part.lower()]
    if len(name) > 1:
        name = name.lower().replace(" ", "")
        name = _ALIASES.get(name, name)
    if len(name) == 1:
        name = name.lower() if held else name
        key = character_key(_SHIFTED.get(name, name) if modifiers & SHIFT else name)
    elif name in _NAMED:
        key = _NAMED[name]
    else:
        raise ValueError(f'There is no key called "{chord}".')
    text = "" if modifiers & ~SHIFT else key.text
    return replace(key, text=text, modifiers=key.modifiers | modifiers)
