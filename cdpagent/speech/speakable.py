"""Turns text written for the eye into sentences for the ear."""

import functools
import re
import textwrap
import unicodedata
from collections.abc import Iterator

from markdown_it import MarkdownIt

# A sentence is synthesised whole, so its length sets the wait and the memory that takes.
_LONGEST_SENTENCE = 120
_LONGEST_PATH = 24

_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_ADDRESS = re.compile(
    r"(?<![\w.-])(?:https?://(?P<any>[\w.-]*\w)"
    r"|(?P<bare>(?:[A-Za-z0-9-]+\.)+[a-z]{2,})\b)"
    r"(?::\d+)?(?P<path>[/?#](?:\S*[\w/=])?)?"
)
_MONEY = re.compile(r"([$£€])\s?(\d+(?:,\d{3})*)(?:\.(\d+))?( (?:thousand|[mb]illion|trillion))?")
_CURRENCIES = {
    "$": ("dollar", "cent", "cents"),
    "£": ("pound", "penny", "pence"),
    "€": ("euro", "cent", "cents"),
}
_DIGIT_BY_DIGIT = re.compile(r"\+\d[\d ().-]{5,}\d|\(?\b\d{3}\)?[ .-]\d{3}[.-]\d{4}\b|\b\d{7,}\b")
_SIGNS = {".": "dot", "@": "at", "-": "dash", "_": "underscore", "+": "plus", "/": "slash"}
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St|vs)\.)(?<!\bMrs\.) (?=[^a-z])"
)


def sentences(text: str) -> list[str]:
    """Markdown loses its marks; addresses, prices and long numbers are said as people say them."""
    said = []
    for block in _blocks(text):
        for sentence in _SENTENCE_END.split(_plain(block)):
            said += [part for part in _clauses(sentence) if any(map(str.isalnum, part))]
    return [part if part[-1] in ".!?:;," else f"{part}." for part in said]


@functools.cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def _blocks(text: str) -> Iterator[str]:
    row: list[str] | None = None
    number = ""
    for token in _parser().parse(text):
        if token.type == "inline":
            words = "".join(
                " " if child.type.endswith("break") else child.content
                for child in token.children or ()
            )
            if row is None:
                yield number + words
                number = ""
            else:
                row.append(words)
        elif token.type == "list_item_open":
            if number:
                yield number
            number = f"{token.info}: " if token.info else ""  # people choose by these numbers
        elif token.type == "tr_open":
            row = []
        elif token.type == "tr_close":
            yield ", ".join(filter(None, row or ()))
            row = None
        elif token.type in ("fence", "code_block"):
            yield from token.content.splitlines()
    yield number.removesuffix(": ")  # "42." alone is an empty list item


def _plain(text: str) -> str:
    text = re.sub(r"(?<=://)[^\s/@]*@", "", text)  # a user and password
    text = _ADDRESS.sub(_address, _EMAIL.sub(_email, text))
    text = _MONEY.sub(_money, text)
    text = _DIGIT_BY_DIGIT.sub(_digits, text)
    text = re.sub(r"\[\d{1,3}\]|[\"“”]", "", text).replace("&", " and ")
    # Doubled square brackets would switch both local voices to reading phonemes.
    text = re.sub(r"[\[\]{}|*_`•·]", " ", text)
    return " ".join("".join(map(_audible, text)).split())


def _audible(character: str) -> str:
    silent = unicodedata.category(character) in ("So", "Cc", "Cf", "Cs", "Co")
    return " " if silent and character != "°" else character


def _with_signs(text: str) -> str:
    return " ".join(_SIGNS.get(part, part) for part in re.findall(r"[^\W_]+|[.@_+/-]", text))


def _email(match: re.Match[str]) -> str:
    return re.sub(r"\d+", lambda run: f" {' '.join(run[0])} ", _with_signs(match[0]))


def _address(match: re.Match[str]) -> str:
    """The host, and the path only if it is short. Never a query."""
    host = (match["any"] or match["bare"]).removeprefix("www.")
    path = re.split(r"[?#]", match["path"] or "")[0].rstrip("/")
    return _with_signs(host + (path if len(path) <= _LONGEST_PATH else ""))


def _money(match: re.Match[str]) -> str:
    sign, whole, fraction, scale = match.groups()
    unit, cent, cents = _CURRENCIES[sign]
    if scale or (fraction and len(fraction) != 2):
        return f"{match[0][1:].strip()} {unit}s"
    large = f"{whole} {unit}{'' if whole == '1' else 's'}"
    if not (small := int(fraction or 0)):
        return large
    change = f"{small} {cent if small == 1 else cents}"
    return change if whole == "0" else f"{large} and {change}"


def _digits(match: re.Match[str]) -> str:
    if re.search(r"\d\.$", match.string[: match.start()][-2:]):
        return match[0]  # the decimals of a number
    groups = ", ".join(" ".join(group) for group in re.findall(r"\d+", match[0]))
    return f"plus {groups}" if match[0].startswith("+") else groups


def _clauses(sentence: str) -> Iterator[str]:
    while len(sentence) > _LONGEST_SENTENCE:
        cut = max(sentence.rfind(mark, 40, _LONGEST_SENTENCE) for mark in (", ", "; ", ": ")) + 1
        cut = cut or len(textwrap.wrap(sentence[: 2 * _LONGEST_SENTENCE], _LONGEST_SENTENCE)[0])
        head, sentence = sentence[:cut], sentence[cut:].lstrip()
        yield head if head[-1] in ",;:" else f"{head},"
    yield sentence
