"""Installs and starts the applications."""

import hashlib
import os
import shutil
import signal
import socket
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.apps import states
from benchmarks.apps.states import CACHE, State
from tests.chromium import until

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Running:
    url: str
    state: Callable[[], State]


@dataclass(frozen=True)
class Application:
    """`serve` is a shell command, run in a copy of the seed with $APP and $PORT set."""

    name: str
    serve: str
    read: Callable[[Path], State]
    ready_file: str = "."  # the port is left alone until `serve` has made this

    def install(self) -> Path:
        script, folder = HERE / "setup" / f"{self.name}.sh", CACHE / self.name
        stamp = folder / hashlib.sha256(script.read_bytes()).hexdigest()
        if not stamp.exists():
            print(f"Installing {self.name} in {folder}", flush=True)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            subprocess.run(["bash", script], cwd=folder, check=True)
            stamp.touch()
        return folder

    @contextmanager
    def running(self, port: int = 0) -> Iterator[Running]:
        """With fresh data, on loopback."""
        folder, port = self.install(), port or free_port()
        with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
            data = shutil.copytree(folder / "seed", Path(temporary) / "data")
            own = {"APP": str(folder), "PORT": str(port), "HOME": temporary}
            server = subprocess.Popen(
                ["bash", "-c", self.serve],
                cwd=data,
                env={"PATH": f"{folder}/venv/bin:{os.environ['PATH']}", **own},
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            try:
                until(lambda: (data / self.ready_file).exists() and _listens(port), 90)
                yield Running(f"http://127.0.0.1:{port}", lambda: self._settled(data))
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(server.pid, signal.SIGKILL)
                server.wait()

    def _settled(self, data: Path) -> State:
        def read() -> State | None:
            with suppress(OSError, ValueError, KeyError):  # caught in the middle of a write
                return self.read(data)

        return until(read)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return not probe.connect_ex(("127.0.0.1", port))


_ACTUAL = """ACTUAL_HOSTNAME=127.0.0.1 ACTUAL_PORT=$PORT ACTUAL_DATA_DIR=$PWD \
    exec $APP/node_modules/.bin/actual-server"""
# It first opens the port to see that it is free, and hangs if anybody connects just then.
_BACKLOG = """exec $APP/node_modules/.bin/backlog browser --no-open --port $PORT \
    > >(grep -q 'running at' && touch ready; cat)"""
_CALIBREWEB = """python -c "import sqlite3
with sqlite3.connect('app.db') as file:
    file.execute('update settings set config_port=$PORT, config_calibre_dir=?', ['$PWD/library'])"
    CALIBRE_DBPATH=$PWD CACHE_DIR=$PWD/cache exec cps -i 127.0.0.1"""
_FAVA = "exec fava --host 127.0.0.1 --port $PORT home.beancount"
_FLASK = "exec flask run --host 127.0.0.1 --port $PORT"
_MANAGE = "exec python manage.py runserver --noreload $PORT"
_MEDIAWIKI = """DATA=$PWD PHP_CLI_SERVER_WORKERS=3 exec php -d display_errors=0 \
    -d opcache.enable_cli=1 -S 127.0.0.1:$PORT -t $APP/site"""
_JUPYTER = """exec jupyter-lab --allow-root --no-browser --ip 127.0.0.1 --port $PORT \
    --ServerApp.port_retries=0 --ServerApp.root_dir=files --IdentityProvider.token=maple-river-42 \
    --LabApp.extension_manager=readonly --FileContentsManager.delete_to_trash=False \
    --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"""
_PHP = "exec php -d display_errors=0 -S 127.0.0.1:$PORT"
_PRETALX = "exec python -m django runserver --settings festival --noreload 127.0.0.1:$PORT"
_REDMINE = """export DATA=$PWD RAILS_ENV=production SECRET_KEY_BASE=made-up
    cd $APP/site && exec bundle exec rackup --server webrick --host 127.0.0.1 --port $PORT"""
_ROUNDUP = """sed -i "s|127.0.0.1:1/|127.0.0.1:$PORT/|" config.ini
    exec python -c "from wsgiref.simple_server import *; from socketserver import ThreadingMixIn
from wsgiref.util import shift_path_info
from roundup.cgi.wsgi_handler import RequestDispatcher
tracker = RequestDispatcher('$PWD')
def app(environ, start): shift_path_info(environ); return tracker(environ, start)
make_server('127.0.0.1', $PORT, app, type('S', (ThreadingMixIn, WSGIServer), {})).serve_forever()"
"""
_SYNCTHING = """HOME=$PWD/home exec $APP/package/bin/syncthing serve --home settings --no-browser \
    --no-upgrade --no-port-probing --gui-address 127.0.0.1:$PORT"""
_TIDDLYWIKI = "exec $APP/node_modules/.bin/tiddlywiki . --listen host=127.0.0.1 port=$PORT"
_TRYTON = """TRYTOND_WEB__LISTEN=127.0.0.1:$PORT TRYTOND_WEB__ROOT=$APP/package \
    TRYTOND_DATABASE__PATH=$PWD TRYTOND_PRODUCT__PRICE_DECIMAL=2 exec trytond --database cafe"""
APPLICATIONS = {
    one.name: one
    for one in (
        Application("actual", _ACTUAL, states.actual),
        Application("backlog", _BACKLOG, states.backlog, "ready"),
        Application("calibreweb", _CALIBREWEB, states.calibreweb),
        Application("django", _MANAGE, states.django),
        Application("dokuwiki", _PHP, states.dokuwiki),
        Application("fava", _FAVA, states.fava),
        Application("flaskbb", _FLASK, states.flaskbb),
        Application("gitea", "exec ./serve", states.gitea),
        Application("helpdesk", _MANAGE, states.helpdesk),
        Application("ihatemoney", _FLASK, states.ihatemoney),
        Application("jupyterlab", _JUPYTER, states.jupyterlab),
        Application("mediawiki", _MEDIAWIKI, states.mediawiki),
        Application("oscar", _MANAGE, states.oscar),
        Application("pretalx", _PRETALX, states.pretalx),
        Application("redmine", _REDMINE, states.redmine),
        Application("roundcube", "exec python $APP/serve.py", states.roundcube),
        Application("roundup", _ROUNDUP, states.roundup),
        Application("shaarli", _PHP, states.shaarli),
        Application("syncthing", _SYNCTHING, states.syncthing),
        Application("thelounge", "exec python3 $APP/serve.py", states.thelounge, "ready"),
        Application("tiddlywiki", _TIDDLYWIKI, states.tiddlywiki),
        Application("tryton", _TRYTON, states.tryton),
        Application("ttrss", "exec $APP/serve", states.ttrss),
        Application("wagtail", _MANAGE, states.wagtail),
        Application("wordpress", "exec $APP/serve", states.wordpress),
    )
}
