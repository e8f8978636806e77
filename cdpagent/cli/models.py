"""Fetches the on-device models. The set-up script runs it as a module."""

import sys

from cdpagent.cli.output import complain
from cdpagent.config import Settings, load_settings
from cdpagent.errors import CdpAgentError
from cdpagent.speech import models


def fetch_models(settings: Settings) -> list[str]:
    """Blocks, with progress bars. Returns a sentence for each model that cannot be had.

    None of them stops the daemon: typed commands work without, and its page can mend a wrong name.
    """
    problems = []
    for without in ("tts", "stt"):
        try:
            models.prepare(settings.model_copy(update={without: ()}))
        except CdpAgentError as error:
            problems.append(str(error))
    return problems


if __name__ == "__main__":
    try:
        if sys.argv[1:] == ["test"]:  # the tests use the defaults, whatever this user has chosen
            models.prepare(Settings.model_construct())
        else:
            for problem in fetch_models(load_settings()):
                complain(problem)
    except CdpAgentError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Cancelled.")
