"""What an item costs and how it is rated, read from the words on its card."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from price_parser import Price

from cdpagent.core.view import Block, Element
from cdpagent.planners.direct.matching import items
from cdpagent.planners.direct.matching.context import column_title, telling
from cdpagent.planners.direct.matching.words import Words, rewordings, words

_SIGN = r"(?:(?:US|CA|AU|NZ|HK|[ACRS])?\$|[€£¥₹₩₽₺₪]|\b(?:USD|EUR|GBP|JPY|CHF|CAD|AUD|INR|Rs\.?))"
_UNIT = r"(?:[€£$₽]|(?:USD|EUR|GBP|CHF|SEK|NOK|DKK|PLN|kr|zł|Kč|euros?|dollars?|pounds?)\b)"
_NUMBER = r"\d{1,3}(?:[.,'’\s]\d{3})+(?!\d)(?:[.,]\d{1,2})?|\d+(?:[.,]\d{1,2})?"
_CENTS = r"(?:\s?[.,]?\s(?P<cents>\d\d)(?=$|\s[^\w%]|\s(?!off|rev|rat|left|in\b|sold|items)\D))?"
_PIECE = rf"[.,]?\d\d\s?{_UNIT}?|{_UNIT}"
PRICE = re.compile(
    rf"(?P<sign>{_SIGN})\s?(?P<amount>{_NUMBER}){_CENTS}"
    rf"|(?<![\d.,])(?P<figure>{_NUMBER})(?:,-)?\s?(?P<unit>{_UNIT})(?!\s?\d)"
)
_ASIDE_BEFORE = re.compile(
    r"(\b(was|rrp|uvp|msrp|statt|list|regular|reg|original|originally|typical|compare at|save"
    r"|saving|savings|shipping|delivery|postage|over|above|coupon|discount|deposit)\b"
    r"(\s(price|up to|of|fee))?[:.]?|(?<!\w )[-−]|\+)\s*$",
    re.IGNORECASE,
)
_ASIDE_AFTER = re.compile(
    r"\s*(off\b|(for )?(shipping|delivery|postage)\b(?!\s*(:|from|in\b|by\b|[$€£]))|coupon|discount"
    r"|(/|per )\s?(\d+\s?)?(kg|g|l|ml|oz|fl|lb|count|unit|ct)\b)",
    re.IGNORECASE,
)
_PART_BEFORE = re.compile(r"(\b(payments|instal?lments) of|\b\d+ ?[x×]|\bmonthly:?)\s*$", re.I)
_PART_AFTER = re.compile(
    r"[\s|]*((/|per |a )\s?(mo|mth|month|monat|wk|week|yr|year|item|piece|serving)\b"
    r"|(monthly|weekly|each|apiece)\b|p/m\b|[x×] ?\d|for \d+ months)",
    re.IGNORECASE,
)
_RATINGS = (
    r"(?P<score>\d+(?:[.,]\d+)?)\s?(?:out of|/|of)\s?(?P<scale>5|10)\b(?![/.,]\d)",
    r"(?<![\d.,])(?P<score>[0-5](?:[.,]\d+)?)[\s-]?(?:stars?\b|[★⭐])",
    r"(?:rat(?:ed|ing):?|[★⭐☆])\s?(?P<score>[0-5](?:[.,]\d+)?)(?![\d,])",
)
_UNAVAILABLE = re.compile(r"sold out|out of stock|unavailable|no longer available", re.IGNORECASE)
# "Laptop sleeve" names a laptop and is not one.
_ACCESSORIES = frozenset(
    words(
        """case cover sleeve bag stand holder mount charger cable adapter adaptor protector strap
        skin sticker filter refill replacement battery lid pad mat cleaner descaler dock kit part
        pouch cushion rack bulb lock accessory tripod remote lace brush warranty"""
    )
)
_QUALIFIERS = frozenset(("for", "with", "fit", "compatible", "including"))


@dataclass(frozen=True, slots=True)
class Offer:
    item: Block
    title: str
    price: Decimal | None
    currency: str
    price_text: str
    rating: float | None
    available: bool


def offer(item: Block) -> Offer:
    text = _current_text(item)
    price, currency, shown = min(prices(text), default=_in_price_column(item))
    available = not _UNAVAILABLE.search(text)
    return Offer(item, items.title_of(item), price, currency, shown, _rating(item, text), available)


def prices(text: str) -> Iterator[tuple[Decimal, str, str]]:
    """What is asked for the thing itself: no old price, saving, postage or price per kilo."""
    asked = [one for one in PRICE.finditer(text) if not _is_by(one, _ASIDE_BEFORE, _ASIDE_AFTER)]
    # An instalment is the price only of what has no other, such as a subscription.
    for found in [one for one in asked if not _is_by(one, _PART_BEFORE, _PART_AFTER)] or asked:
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
            joins = re.fullmatch(r"[^\d\s]+", previous) or re.fullmatch(_PIECE, line)
            text += f" {line}" if joins else f" | {line}"
            previous = line
    return text


def _column(item: Block, titles: set[str]) -> str:
    cells = (cell for cell in item.children if isinstance(cell, Block) and item.kind == "row")
    return next((one.text for one in cells if titles & set(words(column_title(one, item)))), "")


def _in_price_column(item: Block) -> tuple[Decimal | None, str, str]:
    text = _column(item, {"price", "cost", "fare"})
    return Price.fromstring(text).amount, "", text


def _rating(item: Block, text: str) -> float | None:
    for pattern in _RATINGS:
        if found := re.search(pattern, text, re.IGNORECASE):
            scale = int(found.groupdict().get("scale") or 5)
            return float(found["score"].replace(",", ".")) * 5 / scale
    if stars := re.search(r"[★⭐]+", text):
        return float(len(stars[0]))
    figure = re.match(r"\d+(\.\d+)?", _column(item, {"rating", "score", "star"}))
    return float(figure[0]) if figure else None


def of_kind(offers: list[Offer], said: Words, page: Words) -> list[Offer]:
    """Those that are the thing asked for. `page` is what the page says it lists."""
    wanted = tuple(word for word in telling(said) if word != "1")
    if not wanted:
        return offers
    real = [one for one in offers if not _is_accessory(words(one.title), wanted)]
    for wording in (wanted, *rewordings(wanted)):
        if named := [one for one in real if set(wording) <= set(words(one.item.text))]:
            return [one for one in named if wording[-1] in words(one.title)] or named
    if wanted[-1] in page:  # on a page of flights, no row says "flight"
        return [one for one in real if set(wanted) <= {*page, *words(one.item.text)}]
    return []


def _is_accessory(title: Words, wanted: Words) -> bool:
    end = next((at for at, word in enumerate(title) if word in _QUALIFIERS and at), len(title))
    own = title[:end]
    if wanted[-1] not in own:
        return wanted[-1] in title or bool(_ACCESSORIES.intersection(own[-1:]) - set(wanted))
    following = own[own.index(wanted[-1]) + 1 :]
    return bool(_ACCESSORIES.intersection(following[:3]) - set(wanted))
