"""Fetches the on-device models. The set-up script runs it as a module."""

import sys

from cdpagent.cli.output import complain
from cdpagent.core.errors import CdpAgentError
from cdpagent.speech import models
from cdpagent.storage.settings import Settings, load_settings


def fetch_models(settings: Settings, *, insist: bool = True) -> list[str]:
    """Blocks, with progress bars. With `insist`, raises if a default model cannot be had.

    Returns a sentence for any other. Those do not stop the daemon, whose page can mend a name.
    """
    problems = []
    without_others: dict[str, dict[str, object]] = {
        "whisper_model": {"tts": (), "whisper_second_model": ""},
        "piper_voice": {"stt": ()},
        "whisper_second_model": {"tts": (), "whisper_model": ""},
    }
    for name, without in without_others.items():
        try:
            models.prepare(settings.model_copy(update=without))
        except CdpAgentError as error:
            needed = name != "whisper_second_model"  # speech is then heard only once
            if insist and needed and getattr(settings, name) == Settings.model_fields[name].default:
                raise
            problems.append(str(error))
    try:
        if not settings.models:  # a language model takes whatever is not understood
            models.fetch_embedding()
    except CdpAgentError as error:
        problems.append(str(error))
    return problems


if __name__ == "__main__":
    try:
        if sys.argv[1:] == ["test"]:  # the tests use the defaults, whatever this user has chosen
            models.prepare(Settings.model_construct())
            models.fetch_embedding()
        else:
            for problem in fetch_models(load_settings()):
                complain(problem)
    except CdpAgentError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Cancelled.")
