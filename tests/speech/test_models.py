"""Fetching models, from a stand-in for the hub."""

import hashlib
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from cdpagent.core.errors import CdpAgentError
from cdpagent.speech import download, models
from cdpagent.storage.settings import Settings

VOICE = "en_GB-test-low"
SETTINGS = Settings(stt=("groq",), piper_voice=VOICE)


class Files(BaseHTTPRequestHandler):
    """A file's content is its path, less the revision. Only "main" and `revisions` exist."""

    def do_HEAD(self):
        hub = self.server
        if hub.fault == "hang" or (hub.fault == "stall" and self.path.endswith(".onnx")):
            hub.over.wait()
            return None
        repo, revision, file = re.fullmatch(r"/(.+)/resolve/(\w+)/(.+)", self.path).groups()
        body = f"{repo}/{file}".encode()
        status = 200 if revision in hub.revisions else 404
        self.send_response(hub.fault if isinstance(hub.fault, int) else status)
        self.send_header("Content-Length", len(body))
        self.send_header("X-Repo-Commit", "c" * 40)
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.end_headers()
        return b"" if hub.fault == "cut" and file.endswith(".onnx") else body

    def do_GET(self):
        self.server.asked.append(self.path)
        self.wfile.write(self.do_HEAD() or b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(models, "model_cache", lambda: tmp_path / "models")
    return tmp_path / "models"


@pytest.fixture
def hub(cache, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as hub:
        hub.asked, hub.fault, hub.over = [], None, threading.Event()
        hub.revisions = {"main", "c" * 40}
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        template = (
            f"http://127.0.0.1:{hub.server_port}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
        )
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        yield hub
        hub.over.set()
        hub.shutdown()


def test_a_model_is_fetched_once_however_many_ask(hub, capsys):
    assert not models.is_prepared(SETTINGS)
    with ThreadPoolExecutor(4) as pool:
        (file,) = set(pool.map(models.piper_file, [VOICE] * 4))
    models.prepare(SETTINGS)
    remote = f"/rhasspy/piper-voices/resolve/main/en/en_GB/test/low/{VOICE}.onnx"
    assert hub.asked == [f"{remote}.json", remote]
    assert file.read_text() == remote[1:].replace("resolve/main/", "")
    assert models.is_prepared(SETTINGS)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        (404, "check its name"),
        (503, "later"),
        ("cut", "network"),
        ("hang", "network"),
        ("stall", "network"),
    ],
)
def test_a_failed_download_leaves_nothing_and_can_be_repeated(
    hub, cache, monkeypatch, fault, advice
):
    hub.fault = fault
    with monkeypatch.context() as patch:
        patch.setattr(download, "FIRST_ANSWER_S", 0.2 if fault == "hang" else 20)
        patch.setattr(download, "STALL_S", 1 if fault == "stall" else 60)
        with pytest.raises(CdpAgentError, match=f"Could not download the voice {VOICE}.*{advice}"):
            models.prepare(SETTINGS)
    assert not any(path.is_dir() for path in cache.iterdir())
    hub.fault = None
    assert models.piper_file(VOICE).is_file()


@pytest.mark.parametrize(("pinned", "asked"), [("c" * 40, "c" * 40), ("d" * 40, "main")])
def test_a_pinned_model_comes_from_its_revision_or_has_the_same_weights(
    hub, monkeypatch, pinned, asked
):
    monkeypatch.setitem(download.PINS, VOICE, download.Pin(pinned, "0" * 64))
    with pytest.raises(CdpAgentError, match="another version"):
        models.piper_file(VOICE)
    weights = f"rhasspy/piper-voices/en/en_GB/test/low/{VOICE}.onnx".encode()
    download.PINS[VOICE] = download.Pin(pinned, hashlib.sha256(weights).hexdigest())
    assert models.piper_file(VOICE).read_bytes() == weights
    assert {path.split("/")[4] for path in hub.asked} == {asked}


def test_the_default_models_are_pinned():
    assert {Settings().whisper_model, Settings().piper_voice} <= download.PINS.keys()


def test_the_remains_of_a_killed_run_are_not_a_model(hub, cache):
    remains = cache / f"piper-{VOICE}-v1.partial"
    remains.mkdir(parents=True)
    (remains / f"{VOICE}.onnx").write_text("half")
    assert not models.is_prepared(SETTINGS)
    assert models.piper_file(VOICE).read_text().endswith(".onnx")
    assert not remains.exists()


def test_files_that_are_no_whisper_model(hub):
    with pytest.raises(CdpAgentError, match="not a Whisper model"):
        models.whisper_folder("someone/something")


def test_local_models_need_no_hub(hub, tmp_path):
    (tmp_path / "model.bin").touch()
    (tmp_path / "mine.onnx").touch()
    assert models.whisper_folder(str(tmp_path)) == tmp_path
    assert models.piper_file(str(tmp_path)) == tmp_path / "mine.onnx"
    assert models.piper_file(str(tmp_path / "mine.onnx")) == tmp_path / "mine.onnx"
    assert not hub.asked


def test_wrong_names_are_explained(hub, tmp_path):
    with pytest.raises(CdpAgentError, match="it has no config"):
        models.whisper_folder(str(tmp_path))
    with pytest.raises(CdpAgentError, match="neither a folder nor the name"):
        models.whisper_folder(str(tmp_path / "absent"))
    with pytest.raises(CdpAgentError, match="neither a Piper voice"):
        models.piper_file("../nobody")
    assert not hub.asked


def test_a_cache_that_cannot_be_written(hub, cache):
    cache.write_text("a file is in the way")
    with pytest.raises(CdpAgentError, match="Could not store a model"):
        models.prepare(SETTINGS)
