"""Spelled letters and dictated punctuation."""

import re
import string

from cdpagent.language.en.spoken.numbers import numerals
from cdpagent.language.en.spoken.phrases import bare

_ALPHABET = (
    "alpha|alfa bravo charlie delta echo foxtrot golf hotel india juliet|juliett kilo lima mike "
    "november oscar papa quebec romeo sierra tango uniform victor whiskey|whisky xray yankee zulu"
)
_LETTER_NAMES = (
    "ay be|bee see|sea dee ee ef|eff gee aitch eye jay kay el em en oh pea|pee cue|queue are ess "
    "tea|tee you vee doubleyou ex why zed|zee"
)
_CODE_WORDS, _SOUNDALIKES = (
    {
        name: letter
        for letter, names in zip(string.ascii_lowercase, table.split(), strict=True)
        for name in names.split("|")
    }
    for table in (_ALPHABET, _LETTER_NAMES)
)
_SIGNS = {"space": " ", "dash": "-", "hyphen": "-", "dot": ".", "underscore": "_", "at": "@"}
_SIGNS |= {"apostrophe": "'", "slash": "/", "hash": "#", "star": "*", "plus": "+", "dollar": "$"}
_SIGNS |= {"exclamation": "!", "question": "?", "percent": "%", "ampersand": "&"}
_REPEATS = {"double": 2, "triple": 3}

# Each mark with the spaces it keeps around it.
_MARKS = {
    "comma": ", ",
    "full stop|period": ". ",
    "question mark": "? ",
    "exclamation (?:mark|point)": "! ",
    "semi-? ?colon": "; ",
    "colon": ": ",
    "ellipsis|dot dot dot": "... ",
    "new paragraph": "\n\n",
    "new ?line": "\n",
    "open (?:quotes?|quotation marks?)": ' "',
    "(?:close|end) (?:quotes?|quotation marks?)|unquote": '" ',
    "open (?:parenthesis|paren|bracket)": " (",
    "close (?:parenthesis|paren|bracket)": ") ",
    "hyphen": "-",
    "underscore": "_",
    "at sign": "@",
    "ampersand": " & ",
}
# A recogniser adds punctuation of its own around the word that names a mark.
_MARK = re.compile(rf"[\s,.]*\b({'|'.join(_MARKS)})\b[,.?!:;]*\s*", re.IGNORECASE)
_ARTICLE = r"\b(?:a|an|the|my|your|his|her|our|their|each|every|literal)"


def spelled(text: str) -> str | None:
    """Letters, code words, digits and signs as one word, in lower case unless told "capital"."""
    words = re.sub(r"\bx-ray\b", "xray", bare(text).casefold())
    words, shout = re.subn(r"^all (?:caps|capitals|upper ?case),? ", "", words)
    words = re.sub(r"\b(\w),? (?:as in|for|like) [a-z]{3,}", r"\1", words)
    words = re.sub(r"\bupper ?case\b", "capital", re.sub(r"\bdouble[ -](?:u|you)\b", "w", words))
    tokens = re.findall(r"\w+", re.sub(r"\b(?:lower ?case|small|sign|mark|point)\b", "", words))
    letters = sum(len(token) == 1 and token.isalpha() for token in tokens)
    code_words = sum(token in _CODE_WORDS for token in tokens)
    # "See you" and "hotel India" are words.
    if (not letters and code_words < 3) or sum(map(_SOUNDALIKES.__contains__, tokens)) > letters:
        return None
    result, capital, repeats = "", False, 1
    for token in tokens:
        if token == "capital":
            capital = True
        elif token in _REPEATS:
            repeats = _REPEATS[token]
        elif character := _character(token):
            result += (character.upper() if capital or shout else character) * repeats
            capital, repeats = False, 1
        else:
            return None
    return None if capital or repeats > 1 else result


def joined(text: str) -> str:
    """`fern dash lake dash 42` gives `fern-lake-42`. Words with no sign between them stay apart."""
    signs = "|".join(name for name in _SIGNS if name not in ("space", "at"))
    return re.sub(rf" ({signs})(?: (?:mark|sign))?\b ?", lambda sign: _SIGNS[sign[1]], text)


def _character(token: str) -> str | None:
    if len(token) == 1 or (token := numerals(token)).isdecimal():
        return token
    return _CODE_WORDS.get(token) or _SOUNDALIKES.get(token) or _SIGNS.get(token)


def dictation(text: str) -> str:
    """`hello comma world` gives `hello, world`. "A comma" and "literal comma" stay words."""
    result, position = "", 0
    for found in _MARK.finditer(text):
        mark = next(it for name, it in _MARKS.items() if re.fullmatch(name, found[1], re.I))
        if _is_a_word(found, mark):
            continue
        result = _continue(result, text[position : found.start()].removesuffix(mark.strip()))
        result = (result.rstrip(" ") + mark).lstrip(" ")
        position = found.end()
    if position:
        result = _continue(result, text[position:]).rstrip(" ")
    return re.sub(rf"\bliteral (?={'|'.join(_MARKS)})", "", result or text, flags=re.IGNORECASE)


def _is_a_word(found: re.Match[str], mark: str) -> bool:
    before, after = found.string[: found.start()], found.string[found.end() :]
    if not before and after and mark.endswith(" "):
        return True  # "colon cancer"
    reach = r"(?: \w+)?" if found[1].casefold() == "period" else ""  # "the trial period"
    return re.search(rf"{_ARTICLE}{reach}$", before[-40:], re.IGNORECASE) is not None


def _continue(written: str, words: str) -> str:
    if re.search(r"(?:(?<!\.)[.?!] |\n)$", written):
        words = words[:1].upper() + words[1:]
    return written + words
