"""A JSON service in a thread, so that a subprocess or a blocking SDK can use it too."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Answer(Exception):
    """Raised to answer with something other than status 200."""

    def __init__(self, status, body, headers=None):
        self.status, self.body, self.headers = status, body, headers or {}


class ThreadedService:
    """A context manager. A subclass has `handle(method, path, headers, body)` and `error`.

    `faults` is a list, of which each request uses up one; after them `fault` applies to all.
    A fault is None, an HTTP status, an Answer, "hang", "drop", "html", or one of the service's own.
    `broken_rules` lists what the real service would have refused. `hanging` is set by a hang.
    """

    key = "key-of-the-stand-in"

    def __init__(self):
        self.fault = None
        self.faults = []
        self.broken_rules = []
        self.connections = 0
        self.authorizations = []
        self.hanging = threading.Event()
        self._stopping = threading.Event()
        self._crashes = []
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.service = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        self._server.shutdown()
        self._server.server_close()
        if self._crashes:
            raise self._crashes[0]

    def require(self, condition, rule):
        if not condition:
            self.broken_rules.append(rule)
            raise self.error(400, rule)

    def next_fault(self):
        """Acts out the faults that all services share, and returns any other."""
        fault = self.faults.pop(0) if self.faults else self.fault
        if isinstance(fault, Answer):
            raise fault
        if isinstance(fault, int):
            raise self.error(fault, "The stand-in was told to fail.")
        if fault == "html":
            raise Answer(200, b"<h1>Sign in to this network</h1>")
        if fault == "hang":
            self.hanging.set()
            self._stopping.wait()
        if fault in ("hang", "drop"):
            raise ConnectionAbortedError
        return fault


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.service.connections += 1
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        service = self.server.service
        service.authorizations.append(self.headers.get("Authorization"))
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            body = json.loads(data or "{}")
            answer = Answer(200, service.handle(self.command, self.path, self.headers, body))
        except Answer as raised:
            answer = raised
        except ConnectionError:
            raise
        except Exception as crash:  # noqa: BLE001 - fails the test when the stand-in is closed
            service._crashes.append(crash)
            answer = service.error(400, "The stand-in crashed.")
        data = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
        self.send_response(answer.status)
        headers = {"Content-Type": "application/json", "Content-Length": len(data)}
        for name, value in (headers | answer.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self):
        self.do_POST()

    def do_DELETE(self):
        self.do_POST()

    def log_message(self, *_):
        pass
