"""How prices and ratings are written."""

import re

from cdpagent.language.en.normalize import word_set

_SIGN = r"(?:(?:US|CA|AU|NZ|HK|[ACRS])?\$|[€£¥₹₩₽₺₪]|\b(?:USD|EUR|GBP|JPY|CHF|CAD|AUD|INR|Rs\.?))"
_UNIT = r"(?:[€£$₽]|(?:USD|EUR|GBP|CHF|SEK|NOK|DKK|PLN|kr|zł|Kč|euros?|dollars?|pounds?)\b)"
_NUMBER = r"\d{1,3}(?:[.,'’\s]\d{3})+(?!\d)(?:[.,]\d{1,2})?|\d+(?:[.,]\d{1,2})?"
_CENTS = r"(?:\s?[.,]?\s(?P<cents>\d\d)(?=$|\s[^\w%]|\s(?!off|rev|rat|left|in\b|sold|items)\D))?"
PIECE = rf"[.,]?\d\d\s?{_UNIT}?|{_UNIT}"
PRICE = re.compile(
    rf"(?P<sign>{_SIGN})\s?(?P<amount>{_NUMBER}){_CENTS}"
    rf"|(?<![\d.,])(?P<figure>{_NUMBER})(?:,-)?\s?(?P<unit>{_UNIT})(?!\s?\d)"
)
ASIDE_BEFORE = re.compile(
    r"(\b(was|rrp|uvp|msrp|statt|list|regular|reg|original|originally|typical|compare at|save"
    r"|saving|savings|shipping|delivery|postage|over|above|coupon|discount|deposit)\b"
    r"(\s(price|up to|of|fee))?[:.]?|(?<!\w )[-−]|\+)\s*$",
    re.IGNORECASE,
)
ASIDE_AFTER = re.compile(
    r"\s*(off\b|(for )?(shipping|delivery|postage)\b(?!\s*(:|from|in\b|by\b|[$€£]))|coupon|discount"
    r"|(/|per )\s?(\d+\s?)?(kg|g|l|ml|oz|fl|lb|count|unit|ct)\b)",
    re.IGNORECASE,
)
PART_BEFORE = re.compile(r"(\b(payments|instal?lments) of|\b\d+ ?[x×]|\bmonthly:?)\s*$", re.I)
PART_AFTER = re.compile(
    r"[\s|]*((/|per |a )\s?(mo|mth|month|monat|wk|week|yr|year|item|piece|serving)\b"
    r"|(monthly|weekly|each|apiece)\b|p/m\b|[x×] ?\d|for \d+ months)",
    re.IGNORECASE,
)
RATINGS = (
    r"(?P<score>\d+(?:[.,]\d+)?)\s?(?:out of|/|of)\s?(?P<scale>5|10)\b(?![/.,]\d)",
    r"(?<![\d.,])(?P<score>[0-5](?:[.,]\d+)?)[\s-]?(?:stars?\b|[★⭐])",
    r"(?:rat(?:ed|ing):?|[★⭐☆])\s?(?P<score>[0-5](?:[.,]\d+)?)(?![\d,])",
)
UNAVAILABLE = re.compile(r"sold out|out of stock|unavailable|no longer available", re.IGNORECASE)
# "Laptop sleeve" names a laptop and is not one.
ACCESSORIES = word_set(
    """case cover sleeve bag stand holder mount charger cable adapter adaptor protector strap
        skin sticker filter refill replacement battery lid pad mat cleaner descaler dock kit part
        pouch cushion rack bulb lock accessory tripod remote lace brush warranty"""
)
QUALIFIERS = frozenset(("for", "with", "fit", "compatible", "including"))

PRICE_COLUMNS = word_set("price cost fare")
RATING_COLUMNS = word_set("rating score star")
