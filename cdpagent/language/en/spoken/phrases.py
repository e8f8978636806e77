"""The words that people put around a value when they are asked for one."""

import re

_BEFORE = re.compile(
    r"^(?:(?:um|uh|well|okay|ok|it's|it is|that's|that is|make it|make that"
    r"|(?:my|the|his|her|our|their) (?:[\w-]+ ){1,3}?is)[,:]? )+",
    re.IGNORECASE,
)
_AFTER = re.compile(r",? (?:please|thanks|thank you)$", re.IGNORECASE)


def bare(text: str) -> str:
    """`My number is 42, please.` gives `42`."""
    text = " ".join(text.replace("’", "'").split()).rstrip(".!?,").strip('"“”').rstrip(".!?,")
    return _AFTER.sub("", _BEFORE.sub("", text))
