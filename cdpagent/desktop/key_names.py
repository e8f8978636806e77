"""Keys by their KeyboardEvent.code: what people call them, and each system's number for them."""

import re
import string
import sys


def _runs(text: str) -> dict[str, int]:
    """A number starts a run of keys that count up from it. A lone character is its key."""
    numbers, number = {}, 0
    for word in text.split():
        if word.endswith(":"):
            number = int(word[:-1])
            continue
        prefix = "" if len(word) > 1 else "Digit" if word.isdigit() else "Key"
        numbers[prefix + word] = number
        number += 1
    return numbers


# X11 and macOS number a key by its place, as a browser does.
_X11 = _runs("""
    10: 1 2 3 4 5 6 7 8 9 0 Minus Equal 24: Q W E R T Y U I O P BracketLeft BracketRight
    37: ControlLeft A S D F G H J K L Semicolon Quote Backquote ShiftLeft Backslash
    Z X C V B N M Comma Period Slash ShiftRight NumpadMultiply AltLeft Space CapsLock
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 78: ScrollLock Numpad7 Numpad8 Numpad9 NumpadSubtract
    Numpad4 Numpad5 Numpad6 NumpadAdd Numpad1 Numpad2 Numpad3 Numpad0 NumpadDecimal
    94: IntlBackslash F11 F12 IntlRo 104: NumpadEnter ControlRight NumpadDivide 108: AltRight
    110: Home 112: PageUp 115: End 117: PageDown Insert 127: Pause
    132: IntlYen MetaLeft MetaRight ContextMenu 191: F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24
""")
MACOS_NUMBERS = _runs("""
    A S D F H G Z X C V IntlBackslash B Q W E R Y T 1 2 3 4 6 5 Equal 9 7 Minus 8 0 BracketRight
    O U BracketLeft I P 37: L J Quote K Semicolon Backslash Comma Slash N M Period
    49: Space Backquote 54: MetaRight MetaLeft ShiftLeft
    58: AltLeft ControlLeft ShiftRight AltRight ControlRight 64: F17 NumpadDecimal
    67: NumpadMultiply 69: NumpadAdd 75: NumpadDivide NumpadEnter 78: NumpadSubtract F18 F19
    82: Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 F20 Numpad8 Numpad9
    IntlYen IntlRo 96: F5 F6 F7 F3 F8 F9 103: F11 105: F13 F16 F14 109: F10 ContextMenu F12
    113: F15 Insert Home PageUp 118: F4 End F2 PageDown F1
""")
_WINDOWS = _runs(f"""
    19: Pause CapsLock 32: Space PageUp PageDown End Home 45: Insert 48: {" ".join(string.digits)}
    65: {" ".join(string.ascii_uppercase)} MetaLeft MetaRight ContextMenu
    96: {" ".join(f"Numpad{digit}" for digit in range(10))} NumpadMultiply NumpadAdd
    109: NumpadSubtract NumpadDecimal NumpadDivide {" ".join(f"F{n}" for n in range(1, 25))}
    145: ScrollLock 160: ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight
    186: Semicolon Equal Comma Minus Period Slash Backquote
    219: BracketLeft Backslash BracketRight Quote 226: IntlBackslash
""")


def key_number(code: str) -> int | None:
    """None for a key that this system cannot report as held."""
    return {"darwin": MACOS_NUMBERS, "win32": _WINDOWS}.get(sys.platform, _X11).get(code)


def key_name(code: str) -> str:
    """As it reads in a sentence: "Right Ctrl" for ControlRight."""
    if code == "Backquote":
        return "the backtick key (`)"
    if sided := re.fullmatch(r"(Control|Shift|Alt|Meta)(Left|Right)", code):
        return f"{sided[2]} {sided[1].replace('Control', 'Ctrl')}"
    return code.removeprefix("Key").removeprefix("Digit")
