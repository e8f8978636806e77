"""What the wording of a request shows, before any model has read it."""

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


def needs_reading(request: str) -> bool:
    return _READS.search(request) is not None


def needs_sight(request: str) -> bool:
    return needs_reading(request) and _LOOKS.search(request) is not None
