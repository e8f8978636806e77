"""Which of the user's words are a secret, told from the wording alone.

What is found here vanishes from pages too, so "why is my password wrong?" must hold none.
"""

import re
from collections.abc import Iterator

from stdnum import luhn

NAME = (
    r"\b(?:pass ?(?:word|code|phrase)s?|pwd?|passwd"
    r"|pin(?! (?:this|that|it|the|to (?:the |my )?(?:top|start|home|\w*(?:bar|board)))\b)"
    r"(?: code| number)?|cv[vc]2?"
    r"|otp|api key|(?:card|social security) number"
    r"|(?:security|verification|one[- ]time|access|recovery|backup|2fa|two[- ]factor|card|login"
    r"|authenticat\w+|sms|\w+[- ]digit) code)\b"
)
_FILLER = r"(?:[\s,]+(?:um+|uh+|er+|just|now|actually))*"
_AFTER_NAME = re.compile(
    rf"(?:{NAME}|\b(?:new|old|current) one)(?: field| box)?"
    r"(?P<link>['’]s\b|\s*[:=]|(?: (?:for|on|at|of) (?:\S+ ){1,4}?| )"
    rf"(?:is|was|to|as|with|(?:should|will|would) be)\b:?)?{_FILLER}[\s,]+",
    re.IGNORECASE,
)
_BEFORE_NAME = re.compile(
    r"(?:\b(?:type|enter|put|write|input|use|and) (?P<typed>(?:(?!and )\S+ ){1,6}?)"
    rf"(?:into|in|as|for)|(?<!\S)(?P<stated>\S+ )is) (?:the |my |both )?(?:\w+ )?{NAME}",
    re.IGNORECASE,
)
_SIGN_IN = r"\b(?:(?:log|sign) ?(?:me )?(?:in|on)(?:to)?|authenticate|credentials)\b"
_SIGNING_IN = re.compile(rf"{_SIGN_IN}|\buser ?name\b", re.IGNORECASE)
_WITH_CREDENTIALS = re.compile(
    rf"{_SIGN_IN}(?:[,:]|.*?(?:\b(?:as|with|using|is)\b|[\d@!#$%^&*_+=])"
    r"| (?!(?:to|the|a|my|your|and|then|again|here|there|now|please|at|for|when|before|after)\b)\w)"
    r"|\buser ?name\b",
    re.IGNORECASE,
)
_A_PIN_OF_METAL = re.compile(
    r"\b(?:drop a|put a|safety|rolling) pin\b|\bpin (?:my|a|his|her)\b", re.I
)
_SIGNS_IN_WITH = re.compile(rf"{_SIGN_IN}.*?\bas \S+ (?:with|using) ", re.IGNORECASE)
_IN_ADDRESS = re.compile(r"://[^\s/:@]*:([^\s/]+)@")
_CODE = re.compile(r"(\w+ )?\bcode\b[^.\d]{0,40}(\d(?:[ -]?\d){3,7})\b", re.IGNORECASE)
_OPEN_CODES = re.compile(
    r"(zip|post|postal|area|country|sort|promo|discount|coupon|error|status|product|course|bar) ",
    re.IGNORECASE,
)
_LONG_NUMBER = re.compile(r"(?<![\d.])[2-6](?:[ .-]?\d){12,18}(?!\d)")
_QUOTED = re.compile(r"[\"“]([^\"”]+)[\"”]")
_DIGITS = re.compile(r"\d(?:[ -]?\d)+(?=[.,;]?(?:\s|$))")
_VALUE_ENDS = re.compile(
    r"[.,;](?:\s|$)|\?$| (?:and|then|so|but|into|in|on|for|as|please|thanks)\b", re.IGNORECASE
)
_NOT_A_VALUE = re.compile(
    r"a|an|the|my|your|this|that|it|and|then|or|into|in|to|on|for|as|at|of|from|with|please|again"
    r"|is|was|not|no|too|so|very|still|being|what|which|where|here|there|who|how|something|one|both"
    r"|why|when|i|you|me|can|could|now|enough|today|anymore|log|sign|get|continue|make|\(hidden\)"
    r"|fields?|box(es)?|input|link|button|tab|page|reset|settings|manager|policy|requirements?",
    re.IGNORECASE,
)
_STATE = re.compile(
    r"wrong|right|correct|incorrect|invalid|valid|weak|strong|safe|secure|old|blank|empty|ok|okay"
    r"|expired|expiring|locked|blocked|saved|stored|changed|rejected|required|missing|compromised"
    r"|working|failing|forgotten|lost|needed",
    re.IGNORECASE,
)
_NAMES_SOMETHING_ELSE = re.compile(
    r"\b(as|user ?name|user|login|email|account|order|room|page|click|number)(?: is|:)?\W*$", re.I
)
_REPLY_LEAD_IN = r"(?:(?:um+|uh+|oh|ok|okay|sure|yes)[,.]? )*"
_NO_ANSWER = re.compile(
    r"\W*(i (don['’]?t|do not|can['’]?t|forg[eo]t|have no|haven['’]?t)\b|use (my|the) )", re.I
)
_YES_OR_NO = re.compile(r"\W*(do you want|would you like|should|shall|is|are|did|have)\b", re.I)
_SEARCHED = 2000


def names_secret(text: str) -> bool:
    return re.search(NAME, text, re.IGNORECASE) is not None


def is_about_secrets(text: str) -> bool:
    """Whether the words name a secret, give one, or say what to sign in with."""
    rest = _A_PIN_OF_METAL.sub("", text) if not re.search(r"\d", text) else text
    return names_secret(rest) or bool(_WITH_CREDENTIALS.search(text) or secrets_in(text))


def is_plain_question(text: str) -> bool:
    """Whether it asks for something to be looked up, and holds nothing like a secret."""
    said = text.split()
    asks = re.match(r"(what|when|where|who|which|why|how)\b(?! about| if)", text, re.IGNORECASE)
    return bool(asks and said[2:]) and not (is_about_secrets(text) or any(map(_looks_secret, said)))


def asks_for_secret(question: str) -> bool:
    wanted = re.search(f"{NAME}(?! (reset|manager|hint))", question, re.IGNORECASE)
    return wanted is not None and not _YES_OR_NO.match(question)


def secrets_in(text: str) -> list[str]:
    text = text[:_SEARCHED]
    of_card = "card" in text.casefold()  # a misheard digit spoils the check digit
    found = [one for one in _LONG_NUMBER.findall(text) if of_card or _passes_luhn(one)]
    found += [code for kind, code in _CODE.findall(text) if not _OPEN_CODES.match(kind)]
    found += [_value(text[one.end() :]) for one in _SIGNS_IN_WITH.finditer(text)]
    found += _IN_ADDRESS.findall(text)
    if names_secret(text):
        found += _beside_names(text)
        if any(found):
            found += _strays(text, found)
    return list(dict.fromkeys(filter(None, found)))


def secret_in_reply(reply: str, *, spoken: bool) -> str | None:
    """What answers a question for a secret. A recogniser adds a full stop; a typist does not."""
    if _NO_ANSWER.match(reply):
        return None
    lead_in = rf"{_REPLY_LEAD_IN}(?:(?:my |the )?(?:\w+ )?(?:{NAME}|code)(?: is|['’]s|:) )"
    if spoken:
        lead_in = rf"{lead_in}|{_REPLY_LEAD_IN}(?:(?:it|that)(?: is|['’]s) )?"
    secret = re.sub(f"^(?:{lead_in})", "", reply.strip(), flags=re.IGNORECASE)
    secret = secret.removesuffix(".") if spoken else secret
    return re.sub("[ -]", "", secret) if spoken and _DIGITS.fullmatch(secret) else secret


def _beside_names(text: str) -> Iterator[str]:
    for name in _AFTER_NAME.finditer(text):
        rest = text[name.end() :]
        value = _value(rest)
        if name["link"] or _QUOTED.match(rest) or _looks_secret(value) or _SIGNING_IN.search(text):
            yield value
    for before in _BEFORE_NAME.finditer(text):
        words = (before["typed"] or before["stated"]).strip()
        if not _NOT_A_VALUE.fullmatch(words.split()[0]):
            yield words.strip('"“”,')


def _value(rest: str) -> str:
    """The secret that these words open with, or "" if they open with none."""
    if quoted := _QUOTED.match(rest):
        return "" if _NOT_A_VALUE.fullmatch(quoted[1]) else quoted[1]
    if digits := _DIGITS.match(rest):
        return digits[0]
    first = rest.split()[0].rstrip(".,;?") if rest.strip() else ""
    if not first or _NOT_A_VALUE.fullmatch(first) or re.match(NAME, rest, re.IGNORECASE):
        return ""
    if _looks_secret(first):
        return first
    phrase = _VALUE_ENDS.split(rest)[0].strip()
    others = phrase.split()[1:]
    describes = _STATE.fullmatch(first) and (not others or any(map(_NOT_A_VALUE.fullmatch, others)))
    return "" if describes else phrase


def _strays(text: str, found: list[str]) -> list[str]:
    """Where a secret is given, anything else that looks like one may be part of it."""
    return [
        word
        for token in re.finditer(r"\S+", text)
        if _looks_secret(word := token[0].strip('"“”.,;?'))
        and not any(word in secret for secret in found)
        and not re.fullmatch(
            rf"{NAME}|2fa|[\d:/.$€£-]+|\S+[@.]\S+\.\w+\S*|\S+\.[a-z]{{2,}}\S*", word, re.I
        )
        and not _NAMES_SOMETHING_ELSE.search(text[: token.start()])
    ]


def _looks_secret(word: str) -> bool:
    return len(word) > 2 and re.search(r"[\d!#$%^&*_+=]", word) is not None


def _passes_luhn(number: str) -> bool:
    return bool(luhn.is_valid(re.sub(r"\D", "", number)))
