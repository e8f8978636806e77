"""Spoken forms, turned into what a field wants.

Each function takes words ("three thirty p m") or what a recogniser writes for them ("3.30 p.m."),
and gives None rather than a guess. Nothing here loads audio or model libraries.
"""

from cdpagent.language.en.spoken.addresses import email, web_address
from cdpagent.language.en.spoken.dates import date, date_time, month, time, written_moment
from cdpagent.language.en.spoken.numbers import digits, number, numerals, ordinal, phone
from cdpagent.language.en.spoken.spelling import characters, identifier, joined, spell_out, spelled
from cdpagent.language.en.spoken.writing import dictation

__all__ = [
    "characters",
    "date",
    "date_time",
    "dictation",
    "digits",
    "email",
    "identifier",
    "joined",
    "month",
    "number",
    "numerals",
    "ordinal",
    "phone",
    "spell_out",
    "spelled",
    "time",
    "web_address",
    "written_moment",
]
