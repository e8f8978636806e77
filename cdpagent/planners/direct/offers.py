"""What an item costs and how it is rated, read from the words on its card."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from price_parser import Price

from cdpagent.core.view import Block, Element
from cdpagent.language.en import prices as wording
from cdpagent.language.en.normalize import Words, words
from cdpagent.language.terms import Target
from cdpagent.planners.direct.parts import Item


@dataclass(frozen=True, slots=True)
class Offer:
    item: Item
    price: Decimal | None
    price_text: str
    rating: float | None
    available: bool


def offer(item: Item) -> Offer:
    text = _current_text(item.block)
    in_column = _column(item, wording.PRICE_COLUMNS)
    price, _, shown = min(prices(text), default=(Price.fromstring(in_column).amount, "", in_column))
    return Offer(item, price, shown, _rating(item, text), not wording.UNAVAILABLE.search(text))


def ranked(offers: Sequence[Offer], target: Target, wanted: Words) -> list[list[Offer]]:
    """Those within the target's bounds, the best first and ties together.

    What is sold out is left out, and so is a mere accessory for the thing that is `wanted`.
    """
    by_rating = target.best in ("best rated", "worst rated")
    sign = -1 if target.best in ("dearest", "best rated") else 1

    def measure(one: Offer) -> float:
        return sign * float((one.rating if by_rating else one.price) or 0) if target.best else 0

    fitting = [
        one
        for one in offers
        if one.available and (one.rating if by_rating else one.price) is not None
        if target.under is None or (one.price is not None and one.price < target.under)
        if target.over is None or (one.price is not None and one.price > target.over)
        if not (wanted and _is_accessory(words(one.item.title), wanted))
    ]
    return [list(tie) for _, tie in groupby(sorted(fitting, key=measure), measure)]


def prices(text: str) -> Iterator[tuple[Decimal, str, str]]:
    """What is asked for the thing itself: no old price, saving, postage or price per kilo."""
    asked = [
        one
        for one in wording.PRICE.finditer(text)
        if not _is_by(one, wording.ASIDE_BEFORE, wording.ASIDE_AFTER)
    ]
    # An instalment is the price only of what has no other, such as a subscription.
    for found in [
        one for one in asked if not _is_by(one, wording.PART_BEFORE, wording.PART_AFTER)
    ] or asked:
        written = found["amount"] or found["figure"]
        amount = Price.fromstring(re.sub(r"['’\s]", "", written)).amount
        if amount is None:
            continue
        currency = found["sign"] or found["unit"]
        if found["cents"] and not re.search(r"[.,]\d{1,2}$", written):
            yield (
                amount + Decimal(found["cents"]) / 100,
                currency,
                (f"{currency}{written}.{found['cents']}"),
            )
        else:
            yield amount, currency, f"{currency}{written}" if found["sign"] else found[0]


def _is_by(price: re.Match[str], before: re.Pattern[str], after: re.Pattern[str]) -> bool:
    lead = price.string[max(0, price.start() - 32) : price.start()]
    return bool(before.search(lead) or after.match(price.string, price.end()))


def _current_text(item: Block) -> str:
    """Its lines, kept apart unless one is only a piece of the next: a sign, "Was" or the cents."""
    text = previous = ""
    for node in item.walk():
        if not isinstance(node, Block):
            line = node.name if isinstance(node, Element) else "|" if node.struck else node.text
            joins = re.fullmatch(r"[^\d\s]+", previous) or re.fullmatch(wording.PIECE, line)
            text += f" {line}" if joins else f" | {line}"
            previous = line
    return text


def _column(item: Item, titles: frozenset[str]) -> str:
    return next((one.text for one in item.segments if titles.intersection(words(one.column))), "")


def _rating(item: Item, text: str) -> float | None:
    for pattern in wording.RATINGS:
        if found := re.search(pattern, text, re.IGNORECASE):
            scale = int(found.groupdict().get("scale") or 5)
            return float(found["score"].replace(",", ".")) * 5 / scale
    if stars := re.search(r"[★⭐]+", text):
        return float(len(stars[0]))
    figure = re.match(r"\d+(\.\d+)?", _column(item, wording.RATING_COLUMNS))
    return float(figure[0]) if figure else None


def _is_accessory(title: Words, wanted: Words) -> bool:
    end = next(
        (at for at, word in enumerate(title) if word in wording.QUALIFIERS and at), len(title)
    )
    own = title[:end]
    if wanted[-1] not in own:
        return wanted[-1] in title or bool(wording.ACCESSORIES.intersection(own[-1:]) - set(wanted))
    following = own[own.index(wanted[-1]) + 1 :]
    return bool(wording.ACCESSORIES.intersection(following[:3]) - set(wanted))
