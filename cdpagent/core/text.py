"""Text that a page may have chosen, made fit to show."""

import re

# Control codes, and the marks that reorder a line so that it reads as something else.
_STEERING = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Without what would steer a terminal or reverse the words around it."""
    return _STEERING.sub("", text)
