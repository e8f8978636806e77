"""Text for a terminal."""

import sys

from cdpagent.core.text import printable


def show(text: str) -> None:
    print(printable(text), flush=True)


def complain(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)
