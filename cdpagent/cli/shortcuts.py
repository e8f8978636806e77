"""`cdpagent talk` and `stop`. Someone is already speaking as these start, so they import little."""

from collections.abc import Sequence

from cdpagent.core.errors import CdpAgentError
from cdpagent.daemon.client import call
from cdpagent.daemon.instance import find_daemon


def run_shortcut(arguments: Sequence[str]) -> bool:
    """False if the arguments are anything else, and so need the parser."""
    match arguments:
        case ["stop"]:
            route, body = "/cancel", {}
        case ["talk", "press" | "release" | "toggle" as action]:
            route, body = "/talk", {"action": action}
        case _:
            return False
    if (daemon := find_daemon()) is None:
        raise CdpAgentError("cdpagent is not running; start it with `cdpagent run`.")
    call(daemon, route, body)
    return True
