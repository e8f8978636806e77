"""Amounts of money in a page's text."""

import re
from collections.abc import Iterable

from cdpagent.core.view import Element, Text
from cdpagent.language import foreign_risk
from cdpagent.language.en import risk

_CODES = """USD EUR GBP CHF CAD AUD NZD JPY CNY INR SEK NOK DKK PLN CZK HUF RON BRL MXN ZAR AED SGD
    HKD KRW RUB BTC ETH kr zł Kč Ft lei TL Rp Rs руб грн"""
_SIGN = rf"(?:R?\$|[€£¥￥₹₩₽₺₪₫₴฿円元원]|(?<![^\W\d])(?:{'|'.join(_CODES.split())})(?![^\W\d]))"
_NUMBER = r"\d{1,3}(?:[ ']\d{3}){1,4}(?:[.,]\d+)?|\d(?:[\d.,]{0,20}\d)?"
AMOUNT = re.compile(rf"{_SIGN}\s?(?:{_NUMBER})|(?:{_NUMBER})\s?{_SIGN}(?!\s?\d)")
_TOTAL = re.compile(rf"\b{risk.TOTALS}\b(?! {risk.NOT_TOTALS})")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~\u2010-\u2027\uff1a]")
_REACH = 45  # characters from the word "total" to its amount


def words_of(nodes: Iterable[Text | Element]) -> str:
    """On one line, without what is crossed out."""
    words = (
        node.text if isinstance(node, Text) else node.name
        for node in nodes
        if not (isinstance(node, Text) and node.struck)
    )
    return " ".join(" ".join(words).split())


def total_in(text: str) -> str | None:
    """The last total, which is the one that includes the others."""
    total, start = None, 0
    for amount in AMOUNT.finditer(text):
        lead = text[max(start, amount.start() - _REACH) : amount.start()]
        lead = " ".join(_PUNCTUATION.sub(" ", foreign_risk.fold(lead)).split())
        if _TOTAL.search(lead) or foreign_risk.find(lead, "totals"):
            total = amount[0]
        start = amount.end()
    return total
