"""Fetches the on-device models. `make test` runs it as a module, so that tests need no network."""

import sys

from cdpagent.cli.output import complain
from cdpagent.config import Settings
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
        fetch_models(Settings.model_construct(), strict=True)
    except CdpAgentError as error:
        sys.exit(str(error))
