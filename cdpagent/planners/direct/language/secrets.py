"""Which words of an utterance are a secret, told from the wording alone."""

from collections.abc import Iterator

from cdpagent.planners.direct.language.pattern import fits, matches
from cdpagent.planners.direct.language.phrase import Phrase, word_set

_NAME = (
    "password|passwords|passcode|passphrase|pass (word|code|phrase)|pin [code|number]|cvv|cvc|otp"
    "|(card|social security) number|(security|verification|one-time|one time|access) code"
)
_END = "[(and|then|into|in|to|on|for|as|please) [{_}]]"
_NAME_FIRST = f"[{{_}}] ({_NAME}) [field|box] [is|to|as|with|of|be] {{secret}} {_END}"
_VALUE_FIRST = (
    f"[{{_}}] (<type>|use|and) {{secret}} (<into>) [the|my|both] [{{_:word}}] ({_NAME}) [{{_}}]"
)
_NOT_A_VALUE = word_set("""
    field fields box boxes textbox input link button tab page and then into in to on for as please
    the my is reset settings manager
""")
_GIVING = word_set("type enter put fill input write key set change use with is as to remember")
_SEARCHED = 120


def mentions_secret(utterance: Phrase) -> bool:
    return next(matches(f"[{{_}}] ({_NAME}) [{{_}}]", utterance[:_SEARCHED]), None) is not None


def secrets_in(utterance: Phrase) -> Iterator[str]:
    """A secret's words are also concealed, exactly, once its field is known."""
    # What is concealed vanishes from pages too, so "search for password tips" must not count.
    if not mentions_secret(utterance) or _GIVING.isdisjoint(utterance.words):
        return
    for pattern in (_NAME_FIRST, _VALUE_FIRST):
        shortest: dict[int, Phrase] = {}
        for slots in matches(pattern, utterance[:_SEARCHED]):
            secret = slots["secret"]
            is_name = fits(f"[{{_}}] ({_NAME}|field|box|button|link)", secret)
            if secret.first not in _NOT_A_VALUE and "and" not in secret.words and not is_name:
                shortest.setdefault(id(secret.tokens[0]), secret)
        yield from (secret.text for secret in shortest.values() if secret.text)
