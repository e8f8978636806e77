"""Keeps secrets out of a transcript that is shown before any planner has read it."""

import re

from cdpagent.core.view import HIDDEN, View
from cdpagent.language.dictated import NAME, secrets_in
from cdpagent.language.phrases import control
from cdpagent.language.replies import is_yes

_SECRET = rf"{NAME}|\b(secret|token|social security)\b"
_TYPING = r"(?<!press )(?<!hit )\b(type|enter|put|write|input|fill(?! out)( in)?+)\b"
_SIGNS_IN = r"\b(log|sign) ?(me )?(in|on)\b.*?\b(as|with)\s.+\s(with|and)\s(?!then\b)"
_NAMES_A_SECRET = re.compile(f"{_SECRET}|{_SIGNS_IN}", re.I)
_SETS = re.compile(r"(?P<lead>\b((set|change)\s.*?\bto|meant|make (it|that))\s+)\S.*", re.I | re.S)
_TYPED = re.compile(rf"(?P<lead>{_TYPING}[\s,:]+)\S.*", re.I | re.S)
# A command that points at something, up to where another may begin.
_POINTS = re.compile(
    r"\W*(please )?(click|tap|press|open|go|scroll|search|find|show|read|what|where|how)\b", re.I
)
_GOES_ON = re.compile(rf"{_TYPING}|\b(and|then|with|is|set)\b|[:=,]", re.I)
# In a command that gives a secret, any word but these may be part of it.
_HARMLESS = re.compile(
    rf"{_SECRET}|{re.escape(HIDDEN)}|(?<!\S)(type|enter|put|write|input|fill|set|use|click|press"
    r"|log|sign|login|the|my|in|into|to|as|for|with|is|and|then|new|old|current|confirm|field|box"
    r"|code|number|user ?name|email|please)[,.:]?(?!\S)",
    re.I,
)


def mask(text: str) -> str:
    """Hides the value in words that name a secret, as in "set the password to hunter2"."""
    for secret in sorted(secrets_in(text), key=len, reverse=True):
        text = re.sub(f'["“]?{re.escape(secret)}["”]?', HIDDEN, text)
    if not _NAMES_A_SECRET.search(text) or (_POINTS.match(text) and not _GOES_ON.search(text)):
        return text
    parts, end = [], 0
    for harmless in _HARMLESS.finditer(text):
        parts += [_hidden(text[end : harmless.start()]), harmless[0]]
        end = harmless.end()
    return "".join(parts) + _hidden(text[end:])


def mask_on(view: View | None, text: str, *, final: bool = True) -> str:
    """Also hides words that may be bound for a secret field of this page.

    A page that was not seen may have such a field, and unfinished words may go on to name one.
    """
    if (masked := mask(text)) != text:
        return masked
    secret_fields = [field for field in view.elements if "secret" in field.states] if view else []
    focused = any("focused" in field.states for field in secret_fields)
    plain = _POINTS.match(text) or _TYPED.match(text) or control(text) or is_yes(text)
    if focused and text and not plain:
        return HIDDEN
    if secret_fields:
        text = _SETS.sub(lambda found: found["lead"] + HIDDEN, text)
    if view is None or secret_fields or not final:
        return _TYPED.sub(lambda found: found["lead"] + HIDDEN, text)
    return text


def _hidden(between: str) -> str:
    return (
        between if re.fullmatch(r"[\s,.:]*", between) else re.sub(r"(?s)\S(.*\S)?", HIDDEN, between)
    )
