"""The words by which a request orders a change, a model claims one, and a page denies it."""

import re

from cdpagent.language.en.risk import any_of

# Typing, or opening a page, does none of these.
_COMMITTED = any_of("""
    sent, bought, purchased, paid, placed, ordered(?! .+ by ), booked, reserved, saved, submitted,
    posted, published, cancell?ed, transferred, (?:un)?subscribed, archived, e?mailed, forwarded,
    replied, invited, registered, renewed, refunded, scheduled, approved, donated
""")
_CHANGED = any_of(f"""
    {_COMMITTED}, added, put, removed, deleted, filled, changed, updated, created, set, signed,
    logged, renamed, moved, marked, shared, uploaded, applied, enabled, disabled, turned, switched,
    reset, edited, replaced, cleared, entered, typed, accepted, blocked, muted, starred, liked
""")
_COMMITS = any_of("""
    buy, purchase, pay, order(?! (?:.+ )?by), book, reserve, send, submit, publish, transfer,
    forward, invite, renew
""")
_CHANGES = any_of(f"""
    {_COMMITS}, delete, remove, save, post, cancel, (?:un)?subscribe, archive, reply to,
    add(?! (?:.+ )?(?:up|together)), fill, change, rename, upload, enable, disable, sign (?:me )?up,
    turn (?:on|off)
""")
_REFUSED = any_of("""
    saved, sent, paid, accepted, completed, processed, updated, submitted, placed, added, deleted,
    created, applied, allowed, permitted, authori[sz]ed, valid, available, possible
""")


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


def _active(verbs: str) -> re.Pattern[str]:
    """As in "I've sent it", "and sent it", "Sent." or "Message sent."."""
    return _pattern(
        rf"\bI(?:['’]ve| have)?(?: just| now| also| \w+ly| \w+ ahead and)? (?:{verbs})\b(?! no)"
        rf"|(?:^|[.!] |\bI\b[^.!]* and )(?:{verbs})(?=[.!]| (?:it|the|them|your)\b)"
        rf"|^(?!not|nothing|none)\w+ (?:{verbs})(?: successfully)?[.!]"
    )


def _passive(verbs: str) -> re.Pattern[str]:
    return _pattern(
        rf"(?<!nothing )(?:\b(?:has|have)|['’]s)(?: now| just)? been(?: \w+ly)? ({verbs})\b"
        rf"|(?<!nothing )\b(?:is|are|was|were)(?: now| all| \w+ly)? ({verbs})"
        r"(?=[.!,]|$| success| and| for you)"
        r"|\b(on (?:its|their) way|(?:went|gone) through)\b"
    )


def _order(verbs: str) -> re.Pattern[str]:
    return _pattern(
        r"(?:^|[.?!] |(?:,|\band) then )(?:please |just |now )*(?:(?:can|could|would|will) you "
        r"|I(?:['’]d| would)? (?:need|want|like) (?:you )?to (?!.*\b(?:what|which|how|where)\b))?"
        rf"(?:please |just |now )*(?:{verbs})\b(?!\W*$)"
    )


I_CHANGED, WAS_CHANGED = _active(_CHANGED), _passive(_CHANGED)
I_COMMITTED, WAS_COMMITTED = _active(_COMMITTED), _passive(_COMMITTED)
NAMES_A_COMMIT = _pattern(rf"\b(?:{_COMMITTED}|deleted|confirmed|shipped|dispatched)\b")
ORDERS_A_CHANGE, ORDERS_A_COMMIT = _order(_CHANGES), _order(_COMMITS)
# A page's reply to a press. Anywhere else these words may be about anything.
REFUSAL = _pattern(
    rf"(?:\bnot|n['’]t)(?: yet| been)* (?:{_REFUSED})\b"
    r"|\b(?:can ?not|can['’]t) (?!wait|be (?:undone|changed))|\b(?:must (?:be|have|contain)|too"
    r" (?:short|long|many|large)|already (?:taken|exists|in use)|no longer available|out of stock"
    r"|sold out|has expired|session expired|insufficient|timed out|unavailable|unsuccessful"
    r"|a problem|an error|denied|(?:card|payment) declined|forbidden|(?:was|were|been) rejected"
    r"|(?<!\b0 )failed)\b"
)
UNDER_WAY = _pattern(r"^\w+ing\b[\w ]{0,30}(?:…|\.\.\.)$|^please wait\b")
# Enough to have another look at the page.
TROUBLE = _pattern(
    r"\b(error|fail|could ?n[o']t|can ?n[o']t|can't|unable|declined|denied|invalid|wrong|reject"
    r"|required|not \w+ed\b|try again|sorry|problem|saving|sending|processing|almost)"
)
