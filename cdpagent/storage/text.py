"""Text from a user's file, on its way into a form."""

import unicodedata


def as_typed(text: str) -> str:
    """Pasted text has no-break spaces and loose accents, which look the same and match nothing."""
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")
