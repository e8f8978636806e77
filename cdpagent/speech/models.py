"""Where the on-device models are, fetching them the first time. Everything here blocks."""

import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from cdpagent.core.errors import UsageError
from cdpagent.speech.errors import SpeechError
from cdpagent.storage.folders import user_path
from cdpagent.storage.settings import Settings, model_cache

_WHISPER_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
_EMBEDDING = "Xenova/all-MiniLM-L6-v2"
_EMBEDDING_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
_PIPER_REPO = "rhasspy/piper-voices"
_PIPER_NAME = re.compile(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)")
_LAYOUT = "v1"  # raise it when the content of a model's folder changes
_OTHER_PROCESS_S = 1800


def prepare(settings: Settings) -> None:
    """Fetches the models that the settings use. Touches no network once they are there."""
    if "local" in settings.stt:
        for name in _whisper_models(settings):
            whisper_folder(name)
    if "piper" in settings.tts:
        piper_file(settings.piper_voice)


def is_prepared(settings: Settings) -> bool:
    hears = "local" not in settings.stt or all(
        _whisper_place(name).is_dir() for name in _whisper_models(settings)
    )
    speaks = "piper" not in settings.tts or _piper_place(settings.piper_voice).is_file()
    return hears and speaks


def _whisper_models(settings: Settings) -> list[str]:
    return [name for name in (settings.whisper_model, settings.whisper_second_model) if name]


def whisper_folder(name: str) -> Path:
    """`name` is a model on the hub, a folder of its files, or a folder already converted."""

    def build(folder: Path) -> None:
        source = user_path(name)
        if source.is_dir():
            check_whisper(name)
        else:
            from cdpagent.speech.download import PINS, download

            source = folder / "source"
            source.mkdir()
            download(f"the speech model {name}", name, _WHISPER_FILES, source, PINS.get(name))
        from cdpagent.speech.convert import convert_whisper

        convert_whisper(source, folder)
        shutil.rmtree(folder / "source", ignore_errors=True)

    return _install(_whisper_place(name), build)


def piper_file(name: str) -> Path:
    """`name` is a Piper voice, its .onnx file, or the folder that holds that file."""
    file = _piper_place(name)
    if file.is_file():
        return file
    remote = _piper_remote(name)

    def build(folder: Path) -> None:
        from cdpagent.speech.download import PINS, download

        download(
            f"the voice {name}", _PIPER_REPO, (f"{remote}.json", remote), folder, PINS.get(name)
        )

    return _install(file.parent, build) / file.name


def embedding_place() -> Path:
    """Where the sentence model that suggests controls is, if it has been fetched."""
    return _cached(_EMBEDDING)


def fetch_embedding() -> None:
    def build(folder: Path) -> None:
        from cdpagent.speech.download import PINS, download

        title = f"the model for suggestions, {_EMBEDDING}"
        download(title, _EMBEDDING, _EMBEDDING_FILES, folder, PINS[_EMBEDDING])

    _install(embedding_place(), build)


def check_whisper(name: str) -> None:
    """Raises if there is no such model. Downloads nothing."""
    if _whisper_place(name).is_dir():
        return
    if not (source := user_path(name)).is_dir():
        from cdpagent.speech.download import look_for

        look_for(f"the speech model {name}", name, _WHISPER_FILES[0])
    elif missing := [file for file in _WHISPER_FILES if not (source / file).is_file()]:
        raise UsageError(f"{name} is not a Whisper model: it has no {missing[0]}.")


def check_piper(name: str) -> None:
    """Raises if there is no such voice. Downloads nothing."""
    if not (file := _piper_place(name)).is_file():
        remote = _piper_remote(name)
        from cdpagent.speech.download import look_for

        look_for(f"the voice {name}", _PIPER_REPO, f"{remote}.json")
    elif not Path(f"{file}.json").is_file():
        raise UsageError(f"{name} is not a Piper voice: it has no {file.name}.json beside it.")


def _piper_remote(name: str) -> str:
    if not (parts := _PIPER_NAME.fullmatch(name)):
        raise UsageError(f"{name} is neither a Piper voice's file nor a name like en_US-amy-low.")
    locale, language, speaker, quality = parts.groups()
    return f"{language}/{locale}/{speaker}/{quality}/{name}.onnx"


def _whisper_place(name: str) -> Path:
    local = user_path(name)
    if (local / "model.bin").is_file():
        return local
    if (weights := local / "model.safetensors").is_file():
        stat = weights.stat()
        name = f"{local.resolve().name}-{stat.st_size}-{stat.st_mtime_ns}"
    return _cached(f"{name}-int8")


def _piper_place(name: str) -> Path:
    local = user_path(name)
    if local.is_file():
        return local
    return min(local.glob("*.onnx"), default=_cached(f"piper-{name}") / f"{local.name}.onnx")


def _cached(name: str) -> Path:
    return model_cache() / f"{re.sub(r'[^A-Za-z0-9_-]', '-', name)}-{_LAYOUT}"


def _install(place: Path, build: Callable[[Path], None]) -> Path:
    """A model's folder appears by one rename, so one that exists is whole."""
    if place.is_dir():
        return place
    from filelock import FileLock, Timeout

    partial = place.with_name(f"{place.name}.partial")
    try:
        place.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(place.with_name(f"{place.name}.lock"), timeout=_OTHER_PROCESS_S):
            if place.is_dir():
                return place
            shutil.rmtree(partial, ignore_errors=True)  # left by a run that was killed
            try:
                partial.mkdir()
                build(partial)
                for file in partial.iterdir():
                    with file.open("r+b") as written:
                        os.fsync(written.fileno())
                partial.rename(place)
            finally:
                shutil.rmtree(partial, ignore_errors=True)
    except Timeout as error:
        raise SpeechError("Another cdpagent is still downloading the speech models.") from error
    except OSError as error:
        reason = error.strerror or error
        raise SpeechError(f"Could not store a model in {place.parent}: {reason}.") from error
    return place
