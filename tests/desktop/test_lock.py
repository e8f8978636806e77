import shutil
import subprocess
from contextlib import closing

from Xlib import X, display

from cdpagent.desktop import lock


def test_a_locker_that_tells_nobody_is_known_by_its_window_and_its_grab(screen):
    with closing(display.Display()) as server:
        root = server.screen().root
        cover = root.create_window(0, 0, 1280, 900, 0, X.CopyFromParent, override_redirect=True)
        cover.map()
        server.sync()
        assert not lock.is_locked()
        # The grab by which it asked has ended once the server has seen that connection close.
        while cover.grab_keyboard(True, X.GrabModeAsync, X.GrabModeAsync, 0) != X.GrabSuccess:
            pass
        assert lock.is_locked()


def test_a_wayland_locker_is_known_by_its_process(tmp_path, monkeypatch):
    # Under a name of its own, or every other test's desktop would be locked meanwhile.
    monkeypatch.setattr(lock, "_LOCKERS", {"tests-locker"})
    program = shutil.copy(shutil.which("cat"), tmp_path / "tests-locker")
    with subprocess.Popen([program], stdin=subprocess.PIPE):
        assert lock.is_locked()
    assert not lock.is_locked()
