"""The English words that show a control to pay, order, delete, send or post, and for how much."""

import re

from cdpagent.core.view import Block, Element, Text

_FLAGS = re.IGNORECASE | re.VERBOSE
_SIGN = r"(?:[$€£¥₹₩]|\b(?:USD|EUR|GBP|CHF|CAD|AUD|NZD|JPY|INR|SEK|NOK|DKK|PLN|kr|zł)\b)"
_NUMBER = r"\d{1,3}(?:[ ']\d{3})+(?:[.,]\d+)?|\d(?:[\d.,]*\d)?"
_AMOUNT = rf"{_SIGN}\s?(?:{_NUMBER})|(?:{_NUMBER})\s?{_SIGN}"
_TOTAL = re.compile(
    rf"""\b(?:total|amount\ due|to\ pay)\b(?!\ (?:savings?|saved|discounts?|tax|vat|before))
    (?:(?!{_AMOUNT}).){{0,30}}({_AMOUNT})""",
    _FLAGS,
)
_PAY = "pay|buy|withdraw"
_DELETE = "delete|remove|erase|discard|destroy|terminate|wipe|purge|revoke|unsend|unfriend"
_SEND = "send|resend|repost|publish|retweet"
_ENLIST = "subscribe|unsubscribe|enroll?|rsvp|redeem|approve"
VERBS = f"{_PAY}|{_DELETE}|{_SEND}|{_ENLIST}"
"""Those that name a deed even in an address, where "post" and "book" are nouns."""

_SPENDS = rf"""
    {_PAY}|purchase|donate|transfer|bid|sell|top\ up|add\ funds|cash\ out
  | (?:^|pre-?|and\ )order(?!\ (?:by|of|\#|\d))
  | (?:place|submit|complete|confirm|finish|finali[sz]e|make|authori[sz]e|approve|start|cancel)
    \ (?:\w+\ ){{0,2}}
    (?:order|payment|purchase|booking|reservation|checkout|trade|donation|subscription|membership
      |plan|trial|bet)
  | (?:^|to\ |and\ )(?:book|reserve)(?=$|\ (?:now|this|it|a|my|for)\b)
  | (?:subscribe|upgrade|renew|rent)\ (?:now|for)
  | (?:get|give|rent|subscribe|upgrade|renew|book|reserve|join|unlock|tip)\b.*(?:{_AMOUNT})
"""
_DESTROYS = rf"""
    {_DELETE}|factory\ reset
  | (?:^|to\ |to\ the\ )(?:trash|bin)$ | empty\ (?:the\ )?(?:trash|bin|spam|junk|folder)
  | clear\ (?:\w+\ ){{0,2}}(?:history|data|messages|chat)
  | (?:close|deactivate)\ (?:\w+\ )?account
"""
_SENDS = rf"""
    {_SEND}|share\ now|reply\ (?:to\ )?all
  | (?:^|and\ |&\ |schedule\ )(?:post|tweet)(?!-)
  | (?:submit|add)\ (?:\w+\ )?(?:comment|review|reply|message|post)
  | submit\ (?:\w+\ )?(?:application|feedback|answer|issue|request|claim|report)
"""
_HARMLESS_AFTER = r"""(?!\W+(?:\w+\ )?(?:history|status|details|summary|number|tracking|news
    |options|methods?|filters?|formatting|office)\b)"""
_DEED = re.compile(rf"(?<![\w-])(?:{_SPENDS}|{_DESTROYS}|{_SENDS})(?!\w){_HARMLESS_AFTER}", _FLAGS)
_BOOKED = """ride|trip|taxi|cab|car|flight|ticket|seat|table|room|stay|appointment|meeting|event
    |visit|session|class|lesson|slot|spot|call|callback|demo|pickup|delivery"""
_OF_IT = r"\ (?:\w+\ ){0,2}"
# Each of these is the start of a short label.
_SETTLES = re.compile(
    rf"""(?:(?:confirm|finali[sz]e)\ (?!(?:\w+\ ){{0,2}}(?:password|passcode|pin|code|e-?mail|phone
        |identity|age|choice|selection|preference|setting|cookie|filter|date|location|address
        |language|country|region|size|colou?r|change)s?\b)\w+
      | cancel{_OF_IT}(?:{_BOOKED}|invitation|invite|account|policy|contract)
      | (?:accept|decline|reject){_OF_IT}(?:offer|quote|invitation|invite|request|{_BOOKED})
      | (?:e-?)?sign{_OF_IT}(?:contract|agreement|document|lease|petition)
      | leave{_OF_IT}(?:group|team|workspace|organi[sz]ation|server)
      | (?:squash|rebase)\ and\ merge | merge\ (?:pull\ request|branch)
    )(?!\w){_HARMLESS_AFTER}""",
    _FLAGS,
)
# As a link, one of these leads to the page where it is done.
_COSTS = rf"""upgrade|renew|refund|deposit|issue{_OF_IT}refund
    | (?:book|reserve|schedule|reschedule|request){_OF_IT}(?:{_BOOKED}|refund|payout|money)s?"""
_COMMITS = re.compile(
    rf"""(?:{_ENLIST}|{_COSTS}|invite|add\ friend|go\ live
      | request{_OF_IT}(?:access|quote|review|approval|changes|to\ join|to\ book)
      | report{_OF_IT}(?:abuse|spam|phishing|user|post|comment|message|profile)
    )(?!\w)(?!\W+(?:settings|link|code|only|policy|guide|faq)\b){_HARMLESS_AFTER}""",
    _FLAGS,
)
_COSTING = re.compile(rf"(?:{_COSTS}|subscribe|enroll?|confirm|accept)\b", _FLAGS)
_SPENDING = re.compile(rf"(?<![\w-])(?:{_SPENDS})(?!\w)", _FLAGS)
_DESTROYING = re.compile(rf"(?<![\w-])(?:{_DESTROYS})(?!\w){_HARMLESS_AFTER}", _FLAGS)
_LEAD_IN = re.compile(r"((yes|ok|confirm|continue|review|save|agree|and|permanently)\W+)*", re.I)
_OBJECT = re.compile(rf" (now|it|this|these|all|my|your|the|with|to|for)\b| ?({_AMOUNT})", re.I)
_JOINED = re.compile(r"^(?:yes|ok)\W+|^\w+ (?:and|&) ", re.IGNORECASE)
_ICON_WORDS = {"trash", "delete", "remove", "bin", "send", "plane"}
_ANNOUNCED = re.compile(
    r"""\b(?:delet|remov|eras|discard|destroy|send|publish|post|pay|purchas|transferr?|charg
    |invit|(?:un)?subscrib|revok|refund)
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
    label, href = _plain(label_of(element)), element.attributes.get("href", "")
    if element.role == "link" and href.startswith("http") and not href.endswith("#"):
        return _link_names_deed(label) or _starts(_SETTLES, label, _LINK_WORDS)
    only_chooses = element.role == "option" or "popup" in element.states
    return names_deed(label) or (not only_chooses and _starts(_COMMITS, label, _BUTTON_WORDS))


def names_deed(label: str) -> bool:
    """In a long label, such as a card's, the verb must come first."""
    label = _plain(label)
    found = _DEED.search(label)
    if found is not None and (not found.start() or len(label.split()) <= _BUTTON_WORDS):
        return True
    return _starts(_SETTLES, label, _BUTTON_WORDS)


def destroys(label: str) -> bool:
    return _DESTROYING.search(_plain(label)) is not None


def spends(label: str) -> bool:
    label = _plain(label)
    return _SPENDING.search(label) is not None or _starts(_COSTING, label, _BUTTON_WORDS)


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


def _starts(words: re.Pattern[str], label: str, most_words: int) -> bool:
    """Also after "Yes," or "Save and"."""
    ways = (label, _JOINED.sub("", label))
    return len(label.split()) <= most_words and any(map(words.match, ways))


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
