"""Email and web addresses."""

import re
from itertools import groupby

from cdpagent.language.en.spoken.numbers import digits, numerals
from cdpagent.language.en.spoken.phrases import bare

_SIGNS = {
    "dot|period|full stop": ".",
    "under ?score": "_",
    "dash|hyphen": "-",
    "(?:forward )?slash": "/",
    "colon": ":",
    "question mark": "?",
    "equals": "=",
}
_LABEL = r"[^\W_](?:[\w-]*[^\W_])?"
_DOMAIN = rf"(?:{_LABEL}\.)+(?:[^\W\d_]{{2,}}|xn--[a-z0-9-]+)"
_EMAIL = re.compile(rf"[\w%+'-]+(?:\.[\w%+'-]+)*@{_DOMAIN}")
_WEB = re.compile(
    rf"(?:https?://)?(?:{_DOMAIN}|localhost|\d{{1,3}}(?:\.\d{{1,3}}){{3}})(?::\d+)?(?:[/?#]\S*)?",
    re.IGNORECASE,
)
# These join the words of a sentence, not of a name: "the docs on python.org" is no address.
_PROSE = re.compile(r"\w (?:on|at|in|from|for|to|then|or|with) \w")


def email(text: str) -> str | None:
    """`jane dot doe at example dot com` gives `jane.doe@example.com`."""
    words = bare(text).casefold()
    if _EMAIL.fullmatch(words):
        return words
    words = re.sub(r"\bat (?:sign|symbol|the rate(?: of)?)\b", "@", _signs(words))
    parts = re.fullmatch(r"(.+)@(.+)", words) or re.fullmatch(r"(.+)\bat[ .](.+)", words)
    if not parts or any(map(_PROSE.search, parts.groups())) or _runs_on(parts[2]):
        return None
    name = _joined(re.sub(r"\bplus\b", "+", parts[1])).rstrip(".")
    address = f"{name}@{parts[2].replace(' ', '').lstrip('.')}"
    return address if _EMAIL.fullmatch(address) else None


def web_address(text: str) -> str | None:
    """`docs dot python dot org slash three` gives `docs.python.org/3`. No scheme is added."""
    words = bare(text)
    if _WEB.fullmatch(words):
        host = re.split(r"(?<![:/])[/?#]", words)[0]
        return host.lower() + words[len(host) :]
    words = re.sub(r" ?([./:]) ?", r"\1", " ".join(_signs(words.casefold()).split()))
    parts = re.fullmatch(r"(https?:/ ?/)?([^/:?]+)(.*)", words.replace("h t t p s", "https"))
    if not parts or _PROSE.search(words):
        return None
    labels = parts[2].split(".")
    # "capital one" keeps its word in a host's name; only an IP address is all numbers.
    numbers = [digits(label) or "" for label in labels]
    if all(numbers):
        labels = numbers
    elif _runs_on(parts[2]):
        return None
    address = f"{parts[1] or ''}{'.'.join(labels)}".replace(" ", "") + _joined(parts[3])
    return address if _WEB.fullmatch(address) else None


def _runs_on(domain: str) -> bool:
    """Whether more words follow the last dot than an ending, whole or spelled out."""
    return re.search(r"\.[^.]*(?:\w\w +\w|\w +\w\w)[^.]*$", domain) is not None


def _signs(words: str) -> str:
    # A recogniser writes spelled letters as J-A-N-E, and pauses as commas.
    words = re.sub(r"\b\w(?:-\w\b){2,}", lambda run: run[0].replace("-", " "), words)
    words = re.sub(r"\bdouble[ -]([a-tv-z])\b", r"\1 \1", words.replace(",", " "))
    for names, sign in _SIGNS.items():
        words = re.sub(rf"[.-]?\s*\b(?:{names})\b[.-]?", f" {sign} ", words)
    return words


def _joined(words: str) -> str:
    """Without spaces, and with numbers as digits. The "first" of first.last stays a word."""
    runs = groupby(re.findall(r"[^\W\d_]+|\S", words), key=_counts)
    return "".join(
        (digits(" ".join(run)) or "") if counts else "".join(run) for counts, run in runs
    )


def _counts(word: str) -> bool:
    return word.isalpha() and numerals(word).isdecimal()
