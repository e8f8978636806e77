import pytest

from tests.desktop.screen import Screen
from tests.pulse import pulse, pulse_server  # noqa: F401 - fixtures


@pytest.fixture(scope="session")
def x_server():
    with Screen() as screen:
        yield screen


@pytest.fixture
def screen(x_server, monkeypatch):
    """A desktop with no tray, for this process and its children."""
    for name, value in x_server.env.items():
        monkeypatch.setenv(name, value)
    return x_server
