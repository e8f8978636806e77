"""Spelled characters: reading them from words, and putting them into words."""

import re
import string
import unicodedata
from collections.abc import Iterator

from rapidfuzz import fuzz, process

from cdpagent.language.en.spoken.numbers import digits, numerals
from cdpagent.language.en.spoken.phrases import bare

BACKSPACE = "\b"

ALPHABET = (
    "alpha|alfa bravo charlie delta echo foxtrot golf hotel india juliet|juliett kilo lima mike|mic"
    " november oscar papa quebec romeo sierra tango uniform victor whiskey|whisky xray yankee zulu"
)
_LETTER_NAMES = (
    "ay|eh be|bee see|sea dee ee ef|eff gee aitch|haitch eye|aye jay kay el|ell em|am en oh|owe "
    "pea|pee cue|queue are ess tea|tee you vee doubleyou ex why zed|zee"
)
_CODE_WORDS, _SOUNDALIKES = (
    {
        name: letter
        for letter, names in zip(string.ascii_lowercase, table.split(), strict=True)
        for name in names.split("|")
    }
    for table in (ALPHABET, _LETTER_NAMES)
)
_DIGITS = {"won": "1", "to": "2", "too": "2", "for": "4", "fore": "4", "ate": "8", "niner": "9"}
# The first name of each is the one that is said back.
_SIGN_NAMES = {
    " ": "space",
    "-": "dash|hyphen|minus",
    ".": "dot|period|full stop|point",
    "_": "underscore|under score",
    "@": "at",
    "'": "apostrophe|single quote",
    "/": "slash|forward slash",
    "\\": "backslash|back slash",
    "#": "hash|hashtag|number sign",
    "*": "star|asterisk",
    "+": "plus",
    "$": "dollar",
    "£": "pound",
    "€": "euro",
    "!": "exclamation mark|exclamation point|exclamation",
    "?": "question mark|question",
    "%": "percent|per cent",
    "&": "ampersand|and sign",
    "=": "equals|equal",
    ",": "comma",
    ":": "colon",
    ";": "semicolon|semi colon",
    "^": "caret|carrot",
    "~": "tilde",
    "`": "backtick|back tick",
    "|": "pipe|vertical bar",
    '"': "quote|double quote|quotation mark",
    "(": "open bracket|open parenthesis|open paren|left parenthesis|left paren",
    ")": "close bracket|close parenthesis|close paren|right parenthesis|right paren",
    "[": "open square bracket|left square bracket",
    "]": "close square bracket|right square bracket",
    "{": "open brace|open curly bracket|left brace",
    "}": "close brace|close curly bracket|right brace",
    "<": "less than",
    ">": "greater than",
    BACKSPACE: "delete that|delete|backspace|back space",
}
_SIGNS = {name: sign for sign, names in _SIGN_NAMES.items() for name in names.split("|")}
_REPEATS = {"double": 2, "triple": 3, "treble": 3}
_UPPER, _LOWER = "upper ?case", "lower ?case"
_PIECE = re.compile(
    rf"(?P<shout>(?:in )?all (?:caps|capitals|{_UPPER})|caps (?:lock|on))\b"
    rf"|(?P<hush>(?:in )?all {_LOWER}|no (?:caps|capitals)|caps off)\b"
    rf"|(?P<capital>capit[ao]l|cap|big|{_UPPER})\b"
    rf"|(?P<sign>{'|'.join(sorted(_SIGNS, key=len, reverse=True))})(?: (?:sign|symbol))?\b"
    rf"|(?P<filler>{_LOWER}|small|(?:the )?(?:letter|number|digit)|um|uh)\b"
    r"|(?P<word>[^\W\d_]+|\d+)|(?P<written>[@_#$%&*+=/\\^~£€])",
    re.IGNORECASE,
)
_TENS = r"(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
_ONES = "one|two|three|four|five|six|seven|eight|nine"
_CARDINAL = (
    rf"(?:zero|{_ONES}|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|{_TENS})\b"
)
_NUMBER = re.compile(
    rf"(?<![\w'’-])(?:(?:double|triple|oh) )*{_CARDINAL}"
    rf"(?:,?[ -](?:(?:double |triple )?(?:{_CARDINAL}|oh\b)"
    rf"|(?:hundred|thousand)(?: and(?= {_CARDINAL}))?\b))*"
    r"(?![\w'’-])",
    re.IGNORECASE,
)
_JOINING = {name: sign for name, sign in _SIGNS.items() if sign in "-._'/#*+$!?%&"}
_JOINING = {name: _JOINING[name] for name in _JOINING.keys() - {"point", "minus", "period"}}
_NAMES = (*_CODE_WORDS, *string.ascii_lowercase, *string.digits, *_SIGNS, *_REPEATS, "capital")
# Without the "and" of "and sign", which a recogniser would write for every N.
VOCABULARY = tuple(word for word in dict.fromkeys(" ".join(_NAMES).split()) if word != "and")
_NEARLY = 80  # of 100


def characters(text: str) -> str | None:
    """For words that are known to be spelling. Letters are small unless a capital is asked for.

    A "delete" with nothing before it gives a leading BACKSPACE. None if a word is no character.
    """
    if re.search(r"[$£€]\d+\W+[$£€]\d", text):
        return None  # one "dollar" has been spread over several figures
    result, capital, shout, repeats = "", False, False, 1
    pieces = list(_pieces(text))
    for kind, piece in pieces:
        if kind in ("shout", "hush"):
            shout = kind == "shout"
        elif kind == "capital":
            capital = True
        elif piece.casefold() in _REPEATS:
            repeats = _REPEATS[piece.casefold()]
        elif (found := _character(kind, piece)) is None:
            return None
        else:
            first = found[0].upper() if capital or shout else found[0]
            result += first * repeats + (found[1:].upper() if shout else found[1:])
            capital, repeats = False, 1
    if pieces and pieces[-1][0] == "shout":
        result = result.upper()
    while (shorter := re.sub(f"[^{BACKSPACE}]{BACKSPACE}", "", result)) != result:
        result = shorter
    return None if capital or repeats > 1 else result or None


def spelled(text: str) -> str | None:
    """For words that may be no spelling at all: "see you" and "hotel India" are words."""
    words = [piece for kind, piece in _pieces(bare(text)) if kind == "word"]
    words = [word.casefold() for word in words if word.casefold() not in _REPEATS]
    letters = sum(len(word) == 1 and word.isalpha() for word in words)
    code_words = sum(word in _CODE_WORDS for word in words)
    if (not letters and code_words < 3) or sum(map(_SOUNDALIKES.__contains__, words)) > letters:
        return None
    found = characters(bare(text)) if all(map(_named, words)) else None
    return None if found is None or BACKSPACE in found else found


def mostly_characters(text: str, share: float = 0.7) -> bool:
    """Whether it may be spelling of which a part was misheard."""
    pieces = list(_pieces(text))
    plain = sum(
        one.casefold() in _CODE_WORDS or (one.isalpha() and not one[1:]) for _, one in pieces
    )
    known = sum(kind != "word" or _character(kind, piece) is not None for kind, piece in pieces)
    return plain >= 2 and known >= share * len(pieces)


def is_character(word: str) -> bool:
    """Or several, as in "K-I-M". Beyond doubt: "a" and "I" are words too."""
    is_written = re.fullmatch(r"[B-HJ-Z]\d*|\d+|[A-Z\d](?:[-.][A-Z\d])+\.?", word) is not None
    return is_written or word.casefold() in _CODE_WORDS


def names_a_case(text: str) -> bool:
    return any(kind in ("shout", "hush", "capital") for kind, _ in _pieces(text))


def spell_out(text: str) -> str:
    """`Jo_7` gives `capital J, O, underscore, 7`."""
    is_shouted = text.isupper() and sum(map(str.isalpha, text)) > 1
    names = (_name(one, is_shouted) for one in text)
    return "all caps " * is_shouted + ", ".join(names)


def joined(text: str) -> str:
    """`fern dash lake dash 42` gives `fern-lake-42`. Words with no sign between them stay apart."""
    signs = "|".join(sorted(_JOINING, key=len, reverse=True))
    return re.sub(rf",? ({signs})(?: sign)?\b,? ?", lambda sign: _JOINING[sign[1]], text)


def identifier(text: str) -> str:
    """`red dash fox four two` gives `red-fox42`. Among words that stay apart, numbers do too."""
    written = joined(_NUMBER.sub(lambda run: digits(run[0]) or run[0], text))
    whole = re.sub(r",? (?=\d)|(?<=\d),? ", "", written)
    return re.sub(r"(?<=\d) (?=\d)", "", written) if " " in whole else whole


def _name(character: str, is_shouted: bool) -> str:
    if not character.isalnum():
        name = _SIGN_NAMES.get(character) or unicodedata.name(character, "new line").lower()
        return name.partition("|")[0]
    accent = unicodedata.name(character, "").partition(" WITH ")[2].lower()
    letter = unicodedata.normalize("NFD", character)[0].upper() if accent else character.upper()
    return f"{'capital ' * (character.isupper() and not is_shouted)}{letter} {accent}".strip()


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    """A recogniser sets hyphens, commas and full stops between letters as it likes."""
    text = re.sub(r"(?i)\bx[- ]ray\b", "xray", text)
    text = re.sub(r"(?i)\b(\w),? (?:as in|like) [a-z]{3,}", r"\1", text)
    text = re.sub(r"(?i)\b(\w),? for \1[a-z]{2,}", r"\1", text)
    text = re.sub(r"(?i)\bdouble[ -](?:u|you)\b", "w", text)
    text = re.sub(r"([$£€])(\d+)", r"\2 \1", text)  # as "nineteen dollar" is written
    text = re.sub(r"(?i)\bI['’]m\b", "I M", text)
    text = re.sub(rf"(?i)\b{_TENS}[ -](?:{_ONES})\b", lambda it: numerals(it[0].lower()), text)
    text = re.sub(r"(?i)\b(capital|upper ?case),", r"\1", text)
    found = ((one.lastgroup or "", one[one.lastgroup or 0]) for one in _PIECE.finditer(text))
    return (piece for piece in found if piece[0] != "filler")


def _named(word: str) -> str | None:
    if len(word) == 1 or (word := numerals(word)).isdecimal():
        return word
    return _CODE_WORDS.get(word) or _SOUNDALIKES.get(word)


def _character(kind: str, piece: str) -> str | None:
    """Or several, where a recogniser has run them together: "KIM", "42"."""
    word = piece.casefold()
    if kind != "word":
        return _SIGNS.get(word, piece)
    if word in _CODE_WORDS:
        return _CODE_WORDS[word]
    if piece.isupper() or not re.search("[aeiouy]", word):
        return word
    if found := _named(word) or _DIGITS.get(word):
        return found
    # Only its first letter matters, so a code word need not be heard exactly.
    rivals = [one for one in _CODE_WORDS if one[0] == word[0] and len(word) > 3]
    nearest = process.extractOne(word, rivals, scorer=fuzz.ratio, score_cutoff=_NEARLY)
    return word[0] if nearest else None
