"""A web server on loopback, for folders of pages and for pages written in a test."""

import contextlib
import itertools
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit


class Site:
    """Use it as a context manager. `?delay=0.5` on any address holds its reply back.

    `url` and `other_url` are two sites, as the browser sees it, with the same content.
    """

    def __init__(self, folder):
        self.routes = {}
        self.requests = []
        self.stopping = threading.Event()
        self._numbers = itertools.count(1)
        self._server = _Server(("127.0.0.1", 0), partial(_Handler, self, directory=folder))
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        self.other_url = f"http://localhost:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self._server.shutdown()
        self._server.server_close()

    def page(self, html, path=None, *, status=200, headers=None):
        """Serves this HTML from now on, and returns its address."""
        path = path or f"/page-{next(self._numbers)}.html"
        body = html if html.lstrip().lower().startswith("<!doctype") else f"<!doctype html>{html}"
        headers = {"Content-Type": "text/html; charset=utf-8", **(headers or {})}
        self.routes[path] = lambda handler: handler.reply(body.encode(), status, headers)
        return self.url + path


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, site, *args, **kwargs):
        self.site = site
        with contextlib.suppress(ConnectionError):
            super().__init__(*args, **kwargs)

    def do_GET(self):
        address = urlsplit(self.path)
        self.site.requests.append((self.command, self.path))
        self.site.stopping.wait(float(parse_qs(address.query).get("delay", [0])[0]))
        if route := self.site.routes.get(address.path):
            route(self)
        else:
            super().do_GET()

    def do_POST(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.do_GET()

    def reply(self, body, status=200, headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
