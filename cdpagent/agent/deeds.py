"""The English words that show a control to pay, order, delete, send or post, and for how much."""

import re

from cdpagent.view import Block, Element, Text

_FLAGS = re.IGNORECASE | re.VERBOSE
_SIGN = r"(?:[$€£¥₹₩]|\b(?:USD|EUR|GBP|CHF|CAD|AUD|NZD|JPY|INR|SEK|NOK|DKK|PLN|kr|zł)\b)"
_NUMBER = r"\d{1,3}(?:[ ']\d{3})+(?:[.,]\d+)?|\d(?:[\d.,]*\d)?"
_AMOUNT = rf"{_SIGN}\s?(?:{_NUMBER})|(?:{_NUMBER})\s?{_SIGN}"
_TOTAL = re.compile(
    rf"""\b(?:total|amount\ due|to\ pay)\b(?!\ (?:savings?|saved|discounts?|tax|vat|before))
    (?:(?!{_AMOUNT}).){{0,30}}({_AMOUNT})""",
    _FLAGS,
)
_SPENDS = rf"""
    pay|buy|purchase|donate|withdraw|transfer|bid|sell|top\ up|add\ funds
  | (?:^|pre-?|and\ )order(?!\ (?:by|of|\#|\d))
  | (?:place|submit|complete|confirm|finish|finali[sz]e|make|authori[sz]e|approve|start|cancel)
    \ (?:\w+\ ){{0,2}}
    (?:order|payment|purchase|booking|reservation|checkout|trade|donation|subscription|membership|plan)
  | (?:^|to\ |and\ )(?:book|reserve)(?=$|\ (?:now|this|it|a|my|for)\b)
  | (?:subscribe|upgrade|renew|rent)\ (?:now|for)
  | (?:get|give|rent|subscribe|upgrade|renew|book|reserve|join|unlock|tip)\b.*(?:{_AMOUNT})
"""
_DESTROYS = r"""
    delete|remove|erase|discard|destroy|terminate|wipe|unsend
  | (?:^|to\ |to\ the\ )(?:trash|bin)$ | empty\ (?:the\ )?(?:trash|bin|spam|junk|folder)
  | clear\ (?:\w+\ ){0,2}(?:history|data|messages|chat)
  | (?:close|deactivate)\ (?:\w+\ )?account
"""
_SENDS = r"""
    send|resend|repost|publish|retweet|share\ now
  | (?:^|and\ |&\ |schedule\ )(?:post|tweet)(?!-)
  | (?:submit|add)\ (?:\w+\ )?(?:comment|review|reply|message|post)
  | submit\ (?:\w+\ )?(?:application|feedback|answer|issue|request|claim|report)
"""
_HARMLESS_AFTER = r"""(?!\W+(?:\w+\ )?(?:history|status|details|summary|number|tracking|news
    |options|methods?|filters?|formatting|office)\b)"""
_DEED = re.compile(rf"(?<![\w-])(?:{_SPENDS}|{_DESTROYS}|{_SENDS})(?!\w){_HARMLESS_AFTER}", _FLAGS)
_SPENDING = re.compile(rf"(?<![\w-])(?:{_SPENDS})(?!\w)", _FLAGS)
_DESTROYING = re.compile(rf"(?<![\w-])(?:{_DESTROYS})(?!\w){_HARMLESS_AFTER}", _FLAGS)
_LEAD_IN = re.compile(r"((yes|ok|confirm|continue|review|save|agree|and|permanently)\W+)*", re.I)
_OBJECT = re.compile(rf" (now|it|this|these|all|my|your|the|with|to|for)\b| ?({_AMOUNT})", re.I)
_ICON_WORDS = {"trash", "delete", "remove", "bin", "send", "plane"}
_ANNOUNCED = re.compile(
    r"""\b(?:delet|remov|eras|discard|destroy|send|publish|post|pay|purchas|transferr?|charg)
    (?:e|ed|ing|ment)?\b|\bplace\ (?:\w+\ )?order|\bbe\ undone""",
    _FLAGS,
)
_BUTTON_WORDS, _LINK_WORDS = 8, 5


def label_of(element: Element) -> str:
    """The written words, where they give away what the control's name does not."""
    shows = element.attributes.get("shows", "")
    if names_deed(shows) and not names_deed(element.name):
        return shows
    return element.name or element.attributes.get("hint", "")


def is_deed(element: Element) -> bool:
    """Whether the control's own label or icon says so."""
    if "🗑" in element.name or _ICON_WORDS.intersection(element.attributes.get("hint", "").split()):
        return True
    href = element.attributes.get("href", "")
    if element.role == "link" and href.startswith("http") and not href.endswith("#"):
        return _link_names_deed(_plain(label_of(element)))
    return names_deed(label_of(element))


def names_deed(label: str) -> bool:
    """In a long label, such as a card's, the verb must come first."""
    label = _plain(label)
    found = _DEED.search(label)
    return found is not None and (not found.start() or len(label.split()) <= _BUTTON_WORDS)


def destroys(label: str) -> bool:
    return _DESTROYING.search(_plain(label)) is not None


def spends(label: str) -> bool:
    return _SPENDING.search(_plain(label)) is not None


def announces_deed(text: str) -> bool:
    """Whether a button that only agrees to this text would do one."""
    return _ANNOUNCED.search(text) is not None and "cookie" not in text.casefold()


def total_in(root: Block) -> str | None:
    """The last total on the page, which is the one that includes the others."""
    words = (
        node.text if isinstance(node, Text) else node.name
        for node in root.walk()
        if isinstance(node, Element) or (isinstance(node, Text) and not node.struck)
    )
    totals = _TOTAL.findall(" ".join(" ".join(words).split()))
    return totals[-1] if totals else None


def _link_names_deed(label: str) -> bool:
    """A link is often a title: "Pay gap widens" pays nothing."""
    label = _LEAD_IN.sub("", label, count=1)
    found = _DEED.match(label)
    if found is None:
        return False
    rest = label[found.end() :]
    if destroys(found[0]):
        return len(label.split()) <= _LINK_WORDS or _OBJECT.match(rest) is not None
    return len(rest.split()) <= 1 or _OBJECT.match(rest) is not None


def _plain(label: str) -> str:
    return re.sub(r"^\W+|[^\w$€£¥₹)]+$", "", " ".join(label.split()))
