"""Fetches the on-device models. The set-up script runs it as a module."""

import sys

from cdpagent.cli.output import complain
from cdpagent.config import Settings, load_settings
from cdpagent.errors import CdpAgentError
from cdpagent.speech import models
from cdpagent.speech.errors import SpeechError


def fetch_models(settings: Settings, *, strict: bool) -> None:
    """Blocks, with progress bars. Unless `strict`, it does without those that have a fallback."""
    if "local" in settings.stt:
        models.whisper_folder(settings.whisper_model)
    try:
        models.prepare(settings)
    except SpeechError as error:
        if strict:
            raise
        complain(str(error))


if __name__ == "__main__":
    try:
        if sys.argv[1:] == ["test"]:  # the tests use the defaults, whatever this user has chosen
            fetch_models(Settings.model_construct(), strict=True)
        else:
            fetch_models(load_settings(), strict=False)
    except CdpAgentError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Cancelled.")
