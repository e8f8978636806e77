"""Finding the JSON in a reply that a model wrote as text."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

_FENCE = re.compile(r"```[a-z]*\s*(.*?)```", re.DOTALL | re.IGNORECASE)
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*"|[][{}]', re.DOTALL)


def json_in(text: str) -> Iterator[object]:
    """In order: the whole text, each fenced block, each balanced object, each balanced array."""
    spans = (text, *_FENCE.findall(text), *_balanced(text, "{"), *_balanced(text, "["))
    for span in spans:
        with suppress(ValueError, RecursionError):
            yield json.loads(span, strict=False)


def _balanced(text: str, opening: str) -> Iterator[str]:
    """Nothing inside an unclosed one counts: that reply was cut off, and may have meant more."""
    start = text.find(opening)
    if opening == "[" and 0 <= text.find("{") < start:
        return
    while start >= 0:
        depth = 0
        for token in _STRING_OR_BRACKET.finditer(text, start):
            depth += (token[0] in "{[") - (token[0] in "}]")
            if not depth:
                yield text[start : token.end()]
                start = text.find(opening, token.end())
                break
        else:
            return
