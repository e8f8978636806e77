"""Dictated punctuation."""

import re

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
    "asterisk": " * ",
    "plus sign": " + ",
    "minus sign": " - ",
    "equals? sign": " = ",
    "less than sign": " < ",
    "greater than sign": " > ",
    "vertical bar": " | ",
    "percent sign": "% ",
    "hash sign|hashtag|number sign": " #",
    "dollar sign": " $",
    "pound sign": " £",
    "euro sign": " €",
    "tilde": " ~",
    "caret(?: sign)?": "^",
    "back ?tick": "`",
    "degree sign": "° ",
    "copyright sign": " © ",
    "forward slash": "/",
    "back ?slash": "\\",
    "apostrophe": "'",
    "em dash": "—",
    "open square bracket": " [",
    "close square bracket": "] ",
    "open (?:curly )?brace": " {",
    "close (?:curly )?brace": "} ",
}
# A recogniser adds punctuation of its own around the word that names a mark.
_MARK = re.compile(rf"[\s,.]*\b({'|'.join(_MARKS)})\b[,.?!:;]*\s*", re.IGNORECASE)
_ARTICLE = r"\b(?:a|an|the|my|your|his|her|our|their|each|every|literal)"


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
    if not before and after and mark.endswith(" ") and not mark.startswith(" "):
        return True  # "colon cancer"
    reach = r"(?: \w+)?" if found[1].casefold() == "period" else ""  # "the trial period"
    return re.search(rf"{_ARTICLE}{reach}$", before[-40:], re.IGNORECASE) is not None


def _continue(written: str, words: str) -> str:
    if re.search(r"(?:(?<!\.)[.?!] |\n)$", written):
        words = words[:1].upper() + words[1:]
    return written + words
