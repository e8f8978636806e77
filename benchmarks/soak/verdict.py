"""Whether a task's own account agrees with what the server recorded."""

import re

_CAUSES = {
    "cancel": r"Stopped|Cancelled",
    "close": r"closed",
    "crash": r"crashed",
    "restart": r"browser",
}
_ADMITS = re.compile(r"So far:|may (already )?have")
_DENIES = re.compile(r"changed nothing|not done that|took no action")


def judge(result, happened, mishap=None):
    """The kind of fault, or None. `happened` tells, for each effect ordered, whether it came."""
    status, say = result["status"], result["say"]
    if status == "done":
        return None if all(happened) else "false done"
    if mishap is None:
        return "failed undisturbed"
    if not re.search(_CAUSES[mishap], say):
        return "cause not named"
    # Someone who is told only of a failure gives the command again, and so pays twice.
    unsaid = mishap != "cancel" and not _ADMITS.search(say)
    return "effect not admitted" if any(happened) and (unsaid or _DENIES.search(say)) else None
