"""Fetches files from the model hub, with a progress bar and deadlines of our own."""

import threading
from collections.abc import Sequence
from pathlib import Path

from huggingface_hub import get_session, hf_hub_url
from huggingface_hub.errors import HFValidationError, OfflineModeIsEnabled
from huggingface_hub.utils import build_hf_headers, httpx  # type: ignore[attr-defined]
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from cdpagent.speech.errors import SpeechError, UnknownName

# hf_hub_download takes its deadlines from the environment, where they can be endless. The first
# file shows whether the hub is there at all; a mirror may then need a while to find a large one.
FIRST_ANSWER_S = 20.0
STALL_S = 120.0

_one_bar_at_a_time = threading.Lock()


def download(title: str, repo: str, files: Sequence[str], folder: Path) -> None:
    """Saves `files` in `folder` under their last names. List a small one first."""
    console = Console(stderr=True)
    columns = ("{task.description}", BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with (
        _one_bar_at_a_time,
        Progress(
            *columns, console=console, disable=not console.is_terminal, redirect_stdout=False
        ) as progress,
    ):
        try:
            for number, file in enumerate(files):
                target = folder / file.rpartition("/")[2]
                patience = STALL_S if number else FIRST_ANSWER_S
                _fetch(hf_hub_url(repo, file), target, patience, progress)
                if not number and not console.is_terminal:
                    console.print(f"Downloading {title}, once.", markup=False, soft_wrap=True)
        except (httpx.HTTPError, OfflineModeIsEnabled, HFValidationError) as error:
            raise SpeechError(f"Could not download {title}: {_reason(error)}.") from error


def look_for(title: str, repo: str, file: str) -> None:
    """Raises UnknownName if the hub has no such file, and SpeechError if it cannot tell."""
    try:
        url, headers = hf_hub_url(repo, file), build_hf_headers()
        with get_session().stream(
            "GET", url, headers=headers, timeout=FIRST_ANSWER_S, follow_redirects=True
        ) as response:
            response.raise_for_status()
    except (httpx.HTTPError, OfflineModeIsEnabled, HFValidationError) as error:
        status = error.response.status_code if isinstance(error, httpx.HTTPStatusError) else None
        is_wrong = status in (401, 404) or isinstance(error, HFValidationError)
        kind = UnknownName if is_wrong else SpeechError
        raise kind(f"Could not find {title}: {_reason(error)}.") from error


def _fetch(url: str, target: Path, patience: float, progress: Progress) -> None:
    with get_session().stream(
        "GET", url, headers=build_hf_headers(), timeout=patience, follow_redirects=True
    ) as response:
        response.raise_for_status()
        size = int(response.headers.get("content-length", 0)) or None
        bar = progress.add_task(target.name, total=size)
        with target.open("wb") as file:
            for chunk in response.iter_bytes():
                file.write(chunk)
                progress.update(bar, completed=response.num_bytes_downloaded)


def _reason(error: Exception) -> str:
    if isinstance(error, OfflineModeIsEnabled):
        return "HF_HUB_OFFLINE is set"
    if isinstance(error, HFValidationError):
        return "that is neither a folder nor the name of a model"
    if isinstance(error, httpx.HTTPStatusError):
        status = error.response.status_code
        advice = "check its name" if status in (401, 403, 404) else "try again later"
        return f"the model hub answered with error {status}, so {advice}"
    return "the model hub did not answer in full, so check the network and try again"
