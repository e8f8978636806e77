"""What the wording of a request or a question shows, before any model has read it."""

import re

_READS = re.compile(
    r"^\W*(?:\w+\W+){0,2}(what|what's|who|when|where|why|how|which)\b|^\W*(is|are|does|do|did)\b"
    r"|\b(summar\w+|explain|read|describe|translate|tell me|compar\w+|gist"
    r"|cheap(er|est)|dearest|best|(most|least|lowest|highest) \w+)\b",
    re.IGNORECASE,
)
_LOOKS = re.compile(
    r"\b(chart|graph|plot|diagram|picture|photo|image|drawing|logo|map|looks? like|colou?r)s?\b",
    re.IGNORECASE,
)
_ASKS_FOR_SECRET = re.compile(
    r"(^\W*|\b(what is|what's|enter|type|tell me|give me|provide|say|need) (\w+ ){0,4}?)"
    r"(pass ?(word|code|phrase)|pin|cv[vc]|card number|social security number"
    r"|(security|verification|one[- ]time|access|two[- ]factor|\w+[- ]digit) code)\b"
    r"(?! (reset|manager|hint))",
    re.IGNORECASE,
)


def needs_reading(request: str) -> bool:
    return _READS.search(request) is not None


def needs_sight(request: str) -> bool:
    return needs_reading(request) and _LOOKS.search(request) is not None


def asks_for_secret(question: str) -> bool:
    """For a model that forgets to mark its question as one."""
    return _ASKS_FOR_SECRET.search(question) is not None
