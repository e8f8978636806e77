"""Fetching models, from a stand-in for the hub."""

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
    def do_GET(self):
        hub = self.server
        hub.asked.append(self.path)
        if hub.fault == "hang":
            hub.over.wait()
            return
        body = self.path.encode()
        self.send_response(hub.fault if isinstance(hub.fault, int) else 200)
        cut = hub.fault == "cut" and self.path.endswith(".onnx")
        self.send_header("Content-Length", len(body) + cut)
        self.end_headers()
        self.wfile.write(body)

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
    assert file.read_text() == remote
    assert models.is_prepared(SETTINGS)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("fault", "advice"),
    [(404, "check its name"), (503, "later"), ("cut", "network"), ("hang", "network")],
)
def test_a_failed_download_leaves_nothing_and_can_be_repeated(
    hub, cache, monkeypatch, fault, advice
):
    hub.fault = fault
    with monkeypatch.context() as patch:
        patch.setattr(download, "FIRST_ANSWER_S", 0.2 if fault == "hang" else 20)
        with pytest.raises(CdpAgentError, match=f"Could not download the voice {VOICE}.*{advice}"):
            models.prepare(SETTINGS)
    assert not any(path.is_dir() for path in cache.iterdir())
    hub.fault = None
    assert models.piper_file(VOICE).is_file()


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
