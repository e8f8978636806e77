"""Fetches files from the model hub. Everything here blocks."""

import hashlib
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any, NamedTuple

from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError, HFValidationError, OfflineModeIsEnabled
from tqdm import tqdm

from cdpagent.speech.errors import SpeechError, UnknownName

# The library takes its deadlines from the environment, where they can be endless.
FIRST_ANSWER_S = 20.0
STALL_S = 600.0  # it reports progress only every 10 MB


class Pin(NamedTuple):
    revision: str
    weights_sha256: str


# The models that are tested. Any other is taken as the hub has it now.
PINS = {
    "openai/whisper-tiny": Pin(
        "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
        "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
    ),
    "openai/whisper-base": Pin(
        "e37978b90ca9030d5170a5c07aadb050351a65bb",
        "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
    ),
    "openai/whisper-base.en": Pin(
        "911407f4214e0e1d82085af863093ec0b66f9cd6",
        "d4dd5542fd6a1d35639e21384238f3bfe6c557c849d392b5905d33ee29e71db5",
    ),
    "openai/whisper-small": Pin(
        "973afd24965f72e36ca33b3055d56a652f456b4d",
        "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b",
    ),
    "Xenova/all-MiniLM-L6-v2": Pin(
        "751bff37182d3f1213fa05d7196b954e230abad9",
        "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    ),
    "en_US-ljspeech-medium": Pin(
        "787e2bde51f316fdd6727dbe37b765f37c766413",
        "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
    ),
}


def download(title: str, repo: str, files: Sequence[str], folder: Path, pin: Pin | None) -> None:
    """Saves `files` in `folder` under their last names. The weights come last."""
    try:
        revision = _revision(repo, files[0], pin)
        print(f"Downloading {title}, once.", file=sys.stderr, flush=True)
        with tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch:
            for file in files:
                fetched = _fetch(repo, file, revision, scratch)
                saved = fetched.replace(folder / fetched.name)
    except Exception as error:  # the library lets its transports' errors through
        if isinstance(error, OSError) and error.errno:
            raise  # the disk's
        raise SpeechError(f"Could not download {title}: {_reason(error)}.") from error
    with saved.open("rb") as weights:
        if pin and hashlib.file_digest(weights, "sha256").hexdigest() != pin.weights_sha256:
            raise SpeechError(f"Could not download {title}: the hub has another version of it.")


def look_for(title: str, repo: str, file: str) -> None:
    """Raises UnknownName if the hub has no such file, and SpeechError if it cannot tell."""
    try:
        _revision(repo, file, None)
    except Exception as error:  # as above
        is_wrong = _status(error) in (401, 404) or isinstance(error, HFValidationError)
        kind = UnknownName if is_wrong else SpeechError
        raise kind(f"Could not find {title}: {_reason(error)}.") from error


def _revision(repo: str, file: str, pin: Pin | None) -> str | None:
    """A mirror may keep only the latest revision, which will do if its weights are the same."""
    revision = pin.revision if pin else None
    try:
        get_hf_file_metadata(hf_hub_url(repo, file, revision=revision), timeout=FIRST_ANSWER_S)
    except HfHubHTTPError as error:
        if pin and _status(error) in (403, 404):
            return _revision(repo, file, None)
        raise
    return revision


def _fetch(repo: str, file: str, revision: str | None, folder: str) -> Path:
    """On a thread, which is left behind if it stalls."""
    outcome: Future[Any] = Future()
    heard = [time.monotonic()]

    class Bar(tqdm):  # type: ignore[misc]
        """Shown only in a terminal."""

        def __init__(self, **options: Any) -> None:
            super().__init__(**{**options, "desc": Path(file).name, "disable": None})

        def update(self, n: float = 1) -> None:
            if outcome.cancelled():
                raise TimeoutError
            heard[0] = time.monotonic()
            super().update(n)

    def run() -> None:
        try:
            path = hf_hub_download(repo, file, revision=revision, local_dir=folder, tqdm_class=Bar)
            outcome.set_result(path)
        except Exception as error:  # noqa: BLE001 - raised again below
            if not outcome.cancelled():
                outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        while not wait([outcome], heard[0] + STALL_S - time.monotonic()).done:
            if time.monotonic() >= heard[0] + STALL_S:
                raise TimeoutError
    finally:
        outcome.cancel()
    return Path(outcome.result())


def _status(error: Exception) -> int | None:
    return error.response.status_code if isinstance(error, HfHubHTTPError) else None


def _reason(error: Exception) -> str:
    if isinstance(error, OfflineModeIsEnabled):
        return "HF_HUB_OFFLINE is set"
    if isinstance(error, HFValidationError):
        return "that is neither a folder nor the name of a model"
    if status := _status(error):
        advice = "check its name" if status in (401, 403, 404) else "try again later"
        return f"the model hub answered with error {status}, so {advice}"
    return "the model hub did not answer in full, so check the network and try again"
