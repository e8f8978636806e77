"""A payment that is shown once more before it is made: its amount, its payee and its button."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from cdpagent.core.view import Element, Text
from cdpagent.language.en import consequences, field_kinds
from cdpagent.safety import surroundings as near
from cdpagent.safety.labels import after, has, plain
from cdpagent.safety.meaning import Sense
from cdpagent.safety.money import AMOUNT, total_in, words_of
from cdpagent.safety.pressing import Pressing
from cdpagent.safety.risk import Assessment, Stake

_REACH = 60  # leaves between a step's heading and its button
_MOST_BUTTONS = 3  # more of them side by side are sizes or colours


def settles(press: Pressing) -> Assessment | None:
    """The go-ahead of a dialog or a review step that shows an amount, whatever its words are."""
    lines = review_of(press.control) if _may_go_ahead(press) else []
    is_mild = press.sense <= Sense.MENTIONS and not press.submits
    if not amount_in(lines) or (is_mild and not payee_in(lines)):
        return None
    return press.commits(Stake.MONEY)


def _may_go_ahead(press: Pressing) -> bool:
    control, sense = press.control, press.sense
    backs_out = after(consequences.REVISES, press.words) is not None
    if backs_out or press.effect in ("toggle", "reset") or sense in (Sense.EDITS, Sense.DISMISSES):
        return False
    if sense in (Sense.LOOKS, Sense.SAVES) and press.fields:
        return False
    row = near.row_of(control)
    if row and row.parent and sum(one.name == control.name for one in row.parent.elements) > 1:
        return False  # one of several to pick from
    others = (
        takewhile(near.is_button, near.beside(control, backwards=way, inside=press.dialog))
        for way in (True, False)
    )
    count = sum(1 for side in others for _ in islice(side, _MOST_BUTTONS))
    return press.submits or count < _MOST_BUTTONS


def review_of(control: Element) -> list[str]:
    """The lines of its dialog, or of the step that puts a payment up for checking. Or none."""
    if near.within(control, "dialog"):
        return _lines(near.passage(control))
    before: list[near.Leaf] = []
    for leaf in islice(near.beside(control, backwards=True), _REACH):
        heading = near.within(leaf, "heading")
        if heading and after(consequences.REVIEW_STEPS, plain(heading.text)) is not None:
            return _lines(before[::-1])
        if heading and heading.level == 1:
            break
        before.append(leaf)
    lines = _lines(near.passage(control))
    sends = any(has(consequences.TRANSFERS, plain(one)) for one in lines)
    return lines if sends or any(_labelled(lines, field_kinds.PAYEE)) else []


def _lines(leaves: list[near.Leaf]) -> list[str]:
    texts = (one for one in leaves if isinstance(one, Text) or one.role == "link")
    return list(filter(None, (words_of([one]) for one in texts)))


def _labelled(lines: list[str], labels: str) -> Iterator[str]:
    """What stands after one of these labels: behind its colon, or on the next line."""
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        label, _, value = line.partition(":")
        if after(labels, plain(label)) == "":
            yield value.strip() or following


def amount_in(lines: list[str]) -> str:
    """The total, or else the first sum that is no fee or balance."""
    text = " ".join(lines)
    if total := total_in(text):
        return total
    for value in _labelled(lines, field_kinds.AMOUNT):
        if figure := AMOUNT.search(value) or re.match(r"\d[\d.,]*(?<![.,])", value):
            return figure[0]
    sums = [*AMOUNT.finditer(text)] or [*re.finditer(consequences.SUM_IN_WORDS, text)]
    leads = (plain(text[max(0, one.start() - 25) : one.start()]).rpartition("¤")[2] for one in sums)
    own = (
        one for one, lead in zip(sums, leads, strict=True) if not has(consequences.SIDE_SUMS, lead)
    )
    return next((one[0] for one in (*own, *sums)), "")


def payee_in(lines: list[str]) -> str:
    """By its label, or by the sentence that holds the amount."""
    told = (re.search(consequences.PAID_TO, one) for one in lines if AMOUNT.search(one))
    named = (*_labelled(lines, field_kinds.RECIPIENT), *(one[1] for one in told if one))
    return next((one for one in named if one and not AMOUNT.match(one)), "")
