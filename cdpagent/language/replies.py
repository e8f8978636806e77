"""Whether a reply is a clear yes. Everything that needs consent asks here."""

import re

from cdpagent.language.en.replies import NO, POLITE, YES
from cdpagent.language.phrases import Control, control

_CLEAR_YES = re.compile(rf"(({POLITE}) )*({YES})( ({YES}|{POLITE}))*")
_CLEAR_NO = re.compile(rf"(({POLITE}) )*({NO})( ({NO}|{POLITE}))*|")


def is_yes(reply: str) -> bool:
    """True only if the whole reply agrees: "yes, but not that one" and "yes?" do not."""
    words = re.findall(r"[\w']+|\?", reply.casefold().replace("’", "'"))
    return _CLEAR_YES.fullmatch(" ".join(words)) is not None


def is_refusal(reply: str) -> bool:
    """True if a reply to an open question calls it off, rather than answering it."""
    words = " ".join(re.findall(r"\w+", reply.casefold()))
    return _CLEAR_NO.fullmatch(words) is not None or is_cancellation(reply)


def is_only_a_reply(text: str) -> bool:
    """True for a yes, a no or a "stop", which name nothing by themselves."""
    return is_yes(text) or is_refusal(text)


def is_cancellation(reply: str) -> bool:
    """True for "cancel" or "never mind", but not for a "no" that may be an answer."""
    return control(reply) is Control.STOP
