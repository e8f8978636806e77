"""Whether a reply is a clear yes. Everything that needs consent asks here."""

import re

_YES = r"yes|yeah|yep|yup|sure|ok|okay|correct|confirm|confirmed|go ahead|do it|that's right"
_POLITE = r"please|thanks|thank you|uh|um|oh|well"
_CLEAR_YES = re.compile(rf"(({_POLITE}) )*({_YES})( ({_YES}|{_POLITE}))*")


def is_yes(reply: str) -> bool:
    """True only if the whole reply agrees: "yes, but not that one" and "yes?" do not."""
    words = re.findall(r"[\w']+|\?", reply.casefold().replace("’", "'"))
    return _CLEAR_YES.fullmatch(" ".join(words)) is not None


def is_refusal(reply: str) -> bool:
    """True if a reply to an open question calls it off, rather than answering it."""
    words = " ".join(re.findall(r"\w+", reply.casefold()))
    return words in ("", "no", "cancel", "stop", "never mind", "dismiss", "skip")
