"""Tells what must not be kept as plain text: credentials, card numbers and identity numbers."""

import re
from typing import Any

from stdnum import get_cc_module, luhn

_NAME = re.compile(
    r"\b(pass ?(word|wd|code|phrase|key)s?|pass|pwd?|pswd?|psw|pin|cv[vc]2?|csc|otp|2fa|secret"
    r"|token|(api|access|private|recovery|secret) key|(seed|recovery) (phrase|words)"
    r"|(security|verification|access|recovery|backup|login|one time) (code|answer)s?"
    r"|(credit|debit|bank|payment) card|^(card|cc)( (number|num|no))?$"
    r"|ssn|sin|nino|^ni|ni (number|no)|social (security|insurance|number)|social$|nhs|medicare"
    r"|national (insurance|id|identity)|credentials?|(wi ?fi|network|licen[cs]e) key"
    r"|(identity|id) (card|number)|passport|tax(payer)? (id|file|identification)"
    r"|driv(ing|er s|ers?) licen[cs]e)\b|password"
)
_CARD = re.compile(r"(?<![\d+])[2-6](?:[ .-]?\d){13,18}(?!\d)")
# These have no check digit: the United States' and the United Kingdom's.
_ID_SHAPE = re.compile(r"\b(\d{3}([ -])\d\d\2\d{4}|[A-Z]{2}( ?\d\d){3} ?[A-D])\b", re.IGNORECASE)
# A check digit and a structure, which other numbers seldom have by chance.
_IDS = (
    "be.nn br.cpf ch.ssn cn.ric de.idnr es.dni es.nie fi.hetu fr.nir ie.pps it.codicefiscale "
    "kr.rrn mx.curp no.fodselsnummer pl.pesel se.personnummer tr.tckimlik za.idnr"
)
# A check digit alone passes one number in ten, so these count only in their official grouping.
_GROUPED_IDS = "au.tfn ca.sin in.aadhaar nl.bsn"
# Letters with a digit and a sign, or a word with a number after it.
_PASSWORD = re.compile(
    r"(?=.*[A-Za-z])(?=.*\d)(?=.*[!$%^&*])[^\s/]{6,}|(?=.{6})[A-Za-z][a-z]{2,}\d+[A-Za-z\d]*"
)
_LOGIN = re.compile(r"\b(log|sign) ?(in|on)s?( details)?$")
_PUBLIC = re.compile(r"\b(user ?name|user|handle|nickname|id|number|tag)$")


def looks_like_password(word: str) -> bool:
    return _PASSWORD.fullmatch(word.strip('"“”.,;')) is not None


def is_sensitive(name: str, value: str, *, usual: bool) -> bool:
    """A `usual` detail, such as a phone number, can pass a check digit by chance, so gets none."""
    words = " ".join(re.findall(r"[^\W_]+", name.casefold()))
    cards = (re.sub(r"\D", "", number) for number in _CARD.findall(value))
    if _NAME.search(words) or any(map(luhn.is_valid, cards)):
        return True
    if usual:
        return bool(_ID_SHAPE.fullmatch(value))
    if any(map(looks_like_password, value.split())) and not _PUBLIC.search(words):
        return True
    if _LOGIN.search(words) and value.split()[1:]:  # a name, and what goes with it
        return True
    return bool(_ID_SHAPE.search(value)) or _is_identity(value)


def _is_identity(value: str) -> bool:
    if sum(map(str.isdigit, value)) < 6:
        return False
    for kind in f"{_IDS} {_GROUPED_IDS}".split():
        number: Any = get_cc_module(*kind.split("."))
        if number.is_valid(value) and (
            kind not in _GROUPED_IDS or number.format(value) == value.strip()
        ):
            return True
    return False
