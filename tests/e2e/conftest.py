import pytest

from tests.e2e.rig import Daemon, Speaker
from tests.pulse import pulse, pulse_server  # noqa: F401


@pytest.fixture(scope="module")
def running_daemon(chromium, pulse_server, tmp_path_factory):  # noqa: F811
    with Daemon(chromium.url, pulse_server, tmp_path_factory.mktemp("home")) as daemon:
        yield daemon
    assert "Traceback" not in daemon.output


@pytest.fixture
def daemon(running_daemon, tab):
    if running_daemon.process.poll() is not None:  # a test has killed it
        running_daemon.__enter__()
    running_daemon.reset()
    return running_daemon


@pytest.fixture
def person(tab, daemon, pulse):  # noqa: F811
    return Speaker(tab, daemon, pulse)
