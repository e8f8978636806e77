"""Which addresses may be shown to an outside service, and which are unsafe to follow."""

import asyncio
import re
from urllib.parse import parse_qsl, unquote, urlsplit

from cdpagent.core import sites
from cdpagent.core.view import HIDDEN
from cdpagent.safety.labels import names_change

_SECRET_NAME = re.compile(
    r"token|secret|passw|credential|signature|session|sess_?id|api_?key|access_?key|csrf|xsrf|nonce"
    r"|saml|jwt|^x_(amz|goog)_|(^|_)(key|sig|sid|auth|authorization|authkey|code|otp|pin|pwd|pass"
    r"|ticket|hash|hmac|state|invite|rlkey|sesskey|resourcekey)($|_)"
)
_SECRET_PATH = re.compile(
    r"/[\w-]*(reset|verify|confirm|activate|invite|invitation|magic|token|share|unsubscribe)s?"
    r"([_-](password|email|link|account))?/[^/]*\d",
    re.IGNORECASE,
)
_EMAIL = re.compile(r"[\w.+-]@[a-z][\w-]*\.[a-z]{2,}", re.IGNORECASE)
_UUID = re.compile(r"[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}", re.IGNORECASE)
_CHANGE_OF_KIND = re.compile(r"[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[a-zA-Z])")
_ADDRESS_IN_TEXT = re.compile(
    r"[a-z][a-z\d+.-]*://\S+|\[[\da-f]*:[\da-f:.]+\]\S*|\b[a-z][\w-]*:\d{2,5}\b\S*"
    r"|(?:\blocalhost\b|\b\d{1,3}(?:\.\d{1,3}){3}|(?:[\w-]+\.)+[a-z]{2,}\b)(?:[:/?#]\S*)?",
    re.IGNORECASE,
)
# More words than this make a title, such as "Remove a stain from wool".
_ACTION_WORDS = 4


def carries_secret(url: str) -> bool:
    """Whether the address may hold a credential or a token. In doubt, it does."""
    try:
        parts = urlsplit(url.replace("\\", "/"))
    except ValueError:
        return True
    # Twice, for an address inside an address.
    rest = unquote(unquote(f"{parts.path}?{parts.query}#{parts.fragment}"))
    return bool(
        "@" in parts.netloc
        or _SECRET_PATH.search(parts.path)
        or re.search(r"//[^/?#]*@", rest)
        or _holds_token(f"{parts.netloc} {rest}")
    )


async def is_public(url: str) -> bool:
    """Whether an outside service may be told this address. One that does not resolve may not."""
    if not url.lower().startswith(("http://", "https://")) or carries_secret(url):
        return False
    # A sign-in page, say, names the private address that it returns to.
    inner = re.findall(r"https?://[^\s&]+", unquote(unquote(url[4:])), re.IGNORECASE)
    return all([await sites.is_private(one) is False for one in (url, *inner)])


async def is_public_text(text: str) -> bool:
    """Whether these words hold no token, and no address that is not public."""
    if _holds_token(text):
        return False
    found = [one.rstrip(".,;)\"'") for one in _ADDRESS_IN_TEXT.findall(text)]
    urls = [one if "://" in one else f"https://{one}" for one in found]
    return all(await asyncio.gather(*map(is_public, urls)))


def acts(url: str) -> bool:
    """Whether the address names a change that opening it would do, such as logging the user out."""
    return any(names_change(words, whole=True) for words in _phrases(url, ""))


def may_act(url: str, label: str) -> bool:
    """Stricter, for a site's own links to its user: "/buy-a-phone" and "Delete draft" count."""
    return any(names_change(words, whole=False) for words in _phrases(url, label))


def _phrases(url: str, label: str) -> list[str]:
    parts = urlsplit(url)
    pieces = [re.sub(r"\.\w{2,4}$", "", one) for one in unquote(parts.path).split("/")]
    for name, value in parse_qsl(parts.query, keep_blank_values=True):
        pieces += [name, value]
    return [words for words in map(_words, [*pieces, label]) if len(words.split()) <= _ACTION_WORDS]


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()))


def _holds_token(text: str) -> bool:
    names = (_words(name).replace(" ", "_") for name in re.findall(r"([\w.\[\]-]{1,64})=", text))
    return bool(
        HIDDEN in text
        or any(map(_SECRET_NAME.search, names))
        or _EMAIL.search(text)
        or _UUID.search(text)
        or any(map(_looks_random, re.findall(r"[A-Za-z\d_-]{12,}", text)))
    )


def _looks_random(run: str) -> bool:
    """Unlike a slug, a token has long stretches with no break, or keeps changing case."""
    changes = len(_CHANGE_OF_KIND.findall(run))
    if changes >= max(5, len(run) / 5):
        return True
    pieces = re.split(r"[_-]", run)
    return any(len(one) >= (28 if one.isalpha() else 16) for one in pieces)
